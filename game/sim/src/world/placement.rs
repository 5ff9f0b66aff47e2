//! Finding ground for what a map leaves in the air, or a little inside a wall.

use std::f32::consts::TAU;

use engine_core::physics::{BodySize, Probe, STEP_HEIGHT, Scene};
use engine_core::units::{Angles, UNITS_PER_METRE};
use glam::{Quat, Vec3};

use super::{World, travel};
use crate::actor::HUMAN;

/// The furthest that a new actor or item is let down to the floor, in metres.
const MAX_DROP: f32 = 16.0;
/// A body that overlaps a wall by less than this many metres is eased out of it.
const SLACK: f32 = 0.1;
/// How many directions are searched for safe ground.
const SEARCH_DIRECTIONS: u8 = 16;
/// How far each direction is searched, a metre at a time.
const SEARCH_METRES: u8 = 24;

impl World {
    /// The floor under `origin`. Quake puts an origin 24 units above the feet, and designers leave
    /// things a little inside floors and walls, so several places are tried for one that fits.
    pub fn settle(&self, size: BodySize, origin: Vec3) -> Vec3 {
        let scene = self.scene();
        let shifted = [1.0, -23.0, 17.0].map(|units| origin + Vec3::Y * units / UNITS_PER_METRE);
        // It is never moved up through a ceiling.
        let is_near = |feet: &Vec3| {
            feet.y < origin.y + STEP_HEIGHT
                || scene.is_clear(origin + Vec3::Y * 0.1, feet + Vec3::Y * 0.1, Probe::Movement)
        };
        let nearest = |point| Some(self.navigators.get(size)?.nearest(point)? + Vec3::Y * 0.05);
        let walkable = [origin, origin - Vec3::Y].into_iter().filter_map(nearest).find(is_near);
        let free = shifted.into_iter().chain(walkable).find(|&feet| scene.fits(size, feet));
        free.map_or(walkable.unwrap_or(origin), |feet| {
            scene.floor_below(size, feet, MAX_DROP).unwrap_or(feet)
        })
    }
}

/// A smaller body, and where it stands, for one that has no room at the `feet` that it settled on. Collision would
/// squeeze it out of the level. `None` if it fits, or if not even a small one would.
pub(super) fn squeezed(world: &World, size: BodySize, feet: Vec3) -> Option<(BodySize, Vec3)> {
    // Whatever moves may be meant to let it out.
    let still = Scene::new([(&world.level.models[0].solids, Vec3::ZERO)]);
    let slim = BodySize { radius: size.radius.min(HUMAN.radius), height: size.height - SLACK };
    if still.fits(BodySize { radius: size.radius - SLACK, ..slim }, feet) {
        return None;
    }
    let ray = |reach: f32| still.ray(feet + Vec3::Y * 0.1, feet + Vec3::Y * reach, Probe::Movement);
    let floor = ray(-MAX_DROP)?.point;
    let headroom = ray(MAX_DROP).map_or(f32::MAX, |ceiling| ceiling.point.y - floor.y - SLACK);
    let smaller = BodySize { height: size.height.min(headroom), ..slim };
    (headroom > SLACK && still.fits(smaller, floor)).then_some((smaller, floor))
}

/// Like [`World::settle`], for another game's monster, which may fly or wait for a floor to rise.
/// If it would fall into lava or out of the level, it gets the nearest ground in sight.
pub(super) fn safe_ground(world: &World, size: BodySize, origin: Vec3) -> Vec3 {
    let scene = world.scene();
    let feet = world.settle(size, origin);
    let depth = (feet.y - world.level.models[0].solids.bounds().min.y).max(0.0);
    let is_doomed =
        scene.floor_below(size, feet, depth).is_none_or(|floor| world.level.burns(size.at(floor)));
    if !is_doomed || world.level.burns(size.at(origin)) {
        return feet;
    }
    let ways = (0..SEARCH_DIRECTIONS).map(|step| {
        Quat::from_rotation_y(TAU * f32::from(step) / f32::from(SEARCH_DIRECTIONS)) * Vec3::X
    });
    let around = (1..=SEARCH_METRES)
        .flat_map(|metres| ways.clone().map(move |way| origin + way * f32::from(metres)));
    let ground_under = |above: Vec3| {
        let floor = scene.ray(above, above - Vec3::Y * MAX_DROP, Probe::Movement)?;
        let walkable = world.settle(size, world.navigators.get(size)?.nearest(floor.point)?);
        if world.level.burns(size.at(walkable)) { None } else { Some(walkable) }
    };
    let mut in_sight = around.filter(|point| scene.is_clear(origin, *point, Probe::Movement));
    let ground = in_sight.find_map(ground_under);
    ground.map_or(feet, |point| travel::free_ground_near(world, size, point, Angles::default()))
}
