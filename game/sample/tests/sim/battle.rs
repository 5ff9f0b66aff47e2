//! Great battles.

use std::collections::BTreeMap;

use engine_core::physics::Probe;
use game_sim::{Actor, Event, World};

use crate::{Game, any_ground, words};

#[test]
fn the_battlefield_has_two_hundred_who_fight_each_other_and_leave_the_player_alone() {
    let mut game = Game::new(0);
    game.run("map battlefield; expect alive npc_* == 200; wait 20");
    game.run("expect events death > 25; expect hp player == 100; expect alive npc_grunt < 95; expect alive npc_rebel < 95");
    assert_eq!(game.warnings(), [""; 0]);
}

#[test]
fn among_a_thousand_an_enemy_in_plain_view_is_noticed_within_a_second_and_saves_and_threads_change_nothing()
 {
    let (mut game, mut random) = (Game::new(0), ai::Random::new(1, 0));
    game.run("map battlefield; history 0");
    for index in 0..800 {
        let ground = any_ground(game.world(), &mut random);
        let class = if ground.z < 0.0 { "npc_grunt" } else { "npc_rebel" };
        game.run(&format!("spawn {class} {} squad={class}{}", words(ground), index % 100));
    }
    let is_in_plain_view = |world: &World, npc: &Actor, other: &Actor| {
        let line = other.chest() - npc.eye();
        other.faction != npc.faction
            && line.length() < 15.0
            && line.angle_between(npc.view.forward()) < 0.5
            && !other.is_crouching
            && world.scene().is_clear(npc.eye(), other.chest(), Probe::Sight)
    };
    // For each NPC, the ticks for which it has had some enemy in plain view and has seen none.
    let (mut blind, mut longest, mut sightings, mut shots) = (BTreeMap::new(), 0, 0, 0);
    for _ in 0..60 {
        for _ in 0..5 {
            shots += game
                .session
                .tick()
                .unwrap()
                .iter()
                .filter(|it| matches!(it, Event::Shot { .. }))
                .count();
        }
        let world = game.world();
        let npcs = Vec::from_iter(world.awake().filter(|it| !it.is_player()));
        for npc in &npcs {
            let sees =
                world.ai().status(npc.id).unwrap().threats.iter().any(|it| it.is_currently_visible);
            let is_blind = !sees && npcs.iter().any(|other| is_in_plain_view(world, npc, other));
            let ticks = blind.entry(npc.id).or_insert(0);
            *ticks = if is_blind { *ticks + 5 } else { 0 };
            (longest, sightings) = (longest.max(*ticks), sightings + u32::from(sees));
        }
    }
    println!("blind for {longest} ticks at most; {sightings} sightings, {shots} shots");
    assert!(longest <= 60 && sightings > 10_000 && shots > 300);

    let future = game.run("save a; ai_threads 1").hashes(20);
    for threads in [1, 2, 5] {
        assert_eq!(game.run(&format!("load a; ai_threads {threads}")).hashes(20), future);
    }
}
