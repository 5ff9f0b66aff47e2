//! Whether one NPC is asleep, and why.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::api::{Body, EntityId, FactionId, SleepRules, SleepState};

/// Seconds that an NPC stays up when it has been woken, with nothing else to keep it so.
const WAKE_DURATION: f64 = 5.0;

/// One NPC's sleep.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Sleep {
    /// They are updated as it goes: a state that has ended becomes `Awake`, and a wait false.
    pub rules: SleepRules,
    /// Whether it has been told to sleep.
    pub is_ordered: bool,
    pub is_asleep: bool,
    /// A copy of its body, from the first tick in which it is asleep. The engine then leaves it
    /// out.
    #[serde(rename = "bed")]
    pub stored_body: Option<SleepingBody>,
    /// Whether it is far enough from the players to think less often.
    pub is_remote: bool,
    /// The ticks since it last thought.
    pub ticks_skipped: u8,
    /// What it is to do without thinking, and for how many more ticks.
    pub repeat: Option<(crate::api::Command, u8)>,
    /// Whether a tick has seen it at all.
    pub has_settled: bool,
    /// Until this time its sleep state leaves it awake.
    pub state_grace: f64,
    /// Until this time zones leave it awake.
    pub zone_grace: f64,
}

impl Sleep {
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
        self.stored_body.is_some_and(|stored_body| stored_body.is_by_zone_alone)
    }

    /// Ends every reason to sleep but its zone.
    pub fn wake(&mut self, now: f64) {
        self.wake_until(now + WAKE_DURATION);
    }

    pub fn wake_until(&mut self, time: f64) {
        self.is_ordered = false;
        self.state_grace = self.state_grace.max(time);
        if !matches!(self.rules.state, SleepState::OutOfView | SleepState::OutOfViewOnceSeen) {
            self.rules.state = SleepState::Awake;
        }
    }

    pub fn hurt(&mut self, now: f64) {
        self.wake(now);
        self.zone_grace = now + WAKE_DURATION;
        self.rules.wait_for_script = false;
        self.rules.wait_till_seen = false;
    }
}

/// What is kept of a sleeper's body.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct SleepingBody {
    pub position: Vec3,
    pub faction: FactionId,
    pub radius: f32,
    pub height: f32,
    pub eye_height: f32,
    /// When it fell asleep.
    pub since: f64,
    pub is_by_zone_alone: bool,
}

impl SleepingBody {
    pub fn new(body: &Body, since: f64, is_by_zone_alone: bool) -> Self {
        let Body { position, faction, radius, height, eye_height, .. } = *body;
        Self { position, faction, radius, height, eye_height, since, is_by_zone_alone }
    }

    pub fn body(self, entity: EntityId) -> Body {
        let Self { position, faction, radius, height, eye_height, .. } = self;
        Body { entity, position, faction, radius, height, eye_height, ..Body::default() }
    }
}
