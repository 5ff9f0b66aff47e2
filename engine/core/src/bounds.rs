//! Axis-aligned boxes.

use glam::Vec3;
use serde::{Deserialize, Serialize};

/// An axis-aligned box, in metres.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Bounds {
    /// The corner with the smallest coordinates.
    pub min: Vec3,
    /// The opposite corner.
    pub max: Vec3,
}

impl Default for Bounds {
    fn default() -> Self {
        Self::EMPTY
    }
}

impl Bounds {
    /// Holds nothing, and leaves any box that it is joined with unchanged.
    pub const EMPTY: Self = Self { min: Vec3::MAX, max: Vec3::MIN };

    /// The smallest box that holds all of `points`.
    pub fn around(points: impl IntoIterator<Item = Vec3>) -> Self {
        points.into_iter().fold(Self::EMPTY, |all, at| all.union(Self { min: at, max: at }))
    }

    /// The smallest box that holds both.
    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// Its upper face.
    pub fn top(self) -> Self {
        Self { min: self.min.with_y(self.max.y), ..self }
    }

    /// The space that is in both, which may be empty.
    pub(crate) fn intersection(self, other: Self) -> Self {
        Self { min: self.min.max(other.min), max: self.max.min(other.max) }
    }

    /// Larger by `margin` on each side.
    pub fn grown(self, margin: Vec3) -> Self {
        Self { min: self.min - margin, max: self.max + margin }
    }

    /// The same box somewhere else.
    pub fn moved(self, offset: Vec3) -> Self {
        Self { min: self.min + offset, max: self.max + offset }
    }

    /// Whether the boxes overlap or touch.
    pub fn touches(self, other: Self) -> bool {
        self.min.cmple(other.max).all() && other.min.cmple(self.max).all()
    }

    /// How far `point` is outside the box; 0 inside.
    pub fn distance_to(self, point: Vec3) -> f32 {
        point.max(self.min).min(self.max).distance(point)
    }

    /// Whether the line between two points touches it.
    pub fn is_crossed(self, from: Vec3, to: Vec3) -> bool {
        let [near, far] = [self.min, self.max].map(|corner| (corner - from) / (to - from));
        near.min(far).max_element().max(0.0) <= near.max(far).min_element().min(1.0)
    }

    /// Its eight corners.
    pub fn corners(self) -> impl Iterator<Item = Vec3> {
        let picks =
            (0..8).map(|bits| glam::BVec3::new(bits & 1 != 0, bits & 2 != 0, bits & 4 != 0));
        picks.map(move |pick| Vec3::select(pick, self.max, self.min))
    }

    /// The middle.
    pub fn centre(self) -> Vec3 {
        self.min.midpoint(self.max)
    }

    /// The length of each side.
    pub fn size(self) -> Vec3 {
        self.max - self.min
    }

    /// Whether it holds no point at all.
    pub fn is_empty(self) -> bool {
        self.min.cmpgt(self.max).any()
    }
}
