//! Delivers the NPCs' mail, and the messages on the bus.

use super::ai_world::AiWorld;
use crate::api::{EntityId, Event, Output};
use crate::mind::Mind;
use crate::perception::{Knowledge, PerceptionEntry};
use crate::social::Mail;

/// A hit makes a place as dangerous as this share of a death.
const HIT_DANGER: f32 = 0.04;

impl AiWorld {
    pub(super) fn deliver(&mut self, mail: Mail) {
        match mail {
            Mail::Report(from, threat, boost) => self.spread_report(from, threat, boost),
            Mail::TargetDied(from, dead) => self.spread_death(from, dead),
            // What another NPC says would be stale by the time that a sleeper woke.
            Mail::Signal(to, signal) if signal.source.is_some() && self.roster.is_asleep(to) => {}
            Mail::Signal(to, signal) => {
                if let Some(mind) = self.roster.mind_mut(to) {
                    mind.receive(signal);
                }
            }
            Mail::Warning(blast) => self.scene.blasts.push(blast),
            Mail::Grenade(from, blast) => self.tell_squad(from, |mind| mind.dodge.warn(blast)),
            Mail::FriendDied(from, corpse) => self.tell_squad(from, |mind| {
                mind.memory.mourn(corpse);
            }),
            Mail::Hit(from, place) => {
                self.tell_squad(from, |mind| mind.memory.dangers.add(place, HIT_DANGER))
            }
            Mail::Call(call) => self.scene.calls.push(call),
            Mail::Found(corpse) => self.scene.corpses.remove(corpse),
            Mail::Fighting => self.bus.note_fighting(self.scene.now),
            Mail::Alarm => self.bus.raise_alarm(self.scene.now),
            Mail::Publish(tag) => self.publish(&tag),
            Mail::Subscribe(subscriber, tag) => self.subscribe(subscriber, &tag),
        }
    }

    /// Sends out what is on the bus.
    pub(super) fn deliver_messages(&mut self, output: &mut Output) {
        for tag in std::mem::take(&mut self.bus.outbox) {
            for subscriber in self.bus.subscribers(&tag) {
                match self.roster.mind(subscriber) {
                    Some(_) => self.signal(subscriber, &tag, ()),
                    None => output.events.push((subscriber, Event::Notified(tag.clone()))),
                }
            }
            self.director.hear(&tag);
            output.messages.push(tag);
        }
    }

    /// Tells each member of the sender's squad that is paying attention.
    fn tell_squad(&mut self, from: EntityId, tell: impl Fn(&mut Mind)) {
        for member in self.roster.squads.of(from).into_iter().flat_map(|squad| squad.members()) {
            if let Some(agent) =
                self.roster.npcs.get_mut(&member).filter(|agent| agent.mind.is_attentive())
            {
                tell(&mut agent.mind);
            }
        }
    }

    fn spread_report(&mut self, from: EntityId, threat: PerceptionEntry, boost: f32) {
        let Some(squad) = self.roster.squads.of_mut(from) else { return };
        let PerceptionEntry { entity: about, last_known_position: position, age, .. } = threat;
        squad.target = Some((about, position));
        for (entity, member) in &mut squad.members {
            let mind = self.roster.npcs.get_mut(entity).map(|agent| &mut agent.mind);
            let Some(mind) = mind.filter(|mind| mind.is_attentive()) else { continue };
            member.remembers_target = true;
            if *entity != from {
                mind.memory.learn(about, position, Knowledge::Told, age);
                mind.memory.boost(about, boost);
            }
        }
    }

    fn spread_death(&mut self, from: EntityId, dead: EntityId) {
        let Some(squad) = self.roster.squads.of_mut(from) else { return };
        squad.target.take_if(|(entity, _)| *entity == dead);
        for entity in squad.members() {
            if let Some(agent) = self.roster.npcs.get_mut(&entity) {
                agent.mind.memory.forget(dead);
            }
        }
    }
}
