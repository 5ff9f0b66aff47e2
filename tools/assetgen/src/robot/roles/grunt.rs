//! A soldier: a peaked helmet, square shoulders and a radio pack.

use super::super::builder::{KEEL, OCTAGON, PROW, RobotBuilder, SQUARE, STERN};
use super::super::lights::{self, Panel};
use super::super::rig::{AERIAL, ARMS, CHEST, HEAD, roll, turn};
use super::super::{DARK, Livery, Role};

pub const ROLE: Role = Role { name: "grunt", livery: super::HOSTILE, back: 0.235, dress };

fn dress(robot: &mut RobotBuilder, livery: Livery) {
    let Livery { armour, trim, .. } = livery;
    robot
        .on(HEAD)
        .core(DARK, SQUARE, &[[153.5, 0., 6.2, 0., 10.], [163., 0., 7.6, 0., 10.]])
        .armour(
            armour,
            OCTAGON,
            &[
                [162., 0., 10., -11.5, 13.5],
                [167., 0., 9.2, -11., 10.5],
                [171., 0., 5.6, -7.5, 4.5],
            ],
        )
        .armour(armour, STERN, &[[152., 0., 8.6, -11.5, -1.], [162., 0., 9.6, -11., 6.]])
        .armour(armour, PROW, &[[148.5, 0., 4., 2., 9.], [154., 0., 8., 0., 12.]])
        .core(trim, SQUARE, &[[165., 0., 1.3, -11.9, 12.], [171.6, 0., 1.3, -7.8, 5.]])
        .hinge([DARK, trim], [0., 158., -2.], 10.6, 3.8);
    lights::visor(robot, livery, Panel { y: 158., z: 10., half: [6., 3.] });

    robot
        .on(CHEST)
        .armour(armour, KEEL, &[[117., 0., 5., 3., 11.], [126., 0., 11., 0., 13.5]])
        .armour(
            armour,
            STERN,
            &[
                [120., 0., 9., -15., -6.],
                [128., 0., 13., -19., -6.],
                [143., 0., 14., -19., -6.],
                [147., 0., 11., -15., -6.],
            ],
        )
        .brick(DARK, [0., 136., -18.7], [13., 9., 1.4])
        .core(DARK, OCTAGON, &[[143., 0., 9., -8., 7.5], [147.5, 0., 7.5, -8., 4.5]]);
    robot.both(|robot, side| {
        robot
            .on(CHEST)
            .tilted([9.2, 0., 6.], turn(16., 0.), |robot| {
                robot.armour(
                    armour,
                    PROW,
                    &[
                        [126.5, -1.5, 6.5, -6., 6.],
                        [131., 0., 9.4, -8., 8.2],
                        [139., 0., 9.6, -8., 7.6],
                        [145., 0.6, 6.5, -10., 0.5],
                    ],
                );
            })
            .brick(trim, [5., 124.5, -17.], [6., 1.2, 2.]);
        robot.on(ARMS[side]).tilted([2.5, 140., 0.], roll(14.), |robot| {
            robot
                .armour(
                    armour,
                    OCTAGON,
                    &[
                        [-8., 1.6, 4.6, -6.6, 6.6],
                        [2., 0., 7.4, -8.8, 8.8],
                        [7., -0.8, 5., -6.4, 6.4],
                    ],
                )
                .core(trim, OCTAGON, &[[-4.4, 1., 5.9, -7.7, 7.7], [-2.8, 0.8, 6.3, -8.1, 8.1]]);
        });
    });
    robot.on(AERIAL).piston([DARK, DARK], [[10., 145., -14.], [11., 180., -17.]], 0.9);
    lights::lamp(robot, livery, [0., 135., 11.6], [2., 8., 4.]);
    lights::tail_light(robot, livery, Panel { y: 136., z: -19.4, half: [5., 3.] });
    super::girdle(robot, livery);
    super::bracers(robot, livery, 1.0);
    super::greaves(robot, livery, 1.0);
}
