//! How much light falls on a place, worked out with a few rays. It needs no bake, and so is the same everywhere.

use ai::EntityId;
use engine_core::light::{Lamp, LightLevels, Lighting, luminance};
use engine_core::material::Contents;
use engine_core::physics::{Probe, RayHit, Scene};
use glam::{Vec3, vec3};

use super::{State, World};
use crate::actor::Actor;

/// The linear light that reads as 0.5.
const HALF_LIT: f32 = 0.1;
/// The share of light from one direction that a body takes, over all its sides.
const SPREAD: f32 = 0.25;
/// The share of lamplight that a surface is taken to send on, later bounces included.
const ALBEDO: f32 = 0.45;
/// The same for daylight, whose later bounces are mostly lost to the sky.
const OPEN_ALBEDO: f32 = 0.22;
/// Nothing further than this many metres shades or lights a place.
const FAR: f32 = 100.0;
/// The directions in which it looks for sky and lit surfaces, the highest first: the corners of an icosahedron.
const RAYS: [Vec3; 12] = [
    vec3(0.0, 1.0, 0.0),
    vec3(0.894, 0.447, 0.0),
    vec3(0.276, 0.447, 0.851),
    vec3(-0.724, 0.447, 0.526),
    vec3(-0.724, 0.447, -0.526),
    vec3(0.276, 0.447, -0.851),
    vec3(-0.894, -0.447, 0.0),
    vec3(-0.276, -0.447, 0.851),
    vec3(0.724, -0.447, 0.526),
    vec3(0.724, -0.447, -0.526),
    vec3(-0.276, -0.447, -0.851),
    vec3(0.0, -1.0, 0.0),
];
/// Ticks between measurements of the light on an NPC.
const NPC_INTERVAL: u64 = 30;
/// Ticks for which a muzzle flash shows where its owner is.
const AFTERIMAGE: u64 = 120;
/// A door lets all its light through once it has moved this many metres, or turned this many radians.
const WIDE_OPEN: f32 = 1.2;

/// Measures light in one tick.
pub(super) struct LightMeter<'a> {
    pub state: &'a State,
    pub scene: &'a Scene<'a>,
    /// It stops counting at this reading.
    pub enough: f32,
}

impl LightMeter<'_> {
    /// From 0 toward 1, with these torches besides the level's own light.
    pub fn read(&self, point: Vec3, torches: &[Lamp]) -> f32 {
        let reading = |light: f32| light / (light + HALF_LIT);
        let lighting = &self.state.lighting;
        let mut light = lighting.ambient + SPREAD * self.sun(point, None);
        if reading(light) < self.enough {
            light += SPREAD * self.lamps(lighting.lamps.iter().chain(torches), point, None);
        }
        for ray in RAYS {
            if reading(light) >= self.enough {
                break;
            }
            light += self.seen_along(point, ray) / RAYS.len() as f32;
        }
        reading(light)
    }

    fn seen_along(&self, point: Vec3, direction: Vec3) -> f32 {
        let lighting = &self.state.lighting;
        let sky = lighting.sky().map(luminance).iter().sum::<f32>() / 2.0;
        let Some(RayHit { point, normal, .. }) = self.wall(point, direction) else { return sky };
        let point = point + normal * 0.05;
        let is_open = self.wall(point, (normal + Vec3::Y * 2.0).normalize()).is_none();
        let skylight = sky * f32::from(is_open) * (0.5 + 0.4 * normal.y);
        OPEN_ALBEDO * (skylight + self.sun(point, Some(normal)))
            + ALBEDO * self.lamps(lighting.lamps.iter(), point, Some(normal))
    }

    fn sun(&self, point: Vec3, normal: Option<Vec3>) -> f32 {
        let lighting @ Lighting { sun_direction, .. } = &self.state.lighting;
        let facing = normal.map_or(1.0, |normal| -normal.dot(*sun_direction));
        let is_lit = facing > 0.0 && self.wall(point, -sun_direction).is_none();
        if is_lit { luminance(lighting.sunlight()) * facing } else { 0.0 }
    }

    fn lamps<'l>(
        &self,
        lamps: impl Iterator<Item = &'l Lamp>,
        point: Vec3,
        normal: Option<Vec3>,
    ) -> f32 {
        let light = |lamp: &Lamp| {
            let facing = normal
                .map_or(1.0, |normal| normal.dot((lamp.position - point).normalize_or_zero()));
            let light =
                luminance(lamp.light_on(point)) * facing * self.state.lamp_level(lamp.group);
            // A lamp may be just inside a wall.
            let is_lit = light > 0.0
                && self.scene.is_clear(point, lamp.position.move_towards(point, 0.2), Probe::Sight);
            if is_lit { light } else { 0.0 }
        };
        lamps
            .filter(|lamp| lamp.position.distance_squared(point) < lamp.range * lamp.range)
            .map(light)
            .sum()
    }

    /// What hides the sky in a direction.
    fn wall(&self, from: Vec3, direction: Vec3) -> Option<RayHit> {
        self.scene
            .ray(from, from + direction * FAR, Probe::Sight)
            .filter(|hit| hit.contents != Contents::Sky)
    }
}

