//! Finds the actors near a bullet's path, so that it need not be tested against them all.

use ai::EntityId;
use glam::Vec3;

use crate::actor::Actor;

#[derive(Default)]
pub struct Broadphase {
    /// Sorted by `eye.x`.
    all: Vec<Entry>,
    longest_reach: f32,
}

struct Entry {
    id: EntityId,
    eye: Vec3,
    /// The actor's [`hit_reach`](Actor::hit_reach).
    reach: f32,
}

impl Broadphase {
    pub fn update<'a>(&mut self, actors: impl Iterator<Item = &'a Actor>) {
        self.all.clear();
        self.all.extend(actors.map(|actor| Entry {
            id: actor.id,
            eye: actor.eye(),
            reach: actor.hit_reach(),
        }));
        self.all.sort_unstable_by(|a, b| a.eye.x.total_cmp(&b.eye.x));
        self.longest_reach = self.all.iter().map(|entry| entry.reach).fold(0.0, f32::max);
    }

    /// The actors that a ray may hit, or whose eye it passes within `margin` metres of, in order of
    /// id.
    pub fn along(&self, from: Vec3, direction: Vec3, length: f32, margin: f32) -> Vec<EntityId> {
        let end = from.x + direction.x * length;
        let slack = self.longest_reach.max(margin);
        let [first, last] = [from.x.min(end) - slack, from.x.max(end) + slack]
            .map(|x| self.all.partition_point(|entry| entry.eye.x < x));
        let is_near = |Entry { eye, reach, .. }: &&Entry| {
            let nearest = from + direction * (eye - from).dot(direction).clamp(0.0, length);
            nearest.distance_squared(*eye) < reach.max(margin).powi(2)
        };
        let between = self.all.get(first..last).unwrap_or_default();
        let mut near = Vec::from_iter(between.iter().filter(is_near).map(|entry| entry.id));
        near.sort();
        near
    }
}
