//! An author's slips: each is pointed out or forgiven, and none destroys a file.

use engine_core::assets::GameFolder;
use game_sim::{Options, Session};

use crate::{Game, copy_of_assets, floor, folder_with, registry};

#[test]
fn a_recording_replaces_only_a_replay_and_only_once_it_is_whole() {
    let map = floor(&[], |map| map);
    let (folder, mut game) = (folder_with(&[("yard.map", map.as_bytes())]), Game::on(|map| map));
    let [yard, replay] = ["yard.map", "a.dem"].map(|name| folder.path().join(name));
    let save = game.run("save a").user_dir.path().join("saves/a.sav");
    for other in [&yard, &save] {
        let before = std::fs::read(other).unwrap();
        assert!(game.try_run(&format!("record \"{}\"; wait 0.1; stop", other.display())).is_err());
        assert_eq!(std::fs::read(other).unwrap(), before);
    }

    let record = format!("record \"{}\"", replay.display());
    game.run(&record).run("wait 0.1; stop");
    let first = std::fs::read(&replay).unwrap();
    game.run(&record).run("wait 0.2");
    assert_eq!(std::fs::read(&replay).unwrap(), first);
    game.run("stop");
    assert_ne!(std::fs::read(&replay).unwrap(), first);
}

#[test]
fn a_file_in_a_deeper_folder_does_not_win_and_is_named() {
    let root = copy_of_assets();
    let folder = GameFolder::new(root.path());
    for (name, text) in
        [("npcs/old/grunt.ron", "(overrides: (max_hp: 1))"), ("sounds/z/smg_1.ogg", "")]
    {
        std::fs::create_dir(folder.asset(name).parent().unwrap()).unwrap();
        std::fs::write(folder.asset(name), text).unwrap();
    }
    let mut session =
        Session::new(&registry(), &Options { folder: Some(folder), ..Options::default() }).unwrap();
    assert_eq!(session.content().npcs.archetype("grunt").unwrap().definition.max_hp, 48.0);
    let warnings =
        Vec::from_iter(session.take_output().iter().map(|it| it.text.replace('\\', "/")));
    assert!(warnings[0].contains("old/grunt.ron") && warnings[0].contains("npcs/grunt.ron"));
    assert!(warnings[1].contains("z/smg_1.ogg"), "{warnings:?}");
}

#[test]
fn what_hurts_the_awake_hurts_sleepers() {
    let sleeper = |y| [("origin", y), ("sleepstate", "3")];
    Game::on(|map| {
        map.block([300, 200, 0], [400, 300, 64], "*lava")
            .entity("npc_grunt", &sleeper("350 0 24"))
            .entity("npc_grunt", &sleeper("350 250 24"))
            .entity("trigger_hurt", &[("dmg", "500"), ("targetname", "h"), ("start_disabled", "1")])
            .block([300, -50, 0], [400, 50, 64], "trigger")
    })
    .run("step 5; expect awake grunt_1 == 0; ent_fire h Enable; step 2; expect state grunt_1 == dead")
    .run("expect within 1 hp grunt_2 < 48");
}

#[test]
fn an_output_to_an_entity_that_takes_no_inputs_is_a_mistake() {
    for name in ["lamp", "lam*", "light"] {
        let game = Game::on(|map| {
            map.entity("light", &[("origin", "0 0 64"), ("targetname", "lamp")])
                .entity("logic_relay", &[("OnTrigger", &format!("{name},Enable"))])
        });
        assert!(game.warnings().iter().any(|it| it.contains("has no input Enable")), "{name}");
    }
}

#[test]
fn a_key_cannot_be_bound_to_a_command_that_does_not_exist() {
    let mut game = Game::new(0);
    game.run("bind k \"+JUMP; fov 90; save a\"; bind j \"\"");
    let failure = game.try_run("bind k \"holster; +forwrad\"").unwrap_err().to_string();
    assert!(failure.ends_with("did you mean +forward?"), "{failure}");
    assert_eq!(game.session.binding("k"), Some("+JUMP; fov 90; save a"));
}

#[test]
fn a_maps_name_may_be_in_any_case() {
    let folder = folder_with(&[("Yard.MAP", floor(&[], |map| map).as_bytes())]);
    Game::new(0).run("map Range; map RANGE.map").session.load_map("yard", folder.path()).unwrap();
}

#[test]
fn a_map_saved_in_windows_1252_keeps_its_punctuation() {
    let map = floor(&[], |map| map.entity("logic_relay", &[("auto", "1"), ("message", "TEXT")]));
    let (before, after) = map.split_once("TEXT").unwrap();
    let bytes = [before.as_bytes(), b"It\x92s 5 \x80 \x96 caf\xe9", after.as_bytes()].concat();
    let events = Game::on_text(&bytes).session.tick().unwrap();
    assert!(events.contains(&game_sim::Event::Notice("It’s 5 € – café".to_owned())), "{events:?}");
}

#[test]
fn only_a_near_miss_is_suggested_and_otherwise_the_choices_are_listed() {
    let root = copy_of_assets();
    let folder = GameFolder::new(root.path());
    let refusal = |leaf: &str| {
        std::fs::write(folder.asset("trees/brawler.ron"), format!("Action(\"{leaf}\")")).unwrap();
        registry().load_content(folder.clone()).unwrap_err().cause
    };
    assert!(refusal("mele").ends_with("did you mean melee?"));
    let far = refusal("juggle");
    assert!(!far.contains("did you mean") && far.contains("melee, "), "{far}");
    let weapon = Game::new(0).try_run("map range; give bazooka").unwrap_err().to_string();
    assert!(weapon.ends_with("pistol, rifle, shotgun, smg, smoke"), "{weapon}");
}

#[test]
fn a_ball_of_320_faces_is_a_brush_like_any_other() {
    let mut game = Game::on_text(include_bytes!("ball.map"));
    let brushes = &game.run("wait 1").world().level().models[0].brushes;
    assert!(brushes.iter().any(|(shape, _)| shape.polygons().count() == 320));
}
