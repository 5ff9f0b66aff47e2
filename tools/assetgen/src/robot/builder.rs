//! The shapes that robots are made of. Sizes are in centimetres: x from the joint that a part is on,
//! y from the ground, and z from the spine.

use std::f32::consts::TAU;

use glam::{Affine3A, FloatExt, Quat, Vec3, vec3};

use crate::glb::Joint;
use crate::mesh::{Finish, Mesh};

const CM: f32 = 0.01;
/// How much is taken off each edge of a plate, in centimetres.
const BEVEL: f32 = 0.55;

/// The left half of a cross-section, from back to front: (x, z) in shares of its extent.
pub type Profile = &'static [[f32; 2]];

pub const SQUARE: Profile = &[[1.0, -1.0], [1.0, 1.0]];
pub const OCTAGON: Profile = &[[0.55, -1.0], [1.0, -0.5], [1.0, 0.5], [0.55, 1.0]];
/// With a ridge down its front, or a narrow flat there.
pub const KEEL: Profile = &[[0.7, -1.0], [1.0, -0.4], [0.92, 0.45], [0.0, 1.0]];
pub const PROW: Profile = &[[0.85, -1.0], [1.0, 0.1], [0.5, 1.0]];
pub const STERN: Profile = &[[0.6, -1.0], [1.0, -0.1], [0.9, 1.0]];
const OVAL: Profile = &[
    [0.25, -1.0],
    [0.68, -0.88],
    [0.93, -0.58],
    [1.0, 0.0],
    [0.93, 0.58],
    [0.68, 0.88],
    [0.25, 1.0],
];

/// A height, and there the middle's x, half the width, and the z of the back and of the front.
pub type Section = [f32; 5];

pub struct RobotBuilder<'a> {
    pub mesh: Mesh,
    skeleton: &'a [Joint],
    joint: usize,
    /// 1 for the left side, and -1 for its mirror image.
    side: f32,
    tilt: Affine3A,
}

impl<'a> RobotBuilder<'a> {
    pub fn new(skeleton: &'a [Joint]) -> Self {
        Self { mesh: Mesh::default(), skeleton, joint: 0, side: 1.0, tilt: Affine3A::IDENTITY }
    }

    /// What follows moves with `joint`.
    pub fn on(&mut self, joint: usize) -> &mut Self {
        self.joint = joint;
        self
    }

    /// Builds on the left, as side 0, and then mirrors that as side 1.
    pub fn both(&mut self, build: impl Fn(&mut Self, usize)) -> &mut Self {
        for (index, side) in [1.0, -1.0].into_iter().enumerate() {
            self.side = side;
            build(self, index);
        }
        self.side = 1.0;
        self
    }

    /// Builds with the origin moved to `pivot`, and turned.
    pub fn tilted(&mut self, pivot: [f32; 3], turn: Quat, build: impl Fn(&mut Self)) -> &mut Self {
        let outer = self.tilt;
        self.tilt *= Affine3A::from_rotation_translation(turn, Vec3::from(pivot) * CM);
        build(self);
        self.tilt = outer;
        self
    }

    /// Flat facets through `sections`, from the bottom up, with every edge bevelled.
    pub fn armour(&mut self, finish: Finish, profile: Profile, sections: &[Section]) -> &mut Self {
        let inset = |[y, x, half, back, front]: Section| {
            let by = BEVEL.min(half / 3.0).min((front - back) / 6.0);
            [y, x, half - by, back + by, front - by]
        };
        let mut bevelled = vec![inset(sections[0])];
        for [low, high] in sections.array_windows() {
            let share = (BEVEL / (high[0] - low[0])).min(0.3);
            let at = |t: f32| std::array::from_fn(|field| low[field].lerp(high[field], t));
            bevelled.extend([at(share), at(1.0 - share)]);
        }
        bevelled.push(inset(sections[sections.len() - 1]));
        self.skin(finish, bevelled.iter().map(|section| cut_corners(&ring(profile, section))))
    }

    /// The same with no bevels, for what is small or half hidden.
    pub fn core(&mut self, finish: Finish, profile: Profile, sections: &[Section]) -> &mut Self {
        self.skin(finish, sections.iter().map(|section| ring(profile, section)))
    }

    /// A smooth moulding.
    pub fn pod(&mut self, finish: Finish, sections: &[Section]) -> &mut Self {
        self.core(finish, OVAL, sections)
    }

    pub fn brick(&mut self, finish: Finish, [x, y, z]: [f32; 3], size: [f32; 3]) -> &mut Self {
        let half = Vec3::from(size) / 2.0;
        let ends = [y - half.y, y + half.y].map(|y| [y, x, half.x, z - half.z, z + half.z]);
        self.core(finish, SQUARE, &ends)
    }

