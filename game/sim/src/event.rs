//! What happened in a tick, for the trace and for whatever shows the game.

use ai::EntityId;
use engine_core::units::Angles;
use glam::Vec3;

/// Something that happened. Events are not state, and no save holds them.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the fields are described with their variants")]
pub enum Event {
    /// `who` came into the world.
    Spawn { who: EntityId },
    /// `who` fired `weapon` once, which sent out these `bullets`.
    Shot { who: EntityId, weapon: String, bullets: Vec<Bullet> },
    /// `who` began a melee attack.
    Melee { who: EntityId },
    /// `who` threw a grenade.
    Grenade { who: EntityId },
    /// Something that `who` threw, fired or set off exploded `at` a point, and hurt for `radius` metres.
    Explosion { who: Option<EntityId>, at: Vec3, radius: f32 },
    /// A projectile with no blast ended `at` a wall that has this `normal`.
    Impact { at: Vec3, normal: Vec3 },
    /// `who` lost `amount` of health to `by`, from a hit at `at`.
    Damage { who: EntityId, by: Option<EntityId>, amount: f32, at: Vec3 },
    /// `who` was seized from behind `by` a player. Its death follows.
    Takedown { who: EntityId, by: EntityId },
    /// `who` was killed by `by`.
    Death { who: EntityId, by: Option<EntityId> },
    /// The NPC `who` changed state.
    State { who: EntityId, from: String, to: String, why: String },
    /// The NPC `who` said `text`, which is to be shown for `seconds` unless there is `audio`.
    /// It cuts short whoever it `interrupts`.
    Bark {
        who: EntityId,
        category: String,
        text: String,
        audio: Option<String>,
        seconds: f32,
        interrupts: Option<EntityId>,
    },
    /// `who`, an actor or a prop, made a small sound at `at`.
    Cue { who: EntityId, cue: Cue, at: Vec3 },
    /// The sound of this `name` in `assets/sounds/` is played `at` a point, and fades over `range` metres.
    Sound { name: String, at: Vec3, range: f32 },
    /// The NPC `who` fell asleep.
    Sleep { who: EntityId },
    /// The NPC `who` woke.
    Wake { who: EntityId },
    /// `who` was put somewhere else, looking along `view`.
    Teleported { who: EntityId, view: Angles },
    /// The actor `who`, living or dead, is no longer in the world. It had this `name`.
    Removed { who: EntityId, name: String },
    /// The entity called `who` fired its output `name`.
    Output { who: String, name: String },
    /// This tag was published on the bus.
    Message(String),
    /// Something for the players to read.
    Notice(String),
    /// The same, with `name` in place of `{name}` in the `text`, so that each can be translated.
    NoticeAbout { text: String, name: String },
    /// The player `who` pointed out a place.
    Ping { who: EntityId, at: Vec3 },
    /// The [setting](crate::Registry::setting) of this `name` is to be raised to `value`, as a best score is.
    Record { name: &'static str, value: f32 },
    /// The game should be saved.
    Checkpoint,
    /// The players have left for `map`, with [`World::travellers`](crate::World::travellers).
    Exit { map: String },
    /// A controller or a map made a mistake.
    Error(String),
}

/// Where one bullet went.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Bullet {
    /// Where it stopped.
    pub end: Vec3,
    /// The normal of the wall that it hit, if it hit one.
    pub surface: Option<Vec3>,
}

/// A small sound.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Cue {
    /// A foot came down.
    Footstep,
    /// A fall ended.
    Landing,
    /// A reload began.
    Reload,
    /// A weapon was drawn.
    Draw,
    /// A grenade bounced.
    Bounce,
    /// An item was taken.
    Pickup,
    /// A door, lift or button began to move.
    Machine,
}
