//! The autopilot's aiming and shooting, with a good player's limits.

use ai::{EntityId, Mood, Random};
use engine_core::physics::Probe;
use engine_core::units::Angles;
use game_sim::{Actor, ActorCommand, Button, Buttons, HeldWeapon, TICK, Weapon};
use glam::{Vec2, Vec3};
use serde::{Deserialize, Serialize};

use super::Context;

/// Seconds from seeing a target to turning on it.
const REACTION: f32 = 0.25;
/// Seconds from seeing a target that it was already facing to firing.
const FACED_REACTION: f32 = 0.15;
/// A target is being faced if it is within this many radians.
const FACING: f32 = 0.3;
/// In radians a second.
const TURN_RATE: f32 = 6.0;
/// How far its aim strays in a fight, in radians.
const AIM_ERROR: f32 = 0.014;
/// How far its aim strays when it shoots from hiding, in radians.
const QUIET_AIM_ERROR: f32 = 0.004;
/// Ticks between changes of its aim error.
const AIM_ERROR_INTERVAL: u64 = 15;
/// It starts no fight further off than this, in metres.
const ENGAGE_RANGE: f32 = 24.0;
/// It uses the sights beyond this range, in metres.
const SIGHTS_FROM: f32 = 7.0;
/// When it is quiet, it lets a guard get this far toward noticing it.
const MAX_AWARENESS: f32 = 0.4;
/// Ticks between changes of weapon.
const WEAPON_CHANGE_INTERVAL: u64 = 90;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Gunner {
    /// Its target, and the seconds that the target has been in sight.
    target: Option<(EntityId, f32)>,
    #[serde(rename = "tremor")]
    aim_error: Vec2,
    is_quiet: bool,
    next_change: u64,
}

impl Gunner {
    /// Picks a target. When quiet, it shoots only an enemy who is about to find it, or is the `obstacle` in its
    /// way.
    pub fn choose<'a>(
        &mut self,
        context: Context<'a>,
        is_quiet: bool,
        obstacle: Option<&Actor>,
    ) -> Option<&'a Actor> {
        let is_wanted =
            |enemy: &&Actor| match (context.mood(enemy), context.distance(enemy) < ENGAGE_RANGE) {
                (Mood::Fighting, _) => true,
                (Mood::Calm, true) if is_quiet => {
                    context.world.ai().awareness(enemy.id, context.me.id) > MAX_AWARENESS
                        || obstacle.is_some_and(|other| other.id == enemy.id)
                }
                (Mood::Suspicious, _) if is_quiet => context.distance(enemy) < ENGAGE_RANGE / 2.0,
                (_, is_near) => is_near,
            };
        let urgency = |enemy: &&Actor| {
            let is_current = self.target.is_some_and(|(id, _)| id == enemy.id);
            context.distance(enemy)
                * if is_current { 0.3 } else { 1.0 }
                * if context.mood(enemy) == Mood::Fighting { 1.0 } else { 5.0 }
        };
        let seen = context
            .enemies()
            .filter(is_wanted)
            .filter(|enemy| aim_point(context, enemy, is_quiet).is_some());
        let target = seen.min_by(|a, b| urgency(a).total_cmp(&urgency(b)));
        let seconds = |id| {
            self.target.filter(|(current, _)| *current == id).map_or(0.0, |(_, seen)| seen + TICK)
        };
        self.target = target.map(|enemy| (enemy.id, seconds(enemy.id)));
        self.is_quiet = is_quiet;
        target
    }

    pub fn has_reacted(&self) -> bool {
        self.target.is_some_and(|(_, seen)| seen > REACTION)
    }

    /// A command with the view and the weapon's buttons. With no target it turns to `heading`.
    pub fn aim_and_fire(
        &mut self,
        context: Context,
        target: Option<&Actor>,
        heading: Angles,
        random: &mut Random,
    ) -> ActorCommand {
        let Context { world, me } = context;
        if world.ticks().is_multiple_of(AIM_ERROR_INTERVAL) {
            self.aim_error =
                random.in_disc(if self.is_quiet { QUIET_AIM_ERROR } else { AIM_ERROR });
        }
        let reaction = |enemy: &Actor| {
            let is_faced = (enemy.chest() - me.eye()).angle_between(me.view.forward()) < FACING;
            if is_faced { FACED_REACTION } else { REACTION }
        };
        let target =
            target.filter(|enemy| self.target.is_some_and(|(_, seen)| seen > reaction(enemy)));
        let line = target
            .and_then(|enemy| aim_point(context, enemy, self.is_quiet))
            .map(|point| point - me.eye());
        let wanted = line.map(Angles::looking_along).map_or(heading, |Angles { pitch, yaw }| {
            Angles { pitch: pitch + self.aim_error.y, yaw: yaw + self.aim_error.x }
        });
        let turn = Vec2::new(
            Vec2::from_angle(me.view.yaw).angle_to(Vec2::from_angle(wanted.yaw)),
            wanted.pitch - me.view.pitch,
        );
        let step =
            (turn * if line.is_some() { 0.8 } else { 0.3 }).clamp_length_max(TURN_RATE * TICK);
        let view = Angles {
            pitch: me.view.pitch + step.y,
            yaw: (me.view.yaw + step.x).rem_euclid(std::f32::consts::TAU),
        };

        let held = me.inventory.current();
        let is_far = line.is_some_and(|line| line.length() > SIGHTS_FROM);
        let is_steady = !(is_far && self.is_quiet) || held.is_some_and(|held| held.aim > 0.9);
        let slack = if self.is_quiet { 0.05 } else { 0.3 };
        let is_on = line.is_some_and(|line| (turn - step).length() * line.length() < slack);
        let fires = is_on && is_steady && target.is_some_and(|enemy| is_in_range(context, enemy));
        let is_low = held.is_some_and(|held| 3 * held.rounds < 2 * stats(context, held).magazine);
        let buttons = Buttons::default()
            .with(Button::Attack, fires)
            .with(Button::Aim, is_far)
            .with(Button::Reload, is_low && self.target.is_none());
        ActorCommand { view, buttons, ..ActorCommand::default() }
    }

    /// The index of a better weapon to draw, if it has one.
    pub fn weapon(&mut self, context: Context, is_quiet: bool) -> Option<usize> {
        let Context { world, me } = context;
        let target = self.target.and_then(|(id, _)| world.actor(id));
        let distance = target.map_or(ENGAGE_RANGE / 2.0, |enemy| context.distance(enemy));
        let score = |held: &HeldWeapon| {
            let weapon = stats(context, held);
            let is_usable = held.rounds > 0 || held.reserve != Some(0);
            let stealth = if is_quiet { weapon.noise_radius.max(1.0).powi(-2) } else { 1.0 };
            damage_per_second(weapon, distance) * stealth * f32::from(is_usable)
        };
        let (best, _) = me
            .inventory
            .weapons
            .iter()
            .enumerate()
            .max_by(|a, b| score(a.1).total_cmp(&score(b.1)))?;
        let is_worth_it =
            score(&me.inventory.weapons[best]) > 1.3 * me.inventory.current().map_or(0.0, score);
        if !is_worth_it || world.ticks() < self.next_change {
            return None;
        }
        self.next_change = world.ticks() + WEAPON_CHANGE_INTERVAL;
        Some(best)
    }
}

