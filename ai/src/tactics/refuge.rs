//! Running away.

use glam::Vec3;

use crate::host::Links;
use crate::npc::{Npc, Spot};

/// It runs no further than this at a time, in metres.
const REACH: f32 = 24.0;
/// It judges about this many of the places within that.
const PLACES_TRIED: usize = 48;
/// Being out of view is worth this many metres of distance from the danger.
const HIDDEN_WORTH: f32 = 12.0;
/// A metre of the way there, or more near a threat, takes this much from a place's worth.
const WALK_COST: f32 = 0.4;

impl Npc<'_> {
    /// Somewhere to run to: far from `danger`, out of its view if that can be, and not by way of it. `None` if no
    /// place is better than where it is. Call it to decide, not every tick.
    pub fn pick_refuge(&mut self, danger: Vec3) -> Option<Vec3> {
        let worth = |npc: &Npc, feet: Vec3, walk: f32| {
            let is_hidden = !npc.has_view(feet, npc.eye_at(danger));
            feet.distance(danger).min(REACH) + HIDDEN_WORTH * f32::from(is_hidden)
                - WALK_COST * walk
        };
        let here = self.position();
        let (place, walk) = if let Some(terrain) = self.terrain() {
            self.count_plans(1);
            let price = |feet: Vec3| {
                if feet.distance(danger) < here.distance(danger).min(6.0) - 1.0 { 8.0 } else { 1.0 }
            };
            let flood = terrain.flood(here, REACH, Links::Skipped, price);
            let tried = flood.iter().step_by(flood.len() / PLACES_TRIED + 1);
            let allowed = tried.filter(|place| self.reason_to_avoid(place.position).is_none());
            let mut ranked = Vec::from_iter(
                allowed.map(|place| (worth(self, place.position, place.cost), place)),
            );
            ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
            // The flood knows nothing of locked doors.
            let (_, best) =
                ranked.into_iter().take(6).find(|(_, place)| self.can_reach(place.position))?;
            (best.position, best.cost)
        } else {
            let away = here + (here - danger).with_y(0.0).normalize_or(Vec3::X) * REACH / 2.0;
            let spot = self.pick_spot(away, REACH / 2.0, |npc, spot: Spot| {
                worth(npc, spot.position, spot.walk)
            })?;
            (spot.position, spot.walk)
        };
        (worth(self, place, walk) > worth(self, here, 0.0)).then_some(place)
    }
}
