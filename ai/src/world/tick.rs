//! One tick: sleep, then each NPC perceives, decides and steers, then the encounters and the mail.

use super::ai_world::AiWorld;
use super::crowd::sense_all;
use super::scene::Scene;
use super::think::think;
use crate::api::{Body, Damage, EntityId, Event, Output};
use crate::debug::Happening;
use crate::error::Error;
use crate::host::Host;
use crate::perception::{BodyGrid, Surroundings};
use crate::roster::Roster;
use crate::social::Mail;

/// Seconds between checks for noises that every NPC has already listened to.
const TRIM_INTERVAL: f64 = 0.25;
/// An NPC that sends more mail than this in one tick is taken to be in a loop of replies.
const MAX_MAIL: usize = 4096;
/// The limit grows by this much for each NPC, since a broadcast is one item for each.
const MAX_MAIL_PER_NPC: usize = 8;

impl AiWorld {
    /// Lets every NPC sleep or wake, sense, decide and steer for `dt` seconds. `bodies` holds every
    /// living actor; an NPC with no body waits. A sleeper's may be left out unless it has moved or
    /// changed sides, and the sleeper then costs nothing.
    pub fn tick(&mut self, host: &dyn Host, bodies: &[Body], dt: f32) -> Output {
        let mut output = Output::default();
        if !self.settings.disabled && dt.is_finite() && dt > 0.0 {
            self.pass_time(dt);
            let sent = self.simulate(host, bodies, &mut output);
            self.scene.calls.clear();
            self.scene.outages.clear();
            for mail in sent {
                self.deliver(mail);
            }
            self.bus.end_combat_if_quiet(self.scene.now);
        }
        self.scene.grenades.clear();
        self.deliver_messages(&mut output);
        if let Some(journal) = &mut self.journal {
            journal.note_tick(&self.roster, &output);
        }
        output
    }

    /// An NPC dies: [`on_killed`](crate::NpcController::on_killed) runs, its mind ends, its slots
    /// are freed, and its squad and its wave lose it. `bodies` must still hold its own. The result
    /// has no commands.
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
        let mut output = Output::default();
        let mut mail = Vec::new();
        let grid = BodyGrid::new(
            bodies
                .iter()
                .filter(|body| body.entity == victim || !self.roster.is_asleep(body.entity)),
        );
        let around =
            self.scene.surroundings(host, &grid, &self.factions, self.settings, &self.catalog);
        if let Some(body) = grid.get(victim) {
            self.roster
                .visit(body, &around, &mut output, &mut mail, |brain, npc| brain.die(npc, damage));
            for item in mail {
                self.deliver(item);
            }
            let post = self.roster.mind(victim).and_then(|mind| mind.wanderer.home);
            self.scene.corpses.add(body, post.unwrap_or(body.position), self.scene.now);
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
        let minds = self.roster.awake.iter().filter_map(|entity| self.roster.mind(*entity));
        let oldest_wanted = || minds.map(|mind| mind.senses.next_noise).min().unwrap_or(u64::MAX);
        let is_trim_due = *now % TRIM_INTERVAL < f64::from(dt);
        noises.trim(if is_trim_due { oldest_wanted() } else { 0 }, *now);
        blasts.retain(|blast| *now <= blast.time);
        self.scene.dt = dt;
        for grenade in &mut self.scene.grenades {
            grenade.dt = dt;
        }
        self.scene.plans_made = Default::default();
    }

    /// Updates sleep, then the NPCs, then the encounters. Returns the mail that the NPCs sent.
    fn simulate(&mut self, host: &dyn Host, bodies: &[Body], output: &mut Output) -> Vec<Mail> {
        let Self { roster, scene, director, .. } = self;
        let awake_bodies = |roster: &Roster| {
            let has_sleepers = roster.npcs.len() > roster.awake.len();
            BodyGrid::new(
                bodies.iter().filter(|body| !(has_sleepers && roster.is_asleep(body.entity))),
            )
        };
        let mut grid = awake_bodies(roster);
        let around = scene.surroundings(host, &grid, &self.factions, self.settings, &self.catalog);
        roster.review_sleep(bodies, &around, |npc| director.is_in_wave(npc), output);
        // The only events so far are those of NPCs that fell asleep or woke.
        if !output.events.is_empty() {
            grid = awake_bodies(roster);
        }

        let around = scene.surroundings(host, &grid, &self.factions, self.settings, &self.catalog);
        let choices = self.journal.as_ref().map(|journal| &journal.new_choices);
        let around = &Surroundings { choices, ..around };
        expel_misfits(roster, around, output);
        let mail = think_all(roster, around, self.threads, output);
        for entity in &roster.awake {
            roster.squads.forget_old_target(*entity);
        }
        director.tick(roster, around, &mut self.bus, output);
        mail
    }
}

/// Removes NPCs from squads that they are not allied to, and reports those that the level put
/// there.
fn expel_misfits(roster: &mut Roster, around: &Surroundings, output: &mut Output) {
    for (entity, squad) in roster.squads.expel_misfits(around) {
        let cause = format!("cannot be in the squad {squad:?}, whose members are not its allies");
        report_error(roster, entity, cause, output);
    }
}

/// Lets each NPC that is awake think, in order of id. Returns the mail that they sent.
fn think_all(
    roster: &mut Roster,
    around: &Surroundings,
    threads: usize,
    output: &mut Output,
) -> Vec<Mail> {
    let mut sensed = sense_all(roster, around, threads);
    let mut mail = Vec::new();
    let awake = Vec::from_iter(roster.awake.iter().filter_map(|entity| around.body(*entity)));
    output.commands.reserve(awake.len());
    for body in awake {
        let sent = mail.len();
        let sensed = sensed.remove(&body.entity);
        roster.visit(body, around, output, &mut mail, |brain, npc| think(brain, npc, sensed));
        if mail.len() - sent > MAX_MAIL + MAX_MAIL_PER_NPC * roster.npcs.len() {
            let signal = mail[sent..].iter().rev().find_map(Mail::name).unwrap_or_default();
            let cause = format!("a loop of {signal:?} multiplies without end, and is stopped");
            report_error(roster, body.entity, cause, output);
            mail.truncate(sent);
        }
    }
    mail
}

fn report_error(roster: &Roster, npc: EntityId, cause: String, output: &mut Output) {
    let name = roster.mind(npc).map_or("", |mind| &mind.name);
    output.events.push((npc, Event::Error(Error::new(name, cause))));
}
