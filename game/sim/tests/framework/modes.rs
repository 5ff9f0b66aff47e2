//! Game modes.

use game_sim::prelude::*;
use game_sim::{GameMode, Verdict};
use serde::{Deserialize, Serialize};

use crate::Game;

#[derive(Clone, Default, Serialize, Deserialize)]
struct Deaths(u32);

const THREE_LIVES: GameMode = GameMode {
    spawn_point: |world| (Vec3::Z * world.component::<Deaths>().0 as f32 * 5.0, Default::default()),
    on_death: |world, _, _| world.component_mut::<Deaths>().0 += 1,
    respawn_delay: |world, _| (world.component::<Deaths>().0 < 3).then_some(1.0),
    verdict: |world| {
        if world.ticks() > 600 { Some(Verdict::Won) } else { (GameMode::CAMPAIGN.verdict)(world) }
    },
    scoreboard: |world, _| vec![("DEATHS".to_owned(), world.component::<Deaths>().0.to_string())],
};

fn register(game: &mut Registry) {
    game.world_component::<Deaths>("deaths");
    game.mode(THREE_LIVES);
}

#[test]
fn a_mode_brings_a_player_back_keeps_the_score_and_ends_the_game() {
    let mut game = Game::new(register);
    game.run("wait 0.1; ent_fire player Kill; expect for 0.9 state player == dead; expect within 0.2 hp player == 100");
    game.run(
        "expect distance player player == 0; expect weapon player == bow; expect verdict == none",
    );
    assert_eq!(game.session.player().unwrap().feet.z, 5.0);
    game.run("rewind 0.5; expect state player == dead; wait 1; +forward; wait 1; save a; ent_fire player Kill; wait 2");
    game.run("ent_fire player Kill; wait 20; expect verdict == lost; expect state player == dead");
    assert_eq!(game.session.scoreboard(), [("DEATHS".to_owned(), "3".to_owned())]);
    game.run("-forward; load a; expect verdict == none; expect within 10 verdict == won");
}

#[test]
fn the_campaign_is_lost_at_the_first_death() {
    Game::new(|_| {})
        .run("step; expect verdict == none; ent_fire player Kill; step; expect verdict == lost");
}
