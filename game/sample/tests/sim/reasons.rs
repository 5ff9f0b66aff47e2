//! `ai_why`, and the reasons that the bundled NPCs give.

use std::collections::BTreeSet;
use std::path::Path;

use game_sim::{Event, Progress, Script};

use crate::Game;

impl Game {
    /// Runs the commands, and returns what `ai_why` then prints.
    fn why(&mut self, commands: &str) -> String {
        self.run(commands).run("ai_why").output.pop().unwrap()
    }
}

#[track_caller]
fn assert_says(text: &str, phrases: &[&str]) {
    phrases.iter().for_each(|it| assert!(text.contains(it), "no {it:?} in:\n{text}"));
}

#[test]
fn it_says_what_stops_an_npc_from_seeing_the_player_and_the_npc_agrees() {
    let mut game = Game::on(|map| map.block([100, 100, 0], [116, 300, 128], "concrete"));
    let cases = [
        ("300 0 0 angle=180 sight_range=9", "", "not seen: 9.4 m away, and it sees 9 m"),
        ("300 0 0 angle=100", "", "not seen: 80° off its gaze, and it sees 75° to each side"),
        ("232 400 0 angle=240", "", "not seen: a brush of concrete at 116 200 "),
        ("300 0 0 angle=180", "ai_notarget 1", "not seen: notarget is on"),
        ("300 0 0 angle=180 faction=rebels", "", "not seen: it looks only for hostiles"),
        ("300 0 0 angle=180 sleepstate=3", "", "not seen: it is asleep"),
        ("300 0 0 angle=110", "", "player: seen, 9.4 m away"),
    ];
    for (keys, rules, phrase) in cases {
        game.run(&format!(
            "ai_notarget 0; restart; {rules}; spawn npc_grunt {keys} targetname=g; ai_select g"
        ));
        assert_says(&game.why("ent_fire g SetCanMove 0; wait 3"), &[phrase]);
        let is_noticed = game.try_run("expect threat g == player").is_ok();
        assert_eq!(is_noticed, !phrase.contains("not seen"), "{keys}");
    }
    game.run("restart; spawn npc_grunt 500 0 0 angle=120 targetname=g; ai_select g");
    assert_says(
        &game.why("wait 0.5"),
        &["in view, 15.6 m away, 60° off its gaze", "% noticed, which takes 1.5 s"],
    );
}

#[test]
fn it_tells_of_changes_beliefs_squad_steering_and_choices_as_they_were_at_that_time() {
    let mut game = Game::new(0);
    game.run("map arena; god 1; setpos -215 -30 0; lookat grunt_1; ai_select");
    let early = game.why("wait 1.6");
    let phrases = [
        "grunt_1 (#",
        "idle > alert: ",
        "alert > combat: its reaction time has passed",
        "player at -215 -30 0: ",
        "yard, after ",
        "m to go",
        "its path: ",
        " scores ",
        "on the threat's side of a wall",
    ];
    assert_says(&early, &phrases);
    assert_says(
        &game.why("wait 4; ent_fire grunt_1 Kill; wait 1"),
        &["dead npc_grunt", "1.0 s ago, killed"],
    );
    assert_eq!(game.why("rewind 5"), early);
    assert!(!game.why("wait 5").contains("killed"));
}

#[test]
fn it_tells_of_a_trees_path_and_of_why_one_sleeps() {
    let mut game = Game::new(0);
    game.run("map range; spawn npc_brawler 400 0 0 angle=180; ai_select brawler_1");
    assert_says(&game.why("wait 1.5"), &["Tree\n  is target_recent\n", "move_to target"]);
    assert_says(
        &game.why("ent_fire brawler_1 Sleep; wait 0.2"),
        &["asleep because it was told to"],
    );
    assert_says(&game.why("map relay; wait 0.5; ai_select sniper_1"), &["asleep while its zone, "]);
}

#[test]
fn a_stat_is_changed_live_and_a_bad_one_is_refused() {
    let mut game = Game::new(0);
    game.run("map range; spawn npc_grunt 400 0 0 angle=180 sight_range=5 targetname=g");
    game.run("expect for 2 threat g == none; ai_set npc_grunt sight_range 20; expect within 2 threat g == player");
    game.run("ai_set g max_hp 96; expect hp g == 96");
    let refusals = [
        ("ai_set g sight_rang 1", "sight_range"),
        ("ai_set g max_hp 0", "above 0"),
        ("ai_set player max_hp 1", "is no NPC"),
        ("ai_why gg", "unknown actor"),
        ("setang 0 180; ai_why", "no NPC is named"),
    ];
    refusals.iter().for_each(|(line, cause)| {
        assert_says(&game.try_run(line).unwrap_err().to_string(), &[cause])
    });
}

/// With `--nocapture` it lists them, to be read.
#[test]
fn every_change_of_state_in_every_scenario_and_in_the_sample_level_has_a_reason_in_plain_words() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../scenarios");
    let files = folder.read_dir().unwrap().map(|it| it.unwrap().path()).filter(|it| it.is_file());
    let level = Script::from_text("map relay; god 1; autopilot assault; wait 240");
    let (mut reasons, mut classes) = (BTreeSet::new(), BTreeSet::new());
    for script in files.map(|it| Script::from_file(&it)).chain([level]) {
        let (mut script, mut game) = (script.unwrap(), Game::new(0));
        while script.advance(&mut game.session).unwrap() != Progress::Finished {
            for event in game.session.tick().unwrap() {
                let Event::State { who, from, to, why } = event else { continue };
                classes.extend(game.world().actor(who).map(|it| it.class.clone()));
                reasons.insert((why, from, to));
            }
        }
    }
    for (why, from, to) in &reasons {
        println!("{from} > {to}: {why}");
        assert!(
            why.split(' ').count() >= 3 && why.chars().all(|it| it.is_lowercase() || it == ' ')
        );
    }
    for class in ["basic", "brawler", "companion", "grunt", "heavy", "sniper"] {
        assert!(classes.contains(&format!("npc_{class}")), "{class} is not among {classes:?}");
    }
}
