//! Tests of the real mix, as `--wav` writes it.

mod barks;
mod formats;
mod mixing;
mod music;
mod studio;

use studio::{Mix, Studio};

use crate::run::Run;

/// Two grunts shoot at each other, `y` units to the player's left.
fn duel(y: i32) -> String {
    format!(
        "map studio; ai_notarget 1; spawn npc_grunt -100 {y} 0 max_hp=5000
         spawn npc_grunt 100 {y} 0 max_hp=5000 angle=180 faction=rogues; wait 3; expect events shot > 5"
    )
}

#[test]
fn gunfire_is_heard_on_its_own_side() {
    for (y, angle, loud, quiet) in [(200, 270, 0, 1), (-200, 90, 1, 0)] {
        let mix = Run::new(&format!("map range; god 1; music_volume 0; spawn npc_grunt 0 {y} 0 angle={angle}; wait 4; expect events shot > 0")).mix();
        let energy = |channel: usize| mix[channel].iter().map(|it| it * it).sum::<f32>();
        assert_eq!(mix[0].len(), 4 * 48_000);
        assert!(energy(loud) > 3.0 * energy(quiet), "{} against {}", energy(loud), energy(quiet));
    }
}

#[test]
fn a_shot_is_duller_and_quieter_behind_a_wall_and_duller_far_off() {
    let studio = Studio::with_only(&["smg"]);
    let (open, far) = (studio.play(&duel(300)), studio.play(&duel(1200)));
    let walled = studio.build(&[([-2000, 100, 0], [2000, 116, 400], "concrete")]).play(&duel(300));
    let [open, walled, far] = [open, walled, far].map(|it| (it.brightness(), it.level()));
    assert!(walled.0 < open.0 / 3.0 && far.0 < open.0 / 2.0, "{open:?} {walled:?} {far:?}");
    assert!(
        (0.1..0.6).contains(&(walled.1 / open.1)) && far.1 > 0.002,
        "{open:?} {walled:?} {far:?}"
    );
}

#[test]
fn footsteps_differ_by_substance_and_a_robots_are_heavier() {
    let studio = Studio::with_only(&["step"]);
    let strips = [(100, "earth"), (200, "glass"), (300, "metal")];
    studio.build(&strips.map(|(y, substance)| ([-99, y - 40, 0], [999, y + 40, 8], substance)));
    let walks = [0, 100, 200, 300]
        .map(|y| format!("setpos 0 {y} 9; wait 1; +forward; wait 1.5; -forward; wait 0.5\n"));
    let robot = "setpos 0 -500 1; ai_notarget 1; spawn path_corner 200 -440 0 targetname=end
        spawn npc_grunt -50 -440 0 target=end; wait 3";
    let mix = studio.play(&format!("map studio; {}{robot}", walks.concat()));
    let [concrete, earth, glass, metal, robot] =
        [1.0, 4.0, 7.0, 10.0, 12.5].map(|start| mix.between(start, start + 2.0));

    let floors = [&concrete, &earth, &glass, &metal];
    for (index, floor) in floors.iter().enumerate() {
        for other in &floors[..index] {
            let difference = floor.difference_in_colour(other);
            assert!(floor.peak() > 0.05 && difference > 6.0, "floor {index}: {difference} dB");
        }
    }
    assert!(
        robot.bands()[0] > 2.0 * concrete.bands()[0],
        "{:?} {:?}",
        robot.bands(),
        concrete.bands()
    );
}

#[test]
fn a_bullet_is_heard_to_pass_only_if_it_is_near() {
    let studio = Studio::with_only(&["near_miss"]);
    let [near, wide] = [30, 300].map(|y| studio.play(&duel(y)));
    assert!(near.peak() > 0.1 && wide.peak() == 0.0, "{} and {}", near.peak(), wide.peak());
}

