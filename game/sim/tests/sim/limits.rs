//! Files that are too large, and files as Windows saves them.

use engine_core::assets::GameFolder;
use engine_core::map::MapWriter;
use engine_core::physics::Probe;
use engine_core::units::from_map;
use engine_core::{files, limits};
use glam::Vec3;

use crate::saves::edit;
use crate::{Game, copy_of_assets, floor, folder_with};

#[test]
fn a_map_beyond_a_limit_is_refused_with_that_limit() {
    let repeat = |count: usize, add: fn(&mut MapWriter, usize)| {
        floor(&[], |map| {
            (0..count).for_each(|index| add(map, index));
            map
        })
    };
    let face = "( 0 0 0 ) ( 1 0 0 ) ( 0 1 0 ) a 0 0 0 1 1\n";
    let world = |brushes: String| format!("{{\n\"classname\" \"worldspawn\"\n{brushes}}}");
    let nest = |map: &mut MapWriter, index: usize| {
        let (id, parent) = ((index + 1).to_string(), index.to_string());
        map.entity(
            "func_group",
            &[("_tb_type", "_tb_group"), ("_tb_id", &id), ("_tb_group", &parent)],
        );
    };
    fn far_wall<'a>(map: &'a mut MapWriter, x: &i32) -> &'a mut MapWriter {
        map.block([*x, 0, 0], [x + 64, 64, 64], "wall")
    }
    fn barrel(map: &mut MapWriter, (key, value): (&str, &str)) {
        let model = ("model", "models/barrel.glb");
        map.entity("prop_model", &[("origin", "0 0 0"), model, (key, value)]);
    }
    fn sign(map: &mut MapWriter, letters: usize) {
        map.entity("info_sign", &[("message", &"a".repeat(letters))]);
    }
    let maps = [
        (world(format!("{{\n{face}}}\n").repeat(limits::BRUSHES + 1)), "100000 brushes"),
        (world(format!("{{\n{}}}\n", face.repeat(limits::FACES + 1))), "256 faces"),
        (repeat(limits::ENTITIES, |map, _| _ = map.entity("light", &[])), "50000 entities"),
        (repeat(1, |map, _| sign(map, 64 << 10)), "64 KB of keys"),
        (repeat(300, |map, _| sign(map, 60 << 10)), "16 MB of keys"),
        (repeat(20_001, |map, _| _ = map.entity("monster_army", &[])), "20000 NPCs"),
        (
            repeat(4097, |map, _| _ = map.entity("prop_barrel", &[("origin", "0 0 0")])),
            "4096 things",
        ),
        (repeat(4097, |map, _| _ = map.entity("scripted_sequence", &[])), "4096 hurts"),
        (repeat(13_000, |map, _| barrel(map, ("solid", "0"))), "10000000 triangles"),
        (repeat(2000, |map, _| barrel(map, ("scale", "4"))), "500000 solid pieces"),
        (
            repeat(4097, |map, it| _ = map.block([0; 3], [8; 3], &format!("m{it}"))),
            "4096 materials",
        ),
        (repeat(limits::NESTING + 2, nest), "256 groups"),
        (floor(&[], |map| [-70_000, 70_000].iter().fold(map, far_wall)), "131072"),
    ];
    let mut game = Game::new(0);
    for (map, limit) in maps {
        let problem = game
            .session
            .load_map("a", folder_with(&[("a.map", map.as_bytes())]).path())
            .unwrap_err();
        assert!(
            problem.cause.contains(&format!("limit of {limit}")) && problem.origin.line.is_some(),
            "{problem}"
        );
    }
    let folder = folder_with(&[]);
    std::fs::File::create(folder.path().join("a.map"))
        .unwrap()
        .set_len(limits::FILE_BYTES + 1)
        .unwrap();
    assert!(game.session.load_map("a", folder.path()).unwrap_err().cause.contains("256 MB"));
}

