use engine_core::map::Convex;
use engine_core::material::Contents;
use engine_core::physics::{Moved, Probe, Scene, Solids};
use engine_core::units::{Angles, to_map};
use glam::Vec3;
use proptest::prelude::*;

use crate::{BODY, at, floor_with};

const TICK: f32 = 1.0 / 60.0;
const SPEED: f32 = 6.0;

/// Every tick of a run at a steady speed, with gravity while off the ground.
fn run(brushes: &[(Convex, Contents)], feet: Vec3, yaw: f32, ticks: usize) -> Vec<Moved> {
    let solids = Solids::new(brushes);
    let scene = Scene::new([(&solids, Vec3::ZERO)]);
    let heading = Angles::from_degrees(0.0, yaw).forward() * SPEED;
    let step = |last: &Moved| {
        let fall = if last.ground.is_some() { 0.0 } else { last.velocity.y - 20.0 * TICK };
        let next =
            scene.move_body(BODY, last.feet, heading.with_y(fall), last.ground.is_some(), TICK);
        assert!(scene.fits(BODY, next.feet), "inside a brush at {}", to_map(next.feet));
        Some(next)
    };
    std::iter::successors(Some(Moved { feet, velocity: Vec3::ZERO, ground: Some(0) }), step)
        .take(ticks)
        .collect()
}

fn end(ticks: &[Moved]) -> Vec3 {
    to_map(ticks.last().unwrap().feet)
}

#[test]
fn a_step_of_18_units_is_climbed_and_one_of_20_is_not() {
    let height_reached = |step| {
        let brushes = floor_with(|map| map.block([64, -512, 0], [512, 512, step], "step"));
        end(&run(&brushes, Vec3::ZERO, 0.0, 60)).z.round()
    };
    assert_eq!((height_reached(18), height_reached(20)), (18.0, 0.0));
}

#[test]
fn stairs_are_run_up_and_down_at_full_speed_without_leaving_the_ground() {
    let brushes = floor_with(|map| {
        (1..=8).fold(map, |map, i| map.block([32 + i * 16, -512, 0], [512, 512, i * 16], "step"))
    });
    for (start, yaw, height) in [(Vec3::ZERO, 0.0, 128.0), (at(190.0, 0.0, 128.0), 180.0, 0.0)] {
        let ticks = run(&brushes, start, yaw, 61);
        assert!(ticks.iter().all(|tick| tick.ground.is_some()));
        assert_eq!(end(&ticks).z.round(), height);
        assert!((end(&ticks).x - to_map(start).x).abs() > 190.0, "{}", end(&ticks));
    }
}

#[test]
fn a_slope_of_40_degrees_is_climbed_and_one_of_55_is_not() {
    let height_reached = |length| {
        let brushes = floor_with(|map| {
            map.ramp([64, -512, -8], [64 + length, 512, 128], [0, 128], "ramp").block(
                [64 + length, -512, 0],
                [1024, 512, 128],
                "top",
            )
        });
        end(&run(&brushes, Vec3::ZERO, 0.0, 150)).z
    };
    assert_eq!(height_reached(152).round(), 128.0);
    assert!(height_reached(90) < 4.0, "{}", height_reached(90));
}

#[test]
fn quakes_smallest_doorway_can_be_passed() {
    let brushes = floor_with(|map| {
        map.block([64, 16, 0], [96, 512, 128], "wall")
            .block([64, -512, 0], [96, -16, 128], "wall")
            .block([64, -16, 56], [96, 16, 128], "wall")
    });
    assert!(end(&run(&brushes, Vec3::ZERO, 0.0, 61)).x > 190.0);
}

#[test]
fn a_floor_a_kilometre_wide_is_as_firm_as_a_small_one() {
    let brushes = floor_with(|map| map.block([-16384, -16384, 0], [16384, 16384, 16], "floor"));
    for tick in run(&brushes, at(-300.0, -200.0, 16.0), 30.0, 240) {
        assert!((to_map(tick.feet).z - 16.0).abs() < 0.5, "{tick:?}");
    }
}

#[test]
fn each_kind_of_brush_stops_its_own_probes() {
    let mut brushes = floor_with(|map| map.block([64, -64, 0], [72, 64, 128], "pane"));
    for (contents, expected) in [
        (Contents::Solid, [true; 3]),
        (Contents::Glass, [true, true, false]),
        (Contents::Grate, [true, false, false]),
    ] {
        brushes[1].1 = contents;
        let solids = Solids::new(&brushes);
        let stops = |probe| {
            !Scene::new([(&solids, Vec3::ZERO)]).is_clear(
                at(0.0, 0.0, 32.0),
                at(128.0, 0.0, 32.0),
                probe,
            )
        };
        assert_eq!([Probe::Movement, Probe::Bullet, Probe::Sight].map(stops), expected);
    }
}

proptest! {
    #![proptest_config(crate::seeded(48))]

    #[test]
    fn running_into_a_wall_of_many_brushes_never_sticks(yaw in 5.0..80.0f32, start in -900.0..-400.0f32) {
        let brushes = floor_with(|map| (-16..16).fold(map, |map, i| map.block([i * 64, 16, 0], [i * 64 + 64, 48, 128], "wall")));
        let along_wall = SPEED * TICK * yaw.to_radians().cos();
        for pair in run(&brushes, at(start, 0.0, 0.0), yaw, 240).windows(2) {
            let gained = pair[1].feet.z - pair[0].feet.z;
            prop_assert!(gained > along_wall * 0.9, "gained {gained} of {along_wall} at {}", to_map(pair[0].feet));
            prop_assert!(pair[1].ground.is_some() && pair[1].feet.y.abs() < 0.01);
        }
    }

    #[test]
    fn open_floor_never_slows_a_run(yaw in 0.0..360.0f32) {
        for pair in run(&floor_with(|map| map), Vec3::ZERO, yaw, 240).windows(2) {
            prop_assert!(pair[1].feet.distance(pair[0].feet) > SPEED * TICK * 0.99, "{pair:?}");
        }
    }
}
