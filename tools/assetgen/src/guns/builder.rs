//! Builds a gun's parts from drawings.
//!
//! Everything here is in millimetres from the middle of the pistol grip: x to the gun's left, y up
//! and z ahead. A drawing is a list of points, written as in SVG: `"0,0 40,0 40,12"`.

use std::f32::consts::{FRAC_PI_2, TAU};

use glam::{Affine3A, Quat, Vec2, Vec3, vec2, vec3};

use crate::mesh::{Finish, Mesh};

/// A millimetre, in metres.
pub const MM: f32 = 0.001;

pub const METAL: Finish =
    Finish { metallic: 0.55, roughness: 0.38, ..Finish::paint("metal", [0.11, 0.118, 0.135]) };
pub const POLYMER: Finish =
    Finish { roughness: 0.55, ..Finish::paint("polymer", [0.026, 0.028, 0.034]) };
pub const WHITE: Finish = Finish { roughness: 0.35, ..Finish::paint("white", [0.74, 0.76, 0.78]) };
pub const BLUE: Finish = Finish { roughness: 0.35, ..Finish::paint("blue", [0.015, 0.19, 0.62]) };
pub const STEEL: Finish =
    Finish { metallic: 0.8, roughness: 0.3, ..Finish::paint("steel", [0.42, 0.44, 0.47]) };
pub const BRASS: Finish =
    Finish { metallic: 0.7, roughness: 0.3, ..Finish::paint("brass", [0.85, 0.56, 0.17]) };
/// For slots and bores.
pub const HOLLOW: Finish = Finish { roughness: 0.9, ..Finish::paint("hollow", [0.006; 3]) };
pub const LIGHT: Finish = Finish::light("light", [0.05, 0.6, 1.0]);

/// What moves as one. Each is the joint of that number in a held model.
#[derive(Clone, Copy, PartialEq)]
pub enum Part {
    Body = 1,
    /// The magazine, or the shell that is being loaded.
    Magazine,
    /// The bolt, the slide or the pump.
    Bolt,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Detail {
    /// On one joint, with no small bevels, and slots of the same finish as the grip.
    Far,
    Near,
}

pub struct GunBuilder {
    pub mesh: Mesh,
    detail: Detail,
    part: Part,
    shift: Vec3,
}

impl GunBuilder {
    pub fn new(detail: Detail) -> Self {
        Self { mesh: Mesh::default(), detail, part: Part::Body, shift: Vec3::ZERO }
    }

    /// What follows belongs to `part`.
    pub fn on(&mut self, part: Part) -> &mut Self {
        self.part = part;
        self
    }

    /// Cuts something `count` times, each `step` on from the last.
    pub fn row(&mut self, count: u8, step: [f32; 3], cut: impl Fn(&mut Self) -> &mut Self) {
        for index in 0..count {
            self.at((Vec3::from(step) * f32::from(index)).into(), &cut);
        }
    }

    /// Cuts something `x` to the left, and again as far to the right.
    pub fn pair(&mut self, x: f32, cut: impl Fn(&mut Self) -> &mut Self) -> &mut Self {
        self.at([x, 0.0, 0.0], &cut).at([-x, 0.0, 0.0], &cut)
    }

    pub fn at(&mut self, shift: [f32; 3], cut: impl Fn(&mut Self) -> &mut Self) -> &mut Self {
        let before = self.shift;
        self.shift += Vec3::from(shift);
        cut(self).shift = before;
        self
    }

    /// A side view of z,y points, `width` across, with its edges chamfered by `bevel`.
    pub fn slab(&mut self, finish: Finish, width: f32, bevel: f32, side: &str) -> &mut Self {
        self.plate(finish, Quat::IDENTITY, &points(side), [-width / 2.0, width / 2.0], bevel)
    }

    /// A side view with sharp edges. One a little wider than its host is a marking on both sides.
    pub fn inlay(&mut self, finish: Finish, width: f32, side: &str) -> &mut Self {
        self.slab(finish, width, 0.0, side)
    }

    pub fn block(&mut self, finish: Finish, width: f32, z: [f32; 2], y: [f32; 2]) -> &mut Self {
        let corners = [(0, 0), (0, 1), (1, 1), (1, 0)].map(|(a, b)| vec2(z[a], y[b]));
        let thinnest = width.min(z[1] - z[0]).min(y[1] - y[0]);
        let bevel = if thinnest < 3.0 { 0.0 } else { (thinnest * 0.16).min(2.0) };
        self.plate(finish, Quat::IDENTITY, &corners, [-width / 2.0, width / 2.0], bevel)
    }

    /// The left half of a view from behind, in x,y points, drawn out from `z[0]` to `z[1]`.
    pub fn bar(&mut self, finish: Finish, z: [f32; 2], bevel: f32, half: &str) -> &mut Self {
        let half = points(half);
        let mirrored = half.iter().rev().map(|point| vec2(-point.x, point.y));
        let section: Vec<Vec2> = half.iter().copied().chain(mirrored).collect();
        self.plate(finish, Quat::from_rotation_y(-FRAC_PI_2), &section, z, bevel)
    }

