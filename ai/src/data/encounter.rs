//! The formats of encounter files and of a level's rules.

use serde::{Deserialize, Serialize};

use super::source::{Amount, Name};

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename = "Encounter")]
pub struct EncounterFile {
    pub trigger_delay: Option<Amount>,
    pub completion: Option<Completion<Amount>>,
    pub waves: Vec<WaveFile>,
    #[serde(default)]
    pub patrols: Vec<EntryFile>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename = "Wave")]
pub struct WaveFile {
    pub delay: Option<Amount>,
    pub entries: Vec<EntryFile>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename = "Entry")]
pub struct EntryFile {
    pub class: Name,
    pub count: Option<u32>,
    pub at: Name,
    pub squad: Option<String>,
    pub keys: Option<ron::Value>,
    pub orders: Option<Orders<Name>>,
    pub route: Option<Name>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename = "Rules")]
pub struct RulesFile {
    pub max_alive: Option<std::num::NonZeroU32>,
    pub reinforcements: Option<ReinforcementsFile>,
    #[serde(default)]
    pub music: Music,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename = "Reinforcements")]
pub struct ReinforcementsFile {
    pub on: Option<String>,
    pub times: Option<u32>,
    pub delay: Option<Amount>,
    pub entries: Vec<EntryFile>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub enum Completion<Seconds = f32> {
    #[default]
    AllDead,
    AtMost(u32),
    After(Seconds),
    Signal(String),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Orders<Tag = String> {
    Hunt,
    Assault(Tag),
    Hold,
}

/// The names of a level's music, for the engine to play as the bus tells it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Music {
    /// From the start, and after `combat.ended`.
    pub calm: Option<String>,
    /// After `combat.started`.
    pub combat: Option<String>,
}
