//! What is thrown, launched, picked up or read.

use glam::{Affine3A, Quat, Vec3};

use super::{BLUE, GREY, Maker, RUBBER, SCREEN, STEEL, WHITE, Y, YELLOW, Z};
use crate::mesh::{Finish, Mesh};

pub const ALL: [(&str, Maker); 13] = [
    ("grenade", |mesh| grenade(mesh, STEEL, [1.0, 0.12, 0.03])),
    ("smoke", |mesh| grenade(mesh, GREY, [0.8, 0.8, 0.8])),
    ("decoy", |mesh| grenade(mesh, YELLOW, [0.1, 0.6, 1.0])),
    ("rocket", rocket),
    ("health", health),
    ("shield", shield),
    ("ammo", ammo),
    ("key", key),
    ("note", note),
    ("overcharge", |mesh| cell(mesh, [1.0, 0.1, 0.5])),
    ("haste", |mesh| cell(mesh, [1.0, 0.6, 0.02])),
    ("cloak", |mesh| cell(mesh, [0.35, 0.2, 1.0])),
    ("plating", |mesh| cell(mesh, [0.1, 0.9, 0.6])),
];

/// Larger than life, and lit, so that it can be seen coming.
fn grenade(mesh: &mut Mesh, shell: Finish, colour: [f32; 3]) {
    let light = Finish::light("light", colour);
    mesh.tube(shell, [0.0, 0.0, -0.085], [0.0, 0.0, 0.085], 0.05)
        .tube(light, [0.0, 0.0, -0.025], [0.0, 0.0, 0.025], 0.054)
        .tube(RUBBER, [0.0, 0.0, 0.08], [0.0, 0.0, 0.115], 0.025);
}

fn health(mesh: &mut Mesh) {
    let light = Finish::light("light", [0.08, 0.8, 0.2]);
    mesh.block(WHITE, [0.0, 0.19, 0.0], [0.46, 0.36, 0.18])
        .block(RUBBER, [0.0, 0.19, 0.0], [0.48, 0.38, 0.04])
        .block(RUBBER, [0.0, 0.4, 0.0], [0.18, 0.04, 0.04])
        .block(light, [0.0, 0.19, 0.0], [0.22, 0.07, 0.2])
        .block(light, [0.0, 0.19, 0.0], [0.07, 0.22, 0.2]);
}

fn shield(mesh: &mut Mesh) {
    let light = Finish::light("light", [0.15, 0.6, 1.0]);
    mesh.tube(WHITE, [0.0, 0.26, -0.05], [0.0, 0.26, 0.05], 0.24)
        .tube(RUBBER, [0.0, 0.26, -0.06], [0.0, 0.26, 0.06], 0.18)
        .tube(light, [0.0, 0.26, -0.07], [0.0, 0.26, 0.07], 0.12);
}

fn ammo(mesh: &mut Mesh) {
    let light = Finish::light("light", [0.9, 0.55, 0.05]);
    mesh.block(STEEL, [0.0, 0.13, 0.0], [0.48, 0.26, 0.22]).block(
        RUBBER,
        [0.0, 0.27, 0.0],
        [0.5, 0.06, 0.24],
    );
    for x in [-0.09, 0.0, 0.09] {
        mesh.block(light, [x, 0.13, 0.0], [0.04, 0.14, 0.24]);
    }
}

fn key(mesh: &mut Mesh) {
    let light = Finish::light("light", [0.2, 0.6, 1.0]);
    mesh.block(WHITE, [0.0, 0.35, 0.0], [0.3, 0.42, 0.03])
        .block(light, [0.0, 0.46, 0.0], [0.24, 0.1, 0.04])
        .block(RUBBER, [-0.06, 0.26, 0.0], [0.1, 0.1, 0.04]);
}

fn rocket(mesh: &mut Mesh) {
    mesh.turned(WHITE, [0.0; 3], Z, 10, &[[-0.16, 0.03], [-0.12, 0.04], [0.08, 0.04]])
        .turned(BLUE, [0.0; 3], Z, 10, &[[0.08, 0.042], [0.14, 0.036], [0.2, 0.004]])
        .block(STEEL, [0.0, 0.0, -0.12], [0.16, 0.006, 0.08])
        .block(STEEL, [0.0, 0.0, -0.12], [0.006, 0.16, 0.08]);
}

/// A tablet that leans on a stand.
fn note(mesh: &mut Mesh) {
    mesh.block(STEEL, [0.0, 0.012, -0.02], [0.2, 0.024, 0.2]);
    let lean = Affine3A::from_rotation_translation(Quat::from_rotation_x(-0.5), Vec3::Y * 0.17);
    mesh.on(0, lean).block(WHITE, [0.0; 3], [0.28, 0.36, 0.02]).pane(
        RUBBER,
        [0.0, 0.0, 0.011],
        [0.25, 0.32],
    );
    for (line, width) in [0.12, 0.21, 0.19, 0.21, 0.16, 0.08].into_iter().enumerate() {
        mesh.pane(SCREEN, [width / 2.0 - 0.105, 0.12 - 0.045 * line as f32, 0.013], [width, 0.016]);
    }
}

/// A power-up: a glowing core in a cage.
fn cell(mesh: &mut Mesh, colour: [f32; 3]) {
    mesh.turned(
        Finish::light("light", colour),
        [0.0; 3],
        Y,
        6,
        &[[0.08, 0.02], [0.24, 0.12], [0.4, 0.02]],
    )
    .turned(WHITE, [0.0; 3], Y, 12, &[[0.0, 0.12], [0.03, 0.17], [0.07, 0.17]])
    .turned(WHITE, [0.0; 3], Y, 12, &[[0.41, 0.17], [0.45, 0.17], [0.48, 0.12]]);
    for [x, z] in [[0.15, 0.0], [-0.075, 0.13], [-0.075, -0.13]] {
        mesh.tube(STEEL, [x, 0.06, z], [x, 0.42, z], 0.012);
    }
}
