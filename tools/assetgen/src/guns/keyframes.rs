//! A clip as it is written: a few keys for the gun, its magazine, its bolt and the left hand.

use std::ops::Range;

use glam::{Affine3A, EulerRot, FloatExt, Quat, Vec3};

use super::Gun;
use super::hand::Hand;

/// Millimetres to the left, up and ahead; then degrees to the left, up, and leaning right.
pub type Place = [f32; 6];
pub const HOME: Place = [0.0; 6];

/// Values at shares of the clip, in order. Each eases into the next.
pub type Keys<T> = &'static [(f32, T)];

/// What the left hand has hold of.
#[derive(Clone, Copy)]
pub enum Grasp {
    Support,
    Magazine,
    Bolt,
    /// Nothing. It is this far from where it lets go of a grenade.
    Air(Place),
}

pub struct ClipBuilder {
    pub name: &'static str,
    pub seconds: f32,
    pub body: Keys<Place>,
    /// Knocks that the gun takes on top of that, each dying away in a wobble.
    pub jolts: Keys<Place>,
    /// From its seat, with up along the well.
    pub magazine: Keys<Place>,
    /// When the magazine is up the left sleeve, as a shell is between one loading and the next.
    pub hidden: &'static [Range<f32>],
    /// From 0 when closed to 1 when fully back.
    pub bolt: Keys<f32>,
    pub left: Keys<Grasp>,
}

impl ClipBuilder {
    pub const STILL: Self = Self {
        name: "",
        seconds: 0.0,
        body: &[(0.0, HOME)],
        jolts: &[],
        magazine: &[(0.0, HOME)],
        hidden: &[],
        bolt: &[(0.0, 0.0)],
        left: &[(0.0, Grasp::Support)],
    };

    pub fn body_at(&self, share: f32) -> Affine3A {
        let mut place = place_at(self.body, share);
        for (when, jolt) in self.jolts {
            let seconds = (share - when).max(0.0) * self.seconds;
            let settling = ((1.0 - share) * 20.0).min(1.0);
            let size = 2.0 * (seconds * 26.0).sin() * (-seconds * 14.0).exp() * settling;
            place = std::array::from_fn(|axis| place[axis] + jolt[axis] * size);
        }
        placed(place, Vec3::ZERO)
    }

    pub fn magazine_at(&self, share: f32, gun: &Gun) -> Affine3A {
        let mut place = place_at(self.magazine, share);
        place[2] += place[1] * gun.rake_degrees.to_radians().tan();
        placed(place, gun.well)
    }

    pub fn is_magazine_hidden(&self, share: f32) -> bool {
        self.hidden.iter().any(|range| range.contains(&share))
    }

    pub fn bolt_at(&self, share: f32) -> f32 {
        let (from, to, eased) = span(self.bolt, share);
        from.lerp(to, eased)
    }

    pub fn left_at(&self, share: f32, hand: impl Fn(Grasp) -> Hand) -> Hand {
        let (from, to, eased) = span(self.left, share);
        hand(from).toward(hand(to), eased)
    }
}

/// Turns about `pivot`, and then shifts.
pub fn placed([x, y, z, yaw, pitch, roll]: Place, pivot: Vec3) -> Affine3A {
    let [yaw, pitch, roll] = [yaw, -pitch, roll].map(f32::to_radians);
    let turn = Quat::from_euler(EulerRot::YXZ, yaw, pitch, roll);
    Affine3A::from_rotation_translation(turn, Vec3::new(x, y, z) + pivot - turn * pivot)
}

fn place_at(keys: Keys<Place>, share: f32) -> Place {
    let (from, to, eased) = span(keys, share);
    std::array::from_fn(|axis| from[axis].lerp(to[axis], eased))
}

/// The keys on either side of `share`, and how far it has eased from the first to the second.
fn span<T: Copy>(keys: Keys<T>, share: f32) -> (T, T, f32) {
    let next = keys.partition_point(|&(time, _)| time <= share);
    let from = keys[next.saturating_sub(1)];
    let to = keys[next.min(keys.len() - 1)];
    let part = if to.0 > from.0 { (share - from.0) / (to.0 - from.0) } else { 0.0 };
    (from.1, to.1, part * part * (3.0 - 2.0 * part))
}
