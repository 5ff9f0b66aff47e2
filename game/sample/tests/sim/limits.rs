//! Files that are too large, and files as Windows saves them.

use engine_core::assets::GameFolder;
use engine_core::map::MapWriter;
use engine_core::physics::Probe;
use engine_core::units::from_map;
use engine_core::{files, limits};
use glam::Vec3;

use crate::saves::edit;
use crate::{Game, copy_of_assets, floor, folder_with, registry};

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
    let maps = [
        (world(format!("{{\n{face}}}\n").repeat(limits::BRUSHES + 1)), "250000 brushes"),
        (world(format!("{{\n{}}}\n", face.repeat(limits::FACES + 1))), "8192 faces"),
        (repeat(limits::ENTITIES, |map, _| _ = map.entity("light", &[])), "100000 entities"),
        (repeat(13_000, |map, _| barrel(map, ("solid", "0"))), "10000000 triangles"),
        (repeat(2000, |map, _| barrel(map, ("scale", "4"))), "500000 solid pieces"),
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
    for (list, more, limit) in [
        ("deliveries:[", "(),".repeat(4_000_000), "4000000 records"),
        (",files:{", format!("\"a\":\"{} \",", " ".repeat(4 << 20)), "4 MB"),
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
fn walls_too_intricate_for_a_visible_set_are_warned_of() {
    let has_warning = |game: Game| game.warnings().iter().any(|it| it.contains("visible set"));
    assert!(has_warning(Game::on(|map| {
        (-880..880).step_by(2).fold(map, |map, at| {
            map.block([at, -900, 220], [at + 1, 900, 224], "wall");
            map.block([-900, at, 220], [900, at + 1, 224], "wall")
        })
    })));
    assert!(!has_warning(Game::on(|it| it)));
}

#[test]
fn data_that_is_nested_without_end_is_refused() {
    let root = copy_of_assets();
    let folder = GameFolder::new(root.path());
    std::fs::write(folder.asset("trees/deep.ron"), "Loop(".repeat(50_000)).unwrap();
    let problem = registry().load_content(folder).unwrap_err();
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
