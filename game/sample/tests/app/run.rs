//! Playing a script offscreen, and reading what it made.

use std::path::Path;

use image::RgbImage;
use tempfile::TempDir;

use crate::sightline;

pub struct Run {
    pub folder: TempDir,
    pub status: i32,
    pub errors: String,
}

impl Run {
    pub fn with(script: &str, environment: &[(&str, &Path)]) -> Self {
        Self::in_folder(tempfile::tempdir().unwrap(), script, environment)
    }

    /// With these empty files in the user's folder.
    pub fn with_files(script: &str, names: &[&str]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        names.iter().for_each(|name| std::fs::write(folder.path().join(name), "").unwrap());
        Self::in_folder(folder, script, &[])
    }

    fn in_folder(folder: TempDir, script: &str, environment: &[(&str, &Path)]) -> Self {
        std::fs::write(folder.path().join("a.cfg"), script).unwrap();
        let arguments =
            "--offscreen 480x270 --exec a.cfg --seed 5 --trace trace.jsonl --wav mix.wav"
                .split(' ');
        let output = sightline(folder.path())
            .args(arguments)
            .envs(environment.iter().copied())
            .output()
            .unwrap();
        Self {
            folder,
            status: output.status.code().unwrap(),
            errors: String::from_utf8_lossy(&output.stderr).into(),
        }
    }

    pub fn new(script: &str) -> Self {
        let run = Self::with(script, &[]);
        assert_eq!(run.status, 0, "{}", run.errors);
        run
    }

    pub fn picture(&self, name: &str) -> RgbImage {
        image::open(self.folder.path().join(name)).unwrap().into_rgb8()
    }

    /// The left and right channels.
    pub fn mix(&self) -> [Vec<f32>; 2] {
        let mut reader = hound::WavReader::open(self.folder.path().join("mix.wav")).unwrap();
        let samples: Vec<f32> =
            reader.samples::<i16>().map(|it| f32::from(it.unwrap()) / 32767.0).collect();
        [0, 1].map(|channel| samples.iter().copied().skip(channel).step_by(2).collect())
    }
}

pub fn changed_pixels(a: &RgbImage, b: &RgbImage) -> usize {
    a.pixels().zip(b.pixels()).filter(|(a, b)| (0..3).any(|it| a[it].abs_diff(b[it]) > 12)).count()
}

/// A copy of the game's files, to be changed.
pub fn copy_of_game() -> TempDir {
    let (root, original) =
        (tempfile::tempdir().unwrap(), Path::new(env!("CARGO_MANIFEST_DIR")).join("../.."));
    for folder in ["maps", "assets"] {
        engine_core::files::copy_folder(&original.join(folder), &root.path().join(folder)).unwrap();
    }
    root
}

pub fn is_red(pixel: &image::Rgb<u8>) -> bool {
    pixel[0] > 110 && pixel[1] < pixel[0] / 2 && pixel[2] < pixel[0] / 2
}
