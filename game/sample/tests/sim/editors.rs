//! What a map says comes out as its editor shows it, and as Quake plays it.

use std::path::{Path, PathBuf};

use engine_core::files;
use engine_core::map::MapWriter;
use engine_core::material::{Contents, Materials};
use engine_core::units::to_map;
use game_sim::{Event, Look};
use glam::Vec3;
use sightline_tools::check::{Report, Severity};

use crate::check::findings;
use crate::{Game, copy_of_assets, floor, registry};

fn fixture(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures").join(path)
}

/// Plays a fixture's map, with its folder laid over the game's.
fn play(folder: &str, map: &str) -> Game {
    let root = copy_of_assets();
    files::copy_folder(&fixture(folder), root.path()).unwrap();
    std::fs::copy(root.path().join(map), root.path().join("a.map")).unwrap();
    let mut game = Game::among(root);
    game.run("");
    game
}

fn colour_of(materials: &Materials, name: &str) -> [u8; 4] {
    let (pictures, problems) = materials.pictures(name);
    assert_eq!(problems, []);
    pictures.colour.unwrap_or_else(|| panic!("{name} has no picture")).get_pixel(0, 0).0
}

/// What players are told in the next seconds.
fn notices(game: &mut Game, seconds: u32) -> Vec<String> {
    let events = (0..seconds * 60).flat_map(|_| game.session.tick().unwrap());
    events.filter_map(|it| if let Event::Notice(text) = it { Some(text) } else { None }).collect()
}

#[test]
fn a_way_is_found_across_thousands_of_polygons() {
    let mut game = play("long-path", "hall30.map");
    assert!(game.world().level().nav_mesh().unwrap().polygons().len() > 4096);
    game.run("god 1; walkto 3820 128 0; expect within 900 x player > 3800");
}

#[test]
fn players_and_npcs_pass_a_turned_doorway() {
    let mut game = play("turned-doorway", "gap45.map");
    game.run("setpos -100 -100 0; walkto 100 100 0; expect within 2 x player > 80");
    game.run(
        "setpos 300 200 0; spawn npc_companion -200 -100 0 targetname=c; expect within 6 x c > 100",
    );
    game.run("setpos -30 -30 0; setang 0 45; +duck; +forward; wait 0.4; -forward; -duck; wait 0.1");
    assert!(!game.actor("player").is_crouching, "there is room to stand in the doorway");
}

#[test]
fn a_lift_that_rests_level_with_the_floor_rises() {
    play("lift-flush", "flush.map")
        .run("+forward; expect within 5 x player > 170; -forward; expect within 3 z player > 180");
}

#[test]
fn a_trigger_has_the_shape_of_its_brushes_and_keeps_it_in_a_save() {
    let mut game = play("trigger-shape", "case.map");
    game.run("save s; load s; setpos 150 -150 0; expect for 1 hp player > 99; setpos 0 0 0; expect within 1 hp player <= 0");
}

#[test]
fn an_omitted_default_layer_loses_its_brushes_and_entities_and_keeps_its_keys() {
    let game = play("omit-default-layer", "case.map");
    assert!(game.world().named("final").is_some() && game.world().named("sketch").is_none());
    let level = game.world().level();
    let map = engine_core::map::Map::parse(level.text(), &level.file).unwrap();
    assert_eq!(level.models[0].brushes.len(), map.entities[2].brushes.len());
    assert_eq!(level.placed[0].name, "worldspawn");
}

#[test]
fn an_npc_that_does_not_fit_is_reported_and_stays_inside() {
    let mut game = play("roof-spawn", "case.map");
    game.run("god 1; expect for 5 z t < 8; expect z t > -1");
    let level = game.world().level();
    let report =
        Report::of(&registry(), &level.file.file, level.content.clone(), Default::default());
    let found = report.unwrap().findings;
    assert!(
        matches!(&found[..], [(Severity::Error, it)] if it.cause.contains("does not fit")),
        "{found:?}"
    );
}

