use crate::run::{Run, changed_pixels, copy_of_game};

#[test]
fn gunfire_is_heard_on_its_own_side() {
    for (y, angle, loud, quiet) in [(200, 270, 0, 1), (-200, 90, 1, 0)] {
        let mix = Run::new(&format!("map range; god 1; spawn npc_grunt 0 {y} 0 angle={angle}; wait 4; expect events shot > 0")).mix();
        let energy = |channel: usize| mix[channel].iter().map(|it| it * it).sum::<f32>();
        assert_eq!(mix[0].len(), 4 * 48_000);
        assert!(energy(loud) > 3.0 * energy(quiet), "{} against {}", energy(loud), energy(quiet));
    }
}

#[test]
fn a_bark_with_a_recording_is_captioned_only_when_the_setting_says() {
    let root = copy_of_game();
    let lines = r#"{"mute": [(text: "Read this line.")], "voiced": [(text: "Hear this line.", audio: "radio")]}"#;
    let talker = format!("(parent: \"grunt\", barks: {lines})");
    std::fs::write(root.path().join("assets/npcs/talker.ron"), talker).unwrap();
    let cases = [("nothing", 0), ("mute", 0), ("voiced", 0), ("voiced", 1)];
    let script = cases.map(|(bark, captions)| {
        format!(
            "map range; ai_notarget 1; captions {captions}; spawn npc_talker 128 0 0
             ent_fire npc_talker Signal bark_{bark}; wait 0.2; screenshot {bark}{captions}.png\n"
        )
    });
    let run = Run::with(&script.concat(), &[("SIGHTLINE_ROOT", root.path())]);
    let pictures = cases.map(|(bark, captions)| run.picture(&format!("{bark}{captions}.png")));
    let is_captioned = pictures.each_ref().map(|it| changed_pixels(&pictures[0], it) > 100);
    assert_eq!(is_captioned, [false, true, false, true]);
}

#[test]
fn an_ambient_sound_loops_until_it_is_disabled_and_music_follows_the_bus() {
    let run = Run::new(
        "map sandbox; setpos 5760 760 0; wait 1; ent_fire hum Enable; wait 6; ent_fire hum Disable; wait 2
         spawn logic_relay auto=1 publish=combat.started; wait 2; spawn logic_relay auto=1 publish=combat.ended; wait 2",
    );
    let [left, _] = run.mix();
    let is_loud = |second: usize| {
        left[left.len() * second / 13..left.len() * (second + 1) / 13]
            .iter()
            .any(|it| it.abs() > 0.02)
    };
    assert_eq!([0, 2, 6, 8, 10, 12].map(is_loud), [false, true, true, false, true, false]);
}
