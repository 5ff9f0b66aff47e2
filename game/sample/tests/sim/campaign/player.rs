//! Two ways of playing badly.

use ai::{EntityId, Random};
use engine_core::physics::Probe;
use engine_core::units::{Angles, from_map};
use game_sim::{Actor, ActorCommand, Bot, Button, Buttons, Look, Route, TICK, WeaponChoice, World};
use glam::{Vec2, Vec3};
use serde::Serialize;

/// Seconds from seeing an enemy to turning on it, and for reading a sign.
const REACTION: f32 = 0.8;
const READING: f32 = 3.0;
const JITTER_DEGREES: f32 = 3.0;
/// In radians a second.
const TURN_RATE: f32 = 3.0;
/// The share of full speed at which a novice moves.
const PACE: f32 = 0.6;
/// The corners of the relay's yellow line, in map units. The first part leads to the cells, and the second from them.
const YELLOW_LINE: [&[[f32; 2]]; 2] = [
    &[
        [1400.0, 232.0],
        [1400.0, -168.0],
        [2624.0, -168.0],
        [3152.0, -88.0],
        [3424.0, -200.0],
        [3712.0, -88.0],
    ],
    &[[3888.0, 888.0], [3024.0, 888.0], [3024.0, 2600.0], [3008.0, 3200.0]],
];

#[derive(Default, Serialize)]
pub struct Player {
    /// Otherwise it only sprints from one objective to the next.
    is_novice: bool,
    random: Random,
    route: Route,
    read: Vec<EntityId>,
    /// How many corners of the yellow line it has passed.
    corners: usize,
    /// Seconds left of reading, and seconds with an enemy in sight.
    reading: f32,
    watching: f32,
    jitter: Vec2,
    /// Where it has walked, a metre apart.
    trail: Vec<Vec3>,
}

impl Player {
    pub fn sprinter() -> Self {
        Self::default()
    }

    /// It stops at each sign, and does as they say: it draws the pistol, crouches once it is inside, strikes from behind and
    /// keeps to the yellow line. It stands in the open to shoot, and backs off to let its shield recharge.
    pub fn novice(seed: u64) -> Self {
        Self { is_novice: true, random: Random::new(seed, 1), ..Self::default() }
    }

    fn goal(&mut self, world: &World, me: &Actor) -> Option<Vec3> {
        let is_in_sight = |at: Vec3| {
            self.is_novice
                && at.distance(me.feet) < 10.0
                && world.scene().is_clear(me.eye(), at + Vec3::Y * 0.3, Probe::Movement)
        };
        let mut props = world.props().filter(|prop| is_in_sight(prop.base()));
        let wanted = props.find(|prop| match prop.look {
            Some(Look::Sign(..)) => !self.read.contains(&prop.id),
            _ => prop.class == "item_health" && me.hp < 60.0,
        });
        match wanted {
            Some(sign) if sign.class == "info_sign" => {
                self.read.push(sign.id);
                self.reading = READING;
                None
            }
            Some(health) => Some(health.base()),
            None => {
                let done = |name: &&str| world.props().all(|prop| prop.name != *name);
                let parts = ["goal_enter", "goal_free"].into_iter().filter(done).count()
                    * usize::from(self.is_novice);
                let corner = YELLOW_LINE[..parts]
                    .concat()
                    .get(self.corners)
                    .map(|&[x, y]| from_map(Vec3::new(x, y, 0.0)));
                self.corners +=
                    usize::from(corner.is_some_and(|corner| corner.distance(me.feet) < 1.0));
                corner.or(world.goals().next())
            }
        }
    }
}

impl Bot for Player {
    fn restart(&mut self, _: &World) {}

