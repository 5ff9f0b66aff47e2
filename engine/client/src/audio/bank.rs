//! Every sound, decoded once at the start.

use std::collections::BTreeMap;

use engine_core::assets::{GameFolder, sound_name};
use engine_core::{Origin, Problem};
use kira::sound::static_sound::StaticSoundData;

/// The Ogg and WAV files of `assets/sounds/`. `step_1` and `step_2` are variations of `step`.
pub struct Bank(BTreeMap<String, Vec<StaticSoundData>>);

impl Bank {
    /// Reads them all.
    pub fn load(folder: &GameFolder) -> Result<Self, Problem> {
        let mut sounds: BTreeMap<String, Vec<_>> = BTreeMap::new();
        for (stem, path) in
            folder.list("sounds", "ogg")?.into_iter().chain(folder.list("sounds", "wav")?)
        {
            let sound = StaticSoundData::from_file(&path)
                .map_err(|error| Origin::file(&path).problem(format!("not a sound: {error}")))?;
            sounds.entry(sound_name(&stem).to_owned()).or_default().push(sound);
        }
        Ok(Self(sounds))
    }

    /// Whether there is a sound of this name.
    pub fn has(&self, name: &str) -> bool {
        self.0.contains_key(name)
    }

    /// Takes the variations in turn.
    pub(super) fn next(&mut self, name: &str) -> Option<StaticSoundData> {
        let variations = self.0.get_mut(name)?;
        variations.rotate_left(1);
        variations.first().cloned()
    }
}