fn stats<'a>(context: Context<'a>, held: &HeldWeapon) -> &'a Weapon {
    &context.world.level().content.weapons[&held.name]
}

/// About how much health it takes from a body at `distance` in a second.
fn damage_per_second(weapon: &Weapon, distance: f32) -> f32 {
    let spread =
        (weapon.spread_degrees + weapon.bloom_degrees / 2.0).to_radians() * weapon.aimed_spread;
    let landing = (0.3 / ((spread + AIM_ERROR / 2.0) * distance)).min(1.0).powi(2);
    weapon.damage * weapon.pellets as f32 / weapon.shot_interval.max(TICK)
        * landing
        * f32::from(distance < weapon.range)
}

/// The way to the nearest attacker, so as to be facing it when it shows.
pub fn threat_direction(context: Context) -> Option<Angles> {
    let near = context.fighters().filter(|enemy| context.distance(enemy) < ENGAGE_RANGE);
    let nearest = near.min_by(|a, b| context.distance(a).total_cmp(&context.distance(b)))?;
    Some(Angles::looking_along(nearest.chest() - context.me.eye()))
}

/// Whether it is worth standing to shoot, rather than going on.
pub fn is_in_range(context: Context, target: &Actor) -> bool {
    let held =
        context.me.inventory.current().filter(|held| held.rounds > 0 || held.reserve != Some(0));
    held.is_some_and(|held| damage_per_second(stats(context, held), context.distance(target)) > 8.0)
}

/// A point of a body that it can see and shoot.
fn aim_point(context: Context, target: &Actor, is_quiet: bool) -> Option<Vec3> {
    let prefers_head =
        is_quiet || target.velocity == Vec3::ZERO && context.distance(target) < ENGAGE_RANGE / 2.0;
    let points = if prefers_head {
        [target.head(), target.chest()]
    } else {
        [target.chest(), target.head()]
    };
    let is_open = |point: &Vec3| {
        [Probe::Sight, Probe::Bullet]
            .iter()
            .all(|probe| context.is_clear(context.me.eye(), *point, *probe))
    };
    points.into_iter().find(is_open)
}
