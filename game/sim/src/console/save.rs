//! Saved games: gzipped RON with named fields, holding the map and the data files too.

use std::io::{Read, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use ai::EntityId;
use engine_core::units::Angles;
use engine_core::{Origin, Problem, text};
use flate2::Compression;
use flate2::read::GzDecoder;
use flate2::write::GzEncoder;
use serde::{Deserialize, Serialize};

use super::Session;
use super::autopilot::Autopilot;
use super::route::Route;
use super::tally::Tally;
use crate::content::DataFiles;
use crate::level::Source;
use crate::world::Snapshot;
use crate::{Content, Level, World};

/// A new field needs only a default. Raise this for any other change, and migrate older saves.
const FORMAT: u32 = 1;
/// A save's first line is this and its format, so that one from a later release can be told apart
/// from one that is damaged.
const HEADING: &str = "// Sightline save, format ";
const EXTENSION: &str = "sav";
/// In bytes, unpacked.
const LARGEST: u64 = 1 << 30;
const LONGEST_NAME: usize = 100;

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Save<W> {
    player: EntityId,
    view: Angles,
    route: Route,
    autopilot: Option<Autopilot>,
    taps: Vec<String>,
    tally: Tally,
    world: W,
    level: Source,
    files: DataFiles,
}

/// A file that may be loaded. It has not been opened.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SavedGame {
    /// What `load` takes.
    pub name: String,
    /// When it was saved.
    pub written: std::time::SystemTime,
}

impl Session {
    /// Writes the game to the user's folder. An older save of that name is replaced only by a
    /// whole new one.
    pub fn save_game(&mut self, name: &str) -> Result<PathBuf, Problem> {
        let path = self.save_path(name)?;
        let (file, player) = (Origin::file(&path), self.game_mut()?.1);
        let (view, route, tally) = (self.view(), self.controls.route.clone(), self.tally.clone());
        let (taps, autopilot) = (self.controls.taps(), self.autopilot.clone());
        let world = self.ensure_world()?;
        let save = Save {
            player,
            view,
            route,
            autopilot,
            taps,
            tally,
            world: world.snapshot().map_err(|cause| file.problem(cause))?,
            level: world.level().source.clone(),
            files: world.level().content.files.clone(),
        };
        let body = ron::to_string(&save).map_err(|cause| file.problem(cause))?;

        text::replace(&path, |draft| {
            let mut packer = GzEncoder::new(draft, Compression::default());
            write!(packer, "{HEADING}{FORMAT}\n{body}").and_then(|()| packer.finish())
        })?;
        (self.last_save, self.saves_made) = (Some(name.to_lowercase()), self.saves_made + 1);
        Ok(path)
    }

    /// Goes back to a saved game. On an error the present one goes on.
    pub fn load_game(&mut self, name: &str) -> Result<(), Problem> {
        let path = self.save_path(name)?;
        let file = Origin::file(&path);
        if !path.exists() {
            let saved = self.saved_games();
            return Err(file.problem(text::unknown(
                "save",
                name,
                saved.iter().map(|it| it.name.as_str()),
            )));
        }
        let save = read(&path)?;
        let level = self.level_of(&save).map_err(|problem| file.problem(problem))?;
        let (world, warnings) = World::restore(level, save.world).map_err(|it| file.problem(it))?;
        if !world.actor(save.player).is_some_and(|it| it.is_player()) {
            return Err(file.problem("it has no player"));
        }
        warnings.iter().for_each(|it| self.warn(format!("warning: {file}: {it}")));
        self.cvars.rules = world.rules();
        self.enter(world, save.player, save.view);
        self.controls.set_taps(&save.taps);
        (self.controls.view, self.controls.route, self.tally) = (save.view, save.route, save.tally);
        (self.autopilot, self.last_save) = (save.autopilot, Some(name.to_lowercase()));
        Ok(())
    }

    /// The save that this game was last written to, or came from.
    pub fn last_save(&self) -> Option<&str> {
        self.last_save.as_deref()
    }

    /// Changes whenever a save is written.
    pub fn saves_made(&self) -> u64 {
        self.saves_made
    }

    /// Those in the user's folder, the newest first.
    pub fn saved_games(&self) -> Vec<SavedGame> {
        let files = self.user_dir().and_then(|folder| folder.join("saves").read_dir().ok());
        let paths = files.into_iter().flatten().flatten().map(|file| file.path());
        let saves = paths.filter(|path| path.extension().is_some_and(|it| it == EXTENSION));
        let mut saves = Vec::from_iter(saves.filter_map(|path| {
            let written = path.metadata().and_then(|it| it.modified()).ok()?;
            Some(SavedGame { name: path.file_stem()?.to_str()?.to_owned(), written })
        }));
        saves.sort_by(|a, b| (b.written, &a.name).cmp(&(a.written, &b.name)));
        saves
    }

    /// A name is only ever a name: it cannot reach outside the folder.
    fn save_path(&self, name: &str) -> Result<PathBuf, Problem> {
        let folder = self.user_dir().map(|folder| folder.join("saves"));
        let folder =
            folder.ok_or(Origin::file("saves").problem("no user folder: pass --user-dir"))?;
        let is_plain = |it: char| it.is_alphanumeric() || "-_. ".contains(it);
        if !name.chars().all(is_plain)
            || name.starts_with('.')
            || !(1..=LONGEST_NAME).contains(&name.len())
        {
            let rule = "up to 100 letters, digits, spaces, - and _, and dots after the first";
            return Err(
                Origin::file(folder).problem(format!("{} is not {rule}", text::quote(name)))
            );
        }
        Ok(folder.join(format!("{}.{EXTENSION}", name.to_lowercase())))
    }

    /// The level in play is kept if it is the same one, which makes a quick load quick.
    fn level_of(&self, save: &Save<Snapshot>) -> Result<Arc<Level>, Problem> {
        let is_same = |it: &&Arc<Level>| it.source == save.level && it.content.files == save.files;
        if let Some(level) = self.world().map(World::level).filter(is_same) {
            return Ok(level.clone());
        }
        let content = Content::parse(self.content.folder.clone(), save.files.clone())?;
        Level::rebuild(save.level.clone(), content.into()).map(Arc::new)
    }
}

fn read(path: &Path) -> Result<Save<Snapshot>, Problem> {
    let (file, mut source) = (Origin::file(path), String::new());
    let unpacked =
        GzDecoder::new(&text::read_bytes(path)?[..]).take(LARGEST).read_to_string(&mut source);
    unpacked.map_err(|error| file.problem(format!("damaged, or not a save: {error}")))?;
    let heading = source.lines().next().and_then(|line| line.strip_prefix(HEADING));
    match heading.and_then(|format| format.parse::<u32>().ok()) {
        Some(FORMAT) => ron::from_str(&source).map_err(|it| file.problem(format!("damaged: {it}"))),
        Some(later) if later > FORMAT => {
            Err(file.problem(format!("it is from a later version of the game, in format {later}")))
        }
        _ => Err(file.problem("not a save")),
    }
}
