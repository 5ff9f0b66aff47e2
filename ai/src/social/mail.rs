//! What NPCs send. It waits for the tick's end, so that nobody hears sooner for having a higher id.

use glam::Vec3;

use crate::api::{EntityId, Signal};
use crate::host::Blast;
use crate::perception::{Corpse, PerceptionEntry, RadioCall};

/// The least boost that is passed on to the squad.
pub const REPORT_THRESHOLD: f32 = 0.3;

pub enum Mail {
    /// The sender, a belief and its boost, for the sender's squad.
    Report(EntityId, PerceptionEntry, f32),
    /// The sender, and a hostile that it knows to be dead, for its squad.
    TargetDied(EntityId, EntityId),
    Signal(EntityId, Signal),
    /// A grenade that an NPC has thrown, for all of its friends.
    Warning(Blast),
    /// The sender, and a grenade that it has noticed, for its squad.
    Grenade(EntityId, Blast),
    /// A corpse that has been found, and raises no further alarm.
    Found(EntityId),
    /// The sender, and a friend that it knows to be dead, for its squad.
    FriendDied(EntityId, Corpse),
    /// The sender, and a place where it has been hit, for its squad.
    Hit(EntityId, Vec3),
    Call(RadioCall),
    /// The sender is fighting a player, or a friend of one.
    Fighting,
    Alarm,
    Publish(String),
    Subscribe(EntityId, String),
}

impl Mail {
    pub fn report(from: EntityId, threat: PerceptionEntry, boost: f32) -> Option<Self> {
        (boost >= REPORT_THRESHOLD).then_some(Self::Report(from, threat, boost))
    }

    /// The name of a signal, or the tag of a message.
    pub fn name(&self) -> Option<&str> {
        match self {
            Self::Signal(_, Signal { name, .. }) | Self::Publish(name) => Some(name),
            _ => None,
        }
    }
}
