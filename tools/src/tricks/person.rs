//! A bot with an ordinary person's eyes and hands, and one idea of how to win.

use ai::{EntityId, Random};
use engine_core::physics::Probe;
use engine_core::units::Angles;
use game_sim::{Actor, ActorCommand, Bot, Button, Buttons, Route, TICK, World};
use glam::{Vec2, Vec3};
use serde::Serialize;

/// Seconds from seeing a target to turning on it.
const REACTION: f32 = 0.35;
/// How far its aim strays with no zoom, in degrees, and the ticks between changes of that.
const JITTER_DEGREES: f32 = 1.0;
const JITTER_INTERVAL: u64 = 12;
/// In radians a second.
const TURN_RATE: f32 = 7.0;
/// It sees within this many radians of its view, and notices anyone within this many metres.
const HALF_VIEW: f32 = 1.0;
const EARSHOT: f32 = 6.0;
/// After this many seconds with nobody in sight, it fires a shot to draw them.
const LURE_INTERVAL: f32 = 8.0;
/// It runs from a grenade in sight within this many metres.
const GRENADE_FEAR: f32 = 5.0;

/// How it moves and fights.
#[derive(Clone, Copy, PartialEq, Serialize)]
pub enum Style {
    /// Keeps to a place, and watches a point.
    Camp { place: Vec3, watched: Vec3 },
    /// Sprints at the nearest, and strikes.
    Punch,
    /// Stands, and fires down the sights.
    Snipe,
    /// Steps from side to side as it fires, and goes after them when none is in sight.
    Strafe,
    /// Backs away as it fires.
    Backpedal,
    /// Runs from side to side, and does not fire.
    Run,
}

#[derive(Serialize)]
pub struct Person {
    style: Style,
    random: Random,
    /// Its target, and the seconds that the target has been in sight.
    target: Option<(EntityId, f32)>,
    jitter: Vec2,
    /// Seconds since it last had a target or fired.
    quiet: f32,
    /// Which way it is stepping, and for how many more seconds.
    side: (f32, f32),
    route: Route,
}

impl Bot for Person {
    fn restart(&mut self, world: &World) {
        *self = Self::new(self.style, world.seed());
    }

    fn command(&mut self, world: &World, player: EntityId) -> Option<ActorCommand> {
        let me = world.actor(player)?;
        let distance = |enemy: &&Actor| enemy.feet.distance(me.feet);
        let enemies = world.actors().filter(|other| world.are_enemies(me, other));
        let nearest = enemies.min_by(|a, b| distance(a).total_cmp(&distance(b)))?;
        let mark = self.watch(world, me);
        let expected = match self.style {
            Style::Camp { watched, .. } => watched,
            _ => nearest.chest(),
        };
        let (view, is_on) = self.turn(world, me, mark.unwrap_or(expected));
        let lures = self.quiet > LURE_INTERVAL;
        self.quiet = if mark.is_some() || lures { 0.0 } else { self.quiet + TICK };

        let stats = &world.level().content.player;
        let is_armed = !matches!(self.style, Style::Punch | Style::Run);
        let held = me.inventory.current();
        let is_steady = self.style != Style::Snipe || held.is_some_and(|held| held.aim > 0.9);
        let reach = stats.melee_range + me.standing.radius + nearest.standing.radius;
        let buttons = Buttons::default()
            .with(Button::Attack, is_armed && (mark.is_some() && is_on && is_steady || lures))
            .with(Button::Aim, self.style == Style::Snipe)
            .with(Button::Reload, is_armed && (1.0..1.1).contains(&self.quiet))
            .with(Button::Melee, self.style == Style::Punch && distance(&nearest) < reach + 0.3);
        let speed = if self.style == Style::Punch { stats.sprint_speed } else { stats.run_speed };
        let way = flight(world, me).unwrap_or_else(|| self.walk(world, me, nearest));
        Some(ActorCommand { movement: way * speed, view, buttons, ..ActorCommand::default() })
    }
}

impl Person {
    pub fn new(style: Style, seed: u64) -> Self {
        Self {
            style,
            random: Random::new(seed, 1),
            target: None,
            jitter: Vec2::ZERO,
            quiet: LURE_INTERVAL - 1.0,
            side: (1.0, 0.0),
            route: Route::default(),
        }
    }

