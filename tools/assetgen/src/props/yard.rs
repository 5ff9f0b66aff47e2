//! What stands about out of doors, and in the works.

use glam::{Affine3A, Quat, Vec3, vec3};

use super::{GREEN, GREY, Maker, RUBBER, STEEL, WHITE, WOOD, X, Y, YELLOW, Z};
use crate::mesh::{Finish, Mesh};

pub const ALL: [(&str, Maker); 9] = [
    ("sandbags", sandbags),
    ("cable", cable),
    ("spool", spool),
    ("pallet", pallet),
    ("turbine", turbine),
    ("scrap", scrap),
    ("charger", charger),
    ("bollard", |mesh| {
        mesh.turned(
            RUBBER,
            [0.0; 3],
            Y,
            10,
            &[[0.0, 0.24], [0.08, 0.16], [0.4, 0.14], [0.46, 0.24], [0.56, 0.18]],
        );
    }),
    ("cask", |mesh| {
        mesh.turned(WOOD, [0.0; 3], Y, 12, &[[0.0, 0.3], [0.3, 0.38], [0.65, 0.38], [0.95, 0.3]]);
        for height in [0.22, 0.68] {
            mesh.turned(STEEL, [0.0; 3], Y, 12, &[[height, 0.385], [height + 0.05, 0.385]]);
        }
    }),
];

/// A metre of a wall that is 40 units high.
fn sandbags(mesh: &mut Mesh) {
    let sacks = [[0.5, 0.42, 0.26], [0.38, 0.35, 0.22]]
        .map(|colour| Finish { roughness: 1.0, ..Finish::paint("sacking", colour) });
    for (row, along) in (0..5_u8).flat_map(|row| [(row, 0), (row, 1)]) {
        let at = vec3(
            f32::from(along) * 0.5 - 0.33 + 0.16 * f32::from(row % 2),
            0.12 + 0.25 * f32::from(row),
            0.0,
        );
        let squash = Affine3A::from_scale_rotation_translation(
            vec3(1.0, 0.56, 1.0),
            Quat::from_rotation_y(0.1 * f32::from((row + along) % 3) - 0.1),
            at,
        );
        mesh.on(0, squash).turned(
            sacks[usize::from((row * 2 + along) % 3 / 2)],
            [0.0; 3],
            X,
            8,
            &[[-0.3, 0.17], [-0.22, 0.28], [0.0, 0.3], [0.22, 0.28], [0.3, 0.17]],
        );
    }
}

/// Two wires that sag between the origin and a point 8 m ahead.
fn cable(mesh: &mut Mesh) {
    for (sag, radius) in [(0.6, 0.022), (0.95, 0.016)] {
        let point = |step: u8| {
            let share = f32::from(step) / 10.0;
            vec3(0.0, -4.0 * sag * share * (1.0 - share), 8.0 * share)
        };
        for [from, to] in (0..10).map(|step| [point(step), point(step + 1)]) {
            mesh.turned(
                RUBBER,
                from.into(),
                (to - from).into(),
                4,
                &[[0.0, radius], [from.distance(to), radius]],
            );
        }
    }
}

fn spool(mesh: &mut Mesh) {
    mesh.turned(RUBBER, [-0.35, 0.7, 0.0], X, 12, &[[0.0, 0.48], [0.7, 0.48]]);
    for x in [-0.42, 0.35] {
        mesh.turned(WOOD, [x, 0.7, 0.0], X, 14, &[[0.0, 0.7], [0.07, 0.7]]).tube(
            STEEL,
            [x - 0.02, 0.7, 0.0],
            [x + 0.09, 0.7, 0.0],
            0.2,
        );
        for [y, z] in [[0.25, 0.0], [1.15, 0.0], [0.7, 0.45], [0.7, -0.45]] {
            mesh.block(WHITE, [x + 0.035, y, z], [0.1, 0.08, 0.08]);
        }
    }
}

fn pallet(mesh: &mut Mesh) {
    for step in [-0.5, -0.25, 0.0, 0.25, 0.5] {
        mesh.block(WOOD, [step, 0.13, 0.0], [0.17, 0.03, 1.2]);
    }
    for z in [-0.5, 0.0, 0.5] {
        mesh.block(WOOD, [0.0, 0.06, z], [1.17, 0.11, 0.1]);
    }
}

/// It is 4 m long, and lies along Z.
fn turbine(mesh: &mut Mesh) {
    let casing = [
        [-2.0, 0.5],
        [-1.8, 1.0],
        [-0.6, 1.15],
        [-0.5, 0.8],
        [0.1, 0.8],
        [0.3, 1.2],
        [1.6, 1.2],
        [2.0, 0.6],
    ];
    mesh.turned(GREEN, [0.0, 0.9, 0.0], Z, 18, &casing);
    for z in [-1.3, 0.5, 1.0, 1.5] {
        mesh.turned(YELLOW, [0.0, 0.9, z], Z, 18, &[[0.0, 1.26], [0.08, 1.26]]);
    }
    mesh.tube(STEEL, [0.0, 1.5, -1.1], [0.0, 3.6, -1.1], 0.25).tube(
        WHITE,
        [0.6, 1.5, -0.2],
        [0.95, 1.75, -0.2],
        0.18,
    );
}

/// What is left of a robot.
fn scrap(mesh: &mut Mesh) {
    let burnt = Finish::paint("burnt", [0.07, 0.06, 0.055]);
    let mut random = fastrand::Rng::with_seed(6);
    for (finish, size) in [
        (burnt, [0.55, 0.3, 0.6]),
        (GREY, [0.25, 0.24, 0.27]),
        (burnt, [0.16, 0.15, 0.8]),
        (WHITE, [0.3, 0.05, 0.4]),
        (STEEL, [0.12, 0.12, 0.7]),
        (burnt, [0.2, 0.14, 0.5]),
        (GREY, [0.3, 0.04, 0.2]),
    ] {
        let at = vec3(random.f32() - 0.5, 0.06, random.f32() - 0.5) * 1.5;
        let turn =
            Quat::from_rotation_y(random.f32() * 6.0) * Quat::from_rotation_x(0.3 * random.f32());
        mesh.on(0, Affine3A::from_rotation_translation(turn, at)).block(
            finish,
            Vec3::ZERO.into(),
            size,
        );
    }
}

/// A glowing cell, 2.7 m tall.
fn charger(mesh: &mut Mesh) {
    mesh.turned(
        Finish { glow: 1.5, ..Finish::light("cell", [0.45, 0.15, 1.0]) },
        [0.0; 3],
        Y,
        12,
        &[[0.4, 0.42], [2.2, 0.42]],
    )
    .turned(GREY, [0.0; 3], Y, 12, &[[0.0, 0.72], [0.3, 0.7], [0.45, 0.5]])
    .turned(GREY, [0.0; 3], Y, 12, &[[2.15, 0.5], [2.3, 0.68], [2.5, 0.66], [2.7, 0.2]]);
    for height in [0.8, 1.3, 1.8] {
        mesh.turned(STEEL, [0.0; 3], Y, 12, &[[height, 0.5], [height + 0.1, 0.5]]);
    }
    for [x, z] in [[0.42, 0.42], [-0.42, 0.42], [0.42, -0.42], [-0.42, -0.42]] {
        mesh.tube(WHITE, [x, 0.3, z], [x, 2.3, z], 0.06);
    }
}
