//! Aims like a person: late, a little off, and in bursts.

use glam::{Vec3, Vec3Swizzles};
use serde::{Deserialize, Serialize};

use crate::crowd::Mark;
use crate::surroundings::Observer;
use crate::{Body, EntityId, Random};

/// Seconds of aiming in which the error settles from `FIRST_ERROR` times its least.
const SETTLE_DURATION: f32 = 2.5;
const FIRST_ERROR: f32 = 2.0;
/// Seconds between changes of the error.
const WOBBLE_INTERVAL: f32 = 0.25;
/// The weapon must point this near to where it is meant to, in radians.
const ON_TARGET: f32 = 0.12;
/// A shot that is stopped within this many metres of its mark still keeps a head down.
const NEAR_ENOUGH: f32 = 2.0;
/// The gap left beside a friend: in metres, and growing by this much for each metre away.
const FRIEND_MARGIN: (f32, f32) = (0.3, 0.04);
/// Either of them may go up or down this many metres before the shot.
const STAIR: f32 = 0.5;
/// Beyond this many metres a stray shot is so unlikely to find a sliver of a friend that two rays are enough.
const CAREFUL_RANGE: f32 = 30.0;
/// A line of fire is searched for friends in pieces of about this many metres, and in no more than so many.
const STRETCHES: (f32, f32) = (30.0, 8.0);
/// A friend's eye is no further than this from its middle, in metres.
const TALLEST: f32 = 2.0;
/// Seconds between looks at a blocked line of fire, while it waits to begin a burst.
const RECHECK: f64 = 0.06;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Gunner {
    /// For this tick: what to aim at, who that is, whether to fire, and whether to show it.
    pub mark: Option<Vec3>,
    pub target: Option<EntityId>,
    pub wants_to_fire: bool,
    pub shows_aim: bool,
    /// It aims, but does not fire, strike or throw.
    pub is_held: bool,
    /// The earliest times of its next blow and its next grenade.
    pub next_blow: f64,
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
        let (body, dt) = (me.body, me.around.dt);
        let Some(exact) = self.mark.and_then(|mark| (mark - body.eye()).try_normalize()) else {
            self.aimed_for = (self.aimed_for - 2.0 * dt).max(0.0);
            return None;
        };
        let difficulty = me.difficulty();
        let settled = SETTLE_DURATION * difficulty.slowness();
        self.aimed_for = (self.aimed_for + dt).min(settled.max(me.reaction_time()));
        self.until_wobble -= dt;
        if self.until_wobble <= 0.0 {
            self.until_wobble = WOBBLE_INTERVAL;
            let unsettled = (1.0 - self.aimed_for / settled).max(0.0);
            let angle = me.definition.aim_error_degrees.to_radians()
                * difficulty.wildness()
                * (1.0 + (FIRST_ERROR - 1.0) * unsettled)
                * (1.0 + suppression);
            self.error = random.in_cone(exact, angle) - exact;
        }
        Some((exact + self.error).normalize_or(exact))
    }

    /// Whether a shot along `look` would now be safe and on target. That is costly, so it is false while the
    /// trigger would stay off anyway, and for a moment after the line has been found blocked.
    pub fn has_cause_to_fire(&mut self, me: Observer, look: Vec3, aim: Vec3, mark: Vec3) -> bool {
        let is_due = (self.is_bursting || self.until_switch <= me.around.dt)
            && self.aimed_for >= me.reaction_time()
            && me.around.now >= self.next_check
            && look.angle_between(aim) < ON_TARGET;
        let is_clear = is_due && has_shot(me, mark) && !endangers_friend(me, look);
        if is_due && !is_clear && !self.is_bursting {
            self.next_check = me.around.now + RECHECK;
        }
        is_clear
    }

    /// Whether to hold the trigger, given whether a shot would be worth firing now.
    pub fn trigger(&mut self, has_shot: bool, me: Observer, random: &mut Random) -> bool {
        let (definition, dt) = (me.definition, me.around.dt);
        let is_ready = has_shot && self.aimed_for >= me.reaction_time();
        self.until_switch -= dt;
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

/// Whether `mark` is in range, with no wall or friend in the way.
pub fn has_shot(me: Observer, mark: Vec3) -> bool {
    let (direction, distance) = (mark - me.body.eye()).normalize_and_length();
    let must_reach = me.body.eye() + direction * (distance - NEAR_ENOUGH).max(distance * 0.75);
    distance <= me.definition.attack_range
        && me.body.weapon().is_some_and(|weapon| distance <= weapon.range)
        && me.around.host.is_shot_clear(me.body.eye(), must_reach)
        && !endangers_friend(me, direction)
}

/// A miss flies on, so a friend beyond the mark counts too, unless a wall shields them.
pub fn endangers_friend(me: Observer, direction: Vec3) -> bool {
    let (eye, spread) = (me.body.eye(), me.body.weapon().map_or(0.0, |it| it.spread));
    let margin = |along: f32| FRIEND_MARGIN.0 + FRIEND_MARGIN.1.max(spread) * along.max(0.0);
    let range = me.body.weapon().map_or(0.0, |it| it.range);
    let count = (range / STRETCHES.0).ceil().clamp(1.0, STRETCHES.1);
    let stretch = range / count;
    let is_in_line = |friend: &Body| {
        // One that is crouching may stand up.
        let height = friend.standing_height();
        let middle = friend.position + Vec3::Y * height / 2.0;
        let along = (middle - eye).dot(direction);
        let miss = eye + direction * along - middle;
        let margin = margin(along);
        let flank = direction.cross(Vec3::Y) * (friend.radius + FRIEND_MARGIN.0);
        let is_clear = |from: Vec3, to: &Vec3| me.around.host.is_shot_clear(from, *to);
        let (points, sides) =
            ([friend.eye(), middle + miss], [middle, middle + flank, middle - flank]);
        let is_barely_exposed = || {
            sides.iter().any(|it| is_clear(eye, it))
                || points.iter().chain(&sides).any(|it| is_clear(eye + Vec3::Y * STAIR, it))
        };
        (along > 0.0 || (middle - eye).xz().length() < friend.radius)
            && miss.xz().length() < friend.radius + margin
            && miss.y.abs() < height / 2.0 + margin + STAIR
            && (points.iter().any(|it| is_clear(eye, it))
                || along < CAREFUL_RANGE && is_barely_exposed())
    };
    (0..count as u8).any(|index| {
        let [start, end] = [index, index + 1].map(|it| f32::from(it) * stretch);
        let (reach, aside) = (margin(end + TALLEST), direction.xz().normalize_or_zero().perp());
        // Most are ruled out before their bodies are looked at.
        let is_suspect = |it: &&Mark| {
            let (line, widest) = (it.eye - eye, me.around.bodies.widest);
            let along = line.dot(direction);
            (line.xz().dot(aside).abs() < widest + margin(along + TALLEST))
                & (along.max(0.0) >= start)
                & (along < end)
                && me.around.factions.are_friends(me.body.faction, it.faction)
                && it.entity != me.body.entity
        };
        let [from, to] = [start - TALLEST, end + TALLEST].map(|it| eye + direction * it);
        me.around.bodies.along(from, to, reach).filter(is_suspect).any(|it| is_in_line(it.body))
    })
}
