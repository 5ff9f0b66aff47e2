//! Finding ground for a trick on any map. Each pair is the NPCs' place and then the player's.

use std::ops::Range;

use engine_core::physics::Probe;
use glam::Vec3;

use crate::trial::{EYE, Trial};

/// A doorway is at most this many metres wide.
const DOORWAY_WIDTH: f32 = 3.3;
/// A crate is this many metres high.
const CRATE_HEIGHT: Range<f32> = 0.9..1.45;

/// Two places in view of each other, so many metres apart.
pub fn in_view(trial: &mut Trial, distance: Range<f32>) -> Option<[Vec3; 2]> {
    trial.any_pair(distance.start..distance.end * 1.5, |trial, [squad, player]| {
        distance.contains(&squad.distance(player)) && trial.is_clear(squad + EYE, player + EYE)
    })
}

/// Two places with a doorway between them.
pub fn through_a_doorway(trial: &mut Trial) -> Option<[Vec3; 2]> {
    trial.any_pair(15.0..30.0, |trial, ends| {
        !trial.is_clear(ends[0] + EYE, ends[1] + EYE) && ambush(trial, ends).is_some()
    })
}

/// The last doorway on the squad's way to the player, and a place beside it that is hidden from all of that way.
pub fn ambush(trial: &Trial, [squad, player]: [Vec3; 2]) -> Option<[Vec3; 2]> {
    let path = trial.path(player, squad)?;
    let points = path.corners.array_windows().flat_map(|&[from, to]| {
        let count = (from.distance(to) / 0.3).ceil();
        (0..count as u32).map(move |step| (from.lerp(to, step as f32 / count), from - to))
    });
    let points = Vec::from_iter(points);
    let room = |point: Vec3, way: Vec3| {
        let wall = trial.world().scene().ray(point + EYE, point + EYE + way * 5.0, Probe::Movement);
        wall.map_or(5.0, |wall| wall.distance)
    };
    let beside = |point: Vec3, inward: Vec3| {
        let across = inward.cross(Vec3::Y);
        let [left, right] = [across, -across].map(|way| room(point, way));
        let door = point + across * (left - right) / 2.0;
        let is_hidden = |place: &Vec3| {
            let is_by_door = trial.path(*place, door).is_some_and(|path| path.length() < 4.5);
            is_by_door
                && trial.is_clear(*place + EYE, door + inward * 0.8 + EYE)
                && !trial.is_clear(*place + EYE, door - inward * 1.5 + EYE)
                && points
                    .iter()
                    .skip_while(|(other, _)| other.distance(door) > 1.0)
                    .filter(|(other, _)| other.distance(door) > 2.0)
                    .all(|(other, _)| !trial.is_clear(*place + EYE, *other + EYE))
        };
        if left + right > DOORWAY_WIDTH || door.distance(squad) < 8.0 {
            return None;
        }
        let places = [3.0, -3.0].map(|far| door + inward * 1.3 + across * far);
        let on_floor = |place: Vec3| {
            trial.world().navigator()?.nearest(place).filter(|floor| floor.distance(place) < 0.4)
        };
        Some([door, places.into_iter().filter_map(on_floor).find(is_hidden)?])
    };
    points.iter().take(40).find_map(|&(point, back)| {
        let ways = [Vec3::X, Vec3::Z].map(|axis| axis * back.dot(axis).signum());
        ways.into_iter().find_map(|inward| beside(point, inward))
    })
}

/// A place on the floor, and one in view of it on something that has to be climbed.
pub fn below_a_crate(trial: &mut Trial) -> Option<[Vec3; 2]> {
    trial.search(|trial, random| {
        let foot = trial.any_ground(random)?;
        let above = foot + random.offset(2.0) + Vec3::Y * 2.0;
        let scene = trial.world().scene();
        let ray = |from: Vec3| scene.ray(from, from - Vec3::Y * 2.0, Probe::Movement);
        let top = ray(above).filter(|top| CRATE_HEIGHT.contains(&(top.point.y - foot.y)))?.point;
        let is_flat = [Vec3::X, Vec3::Z, Vec3::NEG_X, Vec3::NEG_Z].iter().all(|side| {
            let edge = *side * 0.25;
            ray(above + edge).is_some_and(|floor| (floor.point.y - top.y).abs() < 0.05)
                && scene.is_clear(
                    top + edge + Vec3::Y * 0.1,
                    top + edge + Vec3::Y * 1.9,
                    Probe::Movement,
                )
        });
        let is_apart = trial
            .path(foot, top)
            .is_none_or(|path| path.corners.last().is_none_or(|end| end.y < top.y - 0.5));
        if !is_flat || !is_apart || !trial.is_clear(foot + EYE, top + Vec3::Y * 0.5) {
            return None;
        }
        let squad = *trial
            .path(foot, foot + random.offset(14.0))
            .filter(|path| path.drops.is_empty())?
            .corners
            .last()?;
        let is_near =
            trial.path(squad, foot).is_some_and(|path| (7.0..20.0).contains(&path.length()));
        (is_near && trial.is_clear(squad + EYE, top + EYE)).then_some([squad, top])
    })
}
