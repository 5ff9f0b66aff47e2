//! Decides whether one NPC should be asleep, and what could wake it.

use std::collections::BTreeSet;

use glam::Vec3;
use glam::vec3;

use super::index::WakeKey;
use super::think_interval::is_remote;
use super::tracker::WakeTracker;
use crate::api::{Body, SleepState, ZoneSleep};
use crate::mind::Mind;
use crate::perception::{Observer, Surroundings};

/// Seconds that an NPC stays up after its reason to has gone, so that it does not flicker.
const LINGER: f64 = 0.5;
/// With automatic zones, an NPC this many metres from a player is awake, so that it hears
/// footsteps.
const AUTOMATIC_REACH: f32 = 12.0;
/// A player has looked at an NPC that is within this many radians of where they aim.
const GAZE: f32 = 0.7;

/// What keeps an NPC from being awake.
#[derive(Clone, Copy, PartialEq)]
pub enum SleepReason {
    /// Its state, or an order, whether or not its zone does too.
    Own,
    Zone,
}

/// What is needed to decide whether one NPC sleeps.
pub struct SleepCheck<'a> {
    pub body: &'a Body,
    pub around: &'a Surroundings<'a>,
    pub tracker: &'a WakeTracker,
    pub viewpoints: &'a [Option<u32>],
}

impl SleepCheck<'_> {
    /// Returns why it should be asleep, or `None` if it should be awake.
    pub fn evaluate(&self, mind: &mut Mind, is_needed: bool) -> Option<SleepReason> {
        let now = self.around.now;
        let rules = mind.sleep.rules;
        if self.has_player_within(rules.wake_radius) {
            mind.sleep.wake_until(now + LINGER);
            mind.sleep.zone_grace = mind.sleep.zone_grace.max(now + LINGER);
        }
        let is_dormant = self.advance_state(mind);
        if is_dormant || mind.sleep.is_ordered {
            return Some(SleepReason::Own);
        }
        let is_exempt = rules.think_outside_pvs
            || is_needed
            || mind.duty.is_busy()
            || !mind.memory.threats.is_empty();
        mind.sleep.is_remote = !is_exempt && is_remote(mind.observer(self.body, self.around));
        let me = mind.observer(self.body, self.around);
        if rules.wait_till_seen && self.is_looked_at(me) {
            mind.sleep.rules.wait_till_seen = false;
        }
        if is_exempt
            || !self.is_in_inactive_zone()
            || self.has_line_to_player(mind.observer(self.body, self.around))
        {
            mind.sleep.zone_grace = mind.sleep.zone_grace.max(now + LINGER);
        }
        (now >= mind.sleep.zone_grace).then_some(SleepReason::Zone)
    }

    /// Whether its state keeps it asleep.
    fn advance_state(&self, mind: &mut Mind) -> bool {
        use SleepState::*;
        let now = self.around.now;
        let me = mind.observer(self.body, self.around);
        let is_threat = |other: &Body| {
            me.is_target(other) && me.might_see(other) && me.visible_height(other).is_some()
        };
        match mind.sleep.rules.state {
            UntilThreat if self.around.bodies.all().any(is_threat) => {
                mind.sleep.rules.state = Awake
            }
            UntilInView if self.is_in_view() => mind.sleep.rules.state = Awake,
            OutOfView | OutOfViewOnceSeen if self.is_in_view() || mind.duty.is_scripted() => {
                mind.sleep.rules.state = OutOfView;
                mind.sleep.state_grace = mind.sleep.state_grace.max(now + LINGER);
            }
            _ => {}
        }
        match mind.sleep.rules.state {
            Awake | OutOfViewOnceSeen => false,
            OutOfView => now >= mind.sleep.state_grace,
            UntilThreat | UntilInView | UntilWoken => true,
        }
    }

    fn is_in_inactive_zone(&self) -> bool {
        if is_automatic(self.tracker, self.around) {
            return !self.has_player_within(AUTOMATIC_REACH) && !self.is_in_view();
        }
        let mut zones = self.tracker.zones_at(self.body.position).peekable();
        self.around.settings.zones != ZoneSleep::Off
            && zones.peek().is_some()
            && zones.all(|zone| !self.tracker.active.contains(zone))
    }

    fn has_player_within(&self, metres: f32) -> bool {
        self.around
            .bodies
            .players
            .iter()
            .any(|player| player.position.distance(self.body.position) < metres)
    }

    fn has_line_to_player(&self, me: Observer) -> bool {
        let mut near = self
            .around
            .bodies
            .players
            .iter()
            .filter(|player| player.eye().distance(me.body.eye()) <= me.ranges.sight);
        near.any(|player| me.might_see(player) && me.visible_height(player).is_some())
    }

    fn is_looked_at(&self, me: Observer) -> bool {
        self.around.bodies.players.iter().any(|&player| {
            let is_ahead = (me.body.eye() - player.eye()).angle_between(player.look) < GAZE;
            is_ahead && Observer { body: player, ..me }.visible_height(me.body).is_some()
        })
    }

    fn is_in_view(&self) -> bool {
        let cells = cells(self.body, self.around);
        let sees =
            |from: u32| cells.iter().any(|to| self.around.host.is_potentially_visible(from, *to));
        self.viewpoints.iter().any(|from| cells.is_empty() || from.is_none_or(sees))
    }
}

fn is_automatic(tracker: &WakeTracker, around: &Surroundings) -> bool {
    around.settings.zones == ZoneSleep::Automatic && tracker.zones.is_empty()
}

/// Every cell that some part of a body is in, so that it wakes before a shoulder shows round a
/// corner.
fn cells(body: &Body, around: &Surroundings) -> BTreeSet<u32> {
    let sides = [
        Vec3::ZERO,
        vec3(1.0, 0.0, 1.0),
        vec3(1.0, 0.0, -1.0),
        vec3(-1.0, 0.0, 1.0),
        vec3(-1.0, 0.0, -1.0),
    ];
    let points = sides.into_iter().flat_map(|side| {
        [0.1, 1.0].map(|share| body.position + side * body.radius + Vec3::Y * body.height * share)
    });
    points.filter_map(|point| around.host.cell(point)).collect()
}

/// All that could wake a sleeper, or end its state.
pub fn wake_keys(me: Observer, mind: &Mind, tracker: &WakeTracker) -> Vec<WakeKey> {
    let body = me.body;
    let rules = mind.sleep.rules;
    let is_by_zone = mind.sleep.is_by_zone_alone();
    let is_by_view = is_by_zone && is_automatic(tracker, me.around);
    let mut keys = Vec::new();
    match rules.state {
        SleepState::UntilThreat => {
            keys.push(WakeKey::Threat(body.faction, me.around.host.cell(body.eye())))
        }
        SleepState::Awake | SleepState::UntilWoken if !is_by_view => {}
        _ => keys.extend(cells(body, me.around).into_iter().map(WakeKey::View)),
    }
    if is_by_zone {
        keys.extend(tracker.zones_at(body.position).cloned().map(WakeKey::Zone));
        keys.push(WakeKey::near(body.position, me.ranges.sight, me.around.host.cell(body.eye())));
    }
    let reach = rules.wake_radius.max(if is_by_view { AUTOMATIC_REACH } else { 0.0 });
    if reach > 0.0 {
        keys.push(WakeKey::near(body.position, reach, None));
    }
    keys
}
