//! The parts of a mind, and how it starts and restarts.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::duty::Duty;
use super::sleep::Sleep;
use super::tactics::{Breacher, CoverState, Escort, Searcher, Stalemate};
use super::tree::{Blackboard, TreeState};
use crate::api::{Body, Damage, FactionId, NpcDefinition, Signal, Transition};
use crate::combat::Gunner;
use crate::movement::{Dodge, Motor, TurnLimit, Wanderer};
use crate::perception::{
    Alertness, Memory, Observer, PerceptionEntry, Ranges, Senses, Surroundings,
};
use crate::random::Random;
use crate::social::Voice;

/// A body that looks further from where it was told to than the angle with this cosine has been
/// turned by the engine, and the hips follow.
const TURNED_BY_ENGINE: f32 = 0.95;

/// Something for the controller to hear of before its next tick.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Notification {
    #[serde(rename = "Wound")]
    Damage(Damage),
    Signal(Signal),
}

/// A report that takes time to make.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Call {
    /// Where the trouble is.
    pub position: Vec3,
    /// When it is finished.
    pub due: f64,
}

/// Everything about one NPC that changes and is saved.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Mind {
    pub name: String,
    pub definition: Arc<NpcDefinition>,
    /// The state whose hooks are running.
    pub state: String,
    /// The state that it is said to be in, which a tree may name for itself, and since when.
    pub shown_state: String,
    pub state_began: f64,
    pub is_in_combat: bool,
    /// Its initial state, in which it keeps to its routine.
    pub resting_state: String,
    /// Whether its archetype puts it in the players' squad.
    pub is_born_companion: bool,
    pub has_spawned: bool,
    /// False until the initial state has been entered, which a restart does again.
    pub has_started: bool,
    pub next_state: Option<Transition>,
    pub inbox: Vec<Notification>,
    /// The mistakes that have been reported, since each would come again every tick.
    #[serde(rename = "complaints")]
    pub reported_errors: Vec<String>,
    /// The player whose orders it last had.
    pub leader: Option<crate::api::EntityId>,
    pub is_invincible: bool,
    /// Whether its body was down in the last tick.
    pub is_down: bool,
    /// What it has said, in this tick, that it is doing.
    pub role: Option<String>,
    /// The factions that it has befriended by changing sides of its own accord.
    pub chosen_friends: Vec<FactionId>,
    pub random: Random,
    pub senses: Senses,
    pub memory: Memory,
    pub motor: Motor,
    pub wanderer: Wanderer,
    pub gunner: Gunner,
    pub dodge: Dodge,
    pub escort: Escort,
    #[serde(rename = "holding")]
    pub cover_state: CoverState,
    /// The last cover that it could not get to, or fire from.
    #[serde(rename = "spoilt_cover")]
    pub failed_cover: Option<Vec3>,
    pub searcher: Searcher,
    pub breacher: Breacher,
    pub stalemate: Stalemate,
    /// What it is saying on its radio.
    pub call: Option<Call>,
    /// The earliest time at which it calls in a fight again.
    pub next_call: f64,
    /// Its torch is on until this time.
    pub torch_until: f64,
    pub voice: Voice,
    #[serde(rename = "slumber")]
    pub sleep: Sleep,
    pub duty: Duty,
    /// Seconds that it has been fighting a player or a friend of one.
    pub fought_for: f32,
    pub blackboard: Blackboard,
    /// The progress of each state's tree.
    pub trees: BTreeMap<String, TreeState>,
    /// This tick's most important point to look at, and its priority.
    pub look_target: Option<(Vec3, f32)>,
    /// Where the hips face.
    pub facing: Vec3,
    #[serde(rename = "gaze")]
    pub turn_limit: TurnLimit,
    /// Where it last told its body to look.
    pub last_look: Option<Vec3>,
}

impl Mind {
    /// Puts it at the start of `state`, which the next tick enters.
    pub fn begin(&mut self, state: &str, now: f64) {
        self.resting_state = state.to_owned();
        self.shown_state = state.to_owned();
        self.state_began = now;
        self.abandon_state();
        // The state that would have undone these may be gone.
        self.motor.is_held = false;
        self.gunner.is_held = false;
        self.is_invincible = false;
    }

    /// Drops what it was doing. Its next thought will enter its initial state.
    pub fn abandon_state(&mut self) {
        self.state.clone_from(&self.resting_state);
        self.has_started = false;
        self.is_in_combat = false;
        self.next_state = None;
        self.trees.clear();
        self.motor.stop();
        self.motor.face = None;
    }

    /// So that a crowd does not all look on the same tick.
    pub fn stagger_senses(&mut self) {
        self.senses.until_next_pass =
            self.random.between(0.0..self.definition.perception_tick_rate);
    }

    /// Reads its home and facing from its body, at the start of a tick.
    pub fn sync_with_body(&mut self, body: &Body) {
        self.wanderer.home.get_or_insert(body.position);
        if self.last_look.is_none_or(|look| look.dot(body.look) < TURNED_BY_ENGINE) {
            self.facing = body.look.with_y(0.0).normalize_or(Vec3::Z);
        }
        self.wanderer.outlook.get_or_insert(self.facing);
    }

    /// An alarmed NPC sees further, and one that is fired on from out of range fires back.
    pub fn ranges(&self, body: &Body) -> Ranges {
        let NpcDefinition { sight_range, attack_range, alert_range_factor, .. } = *self.definition;
        let factor = |applies: bool| if applies { alert_range_factor } else { 1.0 };
        let is_alarmed = self.memory.suspicion.alertness() == Alertness::Alarmed;
        let is_far = |threat: &PerceptionEntry| {
            threat.last_known_position.distance_squared(body.position) > attack_range * attack_range
        };
        let is_outranged =
            self.memory.under_attack > 0.0 && self.memory.threats.first().is_some_and(is_far);
        Ranges {
            sight: if self.sleep.rules.long_visibility {
                f32::INFINITY
            } else {
                sight_range * factor(is_alarmed)
            },
            attack: attack_range * factor(is_outranged),
        }
    }

    pub fn observer<'a>(&'a self, body: &'a Body, around: &'a Surroundings) -> Observer<'a> {
        let ranges = self.ranges(body);
        Observer { body, definition: &self.definition, ranges, around }
    }

    /// Whether its senses work, and its squad's reports reach it.
    pub fn is_attentive(&self) -> bool {
        self.sleep.is_attentive() && !self.duty.is_scripted() && !self.is_down
    }

    /// Whether it knows of a threat, remembers a noise, or is still investigating one.
    pub fn is_alert(&self) -> bool {
        !self.memory.threats.is_empty()
            || self.memory.heard.is_some()
            || self.shown_state == "investigate"
    }

    pub fn receive(&mut self, signal: Signal) {
        self.inbox
            .push(Notification::Signal(Signal { name: signal.name.to_lowercase(), ..signal }));
    }

    pub fn receive_damage(&mut self, damage: Damage) {
        self.inbox.push(Notification::Damage(damage));
    }
}
