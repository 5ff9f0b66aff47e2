//! The sample's own game mode.

use crate::Game;

fn figure(game: &Game, heading: &str) -> u32 {
    let figures = sightline::survival::figures(game.world(), &game.session.cvars().settings);
    figures.iter().find(|(name, _)| name == heading).unwrap().1.parse().unwrap()
}

#[test]
fn waves_grow_until_the_lives_run_out_and_the_best_score_outlasts_a_restart() {
    let mut game = Game::new(0);
    game.run("map survival; autopilot assault; expect within 900 state player == dead; expect within 5 hp player == 100");
    game.run("save a; load a; autopilot off; expect within 900 verdict == lost");
    let [wave, score, best] = ["WAVE", "SCORE", "BEST"].map(|heading| figure(&game, heading));
    println!("wave {wave}, {score} points");
    assert!(wave >= 3 && score > 0 && best == score);
    game.run("restart; wait 1");
    assert_eq!(["WAVE", "SCORE", "BEST"].map(|heading| figure(&game, heading)), [1, 0, best]);
    assert_eq!(game.warnings(), [""; 0]);
}

#[test]
fn a_cheat_sets_no_record() {
    let mut game = Game::new(0);
    game.run("map survival; god 1; autopilot assault; wait 60");
    assert!(figure(&game, "SCORE") > 0 && figure(&game, "BEST") == 0);
}
