//! Sparks, casings and debris, which fall and bounce.

use std::f32::consts::PI;

use ai::Random;
use engine_client::render::{Item, Shape};
use engine_core::physics::{Probe, Scene};
use game_sim::TICK;
use glam::{Mat4, Quat, Vec2, Vec3};

use super::canvas::{Canvas, paint};
use crate::view::models::Models;
use crate::view::{FrameTime, ease};

/// In m/s².
const GRAVITY: f32 = 11.0;
/// The shares of its speed into a surface, and along it, that a bounce leaves.
const BOUNCE: f32 = 0.38;
const SKID: f32 = 0.6;
/// Slower than this on a floor, in m/s, it stops.
const SETTLING: f32 = 0.45;
/// Seconds of its flight that a spark's streak shows.
const EXPOSURE: f32 = 0.022;
/// Seconds in which a piece shrinks away.
const VANISHING: f32 = 0.4;
/// From a piece's middle to the floor that it lies on, in metres.
const LYING: f32 = 0.008;

pub struct Flight {
    /// At the last two ticks, the older first.
    places: [Vec3; 2],
    velocity: Vec3,
    /// In seconds.
    left: f32,
    is_resting: bool,
}

impl Flight {
    pub fn new(from: Vec3, velocity: Vec3, seconds: f32) -> Self {
        Self { places: [from; 2], velocity, left: seconds, is_resting: false }
    }

    /// Lets a tick pass. False once its time is up, or a door or lift has run into it.
    fn fly(&mut self, scene: &Scene) -> bool {
        let from = self.places[1];
        self.left -= TICK;
        self.velocity.y -= GRAVITY * TICK;
        self.places = [from, from + self.velocity * TICK];
        self.is_resting = false;
        let Some(hit) = scene.ray(from, self.places[1], Probe::Bullet) else {
            return self.left > 0.0;
        };
        let inward = self.velocity.project_onto_normalized(hit.normal);
        self.is_resting = hit.normal.y > 0.7 && self.velocity.length() < SETTLING;
        self.velocity =
            ((self.velocity - inward) * SKID - inward * BOUNCE) * f32::from(!self.is_resting);
        self.places[1] = hit.point + hit.normal * 0.001;
        self.left > 0.0 && hit.distance > 0.0
    }

    fn at(&self, frame_time: FrameTime) -> Vec3 {
        self.places[0].lerp(self.places[1], frame_time.blend)
    }
}

pub struct Spark {
    pub flight: Flight,
    pub colour: Vec3,
    /// In metres.
    pub radius: f32,
}

impl Spark {
    pub fn fly(&mut self, scene: &Scene) -> bool {
        self.flight.fly(scene)
    }

    pub fn draw(&self, canvas: &mut Canvas) {
        let head = self.flight.at(canvas.frame_time);
        let heat = (self.flight.left * 5.0).min(1.0);
        let tail = head - self.flight.velocity * EXPOSURE - Vec3::Y * self.radius * 2.0;
        let sprite = paint(Shape::Streak, (self.colour * 8.0).extend(0.9) * heat, 0.0);
        canvas.line(sprite, [tail, head], self.radius);
    }
}

/// A small model that lies along its z axis.
pub struct Piece {
    model: String,
    flight: Flight,
    scale: f32,
    /// Radians about the upright and end over end, at the last two ticks; and their rates.
    turns: [Vec2; 2],
    spin: Vec2,
}

impl Piece {
    pub fn new(model: &str, flight: Flight, scale: f32, yaw: f32, random: &mut Random) -> Self {
        let spin = random.in_disc(1.0).normalize_or(Vec2::X) * random.between(14.0..28.0);
        Self { model: model.to_owned(), flight, scale, turns: [Vec2::X * yaw; 2], spin }
    }

    pub fn fly(&mut self, scene: &Scene) -> bool {
        let mut turn = self.turns[1] + self.spin * TICK;
        if self.flight.is_resting {
            self.spin = ease(self.spin.with_y(0.0), Vec2::ZERO, 0.1);
            turn.y = ease(turn.y, (turn.y / PI).round() * PI, 0.03);
        }
        self.turns = [self.turns[1], turn];
        self.flight.fly(scene)
    }

    pub fn place(&self) -> Vec3 {
        self.flight.places[1]
    }

    pub fn is_resting(&self) -> bool {
        self.flight.is_resting
    }

    /// Whether it has stopped turning too.
    pub fn is_settled(&self) -> bool {
        self.is_resting() && self.turns[0].distance(self.turns[1]) < 1e-4
    }

    pub fn item<'a>(&self, models: &'a Models, frame_time: FrameTime) -> Option<Item<'a>> {
        let loaded = models.get(&self.model)?;
        let turn = self.turns[0].lerp(self.turns[1], frame_time.blend);
        let scale = self.scale * (self.flight.left / VANISHING).min(1.0);
        let at = self.flight.at(frame_time) + Vec3::Y * LYING * scale;
        let rotation = Quat::from_rotation_y(turn.x) * Quat::from_rotation_x(turn.y);
        let placement = Mat4::from_scale_rotation_translation(Vec3::splat(scale), rotation, at);
        Some(Item::new(&loaded.mesh, loaded.bones_at(placement), at))
    }
}
