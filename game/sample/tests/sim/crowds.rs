//! Much happening at once: none of it is dropped or put off, and the game can still be saved.

use engine_core::map::MapWriter;
use game_sim::Event;

use crate::Game;

/// Rows of grunts to the north-east of the player.
fn crowd<'a>(map: &'a mut MapWriter, count: usize, keys: &[(&str, &str)]) -> &'a mut MapWriter {
    for index in 0..count {
        let origin = format!("{} {} 24", index % 15 * 32 + 32, index / 15 % 15 * 32);
        map.entity("npc_grunt", &[&[("origin", &*origin)], keys].concat());
    }
    map
}

/// How many events of a kind each tick has, with the NPCs frozen.
fn counts<const TICKS: usize>(game: &mut Game, is_counted: fn(&Event) -> bool) -> [usize; TICKS] {
    game.run("god 1; ai_disable 1");
    [(); TICKS].map(|()| game.session.tick().unwrap().into_iter().filter(is_counted).count())
}

#[test]
fn two_thousand_deaths_in_a_tick_each_publish_a_message_and_all_reach_a_counter() {
    let mut game = Game::on(|map| {
        crowd(map, 2000, &[("OnDeath", "crier,Trigger;extra,Trigger;extra,Trigger")])
            .entity("logic_relay", &[("targetname", "crier"), ("publish", "death")])
            .entity("logic_relay", &[("targetname", "extra")])
            .entity("logic_relay", &[("listen", "death"), ("target", "toll")])
            .entity("logic_counter", &[("targetname", "toll"), ("count", "2000")])
    });
    game.run("ai_disable 1; ent_fire npc_grunt Kill; wait 0.2");
    game.run(
        "expect events output toll OnTrigger == 1; expect events output extra OnTrigger == 4000",
    );
    assert!(game.warnings().iter().all(|it| it.contains("texture")), "{:?}", game.output);
}

#[test]
fn an_entity_has_any_number_of_outputs() {
    let outputs = "other,Trigger;".repeat(5000);
    Game::on(|map| {
        map.entity("logic_relay", &[("auto", "1"), ("OnTrigger", &outputs)])
            .entity("logic_relay", &[("targetname", "other")])
    })
    .run("step 2; expect events output other OnTrigger == 5000; save a; load a");
}

#[test]
fn blasts_hurts_and_teleporters_take_a_whole_crowd_in_one_tick() {
    let mut game = Game::on(|map| {
        for index in 0..40 {
            let origin = format!("{} {} 0", index % 8 * 32 - 400, index / 8 * 32);
            let blast = [("radius", "2000"), ("dmg", "0.01"), ("targetname", "barrel")];
            map.entity("prop_barrel", &[&[("origin", &*origin)], &blast[..]].concat());
        }
        crowd(map, 210, &[]).entity("logic_relay", &[("auto", "1"), ("target", "barrel")])
    });
    assert_eq!(counts(&mut game, |it| matches!(it, Event::Explosion { .. })), [0, 40, 0]);

    let mut game = Game::on(|map| {
        (0..25).fold(crowd(map, 100, &[]), |map, _| {
            map.entity("trigger_hurt", &[("dmg", "0.01")]).block([0; 3], [512; 3], "trigger")
        })
    });
    assert_eq!(counts(&mut game, |it| matches!(it, Event::Damage { .. })), [2500, 0]);

    let mut game = Game::on(|map| {
        crowd(map, 100, &[])
            .entity("info_teleport_destination", &[("origin", "-400 -400 24"), ("targetname", "a")])
            .entity("trigger_teleport", &[("target", "a")])
            .block([20, -16, 0], [512; 3], "trigger")
    });
    assert_eq!(counts(&mut game, |it| matches!(it, Event::Teleported { .. })), [100, 0]);
}

#[test]
fn a_game_of_any_size_is_saved_and_loaded() {
    let mut game = Game::on(|map| map);
    game.run(&"spawn light 0 0 0;".repeat(100_002));
    game.run(&format!("spawn info_sign 0 0 0 message={}", "a".repeat(200 << 10)));
    let hash = game.run("step; save a").world().hash();
    assert_eq!(game.run("restart; load a").world().hash(), hash);
}

#[test]
fn a_loop_that_multiplies_is_stopped_and_its_entities_are_named() {
    let by_outputs = [
        &[("targetname", "ping"), ("auto", "1"), ("OnTrigger", "pong,Trigger;pong,Trigger")][..],
        &[("targetname", "pong"), ("OnTrigger", "ping,Trigger;bystander,Trigger")],
    ];
    let by_messages = [
        &[("targetname", "ping"), ("auto", "1"), ("listen", "a"), ("publish", "a")][..],
        &[("targetname", "pong"), ("listen", "a"), ("publish", "a.b"), ("target", "bystander")],
    ];
    for relays in [by_outputs, by_messages] {
        let mut game = Game::on(|map| {
            relays
                .iter()
                .fold(map, |map, keys| map.entity("logic_relay", keys))
                .entity("logic_relay", &[("targetname", "bystander")])
                .entity(
                    "logic_relay",
                    &[("targetname", "clock"), ("auto", "1"), ("target", "clock")],
                )
        });
        game.run("wait 2; expect events output clock OnTrigger == 120");
        let warnings = game.warnings();
        assert!(
            matches!(warnings[..], [only] if only.contains("test.map:") && only.ends_with("ping, pong")),
            "{warnings:?}"
        );
    }
}
