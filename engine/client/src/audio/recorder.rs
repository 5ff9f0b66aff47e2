//! A kira backend that mixes into a WAV file, on simulated time.

use std::fs::File;
use std::io::BufWriter;
use std::path::PathBuf;

use engine_core::{Origin, Problem, files};
use hound::{SampleFormat, WavSpec, WavWriter};
use kira::backend::{Backend, Renderer};

const FORMAT: WavSpec = WavSpec {
    channels: 2,
    sample_rate: 48_000,
    bits_per_sample: 16,
    sample_format: SampleFormat::Int,
};

pub struct Recorder {
    file: WavWriter<BufWriter<File>>,
    origin: Origin,
    renderer: Option<Renderer>,
}

impl Backend for Recorder {
    type Settings = PathBuf;
    type Error = Problem;

    fn setup(path: PathBuf, _: usize) -> Result<(Self, u32), Problem> {
        files::check_overwrite(&path, "wav", |start| start.starts_with(b"RIFF"))?;
        let origin = Origin::file(&path);
        let file = WavWriter::new(BufWriter::new(files::create(&path)?), FORMAT)
            .map_err(|error| origin.problem(error))?;
        Ok((Self { file, origin, renderer: None }, FORMAT.sample_rate))
    }

    fn start(&mut self, renderer: Renderer) -> Result<(), Problem> {
        self.renderer = Some(renderer);
        Ok(())
    }
}

impl Recorder {
    pub fn record(&mut self, seconds: f64) -> Result<(), Problem> {
        let frames = (seconds * f64::from(FORMAT.sample_rate)).round() as usize;
        let mut mix = vec![0.0; frames * usize::from(FORMAT.channels)];
        if let Some(renderer) = &mut self.renderer {
            renderer.on_start_processing();
            renderer.process(&mut mix, FORMAT.channels);
        }
        let written = mix
            .into_iter()
            .try_for_each(|sample| self.file.write_sample((sample * f32::from(i16::MAX)) as i16));
        written.map_err(|error| self.origin.problem(format!("cannot write: {error}")))
    }
}
