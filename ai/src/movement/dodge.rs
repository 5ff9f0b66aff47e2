//! Noticing grenades, and keeping away from where they will go off.

use glam::{Vec3, Vec3Swizzles};
use serde::{Deserialize, Serialize};

use crate::host::{Blast, Grenade, Links, trail};
use crate::perception::Observer;

/// It runs from a blast that would come within this many metres of it.
const FLEE_MARGIN: f32 = 0.5;
/// It goes no nearer to a blast that would come within this many metres.
const AVOID_MARGIN: f32 = 2.0;
/// It ignores a blast that would stop more than this many metres short of it.
const NOTICE_MARGIN: f32 = 10.0;
/// A grenade slower than this, in m/s, is on the ground and can be heard.
const AUDIBLE_SPEED: f32 = 6.0;
/// It is heard within this many metres.
const AUDIBLE_RANGE: f32 = 6.0;
/// With fewer seconds than this left, there is no time to notice one.
const TOO_LATE: f32 = 0.3;
/// It steps aside from a shot that would pass within this many metres of it.
const SHOT_MARGIN: f32 = 1.2;
/// It looks for a way out within a walk of this many metres.
const REACH: f32 = 14.0;
/// Seconds between searches for a way out.
const REPLAN_INTERVAL: f64 = 1.0;
/// A point of the way out this near, in metres, has been passed.
const PASSED: f32 = 0.6;

/// What a grenade makes it do, whatever its controller wants.
pub enum Evasion {
    /// At this velocity, in m/s.
    Run(Vec3),
    /// It may move, but not along this.
    Avoid(Vec3),
}

/// The grenades that one NPC knows of, and its way out.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Dodge {
    /// Those that it has noticed or been warned of. Its friends' own it always knows.
    noticed: Vec<Blast>,
    /// The nearest point last.
    way_out: Vec<Vec3>,
    next_plan: f64,
    /// The way out of the path of a shot that it has seen coming, and when that will have passed.
    sidestep: Option<(Vec3, f64)>,
    pub is_running: bool,
}

impl Dodge {
    /// One sense pass. Returns the blasts that it has only now found out about.
    pub fn notice(&mut self, me: Observer) -> Vec<Blast> {
        let around = me.around;
        let mut found = Vec::new();
        for live in around.grenades.iter().filter(|live| live.grenade.fuse > TOO_LATE) {
            let grenade = live.grenade;
            let kind = live.kind;
            let is_seen = || {
                me.place_in_cone(grenade.position).is_some()
                    && around.host.is_sight_clear(me.body.eye(), grenade.position)
            };
            let is_heard = grenade.velocity.length() < AUDIBLE_SPEED
                && me.hears(grenade.position, AUDIBLE_RANGE);
            // Most are too far off to matter, wherever they may yet go.
            let travel = grenade.velocity.length() * grenade.fuse;
            let is_far = grenade.position.xz().distance(me.body.position.xz())
                > travel + kind.blast_radius + NOTICE_MARGIN;
            if !is_far && (is_heard || is_seen()) {
                let position = live.end(around.host);
                let time = around.now + f64::from(live.time_left(around.host));
                if kind.ends_on_impact && self.sidestep.is_none() {
                    self.sidestep = sidestep_from(me, grenade, position);
                }
                let blast = Blast { position, radius: kind.blast_radius, time, ..Blast::default() };
                let is_near = blast.radius > 0.0
                    && position.distance(me.body.position) < blast.radius + NOTICE_MARGIN;
                if is_near
                    && !self
                        .known_near(me, position, NOTICE_MARGIN)
                        .any(|known| known.is_same_as(&blast))
                {
                    found.push(*self.noticed.push_mut(blast));
                }
            }
        }
        found
    }

    pub fn warn(&mut self, blast: Blast) {
        if !self.noticed.iter().any(|known| known.is_same_as(&blast)) {
            self.noticed.push(blast);
        }
    }

    /// Whether it would have to run if it stood at `feet`.
    pub fn endangers(&self, me: Observer, feet: Vec3) -> bool {
        self.known_near(me, feet, FLEE_MARGIN).any(|blast| is_exposed_to(me, blast, feet))
    }

