//! Plays a level toward its objectives or its exit, with only what a player can do. It knows the level and where
//! everyone in it is, as one who has played it often would, but it has to see what it shoots.

mod exploring;
mod frontier;
mod goals;
mod gunner;
mod sneaking;
mod using;

use ai::{EntityId, Mood, Random};
use engine_core::physics::Probe;
use engine_core::text;
use engine_core::units::Angles;
use game_sim::{
    Actor, ActorCommand, Arguments, Bot, Button, Buttons, Command, Order, Outcome, Registry, Reply,
    Route, Session, TICK, WeaponChoice, World,
};
use glam::Vec3;
use serde::{Deserialize, Serialize};

use exploring::Explorer;
use gunner::Gunner;

/// Ticks between plans.
const PLAN_INTERVAL: u64 = 20;
/// Ticks between plans while sneaking, and between orders to companions.
const QUIET_PLAN_INTERVAL: u64 = 120;
/// The autopilot is stuck if it has not gone this many metres in `STUCK_TICKS`.
const STUCK_DISTANCE: f32 = 0.5;
/// The ticks after which no progress counts as being stuck.
const STUCK_TICKS: u32 = 75;
/// Seconds that it waits for a patrol to go by.
const MAX_PATROL_WAIT: f32 = 15.0;
/// It crouches within this many metres of a guard.
const CROUCH_RANGE: f32 = 32.0;
/// It fires at a button or a door that it faces to within this many radians.
const ON_MARK: f32 = 0.02;

/// Adds the command `autopilot`.
pub fn register(game: &mut Registry) {
    game.bot::<Autopilot>();
    game.command(Command {
        usage: "autopilot assault | stealth | off",
        arguments: [1, 1],
        help: "Plays toward the marked objectives, loudly or quietly, with a player's controls.",
        run: engage,
    });
}

fn engage(session: &mut Session, arguments: &Arguments) -> Reply {
    let style = match arguments.words[0].to_lowercase().as_str() {
        "assault" => Some(Style::Assault),
        "stealth" => Some(Style::Stealth),
        "off" => None,
        other => {
            return Err(
                format!("expected assault, stealth or off, found {}", text::quote(other)).into()
            );
        }
    };
    let seed = session.ensure_world()?.seed();
    session.set_bot(style.map(|style| Box::new(Autopilot::new(style, seed)) as _));
    Ok(Outcome::Done)
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
enum Style {
    #[default]
    Assault,
    /// It sneaks for as long as it can, and fights when it must.
    Stealth,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
struct Autopilot {
    style: Style,
    random: Random,
    gunner: Gunner,
    explorer: Explorer,
    route: Route,
    /// The tick of its next plan, and what it was for.
    next_plan: u64,
    goal: Option<Vec3>,
    /// Where it last made progress, and the ticks since.
    progress: (Vec3, u32),
    /// A way to step whatever the route says, and the seconds left of that.
    dodge: (Vec3, f32),
    /// Seconds that it has been waiting for a patrol.
    waited: f32,
}

/// The world, and the player that the autopilot plays.
#[derive(Clone, Copy)]
struct Context<'a> {
    world: &'a World,
    me: &'a Actor,
}

impl<'a> Context<'a> {
    fn enemies(self) -> impl Iterator<Item = &'a Actor> {
        self.watchers().filter(|actor| !actor.is_harmless())
    }

    /// The enemies, and those who would only raise the alarm.
    fn watchers(self) -> impl Iterator<Item = &'a Actor> {
        let is_about = move |actor: &Actor| {
            self.world.ai().status(actor.id).is_some_and(|status| !status.is_hidden)
        };
        self.world
            .actors()
            .filter(move |actor| self.world.are_enemies(self.me, actor) && is_about(actor))
    }

    fn fighters(self) -> impl Iterator<Item = &'a Actor> {
        self.enemies().filter(move |enemy| self.mood(enemy) == Mood::Fighting)
    }

    /// How many fighting enemies have a line to the head of someone who stands at `feet`.
    fn exposure(self, feet: Vec3) -> usize {
        self.fighters()
            .filter(|enemy| self.is_clear(enemy.eye(), feet + Vec3::Y * 1.5, Probe::Bullet))
            .count()
    }

    fn mood(self, npc: &Actor) -> Mood {
        self.world.ai().status(npc.id).map(|status| status.mood).unwrap_or_default()
    }

    fn distance(self, other: &Actor) -> f32 {
        other.feet.distance(self.me.feet)
    }

    fn is_clear(self, from: Vec3, to: Vec3, probe: Probe) -> bool {
        self.world.scene().is_clear(from, to, probe)
    }
}

