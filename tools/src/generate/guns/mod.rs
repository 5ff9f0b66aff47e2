//! The guns, as their holder sees them.

use glam::{Affine3A, Vec3, vec3};

use super::glb::{self, Joint};
use super::mesh::{Finish, Mesh};

const STEEL: Finish = Finish::STEEL;
const RUBBER: Finish = Finish::RUBBER;
const WHITE: Finish = Finish::paint("white", [0.75, 0.77, 0.78]);
const BLUE: Finish = Finish::paint("blue", [0.02, 0.25, 0.7]);

/// The SMG's, from the middle of the grip.
pub const GUN_MUZZLE: Vec3 = vec3(0.0, 0.085, 0.37);
pub const FOREGRIP: Vec3 = vec3(0.0, 0.03, 0.16);

const LIGHT: Finish = Finish::light("light", [0.1, 0.75, 1.0]);
const ORANGE: Finish = Finish::paint("orange", [0.75, 0.25, 0.03]);

/// Builds a gun, and returns how far ahead its muzzle is and where the left hand holds it.
type Gunsmith = fn(&mut Mesh) -> (f32, Vec3);

pub fn models() -> [(&'static str, Vec<u8>); 4] {
    let guns: [(_, Gunsmith); 4] =
        [("pistol", pistol), ("smg", smg), ("shotgun", shotgun), ("rifle", rifle)];
    guns.map(|(name, build)| {
        let mut mesh = Mesh::default();
        let (length, left_hand) = build(&mut mesh);
        arms(mesh.on(2, Affine3A::IDENTITY), left_hand);
        let root = Joint { name: "root", parent: None, at: Vec3::ZERO };
        let muzzle = Joint { name: "muzzle", parent: Some(0), at: GUN_MUZZLE.with_z(length) };
        let hands = Joint { name: "hands", parent: Some(0), at: Vec3::ZERO };
        (name, glb::write(&mesh, &[root, muzzle, hands], &[]))
    })
}

/// The SMG without its fine detail, as a robot holds it.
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

fn smg(mesh: &mut Mesh) -> (f32, Vec3) {
    gun(mesh, WHITE, LIGHT);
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
    mesh.block(LIGHT, [0.0, 0.144, 0.252], [0.004, 0.004, 0.01])
        .tube(RUBBER, [0.02, 0.098, 0.085], [0.045, 0.098, 0.085], 0.006)
        .block(BLUE, [0.0, 0.08, 0.124], [0.058, 0.068, 0.012]);
    (GUN_MUZZLE.z, FOREGRIP + vec3(0.008, 0.0, 0.04))
}

fn pistol(mesh: &mut Mesh) -> (f32, Vec3) {
    let bore = GUN_MUZZLE.y;
    mesh.wedge(RUBBER, [0.0, 0.01, 0.0], [0.034, 0.115, 0.05], 1.0, 16.0)
        .block(STEEL, [0.0, 0.062, 0.055], [0.032, 0.022, 0.17])
        .block(WHITE, [0.0, 0.088, 0.05], [0.036, 0.034, 0.19])
        .block(BLUE, [0.0, 0.088, -0.02], [0.038, 0.028, 0.03])
        .tube(RUBBER, [0.0, bore, 0.145], [0.0, bore, 0.31], 0.019)
        .block(LIGHT, [0.0, 0.11, 0.135], [0.004, 0.008, 0.008]);
    for x in [-0.01, 0.01] {
        mesh.block(RUBBER, [x, 0.11, -0.032], [0.008, 0.012, 0.012]);
    }
    (0.31, vec3(0.028, -0.025, 0.01))
}

fn shotgun(mesh: &mut Mesh) -> (f32, Vec3) {
    let bore = GUN_MUZZLE.y;
    stock(mesh, ORANGE)
        .tube(STEEL, [0.0, bore + 0.01, 0.15], [0.0, bore + 0.01, 0.52], 0.017)
        .tube(RUBBER, [0.0, 0.058, 0.15], [0.0, 0.058, 0.47], 0.015)
        .block(LIGHT, [0.0, 0.117, 0.5], [0.005, 0.008, 0.01]);
    for rib in 0..6_u8 {
        mesh.block(ORANGE, [0.0, 0.056, 0.22 + 0.024 * f32::from(rib)], [0.054, 0.046, 0.02]);
    }
    (0.52, vec3(0.008, 0.015, 0.27))
}

fn rifle(mesh: &mut Mesh) -> (f32, Vec3) {
    let bore = GUN_MUZZLE.y;
    stock(mesh, WHITE)
        .wedge(WHITE, [0.0, 0.072, 0.27], [0.046, 0.054, 0.24], 0.8, 0.0)
        .tube(STEEL, [0.0, bore, 0.38], [0.0, bore, 0.68], 0.01)
        .block(RUBBER, [0.0, bore, 0.68], [0.03, 0.022, 0.05])
        .block(RUBBER, [0.0, 0.02, 0.09], [0.028, 0.07, 0.07])
        .block(RUBBER, [0.0, 0.12, 0.07], [0.016, 0.03, 0.07])
        .tube(STEEL, [0.0, 0.145, 0.0], [0.0, 0.145, 0.16], 0.015)
        .tube(BLUE, [0.0, 0.145, 0.15], [0.0, 0.145, 0.2], 0.022)
        .tube(RUBBER, [0.0, 0.145, -0.025], [0.0, 0.145, 0.01], 0.019)
        .tube(LIGHT, [0.0, 0.145, -0.027], [0.0, 0.145, -0.02], 0.006);
    (0.7, vec3(0.008, 0.025, 0.25))
}

/// A long gun's grip, receiver and butt.
fn stock(mesh: &mut Mesh, paint: Finish) -> &mut Mesh {
    mesh.wedge(RUBBER, [0.0, 0.0, 0.0], [0.034, 0.115, 0.046], 1.0, 16.0)
        .block(STEEL, [0.0, 0.08, 0.05], [0.05, 0.066, 0.22])
        .wedge(paint, [0.0, 0.065, -0.14], [0.04, 0.075, 0.17], 0.7, 0.0)
        .block(LIGHT, [0.0, 0.085, 0.05], [0.052, 0.006, 0.06])
}

fn arms(mesh: &mut Mesh, left_hand: Vec3) {
    for (hand, elbow) in
        [(left_hand, vec3(0.2, -0.17, -0.06)), (Vec3::ZERO, vec3(-0.1, -0.16, -0.26))]
    {
        let arm = |share: f32| hand.lerp(elbow, share).into();
        mesh.block(RUBBER, hand.into(), [0.06, 0.05, 0.085])
            .tube(RUBBER, arm(0.0), arm(0.25), 0.026)
            .tube(BLUE, arm(0.2), arm(0.28), 0.035)
            .tube(WHITE, arm(0.28), arm(1.2), 0.039);
    }
    for finger in 0..4_u8 {
        let at = left_hand + vec3(0.025, 0.028, 0.02 * f32::from(finger) - 0.028);
        mesh.wedge(RUBBER, at.into(), [0.016, 0.044, 0.018], 1.0, 15.0);
    }
}
