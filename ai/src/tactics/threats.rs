//! What every tactic asks about a place: whether it is allowed, exposed or near a threat.

use glam::Vec3;

use crate::host::Terrain;
use crate::npc::Npc;
use crate::perception::PerceptionEntry;

/// A walk keeps this many metres from a threat, unless the way round is very long.
const THREAT_MARGIN: f32 = 3.5;
/// A metre's walk that near to a threat costs as much as this many elsewhere.
const THREAT_COST: f32 = 8.0;

impl<'a> Npc<'a> {
    pub(crate) fn terrain(&self) -> Option<&'a Terrain> {
        self.around.host.terrain(self.body)
    }

    /// Why it is not free to go to `place`, if it is not.
    pub(super) fn reason_to_avoid(&self, place: Vec3) -> Option<&'static str> {
        if self.mind.is_under_orders() {
            Some("while it is on an errand")
        } else if self.mind.duty.clamp_to_post(place).with_y(place.y).distance(place) >= 0.01 {
            Some("too far from its post")
        } else {
            self.mind.dodge.endangers(self.observer(), place).then_some("near a grenade")
        }
    }

    /// Whether it takes a threat, standing where it is believed to be, to have a line to `point`.
    pub(super) fn is_in_view_of(&self, threat: &PerceptionEntry, point: Vec3) -> bool {
        self.around.host.seems_clear(
            self.body.eye(),
            self.eye_at(threat.last_known_position),
            point,
        )
    }

    /// The eye of someone of its own size who stands at `feet`.
    pub(super) fn eye_at(&self, feet: Vec3) -> Vec3 {
        feet + Vec3::Y * self.body.standing_eye_height()
    }

    /// What a metre's walk costs for being near the threats, at a point within `reach` metres.
    pub(super) fn danger_cost(&self, reach: f32) -> impl Fn(Vec3) -> f32 + use<> {
        let places = self
            .threats()
            .iter()
            .filter(|threat| threat.is_recent)
            .map(|threat| threat.last_known_position);
        let near = Vec::from_iter(
            places.filter(|place| place.distance(self.position()) < reach + THREAT_MARGIN),
        );
        move |point| {
            if near
                .iter()
                .any(|place| place.distance_squared(point) < THREAT_MARGIN * THREAT_MARGIN)
            {
                THREAT_COST
            } else {
                1.0
            }
        }
    }
}
