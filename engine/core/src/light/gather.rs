//! Measuring the light that arrives at a point.

use std::f32::consts::TAU;
use std::ops::{Add, Mul};

use glam::{Vec2, Vec3};

use super::atlas::{Atlas, Sample};
use super::{Lamp, Subject, Swatch, Switch, Tracer, luminance};
use crate::Bounds;

/// Longer than any map, in metres.
const FAR: f32 = 1e5;
/// Ambient occlusion: a surface nearer than this many metres darkens a corner.
const OCCLUSION_RANGE: f32 = 0.7;
/// The largest share of the light that occlusion takes.
const MAX_OCCLUSION: f32 = 0.45;
/// A point is inside something if this share of its rays meet the backs of faces.
const BURIED_SHARE: f32 = 0.2;
/// A lamp is a ball of this radius, in metres, which softens its shadows.
const LAMP_RADIUS: f32 = 0.2;
/// No glowing surface gives more light than this, or a small one would speckle the room.
const MAX_GLOW: f32 = 2.0;
/// The sky's light is this much paler and stronger than the sky looks, or shadows would be too dark.
const SKY_DESATURATION: f32 = 0.4;
const SKY_STRENGTH: f32 = 1.3;
/// The colour of the ground beyond the level, and the share of light that a prop sends back.
const GROUND: Vec3 = Vec3::new(0.16, 0.14, 0.11);
const PROP_ALBEDO: f32 = 0.25;

/// The light on a surface.
#[derive(Clone, Copy, Default)]
pub struct Light {
    /// The linear light that a white surface would reflect.
    pub colour: Vec3,
    /// The sum of the directions toward its sources, each weighted by brightness.
    pub direction_sum: Vec3,
    /// The share of the view that is sky.
    pub sky: f32,
}

impl Light {
    fn from(direction: Vec3, colour: Vec3) -> Self {
        Self { colour, direction_sum: direction * luminance(colour), sky: 0.0 }
    }
}

impl Add for Light {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            colour: self.colour + other.colour,
            direction_sum: self.direction_sum + other.direction_sum,
            sky: self.sky + other.sky,
        }
    }
}

impl Mul<f32> for Light {
    type Output = Self;

    fn mul(self, by: f32) -> Self {
        Self {
            colour: self.colour * by,
            direction_sum: self.direction_sum * by,
            sky: self.sky * by,
        }
    }
}

/// What a bundle of rays found.
#[derive(Clone, Copy)]
pub struct Gathered {
    pub light: Light,
    /// 1 in the open, and less in a corner.
    pub openness: f32,
}

/// What one ray found.
pub enum Seen {
    Sky(Vec3),
    /// The light that leaves a surface, and its distance in metres.
    Surface(Vec3, f32),
    Prop(f32),
    Inside,
}

pub struct Gatherer<'a> {
    pub subject: &'a Subject,
    pub tracer: &'a Tracer,
    pub atlas: &'a Atlas,
    /// The swatch of each surface.
    pub swatches: Vec<&'a Swatch>,
    /// The light that leaves each sample, as far as it is known.
    pub leaving: Vec<Vec3>,
    /// The light that is being measured. The sun, the sky and what glows are part of the default one.
    pub switch: Switch,
    /// Round that one's door.
    pub doorway: Option<Bounds>,
}

