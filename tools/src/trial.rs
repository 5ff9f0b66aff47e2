//! A game that a tool sets up by console commands, and then watches.

use std::path::{Path, PathBuf};

use ai::{NpcStatus, Random};
use anyhow::{Context, Result, anyhow, ensure};
use engine_core::nav;
use engine_core::physics::Probe;
use engine_core::units::to_map;
use game_sim::{Actor, Event, Options, Script, Session, TICK_RATE, TraceFile, World};
use glam::Vec3;

/// The tools' own maps, so that the trials are the same in any game.
pub const ARENA: &str = "<tools>/arena";
pub const COURSE: &str = "<tools>/gauntlet";
pub const RANGE: &str = "<tools>/range";
const OWN_MAPS: [(&str, &str); 3] = [
    (ARENA, include_str!("../maps/arena.map")),
    (COURSE, include_str!("../maps/gauntlet.map")),
    (RANGE, include_str!("../maps/range.map")),
];

/// The height of a player's eye.
pub const EYE: Vec3 = Vec3::new(0.0, 1.56, 0.0);

/// A random search gives up after this many tries.
const TRIES: usize = 4000;

#[derive(clap::Args)]
pub struct Seeds {
    /// Runs only this seed
    #[arg(long, conflicts_with = "seeds")]
    seed: Option<u64>,
    /// Runs the seeds from 0 to N - 1
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..=1_000_000))]
    seeds: Option<u64>,
    /// Writes every tick as a line of JSON, one run after another
    #[arg(long, value_name = "FILE")]
    trace: Option<PathBuf>,
}

impl Seeds {
    pub fn count(&self, usual: u64) -> u64 {
        self.seeds.unwrap_or(usual)
    }

    /// Shares the seeds out among the cores, each with a trial of its own.
    pub fn share<T: Send>(
        &self,
        usual: u64,
        work: impl Fn(&mut Trial, &[u64]) -> Result<T> + Sync,
    ) -> Result<Vec<T>> {
        let seeds: Vec<u64> =
            self.seed.map_or_else(|| (0..self.count(usual)).collect(), |seed| vec![seed]);
        let trace = self.trace.as_deref().map(TraceFile::create).transpose()?;
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        let share = if trace.is_some() { seeds.len() } else { seeds.len().div_ceil(cores) };
        std::thread::scope(|scope| {
            let work = &work;
            let trace = &trace;
            let start = |seeds| scope.spawn(move || work(&mut Trial::new(trace.clone())?, seeds));
            let workers: Vec<_> = seeds.chunks(share).map(start).collect();
            workers
                .into_iter()
                .map(|worker| {
                    worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
                })
                .collect()
        })
    }
}

pub struct Trial {
    pub session: Session,
    pub seed: u64,
    /// For placing things. It starts again with each [`begin`](Self::begin).
    pub random: Random,
    /// For its saves and other files.
    pub folder: tempfile::TempDir,
    map: String,
}

impl Trial {
    pub fn new(trace: Option<TraceFile>) -> Result<Self> {
        let folder = tempfile::tempdir()?;
        let session = Session::new(
            &crate::game().registry,
            &Options { seed: 0, trace, user_dir: Some(folder.path().into()), ..Options::default() },
        )?;
        Ok(Self { session, seed: 0, random: Random::default(), folder, map: String::new() })
    }

    /// The class with its `npc_`, in lower case, if there is such an NPC.
    pub fn class(&self, name: &str) -> Result<String> {
        let name = name.to_lowercase();
        let class = if name.starts_with("npc_") { name } else { format!("npc_{name}") };
        let known: Vec<_> = self
            .session
            .content()
            .npcs
            .archetypes()
            .map(|archetype| format!("npc_{}", archetype.name))
            .collect();
        ensure!(
            known.contains(&class),
            "unknown class {class:?}: the NPCs are {}",
            known.join(", ")
        );
        Ok(class)
    }

    /// Starts a map with none of its own NPCs, and with a player who cannot be hurt.
    pub fn begin(&mut self, map: &str) -> Result<&mut Self> {
        self.begin_as_placed(map)?.run("ent_fire npc_* Remove")
    }

    /// The same, with its NPCs.
    pub fn begin_as_placed(&mut self, map: &str) -> Result<&mut Self> {
        self.session.set_seed(self.seed);
        self.random = Random::new(self.seed, 0);
        if self.map != map {
            let mut path = PathBuf::from(map);
            if let Some((_, text)) = OWN_MAPS.iter().find(|(name, _)| *name == map) {
                path = self
                    .folder
                    .path()
                    .join(path.file_name().unwrap_or_default())
                    .with_extension("map");
                engine_core::files::write(&path, text)?;
            }
            self.session.load_map(&path.to_string_lossy(), Path::new(""))?;
            map.clone_into(&mut self.map);
        }
        self.run("-duck; god 1; noclip 0; ai_sleep 0; ai_notarget 0; restart")
    }

    pub fn run(&mut self, commands: &str) -> Result<&mut Self> {
        Script::from_text(commands)?
            .play(&mut self.session, drop)
            .with_context(|| format!("seed {}: {commands}", self.seed))?;
        Ok(self)
    }

    /// Runs commands that end in an `expect`, and says whether it held.
    pub fn holds(&mut self, commands: &str) -> Result<bool> {
        match Script::from_text(commands)?.play(&mut self.session, drop) {
            Err(failure) if failure.exit_status() == 2 => {
                Err(anyhow!("seed {}: {commands}: {failure}", self.seed))
            }
            other => Ok(other.is_ok()),
        }
    }

