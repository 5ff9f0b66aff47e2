//! Finding ground for what a map leaves in the air, or a little inside a wall.

use std::f32::consts::TAU;

use engine_core::physics::{BodySize, Probe};
use engine_core::units::{Angles, UNITS_PER_METRE};
use glam::{Quat, Vec3};

use super::{World, travel};

/// The furthest that a new actor or item is let down to the floor, in metres.
const MAX_DROP: f32 = 16.0;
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
        let walkable = self
            .navigators
            .get(size)
            .and_then(|navigator| navigator.nearest(origin))
            .map(|point| point + Vec3::Y * 0.05);
        let free = shifted
            .into_iter()
            .chain(walkable)
            .find(|&feet| !scene.overlaps(size.at(feet), Probe::Movement));
        free.map_or(walkable.unwrap_or(origin), |feet| {
            scene.floor_below(size, feet, MAX_DROP).unwrap_or(feet)
        })
    }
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
