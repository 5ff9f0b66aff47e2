//! What a fishing village has by the water.

use std::f32::consts::{PI, TAU};

use glam::{Affine3A, Quat, Vec3, vec3};

use super::{BLUE, CARD, GREEN, GREY, Maker, RUBBER, STEEL, WHITE, WOOD, X, Y, YELLOW, Z};
use crate::mesh::{Finish, Mesh};

const RED: Finish = Finish::paint("red", [0.5, 0.06, 0.03]);
const CABIN: Finish = Finish { glow: 1.0, ..Finish::light("cabin", [1.0, 0.6, 0.2]) };
const SCALES: Finish = Finish { roughness: 0.3, ..Finish::paint("scales", [0.42, 0.52, 0.6]) };

pub const ALL: [(&str, Maker); 7] = [
    ("boat", boat),
    ("dinghy", dinghy),
    ("creels", creels),
    ("fish_tray", fish_tray),
    ("fish_rack", fish_rack),
    ("lifebuoy", lifebuoy),
    ("lighthouse", lighthouse),
];

/// The outline of a hull at one height.
fn waterline(y: f32, scale: f32) -> Vec<Vec3> {
    let half = [[1.6, -4.6], [1.9, -1.0], [1.7, 2.2], [0.9, 4.4], [0.05, 5.6]];
    let outline = half.into_iter().chain(half.into_iter().rev().map(|[x, z]| [-x, z]));
    outline.map(|[x, z]| vec3(x * scale, y, z * (0.5 + 0.5 * scale))).collect()
}

/// Planking through waterlines, each a height and a scale.
fn strake(mesh: &mut Mesh, finish: Finish, lines: &[[f32; 2]]) {
    let rings = Vec::from_iter(lines.iter().map(|&[y, scale]| waterline(y, scale)));
    mesh.loft(finish, Quat::IDENTITY, Vec3::ZERO, &rings);
}

/// A ring that faces along X or Z, of two finishes in turn.
fn ring(mesh: &mut Mesh, finishes: [Finish; 2], middle: [f32; 3], across: Vec3) {
    let point = |step: u8| {
        let (up, along) = (TAU * f32::from(step) / 8.0).sin_cos();
        (Vec3::from(middle) + (across * along + Vec3::Y * up) * 0.3).into()
    };
    for step in 0..8 {
        mesh.tube(finishes[usize::from(step % 2)], point(step), point(step + 1), 0.09);
    }
}

fn boat(mesh: &mut Mesh) {
    strake(mesh, RED, &[[-0.4, 0.55], [0.3, 0.84]]);
    strake(mesh, BLUE, &[[0.3, 0.84], [0.5, 0.9], [1.2, 1.0]]);
    strake(mesh, WHITE, &[[1.2, 1.02], [1.7, 1.05], [1.7, 0.96], [1.3, 0.94]]);
    strake(mesh, RED, &[[1.14, 1.05], [1.26, 1.06]]);
    strake(mesh, WOOD, &[[1.25, 0.95], [1.33, 0.95]]);
    mesh.wedge(WHITE, [0.0, 2.4, 1.4], [2.0, 2.2, 2.2], 0.94, 0.0)
        .block(BLUE, [0.0, 1.85, 1.4], [2.06, 1.0, 2.26])
        .block(RED, [0.0, 3.55, 1.4], [2.3, 0.12, 2.6])
        .block(WOOD, [0.35, 2.3, 0.28], [0.7, 1.9, 0.08])
        .tube(CABIN, [0.35, 2.85, 0.22], [0.35, 2.85, 0.3], 0.16)
        .tube(GREY, [-0.5, 3.6, 0.9], [-0.5, 4.5, 0.8], 0.18)
        .tube(WHITE, [-0.1, 3.85, 1.9], [0.9, 3.85, 1.9], 0.06)
        .tube(GREEN, [-0.8, 1.85, -2.2], [0.8, 1.85, -2.2], 0.42)
        .turned(WOOD, [0.0, 1.3, -0.2], Y, 6, &[[0.0, 0.1], [6.0, 0.05]])
        .tube(WOOD, [0.0, 2.6, -0.2], [0.0, 5.0, -3.8], 0.05)
        .tube(RUBBER, [0.0, 7.2, -0.2], [0.0, 1.7, 5.5], 0.015)
        .tube(RUBBER, [0.0, 7.2, -0.2], [0.0, 5.0, -3.8], 0.015)
        .ball(Finish::light("masthead", [0.3, 1.5, 0.5]), [0.0, 7.4, -0.2], 0.1);
    for step in [-0.62, 0.0, 0.62] {
        mesh.block(RUBBER, [0.0, 2.95, 1.4 + step], [1.98, 0.62, 0.56])
            .block(CABIN, [0.0, 2.95, 1.4 + step], [2.0, 0.5, 0.44])
            .block(CABIN, [step * 0.9, 2.95, 2.3], [0.44, 0.5, 0.38]);
    }
    for side in [-1.0, 1.0] {
        mesh.tube(YELLOW, [side * 0.8, 1.85, -2.2], [side * 0.88, 1.85, -2.2], 0.55);
        ring(mesh, [RED, WHITE], [side * 1.1, 2.05, 1.4], Vec3::Z);
        for [x, z] in [[1.88, -3.2], [2.08, -1.0], [1.96, 1.2]] {
            ring(mesh, [RUBBER; 2], [side * x, 1.15, z], Vec3::Z);
        }
    }
}

