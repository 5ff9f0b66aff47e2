//! Sides, the squad and signals.

use super::handle::Npc;
use crate::api::{
    Action, Body, EntityId, FactionId, FactionManager, FactionRelationship, Signal, Value,
};
use crate::social::{Mail, Squad};

impl Npc<'_> {
    /// The true bodies of everyone awake who is friendly or allied to it. In a crowd that is many.
    pub fn friends(&self) -> impl Iterator<Item = &Body> {
        let me = self.observer();
        self.around
            .bodies
            .all()
            .filter(move |body| body.entity != me.body.entity && me.is_friend(body))
    }

    /// The friendly player that it was [given](crate::AiWorld::set_leader), or else the nearest.
    /// An NPC with a [`Routine`](crate::Routine) has no leader.
    pub fn leader(&self) -> Option<&Body> {
        let distance = |body: &Body| {
            let is_chosen = self.mind.leader == Some(body.entity) && !body.is_down;
            if is_chosen { 0.0 } else { body.position.distance(self.position()) }
        };
        if self.mind.duty.routine.is_some() || self.mind.sleep.is_waiting() {
            return None;
        }
        let players = self.around.bodies.players.iter().copied();
        players
            .filter(|player| self.observer().is_friend(player))
            .min_by(|a, b| distance(a).total_cmp(&distance(b)))
    }

    /// The world's factions.
    pub fn factions(&self) -> &FactionManager {
        self.around.factions
    }

    /// Changes sides from the next tick, and leaves a squad that is no longer allied to it. It
    /// cannot turn on friends that it made in this way, or it could change sides to spy on them.
    /// The engine can: it has only to change the [`Body`].
    pub fn set_faction(&mut self, name: &str) {
        let around = self.around;
        let old = self.body.faction;
        let new = match around.factions.find(name) {
            Ok(faction) => faction,
            Err(error) => return self.report_error(error.cause),
        };
        let is_betrayed = |friend: &&FactionId| {
            around.are_hostile(new, **friend) && !around.are_hostile(old, **friend)
        };
        if let Some(friend) = self.mind.chosen_friends.iter().find(is_betrayed) {
            let friend = around.factions.name(*friend);
            return self.report_error(format!(
                "cannot join {name} and turn on {friend}, whom it chose as friends"
            ));
        }
        for other in around.factions.ids() {
            let is_new_friend =
                around.factions.are_friends(new, other) && !around.factions.are_friends(old, other);
            if is_new_friend && !self.mind.chosen_friends.contains(&other) {
                self.mind.chosen_friends.push(other);
            }
        }
        self.request(Action::SetFaction(new));
    }

    /// Its squad, if it has one.
    pub fn squad(&self) -> Option<&Squad> {
        self.squads.of(self.body.entity)
    }

    /// The squadmate that it is paired with. Of the two, the one with the lower id leads; an odd one out follows the first.
    pub fn buddy(&self) -> Option<EntityId> {
        let squad = self.squad()?;
        let place = squad.members().position(|member| member == self.body.entity)?;
        squad
            .members()
            .nth(place ^ 1)
            .or(squad.members().next())
            .filter(|buddy| *buddy != self.body.entity)
    }

    /// Whether it is calling in a body or a fight.
    pub fn is_calling(&self) -> bool {
        self.mind.call.is_some()
    }

    /// Leaves its squad for the named one, which is made on first use. False, with nothing changed,
    /// if a member is not its ally.
    pub fn join_squad(&mut self, name: &str) -> bool {
        let members = self.squads.named(name).into_iter().flat_map(Squad::members);
        let is_welcome = members.filter_map(|member| self.around.body(member)).all(|member| {
            self.factions().relationship(member.faction, self.body.faction)
                == FactionRelationship::Ally
        });
        if is_welcome {
            self.squads.join(self.body.entity, name);
        }
        is_welcome
    }

    /// Leaves its squad, and gives up its slots.
    pub fn leave_squad(&mut self) {
        self.squads.leave(self.body.entity);
    }

    /// Takes a slot, which is any name for a job that one member at a time may do. True if it
    /// was free or already its own, and always for an NPC with no squad.
    pub fn try_claim(&mut self, slot: &str) -> bool {
        let me = self.body.entity;
        self.squads.of_mut(me).is_none_or(|squad| squad.try_claim(slot, me))
    }

    /// Gives up a slot, if it holds it.
    pub fn release(&mut self, slot: &str) {
        if let Some(squad) = self.squads.of_mut(self.body.entity) {
            squad.release(slot, self.body.entity);
        }
    }

    /// Gives up every slot that it holds. Death, removal and leaving the squad do this too.
    pub fn release_all(&mut self) {
        if let Some(squad) = self.squads.of_mut(self.body.entity) {
            squad.release_all(self.body.entity);
        }
    }

    /// Signals itself or another NPC that is not hostile to it. The signal arrives next tick.
    pub fn signal(&mut self, to: EntityId, name: &str, data: impl Into<Value>) {
        if self.around.body(to).is_some_and(|other| !self.observer().is_hostile(other)) {
            self.mail.push(Mail::Signal(to, self.compose(name, data.into())));
        }
    }

    /// Signals every other living member of its squad.
    pub fn broadcast(&mut self, name: &str, data: impl Into<Value>) {
        let me = self.body.entity;
        let signal = self.compose(name, data.into());
        let others =
            self.squads.of(me).into_iter().flat_map(Squad::members).filter(|member| *member != me);
        self.mail.extend(others.map(|other| Mail::Signal(other, signal.clone())));
    }

    /// Puts a message on the world's [bus](crate::AiWorld::publish).
    pub fn publish(&mut self, tag: &str) {
        self.mail.push(Mail::Publish(tag.to_owned()));
    }

    /// From now on, each message that [matches](crate::AiWorld::subscribe) `tag` reaches it as a
    /// signal with the message's name.
    pub fn subscribe(&mut self, tag: &str) {
        self.mail.push(Mail::Subscribe(self.body.entity, tag.to_owned()));
    }

    /// Says for this tick what job it is doing, for the debugger and the trace.
    pub fn state_role(&mut self, role: &str) {
        self.mind.role = Some(role.to_owned());
    }

    fn compose(&self, name: &str, data: Value) -> Signal {
        Signal { name: name.to_owned(), data, source: Some(self.body.entity) }
    }
}
