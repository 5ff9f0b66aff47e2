//! Puts NPCs to sleep and wakes them.

use super::npcs::Roster;
use crate::api::{Body, EntityId, Event, Output};
use crate::mind::SleepingBody;
use crate::perception::{Observer, Surroundings};
use crate::sleep::{SleepCheck, SleepReason, SleeperIndex, is_on_beat, wake_keys};

impl Roster {
    /// Puts NPCs to sleep and wakes them. `bodies` may hold sleepers that have been moved.
    pub fn review_sleep(
        &mut self,
        bodies: &[Body],
        around: &Surroundings,
        in_wave: impl Fn(EntityId) -> bool,
        output: &mut Output,
    ) {
        for body in bodies.iter().filter(|it| around.body(it.entity).is_none()) {
            if let Some(bed) =
                self.npcs.get_mut(&body.entity).and_then(|it| it.mind.slumber.bed.as_mut())
            {
                *bed = SleepingBody::new(body, bed.since, bed.is_by_zone_alone);
                self.index.remove(body.entity);
                self.watch.due.insert(body.entity);
            }
        }
        self.refile(around);
        self.watch.update(&self.index, around);
        self.watch.due.extend(self.awake.iter().filter(|it| is_on_beat(**it, around)));

        let (viewpoints, mut bodiless) = (self.watch.viewpoints(around), Vec::new());
        while let Some(entity) = self.watch.due.pop_first() {
            let is_companion = self.is_companion(entity);
            let Some(mind) = self.npcs.get_mut(&entity).map(|it| &mut it.mind) else { continue };
            let lying = mind.slumber.bed.map(|bed| bed.body(entity));
            let Some(body) = lying.as_ref().or(around.body(entity)) else {
                bodiless.extend((!mind.slumber.has_settled).then_some(entity));
                continue;
            };
            let case = SleepCheck { body, around, watch: &self.watch, viewpoints: &viewpoints };
            match case.judge(
                mind,
                in_wave(entity) || is_companion && around.is_with_players(body.faction),
            ) {
                Some(reason) => self.put_to_bed(body, reason, around, output),
                None => self.get_up(body, around, output),
            }
        }
        self.watch.due.extend(bodiless);
    }

    /// Files every sleeper again, after a load or a change of zones.
    fn refile(&mut self, around: &Surroundings) {
        let has_changed =
            self.watch.filed_by.replace(around.settings.zones) != Some(around.settings.zones);
        if has_changed {
            self.watch.due.extend(self.npcs.keys());
            self.index = SleeperIndex::default();
        }
        if !std::mem::replace(&mut self.index.is_complete, true) {
            for (&entity, agent) in &self.npcs {
                if let Some(bed) = agent.mind.slumber.bed {
                    self.index.file(
                        entity,
                        wake_keys(
                            agent.mind.observer(&bed.body(entity), around),
                            &agent.mind,
                            &self.watch,
                        ),
                    );
                }
            }
        }
    }

    fn put_to_bed(
        &mut self,
        body: &Body,
        reason: SleepReason,
        around: &Surroundings,
        output: &mut Output,
    ) {
        let entity = body.entity;
        let Some(mind) = self.npcs.get_mut(&entity).map(|it| &mut it.mind) else { return };
        let slumber = &mut mind.slumber;
        if self.index.has(entity) && slumber.is_by_zone_alone() == (reason == SleepReason::Zone) {
            return;
        }
        let since = slumber.bed.map_or(around.now, |it| it.since);
        if slumber
            .bed
            .replace(SleepingBody::new(body, since, reason == SleepReason::Zone))
            .is_none()
        {
            let is_change = !slumber.is_asleep && (slumber.has_settled || slumber.is_ordered);
            output.events.push((entity, Event::Slept { is_change }));
            (slumber.is_asleep, slumber.has_settled) = (true, true);
            mind.fought_for = 0.0;
            mind.memory.lose_sight();
            mind.senses.glimpses.clear();
            mind.motor.halt();
            self.awake.remove(&entity);
            self.squads.rest(entity);
        }
        self.index.file(entity, wake_keys(mind.observer(body, around), mind, &self.watch));
    }

    fn get_up(&mut self, body: &Body, around: &Surroundings, output: &mut Output) {
        let entity = body.entity;
        let Some(mind) = self.npcs.get_mut(&entity).map(|it| &mut it.mind) else { return };
        mind.slumber.has_settled = true;
        if !std::mem::take(&mut mind.slumber.is_asleep) {
            return;
        }
        mind.state_began += mind.slumber.bed.take().map_or(0.0, |bed| around.now - bed.since);
        let me = Observer { body, definition: &mind.definition, is_far_sighted: false, around };
        let fight = mind
            .senses
            .recall(me)
            .filter(|_| mind.memory.threats.is_empty() && mind.is_attentive());
        if let Some(position) = fight {
            mind.memory.worry(position);
            mind.memory.warning = fight;
        }
        output.events.push((entity, Event::Woke));
        self.index.remove(entity);
        self.awake.insert(entity);
        if mind.slumber.rules.wake_squad {
            let mates: Vec<_> =
                self.squads.of(entity).into_iter().flat_map(|it| it.members()).collect();
            for mate in mates.into_iter().filter(|mate| *mate != entity) {
                self.stir(mate, |mind| mind.slumber.rouse(around.now));
            }
        }
    }
}
