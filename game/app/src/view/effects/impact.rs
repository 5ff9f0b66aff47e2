//! What a bullet knocks off a wall or a robot.

use std::ops::Range;

use engine_client::render::Shape;
use engine_core::material::Substance;
use game_sim::World;
use glam::{Vec3, Vec4, vec3, vec4};

use super::canvas::paint;
use super::clouds::{Cloud, Puff};
use super::decals::Decal;
use super::flying::{Flight, Piece, Spark};
use super::{CHIP, Effects, FIRE, SCRAP};

/// The colour of a short circuit, and of a splinter of glass.
const ARC: Vec3 = vec3(0.3, 0.65, 1.0);
const GLINT: Vec3 = vec3(0.25, 0.3, 0.33);
/// In seconds.
const DEBRIS_LIFE: Range<f32> = 1.8..3.2;

/// How a substance takes a bullet.
struct Damage {
    hole: Shape,
    /// Of the hole and the marks round it, in metres.
    radius: f32,
    /// The colour of what is laid bare.
    inside: Vec3,
    /// With its opacity.
    dust: Vec4,
    sparks: (usize, Vec3),
    chips: usize,
}

impl Damage {
    fn to(substance: Substance) -> Self {
        let concrete = Self {
            hole: Shape::Crater,
            radius: 0.1,
            inside: vec3(0.62, 0.57, 0.5),
            dust: vec4(0.95, 0.88, 0.78, 0.8),
            sparks: (3, FIRE),
            chips: 3,
        };
        match substance {
            Substance::Metal => Self {
                hole: Shape::Puncture,
                radius: 0.06,
                inside: vec3(0.6, 0.62, 0.66),
                dust: vec4(0.3, 0.3, 0.32, 0.3),
                sparks: (14, FIRE),
                chips: 0,
            },
            Substance::Glass => Self {
                hole: Shape::Crack,
                radius: 0.2,
                inside: vec3(0.85, 0.92, 0.95),
                dust: vec4(0.85, 0.92, 0.95, 0.3),
                sparks: (10, GLINT),
                chips: 0,
            },
            Substance::Earth => Self {
                radius: 0.13,
                inside: vec3(0.13, 0.09, 0.06),
                dust: vec4(0.36, 0.27, 0.18, 0.95),
                sparks: (0, FIRE),
                ..concrete
            },
            _ => concrete,
        }
    }
}

/// A burst of small things.
#[derive(Clone, Copy)]
pub struct Spray {
    pub from: Vec3,
    pub toward: Vec3,
    /// The tangent of the widest angle from that.
    pub spread: f32,
    /// The fastest, in m/s.
    pub speed: f32,
    /// As a multiple of what a bullet knocks off.
    pub size: f32,
}

impl Effects {
    /// Each of several `pellets` does less.
    pub(super) fn strike_wall(&mut self, world: &World, at: Vec3, normal: Vec3, pellets: usize) {
        // Props are taken to be metal.
        let damage = Damage::to(world.substance_at(at).unwrap_or(Substance::Metal));
        let share = if pellets > 1 { 2 } else { 1 };
        let from = at + normal * 0.02;
        let hole = paint(damage.hole, damage.inside.extend(1.0), self.random.between(0.0..1.0));
        let radius = damage.radius * self.random.between(0.8..1.15) / (share as f32).sqrt();
        if let Some(decal) = Decal::new(world, [from, at - normal * 0.02], hole, radius) {
            self.holes.add(decal);
        }

        let spray = Spray { from, toward: normal, spread: 1.3, speed: 6.0, size: 1.0 };
        self.throw_sparks(spray, damage.sparks.0 / share, damage.sparks.1);
        self.throw_debris(Spray { speed: 3.5, ..spray }, damage.chips / share, CHIP);
        // A narrow jet, with a cloud that hangs at its foot.
        let puff = |&(reach, radius, life): &(f32, f32, f32)| Puff {
            colour: damage.dust,
            travel: self.random.in_cone(normal, 0.3) * reach,
            rush: 0.07,
            rise: -0.08,
            radius,
            life,
            ..Puff::SMOKE
        };
        let sizes = [(0.2, 0.36, 1.1), (0.5, 0.24, 0.65), (0.85, 0.16, 0.4)];
        let mut puffs: Vec<Puff> = sizes.iter().step_by(share).map(puff).collect();
        if damage.sparks.0 > 0 {
            puffs.push(self.glint(damage.sparks.1, normal, 0.07 + 0.01 * damage.sparks.0 as f32));
        }
        self.dust.add(Cloud::new(at, self.now, Some([at, normal]), puffs));
    }

