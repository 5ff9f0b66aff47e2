//! Showing a guest their own moving and firing at once, and putting that right gently when the host disagrees.

use std::collections::VecDeque;

use glam::Vec3;

use super::packing::PackedCommand;
use super::protocol::ToHost;
use crate::actor::Actor;
use crate::event::Event;
use crate::session::Session;

/// Each packet has this many of the latest commands.
const REPEATS: usize = 6;
/// No more commands than this are played ahead of the host.
const MAX_AHEAD: usize = 60;
/// The share of a correction that is left after a tick.
const SMOOTHING: f32 = 0.85;
/// A correction of more metres than this is a teleport, and is made at once.
const MAX_SMOOTHED: f32 = 2.0;

#[derive(Default)]
pub struct Prediction {
    /// The commands that the host is not yet known to have played, each with the tick that was being seen.
    pending: VecDeque<(u32, PackedCommand)>,
    /// The number of the latest.
    latest: u32,
    /// The player after all of them, and as they are shown.
    ahead: Option<Actor>,
    pub shown: Option<Actor>,
    offset: Vec3,
    /// How far out the last tick's prediction turned out to be, in metres.
    pub correction: f32,
}

impl Prediction {
    /// Makes the player's next command, and returns what to send.
    pub fn add_command(&mut self, session: &mut Session, seen: u32) -> ToHost {
        // Whatever steers the player must go by where they will be.
        let exchange =
            |session: &mut Session, actor: Option<Actor>| session.game.as_mut()?.0.exchange(actor?);
        let confirmed = exchange(session, self.ahead.clone());
        let command = session.own_command().unwrap_or_default();
        exchange(session, confirmed);
        self.pending.push_back((seen, PackedCommand::new(&command)));
        self.pending.drain(..self.pending.len().saturating_sub(MAX_AHEAD));
        self.latest += 1;
        let commands = Vec::from_iter(
            self.pending.range(self.pending.len().saturating_sub(REPEATS)..).copied(),
        );
        ToHost::Commands { first: self.latest + 1 - commands.len() as u32, commands }
    }

    /// Forgets the commands that the host has played, given its own `played` in the tick with this number.
    pub fn confirm(&mut self, played: &PackedCommand, tick: u32) {
        while !self.pending.is_empty()
            && played.covers(self.latest + 1 - self.pending.len() as u32, tick)
        {
            self.pending.pop_front();
        }
    }

    pub fn restart(&mut self) {
        *self = Self { latest: self.latest, ..Self::default() };
    }

    /// Plays the pending commands on the host's player. The guest's shots among `events` have been shown already, and
    /// make way for any that their new command fires.
    pub fn update(&mut self, session: &Session, has_new_command: bool, events: &mut Vec<Event>) {
        let Some((world, id)) = session.game.as_ref().filter(|_| has_new_command) else { return };
        let mut player = world.actor(*id).filter(|player| player.hp > 0.0).cloned();
        let old = self.ahead.take().map(|ahead| ahead.feet);
        self.correction = 0.0;
        events.retain(|event| !matches!(event, Event::Shot { who, .. } if who == id));
        if let Some(player) = &mut player {
            let (mut before_latest, mut shot) = (player.feet, None);
            for (_, command) in &self.pending {
                before_latest = player.feet;
                shot = world.predict(player, command.unpack(&world.level().content.player));
            }
            events.extend(shot);
            let error = old.map_or(Vec3::ZERO, |old| old - before_latest);
            // On a lift it has been carried, and not misled.
            let is_smoothed =
                error.length() < MAX_SMOOTHED && player.ground.is_none_or(|part| part == 0);
            self.correction = if is_smoothed { error.length() } else { 0.0 };
            self.offset = (self.offset + if is_smoothed { error } else { Vec3::ZERO }) * SMOOTHING;
        }
        self.shown =
            player.clone().map(|player| Actor { feet: player.feet + self.offset, ..player });
        self.ahead = player;
    }
}
