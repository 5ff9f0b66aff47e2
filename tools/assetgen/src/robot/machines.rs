//! The robots that do not walk. Each has a `swivel`, which the game turns to where it looks.

use std::f32::consts::TAU;

use glam::{Quat, Vec3, vec3};

use super::builder::{OCTAGON, PROW, RobotBuilder};
use super::lights::{self, Panel};
use super::roles::HOSTILE;
use super::{DARK, Livery};
use crate::glb::{self, Animation, Joint, rest_offset};
use crate::mesh::Finish;

const SWIVEL: usize = 1;
/// The first of three joints, and of four.
const SIGNS: usize = 3;
const ROTORS: usize = 6;

fn skeleton(swivel: Vec3, muzzle: Vec3) -> Vec<Joint> {
    let joint = |name, parent, at| Joint { name, parent: Some(parent), at };
    let signs = ["visor_calm", "visor_suspicious", "visor_fighting"]
        .map(|name| joint(name, SWIVEL, swivel));
    [
        &[
            Joint { name: "root", parent: None, at: Vec3::ZERO },
            joint("swivel", 0, swivel),
            joint("muzzle", SWIVEL, muzzle),
        ],
        &signs[..],
    ]
    .concat()
}

/// Its head is at the middle of its box, so that it is the same on a floor, a wall or a ceiling.
pub fn turret() -> Vec<u8> {
    let Livery { armour, trim, .. } = HOSTILE;
    let skeleton = skeleton(vec3(0.0, 0.4, 0.0), vec3(0.0, 0.33, 0.52));
    let mut robot = RobotBuilder::new(&skeleton);
    robot
        .lathe(trim, [[0.; 3], [0., 5., 0.]], 8, &[[0., 32.], [0.6, 32.], [1., 28.]])
        .lathe(armour, [[0., 5., 0.], [0., 15., 0.]], 8, &[[0., 24.], [0.5, 21.], [1., 11.]])
        .piston([DARK, trim], [[0., 12., 0.], [0., 38., 0.]], 7.5);
    robot
        .on(SWIVEL)
        .armour(
            armour,
            PROW,
            &[
                [28., 0., 12., -16., 14.],
                [37., 0., 16., -21., 19.],
                [50., 0., 16., -19., 19.],
                [55., 0., 10., -13., 9.],
            ],
        )
        .hinge([DARK, trim], [0., 40., -2.], 20., 9.)
        .brick(DARK, [0., 44.5, 19.], [15., 9., 2.])
        .brick(DARK, [0., 41., -23.], [18., 14., 7.])
        .both(|robot, _| {
            robot.piston([DARK, trim], [[4., 33., 12.], [4., 33., 50.]], 3.).rod(
                DARK,
                [4., 33., 46.],
                [4., 33., 52.],
                2.6,
            );
        });
    lights::signs(&mut robot, SIGNS, HOSTILE, Panel { y: 44.5, z: 20., half: [6., 3.4] });
    glb::write(&robot.mesh, &skeleton, &[])
}

pub fn searchlight() -> Vec<u8> {
    let Livery { armour, trim, .. } = HOSTILE;
    let skeleton = skeleton(vec3(0.0, 0.4, 0.0), vec3(0.0, 0.4, 0.1));
    let mut robot = RobotBuilder::new(&skeleton);
    robot
        .lathe(trim, [[0.; 3], [0., 6., 0.]], 8, &[[0., 30.], [1., 24.]])
        .piston([DARK, trim], [[0., 5., 0.], [0., 30., 0.]], 6.)
        .on(SWIVEL)
        .lathe(armour, [[0., 40., -34.], [0., 40., 6.]], 14, &[[0., 12.], [0.3, 23.], [1., 27.]])
        .lathe(
            Finish::light("lens", [1.5, 1.4, 1.1]),
            [[0., 40., 5.], [0., 40., 9.]],
            14,
            &[[0., 24.], [1., 18.]],
        )
        .hinge([DARK, trim], [0., 40., -10.], 30., 7.);
    lights::signs(&mut robot, SIGNS, HOSTILE, Panel { y: 71., z: 4., half: [6., 3.4] });
    glb::write(&robot.mesh, &skeleton, &[])
}

pub fn drone() -> Vec<u8> {
    let Livery { armour, trim, .. } = HOSTILE;
    let hubs = [[22., 22.], [-22., 22.], [22., -22.], [-22., -22.]];
    let mut skeleton = skeleton(vec3(0.0, 0.14, 0.04), vec3(0.0, 0.05, 0.3));
    for (name, [x, z]) in ["rotor_1", "rotor_2", "rotor_3", "rotor_4"].into_iter().zip(hubs) {
        skeleton.push(Joint { name, parent: Some(0), at: vec3(x, 34.0, z) / 100.0 });
    }
    let mut robot = RobotBuilder::new(&skeleton);
    robot
        .armour(
            armour,
            OCTAGON,
            &[[21., 0., 10., -15., 14.], [28., 0., 14., -20., 20.], [37., 0., 8., -13., 10.]],
        )
        .rod(trim, [0., 36., -10.], [0., 50., -17.], 0.7);
    for (index, [x, z]) in hubs.into_iter().enumerate() {
        robot.on(0).rod(DARK, [x * 0.3, 27., z * 0.3], [x, 29., z], 2.).rod(
            DARK,
            [x, 26., z],
            [x, 33., z],
            3.,
        );
        for side in 0..12_u8 {
            let rim = |side: u8| {
                let (sin, cos) = (TAU * f32::from(side) / 12.0).sin_cos();
                [x + cos * 13., 33., z + sin * 13.]
            };
            robot.rod(armour, rim(side), rim(side + 1), 1.5);
        }
        robot.on(ROTORS + index).brick(trim, [0., 34., z], [22., 0.6, 3.]).brick(
            trim,
            [0., 34., z],
            [3., 0.6, 22.],
        );
    }
    robot
        .on(SWIVEL)
        .armour(
            armour,
            OCTAGON,
            &[[6., 0., 6., -3., 10.], [11., 0., 9., -6., 14.], [21., 0., 9., -5., 14.]],
        )
        .brick(DARK, [0., 15.5, 14.], [11., 8., 1.6])
        .piston([DARK, trim], [[0., 5., 2.], [0., 5., 30.]], 2.6);
    lights::signs(&mut robot, SIGNS, HOSTILE, Panel { y: 15.5, z: 14.8, half: [4.6, 3.] });

    let frame = |quarter: u8| {
        let turn = Quat::from_rotation_y(TAU * f32::from(quarter) / 4.0);
        (0..skeleton.len()).map(|joint| (rest_offset(&skeleton, joint), turn)).collect()
    };
    let idle = Animation {
        name: "idle",
        seconds: 0.17,
        joints: (ROTORS..skeleton.len()).collect(),
        frames: (0..=4).map(frame).collect(),
    };
    glb::write(&robot.mesh, &skeleton, &[idle])
}
