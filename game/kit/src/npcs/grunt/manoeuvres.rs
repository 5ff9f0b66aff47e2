//! Where a grunt goes for each job. Each takes the job's slot, and fails if that is held or the ground is no good.

use ai::{Cover, Npc, PerceptionEntry, Position};
use glam::Vec3;

use crate::npcs::only_if;
use crate::npcs::soldier::{self, MIN_RANGE, rate_cover};

// Each of these names both a squad slot and a bark.
pub const SUPPRESS: &str = "suppress";
pub const ADVANCE: &str = "advance";
pub const FLANK: &str = "flank";
/// Seconds after the last news that a hidden target is still worth firing at.
pub const WORTH_SUPPRESSING: f32 = 6.0;
/// With no news for this many seconds, it advances without covering fire.
const QUIET_TIME: f32 = 3.0;
/// A grunt looks for cover within a walk of this many metres.
const COVER_REACH: f32 = 12.0;
/// A grunt looks for a flanking position within a walk of this many metres.
const FLANK_REACH: f32 = 40.0;
/// An advance gains at least this many metres, and a retreat gives up as many.
const MIN_BOUND: f32 = 3.0;
/// Two who fire from this many radians apart have a crossfire.
const CROSSFIRE_ANGLE: f32 = 0.3;
/// A flank is at least this many radians round the target from the squad.
const FLANK_ANGLE: f32 = 1.2;

/// Keeps or finds cover that is in range, or else skirmishes in the open.
pub fn hold(npc: &mut Npc, threat: PerceptionEntry) {
    let range = npc.definition().optimal_combat_range;
    let limit = npc.definition().attack_range;
    let is_in_range = |cover: Cover| cover.position.distance(threat.last_known_position) < limit;
    let kept = npc.cover().filter(|cover| cover.peek.is_some() && is_in_range(*cover));
    let score = |npc: &Npc, cover: Cover| {
        let crossfire = 1.5 * f32::from(is_crossfire(npc, cover.position, threat));
        only_if(is_in_range(cover), rate_cover(cover, threat, range) + crossfire)
    };
    // Under fire, a long run to cover costs more than the cover saves.
    match kept.or_else(|| {
        npc.find_cover(
            if threat.is_currently_visible { COVER_REACH / 2.0 } else { COVER_REACH },
            score,
        )
    }) {
        Some(cover) => npc.take_cover(cover),
        None => {
            npc.leave_cover();
            soldier::skirmish(npc, threat, npc.has_shot(threat));
        }
    }
}

/// Keeps its cover, or makes for the nearest, whether or not it can fire from there.
pub fn shelter(npc: &mut Npc) -> bool {
    let score = |_: &Npc, cover: Cover| 2.0 * f32::from(cover.peek.is_some()) - cover.walk;
    let cover = npc.cover().or_else(|| npc.find_cover(2.0 * COVER_REACH, score));
    cover.map(|cover| npc.take_cover(cover)).is_some()
}

/// Whether fire from a place would cross that of the squadmate who is suppressing, so that no one wall stops both.
pub fn is_crossfire(npc: &Npc, feet: Vec3, threat: PerceptionEntry) -> bool {
    let target = threat.last_known_position;
    let mate = npc.squad().and_then(|squad| npc.whereabouts(squad.holder(SUPPRESS)?));
    mate.is_some_and(|mate| (mate - target).angle_between(feet - target) > CROSSFIRE_ANGLE)
}

/// Leaves its cover for the target itself. If there is no way there, it finds another place to fire from, and fails.
pub fn press(npc: &mut Npc, threat: PerceptionEntry) -> bool {
    npc.leave_cover();
    let can_reach = npc.can_move() && npc.can_reach(threat.last_known_position);
    if !can_reach {
        npc.change_approach();
        soldier::leave_exposed_spot(npc, threat);
    }
    can_reach
}

/// Takes the job of pinning the target down, if there is a line of fire.
pub fn suppress(npc: &mut Npc, threat: PerceptionEntry) -> bool {
    let has_line = npc.cover().is_some_and(|cover| cover.peek.is_some()) || npc.has_shot(threat);
    let is_claimed = has_line && threat.age < WORTH_SUPPRESSING && npc.try_claim(SUPPRESS);
    if is_claimed {
        hold(npc, threat);
        if npc.cover().is_none() {
            npc.stop_moving();
        }
    }
    is_claimed
}

