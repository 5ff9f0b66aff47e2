//! A kind of NPC: a controller, with whatever a chain of files has changed.

use std::collections::BTreeMap;
use std::fmt::Display;

use serde::Deserialize;

use super::overrides::Overrides;
use crate::api::{FactionManager, NpcDefinition};
use crate::behaviour::SetupOverrides;
use crate::data::{Amount, Name, Source, documented};
use crate::error::{Error, unknown};
use crate::social::BarkLine;
use crate::tree::TreeLibrary;

/// A kind of NPC, from a [`Catalog`](crate::Catalog): all that an engine needs to make its body.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Archetype {
    /// In lower case: its file's name, or else its controller's.
    pub name: String,
    /// A line that describes it to a level designer.
    pub help: String,
    /// Its controller's stats, with the overrides.
    pub definition: NpcDefinition,
    /// The name of its side; `grunts` unless a file says.
    pub faction: String,
    /// The squad that it starts in, if a file says. `none` asks the engine not to find it one.
    pub squad: Option<String>,
    /// The engine's names of its weapons, the first equipped; `None` leaves the choice to the
    /// engine.
    pub weapons: Option<Vec<String>>,
    /// How many grenades it starts with.
    pub grenades: u32,
    /// The engine's name for their kind; `None` leaves the choice to the engine.
    pub grenade: Option<String>,
    /// The share of each type of damage that it is spared: 1 is all, and less than 0 is a weakness.
    pub resistances: BTreeMap<String, f32>,
    /// If it is a boss, the name to show over its health while it fights.
    pub title: Option<String>,
    /// The actions that its tree names, each with its argument.
    actions: Vec<(String, String)>,
    pub(crate) controller: String,
    pub(super) setup: SetupOverrides,
    /// Where it was declared, and where each weapon, model and clip was named, as blank errors.
    origin: Error,
    mentions: BTreeMap<String, Error>,
}

documented! {
    /// One `npcs/NAME.ron`.
    #[derive(Debug, Default, Deserialize)]
    #[serde(default, deny_unknown_fields, rename = "Archetype")]
    pub struct ArchetypeFile {
        /// Another archetype, from which it takes all that it does not say.
        pub parent: Option<Name>,
        /// The name of a controller that the game has registered.
        pub controller: Option<Name>,
        /// A file of `trees/`, which is then its whole mind, whatever its parent's was. If the same
        /// file names a `controller`, or is named after one, that one's initial state runs the
        /// tree.
        pub tree: Option<Name>,
        /// A line that describes it to a level designer.
        help: Option<String>,
        /// Its side. Default: `"grunts"`.
        faction: Option<Name>,
        /// Its squad; `"none"` keeps it alone. If left out, the game chooses.
        squad: Option<String>,
        /// The names of its weapons, the first in hand. If left out, the game chooses.
        weapons: Option<Vec<Name>>,
        /// How many grenades it carries. Default: `0`.
        grenades: Option<u32>,
        /// The name of their kind. If left out, the game chooses.
        grenade: Option<Name>,
        /// The share of each type of damage that it is spared, as in `{"fire": 1, "blast": -0.5}`: 1 is all of it,
        /// and less than 0 is a weakness. `"all"` stands for any type that is not listed. Default: `{}`.
        resistances: BTreeMap<Name, f32>,
        /// Makes it a boss: while it fights, this name and its health are shown.
        title: Option<String>,
        /// Changes to its controller's stats. Default: `()`.
        overrides: Overrides,
        /// For each category, a list of lines that replace the controller's. Default: `{}`.
        barks: BTreeMap<String, Vec<BarkFile>>,
        /// The categories that skip the cooldowns and interrupt. Default: `[]`.
        urgent_barks: Vec<String>,
    }
}

documented! {
    #[derive(Debug, Deserialize)]
    #[serde(deny_unknown_fields)]
    pub struct BarkFile {
        /// The words. Required.
        text: String,
        /// The recording to play. A line without one is shown as a caption.
        #[serde(default)]
        audio: Option<Name>,
        /// How often it is picked, against the others of its category; 0 is never. Default: `1`.
        #[serde(default)]
        weight: Option<Amount>,
    }
}

impl Archetype {
    /// For an engine's own checks: an error at the place where the archetype names a weapon,
    /// a model, a clip, a node or a recording.
    pub fn error_about(&self, name: &str, cause: impl Display) -> Error {
        let place = self.mentions.get(name).unwrap_or(&self.origin);
        Error { cause: cause.to_string(), ..place.clone() }
    }

