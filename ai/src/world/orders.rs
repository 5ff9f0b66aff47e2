//! What the engine, a script or a map can do to an NPC. An id that is no NPC's is harmless in each.

use glam::Vec3;

use super::ai_world::AiWorld;
use crate::api::{
    Body, Damage, EntityId, GrenadeKind, Noise, NpcDefinition, Routine, Script, Signal, SleepRules,
    Transition, Value,
};
use crate::debug::Happening;
use crate::error::Error;
use crate::host::{Grenade, LiveGrenade};
use crate::mind::MoveOrder;
use crate::perception::{Knowledge, Outage};
use crate::social::{Mail, Squad};

/// How far from the truth a hit places the attacker, in metres.
const ATTACKER_POSITION_ERROR: f32 = 1.5;
/// What a hit adds to suppression.
const DAMAGE_SUPPRESSION: f32 = 0.3;

impl AiWorld {
    /// Lets NPCs within its reach hear a noise, on their next sense pass.
    pub fn make_noise(&mut self, noise: Noise) {
        if !self.settings.disabled && noise.position.is_finite() {
            self.scene.noises.add(self.scene.now, noise);
            if let Some(journal) = &mut self.journal {
                journal.note_noise(noise);
            }
        }
    }

    /// Lets NPCs notice a live grenade in the next tick, by sight or by its clatter. Call it before
    /// each tick. One that does runs from where the blast will be, warns its squad, and is
    /// signalled `bark_incoming`.
    pub fn show_grenade(&mut self, grenade: Grenade, kind: GrenadeKind) {
        self.scene.grenades.push(LiveGrenade::new(grenade, kind));
    }

    /// Lets those with a line to a lamp, or to the ground under it, notice in the next tick that it has gone out.
    pub fn show_outage(&mut self, outage: Outage) {
        self.scene.outages.push(outage);
    }

    /// Lets an NPC feel a hit that it survives, from any range. It wakes, learns to within 1.5 m
    /// where the attacker's feet were, `from`, and tells its squad.
    pub fn hurt(&mut self, victim: EntityId, damage: Damage, from: Vec3) {
        self.note(victim, Happening::Hurt(damage));
        self.roster.change_mind(victim, |mind| mind.sleep.hurt(self.scene.now));
        let Some(mind) = self.roster.mind_mut(victim) else { return };
        mind.receive_damage(damage);
        mind.memory.suppress(DAMAGE_SUPPRESSION);
        if let Some(attacker) =
            damage.attacker.filter(|attacker| *attacker != victim && from.is_finite())
        {
            let rough = from + mind.random.offset(ATTACKER_POSITION_ERROR);
            mind.memory.learn(attacker, rough, Knowledge::Hurt, damage.delay.max(0.0));
            mind.memory.boost(attacker, 1.0);
        }
    }

    /// Tells an NPC at once where a hostile truly is, and makes it more pressing by a `boost` from
    /// 0 to 1. At 0.3 or more its squad is told too. One that is waiting for a script, or to be
    /// seen, takes no notice.
    pub fn register_threat(&mut self, npc: EntityId, hostile: &Body, boost: f32) {
        self.roster.change_mind(npc, |_| {});
        let Some(mind) = self
            .roster
            .mind_mut(npc)
            .filter(|mind| hostile.position.is_finite() && !mind.sleep.is_waiting())
        else {
            return;
        };
        mind.memory.doubt_sighting(hostile.entity, hostile.position);
        mind.memory.learn(hostile.entity, hostile.position, Knowledge::Told, 0.0);
        let threat = mind.memory.boost(hostile.entity, boost);
        if let Some(report) = threat.and_then(|threat| Mail::report(npc, threat, boost)) {
            self.deliver(report);
        }
    }

    /// Signals an NPC. The signal arrives in the next tick.
    pub fn signal(&mut self, npc: EntityId, name: &str, data: impl Into<Value>) {
        let signal = Signal { name: name.to_owned(), data: data.into(), source: None };
        self.deliver(Mail::Signal(npc, signal));
    }

    /// Has a companion follow this player, and not the nearest, for as long as they are up and about.
    pub fn set_leader(&mut self, npc: EntityId, player: EntityId) {
        if let Some(mind) = self.roster.mind_mut(npc) {
            mind.leader = Some(player);
        }
    }

    /// Signals every living member of a squad but `source`, the sender.
    pub fn broadcast(
        &mut self,
        squad: &str,
        source: Option<EntityId>,
        name: &str,
        data: impl Into<Value>,
    ) {
        let signal = Signal { name: name.to_owned(), data: data.into(), source };
        let members: Vec<_> = self.squad(squad).into_iter().flat_map(Squad::members).collect();
        for member in members.into_iter().filter(|member| Some(*member) != source) {
            self.deliver(Mail::Signal(member, signal.clone()));
        }
    }

