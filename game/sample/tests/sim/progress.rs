//! A player's progress: when the game saves, what it keeps, and what a save finds after the game has changed.

use std::io::Read;
use std::path::Path;

use engine_core::assets::GameFolder;
use engine_core::files;
use engine_core::map::MapWriter;
use game_sim::{Options, Session};

use crate::refresh::edit;
use crate::{Game, copy_of_assets, floor, folder_with, registry};

const CHECKPOINT: &str = "spawn game_checkpoint 0 0 0 targetname=c; ent_fire c Trigger";

fn saves(game: &Game) -> Vec<String> {
    game.session.saved_games().into_iter().map(|save| save.name).collect()
}

fn exit_to<'a>(map: &'a mut MapWriter, next: &str) -> &'a mut MapWriter {
    map.entity("trigger_changelevel", &[("map", next)]).block(
        [400, -64, 0],
        [464, 64, 64],
        "trigger",
    )
}

/// A game in a folder of its own, on `maps/a.map`, which leads to `maps/b.map`.
fn campaign() -> Game {
    let root = copy_of_assets();
    let first = floor(&[], |map| {
        exit_to(map, "b")
            .entity("prop_model", &[("origin", "0 300 0"), ("model", "own.glb")])
            .entity("npc_brawler", &[("origin", "-400 400 0"), ("OnDeath", "player,Kill")])
    });
    std::fs::create_dir(root.path().join("maps")).unwrap();
    std::fs::write(root.path().join("maps/a.map"), first).unwrap();
    std::fs::write(root.path().join("maps/b.map"), floor(&[], |map| map)).unwrap();
    std::fs::copy(root.path().join("assets/models/barrel.glb"), root.path().join("maps/own.glb"))
        .unwrap();
    let mut game = Game::among(root);
    game.run("ai_notarget 1");
    game
}

/// The same folder in a new program, which has loaded nothing.
fn reopened(root: tempfile::TempDir) -> Game {
    let (folder, user_dir) = (Some(GameFolder::new(root.path())), Some(root.path().into()));
    let session =
        Session::new(&registry(), &Options { folder, user_dir, ..Options::default() }).unwrap();
    Game { session, output: Vec::new(), user_dir: root }
}

fn unpacked(path: &Path) -> String {
    let mut text = String::new();
    let file = std::fs::File::open(path).unwrap();
    flate2::read::GzDecoder::new(file).read_to_string(&mut text).unwrap();
    text
}

#[test]
fn a_player_who_is_dead_or_falling_to_death_cannot_replace_a_save() {
    for doom in ["ent_fire player Kill", "setpos 600 0 900; wait 0.2"] {
        let mut game = Game::on(|map| map);
        game.run("setpos 64 0 0; save quick").run(doom);
        assert!(game.try_run("save quick").is_err(), "{doom}");
        game.run("load quick; expect x player == 64; expect for 1 hp player == 100");
    }
    Game::on(|map| map).run("setpos 0 0 900; wait 0.2; save falling_safely");
}

#[test]
fn the_save_before_is_kept() {
    let mut game = Game::on(|map| map);
    game.run("setpos 10 0 0; save quick; setpos 20 0 0; save quick; setpos 30 0 0; save quick");
    assert_eq!(saves(&game), ["quick", "quick (previous)"]);
    game.run("load \"quick (previous)\"; expect x player == 20; load quick; expect x player == 30");
}

#[test]
fn a_checkpoint_waits_until_a_fall_is_over() {
    let mut game = Game::on(|map| map);
    game.run("setpos 600 0 900").run(CHECKPOINT).run("wait 1");
    assert_eq!(saves(&game), [""; 0]);
    game.run("setpos 64 0 0; wait 1; restart; load checkpoint; expect x player == 64");
}

#[test]
fn a_checkpoint_waits_while_a_player_with_little_health_is_under_fire() {
    let mut game = Game::on(|map| {
        map.entity("trigger_hurt", &[("dmg", "97"), ("targetname", "h")]).block(
            [-32, -32, 0],
            [32, 32, 64],
            "trigger",
        )
    });
    game.run("step 2; ent_fire h Remove; expect hp player == 3");
    game.run("spawn npc_grunt 400 0 0 angle=180 targetname=g; expect within 3 state g == combat");
    game.run(CHECKPOINT).run("step 3");
    assert_eq!(saves(&game), [""; 0]);
    game.run("ent_fire g Kill; wait 3; restart; load checkpoint; expect for 3 hp player == 3");
}

#[test]
fn each_map_has_its_own_checkpoint_and_arriving_makes_one() {
    let mut game = campaign();
    game.run("setpos 64 0 0").run(CHECKPOINT).run("wait 0.1; setpos 430 0 0; wait 0.1");
    assert_eq!(saves(&game), ["checkpoint b", "checkpoint a"]);
    game.run("map a; load checkpoint; expect x player == 0");
    assert!(game.world().level().file.file.ends_with("b.map"));
    game.run("load \"checkpoint a\"; expect x player == 64");

    // Nor does another map of the same name take its place.
    let other = folder_with(&[("a.map", floor(&[], |map| map).as_bytes())]);
    game.session.load_map("a", other.path()).unwrap();
    game.run(CHECKPOINT).run("wait 0.1; load \"checkpoint a\"; expect x player == 64");
}

