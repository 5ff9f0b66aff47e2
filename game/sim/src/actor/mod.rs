//! Players and NPCs: one kind of body, moved by one kind of command.

mod command;
mod held_weapon;
mod inventory;
mod shield;

use std::sync::Arc;

use ai::{Body, EntityId, FactionId, HitShape, NpcDefinition, Random, WeaponStatus};
use engine_core::physics::{BodySize, ray_to_capsule};
use engine_core::units::Angles;
use engine_core::{Bounds, text};
use glam::{Quat, Vec3};
use serde::{Deserialize, Serialize};

use crate::components::{Component, Components};
use crate::content::{BodyStats, Content};
use crate::entity::Connection;

pub use command::{ActorCommand, Button, ButtonInfo, Buttons, Order, WeaponChoice};
pub use held_weapon::HeldWeapon;
pub use inventory::Inventory;
pub use shield::Shield;

/// No place, speed or size in a save is beyond this, in metres. Far larger ones break collision.
const MAX_MAGNITUDE: f32 = 1e7;
/// A standing person, who fits through Quake's smallest doorway.
pub const HUMAN: BodySize = BodySize { radius: 0.4, height: 1.72 };
/// Crouched height, as a share of standing height.
const CROUCH_SHARE: f32 = 0.65;
/// A weapon that is heard no further than this, in metres, is silenced.
const SILENCED_RADIUS: f32 = 10.0;
/// From the top of the head down to the eyes, in metres.
const EYE_DEPTH: f32 = 0.16;

/// A part of the body that can be hit: a vertical capsule, sized in shares of the body's height.
struct BodyPart {
    bottom: f32,
    top: f32,
    radius: f32,
}

/// The head, the torso and the legs.
const PERSON: [BodyPart; 3] = [
    BodyPart { bottom: 0.91, top: 0.92, radius: 0.09 },
    BodyPart { bottom: 0.58, top: 0.68, radius: 0.16 },
    BodyPart { bottom: 0.13, top: 0.45, radius: 0.13 },
];

/// An NPC's part in a `scripted_sequence`.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Role {
    /// The name of the clip of its model that it plays.
    pub clip: Option<String>,
    /// The tick in which it began that, once it is in place.
    pub began: Option<u64>,
    pub(crate) sequence: EntityId,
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
        }
    }

    /// Whether a person controls it.
    pub fn is_player(&self) -> bool {
        self.definition.is_none()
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

    /// The middle of its torso.
    pub fn chest(&self) -> Vec3 {
        self.feet + Vec3::Y * self.size().height * 0.68
    }

    /// The middle of the shape that counts as its head when it is shot.
    pub fn head(&self) -> Vec3 {
        let weakest = self.hit_shapes(BodyStats::default()).max_by(|a, b| a.2.total_cmp(&b.2));
        weakest.map_or(self.chest(), |([from, to], ..)| from.midpoint(to))
    }

    /// Gets it back on its feet, if it is down.
    pub(crate) fn revive(&mut self) {
        if self.revival.take().is_some()
            && let Some(stats) = &self.definition
        {
            self.hp = stats.revive_hp.clamp(self.hp, self.max_hp.max(self.hp));
        }
    }

    /// How far a bullet flies before it hits this actor, and what its damage is multiplied by.
    pub(crate) fn hit_by(
        &self,
        from: Vec3,
        direction: Vec3,
        range: f32,
        stats: BodyStats,
    ) -> Option<(f32, f32)> {
        let hit = |(ends, radius, factor)| {
            Some((ray_to_capsule(from, direction, range, ends, radius)?, factor))
        };
        self.hit_shapes(stats).filter_map(hit).min_by(|a, b| a.0.total_cmp(&b.0))
    }

    /// The capsules that bullets hit: each one's ends, its radius in metres, and what it multiplies damage by.
    pub fn hit_shapes(&self, stats: BodyStats) -> impl Iterator<Item = ([Vec3; 2], f32, f32)> {
        let height = self.size().height;
        let (person, own): (&[BodyPart], &[HitShape]) = match self.own_hit_shapes() {
            // An actor that is down cannot be hit.
            _ if self.revival.is_some() => (&[], &[]),
            [] => (&PERSON, &[]),
            own => (&[], own),
        };
        let parts = person.iter().zip([stats.head_damage, stats.torso_damage, stats.leg_damage]);
        let usual = parts.map(move |(part, factor)| {
            let ends = [part.bottom, part.top].map(|share| self.feet + Vec3::Y * share * height);
            (ends, part.radius * self.standing.height, factor)
        });
        let own = own.iter().map(move |shape| {
            let turn = Quat::from_rotation_y(self.facing);
            let squash = Vec3::new(1.0, height / self.standing.height, 1.0);
            let ends = [shape.from, shape.to.unwrap_or(shape.from)]
                .map(|end| self.feet + turn * (end * squash));
            (ends, shape.radius, shape.damage_factor)
        });
        usual.chain(own)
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
        let grenade_kind = content.grenade.kind();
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

    fn own_hit_shapes(&self) -> &[HitShape] {
        self.definition.as_ref().map_or(&[], |stats| &stats.rig.hit_shapes)
    }

    /// No part of it that can be hit is further from its eye than this many metres.
    pub(crate) fn hit_reach(&self) -> f32 {
        let reach = |([from, to], radius, _): ([Vec3; 2], f32, f32)| {
            from.distance(self.eye()).max(to.distance(self.eye())) + radius
        };
        match self.own_hit_shapes() {
            [] => (1.2 * self.standing.height).max(self.eye_height()),
            _ => self.hit_shapes(BodyStats::default()).map(reach).fold(0.0, f32::max),
        }
    }
}