    /// Changes an NPC's state at the start of the next tick.
    pub fn go_to(&mut self, npc: EntityId, state: impl Into<Transition>) -> Result<(), Error> {
        let (transition, Some(agent)) = (state.into(), self.roster.npcs.get_mut(&npc)) else {
            return Ok(());
        };
        let found = agent.built.brain.find_state(&transition.state);
        found.map_err(|cause| Error::new(&agent.mind.name, cause))?;
        agent.mind.next_state = Some(transition);
        Ok(())
    }

    /// Replaces an NPC's stats, if the new ones are good. Its body is the engine's to change.
    pub fn set_definition(
        &mut self,
        npc: EntityId,
        definition: NpcDefinition,
    ) -> Result<(), Error> {
        let Some(mind) = self.roster.mind_mut(npc) else { return Ok(()) };
        definition.check().map_err(|cause| Error::new(&mind.name, cause))?;
        let old =
            std::mem::replace(&mut mind.definition, self.definitions.share(definition.into()));
        if old.perception_tick_rate != mind.definition.perception_tick_rate {
            mind.stagger_senses();
        }
        Ok(())
    }

    /// Moves an NPC to the named squad, which is made on first use and has no limit of size. If it
    /// is not allied to the others, the next tick turns it out with an
    /// [`Event::Error`](crate::Event).
    pub fn join_squad(&mut self, npc: EntityId, squad: &str) {
        if self.roster.npcs.contains_key(&npc) {
            self.roster.squads.join(npc, squad);
            self.roster.change_mind(npc, |_| {});
        }
    }

    /// Says when an NPC sleeps and senses. Call it before the NPC's first tick.
    pub fn set_sleep_rules(&mut self, npc: EntityId, rules: SleepRules) {
        self.roster.change_mind(npc, |mind| mind.sleep.set_rules(rules));
    }

    /// Puts an NPC to sleep in the next tick, until it is woken or hurt. It gives up its slots.
    pub fn sleep(&mut self, npc: EntityId) {
        self.roster.change_mind(npc, |mind| mind.sleep.is_ordered = true);
    }

    /// Undoes [`sleep`](Self::sleep) and its [`SleepState`](crate::SleepState), but not an inactive
    /// zone. One that sleeps out of view stays up for five seconds.
    pub fn wake(&mut self, npc: EntityId) {
        self.roster.change_mind(npc, |mind| mind.sleep.wake(self.scene.now));
    }

    /// Gives an NPC something to do while it is at ease; `None` leaves that to its controller.
    pub fn set_routine(&mut self, npc: EntityId, routine: Option<Routine>) {
        let routine = match routine {
            Some(Routine::Patrol(name)) => Some(Routine::Patrol(name.to_lowercase())),
            other => other,
        };
        self.roster.change_mind(npc, |mind| mind.duty.set_routine(routine));
    }

    /// Makes an NPC run to `goal`, still fighting if it is. That becomes its home, and it resumes.
    pub fn send_to(&mut self, npc: EntityId, goal: Vec3) {
        if goal.is_finite() {
            self.roster.change_mind(npc, |mind| {
                mind.duty.move_order = Some(MoveOrder { goal, ..MoveOrder::default() })
            });
        }
    }

    /// Wakes an NPC to play a scene, which cuts short any that it is in.
    pub fn run_script(&mut self, npc: EntityId, script: Script) {
        self.wake(npc);
        self.roster.change_mind(npc, |mind| mind.duty.next_script = Some(script));
    }

    /// Tells an NPC that its body has been put somewhere else. It drops its path, and makes its
    /// home there.
    pub fn relocate(&mut self, npc: &Body) {
        self.roster.change_mind(npc.entity, |mind| {
            mind.motor.reset();
            mind.settle_at(npc.position, npc.look.with_y(0.0).normalize_or(Vec3::Z));
        });
    }

    /// As [`Npc::leave_squad`](crate::Npc::leave_squad).
    pub fn leave_squad(&mut self, npc: EntityId) {
        self.roster.squads.leave(npc);
    }

    /// As [`Npc::set_can_move`](crate::Npc::set_can_move).
    pub fn set_can_move(&mut self, npc: EntityId, can_move: bool) {
        if let Some(mind) = self.roster.mind_mut(npc) {
            mind.motor.is_held = !can_move;
        }
    }

    /// As [`Npc::set_can_fire`](crate::Npc::set_can_fire).
    pub fn set_can_fire(&mut self, npc: EntityId, can_fire: bool) {
        if let Some(mind) = self.roster.mind_mut(npc) {
            mind.gunner.is_held = !can_fire;
        }
    }

    /// As [`Npc::set_invincible`](crate::Npc::set_invincible).
    pub fn set_invincible(&mut self, npc: EntityId, is_invincible: bool) {
        if let Some(mind) = self.roster.mind_mut(npc) {
            mind.is_invincible = is_invincible;
        }
    }
}
