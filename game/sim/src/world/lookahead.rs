//! Whether it is safe to save now, found by running a copy of the world ahead.

use ai::EntityId;
use glam::Vec3;

use super::{Verdict, World, is_afloat};
use crate::actor::Actor;
use crate::time::TICK_RATE;

/// Ticks that a player needs to react, after a load or a landing.
const REACTION_TICKS: u32 = TICK_RATE / 2;
/// Ticks for which a checkpoint must leave a player who stands still at least half of their health.
const SAFE_TICKS: u32 = 2 * TICK_RATE;
/// A fall is followed for this many ticks at most.
const MAX_FALL_TICKS: u32 = 15 * TICK_RATE;
/// With less than this share of full health, shield included, no fight is fit for a checkpoint.
const LOW_HEALTH: f32 = 1.0 / 3.0;

impl World {
    /// Whether a player is dead or has lost, or would before they could do anything about it.
    pub(crate) fn is_doomed(&self, player: EntityId) -> bool {
        !keeps_health(self, player, REACTION_TICKS, 0.0)
    }

    /// Whether a player who loaded a save of this tick would have a fair chance.
    pub(crate) fn is_safe_for(&self, player: EntityId) -> bool {
        let Some(actor) = self.actor(player) else { return false };
        let is_low = health(actor) < LOW_HEALTH * actor.max_hp;
        !(is_low && self.state.is_in_combat)
            && keeps_health(self, player, SAFE_TICKS, health(actor) / 2.0)
    }
}

/// Whether a player who does nothing has more than `least` health, until `ticks` after any fall.
fn keeps_health(world: &World, player: EntityId, ticks: u32, least: f32) -> bool {
    // A world that cannot be copied cannot be saved either, and saving says why.
    let Ok(mut future) = world.with_level(world.level.clone()) else { return true };
    let mut ticks_left = ticks;
    for _ in 0..ticks + MAX_FALL_TICKS {
        let Some(actor) = future.actor(player).filter(|actor| health(actor) > least) else {
            return false;
        };
        if future.verdict() == Some(Verdict::Lost) {
            return false;
        } else if ticks_left == 0 {
            break;
        } else if !is_airborne(&future, actor) {
            ticks_left -= 1;
        }
        future.tick(&[]);
    }
    true
}

/// Whether an actor is jumping or falling. Hanging on a ladder, or hovering with `noclip`, does not
/// count.
fn is_airborne(world: &World, actor: &Actor) -> bool {
    actor.ground.is_none()
        && actor.velocity != Vec3::ZERO
        && !is_afloat(&world.scene(), actor.size(), actor.feet)
}

fn health(actor: &Actor) -> f32 {
    let charge = match actor.inventory.shield {
        Some(shield) if actor.hp > 0.0 => shield.charge,
        _ => 0.0,
    };
    actor.hp + charge
}
