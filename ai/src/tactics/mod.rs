//! Tactics, all worked out from the shape of the ground: cover, routes out of view, searches,
//! taking turns to fire, escorting, and getting away from grenades.

mod cover;
mod dodge;
mod escort;
mod flood;
mod peek;
mod route;
mod search;
mod terrain;
mod turns;

use glam::Vec3;

pub use cover::{Claims, Cover};
pub use dodge::{Dodge, Swerve};
pub use escort::Escort;
pub use peek::{CoverStatus, CoverUse, Holding};
pub use route::{Position, Route};
pub use search::{Searcher, Searches};
pub use terrain::Terrain;
pub use turns::Turns;

use crate::{Npc, PerceptionEntry};

/// A walk keeps this many metres from a threat, unless the way round is very long.
const BERTH: f32 = 3.5;
const BERTH_COST: f32 = 8.0;

impl<'a> Npc<'a> {
    pub(crate) fn terrain(&self) -> Option<&'a Terrain> {
        self.around.host.terrain(self.body)
    }

    /// Whether it is free to go to `place`: not held, on an errand or tied to a post that is too far.
    fn may_go_to(&self, place: Vec3) -> bool {
        self.can_move()
            && !self.mind.is_led()
            && self.mind.duty.leashed(place).with_y(place.y).distance(place) < 0.01
    }

    /// Whether it takes a threat, standing where it is believed to be, to have a line to `point`.
    fn is_in_view_of(&self, threat: &PerceptionEntry, point: Vec3) -> bool {
        self.around.host.seems_clear(
            self.body.eye(),
            self.eye_at(threat.last_known_position),
            point,
        )
    }

    /// The eye of someone of its own size who stands at `feet`.
    fn eye_at(&self, feet: Vec3) -> Vec3 {
        feet + Vec3::Y * self.body.standing_eye_height()
    }

    /// What a metre's walk at `point` costs for being near the threats.
    fn peril_at(&self, point: Vec3) -> f32 {
        let is_near =
            |it: &PerceptionEntry| it.is_recent && it.last_known_position.distance(point) < BERTH;
        if self.threats().iter().any(is_near) { BERTH_COST } else { 1.0 }
    }
}

/// The best of some candidates that are costly to examine. Each comes as it would be at best, and no more
/// than `most` are examined, the most promising first.
fn best_of<T: Copy>(
    hopes: impl Iterator<Item = T>,
    most: usize,
    score: impl Fn(T) -> f32,
    examine: impl Fn(T) -> Option<T>,
) -> Option<T> {
    let mut hopes: Vec<_> =
        hopes.map(|it| (score(it), it)).filter(|it| it.0 > f32::NEG_INFINITY).collect();
    hopes.sort_by(|a, b| b.0.total_cmp(&a.0));
    let (mut best, mut to_beat) = (None, f32::NEG_INFINITY);
    for (at_best, hope) in hopes.into_iter().take(most) {
        if at_best <= to_beat {
            break;
        }
        if let Some((actual, found)) =
            examine(hope).map(|it| (score(it), it)).filter(|it| it.0 > to_beat)
        {
            (best, to_beat) = (Some(found), actual);
        }
    }
    best
}
