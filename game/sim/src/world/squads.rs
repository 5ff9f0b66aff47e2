//! Finding a squad for an NPC that has been given none.

use ai::{EntityId, FactionId};
use glam::Vec3;

use super::World;
use crate::actor::Actor;

/// Outside all zones, NPCs are grouped with one this many metres' walk away.
const GROUPING_WALK: f32 = 14.0;
const LARGEST_GROUP: usize = 6;
/// No map can give a squad a name that starts with this, since keys are trimmed.
const GROUP_MARK: char = ' ';

impl World {
    pub(super) fn enrol(
        &mut self,
        id: EntityId,
        squad: Option<String>,
        feet: Vec3,
        faction: FactionId,
    ) {
        match squad.or_else(|| self.group_near(feet, faction)) {
            Some(none) if none == "none" => self.ai.leave_squad(id),
            Some(squad) => self.ai.join_squad(id, &squad),
            None => self.ai.join_squad(id, &format!("{GROUP_MARK}{}", id.0)),
        }
    }

    /// A made-up squad with room in it, and a member in the same zone or else a short walk away.
    fn group_near(&self, feet: Vec3, faction: FactionId) -> Option<String> {
        let (ai, zone) = (&self.ai, self.ai.zones_at(feet).next());
        let is_near = |it: &&Actor| zone.is_some() || it.feet.distance(feet) < GROUPING_WALK;
        let is_with = |other: &Actor| {
            let path = || self.navigator()?.path(feet, other.feet);
            ai.zones_at(other.feet).next() == zone
                && (zone.is_some()
                    || path().is_some_and(|it| it.reaches_goal && it.length() < GROUPING_WALK))
        };
        let has_room = |squad: &str| {
            squad.starts_with(GROUP_MARK)
                && ai.squad(squad).is_some_and(|it| it.living_count() < LARGEST_GROUP)
        };
        let near = self.actors().filter(|it| it.faction == faction).filter(is_near);
        let mut squads = near.filter_map(|other| Some((other, ai.status(other.id)?.squad?)));
        squads
            .find(|(other, squad)| has_room(squad) && is_with(other))
            .map(|(_, squad)| squad.to_owned())
    }
}
