//! A game's own leaves of behaviour trees, and data about NPCs.

use game_sim::ai::Status;
use game_sim::{GameMode, Registry};

use crate::Game;

const HUNTER: [(&str, &str); 2] = [
    (
        "npcs/hunter.ron",
        r#"(tree: "hunter", faction: "grunts", weapons: ["bow"], overrides: (model_path: "thing.gltf"))"#,
    ),
    ("trees/hunter.ron", r#"Condition("sees_prey", CombatState("hunt", "", Action("loose")))"#),
];

fn register(game: &mut Registry) {
    game.tree_condition("sees_prey", "It knows of a hostile.", |npc, _| {
        npc.best_threat().is_some()
    });
    game.tree_action("loose", "It shoots.", |npc, _| {
        let Some(threat) = npc.best_threat() else { return Status::Failure };
        npc.fire_at(threat);
        Status::Running
    });
    game.mode(GameMode { respawn_delay: |_, _| Some(1.0), ..GameMode::CAMPAIGN });
}

#[test]
fn a_tree_names_the_games_leaves_and_hunts_a_player_who_has_come_back() {
    let mut game = Game::with_assets(register, &HUNTER);
    game.run("spawn npc_hunter 150 0 0 angle=180 targetname=h; expect within 9 hp player < 100");
    game.run(
        "ent_fire player Kill; expect within 2 hp player == 100; expect within 9 hp player < 100",
    );
    let reference = game.session.content().npcs.reference();
    assert!(reference.iter().flat_map(|section| &section.rows).any(|row| row.help == "It shoots."));
}

#[test]
fn the_factor_of_a_headshot_is_data() {
    let mut game = Game::with_assets(register, &HUNTER);
    let shoot = "restart; ai_disable 1; spawn npc_hunter 100 0 0 targetname=h max_hp=100; wait 0.1; +attack; -attack; wait 0.1";
    game.run(shoot).run("expect hp h == 80").write("bodies.ron", "(head_damage: 5)");
    game.run("refresh").run(shoot).run("expect hp h == 50");
}

#[test]
fn a_mistake_in_the_difficulty_table_names_its_line() {
    let mut game = Game::new(register);
    game.write("difficulty.ron", "(\nhard: (max_shoters: 9))");
    let failure = game.try_run("refresh").unwrap_err().to_string();
    assert!(failure.contains("difficulty.ron:2"), "{failure}");
}
