//! Muzzle flashes, tracers, sparks, blasts and bullet holes. Each is a function of its age.

use std::collections::VecDeque;

use ai::Random;
use engine_client::render::{Camera, Frame, Sprite};
use engine_core::Bounds;
use engine_core::light::Lamp;
use engine_core::physics::Probe;
use game_sim::{Actor, Bullet, Event};
use glam::{Vec3, Vec4, vec3};

use super::{Cast, Moment, Stage};

/// The models that effects draw, which are loaded with the map.
pub const MODELS: &[&str] = &[];
/// How far an NPC's shown aim is drawn, in metres.
const LASER_RANGE: f32 = 150.0;
const FIRE: Vec3 = vec3(1.0, 0.55, 0.18);
/// In seconds.
const FLASH_LIFE: f32 = 0.05;
const SPARK_LIFE: f32 = 0.35;
const DUST_LIFE: f32 = 1.0;
const FIREBALL_LIFE: f32 = 0.4;
const LONGEST_LIFE: f32 = 2.0;
/// In m/s and metres. Slower than a bullet, so that the eye can follow it to its source.
const TRACER_SPEED: f32 = 130.0;
const TRACER_LENGTH: f32 = 3.5;
const MOST_HOLES: usize = 256;

enum Effect {
    /// The player's own flash follows the weapon, so it has no place.
    Flash(Option<Vec3>),
    Tracer([Vec3; 2]),
    /// With the normal of the wall, or `None` for sparks off an actor.
    Impact(Vec3, Option<Vec3>),
    Blast(Vec3),
}

#[derive(Default)]
pub struct Effects {
    /// Each with the time that it began.
    live: Vec<(f32, Effect)>,
    holes: VecDeque<Sprite>,
}

impl Effects {
    pub fn advance(&mut self, stage: Stage, cast: &Cast, events: &[Event]) {
        let (Stage { world, player, .. }, now) = (stage, Moment::new(stage.world, 0.0).now);
        for event in events {
            match *event {
                Event::Shot { who, ref bullets, .. } => {
                    let Some(shooter) = world.actor(who) else { continue };
                    let muzzle = cast.muzzle(stage, shooter, Moment::new(world, 1.0));
                    self.live.push((now, Effect::Flash((who != player.id).then_some(muzzle))));
                    for &bullet in bullets {
                        self.bullet(now, muzzle, bullet);
                        // A hole in a door would hang in the air when it opened.
                        let spot = Bounds::around([bullet.end]).grown(Vec3::splat(0.01));
                        let is_in_wall =
                            world.level().models[0].solids.overlaps(spot, Probe::Bullet);
                        if let Some(normal) = bullet.surface.filter(|_| is_in_wall) {
                            self.hole(bullet.end, normal);
                        }
                    }
                }
                Event::Explosion { at, .. } => self.live.push((now, Effect::Blast(at))),
                Event::Damage { who, at, .. } if who != player.id => {
                    self.live.push((now, Effect::Impact(at, None)))
                }
                _ => {}
            }
        }
        self.live.retain(|(began, _)| now - began < LONGEST_LIFE);
    }

    pub fn bullet(&mut self, now: f32, muzzle: Vec3, Bullet { end, surface, .. }: Bullet) {
        self.live.push((now, Effect::Tracer([muzzle, end])));
        self.live.extend(surface.map(|normal| (now, Effect::Impact(end, Some(normal)))));
    }

    pub fn hole(&mut self, at: Vec3, normal: Vec3) {
        let axes = <[Vec3; 2]>::from(normal.any_orthonormal_pair()).map(|axis| axis * 0.06);
        self.holes.truncate(MOST_HOLES - 1);
        self.holes.push_front(Sprite { centre: at + normal * 0.004, axes, colour: Vec4::W * 0.92 });
    }

    pub fn draw<'a>(
        &self,
        stage: Stage<'a, '_>,
        cast: &Cast,
        moment: Moment,
        frame: &mut Frame<'a>,
    ) {
        let (camera, now, scene) = (&frame.camera, moment.now, stage.world.scene());
        let own_muzzle = cast.muzzle(stage, stage.player, moment);
        let beam = |it: &Actor| {
            let far = it.eye() + it.view.forward() * LASER_RANGE;
            let end = scene.ray(it.eye(), far, Probe::Bullet).map_or(far, |hit| hit.point);
            [cast.muzzle(stage, it, moment), end]
        };
        let lasers: Vec<_> = stage.world.awake().filter(|it| it.shows_aim).map(beam).collect();
        let mut canvas = Canvas { camera, sprites: self.holes.iter().copied().collect() };
        lasers.iter().for_each(|[from, to]| canvas.laser(*from, *to));
        let mut lights = Vec::new();
        for (began, effect) in &self.live {
            // Drawn afresh each frame, so its random choices must come out the same.
            let (age, random) = (now - began, &mut Random::new(began.to_bits().into(), 0));
            match *effect {
                Effect::Flash(place) if age < FLASH_LIFE => {
                    let (position, fade) = (place.unwrap_or(own_muzzle), 1.0 - age / FLASH_LIFE);
                    canvas.flash(position, if place.is_some() { 0.3 } else { 0.11 }, fade, random);
                    lights.push(Lamp { position, colour: FIRE * fade * 0.8, range: 4.5 });
                }
                Effect::Flash(_) => {}
                Effect::Blast(at) => {
                    canvas.blast(at, age.max(0.0), random);
                    let colour = FIRE * 8.0 * (1.0 - age / FIREBALL_LIFE);
                    let lamp = Lamp { position: at + Vec3::Y * 0.7, colour, range: 10.0 };
                    lights.extend((age < FIREBALL_LIFE).then_some(lamp));
                }
                Effect::Tracer([from, to]) => canvas.tracer(from, to, age),
                Effect::Impact(at, normal) => canvas.impact(at, normal, age, random),
            }
        }
        lights.sort_by(|a, b| {
            a.position.distance(camera.position).total_cmp(&b.position.distance(camera.position))
        });
        (frame.sprites, frame.flashes) = (canvas.sprites, lights);
    }
}

