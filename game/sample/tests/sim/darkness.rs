//! Light as the simulation has it. The scenarios show what NPCs do about it.

use ai::Random;
use engine_core::light::{Bake, Progress, luminance};
use glam::Vec3;

use crate::{Game, any_ground};

fn text_of(map: &str) -> String {
    engine_core::text::read(
        &std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(map),
    )
    .unwrap()
}

fn dark() -> Game {
    Game::on_text(text_of("scenarios/maps/dark.map").as_bytes())
}

/// Spearman's, with ties in the order given.
fn rank_correlation(pairs: &[[f32; 2]]) -> f32 {
    let [first, second] = [0, 1].map(|column| {
        let mut order = Vec::from_iter(0..pairs.len());
        order.sort_by(|a, b| pairs[*a][column].total_cmp(&pairs[*b][column]));
        let mut ranks = vec![0.0; pairs.len()];
        for (rank, index) in order.into_iter().enumerate() {
            ranks[index] = rank as f32;
        }
        ranks
    });
    let count = pairs.len() as f32;
    let squares: f32 = first.iter().zip(second).map(|(a, b)| (a - b) * (a - b)).sum();
    1.0 - 6.0 * squares / (count * (count * count - 1.0))
}

/// `SIGHTLINE_MAPS` names other maps to try, with commas between.
#[test]
fn it_ranks_places_as_the_bake_does_with_every_lamp_on_and_with_half_of_them_off() {
    let maps =
        std::env::var("SIGHTLINE_MAPS").unwrap_or("scenarios/maps/dark.map,maps/arena.map".into());
    for map in maps.split(',') {
        let lamp = "\"classname\" \"light\"";
        let text = text_of(map).replace("\"targetname\" \"hall\"\n", "");
        let parts = Vec::from_iter(text.split(lamp));
        let named = format!("{lamp}\n\"targetname\" \"half\"");
        let text = Vec::from_iter(parts.chunks(2).map(|pair| pair.join(&named))).join(lamp);
        let mut game = Game::on_text(text.as_bytes());
        let subject = game.world().level().subject(game.world().lighting());
        let bake = Bake::new(&subject, &Progress::default()).unwrap();
        for input in ["TurnOn", "TurnOff"] {
            let world = game.run(&format!("ai_disable 1; ent_fire half {input}; wait 0.1")).world();
            let (lighting, levels, mut random) =
                (world.lighting(), world.light_levels(), Random::new(0, 0));
            let measure = || {
                let point = any_ground(world, &mut random) + Vec3::Y * 1.17;
                let shade = subject.walls.ray(point, -lighting.sun_direction, f32::MAX);
                let is_sunlit = shade
                    .is_none_or(|hit| subject.swatches[&subject.surfaces[hit.tag].material].is_sky);
                let sun = lighting.sunlight() * 0.25 * f32::from(is_sunlit);
                Some([
                    world.light_at(point),
                    luminance(bake.cube_at(&subject, point, &levels)?.mean() + sun),
                ])
            };
            let pairs = Vec::from_iter(std::iter::repeat_with(measure).flatten().take(500));
            let correlation = rank_correlation(&pairs);
            println!("{map}, {input}: {correlation:.3}");
            assert!(correlation >= 0.85);
        }
    }
}

#[test]
fn without_the_key_the_dark_hides_nobody_and_nobody_minds_it() {
    let text = text_of("scenarios/maps/dark.map").replace("\"stealth_light\" \"1\"", "");
    let mut game = Game::on_text(text.as_bytes());
    game.run("+duck; spawn npc_grunt 200 0 0 targetname=away; wait 1; ent_fire hall TurnOff; expect for 2 state away == idle");
    game.run("spawn npc_grunt 64 0 0 targetname=g angle=180; expect within 3 threat g == player; expect for 2 torch g == 0");
}

#[test]
fn a_shut_door_keeps_light_in_and_a_spot_keeps_to_its_cone() {
    let mut game = dark();
    game.run("ent_fire door Lock; ent_fire hall TurnOff; setpos 490 0 0; expect for 2 light player < 0.1");
    game.run("ent_fire door Unlock; ent_fire door Open; expect within 4 light player > 0.25");
    game.run(
        "setpos 620 600 0; expect light player > 0.7; setpos 620 480 0; expect light player < 0.5",
    );
}

#[test]
fn npcs_act_the_same_wherever_in_the_dark_before_them_a_silent_player_is() {
    let watch = |route: &str| {
        let mut game = dark();
        game.run(
            "+duck; spawn npc_grunt 400 60 0 targetname=g angle=180 torch=0; ent_fire hall Break",
        )
        .run(route);
        let mut track = Vec::new();
        game.watch(3.0, |game, _| track.push((game.actor("g").feet, game.actor("g").view)));
        track
    };
    let [one, other] = ["setpos -400 200 0; walkto -400 0 0", "setpos -300 -200 0"].map(watch);
    assert!(one == other && one.first() != one.last());
    assert!(watch("setpos -300 -200 0; flashlight 1") != other);
}

#[test]
fn switching_and_the_torch_are_saved_and_rewound() {
    let mut game = dark();
    game.run("wait 2; ent_fire hall TurnOff; flashlight; wait 1; save a");
    let hashes = game.hashes(60);
    game.run("ent_fire hall TurnOn; flashlight; wait 1; expect torch player == 0; load a; expect torch player == 1");
    assert!(game.world().light_levels().groups[1] == 0.0 && game.hashes(60) == hashes);
    game.run("restart; wait 2; ent_fire hall TurnOff; flashlight; wait 1; rewind 2");
    game.run("expect torch player == 0; expect light player > 0.6");
}

#[test]
fn the_inspector_says_what_the_dark_does() {
    let mut game = dark();
    let mut explained = |commands: &str| {
        let world = game.run(commands).world();
        format!("{:?}", world.explain(world.named("g").unwrap().id))
    };
    let text = explained(
        "ent_fire hall TurnOff; wait 0.1; spawn npc_grunt 64 0 0 targetname=g angle=180; wait 1",
    );
    assert!(text.contains("in a light of 0.0"), "{text}");
    let text = explained("setpos -14 0 0; wait 0.1");
    assert!(text.contains("the dark adds"), "{text}");
}
