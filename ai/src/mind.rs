//! One NPC's faculties, and the view of the world that they work from.

use std::collections::BTreeMap;

use glam::{Quat, Vec3};
use serde::{Deserialize, Serialize};

use crate::gunner::{self, Gunner};
use crate::memory::Memory;
use crate::motor::Motor;
use crate::senses::Senses;
use crate::voice::Voice;
use crate::{
    Body, Command, EntityId, FactionId, FactionManager, FactionRelationship, Host, Noise,
    NpcDefinition, Random, Settings,
};

/// How far the eyes and weapon turn from the hips, in radians.
const NECK_LIMIT: f32 = 1.3;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct LoggedNoise {
    pub serial: u64,
    pub time: f64,
    pub noise: Noise,
}

/// The truth about the world for one tick. Controllers never get hold of it.
pub struct Surroundings<'a> {
    pub host: &'a dyn Host,
    pub bodies: BTreeMap<EntityId, &'a Body>,
    pub factions: &'a FactionManager,
    pub noises: &'a [LoggedNoise],
    pub settings: Settings,
    pub now: f64,
}

impl<'a> Surroundings<'a> {
    pub fn body(&self, entity: EntityId) -> Option<&'a Body> {
        self.bodies.get(&entity).copied()
    }

    pub fn bodies(&self) -> impl Iterator<Item = &'a Body> {
        self.bodies.values().copied()
    }

    pub fn friends_of(&self, body: &Body) -> impl Iterator<Item = &'a Body> {
        self.bodies().filter(|other| {
            other.entity != body.entity && self.factions.are_friends(body.faction, other.faction)
        })
    }

    pub fn are_hostile(&self, a: FactionId, b: FactionId) -> bool {
        self.factions.relationship(a, b) == FactionRelationship::Hostile
    }

    /// Whether `body` may take `other` as a threat.
    pub fn is_target(&self, body: &Body, other: &Body) -> bool {
        other.entity != body.entity
            && self.are_hostile(body.faction, other.faction)
            && !(other.is_player && self.settings.notarget)
    }
}

/// All of an NPC's state but its controller's own.
#[derive(Serialize)]
pub struct Mind {
    pub name: String,
    pub definition: NpcDefinition,
    pub squad: Option<String>,
    pub state: String,
    pub state_began: f64,
    pub is_in_combat: bool,
    pub has_erred: bool,
    pub damage_to_report: f32,
    pub random: Random,
    pub senses: Senses,
    pub memory: Memory,
    pub motor: Motor,
    pub gunner: Gunner,
    pub voice: Voice,
    /// This tick's most important point to look at, and its priority.
    pub look_target: Option<(Vec3, f32)>,
    /// Where the hips face; taken from the body on the first tick.
    pub facing: Option<Vec3>,
}

impl Mind {
    /// Turns what the controller asked for this tick into a command.
    pub fn act(&mut self, body: &Body, around: &Surroundings, dt: f32) -> Command {
        let velocity = self.motor.steer(body, &self.definition, around, dt);
        let aim = self.gunner.aim(body, &self.definition, &mut self.random, dt);
        let glance =
            self.look_target.take().and_then(|(point, _)| (point - body.eye()).try_normalize());
        let (facing, look) = self.turn(body, aim, glance, dt);

        let weapon = body.weapon.filter(|weapon| !weapon.is_reloading);
        let has_shot = self.gunner.mark.take().zip(aim).is_some_and(|(mark, aim)| {
            weapon.is_some_and(|weapon| weapon.rounds > 0)
                && gunner::is_lined_up(body, look, aim, around)
                && gunner::has_shot(body, mark, &self.definition, around)
        });
        Command {
            velocity,
            facing,
            look,
            fire: self.gunner.trigger(has_shot, &self.definition, &mut self.random, dt),
            reload: std::mem::take(&mut self.gunner.wants_reload)
                || weapon.is_some_and(|it| it.rounds == 0),
            weapon_ready: self.is_in_combat || aim.is_some(),
        }
    }

    /// The new directions of the hips and the eyes. Aiming turns both; a glance turns the eyes.
    fn turn(
        &mut self,
        body: &Body,
        aim: Option<Vec3>,
        glance: Option<Vec3>,
        dt: f32,
    ) -> (Vec3, Vec3) {
        let step = self.definition.steer_speed.to_radians() * dt;
        let heading = |direction: Vec3| direction.x.atan2(direction.z);
        let angle = |from: Vec3, to: Vec3| {
            let turn = Quat::from_rotation_y(-heading(from)) * to;
            heading(turn)
        };

        let facing = self.facing.unwrap_or(body.look.with_y(0.0).normalize_or(Vec3::Z));
        let wanted = aim.or(self.motor.wanted_facing(body.position)).unwrap_or(facing);
        let facing =
            (Quat::from_rotation_y(angle(facing, wanted).clamp(-step, step)) * facing).normalize();
        self.facing = Some(facing);

        let wanted = aim.or(glance).unwrap_or(facing);
        let twist = angle(facing, wanted);
        let reachable =
            Quat::from_rotation_y(twist.clamp(-NECK_LIMIT, NECK_LIMIT) - twist) * wanted;
        (facing, body.look.rotate_towards(reachable, step).normalize())
    }
}