#[test]
fn a_save_plays_at_the_difficulty_that_was_chosen_or_else_at_its_own() {
    let mut game = campaign();
    game.run("difficulty 2; save hard; difficulty 0; load hard; expect cvar difficulty == 0");
    reopened(game.user_dir).run("load hard; expect cvar difficulty == 2");
}

#[test]
fn a_patch_reaches_a_save_and_what_the_patch_removed_comes_from_the_save() {
    let mut game = campaign();
    let scout = game.user_dir.path().join("assets/npcs/scout.ron");
    std::fs::write(&scout, r#"(parent: "grunt", overrides: (max_hp: 11))"#).unwrap();
    game.run("refresh; give rifle; spawn npc_scout 0 -400 0 targetname=s; wait 1; save old");
    std::fs::remove_file(scout).unwrap();
    edit(&mut game, "assets/npcs/brawler.ron", "max_hp: 90", "max_hp: 33");
    edit(&mut game, "assets/weapons/rifle.ron", "shot_interval: 1.0", "shot_interval: 0.1");

    let mut game = reopened(game.user_dir);
    game.run("load old; expect hp brawler_1 == 33; expect hp s == 11; setang -80 0; +attack");
    game.run("expect within 1 rounds player == 0; refresh; expect hp s == 11");
    assert!(game.world().ticks() > 60);
}

#[test]
fn after_an_older_save_refresh_keeps_the_progress_and_restart_takes_the_installed_map() {
    let mut game = campaign();
    game.run("ent_fire npc_brawler Remove; wait 1; save old");
    edit(&mut game, "maps/a.map", "-400 400 0", "-300 400 0");
    edit(&mut game, "assets/player.ron", "health: 100.0", "health: 150.0");

    let mut game = reopened(game.user_dir);
    game.run("load old; refresh; refresh; expect alive npc_brawler == 0");
    game.run("restart; expect x brawler_1 == -300; expect hp player == 150; load old");
    edit(&mut game, "maps/a.map", "-300 400 0", "-200 400 0");
    game.run("refresh; expect x brawler_1 == -200");
}

#[test]
fn saves_and_replays_hold_no_path_of_the_machine_and_outlast_a_move_of_the_game() {
    let mut game = campaign();
    let root = game.user_dir.path().to_owned();
    let script = "record a.replay; wait 0.1; spawn npc_grunt 0 -400 0 OnDeath=player,Kill
        spawn prop_model 0 -300 0 model=maps/own.glb solid=0; wait 0.1; stop; save a";
    std::fs::write(root.join("a.cfg"), script).unwrap();
    game.run(&format!("exec \"{}\"", root.join("a.cfg").display()));
    let name = root.file_name().unwrap().to_str().unwrap();
    for file in ["saves/a.sav", "a.replay"] {
        assert!(!unpacked(&root.join(file)).contains(name), "{file}");
    }

    let moved = tempfile::tempdir().unwrap();
    files::copy_folder(&root, moved.path()).unwrap();
    drop(game);
    let mut game = reopened(moved);
    game.run(&format!("replay \"{}\"", game.user_dir.path().join("a.replay").display()));
    game.run("load a; refresh; setpos 430 0 0; wait 0.1");
    assert!(game.world().level().file.file.ends_with("b.map"), "{:?}", game.output);
}

#[test]
fn an_exit_that_failed_to_load_says_so_once_and_works_when_it_is_entered_again() {
    let mut game = campaign();
    edit(&mut game, "maps/b.map", "( ", "( x ").run("setpos 430 0 0; wait 1");
    assert_eq!(game.warnings().len(), 1, "{:?}", game.output);
    edit(&mut game, "maps/b.map", "( x ", "( ");
    game.run("setpos 0 0 0; wait 0.1; setpos 430 0 0; wait 0.1");
    assert!(game.world().level().file.file.ends_with("b.map"));
}

#[test]
fn every_save_that_is_listed_loads_and_abandoned_drafts_are_cleared() {
    let mut game = campaign();
    let folder = game.run("save a").user_dir.path().join("saves");
    for name in ["Boss.sav", "quick (1).sav", "LOUD.SAV", "quick.4242.part"] {
        std::fs::copy(folder.join("a.sav"), folder.join(name)).unwrap();
    }
    let mut game = reopened(game.user_dir);
    assert!(saves(&game).len() == 4 && !folder.join("quick.4242.part").exists());
    for name in saves(&game) {
        assert_eq!(game.run(&format!("load \"{name}\"")).session.last_save(), Some(&*name));
    }
    game.run("setpos 64 0 0; save boss; restart; load Boss; expect x player == 64");
}

/// It was made by the first release, in the middle of the level, with the game in another folder.
#[test]
fn a_save_of_format_1_from_the_sample_level_opens_whole_and_can_be_finished() {
    let mut game = Game::new(0);
    let folder = game.user_dir.path().join("saves");
    std::fs::create_dir(&folder).unwrap();
    std::fs::write(folder.join("old.sav"), include_bytes!("relay_format_1.sav")).unwrap();
    let level = game.run("load old").world().level().clone();
    assert!(files::exists(&level.file.file) && game.world().score().kills > 0);
    game.run("save new; god 1; autopilot assault");
    assert!(!unpacked(&folder.join("new.sav")).contains("/games/"));
    while game.world().score().finished.is_none() {
        assert!(game.run("wait 10").world().ticks() < 100_000);
    }
    assert_eq!(game.warnings(), [""; 0]);
}
