use engine_core::Origin;
use engine_core::map::{Convex, Map, MapWriter};
use engine_core::units::from_map;
use engine_core::visibility::Visibility;
use glam::Vec3;

/// A sealed hall, off the grid, with whatever `build` adds.
fn hall(
    build: impl FnOnce(&mut MapWriter) -> &mut MapWriter,
) -> impl Fn([f32; 3], [f32; 3]) -> bool {
    let mut map = MapWriter::new(&[]);
    map.block([-900, -900, -16], [900, 900, 5], "floor")
        .block([-900, -900, 150], [900, 900, 166], "wall")
        .block([-916, -900, 0], [-900, 900, 150], "wall")
        .block([900, -900, 0], [916, 900, 150], "wall")
        .block([-900, -916, 0], [900, -900, 150], "wall")
        .block([-900, 900, 0], [900, 916, 150], "wall");
    let map = Map::parse(&build(&mut map).finish(), &Origin::file("hall.map")).unwrap();
    let walls: Vec<_> = map.entities[0].brushes.iter().filter_map(Convex::from_brush).collect();
    let visibility = Visibility::new(&walls, &Default::default());
    move |from, to| visibility.might_see(from_map(Vec3::from(from)), from_map(Vec3::from(to)))
}

#[test]
fn a_thin_wall_parts_two_points_in_one_block() {
    let sees = hall(|map| map.block([50, -900, 0], [52, 900, 150], "wall"));
    assert!(!sees([45.0, 10.0, 50.0], [57.0, 10.0, 50.0]));
    assert!(sees([45.0, 10.0, 50.0], [-850.0, 800.0, 140.0]));
    assert!(sees([51.0, 10.0, 50.0], [500.0, 10.0, 50.0]), "a point in a wall might see anything");
}

#[test]
fn a_slit_shows_what_is_behind_it_and_not_what_is_off_to_the_side() {
    let sees = hall(|map| {
        map.block([0, -900, 0], [32, 40, 150], "wall").block([0, 44, 0], [32, 900, 150], "wall")
    });
    assert!(sees([-200.0, 42.0, 50.0], [200.0, 42.0, 50.0]));
    assert!(!sees([-200.0, 42.0, 50.0], [300.0, 700.0, 50.0]));
}

#[test]
fn two_corners_hide_what_one_does_not() {
    let sees = hall(|map| {
        map.block([-200, -900, 0], [-184, 500, 150], "wall").block(
            [200, -500, 0],
            [216, 900, 150],
            "wall",
        )
    });
    assert!(sees([-600.0, 700.0, 50.0], [100.0, 700.0, 50.0]));
    assert!(!sees([-600.0, 700.0, 50.0], [600.0, 700.0, 50.0]));
}

#[test]
fn walls_too_intricate_to_divide_hide_nothing() {
    let sees = hall(|map| {
        (-880..880).step_by(2).fold(map.block([50, -900, 0], [52, 900, 150], "wall"), |map, at| {
            map.block([at, -900, 20], [at + 1, 900, 24], "a").block(
                [-900, at, 20],
                [900, at + 1, 24],
                "b",
            )
        })
    });
    assert!(sees([45.0, 10.0, 50.0], [57.0, 10.0, 50.0]));
}
