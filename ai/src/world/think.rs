//! One NPC's share of a tick: it perceives, decides, steers and reports.

use super::radio;
use crate::api::{Event, Signal};
use crate::behaviour::Brain;
use crate::mind::{Notification, SenseResults};
use crate::npc::Npc;
use crate::perception::Surroundings;
use crate::sleep::{rest_after, since_last_thought, skip_thinking};
use crate::social::{Mail, Member, REPORT_THRESHOLD};

/// The state that it is said to be in while it waits to be revived.
const DOWN: &str = "down";

/// Gives one NPC its turn. One that is far from the players may skip it. `sensed` is what it
/// has found out, if it has used its senses already.
pub fn think(brain: &mut dyn Brain, npc: &mut Npc, sensed: Option<SenseResults>) {
    let body = npc.body;
    let around = npc.around;
    radio::listen(npc);
    npc.notice_outages();
    if let Some(command) = skip_thinking(npc.mind, body) {
        npc.output.commands.push((body.entity, command));
        return;
    }
    let rest = rest_after(body, around, (around.now / f64::from(around.dt)).round() as u64);
    let dt = since_last_thought(npc.mind, around);
    npc.mind.sleep.ticks_skipped = 0;
    let around = &Surroundings { dt, ..*around };
    let lines = npc.lines;
    let mind = &mut *npc.mind;
    let squads = &mut *npc.squads;
    let output = &mut *npc.output;
    let mail = &mut *npc.mail;
    think_for(brain, &mut Npc { mind, body, around, lines, squads, output, mail }, sensed);
    npc.mind.sleep.repeat =
        npc.output.commands.last().filter(|_| rest > 0).map(|(_, command)| (*command, rest));
}

fn think_for(brain: &mut dyn Brain, npc: &mut Npc, sensed: Option<SenseResults>) {
    let body = npc.body;
    let around = npc.around;
    npc.mind.sync_with_body(body);
    npc.mind.role = None;
    if body.is_down {
        lie_down(npc);
    } else {
        decide(brain, npc, sensed);
    }
    npc.drop_unused_cover();
    let target = npc.mind.gunner.target.take().or(npc.best_threat().map(|threat| threat.entity));
    let is_its_turn = target.is_none_or(|target| npc.is_its_turn(target));
    let command = npc.mind.act(body, around, is_its_turn);
    if command.fire
        && let Some(target) = target
    {
        npc.take_turn(target);
    }
    npc.output.commands.push((body.entity, command));
    radio::report(npc);
    npc.count_stalemate();
    report_to_squad(npc);
}

fn decide(brain: &mut dyn Brain, npc: &mut Npc, sensed: Option<SenseResults>) {
    let body = npc.body;
    if npc.mind.is_down {
        npc.mind.is_down = false;
        npc.show_state(brain.initial_state(), "it was revived");
        npc.bark("revived");
    }
    if npc.mind.inbox.iter().any(|item| matches!(item, Notification::Damage(_))) {
        npc.mail.push(Mail::Hit(body.entity, body.position));
    }
    npc.hunt();
    perceive(brain, npc, sensed);
    // Its controller is started first, so that there is a state for a script to go back to.
    if !npc.mind.has_started || !npc.tick_script() {
        brain.think(npc);
        npc.tick_duty();
    }
    if let Some(leader) = npc.mind.motor.following {
        npc.follow(leader);
    }
    if !body.is_holstered
        && body.weapon().is_some_and(|weapon| weapon.rounds == 0 && !weapon.is_reloading)
    {
        npc.reload();
    }
}

/// One tick of an NPC that is down. It forgets the fight, and will restart when it is revived.
fn lie_down(npc: &mut Npc) {
    if !npc.mind.is_down {
        npc.mind.is_down = true;
        npc.end_script(false);
        npc.mind.duty.move_order = None;
        npc.show_state(DOWN, "it has no health left");
        npc.release_all();
        npc.mind.abandon_state();
        npc.mind.memory = Default::default();
        npc.mind.call = None;
    }
    npc.mind.inbox.retain(|item| matches!(item, Notification::Signal(_)));
    npc.mind.senses.next_noise = npc.around.noises.next();
    npc.bark("help");
}

fn perceive(brain: &dyn Brain, npc: &mut Npc, sensed: Option<SenseResults>) {
    let body = npc.body;
    let around = npc.around;
    let results = sensed.unwrap_or_else(|| {
        npc.mind.perceive(body, around, || brain.sense_filter(&around.bodies.kinds))
    });
    npc.mail.extend(results.dead.into_iter().map(|dead| Mail::TargetDied(body.entity, dead)));
    for hostile in results.sighted {
        npc.register_threat(hostile, REPORT_THRESHOLD);
        npc.emit(Event::Found(hostile));
    }
    for blast in results.blasts {
        npc.mail.push(Mail::Grenade(body.entity, blast));
        npc.mind.receive(Signal { name: "bark_incoming".to_owned(), ..Signal::default() });
    }
    if results.has_looked {
        npc.check_last_known_position();
        npc.cross_off();
        npc.tend_torch();
    }
    for corpse in results.corpses {
        radio::report_death(npc, corpse);
    }
}

fn report_to_squad(npc: &mut Npc) {
    let Some(squad) = npc.squads.of_mut(npc.body.entity) else { return };
    let memory = &npc.mind.memory;
    let member = Member {
        faction: Some(npc.body.faction),
        is_in_combat: npc.mind.is_in_combat,
        sees_threat: memory.threats.iter().any(|threat| threat.is_currently_visible),
        remembers_target: squad
            .shared_target()
            .is_some_and(|target| memory.threat(target).is_some()),
        destination: npc.mind.motor.goal,
    };
    if let Some(entry) = squad.members.get_mut(&npc.body.entity) {
        *entry = member;
    }
}
