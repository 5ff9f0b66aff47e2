//! The dropship, a lorry and a boat. Each points along +Z.

use std::f32::consts::{FRAC_PI_2, TAU};

use glam::{Affine3A, Quat, Vec3, vec3};

use super::{BLUE, GREEN, GREY, Maker, RUBBER, SCREEN, STEEL, WHITE, WOOD, X, YELLOW, Z};
use crate::mesh::{Finish, Mesh};

const GLASS: Finish =
    Finish { roughness: 0.1, metallic: 0.6, ..Finish::paint("glass", [0.03, 0.08, 0.12]) };
const SOOT: Finish = Finish { roughness: 0.9, ..Finish::paint("soot", [0.035, 0.033, 0.03]) };
const JET: Finish = Finish::light("jet", [0.2, 0.7, 1.4]);

pub const ALL: [(&str, Maker); 5] = [
    ("ship", |mesh| ship(mesh, [WHITE, BLUE, JET])),
    ("ship_enemy", |mesh| ship(mesh, [GREY, YELLOW, RUBBER])),
    ("ship_burnt", |mesh| ship(mesh, [SOOT, GREY, RUBBER])),
    ("seats", seats),
    ("lorry", lorry),
];

/// A rounded body. Each section is its Z, the X and Y of its middle, and half its width and its height.
fn fairing(mesh: &mut Mesh, finish: Finish, sections: &[[f32; 5]]) {
    let ring = |&[z, x, y, width, height]: &[f32; 5]| {
        let square = |value: f32| value.signum() * value.abs().powf(0.55);
        let angles = (0..16_u8).map(|step| (TAU * (f32::from(step) + 0.5) / 16.0).sin_cos());
        angles
            .map(|(sin, cos)| vec3(x + square(cos) * width, z, square(sin) * height - y))
            .collect()
    };
    mesh.loft(
        finish,
        Quat::from_rotation_x(FRAC_PI_2),
        Vec3::ZERO,
        &Vec::from_iter(sections.iter().map(ring)),
    );
}

/// A skin for the brushes of its cabin, which is open at the back.
fn ship(mesh: &mut Mesh, [hull, livery, jet]: [Finish; 3]) {
    fairing(
        mesh,
        hull,
        &[
            [3.02, 0.0, 2.2, 2.2, 1.95],
            [4.6, 0.0, 2.05, 2.0, 1.7],
            [6.4, 0.0, 1.55, 1.35, 1.0],
            [7.5, 0.0, 1.25, 0.6, 0.4],
        ],
    );
    fairing(
        mesh,
        GLASS,
        &[[3.9, 0.0, 3.1, 1.5, 0.9], [5.2, 0.0, 2.8, 1.4, 0.85], [6.6, 0.0, 2.0, 0.8, 0.45]],
    );
    fairing(
        mesh,
        livery,
        &[
            [-7.6, 0.0, 4.5, 0.7, 0.22],
            [-3.6, 0.0, 4.05, 2.05, 0.52],
            [2.2, 0.0, 4.1, 2.05, 0.58],
            [4.0, 0.0, 3.7, 1.2, 0.2],
        ],
    );
    mesh.tube(STEEL, [0.0, 4.4, 1.0], [0.0, 9.8, 0.2], 0.03).tube(
        STEEL,
        [0.0, 0.6, 6.0],
        [0.0, 0.6, 8.0],
        0.09,
    );
    for side in [1.0, -1.0] {
        mesh.on(0, Affine3A::from_scale(vec3(side, 1.0, 1.0)));
        fairing(
            mesh,
            hull,
            &[
                [-3.6, 1.85, 3.3, 0.2, 0.5],
                [-2.5, 1.95, 2.1, 0.36, 1.75],
                [3.1, 1.95, 2.1, 0.36, 1.75],
            ],
        );
        fairing(
            mesh,
            livery,
            &[
                [-2.6, 2.3, 0.9, 0.15, 0.2],
                [-1.8, 2.4, 0.9, 0.45, 0.5],
                [2.4, 2.4, 0.9, 0.45, 0.5],
                [3.8, 2.0, 1.0, 0.1, 0.15],
            ],
        );
        mesh.plate(hull, &[[-5.2, 4.3], [-7.3, 4.5], [-8.3, 7.0], [-7.3, 7.0]], 0.9, 0.16, 0.05)
            .plate(
                livery,
                &[[-6.75, 6.2], [-8.0, 6.2], [-8.35, 7.05], [-7.3, 7.05]],
                0.9,
                0.2,
                0.05,
            )
            .turned(
                livery,
                [6.3, 3.6, 0.0],
                Z,
                16,
                &[[-2.2, 0.7], [-1.2, 1.0], [1.8, 1.05], [2.6, 0.9], [2.6, 0.75], [2.0, 0.7]],
            )
            .turned(STEEL, [6.3, 3.6, 0.0], Z, 16, &[[-2.9, 0.55], [-2.1, 0.72]])
            .turned(hull, [6.3, 3.6, 0.0], Z, 16, &[[0.6, 1.08], [1.3, 1.08]])
            .turned(RUBBER, [6.3, 3.6, 0.0], Z, 16, &[[2.0, 0.74], [2.1, 0.3], [2.7, 0.04]])
            .turned(jet, [6.3, 3.6, 0.0], Z, 16, &[[-2.95, 0.4], [-2.9, 0.48]])
            .block(RUBBER, [2.4, 0.08, 0.3], [0.35, 0.16, 5.6]);
        for z in [-1.5, 0.2, 1.9] {
            mesh.turned(GLASS, [2.25, 2.6, z], X, 12, &[[0.0, 0.36], [0.09, 0.3]]).tube(
                STEEL,
                [2.4, 0.1, z],
                [2.4, 0.7, z],
                0.09,
            );
        }
        let flat = Affine3A::from_scale(vec3(side, 1.0, 1.0))
            * Affine3A::from_rotation_translation(
                Quat::from_rotation_z(-FRAC_PI_2),
                Vec3::Y * 3.85,
            );
        mesh.on(0, flat).plate(
            hull,
            &[[-2.2, 1.8], [2.2, 1.8], [1.1, 5.6], [-1.2, 5.6]],
            0.0,
            0.3,
            0.1,
        );
    }
}

