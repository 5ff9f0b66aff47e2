//! The SMG and the pickups.

use glam::{Vec3, vec3};

use super::glb::{self, Joint};
use super::mesh::{Finish, Mesh};

/// From the middle of the grip.
pub const GUN_MUZZLE: Vec3 = vec3(0.0, 0.085, 0.37);
pub const FOREGRIP: Vec3 = vec3(0.0, 0.03, 0.16);

const STEEL: Finish = Finish::STEEL;
const RUBBER: Finish = Finish::RUBBER;
const WHITE: Finish = Finish::paint("white", [0.75, 0.77, 0.78]);
const BLUE: Finish = Finish::paint("blue", [0.02, 0.25, 0.7]);

pub fn models() -> [(&'static str, Vec<u8>); 3] {
    let root = Joint { name: "root", parent: None, at: Vec3::ZERO };
    let muzzle = Joint { name: "muzzle", parent: Some(0), at: GUN_MUZZLE };
    [
        ("smg", glb::write(&gun_in_hands(), &[root, muzzle], &[])),
        ("health", glb::write(&health(), &[root], &[])),
        ("ammo", glb::write(&ammo(), &[root], &[])),
    ]
}

pub fn gun(mesh: &mut Mesh, shroud: Finish, light: Finish) {
    let bore = GUN_MUZZLE.y;
    mesh.block(STEEL, [0.0, 0.08, 0.05], [0.046, 0.062, 0.26])
        .wedge(shroud, [0.0, 0.08, 0.2], [0.056, 0.066, 0.17], 0.85, 0.0)
        .tube(RUBBER, [0.0, bore, 0.27], [0.0, bore, 0.33], 0.011)
        .tube(STEEL, [0.0, bore, 0.32], GUN_MUZZLE.into(), 0.017)
        .wedge(RUBBER, [0.0, 0.0, 0.0], [0.034, 0.115, 0.046], 1.0, 16.0)
        .wedge(RUBBER, [0.0, -0.02, 0.1], [0.026, 0.16, 0.044], 1.0, -8.0)
        .tube(STEEL, [0.0, 0.088, -0.07], [0.0, 0.088, -0.17], 0.011)
        .wedge(RUBBER, [0.0, 0.065, -0.175], [0.034, 0.095, 0.03], 0.8, 0.0)
        .block(RUBBER, [0.0, 0.114, 0.09], [0.02, 0.012, 0.3])
        .block(RUBBER, [0.0, 0.13, 0.255], [0.006, 0.03, 0.012])
        .block(light, [0.0, 0.085, 0.02], [0.048, 0.006, 0.08]);
}

/// With the fine detail and the arms that only its holder sees.
fn gun_in_hands() -> Mesh {
    let (mut mesh, light) = (Mesh::default(), Finish::light("light", [0.1, 0.75, 1.0]));
    gun(&mut mesh, WHITE, light);
    for notch in 0..10_u8 {
        mesh.block(STEEL, [0.0, 0.121, 0.02 + 0.022 * f32::from(notch)], [0.023, 0.005, 0.01]);
    }
    for vent in 0..4_u8 {
        mesh.wedge(
            RUBBER,
            [0.0, 0.092, 0.16 + 0.027 * f32::from(vent)],
            [0.0565, 0.022, 0.01],
            1.0,
            25.0,
        );
    }
    for x in [-0.011, 0.011] {
        mesh.block(RUBBER, [x, 0.13, -0.035], [0.007, 0.026, 0.016]);
    }
    mesh.block(light, [0.0, 0.144, 0.252], [0.004, 0.004, 0.01])
        .tube(RUBBER, [0.02, 0.098, 0.085], [0.045, 0.098, 0.085], 0.006)
        .block(BLUE, [0.0, 0.08, 0.124], [0.058, 0.068, 0.012]);

    for (hand, elbow) in [
        (FOREGRIP + vec3(0.008, 0.0, 0.04), vec3(0.2, -0.17, -0.06)),
        (Vec3::ZERO, vec3(-0.1, -0.16, -0.26)),
    ] {
        let arm = |share: f32| hand.lerp(elbow, share).into();
        mesh.block(RUBBER, hand.into(), [0.06, 0.05, 0.085])
            .tube(RUBBER, arm(0.0), arm(0.25), 0.026)
            .tube(BLUE, arm(0.2), arm(0.28), 0.035)
            .tube(WHITE, arm(0.28), arm(1.2), 0.039);
    }
    for finger in 0..4_u8 {
        mesh.wedge(
            RUBBER,
            [0.033, 0.058, 0.172 + 0.02 * f32::from(finger)],
            [0.016, 0.044, 0.018],
            1.0,
            15.0,
        );
    }
    mesh
}

fn health() -> Mesh {
    let (mut mesh, light) = (Mesh::default(), Finish::light("light", [0.08, 0.8, 0.2]));
    mesh.block(WHITE, [0.0, 0.19, 0.0], [0.46, 0.36, 0.18])
        .block(RUBBER, [0.0, 0.19, 0.0], [0.48, 0.38, 0.04])
        .block(RUBBER, [0.0, 0.4, 0.0], [0.18, 0.04, 0.04])
        .block(light, [0.0, 0.19, 0.0], [0.22, 0.07, 0.2])
        .block(light, [0.0, 0.19, 0.0], [0.07, 0.22, 0.2]);
    mesh
}

fn ammo() -> Mesh {
    let (mut mesh, light) = (Mesh::default(), Finish::light("light", [0.9, 0.55, 0.05]));
    mesh.block(STEEL, [0.0, 0.13, 0.0], [0.48, 0.26, 0.22]).block(
        RUBBER,
        [0.0, 0.27, 0.0],
        [0.5, 0.06, 0.24],
    );
    for x in [-0.09, 0.0, 0.09] {
        mesh.block(light, [x, 0.13, 0.0], [0.04, 0.14, 0.24]);
    }
    mesh
}
