//! The sounds and models that the data files name.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{MutexGuard, PoisonError};

use ai::{Archetype, NpcDefinition};
use engine_core::assets::sound_name;
use engine_core::{Origin, Problem, files};

use super::damage_types::{ALL, BLAST, BULLET, HAZARD, MELEE};
use super::{Character, Content, NPC_PREFIX, Weapon, problem};

/// What has been read from the disk, since thousands of entities may ask for the same thing.
#[derive(Debug, Default)]
pub(super) struct AssetCache {
    sounds: BTreeSet<String>,
    /// The name and the seconds of each clip of a class of NPC.
    clips: BTreeMap<String, Result<Vec<(String, f32)>, Problem>>,
}

impl Content {
    /// Whether `assets/sounds/` has a sound of this name, or variations of one.
    pub fn check_sound(&self, name: &str) -> Result<(), String> {
        let known = &mut self.asset_cache().sounds;
        if !known.contains(name) {
            // It may have been added during the game.
            let files = self.folder.sounds("sounds");
            *known = files.map(|(stem, _)| sound_name(&stem).to_owned()).collect();
        }
        if known.contains(name) {
            Ok(())
        } else {
            Err(ai::unknown("sound", name, known.iter().map(String::as_str)))
        }
    }

    /// The length in seconds of a clip in the model of an NPC's class.
    pub fn clip_length(&self, class: &str, name: &str) -> Result<f32, String> {
        let clips = &mut self.asset_cache().clips;
        let clips = clips.entry(class.to_owned()).or_insert_with(|| {
            let body = self.character(class)?;
            Ok(body
                .model
                .clips
                .iter()
                .map(|clip| (clip.name().to_owned(), clip.duration()))
                .collect())
        });
        let clips = clips.as_ref().map_err(Problem::to_string)?;
        let unknown = || ai::unknown("clip", name, clips.iter().map(|(clip, _)| clip.as_str()));
        clips.iter().find(|(clip, _)| clip == name).map(|(_, seconds)| *seconds).ok_or_else(unknown)
    }

    pub(super) fn stamp_of_art(&self) -> u64 {
        let paths = self
            .folder
            .asset("")
            .read_dir()
            .into_iter()
            .flatten()
            .flatten()
            .map(|entry| entry.path());
        let mut paths = Vec::from_iter(
            paths.filter(|path| !["sounds", "voices"].iter().any(|name| path.ends_with(name))),
        );
        paths.sort();
        let all = paths
            .into_iter()
            .flat_map(|path| if path.is_dir() { files::under(&path) } else { [path].into() });
        files::stamp(all.filter(|path| {
            !["ron", "ftl", "cfg"].iter().any(|ending| files::has_extension(path, ending))
        }))
    }

    /// Whether a map is built the same with either: they have the same art, materials and classes.
    pub(crate) fn builds_as(&self, other: &Self) -> bool {
        let is_same =
            |((name, text), (other_name, other_text)): ((&String, &String), (&String, &String))| {
                name == other_name
                    && (text == other_text
                        || !name.starts_with("materials/") && name != "aliases.ron")
            };
        self.art_stamp == other.art_stamp
            && self.files.len() == other.files.len()
            && self.files.iter().zip(&other.files).all(is_same)
    }

    /// Whether every class has the same model in both, and the same clips are asked of it.
    pub fn has_bodies_of(&self, other: &Self) -> bool {
        let is_alike = |(a, b): (&Archetype, &Archetype)| {
            look_alike(&a.definition, &b.definition)
                && Vec::from_iter(a.arguments_of("play")) == Vec::from_iter(b.arguments_of("play"))
        };
        self.builds_as(other)
            && self.player.body == other.player.body
            && self.npcs.archetypes().zip(other.npcs.archetypes()).all(is_alike)
    }

    fn asset_cache(&self) -> MutexGuard<'_, AssetCache> {
        self.asset_cache.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The error to report if there is no model of this name.
    pub(crate) fn missing_model(&self, name: &str) -> Option<String> {
        if files::exists(&self.folder.asset(name)) {
            return None;
        }
        let known = self.folder.list("models", "glb");
        let known: Vec<_> = known.keys().map(|stem| format!("models/{stem}.glb")).collect();
        Some(ai::unknown("model", name, known.iter().map(String::as_str)))
    }