    /// A ring to look through, at height `y`, with these outer and inner radii.
    pub fn ring(&mut self, finish: Finish, y: f32, z: [f32; 2], radii: [f32; 2]) -> &mut Self {
        // Its two ends meet at the bottom.
        let around = |step: u8| Vec2::from_angle(TAU * (f32::from(step) / 16.02 - 0.25));
        let outer = (0..=16).map(|step| around(step) * radii[0]);
        let inner = (0..=16).rev().map(|step| around(step) * radii[1]);
        let section: Vec<Vec2> = outer.chain(inner).map(|point| point + Vec2::Y * y).collect();
        self.plate(finish, Quat::from_rotation_y(-FRAC_PI_2), &section, z, 0.0)
    }

    /// Turned about a line along the gun at height `y`, to a drawing of z,radius points.
    pub fn barrel(&mut self, finish: Finish, y: f32, outline: &str) -> &mut Self {
        self.turned(finish, Vec3::Y * y, Vec3::Z, &points(outline))
    }

    /// Turned about a line across the gun, to a drawing of x,radius points.
    pub fn knob(&mut self, finish: Finish, [z, y]: [f32; 2], outline: &str) -> &mut Self {
        self.turned(finish, vec3(0.0, y, z), Vec3::X, &points(outline))
    }

    /// Turned about an upright line, to a drawing of y,radius points.
    pub fn post(&mut self, finish: Finish, z: f32, outline: &str) -> &mut Self {
        self.turned(finish, Vec3::Z * z, Vec3::Y, &points(outline))
    }

    /// A bolt through a host that is `width` across, with a socket in each end.
    pub fn screw(&mut self, width: f32, [z, y]: [f32; 2]) -> &mut Self {
        for (finish, proud, radius) in [(STEEL, 0.6, 2.8), (HOLLOW, 0.8, 1.3)] {
            let ends = [-1.0, 1.0].map(|side| vec2(side * (width / 2.0 + proud), radius));
            self.turned(finish, vec3(0.0, y, z), Vec3::X, &ends);
        }
        self
    }

    fn plate(
        &mut self,
        finish: Finish,
        turn: Quat,
        outline: &[Vec2],
        [from, to]: [f32; 2],
        bevel: f32,
    ) -> &mut Self {
        let (outline, bevel) = match self.detail {
            Detail::Near if bevel >= 1.0 => (chamfered(outline, bevel), bevel),
            Detail::Far if bevel < 3.0 => (outline.to_vec(), 0.0),
            _ => (outline.to_vec(), bevel),
        };
        let outline: Vec<[f32; 2]> = outline.into_iter().map(Into::into).collect();
        let finish = if (self.detail, finish) == (Detail::Far, HOLLOW) { POLYMER } else { finish };
        self.aligned_mesh(turn).plate(finish, &outline, from.midpoint(to), to - from, bevel);
        self
    }

    fn turned(&mut self, finish: Finish, start: Vec3, axis: Vec3, outline: &[Vec2]) -> &mut Self {
        let sides = match self.detail {
            Detail::Near if outline.iter().any(|point| point.y > 7.0) => 20,
            Detail::Near => 10,
            Detail::Far => 8,
        };
        let outline: Vec<[f32; 2]> = outline.iter().map(|&point| point.into()).collect();
        self.aligned_mesh(Quat::IDENTITY).turned(
            finish,
            start.into(),
            axis.into(),
            sides,
            &outline,
        );
        self
    }

    fn aligned_mesh(&mut self, turn: Quat) -> &mut Mesh {
        let joint = if self.detail == Detail::Near { self.part as usize } else { 0 };
        let frame =
            Affine3A::from_scale_rotation_translation(Vec3::splat(MM), turn, self.shift * MM);
        self.mesh.on(joint, frame)
    }
}

fn points(drawing: &str) -> Vec<Vec2> {
    let point = |text: &str| {
        let (a, b) = text.split_once(',')?;
        Some(vec2(a.parse().ok()?, b.parse().ok()?))
    };
    let checked = |text| point(text).unwrap_or_else(|| panic!("no point at {text} in {drawing}"));
    drawing.split_whitespace().map(checked).collect()
}

/// Cuts off each sharp corner, so that it catches the light. The cut outlasts a chamfer of `bevel`.
fn chamfered(outline: &[Vec2], bevel: f32) -> Vec<Vec2> {
    let count = outline.len();
    let corner = |index: usize| {
        let [before, at, after] = [count - 1, 0, 1].map(|offset| outline[(index + offset) % count]);
        let is_sharp = (at - before).angle_to(after - at).abs() > 0.9;
        let cut = bevel * 0.7;
        if is_sharp && at.distance(before).min(at.distance(after)) > cut * 2.5 {
            vec![at.move_towards(before, cut), at.move_towards(after, cut)]
        } else {
            vec![at]
        }
    };
    (0..count).flat_map(corner).collect()
}
