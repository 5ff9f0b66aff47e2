//! Every sound, each read once.

use std::collections::BTreeMap;
use std::io::Cursor;
use std::path::{Path, PathBuf};

use engine_core::assets::{GameFolder, SOUND_EXTENSIONS, sound_name};
use engine_core::{Origin, Problem, files};
use kira::sound::static_sound::StaticSoundData;

use super::{decibels, wav};

/// The files of `assets/sounds/`, and of each voice that has been [cast](Self::cast).
/// `step_1` and `step_2` are variations of `step`. So that a file can be dropped in to replace a sound, any other
/// kind wins over an Ogg, and then `step` over its variations.
#[derive(Default)]
pub struct Bank {
    sounds: BTreeMap<String, Vec<File>>,
    /// The length of a bar in seconds, by the name of the music.
    bars: BTreeMap<String, f64>,
    /// The voices that may play each role.
    roles: BTreeMap<String, Vec<String>>,
    /// The files that were found not to be sounds, and have not been told of yet.
    pub(super) warnings: Vec<Problem>,
}

struct File {
    path: PathBuf,
    /// `None` until it is first wanted, and `Some(None)` if it is not a sound.
    decoded: Option<Option<Recording>>,
}

#[derive(Clone)]
pub(super) struct Recording {
    pub data: StaticSoundData,
    /// In dB.
    pub peak: f32,
}

impl Bank {
    /// The role whose voices play any role that has none.
    pub const ANY_ROLE: &str = "*";

    /// Lists `assets/sounds/`.
    pub fn load(folder: &GameFolder) -> Self {
        let mut bank = Self::default();
        for (stem, path) in folder.sounds("sounds") {
            bank.sounds.entry(sound_name(&stem).to_owned()).or_default().push(File::new(path));
        }
        for (name, variations) in &mut bank.sounds {
            let rank = |File { path, .. }: &File| {
                let is_plain = path.file_stem().is_some_and(|stem| stem.eq_ignore_ascii_case(name));
                (!files::has_extension(path, SOUND_EXTENSIONS[0]), is_plain)
            };
            let best = variations.iter().map(rank).max();
            variations.retain(|file| Some(rank(file)) == best);
        }
        bank
    }

    /// Lets the voice in `assets/voices/VOICE/` play a role.
    pub fn cast(&mut self, folder: &GameFolder, role: &str, voice: &str) -> Result<(), Problem> {
        if !self.roles.values().flatten().any(|known| known == voice) {
            let lines = Vec::from_iter(folder.sounds(&format!("voices/{voice}")));
            if lines.is_empty() {
                return Err(Origin::file(folder.asset("voices").join(voice))
                    .problem("there are no recordings here"));
            }
            for (stem, path) in lines {
                self.sounds.insert(format!("{voice}/{stem}"), vec![File::new(path)]);
            }
        }
        self.roles.entry(role.to_owned()).or_default().push(voice.to_owned());
        Ok(())
    }

    /// Says how many seconds a bar of some music lasts.
    pub fn set_bar(&mut self, music: &str, seconds: f64) {
        self.bars.insert(music.to_owned(), seconds);
    }

    /// Whether there is a sound of this name.
    pub fn has(&self, name: &str) -> bool {
        self.sounds.contains_key(name)
    }

    /// The name of a recording of `text`. Each `speaker` keeps to one of its role's voices, and
    /// borrows any other for a line which that one lacks.
    pub fn line(&self, role: &str, speaker: u32, text: &str) -> Option<String> {
        let voices = self.roles.get(role).or(self.roles.get(Self::ANY_ROLE));
        let own = voices.map(|voices| &voices[speaker as usize % voices.len()]);
        let stem = file_stem(text);
        let candidates = own.into_iter().chain(self.roles.values().flatten());
        candidates.map(|voice| format!("{voice}/{stem}")).find(|name| self.has(name))
    }

    pub(super) fn bar(&self, music: &str) -> Option<f64> {
        self.bars.get(music).copied()
    }

    /// Takes the variations in turn.
    pub(super) fn next(&mut self, name: &str) -> Option<Recording> {
        let variations = self.sounds.get_mut(name)?;
        variations.rotate_left(1);
        variations.first_mut()?.recording(&mut self.warnings)
    }

    pub(super) fn decode_all(&mut self) {
        for file in self.sounds.values_mut().flatten() {
            file.recording(&mut self.warnings);
        }
    }
}

impl File {
    fn new(path: PathBuf) -> Self {
        Self { path, decoded: None }
    }

    fn recording(&mut self, warnings: &mut Vec<Problem>) -> Option<Recording> {
        let decode = || decode(&self.path).map_err(|problem| warnings.push(problem)).ok();
        self.decoded.get_or_insert_with(decode).clone()
    }
}

fn decode(path: &Path) -> Result<Recording, Problem> {
    let refusal =
        |cause: &str| Origin::file(path).problem(format!("not a sound: {cause}; it is left out"));
    let bytes = files::read(path)?;
    let data = StaticSoundData::from_cursor(Cursor::new(wav::mended(&bytes).unwrap_or(bytes)))
        .map_err(|error| refusal(&error.to_string()))?;
    // kira never finishes looping an empty sound, and one sample that is no number silences the whole mix.
    if data.frames.is_empty() || data.sample_rate == 0 {
        return Err(refusal("it is empty"));
    }
    let samples = || data.frames.iter().flat_map(|frame| [frame.left.abs(), frame.right.abs()]);
    if !samples().all(f32::is_finite) {
        return Err(refusal("one of its samples is not a number"));
    }
    let peak = decibels(samples().fold(0.0, f32::max));
    Ok(Recording { data, peak })
}

/// "I'm hit!" is `im_hit`.
fn file_stem(text: &str) -> String {
    let text = text.to_lowercase().replace('\'', "");
    let words =
        text.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join("_")
}
