//! Aims like a person: late, a little off, and in bursts.

use glam::{Vec3, Vec3Swizzles};
use serde::{Deserialize, Serialize};

use crate::surroundings::Observer;
use crate::{EntityId, Random};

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
/// A line of fire is searched for friends in this many pieces.
const STRETCHES: u8 = 6;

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

/// Whether the weapon, pointing along `look`, has come round to `wanted` with nobody friendly in its line.
pub fn is_lined_up(me: Observer, look: Vec3, wanted: Vec3) -> bool {
    look.angle_between(wanted) < ON_TARGET && !endangers_friend(me, look)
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
    let stretch = range / f32::from(STRETCHES);
    let middles = (0..STRETCHES).map(|it| (f32::from(it) + 0.5) * stretch);
    let mut beside = middles
        .flat_map(|it| me.friends_near(eye + direction * it, stretch / 2.0 + margin(it + stretch)));
    beside.any(|friend| {
        // One that is crouching may stand up.
        let height = friend.standing_height();
        let middle = friend.position + Vec3::Y * height / 2.0;
        let along = (middle - eye).dot(direction);
        let miss = eye + direction * along - middle;
        let margin = margin(along);
        let flank = direction.cross(Vec3::Y) * (friend.radius + FRIEND_MARGIN.0);
        (along > 0.0 || (middle - eye).xz().length() < friend.radius)
            && miss.xz().length() < friend.radius + margin
            && miss.y.abs() < height / 2.0 + margin + STAIR
            && [friend.eye(), middle, middle + miss, middle + flank, middle - flank]
                .into_iter()
                .any(|point| {
                    [eye, eye + Vec3::Y * STAIR]
                        .iter()
                        .any(|it| me.around.host.is_shot_clear(*it, point))
                })
    })
}
