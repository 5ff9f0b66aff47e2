//! Reading as much of a trace as a plot needs.

use std::io::{BufRead, BufReader};
use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};
use serde::Deserialize;

#[derive(Deserialize)]
pub struct Tick {
    tick: u64,
    pub t: f32,
    pub map: Option<String>,
    pub actors: Vec<Actor>,
    pub events: Vec<Event>,
}

#[derive(Deserialize)]
pub struct Actor {
    pub name: String,
    #[serde(default)]
    pub class: String,
    pub faction: String,
    pub pos: glam::Vec3,
    pub yaw: f32,
    #[serde(default)]
    pub asleep: bool,
    pub state: Option<String>,
    pub role: Option<String>,
    pub believed: Option<glam::Vec3>,
    pub cover: Option<glam::Vec3>,
}

#[derive(Deserialize)]
pub struct Event {
    pub kind: String,
    pub who: Option<String>,
    pub at: Option<glam::Vec3>,
}

impl Tick {
    pub fn actor(&self, name: &str) -> Option<&Actor> {
        self.actors.iter().find(|actor| actor.name == name)
    }
}

/// The ticks of one run, counted from 1. A run ends where the ticks go back.
pub fn read(path: &Path, wanted: u32) -> Result<Vec<Tick>> {
    let file =
        std::fs::File::open(path).with_context(|| format!("{}: cannot read", path.display()))?;
    let mut ticks = Vec::new();
    let mut run = 0;
    let mut last = u64::MAX;
    let mut decoder = encoding_rs_io::DecodeReaderBytesBuilder::new();
    decoder.strip_bom(true).utf8_passthru(true);
    let mut lines = (1..).zip(BufReader::new(decoder.build(file)).split(b'\n')).peekable();
    while let Some((number, line)) = lines.next() {
        let line = line.with_context(|| format!("{}: cannot read", path.display()))?;
        let line = line.trim_ascii();
        let tick: Tick = match serde_json::from_slice(line) {
            Ok(tick) => tick,
            // The game may still be writing the last line.
            Err(error) if line.is_empty() || error.is_eof() && lines.peek().is_none() => continue,
            Err(error) => {
                let cause = error.to_string();
                let cause = cause.split(" at line ").next().unwrap_or_default();
                return Err(anyhow!("{}:{number}: not a tick of a trace: {cause}", path.display()));
            }
        };
        run += u32::from(std::mem::replace(&mut last, tick.tick) >= tick.tick);
        if run > wanted {
            break;
        }
        if run == wanted {
            ticks.push(tick);
        }
    }
    ensure!(!ticks.is_empty(), "{}: there is no run {wanted}: it has {run}", path.display());
    Ok(ticks)
}
