//! The level, as the `ai` crate asks about it.

use ai::{Body, Hit, Host, Path, Terrain};
use engine_core::physics::{BodySize, Probe, RayHit, Scene};
use glam::Vec3;

use crate::level::{Level, Navigators};

/// How far sound rises to pass over an obstacle, in metres.
const SOUND_RISE: f32 = 2.4;

pub struct LevelHost<'a> {
    level: &'a Level,
    scene: Scene<'a>,
    navigators: &'a Navigators,
}

impl<'a> LevelHost<'a> {
    pub fn new(level: &'a Level, offsets: &[Vec3], navigators: &'a Navigators) -> Self {
        Self { level, scene: super::scene(level, offsets), navigators }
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
        if [[up, over], [over, listener], [noise, up]]
            .iter()
            .all(|[from, to]| self.is_sight_clear(*from, *to))
        {
            return false;
        }
        match self.cell(noise).zip(self.cell(listener)) {
            Some((from, to)) => !self.is_potentially_visible(from, to),
            None => !self.is_sight_clear(noise, listener),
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
        self.navigators.terrain(size_of(walker), &self.level.models[0].solids)
    }

    fn find_path(&self, walker: &Body, from: Vec3, to: Vec3) -> Option<Path> {
        let found = self.navigators.get(size_of(walker))?.path(from, to)?;
        let mut path = Path::new(found.corners, found.reaches_goal);
        path.drops = found.drops;
        path.rides = found.rides;
        Some(path)
    }
}

fn size_of(walker: &Body) -> BodySize {
    BodySize { radius: walker.radius, height: walker.standing_height() }
}
