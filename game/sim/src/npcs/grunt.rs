//! The ordinary enemy. It fights as the basic soldier does, and also strikes a target that is too
//! close (or any, if it has no gun), and throws a grenade at one that hides.

use ai::{Damage, Npc, NpcController, NpcDefinition, PerceptionEntry, Setup, Signal, SpeedPreset};

use serde::{Deserialize, Serialize};

use super::basic::{self, BasicController};

/// The name of the slot, the signal and the bark.
const GRENADE: &str = "grenade";
/// It throws at a target that it has had no news of for this long, in seconds.
const WORTH_FLUSHING: std::ops::Range<f32> = 2.0..5.0;
/// Seconds until it thinks of a throw again: after one that was no good, and after anyone's in its squad.
const RETHINK: f64 = 0.7;
const BETWEEN_THROWS: f64 = 15.0;

const LINES: &[(&str, &[&str])] = &[
    (GRENADE, &["Grenade out!", "Flushing them out!", "Fire in the hole!"]),
    ("down", &["Unit down!", "We lost one!", "Signal lost. Unit down!"]),
];

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct GruntController {
    basic: BasicController,
    next_throw: f64,
}

impl NpcController for GruntController {
    fn create_definition(&self) -> NpcDefinition {
        self.basic.create_definition()
    }

    fn on_setup(&self, setup: &mut Setup<Self>) {
        super::add_lines(setup, LINES);
        setup.set_urgent(GRENADE);
        basic::define_states(setup, |me| &mut me.basic).tick(|me, npc, dt| {
            let next = me.basic.fight(npc, dt);
            if let Some(threat) = npc.best_threat() {
                me.strike_or_throw(npc, threat);
            }

            next
        });
    }

    fn on_damaged(&mut self, npc: &mut Npc, damage: Damage) {
        self.basic.on_damaged(npc, damage);
    }

    fn on_killed(&mut self, npc: &mut Npc, _: Damage) {
        npc.broadcast("bark_down", ());
    }

    fn on_signal(&mut self, npc: &mut Npc, signal: &Signal) {
        if signal.name == GRENADE {
            self.next_throw = npc.now() + BETWEEN_THROWS;
        }
    }
}

impl GruntController {
    fn strike_or_throw(&mut self, npc: &mut Npc, threat: PerceptionEntry) {
        if npc.current_weapon().is_none() {
            npc.set_speed(SpeedPreset::Run);
            npc.follow(threat.entity);
        }
        if npc.is_in_reach(threat.entity) {
            npc.melee();
        }
        let is_hiding = threat.last_seen_time.is_some() && WORTH_FLUSHING.contains(&threat.age);
        if !is_hiding || npc.now() < self.next_throw || !npc.try_claim(GRENADE) {
            return;
        }
        if npc.throw_grenade(threat.last_known_position) {
            npc.bark(GRENADE);
            npc.broadcast(GRENADE, ());
            self.next_throw = npc.now() + BETWEEN_THROWS;
        } else {
            npc.release(GRENADE);
            self.next_throw = npc.now() + RETHINK;
        }
    }
}
