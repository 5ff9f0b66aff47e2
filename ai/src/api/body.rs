//! What the engine tells the NPCs about each actor.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::definition::Locomotion;
use super::faction::FactionId;

/// A body slower than this, in m/s, is still.
const STILL: f32 = 0.5;

/// The engine's name for an actor. It must not be used again for another. One whose actor has gone
/// is harmless wherever it is passed.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct EntityId(pub u32);

/// The true state of one living actor, player or NPC. Build it with `..Default::default()`.
#[derive(Clone, Debug, PartialEq)]
pub struct Body {
    /// Who it is.
    pub entity: EntityId,
    /// What it is, in the engine's own terms.
    pub class: String,
    /// Whose side it is on. The engine may change it at any time.
    pub faction: FactionId,
    /// Whether a person controls it.
    pub is_player: bool,
    /// Whether it is no fighter, and so is nobody's target.
    pub is_harmless: bool,
    /// Whether its paths may climb, jump, crawl and teleport.
    pub can_climb: bool,
    /// How it gets about.
    pub locomotion: Locomotion,
    /// Multiplies how far off it is seen, and how soon: 1 is usual, and 0 is unseen until it is touched.
    pub visibility: f32,
    /// The [light](crate::Host::light) on it, with that of others' torches and of its own muzzle flash.
    pub light: f32,
    /// Whether it is shining a torch where it looks, which shows it however dark it is.
    pub has_torch_on: bool,
    /// Whether it is playing a clip that it [asked for](crate::Action::Play).
    pub is_playing: bool,
    /// Its health, on the scale of `max_hp`.
    pub hp: f32,
    /// Its feet.
    pub position: Vec3,
    /// In m/s.
    pub velocity: Vec3,
    /// The unit vector that it looks along.
    pub look: Vec3,
    /// Half its width, in metres.
    pub radius: f32,
    /// From its feet to the top of its head as it now stands, in metres.
    pub height: f32,
    /// From its feet to its eyes, in metres. Shots and throws start there too.
    pub eye_height: f32,
    /// A crouching actor is silent, and slower to be noticed.
    pub is_crouching: bool,
    /// Its crouched height as a share of its standing height; 1 if it cannot crouch.
    pub crouch_share: f32,
    /// It is wounded and waiting to be revived: it does nothing, and is nobody's target.
    pub is_down: bool,
    /// If it is standing on a lift, the landing that it will get off at. Its escorts get on with
    /// it.
    pub bound_for: Option<Vec3>,
    /// The weapons that it carries.
    pub inventory: Vec<WeaponStatus>,
    /// The index of the one that it has chosen.
    pub equipped: usize,
    /// Whether that one is put away.
    pub is_holstered: bool,
    /// How many grenades it has left.
    pub grenades: u32,
    /// How they fly.
    pub grenade_kind: GrenadeKind,
}

impl Default for Body {
    fn default() -> Self {
        Self {
            entity: EntityId::default(),
            class: String::new(),
            faction: FactionId::PLAYER,
            is_player: false,
            can_climb: false,
            is_harmless: false,
            locomotion: Locomotion::Walk,
            visibility: 1.0,
            light: 1.0,
            has_torch_on: false,
            is_playing: false,
            hp: 48.0,
            position: Vec3::ZERO,
            velocity: Vec3::ZERO,
            look: Vec3::Z,
            radius: 0.4,
            height: 1.72,
            eye_height: 1.56,
            is_crouching: false,
            crouch_share: 0.65,
            is_down: false,
            bound_for: None,
            inventory: Vec::new(),
            equipped: 0,
            is_holstered: false,
            grenades: 0,
            grenade_kind: GrenadeKind::default(),
        }
    }
}

impl Body {
    /// The light that others see it by.
    pub fn exposure(&self) -> f32 {
        if self.has_torch_on { 1.0 } else { self.light }
    }

    /// Where it sees from.
    pub fn eye(&self) -> Vec3 {
        self.position + Vec3::Y * self.eye_height
    }

    /// Its height when it is not crouching, in metres.
    pub fn standing_height(&self) -> f32 {
        if self.is_crouching { self.height / self.crouch_share } else { self.height }
    }

    pub(crate) fn standing_eye_height(&self) -> f32 {
        self.eye_height + self.standing_height() - self.height
    }

    pub(crate) fn is_moving(&self) -> bool {
        self.velocity.length() > STILL
    }

    pub(crate) fn weapon(&self) -> Option<&WeaponStatus> {
        self.inventory.get(self.equipped)
    }
}

/// The state of a weapon that an actor carries. Build it with `..Default::default()`, which is
/// a full one of 30 rounds.
#[derive(Clone, Debug, PartialEq)]
pub struct WeaponStatus {
    /// As the engine knows it.
    pub name: String,
    /// In the magazine now.
    pub rounds: u32,
    /// In a full magazine.
    pub capacity: u32,
    /// It is not fired at anything further away, in metres.
    pub range: f32,
    /// How far its next shot may stray, in radians. NPCs leave that much room beside a friend.
    pub spread: f32,
    /// It cannot fire until this ends.
    pub is_reloading: bool,
    /// Whether it can be fired without giving a sneak away.
    pub is_silenced: bool,
    /// How its shots fly, unless they land at once. They leave at the `throw_speed`.
    pub projectile: Option<GrenadeKind>,
}

impl Default for WeaponStatus {
    fn default() -> Self {
        Self {
            name: String::new(),
            rounds: 30,
            capacity: 30,
            range: 100.0,
            spread: 0.0,
            is_reloading: false,
            is_silenced: false,
            projectile: None,
        }
    }
}

/// Damage that an actor has taken.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Damage {
    /// The health that it takes.
    pub amount: f32,
    /// Who dealt it.
    pub attacker: Option<EntityId>,
    /// Seconds since they did so: 0 for a bullet, and the fuse for a grenade.
    pub delay: f32,
}

impl Damage {
    /// One with no delay.
    pub fn new(amount: f32, attacker: Option<EntityId>) -> Self {
        Self { amount, attacker, delay: 0.0 }
    }
}

/// How an engine's grenades or other projectiles behave. Build it with `..Default::default()`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct GrenadeKind {
    /// Seconds from the throw to the blast.
    pub fuse: f32,
    /// The fastest that one can be thrown, in m/s.
    pub throw_speed: f32,
    /// In m/s².
    pub gravity: f32,
    /// The share of its speed into a surface that it comes back with.
    pub bounce: f32,
    /// How far the blast hurts, in metres.
    pub blast_radius: f32,
    /// Whether it goes off at the first thing that it meets, and does not bounce.
    pub ends_on_impact: bool,
}

impl Default for GrenadeKind {
    fn default() -> Self {
        Self {
            fuse: 2.5,
            throw_speed: 18.0,
            gravity: 14.0,
            bounce: 0.3,
            blast_radius: 5.0,
            ends_on_impact: false,
        }
    }
}