#[test]
fn a_reload_is_heard_in_stages_unless_it_is_given_up() {
    let reload = "+attack; wait 0.1; -attack; wait 0.4; +reload; wait 0.1; -reload";
    let mix = Studio::with_only(&["reload_"]).play(&format!(
        "map studio; {reload}; wait 2.4; {reload}; wait 0.6; give pistol; wait 1.8"
    ));
    let is_heard = |from: f32, to: f32| mix.between(from, to).peak() > 0.05;
    for stage in [0.25, 0.65, 0.85].map(|share| 0.5 + 1.7 * share) {
        assert!(!is_heard(stage - 0.15, stage - 0.03) && is_heard(stage, stage + 0.1), "{stage}");
    }
    assert!(is_heard(3.9, 4.1) && !is_heard(4.3, 6.0));
}

#[test]
fn a_door_is_heard_for_as_long_as_it_moves() {
    let studio = Studio::with_only(&["motor"]);
    let mut map = Studio::floor(&[]);
    map.entity(
        "func_door",
        &[("targetname", "gate"), ("angle", "-1"), ("speed", "60"), ("wait", "-1")],
    )
    .block([200, -64, 0], [216, 64, 128], "metal");
    studio.write("maps/studio.map", &map.finish());
    let mix = studio.play("map studio; wait 0.5; ent_fire gate Open; wait 4");
    let is_heard = |start: f32| mix.between(start, start + 0.4).level() > 0.003;
    assert_eq!([0.0, 1.0, 2.0, 3.5].map(is_heard), [false, true, true, false]);
}

#[test]
fn the_wind_gives_way_to_a_rooms_tone_under_a_roof() {
    let studio = Studio::with_only(&[]);
    studio.tone("wind", 500.0, 1.0).tone("room", 700.0, 1.0).build(&Studio::room(
        [900, 0],
        200,
        128,
    ));
    let mix = studio.play("map studio; wait 1; setpos 900 0 1; wait 3");
    let [outside, inside] = [0.5, 3.5].map(|start| mix.between(start, start + 0.5));
    let ratio = |mix: &Mix| mix.strength(500.0) / mix.strength(700.0);
    assert!(
        ratio(&outside) > 10.0 && ratio(&inside) < 0.3,
        "{} {}",
        ratio(&outside),
        ratio(&inside)
    );
}

#[test]
fn an_ambient_sound_loops_until_it_is_disabled_and_a_wall_muffles_it() {
    let studio = Studio::with_only(&["hum"]);
    let mix = studio.build(&Studio::room([0, 300], 100, 128)).play(
        "map studio; setpos 0 120 1; spawn ambient_sound 0 180 50 targetname=hum start_disabled=1; wait 1
         ent_fire hum Enable; wait 6; setpos 0 240 1; wait 1.5; ent_fire hum Disable; wait 2",
    );
    let [before, early, late, walled, after] =
        [0.0, 2.0, 6.0, 7.5, 9.5].map(|start| mix.between(start, start + 1.0).level());
    assert!(before == 0.0 && early.min(late) > 0.02 && after < 0.001, "{early} {late} {after}");
    assert!((0.2..0.7).contains(&(walled / late)), "{walled} against {late}");
}

#[test]
fn mistakes_in_the_sounds_are_named() {
    let studio = Studio::with_only(&["smg"]);
    let run =
        |setup: &str| studio.write("assets/sound.ron", setup).run("map studio; +attack; wait 0.2");
    let warned = run("(voices: {\n\"npc_grunts\": [\n\"nobody\"]})");
    for warning in ["sound.ron:2: unknown class \"npc_grunts\"; did you mean", "sound.ron:3: "] {
        assert!(warned.status == 0 && warned.errors.contains(warning), "{}", warned.errors);
    }
    let stopped = run("(tempos: {\n\"smg\": (beats_per_minute: 0, beats_per_bar: 4)})");
    assert!(stopped.status == 2 && stopped.errors.contains("sound.ron:2: expected from 10"));
}
