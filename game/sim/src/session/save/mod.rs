//! Saved games: gzipped RON with named fields, holding the map and the data files too.

mod checkpoint;
mod folder;
mod writing;

use std::sync::Arc;

use ai::EntityId;
use engine_core::units::Angles;
use engine_core::{Origin, Problem};
use serde::{Deserialize, Serialize};

use super::Session;
use super::bot::SavedBot;
use super::packed::PackedFormat;
use crate::actor::{Order, WeaponChoice};
use crate::content::{Content, DataFiles};
use crate::input::Route;
use crate::level::{Level, Source};
use crate::trace::Tally;
use crate::world::{Snapshot, World};

pub(super) use checkpoint::Checkpoints;
pub use folder::SavedGame;
pub(super) use writing::Saving;

const SAVE: PackedFormat = PackedFormat { kind: "save", format: 1 };

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Save<W> {
    player: EntityId,
    view: Angles,
    route: Route,
    #[serde(rename = "autopilot")]
    bot: SavedBot,
    taps: Vec<String>,
    weapon: Option<WeaponChoice>,
    order: Option<Order>,
    tally: Tally,
    world: W,
    level: Source,
    files: DataFiles,
}

/// A save that has been read, with its level built.
pub(super) struct OpenedSave {
    listed: SavedGame,
    save: Save<Snapshot>,
    pub level: Arc<Level>,
    /// The data that it was made with, if this build can still read that.
    old_content: Option<Arc<Content>>,
    /// Why the installed data could not be used.
    conflict: Option<Problem>,
}

impl OpenedSave {
    /// Reads a save, which then plays by the `installed` data. The level `in_play` is reused if it
    /// is the same.
    pub fn read(
        listed: SavedGame,
        installed: &Arc<Content>,
        in_play: Option<&Arc<Level>>,
    ) -> Result<Self, Problem> {
        let mut save: Save<Snapshot> = SAVE.read(&listed.path)?;
        let file = Origin::file(&listed.path);
        let old_content = installed.with_files(&save.files);
        let (content, conflict) = match installed.with_files(&installed.files_over(&save.files)) {
            Ok(patched) => (Ok(patched), None),
            Err(conflict) => (old_content.clone(), Some(conflict)),
        };
        let mut source = std::mem::take(&mut save.level);
        source.resolve(&installed.folder, file.folder());
        let level = content.and_then(|content| Level::carried(source, content, in_play));
        let level = level.map_err(|problem| file.problem(problem))?;
        Ok(Self { listed, save, level, old_content: old_content.ok(), conflict })
    }
}

impl Session {
    /// Goes back to a saved game. On an error the present one goes on.
    pub(crate) fn load_game(&mut self, name: &str) -> Result<(), Problem> {
        self.finish_saving();
        let in_play = self.world().map(World::level);
        self.resume_save(OpenedSave::read(self.find_save(name)?, &self.content, in_play)?)
    }

    pub(super) fn resume_save(&mut self, opened: OpenedSave) -> Result<(), Problem> {
        let OpenedSave { listed, save, level, old_content, conflict } = opened;
        let file = Origin::file(&listed.path);
        let (mut world, warnings) =
            World::restore(level, self.registry.gameplay.clone(), save.world)
                .map_err(|cause| file.problem(cause))?;
        let bot = self.restore_bot(&save.bot).map_err(|cause| file.problem(cause))?;
        if !world.actor(save.player).is_some_and(|actor| actor.is_player()) {
            return Err(file.problem("it has no player"));
        }
        if let Some(old_content) = old_content {
            world.update_npcs(&old_content).map_err(|cause| file.problem(cause))?;
        }
        self.report(warnings.iter().map(|warning| file.problem(warning)));
        self.report(
            conflict.map(|conflict| file.problem(format!("it plays by its own data: {conflict}"))),
        );

        if !self.coop.is_host {
            world.disband(save.player);
        }
        self.cvars.rules = world.rules().clone();
        if let Some(chosen) = self.cvars.chosen_difficulty {
            self.cvars.rules.ai.difficulty = chosen;
        }
        self.enter(world, save.player, save.view);
        self.controls.set_taps(&save.taps);
        self.controls.weapon = save.weapon;
        self.controls.order = save.order;
        self.controls.view = save.view;
        self.controls.route = save.route;
        self.tally = save.tally;
        self.bot = bot;
        self.last_save = Some(listed.name);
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
}
