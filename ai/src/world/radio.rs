//! Calling in a body or a fight, which takes time, and hearing such calls.

use glam::Vec3;

use crate::api::Signal;
use crate::mind::Call;
use crate::npc::Npc;
use crate::perception::{Corpse, Evidence, Knowledge, PerceptionEntry, RadioCall};
use crate::social::Mail;

/// Seconds between one NPC's calls about a fight.
const CALL_INTERVAL: f64 = 30.0;

/// Takes in the calls that it is in range of. One that knows of no threat has a warning to act on.
pub fn listen(npc: &mut Npc) {
    for call in npc.around.calls {
        let is_for_it = call.caller != npc.body.entity
            && call.from.distance(npc.position()) < call.range
            && npc.factions().are_friends(call.faction, npc.body.faction);
        let memory = &npc.mind.memory;
        if is_for_it && npc.mind.is_attentive() && memory.threats.is_empty() && !memory.is_wary() {
            npc.mind.memory.hear(call.at, Evidence::Fighting);
            npc.mind.memory.warning = Some(call.at);
        }
    }
}

/// It cries out. Its squad hears at once if they are in a fight, and otherwise when it has called.
pub fn report_death(npc: &mut Npc, corpse: Corpse) {
    let is_witness = corpse.is_falling(npc.now());
    if is_witness {
        npc.mind.receive(Signal { name: "bark_down".to_owned(), ..Signal::default() });
    } else {
        npc.mail.push(Mail::Found(corpse.entity));
    }
    npc.mind.breacher.next_try = 0.0;
    if !npc.threats().is_empty() {
        npc.mail.push(Mail::FriendDied(npc.body.entity, corpse));
        return;
    }
    if !is_witness {
        npc.bark("body");
    }
    begin_call(npc, corpse.position);
}

fn begin_call(npc: &mut Npc, position: Vec3) {
    let due = npc.now() + f64::from(npc.definition().radio_delay);
    npc.mind.call.get_or_insert(Call { position, due });
}

/// Begins to call in a fight with a player or a friend of one, and finishes any call that is due.
pub fn report(npc: &mut Npc) {
    let is_foe = |threat: &&PerceptionEntry| {
        let foe = npc.around.bodies.entry(threat.entity).filter(|_| npc.is_in_combat());
        foe.is_some_and(|foe| npc.around.is_with_players(foe.faction))
    };
    let mut foes = npc.threats().iter().filter(is_foe).peekable();
    let is_fighting = foes.peek().is_some();
    // Only being told where a foe is does not count toward the alarm.
    let contact = foes
        .find(|threat| threat.last_seen_time.is_some() || threat.source == Knowledge::Hurt)
        .copied();
    let delay = npc.definition().radio_delay;
    npc.mind.fought_for =
        if contact.is_some() { (npc.mind.fought_for + npc.around.dt).min(delay) } else { 0.0 };
    if is_fighting {
        npc.mail.push(Mail::Fighting);
    }
    if let Some(foe) = contact {
        if npc.now() >= npc.mind.next_call {
            npc.mind.next_call = npc.now() + CALL_INTERVAL;
            begin_call(npc, foe.last_known_position);
        }
        if npc.mind.fought_for >= delay {
            npc.mail.push(Mail::Alarm);
        }
    }
    let now = npc.now();
    if let Some(Call { position, .. }) = npc.mind.call.take_if(|call| now >= call.due) {
        let (caller, faction) = (npc.body.entity, npc.body.faction);
        npc.mail
            .extend(npc.mind.memory.dead.iter().map(|corpse| Mail::FriendDied(caller, *corpse)));
        npc.mail.push(Mail::Call(RadioCall {
            caller,
            faction,
            from: npc.position(),
            range: npc.definition().radio_range,
            at: position,
        }));
        let is_enemy =
            npc.around.bodies.players.iter().any(|player| npc.observer().is_hostile(player));
        if is_enemy && !npc.mind.memory.dead.is_empty() {
            npc.mail.push(Mail::Alarm);
        }
    }
}
