//! A copy of the game in which a few sounds can be heard alone, and ways to measure them.

use std::f32::consts::TAU;
use std::path::PathBuf;

use engine_core::map::MapWriter;
use tempfile::TempDir;

use crate::run::{Run, copy_of_game};

const RATE: f32 = 48_000.0;

/// Two corners, and the substance between them.
type Block = ([i32; 3], [i32; 3], &'static str);

/// Its map, `studio`, is a concrete floor with the player at the origin.
pub struct Studio(TempDir);

impl Studio {
    /// It has only those sounds whose names start with one of `kept`, and `voices` if that is one.
    pub fn with_only(kept: &[&str]) -> Self {
        let studio = Self(copy_of_game());
        for file in studio.path("assets/sounds").read_dir().unwrap().map(Result::unwrap) {
            if !kept.iter().any(|it| file.file_name().to_string_lossy().starts_with(it)) {
                std::fs::remove_file(file.path()).unwrap();
            }
        }
        if !kept.contains(&"voices") {
            std::fs::remove_file(studio.path("assets/sound.ron")).unwrap();
        }
        studio.write("assets/materials/earth.ron", "(substance: Earth)");
        studio.write("assets/materials/glass.ron", "(substance: Glass)").build(&[]);
        // Or the program's built-in sounds would stand in for those that are gone.
        studio.write("Cargo.toml", "");
        studio
    }

    pub fn floor(blocks: &[Block]) -> MapWriter {
        let mut map = MapWriter::new(&[]);
        map.block([-1400, -1400, -32], [1400, 1400, 0], "concrete");
        blocks.iter().for_each(|(min, max, substance)| _ = map.block(*min, *max, substance));
        map.entity("info_player_start", &[("origin", "0 0 24")]);
        map
    }

    /// Walls and a roof, `reach` units from a point of the floor.
    pub fn room([x, y]: [i32; 2], reach: i32, height: i32) -> [Block; 5] {
        let [west, east, south, north] = [x - reach, x + reach, y - reach, y + reach];
        [
            ([west, south, 0], [west + 8, north, height]),
            ([east - 8, south, 0], [east, north, height]),
            ([west, south, 0], [east, south + 8, height]),
            ([west, north - 8, 0], [east, north, height]),
            ([west, south, height], [east, north, height + 8]),
        ]
        .map(|(min, max)| (min, max, "concrete"))
    }

    /// Makes the map anew, with these on its floor.
    pub fn build(&self, blocks: &[Block]) -> &Self {
        self.write("maps/studio.map", &Self::floor(blocks).finish())
    }

    pub fn write(&self, file: &str, text: &str) -> &Self {
        std::fs::write(self.path(file), text).unwrap();
        self
    }

    /// Adds a sound that is a pure tone.
    pub fn tone(&self, name: &str, hz: f32, seconds: f32) -> &Self {
        let sample_format = hound::SampleFormat::Float;
        let format = hound::WavSpec {
            channels: 1,
            sample_rate: RATE as u32,
            bits_per_sample: 32,
            sample_format,
        };
        let path = self.path(&format!("assets/sounds/{name}.wav"));
        let mut file = hound::WavWriter::create(path, format).unwrap();
        for index in 0..(seconds * RATE) as usize {
            file.write_sample(0.05 * (TAU * hz * index as f32 / RATE).sin()).unwrap();
        }
        self
    }

    pub fn run(&self, script: &str) -> Run {
        Run::with(script, &[("SIGHTLINE_ROOT", self.0.path())])
    }

    pub fn play(&self, script: &str) -> Mix {
        Mix::of(&self.run(script))
    }

    pub fn path(&self, file: &str) -> PathBuf {
        self.0.path().join(file)
    }
}

/// Both channels as one.
pub struct Mix(pub Vec<f32>);

impl Mix {
    pub fn of(run: &Run) -> Self {
        assert_eq!(run.status, 0, "{}", run.errors);
        let [left, right] = run.mix();
        Self(left.iter().zip(right).map(|(left, right)| (left + right) / 2.0).collect())
    }

    /// From one second to another.
    pub fn between(&self, from: f32, to: f32) -> Self {
        Self(self.0[(from * RATE) as usize..(to * RATE) as usize].to_vec())
    }

    pub fn peak(&self) -> f32 {
        self.0.iter().fold(0.0, |peak, it| it.abs().max(peak))
    }

    /// The root of the mean square.
    pub fn level(&self) -> f32 {
        (self.0.iter().map(|it| it * it).sum::<f32>() / self.0.len() as f32).sqrt()
    }

    /// A mean of its frequencies in Hz, from how steep the wave is.
    pub fn brightness(&self) -> f32 {
        let slope = Self(self.0.windows(2).map(|pair| pair[1] - pair[0]).collect());
        slope.level() / self.level() * RATE / TAU
    }

    /// The amplitude of one frequency.
    pub fn strength(&self, hz: f32) -> f32 {
        let phase = |index: usize| glam::Vec2::from_angle(TAU * hz * index as f32 / RATE);
        let sum: glam::Vec2 = self.0.iter().enumerate().map(|(index, it)| phase(index) * it).sum();
        2.0 * sum.length() / self.0.len() as f32
    }

    /// Its level in each of the seven octaves from 100 Hz up.
    pub fn bands(&self) -> [f32; 7] {
        std::array::from_fn(|octave| {
            let frequencies =
                (0..24_u8).map(|it| 100.0 * (octave as f32 + f32::from(it) / 24.0).exp2());
            Self(frequencies.map(|hz| self.strength(hz)).collect()).level()
        })
    }

    /// The most dB by which it differs from another in any octave, once both are equally loud.
    pub fn difference_in_colour(&self, other: &Self) -> f32 {
        let [own, others] = [self, other].map(|mix| mix.bands().map(|it| it / mix.level()));
        Self(own.iter().zip(others).map(|(a, b)| 20.0 * (a / b).log10()).collect()).peak()
    }

    /// The second at which it first differs from another.
    pub fn parts_from(&self, other: &Self) -> Option<f32> {
        let index = self.0.iter().zip(&other.0).position(|(a, b)| (a - b).abs() > 0.001)?;
        Some(index as f32 / RATE)
    }
}
