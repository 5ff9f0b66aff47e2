//! Going back in time.

use std::collections::BTreeMap;

use crate::Game;

/// One of each kind of thing that can be done to a game, each before the tick of its number.
const MOVES: &[(u64, &str)] = &[
    (20, "walkto -200 -30 0"),
    (61, "spawn npc_heavy 300 100 0 OnDeath=player,Kill,,9"),
    (120, "give shotgun; +attack"),
    (150, "-attack; +grenade; -grenade"),
    (181, "ai_set grunt_* sight_range 12"),
    (200, "+duck; +moveleft; order hold"),
    (260, "-moveleft; ai_notarget 1; ent_fire grunt_1 Kill"),
    (300, "ai_notarget 0; setpos -380 -200 0; lookat grunt_2; slot 2; -duck"),
    (330, "autopilot assault"),
];
const END: u64 = 480;

pub fn fight() -> Game {
    let mut game = Game::new(3);
    game.run("map arena; god 1");
    game
}

/// Plays on to the end with the moves, the mouse and a stick, and returns the hash after each tick.
pub fn play_on(game: &mut Game) -> BTreeMap<u64, u64> {
    let first = game.world().ticks() + 1;
    let step = |tick: u64| {
        MOVES.iter().filter(|it| it.0 == tick).for_each(|it| _ = game.run(it.1));
        if tick.is_multiple_of(7) {
            game.session.turn(tick as f32 / 9.0, -2.0);
        }
        if (90..110).contains(&tick) {
            game.session.push_sticks(
                glam::Vec2::X * (109 - tick) as f32 / 20.0,
                glam::Vec2::Y * 0.3,
                0.01,
            );
        }
        (tick, game.hashes(1)[0])
    };
    (first..=END).map(step).collect()
}

#[test]
fn every_tick_is_one_restore_and_at_most_sixty_ticks_away_and_is_as_it_was() {
    let mut game = fight();
    let hashes = play_on(&mut game);
    // Back and forth, as a hand scrubs.
    for tick in (1..=END).map(|it| it * 191 % END + 1) {
        let mut calls = 0;
        game.session.seek(tick, |_, _| calls += 1).unwrap();
        assert!((2..=61).contains(&calls), "{calls} for tick {tick}");
        assert_eq!(game.world().hash(), hashes[&tick], "at tick {tick}");
    }
}

#[test]
fn the_same_commands_give_the_same_future_and_others_give_another_that_is_as_good() {
    let mut game = fight();
    let hashes = play_on(&mut game);
    for tick in [0, 1, 30, 60, 61, 100, 119, 120, 121, 149, 205, 270, 300, 400] {
        let again = play_on(game.run(&format!("seek {tick}")));
        assert!(again.iter().eq(hashes.range(tick + 1..)), "from tick {tick}");
    }

    game.run("rewind 3; spawn npc_sniper 400 0 0");
    assert_eq!((game.world().ticks(), game.session.history()), (300, Some(0..=END)));
    let other = game.hashes(100);
    assert!(other[0] != hashes[&301] && game.session.history() == Some(0..=400));
    assert_eq!(game.run("seek 350; save a").world().hash(), other[49]);
    assert_eq!(game.run("seek 300").world().hash(), hashes[&300]);
    assert_eq!(game.run("load a").hashes(50), other[50..]);
}

#[test]
fn keeping_a_history_and_asking_why_change_nothing() {
    let mut game = fight();
    let without = play_on(game.run("history 0"));
    assert!(game.try_run("rewind 1").unwrap_err().to_string().contains("history is 0"));
    let mut game = fight();
    game.run("ai_select grunt_2; ai_why; freecam; freecam; step 10; ai_why grunt_3");
    assert_eq!(play_on(game.run("restart"))[&END], without[&END]);
}

#[test]
fn it_reaches_back_a_minute_and_no_further_than_the_game_in_play() {
    let mut game = Game::new(0);
    game.run("map range; spawn npc_brawler -600 0 0; ai_notarget 1; wait 100.5");
    let held = game.session.history().unwrap();
    assert!((3600..=3660).contains(&(held.end() - held.start())), "{held:?}");
    assert!(game.try_run("seek 5").unwrap_err().to_string().contains("holds ticks 2400 to 6030"));
    assert_eq!(game.run("rewind 90").world().ticks(), 2400);
    assert_eq!(game.warnings(), ["the history goes back only 60.5 s"]);
    assert_eq!(game.run("restart; wait 1; rewind 5").world().ticks(), 0);
}

#[test]
fn the_dead_live_again_and_a_checkpoint_is_not_written_twice() {
    let mut game = Game::new(0);
    game.run(
        "map range; spawn game_checkpoint targetname=c; wait 0.2; ent_fire c Trigger; wait 0.2",
    );
    game.run("ent_fire player Kill; wait 0.2; expect state player == dead; rewind 0.25");
    game.run("expect state player == alive; expect events death == 0");
    assert_eq!(game.session.saves_made(), 1);
}
