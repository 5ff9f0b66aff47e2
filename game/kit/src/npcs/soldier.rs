//! What every NPC with a gun does in a fight, whatever its tactics.

use ai::{BreachJob, Cover, Npc, PerceptionEntry, SpeedPreset, Spot, Transition, to};
use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::only_if;

/// A soldier chooses no place nearer to a threat than this, in metres.
pub const MIN_RANGE: f32 = 5.0;
/// It gives ground to a threat that will be within this many metres in half a second.
const ARMS_LENGTH: f32 = 3.0;
/// Seconds that it fires at a place where the dark has swallowed a threat.
const BLIND_FIRE: f32 = 3.0;
/// Seconds between reports of a threat that is in sight.
const REPORT_INTERVAL: f64 = 1.5;

/// Keeps the squad told of the target.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Radio {
    next_report: f64,
}

impl Radio {
    /// The threat to fight in this tick, or else the state to go to.
    pub fn track(&mut self, npc: &mut Npc) -> Result<PerceptionEntry, Transition> {
        let threat = npc.best_threat().ok_or(to("idle").because("no threats are left"))?;
        if threat.is_currently_visible && npc.now() >= self.next_report {
            self.next_report = npc.now() + REPORT_INTERVAL;
            npc.register_threat(threat.entity, 0.3);
        }
        npc.answer("contact", "acknowledge");
        if threat.is_recent { Ok(threat) } else { Err(to("search").because("lost the target")) }
    }
}

/// Does its part in taking a doorway, and says so. False if there is none.
pub fn breach(npc: &mut Npc) -> bool {
    let Some(job) = npc.breach() else { return false };
    let (role, call) = match job {
        BreachJob::GoRound => ("flank", "other_way"),
        BreachJob::Wait => ("ambush", "wait"),
        BreachJob::Rush => ("breach", "breach"),
        BreachJob::Throw => ("grenade", "stack"),
        _ => ("stack", "stack"),
    };
    npc.state_role(role);
    // Whoever is first to a stage of the plan calls it.
    let is_new = npc.squad().is_some_and(|squad| squad.holder(call).is_none());
    if is_new && has_listeners(npc) && npc.bark(call) {
        npc.try_claim(call);
    }
    true
}

/// Shoves a threat that is upon it, and backs away firing from one that is nearly so and is not shooting. False otherwise.
pub fn keep_at_bay(npc: &mut Npc, threat: PerceptionEntry) -> bool {
    let soon = threat.last_known_position + threat.velocity * 0.5;
    let distance =
        npc.position().distance(soon).min(npc.position().distance(threat.last_known_position));
    let is_shooting = threat.last_shot_time.is_some_and(|time| npc.now() - time < 2.0);
    let is_upon_it = npc.is_in_reach(threat.entity) || npc.is_coming_in_reach(threat);
    if !threat.is_currently_visible || distance > ARMS_LENGTH || is_shooting && !is_upon_it {
        return false;
    }
    if is_upon_it {
        npc.melee();
    }
    let is_backing_away =
        npc.body().velocity.dot(threat.last_known_position - npc.position()) < 0.0;
    npc.state_role("give ground");
    npc.leave_cover();
    npc.set_speed(SpeedPreset::Run);
    if npc.is_path_completed() || !is_backing_away {
        npc.back_away(threat.last_known_position);
    }
    fight_in_the_open(npc, threat, false);
    npc.bark("too_close");
    true
}

/// Steps round a threat, to clear a friend from its line of fire.
pub fn circle(npc: &mut Npc, threat: PerceptionEntry) {
    let (here, centre) = (npc.position(), threat.last_known_position);
    let turn = if npc.body().entity.0.is_multiple_of(2) { 0.6 } else { -0.6 };
    let ends = [turn, -turn]
        .map(|turn| npc.straight_walk(here, centre + (here - centre).rotate_y(turn) * 0.9));
    if let Some(end) = ends.into_iter().flatten().find(|end| end.distance(here) > 1.0) {
        npc.move_to(end);
    }
}

/// Tells its squad what a threat is behind, or that it is above or below them.
pub fn call_place(npc: &mut Npc, threat: PerceptionEntry) {
    if let Some(word) = npc.name_place(threat).filter(|_| has_listeners(npc) && threat.age < 3.0) {
        npc.bark(&format!("at_{word}"));
    }
}

/// Whether a threat beyond its own range has it under fire, or has killed near it.
pub fn is_outranged(npc: &Npc, threat: PerceptionEntry) -> bool {
    let range = npc.definition().attack_range;
    let is_far = |feet: Vec3| feet.distance(threat.last_known_position) > range;
    let has_killed =
        npc.dangers().iter().any(|danger| danger.weight > 0.5 && is_far(danger.position));
    is_far(npc.position()) && (npc.is_under_attack() || has_killed)
}

