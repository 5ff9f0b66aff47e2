//! The autopilot's eyes and hands, with a good player's limits.

use ai::{EntityId, Mood, Random};
use engine_core::physics::Probe;
use engine_core::units::Angles;
use game_sim::{Actor, ActorCommand, Button, Buttons, HeldWeapon, TICK, Weapon};
use glam::{Vec2, Vec3};
use serde::{Deserialize, Serialize};

use super::Outlook;

/// Seconds from seeing a target to turning on it, and to firing on one that it was already facing.
const REACTION: (f32, f32) = (0.25, 0.15);
/// A target is being faced if it is within this many radians.
const FACING: f32 = 0.3;
/// In radians a second.
const TURN_RATE: f32 = 6.0;
/// How far its aim strays, in radians: in a fight, and from hiding. It strays anew every so many ticks.
const TREMOR: (f32, f32, u64) = (0.014, 0.004, 15);
/// In metres: it starts no fight further off than this, and uses the sights beyond that.
const PROVOCATION: f32 = 24.0;
const SIGHTS_FROM: f32 = 7.0;
/// When it is quiet, it lets a guard get this far toward noticing it.
const LAST_MOMENT: f32 = 0.4;
/// Ticks between changes of weapon.
const LOYALTY: u64 = 90;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Gunner {
    /// With the seconds that it has been in sight.
    target: Option<(EntityId, f32)>,
    tremor: Vec2,
    is_quiet: bool,
    next_change: u64,
}

impl Gunner {
    /// When it is quiet, it shoots only one who is about to find it, or is the `obstacle` in its way.
    pub fn choose<'a>(
        &mut self,
        outlook: Outlook<'a>,
        is_quiet: bool,
        obstacle: Option<&Actor>,
    ) -> Option<&'a Actor> {
        let is_wanted = |it: &&Actor| match (outlook.mood(it), outlook.distance(it) < PROVOCATION) {
            (Mood::Fighting, _) => true,
            (Mood::Calm, true) if is_quiet => {
                outlook.world.ai().awareness(it.id, outlook.me.id) > LAST_MOMENT
                    || obstacle.is_some_and(|other| other.id == it.id)
            }
            (Mood::Suspicious, _) if is_quiet => outlook.distance(it) < PROVOCATION / 2.0,
            (_, is_near) => is_near,
        };
        let urgency = |it: &&Actor| {
            let is_current = self.target.is_some_and(|(id, _)| id == it.id);
            outlook.distance(it)
                * if is_current { 0.3 } else { 1.0 }
                * if outlook.mood(it) == Mood::Fighting { 1.0 } else { 5.0 }
        };
        let seen =
            outlook.enemies().filter(is_wanted).filter(|it| mark(outlook, it, is_quiet).is_some());
        let target = seen.min_by(|a, b| urgency(a).total_cmp(&urgency(b)));
        let seconds = |id| self.target.filter(|it| it.0 == id).map_or(0.0, |it| it.1 + TICK);
        (self.target, self.is_quiet) = (target.map(|it| (it.id, seconds(it.id))), is_quiet);
        target
    }

    pub fn has_reacted(&self) -> bool {
        self.target.is_some_and(|it| it.1 > REACTION.0)
    }

    /// The view and the buttons. With no target it turns to `heading`.
    pub fn work(
        &mut self,
        outlook: Outlook,
        target: Option<&Actor>,
        heading: Angles,
        random: &mut Random,
    ) -> ActorCommand {
        let Outlook { world, me } = outlook;
        if world.ticks().is_multiple_of(TREMOR.2) {
            self.tremor = random.in_disc(if self.is_quiet { TREMOR.1 } else { TREMOR.0 });
        }
        let reaction = |it: &Actor| {
            let is_faced = (it.chest() - me.eye()).angle_between(me.view.forward()) < FACING;
            if is_faced { REACTION.1 } else { REACTION.0 }
        };
        let target = target.filter(|it| self.target.is_some_and(|(_, seen)| seen > reaction(it)));
        let line = target.and_then(|it| mark(outlook, it, self.is_quiet)).map(|it| it - me.eye());
        let wanted = line.map(Angles::looking_along).map_or(heading, |Angles { pitch, yaw }| {
            Angles { pitch: pitch + self.tremor.y, yaw: yaw + self.tremor.x }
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
        let is_far = line.is_some_and(|it| it.length() > SIGHTS_FROM);
        let is_steady = !(is_far && self.is_quiet) || held.is_some_and(|it| it.aim > 0.9);
        let slack = if self.is_quiet { 0.05 } else { 0.3 };
        let is_on = line.is_some_and(|it| (turn - step).length() * it.length() < slack);
        let fires = is_on && is_steady && target.is_some_and(|it| is_in_range(outlook, it));
        let is_low = held.is_some_and(|it| 3 * it.rounds < 2 * stats(outlook, it).magazine);
        let buttons = Buttons::default()
            .with(Button::Attack, fires)
            .with(Button::Aim, is_far)
            .with(Button::Reload, is_low && self.target.is_none());
        ActorCommand { view, buttons, ..ActorCommand::default() }
    }

    /// The index of a better weapon to draw, if it has one.
    pub fn weapon(&mut self, outlook: Outlook, is_quiet: bool) -> Option<usize> {
        let Outlook { world, me } = outlook;
        let target = self.target.and_then(|it| world.actor(it.0));
        let distance = target.map_or(PROVOCATION / 2.0, |it| outlook.distance(it));
        let merit = |held: &HeldWeapon| {
            let weapon = stats(outlook, held);
            let is_usable = held.rounds > 0 || held.reserve != Some(0);
            let stealth = if is_quiet { weapon.noise_radius.max(1.0).powi(-2) } else { 1.0 };
            pace_of_damage(weapon, distance) * stealth * f32::from(is_usable)
        };
        let (best, _) = me
            .inventory
            .weapons
            .iter()
            .enumerate()
            .max_by(|a, b| merit(a.1).total_cmp(&merit(b.1)))?;
        let is_worth_it =
            merit(&me.inventory.weapons[best]) > 1.3 * me.inventory.current().map_or(0.0, merit);
        (is_worth_it && world.ticks() >= self.next_change).then(|| {
            self.next_change = world.ticks() + LOYALTY;
            best
        })
    }
}

fn stats<'a>(outlook: Outlook<'a>, held: &HeldWeapon) -> &'a Weapon {
    &outlook.world.level().content.weapons[&held.name]
}

