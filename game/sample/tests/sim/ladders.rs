//! Climbing.

use engine_core::map::MapWriter;

use crate::check::findings;
use crate::{Game, floor};

/// A cliff 256 high that faces the player from x = 128.
fn cliff(map: &mut MapWriter) -> &mut MapWriter {
    map.block([128, -512, 0], [512, 512, 256], "wall")
}

fn with_exit(map: &mut MapWriter) -> &mut MapWriter {
    map.entity("trigger_changelevel", &[]).block([448, -32, 256], [480, 32, 320], "trigger")
}

fn rungs<'a>(map: &'a mut MapWriter, material: &str) -> &'a mut MapWriter {
    map.block([120, -16, 0], [128, 16, 256], material)
}

/// As Half-Life, Quake's mods, Quake 3's and Quake 2 have one.
fn each_kind() -> [String; 4] {
    let volume =
        |class| floor(&[], |map| with_exit(rungs(cliff(map).entity(class, &[]), "trigger")));
    let brush = |material| floor(&[], |map| with_exit(rungs(cliff(map), material)));
    let flag = |line: &str| match line.contains("rungs") {
        true => format!("{line} {} 0 0\n", 1 << 29),
        false => format!("{line}\n"),
    };
    [
        volume("func_ladder"),
        volume("trigger_ladder"),
        brush("common/ladderclip"),
        brush("rungs").lines().map(flag).collect(),
    ]
}

#[test]
fn a_player_who_walks_into_any_kind_of_ladder_climbs_it_and_steps_off_the_top() {
    for map in each_kind() {
        let mut game = Game::on_text(map.as_bytes());
        game.run("+forward; wait 2; expect z player > 64; expect z player < 192");
        game.run("expect within 3 x player > 200; expect z player > 255");
    }
    Game::on(|map| rungs(cliff(map), "rungs")).run("+forward; expect for 3 z player < 1");
}

#[test]
fn one_who_is_on_it_hangs_goes_down_or_lets_go() {
    let half_way = || {
        let mut game = Game::on_text(each_kind()[0].as_bytes());
        game.run("+forward; expect within 3 z player > 128; -forward");
        game
    };
    half_way().run("wait 2; expect z player > 128; expect z player < 136");
    half_way().run("+jump; wait 0.5; expect z player > 170");
    for down in ["+duck", "setang 60 0; +forward"] {
        half_way()
            .run(&format!("{down}; wait 1; expect z player > 16; expect within 1 z player < 1"));
    }
    half_way().run("+back; expect within 1 z player < 1");
}

#[test]
fn it_does_not_hold_one_who_walks_by() {
    Game::on_text(each_kind()[0].as_bytes()).run(
        "setpos 110 -100 0; setang 0 90; +forward; expect for 1 z player < 1; expect y player > 48",
    );
}

#[test]
fn the_autopilot_goes_up_one_and_a_check_counts_on_it() {
    for map in each_kind() {
        let mut game = Game::on_text(map.as_bytes());
        assert!(findings(&map).iter().all(|it| !it.1.contains("unreachable")));
        game.run("setpos -200 300 0; autopilot assault; wait 15");
        assert!(game.world().score().finished.is_some(), "{}", game.actor("player").feet);
    }
}
