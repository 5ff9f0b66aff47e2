//! What people have left behind: furniture, and the loose things that can be knocked about.

use super::{BLUE, CARD, GREEN, GREY, Maker, RUBBER, STEEL, WHITE, WOOD, Y, YELLOW, Z};
use crate::mesh::{Finish, Mesh};

pub const ALL: [(&str, Maker); 11] = [
    ("bunk", bunk),
    ("table", table),
    ("chair", chair),
    ("locker", locker),
    ("shelves", shelves),
    ("lantern", lantern),
    ("can", |mesh| {
        mesh.tube(WHITE, [0.0; 3], [0.0, 0.2, 0.0], 0.07).tube(
            BLUE,
            [0.0, 0.04, 0.0],
            [0.0, 0.16, 0.0],
            0.073,
        );
    }),
    ("bottle", |mesh| {
        mesh.turned(
            Finish { roughness: 0.15, ..GREEN },
            [0.0; 3],
            Y,
            8,
            &[[0.0, 0.05], [0.2, 0.05], [0.26, 0.018], [0.34, 0.018]],
        );
    }),
    ("carton", |mesh| {
        mesh.block(CARD, [0.0, 0.14, 0.0], [0.4, 0.28, 0.3]).block(
            WHITE,
            [0.0, 0.2, 0.0],
            [0.06, 0.17, 0.305],
        );
    }),
    ("cone", |mesh| {
        mesh.block(RUBBER, [0.0, 0.02, 0.0], [0.36, 0.04, 0.36])
            .turned(YELLOW, [0.0; 3], Y, 10, &[[0.03, 0.14], [0.6, 0.025]])
            .turned(WHITE, [0.0; 3], Y, 10, &[[0.28, 0.093], [0.42, 0.065]]);
    }),
    ("bucket", |mesh| {
        mesh.turned(
            GREY,
            [0.0; 3],
            Y,
            10,
            &[[0.0, 0.12], [0.3, 0.17], [0.3, 0.155], [0.06, 0.115]],
        );
    }),
];

fn bunk(mesh: &mut Mesh) {
    for (height, blanket) in [(0.4, GREEN), (1.4, BLUE)] {
        mesh.block(STEEL, [0.0, height, 0.5], [2.1, 0.06, 0.95])
            .block(WHITE, [0.0, height + 0.1, 0.5], [2.0, 0.14, 0.86])
            .block(blanket, [0.3, height + 0.11, 0.5], [1.35, 0.18, 0.9])
            .block(WHITE, [-0.75, height + 0.22, 0.5], [0.36, 0.12, 0.6]);
    }
    for [x, z] in [[-1.03, 0.05], [1.03, 0.05], [-1.03, 0.95], [1.03, 0.95]] {
        mesh.block(STEEL, [x, 0.9, z], [0.06, 1.8, 0.06]);
    }
}

/// Its top is 26 units up.
fn table(mesh: &mut Mesh) {
    mesh.block(WOOD, [0.0, 0.775, 0.0], [1.9, 0.07, 0.95]);
    for [x, z] in [[-0.82, -0.36], [0.82, -0.36], [-0.82, 0.36], [0.82, 0.36]] {
        mesh.block(WOOD, [x, 0.37, z], [0.09, 0.74, 0.09]);
    }
}

fn chair(mesh: &mut Mesh) {
    mesh.block(WOOD, [0.0, 0.45, 0.0], [0.46, 0.05, 0.46]).block(
        WOOD,
        [0.0, 0.82, -0.2],
        [0.46, 0.24, 0.04],
    );
    for [x, z, height] in [[-0.2, -0.2, 0.9], [0.2, -0.2, 0.9], [-0.2, 0.2, 0.44], [0.2, 0.2, 0.44]]
    {
        mesh.block(STEEL, [x, height / 2.0, z], [0.04, height, 0.04]);
    }
}

fn locker(mesh: &mut Mesh) {
    mesh.block(STEEL, [0.0, 0.98, 0.24], [1.5, 1.96, 0.48]);
    for x in [-0.49, 0.0, 0.49] {
        mesh.block(GREEN, [x, 1.02, 0.49], [0.44, 1.78, 0.03]).pane(
            WHITE,
            [x + 0.14, 1.0, 0.51],
            [0.04, 0.16],
        );
        for y in [1.6, 1.67, 1.74] {
            mesh.pane(RUBBER, [x, y, 0.51], [0.28, 0.025]);
        }
    }
}

/// Racking 3 m long, with goods on it.
fn shelves(mesh: &mut Mesh) {
    let mut random = fastrand::Rng::with_seed(5);
    for x in [-1.5, 1.5] {
        mesh.block(BLUE, [x, 1.75, 0.6], [0.08, 3.5, 0.08]).block(
            BLUE,
            [x, 1.75, 0.05],
            [0.08, 3.5, 0.08],
        );
    }
    for height in [0.15, 1.25, 2.35, 3.4] {
        mesh.block(YELLOW, [0.0, height, 0.33], [3.0, 0.08, 0.64]);
        for x in [-1.05, -0.35, 0.35, 1.05] {
            let tall = 0.3 + 0.5 * random.f32();
            if let Some(finish) = [CARD, CARD, WHITE, GREEN].get(random.usize(..5)) {
                mesh.block(
                    *finish,
                    [x, height + 0.04 + tall / 2.0, 0.33],
                    [0.45 + 0.2 * random.f32(), tall, 0.5],
                );
            }
        }
    }
}

/// A lamp's fitting, with its flame at the origin. It stands on a post 0.25 m below.
fn lantern(mesh: &mut Mesh) {
    mesh.turned(
        Finish::light("light", [3.0, 2.1, 1.0]),
        [0.0; 3],
        Y,
        4,
        &[[-0.18, 0.12], [0.18, 0.2]],
    )
    .turned(STEEL, [0.0; 3], Y, 4, &[[0.18, 0.27], [0.36, 0.04]])
    .turned(STEEL, [0.0; 3], Y, 4, &[[-0.27, 0.05], [-0.18, 0.14]])
    .turned(STEEL, [0.0, 0.4, -0.01], Z, 6, &[[0.0, 0.05], [0.02, 0.05]]);
}
