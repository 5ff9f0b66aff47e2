//! One NPC's faculties: all of its state but its controller's own.

use std::collections::BTreeMap;

use glam::{Quat, Vec3};
use serde::{Deserialize, Serialize};

use crate::duty::Duty;
use crate::gunner::{self, Gunner};
use crate::memory::Memory;
use crate::motor::Motor;
use crate::senses::{Attention, Senses};
use crate::sleep::Slumber;
use crate::surroundings::{Observer, Surroundings};
use crate::tree::{Blackboard, Run};
use crate::voice::Voice;
use crate::wander::Wanderer;
use crate::{
    Body, Command, Damage, EntityId, FactionId, NpcDefinition, Random, Signal, Transition,
};

/// How far the eyes and weapon turn from the hips, in radians.
const NECK_LIMIT: f32 = 1.3;
/// A body that looks further from where it was told to than the angle with this cosine has been
/// turned by the engine, and the hips follow.
const TURNED_BY_ENGINE: f32 = 0.95;
/// An NPC takes no more signals than this in a tick, which ends a storm of replies to replies.
const MOST_SIGNALS: usize = 256;

/// Something for the controller to hear of before its next tick.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum News {
    Wound(Damage),
    Signal(Signal),
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Mind {
    pub name: String,
    pub definition: NpcDefinition,
    /// The state whose hooks are running.
    pub state: String,
    /// The state that it is said to be in, which a tree may name for itself, and since when.
    pub shown_state: String,
    pub state_began: f64,
    pub is_in_combat: bool,
    /// Its initial state, in which it keeps to its routine.
    pub resting_state: String,
    /// Whether its archetype puts it in the players' squad.
    pub is_born_companion: bool,
    pub has_spawned: bool,
    /// False until the initial state has been entered, which a restart does again.
    pub has_started: bool,
    pub next_state: Option<Transition>,
    pub inbox: Vec<News>,
    /// The mistakes that have been reported, since each would come again every tick.
    pub complaints: Vec<String>,
    pub is_invincible: bool,
    /// The factions that it has befriended by changing sides of its own accord.
    pub chosen_friends: Vec<FactionId>,
    pub random: Random,
    pub senses: Senses,
    pub memory: Memory,
    pub motor: Motor,
    pub wanderer: Wanderer,
    pub gunner: Gunner,
    pub voice: Voice,
    pub slumber: Slumber,
    pub duty: Duty,
    /// Seconds that it has been fighting a player or a friend of one.
    pub fought_for: f32,
    pub blackboard: Blackboard,
    /// The progress of each state's tree.
    pub trees: BTreeMap<String, Run>,
    /// This tick's most important point to look at, and its priority.
    pub look_target: Option<(Vec3, f32)>,
    /// Where the hips face.
    pub facing: Vec3,
    /// Where it last told its body to look.
    pub last_look: Option<Vec3>,
}

/// What an NPC has just found out that its squad should know.
#[derive(Default)]
pub struct Findings {
    pub sighted: Vec<EntityId>,
    pub dead: Vec<EntityId>,
    /// A friend that it has found dead.
    pub corpse: Option<EntityId>,
}

impl Mind {
    /// Puts it at the start of `state`, which the next tick enters.
    pub fn begin(&mut self, state: &str, now: f64) {
        (self.state, self.shown_state) = (state.to_owned(), state.to_owned());
        (self.state_began, self.has_started, self.is_in_combat) = (now, false, false);
        self.next_state = None;
        state.clone_into(&mut self.resting_state);
        self.trees.clear();
        self.motor.stop();
        self.motor.face = None;
        // The state that would have undone these may be gone.
        (self.motor.is_held, self.gunner.is_held, self.is_invincible) = (false, false, false);
    }

    /// So that a crowd does not all look on the same tick.
    pub fn stagger_senses(&mut self) {
        self.senses.until_next_pass =
            self.random.between(0.0..self.definition.perception_tick_rate);
    }

    /// Takes note of its body at the start of a tick.
    pub fn meet(&mut self, body: &Body) {
        self.wanderer.home.get_or_insert(body.position);
        if self.last_look.is_none_or(|it| it.dot(body.look) < TURNED_BY_ENGINE) {
            self.facing = body.look.with_y(0.0).normalize_or(Vec3::Z);
        }
        self.wanderer.outlook.get_or_insert(self.facing);
    }

