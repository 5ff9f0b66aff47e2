//! The trails of projectiles, and the smoke, fires and decoys that they and grenades leave.

use std::f32::consts::{PI, TAU};

use ai::Random;
use engine_client::render::{LevelMeshes, Shape, Sprite};
use engine_core::physics::{Probe, Scene};
use game_sim::{LiveCloud, TICK, World};
use glam::{Quat, Vec3, Vec4};

use super::canvas::{Canvas, paint};
use super::clouds::{Cloud, Puff};
use super::{Effects, FIRE};
use crate::view::props::in_flight;

/// Metres between the puffs of a trail.
const TRAIL_SPACING: f32 = 0.22;
/// Metres from the shooter at which a trail begins.
const TRAIL_START: f32 = 3.0;
/// The sprites in a cloud of smoke, and in a fire.
const BILLOWS: u64 = 36;
const FLAMES: u64 = 40;
/// Seconds from one flame to the next in the same place.
const FLAME_LIFE: f32 = 0.8;
/// Nothing is seen from this many metres inside smoke.
const BLINDING_DEPTH: f32 = 1.0;

impl Effects {
    pub(super) fn leave_trails(&mut self, world: &World) {
        for shot in world.grenades() {
            let Some(colour) = shot.stats(&world.level().content).and_then(|stats| stats.trail)
            else {
                continue;
            };
            // It would hide its own mark from whoever fired it.
            if world
                .actor(shot.thrower)
                .is_some_and(|shooter| shooter.eye().distance(shot.flight.position) < TRAIL_START)
            {
                continue;
            }
            let step = shot.flight.velocity * TICK;
            let count = (step.length() / TRAIL_SPACING).ceil().min(8.0) as u8;
            let puff = |index: u8| Puff {
                colour: colour.into(),
                travel: self.random.offset(0.05) - step * f32::from(index) / f32::from(count),
                rush: 0.001,
                rise: 0.15,
                radius: 0.16,
                onset: 0.08,
                life: 0.9,
                ..Puff::SMOKE
            };
            let puffs = (0..count).map(puff).collect();
            self.trails.add(Cloud::new(shot.flight.position - step, self.now, None, puffs));
        }
    }
}

/// Draws the clouds, and the flame of each rocket. It keeps nothing, so a loaded game looks the same.
pub fn draw(world: &World, level: &LevelMeshes, canvas: &mut Canvas) {
    for shot in world.grenades() {
        if shot
            .stats(&world.level().content)
            .is_some_and(|stats| stats.trail.is_some() && stats.blast.is_some())
        {
            let (at, rotation) = in_flight(shot, canvas.frame_time);
            let tail = at - rotation * Vec3::Z * 0.25;
            let radius = 0.4_f32.min(tail.distance(canvas.camera.position) * 0.1);
            canvas.disc(
                paint(Shape::Star, (FIRE * 8.0).extend(0.6), shot.flight.fuse.fract()),
                tail,
                radius,
            );
            canvas.light(tail, FIRE * 2.0, 5.0);
        }
    }
    let scene = world.scene();
    for cloud in world.clouds() {
        let seconds = (cloud.age as f32 + canvas.frame_time.blend) * TICK;
        if cloud.stats.blocks_sight {
            smoke(cloud, seconds, level.light_at(cloud.at + Vec3::Y * 0.5), canvas);
        }
        if cloud.stats.damage > 0.0 {
            fire(cloud, seconds, &scene, canvas);
        }
        if cloud.stats.noise_radius > 0.0 {
            pulse(cloud, seconds.fract(), canvas);
        }
    }
}

fn smoke(cloud: &LiveCloud, seconds: f32, light: Vec3, canvas: &mut Canvas) {
    let radius = cloud.radius();
    let thickness = (radius / cloud.stats.radius * 2.0).min(1.0);
    let colour = (Vec3::from(cloud.stats.colour) * light).extend(1.0) * thickness;
    for index in 0..BILLOWS {
        let mut random = Random::new(0, index);
        let swirl = Quat::from_rotation_y(seconds * random.between(-0.15..0.15));
        let offset = swirl * random.in_cone(Vec3::Y, PI) * random.between(0.0..1.0).sqrt() * 0.6;
        let shade = Vec3::splat(0.85 + 0.3 * offset.y).extend(1.0);
        let billow =
            Sprite { age: 0.15, ..paint(Shape::Smoke, colour * shade, random.between(0.0..1.0)) };
        canvas.disc(billow, cloud.centre() + offset * radius, radius * 0.72);
    }
    // From inside, most of those are behind the eye.
    let depth = radius - cloud.centre().distance(canvas.camera.position);
    if depth > 0.0 {
        let ahead = canvas.camera.position + canvas.camera.forward() * 0.7;
        for seed in [0.2, 0.5, 0.8] {
            canvas.disc(
                paint(Shape::Smoke, colour * (depth / BLINDING_DEPTH).min(1.0), seed),
                ahead,
                8.0,
            );
        }
    }
}

fn fire(cloud: &LiveCloud, seconds: f32, scene: &Scene, canvas: &mut Canvas) {
    let colour = Vec3::from(cloud.stats.colour);
    let heart = cloud.at + Vec3::Y * 0.3;
    for index in 0..FLAMES {
        let mut random = Random::new(1, index);
        let turns = seconds / FLAME_LIFE + random.between(0.0..1.0);
        let spot = random.in_disc(cloud.radius());
        let base = heart + Vec3::new(spot.x, 0.0, spot.y);
        if scene.is_clear(heart, base, Probe::Bullet) {
            let age = turns.fract();
            let flame = paint(
                Shape::Fire,
                (colour * 5.0).extend(0.8) * (age * PI).sin(),
                (turns.floor() * 0.37 + spot.x).fract().abs(),
            );
            canvas.disc(
                Sprite { age, ..flame },
                base + Vec3::Y * (age * 0.9 - 0.1),
                0.6 - 0.25 * age,
            );
        }
    }
    canvas.light(
        heart + Vec3::Y * 0.4,
        colour * (2.5 + 0.4 * (seconds * TAU * 3.0).sin()),
        cloud.radius() * 2.5 + 0.1,
    );
}

/// A ring that spreads with each sound.
fn pulse(cloud: &LiveCloud, age: f32, canvas: &mut Canvas) {
    let colour = Vec3::from(cloud.stats.colour) * 4.0 * (1.0 - age);
    let at = cloud.at + Vec3::Y * 0.05;
    canvas.flat(
        paint(Shape::Ring, Vec4::from((colour, 0.0)), 0.0),
        at,
        Vec3::Y,
        0.1 + age * cloud.stats.radius,
    );
    canvas.disc(paint(Shape::Star, Vec4::from((colour, 0.0)), 0.0), at, 0.25);
}
