//! Calls and answers, with one member of a squad speaking at a time.

use glam::Vec3;

use super::handle::Npc;
use crate::api::{Body, Event};
use crate::perception::PerceptionEntry;
use crate::social::Squad;

/// Seconds after a call ends in which it can be answered.
const ANSWER_WINDOW: f64 = 0.5;

/// A player within this many metres is taken to hear a line.
const EARSHOT: f32 = 55.0;
/// A threat is behind whatever hides it within this many metres, and is above or below from this many.
const BEHIND: f32 = 2.5;
const STOREY: f32 = 2.0;

impl Npc<'_> {
    /// Says a line of `category`, picked by weight; with three or more, never the last that it or
    /// its squad said. False if it has none or, unless the category is urgent, if it spoke too
    /// lately or a squadmate is speaking. A line that players have heard too often is left out.
    pub fn bark(&mut self, category: &str) -> bool {
        // Controllers ask in every tick, and nearly always in lower case.
        let is_lower = category.bytes().all(|byte| byte.is_ascii_lowercase() || byte == b'_');
        let lowered = (!is_lower).then(|| category.to_lowercase());
        let category = lowered.as_deref().unwrap_or(category);
        let now = self.now();
        let is_free = self.squad().is_none_or(|squad| {
            squad.speaker.is_none_or(|(_, ends)| now >= ends) && now > squad.kept_for_answer
        });
        let is_its_turn =
            is_free && self.mind.voice.is_off_cooldown(category, self.definition(), now);
        (is_its_turn || self.lines.urgent.contains(category)) && self.say(category)
    }

    /// Barks `reply` if a squadmate has just finished a line of the category `call` and nobody has
    /// answered, whatever its cooldowns. Call it every tick in which the reply would be true.
    pub fn answer(&mut self, call: &str, reply: &str) -> bool {
        let me = self.body.entity;
        let now = self.now();
        let dt = f64::from(self.around.dt);
        let is_called = |squad: &&mut Squad| {
            squad.call.as_ref().is_some_and(|last| last.eq_ignore_ascii_case(call))
        };
        let Some(squad) = self.squads.of_mut(me).filter(is_called) else { return false };
        let Some((_, ends)) =
            squad.speaker.filter(|(caller, ends)| *caller != me && now < ends + ANSWER_WINDOW)
        else {
            return false;
        };
        squad.kept_for_answer = now + 1.5 * dt;
        now >= ends && self.say(&reply.to_lowercase())
    }

    /// A word for where it believes a threat to be: `above`, `below`, or the [landmark](crate::Host::landmark) that
    /// hides it. It casts rays, so call it to decide, not every tick.
    pub fn name_place(&self, threat: PerceptionEntry) -> Option<&'static str> {
        let middle = threat.last_known_position + Vec3::Y * 0.8;
        match threat.last_known_position.y - self.position().y {
            STOREY.. => Some("above"),
            rise if rise < -STOREY => Some("below"),
            _ if threat.is_gone => None,
            _ => self.around.host.landmark(middle, middle.move_towards(self.body.eye(), BEHIND)),
        }
    }

    fn say(&mut self, category: &str) -> bool {
        let me = self.body.entity;
        let now = self.around.now;
        let mind = &mut *self.mind;
        let squad = self.squads.of(me);
        let speaker = squad.and_then(|squad| squad.speaker).filter(|(_, ends)| now < *ends);
        let stale = squad.and_then(|squad| squad.last_lines.get(category)).map(String::as_str);
        let limit = mind.definition.bark_repeat_limit;
        let is_near = |player: &&Body| player.position.distance(self.body.position) < EARSHOT;
        let is_counted = limit > 0.0 && self.around.bodies.players.iter().any(is_near);
        let is_worn = |line: &str| is_counted && self.squads.heard.count(line, now) as f32 >= limit;
        let Some(line) =
            mind.voice.choose(category, self.lines, stale, is_worn, &mut mind.random, now)
        else {
            if self.lines.by_category.contains_key(category) {
                mind.voice.pass_over(category, now);
            }
            return false;
        };
        if is_counted {
            self.squads.heard.add(&line.text, now);
        }
        mind.voice.quiet_until = now + f64::from(mind.definition.bark_global_cooldown);
        let caption_duration = mind.definition.bark_caption_duration;
        if let Some(squad) = self.squads.of_mut(me) {
            squad.speaker = Some((me, now + f64::from(caption_duration)));
            squad.call = Some(category.to_owned());
            squad.last_lines.insert(category.to_owned(), line.text.clone());
        }
        self.emit(Event::Bark {
            category: category.to_owned(),
            text: line.text.clone(),
            audio: line.audio.clone(),
            caption_duration,
            interrupts: speaker.map(|(speaker, _)| speaker),
        });
        true
    }
}
