//! Components, buttons, variables and systems.

use game_sim::prelude::*;
use game_sim::{Quantity, Variable};
use serde::{Deserialize, Serialize};

use crate::Game;

const STEP: Variable =
    Variable { name: "step_size", help: "What a tap adds.", default: 1.0, range: [0.0, 9.0] };

#[derive(Clone, Default, Serialize, Deserialize)]
struct Taps(f32);

#[derive(Clone, Default, Serialize, Deserialize)]
struct Log(Vec<String>);

fn register(game: &mut Registry) {
    game.button("tap", "Counts.", "t");
    game.cvar(STEP);
    game.actor_component::<Taps>("taps");
    game.system(Phase::BeforeThinking, |world| {
        for id in world.player_ids() {
            if world.is_pressed(id, "tap") {
                world.actor_mut(id).unwrap().component_mut::<Taps>().0 += world.cvar(STEP);
            }
        }
    });
    game.quantity(Quantity {
        usage: "taps NAME",
        help: "the count",
        read: |_, world, words| Ok(world.find(&words[0])?.component::<Taps>().0.to_string()),
    });
}

#[test]
fn a_component_and_a_cvar_are_saved_rewound_replayed_and_reloaded() {
    let mut game = Game::new(register);
    let replay = format!(
        "{:?}",
        game.folder.path().join("a.replay").display().to_string().replace('\\', "/")
    );
    game.run(&format!("record {replay}; +tap; wait 1; -tap; expect taps player == 1"));
    game.run("step_size 3; wait 0.5; save one; wait 1; +tap; -tap; wait 1; expect taps player == 4; stop");
    game.run("refresh; expect taps player == 4; step_size 5; wait 1; +tap; -tap; wait 1; expect taps player == 9");
    game.run("rewind 0.5; expect taps player == 9; rewind 1; expect taps player == 4; expect cvar step_size == 5");
    game.run("load one; expect taps player == 1; expect cvar step_size == 3");
    game.run(&format!("step_size 7; replay {replay}; expect taps player == 4"));
    assert!(game.output.last().unwrap().contains("ticks matched"), "{:?}", game.output);
    assert!(game.try_run("step_size 10").unwrap_err().to_string().contains("from 0 to 9"));
}

#[test]
fn a_component_is_in_the_hash() {
    let hash_after = |commands| Game::new(register).run(commands).world().hash();
    assert_eq!(hash_after("wait 1"), hash_after("wait 1"));
    assert_ne!(hash_after("wait 1"), hash_after("+tap; -tap; wait 1"));
}

#[test]
fn a_save_opens_in_a_version_that_has_gained_or_lost_a_component_and_loses_nothing() {
    let mut game = Game::new(|_| {});
    game.run("save before");
    let mut game = Game::in_folder(register, game.folder);
    game.run("load before; expect taps player == 0; +tap; wait 0.1; save with");
    let mut game = Game::in_folder(|_| {}, game.folder);
    game.run("load with; wait 0.1; save without");
    let mut game = Game::in_folder(register, game.folder);
    game.run("load without; expect taps player == 1");

    let mut game = Game::in_folder(|game| game.actor_component::<Log>("taps"), game.folder);
    assert!(game.try_run("load with").unwrap_err().to_string().contains("the component taps"));
}

#[test]
fn a_component_goes_to_the_next_level_and_is_there_after_a_restart_of_it() {
    let mut game = Game::new(|game| {
        register(game);
        game.system(Phase::AfterDamage, |world| {
            if world.ticks() == 100 {
                world.emit(Event::Exit { map: "flat".to_owned() });
            }
        });
    });
    game.run("+tap; -tap; wait 2; expect taps player == 1; save a; load a; restart; expect taps player == 1");
}

#[test]
fn systems_run_in_the_order_of_their_phases_and_can_change_a_command() {
    fn note(world: &mut World, word: &str) {
        world.component_mut::<Log>().0.push(word.to_owned());
    }
    let mut game = Game::new(|game| {
        game.world_component::<Log>("log");
        game.system(Phase::AfterDamage, |world| {
            let has_fired = world.events().iter().any(|event| matches!(event, Event::Shot { .. }));
            note(world, if has_fired { "shot" } else { "quiet" });
        });
        game.system(Phase::AfterMovement, |world| note(world, "moved"));
        game.system(Phase::BeforeThinking, |world| note(world, "first"));
        game.system(Phase::Start, |world| note(world, "start"));
        game.system(Phase::BeforeMovement, |world| {
            let player = world.player_ids()[0];
            world.command_mut(player).unwrap().movement *= -1.0;
        });
    });
    game.run("+attack; step; save a; load a; step");
    assert_eq!(
        game.world().component::<Log>().0.join(" "),
        "start first moved shot first moved quiet"
    );
    game.run("+forward; wait 1; expect x player < -100");
}

#[test]
#[should_panic(expected = "needs an `actor_component`")]
fn a_component_that_was_not_registered_says_so() {
    Game::new(|_| {}).run("step").session.player().unwrap().component::<Taps>();
}
