//! Recording, replaying, and turning a moment into a scenario.

use std::io::{Read, Write};
use std::path::{Path, PathBuf};

use game_sim::Failure;

use crate::rewind::{fight, play_on};
use crate::{Game, floor, folder_with};

fn path_in(game: &Game, name: &str) -> PathBuf {
    game.session.user_dir().unwrap().join(name)
}

fn on(command: &str, path: &Path) -> String {
    format!("{command} \"{}\"", path.display())
}

/// A fight in the arena, and the file that it is in.
fn recorded() -> (Game, PathBuf) {
    let mut game = fight();
    let path = path_in(&game, "a.replay");
    play_on(game.run(&on("record", &path)));
    game.run("stop");
    (game, path)
}

/// Replays a copy whose text has been changed.
fn replay_changed(
    path: &Path,
    change: impl FnOnce(String) -> String,
) -> (Game, Result<(), Failure>) {
    let (mut text, mut game) = (String::new(), Game::new(0));
    flate2::read::GzDecoder::new(std::fs::File::open(path).unwrap())
        .read_to_string(&mut text)
        .unwrap();
    let (changed, copy) = (change(text.clone()), path_in(&game, "b.replay"));
    assert_ne!(changed, text);
    let mut packer =
        flate2::write::GzEncoder::new(std::fs::File::create(&copy).unwrap(), Default::default());
    packer.write_all(changed.as_bytes()).and_then(|()| packer.finish()).unwrap();
    let outcome = game.try_run(&on("replay", &copy));
    (game, outcome)
}

#[test]
fn a_replay_follows_restarts_loads_rewinds_and_changes_of_map() {
    let mut game = fight();
    let path = path_in(&game, "a.replay");
    play_on(game.run("wait 0.1").run(&on("record", &path)));
    game.run("save a; wait 1; load a; wait 1; rewind 0.5; difficulty 2; wait 1; restart; wait 1");
    game.run("spawn trigger_changelevel targetname=x map=range; ent_fire x Trigger; wait 1");
    let hash = game.world().hash();
    // With no `stop`, it is written when the session ends.
    let Game { session, user_dir: _kept, .. } = game;
    drop(session);

    let mut other = Game::new(9);
    assert_eq!(other.run(&on("replay", &path)).world().hash(), hash);
    assert!(other.world().level().file.file.ends_with("range.map"));
    assert_eq!(other.output, [format!("{}: all 774 ticks matched", path.display())]);
}

#[test]
fn ten_minutes_of_the_sample_level_replay_exactly_from_a_small_file() {
    let mut game = Game::new(4);
    let path = path_in(&game, "a.replay");
    game.run(&on("record", &path)).run("map relay; god 1; autopilot assault; wait 300");
    assert!(game.session.saves_made() > 0 && game.world().score().kills > 10);
    game.run("autopilot stealth; wait 300; stop");
    let mut other = Game::new(0);
    assert_eq!(other.run(&on("replay", &path)).world().hash(), game.world().hash());
    assert!(
        other.output[0].ends_with("all 36000 ticks matched") && other.session.saves_made() == 0
    );
    let size = path.metadata().unwrap().len();
    println!("{size} bytes");
    assert!(size < 200_000);
}

#[test]
fn a_divergence_is_named_by_its_first_tick_and_by_what_has_changed() {
    let (_game, path) = recorded();
    let other_gun = |text: String| text.replace("\"shotgun\"]", "\"rifle\"]");
    let (game, outcome) = replay_changed(&path, other_gun);
    let Err(Failure::Unmet(problem)) = outcome else { panic!("{outcome:?}") };
    assert!(problem.cause.starts_with("it diverges at tick 120:") && game.world().ticks() == 120);

    let other_build = |text: String| text.replace("(build:\"", "(build:\"x");
    let (game, outcome) = replay_changed(&path, other_build);
    assert_eq!(
        (outcome, game.warnings()),
        (Ok(()), vec!["b.replay: it is from another build, so it may diverge"])
    );
    let (_, outcome) = replay_changed(&path, |it| other_gun(other_build(it)));
    assert!(outcome.unwrap_err().to_string().ends_with("tick 120: it is from another build"));
}

#[test]
fn a_replay_of_another_map_is_refused_unless_it_began_from_a_save_that_carried_its_own() {
    let folder = folder_with(&[("hall.map", floor(&[], |it| it).as_bytes())]);
    let [map, fresh, loaded] =
        ["hall.map", "a.replay", "b.replay"].map(|it| folder.path().join(it));
    let mut game = Game::new(0);
    game.run(&on("map", &map)).run("wait 1; save a").run(&on("record", &fresh)).run("wait 1; stop");
    std::fs::write(&map, floor(&[], |it| it.block([64, 0, 0], [96, 32, 32], "wall"))).unwrap();
    game.run("load a").run(&on("record", &loaded)).run("wait 1; stop; map range");

    let refusal = game.try_run(&on("replay", &fresh)).unwrap_err().to_string();
    assert!(refusal.contains("cannot be played from tick 61: it is from another map"), "{refusal}");
    assert!(game.world().level().file.file.ends_with("range.map"));
    assert_eq!(game.run(&on("replay", &loaded)).world().ticks(), 120);
}

