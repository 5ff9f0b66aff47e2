//! Finding a squad for an NPC that has been given none.

use ai::{EntityId, FactionId};
use engine_core::physics::Probe;
use glam::Vec3;

use super::World;
use crate::actor::Actor;

/// Outside all zones, NPCs are grouped with one this many metres' walk away.
const GROUPING_WALK: f32 = 14.0;
const MAX_GROUP_SIZE: usize = 6;
/// No map can give a squad a name that starts with this, since keys are trimmed.
const GROUP_MARK: char = ' ';

/// Puts an NPC in the named squad, or else in a group near it, or else in a new one.
pub(super) fn assign(
    world: &mut World,
    id: EntityId,
    squad: Option<String>,
    feet: Vec3,
    faction: FactionId,
) {
    match squad.or_else(|| group_near(world, feet, faction)) {
        Some(none) if none == "none" => world.ai.leave_squad(id),
        Some(squad) => world.ai.join_squad(id, &squad),
        None => world.ai.join_squad(id, &format!("{GROUP_MARK}{}", id.0)),
    }
}

/// A made-up squad with room in it, and a member in the same zone or else a short walk away.
fn group_near(world: &World, feet: Vec3, faction: FactionId) -> Option<String> {
    let ai = &world.ai;
    let zone = world.ai.zones_at(feet).next();
    let is_near = |other: &&Actor| zone.is_some() || other.feet.distance(feet) < GROUPING_WALK;
    let is_with = |other: &Actor| {
        // One that does not walk may be far over the floor.
        let floor = |feet| {
            world
                .scene()
                .ray(feet + Vec3::Y * 0.1, feet - Vec3::Y * GROUPING_WALK, Probe::Movement)
                .map_or(feet, |hit| hit.point)
        };
        let between = |from, to| world.navigator()?.path(from, to);
        let path = || between(feet, other.feet).or_else(|| between(floor(feet), floor(other.feet)));
        ai.zones_at(other.feet).next() == zone
            && (zone.is_some()
                || path().is_some_and(|path| path.reaches_goal && path.length() < GROUPING_WALK))
    };
    let has_room = |squad: &str| {
        squad.starts_with(GROUP_MARK)
            && ai.squad(squad).is_some_and(|group| group.living_count() < MAX_GROUP_SIZE)
    };
    let near = world.actors().filter(|other| other.faction == faction).filter(is_near);
    let mut squads = near.filter_map(|other| Some((other, ai.status(other.id)?.squad?)));
    squads
        .find(|(other, squad)| has_room(squad) && is_with(other))
        .map(|(_, squad)| squad.to_owned())
}
