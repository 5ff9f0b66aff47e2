//! The rules of a first-person shooter, with no window, and with room for a game's own.
//!
//! A game fills in a [`Registry`]. A [`World`] is one running level: given the same map, seed and [`ActorCommand`]s, it
//! always does the same thing. A [`Session`] adds one player's controls, the saves and the history, and a [`Script`] drives
//! that by console commands.
//!
//! Each module below uses only those above it.

mod time;

mod components;

mod event;

pub mod entity;

mod content;

mod actor;

mod level;

mod world;

mod clock;
mod cvars;
mod input;
mod trace;

mod session;

mod console;

mod built_in;

pub use actor::{
    Actor, ActorCommand, Boost, Button, ButtonInfo, Buttons, HUMAN, HeldWeapon, Inventory, Order,
    Role, Shield, WeaponChoice,
};
pub use ai::Difficulty;
pub use clock::Clock;
pub use components::{Component, ToRon};
pub use console::{Progress, Script, Settings, complete};
pub use content::{
    Anchor, BlastStats, BodyStats, Character, ClassFile, Cloud, Colours, Content, ENGLISH,
    FireMode, GrenadeStats, Identity, Interface, Languages, ListedLevel, NPC_PREFIX, Placement,
    PlayerStats, Projectile, WEAPON_PREFIX, Weapon, WeaponLook, as_fluent, damage_types, line_id,
    look_alike, parse_ron,
};
pub use cvars::{AnyCvar, Cvars};
pub use entity::{Look, Prop};
pub use event::{Bullet, Cue, Event};
pub use input::Route;
pub use level::{Level, Structure};
pub use session::{
    Arguments, Bot, Command, Destination, Expectation, Failure, GuestStatus, Line, Loading,
    MAX_PLAYERS, Options, Outcome, Quantity, Registry, Reply, Request, SavedGame, Session,
};
pub use time::{TICK, TICK_RATE};
pub use trace::TraceFile;
pub use world::{
    Affordance, Blast, Blueprint, Call, Class, FOR_GOOD, GONE, GameMode, GameSettings, LiveCloud,
    LiveGrenade, Logic, Ordnance, Phase, Restore, Rules, Score, Swing, Travellers, Usable,
    Variable, Verdict, World, is_afloat, npc_key_default, npc_size, restore,
};

/// The libraries whose types appear here, so that a game need not name their versions.
pub use {ai, engine_core, engine_net, glam, libm};

/// What most of a game's files need: `use game_sim::prelude::*;`
pub mod prelude {
    pub use ai::EntityId;
    pub use engine_core::Problem;
    pub use glam::Vec3;

    pub use crate::entity::{
        ANGLE, ANGLES, DELAY, DISABLE, ENABLE, Form, KILLTARGET, Key, Keys, Kind, MESSAGE, ORIGIN,
        Port, START_DISABLED, Stage, TARGET, TARGETNAME, TRIGGER,
    };
    pub use crate::{
        Actor, Affordance, Call, Class, Event, Logic, Look, Phase, Prop, Registry, TICK, Usable,
        World, restore,
    };
}
