//! Aims like a person: late, a little off, and in bursts.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::line_of_fire::{endangers_friend, has_shot};
use super::projectile::{is_miss_unsafe, line_to};
use crate::api::EntityId;
use crate::perception::Observer;
use crate::random::Random;

/// Seconds of aiming in which the error settles to `aim_error_degrees`.
const SETTLE_DURATION: f32 = 2.5;
/// The error starts at this many times that.
const FIRST_ERROR: f32 = 2.0;
/// Seconds between changes of the error.
const WOBBLE_INTERVAL: f32 = 0.25;
/// The weapon must point this near to where it is meant to, in radians.
const ON_TARGET: f32 = 0.12;
/// Seconds between looks at a blocked line of fire, while it waits to begin a burst.
const RECHECK: f64 = 0.06;

/// At point-blank range a pause goes by this many times as fast.
const POINT_BLANK_HASTE: f32 = 3.0;

/// One NPC's aim and trigger.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Gunner {
    /// The point to aim at in this tick.
    pub mark: Option<Vec3>,
    /// The actor at that point, if there is one.
    pub target: Option<EntityId>,
    pub wants_to_fire: bool,
    pub shows_aim: bool,
    /// It aims, but does not fire, strike or throw.
    pub is_held: bool,
    /// The earliest times of its next melee attack and its next grenade.
    #[serde(rename = "next_blow")]
    pub next_melee: f64,
    pub next_throw: f64,
    aimed_for: f32,
    error: Vec3,
    until_wobble: f32,
    is_bursting: bool,
    until_switch: f32,
    next_check: f64,
}

impl Gunner {
    /// The direction to turn the weapon to, if there is a mark.
    pub fn aim(&mut self, me: Observer, suppression: f32, random: &mut Random) -> Option<Vec3> {
        let dt = me.around.dt;
        let Some(exact) = self.mark.and_then(|mark| line_to(me, mark).try_normalize()) else {
            self.aimed_for = (self.aimed_for - 2.0 * dt).max(0.0);
            return None;
        };
        let difficulty = me.difficulty();
        let settled = SETTLE_DURATION * difficulty.reaction_factor;
        self.aimed_for = (self.aimed_for + dt).min(settled.max(me.reaction_time()));
        self.until_wobble -= dt;
        if self.until_wobble <= 0.0 {
            self.until_wobble = WOBBLE_INTERVAL;
            let unsettled = (1.0 - self.aimed_for / settled).max(0.0);
            // Beyond its usual range it takes care, and misses by no more than it does there.
            let care = self.mark.map_or(1.0, |mark| {
                (me.definition.attack_range / mark.distance(me.body.eye())).min(1.0)
            });
            let angle = me.definition.aim_error_degrees.to_radians()
                * difficulty.aim_error_factor
                * (1.0 + (FIRST_ERROR - 1.0) * unsettled)
                * (1.0 + suppression)
                * care;
            self.error = random.in_cone(exact, angle) - exact;
        }
        Some((exact + self.error).normalize_or(exact))
    }

    /// Whether a shot along `look` would now be safe and on target. That is costly, so it is false
    /// while the trigger would stay off anyway, and for a moment after the line has been found
    /// blocked.
    pub fn can_fire_now(&mut self, me: Observer, look: Vec3, aim: Vec3, mark: Vec3) -> bool {
        let is_due = (self.is_bursting || self.until_switch <= me.around.dt)
            && self.aimed_for >= me.reaction_time()
            && me.around.now >= self.next_check
            && look.angle_between(aim) < ON_TARGET;
        let is_clear = is_due
            && has_shot(me, mark)
            && !endangers_friend(me, look)
            && !is_miss_unsafe(me, look);
        if is_due && !is_clear && !self.is_bursting {
            self.next_check = me.around.now + RECHECK;
        }
        is_clear
    }

    /// Whether to hold the trigger, given whether a shot would be worth firing now.
    pub fn trigger(
        &mut self,
        has_shot: bool,
        is_close: bool,
        me: Observer,
        random: &mut Random,
    ) -> bool {
        let definition = me.definition;
        let dt = me.around.dt;
        let is_ready = has_shot && self.aimed_for >= me.reaction_time();
        self.until_switch -=
            dt * if is_close && !self.is_bursting { POINT_BLANK_HASTE } else { 1.0 };
        if self.until_switch <= 0.0 && (self.is_bursting || is_ready) {
            self.is_bursting = !self.is_bursting;
            let usual =
                if self.is_bursting { definition.burst_duration } else { definition.burst_pause };
            self.until_switch = usual * random.between(0.7..1.3);
        }
        self.is_bursting && is_ready
    }

    pub fn is_bursting(&self) -> bool {
        self.is_bursting
    }

    /// Seconds until it could begin a burst.
    pub fn rest_left(&self) -> f32 {
        self.until_switch.max(0.0)
    }
}