/// Upturned, with its oars beside it.
fn dinghy(mesh: &mut Mesh) {
    let over = Quat::from_rotation_z(PI);
    mesh.on(
        0,
        Affine3A::from_scale_rotation_translation(vec3(0.42, 0.45, 0.36), over, Vec3::Y * 0.6),
    );
    strake(mesh, RED, &[[-0.4, 0.35], [0.1, 0.72]]);
    strake(mesh, WHITE, &[[0.1, 0.76], [0.6, 0.9]]);
    strake(mesh, BLUE, &[[0.6, 0.94], [1.1, 1.0]]);
    strake(mesh, WOOD, &[[1.1, 1.05], [1.33, 1.05]]);
    mesh.block(WOOD, [0.0, -0.45, 0.3], [0.14, 0.2, 6.6]).on(0, Affine3A::IDENTITY);
    for z in [-0.5, 0.1] {
        mesh.tube(WOOD, [1.5, 0.03, z - 0.4], [0.1, 0.95, z], 0.03);
    }
}

/// Three lobster pots, with their floats.
fn creels(mesh: &mut Mesh) {
    for [x, y] in [[-0.36, 0.0], [0.36, 0.0], [0.04, 0.46]] {
        mesh.block(WOOD, [x, y + 0.03, 0.0], [0.68, 0.06, 0.9])
            .wedge(GREEN, [x, y + 0.24, 0.0], [0.6, 0.38, 0.82], 0.7, 0.0)
            .tube(RUBBER, [x, y + 0.22, -0.4], [x, y + 0.22, 0.4], 0.1);
        for z in [-0.36, 0.0, 0.36] {
            let hoop = [[-0.32, 0.05], [-0.22, 0.44], [0.22, 0.44], [0.32, 0.05]];
            for ends in hoop.array_windows() {
                let [from, to] = ends.map(|[across, up]| [x + across, y + up, z]);
                mesh.tube(CARD, from, to, 0.018);
            }
        }
    }
    mesh.ball(YELLOW, [0.85, 0.15, 0.2], 0.16).ball(RED, [-0.5, 0.6, 0.25], 0.14);
}

fn fish(mesh: &mut Mesh, nose: [f32; 3], axis: [f32; 3]) {
    let outline = [[0.0, 0.01], [0.1, 0.055], [0.25, 0.06], [0.44, 0.012], [0.54, 0.07]];
    mesh.turned(SCALES, nose, axis, 5, &outline);
}

fn fish_tray(mesh: &mut Mesh) {
    mesh.block(YELLOW, [0.0, 0.06, 0.0], [0.7, 0.12, 0.66]).block(
        WHITE,
        [0.0, 0.1, 0.0],
        [0.62, 0.06, 0.58],
    );
    for z in [-0.21, -0.07, 0.07, 0.21] {
        fish(mesh, [-0.27, 0.16, z], X);
    }
}

/// Two rows of fish, hung up to dry.
fn fish_rack(mesh: &mut Mesh) {
    for x in [-1.3, 1.3] {
        for z in [-0.45, 0.45] {
            mesh.tube(WOOD, [x, 0.0, z], [x, 2.2, -z * 0.1], 0.035);
        }
    }
    for y in [1.3, 2.0] {
        mesh.tube(WOOD, [-1.45, y, 0.0], [1.45, y, 0.0], 0.025);
        for step in -5..=5_i8 {
            fish(mesh, [0.22 * f32::from(step), y - 0.55, 0.0], Y);
        }
    }
}

fn lifebuoy(mesh: &mut Mesh) {
    mesh.block(WOOD, [0.0, 0.85, 0.0], [0.1, 1.7, 0.1]).block(
        WHITE,
        [0.0, 1.3, 0.06],
        [0.85, 0.85, 0.03],
    );
    ring(mesh, [RED, YELLOW], [0.0, 1.3, 0.14], Vec3::X);
}

fn lighthouse(mesh: &mut Mesh) {
    for band in 0..6_u8 {
        let outline = [band, band + 1].map(f32::from).map(|step| [2.6 * step, 2.6 - 0.18 * step]);
        mesh.turned([WHITE, RED][usize::from(band % 2)], [0.0; 3], Y, 14, &outline);
    }
    mesh.turned(STEEL, [0.0, 15.4, 0.0], Y, 14, &[[0.0, 1.5], [0.4, 2.3], [0.6, 2.3]])
        .turned(
            Finish::light("beacon", [3.0, 2.6, 1.7]),
            [0.0, 16.0, 0.0],
            Y,
            8,
            &[[0.0, 1.1], [1.9, 1.1]],
        )
        .turned(RED, [0.0, 17.9, 0.0], Y, 14, &[[0.0, 1.6], [1.1, 0.3], [2.0, 0.03]]);
    for [y, radius] in [[6.5, 2.2], [11.7, 1.85]] {
        for way in [X, Z].map(Vec3::from) {
            let [from, to] = [-radius, radius].map(|out| (way * out + Vec3::Y * y).into());
            mesh.tube(CABIN, from, to, 0.3);
        }
    }
}
