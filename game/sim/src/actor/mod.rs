//! Players and NPCs: one kind of body, moved by one kind of command.

mod boost;
mod command;
mod held_weapon;
mod hit_shapes;
mod inventory;
mod shield;

use std::collections::BTreeMap;
use std::sync::Arc;

use ai::{Body, EntityId, FactionId, Locomotion, NpcDefinition, Random, WeaponStatus};
use engine_core::light::Lamp;
use engine_core::nav::Crossing;
use engine_core::physics::BodySize;
use engine_core::units::Angles;
use engine_core::{Bounds, text};
use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::components::{Component, Components};
use crate::content::{Content, GrenadeStats};
use crate::entity::Connection;
use crate::time::TICK;

pub use boost::Boost;
pub use command::{ActorCommand, Button, ButtonInfo, Buttons, Order, WeaponChoice};
pub use held_weapon::HeldWeapon;
pub use inventory::Inventory;
pub use shield::Shield;

/// No place, speed or size in a save is beyond this, in metres. Far larger ones break collision.
const MAX_MAGNITUDE: f32 = 1e7;
/// A standing person, who fits through Quake's smallest doorway.
pub const HUMAN: BodySize = BodySize { radius: 0.4, height: 1.72 };
/// Crouched height, as a share of standing height.
pub(crate) const CROUCH_SHARE: f32 = 0.65;
/// A weapon that is heard no further than this, in metres, is silenced.
const SILENCED_RADIUS: f32 = 10.0;
/// On the scale of a lamp's.
const TORCH_COLOUR: Vec3 = Vec3::new(1.25, 1.2, 1.05);
/// The fastest that a body falls, in m/s.
const TERMINAL_SPEED: f32 = 50.0;
/// From the top of the head down to the eyes, in metres.
const EYE_DEPTH: f32 = 0.16;

/// An NPC's part in a `scripted_sequence`, or a clip that its tree is playing.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Role {
    /// The name of the clip of its model that it plays.
    pub clip: Option<String>,
    /// The tick in which it began that, once it is in place.
    pub began: Option<u64>,
    pub(crate) sequence: EntityId,
    /// If its tree is playing the clip, and no sequence: the tick in which that ends.
    pub(crate) ends: Option<u64>,
}

/// A player or an NPC.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Actor {
    /// The actor's id, which is never reused in its world.
    pub id: EntityId,
    /// Its `targetname`, or one made up for it.
    pub name: String,
    /// What a player of a shared game is called by the others.
    pub nickname: Option<String>,
    /// Its entity class; `player` for a player.
    pub class: String,
    /// The actor's faction.
    pub faction: FactionId,
    /// An NPC's stats; `None` for a player.
    pub definition: Option<Arc<NpcDefinition>>,
    /// Its size when standing.
    pub standing: BodySize,
    /// The position of its feet, in metres.
    pub feet: Vec3,
    /// Its velocity, in m/s.
    pub velocity: Vec3,
    /// Where its eyes and weapon point.
    pub view: Angles,
    /// The yaw of its hips, in radians.
    pub facing: f32,
    /// The index in [`Level::models`](crate::Level::models) of what it stands on.
    pub ground: Option<usize>,
    /// Whether it is crouched.
    pub is_crouching: bool,
    /// Whether its weapon is raised.
    pub weapon_ready: bool,
    /// Whether its aim is to be drawn, as a warning.
    pub shows_aim: bool,
    /// If it is down, how far it is toward being revived, from 0 to 1. It then has 1 health, and cannot be hurt.
    pub revival: Option<f32>,
    /// Its health. It dies at 0.
    pub hp: f32,
    /// Its health at the start.
    pub max_hp: f32,
    /// What it carries.
    pub inventory: Inventory,
    /// The scripted sequence that it is in.
    pub role: Option<Role>,
    #[serde(rename = "wires")]
    pub(crate) connections: Vec<Connection>,
    pub(crate) components: Components,
    /// What it held down in the last tick, if it is a player.
    pub(crate) last_buttons: Buttons,
    /// Its own seeded stream of random numbers.
    pub random: Random,
    /// Seconds since it left the ground by any means but a jump.
    pub(crate) airborne: f32,
    /// It has jumped, and must let go of the button before jumping again.
    pub(crate) jump_spent: bool,
    /// Metres run since the last footstep.
    pub(crate) stride: f32,
    /// Whether it is working a lift, which then does not rise merely for being stood on.
    pub is_riding: bool,
    /// If it is a player on a lift, the landing that it did not get on at.
    pub(crate) bound_for: Option<Vec3>,
    /// The timed changes that it is under, by their names.
    pub boosts: BTreeMap<String, Boost>,
    /// The prop that a player is holding `+use` on, and for how many seconds.
    pub using: Option<(EntityId, f32)>,
    /// The page that a player is reading, and where their eye was when they began.
    pub reading: Option<(String, Vec3)>,
    /// If it is a boss, the name to show over its health.
    pub title: Option<String>,
    /// If it is fixed, the direction out of the floor, wall or ceiling that it is on.
    pub mount: Vec3,
    /// If it is an NPC that is climbing, jumping or crawling: what is left of that, the nearest point last.
    pub crossing: Option<Crossing>,
    /// Whether it is shining a torch where it looks.
    pub has_torch_on: bool,
    /// The [light](crate::World::light_on) on it, as lately measured. It stays 1 where darkness hides nothing.
    pub light: f32,
    /// The tick in which it last fired.
    pub(crate) last_shot: Option<u64>,
}

