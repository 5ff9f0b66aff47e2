//! A worker: a yellow hard hat and a striped vest, a tool case on its back, and no armour.

use super::super::builder::{OCTAGON, RobotBuilder};
use super::super::lights::{self, Panel};
use super::super::rig::{CHEST, HEAD};
use super::super::{DARK, Livery, Role};

const LIVERY: Livery = Livery { armour: super::enamel([0.85, 0.56, 0.03]), ..super::HOSTILE };
pub const ROLE: Role = Role { name: "civilian", livery: LIVERY, back: 0.22, dress };

fn dress(robot: &mut RobotBuilder, livery: Livery) {
    let Livery { armour, trim, .. } = livery;
    let hat = [[0., 13.5], [0.1, 13.5], [0.16, 10.4], [0.55, 9.6], [0.85, 6.4], [1., 1.]];
    robot
        .on(HEAD)
        .armour(
            trim,
            OCTAGON,
            &[[149., 0., 6.5, -6., 8.], [153., 0., 8.4, -8., 9.], [163., 0., 8.4, -8., 9.]],
        )
        .brick(DARK, [0., 158., 8.6], [12., 7., 1.6])
        .lathe(armour, [[0., 162.5, 1.], [0., 172., 0.]], 14, &hat);
    lights::eyes(robot, livery, Panel { y: 158., z: 9.4, half: [5.2, 2.6] });
    robot
        .on(CHEST)
        .pod(
            armour,
            &[
                [116., 0., 12., -9., 10.],
                [132., 0., 16., -11.5, 13.],
                [142., 0., 16.5, -11., 11.5],
                [146., 0., 10., -7., 6.],
            ],
        )
        .pod(trim, &[[122., 0., 13.9, -10.3, 11.5], [125., 0., 14.7, -10.8, 12.1]])
        .pod(trim, &[[129., 0., 15.7, -11.4, 12.9], [132., 0., 16.4, -11.9, 13.4]])
        .armour(trim, OCTAGON, &[[120., 0., 10., -18., -9.], [140., 0., 10., -18., -9.]])
        .brick(DARK, [0., 133., -17.6], [11., 8., 1.6]);
    lights::tail_light(robot, livery, Panel { y: 133., z: -18.4, half: [4.4, 2.8] });
    super::girdle(robot, livery);
    super::greaves(robot, Livery { armour: trim, trim: armour, ..livery }, 0.75);
}
