use engine_core::Bounds;
use engine_core::map::{Convex, MapWriter};
use engine_core::material::Contents;
use engine_core::nav::{Features, Gate, NavError, NavMesh, Navigator};
use engine_core::physics::{Scene, Solids};
use engine_core::units::{from_map, to_map};
use glam::{Quat, Vec3};

use crate::{BODY, at, floor_with, parse, shapes};

/// A wall across the floor at x = 0, with a gated doorway of Quake's smallest size at y = 256.
fn two_rooms() -> Navigator {
    let brushes = floor_with(|map| {
        map.block([0, -1024, 0], [16, 240, 128], "wall")
            .block([0, 272, 0], [16, 1024, 128], "wall")
            .block([0, 240, 56], [16, 272, 128], "wall")
            .block([-800, -800, 0], [-400, -400, 256], "tower")
    });
    let closed = Bounds::around([at(0.0, 240.0, 0.0), at(16.0, 272.0, 56.0)]);
    let gate = Gate { closed, open: closed.moved(at(0.0, 0.0, 56.0)), is_lift: false };
    Navigator::new(
        &NavMesh::bake(
            &brushes,
            &Features { gates: &[gate], ..Features::default() },
            BODY,
            &Default::default(),
        )
        .unwrap(),
    )
    .unwrap()
}

#[test]
fn a_path_goes_through_the_doorway_unless_its_gate_is_closed() {
    let mut navigator = two_rooms();
    for open in [true, false, true] {
        navigator.set_gate(0, open);
        let path = navigator.path(at(-200.0, 0.0, 0.0), at(200.0, 0.0, 0.0)).unwrap();
        assert_eq!(path.reaches_goal, open);
        assert_eq!(to_map(*path.corners.last().unwrap()).x > 0.0, open);
        assert!(!open || path.corners.iter().any(|&corner| to_map(corner).y > 240.0));
    }
}

#[test]
fn a_path_through_a_yard_of_hundreds_of_gates_goes_round_each() {
    let gate = |index: u16| {
        let corner =
            at(f32::from(index % 20 * 80) - 800.0, f32::from(index / 20 * 80) - 800.0, 0.0);
        let closed = Bounds::around([corner, corner + at(20.0, 20.0, 32.0)]);
        Gate { closed, open: Bounds::EMPTY, is_lift: false }
    };
    let gates = Vec::from_iter((0..400).map(gate));
    let mesh = NavMesh::bake(
        &floor_with(|map| map),
        &Features { gates: &gates, ..Features::default() },
        BODY,
        &Default::default(),
    );
    let mut navigator = Navigator::new(&mesh.unwrap()).unwrap();
    (0..gates.len()).for_each(|it| navigator.set_gate(it, false));
    let path = navigator.path(at(-850.0, -850.0, 0.0), at(850.0, 850.0, 0.0)).unwrap();
    assert!(path.reaches_goal);
    for ends in path.corners.array_windows() {
        let [from, to] = ends.map(|it| it + Vec3::Y * 0.5);
        assert!(!gates.iter().any(|it| it.closed.is_crossed(from, to)), "{from} to {to}");
    }
}

#[test]
fn a_walk_into_a_wall_slides_along_it() {
    let end = to_map(two_rooms().slide(at(-32.0, 0.0, 0.0), at(32.0, 40.0, 0.0)).unwrap());
    assert!((-20.0..-10.0).contains(&end.x) && (end.y - 40.0).abs() < 2.0, "{end}");
}

#[test]
fn there_is_no_floor_inside_a_solid_or_at_a_point_that_is_not_a_number() {
    let navigator = two_rooms();
    assert_eq!(navigator.nearest(at(-600.0, -600.0, 0.0)), None);
    assert_eq!(navigator.nearest(Vec3::NAN), None);
}

#[test]
fn a_level_with_no_floor_is_an_error() {
    assert_eq!(
        NavMesh::bake(&[], &Features::default(), BODY, &Default::default()).unwrap_err(),
        NavError::NoFloor
    );
}

#[test]
fn a_ledge_can_be_dropped_from_but_not_climbed_unless_it_is_railed_or_over_liquid() {
    let path = |extra: ([i32; 3], [i32; 3], &str), from: Vec3, to: Vec3| {
        let brushes = floor_with(|map| {
            map.block([0, -1024, 0], [1024, 1024, 96], "wall").block(extra.0, extra.1, extra.2)
        });
        Navigator::new(
            &NavMesh::bake(&brushes, &Features::default(), BODY, &Default::default()).unwrap(),
        )
        .unwrap()
        .path(from, to)
        .unwrap()
    };
    let (top, bottom) = (at(200.0, 0.0, 96.0), at(-200.0, 0.0, 0.0));
    let harmless = ([900, 900, 96], [910, 910, 99], "wall");
    let down = path(harmless, top, bottom);
    let [landing] = down.drops[..] else { panic!("{down:?}") };
    let [brink, floor] = [landing - 1, landing].map(|it| to_map(down.corners[it]));
    assert!(down.reaches_goal && brink.z > 90.0 && floor.z < 6.0 && floor.x < -12.0, "{down:?}");
    assert_eq!(path(harmless, down.corners[landing - 1], bottom).drops, [1]);

    assert!(!path(harmless, bottom, top).reaches_goal);
    assert!(!path(([0, -1024, 96], [4, 1024, 136], "{rail"), top, bottom).reaches_goal);
    assert!(!path(([-99, -1024, 0], [0, 1024, 16], "*lava"), top, bottom).reaches_goal);
}

