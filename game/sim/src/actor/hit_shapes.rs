//! The parts of a body that a bullet can hit.

use ai::HitShape;
use engine_core::physics::ray_to_capsule;
use glam::{Quat, Vec3};

use super::Actor;
use crate::content::BodyStats;

/// A weak point takes a bullet that reaches it within this many metres of first touching the body.
const WEAK_POINT_DEPTH: f32 = 0.25;

/// A part of the body that can be hit: a vertical capsule, sized in shares of the body's height.
struct BodyPart {
    bottom: f32,
    top: f32,
    radius: f32,
}

/// The head, the torso and the legs.
const PERSON: [BodyPart; 3] = [
    BodyPart { bottom: 0.91, top: 0.92, radius: 0.09 },
    BodyPart { bottom: 0.58, top: 0.68, radius: 0.16 },
    BodyPart { bottom: 0.13, top: 0.45, radius: 0.13 },
];

impl Actor {
    /// The middle of the shape that counts as its head when it is shot.
    pub fn head(&self) -> Vec3 {
        let weakest = self.hit_shapes(BodyStats::default()).max_by(|a, b| a.2.total_cmp(&b.2));
        weakest.map_or(self.chest(), |([from, to], ..)| from.midpoint(to))
    }

    /// How far a bullet flies before it hits this actor, and what its damage is multiplied by.
    pub(crate) fn hit_by(
        &self,
        from: Vec3,
        direction: Vec3,
        range: f32,
        stats: BodyStats,
    ) -> Option<(f32, f32)> {
        let hit = |(ends, radius, factor)| {
            Some((ray_to_capsule(from, direction, range, ends, radius)?, factor))
        };
        let nearest = |a: &(f32, f32), b: &(f32, f32)| a.0.total_cmp(&b.0);
        let first = self.hit_shapes(stats).filter_map(hit).min_by(nearest)?;
        let weak = self.placed(self.weak_points()).filter_map(hit).min_by(nearest);
        Some(weak.filter(|(distance, _)| *distance < first.0 + WEAK_POINT_DEPTH).unwrap_or(first))
    }

    /// The capsules that bullets hit: each one's ends, its radius in metres, and what it multiplies damage by.
    pub fn hit_shapes(&self, stats: BodyStats) -> impl Iterator<Item = ([Vec3; 2], f32, f32)> {
        let height = self.size().height;
        let (person, own): (&[BodyPart], &[HitShape]) = match self.own_hit_shapes() {
            // An actor that is down cannot be hit.
            _ if self.revival.is_some() => (&[], &[]),
            [] => (&PERSON, &[]),
            own => (&[], own),
        };
        let parts = person.iter().zip([stats.head_damage, stats.torso_damage, stats.leg_damage]);
        let usual = parts.map(move |(part, factor)| {
            let ends = [part.bottom, part.top].map(|share| self.feet + Vec3::Y * share * height);
            (ends, part.radius * self.standing.height, factor)
        });
        let weak = if self.revival.is_some() { &[] } else { self.weak_points() };
        usual.chain(self.placed(own)).chain(self.placed(weak))
    }

    fn placed(&self, shapes: &[HitShape]) -> impl Iterator<Item = ([Vec3; 2], f32, f32)> {
        let height = self.size().height;
        shapes.iter().map(move |shape| {
            let turn = Quat::from_rotation_y(self.facing);
            let squash = Vec3::new(1.0, height / self.standing.height, 1.0);
            let ends = [shape.from, shape.to.unwrap_or(shape.from)]
                .map(|end| self.feet + turn * (end * squash));
            (ends, shape.radius, shape.damage_factor)
        })
    }

    fn own_hit_shapes(&self) -> &[HitShape] {
        self.definition.as_ref().map_or(&[], |stats| &stats.rig.hit_shapes)
    }

    fn weak_points(&self) -> &[HitShape] {
        self.definition.as_ref().map_or(&[], |stats| &stats.rig.weak_points)
    }

    /// No part of it that can be hit is further from its eye than this many metres.
    pub(crate) fn hit_reach(&self) -> f32 {
        let reach = |([from, to], radius, _): ([Vec3; 2], f32, f32)| {
            from.distance(self.eye()).max(to.distance(self.eye())) + radius
        };
        match (self.own_hit_shapes(), self.weak_points()) {
            ([], []) => (1.2 * self.standing.height).max(self.eye_height()),
            _ => self.hit_shapes(BodyStats::default()).map(reach).fold(0.0, f32::max),
        }
    }
}
