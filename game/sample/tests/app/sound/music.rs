use super::{Mix, Studio};
use crate::run::Run;

const STARTED: &str = "spawn logic_relay auto=1 publish=combat.started";
const ENDED: &str = "spawn logic_relay auto=1 publish=combat.ended";
/// Seconds from the first tick to the first bar.
const LEAD_IN: f32 = 0.05;

#[test]
fn the_default_maps_music_turns_to_combat_on_the_next_bar_line() {
    let mix = |at: f32, message: &str| {
        Mix::of(&Run::new(&format!("ai_disable 1; wait {at}; {message}; wait {}", 4.5 - at)))
    };
    let calm = mix(0.0, "");
    assert!(calm.level() > 1.5 * mix(0.0, "music_volume 0").level());
    for (at, bar_line) in [(0.3, 2.0), (2.9, 4.0)] {
        let change = calm.parts_from(&mix(at, STARTED)).unwrap() - LEAD_IN;
        assert!((change - bar_line).abs() < 0.005, "told at {at}, it changed at {change}");
    }
}

#[test]
fn a_maps_own_music_keeps_to_its_own_bars() {
    let studio = Studio::with_only(&[]);
    let tempos = r#"(tempos: {
        "waltz": (beats_per_minute: 120, beats_per_bar: 3),
        "march": (beats_per_minute: 150, beats_per_bar: 2),
    })"#;
    let map = Studio::floor(&[]).finish().replacen(
        "\"mapversion\"",
        "\"rules\" \"r.ron\"\n\"mapversion\"",
        1,
    );
    studio.tone("waltz", 400.0, 1.5).tone("march", 1000.0, 0.8).write("assets/sound.ron", tempos);
    studio
        .write("maps/studio.map", &map)
        .write("maps/r.ron", r#"(music: (calm: "waltz", combat: "march"))"#);
    let mix = studio.play(&format!("map studio; wait 1.7; {STARTED}; wait 2.4; {ENDED}; wait 1"));

    let is_playing = |hz: f32, at: f32| mix.between(at, at + 0.02).strength(hz) > 0.01;
    // Two bars of the waltz, and then two of the march.
    for (bar_line, from, to) in [(LEAD_IN + 3.0, 400.0, 1000.0), (LEAD_IN + 4.6, 1000.0, 400.0)] {
        let [before, after] = [bar_line - 0.025, bar_line + 0.005];
        assert!(is_playing(from, before) && !is_playing(to, before), "before {bar_line}");
        assert!(is_playing(to, after) && !is_playing(from, after + 0.4), "after {bar_line}");
    }
}

#[test]
fn the_sandbox_has_music_only_in_a_combat() {
    let mix = Studio::with_only(&["silence", "drums", "music", "hum"]).play(&format!(
        "map sandbox; setpos 5760 760 0; wait 1; {STARTED}; wait 1.5; {ENDED}; wait 2.5"
    ));
    let is_loud = |start: f32| mix.between(start, start + 0.8).peak() > 0.02;
    assert_eq!([0.1, 1.5, 4.1].map(is_loud), [false, true, false]);
}

#[test]
fn a_game_that_was_saved_in_a_fight_loads_with_its_music() {
    let studio = Studio::with_only(&[]);
    let mix = studio.tone("music_calm", 400.0, 1.0).tone("music_combat", 1000.0, 1.0).play(
        "map studio; god 1; spawn npc_grunt 200 0 0 angle=180; wait 1.5; save fight
         restart; wait 3.5; load fight; wait 2.5",
    );
    let is_combat = |at: f32| mix.between(at, at + 0.2).strength(1000.0) > 0.005;
    assert_eq!([4.7, 7.2].map(is_combat), [false, true]);
}