/// Whether it is really getting nearer to a threat.
pub fn is_closing(npc: &Npc, threat: PerceptionEntry) -> bool {
    npc.body().velocity.dot((threat.last_known_position - npc.position()).normalize_or_zero()) > 1.0
}

pub fn is_reloading(npc: &Npc) -> bool {
    npc.current_weapon().is_some_and(|weapon| weapon.is_reloading)
}

pub fn has_listeners(npc: &Npc) -> bool {
    npc.squad().is_some_and(|squad| squad.living_count() > 1)
}

/// Fires if it can see, has just lost the threat in the dark, or `blindly`; otherwise keeps an eye on where the threat was.
pub fn fight_in_the_open(npc: &mut Npc, threat: PerceptionEntry, blindly: bool) {
    if threat.is_currently_visible || blindly || threat.is_in_the_dark && threat.age < BLIND_FIRE {
        npc.face_body_toward(threat.last_known_position);
        npc.fire_at(threat);
    } else if npc.is_path_completed() {
        npc.face_body_toward(threat.last_known_position);
    } else {
        npc.face_movement_direction();
        npc.add_look_target(threat.aim_point(), 1.0);
    }
}

/// Fights as [`fight_in_the_open`] does, but keeps its aim where the threat was, and kneels when it stops or is in view, to
/// make less of a target.
pub fn fight_kneeling(npc: &mut Npc, threat: PerceptionEntry, blindly: bool) {
    npc.aim_at(threat);
    fight_in_the_open(npc, threat, blindly);
    if (npc.is_path_completed() || threat.is_currently_visible) && npc.has_shot_kneeling(threat) {
        npc.crouch();
    }
}

/// Moves about `stride` metres, toward a place `range` metres from the threat with a view of it.
pub fn take_position(npc: &mut Npc, threat: PerceptionEntry, range: f32, stride: f32) {
    let target = threat.last_known_position;
    let has_view = |npc: &Npc, feet| npc.has_view(feet, threat.aim_point());
    let ideal = target + (npc.position() - target).normalize_or_zero() * range;
    let spot =
        npc.pick_spot(npc.position().move_towards(ideal, stride), stride * 0.8, |npc, spot| {
            let range_error = (spot.position.distance(target) - range).abs();
            // Closing on one threat must not take it to the feet of another.
            let too_near = |other: &PerceptionEntry| {
                (MIN_RANGE - spot.position.distance(other.last_known_position)).max(0.0)
            };
            let danger: f32 = npc.threats().iter().map(too_near).sum();
            8.0 * f32::from(has_view(npc, spot.position)) + spot.room.min(3.0)
                - 0.5 * range_error
                - 0.2 * spot.walk
                - 1.5 * danger
                - 4.0 * f32::from(spot.is_past_drop)
        });
    match spot.filter(|spot| has_view(npc, spot.position)) {
        Some(spot) => npc.move_to(spot.position),
        None if has_view(npc, npc.position()) => npc.stop_moving(),
        None => npc.move_to(target),
    }
}

/// Takes a few steps to keep its own range, or to get a view.
pub fn skirmish(npc: &mut Npc, threat: PerceptionEntry, has_shot: bool) {
    npc.set_speed(if has_shot { SpeedPreset::Walk } else { SpeedPreset::Run });
    let optimal = npc.definition().optimal_combat_range;
    let range = npc.position().distance(threat.last_known_position).clamp(optimal * 0.8, optimal);
    take_position(npc, threat, range, if has_shot { 3.0 } else { 6.0 });
}

/// Runs from a place that has turned out to be exposed, to one that still has a view.
pub fn leave_exposed_spot(npc: &mut Npc, threat: PerceptionEntry) {
    let score = |npc: &Npc, spot: Spot| {
        let range = spot.position.distance(threat.last_known_position).min(MIN_RANGE);
        let view = f32::from(npc.has_view(spot.position, threat.aim_point()));
        only_if(
            spot.walk > 1.5 && !spot.is_past_drop,
            4.0 * view + range + spot.room.min(2.0) - 0.5 * spot.walk,
        )
    };
    if let Some(spot) = npc.pick_spot(npc.position(), 4.0, score) {
        npc.set_speed(SpeedPreset::Run);
        npc.move_to(spot.position);
    }
}

/// How good some cover is to fight from at `range` metres.
pub fn rate_cover(cover: Cover, threat: PerceptionEntry, range: f32) -> f32 {
    let off_range = (cover.position.distance(threat.last_known_position) - range).abs();
    let score =
        cover.room.min(3.0) - 0.4 * off_range - 0.6 * cover.walk - 4.0 * f32::from(cover.exposure);
    only_if(cover.peek.is_some(), score)
}