impl Default for Actor {
    fn default() -> Self {
        Self::new(EntityId::default(), String::new(), Vec3::ZERO, Angles::default(), 0)
    }
}

impl Actor {
    pub(crate) fn new(id: EntityId, name: String, feet: Vec3, view: Angles, seed: u64) -> Self {
        Self {
            id,
            name,
            nickname: None,
            class: "player".to_owned(),
            faction: FactionId::PLAYER,
            definition: None,
            standing: HUMAN,
            feet,
            velocity: Vec3::ZERO,
            view,
            facing: view.yaw,
            ground: None,
            is_crouching: false,
            weapon_ready: false,
            shows_aim: false,
            revival: None,
            hp: 100.0,
            max_hp: 100.0,
            inventory: Inventory::default(),
            role: None,
            connections: Vec::new(),
            components: Components::default(),
            last_buttons: Buttons::default(),
            // Not the stream that its AI has.
            random: Random::new(seed, !u64::from(id.0)),
            airborne: 0.0,
            jump_spent: false,
            stride: 0.0,
            is_riding: false,
            bound_for: None,
            boosts: BTreeMap::new(),
            using: None,
            reading: None,
            title: None,
            mount: Vec3::Y,
            crossing: None,
            has_torch_on: false,
            light: 1.0,
            last_shot: None,
        }
    }

    /// Whether a person controls it.
    pub fn is_player(&self) -> bool {
        self.definition.is_none()
    }

    /// Whether it is an NPC with no weapon, no grenade and no melee attack. Other NPCs leave it alone.
    pub fn is_harmless(&self) -> bool {
        self.inventory.weapons.is_empty()
            && self.inventory.grenades == 0
            && self.definition.as_ref().is_some_and(|stats| stats.melee_damage == 0.0)
    }

    /// How it gets about. A player walks.
    pub fn locomotion(&self) -> Locomotion {
        self.definition.as_ref().map_or(Locomotion::Walk, |stats| stats.locomotion)
    }

    /// The product of one factor of all its boosts.
    pub fn boosted(&self, factor: fn(&Boost) -> f32) -> f32 {
        self.boosts.values().map(factor).product()
    }

    /// Its value of an [`actor_component`](crate::Registry::actor_component). Panics if there is no such one.
    #[track_caller]
    pub fn component<C: Component>(&self) -> &C {
        self.components.get()
    }

    /// The mutable form of [`component`](Self::component).
    #[track_caller]
    pub fn component_mut<C: Component>(&mut self) -> &mut C {
        self.components.get_mut()
    }

    /// Its size as it now stands or crouches.
    pub fn size(&self) -> BodySize {
        if self.is_crouching { self.crouched() } else { self.standing }
    }

    /// Its size when it crouches.
    pub fn crouched(&self) -> BodySize {
        BodySize { height: self.standing.height * CROUCH_SHARE, ..self.standing }
    }

    /// The space that it fills.
    pub fn bounds(&self) -> Bounds {
        self.size().at(self.feet)
    }

    /// Where it sees and shoots from.
    pub fn eye(&self) -> Vec3 {
        self.feet + Vec3::Y * self.eye_height()
    }

    /// Its torch, if that is on.
    pub fn torch(&self) -> Option<Lamp> {
        let range = self.definition.as_ref().map_or(ai::TORCH_RANGE, |stats| stats.torch_range);
        let lamp = || Lamp {
            cone: Some((self.view.forward(), ai::TORCH_EDGE)),
            ..Lamp::new(self.eye(), TORCH_COLOUR * range / ai::TORCH_RANGE, range)
        };
        (self.has_torch_on && self.hp > 0.0).then(lamp)
    }

