//! All fists: horns, a hunched back, and forearms like pile drivers.

use super::super::builder::{KEEL, OCTAGON, PROW, RobotBuilder, SQUARE, STERN};
use super::super::lights::{self, Panel};
use super::super::rig::{ARMS, CHEST, HEAD, roll, turn};
use super::super::{DARK, Livery, Role};
use crate::mesh::Finish;

const LIVERY: Livery = Livery {
    armour: super::enamel([0.6, 0.05, 0.012]),
    trim: Finish::paint("trim", [0.85, 0.5, 0.03]),
    ..super::HOSTILE
};
pub const ROLE: Role = Role { name: "brawler", livery: LIVERY, back: 0.25, dress };

fn dress(robot: &mut RobotBuilder, livery: Livery) {
    let Livery { armour, trim, .. } = livery;
    robot
        .on(HEAD)
        .brick(DARK, [0., 158., 7.], [13., 7., 8.])
        .armour(
            armour,
            KEEL,
            &[[161., 0., 9.6, -9., 15.5], [164.5, 0., 9., -9., 12.], [168., 0., 5., -6., 4.]],
        )
        .armour(armour, PROW, &[[147., 0., 7., 0., 12.5], [154.5, 0., 10.5, -4., 15.]]);
    lights::visor(robot, livery, Panel { y: 157.9, z: 11., half: [5.6, 2.6] });

    robot
        .on(CHEST)
        .armour(
            armour,
            STERN,
            &[
                [122., 0., 8., -13., -6.],
                [136., 0., 18., -21., -5.],
                [147., 0., 18., -20., -5.],
                [155., 0., 11., -15., -9.],
            ],
        )
        .brick(DARK, [0., 141., -20.4], [13., 8., 1.6])
        .lathe(trim, [[0., 129., 8.], [0., 129., 13.]], 12, &[[0., 6.], [0.8, 6.], [1., 5.]])
        .rod(DARK, [0., 129., 12.], [0., 129., 13.3], 4.4);
    robot.both(|robot, side| {
        let horn = [
            [162., 9., 2.6, -2., 4.],
            [166., 16., 2.8, -0.5, 4.5],
            [173., 19.5, 2., 2., 6.],
            [184., 17., 0.3, 8., 8.6],
        ];
        robot.on(HEAD).core(trim, OCTAGON, &horn).brick(trim, [4., 155.2, 13.4], [1.6, 2.4, 1.4]);
        robot.on(CHEST).tilted([11.5, 136., 6.], turn(18., 0.) * roll(16.), |robot| {
            robot.armour(
                armour,
                PROW,
                &[[-8., 1., 5., -6., 5.], [-1., 0., 10., -8., 9.], [8., 0., 8.5, -9., 3.]],
            );
        });
        robot.on(ARMS[side]).tilted([4., 141., 0.], roll(-18.), |robot| {
            robot.armour(
                armour,
                OCTAGON,
                &[[-8., 1., 6., -7., 7.], [1., 0., 9., -10., 10.], [8., 0., 6., -7., 7.]],
            );
            for z in [-4., 4.] {
                robot.lathe(trim, [[0., 7., z], [1., 15., z * 1.3]], 6, &[[0., 2.6], [1., 0.3]]);
            }
        });
        robot.on(ARMS[side]).piston([DARK, trim], [[5., 133., 0.], [5., 112., 0.]], 2.4);
        gauntlet(robot, ARMS[side] + 1, livery);
    });
    lights::lamp(robot, livery, [0., 129., 13.2], [4., 4., 0.8]);
    lights::tail_light(robot, livery, Panel { y: 141., z: -21.2, half: [5., 2.8] });
    super::girdle(robot, livery);
    super::greaves(robot, livery, 1.05);
}

fn gauntlet(robot: &mut RobotBuilder, forearm: usize, Livery { armour, trim, .. }: Livery) {
    robot
        .on(forearm)
        .armour(
            armour,
            OCTAGON,
            &[[83., 1.5, 8.6, -9., 9.], [94., 2., 10., -10.5, 10.], [108., 1.5, 6., -8., 3.5]],
        )
        .core(trim, OCTAGON, &[[86., 1.6, 9.3, -9.7, 9.6], [89., 1.8, 9.7, -10.1, 9.9]])
        .piston([DARK, trim], [[2., 92., -10.], [2., 119., -9.]], 2.2);
    robot
        .on(forearm + 1)
        .armour(DARK, OCTAGON, &[[69., 1.5, 6.6, -7.6, 7.6], [82., 1., 6., -7., 7.]])
        .brick(DARK, [-3., 73., 8.], [5., 8., 3.6]);
    for z in [-5.7, -1.9, 1.9, 5.7] {
        robot.core(
            armour,
            SQUARE,
            &[
                [64.5, 1.5, 5.2, z - 1.4, z + 1.4],
                [67., 1.5, 7., z - 1.7, z + 1.7],
                [72., 2., 7., z - 1.7, z + 1.7],
            ],
        );
    }
}