/// About how much health it takes from a body at `distance` in a second.
fn pace_of_damage(weapon: &Weapon, distance: f32) -> f32 {
    let spread =
        (weapon.spread_degrees + weapon.bloom_degrees / 2.0).to_radians() * weapon.aimed_spread;
    let landing = (0.3 / ((spread + TREMOR.0 / 2.0) * distance)).min(1.0).powi(2);
    weapon.damage * weapon.pellets as f32 / weapon.shot_interval.max(TICK)
        * landing
        * f32::from(distance < weapon.range)
}

/// The way to the nearest attacker, so as to be facing it when it shows.
pub fn expected(outlook: Outlook) -> Option<Angles> {
    let near = outlook.fighters().filter(|it| outlook.distance(it) < PROVOCATION);
    let nearest = near.min_by(|a, b| outlook.distance(a).total_cmp(&outlook.distance(b)))?;
    Some(Angles::looking_along(nearest.chest() - outlook.me.eye()))
}

/// Whether it is worth standing to shoot, rather than going on.
pub fn is_in_range(outlook: Outlook, target: &Actor) -> bool {
    let held = outlook.me.inventory.current().filter(|it| it.rounds > 0 || it.reserve != Some(0));
    held.is_some_and(|it| pace_of_damage(stats(outlook, it), outlook.distance(target)) > 8.0)
}

/// A point of a body that it can see and shoot.
fn mark(outlook: Outlook, target: &Actor, is_quiet: bool) -> Option<Vec3> {
    let prefers_head =
        is_quiet || target.velocity == Vec3::ZERO && outlook.distance(target) < PROVOCATION / 2.0;
    let points = if prefers_head {
        [target.head(), target.chest()]
    } else {
        [target.chest(), target.head()]
    };
    let is_open = |it: &Vec3| {
        [Probe::Sight, Probe::Bullet]
            .iter()
            .all(|probe| outlook.is_clear(outlook.me.eye(), *it, *probe))
    };
    points.into_iter().find(is_open)
}
