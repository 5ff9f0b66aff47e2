//! The level, as the `ai` crate asks about it.

use std::collections::BTreeSet;

use ai::{Body, Hit, Host, Locomotion, Path, Terrain};
use engine_core::Bounds;
use engine_core::physics::{BodySize, Probe, RayHit, Scene};
use glam::Vec3;

use super::State;
use crate::level::{Level, Navigators};

/// How far sound rises to pass over an obstacle, in metres.
const SOUND_RISE: f32 = 2.4;

pub struct LevelHost<'a> {
    level: &'a Level,
    scene: Scene<'a>,
    navigators: &'a Navigators,
    closed_gates: &'a BTreeSet<usize>,
}

impl<'a> LevelHost<'a> {
    pub fn new(level: &'a Level, state: &'a State, navigators: &'a Navigators) -> Self {
        Self {
            level,
            scene: super::scene(level, state, &state.offsets),
            navigators,
            closed_gates: &state.closed_gates,
        }
    }
}

impl Host for LevelHost<'_> {
    fn is_sight_clear(&self, from: Vec3, to: Vec3) -> bool {
        self.scene.is_clear(from, to, Probe::Sight)
    }

    fn is_shot_clear(&self, from: Vec3, to: Vec3) -> bool {
        self.scene.is_clear(from, to, Probe::Bullet)
    }

    fn seems_clear(&self, viewer: Vec3, from: Vec3, to: Vec3) -> bool {
        let is_seen = |hit: RayHit| {
            self.scene
                .ray(viewer, hit.point, Probe::Sight)
                .is_none_or(|first| first.part == hit.part)
        };
        !self.level.models[0].solids.stops(from, to, Probe::Sight)
            && self.scene.mover_on(from, to, Probe::Sight).is_none_or(|hit| !is_seen(hit))
    }

    /// Sound that can go over whatever is between is not muffled, which spares the open air the cost of visible sets.
    fn is_muffled(&self, noise: Vec3, listener: Vec3) -> bool {
        let [up, over] =
            [noise, listener].map(|point| point.with_y(noise.y.max(listener.y) + SOUND_RISE));
        // Smoke muffles nothing.
        let is_open = |from, to| match self.scene.smoke.is_empty() {
            true => self.is_sight_clear(from, to),
            false => self.scene.ray(from, to, Probe::Sight).is_none(),
        };
        if is_open(up, over) && is_open(over, listener) && is_open(noise, up) {
            return false;
        }
        match self.cell(noise).zip(self.cell(listener)) {
            Some((from, to)) => !self.is_potentially_visible(from, to),
            None => !is_open(noise, listener),
        }
    }

    fn place(&self, name: &str) -> Option<Vec3> {
        let placed = self.level.named(&name.to_lowercase()).next()?;
        let Bounds { min, .. } = placed.bounds;
        if placed.bounds.is_empty() {
            placed.keys().position().ok()
        } else {
            Some(placed.bounds.centre().with_y(min.y))
        }
    }

    fn cell(&self, point: Vec3) -> Option<u32> {
        self.level.visibility.cell(point)
    }

    fn is_potentially_visible(&self, from: u32, to: u32) -> bool {
        self.level.visibility.links(from, to)
    }

    fn first_hit(&self, from: Vec3, to: Vec3) -> Option<Hit> {
        let hit = self.scene.ray(from, to, Probe::Movement)?;
        Some(Hit::new(hit.point, hit.normal))
    }

    fn terrain(&self, walker: &Body) -> Option<&Terrain> {
        if walker.locomotion != Locomotion::Walk {
            return None;
        }
        self.navigators.terrain(size_of(walker), &self.level.models[0].solids)
    }

    fn find_path(&self, walker: &Body, from: Vec3, to: Vec3) -> Option<Path> {
        let found = match walker.locomotion {
            Locomotion::Walk => self.navigators.get(size_of(walker))?.path(from, to)?,
            Locomotion::Fly => {
                let still = &self.level.models[0].solids;
                let mesh = self.level.nav_mesh()?;
                let closed =
                    Vec::from_iter(self.closed_gates.iter().filter_map(|gate| mesh.gate(*gate)));
                self.level
                    .meshes
                    .airspace(size_of(walker), still)?
                    .path(from, to, still, &closed)?
            }
            _ => return None,
        };
        let mut path = Path::new(found.corners, found.reaches_goal);
        path.drops = found.drops;
        path.rides = found.rides;
        Some(path)
    }
}

fn size_of(walker: &Body) -> BodySize {
    BodySize { radius: walker.radius, height: walker.standing_height() }
}
