//! A world as plain data, and back.

use std::sync::Arc;

use ai::{AiWorld, SavedWorld};
use engine_core::limits::{ENTITIES, too_many};
use engine_core::watchdog::Work;
use serde::{Deserialize, Serialize};

use super::State;
use super::outputs::MOST_DELIVERIES;
use super::wires::MOST_WIRES;
use crate::level::{MOST_MOVERS, MOST_NPCS, MOST_SEEKERS, SEEKERS};
use crate::{Level, World};

/// Every NPC and trigger looks at each.
const MOST_PLAYERS: usize = 64;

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
        let minds = self.ai.save().ok();
        let bytes = postcard::to_stdvec(&(&self.state, minds)).expect("the state is plain data");
        xxhash_rust::xxh3::xxh3_64(&bytes)
    }

    pub(crate) fn snapshot(&self) -> Result<Snapshot<&State>, String> {
        self.state.check_counts()?;
        Ok(Snapshot { state: &self.state, ai: self.ai.save().map_err(|it| it.to_string())? })
    }

    /// The world, with a warning for each NPC that had to be restarted.
    pub(crate) fn restore(
        level: Arc<Level>,
        Snapshot { state, ai }: Snapshot,
    ) -> Result<(Self, Vec<ai::Error>), String> {
        let _watch = Work::Long("restoring its game").watch(&level.file);
        state.check(&level)?;
        let (ai, warnings) =
            AiWorld::restore(ai, level.content.npcs.clone()).map_err(|it| it.to_string())?;
        Ok((Self::assemble(level, state, ai), warnings))
    }
}

impl State {
    /// Whether each of its lists is short enough to be run. Most may be twice what a map may begin with.
    pub(crate) fn check_counts(&self) -> Result<(), String> {
        let bodies = self.actors.len() + self.sleepers.len() + self.corpses.len();
        let players = self.actors.values().filter(|it| it.is_player()).count();
        let seekers = self.props.iter().filter(|it| it.class.seeks_npcs).count();
        let for_all = self.messages.iter().filter(|it| it.addressee().is_none()).count();
        let counts = [
            (bodies, 2 * MOST_NPCS, "bodies"),
            (players, MOST_PLAYERS, "players"),
            (self.props.len() + self.lighting.lamps.len(), 2 * ENTITIES, "entities"),
            (self.messages.len(), 2 * ENTITIES, "messages"),
            (for_all, 2 * MOST_MOVERS, "messages for every entity"),
            (self.deliveries.len(), MOST_DELIVERIES, "inputs on their way"),
            (self.offsets.len(), 2 * MOST_MOVERS, "things that move"),
            (seekers, 2 * MOST_SEEKERS, SEEKERS),
            (self.grenades.len() + self.blasts.len(), 2 * MOST_MOVERS, "grenades and blasts"),
        ];
        let excess = counts.into_iter().find(|(count, most, _)| count > most);
        excess
            .map_or(Ok(()), |(_, most, things)| Err(too_many(most, &format!("{things} in a game"))))
    }

    /// Whether all that it refers to exists, which the rest of the game takes for granted.
    fn check(&self, level: &Level) -> Result<(), String> {
        self.check_counts()?;
        let actors = || self.actors.iter().chain(&self.sleepers).chain(&self.corpses);
        let props = self.props.iter().map(|it| &it.prop.wires);
        let mut wires = props.chain(actors().map(|it| &it.1.wires));
        if wires.any(|it| it.len() > 2 * MOST_WIRES) {
            return Err(too_many(2 * MOST_WIRES, "outputs of an entity in a game"));
        }
        for (id, actor) in actors() {
            actor
                .inventory
                .weapons
                .iter()
                .try_for_each(|it| level.content.weapon(&it.name).map(drop))?;
            if *id != actor.id || id.0 > self.last_id || !actor.is_sound() {
                return Err(format!("the record of {} makes no sense", actor.name));
            }
        }
        if !self.props.is_sorted_by(|a, b| a.prop.id < b.prop.id) {
            return Err("its entities are out of order, or two have one id".to_owned());
        }
        let mut parts = self.props.iter().filter_map(|it| it.prop.part);
        let fits = self.tick < 1 << 62
            && self.last_id < 1 << 31
            && self.offsets.len() >= level.models.len()
            && self.offsets.iter().all(|it| it.is_finite())
            && parts.clone().count() < self.offsets.len()
            && parts.all(|part| (1..self.offsets.len()).contains(&part));
        fits.then_some(()).ok_or("its doors and lifts are not those of its map".to_owned())
    }
}
