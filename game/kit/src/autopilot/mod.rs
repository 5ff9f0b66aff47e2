//! Plays a level toward its objectives or its exit, with only what a player can do. It knows the level and where
//! everyone in it is, as one who has played it often would, but it has to see what it shoots.

mod errands;
mod exploring;
mod gunner;
mod sneaking;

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

/// Ticks between plans, when it is loud and when it is quiet.
const PLAN_INTERVAL: [u64; 2] = [20, 120];
/// It is stuck if it has not gone this many metres in this many ticks.
const STUCK: (f32, u32) = (0.5, 75);
/// Seconds that it waits for a patrol to go by.
const PATIENCE: f32 = 15.0;
/// It crouches within this many metres of a guard.
const WARY: f32 = 32.0;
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

/// The world as the player stands in it.
#[derive(Clone, Copy)]
struct Outlook<'a> {
    world: &'a World,
    me: &'a Actor,
}

impl<'a> Outlook<'a> {
    fn enemies(self) -> impl Iterator<Item = &'a Actor> {
        let is_about =
            move |it: &Actor| self.world.ai().status(it.id).is_some_and(|it| !it.is_hidden);
        self.world.actors().filter(move |it| self.world.are_enemies(self.me, it) && is_about(it))
    }

    fn fighters(self) -> impl Iterator<Item = &'a Actor> {
        self.enemies().filter(move |it| self.mood(it) == Mood::Fighting)
    }

    /// The fighters that have a line to the head of one who stands here.
    fn exposure(self, feet: Vec3) -> usize {
        self.fighters()
            .filter(|it| self.is_clear(it.eye(), feet + Vec3::Y * 1.5, Probe::Bullet))
            .count()
    }

    fn mood(self, npc: &Actor) -> Mood {
        self.world.ai().status(npc.id).map(|it| it.mood).unwrap_or_default()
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
        let outlook = Outlook { me: world.actor(id).filter(|it| it.hp > 0.0)?, world };
        let is_quiet = self.style == Style::Stealth && !sneaking::is_blown(outlook);
        let mut command = self.steer(outlook, is_quiet);
        let weapon = self.gunner.weapon(outlook, is_quiet);
        // Companions at its heels would be seen.
        let order = match (is_quiet, world.has_posted_companions(outlook.me)) {
            (true, false) => Some(Order::Hold),
            (false, true) => Some(Order::Follow),
            _ => None,
        };
        command.order = order.filter(|_| world.ticks().is_multiple_of(PLAN_INTERVAL[1]));
        command.weapon = weapon.map(|index| WeaponChoice { index, is_holstered: false });
        // A damaged save may hold any numbers.
        Some(command).filter(|it| (it.movement + it.view.forward()).is_finite())
    }
}

impl Autopilot {
    fn new(style: Style, seed: u64) -> Self {
        Self { style, random: Random::new(seed, u64::MAX / 2), ..Self::default() }
    }

    fn steer(&mut self, outlook: Outlook, is_quiet: bool) -> ActorCommand {
        let Outlook { world, me } = outlook;
        self.plan(outlook, is_quiet);
        let is_idle = self.goal.is_none() || self.route.0.is_empty();
        if let Some(leg) = self.explorer.lead(outlook, is_idle, self.gunner.has_reacted()) {
            self.route.clear();
            return self.explore(outlook, leg);
        }
        let (mut way, ride) = self.route.follow(me, world);
        if self.route.0.is_empty() {
            // The mesh stops short of a button, and has no way down from a perch that is too high.
            let rest = self.goal.map(|it| (it - me.feet).with_y(0.0));
            way = rest.filter(|it| it.length() > 0.2).unwrap_or(way).normalize_or_zero();
        }
        let watcher = is_quiet.then(|| sneaking::watcher_ahead(outlook, &self.route)).flatten();
        self.waited = watcher.map_or(0.0, |_| self.waited + TICK);
        let is_waiting =
            watcher.is_some_and(|it| it.velocity != Vec3::ZERO) && self.waited < PATIENCE;
        let obstacle = watcher.filter(|it| !is_waiting && sneaking::is_alone(outlook, it));

        let target = self.gunner.choose(outlook, is_quiet, obstacle);
        let heading = if way == Vec3::ZERO { me.view.level() } else { Angles::looking_along(way) };
        let heading = if is_quiet { heading } else { gunner::expected(outlook).unwrap_or(heading) };
        let mut command = self.gunner.work(outlook, target, heading, &mut self.random);
        way = match target {
            _ if ride.is_some() => Vec3::ZERO,
            _ if errands::is_in_a_blast(outlook) => way,
            _ if !is_quiet && errands::is_pressed(outlook) => {
                errands::shelter(outlook).unwrap_or_else(|| self.weave(outlook))
            }
            Some(target) if is_quiet || outlook.mood(target) != Mood::Fighting => Vec3::ZERO,
            // To stop at the first glimpse would be to step out of sight again, for ever.
            Some(target) if self.gunner.has_reacted() && gunner::is_in_range(outlook, target) => {
                self.weave(outlook)
            }
            _ if is_waiting || !is_quiet && errands::is_ambushing(outlook) => Vec3::ZERO,
            _ => self.unstick(outlook, way),
        };
        let is_reviving = target.is_none() && world.revivable_by(me).is_some();
        let is_wary = is_quiet && outlook.enemies().any(|it| outlook.distance(it) < WARY);
        command.buttons =
            command.buttons.with(Button::Duck, is_wary).with(Button::Use, is_reviving);
        let speed = world.level().content.player.run_speed * f32::from(!is_reviving);
        ActorCommand { movement: way * speed, ride, ..command }
    }

