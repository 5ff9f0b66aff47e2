//! Finds a throw that lands a grenade on its mark.

use glam::Vec3;

use crate::api::GrenadeKind;
use crate::host::{Grenade, Host};

/// A throw that would go off further than this from its mark, in metres, is blocked.
const NEAR_ENOUGH: f32 = 1.5;
/// The arcs that are tried: their flight times, as multiples of the easiest throw's.
const ARCS: [f32; 4] = [0.7, 1.0, 0.45, 1.25];
/// How many times each is aimed again, to allow for the bounces.
const CORRECTIONS: usize = 3;

/// The fixed facts of a throw that is being planned.
pub struct Throw<'a> {
    pub kind: &'a GrenadeKind,
    pub host: &'a dyn Host,
    pub from: Vec3,
    /// In metres.
    pub range: f32,
    pub dt: f32,
}

impl Throw<'_> {
    /// Returns a launch velocity, and where that grenade goes off. `mark` gives the target's
    /// position after so many seconds of flight, and `is_safe` can refuse the place of the blast.
    pub fn solve(
        &self,
        mark: impl Fn(f32) -> Vec3,
        is_safe: impl Fn(Vec3) -> bool,
    ) -> Option<(Vec3, Vec3)> {
        if self.dt <= 0.0 {
            return None;
        }
        let easiest = |to: Vec3| (2.0 * to.distance(self.from) / self.kind.gravity).sqrt();
        ARCS.into_iter().find_map(|arc| {
            let seconds = arc * easiest(mark(arc * easiest(mark(0.0))));
            let mark = mark(seconds);
            let is_in_range = (mark - self.from).with_y(0.0).length() <= self.range;
            if !is_in_range {
                return None;
            }
            let (velocity, end) = self.aim(mark, seconds)?;
            is_safe(end).then_some((velocity, end))
        })
    }

    /// The velocity and the place of the blast, for an arc that first lands after `seconds`.
    fn aim(&self, mark: Vec3, seconds: f32) -> Option<(Vec3, Vec3)> {
        let mut touchdown = mark;
        for _ in 0..=CORRECTIONS {
            let velocity =
                (touchdown - self.from) / seconds + Vec3::Y * self.kind.gravity * seconds / 2.0;
            if !velocity.is_finite() {
                return None;
            }
            let end = Grenade::new(self.kind, self.from, velocity)
                .predict_blast(self.kind, self.host, self.dt);
            let is_on_mark = end.distance(mark) < NEAR_ENOUGH
                && self.host.is_shot_clear(end, mark + Vec3::Y * 0.3);
            if is_on_mark && velocity.length() <= self.kind.throw_speed {
                return Some((velocity, end));
            }
            // The skid grows with the throw, so taking off the whole miss would overcorrect.
            touchdown -= (end - mark).with_y(0.0) * 0.75;
        }
        None
    }
}
