//! The sounds and models that the data files name.

use ai::{Archetype, NpcDefinition};
use engine_core::assets::sound_name;
use engine_core::{Origin, Problem, files, text};

use super::{Content, NPC_PREFIX, problem, weapon_in};
use crate::Character;

impl Content {
    /// Whether `assets/sounds/` has a sound of this name, or variations of one.
    pub(crate) fn check_sound(&self, name: &str) -> Result<(), String> {
        let files = ["ogg", "wav"].into_iter().flat_map(|it| self.folder.list("sounds", it));
        let stems: Vec<String> = files.map(|(stem, _)| stem).collect();
        let known = || stems.iter().map(|stem| sound_name(stem));
        known()
            .any(|it| it == name)
            .then_some(())
            .ok_or_else(|| text::unknown("sound", name, known()))
    }

    /// The cause to report, if there is no such file.
    pub(crate) fn missing_model(&self, name: &str) -> Option<String> {
        (!files::exists(&self.folder.asset(name))).then(|| {
            let known = self.folder.list("models", "glb");
            let known: Vec<_> = known.keys().map(|stem| format!("models/{stem}.glb")).collect();
            text::unknown("model", name, known.iter().map(String::as_str))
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
