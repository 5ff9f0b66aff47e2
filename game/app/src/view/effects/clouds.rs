//! Dust, smoke and fire: puffs that rush out, slow down, swell and thin away.

use std::cell::OnceCell;

use engine_client::render::{LevelMeshes, Shape, Sprite};
use glam::{FloatExt, Vec3, Vec4};

use super::canvas::{Canvas, paint};

#[derive(Clone, Copy)]
pub struct Puff {
    pub shape: Shape,
    /// With the opacity at its thickest. Smoke is lit, and any other shape shines.
    pub colour: Vec4,
    /// Where it comes to a stop, from the cloud's start, in metres.
    pub travel: Vec3,
    /// Seconds in which it goes two thirds of that way.
    pub rush: f32,
    /// In m/s.
    pub rise: f32,
    /// In metres, when it has stopped. It swells a little more as it thins.
    pub radius: f32,
    /// Seconds that it takes to thicken, and that it lasts.
    pub onset: f32,
    pub life: f32,
}

impl Puff {
    pub const SMOKE: Self = Self {
        shape: Shape::Smoke,
        colour: Vec4::ONE,
        travel: Vec3::ZERO,
        rush: 0.1,
        rise: 0.0,
        radius: 0.2,
        onset: 0.01,
        life: 1.0,
    };
}

pub struct Cloud {
    pub at: Vec3,
    pub began: f32,
    /// A point on the surface that it came off, and its normal.
    pub surface: Option<[Vec3; 2]>,
    puffs: Vec<Puff>,
    /// Found when it is first drawn.
    light: OnceCell<Vec3>,
}

impl Cloud {
    pub fn new(at: Vec3, began: f32, surface: Option<[Vec3; 2]>, puffs: Vec<Puff>) -> Self {
        Self { at, began, surface, puffs, light: OnceCell::new() }
    }

    pub fn ends(&self) -> f32 {
        self.began + self.puffs.iter().map(|puff| puff.life).fold(0.0, f32::max)
    }

    pub fn draw(&self, level: &LevelMeshes, canvas: &mut Canvas) {
        let clear = self.at + self.surface.map_or(Vec3::ZERO, |[_, normal]| normal * 0.2);
        let light = *self.light.get_or_init(|| level.light_at(clear));
        let seconds = (canvas.frame_time.now - self.began).max(0.0);
        for puff in self.puffs.iter().filter(|puff| seconds < puff.life) {
            let age = seconds / puff.life;
            let spread = 1.0 - (-seconds / puff.rush).exp();
            let centre = self.at + puff.travel * spread + Vec3::Y * puff.rise * seconds;
            let radius = puff.radius * (0.25.lerp(1.0, spread) + 0.5 * age);
            // It would blind whoever stood in it.
            let apart = (centre.distance(canvas.camera.position) / radius - 0.5).clamp(0.0, 1.0);
            let (light, left) = match puff.shape {
                Shape::Smoke => (light, (1.0 - age).powf(1.5)),
                _ => (Vec3::ONE, 1.0 - age.powi(3)),
            };
            let opacity = puff.colour.w * (seconds / puff.onset).min(1.0) * left * apart;
            let colour = (puff.colour.truncate() * light).extend(1.0) * opacity;
            let sprite =
                paint(puff.shape, colour, (puff.travel.element_sum() * 97.0).fract().abs());
            canvas.disc(Sprite { age, clear_of: self.surface, ..sprite }, centre, radius);
        }
    }
}