    pub fn steer(&mut self, me: Observer) -> Option<Evasion> {
        let here = me.body.position;
        let now = me.around.now;
        self.noticed.retain(|blast| now <= blast.time);
        self.sidestep.take_if(|(_, until)| now > *until);
        if let Some((aside, _)) = self.sidestep {
            self.is_running = true;
            return Some(Evasion::Run(aside * me.definition.sprint_speed));
        }
        let toward = (self.known_near(me, here, AVOID_MARGIN))
            .map(|blast| (blast.position - here).with_y(0.0).normalize_or(Vec3::NEG_X))
            .reduce(|a, b| a + b);
        while self
            .way_out
            .pop_if(|point| toward.is_none() || (*point - here).with_y(0.0).length() < PASSED)
            .is_some()
        {}
        self.is_running = !self.way_out.is_empty() || toward.is_some() && self.endangers(me, here);
        if !self.is_running {
            return toward.map(Evasion::Avoid);
        } else if self.way_out.is_empty() && now >= self.next_plan {
            self.way_out = self.find_way_out(me).unwrap_or_default();
            self.next_plan = now + REPLAN_INTERVAL;
        }
        let heading = self.way_out.last().map_or(-toward?, |point| (*point - here).with_y(0.0));
        Some(Evasion::Run(heading.normalize_or_zero() * me.definition.sprint_speed))
    }

    /// The blasts that it knows of and that will come within `margin` metres of a place.
    fn known_near<'a>(
        &'a self,
        me: Observer<'a>,
        place: Vec3,
        margin: f32,
    ) -> impl Iterator<Item = &'a Blast> {
        let is_near = move |blast: &&Blast| {
            blast.position.distance_squared(place) < (blast.radius + margin).powi(2)
        };
        let is_friends =
            move |blast: &&Blast| me.around.factions.are_friends(blast.faction, me.body.faction);
        let friends = me.around.blasts.iter().filter(is_near).filter(is_friends);
        friends.chain(self.noticed.iter().filter(is_near))
    }

    fn find_way_out(&self, me: Observer) -> Option<Vec<Vec3>> {
        let nearness = |feet: Vec3| {
            self.known_near(me, feet, 0.0)
                .map(|blast| 1.0 - blast.position.distance(feet) / blast.radius)
                .fold(0.0, f32::max)
        };
        let terrain = me.around.host.terrain(me.body)?;
        let flood = terrain
            .flood(me.body.position, REACH, Links::Skipped, |feet| 1.0 + 2.0 * nearness(feet));
        let is_safe = |feet: Vec3| {
            let around = [Vec3::ZERO, Vec3::X, Vec3::Z, Vec3::NEG_X, Vec3::NEG_Z]
                .map(|side| feet + side * PASSED);
            !around.iter().any(|at| self.endangers(me, *at))
                && me
                    .around
                    .host
                    .find_path(me.body, me.body.position, feet)
                    .is_some_and(|path| path.reaches_goal)
        };
        let rank = flood.iter().position(|place| is_safe(place.position))?;
        Some(trail(&flood, rank).map(|place| place.position).collect())
    }
}

/// The level way out of the path of a shot that ends at `end`, and when it will have passed. `None` if it will miss.
fn sidestep_from(me: Observer, shot: Grenade, end: Vec3) -> Option<(Vec3, f64)> {
    let feet = me.body.position;
    let (heading, speed) = shot.velocity.normalize_and_length();
    let line = feet + Vec3::Y * me.body.height / 2.0 - shot.position;
    let along = line.dot(heading);
    let miss = line - heading * along;
    if along <= 0.0
        || along > end.distance(shot.position) + SHOT_MARGIN
        || miss.length() > me.body.radius + SHOT_MARGIN
    {
        return None;
    }
    let right = heading.cross(Vec3::Y).try_normalize()?;
    let nearer = right * miss.dot(right).signum();
    let room = |side: Vec3| {
        let end =
            me.around.host.terrain(me.body)?.walk_toward(feet, feet + side * 2.0 * SHOT_MARGIN)?;
        Some(end.distance(feet))
    };
    let side =
        if room(nearer).is_none_or(|metres| metres > SHOT_MARGIN) { nearer } else { -nearer };
    Some((side, me.around.now + f64::from(along / speed)))
}

/// Whether no wall would shelter it there.
fn is_exposed_to(me: Observer, blast: &Blast, feet: Vec3) -> bool {
    let is_open = |share: f32| {
        me.around.host.seems_clear(
            me.body.eye(),
            blast.position,
            feet + Vec3::Y * me.body.standing_height() * share,
        )
    };
    [0.1, 0.68, 0.95].into_iter().any(is_open)
}
