//! What moving brushes do to each other, to pickups and to those in their way.

use engine_core::map::MapWriter;

use crate::Game;

/// One leaf over another, too high for a player to set off by themselves.
fn split_door(lower: &[(&str, &str)], upper: &[(&str, &str)]) -> Game {
    Game::on(|map| {
        let [lower, upper] =
            [("-2", lower), ("-1", upper)].map(|(way, keys)| [&[("angle", way)], keys].concat());
        map.entity("func_door", &lower).block([200, -64, 0], [216, 64, 80], "metal");
        map.entity("func_door", &upper)
            .block([200, -64, 80], [216, 64, 160], "metal")
            .entity("logic_relay", &[("targetname", "r"), ("target", "d")])
    })
}

fn open_leaves(game: &Game) -> [bool; 2] {
    [1, 2].map(|part| game.world().offsets()[part].length() > 1.0)
}

#[test]
fn doors_that_touch_open_and_shut_together() {
    let mut game = split_door(&[], &[]);
    assert_eq!(open_leaves(game.run("setpos 160 0 0; wait 5")), [true; 2]);
    assert_eq!(open_leaves(game.run("setpos 0 0 0; wait 5")), [false; 2]);
}

#[test]
fn a_flag_keeps_them_apart() {
    let mut game = split_door(&[], &[("spawnflags", "4")]);
    assert_eq!(open_leaves(game.run("setpos 160 0 0; wait 1")), [true, false]);
}

#[test]
fn a_leaf_with_no_name_waits_for_the_one_that_has_a_name() {
    let mut game = split_door(&[], &[("targetname", "d"), ("spawnflags", "32")]);
    assert_eq!(open_leaves(game.run("setpos 160 0 0; wait 1")), [false; 2]);
    assert_eq!(open_leaves(game.run("ent_fire r Trigger; wait 1")), [true; 2]);
    assert_eq!(open_leaves(game.run("ent_fire r Trigger; wait 1")), [false; 2]);
}

#[test]
fn it_is_locked_and_unlocked_with_that_one() {
    let mut game = split_door(&[], &[("targetname", "other")]);
    assert_eq!(
        open_leaves(game.run("ent_fire other Lock; wait 0.1; setpos 160 0 0; wait 1")),
        [false; 2]
    );
    assert_eq!(game.world().offsets()[1], glam::Vec3::ZERO);
    assert!(open_leaves(game.run("ent_fire other Unlock; wait 1"))[0]);
}

#[test]
fn the_last_of_several_orders_in_one_tick_holds_for_every_leaf() {
    let mut game = split_door(&[], &[("targetname", "other")]);
    game.run("ent_fire other Lock; ent_fire other Unlock; ent_fire other Lock; wait 0.1");
    assert_eq!(open_leaves(game.run("setpos 160 0 0; wait 1")), [false; 2]);
}

/// A key on a block that moves when it is told to.
fn key_on_a_block(angle: &str, build: impl FnOnce(&mut MapWriter) -> &mut MapWriter) -> Game {
    let mut game = Game::on(|map| {
        let keys = [("targetname", "d"), ("locked", "1"), ("angle", angle), ("wait", "-1")];
        build(map).entity("func_door", &keys).block([200, -32, 0], [264, 32, 128], "metal");
        map.entity("item_key", &[("origin", "232 0 140")])
    });
    game.run("wait 0.1");
    game
}

fn key_height(game: &Game) -> f32 {
    let key = game.world().props().find(|it| it.class == "item_key").unwrap();
    engine_core::units::to_map(key.base()).z.round()
}

#[test]
fn a_pickup_rides_on_what_it_lies_on() {
    for (angle, height) in [("-2", 8.0), ("-1", 248.0)] {
        let mut game = key_on_a_block(angle, |map| map);
        assert_eq!(key_height(&game), 128.0);
        assert_eq!(key_height(game.run("ent_fire d Open; wait 2")), height);
    }
}

#[test]
fn it_falls_when_that_is_removed_or_slides_from_under_it() {
    assert_eq!(key_height(key_on_a_block("0", |map| map).run("ent_fire d Remove; wait 0.1")), 0.0);
    let mut game = key_on_a_block("0", |map| map.block([244, -32, 132], [400, 32, 200], "wall"));
    assert_eq!(key_height(game.run("ent_fire d Open; wait 2")), 0.0);
}

#[test]
fn a_train_wounds_one_whom_it_pins_only_if_it_has_damage() {
    for (damage, outcome) in [("0", "hp player == 100"), ("60", "state player == dead")] {
        Game::on(|map| {
            map.block([32, -128, 0], [64, 128, 128], "wall");
            map.entity(
                "path_corner",
                &[("targetname", "a"), ("origin", "-200 -64 0"), ("target", "b")],
            );
            map.entity(
                "path_corner",
                &[("targetname", "b"), ("origin", "0 -64 0"), ("target", "a")],
            );
            map.entity("func_train", &[("target", "a"), ("dmg", damage)]).block(
                [0, 0, 0],
                [32, 128, 128],
                "metal",
            )
        })
        .run(&format!("wait 6; expect {outcome}"));
    }
}

#[test]
fn an_exit_with_neither_brushes_nor_a_name_is_a_pad() {
    for (name, ends) in [("", true), ("out", false)] {
        let mut game = Game::on(|map| {
            map.entity("trigger_changelevel", &[("origin", "200 0 24"), ("targetname", name)])
        });
        assert_eq!(game.run("setpos 190 0 0; wait 0.1").world().score().finished.is_some(), ends);
    }
}