/// Moves to the next cover under a squadmate's fire, or across the open if no cover is near.
pub fn advance(npc: &mut Npc, threat: PerceptionEntry) -> bool {
    let target = threat.last_known_position;
    let range = npc.definition().optimal_combat_range;
    let distance = npc.position().distance(target);
    let is_covered = npc.squad().is_some_and(|squad| squad.holder(SUPPRESS).is_some())
        || threat.age > QUIET_TIME;
    if distance < range + MIN_BOUND || !is_covered || !npc.try_claim(ADVANCE) {
        return false;
    }
    let is_nearer =
        |cover: Cover| (MIN_RANGE..distance - MIN_BOUND).contains(&cover.position.distance(target));
    match npc.find_cover(COVER_REACH, |_, cover| {
        only_if(is_nearer(cover), rate_cover(cover, threat, range))
    }) {
        Some(cover) => npc.take_cover(cover),
        None if npc.cover().is_none() => {
            soldier::take_position(npc, threat, (distance * 0.6).max(range), 7.0)
        }
        None => {
            npc.release(ADVANCE);
            return false;
        }
    }
    true
}

/// Moves, out of the target's view, to a place from which the target's cover is no use. Returns that place. The
/// caller has taken the slot.
pub fn flank(npc: &mut Npc, threat: PerceptionEntry) -> Option<Vec3> {
    let target = threat.last_known_position;
    let range = npc.definition().optimal_combat_range;
    let squad = npc.squad().into_iter().flat_map(|squad| squad.members());
    let front: Vec3 =
        squad.filter_map(|member| (npc.whereabouts(member)? - target).try_normalize()).sum();
    let route = npc.find_position(FLANK_REACH, |_, place: Position| {
        let line = place.position - target;
        let is_to_the_side = line.angle_between(front) > FLANK_ANGLE;
        let is_good =
            place.has_shot && is_to_the_side && (MIN_RANGE..2.0 * range).contains(&line.length());
        only_if(is_good, -0.3 * place.walk - place.exposed - 0.3 * (line.length() - range).abs())
    });
    let Some(route) = route else {
        npc.release(FLANK);
        return None;
    };
    let end = route.end.position;
    npc.leave_cover();
    npc.take_route(route);
    Some(end)
}

/// Retreats to cover further from the target. It needs no slot, so any number may do this at once.
pub fn fall_back(npc: &mut Npc, threat: PerceptionEntry) -> bool {
    let distance = |feet: Vec3| feet.distance(threat.last_known_position);
    let least = distance(npc.position()) + MIN_BOUND;
    let cover = npc.find_cover(COVER_REACH * 1.5, |_, cover| {
        let score = 4.0 * f32::from(cover.peek.is_some())
            - 0.5 * cover.walk
            - 4.0 * f32::from(cover.exposure);
        only_if(distance(cover.position) > least, score)
    });
    let Some(cover) = cover else { return false };
    npc.take_cover(cover);
    true
}

/// Each member picks whoever is nearest to the middle of the squad, so they all pick the same.
pub fn concentrate_fire(npc: &mut Npc) {
    // The visible come first.
    if !npc.best_threat().is_some_and(|threat| threat.is_currently_visible) {
        return;
    }
    let members = npc
        .squad()
        .into_iter()
        .flat_map(|squad| squad.members())
        .filter_map(|member| npc.whereabouts(member));
    let (sum, count) =
        members.fold((Vec3::ZERO, 0.0), |(sum, count), feet| (sum + feet, count + 1.0));
    let distance = |threat: &&PerceptionEntry| threat.last_known_position.distance(sum / count);
    let visible = npc.threats().iter().filter(|threat| threat.is_currently_visible && count > 1.0);
    if let Some(threat) = visible.min_by(|a, b| distance(a).total_cmp(&distance(b))) {
        npc.focus_on(threat.entity);
    }
}
