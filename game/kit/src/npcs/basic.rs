//! The simplest soldier that fights as a squad: one pins the target down while another closes in.

use ai::{
    Damage, Npc, NpcController, NpcDefinition, PerceptionEntry, Setup, Signal, SpeedPreset,
    Transition,
};
use serde::{Deserialize, Serialize};

use super::guard::{self, Guard};
use super::soldier::{self, MIN_RANGE, Radio};

const SUPPRESS: &str = "suppress";
const ADVANCE: &str = "advance";
/// Seconds after the last news that a hidden target is still worth firing at.
const WORTH_SUPPRESSING: f32 = 4.0;

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
enum Role {
    /// Keeps its distance, and fires when it can see.
    #[default]
    Skirmish,
    /// Stands and fires at the target's position, seen or not.
    Suppress,
    /// Runs to a nearer place.
    Advance,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct BasicController {
    guard: Guard,
    radio: Radio,
    role: Role,
    /// Seconds until it thinks again about what to do.
    #[serde(rename = "patience")]
    rethink_in: f32,
}

impl NpcController for BasicController {
    fn create_definition(&self) -> NpcDefinition {
        NpcDefinition { torch: 1.0, ..Default::default() }
    }

    fn on_setup(&self, setup: &mut Setup<Self>) {
        guard::define_states(setup, |me| &mut me.guard);
        setup
            .define_state("combat")
            .combat()
            .enter(|me, _| me.rethink_in = 0.0)
            .tick(|me, npc, dt| me.fight(npc, dt).err())
            .exit(|_, npc| npc.release_all());
    }

    fn on_signal(&mut self, npc: &mut Npc, signal: &Signal) {
        self.guard.hear(npc, signal);
    }

    fn on_damaged(&mut self, npc: &mut Npc, _: Damage) {
        npc.bark("hurt");
        if self.role == Role::Skirmish && npc.is_path_completed() {
            self.rethink_in = 0.0;
        }
    }
}

impl BasicController {
    fn fight(&mut self, npc: &mut Npc, dt: f32) -> Result<(), Transition> {
        let threat = self.radio.track(npc)?;
        self.rethink_in -= dt;
        if self.rethink_in <= 0.0 || self.role == Role::Advance && npc.is_path_completed() {
            self.choose_role(npc, threat);
        }
        soldier::fight_in_the_open(npc, threat, self.role == Role::Suppress);
        self.announce(npc);
        Ok(())
    }

    /// Says what it is doing, as soon as the squad's channel is free.
    fn announce(&self, npc: &mut Npc) {
        let has_listeners = soldier::has_listeners(npc);
        let category = match self.role {
            _ if soldier::is_reloading(npc) => "reload",
            Role::Advance
                if has_listeners
                    && npc.best_threat().is_some_and(|threat| soldier::is_closing(npc, threat)) =>
            {
                "advance"
            }
            Role::Suppress
                if has_listeners
                    && npc.best_threat().is_some_and(|threat| npc.has_shot(threat)) =>
            {
                "suppress"
            }
            _ => return,
        };
        npc.bark(category);
    }

    /// Picks the next role. Nobody has the same role twice running, so a squad leapfrogs.
    fn choose_role(&mut self, npc: &mut Npc, threat: PerceptionEntry) {
        npc.release_all();
        let last = self.role;
        let distance = npc.position().distance(threat.last_known_position);
        let has_shot = npc.has_shot(threat) && threat.age < WORTH_SUPPRESSING;
        let has_help = npc.squad().is_some_and(|squad| squad.combat_count() > 1);
        let is_covered = npc.squad().is_some_and(|squad| squad.holder(SUPPRESS).is_some());
        let wants_to_advance = !has_shot || is_covered && distance > MIN_RANGE * 1.4;

        self.rethink_in = npc.random().between(2.0..3.5);
        if has_shot && has_help && last != Role::Suppress && npc.try_claim(SUPPRESS) {
            self.role = Role::Suppress;
            npc.stop_moving();
        } else if wants_to_advance && last != Role::Advance && npc.try_claim(ADVANCE) {
            self.role = Role::Advance;
            npc.set_speed(SpeedPreset::Run);
            soldier::take_position(npc, threat, (distance * 0.6).max(MIN_RANGE), 7.0);
        } else {
            self.role = Role::Skirmish;
            self.rethink_in *= 0.6;
            soldier::skirmish(npc, threat, has_shot);
        }
    }
}
