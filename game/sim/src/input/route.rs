//! Walking a player along the corners of a path.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::actor::Actor;
use crate::world::World;

/// A corner this near, in metres, has been reached.
const CORNER_REACH: f32 = 0.3;

/// The corners that are left, the nearest last.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Route(pub Vec<Vec3>);

impl Route {
    /// The route between two points; `None` if there is no way there.
    pub fn between(from: Vec3, to: Vec3, world: &World) -> Option<Self> {
        let path = world.navigator()?.path(from, to).filter(|path| path.reaches_goal)?;
        Some(Self(path.corners.into_iter().rev().collect()))
    }

    /// Forgets the corners that are left.
    pub fn clear(&mut self) {
        self.0.clear();
    }

    /// The length from the first corner to the last, in metres.
    pub fn length(&self) -> f32 {
        self.0.array_windows().map(|[a, b]| a.distance(*b)).sum()
    }

    /// The way to walk in this tick, and the two landings if it has come to a lift.
    pub fn follow(&mut self, player: &Actor, world: &World) -> (Vec3, Option<[Vec3; 2]>) {
        if let Some(ride) = self.ride(player, world) {
            return (Vec3::ZERO, Some(ride));
        }
        let line = self.0.last().map_or(Vec3::ZERO, |corner| (corner - player.feet).with_y(0.0));
        if line.length() < CORNER_REACH {
            self.0.pop();
        }
        (line.normalize_or_zero(), None)
    }

    fn ride(&mut self, player: &Actor, world: &World) -> Option<[Vec3; 2]> {
        let [.., to, from] = self.0[..] else { return None };
        let is_at = |end: Vec3| end.distance(player.feet) < 2.0 * CORNER_REACH;
        world.navigator()?.ride(from, to)?;
        if !player.is_riding && !is_at(from) {
            return None;
        }
        if is_at(to) {
            self.0.truncate(self.0.len() - 2);
            return None;
        }
        Some([from, to])
    }
}
