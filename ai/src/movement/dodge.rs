//! Noticing grenades, and keeping away from where they will go off.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::host::{Blast, Links, trail};
use crate::perception::Observer;

/// Metres beyond the reach of a blast: within the first it runs, within the second it comes no nearer,
/// and beyond the third it takes no notice.
const BERTH: (f32, f32, f32) = (0.5, 2.0, 10.0);
/// A grenade slower than this, in m/s, is clattering or fizzing on the ground, and is heard at this many metres.
const AUDIBLE: (f32, f32) = (6.0, 6.0);
/// With fewer seconds than this left, there is no time to notice one.
const TOO_LATE: f32 = 0.3;
/// It looks for a way out within a walk of this many metres, and this often, in seconds.
const REACH: f32 = 14.0;
const REPLAN_INTERVAL: f64 = 1.0;
/// A point of the way out this near, in metres, has been passed.
const PASSED: f32 = 0.6;

/// What a grenade makes it do, whatever its controller wants.
pub enum Evasion {
    /// At this velocity, in m/s.
    Run(Vec3),
    /// It may move, but not along this.
    Shun(Vec3),
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Dodge {
    /// Those that it has noticed or been warned of. Its friends' own it always knows.
    noticed: Vec<Blast>,
    /// The nearest point last.
    way_out: Vec<Vec3>,
    next_plan: f64,
    pub is_running: bool,
}

impl Dodge {
    /// One sense pass. Returns the blasts that it has only now found out about.
    pub fn notice(&mut self, me: Observer) -> Vec<Blast> {
        let (around, mut found) = (me.around, Vec::new());
        for shown in around.grenades.iter().filter(|it| it.grenade.fuse > TOO_LATE) {
            let (grenade, kind) = (shown.grenade, shown.kind);
            let time = around.now + f64::from(grenade.fuse);
            let is_seen = || {
                me.place_in_cone(grenade.position).is_some()
                    && around.host.is_sight_clear(me.body.eye(), grenade.position)
            };
            let is_heard =
                grenade.velocity.length() < AUDIBLE.0 && me.hears(grenade.position, AUDIBLE.1);
            if is_heard || is_seen() {
                let position = shown.end(around.host);
                let blast = Blast { position, radius: kind.blast_radius, time, ..Blast::default() };
                let is_near = position.distance(me.body.position) < blast.radius + BERTH.2;
                if is_near
                    && !self.known_near(me, position, BERTH.2).any(|it| it.is_same_as(&blast))
                {
                    found.push(*self.noticed.push_mut(blast));
                }
            }
        }
        found
    }

    pub fn warn(&mut self, blast: Blast) {
        if !self.noticed.iter().any(|it| it.is_same_as(&blast)) {
            self.noticed.push(blast);
        }
    }

    /// Whether it would have to run if it stood at `feet`.
    pub fn endangers(&self, me: Observer, feet: Vec3) -> bool {
        self.known_near(me, feet, BERTH.0).any(|it| is_exposed_to(me, it, feet))
    }

    pub fn steer(&mut self, me: Observer) -> Option<Evasion> {
        let (here, now) = (me.body.position, me.around.now);
        self.noticed.retain(|it| now <= it.time);
        let toward = (self.known_near(me, here, BERTH.1))
            .map(|it| (it.position - here).with_y(0.0).normalize_or(Vec3::NEG_X))
            .reduce(|a, b| a + b);
        while self
            .way_out
            .pop_if(|it| toward.is_none() || (*it - here).with_y(0.0).length() < PASSED)
            .is_some()
        {}
        self.is_running = !self.way_out.is_empty() || toward.is_some() && self.endangers(me, here);
        if !self.is_running {
            return toward.map(Evasion::Shun);
        } else if self.way_out.is_empty() && now >= self.next_plan {
            (self.way_out, self.next_plan) =
                (self.find_way_out(me).unwrap_or_default(), now + REPLAN_INTERVAL);
        }
        let heading = self.way_out.last().map_or(-toward?, |it| (*it - here).with_y(0.0));
        Some(Evasion::Run(heading.normalize_or_zero() * me.definition.sprint_speed))
    }

    /// The blasts that it knows of and that will come within `berth` metres of a place.
    fn known_near<'a>(
        &'a self,
        me: Observer<'a>,
        place: Vec3,
        berth: f32,
    ) -> impl Iterator<Item = &'a Blast> {
        let is_near =
            move |it: &&Blast| it.position.distance_squared(place) < (it.radius + berth).powi(2);
        let is_friends =
            move |it: &&Blast| me.around.factions.are_friends(it.faction, me.body.faction);
        let friends = me.around.blasts.iter().filter(is_near).filter(is_friends);
        friends.chain(self.noticed.iter().filter(is_near))
    }

    fn find_way_out(&self, me: Observer) -> Option<Vec<Vec3>> {
        let nearness = |feet: Vec3| {
            self.known_near(me, feet, 0.0)
                .map(|it| 1.0 - it.position.distance(feet) / it.radius)
                .fold(0.0, f32::max)
        };
        let terrain = me.around.host.terrain(me.body)?;
        let flood = terrain
            .flood(me.body.position, REACH, Links::Shunned, |feet| 1.0 + 2.0 * nearness(feet));
        let is_safe = |feet: Vec3| {
            let around = [Vec3::ZERO, Vec3::X, Vec3::Z, Vec3::NEG_X, Vec3::NEG_Z]
                .map(|side| feet + side * PASSED);
            !around.iter().any(|at| self.endangers(me, *at))
                && me
                    .around
                    .host
                    .find_path(me.body, me.body.position, feet)
                    .is_some_and(|it| it.reaches_goal)
        };
        let rank = flood.iter().position(|it| is_safe(it.position))?;
        Some(trail(&flood, rank).map(|it| it.position).collect())
    }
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
