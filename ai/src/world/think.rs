//! One NPC's share of a tick: it perceives, decides, steers and reports.

use crate::api::{Event, Signal};
use crate::behaviour::Brain;
use crate::mind::Notification;
use crate::npc::Npc;
use crate::perception::{Knowledge, PerceptionEntry, Surroundings};
use crate::sleep::coast;
use crate::social::{Mail, Member, WORTH_TELLING};

/// Seconds that an NPC fights a player, or a friend of one, before the alarm is raised.
const ALARM_DELAY: f32 = 2.0;
/// The state that it is said to be in while it waits to be revived.
const DOWN: &str = "down";

pub fn think(brain: &mut dyn Brain, npc: &mut Npc) {
    let (body, around) = (npc.body, npc.around);
    if let Some(command) = coast(npc.mind, body) {
        return npc.output.commands.push((body.entity, command));
    }
    if npc.mind.slumber.ticks_skipped == 0 {
        return think_for(brain, npc);
    }
    let dt = around.dt * (1.0 + f32::from(std::mem::take(&mut npc.mind.slumber.ticks_skipped)));
    let (around, lines) = (&Surroundings { dt, ..*around }, npc.lines);
    let (mind, squads, output, mail) =
        (&mut *npc.mind, &mut *npc.squads, &mut *npc.output, &mut *npc.mail);
    think_for(brain, &mut Npc { mind, body, around, lines, squads, output, mail });
}

fn think_for(brain: &mut dyn Brain, npc: &mut Npc) {
    let (body, around) = (npc.body, npc.around);
    npc.mind.meet(body);
    npc.mind.role = None;
    if body.is_down {
        lie_down(npc);
    } else {
        decide(brain, npc);
    }
    npc.drop_unused_cover();
    let target = npc.mind.gunner.target.take().or(npc.best_threat().map(|it| it.entity));
    let is_its_turn = target.is_none_or(|it| npc.is_its_turn(it));
    let command = npc.mind.act(body, around, is_its_turn);
    target.filter(|_| command.fire).into_iter().for_each(|target| npc.take_turn(target));
    npc.output.commands.push((body.entity, command));
    report_fighting(npc);
    report_to_squad(npc);
}

fn decide(brain: &mut dyn Brain, npc: &mut Npc) {
    let body = npc.body;
    if std::mem::take(&mut npc.mind.is_down) {
        npc.show_state(brain.initial_state(), "it was revived");
        npc.bark("revived");
    }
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
}

/// It forgets the fight, and will start afresh.
fn lie_down(npc: &mut Npc) {
    if !std::mem::replace(&mut npc.mind.is_down, true) {
        npc.end_script(false);
        npc.mind.duty.errand = None;
        npc.show_state(DOWN, "it has no health left");
        npc.release_all();
        npc.mind.abandon_state();
        npc.mind.memory = Default::default();
    }
    npc.mind.inbox.retain(|it| matches!(it, Notification::Signal(_)));
    npc.mind.senses.next_noise = npc.around.noises.next();
    npc.bark("help");
}

fn perceive(brain: &dyn Brain, npc: &mut Npc) {
    let (body, around) = (npc.body, npc.around);
    let findings = npc.mind.perceive(body, around, || brain.survey(&around.bodies.kinds));
    npc.mail.extend(findings.dead.into_iter().map(|dead| Mail::Obituary(body.entity, dead)));
    for hostile in findings.sighted {
        npc.register_threat(hostile, WORTH_TELLING);
        npc.emit(Event::Found(hostile));
    }
    for blast in findings.blasts {
        npc.mail.push(Mail::Grenade(body.entity, blast));
        npc.mind.receive(Signal { name: "bark_incoming".to_owned(), ..Signal::default() });
    }
    if findings.has_looked {
        npc.check_last_known_position();
        npc.cross_off();
    }
    if let Some(corpse) = findings.corpse {
        let is_enemy = around.bodies.players.iter().any(|it| npc.observer().is_hostile(it));
        npc.mail.push(Mail::Found(corpse));
        // In a fight the dead are no news.
        if npc.threats().is_empty() {
            npc.mail.extend(is_enemy.then_some(Mail::Alarm));
            npc.bark("body");
        }
    }
}

fn report_fighting(npc: &mut Npc) {
    let is_foe = |it: &&PerceptionEntry| {
        npc.is_in_combat()
            && npc
                .around
                .bodies
                .mark(it.entity)
                .is_some_and(|it| npc.around.is_with_players(it.faction))
    };
    let foes = || npc.threats().iter().filter(is_foe);
    let is_fighting = foes().next().is_some();
    // To have been sent after someone is not yet to be fighting them.
    let is_in_contact =
        is_fighting && foes().any(|it| it.last_seen_time.is_some() || it.source == Knowledge::Hurt);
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
    squad.members.get_mut(&npc.body.entity).into_iter().for_each(|it| *it = member);
}
