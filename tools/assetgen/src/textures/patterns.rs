//! The noises and shapes that materials are made of. Places and heights are in texels.

use glam::{IVec2, Vec2, Vec3};

/// Texels across a tile.
pub const SIZE: f32 = 512.0;

#[derive(Clone, Copy)]
pub struct Texel {
    /// sRGB, from 0 to 1.
    pub colour: Vec3,
    pub height: f32,
    /// Multiplies the material's.
    pub roughness: f32,
}

impl Texel {
    pub fn flat(colour: Vec3) -> Self {
        Self { colour, height: 0.0, roughness: 1.0 }
    }

    pub fn tinted(self, by: f32) -> Self {
        Self { colour: self.colour * by, ..self }
    }

    pub fn raised(self, by: f32) -> Self {
        Self { height: self.height + by, ..self }
    }

    /// Cut down by `depth` and darkened by `shade`, as far as `share` says.
    pub fn sunk(self, share: f32, depth: f32, shade: f32) -> Self {
        self.raised(-share * depth).tinted(1.0 - share * shade)
    }

    pub fn mixed(self, other: Self, share: f32) -> Self {
        let mix = |a: f32, b: f32| a + (b - a) * share;
        Self {
            colour: self.colour.lerp(other.colour, share),
            height: mix(self.height, other.height),
            roughness: mix(self.roughness, other.roughness),
        }
    }

    /// As a grid of chamfered panels with dark joints, each off in tone by up to `variety`.
    pub fn panelled(self, at: Vec2, size: Vec2, variety: f32) -> Self {
        let edge = from_edge(at, size);
        let panel = hash((at / size).floor().as_ivec2());
        Self { roughness: self.roughness * (0.95 + 0.05 * panel), ..self }
            .tinted(1.0 + variety * 0.5 * panel)
            .sunk(ramp(edge, 3.5, 1.0), 2.2, 0.06)
            .sunk(ramp(edge, 1.6, 0.4), 0.0, 0.36)
            .sunk(ramp(edge, 20.0, 0.0).powi(2), 0.0, 0.04)
    }

    /// With a bolt's head this far in from each corner of each panel.
    pub fn bolted(self, at: Vec2, size: Vec2, inset: f32) -> Self {
        let within = at.rem_euclid(size);
        let distance = within.min(size - within).distance(Vec2::splat(inset));
        self.sunk(ramp(distance, 5.0, 3.5), 1.0, 0.3).sunk(ramp(distance, 3.2, 1.8), -2.2, -0.75)
    }
}

/// From -1 to 1, the same for the same cell.
pub fn hash(cell: IVec2) -> f32 {
    fastrand::Rng::with_seed((cell.x as u64) << 32 ^ cell.y as u32 as u64).f32() * 2.0 - 1.0
}

/// Smooth noise from -1 to 1, with this many bumps across and down a tile.
pub fn noise(at: Vec2, bumps: IVec2) -> f32 {
    let place = at / SIZE * bumps.as_vec2();
    let cell = place.floor().as_ivec2();
    let t = place.fract_gl().map(|t| t * t * (3.0 - 2.0 * t));
    let corner = |x, y| hash((cell + IVec2::new(x, y)).rem_euclid(bumps) + bumps * 7);
    let row = |y| corner(0, y) + (corner(1, y) - corner(0, y)) * t.x;
    row(0) + (row(1) - row(0)) * t.y
}

/// 0 at `from` and 1 at `to`, and level beyond them.
pub fn ramp(value: f32, from: f32, to: f32) -> f32 {
    ((value - from) / (to - from)).clamp(0.0, 1.0)
}

/// The distance to the nearest line of a grid.
pub fn from_edge(at: Vec2, size: Vec2) -> f32 {
    let within = at.rem_euclid(size);
    within.min(size - within).min_element()
}

/// The distance to the nearest middle of a cell.
pub fn from_middle(at: Vec2, cell: Vec2) -> f32 {
    at.rem_euclid(cell).distance(cell / 2.0)
}

/// The distance outside a box; negative inside it.
pub fn outside(at: Vec2, middle: Vec2, half: Vec2) -> f32 {
    let beyond = (at - middle).abs() - half;
    beyond.max(Vec2::ZERO).length() + beyond.max_element().min(0.0)
}

/// From 0 up to 1 and back, once in each `period`.
pub fn zigzag(along: f32, period: f32) -> f32 {
    1.0 - (2.0 * (along / period).rem_euclid(1.0) - 1.0).abs()
}

/// Layers of [`noise`], each with its bumps across a tile and its depth.
pub fn mottle(at: Vec2, layers: &[(i32, f32)]) -> f32 {
    layers.iter().map(|&(bumps, depth)| depth * noise(at, IVec2::splat(bumps))).sum()
}

/// Scattered cells, so many across and down a tile: the distances to the two nearest middles, in cells, and a
/// tone from -1 to 1 for the nearest.
pub fn cells(at: Vec2, count: IVec2) -> (f32, f32, f32) {
    let place = at / SIZE * count.as_vec2();
    let mut near = [0, 1, 2, 3, 4, 5, 6, 7, 8].map(|index| {
        let cell = place.floor().as_ivec2() + IVec2::new(index % 3 - 1, index / 3 - 1);
        let seed = cell.rem_euclid(count);
        let middle = cell.as_vec2() + 0.5 + Vec2::new(hash(seed), hash(seed + 97)) * 0.4;
        (middle.distance(place), hash(seed + 211))
    });
    near.sort_by(|a, b| a.0.total_cmp(&b.0));
    (near[0].0, near[1].0, near[0].1)
}
