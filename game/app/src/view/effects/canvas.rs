//! Gathers one frame's sprites and lights, turning the sprites to the camera.

use engine_client::render::{Camera, Frame, Shape, Sprite};
use engine_core::light::Lamp;
use glam::{Vec3, Vec4};

use crate::view::FrameTime;

/// No line is thinner than this many radians from its middle, or it would flicker between pixels.
const FINEST: f32 = 0.0016;

pub struct Canvas {
    pub camera: Camera,
    pub frame_time: FrameTime,
    sprites: Vec<Sprite>,
    lights: Vec<Lamp>,
}

/// A sprite that has yet to be given a place.
pub fn paint(shape: Shape, colour: Vec4, seed: f32) -> Sprite {
    Sprite { shape, colour, seed, ..Sprite::default() }
}

impl Canvas {
    pub fn new(camera: Camera, frame_time: FrameTime) -> Self {
        Self { camera, frame_time, sprites: Vec::new(), lights: Vec::new() }
    }

    pub fn disc(&mut self, sprite: Sprite, centre: Vec3, radius: f32) {
        let axes = [Vec3::X, Vec3::Y].map(|axis| self.camera.rotation * axis * radius);
        self.sprites.push(Sprite { centre, axes, ..sprite });
    }

    pub fn flat(&mut self, sprite: Sprite, centre: Vec3, normal: Vec3, radius: f32) {
        let axes = <[Vec3; 2]>::from(normal.any_orthonormal_pair()).map(|axis| axis * radius);
        self.sprites.push(Sprite { centre, axes, ..sprite });
    }

    pub fn line(&mut self, sprite: Sprite, [from, to]: [Vec3; 2], half_width: f32) {
        let centre = from.midpoint(to);
        let along = (to - from) / 2.0;
        let sight = centre - self.camera.position;
        if let Some(across) = along.cross(sight).try_normalize() {
            let axes = [along, across * half_width.max(sight.length() * FINEST)];
            self.sprites.push(Sprite { centre, axes, ..sprite });
        }
    }

    pub fn light(&mut self, position: Vec3, colour: Vec3, range: f32) {
        self.lights.push(Lamp::new(position, colour, range));
    }

    /// Puts the furthest sprites first, and the lights that will be most noticed.
    pub fn finish(mut self, frame: &mut Frame) {
        let eye = self.camera.position;
        self.sprites.sort_by(|a, b| b.centre.distance(eye).total_cmp(&a.centre.distance(eye)));
        let notice = |lamp: &Lamp| {
            lamp.colour.max_element() * lamp.range / (lamp.position.distance(eye) + 3.0)
        };
        self.lights.sort_by(|a, b| notice(b).total_cmp(&notice(a)));
        frame.sprites.append(&mut self.sprites);
        frame.flashes.append(&mut self.lights);
    }
}
