//! The robots: one skeleton, and a set of armour for each role.

mod gaits;
mod rig;

use glam::{Affine3A, Vec3};

use super::glb;
use super::mesh::{Finish, Mesh};
use rig::{ARMS, CHEST, GUN_SCALE, HEAD, HIPS, LEGS, SPINE, WEAPON, skeleton};

const STEEL: Finish = Finish::STEEL;
const RUBBER: Finish = Finish::RUBBER;

struct Livery {
    armour: Finish,
    trim: Finish,
    light: Finish,
    head: fn(&mut Mesh, &Livery),
    /// What it wears over its chest, shoulders and back.
    harness: fn(&mut Mesh, &Livery),
    /// What is added to its gun.
    gun: fn(&mut Mesh, &Livery),
    /// If not, it has gauntlets.
    is_armed: bool,
}

const GRUNT: Livery = Livery {
    armour: Finish::paint("armour", [0.5, 0.035, 0.025]),
    trim: Finish::paint("trim", [0.07, 0.07, 0.08]),
    light: Finish::light("visor", [1.0, 0.4, 0.06]),
    head: helmet,
    harness: |_, _| {},
    gun: |_, _| {},
    is_armed: true,
};

const COMPANION: Livery = Livery {
    armour: Finish::paint("armour", [0.82, 0.84, 0.85]),
    trim: Finish::paint("trim", [0.02, 0.25, 0.7]),
    light: Finish::light("visor", [0.1, 0.75, 1.0]),
    head: friendly_face,
    ..GRUNT
};

const BRAWLER: Livery = Livery {
    armour: Finish::paint("armour", [0.7, 0.36, 0.02]),
    light: Finish::light("visor", [1.0, 0.1, 0.04]),
    head: horned_head,
    is_armed: false,
    ..GRUNT
};

const HEAVY: Livery = Livery {
    armour: Finish::paint("armour", [0.075, 0.08, 0.09]),
    trim: Finish::paint("trim", [0.5, 0.035, 0.025]),
    head: bucket_head,
    harness: plating,
    gun: twin_barrels,
    ..GRUNT
};

const SNIPER: Livery = Livery {
    armour: Finish::paint("armour", [0.16, 0.2, 0.09]),
    light: Finish::light("visor", [1.0, 0.05, 0.03]),
    head: hooded_head,
    harness: cape,
    gun: long_barrel,
    ..GRUNT
};

