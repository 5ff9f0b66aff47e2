//! The players of a shared game: who is in it, and who is away.

use ai::EntityId;
use serde::{Deserialize, Serialize};

use super::{World, travel};
use crate::actor::{Actor, ActorCommand};
use crate::event::Event;

/// All that the players of a shared game do in one tick.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct SharedTick {
    /// Everyone's nickname, if someone has come or gone.
    pub party: Option<Vec<String>>,
    /// In the order of the party.
    pub commands: Vec<ActorCommand>,
}

impl World {
    /// The nicknames of those who are sharing the game. It is empty for one who plays alone.
    pub fn party(&self) -> &[String] {
        &self.state.party
    }

    /// The player, living or dead, who has this nickname.
    pub fn player_called(&self, nickname: &str) -> Option<&Actor> {
        self.all_players().find(|player| player.nickname.as_deref() == Some(nickname))
    }

    /// The players, the living before the dead.
    pub(crate) fn all_players(&self) -> impl Iterator<Item = &Actor> {
        self.players().chain(self.corpses().filter(|corpse| corpse.is_player()))
    }

    /// The living players who are not down.
    pub(crate) fn standing_players(&self) -> impl Iterator<Item = &Actor> {
        self.players().filter(|player| player.revival.is_none())
    }

    pub(crate) fn set_nickname(&mut self, id: EntityId, nickname: &str) {
        if let Some(player) = self.state.actors.get_mut(&id).or(self.state.corpses.get_mut(&id)) {
            player.nickname = Some(nickname.to_owned());
        }
    }

    pub(crate) fn tick_shared(&mut self, tick: &SharedTick) -> Vec<Event> {
        if let Some(party) = &tick.party {
            self.seat(party);
        }
        let command = |(nickname, command): (&String, &ActorCommand)| {
            Some((self.player_called(nickname)?.id, *command))
        };
        let commands = Vec::from_iter(self.party().iter().zip(&tick.commands).filter_map(command));
        self.tick(&commands)
    }

    /// Sends everyone but one player away, and leaves that one playing alone.
    pub(crate) fn disband(&mut self, player: EntityId) {
        if !std::mem::take(&mut self.state.party).is_empty() {
            send_away(self, |other| other.id != player);
            self.state.recent_poses.clear();
            if let Some(player) = self.state.actors.get_mut(&player) {
                player.revive();
            }
        }
    }

    /// Makes these the players. One who comes back has what they left with.
    fn seat(&mut self, party: &[String]) {
        let old = std::mem::replace(&mut self.state.party, party.to_vec());
        for (some, others, text) in
            [(&old[..], party, "{name} has left"), (party, &old[..], "{name} has joined")]
        {
            for name in some.iter().filter(|name| !old.is_empty() && !others.contains(name)) {
                self.events.push(Event::NoticeAbout { text: text.to_owned(), name: name.clone() });
            }
        }
        send_away(self, |player| {
            player.nickname.as_ref().is_none_or(|nickname| !party.contains(nickname))
        });
        for nickname in party {
            if self.player_called(nickname).is_none() {
                let id = self.add_player();
                self.set_nickname(id, nickname);
                if let Some(was) = self.state.absent.remove(nickname).filter(|was| was.hp > 0.0) {
                    travel::restore_traveller(self, id, &was, "player");
                }
            }
        }
    }
}

fn send_away(world: &mut World, is_leaving: impl Fn(&Actor) -> bool) {
    for player in Vec::from_iter(world.all_players().filter(|player| is_leaving(player)).cloned()) {
        world.state.respawns.remove(&player.id);
        if world.state.corpses.remove(&player.id).is_some() {
            world.events.push(Event::Removed { who: player.id, name: player.name.clone() });
        }
        world.remove_actor(player.id);
        // A door must not stay locked because its key has gone home.
        if let Some(heir) = world.player_ids().first().and_then(|id| world.actor_mut(*id)) {
            heir.inventory.keys.extend(player.inventory.keys.iter().cloned());
        }
        if let Some(nickname) = player.nickname.clone() {
            world.state.absent.insert(nickname, player);
        }
    }
}
