//! Judging a guest's shots by where they saw everyone, and showing them their own commands before the host has them.

use ai::EntityId;
use engine_core::physics::Probe;
use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::{World, lifts, movement};
use crate::actor::{Actor, ActorCommand, Button};
use crate::event::{Bullet, Event};
use crate::time::{TICK, TICK_RATE};

/// The most ticks that a shot is judged back by.
pub const MAX_LAG: u8 = TICK_RATE as u8 / 4;

/// What decides where an actor can be hit.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Pose {
    id: EntityId,
    feet: Vec3,
    facing: f32,
    is_crouching: bool,
}

/// Notes where the NPCs are at the end of a tick of a shared game.
pub(super) fn note_poses(world: &mut World) {
    if !world.party().is_empty() {
        let pose = |npc: &Actor| Pose {
            id: npc.id,
            feet: npc.feet,
            facing: npc.facing,
            is_crouching: npc.is_crouching,
        };
        let poses = world.awake().filter(|actor| !actor.is_player()).map(pose).collect();
        world.state.recent_poses.push_front(poses);
        world.state.recent_poses.truncate(MAX_LAG.into());
    }
}

/// Does something with the NPCs where they were, `lag` ticks before this one.
pub(super) fn back_in_time<T>(world: &mut World, lag: u8, act: impl FnOnce(&mut World) -> T) -> T {
    let then = lag.checked_sub(1).and_then(|index| world.state.recent_poses.get(index.into()));
    let Some(mut poses) = then.cloned() else { return act(world) };
    swap(world, &mut poses);
    let result = act(world);
    swap(world, &mut poses);
    result
}

fn swap(world: &mut World, poses: &mut [Pose]) {
    for pose in poses {
        if let Some(npc) = world.state.actors.get_mut(&pose.id) {
            std::mem::swap(&mut npc.feet, &mut pose.feet);
            std::mem::swap(&mut npc.facing, &mut pose.facing);
            std::mem::swap(&mut npc.is_crouching, &mut pose.is_crouching);
        }
    }
    world.broadphase.update(world.state.actors.values());
}

impl World {
    /// Moves a copy of a player and works its weapon, as a tick would if all else stood still. Returns any shot.
    pub(crate) fn predict(&self, player: &mut Actor, mut command: ActorCommand) -> Option<Event> {
        let content = &self.level.content;
        let scene = self.scene();
        command.limit_to(player);
        if let Some(choice) = command.weapon {
            player.inventory.change_to(choice, content);
        }
        player.has_torch_on = command.torch.unwrap_or(player.has_torch_on);
        player.view = command.view;
        lifts::steer(self, player, &mut command);
        command.movement *= player.boosted(|boost| boost.speed);
        let moved = movement::move_player(self, player, &command, &scene);
        player.feet = moved.feet;
        player.velocity = moved.velocity;
        player.ground = moved.ground;

        let inventory = &mut player.inventory;
        inventory.take_aim(command.buttons.has(Button::Aim), TICK / content.player.aim_duration);
        inventory.tick();
        let (trigger, is_holstered) =
            (command.buttons.has(Button::Attack) && inventory.can_fire(), inventory.is_holstered);
        let held = inventory.current_mut()?;
        let (name, weapon) = (held.name.clone(), &content.weapons[&held.name]);
        if !is_holstered && (command.buttons.has(Button::Reload) || held.rounds == 0) {
            held.reload(weapon);
        }
        let spread = held.spread(weapon);
        if !held.tick(weapon, trigger) {
            return None;
        }
        let eye = player.eye();
        let bullet = |way: Vec3| {
            let wall = scene.ray(eye, eye + way * weapon.range, Probe::Bullet);
            let range = wall.map_or(weapon.range, |wall| wall.distance);
            let others = self.awake().filter(|other| other.id != player.id);
            let body = others
                .filter_map(|other| Some(other.hit_by(eye, way, range, content.bodies)?.0))
                .reduce(f32::min);
            Bullet {
                end: eye + way * body.unwrap_or(range),
                surface: wall.filter(|_| body.is_none()).map(|wall| wall.normal),
            }
        };
        let mut random = player.random.clone();
        let ways = Vec::from_iter(
            (0..weapon.pellets).map(|_| random.in_cone(command.view.forward(), spread)),
        );
        let bullets =
            ways.into_iter().filter(|_| weapon.projectile.is_none()).map(bullet).collect();
        player.random = random;
        Some(Event::Shot { who: player.id, weapon: name, bullets })
    }

    /// Puts a living actor in place of the one with its id, and returns that.
    pub(crate) fn exchange(&mut self, actor: Actor) -> Option<Actor> {
        Some(std::mem::replace(self.state.actors.get_mut(&actor.id)?, actor))
    }
}
