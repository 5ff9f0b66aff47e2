//! The simulation, driven by console commands on small maps that the tests write.

mod console;
mod entities;
mod fights;
mod gauntlet;
mod npcs;
mod samples;
mod saves;

use std::path::Path;

use engine_core::map::MapWriter;
use game_sim::console::{Failure, Options, Script, Session};
use game_sim::{Actor, World};

struct Game {
    session: Session,
    output: Vec<String>,
    _user_dir: tempfile::TempDir,
}

impl Game {
    fn new(seed: u64) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let options = Options { seed, user_dir: Some(folder.path().into()), ..Options::default() };
        Self { session: Session::new(&options).unwrap(), output: Vec::new(), _user_dir: folder }
    }

    fn on_text(map: &[u8]) -> Self {
        let (folder, mut game) = (tempfile::tempdir().unwrap(), Self::new(0));
        std::fs::write(folder.path().join("test.map"), map).unwrap();
        game.session.load_map("test", folder.path()).unwrap();
        game.run("");
        game
    }

    /// A floor from -512 to 512 with the player in its middle, and whatever `build` adds.
    fn on(build: impl FnOnce(&mut MapWriter) -> &mut MapWriter) -> Self {
        let mut map = MapWriter::new(&[]);
        build(map.block([-512, -512, -16], [512, 512, 0], "floor"))
            .entity("info_player_start", &[("origin", "0 0 24")]);
        Self::on_text(map.finish().as_bytes())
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

    fn world(&self) -> &World {
        self.session.world().unwrap()
    }

    fn actor(&self, name: &str) -> &Actor {
        self.world().named(name).unwrap()
    }
}

/// How many seeds to try: three, unless `SIGHTLINE_SEEDS` says.
fn seeds() -> u64 {
    std::env::var("SIGHTLINE_SEEDS").map_or(3, |count| count.parse().unwrap())
}

fn sample(name: &str) -> Vec<u8> {
    let root = std::env::var_os("SIGHTLINE_SAMPLES").expect("SIGHTLINE_SAMPLES names the samples");
    std::fs::read(Path::new(&root).join("maps").join(name)).unwrap()
}
