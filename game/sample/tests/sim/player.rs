//! What only a player does: sights, takedowns, spoils, the shield and the score.

use engine_core::assets::GameFolder;
use glam::Vec2;

use crate::{Game, registry};

fn on_range(commands: &str) -> Game {
    let mut game = Game::new(0);
    game.run("map range").run(commands);
    game
}

#[test]
fn the_sights_tighten_the_spread_slow_the_feet_and_come_down_for_a_reload() {
    let mut game = on_range("+forward; wait 0.5");
    let measure = |game: &mut Game, commands: &str| {
        let player = game.run(commands).actor("player").clone();
        let spread =
            player.inventory.current().unwrap().spread(&game.session.content().weapons["smg"]);
        [spread.to_degrees(), player.velocity.length()].map(|it| (it * 100.0).round())
    };
    assert_eq!(measure(&mut game, ""), [70.0, 550.0]);
    assert_eq!(measure(&mut game, "+aim; wait 0.5"), [35.0, 320.0]);
    assert_eq!(
        measure(&mut game, "+attack; -attack; wait 0.2; +reload; -reload; wait 1"),
        [70.0, 550.0]
    );
}

#[test]
fn the_view_turns_less_down_a_scope_and_can_be_inverted() {
    let turn = |commands: &str| {
        let mut game = on_range(commands);
        game.session.turn(-100.0, 100.0);
        [game.session.view().yaw, game.session.view().pitch]
            .map(|it| (it.to_degrees() * 10.0).round())
    };
    assert_eq!(
        [turn(""), turn("invert 1"), turn("give rifle; +aim; wait 1")],
        [[60.0, 60.0], [60.0, -60.0], [17.0, 17.0]]
    );
}

#[test]
fn a_stick_half_over_walks_at_half_speed() {
    let mut game = on_range("");
    game.session.push_sticks(Vec2::Y * 0.5, Vec2::ZERO, 0.0);
    assert!((game.run("wait 0.5").actor("player").velocity.length() - 2.75).abs() < 0.01);
}

#[test]
fn a_blow_kills_silently_only_from_behind_and_only_one_who_is_unaware() {
    let strike = |angle: i32, first: &str| {
        on_range(&format!(
            "god 1; +duck; spawn npc_heavy 44 0 0 targetname=g angle={angle} squad=none sight_fov_degrees=20
             spawn npc_grunt -150 0 0 targetname=ear angle=180 squad=none; wait 0.1; {first}; +melee; -melee; wait 0.3"
        ))
    };
    for angle in [0, 65, -65] {
        strike(angle, "").run("expect state g == dead; expect for 2 state ear == idle");
    }
    strike(75, "").run("expect hp g == 110");
    strike(0, "ent_fire g UpdateEnemyMemory player").run("expect hp g == 110");
    strike(90, "ent_fire g Kill").run("expect within 1 state ear == investigate");
}

#[test]
fn the_dead_leave_a_weapon_which_is_taken_once_and_not_drawn() {
    let mut game = on_range(
        "ai_notarget 1; spawn npc_heavy 100 0 0; spawn npc_heavy 300 0 0; ent_fire npc_heavy Kill; wait 0.5",
    );
    let carried = |game: &Game| game.actor("player").inventory.weapons.len();
    let armed =
        |game: &Game| game.world().corpses().filter(|it| it.inventory.current().is_some()).count();
    assert_eq!((carried(&game), armed(&game)), (1, 2));
    game.run("walkto 300 0 0; wait 3; expect weapon player == smg");
    assert_eq!((carried(&game), armed(&game)), (2, 1), "with no room for rounds, the second stays");
    assert_eq!(
        armed(game.run("slot 3; wait 1; +attack; -attack; wait 1; +reload; -reload; wait 3")),
        0
    );
}

#[test]
fn a_shield_takes_wounds_first_and_recharges_after_a_rest() {
    let mut game = on_range(
        "spawn item_shield 0 0 0; wait 0.1; spawn prop_barrel 40 0 0 dmg=180; ent_fire prop_barrel Trigger; wait 0.5",
    );
    let state = |game: &Game| {
        (game.actor("player").inventory.shield.unwrap().charge, game.actor("player").hp)
    };
    let (charge, hp) = state(&game);
    assert!(charge == 0.0 && (30.0..100.0).contains(&hp), "{charge} and {hp}");
    assert_eq!(state(game.run("wait 2")), (0.0, hp));
    assert_eq!(state(game.run("wait 4")), (100.0, hp));
    let next = "spawn trigger_changelevel targetname=x map=range; ent_fire x Trigger; wait 0.1";
    assert_eq!(state(game.run(next)), (100.0, hp));
}

#[test]
fn the_score_counts_the_players_own_doings_and_a_head_shot_is_a_kill() {
    let mut game = on_range(
        "ai_disable 1; give pistol; spawn npc_grunt 200 0 0; spawn npc_grunt 0 200 0 targetname=other; wait 0.5
         +attack; -attack; wait 0.5; setang -30 0; +attack; -attack; wait 0.5; ent_fire other Kill; ai_disable 0
         spawn logic_relay auto=1 publish=alarm; wait 0.1",
    );
    let score = game.world().score();
    assert_eq!(
        (score.shots, score.hits, score.kills, score.alarms, score.finished),
        (2, 1, 1, 1, None)
    );
    assert!(
        game.run("spawn trigger_changelevel targetname=x; ent_fire x Trigger; wait 0.1")
            .world()
            .score()
            .finished
            .is_some()
    );
}

#[test]
fn the_players_numbers_are_data_and_a_bad_one_is_named_with_its_line() {
    let root = crate::copy_of_assets();
    std::fs::write(root.path().join("a.map"), crate::floor(&[], |map| map)).unwrap();
    std::fs::write(root.path().join("assets/player.ron"), "(run_speed: 2.0, health: 70.0)")
        .unwrap();
    Game::among(root).run(
        "expect hp player == 70; +forward; wait 1; expect x player < 64; expect x player > 56",
    );

    let (root, bundled) = (tempfile::tempdir().unwrap(), GameFolder::locate().unwrap());
    let folder = GameFolder::new(root.path());
    std::fs::create_dir_all(folder.asset("weapons")).unwrap();
    for name in [
        "aliases.ron",
        "factions.ron",
        "weapons/smg.ron",
        "weapons/shotgun.ron",
        "weapons/rifle.ron",
        "weapons/pistol.ron",
    ] {
        std::fs::copy(bundled.asset(name), folder.asset(name)).unwrap();
    }
    std::fs::write(folder.asset("aliases.ron"), "{}").unwrap();
    for (line, cause) in [
        ("health: 0", "above 0"),
        ("run_sped: 1", "run_sped"),
        ("weapons: [\"smgg\"]", "did you mean"),
    ] {
        std::fs::write(folder.asset("player.ron"), format!("(\n{line},\n)")).unwrap();
        let problem = registry().load_content(folder.clone()).unwrap_err().to_string();
        assert!(problem.contains("player.ron:2: ") && problem.contains(cause), "{problem}");
    }
}
