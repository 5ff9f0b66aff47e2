//! An NPC that is calm, far from the players and out of their view thinks in only one tick of
//! several. In a crowd, any that is not near a player thinks in one tick of two or three.

use crate::api::{Body, Command, ZoneSleep};
use crate::mind::Mind;
use crate::perception::{Observer, Surroundings};

/// A distant NPC skips this many ticks between thoughts.
const SKIPPED: u8 = 3;
/// An NPC is distant when it is this many metres further from every player than it can see or hear.
const MARGIN: f32 = 8.0;
/// More bodies than this are a crowd.
const CROWD: usize = 128;
/// In a crowd, an NPC skips a tick for each of these distances, in metres, that it is beyond from every player.
const RESTING_DISTANCES: [f32; 2] = [15.0, 40.0];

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

pub fn is_crowd(around: &Surroundings) -> bool {
    around.bodies.all().len() > CROWD
}

/// Whether it will use its senses in this tick, whatever it hears on its radio first.
pub fn is_sure_to_think(mind: &Mind, body: &Body) -> bool {
    let is_resting = matches!(mind.sleep.repeat, Some((_, 1..)));
    !(is_resting || mind.sleep.is_remote || mind.sleep.is_asleep || mind.is_down || body.is_down)
}

/// In seconds. It thinks once for all the ticks that it skipped.
pub fn since_last_thought(mind: &Mind, around: &Surroundings) -> f32 {
    around.dt * (1.0 + f32::from(mind.sleep.ticks_skipped))
}

/// For how many ticks after this one it is to repeat its command, and not think.
pub fn rest_after(body: &Body, around: &Surroundings, tick: u64) -> u8 {
    if !is_crowd(around) {
        return 0;
    }
    let is_beyond = |metres: &&f32| {
        around
            .bodies
            .players
            .iter()
            .all(|player| player.position.distance(body.position) > **metres)
    };
    let rest = RESTING_DISTANCES.iter().filter(is_beyond).count() as u8;
    // That spreads them evenly over the ticks.
    rest - ((tick + u64::from(body.entity.0)) % u64::from(rest + 1)) as u8
}

/// The command that keeps it going as it was, if it need not think in this tick.
pub fn skip_thinking(mind: &mut Mind, body: &Body) -> Option<Command> {
    if let Some((command, left @ 1..)) = mind.sleep.repeat.take().filter(|_| !body.is_down) {
        mind.sleep.repeat = Some((command, left - 1));
        mind.sleep.ticks_skipped = mind.sleep.ticks_skipped.saturating_add(1);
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
