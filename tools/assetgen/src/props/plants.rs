//! Trees, bushes, grass and creepers.

use std::f32::consts::TAU;

use fastrand::Rng;
use glam::{Affine3A, Quat, Vec3, vec3};

use super::{Maker, WOOD, Y};
use crate::mesh::{Finish, Mesh};

const NEEDLES: Finish = leaf("needles", [0.035, 0.11, 0.05]);
const LEAVES: [Finish; 2] = [leaf("leaves", [0.09, 0.2, 0.035]), leaf("young", [0.2, 0.3, 0.05])];
const SNOW: Finish = leaf("snow", [0.75, 0.8, 0.88]);

pub const ALL: [(&str, Maker); 6] = [
    ("pine", |mesh| pine(mesh, None)),
    ("pine_snowy", |mesh| pine(mesh, Some(SNOW))),
    ("tree", tree),
    ("bush", |mesh| crown(mesh, Vec3::Y * 0.3, vec3(0.55, 0.3, 0.55), 0.42, 7)),
    ("grass", grass),
    ("creeper", creeper),
];

const fn leaf(name: &'static str, colour: [f32; 3]) -> Finish {
    Finish { roughness: 0.9, ..Finish::paint(name, colour) }
}

/// From -1 to 1 on each axis.
fn scatter(random: &mut Rng) -> Vec3 {
    vec3(random.f32(), random.f32(), random.f32()) * 2.0 - 1.0
}

/// Its boughs are over a head.
fn pine(mesh: &mut Mesh, cap: Option<Finish>) {
    mesh.turned(WOOD, [0.0; 3], Y, 7, &[[-0.6, 0.3], [0.4, 0.21], [7.0, 0.05]]);
    let mut random = Rng::with_seed(1);
    for tier in (0..6_u8).map(f32::from) {
        let (foot, radius) = (2.1 + tier, 1.9 - 0.28 * tier);
        let reaches: Vec<f32> =
            (0..14).map(|tip| [1.0, 0.62][tip % 2] * (0.85 + 0.3 * random.f32())).collect();
        let ring = |share: f32, up: f32| {
            let tip = |(reach, index): (&f32, u8)| {
                let (sin, cos) = (TAU * f32::from(index) / 14.0 + tier).sin_cos();
                vec3(cos, 0.0, sin) * radius * reach * share + Vec3::Y * (up - 0.45 * reach * share)
            };
            reaches.iter().zip(0..).map(tip).collect()
        };
        mesh.loft(
            NEEDLES,
            Quat::IDENTITY,
            Vec3::Y * foot,
            &[ring(0.1, 0.3), ring(1.0, 0.3), ring(0.04, 1.8)],
        );
        if let Some(cap) = cap {
            mesh.loft(cap, Quat::IDENTITY, Vec3::Y * foot, &[ring(0.76, 0.7), ring(0.05, 1.86)]);
        }
    }
}

fn tree(mesh: &mut Mesh) {
    mesh.turned(WOOD, [0.0; 3], Y, 7, &[[-0.3, 0.34], [0.4, 0.22], [2.2, 0.18]]);
    for bough in [[0.6, 1.0, 0.1], [-0.4, 1.0, 0.5], [-0.2, 1.0, -0.6]] {
        mesh.turned(WOOD, [0.0, 1.9, 0.0], bough, 5, &[[0.0, 0.14], [1.8, 0.05]]);
    }
    crown(mesh, Vec3::Y * 3.8, vec3(1.5, 0.8, 1.5), 0.95, 14);
}

/// Lumps of leaves, spread round a middle.
fn crown(mesh: &mut Mesh, middle: Vec3, spread: Vec3, radius: f32, lumps: usize) {
    let mut random = Rng::with_seed(2);
    for lump in 0..lumps {
        let at = middle + scatter(&mut random) * spread;
        let rings = [(-0.7, 0.5), (-0.15, 1.0), (0.4, 0.85), (0.8, 0.3)].map(|(up, width)| {
            let corner = |index: u8| {
                let (sin, cos) = (TAU * f32::from(index) / 6.0).sin_cos();
                (vec3(cos * width, up, sin * width) + 0.18 * scatter(&mut random)) * radius
            };
            (0..6).map(corner).collect()
        });
        mesh.loft(LEAVES[lump % 2], Quat::IDENTITY, at, &rings);
    }
}

fn grass(mesh: &mut Mesh) {
    let mut random = Rng::with_seed(3);
    for blade in 0..26 {
        let foot = scatter(&mut random).with_y(0.0) * 0.4;
        let lean = foot * 0.8 + scatter(&mut random) * 0.2 + Vec3::Y;
        mesh.turned(
            LEAVES[blade % 2],
            foot.into(),
            lean.into(),
            3,
            &[[0.0, 0.035], [0.25 + 0.3 * random.f32(), 0.002]],
        );
    }
}

/// It hangs down a wall for up to 3 m, and is 2 m wide.
fn creeper(mesh: &mut Mesh) {
    let mut random = Rng::with_seed(4);
    for strand in (0..9_u8).map(|strand| f32::from(strand) * 0.25 - 1.0) {
        let length = (1.0 + 2.0 * random.f32()) * (1.0 - 0.4 * strand.abs());
        for index in 0..(length / 0.13) as usize {
            let at = vec3(strand, -0.13 * index as f32, 0.14)
                + scatter(&mut random) * vec3(0.11, 0.04, 0.06);
            let turn =
                Quat::from_scaled_axis(scatter(&mut random) * 0.5) * Quat::from_rotation_z(0.8);
            mesh.on(0, Affine3A::from_rotation_translation(turn, at)).pane(
                LEAVES[random.usize(..3) / 2],
                [0.0; 3],
                [0.19, 0.19],
            );
        }
    }
}
