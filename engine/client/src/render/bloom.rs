//! The glow round what is very bright: the scene is halved again and again, and then summed on the way back up.

use glam::UVec2;
use wgpu::{BindGroup, CommandEncoder, RenderPipeline, TextureView};

use super::resources::{pass_over, target};
use super::{Gpu, SCENE_FORMAT};

/// The halving stops at about this many rows, so the glow is as wide at any size of picture.
const FEWEST_ROWS: u32 = 12;

/// The entry points of `shaders/bloom.wgsl`.
pub struct Steps {
    pub pick: RenderPipeline,
    pub shrink: RenderPipeline,
    pub grow: RenderPipeline,
}

/// From the largest to the smallest.
pub struct Bloom(Vec<(TextureView, BindGroup)>);

impl Bloom {
    pub fn new(gpu: &Gpu, size: UVec2) -> Self {
        let halve = |size: &UVec2| Some((size / 2).max(UVec2::ONE));
        let sizes =
            std::iter::successors(halve(&size), |it| halve(it).filter(|it| it.y >= FEWEST_ROWS));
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
        self.0.array_windows().for_each(|[large, small]| step(&steps.shrink, &large.1, &small.0));
        self.0
            .array_windows()
            .rev()
            .for_each(|[large, small]| step(&steps.grow, &small.1, &large.0));
    }
}
