//! The window, played as a person would.

use image::RgbImage;

use crate::desktop::Desktop;
use crate::{sight_cone_pixels, sightline};

#[test]
fn the_game_is_played_with_keys_and_mouse() {
    let mut desktop =
        Desktop::start("map range; ai_disable 1; spawn npc_grunt -200 -990 0 angle=70");

    desktop.send("keydown w");
    desktop.until("the player move", |it| (it.player()?["pos"][0].as_f64()? > 32.0).then_some(()));
    desktop.send("keyup w mousemove_relative 150 0");
    desktop.until("the player turn right", |it| {
        (300.0..355.0).contains(&it.player()?["yaw"].as_f64()?).then_some(())
    });
    desktop.send("click 1");
    desktop.until("a shot", |it| {
        it.read("trace.jsonl").contains(r#"{"kind":"shot","who":"player"}"#).then_some(())
    });

    desktop.send("key grave");
    desktop.enter("setpos 0 0 0; setang 15 270 // what is typed does not walk");
    let plain = desktop.screenshot("plain.png");
    assert_eq!(desktop.player().unwrap()["pos"], serde_json::json!([0.0, 0.0, 0.0]));
    desktop.enter("ai_debug 1");
    let debugged = desktop.screenshot("debugged.png");
    assert_eq!(debugged.dimensions(), (480, 270));
    assert!(sight_cone_pixels(&debugged) > sight_cone_pixels(&plain) + 50);
    assert!(debugged.get_pixel(470, 3).0.iter().all(|it| *it < 50), "the console covers the sky");

    desktop.send("key --delay 0 e c h o space o n e Return e c Tab t w o Return");
    desktop.until("two quick lines", |it| {
        it.read("out.txt").contains("\none\n> echo two\ntwo\n").then_some(())
    });
    desktop.enter("nonsense");
    desktop.enter("quit");
    assert!(desktop.game.0.wait().unwrap().success());
    let errors = desktop.read("errors.txt");
    assert!(
        errors.contains("unknown command \"nonsense\"") && errors.matches("no sound").count() == 1,
        "{errors}"
    );
}

#[test]
fn the_window_survives_resizing_hiding_and_losing_focus() {
    let mut desktop = Desktop::start("map range");
    for size in ["1 1", "900 40", "320 240"] {
        desktop.send(&format!("windowsize WINDOW {size}"));
        desktop.let_frames_pass();
    }

    // With no window manager, unmapping is what minimising comes to. It takes the focus too.
    desktop.send("keydown w windowunmap --sync WINDOW keyup w");
    desktop.until_paused();
    desktop.send("windowmap --sync WINDOW windowfocus --sync WINDOW key Return");
    desktop.let_frames_pass();
    let stopped = desktop.player().unwrap()["pos"].clone();
    desktop.let_frames_pass();
    assert_eq!(desktop.player().unwrap()["pos"], stopped, "a key released elsewhere is still held");

    desktop.send("key grave");
    assert_eq!(desktop.screenshot("after.png").dimensions(), (320, 240));
    desktop.enter("setpos 0 0 -2000");
    desktop
        .until("the player die", |it| it.read("trace.jsonl").contains("\"death\"").then_some(()));
    desktop.let_frames_pass();
    desktop.send("key grave key Return");
    desktop.until("a restart", |it| it.player());
}

#[test]
fn keys_choose_weapons_throw_strike_save_and_load() {
    let mut desktop = Desktop::start(
        "map range; god 1; give rifle; expect within 600 weapon player == smg; echo chosen",
    );
    desktop.send("key 2");
    desktop.until("the SMG", |it| it.read("out.txt").contains("chosen").then_some(()));
    for (key, kind) in [("v", "melee"), ("g", "grenade")] {
        desktop.let_frames_pass();
        desktop.send(&format!("key {key}"));
        desktop.until(kind, |it| {
            it.read("trace.jsonl").contains(&format!("\"{kind}\"")).then_some(())
        });
    }
    let is_away = |it: &Desktop| Some(it.player()?["pos"][0].as_f64()? > 32.0);
    desktop.send("key F5");
    desktop.until("a save", |it| it.path("saves/quick.sav").exists().then_some(()));
    desktop.send("keydown w");
    desktop.until("the player move", |it| is_away(it)?.then_some(()));
    desktop.send("keyup w key F9");
    desktop.until("the player back", |it| (!is_away(it)?).then_some(()));
}

#[test]
fn a_fight_is_the_same_however_many_ticks_a_frame_takes() {
    let hashes = |timescale| {
        let script = format!(
            "timescale {timescale}; god 1; setpos -400 0 0; walkto -200 0 0; wait 1.01; +attack; wait 0.5; -attack; wait 0.5"
        );
        let mut desktop = Desktop::start(&script);
        let trace =
            desktop.until("two seconds", |it| Some(it.trace()).filter(|it| it.len() >= 120));
        trace[..120].iter().map(|it| it["hash"].clone()).collect::<Vec<_>>()
    };
    assert_eq!(hashes(0.3), hashes(4.0));
}

#[test]
fn what_is_played_by_hand_replays_in_the_window_and_offscreen() {
    let mut desktop =
        Desktop::start("r_quality 0; god 1; setpos -400 0 0; wait 0.1; record a.replay");
    for actions in
        ["keydown w mousemove_relative 90 10", "keyup w mousedown 1 key g", "mouseup 1 key 1"]
    {
        desktop.send(actions);
        desktop.let_frames_pass();
    }
    desktop.send("key grave");
    desktop.enter("stop; replay a.replay");
    let verdict = desktop.until("the end of the replay", |it| {
        it.read("out.txt").lines().find(|it| it.ends_with("ticks matched")).map(str::to_owned)
    });
    assert!(desktop.read("trace.jsonl").contains(r#"{"kind":"shot","who":"player"}"#));

    std::fs::write(desktop.path("again.cfg"), "replay a.replay").unwrap();
    let arguments = ["--offscreen", "16x9", "--exec", "again.cfg"];
    let output = sightline(desktop.folder.path()).args(arguments).output().unwrap();
    assert!(output.status.success() && String::from_utf8_lossy(&output.stdout).contains(&verdict));
}

#[test]
fn the_inspector_selects_scrubs_edits_and_writes_a_scenario_by_clicks() {
    let mut desktop = Desktop::start(
        "r_quality 0; r_scale 0.25; map range; god 1; spawn npc_grunt 400 0 0 targetname=ahead angle=180 sight_range=5
         spawn npc_brawler -900 0 0 targetname=behind; wait 3",
    );
    desktop.send("windowsize WINDOW 1000 600");
    desktop.let_frames_pass();
    desktop.send("key F1");
    desktop.until_paused();
    let latest = desktop.trace().len() as u64;
    // A frame or two passes in each pause, as it would under a hand.
    let click = |desktop: &Desktop, x: u32, y: u32| {
        desktop.send(&format!("mousemove --window WINDOW {x} {y} sleep 0.5 click 1 sleep 0.5"));
    };
    let expect = |desktop: &mut Desktop, text: &str| {
        desktop.until(text, |it| it.read("out.txt").contains(text).then_some(()))
    };
    // The second lane's name; then the robot in the middle of the picture.
    click(&desktop, 30, 497);
    expect(&mut desktop, "selected behind");
    click(&desktop, 500, 305);
    expect(&mut desktop, "selected ahead");

    // A quarter of the way along the ruler; a tick on; Stats, and its eleventh; Layers, and its second.
    click(&desktop, 118 + 462 / 4, 462);
    click(&desktop, 220, 442);
    click(&desktop, 716, 18);
    click(&desktop, 640, 288);
    desktop.send("key ctrl+a 3 0 Return sleep 0.5");
    click(&desktop, 790, 18);
    click(&desktop, 616, 90);
    click(&desktop, 410, 442);
    expect(&mut desktop, "moment_1.cfg");

    click(&desktop, 36, 442);
    let threat = |it: &Desktop| {
        let resumed = it.trace().split_off(latest as usize);
        let is_noticed = resumed.last()?["actors"][1]["threat"] == "player";
        resumed[0]["tick"].as_u64().filter(|_| is_noticed)
    };
    let first = desktop.until("the robot notice the player", threat);
    assert!(first.abs_diff(latest / 4 + 2) <= 1, "{first} of {latest}");
    desktop.send("key grave");
    desktop.enter("ai_debug_navmesh");
    expect(&mut desktop, "ai_debug_navmesh 1");
    assert!(
        !desktop.read("trace.jsonl").contains(r#""shot","who":"player""#),
        "a click fired the gun"
    );
}

#[test]
fn the_free_camera_flies_while_the_player_stands_and_a_rewind_holds_no_key_down() {
    let mut desktop = Desktop::start("r_quality 0; map range; +forward; wait 3; -forward");
    desktop.until("the run end", |it| (it.trace().len() > 190).then_some(()));
    desktop.send("key grave");
    desktop.enter("seek 60");
    desktop.send("key grave");
    desktop.let_frames_pass();
    desktop.let_frames_pass();
    let stood = desktop.player().unwrap();
    assert!(stood["pos"][0].as_f64().unwrap() < 250.0, "{stood}");

    desktop.send("key grave");
    let before = desktop.screenshot("before.png");
    desktop.send("key grave key F2");
    desktop.let_frames_pass();
    desktop.send("keydown s keydown space mousemove_relative 0 100");
    desktop.let_frames_pass();
    desktop.send("keyup s keyup space key grave");
    assert!(crate::run::changed_pixels(&before, &desktop.screenshot("after.png")) > 5000);
    assert_eq!(desktop.player().unwrap(), stood);
}

#[test]
fn a_map_with_no_bake_plays_at_once_and_is_baked_into_the_cache() {
    let maps = tempfile::tempdir().unwrap();
    let map = crate::light::porch(maps.path());
    let mut desktop = Desktop::start(&format!(
        "map \"{}\"; hud 0; setpos -190 0 0; screenshot before.png",
        map.display()
    ));
    let is_black = |picture: &RgbImage| {
        let (width, height) = picture.dimensions();
        picture.get_pixel(width / 2, height - 9).0.iter().all(|it| *it < 3)
    };
    assert!(!is_black(&image::open(desktop.path("before.png")).unwrap().into_rgb8()));
    desktop.until("the bake", |it| {
        it.path("cache")
            .read_dir()
            .ok()?
            .flatten()
            .find(|it| it.path().extension().unwrap() == "light")
    });
    desktop.let_frames_pass();
    desktop.send("key grave");
    desktop.let_frames_pass();
    assert!(is_black(&desktop.screenshot("after.png")));
    let errors = std::fs::read_to_string(desktop.path("errors.txt")).unwrap();
    assert!(errors.contains("porch.map: it is now baked, and no light reaches here"), "{errors}");
}

#[test]
fn from_the_title_through_a_new_game_a_new_key_and_a_save_to_quitting_and_loading() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("settings.cfg"), "r_quality 0\nr_scale 0.25\n").unwrap();
    let mut desktop = Desktop::open(folder, &[]);
    let east = |it: &Desktop| it.player()?["pos"][0].as_f64();
    desktop.until_paused();
    let start = east(&desktop).unwrap();
    // New game is the first row.
    desktop.send("mousemove --window WINDOW 80 90 click 1");
    // It offers the difficulty that is set.
    desktop.send("key Return");
    desktop.let_frames_pass();

    // Settings, Keys, Forward.
    desktop
        .send("key Escape Down Down Return Up Up Return Return i Escape Escape Escape keydown i");
    desktop.until("the new key work", |it| (east(it)? > start + 32.0).then_some(()));
    desktop.send("keyup i");
    desktop.let_frames_pass();
    let stopped = east(&desktop).unwrap();
    // Save, the second slot; then Quit.
    desktop.send("key Escape Down Return Down Return Escape Up Up Return");
    assert!(desktop.game.0.wait().unwrap().success() && desktop.path("saves/slot 2.sav").exists());

    let mut desktop = Desktop::open(desktop.folder, &[]);
    desktop.until_paused();
    assert_eq!(east(&desktop), Some(start));
    // Load, and its only save.
    desktop.send("key Down Down Return Return");
    desktop.until("the saved game", |it| (east(it)? == stopped).then_some(()));
    desktop.send("keydown w");
    desktop.let_frames_pass();
    assert_eq!(east(&desktop), Some(stopped), "the old key still works");
    desktop.send("keyup w keydown i");
    desktop.until("the new key work again", |it| (east(it)? > stopped + 32.0).then_some(()));
    assert!(!desktop.read("errors.txt").contains("relay"), "{}", desktop.read("errors.txt"));
}

#[test]
fn edits_are_taken_up_as_they_are_saved_and_a_broken_one_is_named() {
    let root = crate::run::copy_of_game();
    std::fs::write(
        root.path().join("start.cfg"),
        "map range; r_quality 0; ai_disable 1; setpos 50 60 0; setang 60 0",
    )
    .unwrap();
    let mut desktop = Desktop::open(root, &["--exec", "start.cfg"]);
    desktop.let_frames_pass();
    let map = desktop.read("maps/range.map");
    let has_grunt = |it: &Desktop, hp: f64| {
        it.trace().pop()?["actors"].as_array()?.iter().any(|it| it["hp"] == hp).then_some(())
    };

    let edited = format!("{map}{{ \"classname\" \"npc_grunt\" \"origin\" \"-200 0 0\" }}");
    std::fs::write(desktop.path("maps/range.map"), &edited).unwrap();
    desktop.until("the new grunt", |it| has_grunt(it, 48.0));
    assert_eq!(desktop.player().unwrap()["pos"], serde_json::json!([50.0, 60.0, 0.0]));

    std::fs::write(desktop.path("assets/npcs/grunt.ron"), "(\noverrides: (max_hq: 77))").unwrap();
    desktop.until("the error", |it| it.read("errors.txt").contains("grunt.ron:2: ").then_some(()));
    desktop.let_frames_pass();
    std::fs::write(desktop.path("assets/npcs/grunt.ron"), "(overrides: (max_hp: 77))").unwrap();
    desktop.until("its new health", |it| has_grunt(it, 77.0));
}
