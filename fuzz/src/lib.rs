//! Gives a file to one of the game's readers, and plays for a moment with whatever it accepts.
//! The seeded tests and the coverage-guided fuzzer both use it; either fails on a panic.

mod damage;
mod trials;

use std::io::{Read, Write};
use std::path::{Path, PathBuf};

use engine_core::assets::GameFolder;
use engine_core::console::parse_script;
use engine_core::{Origin, files, text};
use game_sim::{Options, Progress, Script, Session};
use sightline_tools::check::Report;

pub use damage::damage;

/// Puts a little of everything in play on the sample map.
const OPENING: &str =
    "map a; god 1; give shotgun; ent_fire waves Start; +grenade; -grenade; wait 1.5";
const TICKS: usize = 45;
/// These take a path, which might be anywhere on this machine.
const NOT_RUN: [&str; 6] = ["exec", "map", "record", "replay", "scenario", "screenshot"];
/// Shows a guest's model in front of the player: as an NPC that is then killed, and as a prop.
const AUDITION: &str = "map a; god 1; spawn npc_guest -32 0 0 targetname=it; \
    spawn prop_model 0 40 0 model=../a.gltf solid=0; wait 0.5; ent_fire it Kill; wait 9";

/// Plays a script for at most this many ticks, and says whether nothing failed.
pub type Player = Box<dyn FnMut(&mut Session, Script, usize) -> bool>;

/// A kind of file.
#[derive(Clone, Copy, Debug)]
pub enum Reader {
    /// A `.map`.
    Map,
    /// RON, after a line that says which of the game's files it replaces.
    Data,
    /// Console commands.
    Script,
    /// A save, unpacked.
    Save,
    /// A replay, unpacked.
    Replay,
    /// A character's glTF.
    Model,
}

impl Reader {
    /// Every one.
    pub const ALL: [Self; 6] =
        [Self::Map, Self::Data, Self::Script, Self::Save, Self::Replay, Self::Model];
}

/// A copy of the game in a folder of its own.
pub struct Rig {
    reader: Reader,
    folder: tempfile::TempDir,
    session: Session,
    /// With none, nothing is drawn or heard.
    player: Option<Player>,
}

impl Rig {
    /// Panics if the checkout cannot be copied.
    pub fn new(reader: Reader) -> Self {
        let (folder, here) = (tempfile::tempdir().unwrap(), Path::new(env!("CARGO_MANIFEST_DIR")));
        files::copy_folder(&here.join("../assets"), &folder.path().join("assets")).unwrap();
        files::copy_folder(&here.join("samples"), folder.path()).unwrap();
        let session = open(folder.path()).unwrap();
        Self { reader, folder, session, player: None }
    }

    /// The same, where `player` draws the game and mixes its sound.
    pub fn shown(reader: Reader, player: Player) -> Self {
        Self { player: Some(player), ..Self::new(reader) }
    }

    /// Files that the reader accepts.
    pub fn samples(&mut self) -> Vec<Vec<u8>> {
        let opening = format!(
            "{OPENING}; save a; record a.replay; +attack; spawn npc_grunt; wait 0.2; walkto 0 200 0; wait 0.2; stop"
        );
        assert!(self.play(opening.as_bytes(), usize::MAX));
        let read = |name: &str| files::read(&self.path(name)).unwrap();
        let unpack = |name| {
            let mut text = Vec::new();
            flate2::read::GzDecoder::new(&read(name)[..]).read_to_end(&mut text).unwrap();
            vec![text]
        };
        match self.reader {
            Reader::Map => vec![read("a.map")],
            Reader::Data => {
                self.data_files().map(|it| [it.as_bytes(), b"\n", &read(&it)].concat()).collect()
            }
            Reader::Script => vec![read("a.cfg")],
            Reader::Save => unpack("saves/a.sav"),
            Reader::Replay => unpack("a.replay"),
            Reader::Model => vec![read("a.gltf")],
        }
    }

