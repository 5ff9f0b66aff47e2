//! The trait that an NPC's author implements.

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::setup::Setup;
use crate::api::{Damage, Identity, NpcDefinition, Signal, Stance};
use crate::npc::Npc;

/// An NPC's mind. Its own fields are saved and restored with it; give it `#[serde(default)]`, and
/// old saves will still open after it gains one.
pub trait NpcController: Default + Serialize + DeserializeOwned + Send + Sync + 'static {
    /// Its stats. Called once, first; an [`Archetype`](crate::Archetype) may override any of them.
    fn create_definition(&self) -> NpcDefinition;

    /// Declares its states and what it can say. Called when it is added and again when it is
    /// restored, so anything to be done with its body goes in [`Setup::on_spawn`].
    fn on_setup(&self, setup: &mut Setup<Self>);

    /// The state that it starts in.
    fn initial_state(&self) -> &str {
        "idle"
    }

    /// Called for each hit, before its next tick. A hostile attacker is already among its threats.
    fn on_damaged(&mut self, _npc: &mut Npc, _damage: Damage) {}

    /// Called as it dies, while it is still in its squad. It can still bark, signal and throw.
    fn on_killed(&mut self, _npc: &mut Npc, _damage: Damage) {}

    /// Called for each signal, before its next tick.
    fn on_signal(&mut self, _npc: &mut Npc, _signal: &Signal) {}

    /// Whether its sight and hearing consider an actor. Each sense pass asks once about each sort
    /// of actor in the world, near or far, so that the question gives nothing away.
    fn should_track_entity(&self, _actor: &Identity) -> bool {
        true
    }

    /// How loud a hostile is, as a multiple of `hear_range` from 0 to 4. Each sense pass asks about
    /// each sort in every stance, and keeps to itself which answer applied.
    fn entity_noise_level(&self, _actor: &Identity, stance: Stance) -> f32 {
        stance.usual_noise_level()
    }
}
