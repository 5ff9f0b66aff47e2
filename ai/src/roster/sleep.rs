//! Puts NPCs to sleep and wakes them.

use super::npcs::Roster;
use crate::api::{Body, EntityId, Event, Output};
use crate::mind::SleepingBody;
use crate::perception::{Evidence, Observer, Ranges, Surroundings};
use crate::sleep::{SleepCheck, SleepReason, SleeperIndex, is_check_due, wake_keys};

impl Roster {
    /// Puts NPCs to sleep and wakes them. `bodies` may hold sleepers that have been moved.
    pub fn review_sleep(
        &mut self,
        bodies: &[Body],
        around: &Surroundings,
        in_wave: impl Fn(EntityId) -> bool,
        output: &mut Output,
    ) {
        // A sleeper whose body was passed in has been moved, or has changed sides.
        for body in bodies.iter().filter(|body| around.body(body.entity).is_none()) {
            if let Some(stored_body) = self
                .npcs
                .get_mut(&body.entity)
                .and_then(|agent| agent.mind.sleep.stored_body.as_mut())
            {
                *stored_body =
                    SleepingBody::new(body, stored_body.since, stored_body.is_by_zone_alone);
                self.index.remove(body.entity);
                self.tracker.due.insert(body.entity);
            }
        }
        self.reindex(around);
        self.tracker.update(&self.index, around);
        self.tracker.due.extend(self.awake.iter().filter(|entity| is_check_due(**entity, around)));

        let viewpoints = self.tracker.viewpoints(around);
        let mut bodiless = Vec::new();
        while let Some(entity) = self.tracker.due.pop_first() {
            let is_companion = self.is_companion(entity);
            let Some(mind) = self.npcs.get_mut(&entity).map(|agent| &mut agent.mind) else {
                continue;
            };
            let stored = mind.sleep.stored_body.map(|stored_body| stored_body.body(entity));
            let Some(body) = stored.as_ref().or(around.body(entity)) else {
                if !mind.sleep.has_settled {
                    bodiless.push(entity);
                }
                continue;
            };
            let check =
                SleepCheck { body, around, tracker: &self.tracker, viewpoints: &viewpoints };
            let is_needed = in_wave(entity) || is_companion && around.is_with_players(body.faction);
            match check.evaluate(mind, is_needed) {
                Some(reason) => self.fall_asleep(body, reason, around, output),
                None => self.wake_up(body, around, output),
            }
        }
        self.tracker.due.extend(bodiless);
    }

    /// Indexes every sleeper again, after a load or a change of zones.
    fn reindex(&mut self, around: &Surroundings) {
        let has_changed =
            self.tracker.filed_by.replace(around.settings.zones) != Some(around.settings.zones);
        if has_changed {
            self.tracker.due.extend(self.npcs.keys());
            self.index = SleeperIndex::default();
        }
        if !self.index.is_complete {
            self.index.is_complete = true;
            for (&entity, agent) in &self.npcs {
                if let Some(stored_body) = agent.mind.sleep.stored_body {
                    let body = stored_body.body(entity);
                    let keys =
                        wake_keys(agent.mind.observer(&body, around), &agent.mind, &self.tracker);
                    self.index.insert(entity, keys);
                }
            }
        }
    }

    fn fall_asleep(
        &mut self,
        body: &Body,
        reason: SleepReason,
        around: &Surroundings,
        output: &mut Output,
    ) {
        let entity = body.entity;
        let Some(mind) = self.npcs.get_mut(&entity).map(|agent| &mut agent.mind) else { return };
        let sleep = &mut mind.sleep;
        if self.index.has(entity) && sleep.is_by_zone_alone() == (reason == SleepReason::Zone) {
            return;
        }
        let since = sleep.stored_body.map_or(around.now, |stored| stored.since);
        let is_new = sleep.stored_body.is_none();
        sleep.stored_body = Some(SleepingBody::new(body, since, reason == SleepReason::Zone));
        if is_new {
            let is_change = !sleep.is_asleep && (sleep.has_settled || sleep.is_ordered);
            output.events.push((entity, Event::Slept { is_change }));
            sleep.is_asleep = true;
            sleep.has_settled = true;
            mind.fought_for = 0.0;
            mind.memory.lose_sight();
            mind.senses.glimpses.clear();
            mind.motor.halt();
            self.awake.remove(&entity);
            self.squads.on_sleep(entity);
        }
        self.index.insert(entity, wake_keys(mind.observer(body, around), mind, &self.tracker));
    }

    fn wake_up(&mut self, body: &Body, around: &Surroundings, output: &mut Output) {
        let entity = body.entity;
        let Some(mind) = self.npcs.get_mut(&entity).map(|agent| &mut agent.mind) else { return };
        mind.sleep.has_settled = true;
        if !mind.sleep.is_asleep {
            return;
        }
        mind.sleep.is_asleep = false;
        // Time asleep does not count as time in its state.
        if let Some(stored) = mind.sleep.stored_body.take() {
            mind.state_began += around.now - stored.since;
        }
        let ranges = Ranges { sight: mind.definition.sight_range, attack: 0.0 };
        let me = Observer { body, definition: &mind.definition, ranges, around };
        let fight = mind.senses.catch_up(me);
        if let Some(position) = fight
            && mind.memory.threats.is_empty()
            && mind.is_attentive()
        {
            mind.memory.hear(position, Evidence::Fighting);
            mind.memory.warning = fight;
        }
        output.events.push((entity, Event::Woke));
        self.index.remove(entity);
        self.awake.insert(entity);
        if mind.sleep.rules.wake_squad {
            let mates: Vec<_> =
                self.squads.of(entity).into_iter().flat_map(|squad| squad.members()).collect();
            for mate in mates.into_iter().filter(|mate| *mate != entity) {
                self.change_mind(mate, |mind| mind.sleep.wake(around.now));
            }
        }
    }
}
