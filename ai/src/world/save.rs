//! Saving a world as plain data, and restoring it.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::ai_world::AiWorld;
use super::scene::Scene;
use crate::api::{EntityId, FactionManager, Settings};
use crate::catalog::Catalog;
use crate::director::Director;
use crate::error::Error;
use crate::mind::Mind;
use crate::roster::{Agent, NpcKind, Roster};
use crate::sleep::WakeTracker;
use crate::social::{Bus, SavedSquads, Squads};

/// All of a world's state, the controllers' own fields too, for any serde format. In one that
/// names fields, such as RON, it will open in later versions of this crate. The format must keep
/// floats exact for the restored world to have the same future.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct SavedWorld {
    settings: Settings,
    factions: FactionManager,
    squads: SavedSquads,
    seed: u64,
    npcs: BTreeMap<EntityId, SavedNpc>,
    scene: Scene,
    #[serde(rename = "watch")]
    tracker: WakeTracker,
    director: Director,
    bus: Bus,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
struct SavedNpc {
    kind: NpcKind,
    /// The controller's own, as RON, so that one that no longer fits its type spoils nothing else.
    fields: String,
    mind: Mind,
}

impl AiWorld {
    /// Fails if a controller's own `Serialize` does.
    pub fn save(&self) -> Result<SavedWorld, Error> {
        let save = |(entity, Agent { kind, mind, built }): (EntityId, &Agent)| {
            let save_error = |error| Error::new(&mind.name, format!("cannot be saved: {error}"));
            let fields = built.brain.fields().map_err(save_error)?;
            Ok((entity, SavedNpc { kind: kind.clone(), fields, mind: mind.clone() }))
        };
        Ok(SavedWorld {
            settings: self.settings,
            factions: self.factions.clone(),
            squads: self.roster.squads.save(),
            seed: self.seed,
            npcs: self
                .roster
                .npcs
                .iter()
                .map(|(entity, agent)| save((*entity, agent)))
                .collect::<Result<_, Error>>()?,
            scene: self.scene.clone(),
            tracker: self.roster.tracker.clone(),
            director: self.director.clone(),
            bus: self.bus.clone(),
        })
    }

    /// The world as it was saved, with a warning for each NPC whose state or fields its controller
    /// no longer has. Such an NPC keeps its memory, and restarts in its initial state with its
    /// toggles reset. Fails if `catalog` lacks a controller or an archetype.
    pub fn restore(
        saved: SavedWorld,
        catalog: impl Into<Arc<Catalog>>,
    ) -> Result<(Self, Vec<Error>), Error> {
        let SavedWorld { settings, factions, squads, seed, npcs, scene, tracker, director, bus } =
            saved;
        let roster = Roster { squads: Squads::restore(squads), tracker, ..Roster::default() };
        let mut world =
            Self { settings, factions, roster, scene, director, bus, ..Self::new(seed, catalog) };
        world.factions.adopt_new(&world.catalog.factions);
        let mut warnings = Vec::new();
        for (entity, npc) in npcs {
            warnings.extend(world.restore_npc(entity, npc)?);
        }
        Ok((world, warnings))
    }

    fn restore_npc(&mut self, entity: EntityId, npc: SavedNpc) -> Result<Option<Error>, Error> {
        let SavedNpc { kind, fields, mut mind } = npc;
        let archetype = kind.archetype.as_ref().map(|name| self.catalog.archetype(name));
        let archetype =
            archetype.transpose().map_err(|error| Error::new(&mind.name, error.cause))?;
        mind.definition.check().map_err(|cause| Error::new(&mind.name, cause))?;

        let build = |fields| self.catalog.build(&kind.controller, fields, &mind.name, archetype);
        let (built, mismatch) = match build(Some(&fields)) {
            Ok(built) => {
                let mismatch = built.brain.find_state(&mind.state).err();
                (built, mismatch)
            }
            Err(error) => (build(None)?, Some(error.cause)),
        };
        if mismatch.is_some() {
            mind.begin(built.brain.initial_state(), self.scene.now);
            if let Some(squad) = self.roster.squads.of_mut(entity) {
                squad.release_all(entity);
            }
        }
        let warning = mismatch.map(|cause| Error::new(&mind.name, format!("restarted: {cause}")));
        self.insert(entity, Agent { kind, mind, built });
        Ok(warning)
    }
}
