//! Friends, the squad and speech.

use super::Report;
use crate::{Body, EntityId, Event, Knowledge, Npc, Squad};

/// The least boost that is passed on to the squad.
pub(crate) const WORTH_TELLING: f32 = 0.3;

impl Npc<'_> {
    /// The true bodies of everyone friendly or allied to it.
    pub fn friends(&self) -> impl Iterator<Item = &Body> {
        self.around.friends_of(self.body).map(|friend| -> &Body { friend })
    }

    /// Its squad, if it has one.
    pub fn squad(&self) -> Option<&Squad> {
        self.squad.as_deref()
    }

    /// Takes a slot, which is any name for a job that one member at a time may do. True if it
    /// was free or already its own, and always for an NPC with no squad.
    pub fn try_claim(&mut self, slot: &str) -> bool {
        self.squad.as_mut().is_none_or(|squad| squad.try_claim(slot, self.body.entity))
    }

    /// Gives up a slot, if it holds it.
    pub fn release(&mut self, slot: &str) {
        if let Some(squad) = &mut self.squad {
            squad.release(slot, self.body.entity);
        }
    }

    /// Gives up every slot that it holds. Death and leaving the squad do this too.
    pub fn release_all(&mut self) {
        if let Some(squad) = &mut self.squad {
            squad.release_all(self.body.entity);
        }
    }

    /// Makes a hostile that it believes in more pressing, by a `boost` from 0 to 1 that fades. At 0.3
    /// or more its squad is told where that hostile is, unless the squad is where it heard; a first
    /// sighting is told without being asked.
    pub fn register_threat(&mut self, entity: EntityId, boost: f32) {
        let Some(threat) = self.mind.memory.boost(entity, boost) else { return };
        if boost >= WORTH_TELLING && threat.source != Knowledge::Told {
            self.reports.push(Report {
                from: self.body.entity,
                about: entity,
                position: threat.last_known_position,
            });
        }
    }

    /// Says a line of `category`. False if it has none, spoke too lately, or a squadmate is speaking.
    pub fn bark(&mut self, category: &str) -> bool {
        let (now, mind) = (self.now(), &mut *self.mind);
        if self.squad.as_ref().is_some_and(|squad| now < squad.quiet_until) {
            return false;
        }
        let Some(line) =
            mind.voice.speak(category, &mind.definition, &mut mind.random, now).cloned()
        else {
            return false;
        };
        let caption_duration = mind.definition.bark_caption_duration;
        if let Some(squad) = &mut self.squad {
            squad.quiet_until = now + f64::from(caption_duration);
        }
        self.emit(Event::Bark {
            category: line.category,
            text: line.text,
            audio: line.audio,
            caption_duration,
        });
        true
    }
}
