//! The sounds and models that the data files name.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{MutexGuard, PoisonError};

use ai::{Archetype, NpcDefinition};
use engine_core::assets::sound_name;
use engine_core::{Origin, Problem, files};

use super::{Character, Content, NPC_PREFIX, problem, weapon_in};

/// What has been learned from the disk, since thousands of entities may ask the same.
#[derive(Debug, Default)]
pub(super) struct Learned {
    sounds: BTreeSet<String>,
    /// The name and the seconds of each clip of a class of NPC.
    clips: BTreeMap<String, Result<Vec<(String, f32)>, Problem>>,
}

impl Content {
    /// Whether `assets/sounds/` has a sound of this name, or variations of one.
    pub fn check_sound(&self, name: &str) -> Result<(), String> {
        let known = &mut self.learned().sounds;
        if !known.contains(name) {
            // It may have been added during the game.
            let files = ["ogg", "wav"].into_iter().flat_map(|it| self.folder.list("sounds", it));
            *known = files.map(|(stem, _)| sound_name(&stem).to_owned()).collect();
        }
        let unknown = || ai::unknown("sound", name, known.iter().map(String::as_str));
        known.contains(name).then_some(()).ok_or_else(unknown)
    }

    /// In seconds, of a clip in the model of an NPC's class.
    pub fn clip_length(&self, class: &str, name: &str) -> Result<f32, String> {
        let clips = &mut self.learned().clips;
        let clips = clips.entry(class.to_owned()).or_insert_with(|| {
            let body = self.character(class)?;
            Ok(body.model.clips.iter().map(|it| (it.name().to_owned(), it.duration())).collect())
        });
        let clips = clips.as_ref().map_err(Problem::to_string)?;
        let unknown = || ai::unknown("clip", name, clips.iter().map(|it| it.0.as_str()));
        clips.iter().find(|it| it.0 == name).map(|it| it.1).ok_or_else(unknown)
    }

    fn learned(&self) -> MutexGuard<'_, Learned> {
        self.learned.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The cause to report, if there is no such file.
    pub(crate) fn missing_model(&self, name: &str) -> Option<String> {
        (!files::exists(&self.folder.asset(name))).then(|| {
            let known = self.folder.list("models", "glb");
            let known: Vec<_> = known.keys().map(|stem| format!("models/{stem}.glb")).collect();
            ai::unknown("model", name, known.iter().map(String::as_str))
        })
    }

    pub(super) fn check_held_models(&self) -> Result<(), Problem> {
        let files = self
            .files
            .keys()
            .filter_map(|file| Some((file.as_str(), &self.weapons[&weapon_in(file)?])))
            .flat_map(|(file, weapon)| weapon.models().map(move |model| (file, model)));
        for (file, model) in files.chain([("grenade.ron", self.grenade.model.as_str())]) {
            if let Some(cause) = self.missing_model(model) {
                return Err(self.where_written(file, model).problem(cause));
            }
        }
        Ok(())
    }

    /// The body of an NPC's class, read from its files.
    pub fn character(&self, class: &str) -> Result<Character, Problem> {
        let unknown = || Origin::file(self.folder.asset("npcs")).problem(self.unknown_class(class));
        let archetype = self.archetype(class).ok_or_else(unknown)?;
        Character::read(&self.folder, &archetype.definition, &|name, cause| {
            problem(archetype.error_about(name, cause))
        })
    }

    /// What an archetype names in its model must be there. A model of which it names nothing is read when it is drawn.
    pub(super) fn check_model(&self, archetype: &Archetype) -> Result<(), Problem> {
        let NpcDefinition { model_path, animations, rig, .. } = &archetype.definition;
        if let Some(cause) = self.missing_model(model_path) {
            return Err(problem(archetype.error_about(model_path, cause)));
        } else if (animations, rig) != (&Default::default(), &Default::default()) {
            self.character(&format!("{NPC_PREFIX}{}", archetype.name))?;
        }
        Ok(())
    }
}
