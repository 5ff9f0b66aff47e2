//! The dark frame that every robot has under its armour.

use super::builder::{OCTAGON, PROW, RobotBuilder, SQUARE};
use super::rig::{ARMS, CHEST, HEAD, HIPS, LEGS, SPINE};
use super::{DARK, Livery};

pub fn build(robot: &mut RobotBuilder, livery: Livery) {
    let metals = [DARK, livery.trim];
    robot.on(HIPS).core(
        DARK,
        OCTAGON,
        &[
            [85., 0., 3.5, -4., 5.],
            [93., 0., 7., -9., 8.],
            [99., 0., 13., -9., 8.],
            [103., 0., 12., -8., 7.],
        ],
    );
    robot.on(SPINE).rod(DARK, [0., 100., -2.], [0., 121., -2.], 4.5);
    for (y, half) in [(104.5, 7.), (109.5, 7.5), (114.5, 8.5)] {
        robot.core(
            DARK,
            OCTAGON,
            &[[y, 0., half - 1., -6., 6.], [y + 3.8, 0., half, -8., half + 0.5]],
        );
    }
    robot.both(|robot, _| {
        robot.piston(metals, [[11.5, 122., -1.], [8.5, 101., -1.]], 1.9);
    });
    robot.on(CHEST).core(
        DARK,
        OCTAGON,
        &[
            [118., 0., 10., -8., 8.],
            [127., 0., 15., -11., 10.],
            [140., 0., 17., -11., 9.],
            [145., 0., 10., -8., 5.],
        ],
    );
    robot.rod(livery.trim, [-21., 138.5, 0.], [21., 138.5, 0.], 3.2);
    robot.rod(DARK, [0., 142., -1.], [0., 153., 0.], 3.6);
    robot.both(|robot, _| {
        robot.rod(livery.trim, [5., 143., 1.], [3.5, 153., 3.], 0.8);
    });
    robot.on(HEAD).core(
        DARK,
        OCTAGON,
        &[[150., 0., 5., -5., 6.], [156., 0., 7.5, -8., 8.], [164., 0., 7., -8., 7.]],
    );
    robot.both(|robot, side| {
        arm(robot, ARMS[side], livery);
        leg(robot, LEGS[side], livery);
    });
}

fn arm(robot: &mut RobotBuilder, shoulder: usize, livery: Livery) {
    let metals = [DARK, livery.trim];
    robot
        .on(shoulder)
        .hinge(metals, [0., 138.5, 0.], 4., 5.6)
        .core(
            DARK,
            OCTAGON,
            &[[112., 0., 2.6, -3., 2.6], [124., 0., 3.8, -4.4, 4.], [135., 0., 3.6, -4., 4.]],
        )
        .rod(livery.trim, [0., 126., 3.6], [0., 112., 3.6], 0.9);
    robot
        .on(shoulder + 1)
        .hinge(metals, [0., 110., 0.], 3.8, 4.2)
        .rod(DARK, [0., 108., 0.], [0., 85., 0.], 2.7)
        .rod(livery.trim, [0., 86., 0.], [0., 81.5, 0.], 2.2);

    // A fist round a grip that runs from back to front.
    robot
        .on(shoulder + 2)
        .core(
            DARK,
            SQUARE,
            &[[73., 2.6, 1.3, -4.4, 4.4], [78., 1.6, 2., -4.4, 4.4], [82., 0., 2.2, -2.8, 2.8]],
        )
        .core(livery.armour, SQUARE, &[[74.5, 4., 0.5, -3.6, 3.6], [80.5, 3., 0.9, -2.8, 2.8]])
        .core(
            DARK,
            SQUARE,
            &[[73.5, -2.8, 0.9, 3.4, 5.4], [77.5, -2.4, 1.1, 3., 5.4], [81., -0.5, 1.3, 1., 3.6]],
        );
    for z in [-3.3, -1.1, 1.1, 3.3] {
        robot.brick(DARK, [0.4, 71.6, z], [6.4, 1.9, 1.8]).brick(
            DARK,
            [-2.4, 73.4, z],
            [1.7, 3.6, 1.8],
        );
    }
}

fn leg(robot: &mut RobotBuilder, hip: usize, livery: Livery) {
    let metals = [DARK, livery.trim];
    robot
        .on(hip)
        .hinge(metals, [1., 92., 0.], 4.8, 6.2)
        .core(
            DARK,
            OCTAGON,
            &[[53., 0., 3.4, -3., 3.6], [74., 0., 5., -6.5, 5.], [89., 0., 5., -6., 5.]],
        )
        .piston(metals, [[0., 82., -6.8], [0., 55., -4.5]], 1.9);
    robot
        .on(hip + 1)
        .hinge(metals, [0., 51., 0.], 5., 5.2)
        .core(
            DARK,
            OCTAGON,
            &[[11., 0., 2.2, -2., 2.4], [36., 0., 3.8, -5., 3.], [48., 0., 3.4, -3.6, 3.]],
        )
        .piston(metals, [[0., 40., -5.8], [0., 11., -4.]], 1.8);
    robot
        .on(hip + 2)
        .hinge(metals, [0., 9., 0.], 3.8, 3.6)
        .core(
            DARK,
            OCTAGON,
            &[[0., 0., 5.2, -8.5, 13.], [2.6, 0., 5.4, -8.5, 13.], [7., 0., 3.4, -5.5, 5.]],
        )
        .armour(
            livery.armour,
            PROW,
            &[[2.6, 0., 5.5, 2., 13.], [5., 0., 5.2, 2., 12.6], [10.5, 0., 3.6, 2., 5.5]],
        );
    robot.on(hip + 3).core(DARK, PROW, &[[0., 0., 5.4, 12., 21.], [1.8, 0., 5.4, 12., 21.]]).core(
        livery.armour,
        PROW,
        &[[1.8, 0., 5.2, 13.4, 20.6], [4.6, 0., 4.4, 13.4, 17.]],
    );
}