    /// Whether the file was accepted.
    pub fn feed(&mut self, file: &[u8]) -> bool {
        match self.reader {
            Reader::Map if self.player.is_some() => {
                self.write("b.map", file);
                self.play(b"map b.map; +attack; wait 9", TICKS)
            }
            Reader::Model if self.player.is_some() => {
                let path = self.write("a.gltf", file);
                // Models are kept for as long as the data files are.
                let Some(session) = open(self.folder.path()) else { return false };
                self.session = session;
                self.play(AUDITION.as_bytes(), 2 * TICKS)
                    && engine_core::model::Model::read(&path).is_ok()
            }
            Reader::Map => {
                let (path, content) = (self.write("b.map", file), self.session.content().clone());
                let Ok(mut report) =
                    Report::of(self.session.registry(), &path, content, Default::default())
                else {
                    return false;
                };
                (0..TICKS).for_each(|_| drop(report.world.tick(&[])));
                true
            }
            Reader::Data => self.feed_data(file).is_some(),
            Reader::Script => {
                let statements =
                    parse_script(&text::decode(file), &Origin::file("")).unwrap_or_default();
                let is_safe = statements
                    .iter()
                    .all(|it| !NOT_RUN.iter().any(|name| it.words[0].eq_ignore_ascii_case(name)));
                is_safe && self.play(b"restart", 0) && self.play(file, 4 * TICKS)
            }
            Reader::Save => {
                self.write("saves/b.sav", &pack(file));
                self.play(b"load b; +attack; wait 9", TICKS)
            }
            Reader::Replay => {
                self.write("b.replay", &pack(file));
                self.play(b"replay b.replay", TICKS)
            }
            Reader::Model => {
                self.write("a.gltf", file);
                let Ok(body) = self.session.content().character("npc_guest") else { return false };
                body.model.clips.iter().for_each(|it| _ = body.model.ground_velocity(it));
                body.model.solids(Default::default(), false).for_each(drop);
                !body.model.without_holes().is_stand_in
            }
        }
    }

    fn feed_data(&mut self, file: &[u8]) -> Option<()> {
        let (name, source) = file.split_at(file.iter().position(|it| *it == b'\n')?);
        let name = self.data_files().find(|it| it.as_bytes() == name)?;
        let original = files::read(&self.path(&name)).unwrap();
        self.write(&name, source);
        let played = open(self.folder.path()).map(|session| {
            self.session = session;
            self.play(format!("{OPENING}; +attack; wait 9").as_bytes(), 4 * TICKS)
        });
        self.write(&name, &original);
        played?.then_some(())
    }

    /// Whether a script got to its end, or to this many ticks.
    fn play(&mut self, script: &[u8], ticks: usize) -> bool {
        let Ok(mut script) = Script::from_file(&self.write("b.cfg", script)) else { return false };
        if let Some(player) = &mut self.player {
            return player(&mut self.session, script, ticks);
        }
        for _ in 0..=ticks {
            self.session.take_output();
            match script.advance(&mut self.session) {
                Ok(Progress::NeedsTick) if self.session.tick().is_err() => return false,
                Ok(Progress::Finished) => break,
                Ok(_) => {}
                Err(_) => return false,
            }
        }
        true
    }

    fn data_files(&self) -> impl Iterator<Item = String> {
        let data = files::under(self.folder.path())
            .into_iter()
            .filter(|it| it.extension().is_some_and(|it| it == "ron"));
        data.map(|it| it.strip_prefix(self.folder.path()).unwrap().display().to_string())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    fn write(&self, name: &str, bytes: &[u8]) -> PathBuf {
        files::create(&self.path(name)).unwrap().write_all(bytes).unwrap();
        self.path(name)
    }
}

/// The game that the samples are written for.
pub fn registry() -> game_sim::Registry {
    game_sim::Registry::new(|game| {
        game_kit::register(game);
        game.default_weapon("smg");
    })
}

fn open(root: &Path) -> Option<Session> {
    let (folder, user_dir) = (Some(GameFolder::new(root)), Some(root.into()));
    Session::new(&registry(), &Options { folder, user_dir, ..Options::default() }).ok()
}

fn pack(text: &[u8]) -> Vec<u8> {
    let mut packer = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::none());
    packer.write_all(text).and_then(|()| packer.finish()).unwrap()
}