    /// The middle of its torso.
    pub fn chest(&self) -> Vec3 {
        self.feet + Vec3::Y * self.size().height * 0.68
    }

    /// Its upward speed after one more tick of gravity, in m/s.
    pub(crate) fn fall_speed(&self, gravity: f32) -> f32 {
        if self.ground.is_some() {
            0.0
        } else {
            (self.velocity.y - gravity * TICK).max(-TERMINAL_SPEED)
        }
    }

    /// Gets it back on its feet, if it is down.
    pub(crate) fn revive(&mut self) {
        if self.revival.take().is_some() {
            let health =
                self.definition.as_ref().map_or(self.max_hp / 2.0, |stats| stats.revive_hp);
            self.hp = health.clamp(self.hp, self.max_hp.max(self.hp));
        }
    }

    /// Whether its name or its class is `pattern`, which may end in `*`.
    pub fn answers_to(&self, pattern: &str) -> bool {
        text::matches(pattern, &self.name) || text::matches(pattern, &self.class)
    }

    /// Whether its numbers are ones that collision can work with.
    pub(crate) fn is_valid(&self) -> bool {
        let BodySize { radius, height } = self.standing;
        let is_in_range = |vector: Vec3| vector.abs().cmple(Vec3::splat(MAX_MAGNITUDE)).all();
        [self.feet, self.velocity, self.view.forward(), Vec3::new(radius, height, 0.0)]
            .into_iter()
            .all(is_in_range)
            && radius.min(height) > 0.0
    }

    pub(crate) fn body(&self, content: &Content) -> Body {
        let class = self.class.clone();
        let grenade_kind =
            content.grenade(&self.inventory.grenade).map(GrenadeStats::kind).unwrap_or_default();
        let mut body = Body { class, grenade_kind, crouch_share: CROUCH_SHARE, ..Body::default() };
        self.describe_stance(&mut body);
        self.describe_weapons(&mut body.inventory, content);
        body
    }

    /// Copies everything that changes into `body`, but for the weapons.
    pub(crate) fn describe_stance(&self, body: &mut Body) {
        body.entity = self.id;
        body.faction = self.faction;
        body.is_player = self.is_player();
        body.position = self.feet;
        body.velocity = self.velocity;
        body.look = self.view.forward();
        body.radius = self.standing.radius;
        body.height = self.size().height;
        body.eye_height = self.eye_height();
        body.is_crouching = self.is_crouching;
        body.hp = self.hp;
        body.is_harmless = self.is_harmless();
        body.can_climb = self.definition.as_ref().is_some_and(|stats| stats.climb_speed > 0.0);
        body.locomotion = self.locomotion();
        body.visibility = self.boosted(|boost| boost.visibility);
        body.light = self.light;
        body.has_torch_on = self.has_torch_on;
        body.is_playing = self.role.is_some();
        body.is_down = self.revival.is_some();
        body.bound_for = self.bound_for;
        let Inventory { equipped, is_holstered, grenades, .. } = self.inventory;
        body.equipped = equipped;
        body.is_holstered = is_holstered;
        body.grenades = grenades;
    }

    pub(crate) fn describe_weapons(&self, statuses: &mut Vec<WeaponStatus>, content: &Content) {
        statuses.resize_with(self.inventory.weapons.len(), WeaponStatus::default);
        for (status, held) in statuses.iter_mut().zip(&self.inventory.weapons) {
            let weapon = &content.weapons[&held.name];
            status.name.clone_from(&held.name);
            status.rounds = held.rounds;
            status.capacity = weapon.magazine;
            status.range = weapon.range;
            status.spread = held.spread(weapon);
            status.projectile =
                weapon.projectile.as_ref().map(|projectile| projectile.kind(weapon.range));
            status.is_reloading = held.reloading.is_some();
            status.is_silenced = weapon.noise_radius <= SILENCED_RADIUS;
        }
    }

    fn eye_height(&self) -> f32 {
        let height = self.size().height;
        let standing = self.standing.height;
        match self.definition.as_ref().and_then(|stats| stats.rig.eye_height) {
            // Its tactics take it that crouching lowers its eyes by as much as its head.
            Some(own) => (own - standing + height).max(own / 2.0),
            None => (height - EYE_DEPTH).max(height / 2.0),
        }
    }
}