    /// It keeps to the explorer's way, and shoots as it goes.
    fn explore(&mut self, outlook: Outlook, leg: exploring::Leg) -> ActorCommand {
        let me = outlook.me;
        let target = self.gunner.choose(outlook, false, None);
        let line = leg.mark.map_or(leg.movement, |it| it - me.eye());
        let heading =
            if line == Vec3::ZERO { me.view.level() } else { Angles::looking_along(line) };
        let command = self.gunner.work(outlook, target, heading, &mut self.random);
        let is_on_mark = leg.mark.is_some() && command.view.forward().angle_between(line) < ON_MARK;
        // The sights would slow it.
        let kept = [Button::Attack, Button::Reload].map(|it| command.buttons.has(it));
        let buttons = Buttons::default()
            .with(Button::Attack, is_on_mark || kept[0])
            .with(Button::Reload, kept[1])
            .with(Button::Jump, leg.jumps)
            .with(Button::Duck, leg.ducks);
        ActorCommand { movement: leg.movement, buttons, ..command }
    }

    fn plan(&mut self, outlook: Outlook, is_quiet: bool) {
        let Outlook { world, me } = outlook;
        let objective = world.goals().next();
        let is_due = world.ticks() >= self.next_plan || is_quiet && objective != self.goal;
        // The mesh knows nothing of a mover, so on one it keeps to its route for as long as it has one.
        let can_plan = me.ground.is_some_and(|part| part == 0 || self.route.0.is_empty());
        if !is_due || me.is_riding || !can_plan {
            return;
        }
        self.next_plan = world.ticks() + PLAN_INTERVAL[usize::from(is_quiet)];
        self.goal = if is_quiet { objective } else { errands::choose(outlook, objective) };
        let hidden = |goal| is_quiet.then(|| sneaking::route(outlook, goal)).flatten();
        let route =
            self.goal.and_then(|it| hidden(it).or_else(|| Route::between(me.feet, it, world)));
        self.route = route.unwrap_or_default();
        // The first corner is where it stands, unless that is the foot of a lift.
        let is_ride = matches!(self.route.0[..], [.., to, from] if world.navigator().is_some_and(|it| it.ride(from, to).is_some()));
        self.route.0.pop_if(|it| !is_ride && it.distance(me.feet) < 0.3);
    }

    /// From side to side.
    fn weave(&mut self, outlook: Outlook) -> Vec3 {
        let me = outlook.me;
        self.progress = (me.feet, 0);
        self.dodge.1 -= TICK;
        if self.dodge.1 <= 0.0 {
            let side = me.view.right() * -self.dodge.0.dot(me.view.right()).signum();
            self.dodge = (side, self.random.between(0.5..1.1));
        }
        self.sidestep(outlook)
    }

    /// Along its dodge, but never over an edge.
    fn sidestep(&self, outlook: Outlook) -> Vec3 {
        let me = outlook.me;
        let step = me.feet + self.dodge.0 * 0.5;
        let reached = outlook.world.navigator().and_then(|it| it.slide(me.feet, step));
        reached.map_or(Vec3::ZERO, |it| (it - me.feet).with_y(0.0) * 2.0).clamp_length_max(1.0)
    }

    /// Steps aside if something that the mesh does not know of is in the way.
    fn unstick(&mut self, outlook: Outlook, way: Vec3) -> Vec3 {
        let (me, (place, ticks)) = (outlook.me, self.progress);
        let is_moving_on = way == Vec3::ZERO || place.distance(me.feet) > STUCK.0;
        self.progress = if is_moving_on { (me.feet, 0) } else { (place, ticks + 1) };
        self.dodge.1 -= TICK;
        if self.progress.1 > STUCK.1 {
            let aside = self.random.in_disc(1.0).normalize_or_zero();
            (self.dodge, self.progress.1, self.next_plan) =
                ((Vec3::new(aside.x, 0.0, aside.y), 0.4), 0, 0);
        }
        if self.dodge.1 > 0.0 { self.sidestep(outlook) } else { way }
    }
}
