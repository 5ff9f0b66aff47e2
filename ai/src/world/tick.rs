//! One tick: each NPC perceives, decides and steers, and then its mail is delivered.

use super::{Agent, AiWorld};
use crate::brain::Brain;
use crate::grenade::Blast;
use crate::squad::Member;
use crate::surroundings::Surroundings;
use crate::{
    Body, Damage, EntityId, Error, Event, Host, Identity, Knowledge, Npc, Output, PerceptionEntry,
    Signal,
};

/// The least boost that is passed on to the squad.
const WORTH_TELLING: f32 = 0.3;

/// Something on its way from one NPC to others. It waits for the tick's end, so that nobody hears
/// sooner for having a higher id.
pub enum Mail {
    /// A belief and its boost, for the sender's squad.
    Report(EntityId, PerceptionEntry, f32),
    /// For the squad of the first: the second is dead.
    Obituary(EntityId, EntityId),
    Signal(EntityId, Signal),
    Warning(Blast),
}

impl Mail {
    pub fn report(from: EntityId, threat: PerceptionEntry, boost: f32) -> Option<Self> {
        (boost >= WORTH_TELLING).then_some(Self::Report(from, threat, boost))
    }
}

impl AiWorld {
    /// Lets every NPC sense, decide and steer for `dt` seconds. `bodies` holds every living
    /// actor; an NPC with no body waits.
    pub fn tick(&mut self, host: &dyn Host, bodies: &[Body], dt: f32) -> Output {
        if self.settings.disabled || !dt.is_finite() || dt <= 0.0 {
            return Output::default();
        }
        self.now += f64::from(dt);
        let unheard = self.npcs.values().map(|agent| agent.mind.senses.next_noise).min();
        self.noises.trim(unheard.unwrap_or(u64::MAX), self.now);
        self.blasts.retain(|blast| self.now <= blast.time);
        self.dt = dt;

        let roster: Vec<Identity> = bodies.iter().map(identify).collect();
        let output = self.with_npcs(host, bodies, None, |brain, npc| think(brain, npc, &roster));
        self.squads.forget_old_targets();
        output
    }

    /// An NPC dies: [`on_killed`](crate::NpcController::on_killed) runs, its mind ends, and its
    /// slots are freed. `bodies` must still hold its own. The result has no commands.
    pub fn kill(
        &mut self,
        host: &dyn Host,
        bodies: &[Body],
        victim: EntityId,
        damage: Damage,
    ) -> Output {
        // Death cuts short whatever it was saying.
        if let Some(squad) = self.squads.of_mut(victim) {
            squad.speaker.take_if(|(speaker, _)| *speaker == victim);
        }
        let output =
            self.with_npcs(host, bodies, Some(victim), |brain, npc| brain.die(npc, damage));
        self.remove(victim);
        output
    }

    /// Calls `visit` with the handle of one NPC or of each, then delivers what they sent.
    fn with_npcs(
        &mut self,
        host: &dyn Host,
        bodies: &[Body],
        only: Option<EntityId>,
        visit: impl Fn(&mut dyn Brain, &mut Npc),
    ) -> Output {
        let (mut output, mut mail) = (Output::default(), Vec::new());
        let around = &Surroundings {
            host,
            bodies: bodies.iter().map(|body| (body.entity, body)).collect(),
            factions: &self.factions,
            noises: &self.noises,
            blasts: &self.blasts,
            settings: self.settings,
            now: self.now,
            dt: self.dt,
        };
        for (entity, squad) in self.squads.expel_misfits(around) {
            let name = self.npcs.get(&entity).map_or("", |agent| &agent.mind.name);
            let cause =
                format!("cannot be in the squad {squad:?}, whose members are not its allies");
            output.events.push((entity, Event::Error(Error::new(name, cause))));
        }
        let chosen = only.map_or(EntityId(0)..=EntityId(u32::MAX), |it| it..=it);
        for (&entity, Agent { mind, built, .. }) in self.npcs.range_mut(chosen) {
            let Some(body) = around.body(entity) else { continue };
            let (lines, squads) = (&built.lines, &mut self.squads);
            let (output, mail) = (&mut output, &mut mail);
            visit(&mut *built.brain, &mut Npc { mind, body, around, lines, squads, output, mail });
        }
        mail.into_iter().for_each(|item| self.deliver(item));
        output
    }

    pub(super) fn deliver(&mut self, mail: Mail) {
        match mail {
            Mail::Report(from, threat, boost) => self.spread_report(from, threat, boost),
            Mail::Obituary(from, dead) => self.spread_obituary(from, dead),
            Mail::Signal(to, signal) => {
                if let Some(mind) = self.mind_mut(to) {
                    mind.receive(signal);
                }
            }
            Mail::Warning(blast) => self.blasts.push(blast),
        }
    }

    fn spread_report(&mut self, from: EntityId, threat: PerceptionEntry, boost: f32) {
        let Some(squad) = self.squads.of_mut(from) else { return };
        let PerceptionEntry { entity: about, last_known_position: position, age, .. } = threat;
        squad.target = Some((about, position));
        for (entity, member) in &mut squad.members {
            member.remembers_target = true;
            if let Some(Agent { mind, .. }) = self.npcs.get_mut(entity).filter(|_| *entity != from)
            {
                mind.memory.learn(about, position, Knowledge::Told, age);
                mind.memory.boost(about, boost);
            }
        }
    }

    fn spread_obituary(&mut self, from: EntityId, dead: EntityId) {
        let Some(squad) = self.squads.of_mut(from) else { return };
        squad.target.take_if(|(entity, _)| *entity == dead);
        for entity in squad.members() {
            if let Some(Agent { mind, .. }) = self.npcs.get_mut(&entity) {
                mind.memory.forget(dead);
            }
        }
    }
}

fn identify(body: &Body) -> Identity<'_> {
    let Body { entity, faction, is_player, .. } = *body;
    Identity { entity, class: &body.class, faction, is_player }
}

fn think(brain: &mut dyn Brain, npc: &mut Npc, roster: &[Identity]) {
    let (body, me) = (npc.body, npc.body.entity);
    npc.mind.meet(body);
    let findings = npc.mind.perceive(body, npc.around, || brain.survey(roster));
    npc.mail.extend(findings.dead.into_iter().map(|dead| Mail::Obituary(me, dead)));
    findings.sighted.into_iter().for_each(|hostile| npc.register_threat(hostile, WORTH_TELLING));

    brain.think(npc);
    if let Some(leader) = npc.mind.motor.following {
        npc.follow(leader);
    }
    if !body.is_holstered && body.weapon().is_some_and(|it| it.rounds == 0 && !it.is_reloading) {
        npc.reload();
    }
    npc.output.commands.push((me, npc.mind.act(body, npc.around)));

    if let Some(squad) = npc.squads.of_mut(me) {
        let memory = &npc.mind.memory;
        let member = Member {
            faction: Some(body.faction),
            is_in_combat: npc.mind.is_in_combat,
            sees_threat: memory.threats.iter().any(|it| it.is_currently_visible),
            remembers_target: squad.shared_target().is_some_and(|it| memory.threat(it).is_some()),
            destination: npc.mind.motor.goal,
        };
        squad.members.insert(me, member);
    }
}
