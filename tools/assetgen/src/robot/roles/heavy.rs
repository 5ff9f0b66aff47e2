//! A wall of armour: its head is sunk between huge shoulders, and it has two tanks on its back.

use super::super::builder::{OCTAGON, PROW, RobotBuilder, SQUARE, STERN};
use super::super::lights::{self, Panel};
use super::super::rig::{ARMS, CHEST, HEAD, LEGS, SPINE, roll};
use super::super::{DARK, Livery, Role};

const LIVERY: Livery = Livery { armour: super::enamel([0.4, 0.014, 0.014]), ..super::HOSTILE };
pub const ROLE: Role = Role { name: "heavy", livery: LIVERY, back: 0.35, dress };

fn dress(robot: &mut RobotBuilder, livery: Livery) {
    let Livery { armour, trim, .. } = livery;
    robot
        .on(HEAD)
        .armour(
            armour,
            OCTAGON,
            &[
                [149., 0., 11., -11., 11.],
                [165., 0., 10.5, -10.5, 10.5],
                [169.5, 0., 7.5, -8., 6.5],
            ],
        )
        .brick(DARK, [0., 160., 9.5], [15., 6.5, 5.])
        .armour(armour, SQUARE, &[[163., 0., 9., 6., 13.6], [166., 0., 8., 6., 11.]]);
    for x in [-4.5, -1.5, 1.5, 4.5] {
        robot.brick(trim, [x, 153., 11.], [1.4, 6., 1.6]);
    }
    lights::visor(robot, livery, Panel { y: 159.8, z: 12., half: [6.4, 2.6] });

    robot.on(SPINE).armour(
        DARK,
        OCTAGON,
        &[[104., 0., 14., -10., 12.], [118., 0., 16., -11., 14.]],
    );
    robot
        .on(CHEST)
        .armour(
            armour,
            OCTAGON,
            &[
                [115., 0., 15., -12., 14.],
                [128., 0., 21., -17., 19.],
                [141., 0., 22., -17., 18.],
                [148., 0., 18., -15., 11.],
            ],
        )
        .armour(armour, STERN, &[[146., 0., 18., -17., -5.], [161., 0., 15., -17., -11.5]])
        .armour(DARK, PROW, &[[143., 0., 14., 6., 18.], [150.5, 0., 13., 6., 15.5]])
        .armour(
            DARK,
            PROW,
            &[[121., 0., 9., 14., 18.], [129., 0., 14., 14., 21.], [138., 0., 14., 14., 20.6]],
        )
        .brick(DARK, [0., 137., -22.], [12., 14., 12.]);
    for y in [129., 131.5] {
        robot.brick(trim, [0., y, 20.8], [12., 1., 1.]);
    }
    robot.both(|robot, side| {
        let tank = [[0., 4.], [0.08, 7.5], [0.78, 7.5], [0.86, 4.]];
        robot
            .on(CHEST)
            .lathe(trim, [[13., 112., -23.], [13., 172., -23.]], 12, &tank)
            .rod(DARK, [13., 160., -23.], [13., 174., -23.], 3.)
            .lathe(armour, [[13., 146., -23.], [13., 154., -23.]], 12, &[[0., 7.9], [1., 7.9]]);
        robot.on(ARMS[side]).tilted([8., 142., 0.], roll(10.), |robot| {
            robot
                .armour(
                    armour,
                    OCTAGON,
                    &[
                        [-7., 1.5, 10., -12., 12.],
                        [7., 0., 12., -14., 14.],
                        [15., -1., 8., -10., 10.],
                    ],
                )
                .armour(DARK, OCTAGON, &[[-15., 2., 6.5, -9., 9.], [-7., 2., 9., -11., 11.]])
                .core(trim, OCTAGON, &[[-2., 1., 11.1, -13.1, 13.1], [1., 0.7, 11.6, -13.6, 13.6]]);
        });
        robot.on(LEGS[side]).tilted([11., 100., 0.], roll(12.), |robot| {
            robot.armour(armour, OCTAGON, &[[-24., 0., 2., -7., 7.], [0., 0., 2.6, -10., 10.]]);
        });
        robot.on(LEGS[side] + 2).core(
            DARK,
            OCTAGON,
            &[[0., 0., 8., -10., 12.], [3.5, 0., 8., -10., 11.], [8., 0., 6., -7., 4.]],
        );
    });
    lights::lamp(robot, livery, [0., 135.3, 20.6], [11., 2., 1.]);
    lights::tail_light(robot, livery, Panel { y: 137., z: -28., half: [4.8, 3.4] });
    super::girdle(robot, livery);
    super::bracers(robot, livery, 1.35);
    super::greaves(robot, livery, 1.42);
}
