//! Thin and tall: a wide sunshade over one lens, a mast, and the tails of a coat.

use super::super::builder::{KEEL, OCTAGON, PROW, RobotBuilder, SQUARE, STERN};
use super::super::lights::{self, Panel};
use super::super::rig::{AERIAL, ARMS, CHEST, HEAD, LEGS, roll, turn};
use super::super::{DARK, Livery, Role};

pub const ROLE: Role = Role { name: "sniper", livery: super::HOSTILE, back: 0.19, dress };

fn dress(robot: &mut RobotBuilder, livery: Livery) {
    let Livery { armour, trim, .. } = livery;
    let lens = [[0., 5.], [0.5, 5.], [0.6, 6.], [0.95, 6.], [1., 5.4]];
    robot
        .on(HEAD)
        .armour(armour, STERN, &[[150., 0., 7., -8., 1.], [164., 0., 9., -10., 6.]])
        .armour(
            armour,
            OCTAGON,
            &[[164., 0., 20., -17., 20.], [165.4, 0., 20., -17., 20.], [171.5, 0., 6., -6., 6.]],
        )
        .core(trim, OCTAGON, &[[171., 0., 4.6, -4.6, 4.6], [173., 0., 3.6, -3.6, 3.6]])
        .hinge([DARK, trim], [0., 157., -1.], 9.4, 3.4)
        .lathe(DARK, [[0., 157.5, 4.], [0., 157.5, 14.]], 12, &lens)
        .lathe(trim, [[0., 157.5, 10.5], [0., 157.5, 12.]], 12, &[[0., 6.3], [1., 6.3]]);
    lights::visor(robot, livery, Panel { y: 157.5, z: 14., half: [4., 3.3] });

    robot
        .on(CHEST)
        .armour(
            armour,
            KEEL,
            &[[119., 0., 3., 5., 10.], [133., 0., 13., 0., 14.5], [143., 0., 15., -2., 11.]],
        )
        .armour(
            armour,
            STERN,
            &[[116., 0., 3., -13., -9.], [134., 0., 15., -14.5, -5.], [145., 0., 16., -12., -3.]],
        )
        .brick(DARK, [0., 136., -14.], [11., 8., 1.6])
        .armour(DARK, KEEL, &[[140., 0., 18., -10., 14.5], [149., 0., 10., -8., 8.]]);
    robot.on(AERIAL).piston([DARK, trim], [[13., 132., -13.], [24., 200., -26.]], 1.2).rod(
        armour,
        [22., 188., -23.7],
        [23.7, 198., -25.6],
        1.5,
    );
    robot.both(|robot, side| {
        robot.on(ARMS[side]).tilted([1.5, 141., 0.], roll(24.), |robot| {
            robot.armour(
                armour,
                PROW,
                &[[-13., 2.5, 1., -2., 2.], [0., 1., 4.6, -7.4, 7.4], [4.5, 0., 3.4, -5., 5.]],
            );
        });
        robot.on(LEGS[side]).tilted([6.5, 99., -3.], turn(25., 0.) * roll(11.), |robot| {
            robot
                .armour(
                    armour,
                    SQUARE,
                    &[[-58., 0., 0.7, -11., -7.], [-42., 0., 0.8, -11., 6.], [0., 0., 1., -6., 7.]],
                )
                .core(trim, SQUARE, &[[-38., 0., 1., -10.8, 6.4], [-36., 0., 1., -10.6, 6.4]]);
        });
    });
    lights::lamp(robot, livery, [0., 135.5, 13.2], [2., 4., 2.4]);
    lights::tail_light(robot, livery, Panel { y: 136., z: -14.8, half: [4.4, 2.8] });
    super::girdle(robot, livery);
    super::bracers(robot, livery, 0.86);
    super::greaves(robot, livery, 0.8);
}
