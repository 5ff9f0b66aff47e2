use engine_core::assets::GameFolder;
use engine_core::material::{Contents, Materials};
use image::{GrayImage, RgbImage};

#[test]
fn an_image_is_a_material_by_itself_and_side_files_add_to_it() {
    let root = tempfile::tempdir().unwrap();
    let game = GameFolder::new(root.path());
    let path = |name: &str| game.asset("materials/town").join(name);
    std::fs::create_dir_all(path("")).unwrap();
    RgbImage::from_pixel(3, 5, [200, 0, 0].into()).save(path("Brick.PNG")).unwrap();
    let plain = Materials::new(&game, []).unwrap();
    assert!(
        plain.has_picture("brick") && plain.has_picture("town/brick") && !plain.has_picture("tile")
    );
    assert!(plain.pictures("brick").0.relief.is_none());

    RgbImage::from_pixel(4, 4, [10, 20, 250].into()).save(path("brick_normal.png")).unwrap();
    GrayImage::from_pixel(2, 2, [77].into()).save(path("brick_roughness.png")).unwrap();
    let dressed = Materials::new(&game, [("town/brick.ron", "(contents: Grate)")]).unwrap();
    assert_eq!(dressed.pictures("town/brick").0.relief.unwrap()[(3, 3)].0, [10, 20, 250, 77]);
    assert_eq!(dressed.get("town/brick").contents, Contents::Grate);

    std::fs::write(path("Brick.PNG"), "not a picture").unwrap();
    assert!(dressed.pictures("brick").1[0].origin.file.ends_with("Brick.PNG"));
}
