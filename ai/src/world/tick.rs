//! One tick: sleep, then each NPC perceives, decides and steers, then the encounters and the mail.

use super::mail::WORTH_TELLING;
use super::roster::Agent;
use super::{AiWorld, Mail, Roster, Scene};
use crate::brain::Brain;
use crate::crowd::Crowd;
use crate::squad::Member;
use crate::surroundings::Surroundings;
use crate::{
    Body, Damage, EntityId, Error, Event, FactionManager, Host, Knowledge, Npc, Output,
    PerceptionEntry, Settings,
};

/// Seconds that an NPC fights a player, or a friend of one, before the alarm is raised.
const ALARM_DELAY: f32 = 2.0;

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
        self.deliver_messages(&mut output);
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
        let crowd = Crowd::new(
            bodies.iter().filter(|it| it.entity == victim || !self.roster.is_in_bed(it.entity)),
        );
        let around = self.scene.surroundings(host, &crowd, &self.factions, self.settings);
        self.roster
            .visit(victim, &around, &mut output, &mut mail, |brain, npc| brain.die(npc, damage));
        mail.into_iter().for_each(|item| self.deliver(item));
        if let Some(body) = crowd.get(victim) {
            self.scene.corpses.add(body, self.scene.now);
        }
        self.remove(victim);
        output
    }

    fn pass_time(&mut self, dt: f32) {
        let Scene { now, noises, blasts, .. } = &mut self.scene;
        *now += f64::from(dt);
        let minds = self.roster.awake.iter().filter_map(|it| self.roster.mind(*it));
        noises.trim(minds.map(|it| it.senses.next_noise).min().unwrap_or(u64::MAX), *now);
        blasts.retain(|blast| *now <= blast.time);
        self.scene.dt = dt;
    }

    fn run(&mut self, host: &dyn Host, bodies: &[Body], output: &mut Output) -> Vec<Mail> {
        let Self { roster, scene, director, .. } = self;
        let those_up =
            |roster: &Roster| Crowd::new(bodies.iter().filter(|it| !roster.is_in_bed(it.entity)));
        let mut crowd = those_up(roster);
        let around = scene.surroundings(host, &crowd, &self.factions, self.settings);
        roster.review_sleep(bodies, &around, |npc| director.is_in_wave(npc), output);
        if !output.events.is_empty() {
            crowd = those_up(roster);
        }

        let around = &scene.surroundings(host, &crowd, &self.factions, self.settings);
        let (squads, mut mail) = (roster.squads.names_of(&roster.awake), Vec::new());
        for (entity, squad) in roster.squads.expel_misfits(&squads, around) {
            let name = roster.mind(entity).map_or("", |mind| &mind.name);
            let cause =
                format!("cannot be in the squad {squad:?}, whose members are not its allies");
            output.events.push((entity, Event::Error(Error::new(name, cause))));
        }
        for entity in Vec::from_iter(roster.awake.iter().copied()) {
            roster.visit(entity, around, output, &mut mail, think);
        }
        roster.squads.forget_old_targets(&squads);
        director.tick(roster, around, &mut self.bus, output);
        mail
    }
}

impl Scene {
    fn surroundings<'a>(
        &'a self,
        host: &'a dyn Host,
        bodies: &'a Crowd,
        factions: &'a FactionManager,
        settings: Settings,
    ) -> Surroundings<'a> {
        let Self { now, dt, noises, blasts, corpses, waypoints } = self;
        Surroundings {
            host,
            bodies,
            factions,
            noises,
            blasts,
            corpses,
            waypoints,
            settings,
            now: *now,
            dt: *dt,
        }
    }
}

impl Roster {
    /// Calls `visit` with an NPC's handle, if it has a body.
    fn visit(
        &mut self,
        entity: EntityId,
        around: &Surroundings,
        output: &mut Output,
        mail: &mut Vec<Mail>,
        visit: impl FnOnce(&mut dyn Brain, &mut Npc),
    ) {
        if let Some((Agent { mind, built, .. }, body)) =
            self.npcs.get_mut(&entity).zip(around.body(entity))
        {
            let (lines, squads) = (&built.lines, &mut self.squads);
            visit(&mut *built.brain, &mut Npc { mind, body, around, lines, squads, output, mail });
        }
    }
}

fn think(brain: &mut dyn Brain, npc: &mut Npc) {
    let (body, around) = (npc.body, npc.around);
    npc.mind.meet(body);
    npc.hunt();
    perceive(brain, npc);
    // Its controller is started first, so that there is a state for a script to go back to.
    if !npc.mind.has_started || !npc.perform() {
        brain.think(npc);
        npc.do_duty();
    }
    if let Some(leader) = npc.mind.motor.following {
        npc.follow(leader);
    }
    if !body.is_holstered && body.weapon().is_some_and(|it| it.rounds == 0 && !it.is_reloading) {
        npc.reload();
    }
    npc.output.commands.push((body.entity, npc.mind.act(body, around)));
    report_fighting(npc);
    report_to_squad(npc);
}

fn perceive(brain: &dyn Brain, npc: &mut Npc) {
    let (body, around) = (npc.body, npc.around);
    let findings = npc.mind.perceive(body, around, || brain.survey(&around.bodies.kinds));
    npc.mail.extend(findings.dead.into_iter().map(|dead| Mail::Obituary(body.entity, dead)));
    for hostile in findings.sighted {
        npc.register_threat(hostile, WORTH_TELLING);
        npc.emit(Event::Found(hostile));
    }
    if let Some(corpse) = findings.corpse {
        let is_enemy = around.bodies.players.iter().any(|it| npc.observer().is_hostile(it));
        npc.mail.push(Mail::Found(corpse));
        // In a fight the dead are no news.
        npc.mail.extend((is_enemy && npc.threats().is_empty()).then_some(Mail::Alarm));
    }
}

fn report_fighting(npc: &mut Npc) {
    let is_foe = |it: &&PerceptionEntry| {
        npc.is_in_combat()
            && npc.around.body(it.entity).is_some_and(|it| npc.around.is_with_players(it.faction))
    };
    let foes = || npc.threats().iter().filter(is_foe);
    let is_fighting = foes().next().is_some();
    // To have been sent after someone is not yet to be fighting them.
    let is_in_contact =
        foes().any(|it| it.last_seen_time.is_some() || it.source == Knowledge::Hurt);
    npc.mind.fought_for =
        if is_in_contact { (npc.mind.fought_for + npc.around.dt).min(ALARM_DELAY) } else { 0.0 };
    npc.mail.extend(is_fighting.then_some(Mail::Fighting));
    npc.mail.extend((npc.mind.fought_for >= ALARM_DELAY).then_some(Mail::Alarm));
}

fn report_to_squad(npc: &mut Npc) {
    let Some(squad) = npc.squads.of_mut(npc.body.entity) else { return };
    let memory = &npc.mind.memory;
    let member = Member {
        faction: Some(npc.body.faction),
        is_in_combat: npc.mind.is_in_combat,
        sees_threat: memory.threats.iter().any(|it| it.is_currently_visible),
        remembers_target: squad.shared_target().is_some_and(|it| memory.threat(it).is_some()),
        destination: npc.mind.motor.goal,
    };
    squad.members.insert(npc.body.entity, member);
}
