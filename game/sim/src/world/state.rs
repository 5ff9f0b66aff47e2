//! What a save holds of a world.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use ai::EntityId;
use engine_core::light::Lighting;
use engine_core::physics::BodySize;
use engine_core::units::Angles;
use glam::{Quat, Vec3};
use serde::{Deserialize, Serialize};

use super::lamps::LampGroup;
use super::logic::PropEntity;
use super::{
    Blast, LiveCloud, LiveGrenade, Score, Travellers, Verdict, awake, lag, outputs, props,
};
use crate::actor::Actor;
use crate::components::Components;

/// The console variables that change the simulation.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Rules {
    /// `ai_notarget`, `ai_disable`, `ai_sleep` and `difficulty`.
    pub ai: ai::Settings,
    /// Players take no damage.
    pub god: bool,
    /// Players fly through walls.
    pub noclip: bool,
    /// The game's own variables that have been set, by name.
    pub(crate) variables: BTreeMap<String, f32>,
}

/// A console variable that a game adds, as a [`cvar`](crate::Registry::cvar) or a [`setting`](crate::Registry::setting).
#[derive(Clone, Copy, Debug)]
pub struct Variable {
    /// What the user types, in lower case.
    pub name: &'static str,
    /// What it does, with its unit.
    pub help: &'static str,
    /// The variable's value until it is set.
    pub default: f32,
    /// The least and the most that it can be.
    pub range: [f32; 2],
}

/// The values of a game's own [settings](crate::Registry::setting).
#[derive(Clone, Debug, Default, PartialEq)]
pub struct GameSettings(pub(crate) BTreeMap<&'static str, f32>);

impl GameSettings {
    /// The value of one, which is its default until it is set.
    pub fn get(&self, setting: Variable) -> f32 {
        self.0.get(setting.name).copied().unwrap_or(setting.default)
    }

    pub(crate) fn raise(&mut self, setting: &'static str, value: f32) {
        let best = self.0.entry(setting).or_insert(value);
        *best = best.max(value);
    }
}

/// Everything that changes, but for the AI. Saves hold the fields by name, so a renamed field needs
/// `#[serde(rename)]`.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct State {
    pub tick: u64,
    pub seed: u64,
    pub rules: Rules,
    pub last_id: u32,
    /// The living actors that are awake. A tick visits only these.
    pub actors: awake::Awake,
    pub sleepers: BTreeMap<EntityId, Actor>,
    /// The sleepers that have changed since the NPCs last thought.
    #[serde(rename = "stirred")]
    pub changed_sleepers: BTreeSet<EntityId>,
    /// The sleepers that stand on something that may move.
    pub sleeping_riders: BTreeSet<EntityId>,
    /// The dead players, and the latest dead NPCs.
    pub corpses: BTreeMap<EntityId, Actor>,
    /// The dead NPCs, the earliest first.
    #[serde(rename = "obituaries")]
    pub death_order: VecDeque<EntityId>,
    /// The last number given to each stem of a made-up name.
    pub name_counts: BTreeMap<String, u64>,
    /// The names that encounters will give to NPCs.
    pub promised_names: BTreeSet<String>,
    pub grenades: Vec<LiveGrenade>,
    pub clouds: Vec<LiveCloud>,
    /// The blasts that are about to go off.
    pub blasts: Vec<Blast>,
    /// The entities that are not actors, in order of id.
    pub props: Vec<PropEntity>,
    /// How far each part of the scene is from where the map has it. Those past the level's models
    /// are obstacles.
    pub offsets: Vec<Vec3>,
    /// The parts that are turned. Each is turned about the origin, and then moved by its offset.
    pub rotations: BTreeMap<usize, Quat>,
    /// The gates of the navigation meshes that NPCs cannot pass.
    pub closed_gates: BTreeSet<usize>,
    /// The gates of the lifts that riders want raised.
    pub called_lifts: BTreeSet<usize>,
    /// What props will be told next tick.
    pub messages: Vec<props::Message>,
    /// Inputs on their way. None arrives in the pass that sent it, so a loop cannot hang a tick.
    pub deliveries: Vec<outputs::Delivery>,
    /// Each size of body that a navigation mesh has been wanted for.
    pub body_sizes: Vec<BodySize>,
    pub flags: BTreeSet<String>,
    /// Who came from the last level, for a restart.
    pub arrivals: Option<Travellers>,
    pub music: ai::Music,
    /// Whether the bus has last said that a combat started.
    pub is_in_combat: bool,
    /// It changes only when a lamp is spawned.
    pub lighting: Lighting,
    /// Those of its groups from 1 on.
    pub lamp_groups: Vec<LampGroup>,
    pub score: Score,
    pub verdict: Option<Verdict>,
    /// What last killed a player or lost the game, as headings and words.
    pub defeat: Vec<(String, String)>,
    /// The tick in which each dead player comes back.
    pub respawns: BTreeMap<EntityId, u64>,
    /// The nicknames of those who are sharing the game, and the players of those who have left it.
    pub party: Vec<String>,
    pub absent: BTreeMap<String, Actor>,
    /// Where the NPCs were after each of the last ticks of a shared game, the latest first.
    pub recent_poses: VecDeque<Vec<lag::Pose>>,
    pub components: Components,
    pub title_camera: Option<(Vec3, Angles)>,
    /// Where players begin, and whether that came from a real `info_player_start`.
    pub start: Option<((Vec3, Angles), bool)>,
}
