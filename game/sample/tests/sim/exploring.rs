//! The autopilot on levels that have an exit and no objectives.

use engine_core::map::MapWriter;
use engine_core::units::to_map;
use game_sim::TICK_RATE;

use crate::foreign::{door, wall};
use crate::{Game, sample, seeds_or, words};

/// Plays until `is_done`, and says whether that came within some seconds.
fn play(game: &mut Game, seconds: u64, is_done: impl Fn(&Game) -> bool) -> bool {
    let mut ticks = 0..seconds * u64::from(TICK_RATE);
    ticks.any(|_| game.session.tick().is_ok() && is_done(game))
}

fn has_finished(game: &Game) -> bool {
    game.world().score().finished.is_some()
}

/// With an exit at the far east, on a floor at this height.
fn level(height: i32, build: impl FnOnce(&mut MapWriter) -> &mut MapWriter) -> Game {
    Game::on(|map| {
        let exit = build(map).entity("trigger_changelevel", &[]);
        exit.block([448, -32, height], [480, 32, height + 64], "trigger")
    })
}

#[track_caller]
fn finishes(height: i32, build: impl FnOnce(&mut MapWriter) -> &mut MapWriter) {
    let mut game = level(height, build);
    let is_done = play(game.run("autopilot assault"), 90, has_finished);
    let player = game.actor("player");
    assert!(
        is_done && player.hp == player.max_hp,
        "at {}, {} health",
        words(player.feet),
        player.hp
    );
}

/// A block along the east side.
fn plateau(map: &mut MapWriter, height: i32) -> &mut MapWriter {
    map.block([320, -512, 0], [512, 512, height], "wall")
}

#[test]
fn it_fetches_a_key() {
    finishes(0, |map| {
        door(map, &[("key", "red")])
            .entity("item_key", &[("origin", "-400 400 24"), ("key", "red")])
    });
}

#[test]
fn it_presses_a_button_and_is_through_the_door_before_that_shuts() {
    finishes(0, |map| {
        let button = door(map, &[("targetname", "d")]).entity("func_button", &[("target", "d")]);
        button.block([248, 200, 32], [256, 232, 64], "metal")
    });
}

#[test]
fn it_shoots_a_button_that_is_out_of_reach() {
    finishes(0, |map| {
        let keys = [("target", "d"), ("health", "1")];
        let button = door(map, &[("targetname", "d"), ("wait", "-1")]).entity("func_button", &keys);
        button.block([248, 200, 192], [256, 224, 216], "metal")
    });
}

#[test]
fn it_does_not_get_past_a_door_that_nothing_opens() {
    let mut game = level(0, |map| door(map, &[("locked", "1")]));
    assert!(!play(game.run("autopilot assault"), 30, has_finished));
}

#[test]
fn it_crawls_under_a_beam_and_jumps_up_a_ledge() {
    finishes(32, |map| plateau(wall(map), 32).block([256, -64, 44], [272, 64, 256], "wall"));
}

#[test]
fn it_jumps_over_what_would_hurt_it() {
    finishes(0, |map| {
        map.entity("trigger_hurt", &[]).block([200, -512, 0], [248, 512, 2], "trigger")
    });
}

#[test]
fn it_is_not_lured_into_a_pit_by_a_trigger_that_does_nothing() {
    finishes(0, |map| {
        map.entity("target_speaker", &[("targetname", "scream"), ("origin", "0 0 0")]);
        let lure = map.entity("trigger_multiple", &[("target", "scream")]);
        lure.block([-128, -32, 0], [-96, 32, 2], "trigger");
        map.entity("trigger_hurt", &[]).block([-128, -32, 0], [-96, 32, 2], "trigger")
    });
}

#[test]
fn it_takes_a_teleporter() {
    finishes(256, |map| {
        plateau(map, 256).entity(
            "info_teleport_destination",
            &[("origin", "400 300 280"), ("targetname", "up")],
        );
        map.entity("trigger_teleport", &[("target", "up")]).block(
            [-300, 0, 0],
            [-280, 64, 64],
            "trigger",
        )
    });
}

#[test]
fn it_takes_one_that_barely_stands_out_from_a_wall() {
    finishes(256, |map| {
        plateau(map, 256)
            .block([-300, 0, 0], [-270, 64, 64], "wall")
            .entity("info_teleport_destination", &[("origin", "400 300 280"), ("targetname", "up")])
            .entity("trigger_teleport", &[("target", "up")])
            .block([-272, 24, 0], [-268, 40, 60], "trigger")
    });
}

#[test]
fn it_takes_a_jump_pad() {
    finishes(128, |map| {
        plateau(map, 128).entity(
            "info_teleport_destination",
            &[("origin", "300 300 256"), ("targetname", "up")],
        );
        map.entity("trigger_push", &[("target", "up")]).block(
            [100, 268, 0],
            [164, 332, 8],
            "trigger",
        )
    });
}

#[test]
fn it_takes_one_that_throws_it_into_a_teleporter() {
    finishes(512, |map| {
        for (name, origin) in [("top", "0 300 256"), ("up", "400 300 536")] {
            map.entity("info_teleport_destination", &[("origin", origin), ("targetname", name)]);
        }
        map.entity("trigger_push", &[("target", "top")]).block(
            [-164, 268, 0],
            [-100, 332, 8],
            "trigger",
        );
        map.entity("trigger_teleport", &[("target", "up")]).block(
            [0, 200, 200],
            [8, 400, 320],
            "trigger",
        );
        plateau(map.entity("func_group", &[]), 512)
    });
}