#[test]
fn a_save_beyond_a_limit_is_refused_with_that_limit_and_the_game_goes_on() {
    let mut game = Game::new(0);
    let hash = game.run("map range; spawn npc_grunt; save a").world().hash();
    let bodies = String::from_iter((9000..49_001).map(|id| format!("({id}):(),")));
    let files = String::from_iter((0..10_000).map(|it| format!("\"{it}\":\"\",")));
    let keyed =
        |value: &str| String::from_iter((9000..17_193).map(|id| format!("({id}):{value},")));
    let slots = String::from_iter((0..8193).map(|it| format!("\"{it}\":(1),")));
    for (list, more, limit) in [
        ("deliveries:[", "(),".repeat(4_000_000), "4000000 records"),
        ("corpses:{", bodies, "40000 bodies"),
        ("lamps:[", "(),".repeat(100_001), "100000 entities"),
        ("messages:[", "Trigger((1)),".repeat(100_001), "100000 messages"),
        ("wires:[", "(),".repeat(513), "512 outputs"),
        ("props:[", r#"(class:"trigger_hurt",prop:(),fields:"()"),"#.repeat(8193), "8192 hurts"),
        (",files:{", format!("\"a\":\"{} \",", " ".repeat(256 << 10)), "256 KB"),
        ("side_files:{", format!("\"a\":\"{} \",", " ".repeat(1 << 20)), "1 MB"),
        ("flags:[", format!("\"{} \",", " ".repeat(128 << 10)), "128 KB"),
        ("level:(file:\"", "./".repeat(2048), "4096 letters"),
        ("offsets:[", "(0,0,0),".repeat(8192), "8192 things"),
        ("grenades:[", "(),".repeat(8193), "8192 grenades"),
        (",files:{", files, "10000 data files"),
        ("actors:{", keyed("()"), "64 players"),
        ("messages:[", "Swing(0,Open),".repeat(8193), "8192 messages for every"),
        ("deliveries:[", "(),".repeat(4097), "4096 inputs"),
        ("loud:[]),blasts:[", "(),".repeat(8193), "8192 warnings"),
        ("corpses:[", "(),".repeat(8193), "8192 corpses"),
        ("members:{", keyed("()"), "8192 members"),
        ("slots:{", slots, "8192 slots"),
        ("turns:{", keyed("((1),0)"), "8192 turns"),
        ("searches:{", keyed("()"), "8192 searches"),
        ("inbox:[", "Signal(()),".repeat(8193), "8192 wounds and signals"),
        ("threats:[", "(),".repeat(8193), "8192 threats"),
    ] {
        edit(&game, |text| text.replacen(list, &format!("{list}{more}"), 1));
        let failure = game.try_run("load b").unwrap_err().to_string();
        assert!(
            failure.contains(&format!("limit of {limit}")) && failure.contains("b.sav"),
            "{failure}"
        );
        assert_eq!(game.world().hash(), hash);
    }
}

#[test]
fn a_save_in_which_two_entities_have_one_id_is_refused() {
    let mut game = Game::on(|it| it);
    let twins = r#"(class:"logic_relay",prop:(),fields:"()"),"#.repeat(2);
    edit(game.run("save a"), |text| text.replacen("props:[", &format!("props:[{twins}"), 1));
    assert!(game.try_run("load b").unwrap_err().to_string().contains("one id"));
}

#[test]
fn a_side_file_counts_for_each_entity_that_names_it_in_a_map_or_a_save() {
    let map = floor(&[], |map| {
        (0..65).fold(map, |map, _| map.entity("encounter_trigger", &[("encounter", "waves")]))
    });
    let files = |waves| [("a.map", map.as_bytes()), ("waves.ron", waves)];
    let (mut game, padding) = (Game::new(0), " ".repeat(16 << 10));
    let problem =
        game.session.load_map("a", folder_with(&files(padding.as_bytes())).path()).unwrap_err();
    assert!(problem.cause.contains("limit of 1 MB") && problem.origin.line.is_some(), "{problem}");

    game.session.load_map("a", folder_with(&files(b"// padding")).path()).unwrap();
    edit(game.run("save a"), |text| text.replacen("// padding", &padding, 1));
    assert!(game.try_run("load b").unwrap_err().to_string().contains("limit of 1 MB"));
}

#[test]
fn what_is_spawned_has_the_limits_of_a_map() {
    let waves = format!("(waves: []){}", " ".repeat(100 << 10));
    let (folder, mut game) = (folder_with(&[("waves.ron", waves.as_bytes())]), Game::on(|it| it));
    let trigger =
        format!("spawn encounter_trigger 0 0 0 \"encounter={}/waves\";", folder.path().display());
    let sign = format!("spawn info_sign 0 0 0 message={}", "a".repeat(64 << 10));
    game.run(&trigger.repeat(10)).run("save a; load a");
    for (command, limit) in [(trigger, "limit of 1 MB"), (sign, "limit of 64 KB")] {
        assert!(game.try_run(&command).unwrap_err().to_string().contains(limit));
    }
    assert_eq!(game.world().props().count(), 10);
}

#[test]
fn a_game_that_could_not_be_loaded_again_does_not_replace_a_save() {
    let mut game = Game::new(0);
    game.run("map range; save a");
    let sign = format!("spawn info_sign 0 0 0 message={};", "(".repeat(50_000));
    let signs = sign.repeat(80) + "save a";
    let lamps = "spawn light 0 0 0;".repeat(100_002);
    assert!(game.try_run(&signs).unwrap_err().to_string().contains("4000000 records"));
    for commands in [&lamps, "save a"] {
        assert!(game.try_run(commands).unwrap_err().to_string().contains("100000 entities"));
    }
    assert!(game.run("load a").world().lighting().lamps.len() < 100);
}

#[test]
fn the_last_of_many_solid_models_is_rough_and_still_stops_sight() {
    // Each barrel is some 470 fine solids, so that these would be over the limit.
    let game = Game::on(|map| {
        let shelved = (0..1200).map(|it| format!("{} {} 1024", it % 40 * 32, it / 40 * 32));
        shelved.chain(["200 0 0".to_owned()]).fold(map, |map, origin| {
            map.entity("prop_model", &[("origin", &origin), ("model", "models/barrel.glb")])
        })
    });
    let scene = game.session.world().unwrap().scene();
    let is_clear_at = |y| {
        let [from, to] = [100.0, 300.0].map(|x| from_map(Vec3::new(x, y, 20.0)));
        scene.is_clear(from, to, Probe::Sight)
    };
    assert!(!is_clear_at(10.0) && is_clear_at(14.0));
}

#[test]
fn data_that_is_nested_without_end_is_refused() {
    let root = copy_of_assets();
    let folder = GameFolder::new(root.path());
    std::fs::write(folder.asset("trees/deep.ron"), "Loop(".repeat(50_000)).unwrap();
    let problem = game_sim::Content::load(folder).unwrap_err();
    assert!(
        problem.origin.file.ends_with("deep.ron") && problem.origin.line == Some(1),
        "{problem}"
    );
}

#[test]
fn a_game_whose_text_files_were_all_saved_on_windows_plays_the_same() {
    let (root, maps) = (copy_of_assets(), GameFolder::locate().unwrap().maps());
    std::fs::copy(maps.join("arena.map"), root.path().join("a.map")).unwrap();
    let play = |root| {
        let mut game = Game::among(root);
        (game.run("spawn npc_brawler 100 0 0; +attack").hashes(300), game.user_dir)
    };
    let (plain, root) = play(root);
    for file in files::under(root.path())
        .iter()
        .filter(|it| it.extension().is_some_and(|it| it == "ron" || it == "map"))
    {
        let text = std::fs::read_to_string(file).unwrap();
        std::fs::write(file, format!("\u{feff}{}", text.replace('\n', "\r\n"))).unwrap();
    }
    assert!(play(root).0 == plain);
}
