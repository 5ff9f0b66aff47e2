//! The trait that an NPC's author implements.

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::{Body, Damage, FactionId, Npc, NpcDefinition, Setup, Signal};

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

    /// Called for each wound, before its next tick. A hostile attacker is already among its threats.
    fn on_damaged(&mut self, _npc: &mut Npc, _damage: Damage) {}

    /// Called as it dies, while it is still in its squad. It can still bark, signal and throw.
    fn on_killed(&mut self, _npc: &mut Npc, _damage: Damage) {}

    /// Called for each signal, before its next tick.
    fn on_signal(&mut self, _npc: &mut Npc, _signal: &Signal) {}

    /// Whether its sight and hearing consider an actor. Each sense pass asks once about each sort of
    /// actor in the world, near or far, so that the question gives nothing away.
    fn should_track_entity(&self, _actor: &Identity) -> bool {
        true
    }

    /// How loud a hostile is, as a multiple of `hear_range` from 0 to 4. Each sense pass asks about
    /// each sort in every stance, and keeps to itself which answer applied.
    fn entity_noise_level(&self, _actor: &Identity, stance: Stance) -> f32 {
        stance.usual_noise_level()
    }
}

/// What an actor is, and nothing of which one or where.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub struct Identity<'a> {
    /// Its [`Body::class`].
    pub class: &'a str,
    /// Whose side it is on.
    pub faction: FactionId,
    /// Whether a person controls it.
    pub is_player: bool,
}

impl<'a> Identity<'a> {
    pub(crate) fn of(body: &'a Body) -> Self {
        Self { class: &body.class, faction: body.faction, is_player: body.is_player }
    }
}

/// How an actor is carrying itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stance {
    /// Upright, and no faster than 0.5 m/s.
    Still,
    /// Upright, and faster.
    Moving,
    /// Crouched, at any speed.
    Crouching,
}

impl Stance {
    pub(crate) const ALL: [Self; 3] = [Self::Still, Self::Moving, Self::Crouching];

    /// 1 for a moving actor, and 0 for a still or crouching one.
    pub fn usual_noise_level(self) -> f32 {
        f32::from(self == Self::Moving)
    }
}
