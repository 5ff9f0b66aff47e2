//! Each role's armour. They differ most about the head and shoulders, which show over cover.

mod brawler;
mod civilian;
mod companion;
mod grunt;
mod heavy;
mod sniper;

use super::builder::{KEEL, OCTAGON, PROW, RobotBuilder, SQUARE};
use super::rig::{ARMS, HIPS, LEGS};
use super::{DARK, Livery, Role};
use crate::mesh::Finish;

pub const ALL: [Role; 6] =
    [grunt::ROLE, heavy::ROLE, sniper::ROLE, brawler::ROLE, companion::ROLE, civilian::ROLE];

pub const HOSTILE: Livery = Livery {
    // It glows a little, to stay red under a lamp of any colour.
    armour: Finish { glow: 0.09, ..enamel([0.52, 0.022, 0.016]) },
    trim: Finish { metallic: 0.45, roughness: 0.35, ..Finish::paint("trim", [0.5, 0.5, 0.52]) },
    lights: [
        Finish::light("calm", [0.9, 0.85, 0.7]),
        Finish::light("suspicious", [1.0, 0.55, 0.02]),
        Finish { glow: 7.0, ..Finish::light("fighting", [1.0, 0.07, 0.02]) },
    ],
};

const fn enamel(colour: [f32; 3]) -> Finish {
    Finish { roughness: 0.34, ..Finish::paint("armour", colour) }
}

/// A belt, and plates before and behind.
fn girdle(robot: &mut RobotBuilder, Livery { armour, trim, .. }: Livery) {
    robot
        .on(HIPS)
        .armour(armour, OCTAGON, &[[98.5, 0., 15., -10.5, 9.5], [103.5, 0., 13.5, -9.5, 8.5]])
        .armour(
            armour,
            PROW,
            &[[84.5, 0., 2.4, 3., 7.], [93., 0., 5., 4., 10.5], [98., 0., 7., 4., 10.5]],
        )
        .brick(trim, [0., 101., 9.2], [5., 3., 1.6])
        .core(armour, SQUARE, &[[88., 0., 3., -8., -5.], [98., 0., 8., -11., -6.]]);
}

/// Plates for the thighs, knees and shins. A `girth` of 1 is a grunt's.
fn greaves(robot: &mut RobotBuilder, Livery { armour, trim, .. }: Livery, girth: f32) {
    let fit = |[y, x, half, back, front]: [f32; 5]| {
        [y, x + 2.0 * (girth - 1.0), half * girth, back * girth, front * girth]
    };
    robot.both(|robot, side| {
        robot
            .on(LEGS[side])
            .armour(
                armour,
                KEEL,
                &[[58., 0., 4.8, 0., 6.4], [76., 0.6, 7.4, -4.5, 9.4], [86., 1.2, 7., -3., 7.6]]
                    .map(fit),
            )
            .core(DARK, SQUARE, &[[68., 6.6, 0.6, -1., 2.], [80., 7.6, 0.6, -1.5, 3.]].map(fit));
        robot
            .on(LEGS[side] + 1)
            .armour(
                trim,
                PROW,
                &[[45., 0., 3., 3., 6.6], [51., 0., 4.2, 2.5, 8.4], [57., 0., 3., 5., 7.6]]
                    .map(fit),
            )
            .armour(
                armour,
                KEEL,
                &[[13., 0., 4., -1.5, 5.], [35., 0., 6., -5., 7.2], [45., 0., 5.2, -2.5, 6.]]
                    .map(fit),
            );
    });
}

/// Plates for the upper arms and forearms.
fn bracers(robot: &mut RobotBuilder, Livery { armour, .. }: Livery, girth: f32) {
    let fit =
        |[y, x, half, back, front]: [f32; 5]| [y, x, half * girth, back * girth, front * girth];
    robot.both(|robot, side| {
        robot.on(ARMS[side]).armour(
            armour,
            OCTAGON,
            &[[117., 1., 3.4, -4., 3.], [129., 1., 4.2, -5., 4.4]].map(fit),
        );
        robot.on(ARMS[side] + 1).armour(
            armour,
            OCTAGON,
            &[[85.5, 0., 3.5, -3.6, 3.6], [100., 0.4, 5.2, -5.6, 4.8], [107., 0.6, 4.4, -5.8, 1.5]]
                .map(fit),
        );
    });
}
