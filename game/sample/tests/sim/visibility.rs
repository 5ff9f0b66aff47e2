//! The potentially visible set, and what rests on it.

use ai::Random;
use engine_core::physics::{Probe, Scene};
use game_sim::{Actor, World};
use glam::Vec3;

use crate::{Game, any_ground, sample};

const SAMPLES: [&str; 8] = [
    "bevy_trenchbroom_example",
    "id_dm1",
    "id_e1m1",
    "lq_e0m1",
    "lq_e2m4",
    "q1k3_m1",
    "spirit2dm4",
    "spoot_rabbit",
];

/// Between points from knee to eye height above walkable ground, with every door open. Returns the
/// share of all pairs that is culled.
fn compare_with_rays(name: &str, world: &World) -> f32 {
    let (level, mut random) = (world.level(), Random::new(0, 0));
    let points: Vec<Vec3> = (0..400)
        .map(|_| any_ground(world, &mut random) + Vec3::Y * random.between(0.4..1.7))
        .collect();
    let still = Scene::new([(&level.models[0].solids, Vec3::ZERO)]);
    let (mut pairs, mut visible, mut culled, mut missed) = (0, 0, 0, 0);
    for (from, to) in
        points.iter().flat_map(|a| points.iter().map(move |b| (*a, *b))).filter(|(a, b)| a != b)
    {
        let (is_visible, is_culled) =
            (still.is_clear(from, to, Probe::Sight), !level.visibility.might_see(from, to));
        pairs += 1;
        visible += u32::from(is_visible);
        culled += u32::from(is_culled);
        missed += u32::from(is_visible && is_culled);
    }
    let share = |part: u32, whole: u32| 100.0 * part as f32 / whole as f32;
    println!(
        "{name}: {:.1}% hidden, {:.1}% culled, {missed} of {visible} visible missed ({:.3}%)",
        share(pairs - visible, pairs),
        share(culled, pairs),
        share(missed, visible)
    );
    assert!(missed * 1000 < visible, "{name}: {missed} of {visible}");
    share(culled, pairs)
}

#[test]
fn the_set_misses_under_one_in_a_thousand_visible_pairs_on_the_bundled_maps() {
    for name in ["arena", "sandbox"] {
        assert!(compare_with_rays(name, Game::new(0).run(&format!("map {name}")).world()) > 10.0);
    }
}

#[test]
#[ignore = "needs SIGHTLINE_SAMPLES"]
fn the_set_misses_as_few_on_the_samples() {
    for name in SAMPLES {
        assert!(
            compare_with_rays(name, Game::on_text(&sample(&format!("{name}.map"))).world()) > 10.0
        );
    }
}

#[test]
fn detail_doors_and_glass_hide_nothing_from_the_set_and_a_wall_does() {
    for (class, material, hides) in [
        ("func_group", "wall", true),
        ("func_group", "glass", false),
        ("func_detail", "wall", false),
        ("func_wall", "wall", false),
        ("func_door", "wall", false),
    ] {
        let mut game =
            Game::on(|map| map.entity(class, &[]).block([200, -512, 0], [216, 512, 256], material));
        game.run("spawn npc_grunt 400 0 0 targetname=g sleepstate=2; wait 0.1");
        game.run(&format!("expect awake g == {}", u8::from(!hides)));
    }
}

#[test]
fn a_wall_halves_the_reach_of_a_shot_and_a_pillar_does_not() {
    for (half_width, x, is_heard) in [(16, 1800, true), (512, 1000, false), (512, 900, true)] {
        let mut game = Game::on(|map| {
            map.block([512, -512, -16], [2000, 512, 0], "floor").block(
                [400, -half_width, 0],
                [416, half_width, 256],
                "wall",
            )
        });
        game.run(&format!(
            "spawn npc_grunt {x} 0 0 targetname=g; setang -89 0; +attack; -attack; wait 0.5"
        ));
        game.run(&format!("expect state g {} idle", if is_heard { "!=" } else { "==" }));
    }
}

pub fn is_in_sight(world: &World, eye: Vec3, npc: &Actor) -> bool {
    let aside = (npc.feet - eye).cross(Vec3::Y).normalize_or_zero() * 0.3;
    let mut outline = [-aside, Vec3::ZERO, aside]
        .into_iter()
        .flat_map(|side| [0.2, 1.0, 1.7].map(|up| npc.feet + side + Vec3::Y * up));
    outline.any(|point| world.scene().is_clear(eye, point, Probe::Sight))
}

#[test]
fn a_sleeper_by_zone_is_drawn_if_it_might_be_seen_and_one_that_waits_to_be_woken_is_not() {
    let mut game = Game::on(|map| {
        map.block([100, 100, 0], [116, 512, 256], "wall")
            .block([116, 100, 0], [512, 116, 256], "wall")
            .entity("ai_zone", &[("targetname", "east")])
            .block([100, -512, 0], [512, 512, 128], "trigger")
    });
    game.run("spawn npc_grunt 400 -200 0 targetname=open sight_range=2; spawn npc_grunt 160 160 0 targetname=walled");
    game.run("spawn npc_grunt 400 -100 0 targetname=dormant sleepstate=3; wait 0.1; expect awake npc_* == 0");
    let is_drawn = |name| game.world().is_drawn(game.actor(name), game.actor("player").eye());
    assert_eq!(["open", "walled", "dormant"].map(is_drawn), [true, false, false]);
}
