use engine_core::Origin;
use engine_core::assets::GameFolder;
use engine_core::map::Map;
use engine_core::material::{Contents, Materials};
use image::{GrayImage, RgbImage};

#[test]
fn an_image_is_a_material_by_itself_and_side_files_add_to_it() {
    let root = tempfile::tempdir().unwrap();
    let game = GameFolder::new(root.path());
    let path = |name: &str| game.asset("materials/town").join(name);
    std::fs::create_dir_all(path("")).unwrap();
    RgbImage::from_pixel(3, 5, [200, 0, 0].into()).save(path("Brick.PNG")).unwrap();
    let plain = Materials::new(&game, []);
    assert!(
        plain.has_picture("brick") && plain.has_picture("town/brick") && !plain.has_picture("tile")
    );
    assert!(plain.pictures("brick").0.relief.is_none());

    RgbImage::from_pixel(4, 4, [10, 20, 250].into()).save(path("brick_normal.png")).unwrap();
    GrayImage::from_pixel(2, 2, [77].into()).save(path("brick_roughness.png")).unwrap();
    let mut grate = plain.get("town/brick");
    grate.contents = Contents::Grate;
    let dressed = Materials::new(&game, [("town/brick.ron", grate)]);
    assert_eq!(dressed.pictures("town/brick").0.relief.unwrap()[(3, 3)].0, [10, 20, 250, 77]);
    assert_eq!(dressed.get("town/brick").contents, Contents::Grate);

    std::fs::write(path("Brick.PNG"), "not a picture").unwrap();
    assert!(dressed.pictures("brick").1[0].origin.file.ends_with("Brick.PNG"));
}

#[test]
fn a_shader_of_another_game_is_known_by_the_words_of_its_name() {
    let kinds = [
        (Contents::Sky, "skies/dusk base/night_sky2 env/red_skybox"),
        (Contents::Liquid, "liquids/ripple base/green_slime base/water01 base/#lava1"),
        (Contents::Nothing, "common/botclip e1u1/clip_mon sfx/flame_red sfx/beam"),
        (Contents::Nothing, "sfx/greyfog skies/foghull_red"),
        (Contents::Grate, "common/weapclip common/playerclip"),
        (Contents::Solid, "base/lava_rock base/beam01 sfx/pad base/skirting old_water whisky"),
    ];
    for (contents, names) in kinds {
        for name in names.split(' ') {
            assert_eq!(Materials::default().get(name).contents, contents, "{name}");
        }
    }
}

#[test]
fn but_not_if_the_game_has_an_image_of_that_name() {
    let root = tempfile::tempdir().unwrap();
    let game = GameFolder::new(root.path());
    std::fs::create_dir_all(game.asset("materials/signs")).unwrap();
    RgbImage::new(2, 2).save(game.asset("materials/signs/deep_water.png")).unwrap();
    let contents = |materials: Materials| materials.get("signs/deep_water").contents;
    assert_eq!(contents(Materials::default()), Contents::Liquid);
    assert_eq!(contents(Materials::new(&game, [])), Contents::Solid);
}

#[test]
fn an_upright_sheet_of_quake_3_is_a_curtain_unless_its_name_says_otherwise() {
    let [upright, level] = ["( 0 1 0 ) ( 0 0 1 )", "( 0 1 0 ) ( 1 0 0 )"];
    for (front, material, back, contents) in [
        (upright, "base/banner", "common/nodraw", Contents::Nothing),
        (level, "base/banner", "common/nodraw", Contents::Solid),
        (upright, "base/rusty_grate", "common/nodraw", Contents::Solid),
        (upright, "base/banner", "common/caulk", Contents::Solid),
        (upright, "banner", "common/nodraw", Contents::Solid),
        (upright, "liquids/ripple", "common/nodraw", Contents::Liquid),
    ] {
        let faces = format!(
            "( 0 0 0 ) {front} {material} 0 0 0 1 1\n( 0 0 0 ) ( 0 0 1 ) ( 1 0 0 ) {back} 0 0 0 1 1"
        );
        let map = Map::parse(&format!("{{ {{ {faces} }} }}"), &Origin::file("a.map")).unwrap();
        assert_eq!(
            Materials::default().filling(&map.entities[0].brushes[0]).contents,
            contents,
            "{faces}"
        );
    }
}

#[test]
fn quake_2_says_by_flags_what_fills_a_brush() {
    let filling = |flags: u32| {
        let face = format!("( 0 0 0 ) ( 1 0 0 ) ( 0 1 0 ) e1u1/a 0 0 0 1 1 {flags} 0 0");
        let text = format!("{{\n\"classname\" \"worldspawn\"\n{{\n{face}\n}}\n}}");
        let map = Map::parse(&text, &Origin::file("a.map")).unwrap();
        let filling = Materials::default().filling(&map.entities[0].brushes[0]);
        (filling.contents, filling.damage)
    };
    assert_eq!([8, 16, 32].map(filling), [60.0, 10.0, 0.0].map(|it| (Contents::Liquid, it)));
    assert_eq!(
        [1 << 27, 3 << 16, 1 << 17].map(|it| filling(it).0),
        [Contents::Solid, Contents::Grate, Contents::Nothing]
    );
}
