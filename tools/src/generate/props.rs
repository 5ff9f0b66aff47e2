//! The grenade, the pickups and the furniture.

use glam::Vec3;

use super::glb::{self, Joint};
use super::mesh::{Finish, Mesh};

pub const STEEL: Finish = Finish::STEEL;
pub const RUBBER: Finish = Finish::RUBBER;
pub const WHITE: Finish = Finish::paint("white", [0.75, 0.77, 0.78]);
pub const BLUE: Finish = Finish::paint("blue", [0.02, 0.25, 0.7]);

pub fn models() -> [(&'static str, Vec<u8>); 6] {
    let root = Joint { name: "root", parent: None, at: Vec3::ZERO };
    [
        ("grenade", grenade()),
        ("health", health()),
        ("ammo", ammo()),
        ("key", key()),
        ("barrel", barrel()),
        ("bench", bench()),
    ]
    .map(|(name, mesh)| (name, glb::write(&mesh, &[root], &[])))
}

/// Larger than life, and lit, so that it can be seen coming.
fn grenade() -> Mesh {
    let (mut mesh, light) = (Mesh::default(), Finish::light("light", [1.0, 0.12, 0.03]));
    mesh.tube(STEEL, [0.0, 0.0, -0.085], [0.0, 0.0, 0.085], 0.05)
        .tube(light, [0.0, 0.0, -0.025], [0.0, 0.0, 0.025], 0.054)
        .tube(RUBBER, [0.0, 0.0, 0.08], [0.0, 0.0, 0.115], 0.025);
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

fn key() -> Mesh {
    let (mut mesh, light) = (Mesh::default(), Finish::light("light", [0.2, 0.6, 1.0]));
    mesh.block(WHITE, [0.0, 0.35, 0.0], [0.3, 0.42, 0.03])
        .block(light, [0.0, 0.46, 0.0], [0.24, 0.1, 0.04])
        .block(RUBBER, [-0.06, 0.26, 0.0], [0.1, 0.1, 0.04]);
    mesh
}

fn barrel() -> Mesh {
    let (mut mesh, red) = (Mesh::default(), Finish::paint("red", [0.6, 0.04, 0.02]));
    let band = Finish::paint("band", [0.85, 0.6, 0.05]);
    mesh.tube(red, [0.0, 0.0, 0.0], [0.0, 1.12, 0.0], 0.36).tube(
        band,
        [0.0, 0.48, 0.0],
        [0.0, 0.66, 0.0],
        0.365,
    );
    for height in [0.0, 0.34, 0.75, 1.1] {
        mesh.tube(STEEL, [0.0, height, 0.0], [0.0, height + 0.05, 0.0], 0.38);
    }
    mesh
}

/// Low enough to step on.
fn bench() -> Mesh {
    let mut mesh = Mesh::default();
    mesh.block(BLUE, [0.0, 0.44, 0.0], [2.4, 0.1, 1.4]);
    for x in [-0.95, 0.95] {
        mesh.block(STEEL, [x, 0.2, 0.0], [0.2, 0.4, 1.2]);
    }
    mesh
}
