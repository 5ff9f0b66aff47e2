//! Whether a shot would reach its mark, and miss every friend.

use glam::{Vec3, Vec3Swizzles};

use super::projectile::is_blast_unsafe;
use crate::api::Body;
use crate::perception::{GridEntry, Observer};

/// A shot that is stopped within this many metres of its mark still keeps a head down.
const NEAR_ENOUGH: f32 = 2.0;
/// The gap left beside a friend, in metres.
const FRIEND_MARGIN: f32 = 0.3;
/// Metres added to that gap for each metre of distance, unless the spread is wider.
const FRIEND_MARGIN_GROWTH: f32 = 0.04;
/// The shooter or a friend may go up or down this many metres before the shot.
const STAIR: f32 = 0.5;
/// Beyond this many metres a stray shot is so unlikely to find a sliver of a friend that two rays
/// are enough.
const CAREFUL_RANGE: f32 = 30.0;
/// A line of fire is searched for friends in segments of about this many metres.
const SEGMENT_LENGTH: f32 = 30.0;
/// It is cut into at most this many.
const MAX_SEGMENTS: f32 = 8.0;
/// A friend's eye is no further than this from its middle, in metres.
const TALLEST: f32 = 2.0;

/// Whether `mark` is in range, with no wall or friend in the way.
pub fn has_shot(me: Observer, mark: Vec3) -> bool {
    let (direction, distance) = (mark - me.body.eye()).normalize_and_length();
    let must_reach = me.body.eye() + direction * (distance - NEAR_ENOUGH).max(distance * 0.75);
    distance <= me.ranges.attack
        && me.body.weapon().is_some_and(|weapon| distance <= weapon.range)
        && me.around.host.is_shot_clear(me.body.eye(), must_reach)
        && !endangers_friend(me, direction)
        && !is_blast_unsafe(me, mark)
}

/// A miss flies on, so a friend beyond the mark counts too, unless a wall shields them.
pub fn endangers_friend(me: Observer, direction: Vec3) -> bool {
    let eye = me.body.eye();
    let spread = me.body.weapon().map_or(0.0, |weapon| weapon.spread);
    let margin = |along: f32| FRIEND_MARGIN + FRIEND_MARGIN_GROWTH.max(spread) * along.max(0.0);
    let range = me.body.weapon().map_or(0.0, |weapon| weapon.range);
    let count = (range / SEGMENT_LENGTH).ceil().clamp(1.0, MAX_SEGMENTS);
    let stretch = range / count;
    let is_in_line = |friend: &Body| {
        // One that is crouching may stand up.
        let height = friend.standing_height();
        let middle = friend.position + Vec3::Y * height / 2.0;
        let along = (middle - eye).dot(direction);
        let miss = eye + direction * along - middle;
        let margin = margin(along);
        let flank = direction.cross(Vec3::Y) * (friend.radius + FRIEND_MARGIN);
        let is_clear = |from: Vec3, to: &Vec3| me.around.host.is_shot_clear(from, *to);
        let points = [friend.eye(), middle + miss];
        let sides = [middle, middle + flank, middle - flank];
        let is_barely_exposed = || {
            sides.iter().any(|point| is_clear(eye, point))
                || points.iter().chain(&sides).any(|point| is_clear(eye + Vec3::Y * STAIR, point))
        };
        (along > 0.0 || (middle - eye).xz().length() < friend.radius)
            && miss.xz().length() < friend.radius + margin
            && miss.y.abs() < height / 2.0 + margin + STAIR
            && (points.iter().any(|point| is_clear(eye, point))
                || along < CAREFUL_RANGE && is_barely_exposed())
    };
    (0..count as u8).any(|index| {
        let [start, end] = [index, index + 1].map(|step| f32::from(step) * stretch);
        let reach = margin(end + TALLEST);
        let aside = direction.xz().normalize_or_zero().perp();
        // Most are ruled out before their bodies are looked at.
        let is_suspect = |other: &&GridEntry| {
            let line = other.eye - eye;
            let widest = me.around.bodies.widest;
            let along = line.dot(direction);
            (line.xz().dot(aside).abs() < widest + margin(along + TALLEST))
                & (along.max(0.0) >= start)
                & (along < end)
                && me.around.factions.are_friends(me.body.faction, other.faction)
                && other.entity != me.body.entity
        };
        let [from, to] = [start - TALLEST, end + TALLEST].map(|along| eye + direction * along);
        me.around
            .bodies
            .along(from, to, reach)
            .filter(is_suspect)
            .any(|friend| is_in_line(friend.body))
    })
}
