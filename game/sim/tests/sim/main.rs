//! The simulation, driven by console commands on small maps that the tests write.

mod console;
mod entities;
mod fights;
mod samples;

use std::path::Path;

use engine_core::map::MapWriter;
use game_sim::console::{Failure, Options, Script, Session};
use game_sim::{Actor, World};

struct Game {
    session: Session,
    output: Vec<String>,
}

impl Game {
    fn new(seed: u64) -> Self {
        Self {
            session: Session::new(&Options { seed, ..Options::default() }).unwrap(),
            output: Vec::new(),
        }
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

    fn world(&self) -> &World {
        self.session.world().unwrap()
    }

    fn actor(&self, name: &str) -> &Actor {
        self.world().named(name).unwrap()
    }
}

fn sample(name: &str) -> Vec<u8> {
    let root = std::env::var_os("SIGHTLINE_SAMPLES").expect("SIGHTLINE_SAMPLES names the samples");
    std::fs::read(Path::new(&root).join("maps").join(name)).unwrap()
}
