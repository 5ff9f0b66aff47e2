//! An NPC that is calm, far from the players and out of their view thinks in only one tick of several.

use crate::mind::Mind;
use crate::surroundings::Observer;
use crate::{Body, Command, ZoneSleep};

/// Ticks between its thoughts.
const SKIPPED: u8 = 3;
/// It is this many metres further from every player than it can see or hear.
const MARGIN: f32 = 8.0;

/// Whether nothing that it does could be noticed, and it could notice no player.
pub fn is_remote(me: Observer) -> bool {
    let (reach, players) =
        (me.sight_range().max(me.definition.hear_range) + MARGIN, &me.around.bodies.players);
    me.around.settings.zones != ZoneSleep::Off
        && !players.is_empty()
        && players
            .iter()
            .all(|it| it.position.distance(me.body.position) > reach && !me.might_see(it))
}

impl Mind {
    /// The command that keeps it going as it was, if it need not think in this tick.
    pub fn coast(&mut self, body: &Body) -> Option<Command> {
        let is_idle = self.slumber.is_remote
            && self.slumber.ticks_skipped < SKIPPED
            && self.has_started
            && !(self.is_in_combat
                || self.is_uneasy()
                || self.duty.is_busy()
                || self.dodge.is_running)
            && self.inbox.is_empty()
            && self.next_state.is_none()
            && self.senses.glimpses.is_empty();
        let velocity = self.motor.steady_velocity().filter(|_| is_idle && !body.is_down)?;
        self.slumber.ticks_skipped = self.slumber.ticks_skipped.saturating_add(1);
        Some(Command {
            velocity,
            is_dropping: false,
            ride: None,
            facing: self.facing,
            look: self.last_look.unwrap_or(body.look),
            crouch: self.motor.was_crouching,
            fire: false,
            weapon_ready: false,
            shows_aim: false,
        })
    }
}