struct Canvas<'a> {
    camera: &'a Camera,
    sprites: Vec<Sprite>,
}

impl Canvas<'_> {
    fn flash(&mut self, at: Vec3, radius: f32, fade: f32, random: &mut Random) {
        self.disc(at, radius * 0.7, (FIRE * 9.0 * fade).extend(0.0));
        for _ in 0..3 {
            let spike = self.camera.rotation
                * random.in_disc(1.0).normalize_or_zero().extend(0.0)
                * radius
                * 1.4;
            self.streak(at - spike, at + spike, radius * 0.16, FIRE * 6.0 * fade);
        }
    }

    /// Puffs that rush out burning, then hang and rise as smoke; and sparks.
    fn blast(&mut self, at: Vec3, age: f32, random: &mut Random) {
        let (spread, heat) = (1.0 - (-age * 9.0).exp(), (1.0 - age / FIREBALL_LIFE).max(0.0));
        let thickness = 0.55 * (1.0 - age / LONGEST_LIFE).max(0.0).powi(2);
        for _ in 0..14 {
            let reach = random.in_cone(Vec3::Y, 2.2) * random.between(0.6..2.0);
            let centre = at + reach * spread + Vec3::Y * (0.3 + 0.5 * age);
            let glow = FIRE * FIRE * 7.0 * heat * heat + 0.12 * thickness;
            self.disc(
                centre,
                random.between(0.7..1.2) * (0.3 + spread + 0.3 * age),
                glow.extend(thickness),
            );
        }
        for _ in 0..if heat > 0.0 { 24 } else { 0 } {
            let velocity = random.in_cone(Vec3::Y, 3.0) * random.between(8.0..16.0);
            self.streak(
                at + velocity * age,
                at + velocity * (age + 0.04),
                0.025,
                FIRE * 8.0 * heat,
            );
        }
    }

    fn tracer(&mut self, from: Vec3, to: Vec3, age: f32) {
        let head = age * TRACER_SPEED;
        let [tail, head] =
            [(head - TRACER_LENGTH).max(0.0), head].map(|along| from.move_towards(to, along));
        // Never thinner on screen than about a pixel.
        let width = (tail.distance(self.camera.position) * 0.0022).max(0.01);
        self.streak(tail, head, width, FIRE * 7.0);
    }

    /// Its target sees it end on, so the lens glares too.
    fn laser(&mut self, from: Vec3, to: Vec3) {
        let (red, eye) = (Vec3::new(1.0, 0.02, 0.01), self.camera.position);
        for piece in 0..from.distance(to).ceil() as u16 {
            let [tail, head] =
                [-0.5, 1.5].map(|it| from.move_towards(to, (f32::from(piece) + it).max(0.0)));
            self.streak(tail, head, (tail.distance(eye) * 0.003).max(0.006), red * 2.0);
        }
        let glare = from.move_towards(eye, 0.3);
        self.disc(glare, from.distance(eye) * 0.012 + 0.05, (red * 14.0).extend(0.6));
    }

    fn impact(&mut self, at: Vec3, normal: Option<Vec3>, age: f32, random: &mut Random) {
        if let Some(normal) = normal {
            let thinning = (1.0 - age / DUST_LIFE).max(0.0).powi(2);
            let radius = 0.08 + 0.35 * age.max(0.0).sqrt();
            self.disc(
                at + normal * radius * 0.8,
                radius,
                Vec3::splat(0.6).extend(1.0) * 0.45 * thinning,
            );
        }
        let outward = normal.unwrap_or((self.camera.position - at).normalize_or(Vec3::Y));
        for _ in 0..if age < SPARK_LIFE { 6 } else { 0 } {
            let velocity = random.in_cone(outward, 1.6) * random.between(1.5..5.0);
            let place = |t: f32| at + velocity * t + Vec3::NEG_Y * 5.0 * t * t;
            self.streak(
                place(age),
                place(age + 0.035),
                0.014,
                FIRE * 8.0 * (1.0 - age / SPARK_LIFE),
            );
        }
    }

    fn disc(&mut self, centre: Vec3, radius: f32, colour: Vec4) {
        let axes = [Vec3::X, Vec3::Y].map(|axis| self.camera.rotation * axis * radius);
        self.sprites.push(Sprite { centre, axes, colour });
    }

    fn streak(&mut self, from: Vec3, to: Vec3, width: f32, glow: Vec3) {
        let (centre, along) = (from.midpoint(to), (to - from) / 2.0);
        if let Some(across) = along.cross(centre - self.camera.position).try_normalize() {
            self.sprites.push(Sprite {
                centre,
                axes: [along, across * width],
                colour: glow.extend(0.0),
            });
        }
    }
}
