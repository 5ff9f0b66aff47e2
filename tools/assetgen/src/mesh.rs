//! Builds hard-surface models from bevelled blocks, plates and turned parts.

use std::f32::consts::TAU;

use glam::{Affine3A, Quat, Vec2, Vec3, vec2};

/// Faces that meet at less than this many degrees are shaded as one curve.
const CREASE: f32 = 50.0;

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
        self.joint = joint as u8;
        self.frame = frame;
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
        let (axis, length) = (Vec3::from(to) - Vec3::from(from)).normalize_and_length();
        let bevel = (radius.min(length) * 0.2).min(0.02);
        let outline = [
            [0.0, radius - bevel],
            [bevel, radius],
            [length - bevel, radius],
            [length, radius - bevel],
        ];
        self.turned(finish, from, axis.into(), 12, &outline)
    }

    /// A rectangle with no thickness that faces +Z, for a marking or a screen.
    pub fn pane(
        &mut self,
        finish: Finish,
        centre: [f32; 3],
        [width, height]: [f32; 2],
    ) -> &mut Self {
        let corners = [(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)].map(|(x, y)| {
            self.frame.transform_point3(Vec3::from(centre) + Vec3::new(x * width, y * height, 0.0))
        });
        self.solid(finish, &corners, &[vec![0, 1, 2, 3]]);
        self
    }

    pub fn ball(&mut self, finish: Finish, centre: [f32; 3], radius: f32) -> &mut Self {
        let outline = [-75.0_f32, -40.0, 0.0, 40.0, 75.0].map(|degrees| {
            <[f32; 2]>::from(degrees.to_radians().sin_cos()).map(|value| value * radius)
        });
        self.turned(finish, centre, [0.0, 1.0, 0.0], 10, &outline)
    }

    /// A solid of revolution. Each point of `outline` is a distance along `axis` from `start`, and a radius.
    pub fn turned(
        &mut self,
        finish: Finish,
        start: [f32; 3],
        axis: [f32; 3],
        sides: u8,
        outline: &[[f32; 2]],
    ) -> &mut Self {
        let ring = |&[y, radius]: &[f32; 2]| {
            let angles = (0..sides).map(|side| TAU * (f32::from(side) + 0.5) / f32::from(sides));
            angles.map(|angle| Vec3::new(angle.cos() * radius, y, angle.sin() * radius)).collect()
        };
        let turn = Quat::from_rotation_arc(Vec3::Y, Vec3::from(axis).normalize());
        self.loft(finish, turn, start.into(), &outline.iter().map(ring).collect::<Vec<_>>())
    }

    /// A plate cut to `outline`, whose points are (z, y) and may go either way round. It is `thickness`
    /// across, centred on `x`, and its edges are chamfered by `bevel`.
    pub fn plate(
        &mut self,
        finish: Finish,
        outline: &[[f32; 2]],
        x: f32,
        thickness: f32,
        bevel: f32,
    ) -> &mut Self {
        let mut points: Vec<Vec2> = outline.iter().map(|&point| point.into()).collect();
        let count = points.len();
        if (0..count).map(|index| points[index].perp_dot(points[(index + 1) % count])).sum::<f32>()
            > 0.0
        {
            points.reverse();
        }
        let ring = |across: f32, inset: f32| {
            let corner = |index: usize| {
                let [before, at, after] =
                    [count - 1, 0, 1].map(|offset| points[(index + offset) % count]);
                let [a, b] = [at - before, after - at].map(|edge| -edge.normalize().perp());
                let at = at + (a + b) / (1.0 + a.dot(b)).max(0.3) * inset;
                Vec3::new(x + across, at.y, at.x)
            };
            (0..count).rev().map(corner).collect()
        };
        let half = thickness / 2.0;
        let rings = [
            ring(-half, bevel),
            ring(bevel - half, 0.0),
            ring(half - bevel, 0.0),
            ring(half, bevel),
        ];
        self.loft(finish, Quat::IDENTITY, Vec3::ZERO, &rings)
    }

    /// Skins and caps rings of equal count that go from the bottom up, each clockwise seen from above.
    /// They are turned, and then moved to `at`.
    pub fn loft(&mut self, finish: Finish, turn: Quat, at: Vec3, rings: &[Vec<Vec3>]) -> &mut Self {
        let frame = self.frame * Affine3A::from_rotation_translation(turn, at);
        let points: Vec<Vec3> =
            rings.iter().flatten().map(|point| frame.transform_point3(*point)).collect();
        let sides = rings[0].len();
        let top = points.len() - rings[0].len();
        let wall = |low: usize| {
            let next = low - low % sides + (low + 1) % sides;
            vec![low, low + sides, next + sides, next]
        };
        let mut faces: Vec<Vec<usize>> = (0..top).map(wall).collect();
        faces.extend([(0..sides).collect(), (top..points.len()).rev().collect()]);
        // A mirror turns faces inside out.
        if frame.matrix3.determinant() < 0.0 {
            for face in faces.iter_mut() {
                face.reverse();
            }
        }
        self.solid(finish, &points, &faces);
        self
    }

    /// A corner's normal is weighted toward its largest faces, so flats stay flat and a bevel shades as a round edge.
    fn solid(&mut self, finish: Finish, points: &[Vec3], faces: &[Vec<usize>]) {
        let area = |face: &Vec<usize>| -> Vec3 {
            let spokes: Vec<Vec3> =
                face.iter().map(|&index| points[index] - points[face[0]]).collect();
            spokes.array_windows().map(|[a, b]| a.cross(*b)).sum()
        };
        let areas: Vec<Vec3> = faces.iter().map(area).collect();
        let (joint, shell) = (self.joint, self.shell(finish));
        let first = shell.positions.len();
        for (face, own) in faces.iter().zip(&areas).filter(|(_, area)| area.length() > 1e-10) {
            let mut vertex = |point: usize| {
                let around = faces.iter().zip(&areas).filter(|(face, _)| face.contains(&point));
                let alike =
                    around.filter(|(_, area)| area.angle_between(*own) < CREASE.to_radians());
                let normal = alike.map(|(_, area)| *area * area.length()).sum::<Vec3>().as_dvec3();
                shell.vertex(first, points[point], normal.normalize().as_vec3(), joint)
            };
            let corners: Vec<u16> = face.iter().map(|&index| vertex(index)).collect();
            let (across, up) = own.normalize().any_orthonormal_pair();
            let flat = face.iter().map(|&index| [points[index].dot(across), points[index].dot(up)]);
            let mut triangles: Vec<usize> = Vec::new();
            earcut::Earcut::new().earcut(flat, &[], &mut triangles);
            for mut triangle in triangles.as_chunks::<3>().0.iter().copied() {
                let [a, b, c] = triangle.map(|corner| points[face[corner]]);
                if (b - a).cross(c - a).dot(*own) < 0.0 {
                    triangle.reverse();
                }
                shell.indices.extend(triangle.map(|corner| corners[corner]));
            }
        }
    }

    /// A shell of this finish that has room for another part.
    fn shell(&mut self, finish: Finish) -> &mut Shell {
        let fits = |shell: &Shell| shell.finish == finish && shell.positions.len() < 60_000;
        match self.shells.iter().position(fits) {
            Some(index) => &mut self.shells[index],
            None => self.shells.push_mut(Shell {
                finish,
                positions: vec![],
                normals: vec![],
                joints: vec![],
                indices: vec![],
            }),
        }
    }
}

impl Shell {
    /// The index of an equal vertex from `first` on, or else of a new one.
    fn vertex(&mut self, first: usize, position: Vec3, normal: Vec3, joint: u8) -> u16 {
        let is_equal = |&index: &usize| {
            self.positions[index] == position && self.normals[index].dot(normal) > 0.995
        };
        let index = (first..self.positions.len()).find(is_equal).unwrap_or_else(|| {
            self.positions.push(position);
            self.normals.push(normal);
            self.joints.push(joint);
            self.positions.len() - 1
        });
        index as u16
    }
}