impl Gatherer<'_> {
    /// 1 if it is measuring the light that never changes, and otherwise 0.
    fn steady(&self) -> f32 {
        f32::from(self.switch == Switch::default())
    }

    pub fn sun(&self, at: Sample) -> Vec3 {
        let lighting = &self.subject.lighting;
        let facing = -at.normal.dot(lighting.sun_direction);
        let is_lit = facing * self.steady() > 0.0
            && matches!(self.look(at.position, -lighting.sun_direction), Seen::Sky(_));
        if is_lit { lighting.sunlight() * facing } else { Vec3::ZERO }
    }

    /// Each lamp that shines on a point, as the direction to it and its light. With a `normal`, those behind are left out.
    pub fn lamps(&self, at: Vec3, normal: Vec3) -> impl Iterator<Item = (Vec3, Vec3)> {
        let is_near = move |lamp: &&Lamp| {
            lamp.group == self.switch.group
                && self.doorway.is_none_or(|doorway| {
                    doorway.grown(Vec3::splat(LAMP_RADIUS)).is_crossed(at, lamp.position)
                })
                && lamp.position.distance_squared(at) < lamp.range * lamp.range
                && normal.dot(lamp.position - at) >= 0.0
        };
        let near =
            self.subject.lamps_near(Bounds::around([at])).map(|(_, lamp)| lamp).filter(is_near);
        near.map(move |lamp| {
            let direction = (lamp.position - at).normalize_or(Vec3::Y);
            let (across, up) = direction.any_orthonormal_pair();
            let is_seen = |offset: &Vec3| {
                let spot = lamp.position + offset * LAMP_RADIUS;
                // A lamp by a wall must not shine from the far side of it.
                self.tracer.is_clear(at, spot)
                    && self.subject.walls.is_clear(spot, lamp.position)
                    && self.subject.door_between(at, spot) == self.switch.door
            };
            let seen = [across, up, -across, -up].into_iter().filter(is_seen).count();
            (direction, lamp.light_on(at) * seen as f32 / 4.0)
        })
    }

    pub fn lamplight(&self, at: Sample) -> Light {
        let lamps = self.lamps(at.position, at.normal);
        let falling = lamps.map(|(way, light)| Light::from(way, light * way.dot(at.normal)));
        falling.fold(Light::default(), Add::add)
    }

    /// What a sample gives off, under this much light.
    pub fn leaving_under(&self, at: Sample, light: Vec3) -> Vec3 {
        let Swatch { albedo, settings, .. } = self.swatches[at.surface];
        let glow = (albedo * settings.glow).min(Vec3::splat(MAX_GLOW));
        albedo.min(Vec3::splat(0.9)) * light + glow * self.steady()
    }

    /// The light from the sky and from other surfaces, by `count` rays. `None` inside something.
    pub fn gather(&self, at: Sample, count: usize, seed: u64) -> Option<Gathered> {
        let mut sum = Light::default();
        let mut known = 0.0_f32;
        let mut props = 0.0;
        let mut inside = 0.0;
        let mut closeness = 0.0;
        let near = |distance: f32| (1.0 - distance / OCCLUSION_RANGE).max(0.0);
        for direction in hemisphere(at.normal, count, seed) {
            match self.look(at.position, direction) {
                Seen::Sky(colour) => {
                    sum = sum + Light { sky: 1.0, ..Light::from(direction, colour) };
                    known += 1.0;
                }
                Seen::Surface(colour, distance) => {
                    sum = sum + Light::from(direction, colour);
                    known += 1.0;
                    closeness += near(distance);
                }
                Seen::Prop(distance) => {
                    props += 1.0;
                    closeness += near(distance);
                }
                Seen::Inside => inside += 1.0,
            }
        }
        let rays = known + props;
        (inside <= BURIED_SHARE * count as f32).then(|| Gathered {
            // A prop has no lightmap, so it is taken to be lit as this point is.
            light: sum * ((known + props * PROP_ALBEDO) / (rays * known.max(1.0))),
            openness: 1.0 - MAX_OCCLUSION * (2.0 * closeness / rays).min(1.0),
        })
    }

    pub fn look(&self, from: Vec3, direction: Vec3) -> Seen {
        let wall = self.tracer.ray(from, direction, FAR);
        let door = self.subject.doors.ray(from, direction, wall.map_or(FAR, |wall| wall.distance));
        let Some(hit) = door.or(wall) else {
            return Seen::Sky(self.sky(direction) * self.steady());
        };
        match self.subject.surfaces.get(hit.tag) {
            _ if hit.is_inside => Seen::Inside,
            None => Seen::Prop(hit.distance),
            Some(_) if self.swatches[hit.tag].is_sky => {
                Seen::Sky(self.sky(direction) * self.steady())
            }
            Some(surface) => {
                let point = from + direction * hit.distance;
                let sample = self.atlas.sample_at(hit.tag, surface.normal, point);
                Seen::Surface(
                    sample.map_or(Vec3::ZERO, |sample| self.leaving[sample]),
                    hit.distance,
                )
            }
        }
    }

    fn sky(&self, direction: Vec3) -> Vec3 {
        let [horizon, zenith] = self.subject.lighting.sky();
        let colour = horizon.lerp(zenith, 1.0 - libm::expf(-4.0 * direction.y));
        match direction.y {
            ..0.0 => GROUND * self.subject.lighting.sunlight(),
            _ => colour.lerp(Vec3::splat(luminance(colour)), SKY_DESATURATION) * SKY_STRENGTH,
        }
    }
}

/// Unit vectors round `normal`, each standing for an equal share of the light that a surface takes.
pub fn hemisphere(normal: Vec3, count: usize, seed: u64) -> impl Iterator<Item = Vec3> {
    let (across, up) = normal.any_orthonormal_pair();
    spiral(count, seed).map(move |(height, turn)| {
        (across * turn.x + up * turn.y) * height.sqrt() + normal * (1.0 - height).sqrt()
    })
}

/// Points spread evenly over a cylinder: a height from 0 to 1, and a unit vector. Each seed shifts them.
pub fn spiral(count: usize, seed: u64) -> impl Iterator<Item = (f32, Vec2)> {
    const GOLDEN_TURN: Vec2 = Vec2::new(-0.737_368_9, 0.675_490_3);
    let mut random = fastrand::Rng::with_seed(seed);
    let shift = random.f32();
    let first = Vec2::from_angle(random.f32() * TAU);
    let turns = std::iter::successors(Some(first), |turn| Some(turn.rotate(GOLDEN_TURN)));
    (0..count).map(move |index| ((index as f32 + shift) / count as f32).min(1.0)).zip(turns)
}