    /// Spawns an entity. `keys` are as the console takes them.
    pub fn spawn(&mut self, class: &str, feet: Vec3, keys: &str) -> Result<&mut Self> {
        self.run(&format!("spawn {} {} {keys}", quoted(class), words(feet)))
    }

    /// Spawns NPCs, named and in the squad `squad`, within a few steps of `centre` and facing `toward`.
    pub fn spawn_group(
        &mut self,
        count: u8,
        class: &str,
        [centre, toward]: [Vec3; 2],
        squad: &str,
        keys: &str,
    ) -> Result<()> {
        let angle = engine_core::units::Angles::looking_along(toward - centre).yaw.to_degrees();
        for number in 1..=count {
            let near = self.search(|trial, random| {
                let path = trial.path(centre, centre + random.offset(3.0))?;
                let feet = *path.corners.last()?;
                let is_free = trial.world().actors().all(|actor| actor.feet.distance(feet) > 1.0);
                (path.length() < 4.0 && path.drops.is_empty() && is_free).then_some(feet)
            });
            let keys = format!("targetname={squad}{number} squad={squad} angle={angle} {keys}");
            self.spawn(class, near.filter(|_| count > 1).unwrap_or(centre), &keys)?;
        }
        Ok(())
    }

    pub fn tick(&mut self) -> Result<Vec<Event>> {
        let events = self.session.tick()?;
        self.session.take_output();
        Ok(events)
    }

    /// Runs ticks until `is_over`, and returns the seconds that took; `None` if it is over `limit`.
    pub fn until(
        &mut self,
        limit: f32,
        mut is_over: impl FnMut(&Self, &[Event]) -> bool,
    ) -> Result<Option<f32>> {
        for tick in 1..=ticks(limit) {
            let events = self.tick()?;
            if is_over(self, &events) {
                return Ok(Some(tick as f32 / TICK_RATE as f32));
            }
        }
        Ok(None)
    }

    pub fn world(&self) -> &World {
        self.session.world().expect("a trial begins with a map")
    }

    pub fn player(&self) -> &Actor {
        self.session.player().expect("a world has a player")
    }

    /// The actor that was spawned under this name.
    pub fn actor(&self, name: &str) -> &Actor {
        self.world().named(name).expect("it was spawned")
    }

    pub fn npcs(&self) -> impl Iterator<Item = (&Actor, NpcStatus<'_>)> {
        self.world().actors().filter_map(|actor| Some((actor, self.world().ai().status(actor.id)?)))
    }

    pub fn is_clear(&self, from: Vec3, to: Vec3) -> bool {
        self.world().scene().is_clear(from, to, Probe::Sight)
    }

    pub fn path(&self, from: Vec3, to: Vec3) -> Option<nav::Path> {
        self.world().navigator()?.path(from, to).filter(|path| path.reaches_goal)
    }

    /// The first thing that `attempt` comes up with.
    pub fn search<T>(
        &mut self,
        mut attempt: impl FnMut(&Self, &mut Random) -> Option<T>,
    ) -> Option<T> {
        let mut random = std::mem::take(&mut self.random);
        let found = (0..TRIES).find_map(|_| attempt(self, &mut random));
        self.random = random;
        found
    }

    /// Somewhere on the navigation mesh, on the floor.
    pub fn any_ground(&self, random: &mut Random) -> Option<Vec3> {
        let mesh = self.world().level().nav_mesh()?;
        let corners =
            mesh.polygons().get(random.between(0.0..mesh.polygons().len() as f32) as usize)?;
        let weights: Vec<f32> = corners.iter().map(|_| random.between(0.1..1.0).powi(3)).collect();
        let point = corners.iter().zip(&weights).map(|(at, weight)| *at * *weight).sum::<Vec3>()
            / weights.iter().sum::<f32>();
        let floor = self.world().scene().ray(
            point + Vec3::Y * 0.6,
            point - Vec3::Y * 0.6,
            Probe::Movement,
        )?;
        (floor.part == 0 && floor.distance > 0.0).then_some(floor.point)
    }

    /// Two points with a walk of so many metres between them, each way, and no lift.
    pub fn any_pair(
        &mut self,
        walk: std::ops::Range<f32>,
        suits: impl Fn(&Self, [Vec3; 2]) -> bool,
    ) -> Option<[Vec3; 2]> {
        self.search(|trial, random| {
            let from = trial.any_ground(random)?;
            let fits = |a, b| {
                trial
                    .path(a, b)
                    .is_some_and(|path| path.rides.is_empty() && walk.contains(&path.length()))
            };
            let mut others = (0..20)
                .filter_map(|_| trial.any_ground(random))
                .filter(|point| point.distance(from) < walk.end);
            others
                .find(|to| suits(trial, [from, *to]) && fits(from, *to) && fits(*to, from))
                .map(|to| [from, to])
        })
    }
}

pub fn ticks(seconds: f32) -> u32 {
    (seconds * TICK_RATE as f32).round() as u32
}

/// A point as the console takes it.
pub fn words(point: Vec3) -> String {
    to_map(point).to_array().map(|axis| format!("{axis:.1}")).join(" ")
}

/// One word for the console, whatever it holds.
pub fn quoted(text: &str) -> String {
    format!("\"{}\"", text.replace('"', "\"\""))
}
