//! Saved games: gzipped RON with named fields, holding the map and the data files too.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use ai::EntityId;
use engine_core::units::Angles;
use engine_core::{Origin, Problem, text};
use serde::{Deserialize, Serialize};

use super::Session;
use super::autopilot::Autopilot;
use super::packed::Packed;
use super::route::Route;
use super::tally::Tally;
use crate::content::DataFiles;
use crate::level::Source;
use crate::world::Snapshot;
use crate::{Content, Level, World};

const SAVE: Packed = Packed { kind: "save", format: 1 };
const EXTENSION: &str = "sav";
const LONGEST_NAME: usize = 100;

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Save<W> {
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
        SAVE.write(&path, &save)?;
        (self.last_save, self.saves_made) = (Some(name.to_lowercase()), self.saves_made + 1);
        Ok(path)
    }

    /// Goes back to a saved game. On an error the present one goes on.
    pub(crate) fn load_game(&mut self, name: &str) -> Result<(), Problem> {
        let (save, level) = open(&self.find_save(name)?, &self.shelf())?;
        self.resume_save(save, level, name)
    }

    pub(super) fn find_save(&self, name: &str) -> Result<PathBuf, Problem> {
        let path = self.save_path(name)?;
        if !path.exists() {
            let saved = self.saved_games();
            let names = saved.iter().map(|it| it.name.as_str());
            return Err(Origin::file(&path).problem(text::unknown("save", name, names)));
        }
        Ok(path)
    }

    pub(super) fn resume_save(
        &mut self,
        save: Save<Snapshot>,
        level: Arc<Level>,
        name: &str,
    ) -> Result<(), Problem> {
        let file = Origin::file(self.save_path(name)?);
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

    pub(super) fn shelf(&self) -> Shelf {
        Shelf { usual: self.content.clone(), in_play: self.world().map(|it| it.level().clone()) }
    }
}

/// Where the level of a save or a replay comes from.
pub(super) struct Shelf {
    usual: Arc<Content>,
    in_play: Option<Arc<Level>>,
}

impl Shelf {
    /// The level in play is kept if it is the same one, which makes a quick load quick.
    pub fn level(&self, source: Source, files: &DataFiles) -> Result<Arc<Level>, Problem> {
        let is_same = |it: &&Arc<Level>| it.source == source && it.content.files == *files;
        if let Some(level) = self.in_play.as_ref().filter(is_same) {
            return Ok(level.clone());
        }
        let mut content = Content::parse(self.usual.folder.clone(), files.clone())?;
        content.cache.clone_from(&self.usual.cache);
        Level::rebuild(source, content.into()).map(Arc::new)
    }
}

pub(super) fn open(path: &Path, shelf: &Shelf) -> Result<(Save<Snapshot>, Arc<Level>), Problem> {
    let mut save: Save<Snapshot> = SAVE.read(path)?;
    let level = shelf.level(std::mem::take(&mut save.level), &save.files);
    Ok((save, level.map_err(|problem| Origin::file(path).problem(problem))?))
}
