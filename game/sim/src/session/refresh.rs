//! Taking up edits to the map and the data files, in the middle of play.

use std::sync::Arc;

use engine_core::Problem;

use super::Session;
use crate::content::Content;
use crate::level::Level;

/// A change to one of these changes what a map spawns.
const STARTING_FILES: [&str; 3] = ["aliases.ron", "factions.ron", "player.ron"];

impl Session {
    /// Reads the map and the data files again. If the map or one of its own files has been edited, it starts again with
    /// the player where they are; otherwise the game goes on with the new data. On an error nothing changes.
    pub fn refresh(&mut self) -> Result<(), Problem> {
        let mut content = Content::load(
            self.content.definitions.clone(),
            self.content.folder.clone(),
            Some(&self.content),
        )?;
        content.cache.clone_from(&self.content.cache);
        let content = Arc::new(content);
        if self.game.is_some() && !self.continue_with(&content)? {
            self.restart_with(&content)?;
        }
        if content.warnings != self.content.warnings {
            self.report(content.warnings.clone());
        }
        self.content = content;
        Ok(())
    }

    /// Carries the game in play over to `content`. False if the edits are of a kind that it cannot
    /// take.
    fn continue_with(&mut self, content: &Arc<Content>) -> Result<bool, Problem> {
        let Some((world, player)) = &self.game else { return Ok(false) };
        let old = world.level();
        let is_same = |name: &&str| self.content.files.get(*name) == content.files.get(*name);
        if old.is_edited()? || !STARTING_FILES.iter().all(is_same) {
            return Ok(false);
        }
        let mut from_save = old.content.files.clone();
        from_save.retain(|name, text| self.content.files.get(name) != Some(text));
        let content = content.with_files(&content.files_over(&from_save))?;
        let level = match old.with_content(&content).filter(|_| {
            content.item_models().eq(old.content.item_models())
                && content.has_bodies_of(&old.content)
        }) {
            Some(level) => Arc::new(level),
            None => {
                let level = Arc::new(old.rebuilt(old.source.difficulty, content)?);
                level.check_art(world.props())?;
                level
            }
        };
        // That fails if a class or a weapon that is in play has gone.
        let Ok(world) = world.with_level(level) else { return Ok(false) };

        let tally = std::mem::take(&mut self.tally);
        let checkpoint = self.checkpoints.due;
        let last_save = self.last_save.take();
        let weapon = self.controls.weapon;
        self.enter(world, *player, self.view());
        self.controls.weapon = weapon;
        self.tally = tally;
        self.checkpoints.due = checkpoint;
        self.last_save = last_save;
        Ok(true)
    }

    fn restart_with(&mut self, content: &Arc<Content>) -> Result<(), Problem> {
        let Some((world, player)) = &self.game else { return Ok(()) };
        let old = world.level();
        let view = self.view();
        let level = Arc::new(Level::build(old.source.installed()?, content.clone())?);
        let is_art_known = old.with_content(content).is_some()
            && content.has_bodies_of(&old.content)
            && level.drawn_materials.keys().all(|name| old.drawn_materials.contains_key(name));
        if !is_art_known {
            level.check_art(world.props())?;
        }
        let (mut fresh, problems) = self.registry.new_world(level.clone(), world.seed());
        if let Some(broken) =
            problems.iter().find(|problem| level.is_in_edited_side_file(problem, old))
        {
            return Err(broken.clone());
        }
        fresh.state.rules.noclip = world.rules().noclip;
        if let Some(player) = world.actor(*player) {
            fresh.copy_player(player);
        }
        self.enter_new(fresh);
        self.controls.look(view);
        self.report(level.warnings().cloned().chain(problems));
        Ok(())
    }
}
