//! The path of the feet in a clip. Paths blend in straight lines, which the joints of a leg do not.

use engine_core::animation::{Clip, Posing};
use engine_core::model::Model;
use glam::Vec3;

const SAMPLES: usize = 32;
/// A toe no higher than this is on the ground, in metres.
pub const PLANTED: f32 = 0.012;

pub struct Track {
    /// Evenly spaced, with both ends. A toe's height is above where it rests.
    toes: Vec<[Vec3; 2]>,
    /// The ground that each toe swings about.
    pub middle: [Vec3; 2],
    /// How far the ground goes by in the whole clip; 0 if it shows no walking.
    pub stride: f32,
}

impl Track {
    pub fn of(model: &Model, clip: &Clip, toes: [usize; 2]) -> Self {
        let places = |share: f32, weight: f32| {
            let mut pose = model.rest_pose();
            pose.blend(clip, share * clip.duration(), weight);
            let posing = Posing::new(model, &mut pose);
            toes.map(|toe| posing.get(toe).translation)
        };
        let rest = Vec3::Y * places(0.0, 0.0)[0].y;
        let sample =
            |index: usize| places(index as f32 / SAMPLES as f32, 1.0).map(|toe| toe - rest);
        let toes: Vec<_> = (0..=SAMPLES).map(sample).collect();

        let planted = toes.array_windows().filter(|[a, b]| a[0].y.max(b[0].y) < PLANTED);
        let mut paces: Vec<f32> = planted.map(|[a, b]| a[0].distance(b[0])).collect();
        paces.sort_by(f32::total_cmp);
        let mean =
            |side: usize| toes[1..].iter().map(|pair| pair[side]).sum::<Vec3>() / SAMPLES as f32;
        Self {
            middle: [0, 1].map(|side| mean(side).with_y(0.0)),
            stride: paces.get(paces.len() / 2).map_or(0.0, |pace| pace * SAMPLES as f32),
            toes,
        }
    }

    /// At a share of the clip's length.
    pub fn toes(&self, share: f32) -> [Vec3; 2] {
        let place = share * SAMPLES as f32;
        let index = (place as usize).min(SAMPLES - 1);
        let before = self.toes[index];
        let after = self.toes[index + 1];
        [0, 1].map(|side| before[side].lerp(after[side], place - index as f32))
    }
}