impl Bot for Autopilot {
    fn restart(&mut self, world: &World) {
        *self = Self::new(self.style, world.seed());
    }

    fn command(&mut self, world: &World, id: EntityId) -> Option<ActorCommand> {
        let context = Context { me: world.actor(id).filter(|player| player.hp > 0.0)?, world };
        let is_quiet = self.style == Style::Stealth && !sneaking::is_blown(context);
        let mut command = self.steer(context, is_quiet);
        using::use_what_is_in_the_way(context, &mut command);
        using::break_the_objective(context, &mut command);
        let weapon = self.gunner.weapon(context, is_quiet);
        // Companions at its heels would be seen.
        let order = match (is_quiet, world.has_posted_companions(context.me)) {
            (true, false) => Some(Order::Hold),
            (false, true) => Some(Order::Follow),
            _ => None,
        };
        command.order =
            if world.ticks().is_multiple_of(QUIET_PLAN_INTERVAL) { order } else { None };
        command.weapon = weapon.map(|index| WeaponChoice { index, is_holstered: false });
        // A damaged save may hold any numbers.
        (command.movement + command.view.forward()).is_finite().then_some(command)
    }
}

impl Autopilot {
    fn new(style: Style, seed: u64) -> Self {
        Self { style, random: Random::new(seed, u64::MAX / 2), ..Self::default() }
    }

    fn steer(&mut self, context: Context, is_quiet: bool) -> ActorCommand {
        let Context { world, me } = context;
        self.plan(context, is_quiet);
        let is_idle = self.goal.is_none() || self.route.0.is_empty();
        if let Some(controls) = self.explorer.lead(context, is_idle, self.gunner.has_reacted()) {
            self.route.clear();
            return self.explore(context, controls);
        }
        let (mut way, ride) = self.route.follow(me, world);
        if self.route.0.is_empty() {
            // The mesh stops short of a button, and has no way down from a perch that is too high.
            let rest = self.goal.map(|goal| (goal - me.feet).with_y(0.0));
            way = rest.filter(|rest| rest.length() > 0.2).unwrap_or(way).normalize_or_zero();
        }
        let watcher = if is_quiet { sneaking::watcher_ahead(context, &self.route) } else { None };
        self.waited = if watcher.is_some() { self.waited + TICK } else { 0.0 };
        let is_waiting = watcher.is_some_and(|guard| guard.velocity != Vec3::ZERO)
            && self.waited < MAX_PATROL_WAIT;
        let obstacle = watcher.filter(|guard| {
            !is_waiting && !guard.is_harmless() && sneaking::is_alone(context, guard)
        });

        let target = self.gunner.choose(context, is_quiet, obstacle);
        let heading = if way == Vec3::ZERO { me.view.level() } else { Angles::looking_along(way) };
        let heading =
            if is_quiet { heading } else { gunner::threat_direction(context).unwrap_or(heading) };
        let mut command = self.gunner.aim_and_fire(context, target, heading, &mut self.random);
        way = match target {
            _ if ride.is_some() => Vec3::ZERO,
            _ if goals::is_in_a_blast(context) => way,
            _ if !is_quiet && goals::is_pressed(context) => {
                goals::shelter(context).unwrap_or_else(|| self.weave(context))
            }
            Some(target) if is_quiet || context.mood(target) != Mood::Fighting => Vec3::ZERO,
            // To stop at the first glimpse would be to step out of sight again, for ever.
            Some(target) if self.gunner.has_reacted() && gunner::is_in_range(context, target) => {
                self.weave(context)
            }
            _ if is_waiting || !is_quiet && goals::is_ambushing(context) => Vec3::ZERO,
            _ => self.unstick(context, way),
        };
        let is_reviving = target.is_none() && world.revivable_by(me).is_some();
        let is_wary =
            is_quiet && context.watchers().any(|enemy| context.distance(enemy) < CROUCH_RANGE);
        command.buttons =
            command.buttons.with(Button::Duck, is_wary).with(Button::Use, is_reviving);
        let speed = world.level().content.player.run_speed * f32::from(!is_reviving);
        ActorCommand { movement: way * speed, ride, ..command }
    }

