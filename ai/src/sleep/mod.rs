//! Sleep: why an NPC sleeps, and what wakes it. A sleeper is never visited unless something on the
//! waking side points to it.

mod drowse;
mod index;
mod review;
mod watch;
mod zone;

use glam::Vec3;
use serde::{Deserialize, Serialize};

pub(crate) use index::Index;
pub(crate) use watch::Watch;
pub use zone::{Zone, ZoneSleep};

use crate::{Body, EntityId, FactionId};

/// Seconds that an NPC stays up when it has been woken, with nothing else to keep it so.
const ROUSED: f64 = 5.0;

/// How an NPC starts, and what wakes it. "In view" means inside a player's potentially visible set.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum SleepState {
    /// It starts awake.
    #[default]
    Awake,
    /// Asleep until it has a clear line to a hostile, at any range and whichever way it faces.
    UntilThreat,
    /// Asleep until it is first in view.
    UntilInView,
    /// Asleep until [`AiWorld::wake`](crate::AiWorld::wake), its squad or its radius wakes it.
    UntilWoken,
    /// Asleep whenever it is out of view, even in mid-chase. It keeps its target.
    OutOfView,
    /// Awake until it has first been in view, and then as `OutOfView`.
    OutOfViewOnceSeen,
}

/// When one NPC sleeps and senses. Build it with `..Default::default()`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct SleepRules {
    /// How it starts.
    pub state: SleepState,
    /// A player within this many metres wakes it, whatever else holds, and keeps it awake.
    pub wake_radius: f32,
    /// Its waking wakes its squad.
    pub wake_squad: bool,
    /// It stands and senses nothing until a [`Script`](crate::Script) has run on it, or it is hurt.
    pub wait_for_script: bool,
    /// The same, until a player has looked at it, or it is hurt.
    pub wait_till_seen: bool,
    /// Its sight has no limit of range.
    pub long_visibility: bool,
    /// Zones never put it to sleep, and it always thinks at the full rate.
    pub think_outside_pvs: bool,
}

/// One NPC's sleep.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Slumber {
    /// A state that is over becomes `Awake`, and a wait that is over false.
    pub rules: SleepRules,
    /// Whether it has been told to sleep.
    pub is_ordered: bool,
    pub is_asleep: bool,
    /// Where it lies, once a tick has seen it asleep.
    pub bed: Option<Bed>,
    /// Whether it may think less often, and the ticks since it last did.
    pub is_remote: bool,
    pub ticks_skipped: u8,
    /// Whether a tick has seen it at all.
    has_settled: bool,
    /// Until these times its state, and zones, leave it awake.
    state_grace: f64,
    zone_grace: f64,
}

impl Slumber {
    pub fn set_rules(&mut self, rules: SleepRules) {
        self.rules = rules;
        if !self.has_settled {
            self.is_asleep =
                !matches!(rules.state, SleepState::Awake | SleepState::OutOfViewOnceSeen);
        }
    }

    pub fn is_waiting(&self) -> bool {
        self.rules.wait_for_script || self.rules.wait_till_seen
    }

    pub fn is_attentive(&self) -> bool {
        !self.is_asleep && !self.is_waiting()
    }

    /// Whether it is asleep for a reason that has nothing to do with what players can see.
    pub fn is_hidden(&self) -> bool {
        self.is_asleep
            && (self.is_ordered
                || matches!(self.rules.state, SleepState::UntilThreat | SleepState::UntilWoken))
    }

    pub fn is_by_zone_alone(&self) -> bool {
        self.bed.is_some_and(|bed| bed.is_by_zone_alone)
    }

    /// Ends every reason to sleep but its zone.
    pub fn rouse(&mut self, now: f64) {
        self.rouse_until(now + ROUSED);
    }

    fn rouse_until(&mut self, time: f64) {
        self.is_ordered = false;
        self.state_grace = self.state_grace.max(time);
        if !matches!(self.rules.state, SleepState::OutOfView | SleepState::OutOfViewOnceSeen) {
            self.rules.state = SleepState::Awake;
        }
    }

    pub fn hurt(&mut self, now: f64) {
        self.rouse(now);
        self.zone_grace = now + ROUSED;
        (self.rules.wait_for_script, self.rules.wait_till_seen) = (false, false);
    }
}

/// What is kept of a sleeper's body.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Bed {
    pub position: Vec3,
    pub faction: FactionId,
    radius: f32,
    height: f32,
    eye_height: f32,
    /// When it fell asleep.
    since: f64,
    is_by_zone_alone: bool,
}

impl Bed {
    fn new(body: &Body, since: f64, is_by_zone_alone: bool) -> Self {
        let Body { position, faction, radius, height, eye_height, .. } = *body;
        Self { position, faction, radius, height, eye_height, since, is_by_zone_alone }
    }

    pub fn body(self, entity: EntityId) -> Body {
        let Self { position, faction, radius, height, eye_height, .. } = self;
        Body { entity, position, faction, radius, height, eye_height, ..Body::default() }
    }
}
