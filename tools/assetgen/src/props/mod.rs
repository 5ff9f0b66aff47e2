//! The furniture. What stands against a wall has its back at z = 0.

mod fishing;
mod household;
mod items;
mod plants;
mod vehicles;
mod yard;

use glam::{Affine3A, Quat, Vec3, vec3};

use crate::glb::{self, Joint};
use crate::mesh::{Finish, Mesh};

const STEEL: Finish = Finish::STEEL;
const RUBBER: Finish = Finish::RUBBER;
const WHITE: Finish = Finish::paint("white", [0.72, 0.72, 0.7]);
const GREY: Finish = Finish::paint("grey", [0.3, 0.32, 0.35]);
const BLUE: Finish = Finish::paint("blue", [0.02, 0.25, 0.7]);
const YELLOW: Finish = Finish::paint("yellow", [0.8, 0.48, 0.02]);
const SCREEN: Finish = Finish { glow: 1.6, ..Finish::light("screen", [0.08, 0.6, 0.85]) };
const WOOD: Finish = Finish { roughness: 0.8, ..Finish::paint("wood", [0.25, 0.14, 0.06]) };
const GREEN: Finish = Finish::paint("green", [0.07, 0.2, 0.11]);
const CARD: Finish = Finish { roughness: 0.9, ..Finish::paint("card", [0.42, 0.29, 0.15]) };
const X: [f32; 3] = [1.0, 0.0, 0.0];
const Y: [f32; 3] = [0.0, 1.0, 0.0];
const Z: [f32; 3] = [0.0, 0.0, 1.0];

type Maker = fn(&mut Mesh);

pub fn models() -> Vec<(&'static str, Vec<u8>)> {
    let root = Joint { name: "root", parent: None, at: Vec3::ZERO };
    let furniture: [(_, Maker); _] = [
        ("barrel", barrel),
        ("bench", bench),
        ("case", case),
        ("console", console),
        ("rack", rack),
        ("cooler", cooler),
        ("pipe", pipe),
        ("railing", railing),
        ("lamp", lamp),
        ("pendant", pendant),
        ("dish", dish),
    ];
    let file = |(name, make): (_, Maker)| {
        let mut mesh = Mesh::default();
        make(&mut mesh);
        (name, glb::write(&mesh, &[root], &[]))
    };
    furniture
        .into_iter()
        .chain(items::ALL)
        .chain(fishing::ALL)
        .chain(household::ALL)
        .chain(plants::ALL)
        .chain(vehicles::ALL)
        .chain(yard::ALL)
        .map(file)
        .collect()
}

fn barrel(mesh: &mut Mesh) {
    let red = Finish::paint("red", [0.6, 0.04, 0.02]);
    let hoop = |at: f32| [[at - 0.03, 0.355], [at, 0.378], [at + 0.03, 0.355]];
    let side = [&[[0.02, 0.355]][..], &hoop(0.38), &hoop(0.78), &[[1.11, 0.355]]].concat();
    mesh.turned(red, [0.0; 3], Y, 18, &side)
        .turned(YELLOW, [0.0; 3], Y, 18, &[[0.47, 0.358], [0.69, 0.358]])
        .turned(STEEL, [0.0; 3], Y, 18, &[[0.0, 0.37], [0.04, 0.375], [0.05, 0.35]])
        .turned(
            STEEL,
            [0.0; 3],
            Y,
            18,
            &[[1.09, 0.35], [1.1, 0.375], [1.15, 0.37], [1.15, 0.34], [1.12, 0.33]],
        )
        .tube(GREY, [0.2, 1.11, 0.0], [0.2, 1.145, 0.0], 0.05);
    for quarter in 0..4 {
        let turn = Affine3A::from_rotation_y(quarter as f32 * std::f32::consts::FRAC_PI_2);
        mesh.on(0, turn).plate(
            RUBBER,
            &[[-0.075, 0.51], [0.075, 0.51], [0.0, 0.65]],
            0.352,
            0.016,
            0.002,
        );
    }
}

/// Low enough to step on.
fn bench(mesh: &mut Mesh) {
    mesh.block(BLUE, [0.0, 0.44, 0.0], [2.4, 0.1, 1.4]);
    for x in [-0.95, 0.95] {
        mesh.block(STEEL, [x, 0.2, 0.0], [0.2, 0.4, 1.2]);
    }
}

