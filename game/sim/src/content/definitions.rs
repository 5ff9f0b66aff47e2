//! The part of a game's registry that its files are read by.

use std::any::Any;
use std::sync::Arc;

use ai::{Catalog, Documented, ReferenceRow};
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
    /// The kind of grenade that anyone has who names none.
    pub default_grenade: Option<&'static str>,
    pub class_folders: Vec<ClassFolder>,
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

/// A data file that defines a class of entity. See [`Registry::class_folder`](crate::Registry::class_folder).
pub trait ClassFile: Documented + DeserializeOwned + Send + Sync + 'static {
    /// What the editor and `help` say of the class.
    fn help(&self) -> &str;

    /// Its glTF file under `assets/`.
    fn model(&self) -> &str;

    /// The lines of it that a player reads.
    fn lines(&self) -> Vec<String>;
}

/// A folder of `assets/` in which each file is a class.
#[derive(Clone, Copy)]
pub(crate) struct ClassFolder {
    pub name: &'static str,
    /// The class that they share, such as `item_*`.
    pub class: &'static str,
    pub rows: fn() -> Vec<ReferenceRow>,
    pub parse: fn(&str, &Origin, &'static str) -> Result<FiledClass, Problem>,
}

/// What one such file holds.
pub(crate) struct FiledClass {
    pub class: &'static str,
    pub help: String,
    pub model: String,
    pub lines: Vec<String>,
    pub data: Data,
}

impl ClassFolder {
    pub fn of<T: ClassFile>(name: &'static str, class: &'static str) -> Self {
        let parse = |text: &str, file: &Origin, class| {
            let data = parse_ron::<T>(text, file)?;
            Ok(FiledClass {
                class,
                help: data.help().to_owned(),
                model: data.model().to_owned(),
                lines: data.lines(),
                data: Box::new(data),
            })
        };
        Self { name, class, rows: T::rows, parse }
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
