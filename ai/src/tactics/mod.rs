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

use crate::insight::{Ballot, Contender};
use crate::{Npc, PerceptionEntry};

/// A walk keeps this many metres from a threat, unless the way round is very long.
const BERTH: f32 = 3.5;
const BERTH_COST: f32 = 8.0;

impl<'a> Npc<'a> {
    pub(crate) fn terrain(&self) -> Option<&'a Terrain> {
        self.around.host.terrain(self.body)
    }

    /// Why it is not free to go to `place`, if it is not.
    fn bar_to(&self, place: Vec3) -> Option<&'static str> {
        if self.mind.is_led() {
            Some("while it is on an errand")
        } else if self.mind.duty.leashed(place).with_y(place.y).distance(place) >= 0.01 {
            Some("too far from its post")
        } else {
            self.mind.dodge.endangers(self.observer(), place).then_some("near a grenade")
        }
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

    /// What a metre's walk costs for being near the threats, at a point within `reach` metres.
    fn peril_within(&self, reach: f32) -> impl Fn(Vec3) -> f32 + use<> {
        let places =
            self.threats().iter().filter(|it| it.is_recent).map(|it| it.last_known_position);
        let near = Vec::from_iter(places.filter(|it| it.distance(self.position()) < reach + BERTH));
        move |point| {
            if near.iter().any(|it| it.distance_squared(point) < BERTH * BERTH) {
                BERTH_COST
            } else {
                1.0
            }
        }
    }
}

/// The best of some candidates that are costly to examine, with its score. Each comes as it would be at best,
/// with any fault that is plain already. No more than `most` are examined, the most promising first.
fn best_of<T: Contender>(
    ballot: &mut Ballot,
    hopes: impl Iterator<Item = (T, Option<&'static str>)>,
    most: usize,
    score: impl Fn(T) -> f32,
    examine: impl Fn(T) -> Result<T, &'static str>,
) -> Option<(f32, T)> {
    let mut ranked = Vec::new();
    for (hope, fault) in hopes {
        match fault.map_or_else(|| allowed(score(hope)), Err) {
            Ok(at_best) => ranked.push((at_best, hope)),
            Err(why) => ballot.reject(hope, None, why),
        }
    }
    ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
    let mut best: Option<(f32, T)> = None;
    for (rank, (at_best, hope)) in ranked.into_iter().enumerate() {
        let is_beaten = |score: f32| best.is_some_and(|it| score <= it.0);
        let outcome = match () {
            () if is_beaten(at_best) => Err(Ballot::OUTSCORED),
            () if rank >= most => Err("left unexamined, to save time"),
            () => examine(hope),
        };
        match outcome.map(|it| (allowed(score(it)), it)) {
            Ok((Ok(actual), found)) => {
                let loser = if is_beaten(actual) {
                    Some((actual, found))
                } else {
                    best.replace((actual, found))
                };
                if let Some((score, loser)) = loser {
                    ballot.reject(loser, Some(score), Ballot::OUTSCORED);
                }
            }
            Ok((Err(_), found)) => {
                ballot.reject(found, Some(at_best), "with no line of fire, or too exposed")
            }
            Err(why) => ballot.reject(hope, Some(at_best), why),
        }
    }
    best
}

fn allowed(score: f32) -> Result<f32, &'static str> {
    if score > f32::NEG_INFINITY { Ok(score) } else { Err(Ballot::RULED_OUT) }
}