/// A crate that can be carried.
fn case(mesh: &mut Mesh) {
    mesh.block(GREY, [0.0, 0.36, 0.4], [1.0, 0.68, 0.7]).block(
        RUBBER,
        [0.0, 0.54, 0.4],
        [1.03, 0.04, 0.73],
    );
    for x in [-0.32, 0.32] {
        mesh.block(STEEL, [x, 0.365, 0.4], [0.1, 0.73, 0.75]).block(
            YELLOW,
            [x, 0.52, 0.78],
            [0.07, 0.14, 0.03],
        );
    }
    mesh.block(WHITE, [0.0, 0.3, 0.75], [0.3, 0.16, 0.01]);
}

fn console(mesh: &mut Mesh) {
    let cheek = [
        [0.0, 0.0],
        [0.5, 0.0],
        [0.45, 0.7],
        [0.75, 0.88],
        [0.75, 0.98],
        [0.28, 1.16],
        [0.18, 1.75],
        [0.0, 1.75],
    ];
    mesh.plate(WHITE, &cheek, -0.68, 0.07, 0.015)
        .plate(WHITE, &cheek, 0.68, 0.07, 0.015)
        .plate(STEEL, &cheek.map(|[z, y]| [z * 0.94, y * 0.98]), 0.0, 1.3, 0.01)
        .block(GREY, [0.0, 0.36, 0.44], [1.1, 0.5, 0.04]);
    let slope = |y: f32, z: f32, degrees: f32| {
        Affine3A::from_rotation_translation(
            Quat::from_rotation_x(-degrees.to_radians()),
            vec3(0.0, y, z),
        )
    };
    mesh.on(0, slope(1.43, 0.22, 9.5)).block(RUBBER, [0.0; 3], [1.2, 0.5, 0.03]);
    for (bar, height) in [0.1, 0.22, 0.16, 0.3, 0.36, 0.2, 0.12].into_iter().enumerate() {
        mesh.pane(SCREEN, [-0.5 + 0.07 * bar as f32, height / 2.0 - 0.19, 0.017], [0.045, height]);
    }
    for (line, width) in [0.45, 0.3, 0.38, 0.2, 0.42].into_iter().enumerate() {
        mesh.pane(SCREEN, [0.08 + width / 2.0, 0.16 - 0.08 * line as f32, 0.017], [width, 0.025]);
    }
    mesh.on(0, slope(1.05, 0.49, 68.0)).block(RUBBER, [-0.2, 0.0, 0.0], [0.76, 0.3, 0.03]);
    for key in 0..24 {
        mesh.pane(
            GREY,
            [-0.5 + 0.085 * (key % 8) as f32, 0.09 * (key / 8 - 1) as f32, 0.018],
            [0.065, 0.065],
        );
    }
    mesh.tube(YELLOW, [0.33, 0.0, 0.0], [0.33, 0.0, 0.04], 0.05).pane(
        SCREEN,
        [0.5, 0.0, 0.008],
        [0.12, 0.24],
    );
}

fn rack(mesh: &mut Mesh) {
    mesh.block(STEEL, [0.0, 1.1, 0.28], [0.84, 2.2, 0.56]).block(
        WHITE,
        [0.0, 2.1, 0.3],
        [0.86, 0.22, 0.6],
    );
    for unit in 0..7 {
        let y = 0.28 + 0.255 * unit as f32;
        mesh.block(if unit % 3 == 1 { GREY } else { RUBBER }, [0.0, y, 0.56], [0.72, 0.22, 0.05]);
        for light in 0..1 + unit * 5 % 4 {
            mesh.pane(SCREEN, [0.28 - 0.06 * light as f32, y + 0.04, 0.587], [0.03, 0.03]);
        }
        mesh.pane(STEEL, [-0.14, y, 0.587], [0.34, 0.12]);
    }
}

/// An air cooler with two fans.
fn cooler(mesh: &mut Mesh) {
    mesh.block(WHITE, [0.0, 0.72, 0.3], [2.2, 1.2, 0.6]).block(
        STEEL,
        [0.0, 0.06, 0.28],
        [2.0, 0.14, 0.5],
    );
    for x in [-0.52, 0.52] {
        mesh.on(0, Affine3A::IDENTITY)
            .turned(
                GREY,
                [x, 0.72, 0.58],
                Z,
                16,
                &[[0.0, 0.48], [0.07, 0.47], [0.07, 0.43], [0.03, 0.42]],
            )
            .turned(RUBBER, [x, 0.72, 0.6], Z, 16, &[[0.0, 0.425], [0.015, 0.425]])
            .ball(GREY, [x, 0.72, 0.59], 0.1);
        for blade in 0..5 {
            let turn = Quat::from_rotation_z(blade as f32 * std::f32::consts::TAU / 5.0 + x);
            let hub = Affine3A::from_rotation_translation(turn, vec3(x, 0.72, 0.625));
            mesh.on(0, hub).pane(GREY, [0.0, 0.23, 0.0], [0.15, 0.3]);
        }
    }
}

