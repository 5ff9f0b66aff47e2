//! An explosion: a flash, a shock, a fireball that turns to smoke, and what it throws and leaves.

use std::f32::consts::TAU;

use engine_client::render::{Shape, Sprite};
use engine_core::physics::Probe;
use game_sim::World;
use glam::{Quat, Vec3, Vec4, vec4};

use super::canvas::{Canvas, paint};
use super::clouds::{Cloud, Puff};
use super::decals::Decal;
use super::impact::Spray;
use super::{CHIP, Effects, FIRE, SCRAP};

/// In seconds.
const FLASH_LIFE: f32 = 0.09;
const SHOCK_LIFE: f32 = 0.28;
const LIGHT_LIFE: f32 = 0.55;
/// In metres.
const SHOCK_RADIUS: f32 = 5.0;
const SCORCH_RADIUS: f32 = 2.3;
/// A floor further below than this, in metres, is neither marked nor raises dust.
const FLOOR_REACH: f32 = 1.3;

impl Effects {
    pub(super) fn blast(&mut self, world: &World, at: Vec3, radius: f32) {
        let size = (radius / SHOCK_RADIUS).clamp(0.3, 1.5);
        let scene = world.scene();
        let from = at + Vec3::Y * 0.1;
        let down = [from, at - Vec3::Y * FLOOR_REACH];
        let floor = scene.ray(down[0], down[1], Probe::Bullet).filter(|hit| hit.distance > 0.0);
        let soot = paint(Shape::Scorch, Vec4::W * 0.93, self.random.between(0.0..1.0));
        if let Some(decal) = Decal::new(world, down, soot, SCORCH_RADIUS * size) {
            self.scorches.add(decal);
        }

        let spray = Spray { from, toward: Vec3::Y, spread: 2.6, speed: 19.0, size: 2.6 };
        self.throw_sparks(spray, 70, FIRE);
        self.throw_debris(Spray { speed: 10.0, size: 3.0, ..spray }, 12, CHIP);
        self.throw_debris(Spray { speed: 12.0, ..spray }, 6, SCRAP);

        let mut puffs: Vec<Puff> = (0..12).flat_map(|_| self.fire_and_smoke()).collect();
        puffs.extend(
            floor
                .iter()
                .flat_map(|_| 0..12)
                .map(|index| self.ground_dust(f32::from(index as u8) / 12.0)),
        );
        // Walls and ceilings hold it in.
        for puff in &mut puffs {
            puff.travel *= size;
            puff.radius *= size;
            if let Some(hit) = scene.ray(from, from + puff.travel, Probe::Bullet) {
                puff.travel =
                    puff.travel.clamp_length_max((hit.distance - puff.radius / 2.0).max(0.1));
            }
        }
        self.blasts.add(Cloud::new(
            from,
            self.now,
            floor.map(|hit| [hit.point, hit.normal]),
            puffs,
        ));
    }

    /// One lobe of the fireball, and the smoke that it leaves.
    fn fire_and_smoke(&mut self) -> [Puff; 2] {
        let random = &mut self.random;
        let travel = random.in_cone(Vec3::Y, 2.6) * random.between(0.7..2.9);
        let fire = Puff {
            shape: Shape::Fire,
            colour: (FIRE * 6.0).extend(1.0),
            travel,
            rush: 0.06,
            rise: 1.0,
            radius: random.between(1.1..1.7),
            life: random.between(0.5..0.95),
            ..Puff::SMOKE
        };
        let smoke = Puff {
            colour: Vec3::splat(random.between(0.07..0.26)).extend(1.0),
            travel: travel * 1.1 + random.offset(0.3),
            rush: 0.16,
            rise: 0.25 + 0.25 * travel.y,
            radius: fire.radius * 1.15,
            onset: 0.55,
            life: random.between(2.4..3.8),
            ..Puff::SMOKE
        };
        [fire, smoke]
    }

    /// It rolls out along the floor, `share` of the way round.
    fn ground_dust(&mut self, share: f32) -> Puff {
        let way = Quat::from_rotation_y(TAU * share) * Vec3::Z;
        Puff {
            colour: vec4(0.75, 0.68, 0.58, 0.8),
            travel: way * self.random.between(2.6..4.2) + Vec3::Y * 0.4,
            rush: 0.2,
            rise: 0.08,
            radius: self.random.between(1.0..1.4),
            onset: 0.12,
            life: self.random.between(1.3..2.2),
            ..Puff::SMOKE
        }
    }
}

/// The flash, the shock and the light of the blast that made `cloud`.
pub fn glare(cloud: &Cloud, canvas: &mut Canvas) {
    let seconds = (canvas.frame_time.now - cloud.began).max(0.0);
    let heart = cloud.at + Vec3::Y * 0.5;
    let left = |life: f32| Some(1.0 - seconds / life).filter(|strength| *strength > 0.0);
    let seed = cloud.began.fract().abs();
    if let Some(left) = left(LIGHT_LIFE) {
        canvas.light(heart, FIRE * 10.0 * left * left, 11.0);
    }
    if let Some(left) = left(FLASH_LIFE) {
        let front = heart.move_towards(canvas.camera.position, 0.6);
        let burst = paint(Shape::Star, (FIRE * 16.0).extend(0.8) * left, seed);
        canvas.disc(Sprite { clear_of: cloud.surface, ..burst }, front, 5.0 - left);
    }
    if let Some((left, [point, normal])) = left(SHOCK_LIFE).zip(cloud.surface) {
        let ring = paint(Shape::Ring, vec4(2.0, 1.5, 1.0, 0.3) * left * left, seed);
        canvas.flat(ring, point + normal * 0.05, normal, SHOCK_RADIUS * (1.0 - left * left));
    }
}
