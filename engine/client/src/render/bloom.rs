//! The glow round what is very bright: the scene is halved again and again, and then summed on the way back up.

use glam::UVec2;
use wgpu::{BindGroup, CommandEncoder, RenderPipeline, TextureView};

use super::resources::{pass_over, target};
use super::{Gpu, SCENE_FORMAT};

/// The halving stops at about this many rows, so the glow is as wide at any size of picture.
const MIN_ROWS: u32 = 12;

/// The entry points of `shaders/bloom.wgsl`.
pub struct Steps {
    pub pick: RenderPipeline,
    pub shrink: RenderPipeline,
    pub grow: RenderPipeline,
}

/// The glow's textures, from the largest to the smallest.
pub struct Bloom(Vec<(TextureView, BindGroup)>);

impl Bloom {
    pub fn new(gpu: &Gpu, size: UVec2) -> Self {
        let halve = |size: &UVec2| Some((size / 2).max(UVec2::ONE));
        let sizes = std::iter::successors(halve(&size), |size| {
            halve(size).filter(|half| half.y >= MIN_ROWS)
        });
        let level = |size| {
            let view = gpu.blank(target(size, SCENE_FORMAT));
            (view.clone(), gpu.bind_picture(&view))
        };
        Self(sizes.map(level).collect())
    }

    pub fn glow(&self) -> &BindGroup {
        &self.0[0].1
    }

    pub fn draw(&self, encoder: &mut CommandEncoder, steps: &Steps, scene: &BindGroup) {
        let mut step = |pipeline: &RenderPipeline, from: &BindGroup, to: &TextureView| {
            let mut pass = pass_over(encoder, to);
            pass.set_pipeline(pipeline);
            pass.set_bind_group(0, from, &[]);
            pass.draw(0..3, 0..1);
        };
        step(&steps.pick, scene, &self.0[0].0);
        for [large, small] in self.0.array_windows() {
            step(&steps.shrink, &large.1, &small.0);
        }
        for [large, small] in self.0.array_windows().rev() {
            step(&steps.grow, &small.1, &large.0);
        }
    }
}
