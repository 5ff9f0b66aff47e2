//! The robots: one skeleton and one chassis, and a set of armour for each role.

mod actions;
mod builder;
mod chassis;
mod clips;
mod gaits;
mod gestures;
mod lights;
mod machines;
mod manoeuvres;
mod rig;
mod roles;

use super::glb;
use super::mesh::Finish;
use builder::RobotBuilder;

/// The chassis, and the glass of a visor.
const DARK: Finish =
    Finish { roughness: 0.42, metallic: 0.25, ..Finish::paint("chassis", [0.028, 0.03, 0.036]) };

#[derive(Clone, Copy)]
struct Livery {
    armour: Finish,
    trim: Finish,
    /// Calm, suspicious and fighting.
    lights: [Finish; 3],
}

struct Role {
    name: &'static str,
    livery: Livery,
    /// How many metres behind its spine a holstered gun lies.
    back: f32,
    dress: fn(&mut RobotBuilder, Livery),
}

pub fn models() -> impl Iterator<Item = (&'static str, Vec<u8>)> {
    let walkers = roles::ALL.map(|Role { name, livery, back, dress }| {
        let skeleton = rig::skeleton(back);
        let mut robot = RobotBuilder::new(&skeleton);
        chassis::build(&mut robot, livery);
        dress(&mut robot, livery);
        (name, glb::write(&robot.mesh, &skeleton, &clips::all(&skeleton)))
    });
    walkers.into_iter().chain([
        ("turret", machines::turret()),
        ("searchlight", machines::searchlight()),
        ("drone", machines::drone()),
    ])
}
