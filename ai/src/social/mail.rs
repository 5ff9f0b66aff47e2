//! What NPCs send. It waits for the tick's end, so that nobody hears sooner for having a higher id.

use crate::api::{EntityId, Signal};
use crate::host::Blast;
use crate::perception::PerceptionEntry;

/// The least boost that is passed on to the squad.
pub const WORTH_TELLING: f32 = 0.3;

pub enum Mail {
    /// A belief and its boost, for the sender's squad.
    Report(EntityId, PerceptionEntry, f32),
    /// For the squad of the first: the second is dead.
    Obituary(EntityId, EntityId),
    Signal(EntityId, Signal),
    Warning(Blast),
    /// For the squad of the sender, which has noticed it.
    Grenade(EntityId, Blast),
    /// This corpse has been come across.
    Found(EntityId),
    /// The sender is fighting a player, or a friend of one.
    Fighting,
    Alarm,
    Publish(String),
    Subscribe(EntityId, String),
}

impl Mail {
    pub fn report(from: EntityId, threat: PerceptionEntry, boost: f32) -> Option<Self> {
        (boost >= WORTH_TELLING).then_some(Self::Report(from, threat, boost))
    }

    /// The name of a signal, or the tag of a message.
    pub fn name(&self) -> Option<&str> {
        match self {
            Self::Signal(_, Signal { name, .. }) | Self::Publish(name) => Some(name),
            _ => None,
        }
    }
}
