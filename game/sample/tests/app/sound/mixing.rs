use super::Studio;
use crate::run::Run;

#[test]
fn a_big_fight_is_loud_and_does_not_clip() {
    let ring = (0..12).map(|index| {
        let (x, y) = (index % 6 * 60 - 150, index / 6 * 240 - 120);
        let weapon = ["smg", "shotgun", "rifle"][index as usize % 3];
        format!(
            "spawn npc_grunt {x} {y} 0 angle={} weapon={weapon} max_hp=5000; spawn prop_barrel {x} {} 0\n",
            if y < 0 { 90 } else { 270 },
            y / 2
        )
    });
    let run = Run::new(&format!(
        "map range; god 1; volume 1; music_volume 1; {} +attack; wait 3; ent_fire prop_barrel Trigger; wait 5
         expect events shot > 80; expect events explosion >= 12",
        String::from_iter(ring)
    ));
    let peak = run.mix().concat().into_iter().fold(0.0, |peak: f32, it| peak.max(it.abs()));
    assert!((0.8..0.92).contains(&peak), "the mix peaks at {peak}");
}

#[test]
fn only_the_32_loudest_sounds_play_and_the_others_come_back() {
    let (studio, hz) = (Studio::with_only(&[]), |index: u16| 300.0 + 20.0 * f32::from(index));
    // The furthest come first, so that the nearer have to take their places.
    let tones = (0..40).rev().map(|index| {
        studio.tone(&format!("tone{index}"), hz(index), 1.0);
        let (x, name) = (60 + 5 * index, if index < 20 { "near" } else { "far" });
        format!("spawn ambient_sound {x} 0 50 sound=tone{index} targetname={name}\n")
    });
    let tones = String::from_iter(tones);
    let mix =
        studio.play(&format!("map studio; {tones} wait 1.5; ent_fire near Disable; wait 1.5"));
    let heard = |start: f32| {
        let part = mix.between(start, start + 0.5);
        Vec::from_iter((0..40).filter(|index| part.strength(hz(*index)) > 0.002))
    };
    assert_eq!(heard(1.0), Vec::from_iter(0..32));
    assert_eq!(heard(2.5), Vec::from_iter(20..40));
}

#[test]
fn a_hall_echoes_for_longer_than_a_small_room_or_the_open() {
    let studio = Studio::with_only(&[]);
    let rooms = [Studio::room([-900, 900], 80, 100), Studio::room([800, -800], 500, 400)];
    studio.tone("smg", 900.0, 0.03).build(rooms.as_flattened());
    let shots = ["-900 -900", "-900 900", "800 -800"].map(|place| {
        format!("setpos {place} 1; wait 1.5; +attack; wait 0.05; -attack; wait 0.95\n")
    });
    let mix = studio.play(&format!("map studio; {}", shots.concat()));
    let echo =
        |from: f32, to: f32| [1.5, 4.0, 6.5].map(|it| mix.between(it + from, it + to).level());
    let ([open, small, _], late) = (echo(0.05, 0.15), echo(0.5, 0.9));
    assert!(small > 2.0 * open, "{small} against {open}");
    assert!(late[2] > 0.0001 && late[2] > 5.0 * late[0].max(late[1]), "{late:?}");
}
