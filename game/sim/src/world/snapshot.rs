//! A world as plain data, and back.

use std::sync::Arc;

use ai::{AiWorld, SavedWorld};
use serde::{Deserialize, Serialize};

use super::{Gameplay, State, World};
use crate::level::Level;

/// Everything about a world that changes.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Snapshot<S = State> {
    state: S,
    ai: SavedWorld,
}

impl Snapshot {
    pub fn ticks(&self) -> u64 {
        self.state.tick
    }
}

impl World {
    /// A digest of the whole state. Equal hashes are promised only within one build.
    pub fn hash(&self) -> u64 {
        // A controller that cannot be saved is reported by `save`; the rest can still be compared.
        let ai = self.ai.save().ok();
        let bytes = postcard::to_stdvec(&(&self.state, ai)).expect("the state is plain data");
        xxhash_rust::xxh3::xxh3_64(&bytes)
    }

    pub(crate) fn snapshot(&self) -> Result<Snapshot<&State>, String> {
        Ok(Snapshot { state: &self.state, ai: self.ai.save().map_err(|error| error.to_string())? })
    }

    /// Rebuilds a world from a snapshot, with a warning for each NPC that had to be restarted.
    pub(crate) fn restore(
        level: Arc<Level>,
        gameplay: Arc<Gameplay>,
        Snapshot { mut state, ai }: Snapshot,
    ) -> Result<(Self, Vec<ai::Error>), String> {
        state.check(&level)?;
        state.restore(&gameplay)?;
        let (ai, warnings) =
            AiWorld::restore(ai, level.content.npcs.clone()).map_err(|error| error.to_string())?;
        Ok((Self::assemble(level, gameplay, state, ai), warnings))
    }
}

impl State {
    /// Parses the parts whose types only the game's registry knows.
    fn restore(&mut self, gameplay: &Gameplay) -> Result<(), String> {
        for entity in &mut self.props {
            entity.restore(gameplay)?;
        }
        let arrivals = self.arrivals.iter_mut().flat_map(|travellers| travellers.actors_mut());
        let others = self
            .sleepers
            .values_mut()
            .chain(self.corpses.values_mut())
            .chain(self.absent.values_mut())
            .chain(arrivals);
        for actor in self.actors.values_mut().chain(others) {
            actor.components.restore(&gameplay.actor_components)?;
        }
        self.components.restore(&gameplay.world_components)
    }

    /// Checks that all that the state refers to exists, which the rest of the game takes for
    /// granted.
    fn check(&self, level: &Level) -> Result<(), String> {
        let actors = self.actors.iter().chain(&self.sleepers).chain(&self.corpses);
        for (id, actor) in actors {
            for held in &actor.inventory.weapons {
                level.content.weapon(&held.name)?;
            }
            if *id != actor.id || id.0 > self.last_id || !actor.is_valid() {
                return Err(format!("the record of {} makes no sense", actor.name));
            }
        }
        if !self.props.is_sorted_by(|a, b| a.prop.id < b.prop.id) {
            return Err("its entities are out of order, or two have one id".to_owned());
        }
        let mut parts = self.props.iter().filter_map(|entity| entity.prop.part);
        let fits = self.tick < 1 << 62
            && self.last_id < 1 << 31
            && self.offsets.len() >= level.models.len()
            && self.offsets.iter().all(|offset| offset.is_finite())
            && self.rotations.values().all(|rotation| rotation.is_normalized())
            && parts.clone().count() < self.offsets.len()
            && parts.all(|part| (1..self.offsets.len()).contains(&part));
        if fits { Ok(()) } else { Err("its doors and lifts are not those of its map".to_owned()) }
    }
}
