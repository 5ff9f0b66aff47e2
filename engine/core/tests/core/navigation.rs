use engine_core::Bounds;
use engine_core::nav::{Gate, NavError, NavMesh, Navigator};
use engine_core::units::to_map;
use glam::Vec3;

use crate::{BODY, at, floor_with};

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
    Navigator::new(&NavMesh::bake(&brushes, &[gate], &[], BODY, &Default::default()).unwrap())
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
    let mesh = NavMesh::bake(&floor_with(|map| map), &gates, &[], BODY, &Default::default());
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
        NavMesh::bake(&[], &[], &[], BODY, &Default::default()).unwrap_err(),
        NavError::NoFloor
    );
}

#[test]
fn a_ledge_can_be_dropped_from_but_not_climbed_unless_it_is_railed_or_over_liquid() {
    let path = |extra: ([i32; 3], [i32; 3], &str), from: Vec3, to: Vec3| {
        let brushes = floor_with(|map| {
            map.block([0, -1024, 0], [1024, 1024, 96], "wall").block(extra.0, extra.1, extra.2)
        });
        Navigator::new(&NavMesh::bake(&brushes, &[], &[], BODY, &Default::default()).unwrap())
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