#[test]
fn one_in_a_room_that_is_too_low_is_reported_and_walks_about_in_it() {
    let mut game = Game::on(|map| {
        map.block([64, -200, 44], [400, 200, 48], "wall")
            .entity("npc_grunt", &[("origin", "200 0 8"), ("targetname", "t")])
    });
    assert!(
        matches!(game.warnings()[..], [only] if only.contains("npc_grunt does not fit")),
        "{:?}",
        game.warnings()
    );
    game.run("ai_notarget 1; ent_fire t MoveTo 350 0 0; expect for 2 z t < 2; expect z t > -1; expect x t > 330");
}

#[test]
fn angles_and_mangle_tilt_what_they_are_on() {
    let tops = |game: &Game| {
        let top = |look: &Look| match look {
            Look::Model(_, place) => to_map(place.transform_vector3(Vec3::Y)).normalize().round(),
            _ => Vec3::NAN,
        };
        Vec::from_iter(game.world().props().filter_map(|it| it.look.as_ref()).map(top))
    };
    let mut game = play("prop-tilt", "case.map");
    game.run(r#"spawn prop_barrel 200 0 16 "mangle=90 180 0""#);
    assert_eq!(tops(&game), [Vec3::Z, Vec3::NEG_Y, Vec3::Y, Vec3::NEG_X]);

    let game = Game::on(|map| {
        map.entity("info_player_start", &[("origin", "0 0 0"), ("angles", "30 90 0")])
            .entity("light_environment", &[("mangle", "180 -90 0")])
    });
    assert!((game.session.view().pitch.to_degrees() - 30.0).abs() < 0.1);
    assert!(game.world().lighting().sun_direction.abs_diff_eq(Vec3::NEG_Y, 1e-3));
}

#[test]
fn a_texture_in_a_folder_takes_no_side_file_of_another() {
    let game = play("folder-side-files", "case.map");
    let materials = &game.world().level().materials;
    for name in ["castle/lamp", "castle/glass", "castle/door", "textures/castle/door"] {
        assert_eq!(
            format!("{:?}", materials.get(name)),
            format!("{:?}", materials.get("castle/plain"))
        );
        assert!(materials.pictures(name).0.relief.is_none(), "{name}");
    }
    assert!(materials.get("lamp").glow > 0.0 && materials.pictures("door").0.relief.is_some());
}

#[test]
fn textures_come_from_wad_tga_and_bmp_files() {
    let game = play("wad-textures", "case.map");
    assert_eq!(game.warnings(), [""; 0]);
    let materials = &game.world().level().materials;
    for name in ["plumwall", "*pool"] {
        assert_eq!(colour_of(materials, name), colour_of(materials, "control"), "{name}");
    }
    assert_eq!(materials.get("*pool").contents, Contents::Liquid);

    let game = play("tga-bmp-textures", "case.map");
    let materials = &game.world().level().materials;
    for name in ["targa", "bitmap"] {
        assert_eq!(colour_of(materials, name), colour_of(materials, "control"), "{name}");
    }
}

/// A WAD2 file of textures that are each 8 pixels square, in one colour of the palette.
fn quake_wad(textures: &[(&str, u8)]) -> Vec<u8> {
    let numbers = |numbers: &[usize]| {
        Vec::from_iter(numbers.iter().flat_map(|it| (*it as u32).to_le_bytes()))
    };
    let (mut body, mut directory) = (Vec::new(), Vec::new());
    for (name, colour) in textures {
        let name = format!("{name:\0<16}").into_bytes();
        directory.extend([numbers(&[12 + body.len(), 125, 125, 0x44]), name.clone()].concat());
        body.extend([name, numbers(&[8, 8, 40, 104, 120, 124]), vec![*colour; 85]].concat());
    }
    [b"WAD2".to_vec(), numbers(&[textures.len(), 12 + body.len()]), body, directory].concat()
}

#[test]
fn a_quake_wad_is_found_by_its_name_and_a_broken_one_is_a_warning() {
    let wad = quake_wad(&[("GLASS", 251), ("{bars", 255)]);
    let map = floor(&[("wad", r"C:\quake\id1\Old.wad;cut.wad;gone.wad")], |map| {
        map.block([64, 0, 0], [96, 32, 32], "unknown")
    });
    let files = [("a.map", map.as_bytes()), ("old.wad", &wad), ("cut.wad", &wad[..wad.len() - 9])];
    let game = Game::with_files(&files);
    let materials = &game.world().level().materials;
    assert_eq!(colour_of(materials, "glass"), [255, 0, 0, 255]);
    assert_eq!(materials.get("glass").contents, Contents::Solid);
    assert_eq!(colour_of(materials, "{bars")[3], 0);
    let warnings = game.warnings().join("\n");
    assert!(
        warnings.contains("cut.wad: it is cut short") && warnings.contains("\"gone.wad\""),
        "{warnings}"
    );

    let game = Game::with_files(&[files[0], files[1], ("palette.lmp", &[7; 768])]);
    assert_eq!(colour_of(&game.world().level().materials, "glass"), [7, 7, 7, 255]);
}

fn door<'a>(map: &'a mut MapWriter, keys: &[(&str, &str)]) -> &'a mut MapWriter {
    map.entity("func_door", &[&[("angle", "-1")], keys].concat()).block(
        [64, -32, 0],
        [80, 32, 72],
        "door",
    )
}

