//! What is seen of an arm: a padded glove, a cuff, and an armoured sleeve.

use std::f32::consts::{FRAC_PI_2, TAU};

use glam::{Affine3A, Quat, Vec2, Vec3, vec3};

use super::builder::{BLUE, LIGHT, MM, POLYMER, WHITE};
use super::hand::{DIGITS, Digit, Hand, Side};
use crate::mesh::{Finish, Mesh};

const GLOVE: Finish = Finish { roughness: 0.75, ..Finish::paint("glove", [0.05, 0.056, 0.07]) };
const PADDING: Finish = Finish { roughness: 0.6, ..Finish::paint("padding", [0.2, 0.22, 0.26]) };
const SLEEVE: Finish = Finish { roughness: 0.9, ..Finish::paint("sleeve", [0.018, 0.045, 0.11]) };

/// Puts a glove on `hand`, whose bones are the joints from `first_joint` on.
pub fn dress(mesh: &mut Mesh, hand: &Hand, side: Side, first_joint: usize) {
    for (bone, frame) in hand.bones().into_iter().enumerate() {
        let frame =
            Affine3A::from_scale(Vec3::splat(MM)) * frame * Affine3A::from_scale(side.mirror());
        let limb = &mut Limb(mesh.on(first_joint + bone, frame));
        match bone {
            0 => forearm(limb),
            1 => palm(limb),
            _ => phalanx(limb, &DIGITS[(bone - 2) / 3], (bone - 2) % 3),
        }
    }
}

fn forearm(limb: &mut Limb) {
    let sleeve = [
        [-430.0, 48.0, 45.0],
        [-230.0, 45.0, 41.0],
        [-84.0, 32.5, 27.5],
        [-74.0, 35.5, 30.5],
        [-64.0, 32.0, 27.0],
        [-54.0, 34.0, 29.0],
        [-42.0, 29.0, 24.0],
    ];
    let cuff = [[-46.0, 29.0, 23.5], [-8.0, 27.5, 21.0], [6.0, 25.0, 18.0], [16.0, 16.0, 11.0]];
    let front_plate =
        [[-150.0, 40.0, 35.5], [-147.0, 42.6, 38.0], [-96.0, 38.0, 33.0], [-91.0, 34.0, 29.0]];
    let rear_plate =
        [[-270.0, 49.5, 46.0], [-225.0, 48.5, 44.6], [-168.0, 44.0, 39.6], [-165.0, 41.0, 37.0]];
    limb.tube(SLEEVE, Vec2::ZERO, &sleeve)
        .tube(GLOVE, Vec2::ZERO, &cuff)
        .band(POLYMER, [-36.0, -14.0], [31.0, 25.0])
        .band(BLUE, [-28.0, -22.0], [32.0, 26.0])
        .tube(WHITE, Vec2::ZERO, &front_plate)
        .tube(WHITE, Vec2::ZERO, &rear_plate)
        .band(POLYMER, [-166.0, -149.0], [41.0, 36.6])
        .tube(BLUE, Vec2::ZERO, &[[-116.0, 40.3, 35.5], [-106.0, 39.4, 34.5]])
        .pad(POLYMER, vec3(0.0, 25.0, -25.0), vec3(15.0, 4.5, 13.0))
        .pad(LIGHT, vec3(0.0, 29.0, -25.0), vec3(9.0, 1.0, 3.0))
        .pad(POLYMER, vec3(42.0, 0.0, -200.0), vec3(7.0, 17.0, 26.0))
        .pad(LIGHT, vec3(48.4, 0.0, -198.0), vec3(1.2, 3.0, 17.0));
}

fn palm(limb: &mut Limb) {
    let body = [
        [-14.0, 16.0, 11.0],
        [-4.0, 25.5, 18.5],
        [14.0, 31.0, 19.0],
        [40.0, 38.5, 17.5],
        [70.0, 41.5, 15.0],
        [88.0, 40.5, 13.0],
        [97.0, 33.0, 8.0],
    ];
    limb.tube(GLOVE, Vec2::new(0.0, -1.0), &body)
        .pad(PADDING, vec3(-1.0, 13.0, 42.0), vec3(25.0, 5.5, 24.0))
        .pad(BLUE, vec3(-1.0, 17.5, 40.0), vec3(13.0, 1.8, 4.0))
        .pad(POLYMER, vec3(0.0, 6.0, 82.0), vec3(38.0, 7.0, 13.0))
        .pad(PADDING, vec3(36.5, 1.0, 62.0), vec3(6.0, 9.0, 19.0));
    for knuckle in &DIGITS[..4] {
        limb.pad(
            WHITE,
            knuckle.root * vec3(0.93, 1.0, 0.93) + Vec3::Y * 12.0,
            vec3(7.5, 4.5, 10.0),
        );
    }
}

fn phalanx(limb: &mut Limb, digit: &Digit, joint: usize) {
    let length = digit.lengths[joint];
    let [near, far] = [0, 1].map(|end| digit.radii[joint + end]);
    let outline = [
        [-near * 0.95, near * 0.35],
        [-near * 0.6, near * 0.8],
        [0.0, near],
        [length, far * 0.97],
        [length + far * 0.6, far * 0.78],
        [length + far * 0.95, far * 0.33],
    ];
    limb.0.turned(
        if joint == 2 { PADDING } else { GLOVE },
        [0.0; 3],
        [0.0, 0.0, 1.0],
        10,
        &outline,
    );
    if joint < 2 {
        let radius = near.midpoint(far);
        let size = vec3(radius * 0.66, 3.6, length * 0.3);
        limb.pad(PADDING, vec3(0.0, radius - 2.2, length * 0.56), size);
    }
}

/// A mesh, in the frame of one bone.
struct Limb<'a>(&'a mut Mesh);

impl Limb<'_> {
    /// Along the bone, through rounded sections: each a z, half a width and half a height.
    fn tube(&mut self, finish: Finish, centre: Vec2, sections: &[[f32; 3]]) -> &mut Self {
        let sides: u8 = if sections.iter().any(|section| section[1] > 20.0) { 16 } else { 8 };
        let ring = |&[z, width, height]: &[f32; 3]| {
            let corner = |side: u8| {
                let round = Vec2::from_angle(TAU * (f32::from(side) + 0.5) / f32::from(sides));
                let square = round.abs().powf(0.8) * round.signum();
                vec3(square.x * width, z, square.y * height)
            };
            (0..sides).map(corner).collect()
        };
        let rings: Vec<Vec<Vec3>> = sections.iter().map(ring).collect();
        self.0.loft(finish, Quat::from_rotation_x(FRAC_PI_2), centre.extend(0.0), &rings);
        self
    }

    fn band(&mut self, finish: Finish, [from, to]: [f32; 2], [x, y]: [f32; 2]) -> &mut Self {
        let sections = [(from - 1.5, 2.0), (from, 0.0), (to, 0.0), (to + 1.5, 2.0)];
        self.tube(finish, Vec2::ZERO, &sections.map(|(z, inset)| [z, x - inset, y - inset]))
    }

    /// A cushion that reaches `half` each way.
    fn pad(&mut self, finish: Finish, centre: Vec3, half: Vec3) -> &mut Self {
        let sections = [(-1.0, 0.65), (-0.7, 1.0), (0.7, 1.0), (1.0, 0.65)]
            .map(|(z, size)| [centre.z + z * half.z, size * half.x, size * half.y]);
        self.tube(finish, centre.truncate(), &sections)
    }
}
