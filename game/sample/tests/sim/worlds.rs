//! Several players in a world, and several worlds in a process.

use std::sync::Arc;

use engine_core::assets::GameFolder;
use engine_core::units::{Angles, from_map};
use game_sim::{ActorCommand, Button, Buttons, Level, World};
use glam::vec3;

use crate::registry;

fn level(path: &str) -> Arc<Level> {
    let content = registry().load_content(GameFolder::locate().unwrap()).unwrap();
    Level::load(&content.folder.root().join(path), content.into(), Default::default())
        .unwrap()
        .into()
}

/// A world in which something is going on.
fn busy(level: Arc<Level>, seed: u64) -> World {
    let mut world = registry().new_world(level, seed).0;
    let player = world.named("player").unwrap().id;
    world.teleport(player, from_map(vec3(5900.0, -400.0, 0.0)));
    world.send_input("begin", "Trigger", &[]).unwrap();
    world.send_input("team_*", "Wake", &[]).unwrap();
    world.send_input("team_*", "UpdateEnemyMemory", &["team_*".to_owned()]).unwrap();
    world
}

fn step(world: &mut World) -> u64 {
    world.tick(&[]);
    world.hash()
}

#[test]
fn two_worlds_stepped_in_turn_give_the_hashes_of_each_alone() {
    let alone = [1, 2].map(|seed| {
        let mut world = busy(level("maps/sandbox.map"), seed);
        (0..600).map(|_| step(&mut world)).collect::<Vec<_>>()
    });
    assert_ne!(alone[0], alone[1]);
    let shared = level("maps/sandbox.map");
    let mut worlds = [1, 2].map(|seed| busy(shared.clone(), seed));
    for (tick, expected) in alone[0].iter().zip(&alone[1]).enumerate() {
        assert_eq!(worlds.each_mut().map(step), [*expected.0, *expected.1], "tick {tick}");
    }
    assert!(worlds.iter().all(|it| it.corpses().count() > 0 && it.named("grunt_2").is_some()));
}

#[test]
fn any_player_activates_zones_is_heard_is_hunted_and_goes_on_to_the_next_level() {
    let mut world = registry().new_world(level("maps/sandbox.map"), 0).0;
    let second = world.add_player();
    assert!(world.actor(second).unwrap().feet.distance(world.named("player").unwrap().feet) > 0.8);
    let run = |world: &mut World, ticks: usize, command: ActorCommand| {
        (0..ticks).for_each(|_| drop(world.tick(&[(second, command)])))
    };
    let status = |world: &World, name: &str| {
        let status = world.ai().status(world.named(name).unwrap().id).unwrap();
        (status.is_asleep, status.state.to_owned(), status.threats.first().map(|it| it.entity))
    };
    run(&mut world, 1, ActorCommand::default());
    assert!(status(&world, "off_duty_1").0 && status(&world, "sentry").0);

    // The second goes to the far end of the hall, and the first into the nearest bay.
    world.teleport(second, from_map(vec3(6400.0, 200.0, 0.0)));
    world.teleport(world.named("player").unwrap().id, from_map(vec3(100.0, 200.0, 0.0)));
    run(&mut world, 30, ActorCommand::default());
    assert_eq!(
        [status(&world, "off_duty_1"), status(&world, "sentry")],
        [0, 1].map(|_| (false, "idle".into(), None))
    );
    let (view, buttons) =
        (Angles::from_degrees(-80.0, 0.0), Buttons::default().with(Button::Attack, true));
    run(&mut world, 20, ActorCommand { view, buttons, ..Default::default() });
    assert_eq!(
        [status(&world, "off_duty_1").1, status(&world, "sentry").1],
        ["investigate", "idle"]
    );

    // It presses the encounter's button.
    world.teleport(second, from_map(vec3(6104.0, -336.0, 0.0)));
    run(&mut world, 270, ActorCommand::default());
    assert_eq!(status(&world, "grunt_2").2, Some(second));

    let mut next = registry().new_world(level("maps/range.map"), 0).0;
    next.receive(world.travellers());
    let rounds = |world: &World| {
        world.players().map(|it| it.inventory.weapons[0].rounds).collect::<Vec<_>>()
    };
    assert!(rounds(&next) == rounds(&world) && rounds(&next)[1] < 30);
}
