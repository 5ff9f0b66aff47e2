//! Taking up edits to the map and the data files, in the middle of play.

use std::path::Path;
use std::sync::Arc;

use engine_core::{Problem, files};

use super::Session;
use crate::level::Source;
use crate::{Content, Level, World};

/// A change to one of these changes what a map spawns.
const STARTING_FILES: [&str; 3] = ["aliases.ron", "factions.ron", "player.ron"];

impl Session {
    /// Reads the map and the data files again. If the map or one of its own files has changed, it starts again with
    /// the player where they are; otherwise the game goes on with the new data. On an error nothing changes.
    pub fn refresh(&mut self) -> Result<(), Problem> {
        let mut content = Content::load(self.content.folder.clone())?;
        content.cache.clone_from(&self.content.cache);
        let content = Arc::new(content);
        if let Some((world, player)) = &self.game {
            let (old, player, view) = (world.level(), *player, self.view());
            let level = Arc::new(Level::rebuild(latest(&old.source)?, content.clone())?);
            level.check_art(world)?;
            let is_same = |name: &&str| old.content.files.get(*name) == content.files.get(*name);
            let goes_on = level.source == old.source && STARTING_FILES.iter().all(is_same);
            // That fails if a class or a weapon that is in play has gone.
            match goes_on.then(|| world.with_level(level.clone()).ok()).flatten() {
                Some(world) => {
                    let tally = std::mem::take(&mut self.tally);
                    self.enter(world, player, view);
                    self.tally = tally;
                }
                None => {
                    let (mut fresh, problems) = World::new(level.clone(), world.state.seed);
                    if let Some(broken) =
                        problems.iter().find(|it| level.is_in_edited_side_file(it, old))
                    {
                        return Err(broken.clone());
                    }
                    fresh.state.rules.noclip = world.rules().noclip;
                    world.actor(player).into_iter().for_each(|it| fresh.stand_in_for(it));
                    self.enter_new(fresh);
                    self.controls.look(view);
                    self.report(level.warnings().cloned().chain(problems));
                }
            }
        }
        self.content = content;
        Ok(())
    }
}

/// A save may have outlived its map's file.
fn latest(source: &Source) -> Result<Source, Problem> {
    let path = Path::new(&source.file);
    if files::exists(path) { Source::read(path, source.difficulty) } else { Ok(source.clone()) }
}
