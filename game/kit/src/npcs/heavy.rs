//! An armoured enemy with a shotgun. It comes by way of cover, and then pushes in until it cannot miss.

use ai::{Damage, Npc, NpcController, NpcDefinition, Setup, Signal, SpeedPreset, Transition};
use serde::{Deserialize, Serialize};

use super::guard::{self, Guard};
use super::soldier::{self, Radio};

/// Once it has stopped, it lets the target get this many metres further off before it follows.
const SLACK: f32 = 2.0;

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct HeavyController {
    guard: Guard,
    radio: Radio,
    /// Whether there is no way to the target.
    is_barred: bool,
    /// When it next looks for a way.
    next_look: f64,
    /// Whether it is on its way to nearer cover.
    is_stalking: bool,
}

impl NpcController for HeavyController {
    fn create_definition(&self) -> NpcDefinition {
        NpcDefinition {
            model_path: "models/heavy.glb".to_owned(),
            max_hp: 140.0,
            attack_range: 12.0,
            optimal_combat_range: 4.0,
            reaction_time: 0.5,
            burst_duration: 0.1,
            burst_pause: 1.5,
            melee_damage: 25.0,
            torch: 1.0,
            ..Default::default()
        }
    }

    fn on_setup(&self, setup: &mut Setup<Self>) {
        guard::define_states(setup, |me| &mut me.guard);
        setup.define_state("combat").combat().tick(|me, npc, _| me.push(npc).err());
    }

    fn on_damaged(&mut self, npc: &mut Npc, _: Damage) {
        npc.bark("hurt");
    }

    fn on_signal(&mut self, npc: &mut Npc, signal: &Signal) {
        self.guard.hear(npc, signal);
    }
}

impl HeavyController {
    fn push(&mut self, npc: &mut Npc) -> Result<(), Transition> {
        let threat = self.radio.track(npc)?;
        if soldier::breach(npc) {
            return Ok(());
        }
        if threat.is_gone {
            npc.state_role("search");
            npc.search();
            return Ok(());
        }
        let distance = npc.position().distance(threat.last_known_position);
        let has_shot = npc.has_shot(threat);
        let near =
            npc.definition().optimal_combat_range + SLACK * f32::from(npc.is_path_completed());
        npc.state_role("advance");
        let is_outranged = soldier::is_outranged(npc, threat);
        self.is_stalking &= is_outranged && !npc.is_path_completed();
        if npc.now() >= self.next_look && !self.is_stalking {
            self.is_stalking = is_outranged && npc.may_plan() && npc.close_in();
            self.is_barred = !npc.can_reach(threat.last_known_position);
            self.next_look = npc.now() + 1.0;
            // At the foot of a ledge it would see nothing.
            if self.is_barred && !self.is_stalking && !(has_shot && threat.is_currently_visible) {
                soldier::take_position(npc, threat, 0.8 * npc.definition().attack_range, 6.0);
            }
        }
        if self.is_stalking {
            npc.set_speed(SpeedPreset::Run);
        } else if threat.is_currently_visible && has_shot && (distance < near || self.is_barred) {
            npc.stop_moving();
        } else if !self.is_barred {
            // Under its own fire it walks, which gives the target time to get away.
            npc.set_speed(if threat.is_currently_visible && has_shot && !is_outranged {
                SpeedPreset::Walk
            } else {
                SpeedPreset::Run
            });
            npc.move_to(threat.last_known_position);
        }
        soldier::fight_in_the_open(npc, threat, false);
        if npc.is_in_reach(threat.entity) {
            npc.melee();
        }
        if soldier::is_reloading(npc) {
            npc.bark("reload");
        } else if soldier::is_closing(npc, threat) {
            npc.bark("advance");
        }
        Ok(())
    }
}