    pub fn observer<'a>(&'a self, body: &'a Body, around: &'a Surroundings) -> Observer<'a> {
        let is_far_sighted = self.slumber.rules.long_visibility;
        Observer { body, definition: &self.definition, is_far_sighted, around }
    }

    /// Whether its senses work, and its squad's reports reach it.
    pub fn is_attentive(&self) -> bool {
        self.slumber.is_attentive() && !self.duty.is_scripted()
    }

    pub fn receive(&mut self, signal: Signal) {
        if self.inbox.len() < MOST_SIGNALS {
            self.inbox.push(News::Signal(Signal { name: signal.name.to_lowercase(), ..signal }));
        }
    }

    /// Brings its beliefs up to date. `survey` is called if a sense pass is due.
    pub fn perceive<'a>(
        &mut self,
        body: &Body,
        around: &Surroundings,
        survey: impl FnOnce() -> Attention<'a>,
    ) -> Findings {
        let (is_attentive, is_far_sighted) =
            (self.is_attentive(), self.slumber.rules.long_visibility);
        let Self { memory, senses, definition, .. } = self;
        let me = Observer { body, definition, is_far_sighted, around };
        memory.pass_time(definition, around.dt);
        let mut findings = Findings { dead: memory.review(me), ..Findings::default() };
        senses.until_next_pass -= around.dt;
        if !is_attentive {
            memory.lose_sight();
            senses.until_next_pass =
                senses.until_next_pass.rem_euclid(definition.perception_tick_rate.max(around.dt));
            senses.next_noise = around.noises.next();
        } else if senses.until_next_pass <= 0.0 {
            let (interval, attention) = (definition.perception_tick_rate.max(around.dt), survey());
            senses.until_next_pass += interval;
            findings.sighted = senses.look(me, &attention, memory, interval);
            findings.dead.extend(senses.listen(me, &attention, memory));
            if let Some(corpse) = around.corpses.seen_by(me) {
                findings.corpse = Some(corpse.entity);
                if memory.threats.is_empty() {
                    memory.worry(corpse.position);
                }
            }
        }
        findings.dead.iter().for_each(|entity| memory.forget(*entity));
        memory.rank(definition, body.position);
        findings
    }

    /// Turns what the controller asked for this tick into a command.
    pub fn act(&mut self, body: &Body, around: &Surroundings) -> Command {
        let dt = around.dt;
        let aim = self.gunner.aim(body, &self.definition, &mut self.random, dt);
        let glance =
            self.look_target.take().and_then(|(point, _)| (point - body.eye()).try_normalize());
        let (facing, look) = self.turn(body, aim, glance, dt);

        let is_far_sighted = self.slumber.rules.long_visibility;
        let me = Observer { body, definition: &self.definition, is_far_sighted, around };
        let is_loaded = body.weapon().is_some_and(|it| it.rounds > 0 && !it.is_reloading);
        let may_fire = is_loaded && !body.is_holstered && !self.gunner.is_held;
        let has_shot = self.gunner.mark.take().zip(aim).is_some_and(|(mark, aim)| {
            may_fire && gunner::is_lined_up(me, look, aim) && gunner::has_shot(me, mark)
        });
        Command {
            velocity: self.motor.steer(me),
            is_dropping: self.motor.is_dropping(),
            ride: self.motor.ride(),
            facing,
            look,
            fire: self.gunner.trigger(has_shot, &self.definition, &mut self.random, dt),
            weapon_ready: !body.is_holstered && (self.is_in_combat || aim.is_some()),
        }
    }

    /// The new directions of the hips and the eyes. Aiming turns both; a glance turns the eyes.
    fn turn(
        &mut self,
        body: &Body,
        aim: Option<Vec3>,
        glance: Option<Vec3>,
        dt: f32,
    ) -> (Vec3, Vec3) {
        let step = self.definition.steer_speed.to_radians() * dt;
        let heading = |direction: Vec3| direction.x.atan2(direction.z);
        let angle = |from: Vec3, to: Vec3| {
            let turn = Quat::from_rotation_y(-heading(from)) * to;
            heading(turn)
        };

        let facing = self.facing.normalize_or(Vec3::Z);
        let wanted = aim.or(self.motor.wanted_facing(body.position)).unwrap_or(facing);
        let facing =
            (Quat::from_rotation_y(angle(facing, wanted).clamp(-step, step)) * facing).normalize();
        self.facing = facing;

        let wanted = aim.or(glance).unwrap_or(facing);
        let twist = angle(facing, wanted);
        let reachable =
            Quat::from_rotation_y(twist.clamp(-NECK_LIMIT, NECK_LIMIT) - twist) * wanted;
        let look = body.look.normalize_or(facing).rotate_towards(reachable, step).normalize();
        self.last_look = Some(look);
        (facing, look)
    }
}
