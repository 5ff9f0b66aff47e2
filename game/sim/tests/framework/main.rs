//! The framework, with a small game of the tests' own: it needs no kit and no art.

mod components;
mod console;
mod entities;
mod modes;
mod npcs;

use engine_core::assets::GameFolder;
use engine_core::files;
use engine_core::map::MapWriter;
use game_sim::{Failure, Options, Registry, Script, Session, World};

const FILES: [(&str, &str); 8] = [
    ("game.ron", r#"(name: "toy", title: "Toy", first_map: "flat")"#),
    ("aliases.ron", "{}"),
    ("factions.ron", "()"),
    ("player.ron", r#"(weapons: ["bow", "sling"])"#),
    (
        "grenade.ron",
        r#"(model: "thing.gltf", carried: 0, damage: 1, blast_radius: 1, fuse: 1, throw_speed: 1, gravity: 1, bounce: 0, noise_radius: 1)"#,
    ),
    ("weapons/bow.ron", WEAPON),
    ("weapons/sling.ron", WEAPON),
    ("thing.gltf", include_str!("../../../../engine/core/tests/core/rigged.gltf")),
];
const WEAPON: &str = r#"(model: "thing.gltf", sound: "", damage: 10, shot_interval: 1, magazine: 5, reserve: 5,
    reload_duration: 1, spread_degrees: 0, bloom_degrees: 0, range: 50, noise_radius: 1)"#;

struct Game {
    session: Session,
    output: Vec<String>,
    folder: tempfile::TempDir,
}

impl Game {
    fn new(register: fn(&mut Registry)) -> Self {
        Self::with_assets(register, &[])
    }

    fn with_assets(register: fn(&mut Registry), more: &[(&str, &str)]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        for (name, text) in FILES.iter().chain(more) {
            files::write(&folder.path().join("assets").join(name), text).unwrap();
        }
        let mut map = MapWriter::new(&[]);
        map.block([-1024, -1024, -16], [1024, 1024, 0], "floor");
        map.entity("info_player_start", &[("origin", "0 0 24")]);
        files::write(&folder.path().join("maps/flat.map"), map.finish()).unwrap();
        Self::in_folder(register, folder)
    }

    /// Starts the program again, perhaps as another version of the game.
    fn in_folder(register: fn(&mut Registry), folder: tempfile::TempDir) -> Self {
        let root = folder.path();
        let options = Options {
            folder: Some(GameFolder::new(root)),
            user_dir: Some(root.into()),
            ..Options::default()
        };
        let session = Session::new(&Registry::new(register), &options).unwrap();
        Self { session, output: Vec::new(), folder }
    }

    fn write(&self, asset: &str, text: &str) {
        files::write(&self.folder.path().join("assets").join(asset), text).unwrap();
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
}