/// One side of the ship's cabin.
fn seats(mesh: &mut Mesh) {
    for x in [-1.5, -0.5, 0.5, 1.5] {
        mesh.block(BLUE, [x, 0.45, 0.25], [0.7, 0.12, 0.45])
            .block(BLUE, [x, 0.95, 0.07], [0.7, 0.85, 0.12])
            .block(RUBBER, [x, 1.5, 0.09], [0.35, 0.22, 0.14]);
        for strap in [-0.16, 0.16] {
            mesh.pane(YELLOW, [x + strap, 0.95, 0.135], [0.06, 0.8]);
        }
    }
    mesh.pane(SCREEN, [0.0, 2.3, 0.02], [4.2, 0.06]).tube(
        YELLOW,
        [-2.1, 2.1, 0.3],
        [2.1, 2.1, 0.3],
        0.03,
    );
}

/// A flat lorry, 6 m long, which has lost a wheel.
fn lorry(mesh: &mut Mesh) {
    mesh.plate(
        GREEN,
        &[[1.0, 0.6], [3.0, 0.6], [3.0, 1.55], [2.55, 2.6], [1.0, 2.6]],
        0.0,
        2.2,
        0.1,
    )
    .plate(GLASS, &[[1.5, 1.7], [2.97, 1.7], [2.64, 2.42], [1.5, 2.42]], 0.0, 2.24, 0.12)
    .block(STEEL, [0.0, 0.7, 0.0], [1.6, 0.5, 5.8])
    .block(STEEL, [0.0, 0.65, 3.05], [2.3, 0.3, 0.2])
    .block(WOOD, [0.0, 1.05, -1.05], [2.3, 0.14, 3.9])
    .block(GREY, [0.1, 1.6, -0.3], [1.7, 1.0, 1.9]);
    for x in [-1.0, 1.0] {
        mesh.block(GREEN, [1.12 * x, 1.35, -1.05], [0.06, 0.5, 3.9]).tube(
            WHITE,
            [0.8 * x, 1.1, 2.95],
            [0.8 * x, 1.1, 3.04],
            0.14,
        );
    }
    for [x, z] in [[-1.0, 2.0], [1.0, 2.0], [-1.0, -1.2], [1.0, -1.2], [-1.0, -2.3]] {
        mesh.tube(RUBBER, [0.75 * x, 0.5, z], [1.17 * x, 0.5, z], 0.5).tube(
            GREY,
            [x, 0.5, z],
            [1.19 * x, 0.5, z],
            0.26,
        );
    }
    mesh.tube(RUBBER, [2.0, 0.0, -2.6], [2.0, 0.38, -2.6], 0.5);
}
