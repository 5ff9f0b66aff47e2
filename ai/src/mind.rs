//! One NPC's faculties: all of its state but its controller's own.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::{Vec2, Vec3, Vec3Swizzles};
use serde::{Deserialize, Serialize};

use crate::duty::Duty;
use crate::grenade::Blast;
use crate::gunner::Gunner;
use crate::memory::Memory;
use crate::motor::Motor;
use crate::poise::Gaze;
use crate::senses::{Attention, Senses};
use crate::sleep::Slumber;
use crate::surroundings::{Observer, Surroundings};
use crate::tactics::{Dodge, Escort, Holding, Searcher};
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
    pub definition: Arc<NpcDefinition>,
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
    /// Whether its body was down in the last tick.
    pub is_down: bool,
    /// What it has said, in this tick, that it is doing.
    pub role: Option<String>,
    /// The factions that it has befriended by changing sides of its own accord.
    pub chosen_friends: Vec<FactionId>,
    pub random: Random,
    pub senses: Senses,
    pub memory: Memory,
    pub motor: Motor,
    pub wanderer: Wanderer,
    pub gunner: Gunner,
    pub dodge: Dodge,
    pub escort: Escort,
    pub holding: Holding,
    /// The last cover that it could not get to, or fire from.
    pub spoilt_cover: Option<Vec3>,
    pub searcher: Searcher,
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
    pub gaze: Gaze,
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
    /// Of grenades.
    pub blasts: Vec<Blast>,
    /// Whether this tick had a sense pass.
    pub has_looked: bool,
}

impl Mind {
    /// Puts it at the start of `state`, which the next tick enters.
    pub fn begin(&mut self, state: &str, now: f64) {
        (self.resting_state, self.shown_state) = (state.to_owned(), state.to_owned());
        self.state_began = now;
        self.abandon_state();
        // The state that would have undone these may be gone.
        (self.motor.is_held, self.gunner.is_held, self.is_invincible) = (false, false, false);
    }

    /// Drops what it was doing. Its next thought will enter its initial state.
    pub fn abandon_state(&mut self) {
        self.state.clone_from(&self.resting_state);
        (self.has_started, self.is_in_combat, self.next_state) = (false, false, None);
        self.trees.clear();
        self.motor.stop();
        self.motor.face = None;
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
        self.slumber.is_attentive() && !self.duty.is_scripted() && !self.is_down
    }

    /// Whether it knows of a threat, or has a noise in mind. A look into one may outlast the memory of it.
    pub fn is_uneasy(&self) -> bool {
        !self.memory.threats.is_empty()
            || self.memory.heard.is_some()
            || self.shown_state == "investigate"
    }

    pub fn receive(&mut self, signal: Signal) {
        self.inbox.push(News::Signal(Signal { name: signal.name.to_lowercase(), ..signal }));
    }

    pub fn feel(&mut self, damage: Damage) {
        self.inbox.push(News::Wound(damage));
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
        let Self { memory, senses, definition, dodge, .. } = self;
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
            (findings.blasts, findings.has_looked) = (dodge.notice(me), true);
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
    pub fn act(&mut self, body: &Body, around: &Surroundings, is_its_turn: bool) -> Command {
        let (definition, is_far_sighted) = (&self.definition, self.slumber.rules.long_visibility);
        let me = Observer { body, definition, is_far_sighted, around };
        let aim = self.gunner.aim(me, self.memory.suppression, &mut self.random);
        let glance =
            self.look_target.take().and_then(|(point, _)| (point - body.eye()).try_normalize());
        let (facing, look) = self.turn(body, aim, glance, around);

        let me = Observer { body, definition: &self.definition, is_far_sighted, around };
        let is_loaded = body.weapon().is_some_and(|it| it.rounds > 0 && !it.is_reloading);
        let swerve = self.dodge.steer(me);
        let crouch = std::mem::take(&mut self.motor.wants_to_crouch) && !self.dodge.is_running;
        // The line that it has checked starts from where its eyes are now.
        let is_steady = std::mem::replace(&mut self.motor.was_crouching, crouch) == crouch;
        let is_wanted = std::mem::take(&mut self.gunner.wants_to_fire) && is_its_turn && is_steady;
        let may_fire = is_wanted && is_loaded && !body.is_holstered && !self.gunner.is_held;
        let has_shot = self.gunner.mark.take().zip(aim).is_some_and(|(mark, aim)| {
            may_fire && self.gunner.has_cause_to_fire(me, look, aim, mark)
        });
        let velocity = self.motor.steer(me, swerve) * f32::from(!body.is_down);
        Command {
            velocity,
            is_dropping: self.motor.is_dropping(),
            ride: self.motor.ride(),
            facing,
            look,
            crouch,
            fire: self.gunner.trigger(has_shot, me, &mut self.random),
            weapon_ready: !body.is_holstered && (self.is_in_combat || aim.is_some()),
            shows_aim: std::mem::take(&mut self.gunner.shows_aim) && aim.is_some(),
        }
    }

    /// The new directions of the hips and the eyes. Aiming turns both; a glance turns the eyes.
    fn turn(
        &mut self,
        body: &Body,
        aim: Option<Vec3>,
        glance: Option<Vec3>,
        around: &Surroundings,
    ) -> (Vec3, Vec3) {
        let step = self.definition.steer_speed.to_radians() * around.dt;
        let facing = self.facing.xz().normalize_or(Vec2::Y);
        let wanted = aim.or(self.motor.wanted_facing(body.position));
        let facing = turned_toward(facing, wanted.map_or(facing, |it| it.xz()), step);

        let facing = Vec3::new(facing.x, 0.0, facing.y);
        let wanted = aim.or(glance).unwrap_or(facing);
        let plan = turned_toward(facing.xz(), wanted.xz(), NECK_LIMIT) * wanted.xz().length();
        let (look, reachable) =
            (body.look.normalize_or(facing), Vec3::new(plan.x, wanted.y, plan.y));
        let look = match look.distance_squared(reachable) < 0.9 * step.min(1.0).powi(2) {
            true => reachable,
            false => look.rotate_towards(reachable, step).normalize(),
        };
        let is_allowed = self.gaze.allow(look, around.now);
        let (facing, look) = if is_allowed { (facing, look) } else { (self.facing, body.look) };
        (self.facing, self.last_look) = (facing, Some(look));
        (facing, look)
    }
}

/// A unit vector, turned by at most `step` radians toward a direction. Most turns are small, and need no sines.
fn turned_toward(from: Vec2, to: Vec2, step: f32) -> Vec2 {
    let to = to.normalize_or(from);
    // This much is a little less than the chord of the step.
    if from.distance_squared(to) < 0.9 * step.min(1.0).powi(2) {
        return to;
    }
    Vec2::from_angle(from.perp_dot(to).atan2(from.dot(to)).clamp(-step, step))
        .rotate(from)
        .normalize()
}