impl State {
    fn lamp_level(&self, group: usize) -> f32 {
        let switched = group.checked_sub(1).and_then(|index| self.lamp_groups.get(index));
        switched.map_or(1.0, |group| group.level(self.tick))
    }
}

impl World {
    /// How much light there is at a point, torches aside: 0 is black, 0.6 hides nothing, and sunlight is about 0.9.
    pub fn light_at(&self, point: Vec3) -> f32 {
        LightMeter { state: &self.state, scene: &self.scene(), enough: 1.0 }.read(point, &[])
    }

    /// The same on an actor, with torches. Its own torch or muzzle flash makes it 1.
    pub fn light_on(&self, actor: &Actor) -> f32 {
        let meter = LightMeter { state: &self.state, scene: &self.scene(), enough: 1.0 };
        if actor.has_torch_on { 1.0 } else { measure(&meter, actor, &torches(self)) }
    }

    /// How bright each group of lamps is, and how far open each door.
    pub fn light_levels(&self) -> LightLevels {
        let state = &self.state;
        let opening = |(part, offset): (usize, &Vec3)| {
            let moved = state
                .rotations
                .get(&part)
                .map_or(offset.length(), |turn| turn.angle_between(glam::Quat::IDENTITY));
            // In steps, since each change is sent to the graphics device.
            ((moved / WIDE_OPEN).min(1.0) * 8.0).round() / 8.0
        };
        LightLevels {
            groups: (0..=state.lamp_groups.len()).map(|group| state.lamp_level(group)).collect(),
            doors: state.offsets.iter().enumerate().map(opening).collect(),
        }
    }
}

fn torches(world: &World) -> Vec<(EntityId, Lamp)> {
    world.awake().filter_map(|actor| Some((actor.id, actor.torch()?))).collect()
}

fn measure(meter: &LightMeter, actor: &Actor, torches: &[(EntityId, Lamp)]) -> f32 {
    if actor.last_shot.is_some_and(|tick| meter.state.tick < tick.saturating_add(AFTERIMAGE)) {
        return 1.0;
    }
    let others = torches.iter().filter(|(owner, _)| *owner != actor.id).map(|(_, torch)| *torch);
    meter.read(
        actor.chest(),
        &Vec::from_iter(others.filter(|torch| torch.light_on(actor.chest()) != Vec3::ZERO)),
    )
}

/// Brings the light on each actor up to date, where darkness hides. NPCs take turns.
pub(super) fn run(world: &mut World) {
    if !world.state.lighting.is_for_stealth {
        return;
    }
    let (state, scene, torches) = (&world.state, &world.scene(), torches(world));
    let is_due = |actor: &&Actor| {
        actor.is_player() || (state.tick + u64::from(actor.id.0)).is_multiple_of(NPC_INTERVAL)
    };
    let reading = |actor: &Actor| {
        let enough = if actor.is_player() { 1.0 } else { ai::WELL_LIT };
        (actor.id, measure(&LightMeter { state, scene, enough }, actor, &torches))
    };
    for (id, light) in Vec::from_iter(world.awake().filter(is_due).map(reading)) {
        if let Some(actor) = world.state.actors.get_mut(&id) {
            actor.light = light;
        }
    }
}