    /// Keeps its target while that is in sight, or picks the nearest. Returns where to aim, once it has reacted.
    fn watch(&mut self, world: &World, me: &Actor) -> Option<Vec3> {
        let sight = |enemy: &Actor| {
            let line = enemy.chest() - me.eye();
            let is_noticed =
                line.length() < EARSHOT || line.angle_between(me.view.forward()) < HALF_VIEW;
            let is_open = |point: &Vec3| {
                is_noticed && world.scene().is_clear(me.eye(), *point, Probe::Bullet)
            };
            let point = [enemy.chest(), enemy.head()].into_iter().find(is_open)?;
            let seconds =
                self.target.filter(|(id, _)| *id == enemy.id).map(|(_, seen)| seen + TICK);
            Some((enemy.id, seconds, point))
        };
        let rank = |(_, seconds, point): &(_, Option<f32>, Vec3)| {
            point.distance(me.eye()) * if seconds.is_some() { 0.3 } else { 1.0 }
        };
        let seen = world.actors().filter(|other| world.are_enemies(me, other)).filter_map(sight);
        let best = seen.min_by(|a, b| rank(a).total_cmp(&rank(b)));
        self.target = best.map(|(id, seconds, _)| (id, seconds.unwrap_or(0.0)));
        best.filter(|(_, seconds, _)| *seconds > Some(REACTION)).map(|(.., point)| point)
    }

    /// Its next view, and whether that is as near to `mark` as it means to get.
    fn turn(&mut self, world: &World, me: &Actor, mark: Vec3) -> (Angles, bool) {
        if world.ticks().is_multiple_of(JITTER_INTERVAL) {
            self.jitter = self.random.in_disc(JITTER_DEGREES.to_radians());
        }
        let weapons = &world.level().content.weapons;
        let zoom = me
            .inventory
            .current()
            .map_or(1.0, |held| game_sim::libm::powf(weapons[&held.name].look.zoom, held.aim));
        let wanted = Angles::looking_along(mark - me.eye());
        let yaw = Vec2::from_angle(me.view.yaw).angle_to(Vec2::from_angle(wanted.yaw));
        let turn = Vec2::new(yaw, wanted.pitch - me.view.pitch) + self.jitter / zoom;
        let step = turn.clamp_length_max(TURN_RATE * TICK);
        (Angles { pitch: me.view.pitch + step.y, yaw: me.view.yaw + step.x }, step == turn)
    }

    fn walk(&mut self, world: &World, me: &Actor, nearest: &Actor) -> Vec3 {
        let toward = (nearest.feet - me.feet).with_y(0.0);
        match self.style {
            Style::Camp { place, .. } if place.distance(me.feet) > 0.5 => {
                self.go_to(world, me, place)
            }
            Style::Camp { .. } | Style::Snipe => Vec3::ZERO,
            Style::Punch if toward.length() < 2.0 => toward.normalize_or_zero(),
            Style::Punch => self.go_to(world, me, nearest.feet),
            Style::Strafe if self.quiet > 2.0 => self.go_to(world, me, nearest.feet),
            Style::Backpedal => away_from(world, me, nearest.feet),
            Style::Strafe | Style::Run => {
                self.side.1 -= TICK;
                if self.side.1 <= 0.0 {
                    let seconds = if self.style == Style::Run { 1.5..3.0 } else { 0.5..1.1 };
                    self.side = (-self.side.0, self.random.between(seconds));
                }
                let step = slide(world, me, me.view.right() * self.side.0);
                // It turns back at a wall.
                self.side.1 *= f32::from(step.length() > 0.5);
                step
            }
        }
    }

    fn go_to(&mut self, world: &World, me: &Actor, goal: Vec3) -> Vec3 {
        if world.ticks().is_multiple_of(15) {
            self.route = Route::between(me.feet, goal, world).unwrap_or_default();
            self.route.0.pop_if(|corner| corner.distance(me.feet) < 0.3);
        }
        self.route.follow(me, world).0
    }
}

/// The way out from under a grenade that it can see.
fn flight(world: &World, me: &Actor) -> Option<Vec3> {
    let mut grenades = world.grenades().iter().map(|grenade| grenade.flight.position);
    let is_feared = |at: &Vec3| {
        at.distance(me.feet) < GRENADE_FEAR && world.scene().is_clear(me.eye(), *at, Probe::Sight)
    };
    grenades.find(is_feared).map(|at| away_from(world, me, at))
}

fn away_from(world: &World, me: &Actor, point: Vec3) -> Vec3 {
    let away = (me.feet - point).with_y(0.0).normalize_or(Vec3::X);
    let ways = [0.0, 0.8, -0.8, 1.5, -1.5].map(|turn| slide(world, me, away.rotate_y(turn)));
    ways.into_iter().find(|way| way.length() > 0.9).unwrap_or(Vec3::ZERO)
}

/// As much of a metre's step as the ground allows.
fn slide(world: &World, me: &Actor, step: Vec3) -> Vec3 {
    let end = world.navigator().and_then(|navigator| navigator.slide(me.feet, me.feet + step));
    end.map_or(Vec3::ZERO, |end| (end - me.feet).with_y(0.0).clamp_length_max(1.0))
}