    /// What its tree gives to an action: for `equip`, the names of weapons.
    pub fn arguments_of(&self, action: &str) -> impl Iterator<Item = &str> {
        self.actions
            .iter()
            .filter(move |(leaf, _)| leaf == action)
            .map(|(_, argument)| argument.as_str())
    }

    /// The recordings that its own files name for its barks.
    pub fn recordings(&self) -> impl Iterator<Item = &str> {
        self.setup.lines.by_category.values().flatten().filter_map(|line| line.audio.as_deref())
    }

    /// Fails, with the place and the nearest valid name, unless `name` is one of `known`.
    pub fn check_name(&self, kind: &str, name: &str, known: &[&str]) -> Result<(), Error> {
        if known.contains(&name) {
            Ok(())
        } else {
            Err(self.error_about(name, unknown(kind, name, known)))
        }
    }

    pub(super) fn plain(name: &str, controller: &str, definition: NpcDefinition) -> Self {
        Self {
            name: name.to_owned(),
            help: String::new(),
            definition,
            faction: "grunts".to_owned(),
            squad: None,
            weapons: None,
            grenades: 0,
            grenade: None,
            resistances: BTreeMap::new(),
            title: None,
            actions: Vec::new(),
            controller: controller.to_owned(),
            setup: SetupOverrides::default(),
            origin: Error::new(name, ""),
            mentions: BTreeMap::new(),
        }
    }

    pub(super) fn subject(&self) -> &str {
        &self.origin.subject
    }

    /// Applies one file, on top of what its parents said.
    pub(super) fn inherit(
        &mut self,
        source: &Source,
        file: &ArchetypeFile,
        factions: &FactionManager,
        library: &TreeLibrary,
    ) -> Result<(), Error> {
        self.origin = source.error("");
        file.overrides.apply(&mut self.definition);
        let recordings = file.barks.values().flatten().filter_map(|line| line.audio.as_ref());
        for name in file.overrides.names().chain(recordings) {
            self.mentions.insert(name.text.clone(), source.error_at(name, ""));
        }
        if let Some(name) = &file.faction {
            let found = factions.find(&name.text);
            found.map_err(|error| source.error_at(name, error.cause))?;
            self.faction = name.text.to_lowercase();
        }
        if file.controller.is_some() {
            self.setup.tree = None;
            self.actions.clear();
        }
        if let Some(name) = &file.tree {
            let found = library.tree(&name.text).map_err(|cause| source.error_at(name, cause))?;
            self.setup.tree = Some(found.clone());
            self.actions.clear();
            for (action, place) in found.actions() {
                if let [leaf, argument] = Vec::from_iter(action.split_whitespace())[..] {
                    self.actions.push((leaf.to_owned(), argument.to_owned()));
                    self.mentions.entry(argument.to_owned()).or_insert(place);
                }
            }
        }
        if let Some(names) = &file.weapons {
            self.weapons = Some(names.iter().map(|name| name.text.to_lowercase()).collect());
            self.mentions.extend(
                names.iter().map(|name| (name.text.to_lowercase(), source.error_at(name, ""))),
            );
        }
        if let Some(squad) = &file.squad {
            self.squad = Some(squad.trim().to_lowercase()).filter(|squad| !squad.is_empty());
        }
        if let Some(help) = &file.help {
            self.help.clone_from(help);
        }
        if let Some(name) = &file.grenade {
            self.mentions.insert(name.text.to_lowercase(), source.error_at(name, ""));
            self.grenade = Some(name.text.to_lowercase());
        }
        for (kind, share) in &file.resistances {
            if !(-1000.0..=1.0).contains(share) {
                return Err(source.error_at(kind, "a resistance is from -1000 to 1"));
            }
            self.mentions.insert(kind.text.to_lowercase(), source.error_at(kind, ""));
            self.resistances.insert(kind.text.to_lowercase(), *share);
        }
        self.title = file.title.clone().or(self.title.take());
        self.grenades = file.grenades.unwrap_or(self.grenades);
        for (category, lines) in &file.barks {
            self.setup
                .lines
                .by_category
                .insert(category.to_lowercase(), lines.iter().map(BarkFile::bark).collect());
        }
        self.setup
            .lines
            .urgent
            .extend(file.urgent_barks.iter().map(|category| category.to_lowercase()));
        Ok(())
    }
}

impl BarkFile {
    fn bark(&self) -> BarkLine {
        let mut line =
            BarkLine::new(&self.text, self.audio.as_ref().map(|audio| audio.text.as_str()));
        line.weight(self.weight.map_or(1.0, |weight| weight.0));
        line
    }
}
