//! A game's own classes.

use game_sim::prelude::*;
use serde::{Deserialize, Serialize};

use crate::Game;

const COUNTER: Class = Class {
    name: "toy_counter",
    help: "Counts the other props.",
    keys: &[ORIGIN, TARGETNAME],
    inputs: &[
        Port::new("Breed", "it spawns another"),
        Port::new("Cull", "it removes all the others"),
    ],
    outputs: &[Port::new("OnCrowd", "it has first seen two others")],
    restore: restore::<Counter>(),
    spawn: |world, keys| world.add_prop(keys, Counter::default()).map(drop),
    ..Class::PLAIN
};

#[derive(Default, Serialize, Deserialize)]
struct Counter {
    has_fired: bool,
}

impl Logic for Counter {
    fn tick(&mut self, prop: &mut Prop, world: &mut World) {
        assert!(world.props().all(|other| other.id != prop.id));
        if world.props().count() >= 2 && !self.has_fired {
            self.has_fired = true;
            world.fire(prop, "OnCrowd", None);
        }
    }

    fn input(&mut self, prop: &mut Prop, world: &mut World, call: &Call) {
        if call.input == "Breed" {
            let child = world.spawn("toy_counter", prop.base(), &[]).unwrap().unwrap();
            assert_eq!(world.prop(child).unwrap().class, "toy_counter");
        } else {
            world.send_input("toy_counter", "Remove", &[]).unwrap();
        }
    }
}

fn register(game: &mut Registry) {
    game.entity(COUNTER);
}

#[test]
fn an_entity_sees_spawns_and_removes_the_others_and_its_fields_are_saved() {
    let mut game = Game::new(register);
    game.run("spawn toy_counter 0 0 0; spawn toy_counter 0 0 0 targetname=b; wait 1; expect events output b == 0");
    game.run(
        "ent_fire b Breed; wait 1; save a; load a; wait 1; expect events output b OnCrowd == 1",
    );
    game.run("ent_fire b Cull; step");
    assert_eq!(Vec::from_iter(game.world().props().map(|prop| &prop.name)), ["b"]);
    assert!(
        game.run("help toy_counter").output.iter().any(|line| line.contains("it spawns another"))
    );

    let failure = Game::in_folder(|_| {}, game.folder).try_run("load a").unwrap_err();
    assert!(failure.to_string().contains("cannot restore a toy_counter"), "{failure}");
}

#[test]
fn a_class_replaces_one_of_the_same_name_and_a_pass_changes_the_map() {
    let mut game = Game::new(|game| {
        register(game);
        game.entity(Class { help: "Mine.", ..COUNTER });
        game.map_pass(|layout| layout.placed[1].set("origin", "300 0 24".to_owned()));
    });
    game.run("expect x player == 300; find toy_counter");
    assert!(matches!(&game.output[game.output.len() - 1..], [line] if line.ends_with("Mine.")));
    assert!(game.output.iter().all(|line| !line.contains("Counts the other")));
}
