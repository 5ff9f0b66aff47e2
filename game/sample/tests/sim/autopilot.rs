//! The autopilot away from the sample level.

use crate::Game;

#[test]
fn with_no_objective_it_goes_after_an_enemy_that_it_cannot_see() {
    let mut game = Game::on(|map| {
        let grunt = [("targetname", "hidden"), ("origin", "400 0 24")];
        map.block([192, -512, 0], [208, 384, 128], "floor").entity("npc_grunt", &grunt)
    });
    game.run("ai_disable 1; autopilot assault; expect within 30 state hidden == dead");
}

#[test]
fn it_drops_from_a_perch_that_the_mesh_has_no_way_down_from() {
    let mut game = Game::on(|map| {
        let goal = [("origin", "400 0 0"), ("active", "1"), ("message", "Come down")];
        map.block([-400, -64, 0], [-272, 64, 256], "floor").entity("game_objective", &goal)
    });
    game.run("god 1; setpos -336 0 256; autopilot assault; wait 10");
    let goal = game.world().goals().next().unwrap();
    assert!(game.actor("player").feet.distance(goal) < 1.0);
}

#[test]
fn it_leaves_a_lift_that_it_is_on_with_no_route() {
    let mut game = Game::on(|map| {
        let goal = [("origin", "380 0 256"), ("active", "1"), ("message", "Go up")];
        map.block([192, -64, 0], [448, 64, 256], "wall").entity("game_objective", &goal);
        map.entity("func_plat", &[("height", "248")]).block([64, -64, 248], [192, 64, 256], "metal")
    });
    game.run("setpos 100 0 8; wait 5; expect z player > 250; autopilot assault; wait 10");
    let goal = game.world().goals().next().unwrap();
    assert!(game.actor("player").feet.distance(goal) < 1.0);
}