/// Two pipes, 4 m long, that join the next length on each side.
fn pipe(mesh: &mut Mesh) {
    let flanged =
        |radius: f32| [[0.0, radius * 1.3], [0.05, radius * 1.3], [0.05, radius], [4.0, radius]];
    mesh.turned(WHITE, [-2.0, 0.0, 0.24], X, 10, &flanged(0.15))
        .turned(YELLOW, [-2.0, -0.3, 0.14], X, 8, &flanged(0.06))
        .block(STEEL, [0.0, -0.1, 0.05], [0.1, 0.62, 0.1])
        .turned(STEEL, [-0.04, 0.0, 0.24], X, 10, &[[0.0, 0.17], [0.08, 0.17]]);
}

/// A length of 4 m.
fn railing(mesh: &mut Mesh) {
    let mut rod = |finish, start, axis, length, radius| {
        mesh.turned(finish, start, axis, 8, &[[0.0, radius], [length, radius]]);
    };
    rod(YELLOW, [-2.0, 1.05, 0.0], X, 4.0, 0.04);
    rod(STEEL, [-2.0, 0.55, 0.0], X, 4.0, 0.025);
    for x in [-1.0, 1.0] {
        rod(STEEL, [x, 0.0, 0.0], Y, 1.05, 0.035);
    }
}

/// For a wall. It only glows: put a `light` under it.
fn lamp(mesh: &mut Mesh) {
    let hood = [[0.0, -0.1], [0.06, -0.1], [0.34, 0.04], [0.34, 0.1], [0.0, 0.16]];
    mesh.plate(STEEL, &hood, 0.0, 0.7, 0.015).wedge(
        Finish::light("light", [1.6, 1.35, 1.0]),
        [0.0, -0.04, 0.2],
        [0.6, 0.04, 0.26],
        1.0,
        -26.0,
    );
}

/// A lamp's fitting, with its bulb at the origin. It hangs from a ceiling 0.75 m above.
fn pendant(mesh: &mut Mesh) {
    let bulb = [[-0.11, 0.03], [-0.07, 0.09], [0.0, 0.11], [0.05, 0.08]];
    mesh.turned(Finish::light("light", [6.0, 5.2, 3.8]), [0.0; 3], Y, 10, &bulb)
        .turned(STEEL, [0.0; 3], Y, 14, &[[0.02, 0.3], [0.04, 0.3], [0.17, 0.08], [0.26, 0.06]])
        .turned(STEEL, [0.0; 3], Y, 6, &[[0.26, 0.015], [0.72, 0.015], [0.72, 0.07], [0.75, 0.07]]);
}

/// An aerial 4 m across, on a pedestal.
fn dish(mesh: &mut Mesh) {
    mesh.turned(GREY, [0.0; 3], Y, 10, &[[0.0, 0.7], [0.15, 0.7], [0.3, 0.36], [1.7, 0.26]]).tube(
        STEEL,
        [-0.45, 1.8, 0.0],
        [0.45, 1.8, 0.0],
        0.3,
    );
    let bowl = |radius: f32, back: f32| [0.3 + radius * radius * 0.17 - back, radius];
    let back = [0.3, 0.9, 1.5, 2.0].map(|radius| bowl(radius, 0.12));
    let face = [2.0, 1.94, 1.5, 1.0, 0.5, 0.1].map(|radius| bowl(radius, 0.0));
    mesh.on(0, Affine3A::from_rotation_translation(Quat::from_rotation_x(-0.5), Vec3::Y * 1.8))
        .turned(WHITE, [0.0; 3], Z, 24, &[&back[..], &face].concat())
        .tube(YELLOW, [0.0, 0.0, 1.75], [0.0, 0.0, 2.1], 0.14);
    for [x, y] in [[0.0, -1.8], [-1.56, 0.9], [1.56, 0.9]] {
        mesh.tube(STEEL, [x, y, 0.84], [0.0, 0.0, 1.95], 0.03);
    }
}