    /// Shows a hit on a robot. `toward` points back at the attacker, and `health` is what the hit took.
    pub(super) fn strike_robot(&mut self, from: Vec3, toward: Vec3, health: f32) {
        let spray = Spray { from, toward, spread: 2.5, speed: 6.0, size: 1.2 };
        let force = (health / 8.0).clamp(1.0, 4.0) as usize;
        self.throw_sparks(spray, 6 + 3 * force, FIRE);
        self.throw_sparks(spray, 2 + force, ARC);
        self.throw_debris(Spray { speed: 3.0, ..spray }, force, SCRAP);
        let puffs = vec![self.glint(FIRE, toward, 0.3), self.fumes(toward * 0.15, 0.2)];
        self.dust.add(Cloud::new(from, self.now, None, puffs));
    }

    pub(super) fn wreck_robot(&mut self, from: Vec3) {
        let spray = Spray { from, toward: Vec3::Y, spread: 3.0, speed: 6.0, size: 1.6 };
        self.throw_sparks(spray, 18, FIRE);
        self.throw_sparks(spray, 14, ARC);
        self.throw_debris(Spray { speed: 4.0, ..spray }, 5, SCRAP);
        let mut puffs: Vec<Puff> = (0..3).map(|_| self.fumes(Vec3::Y * 0.2, 0.38)).collect();
        puffs.push(self.glint(ARC, Vec3::Y, 0.7));
        self.dust.add(Cloud::new(from, self.now, None, puffs));
    }

    pub(super) fn throw_sparks(&mut self, spray: Spray, count: usize, colour: Vec3) {
        for _ in 0..count {
            let flight = self.launch(spray, 0.2..0.6 * spray.size);
            self.sparks.add(Spark { flight, colour, radius: 0.009 * spray.size });
        }
    }

    pub(super) fn throw_debris(&mut self, spray: Spray, count: usize, model: &str) {
        for _ in 0..count {
            let flight = self.launch(spray, DEBRIS_LIFE);
            let scale = spray.size * self.random.between(0.45..1.1);
            self.debris.add(Piece::new(model, flight, scale, 0.0, &mut self.random));
        }
    }

    fn launch(&mut self, spray: Spray, seconds: Range<f32>) -> Flight {
        let way = self.random.in_cone(spray.toward, spray.spread);
        let speed = spray.speed * self.random.between(0.3..1.0);
        Flight::new(spray.from, way * speed + Vec3::Y * 0.6, self.random.between(seconds))
    }

    /// The instant of a hit.
    fn glint(&mut self, colour: Vec3, toward: Vec3, radius: f32) -> Puff {
        Puff {
            shape: Shape::Star,
            colour: (colour * 8.0).extend(0.9),
            travel: self.random.in_cone(toward, 0.2) * radius * 0.4,
            rush: 0.008,
            radius,
            life: 0.055,
            ..Puff::SMOKE
        }
    }

    fn fumes(&mut self, travel: Vec3, radius: f32) -> Puff {
        Puff {
            colour: vec4(0.1, 0.1, 0.11, 0.5),
            travel: travel + self.random.offset(radius * 0.6),
            rise: 0.35,
            radius,
            life: radius * 3.5,
            ..Puff::SMOKE
        }
    }
}
