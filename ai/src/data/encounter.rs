//! The formats of encounter files and of a level's rules.

use serde::{Deserialize, Serialize};

use super::reference::documented;
use super::source::{Amount, Name};

documented! {
    #[derive(Deserialize)]
    #[serde(deny_unknown_fields, rename = "Encounter")]
    pub struct EncounterFile {
        /// Seconds from the trigger until anything happens. Default: `0`.
        pub trigger_delay: Option<Amount>,
        /// What ends each wave. Default: `AllDead`.
        pub completion: Option<Completion<Amount>>,
        /// The waves, in order. Required.
        pub waves: Vec<WaveFile>,
        /// Entries that spawn as the encounter starts, each with a `route`. One that joins a fight
        /// during a wave counts toward that wave. Default: `[]`.
        #[serde(default)]
        pub patrols: Vec<EntryFile>,
    }
}

documented! {
    #[derive(Deserialize)]
    #[serde(deny_unknown_fields, rename = "Wave")]
    pub struct WaveFile {
        /// Seconds from the end of the last wave until this one. Default: `0`.
        pub delay: Option<Amount>,
        /// The NPCs of the wave. Required.
        pub entries: Vec<EntryFile>,
    }
}

documented! {
    #[derive(Deserialize)]
    #[serde(deny_unknown_fields, rename = "Entry")]
    pub struct EntryFile {
        /// The NPCs' class. Required.
        pub class: Name,
        /// How many to spawn. Default: `1`.
        pub count: Option<u32>,
        /// How many more to spawn for each player after the first. The sum is rounded down. Default: `0`.
        pub per_player: Option<Amount>,
        /// The tag of the spawn points to use; `yard` also matches `yard.scaffold`. Required.
        pub at: Name,
        /// A squad's name, or `"none"`. If left out, each wave is one squad for each faction in it.
        pub squad: Option<String>,
        /// Map keys for each NPC, such as `{"max_hp": 80}`. Default: `{}`.
        pub keys: Option<ron::Value>,
        /// What they do once spawned. If left out it is `Hunt`, unless there is a `route`.
        pub orders: Option<Orders<Name>>,
        /// The waypoint to patrol from.
        pub route: Option<Name>,
    }
}

documented! {
    #[derive(Deserialize)]
    #[serde(deny_unknown_fields, rename = "Rules")]
    pub struct RulesFile {
        /// Spawns wait while this many NPCs are about: those of encounters, and the level's own
        /// enemies that are awake. If left out there is no limit.
        pub max_alive: Option<std::num::NonZeroU32>,
        /// A wave that is sent when a message is published.
        pub reinforcements: Option<ReinforcementsFile>,
        /// The level's own music.
        #[serde(default)]
        pub music: Music,
    }
}

documented! {
    #[derive(Deserialize)]
    #[serde(deny_unknown_fields, rename = "Reinforcements")]
    pub struct ReinforcementsFile {
        /// The message that sends them. Default: `"alarm"`.
        pub on: Option<String>,
        /// How many times they can be sent. Default: `1`.
        pub times: Option<u32>,
        /// Seconds from the message until they spawn. Default: `0`.
        pub delay: Option<Amount>,
        /// The NPCs to send. Required.
        pub entries: Vec<EntryFile>,
    }
}

documented! {
    #[derive(Clone, Debug, Default, Serialize, Deserialize)]
    pub enum Completion<Seconds = f32> {
        /// None of the encounter's NPCs is left.
        #[default]
        AllDead,
        /// `AtMost(COUNT)`: No more than that many are left. They count toward the next wave.
        AtMost(u32),
        /// `After(SECONDS)`: That long has passed.
        After(Seconds),
        /// `Signal("NAME")`: The encounter gets that signal, or a message of that name is
        /// published.
        Signal(String),
    }
}

documented! {
    #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
    pub enum Orders<Tag = String> {
        /// They are told where the activator is, and told again whenever they are about to lose
        /// track, if they have a way there.
        Hunt,
        /// `Assault("TAG")`: They run to a spawn point with that tag, fighting on the way.
        Assault(Tag),
        /// They keep within 2 m of where they spawned.
        Hold,
    }
}

documented! {
    /// The names of a level's music, for the engine to play as the bus tells it.
    #[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
    #[serde(default, deny_unknown_fields)]
    #[non_exhaustive]
    pub struct Music {
        /// The music from the start, and after `combat.ended`.
        pub calm: Option<String>,
        /// The music after `combat.started`.
        pub combat: Option<String>,
    }
}
