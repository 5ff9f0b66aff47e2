//! Bullet holes and soot, which stay on their surface and move with it.

use std::cell::OnceCell;
use std::f32::consts::TAU;

use engine_client::render::{LevelMeshes, Sprite};
use engine_core::animation::Transform;
use engine_core::physics::{Probe, RayHit, Scene};
use game_sim::World;
use glam::{Vec2, Vec3};

use crate::view::FrameTime;

/// How far it lies off its surface, and how far from that the surface is looked for, in metres.
const LIFT: f32 = 0.003;
const FEELER: f32 = 0.02;
/// The shares of its full size that are tried, until one fits.
const SIZES: [f32; 4] = [1.0, 0.7, 0.45, 0.25];

pub struct Decal {
    /// As it would be with its surface where the map has it, and in white light.
    sprite: Sprite,
    normal: Vec3,
    /// The part of the scene that it is on, and where that was at the last two ticks.
    part: usize,
    placements: [Transform; 2],
    /// Found when it is first drawn.
    light: OnceCell<Vec3>,
}

impl Decal {
    /// On what lies along `path`, as large as fits there. `None` at the very edge of a brush, and on
    /// a prop, which is not quite the shape that stops a bullet.
    pub fn new(world: &World, path: [Vec3; 2], sprite: Sprite, radius: f32) -> Option<Self> {
        let scene = world.scene();
        let hit = scene.ray(path[0], path[1], Probe::Bullet).filter(|hit| hit.distance > 0.0)?;
        if hit.part >= world.level().models.len() {
            return None;
        }
        world.substance_at(hit.point)?;
        // The shader shades a pit as if its second axis were up.
        let across = Vec3::Y.cross(hit.normal).normalize_or(Vec3::X);
        let axes = SIZES
            .map(|share| [across, hit.normal.cross(across)].map(|axis| axis * radius * share))
            .into_iter()
            .find(|axes| fits(&scene, &hit, *axes))?;
        let place = world.placement(hit.part);
        let axes = axes.map(|axis| place.rotation.inverse() * axis);
        Some(Self {
            sprite: Sprite {
                centre: place.local_point(hit.point + hit.normal * LIFT),
                axes,
                ..sprite
            },
            normal: hit.normal,
            part: hit.part,
            placements: [place; 2],
            light: OnceCell::new(),
        })
    }

    pub fn follow(&mut self, world: &World) {
        self.placements = [self.placements[1], world.placement(self.part)];
    }

    pub fn sprite(&self, level: &LevelMeshes, frame_time: FrameTime) -> Sprite {
        let [before, after] = self.placements.map(|place| place.point(self.sprite.centre));
        let centre = before.lerp(after, frame_time.blend);
        let axes = self.sprite.axes.map(|axis| self.placements[1].rotation * axis);
        let light = self.light.get_or_init(|| level.light_at(centre + self.normal * FEELER));
        Sprite { centre, axes, colour: self.sprite.colour * light.extend(1.0), ..self.sprite }
    }
}

/// Whether its rim is everywhere on the same face, or else buried in a wall that meets it.
fn fits(scene: &Scene, hit: &RayHit, axes: [Vec3; 2]) -> bool {
    let above = hit.point + hit.normal * FEELER;
    (0..12_u8).map(|step| Vec2::from_angle(f32::from(step) * TAU / 12.0)).all(|way| {
        let rim = above + axes[0] * way.x + axes[1] * way.y;
        let below = scene.ray(rim, rim - hit.normal * FEELER * 1.5, Probe::Bullet);
        below.is_some_and(|found| {
            found.part == hit.part
                && (found.distance == 0.0 || scene.is_clear(above, rim, Probe::Bullet))
        })
    })
}
