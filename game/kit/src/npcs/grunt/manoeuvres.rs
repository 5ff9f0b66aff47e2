//! Where a grunt goes for each job. Each takes the job's slot, and fails if that is held or the ground is no good.

use ai::{Cover, Npc, PerceptionEntry, Position};
use glam::Vec3;

use crate::npcs::only_if;
use crate::npcs::soldier::{self, CLOSEST, rate_cover};

/// Each is a slot and a bark.
pub const SUPPRESS: &str = "suppress";
pub const ADVANCE: &str = "advance";
pub const FLANK: &str = "flank";
/// Seconds after the last news that a hidden target is still worth firing at.
pub const WORTH_SUPPRESSING: f32 = 6.0;
/// With no news for this many seconds, it advances without covering fire.
const QUIET: f32 = 3.0;
/// It looks for cover within a walk of this many metres, and for a flank within this many.
const COVER_REACH: f32 = 12.0;
const FLANK_REACH: f32 = 40.0;
/// An advance gains at least this many metres, and a retreat gives up as many.
const BOUND: f32 = 3.0;
/// A flank is at least this many radians round the target from the squad.
const FLANK_ANGLE: f32 = 1.2;

pub fn hold(npc: &mut Npc, threat: PerceptionEntry) {
    let (range, limit) = (npc.definition().optimal_combat_range, npc.definition().attack_range);
    let is_in_range = |it: Cover| it.position.distance(threat.last_known_position) < limit;
    let kept = npc.cover().filter(|it| it.peek.is_some() && is_in_range(*it));
    let score = |_: &Npc, it| only_if(is_in_range(it), rate_cover(it, threat, range));
    match kept.or_else(|| npc.find_cover(COVER_REACH, score)) {
        Some(cover) => npc.take_cover(cover),
        None => {
            npc.leave_cover();
            soldier::skirmish(npc, threat, npc.has_shot(threat));
        }
    }
}

pub fn suppress(npc: &mut Npc, threat: PerceptionEntry) -> bool {
    let has_line = npc.cover().is_some_and(|it| it.peek.is_some()) || npc.has_shot(threat);
    let is_claimed = has_line && threat.age < WORTH_SUPPRESSING && npc.try_claim(SUPPRESS);
    if is_claimed {
        hold(npc, threat);
        if npc.cover().is_none() {
            npc.stop_moving();
        }
    }
    is_claimed
}

/// To the next cover, under a squadmate's fire; or, with none near, across the open.
pub fn advance(npc: &mut Npc, threat: PerceptionEntry) -> bool {
    let (target, range) = (threat.last_known_position, npc.definition().optimal_combat_range);
    let distance = npc.position().distance(target);
    let is_covered =
        npc.squad().is_some_and(|it| it.holder(SUPPRESS).is_some()) || threat.age > QUIET;
    if distance < range + BOUND || !is_covered || !npc.try_claim(ADVANCE) {
        return false;
    }
    let is_nearer = |it: Cover| (CLOSEST..distance - BOUND).contains(&it.position.distance(target));
    match npc.find_cover(COVER_REACH, |_, it| only_if(is_nearer(it), rate_cover(it, threat, range)))
    {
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

/// Out of the target's view, to a place from which its cover is no use. Returns that place. Its caller
/// has taken the slot.
pub fn flank(npc: &mut Npc, threat: PerceptionEntry) -> Option<Vec3> {
    let (target, range) = (threat.last_known_position, npc.definition().optimal_combat_range);
    let squad = npc.squad().into_iter().flat_map(|it| it.members());
    let front: Vec3 = squad.filter_map(|it| (npc.whereabouts(it)? - target).try_normalize()).sum();
    let route = npc.find_position(FLANK_REACH, |_, it: Position| {
        let line = it.position - target;
        let is_round = line.angle_between(front) > FLANK_ANGLE;
        let is_good = it.has_shot && is_round && (CLOSEST..2.0 * range).contains(&line.length());
        only_if(is_good, -0.3 * it.walk - it.exposed - 0.3 * (line.length() - range).abs())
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

/// Any number may do this at once.
pub fn fall_back(npc: &mut Npc, threat: PerceptionEntry) -> bool {
    let distance = |feet: Vec3| feet.distance(threat.last_known_position);
    let least = distance(npc.position()) + BOUND;
    let cover = npc.find_cover(COVER_REACH * 1.5, |_, it| {
        let score =
            4.0 * f32::from(it.peek.is_some()) - 0.5 * it.walk - 4.0 * f32::from(it.exposure);
        only_if(distance(it.position) > least, score)
    });
    cover.map(|cover| npc.take_cover(cover)).is_some()
}

/// Each member picks whoever is nearest to the middle of the squad, so they all pick the same.
pub fn concentrate_fire(npc: &mut Npc) {
    // The visible come first.
    if !npc.best_threat().is_some_and(|it| it.is_currently_visible) {
        return;
    }
    let members =
        npc.squad().into_iter().flat_map(|it| it.members()).filter_map(|it| npc.whereabouts(it));
    let (sum, count) = members.fold((Vec3::ZERO, 0.0), |all, it| (all.0 + it, all.1 + 1.0));
    let distance = |it: &&PerceptionEntry| it.last_known_position.distance(sum / count);
    let visible = npc.threats().iter().filter(|it| it.is_currently_visible && count > 1.0);
    if let Some(threat) = visible.min_by(|a, b| distance(a).total_cmp(&distance(b))) {
        npc.focus_on(threat.entity);
    }
}
