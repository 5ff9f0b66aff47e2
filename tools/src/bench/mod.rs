//! `bench`: what things cost, as ratios measured in one process.

mod battle;
mod chart;
mod edits;
mod history;
mod hitches;
mod loading;
mod scaling;

use std::path::PathBuf;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use clap::ValueEnum;
use engine_core::assets::GameFolder;
use engine_core::map::field::HALF;
use game_sim::{Destination, Identity, Options, Script, Session};
use serde::Serialize;

/// The NPCs of the battle whose mean tick no other tick should exceed.
const GREAT: u32 = 1000;

/// The game's allocator, with a count of its bytes.
#[global_allocator]
static HEAP: cap::Cap<mimalloc::MiMalloc> = cap::Cap::new(mimalloc::MiMalloc, usize::MAX);

#[derive(clap::Args)]
pub struct Arguments {
    /// Prints the figures as JSON
    #[arg(long)]
    json: bool,
    /// Measures only these
    #[arg(long, value_name = "PART", num_args = 1..)]
    only: Vec<Part>,
    /// The sizes of the battles
    #[arg(long, value_name = "N", num_args = 1.., default_values_t = [100, 250, 500, 1000], value_parser = clap::value_parser!(u32).range(2..=5000))]
    npcs: Vec<u32>,
    /// The map whose loading, edits and hitches are timed [default: the first map]
    #[arg(long)]
    map: Option<String>,
    /// Draws the battles' cost against their size, as a PNG
    #[arg(long, value_name = "FILE")]
    plot: Option<PathBuf>,
    /// Measures the quick profile that is played in, instead of building the dist profile
    #[arg(long)]
    dev: bool,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Part {
    Battle,
    Growth,
    Sleepers,
    Loading,
    History,
    Hitches,
    Edits,
}

#[derive(Default, Serialize)]
struct Report {
    battle: Vec<battle::Figures>,
    /// A thousand, with as much ground each as a hundred have.
    open_battle: Option<battle::Figures>,
    hitches: Option<hitches::Figures>,
    edits: Option<edits::Figures>,
    growth: Vec<scaling::Growth>,
    sleepers: Option<scaling::Sleepers>,
    loading: Option<loading::Figures>,
    history: Option<history::Figures>,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    // `cargo tools` sets the variable. A program that is started by itself measures itself.
    if std::env::var_os("SIGHTLINE_CARGO_TOOLS").is_some() && !arguments.dev {
        let mut cargo = crate::cargo();
        cargo.args([
            "run",
            "--profile",
            "dist",
            "--bin",
            &format!("{}-tools", crate::game().package),
            "--",
        ]);
        cargo.args(std::env::args_os().skip(1)).env_remove("SIGHTLINE_CARGO_TOOLS");
        ensure!(cargo.status().context("cannot run cargo")?.success(), "the benchmark failed");
        return Ok(());
    }
    let wants = |part| arguments.only.is_empty() || arguments.only.contains(&part);
    let first_map = Identity::read(&GameFolder::locate()?)?.first_map;
    let map = arguments.map.as_ref().unwrap_or(&first_map);
    let mut report = Report::default();
    if wants(Part::Battle) {
        for npcs in &arguments.npcs {
            report.battle.push(arguments.show(battle::measure(*npcs, HALF))?);
        }
    }
    if wants(Part::Growth) {
        report.open_battle = Some(arguments.show(battle::measure(GREAT, scaling::WIDE))?);
        for smaller in scaling::SMALLER {
            report.growth.push(arguments.show(scaling::growth(smaller))?);
        }
    }
    report.sleepers =
        wants(Part::Sleepers).then(|| arguments.show(scaling::sleepers())).transpose()?;
    report.loading =
        wants(Part::Loading).then(|| arguments.show(loading::measure(map))).transpose()?;
    report.history =
        wants(Part::History).then(|| arguments.show(history::measure())).transpose()?;
    report.edits = wants(Part::Edits).then(|| arguments.show(edits::measure(map))).transpose()?;
    if wants(Part::Hitches) {
        let known = report
            .battle
            .iter()
            .find(|battle| battle.npcs == GREAT)
            .map(|battle| Ok(battle.tick_ms));
        let tick_ms =
            known.unwrap_or_else(|| battle::measure(GREAT, HALF).map(|battle| battle.tick_ms))?;
        report.hitches = Some(arguments.show(hitches::measure(map, tick_ms))?);
    }
    if let Some(path) = &arguments.plot {
        chart::draw(&report.battle, path)?;
    }
    if arguments.json {
        crate::print(serde_json::to_string(&report)?);
    }
    Ok(())
}

impl Arguments {
    fn show<T: std::fmt::Display>(&self, figures: Result<T>) -> Result<T> {
        figures.inspect(|measured| {
            if !self.json {
                crate::print(measured.to_string());
            }
        })
    }
}

/// A session with a user's folder of its own.
struct Game {
    session: Session,
    folder: tempfile::TempDir,
}

impl Game {
    fn new() -> Result<Self> {
        Self::in_folder(None)
    }

    fn in_folder(game: Option<GameFolder>) -> Result<Self> {
        let folder = tempfile::tempdir()?;
        let options =
            Options { user_dir: Some(folder.path().into()), folder: game, ..Options::default() };
        Ok(Self { session: Session::new(&crate::game().registry, &options)?, folder })
    }

    /// Loads as a window does.
    fn load(&mut self, destination: Destination) -> Result<()> {
        let mut loading = self.session.begin_loading(destination, |_| {})?;
        while !loading.poll(&mut self.session)? {
            std::thread::sleep(std::time::Duration::from_millis(1));
        }
        Ok(())
    }

    fn run(&mut self, commands: &str) -> Result<()> {
        Ok(Script::from_text(commands)?.play(&mut self.session, drop)?)
    }
}

/// What `work` returns, and the milliseconds that it took.
fn timed<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let began = Instant::now();
    (work(), began.elapsed().as_secs_f64() * 1e3)
}

fn mean(times: &[f64]) -> f64 {
    times.iter().sum::<f64>() / times.len() as f64
}

fn percentile(times: &[f64], percent: usize) -> f64 {
    let mut sorted = times.to_vec();
    sorted.sort_by(f64::total_cmp);
    sorted[(sorted.len() - 1) * percent / 100]
}
