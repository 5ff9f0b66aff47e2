//! The part of a game's registry that its files are read by.

use std::any::Any;
use std::sync::Arc;

use ai::Catalog;
use engine_core::{Origin, Problem};
use serde::de::DeserializeOwned;

use super::parse_ron;
use crate::entity::{ClassInfo, Layout, Port};

/// Adds a controller or a leaf to a new catalog.
pub(crate) type NpcSetup = Arc<dyn Fn(&mut Catalog) + Send + Sync>;
/// What one of a game's own data files holds.
pub(crate) type Data = Box<dyn Any + Send + Sync>;

#[derive(Clone, Default)]
pub(crate) struct Definitions {
    pub classes: Vec<ClassInfo>,
    pub actor_inputs: Vec<Port>,
    pub npc_setups: Vec<NpcSetup>,
    pub map_passes: Vec<fn(&mut Layout)>,
    pub data_files: Vec<DataFile>,
    /// What a player or an NPC starts with, if its file names no weapons.
    pub default_weapon: Option<&'static str>,
}

/// A RON file of a game's own.
#[derive(Clone, Copy)]
pub(crate) struct DataFile {
    /// Its path under `assets/`.
    pub name: &'static str,
    /// Parses the file's text, which is `None` if there is no such file.
    pub parse: fn(Option<&str>, &Origin) -> Result<Data, Problem>,
}

impl DataFile {
    pub fn of<T: DeserializeOwned + Default + Send + Sync + 'static>(name: &'static str) -> Self {
        let parse = |text: Option<&str>, file: &Origin| match text {
            Some(text) => Ok(Box::new(parse_ron::<T>(text, file)?) as Data),
            None => Ok(Box::new(T::default()) as Data),
        };
        Self { name, parse }
    }
}

impl Definitions {
    /// Every input that an actor or a class has.
    pub fn inputs(&self) -> Vec<Port> {
        let of_classes = self.classes.iter().flat_map(ClassInfo::all_inputs);
        self.actor_inputs.iter().copied().chain(of_classes).collect()
    }

    pub fn class(&self, name: &str) -> Option<&ClassInfo> {
        self.classes.iter().find(|class| class.name == name)
    }
}
