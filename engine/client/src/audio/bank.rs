//! Every sound, read once at the start.

use std::collections::BTreeMap;
use std::io::Cursor;
use std::path::PathBuf;

use engine_core::assets::{GameFolder, sound_name};
use engine_core::{Origin, Problem, files};
use kira::sound::static_sound::StaticSoundData;

use super::decibels;

/// The Ogg and WAV files of `assets/sounds/`, and of each voice that has been [cast](Self::cast).
/// `step_1` and `step_2` are variations of `step`. So that a file can be dropped in to replace a sound, WAVs win over
/// Oggs, and then `step` over its variations.
#[derive(Default)]
pub struct Bank {
    sounds: BTreeMap<String, Vec<File>>,
    /// The length of a bar in seconds, by the name of the music.
    bars: BTreeMap<String, f64>,
    /// The voices that may play each role.
    roles: BTreeMap<String, Vec<String>>,
    /// The first file that was found not to be a sound.
    problem: Option<Problem>,
}

struct File {
    path: PathBuf,
    bytes: Vec<u8>,
    decoded: Option<Recording>,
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

    /// Reads `assets/sounds/`.
    pub fn load(folder: &GameFolder) -> Result<Self, Problem> {
        let mut bank = Self::default();
        for (stem, file) in read_files(folder, "sounds")? {
            bank.sounds.entry(sound_name(&stem).to_owned()).or_default().push(file);
        }
        for (name, variations) in &mut bank.sounds {
            let rank = |file: &File| {
                let [stem, ending] =
                    [file.path.file_stem(), file.path.extension()].map(Option::unwrap_or_default);
                (ending.eq_ignore_ascii_case("wav"), stem.eq_ignore_ascii_case(name))
            };
            let best = variations.iter().map(rank).max();
            variations.retain(|file| Some(rank(file)) == best);
        }
        Ok(bank)
    }

    /// Lets the voice in `assets/voices/VOICE/` play a role.
    pub fn cast(&mut self, folder: &GameFolder, role: &str, voice: &str) -> Result<(), Problem> {
        if !self.roles.values().flatten().any(|known| known == voice) {
            let lines = read_files(folder, &format!("voices/{voice}"))?;
            if lines.is_empty() {
                return Err(Origin::file(folder.asset("voices").join(voice))
                    .problem("there are no recordings here"));
            }
            for (stem, file) in lines {
                self.sounds.insert(format!("{voice}/{stem}"), vec![file]);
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
        match variations.first_mut()?.decode() {
            Ok(recording) => Some(recording),
            Err(problem) => {
                self.problem.get_or_insert(problem);
                None
            }
        }
    }

    pub(super) fn decode_all(&mut self) -> Result<(), Problem> {
        for file in self.sounds.values_mut().flatten() {
            file.decode()?;
        }
        Ok(())
    }

    /// Whether all that has been played so far could be decoded.
    pub(super) fn check(&mut self) -> Result<(), Problem> {
        self.problem.take().map_or(Ok(()), Err)
    }
}

impl File {
    fn decode(&mut self) -> Result<Recording, Problem> {
        if let Some(recording) = &self.decoded {
            return Ok(recording.clone());
        }
        let refusal = |cause| Origin::file(&self.path).problem(format!("not a sound: {cause}"));
        let data = StaticSoundData::from_cursor(Cursor::new(&self.bytes))
            .map_err(|error| refusal(error.to_string()))?;
        // kira never finishes looping an empty sound.
        let peak = data
            .frames
            .iter()
            .map(|frame| frame.left.abs().max(frame.right.abs()))
            .reduce(f32::max);
        let peak = decibels(peak.ok_or_else(|| refusal("it is empty".to_owned()))?);
        Ok(self.decoded.insert(Recording { data, peak }).clone())
    }
}

fn read_files(folder: &GameFolder, name: &str) -> Result<Vec<(String, File)>, Problem> {
    let paths = folder.list(name, "ogg").into_iter().chain(folder.list(name, "wav"));
    let read = |(stem, path): (String, PathBuf)| {
        Ok((stem, File { bytes: files::read(&path)?, path, decoded: None }))
    };
    paths.map(read).collect()
}

/// "I'm hit!" is `im_hit`.
fn file_stem(text: &str) -> String {
    let text = text.to_lowercase().replace('\'', "");
    let words =
        text.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join("_")
}
