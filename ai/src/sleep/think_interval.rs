//! An NPC that is calm, far from the players and out of their view thinks in only one tick of
//! several. In a crowd, any that is not near a player thinks in one tick of two.

use crate::api::{Body, Command, ZoneSleep};
use crate::mind::Mind;
use crate::perception::{Observer, Surroundings};

/// A distant NPC skips this many ticks between thoughts.
const SKIPPED: u8 = 3;
/// An NPC is distant when it is this many metres further from every player than it can see or hear.
const MARGIN: f32 = 8.0;
/// More bodies than this are a crowd.
const CROWD: usize = 128;
/// Even in a crowd, an NPC within this many metres of a player thinks in every tick.
const NEAR: f32 = 15.0;

/// Whether nothing that it does could be noticed, and it could notice no player.
pub fn is_remote(me: Observer) -> bool {
    let reach = me.ranges.sight.max(me.definition.hear_range) + MARGIN;
    let players = &me.around.bodies.players;
    me.around.settings.zones != ZoneSleep::Off
        && !players.is_empty()
        && players.iter().all(|player| {
            player.position.distance(me.body.position) > reach && !me.might_see(player)
        })
}

/// Whether it is to repeat this tick's command in the next, and not think then.
pub fn rests_next(body: &Body, around: &Surroundings, tick: u64) -> bool {
    around.bodies.all().len() > CROWD
        && (tick + u64::from(body.entity.0)).is_multiple_of(2)
        && around.bodies.players.iter().all(|player| player.position.distance(body.position) > NEAR)
}

/// The command that keeps it going as it was, if it need not think in this tick.
pub fn skip_thinking(mind: &mut Mind, body: &Body) -> Option<Command> {
    if let Some(command) = mind.sleep.repeat.take().filter(|_| !body.is_down) {
        mind.sleep.ticks_skipped = 1;
        return Some(command);
    }
    let is_idle = mind.sleep.is_remote
        && mind.sleep.ticks_skipped < SKIPPED
        && mind.has_started
        && !(mind.is_in_combat || mind.is_alert() || mind.duty.is_busy() || mind.dodge.is_running)
        && mind.inbox.is_empty()
        && mind.next_state.is_none()
        && mind.senses.glimpses.is_empty();
    if !is_idle || body.is_down {
        return None;
    }
    let velocity = mind.motor.steady_velocity()?;
    mind.sleep.ticks_skipped = mind.sleep.ticks_skipped.saturating_add(1);
    Some(Command {
        velocity,
        is_dropping: false,
        ride: None,
        facing: mind.facing,
        look: mind.last_look.unwrap_or(body.look),
        crouch: mind.motor.was_crouching,
        fire: false,
        weapon_ready: false,
        shows_aim: false,
        torch: body.has_torch_on,
    })
}
