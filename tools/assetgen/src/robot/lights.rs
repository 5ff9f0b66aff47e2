//! The signs of a robot's mood: a level bar, a ring and a V. Each is on a joint of its own, and the
//! game shows one at a time.

use super::Livery;
use super::builder::RobotBuilder;
use super::rig::{LAMPS, VISORS, turn};

/// The flat that a sign is on: its middle's y, its z, and half its width and height.
#[derive(Clone, Copy)]
pub struct Panel {
    pub y: f32,
    pub z: f32,
    pub half: [f32; 2],
}

pub fn visor(robot: &mut RobotBuilder, livery: Livery, panel: Panel) {
    signs(robot, VISORS, livery, panel);
}

/// Two eyes: upright when calm, then wide, then narrowed.
pub fn eyes(robot: &mut RobotBuilder, livery: Livery, Panel { y, z, half: [w, h] }: Panel) {
    let ([calm, suspicious, fighting], x) = (livery.lights, w / 2.0);
    let pill = [
        [0.5, -1.],
        [1., -0.7],
        [1., 0.7],
        [0.5, 1.],
        [-0.5, 1.],
        [-1., 0.7],
        [-1., -0.7],
        [-0.5, -1.],
    ];
    robot.both(|robot, _| {
        robot.on(VISORS).decal(calm, z, &pill.map(|[a, b]| [x + a * w * 0.2, y + b * h * 0.8]));
        robot.on(VISORS + 1).halo(suspicious, [x, y, z], h * 0.9);
        let corners = [[0.15, -0.6], [0.85, -0.6], [1.0, 0.7], [0.15, -0.1]];
        robot.on(VISORS + 2).decal(fighting, z, &corners.map(|[a, b]| [a * w, y + b * h]));
    });
}

/// The same signs on its back, for whoever is creeping up on it. The panel's z is negative.
pub fn tail_light(robot: &mut RobotBuilder, livery: Livery, panel: Panel) {
    robot.tilted([0.0; 3], turn(180.0, 0.0), |robot| {
        signs(robot, LAMPS, livery, Panel { z: -panel.z, ..panel });
    });
}

/// A plain lamp on the chest, in the colour of the mood.
pub fn lamp(robot: &mut RobotBuilder, livery: Livery, centre: [f32; 3], size: [f32; 3]) {
    for (mood, light) in livery.lights.into_iter().enumerate() {
        robot.on(LAMPS + mood).brick(light, centre, size);
    }
}

/// The three signs, on the joint `first` and the next two.
pub fn signs(
    robot: &mut RobotBuilder,
    first: usize,
    livery: Livery,
    Panel { y, z, half: [w, h] }: Panel,
) {
    let [calm, suspicious, fighting] = livery.lights;
    let fit = |[across, up]: [f32; 2]| [across * w, y + up * h];
    robot.on(first).decal(calm, z, &[[-1., -0.25], [1., -0.25], [1., 0.25], [-1., 0.25]].map(fit));
    robot.on(first + 1).halo(suspicious, [0.0, y, z], h * 1.1);
    let vee = [[0., -1.], [1., 0.3], [1., 1.], [0., -0.1], [-1., 1.], [-1., 0.3]];
    robot.on(first + 2).decal(fighting, z, &vee.map(fit));
}