    fn command(&mut self, world: &World, id: EntityId) -> Option<ActorCommand> {
        let me = world.actor(id)?;
        let goal = self.goal(world, me);
        if world.ticks().is_multiple_of(20) && me.ground == Some(0) {
            self.jitter = self.random.in_disc(JITTER_DEGREES.to_radians());
            self.route =
                goal.and_then(|goal| Route::between(me.feet, goal, world)).unwrap_or_default();
        }
        let (way, ride) = self.route.follow(me, world);
        let rest = goal.map_or(Vec3::ZERO, |goal| (goal - me.feet).with_y(0.0));
        let way = if way == Vec3::ZERO { rest.normalize_or_zero() } else { way };

        let is_seen = |enemy: &&Actor| {
            let is_there = world.are_enemies(me, enemy)
                && !enemy.is_harmless()
                && world.is_drawn(enemy, me.eye());
            self.is_novice
                && is_there
                && enemy.feet.distance(me.feet) < 30.0
                && world.scene().is_clear(me.eye(), enemy.chest(), Probe::Bullet)
        };
        let is_alert = |enemy: &&Actor| {
            world.ai().status(enemy.id).is_some_and(|status| status.mood != ai::Mood::Calm)
        };
        let is_quiet = self.is_novice && !world.is_in_combat();
        let guard = world.awake().filter(is_seen).find(|guard| {
            is_quiet
                && guard.feet.distance(me.feet) < 6.0
                && guard.view.forward().dot(me.feet - guard.feet) < 0.0
        });
        let way = guard.map_or(way, |guard| {
            (guard.feet - me.feet).with_y(0.0).normalize_or_zero()
                * (guard.feet.distance(me.feet) - 1.0).clamp(0.01, 0.2)
                * 5.0
        });
        let enemy = world
            .awake()
            .filter(is_seen)
            .filter(is_alert)
            .min_by(|a, b| a.feet.distance(me.feet).total_cmp(&b.feet.distance(me.feet)));
        self.watching = if enemy.is_some() {
            self.watching + TICK
        } else {
            (self.watching - TICK).clamp(0.0, REACTION)
        };
        self.reading -= TICK;
        let enemy = enemy.filter(|_| self.watching > REACTION);
        let is_at_hand = |prop: &&game_sim::Prop| {
            prop.part.is_some()
                && goal.is_some_and(|goal| {
                    prop.base().distance(goal) < 2.0 && goal.distance(me.feet) < 1.5
                })
        };
        let switch = world.props().find(is_at_hand);

        let mark = enemy.map(Actor::chest).or(switch.map(|prop| prop.bounds.centre()));
        let mut wanted = Angles::looking_along(
            mark.map(|mark| mark - me.eye()).or(way.try_normalize()).unwrap_or(me.view.forward()),
        );
        if enemy.is_some() {
            wanted =
                Angles { pitch: wanted.pitch + self.jitter.y, yaw: wanted.yaw + self.jitter.x };
        }
        let look = me.view.forward().rotate_towards(wanted.forward(), TURN_RATE * TICK);
        let is_on = look.angle_between(wanted.forward()) < 0.05;
        let is_breakable = switch.is_some_and(|prop| prop.class == "func_breakable");
        let buttons = Buttons::default()
            .with(
                Button::Attack,
                is_on && (enemy.is_some() || is_breakable) && world.ticks() % 16 < 10,
            )
            .with(Button::Duck, is_quiet && me.inventory.shield.is_some())
            .with(Button::Melee, guard.is_some_and(|guard| guard.feet.distance(me.feet) < 1.15))
            .with(
                Button::Use,
                switch.is_some() && (me.using.is_some() || world.ticks().is_multiple_of(2)),
            );
        let stats = &world.level().content.player;
        let is_resting = me.inventory.shield.is_some_and(|shield| shield.charge < stats.shield);
        let is_exposed = self.is_novice
            && self.watching > 0.0
            && me.inventory.shield.is_some_and(|shield| shield.charge < stats.shield / 3.0);
        if is_exposed {
            self.trail.pop_if(|place| place.distance(me.feet) < 0.5);
        } else if self.trail.last().is_none_or(|place| place.distance(me.feet) > 1.0) {
            self.trail.push(me.feet);
        }
        let way = self
            .trail
            .last()
            .filter(|_| is_exposed)
            .map_or(way, |place| (*place - me.feet).normalize_or_zero());
        let speed = match self.is_novice {
            true if is_exposed => stats.run_speed * PACE,
            true if enemy.is_some() || is_resting || self.reading > 0.0 => 0.0,
            true if me.is_crouching => stats.crouch_speed * PACE,
            true => stats.run_speed * PACE,
            false => stats.sprint_speed,
        };
        let pistol = me
            .inventory
            .weapons
            .iter()
            .position(|held| held.name == "pistol" && held.reserve != Some(0));
        let weapon = Some(WeaponChoice { index: pistol.unwrap_or(0), is_holstered: false })
            .filter(|choice| choice.index != me.inventory.equipped);
        Some(ActorCommand {
            weapon,
            movement: way * speed,
            view: Angles::looking_along(look),
            buttons,
            ride,
            ..ActorCommand::default()
        })
    }
}
