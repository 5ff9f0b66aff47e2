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
const ABSURD: f32 = 1e7;
/// A standing person, who fits through Quake's smallest doorway.
pub const HUMAN: BodySize = BodySize { radius: 0.4, height: 1.72 };
/// Crouched height, as a share of standing height.
const CROUCHED: f32 = 0.65;
/// A weapon that is heard no further than this, in metres, is silenced.
const QUIET: f32 = 10.0;
/// From the top of the head down to the eyes, in metres.
const BROW: f32 = 0.16;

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
    /// Never used again in its world.
    pub id: EntityId,
    /// Its `targetname`, or one made up for it.
    pub name: String,
    /// Its entity class; `player` for a player.
    pub class: String,
    /// Its side.
    pub faction: FactionId,
    /// An NPC's stats; `None` for a player.
    pub definition: Option<Arc<NpcDefinition>>,
    /// Its size when standing.
    pub standing: BodySize,
    /// In metres.
    pub feet: Vec3,
    /// In m/s.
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
    /// It dies at 0.
    pub hp: f32,
    /// What it started with.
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
            // Not the stream that its mind has.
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

    /// As [`component`](Self::component), for changing it.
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
        BodySize { height: self.standing.height * CROUCHED, ..self.standing }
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
        if let Some((_, stats)) = self.revival.take().zip(self.definition.as_ref()) {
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
        let (own, height) = (self.own_hit_shapes(), self.size().height);
        let parts = PERSON.iter().zip([stats.head_damage, stats.torso_damage, stats.leg_damage]);
        let usual = parts.filter(|_| own.is_empty()).map(move |(part, factor)| {
            let ends = [part.bottom, part.top].map(|share| self.feet + Vec3::Y * share * height);
            (ends, part.radius * self.standing.height, factor)
        });
        let own = own.iter().map(move |shape| {
            let (turn, squash) = (
                Quat::from_rotation_y(self.facing),
                Vec3::new(1.0, height / self.standing.height, 1.0),
            );
            let ends = [shape.from, shape.to.unwrap_or(shape.from)]
                .map(|it| self.feet + turn * (it * squash));
            (ends, shape.radius, shape.damage_factor)
        });
        usual.chain(own).filter(|_| self.revival.is_none())
    }

    /// Whether its name or its class is `pattern`, which may end in `*`.
    pub fn answers_to(&self, pattern: &str) -> bool {
        text::matches(pattern, &self.name) || text::matches(pattern, &self.class)
    }

    /// Whether its numbers are ones that collision can work with.
    pub(crate) fn is_sound(&self) -> bool {
        let BodySize { radius, height } = self.standing;
        let is_modest = |it: Vec3| it.abs().cmple(Vec3::splat(ABSURD)).all();
        [self.feet, self.velocity, self.view.forward(), Vec3::new(radius, height, 0.0)]
            .into_iter()
            .all(is_modest)
            && radius.min(height) > 0.0
    }

    pub(crate) fn body(&self, content: &Content) -> Body {
        let (class, grenade_kind) = (self.class.clone(), content.grenade.kind());
        let mut body = Body { class, grenade_kind, crouch_share: CROUCHED, ..Body::default() };
        self.describe_stance(&mut body);
        self.describe_weapons(&mut body.inventory, content);
        body
    }

    /// All of its body that changes, but for its weapons.
    pub(crate) fn describe_stance(&self, body: &mut Body) {
        (body.entity, body.faction, body.is_player) = (self.id, self.faction, self.is_player());
        (body.position, body.velocity, body.look) = (self.feet, self.velocity, self.view.forward());
        (body.radius, body.height) = (self.standing.radius, self.size().height);
        (body.eye_height, body.is_crouching) = (self.eye_height(), self.is_crouching);
        (body.hp, body.is_down, body.bound_for) = (self.hp, self.revival.is_some(), self.bound_for);
        let Inventory { equipped, is_holstered, grenades, .. } = self.inventory;
        (body.equipped, body.is_holstered, body.grenades) = (equipped, is_holstered, grenades);
    }

    pub(crate) fn describe_weapons(&self, statuses: &mut Vec<WeaponStatus>, content: &Content) {
        statuses.resize_with(self.inventory.weapons.len(), WeaponStatus::default);
        for (status, held) in statuses.iter_mut().zip(&self.inventory.weapons) {
            let weapon = &content.weapons[&held.name];
            status.name.clone_from(&held.name);
            (status.rounds, status.capacity) = (held.rounds, weapon.magazine);
            (status.range, status.spread) = (weapon.range, held.spread(weapon));
            status.is_reloading = held.reloading.is_some();
            status.is_silenced = weapon.noise_radius <= QUIET;
        }
    }

    fn eye_height(&self) -> f32 {
        let (height, standing) = (self.size().height, self.standing.height);
        match self.definition.as_ref().and_then(|it| it.rig.eye_height) {
            // Its tactics take it that crouching lowers its eyes by as much as its head.
            Some(own) => (own - standing + height).max(own / 2.0),
            None => (height - BROW).max(height / 2.0),
        }
    }

    fn own_hit_shapes(&self) -> &[HitShape] {
        self.definition.as_ref().map_or(&[], |it| &it.rig.hit_shapes)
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