    /// The glTF files that weapons, grenades and the classes of files name.
    pub fn item_models(&self) -> impl Iterator<Item = &str> {
        let grenades = self.grenades.values().map(|grenade| &*grenade.model);
        let filed = self.filed_classes.values().map(|class| &*class.model);
        self.weapons.values().flat_map(Weapon::models).chain(grenades).chain(filed)
    }

    /// Checks that those are there. Returns a warning for each sound of a cloud that is not.
    pub(super) fn check_named_files(&self) -> Result<Vec<Problem>, Problem> {
        let problem = |name: &str, cause: String| {
            let written = self.files.iter().find(|(_, text)| text.contains(&format!("\"{name}\"")));
            written
                .map_or(Origin::file(self.folder.asset(name)), |(file, _)| {
                    self.where_written(file, name)
                })
                .problem(cause)
        };
        if let Some(missing) =
            self.item_models().find_map(|name| Some(problem(name, self.missing_model(name)?)))
        {
            return Err(missing);
        }
        let projectiles =
            self.weapons.values().filter_map(|weapon| weapon.projectile.as_ref()?.cloud.as_ref());
        let clouds = self.grenades.values().flat_map(|grenade| &grenade.cloud).chain(projectiles);
        let sounds = clouds.filter_map(|cloud| cloud.sound.as_deref());
        Ok(sounds.filter_map(|name| Some(problem(name, self.check_sound(name).err()?))).collect())
    }

    /// Warns of a resistance to a type of damage that is nearly one that something deals. A map may deal any other.
    pub(super) fn check_resistances(&mut self) {
        let dealt = self
            .weapons
            .values()
            .map(|weapon| &weapon.damage_type)
            .chain(self.grenades.values().map(|grenade| &grenade.damage_type));
        let known =
            Vec::from_iter(dealt.map(String::as_str).chain([ALL, BLAST, BULLET, HAZARD, MELEE]));
        for npc in self.npcs.archetypes() {
            let errors = npc
                .resistances
                .keys()
                .filter_map(|kind| npc.check_name("type of damage", kind, &known).err());
            self.warnings.extend(errors.filter(|error| error.cause.ends_with('?')).map(problem));
        }
    }

    /// The body of an NPC's class, read from its files.
    pub fn character(&self, class: &str) -> Result<Character, Problem> {
        let unknown = || Origin::file(self.folder.asset("npcs")).problem(self.unknown_class(class));
        let archetype = self.archetype(class).ok_or_else(unknown)?;
        Character::read(
            &self.folder,
            &archetype.definition,
            &self.npcs.default_model,
            &|name, cause| problem(archetype.error_about(name, cause)),
        )
    }

    /// Checks that the clips and joints that an archetype names are in its model. If it names none,
    /// the model is not read.
    pub(super) fn check_model(&self, archetype: &Archetype) -> Result<(), Problem> {
        let NpcDefinition { model_path, animations, rig, .. } = &archetype.definition;
        if model_path.is_empty() {
            let cause = "it needs a `model_path`, since the game has no `default_model`";
            return Err(problem(archetype.error_about(model_path, cause)));
        } else if let Some(cause) = self.missing_model(model_path) {
            return Err(problem(archetype.error_about(model_path, cause)));
        } else if (animations, rig) != (&Default::default(), &Default::default()) {
            self.character(&format!("{NPC_PREFIX}{}", archetype.name))?;
        }
        for clip in archetype.arguments_of("play") {
            let found = self.clip_length(&format!("{NPC_PREFIX}{}", archetype.name), clip);
            found.map_err(|cause| problem(archetype.error_about(clip, cause)))?;
        }
        Ok(())
    }
}

/// Whether two kinds of NPC can be drawn with one body.
pub fn look_alike(a: &NpcDefinition, b: &NpcDefinition) -> bool {
    let numbers = |of: &NpcDefinition| {
        [of.scale, of.bounds.height, of.creep_speed, of.walk_speed, of.run_speed, of.sprint_speed]
    };
    (&a.model_path, &a.animations, &a.rig, numbers(a))
        == (&b.model_path, &b.animations, &b.rig, numbers(b))
}
