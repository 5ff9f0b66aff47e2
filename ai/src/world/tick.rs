//! One tick: sleep, then each NPC perceives, decides and steers, then the encounters and the mail.

use super::ai_world::AiWorld;
use super::scene::Scene;
use super::think::think;
use crate::api::{Body, Damage, EntityId, Event, Output};
use crate::debug::Happening;
use crate::error::Error;
use crate::host::Host;
use crate::perception::{BodyGrid, Surroundings};
use crate::roster::Roster;
use crate::social::Mail;

/// Seconds between askings of every mind which noises it has yet to listen to.
const TRIM_INTERVAL: f64 = 0.25;
/// An NPC is in a loop of replies if in one tick it sends more than this, and this many more for each NPC.
const FLOOD: usize = 4096;
const FLOOD_PER_NPC: usize = 8;

impl AiWorld {
    /// Lets every NPC sleep or wake, sense, decide and steer for `dt` seconds. `bodies` holds every
    /// living actor; an NPC with no body waits. A sleeper's may be left out unless it has moved or
    /// changed sides, and the sleeper then costs nothing.
    pub fn tick(&mut self, host: &dyn Host, bodies: &[Body], dt: f32) -> Output {
        let mut output = Output::default();
        if !self.settings.disabled && dt.is_finite() && dt > 0.0 {
            self.pass_time(dt);
            self.run(host, bodies, &mut output).into_iter().for_each(|mail| self.deliver(mail));
            self.bus.notice_lull(self.scene.now);
        }
        self.scene.grenades.clear();
        self.deliver_messages(&mut output);
        self.journal.iter_mut().for_each(|it| it.note_tick(&self.roster, &output));
        output
    }

    /// An NPC dies: [`on_killed`](crate::NpcController::on_killed) runs, its mind ends, its slots are
    /// freed, and its squad and its wave lose it. `bodies` must still hold its own. The result has
    /// no commands.
    pub fn kill(
        &mut self,
        host: &dyn Host,
        bodies: &[Body],
        victim: EntityId,
        damage: Damage,
    ) -> Output {
        // Death cuts short whatever it was saying.
        if let Some(squad) = self.roster.squads.of_mut(victim) {
            squad.speaker.take_if(|(speaker, _)| *speaker == victim);
        }
        let (mut output, mut mail) = (Output::default(), Vec::new());
        let crowd = BodyGrid::new(
            bodies.iter().filter(|it| it.entity == victim || !self.roster.is_in_bed(it.entity)),
        );
        let around =
            self.scene.surroundings(host, &crowd, &self.factions, self.settings, &self.catalog);
        if let Some(body) = crowd.get(victim) {
            self.roster
                .visit(body, &around, &mut output, &mut mail, |brain, npc| brain.die(npc, damage));
            mail.into_iter().for_each(|item| self.deliver(item));
            self.scene.corpses.add(body, self.scene.now);
        }
        self.note(victim, Happening::Died(damage));
        self.remove(victim);
        output
    }

    pub(super) fn note(&mut self, npc: EntityId, happening: Happening) {
        if let Some((journal, mind)) = self.journal.as_mut().zip(self.roster.mind(npc)) {
            journal.note(npc, mind, happening);
        }
    }

    fn pass_time(&mut self, dt: f32) {
        let Scene { now, noises, blasts, .. } = &mut self.scene;
        *now += f64::from(dt);
        let minds = self.roster.awake.iter().filter_map(|it| self.roster.mind(*it));
        let oldest_wanted = || minds.map(|it| it.senses.next_noise).min().unwrap_or(u64::MAX);
        noises.trim(if *now % TRIM_INTERVAL < f64::from(dt) { oldest_wanted() } else { 0 }, *now);
        blasts.retain(|blast| *now <= blast.time);
        self.scene.dt = dt;
        self.scene.grenades.iter_mut().for_each(|it| it.dt = dt);
        self.scene.effort = Default::default();
    }

    fn run(&mut self, host: &dyn Host, bodies: &[Body], output: &mut Output) -> Vec<Mail> {
        let Self { roster, scene, director, .. } = self;
        let those_up = |roster: &Roster| {
            let has_sleepers = roster.npcs.len() > roster.awake.len();
            BodyGrid::new(bodies.iter().filter(|it| !(has_sleepers && roster.is_in_bed(it.entity))))
        };
        let mut crowd = those_up(roster);
        let around = scene.surroundings(host, &crowd, &self.factions, self.settings, &self.catalog);
        roster.review_sleep(bodies, &around, |npc| director.is_in_wave(npc), output);
        if !output.events.is_empty() {
            crowd = those_up(roster);
        }

        let around = scene.surroundings(host, &crowd, &self.factions, self.settings, &self.catalog);
        let choices = self.journal.as_ref().map(|journal| &journal.new_choices);
        let around = &Surroundings { choices, ..around };
        let mut mail = Vec::new();
        for (entity, squad) in roster.squads.expel_misfits(around) {
            let name = roster.mind(entity).map_or("", |mind| &mind.name);
            let cause =
                format!("cannot be in the squad {squad:?}, whose members are not its allies");
            output.events.push((entity, Event::Error(Error::new(name, cause))));
        }
        let awake = Vec::from_iter(roster.awake.iter().filter_map(|it| crowd.get(*it)));
        output.commands.reserve(awake.len());
        for (index, body) in awake.iter().enumerate() {
            roster.prefetch(&awake[index..]);
            let sent = mail.len();
            roster.visit(body, around, output, &mut mail, think);
            if mail.len() - sent > FLOOD + FLOOD_PER_NPC * roster.npcs.len() {
                let signal = mail[sent..].iter().rev().find_map(Mail::name).unwrap_or_default();
                let cause = format!("a loop of {signal:?} multiplies without end, and is stopped");
                let name = roster.mind(body.entity).map_or("", |mind| &mind.name);
                output.events.push((body.entity, Event::Error(Error::new(name, cause))));
                mail.truncate(sent);
            }
        }
        roster.awake.iter().for_each(|entity| roster.squads.forget_old_target(*entity));
        director.tick(roster, around, &mut self.bus, output);
        mail
    }
}
