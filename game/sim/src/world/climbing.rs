//! How a player moves on a ladder.

use engine_core::physics::{Probe, Scene};
use glam::Vec3;

use crate::actor::{Actor, ActorCommand, Button};
use crate::level::{LADDER_REACH, Level};

/// A player who looks further down than this, in radians, climbs down.
const LOOKING_DOWN: f32 = 0.6;

/// The velocity of a player who is on a ladder, or is taking to one. They go up by jumping or by pushing against
/// something, and down by crouching or by looking down as they push.
pub fn climb(player: &Actor, command: &ActorCommand, level: &Level, scene: &Scene) -> Option<Vec3> {
    level.ladder_at(player.bounds())?;
    let speed = level.content.player.climb_speed;
    let wish = command.movement.with_y(0.0).clamp_length_max(speed);
    let ahead = player.bounds().moved(wish.normalize_or_zero() * LADDER_REACH * 2.0);
    let is_pushing = wish != Vec3::ZERO && scene.overlaps(ahead, Probe::Movement);
    let way = if command.buttons.has(Button::Jump) {
        1.0
    } else if command.buttons.has(Button::Duck) {
        -1.0
    } else if !is_pushing {
        0.0
    } else if command.view.pitch > LOOKING_DOWN {
        -1.0
    } else {
        1.0
    };
    (way > 0.0 || player.ground.is_none()).then_some(wish.with_y(way * speed))
}
