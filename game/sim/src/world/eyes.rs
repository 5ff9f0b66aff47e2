//! Where those who are awake stand once all have moved, sorted so that a bullet need not try them all.

use ai::EntityId;
use glam::Vec3;

use crate::actor::Actor;

#[derive(Default)]
pub struct Eyes {
    /// From west to east, each with its [reach](Actor::hit_reach).
    all: Vec<(Vec3, f32, EntityId)>,
    longest_reach: f32,
}

impl Eyes {
    pub fn update<'a>(&mut self, actors: impl Iterator<Item = &'a Actor>) {
        self.all.clear();
        self.all.extend(actors.map(|it| (it.eye(), it.hit_reach(), it.id)));
        self.all.sort_unstable_by(|a, b| a.0.x.total_cmp(&b.0.x));
        self.longest_reach = self.all.iter().map(|it| it.1).fold(0.0, f32::max);
    }

    /// In order of id, those that a ray may hit, or whose eye it passes within `margin` metres of.
    pub fn along(&self, from: Vec3, direction: Vec3, length: f32, margin: f32) -> Vec<EntityId> {
        let (end, slack) = (from.x + direction.x * length, self.longest_reach.max(margin));
        let [first, last] = [from.x.min(end) - slack, from.x.max(end) + slack]
            .map(|x| self.all.partition_point(|it| it.0.x < x));
        let is_near = |(eye, reach, _): &&(Vec3, f32, EntityId)| {
            let nearest = from + direction * (eye - from).dot(direction).clamp(0.0, length);
            nearest.distance_squared(*eye) < reach.max(margin).powi(2)
        };
        let between = self.all.get(first..last).unwrap_or_default();
        let mut near = Vec::from_iter(between.iter().filter(is_near).map(|it| it.2));
        near.sort();
        near
    }
}
