//! What NPCs ask of the engine that they run in.

use glam::Vec3;

use super::terrain::Terrain;
use crate::api::Body;

/// Questions about the level. No answer depends on where actors are. Two methods are enough.
pub trait Host: Send + Sync {
    /// Whether one point can be seen from the other.
    fn is_sight_clear(&self, from: Vec3, to: Vec3) -> bool;

    /// The way for a body of `walker`'s size between two points; `None` if either is not near
    /// walkable ground.
    fn find_path(&self, walker: &Body, from: Vec3, to: Vec3) -> Option<Path>;

    /// The ground that a body of `walker`'s size can walk on. Without it NPCs find no cover and no
    /// positions, search at random, and run from a grenade in a straight line.
    fn terrain(&self, _walker: &Body) -> Option<&Terrain> {
        None
    }

    /// Where the thing that a level designer has given this name is, if it never moves.
    fn place(&self, _name: &str) -> Option<Vec3> {
        None
    }

    /// The place of each thing that would explode if it were shot, and how far that would hurt, in metres.
    fn explosives(&self) -> &[(Vec3, f32)] {
        &[]
    }

    /// How much light there is at a point, torches aside: from 0, which is black, up to [`WELL_LIT`](crate::WELL_LIT) or more.
    fn light(&self, _point: Vec3) -> f32 {
        1.0
    }

    /// One word for the first thing that blocks the view from one point to another, such as `crate`, for barks to use.
    fn landmark(&self, _from: Vec3, _to: Vec3) -> Option<&'static str> {
        None
    }

    /// The number of the cell that holds a point, if the engine divides its level into cells.
    /// Without cells everything is potentially visible, and nothing sleeps for being out of sight.
    fn cell(&self, _point: Vec3) -> Option<u32> {
        None
    }

    /// False only if nothing in the cell `to` can be seen from the cell `from`, whatever the doors
    /// do.
    fn is_potentially_visible(&self, _from: u32, _to: u32) -> bool {
        true
    }

    /// As [`is_sight_clear`](Self::is_sight_clear), but a door that cannot be seen from `viewer`
    /// counts as open, since to know better would be to know who has been through it.
    fn seems_clear(&self, _viewer: Vec3, from: Vec3, to: Vec3) -> bool {
        self.is_sight_clear(from, to)
    }

    /// Whether a bullet can pass from one point to the other.
    fn is_shot_clear(&self, from: Vec3, to: Vec3) -> bool {
        self.is_sight_clear(from, to)
    }

    /// Whether a wall stands between a noise and a listener, which halves the noise's reach. The
    /// default judges between their cells, and casts a ray only for a point that has none.
    fn is_muffled(&self, noise: Vec3, listener: Vec3) -> bool {
        // Listeners are in fewer cells than bullets are.
        match self.cell(listener).zip(self.cell(noise)) {
            Some((from, to)) => !self.is_potentially_visible(from, to),
            None => !self.is_sight_clear(noise, listener),
        }
    }

    /// The first surface, floors included, that a grenade meets between two points. The default
    /// takes whatever stops a shot to face the grenade squarely; if floors stop no shot, every
    /// grenade would fall for ever, and none is thrown.
    fn first_hit(&self, from: Vec3, to: Vec3) -> Option<Hit> {
        let normal = (from - to).normalize_or(Vec3::Y);
        (!self.is_shot_clear(from, to)).then_some(Hit { point: from, normal })
    }
}

/// A way to walk.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Path {
    /// Points on the ground, from the start, with a straight walk between each and the next.
    pub corners: Vec<Vec3>,
    /// The indices of those corners that are reached by stepping off a ledge.
    pub drops: Vec<usize>,
    /// The indices of those that are reached by a lift, a ladder or the like: see
    /// [`Command::ride`](crate::Command::ride).
    pub rides: Vec<usize>,
    /// If not, it ends as near to the goal as can be reached.
    pub reaches_goal: bool,
}

impl Path {
    /// One with no drops or rides.
    pub fn new(corners: Vec<Vec3>, reaches_goal: bool) -> Self {
        Self { corners, reaches_goal, ..Self::default() }
    }

    pub(crate) fn length(&self) -> f32 {
        self.corners.array_windows().map(|[from, to]| from.distance(*to)).sum()
    }
}

/// Where something met a surface.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hit {
    /// On the surface.
    pub point: Vec3,
    /// The unit vector out of it.
    pub normal: Vec3,
}

impl Hit {
    /// At `point`, on a surface that faces along `normal`.
    pub fn new(point: Vec3, normal: Vec3) -> Self {
        Self { point, normal }
    }
}
