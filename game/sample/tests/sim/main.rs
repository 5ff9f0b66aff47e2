//! The simulation, driven by console commands on small maps that the tests write.

mod agility;
mod alertness;
mod autopilot;
mod battle;
mod cache;
mod campaign;
mod characters;
mod cheating;
mod check;
mod console;
mod coop;
mod crowds;
mod darkness;
mod editors;
mod encounters;
mod entities;
mod exploring;
mod fights;
mod foreign;
mod kit;
mod ladders;
mod light;
mod limits;
mod logic;
mod machines;
mod mistakes;
mod movers;
mod npcs;
mod player;
mod progress;
mod reasons;
mod refresh;
mod replays;
mod rewind;
mod routes;
mod samples;
mod saves;
mod settings;
mod survival;
mod tactics;
mod visibility;
mod worlds;

use std::path::PathBuf;

use ai::NpcStatus;
use engine_core::assets::GameFolder;
use engine_core::files;
use engine_core::map::MapWriter;
use game_sim::{Actor, Event, Failure, Options, Script, Session, World};

struct Game {
    session: Session,
    output: Vec<String>,
    user_dir: tempfile::TempDir,
}

impl Game {
    fn new(seed: u64) -> Self {
        Self::of(&registry(), seed)
    }

    fn of(registry: &game_sim::Registry, seed: u64) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let options = Options { seed, user_dir: Some(folder.path().into()), ..Options::default() };
        Self {
            session: Session::new(registry, &options).unwrap(),
            output: Vec::new(),
            user_dir: folder,
        }
    }

    /// Among the files of `root`, which is its user's folder too; on `a.map` there.
    fn among(root: tempfile::TempDir) -> Self {
        let (folder, user_dir) = (Some(GameFolder::new(root.path())), Some(root.path().into()));
        let mut session =
            Session::new(&registry(), &Options { folder, user_dir, ..Options::default() }).unwrap();
        session.load_map("a", root.path()).unwrap();
        Self { session, output: Vec::new(), user_dir: root }
    }

    fn on_text(map: &[u8]) -> Self {
        Self::with_files(&[("test.map", map)])
    }

    /// Loads the first of some files, which are gone afterward.
    fn with_files(files: &[(&str, &[u8])]) -> Self {
        let (folder, mut game) = (folder_with(files), Self::new(0));
        game.session.load_map(files[0].0, folder.path()).unwrap();
        game.run("");
        game
    }

    /// A floor from -512 to 512 with the player in its middle, and whatever `build` adds.
    fn on(build: impl FnOnce(&mut MapWriter) -> &mut MapWriter) -> Self {
        Self::on_text(floor(&[], build).as_bytes())
    }

    /// Each warning, from the name of its file on.
    fn warnings(&self) -> Vec<&str> {
        let warnings = self.output.iter().filter_map(|line| line.strip_prefix("warning: "));
        warnings
            .map(|it| {
                it.split_once(": ")
                    .map_or(it, |(path, _)| &it[path.rfind('/').map_or(0, |at| at + 1)..])
            })
            .collect()
    }

    fn try_run(&mut self, commands: &str) -> Result<(), Failure> {
        Script::from_text(commands)?.play(&mut self.session, |line| self.output.push(line.text))
    }

    #[track_caller]
    fn run(&mut self, commands: &str) -> &mut Self {
        if let Err(failure) = self.try_run(commands) {
            panic!("{failure}");
        }
        self
    }

    /// Starts the map again with another seed.
    fn reseed(&mut self, seed: u64) -> &mut Self {
        self.session.set_seed(seed);
        self.run("restart")
    }

    fn hashes(&mut self, ticks: usize) -> Vec<u64> {
        (0..ticks).map(|_| self.session.tick().map(|_| self.world().hash()).unwrap()).collect()
    }

    fn status(&self, name: &str) -> NpcStatus<'_> {
        self.world().ai().status(self.actor(name).id).unwrap()
    }

    fn watch(&mut self, seconds: f32, mut each: impl FnMut(&Self, &[Event])) {
        for _ in 0..(seconds * 60.0) as u32 {
            let events = self.session.tick().unwrap();
            each(self, &events);
        }
    }

    fn world(&self) -> &World {
        self.session.world().unwrap()
    }

    fn actor(&self, name: &str) -> &Actor {
        self.world().named(name).unwrap()
    }
}

fn floor(
    world_keys: &[(&str, &str)],
    build: impl FnOnce(&mut MapWriter) -> &mut MapWriter,
) -> String {
    let mut map = MapWriter::new(world_keys);
    build(map.block([-512, -512, -16], [512, 512, 0], "floor"))
        .entity("info_player_start", &[("origin", "0 0 24")])
        .finish()
}

fn folder_with(files: &[(&str, &[u8])]) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    files.iter().for_each(|(name, bytes)| std::fs::write(folder.path().join(name), bytes).unwrap());
    folder
}

/// The game's `assets/`, in a folder where they may be changed.
fn copy_of_assets() -> tempfile::TempDir {
    let (copy, game) = (tempfile::tempdir().unwrap(), GameFolder::locate().unwrap());
    files::copy_folder(&game.asset(""), &copy.path().join("assets")).unwrap();
    // It lists maps, which are not copied.
    std::fs::remove_file(copy.path().join("assets/interface.ron")).unwrap();
    copy
}

/// Whether an actor is no more than `slack` metres into anything solid.
fn has_room(world: &World, actor: &Actor, slack: f32) -> bool {
    let mut size = actor.size();
    size.radius -= slack;
    size.height -= 2.0 * slack;
    world.scene().fits(size, actor.feet + glam::Vec3::Y * slack)
}

/// As the console takes it.
fn words(point: glam::Vec3) -> String {
    engine_core::units::to_map(point).to_array().map(|it| it.to_string()).join(" ")
}

/// Somewhere on the navigation mesh.
fn any_ground(world: &World, random: &mut ai::Random) -> glam::Vec3 {
    let mesh = world.level().nav_mesh().unwrap();
    let corners = &mesh.polygons()[random.between(0.0..mesh.polygons().len() as f32) as usize];
    let weights: Vec<f32> = corners.iter().map(|_| random.between(0.1..1.0).powi(3)).collect();
    corners.iter().zip(&weights).map(|(at, weight)| *at * *weight).sum::<glam::Vec3>()
        / weights.iter().sum::<f32>()
}

/// How many seeds to try: two, unless `SIGHTLINE_SEEDS` says.
fn seeds() -> u64 {
    seeds_or(2)
}

fn seeds_or(usual: u64) -> u64 {
    std::env::var("SIGHTLINE_SEEDS").map_or(usual, |count| count.parse().unwrap())
}

fn samples() -> PathBuf {
    std::env::var_os("SIGHTLINE_SAMPLES").expect("SIGHTLINE_SAMPLES names the samples").into()
}

fn sample(name: &str) -> Vec<u8> {
    std::fs::read(samples().join("maps").join(name)).unwrap()
}

fn registry() -> game_sim::Registry {
    game_sim::Registry::new(sightline::register)
}