/// A floor `side` units square, cut in two by a wall through `middle` that has a gap there and is turned by `degrees`.
fn turned_doorway(side: i32, middle: Vec3, degrees: f32, gap: f32) -> Vec<(Convex, Contents)> {
    let mut map = MapWriter::new(&[]);
    map.block([-side / 2, -side / 2, -16], [side / 2, side / 2, 0], "floor");
    let mut text = map.finish();
    let turn = Quat::from_rotation_z(degrees.to_radians());
    for [from, to] in [[-400.0, -gap / 2.0], [gap / 2.0, 400.0]] {
        let (min, max) = (Vec3::new(-8.0, from, 0.0), Vec3::new(8.0, to, 128.0));
        text += "{\n\"classname\" \"func_group\"\n{\n";
        for axis in 0..3 {
            let [u, v] = [1, 2].map(|next| Vec3::AXES[(axis + next) % 3] * 64.0);
            for points in [[min, min + u, min + v], [max, max + v, max + u]] {
                let [a, b, c] = points
                    .map(|point| middle + turn * point)
                    .map(|at| format!("( {} {} {} )", at.x, at.y, at.z));
                text += &format!("{a} {b} {c} wall 0 0 0 1 1\n");
            }
        }
        text += "}\n}\n";
    }
    let brushes = shapes(&parse(&text).unwrap());
    assert_eq!(brushes.len(), 3);
    brushes
}

/// Whether a body gets straight through that doorway, both by the mesh and by collision.
fn passes(side: i32, middle: Vec3, degrees: f32, gap: f32) -> [bool; 2] {
    let brushes = turned_doorway(side, middle, degrees, gap);
    let ahead = from_map(Quat::from_rotation_z(degrees.to_radians()) * Vec3::X * 32.0);
    let [from, to] = [-2.0, 2.0].map(|metres| from_map(middle) + ahead * metres);
    let mesh = NavMesh::bake(&brushes, &Features::default(), BODY, &Default::default()).unwrap();
    let path = Navigator::new(&mesh).unwrap().path(from, to).unwrap();

    let solids = Solids::new(&brushes);
    let scene = Scene::new([(&solids, Vec3::ZERO)]);
    let walk = |feet, _| scene.move_body(BODY, feet, ahead * 4.0, true, 1.0 / 60.0).feet;
    [path.reaches_goal && path.length() < 5.0, (0..60).fold(from, walk).distance(to) < 0.5]
}

#[test]
fn a_doorway_of_32_units_is_passed_at_any_angle_and_one_of_24_at_none() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut wrong = Vec::new();
    for step in 0..std::env::var("SIGHTLINE_SEEDS").map_or(48, |count| count.parse().unwrap()) {
        // The first half are near the place where four tiles meet.
        let near = if step % 48 < 24 { 470.0 } else { 100.0 };
        let middle = Vec3::new(random.f32(), random.f32(), 0.0) * 24.0 + Vec3::new(near, near, 0.0);
        let degrees = step as f32 * 15.0 + if step < 24 { 0.0 } else { random.f32() * 15.0 };
        if passes(1088, middle, degrees, 32.0) != [true; 2]
            || step % 8 == 3 && passes(1088, middle, degrees, 24.0) != [false; 2]
        {
            wrong.push((middle, degrees % 360.0, passes(1088, middle, degrees, 32.0)));
        }
    }
    assert!(wrong.is_empty(), "{} wrong: {wrong:?}", wrong.len());
}

#[test]
fn so_it_is_far_out_in_a_level_of_32_000_units() {
    for degrees in [0.0, 15.0, 45.0, 120.0] {
        assert_eq!(
            passes(32_000, Vec3::new(15_003.0, -14_130.0, 0.0), degrees, 34.0),
            [true; 2],
            "{degrees}"
        );
    }
}

#[test]
fn a_path_over_open_ground_is_straight_and_tiles_share_their_edges() {
    let brushes = floor_with(|map| map.block([-3000, -3000, -32], [3000, 3000, -8], "floor"));
    let mesh = NavMesh::bake(&brushes, &Features::default(), BODY, &Default::default()).unwrap();
    let navigator = Navigator::new(&mesh).unwrap();
    let mut random = fastrand::Rng::with_seed(1);
    let mut point = || at(random.f32() * 5800.0 - 2900.0, random.f32() * 5800.0 - 2900.0, 0.0);
    for _ in 0..200 {
        let (from, to) = (point(), point());
        let path = navigator.path(from, to).unwrap();
        assert!(path.reaches_goal && path.length() < from.distance(to) * 1.01 + 0.1, "{path:?}");
    }
    let edges = mesh.polygons().iter().flat_map(|it| it.iter().zip(it.iter().cycle().skip(1)));
    for (from, to) in edges.clone().filter(|(from, _)| to_map(**from).abs().max_element() < 2900.0)
    {
        assert!(edges.clone().any(|other| other == (to, from)), "{from} to {to} has no neighbour");
    }
}
