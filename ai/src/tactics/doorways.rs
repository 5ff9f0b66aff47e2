//! Finding the narrow place on the way to a threat at which it may lie in wait, and a way round it.

use glam::Vec3;

use crate::host::{Links, trail};
use crate::npc::Npc;
use crate::perception::PerceptionEntry;
use crate::social::Breach;

/// A place with this much danger is deadly: more than any number of near misses, and less than a death.
const DEADLY: f32 = 0.7;
/// A doorway is within this many metres of the deaths, and they are within this many of the threat.
const NEAR_DEATHS: f32 = 3.5;
pub const NEAR_THREAT: f32 = 12.0;
/// With no deaths, a doorway is feared if the threat has gone out of sight within this many metres of it, and the
/// squad is this large and within this many metres.
const NEAR_PLAYER: f32 = 6.0;
const MIN_SQUAD: usize = 3;
const NEAR_SQUAD: f32 = 20.0;
/// A body has less than this many metres of play from side to side in a doorway.
const NARROW: f32 = 2.6;
/// Metres between the points of a path that are measured.
const PACE: f32 = 0.4;
/// A metre by the doorway costs this many on a way round it.
const DOORWAY_COST: f32 = 100.0;

impl Npc<'_> {
    /// A plan for the doorway that a threat is beyond, if there is reason to fear it. There is none while any of its squad
    /// can see the threat, or is inside.
    pub(super) fn find_feared_doorway(&self, threat: PerceptionEntry) -> Option<Breach> {
        let target = threat.last_known_position;
        let deaths = self.dangers().iter().filter(|danger| {
            danger.weight >= DEADLY && danger.position.distance(target) < NEAR_THREAT
        });
        let deaths = Vec::from_iter(deaths.map(|danger| danger.position));
        let is_wary = self.position().distance(target) < NEAR_SQUAD
            && self.squad().is_some_and(|squad| squad.combat_count() >= MIN_SQUAD);
        let is_seen = threat.is_currently_visible
            || self.squad().is_some_and(|squad| squad.current_visibility_count() > 0);
        if is_seen || deaths.is_empty() && !is_wary || !self.may_plan() {
            return None;
        }
        self.count_plans(1);
        let path = self
            .around
            .host
            .find_path(self.body, self.position(), target)
            .filter(|path| path.reaches_goal)?;
        let points = path.corners.array_windows().flat_map(|&[from, to]| {
            let count = (from.distance(to) / PACE).ceil().min(200.0);
            (0..count as u8).map(move |step| from.lerp(to, f32::from(step) / count))
        });
        let is_deadly =
            |point: Vec3| deaths.iter().any(|death| death.distance(point) < NEAR_DEATHS);
        let near = points
            .filter(|point| is_deadly(*point) || is_wary && point.distance(target) < NEAR_PLAYER);
        let (door, across, _) =
            near.filter_map(|point| self.narrowest_at(point)).min_by(|a, b| a.2.total_cmp(&b.2))?;
        let inward = across.cross(Vec3::Y);
        let inward = inward * inward.dot(target - door).signum();
        let plan = Breach { door, inward, is_deadly: is_deadly(door), ..Breach::default() };
        let mut mates = self
            .squad()
            .into_iter()
            .flat_map(|squad| squad.members())
            .filter_map(|mate| self.whereabouts(mate));
        let is_inside = |feet: Vec3| plan.depth(feet) > 1.0 && feet.distance(target) < NEAR_PLAYER;
        // A gap between two crates in the open is no doorway.
        let is_only_way = || self.way_round(target, door, path.length() + NEAR_DEATHS).is_none();
        (plan.depth(self.position()) < 1.0 && !mates.any(is_inside) && is_only_way())
            .then_some(plan)
    }

    /// If the ground is narrow at a point: its middle there, the direction across, and its width.
    fn narrowest_at(&self, point: Vec3) -> Option<(Vec3, Vec3, f32)> {
        let span = |eighth: u8| {
            let (sin, cos) = libm::sincosf(f32::from(eighth) * std::f32::consts::PI / 8.0);
            let across = Vec3::new(cos, 0.0, sin);
            let [left, right] =
                [NARROW, -NARROW].map(|far| self.straight_walk(point, point + across * far));
            Some((left?.midpoint(right?), across, left?.distance(right?)))
        };
        (0..8)
            .filter_map(span)
            .filter(|(middle, across, width)| {
                let through = across.cross(Vec3::Y) * 1.5;
                let is_open = |way: Vec3| {
                    self.straight_walk(*middle, *middle + way)
                        .is_some_and(|end| end.distance(*middle) > 1.3)
                };
                *width < NARROW && is_open(through) && is_open(-through)
            })
            .min_by(|a, b| a.2.total_cmp(&b.2))
    }

    /// The places on a way to `goal` that keeps clear of a doorway, the nearest first.
    pub(super) fn way_round(&self, goal: Vec3, door: Vec3, reach: f32) -> Option<Vec<Vec3>> {
        let is_by_door = |feet: Vec3| feet.distance(door) < NARROW / 2.0 + 0.5;
        let flood = self.terrain()?.flood(self.position(), reach, Links::Taken, |feet| {
            if is_by_door(feet) { DOORWAY_COST } else { 1.0 }
        });
        self.count_plans(1 + flood.len() as u32 / 300);
        let end = flood.iter().position(|place| {
            place.position.distance(goal) < 2.5 && self.has_view(place.position, goal + Vec3::Y)
        })?;
        let mut way = Vec::from_iter(trail(&flood, end).map(|place| place.position));
        way.reverse();
        (!way.iter().skip(1).copied().any(is_by_door)).then_some(way)
    }
}
