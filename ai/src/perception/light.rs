//! How darkness hides things, and what lamps and torches give away.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::observer::Observer;
use crate::api::EntityId;

/// What has this much [light](crate::Host::light) is seen as well as it ever is.
pub const WELL_LIT: f32 = 0.6;
/// A place with less is dark: a torch is worth lighting there, and a beam shows.
pub const DIM: f32 = 0.45;
/// How far a player's torch shines, in metres.
pub const TORCH_RANGE: f32 = 22.0;
/// The cosine of the angle from the middle of its beam to the edge.
pub const TORCH_EDGE: f32 = 0.9;
/// Darkness hides nothing within the first of these, and counts in full from the second, in metres.
const ARMS_LENGTH: [f32; 2] = [1.0, 3.0];

/// The share of its range at which an NPC sees something that has so much [light](crate::Host::light), and of the
/// speed at which it notices it.
pub fn visibility_in(light: f32) -> f32 {
    (light / WELL_LIT).min(1.0).powi(2)
}

/// A lamp that has just gone out. See [`AiWorld::show_outage`](crate::AiWorld::show_outage).
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Outage {
    /// The lamp itself.
    pub position: Vec3,
    /// The ground under it.
    pub floor: Vec3,
    /// Whether it is beyond mending.
    pub is_broken: bool,
    /// What would turn it on again, and where that is.
    pub switch: Option<(EntityId, Vec3)>,
}

impl Observer<'_> {
    /// [`visibility_in`], for this NPC at this distance.
    pub fn clarity(self, light: f32, distance: f32) -> f32 {
        let nearness = (ARMS_LENGTH[1] - distance) / (ARMS_LENGTH[1] - ARMS_LENGTH[0]);
        visibility_in(light).max(nearness).max(self.definition.night_vision).min(1.0)
    }

    /// Whether there is light enough to see a point that could be seen from `range` metres by day.
    pub fn makes_out(self, point: Vec3, range: f32) -> bool {
        let (direction, distance) = (point - self.body.eye()).normalize_and_length();
        let is_in_beam = self.body.has_torch_on
            && distance < 0.7 * self.definition.torch_range
            && direction.dot(self.body.look) > TORCH_EDGE;
        let is_near = |light: f32| distance <= range * self.clarity(light, distance);
        is_in_beam || is_near(0.0) || is_near(self.around.host.light(point))
    }

    /// Where it sees the beam of a hostile player's torch, or the pool of light at its end.
    pub fn beam_in_view(self) -> Option<Vec3> {
        let host = self.around.host;
        let owners = self
            .around
            .bodies
            .players
            .iter()
            .filter(|player| player.has_torch_on && self.is_target(player));
        let mut points = owners.flat_map(|owner| {
            let end = owner.eye() + owner.look * 0.7 * TORCH_RANGE;
            let pool =
                host.first_hit(owner.eye(), end).map_or(end, |hit| hit.point + hit.normal * 0.3);
            [1.0, 0.66, 0.33].map(|share| owner.eye().lerp(pool, share))
        });
        points.find(|point| {
            self.place_in_cone(*point).is_some()
                && host.is_sight_clear(self.body.eye(), *point)
                && host.light(*point) < DIM
        })
    }

    /// Whether it notices a lamp going out, whichever way it is facing.
    pub fn notices(self, outage: &Outage) -> bool {
        let eye = self.body.eye();
        let is_in_sight =
            |point: Vec3| self.around.host.is_sight_clear(eye, point.move_towards(eye, 0.3));
        outage.position.distance(eye) < self.definition.sight_range
            && [outage.position, outage.floor + Vec3::Y].into_iter().any(is_in_sight)
    }
}
