//! A friend: white and blue, round where the others are sharp, with two eyes on a screen.

use super::super::builder::{OCTAGON, RobotBuilder, SQUARE};
use super::super::lights::{self, Panel};
use super::super::rig::{AERIAL, ARMS, CHEST, HEAD, HIPS, LEGS, roll, turn};
use super::super::{DARK, Livery, Role};
use crate::mesh::Finish;

const LIVERY: Livery = Livery {
    armour: super::enamel([0.82, 0.84, 0.86]),
    trim: Finish { roughness: 0.34, ..Finish::paint("trim", [0.01, 0.2, 0.75]) },
    lights: [
        Finish::light("calm", [0.05, 0.7, 1.0]),
        Finish::light("suspicious", [0.75, 0.9, 0.1]),
        Finish { glow: 7.0, ..Finish::light("fighting", [0.3, 0.3, 1.0]) },
    ],
};
pub const ROLE: Role = Role { name: "companion", livery: LIVERY, back: 0.25, dress };

fn dress(robot: &mut RobotBuilder, livery: Livery) {
    let Livery { armour, trim, .. } = livery;
    // The head is moulded from back to front, so that its face is flat.
    robot.on(HEAD).tilted([0., 160., 0.], turn(0., 90.), |robot| {
        let oval = |[z, half, tall]: [f32; 3]| [z, 0., half, -tall, tall];
        robot
            .pod(
                armour,
                &[
                    [-12., 5., 4.],
                    [-10., 9.5, 8.],
                    [-4., 12.6, 10.8],
                    [5., 13., 11.],
                    [10., 11.8, 9.6],
                    [11.4, 10.6, 8.4],
                ]
                .map(oval),
            )
            .pod(DARK, &[[10., 10.2, 7.6], [12., 9.8, 7.2], [12.6, 8.8, 6.2]].map(oval));
    });
    robot.hinge([trim, armour], [0., 160., -1.], 15., 6.);
    lights::eyes(robot, livery, Panel { y: 160., z: 12.6, half: [7.6, 3.8] });

    robot
        .on(CHEST)
        .pod(
            armour,
            &[
                [118., 0., 9., -7., 9.],
                [123., 0., 14., -11., 12.5],
                [131., 0., 17.5, -12.5, 14.5],
                [140., 0., 18.5, -12.5, 13.],
                [144.5, 0., 16., -10.5, 9.],
                [146., 0., 11., -8., 6.],
            ],
        )
        .pod(trim, &[[124., 0., 14.8, -11.6, 13.1], [128., 0., 16.6, -12.3, 14.2]])
        .pod(trim, &[[145., 0., 10., -8.6, 7.5], [148., 0., 8., -7.6, 5.5]])
        .lathe(DARK, [[0., 135., 12.], [0., 135., 14.8]], 12, &[[0., 4.6], [0.8, 4.6], [1., 4.]])
        .armour(
            trim,
            OCTAGON,
            &[
                [119., 0., 9., -17., -8.],
                [124., 0., 12., -20.5, -8.],
                [142., 0., 12., -20.5, -8.],
                [147., 0., 9., -17., -8.],
            ],
        )
        .brick(DARK, [0., 136., -20.2], [12., 8., 1.4]);
    robot
        .on(HIPS)
        .pod(
            armour,
            &[[86., 0., 3., -5., 6.], [93., 0., 6.5, -9.6, 9.6], [99., 0., 14.5, -10.5, 10.]],
        )
        .pod(trim, &[[99., 0., 15., -11., 10.5], [103.5, 0., 13.5, -9.5, 9.]]);
    robot.on(AERIAL).rod(DARK, [-8., 145., -15.], [-9., 172., -18.], 0.5);
    robot.both(|robot, side| {
        robot.on(HEAD).core(
            trim,
            SQUARE,
            &[
                [162., 14., 1.1, -5., 2.],
                [170., 15., 0.9, -7.5, -2.],
                [181., 16.5, 0.4, -11.5, -10.],
            ],
        );
        limbs(robot, side, livery);
    });
    lights::lamp(robot, livery, [0., 135., 14.8], [5.6, 1.8, 0.6]);
    lights::lamp(robot, livery, [0., 135., 14.8], [1.8, 5.6, 0.7]);
    lights::tail_light(robot, livery, Panel { y: 136., z: -20.9, half: [4.8, 2.8] });
}

fn limbs(robot: &mut RobotBuilder, side: usize, Livery { armour, trim, .. }: Livery) {
    let round = |[y, radius, z]: [f32; 3]| [y, 0., radius, z - radius * 1.08, z + radius * 1.08];
    robot
        .on(ARMS[side])
        .tilted([1.6, 139., 0.], roll(20.), |robot| {
            robot.pod(
                trim,
                &[[-6., 6.4, 0.], [-1., 7.4, 0.], [3.5, 6.6, 0.], [6.5, 4.4, 0.], [7.6, 1.6, 0.]]
                    .map(round),
            );
        })
        .pod(armour, &[[116., 3.6, 0.], [119., 4.6, 0.], [132., 5., 0.]].map(round));
    robot
        .on(ARMS[side] + 1)
        .pod(
            armour,
            &[[87., 3.8, 0.], [99., 5.4, -0.4], [104., 5., -0.6], [106.5, 3.8, -0.8]].map(round),
        )
        .pod(trim, &[[84.5, 3.7, 0.], [88., 4.2, 0.]].map(round));
    robot.on(LEGS[side]).pod(
        armour,
        &[[57., 4.2, 1.], [60., 5.6, 1.], [76., 7.6, 0.8], [84., 7.4, 0.6], [87., 5.8, 0.4]]
            .map(round),
    );
    robot
        .on(LEGS[side] + 1)
        .pod(
            trim,
            &[
                [45., 0., 2.4, 4., 6.6],
                [48., 0., 4.2, 2., 8.2],
                [53., 0., 4.2, 2., 8.4],
                [56.5, 0., 2.4, 5., 7.4],
            ],
        )
        .pod(
            armour,
            &[[16., 4.4, 0.], [24., 4.8, 0.], [37., 6.6, -1.], [43., 6., -0.6], [46., 4.4, 0.]]
                .map(round),
        )
        .pod(trim, &[[12.5, 5.2, 0.], [17., 4.8, 0.]].map(round));
}
