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

/// A throw that is being thought about.
pub struct Throw<'a> {
    pub kind: &'a GrenadeKind,
    pub host: &'a dyn Host,
    pub from: Vec3,
    /// In metres.
    pub range: f32,
    pub dt: f32,
}

impl Throw<'_> {
    /// A velocity and the place of its blast, which `is_safe` and is near `mark`. That is given the
    /// seconds of flight.
    pub fn solve(
        &self,
        mark: impl Fn(f32) -> Vec3,
        is_safe: impl Fn(Vec3) -> bool,
    ) -> Option<(Vec3, Vec3)> {
        let easiest = |to: Vec3| (2.0 * to.distance(self.from) / self.kind.gravity).sqrt();
        ARCS.into_iter().filter(|_| self.dt > 0.0).find_map(|arc| {
            let seconds = arc * easiest(mark(arc * easiest(mark(0.0))));
            let mark = mark(seconds);
            let is_in_range = (mark - self.from).with_y(0.0).length() <= self.range;
            let (velocity, end) = is_in_range.then(|| self.aim(mark, seconds))??;
            is_safe(end).then_some((velocity, end))
        })
    }

    /// The velocity and the place of the blast, for an arc that first lands after `seconds`.
    fn aim(&self, mark: Vec3, seconds: f32) -> Option<(Vec3, Vec3)> {
        let mut touchdown = mark;
        for _ in 0..=CORRECTIONS {
            let velocity =
                (touchdown - self.from) / seconds + Vec3::Y * self.kind.gravity * seconds / 2.0;
            let end = velocity.is_finite().then(|| {
                Grenade::new(self.kind, self.from, velocity).foresee(self.kind, self.host, self.dt)
            })?;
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