fn door_height(game: &Game) -> f32 {
    to_map(game.world().offsets()[1]).z
}

#[test]
fn a_door_gives_its_message_to_whoever_touches_it_until_it_opens() {
    let mut game = Game::on(|map| {
        door(map, &[("targetname", "d"), ("locked", "1"), ("message", "Elsewhere")])
    });
    assert!(notices(&mut game, 1).is_empty());
    assert_eq!(notices(game.run("+forward"), 2), ["Elsewhere"]);
    game.run("-forward; setpos 0 0 0; ent_fire d Open");
    assert!(notices(&mut game, 6).is_empty() && notices(game.run("+forward"), 3).is_empty());
}

#[test]
fn a_wait_or_a_lip_of_0_is_the_default_and_a_key_door_stays_open() {
    let mut game = Game::on(|map| door(map, &[("wait", "0"), ("lip", "0")]));
    assert_eq!(door_height(game.run("wait 1; setpos -300 0 0; wait 2.5")), 64.0);
    assert_eq!(door_height(game.run("wait 2")), 0.0);

    let mut game = Game::on(|map| {
        door(map, &[("spawnflags", "8")]).entity("item_key2", &[("origin", "0 0 8")])
    });
    assert_eq!(door_height(game.run("wait 1; setpos -300 0 0; wait 8")), 64.0);
}

#[test]
fn a_secret_says_so_and_a_trigger_with_an_angle_must_be_faced() {
    let mut game = Game::on(|map| {
        map.entity("trigger_secret", &[("angle", "180")]).block(
            [-32, -32, 0],
            [32, 32, 64],
            "trigger",
        )
    });
    assert!(notices(&mut game, 1).is_empty());
    assert_eq!(notices(game.run("setang 0 120"), 1), ["You found a secret area!"]);
}

#[test]
fn a_push_may_work_only_once() {
    let keys = [("angle", "-1"), ("speed", "30"), ("spawnflags", "1")];
    Game::on(|map| map.entity("trigger_push", &keys).block([-32, -32, 0], [32, 32, 16], "trigger"))
        .run("expect within 1 z player > 30; wait 2; expect for 2 z player < 2");
}

#[test]
fn a_check_says_once_what_is_replaced_or_ignored() {
    let map = floor(&[], |map| {
        let soldier = |origin| {
            [("origin", origin), ("spawnflags", "257"), ("noise", "x"), ("angles", "40 0 0")]
        };
        map.entity("monster_army", &soldier("99 0 24"))
            .entity("monster_army", &soldier("199 0 24"))
            .entity("monster_fish", &[])
    });
    let mut causes = Vec::from_iter(findings(&map).into_iter().map(|it| it.1));
    causes.sort();
    let expected = [
        r#""monster_army" cannot be tilted: its pitch and roll are ignored"#,
        r#""monster_army" is played as npc_grunt"#,
        r#""monster_fish" is left out"#,
        r#""noise" of "monster_army" is ignored"#,
        r#"spawnflags 1 of "monster_army" is ignored"#,
    ];
    assert_eq!(causes, expected);
}
