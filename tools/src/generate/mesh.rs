//! Builds hard-surface models from bevelled blocks and tubes.

use std::f32::consts::TAU;

use glam::{Affine3A, Quat, Vec2, Vec3, vec2};

#[derive(Clone, Copy, PartialEq)]
pub struct Finish {
    pub name: &'static str,
    /// Linear.
    pub colour: [f32; 3],
    pub roughness: f32,
    pub metallic: f32,
    /// Light given off, as a multiple of the colour.
    pub glow: f32,
}

impl Finish {
    pub const STEEL: Self =
        Self { metallic: 0.6, roughness: 0.4, ..Self::paint("steel", [0.16, 0.17, 0.19]) };
    pub const RUBBER: Self =
        Self { roughness: 0.7, ..Self::paint("rubber", [0.035, 0.037, 0.042]) };

    pub const fn paint(name: &'static str, colour: [f32; 3]) -> Self {
        Self { name, colour, roughness: 0.45, metallic: 0.0, glow: 0.0 }
    }

    pub const fn light(name: &'static str, colour: [f32; 3]) -> Self {
        Self { glow: 4.0, ..Self::paint(name, colour) }
    }
}

/// All the triangles with one finish.
pub struct Shell {
    pub finish: Finish,
    pub positions: Vec<Vec3>,
    pub normals: Vec<Vec3>,
    pub joints: Vec<u8>,
    pub indices: Vec<u16>,
}

#[derive(Default)]
pub struct Mesh {
    pub shells: Vec<Shell>,
    joint: u8,
    frame: Affine3A,
}

impl Mesh {
    /// What follows is measured in `frame`, and moves with `joint`.
    pub fn on(&mut self, joint: usize, frame: Affine3A) -> &mut Self {
        (self.joint, self.frame) = (joint as u8, frame);
        self
    }

    pub fn block(&mut self, finish: Finish, centre: [f32; 3], size: [f32; 3]) -> &mut Self {
        self.wedge(finish, centre, size, 1.0, 0.0)
    }

    /// A block whose bottom is `taper` times as wide as its top, and whose top leans forward by `degrees`.
    pub fn wedge(
        &mut self,
        finish: Finish,
        centre: [f32; 3],
        size: [f32; 3],
        taper: f32,
        degrees: f32,
    ) -> &mut Self {
        let half = Vec3::from(size) / 2.0;
        let bevel = (half.min_element() * 0.35).min(0.022);
        let ring = |y: f32, inset: f32| {
            let width = taper + (1.0 - taper) * (y / half.y + 1.0) / 2.0;
            let Vec2 { x, y: z } = vec2(half.x, half.z) * width - inset;
            let cut = bevel - inset * 0.6;
            let quarter = [(x, z - cut), (x - cut, z), (cut - x, z), (-x, z - cut)];
            [1.0, -1.0]
                .iter()
                .flat_map(|side| quarter.map(|(x, z)| Vec3::new(x * side, y, z * side)))
                .collect()
        };
        let rings = [
            ring(-half.y, bevel),
            ring(bevel - half.y, 0.0),
            ring(half.y - bevel, 0.0),
            ring(half.y, bevel),
        ];
        self.loft(finish, Quat::from_rotation_x(degrees.to_radians()), centre.into(), &rings)
    }

    pub fn tube(&mut self, finish: Finish, from: [f32; 3], to: [f32; 3], radius: f32) -> &mut Self {
        const SIDES: u8 = 12;
        let (axis, length) = (Vec3::from(to) - Vec3::from(from)).normalize_and_length();
        let bevel = radius.min(length) * 0.2;
        let ring = |y: f32, radius: f32| {
            let spokes = (0..SIDES)
                .map(|side| Vec2::from_angle(TAU * f32::from(side) / f32::from(SIDES)) * radius);
            spokes.map(|spoke| Vec3::new(spoke.x, y, spoke.y)).collect()
        };
        let rings = [
            ring(0.0, radius - bevel),
            ring(bevel, radius),
            ring(length - bevel, radius),
            ring(length, radius - bevel),
        ];
        self.loft(finish, Quat::from_rotation_arc(Vec3::Y, axis), from.into(), &rings)
    }

    /// Skins and caps rings that go from the bottom up, each clockwise seen from above.
    fn loft(&mut self, finish: Finish, turn: Quat, at: Vec3, rings: &[Vec<Vec3>; 4]) -> &mut Self {
        let frame = self.frame * Affine3A::from_rotation_translation(turn, at);
        let mut polygons = vec![rings[0].clone(), rings[3].iter().rev().copied().collect()];
        for [low, high] in rings.array_windows() {
            let next = |side: usize| (side + 1) % low.len();
            polygons.extend(
                (0..low.len())
                    .map(|side| vec![low[side], high[side], high[next(side)], low[next(side)]]),
            );
        }
        for polygon in polygons {
            let mut corners: Vec<Vec3> =
                polygon.into_iter().map(|it| frame.transform_point3(it)).collect();
            // A mirror turns faces inside out.
            if frame.matrix3.determinant() < 0.0 {
                corners.reverse();
            }
            self.polygon(finish, &corners);
        }
        self
    }

    fn polygon(&mut self, finish: Finish, corners: &[Vec3]) {
        let shell = match self.shells.iter().position(|shell| shell.finish == finish) {
            Some(index) => &mut self.shells[index],
            None => self.shells.push_mut(Shell {
                finish,
                positions: vec![],
                normals: vec![],
                joints: vec![],
                indices: vec![],
            }),
        };
        let normal = (corners[2] - corners[0]).cross(corners[3] - corners[1]).normalize_or(Vec3::Y);
        let first = shell.positions.len() as u16;
        shell.indices.extend(
            (2..corners.len() as u16).flat_map(|last| [first, first + last - 1, first + last]),
        );
        shell.positions.extend(corners);
        shell.normals.extend(corners.iter().map(|_| normal));
        shell.joints.extend(corners.iter().map(|_| self.joint));
    }
}