#[test]
fn a_strangers_replay_runs_no_command_that_writes_and_a_damaged_one_is_refused() {
    let (mut game, path) = recorded();
    let loot = path_in(&game, "loot");
    let forged = [
        r#""save","loot""#.to_owned(),
        format!(r#""record",{loot:?}"#),
        format!(r#""scenario",{loot:?}"#),
        r#""volume","0""#.to_owned(),
    ];
    let forged = String::from_iter(forged.map(|words| format!("(1,Run([{words}],\"\",None)),")));
    let (other, outcome) =
        replay_changed(&path, |it| it.replace("acts:[", &format!("acts:[{forged}")));
    assert_eq!(
        (outcome, other.session.saves_made(), other.session.cvars().volume),
        (Ok(()), 0, 0.8)
    );
    assert!(!loot.exists() && !loot.with_extension("cfg").exists());

    let (_, later) = replay_changed(&path, |it| it.replacen("format 1", "format 2", 1));
    assert!(later.unwrap_err().to_string().contains("from a later version"));
    let (bytes, hash) = (std::fs::read(&path).unwrap(), game.world().hash());
    std::fs::write(&path, &bytes[..bytes.len() / 2]).unwrap();
    assert!(game.try_run(&on("replay", &path)).unwrap_err().to_string().contains("damaged"));
    assert_eq!(game.world().hash(), hash);
}

#[test]
fn a_replay_keeps_the_controls_until_it_is_stopped_and_can_be_rewound() {
    let (original, path) = recorded();
    let mut game = Game::new(0);
    game_sim::Script::from_text(&on("replay", &path)).unwrap().advance(&mut game.session).unwrap();
    game.run("wait 3; +jump; rewind 2").session.turn(500.0, 0.0);
    assert!(
        game.try_run("give rifle").unwrap_err().to_string().contains("a replay has the controls")
    );
    assert_eq!(game.run("wait 7").world().hash(), original.world().hash());
    assert!(!game.session.is_replaying() && game.try_run("give rifle").is_ok());
}

#[test]
fn a_scenario_starts_at_its_moment_even_after_its_map_is_gone_and_is_never_overwritten() {
    let map = floor(&[], |it| it.entity("npc_grunt", &[("origin", "300 0 24"), ("angle", "180")]));
    let mut game = Game::on_text(map.as_bytes());
    game.run("god 1; +moveleft; ai_select grunt_1; wait 3; rewind 1; scenario");
    let (path, future) = (path_in(&game, "scenarios/moment_1.cfg"), game.hashes(90));
    let script = std::fs::read_to_string(&path).unwrap();

    let mut other = Game::new(5);
    assert_eq!(other.run(&on("exec", &path)).hashes(90), future);
    std::fs::write(&path, script.replace("// expect", "expect")).unwrap();
    assert!(matches!(other.try_run(&on("exec", &path)), Err(Failure::Unmet(_))));
    assert!(
        game.try_run(&on("scenario", &path)).unwrap_err().to_string().contains("exists already")
    );
}

#[test]
fn a_scenario_of_format_1_still_opens() {
    let path =
        Path::new(env!("CARGO_MANIFEST_DIR")).join("../../scenarios/moments/format_1.replay");
    Game::new(0)
        .run(&on("replay", &path))
        .run("expect state guard == combat; expect within 5 events shot guard > 9");
}

#[test]
fn any_number_of_commands_at_once_can_be_recorded_and_replayed() {
    let mut game = Game::on(|it| it);
    let (path, signs) =
        (path_in(&game, "a.replay"), "spawn info_sign 0 0 0 message=a;".repeat(1025));
    game.run(&on("record", &path)).run(&format!("step 2; holster; step 2; {signs} step 2; stop"));
    assert_eq!(Game::new(0).run(&on("replay", &path)).world().hash(), game.world().hash());

    let history = path_in(&game, "b.replay");
    game.session.write_history(&history).unwrap();
    assert_eq!(Game::new(0).run(&on("replay", &history)).world().hash(), game.world().hash());
    let (_, outcome) = replay_changed(&path, |text| text.replacen("takes:[", "takes:[(),", 1));
    assert!(outcome.unwrap_err().to_string().contains("nothing that can be played"));
}
