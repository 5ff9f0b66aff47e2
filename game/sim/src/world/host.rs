//! The level, as the `ai` crate asks about it.

use ai::{Body, Hit, Host, Path, Terrain};
use engine_core::physics::{BodySize, Probe, Scene};
use glam::Vec3;

use crate::Level;
use crate::level::Navigators;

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
        let Some(hit) = self.scene.ray(from, to, Probe::Sight) else { return true };
        let still = || Scene::new([(&self.level.models[0].solids, Vec3::ZERO)]);
        let is_seen =
            || self.scene.ray(viewer, hit.point, Probe::Sight).is_none_or(|it| it.part == hit.part);
        hit.part != 0 && !is_seen() && still().is_clear(from, to, Probe::Sight)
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
        (path.drops, path.rides) = (found.drops, found.rides);
        Some(path)
    }
}

fn size_of(walker: &Body) -> BodySize {
    BodySize { radius: walker.radius, height: walker.standing_height() }
}