    /// Keeps to the explorer's way, and shoots as it goes.
    fn explore(&mut self, context: Context, controls: exploring::Controls) -> ActorCommand {
        let me = context.me;
        let target = self.gunner.choose(context, false, None);
        let line = controls.mark.map_or(controls.movement, |mark| mark - me.eye());
        let heading =
            if line == Vec3::ZERO { me.view.level() } else { Angles::looking_along(line) };
        let command = self.gunner.aim_and_fire(context, target, heading, &mut self.random);
        let is_on_mark =
            controls.mark.is_some() && command.view.forward().angle_between(line) < ON_MARK;
        // The sights would slow it.
        let buttons = Buttons::default()
            .with(Button::Attack, is_on_mark || command.buttons.has(Button::Attack))
            .with(Button::Reload, command.buttons.has(Button::Reload))
            .with(Button::Jump, controls.jumps)
            .with(Button::Duck, controls.ducks);
        ActorCommand { movement: controls.movement, buttons, ..command }
    }

    fn plan(&mut self, context: Context, is_quiet: bool) {
        let Context { world, me } = context;
        let objective = world.goals().next();
        let is_due = world.ticks() >= self.next_plan || is_quiet && objective != self.goal;
        // The mesh knows nothing of a mover, so on one it keeps to its route for as long as it has one.
        let can_plan = me.ground.is_some_and(|part| part == 0 || self.route.0.is_empty());
        if !is_due || me.is_riding || !can_plan {
            return;
        }
        self.next_plan = world.ticks() + if is_quiet { QUIET_PLAN_INTERVAL } else { PLAN_INTERVAL };
        self.goal = if is_quiet { objective } else { goals::choose(context, objective) };
        let hidden = |goal| if is_quiet { sneaking::route(context, goal) } else { None };
        let route = self
            .goal
            .and_then(|goal| hidden(goal).or_else(|| Route::between(me.feet, goal, world)));
        self.route = route.unwrap_or_default();
        // The first corner is where it stands, unless that is the foot of a lift.
        let is_ride = matches!(self.route.0[..], [.., to, from] if world.navigator().is_some_and(|navigator| navigator.ride(from, to).is_some()));
        self.route.0.pop_if(|corner| !is_ride && corner.distance(me.feet) < 0.3);
    }

    /// A direction that dodges from side to side, and gives ground to an attacker who is near.
    fn weave(&mut self, context: Context) -> Vec3 {
        let me = context.me;
        self.progress = (me.feet, 0);
        self.dodge.1 -= TICK;
        if self.dodge.1 <= 0.0 {
            let side = me.view.right() * -self.dodge.0.dot(me.view.right()).signum();
            let is_crowded =
                context.fighters().any(|enemy| context.distance(enemy) < goals::CORNERED);
            let side = side - me.view.level().forward() * f32::from(is_crowded);
            self.dodge = (side, self.random.between(0.5..1.1));
        }
        self.sidestep(context)
    }

    /// The direction of its dodge, cut short at an edge.
    fn sidestep(&self, context: Context) -> Vec3 {
        let me = context.me;
        let step = me.feet + self.dodge.0 * 0.5;
        let reached =
            context.world.navigator().and_then(|navigator| navigator.slide(me.feet, step));
        reached
            .map_or(Vec3::ZERO, |place| (place - me.feet).with_y(0.0) * 2.0)
            .clamp_length_max(1.0)
    }

    /// Steps aside if something that the mesh does not know of is in the way.
    fn unstick(&mut self, context: Context, way: Vec3) -> Vec3 {
        let me = context.me;
        let (place, ticks) = self.progress;
        let is_moving_on = way == Vec3::ZERO || place.distance(me.feet) > STUCK_DISTANCE;
        self.progress = if is_moving_on { (me.feet, 0) } else { (place, ticks + 1) };
        self.dodge.1 -= TICK;
        if self.progress.1 > STUCK_TICKS {
            let aside = self.random.in_disc(1.0).normalize_or_zero();
            self.dodge = (Vec3::new(aside.x, 0.0, aside.y), 0.4);
            self.progress.1 = 0;
            self.next_plan = 0;
        }
        if self.dodge.1 > 0.0 { self.sidestep(context) } else { way }
    }
}
