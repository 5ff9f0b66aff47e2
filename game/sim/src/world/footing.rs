//! Finding ground for what a map leaves in the air, or a little inside a wall.

use std::f32::consts::TAU;

use engine_core::physics::{BodySize, Probe};
use engine_core::units::{Angles, UNITS_PER_METRE};
use glam::{Quat, Vec3};

use super::World;

/// The furthest that a new actor or item is let down to the floor, in metres.
const LONGEST_DROP: f32 = 16.0;
/// Safe ground is looked for in this many directions, a metre at a time, up to this many metres away.
const SEARCH: (u8, u8) = (16, 24);

impl World {
    /// The floor under `origin`. Quake puts an origin 24 units above the feet, and designers leave
    /// things a little inside floors and walls, so several places are tried for one that fits.
    pub fn settle(&self, size: BodySize, origin: Vec3) -> Vec3 {
        let scene = self.scene();
        let shifted = [1.0, -23.0, 17.0].map(|units| origin + Vec3::Y * units / UNITS_PER_METRE);
        let walkable = self
            .navigators
            .get(size)
            .and_then(|it| it.nearest(origin))
            .map(|it| it + Vec3::Y * 0.05);
        let free = shifted
            .into_iter()
            .chain(walkable)
            .find(|&feet| !scene.overlaps(size.at(feet), Probe::Movement));
        free.map_or(walkable.unwrap_or(origin), |feet| {
            scene.floor_below(size, feet, LONGEST_DROP).unwrap_or(feet)
        })
    }

    /// The same for another game's monster; but one that would fall into lava or out of the level gets the nearest ground in
    /// sight. Some of them fly, and some appear only once a floor has risen under them.
    pub(crate) fn footing(&self, size: BodySize, origin: Vec3) -> Vec3 {
        let (scene, feet) = (self.scene(), self.settle(size, origin));
        let depth = (feet.y - self.level.models[0].solids.bounds().min.y).max(0.0);
        let is_doomed = scene
            .floor_below(size, feet, depth)
            .is_none_or(|floor| self.level.burns(size.at(floor)));
        if !is_doomed || self.level.burns(size.at(origin)) {
            return feet;
        }
        let ways = (0..SEARCH.0)
            .map(|it| Quat::from_rotation_y(TAU * f32::from(it) / f32::from(SEARCH.0)) * Vec3::X);
        let around = (1..=SEARCH.1)
            .flat_map(|metres| ways.clone().map(move |way| origin + way * f32::from(metres)));
        let ground_under = |above: Vec3| {
            let floor = scene.ray(above, above - Vec3::Y * LONGEST_DROP, Probe::Movement)?;
            let walkable = self.settle(size, self.navigators.get(size)?.nearest(floor.point)?);
            Some(walkable).filter(|it| !self.level.burns(size.at(*it)))
        };
        let mut in_sight = around.filter(|it| scene.is_clear(origin, *it, Probe::Movement));
        let ground = in_sight.find_map(ground_under);
        ground.map_or(feet, |it| self.room_near(size, it, Angles::default()))
    }
}