#[test]
fn it_does_not_fight_a_throw_that_it_had_not_planned() {
    let mut game = level(0, |map| {
        let keys = [("targetname", "pad"), ("target", "top"), ("start_disabled", "1")];
        map.entity("trigger_push", &keys).block([128, -512, 0], [192, 512, 8], "trigger");
        map.entity(
            "info_teleport_destination",
            &[("origin", "160 1000 200"), ("targetname", "top")],
        )
    });
    game.run("autopilot assault; expect within 9 x player > 32; ent_fire pad Enable");
    game.run(
        "expect within 2 y player > 1000; expect within 2 z player < 0; expect y player > 1950",
    );
}

#[test]
fn it_rides_a_lift() {
    finishes(256, |map| {
        let lift = plateau(map, 256).entity("func_plat", &[("height", "248")]);
        lift.block([192, 200, 248], [320, 328, 256], "metal")
    });
}

#[test]
fn it_steps_onto_the_floor_that_a_button_raises() {
    finishes(256, |map| {
        let keys = [("targetname", "floor"), ("angle", "-1"), ("lip", "-240"), ("wait", "-1")];
        plateau(map, 256).entity("func_door", &keys).block([192, 200, -8], [320, 328, 8], "metal");
        let button = map.entity("func_button", &[("target", "floor"), ("delay", "1")]);
        button.block([312, 128, 32], [320, 160, 64], "metal")
    });
}

#[test]
fn it_swims_up_a_tank() {
    finishes(128, |map| plateau(map, 128).block([192, 200, 0], [320, 328, 120], "*water"));
}

#[test]
fn it_boards_a_train_that_never_stops() {
    finishes(256, |map| {
        plateau(map, 256);
        for (name, origin, next) in [
            ("a", "-300 200 0", "b"),
            ("b", "-100 200 0", "c"),
            ("c", "200 200 240", "d"),
            ("d", "200 -300 240", "a"),
        ] {
            map.entity(
                "path_corner",
                &[("targetname", name), ("origin", origin), ("target", next)],
            );
        }
        map.entity("func_train", &[("target", "a")]).block([0, 0, 0], [96, 96, 16], "metal")
    });
}

#[test]
fn it_lets_a_crusher_pass_before_it_crosses_its_track() {
    for seconds in 0..5 {
        let mut game = level(0, |map| {
            for (name, origin, next) in [("a", "128 -512 0", "b"), ("b", "128 384 0", "a")] {
                map.entity(
                    "path_corner",
                    &[("targetname", name), ("origin", origin), ("target", next)],
                );
            }
            let keys = [("target", "a"), ("speed", "350"), ("dmg", "100")];
            map.entity("func_train", &keys).block([0, 0, 0], [192, 128, 128], "metal")
        });
        let is_shoved = |game: &Game| to_map(game.actor("player").feet).y.abs() > 32.0;
        game.run(&format!("wait {seconds}; autopilot assault"));
        play(&mut game, 15, |it| has_finished(it) || is_shoved(it));
        assert!(has_finished(&game), "after {seconds} s: at {}", words(game.actor("player").feet));
    }
}

#[test]
fn a_save_in_the_middle_of_an_errand_goes_on_the_same() {
    let mut game = level(32, |map| plateau(map, 32));
    let expected = game.run("autopilot assault; wait 1; save a").hashes(150);
    assert!(has_finished(&game));
    assert_eq!(game.run("load a").hashes(150), expected);
}

/// Prints each run. It has `god 1`, for the way through is what is tested.
fn play_sample(name: &str, text: &str, is_done: fn(&Game) -> bool) {
    let mut game = Game::on_text(text.as_bytes());
    let fails = |seed: &u64| {
        let npcs = game.reseed(*seed).world().actors().count() - 1;
        let is_done = play(game.run("history 0; god 1; autopilot assault"), 45 * 60, is_done);
        let (kills, seconds) =
            (game.world().score().kills, game.world().ticks() / u64::from(TICK_RATE));
        let at = words(game.actor("player").feet.round());
        println!("{name} {seed} {is_done}: {seconds} s, {kills} kills of {npcs}, at {at}");
        !is_done || kills == 0
    };
    let failures = Vec::from_iter((0..seeds_or(1)).filter(fails));
    assert!(failures.is_empty(), "{name}: seeds {failures:?}");
}

fn text_of(name: &str) -> String {
    engine_core::text::decode(&sample(name)).to_string()
}

#[test]
#[ignore = "needs SIGHTLINE_SAMPLES"]
fn other_peoples_levels_are_fought_through_to_their_exits() {
    for name in ["id_e1m1.map", "lq_e0m1.map", "q1k3_m1.map"] {
        play_sample(name, &text_of(name), has_finished);
    }
}

#[test]
#[ignore = "needs SIGHTLINE_SAMPLES"]
fn so_is_the_largest_with_its_keys_trains_and_crushers() {
    play_sample("lq_e2m4.map", &text_of("lq_e2m4.map"), has_finished);
}

/// One with no monsters gets a grunt at each deathmatch start, or in place of each of its ornaments.
#[test]
#[ignore = "needs SIGHTLINE_SAMPLES"]
fn those_with_no_way_out_are_cleared() {
    for name in ["id_dm1.map", "spirit2dm4.map", "spoot_rabbit.map", "bevy_trenchbroom_example.map"]
    {
        let text = text_of(name)
            .replace("info_player_deathmatch", "npc_grunt")
            .replace("\"mushroom\"", "\"npc_grunt\"");
        play_sample(name, &text, |game| game.world().actors().all(|it| it.is_player()));
    }
}