pub fn models() -> [(&'static str, Vec<u8>); 5] {
    [
        ("grunt", GRUNT),
        ("companion", COMPANION),
        ("brawler", BRAWLER),
        ("heavy", HEAVY),
        ("sniper", SNIPER),
    ]
    .map(|(name, livery)| {
        (name, glb::write(&robot(&livery), &skeleton(), &gaits::clips(livery.is_armed)))
    })
}

fn robot(livery: &Livery) -> Mesh {
    let (joints, mut mesh) = (skeleton(), Mesh::default());
    // Each part is measured from its joint; the right side mirrors the left.
    let frame = |joint: usize, scale: Vec3| {
        Affine3A::from_translation(joints[joint].at) * Affine3A::from_scale(scale)
    };
    let Livery { armour, trim, light, .. } = *livery;

    mesh.on(HIPS, frame(HIPS, Vec3::ONE))
        .wedge(trim, [0.0, 0.0, 0.0], [0.3, 0.15, 0.2], 0.7, 0.0)
        .wedge(armour, [0.0, -0.04, 0.1], [0.13, 0.17, 0.04], 0.6, 8.0);
    mesh.on(SPINE, frame(SPINE, Vec3::ONE))
        .tube(RUBBER, [0.0, -0.04, 0.0], [0.0, 0.16, 0.0], 0.085)
        .block(STEEL, [0.0, 0.02, 0.02], [0.19, 0.045, 0.17])
        .block(STEEL, [0.0, 0.08, 0.02], [0.22, 0.045, 0.18]);
    mesh.on(CHEST, frame(CHEST, Vec3::ONE))
        .wedge(trim, [0.0, 0.1, 0.0], [0.4, 0.3, 0.25], 0.68, 0.0)
        .wedge(armour, [0.0, 0.125, 0.105], [0.37, 0.24, 0.1], 0.7, 8.0)
        .block(light, [0.0, 0.17, 0.16], [0.1, 0.022, 0.02])
        .wedge(armour, [0.0, 0.11, -0.17], [0.28, 0.3, 0.13], 0.8, 0.0)
        .block(light, [0.0, 0.13, -0.232], [0.025, 0.16, 0.02])
        .tube(STEEL, [0.1, 0.24, -0.18], [0.11, 0.52, -0.21], 0.008)
        .tube(RUBBER, [0.0, 0.22, 0.0], [0.0, 0.33, 0.01], 0.05);
    (livery.harness)(&mut mesh, livery);
    (livery.head)(mesh.on(HEAD, frame(HEAD, Vec3::ONE)), livery);
    if livery.is_armed {
        mesh.on(WEAPON, frame(WEAPON, Vec3::splat(GUN_SCALE)));
        (livery.gun)(&mut mesh, livery);
    }

    for (side, mirror) in [Vec3::ONE, Vec3::new(-1.0, 1.0, 1.0)].into_iter().enumerate() {
        let (arm, leg) = (ARMS[side], LEGS[side]);
        mesh.on(arm, frame(arm, mirror))
            .wedge(armour, [0.02, -0.01, 0.0], [0.15, 0.16, 0.18], 0.85, 0.0)
            .tube(STEEL, [0.0, -0.05, 0.0], [0.0, -0.27, 0.0], 0.04);
        mesh.on(arm + 1, frame(arm + 1, mirror))
            .tube(RUBBER, [-0.05, 0.0, 0.0], [0.05, 0.0, 0.0], 0.048)
            .wedge(armour, [0.0, -0.15, 0.0], [0.105, 0.22, 0.11], 0.72, 0.0);
        mesh.on(arm + 2, frame(arm + 2, mirror)).block(RUBBER, [0.0, 0.0, 0.0], [0.08, 0.09, 0.1]);
        if !livery.is_armed {
            mesh.on(arm, frame(arm, mirror)).wedge(
                armour,
                [0.05, 0.03, 0.0],
                [0.23, 0.2, 0.26],
                0.75,
                0.0,
            );
            mesh.on(arm + 1, frame(arm + 1, mirror))
                .wedge(STEEL, [0.0, -0.27, 0.0], [0.15, 0.22, 0.16], 1.3, 0.0)
                .block(light, [0.0, -0.3, 0.0], [0.19, 0.02, 0.2]);
        }
        mesh.on(leg, frame(leg, mirror))
            .tube(STEEL, [-0.05, 0.0, 0.0], [0.07, 0.0, 0.0], 0.065)
            .wedge(trim, [0.0, -0.22, 0.0], [0.14, 0.34, 0.15], 0.7, 0.0)
            .wedge(armour, [0.015, -0.19, 0.045], [0.15, 0.27, 0.11], 0.78, 3.0);
        mesh.on(leg + 1, frame(leg + 1, mirror))
            .tube(RUBBER, [-0.06, 0.0, 0.0], [0.06, 0.0, 0.0], 0.055)
            .block(trim, [0.0, -0.01, 0.06], [0.1, 0.11, 0.05])
            .wedge(armour, [0.0, -0.21, 0.0], [0.135, 0.3, 0.15], 0.65, 0.0)
            .tube(STEEL, [0.0, -0.3, 0.0], [0.0, -0.42, 0.0], 0.032);
        mesh.on(leg + 2, frame(leg + 2, mirror))
            .block(RUBBER, [0.0, -0.06, 0.04], [0.125, 0.04, 0.27])
            .wedge(trim, [0.0, -0.02, 0.04], [0.095, 0.07, 0.17], 1.25, 8.0);
    }
    mesh
}

/// A heavy brow over one slit.
fn helmet(mesh: &mut Mesh, livery: &Livery) {
    mesh.wedge(livery.trim, [0.0, 0.09, 0.01], [0.19, 0.17, 0.21], 0.72, 0.0)
        .wedge(livery.armour, [0.0, 0.175, 0.015], [0.19, 0.085, 0.24], 1.15, 9.0)
        .block(livery.light, [0.0, 0.1, 0.1], [0.15, 0.028, 0.035])
        .tube(STEEL, [-0.108, 0.1, -0.01], [0.108, 0.1, -0.01], 0.04);
}

/// A screen with two round eyes.
fn friendly_face(mesh: &mut Mesh, livery: &Livery) {
    mesh.wedge(livery.armour, [0.0, 0.12, 0.0], [0.24, 0.2, 0.21], 0.9, 0.0)
        .block(RUBBER, [0.0, 0.12, 0.095], [0.185, 0.12, 0.03])
        .tube(livery.trim, [-0.135, 0.12, 0.0], [0.135, 0.12, 0.0], 0.055);
    for x in [-0.045, 0.045] {
        mesh.tube(livery.light, [x, 0.125, 0.1], [x, 0.125, 0.116], 0.024);
    }
}

/// Low and wide, with one eye.
fn horned_head(mesh: &mut Mesh, livery: &Livery) {
    mesh.wedge(livery.trim, [0.0, 0.08, 0.02], [0.17, 0.16, 0.21], 1.3, 0.0).tube(
        livery.light,
        [0.0, 0.09, 0.11],
        [0.0, 0.09, 0.15],
        0.035,
    );
    for x in [-0.085, 0.085] {
        mesh.wedge(livery.armour, [x, 0.17, 0.05], [0.025, 0.17, 0.04], 2.0, 25.0);
    }
}

/// Sunk between its shoulders, with two slits.
fn bucket_head(mesh: &mut Mesh, livery: &Livery) {
    mesh.wedge(livery.armour, [0.0, 0.09, 0.01], [0.23, 0.24, 0.25], 1.1, 0.0)
        .block(livery.light, [0.0, 0.13, 0.13], [0.16, 0.022, 0.02])
        .block(livery.light, [0.0, 0.08, 0.135], [0.022, 0.1, 0.02]);
}

fn plating(mesh: &mut Mesh, livery: &Livery) {
    mesh.wedge(livery.armour, [0.0, 0.08, 0.0], [0.46, 0.4, 0.38], 0.75, 0.0).block(
        livery.trim,
        [0.0, 0.14, 0.19],
        [0.3, 0.07, 0.03],
    );
    for side in [-1.0, 1.0] {
        mesh.wedge(livery.trim, [0.31 * side, 0.26, 0.0], [0.22, 0.2, 0.3], 1.25, 0.0).tube(
            STEEL,
            [0.11 * side, -0.12, -0.27],
            [0.11 * side, 0.34, -0.27],
            0.085,
        );
    }
}

fn twin_barrels(mesh: &mut Mesh, _: &Livery) {
    for x in [-0.024, 0.024] {
        mesh.tube(STEEL, [x, 0.085, 0.1], [x, 0.085, 0.37], 0.028);
    }
}

/// A peaked hood over one large lens.
fn hooded_head(mesh: &mut Mesh, livery: &Livery) {
    mesh.wedge(livery.armour, [0.0, 0.12, -0.01], [0.13, 0.24, 0.24], 1.6, -8.0)
        .tube(RUBBER, [-0.02, 0.1, 0.05], [-0.02, 0.1, 0.18], 0.05)
        .tube(livery.light, [-0.02, 0.1, 0.17], [-0.02, 0.1, 0.19], 0.036);
}

fn cape(mesh: &mut Mesh, livery: &Livery) {
    mesh.wedge(livery.armour, [0.0, -0.08, -0.27], [0.36, 0.7, 0.03], 1.3, 6.0).tube(
        STEEL,
        [-0.14, 0.24, -0.2],
        [-0.17, 0.8, -0.26],
        0.007,
    );
}

fn long_barrel(mesh: &mut Mesh, livery: &Livery) {
    mesh.tube(STEEL, [0.0, 0.085, 0.3], [0.0, 0.085, 0.68], 0.013)
        .tube(RUBBER, [0.0, 0.15, 0.0], [0.0, 0.15, 0.2], 0.024)
        .tube(livery.light, [0.0, 0.15, 0.2], [0.0, 0.15, 0.205], 0.018);
}
