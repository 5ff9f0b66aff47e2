//! What the NPCs ask the engine to do and to show.

use glam::Vec3;

use super::body::EntityId;
use super::faction::FactionId;
use super::spawn::Spawn;
use crate::error::Error;

/// The result of [`AiWorld::tick`](crate::AiWorld::tick).
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Output {
    /// One for each NPC that thought, in order of id.
    pub commands: Vec<(EntityId, Command)>,
    /// To be carried out in this order, before the commands.
    pub actions: Vec<(EntityId, Action)>,
    /// In the order that they happened.
    pub events: Vec<(EntityId, Event)>,
    /// The NPCs that encounters want made.
    pub spawns: Vec<Spawn>,
    /// All that has been [published](crate::AiWorld::publish) since the last tick.
    pub messages: Vec<String>,
}

/// What an NPC wants its body to do throughout this tick.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub struct Command {
    /// In m/s, with acceleration already applied. It is level, unless the NPC flies.
    pub velocity: Vec3,
    /// Whether it means to step off a ledge, where its path has a drop.
    pub is_dropping: bool,
    /// The two ends of one of its path's [`rides`](crate::Path::rides). The engine takes it from
    /// the first to the second, and `velocity` only keeps it clear of others.
    pub ride: Option<[Vec3; 2]>,
    /// The level unit vector that its hips face.
    pub facing: Vec3,
    /// The unit vector of its eyes and weapon.
    pub look: Vec3,
    /// Whether it crouches.
    pub crouch: bool,
    /// Whether the trigger is held.
    pub fire: bool,
    /// Whether the weapon is raised.
    pub weapon_ready: bool,
    /// Whether its aim is to be shown to its target, as by a laser.
    pub shows_aim: bool,
    /// Whether its torch is on.
    pub torch: bool,
}

/// Something that an NPC wants done once. The result shows in its next [`Body`](crate::Body).
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Action {
    /// Add the weapon with this name to its inventory. The first is equipped.
    AddWeapon(String),
    /// Draw the weapon at this index of its inventory, if there is one.
    EquipWeapon(usize),
    /// Change the magazine.
    Reload,
    /// Put the weapon away.
    Holster,
    /// Take it out again.
    Draw,
    /// Strike at what is in front of it.
    Melee,
    /// Launch a [`Grenade`](crate::Grenade) from its eyes with this velocity, in m/s.
    ThrowGrenade(Vec3),
    /// Play the clip of this name once, or with `None` stop playing it.
    Play(Option<String>),
    /// Put it on this side.
    SetFaction(FactionId),
    /// Press this [switch](crate::Outage::switch), if its lamp is still out.
    Relight(EntityId),
}

/// Something that an NPC or an encounter did, which the engine may show or log.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Event {
    /// It changed state.
    #[non_exhaustive]
    StateChanged {
        /// The state that it left.
        from: String,
        /// The state that it entered.
        to: String,
        /// The reason that its controller gave.
        why: String,
    },
    /// It spoke. This ends whatever it was saying before.
    #[non_exhaustive]
    Bark {
        /// What kind of thing it said.
        category: String,
        /// The words.
        text: String,
        /// The recording to play; without one, show the words.
        audio: Option<String>,
        /// How long to show them, in seconds.
        caption_duration: f32,
        /// The member of its squad that an urgent bark cuts short.
        interrupts: Option<EntityId>,
    },
    /// It sighted this hostile, which it had not seen lately.
    Found(EntityId),
    /// It is asleep. From the next tick on, its body may be left out until it wakes.
    #[non_exhaustive]
    Slept {
        /// False if it has been asleep since it was added.
        is_change: bool,
    },
    /// Its tree fired the output of this name, for whatever the level has connected to it.
    Output(String),
    /// It woke.
    Woke,
    /// Its patrol came to the [`Waypoint`](crate::Waypoint) of this name.
    Reached(String),
    /// It is in place for its [`Script`](crate::Script), whose clip the engine should now play.
    ScriptBegan,
    /// Its script is over.
    #[non_exhaustive]
    ScriptEnded {
        /// False if a hit or another script cut it short.
        is_complete: bool,
    },
    /// The encounter with this id began a wave.
    WaveStarted,
    /// It ended one.
    WaveEnded,
    /// It ended its last.
    EncounterCompleted,
    /// A subscriber that is no NPC has had this message.
    Notified(String),
    /// Its controller asked for something impossible, which was not done. Each is reported once.
    Error(Error),
}