    pub fn rod(&mut self, finish: Finish, from: [f32; 3], to: [f32; 3], radius: f32) -> &mut Self {
        self.lathe(finish, [from, to], 8, &[[0.0, radius], [1.0, radius]])
    }

    /// A rod that slides in a sleeve.
    pub fn piston(
        &mut self,
        [sleeve, rod]: [Finish; 2],
        ends: [[f32; 3]; 2],
        radius: f32,
    ) -> &mut Self {
        let middle = Vec3::from(ends[0]).lerp(ends[1].into(), 0.55).into();
        self.rod(sleeve, ends[0], middle, radius).rod(rod, middle, ends[1], radius * 0.6)
    }

    /// A hinge whose pin lies along x.
    pub fn hinge(
        &mut self,
        [drum, pin]: [Finish; 2],
        [x, y, z]: [f32; 3],
        half: f32,
        radius: f32,
    ) -> &mut Self {
        let ends = |half: f32| [[x - half, y, z], [x + half, y, z]];
        let outline = [[0.0, radius * 0.8], [0.1, radius], [0.9, radius], [1.0, radius * 0.8]];
        let [from, to] = ends(half + 0.5);
        self.lathe(drum, ends(half), 10, &outline).rod(pin, from, to, radius * 0.5)
    }

    /// Each point of `outline` is a share of the way between the ends, and a radius.
    pub fn lathe(
        &mut self,
        finish: Finish,
        ends: [[f32; 3]; 2],
        sides: u8,
        outline: &[[f32; 2]],
    ) -> &mut Self {
        let [from, to] = ends.map(|end| Vec3::from(end) * CM);
        let outline: Vec<_> = outline
            .iter()
            .map(|[share, radius]| [share * from.distance(to), radius * CM])
            .collect();
        self.framed().turned(finish, from.into(), (to - from).into(), sides, &outline);
        self
    }

    /// A thin shape that faces forward from `z`. Its corners are (x, y), anticlockwise from the front.
    pub fn decal(&mut self, finish: Finish, z: f32, corners: &[[f32; 2]]) -> &mut Self {
        let face = |z: f32| corners.iter().rev().map(|&[x, y]| vec3(x, y, z)).collect();
        self.skin(finish, [face(z - 0.3), face(z + 0.3)].into_iter())
    }

    /// A thin ring that faces forward, as two halves.
    pub fn halo(&mut self, finish: Finish, [x, y, z]: [f32; 3], radius: f32) -> &mut Self {
        for half in [0.0, 0.5] {
            let point = |step: u8, radius: f32| {
                let (sin, cos) = (TAU * (half + f32::from(step) / 12.0)).sin_cos();
                [x + cos * radius, y + sin * radius]
            };
            let inner = (0..=6).rev().map(|step| point(step, radius * 0.55));
            self.decal(
                finish,
                z,
                &(0..=6).map(|step| point(step, radius)).chain(inner).collect::<Vec<_>>(),
            );
        }
        self
    }

    fn skin(&mut self, finish: Finish, rings: impl Iterator<Item = Vec<Vec3>>) -> &mut Self {
        let rings: Vec<Vec<Vec3>> =
            rings.map(|ring| ring.iter().map(|at| at * CM).collect()).collect();
        self.framed().loft(finish, Quat::IDENTITY, Vec3::ZERO, &rings);
        self
    }

    fn framed(&mut self) -> &mut Mesh {
        let across = Affine3A::from_translation(Vec3::X * self.skeleton[self.joint].at.x);
        self.mesh
            .on(self.joint, across * Affine3A::from_scale(vec3(self.side, 1.0, 1.0)) * self.tilt)
    }
}

fn ring(profile: Profile, &[y, x, half, back, front]: &Section) -> Vec<Vec3> {
    let mirrored = profile.iter().rev().filter(|point| point[0] > 0.0).map(|&[x, z]| [-x, z]);
    let place = |[across, along]: [f32; 2]| {
        vec3(x + across * half, y, back.lerp(front, along.midpoint(1.0)))
    };
    profile.iter().copied().chain(mirrored).map(place).collect()
}

fn cut_corners(ring: &[Vec3]) -> Vec<Vec3> {
    let edges = ring.iter().zip(ring.iter().cycle().skip(1));
    let shorten = |(from, to): (&Vec3, &Vec3)| {
        let share = (BEVEL / from.distance(*to)).min(0.3);
        [from.lerp(*to, share), from.lerp(*to, 1.0 - share)]
    };
    edges.flat_map(shorten).collect()
}
