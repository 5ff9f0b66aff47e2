//! What every tactic asks about a place: whether it is allowed, exposed or near a threat.

use glam::Vec3;

use crate::host::Terrain;
use crate::npc::Npc;
use crate::perception::PerceptionEntry;

/// Walking within this many metres of a threat costs extra, so paths tend to go round.
const THREAT_MARGIN: f32 = 3.5;
/// A metre's walk that near to a threat costs as much as this many elsewhere.
const THREAT_COST: f32 = 8.0;
/// Each death at a place adds this much to the cost of a metre there.
const DEATH_COST: f32 = 3.0;
/// It keeps out of this share of the radius of an explosive.
const FEARED_SHARE: f32 = 0.7;

impl<'a> Npc<'a> {
    pub(crate) fn terrain(&self) -> Option<&'a Terrain> {
        self.around.host.terrain(self.body)
    }

    /// Why the NPC may not go to `place`, in words for the debugger. `None` if it may.
    pub(super) fn reason_to_avoid(&self, place: Vec3) -> Option<&'static str> {
        if self.mind.is_under_orders() {
            Some("while it is under orders")
        } else if self.mind.duty.clamp_to_post(place).with_y(place.y).distance(place) >= 0.01 {
            Some("too far from its post")
        } else if self.is_by_explosive(place) {
            Some("near something that could explode")
        } else {
            self.mind.dodge.endangers(self.observer(), place).then_some("near a grenade")
        }
    }

    /// Whether it is in a fight, and a barrel or the like would hurt it badly at `place`.
    pub(crate) fn is_by_explosive(&self, place: Vec3) -> bool {
        let is_near = |(at, radius): &(Vec3, f32)| at.distance(place) < radius * FEARED_SHARE;
        self.is_in_combat() && self.around.host.explosives().iter().any(is_near)
    }

    /// Whether the NPC believes that `threat` can see `point` from its last known position.
    pub(super) fn is_in_view_of(&self, threat: &PerceptionEntry, point: Vec3) -> bool {
        self.around.host.seems_clear(
            self.body.eye(),
            self.eye_at(threat.last_known_position),
            point,
        )
    }

    /// The eye position of someone of this NPC's height who stands at `feet`.
    pub(super) fn eye_at(&self, feet: Vec3) -> Vec3 {
        feet + Vec3::Y * self.body.standing_eye_height()
    }

    /// Returns a function that gives the cost of walking a metre at a point: `THREAT_COST` near a
    /// recent threat, more than 1 where friends have died, and 1 elsewhere. It is valid within `reach` metres of the NPC.
    pub(super) fn danger_cost(&self, reach: f32) -> impl Fn(Vec3) -> f32 + use<> {
        let places = self
            .threats()
            .iter()
            .filter(|threat| threat.is_recent)
            .map(|threat| threat.last_known_position);
        let near = Vec::from_iter(
            places.filter(|place| place.distance(self.position()) < reach + THREAT_MARGIN),
        );
        let dangers = self.mind.memory.dangers.clone();
        move |point| {
            if near
                .iter()
                .any(|place| place.distance_squared(point) < THREAT_MARGIN * THREAT_MARGIN)
            {
                THREAT_COST
            } else {
                1.0 + DEATH_COST * dangers.at(point)
            }
        }
    }
}
