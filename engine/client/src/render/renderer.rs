//! The passes of one frame.

use std::path::Path;

use engine_core::Problem;
use glam::UVec2;
use wgpu::{
    BindGroup, BufferUsages, CommandEncoder, LoadOp, RenderPass, RenderPipeline, StoreOp,
    TextureUsages, TextureView,
};

use super::batches::{Batches, Draw, Frustum};
use super::bloom::Bloom;
use super::mesh::Program;
use super::pipelines::Pipelines;
use super::resources::{pass_over, target};
use super::shaders::{Shaders, summary};
use super::shadows::{ABOVE, CLOSE, LAYERS, NEAR, TORCHES, WHOLE, torch_projection};
use super::stopwatch::{Stats, Stopwatch};
use super::{
    DEPTH_FORMAT, Frame, Gpu, Layer, PICTURE_FORMAT, Quality, SCENE_FORMAT, overlay, upload,
};

/// Held things get the depths above this, and the world those below.
const HELD_DEPTH: f32 = 0.5;

pub struct Renderer {
    quality: Quality,
    shaders: Shaders,
    pipelines: Pipelines,
    targets: Targets,
}

/// The textures whose size follows the picture's.
struct Targets {
    /// The scene's size, as a multiple of the picture's.
    scale: f32,
    /// With MSAA the scene is drawn here first.
    samples: Option<TextureView>,
    depth: TextureView,
    scene: TextureView,
    scene_binding: BindGroup,
    bloom: Bloom,
    picture: TextureView,
}

impl Targets {
    fn new(gpu: &Gpu, shown: UVec2, scale: f32, samples: u32) -> Self {
        let largest = UVec2::splat(gpu.device.limits().max_texture_dimension_2d);
        let [shown, size] = [shown, (shown.as_vec2() * scale).as_uvec2()]
            .map(|size| size.clamp(UVec2::ONE, largest));
        let make = |size, format, sample_count, more: TextureUsages| {
            let usage = TextureUsages::RENDER_ATTACHMENT | more;
            gpu.blank(wgpu::TextureDescriptor { sample_count, usage, ..target(size, format) })
        };
        let scene = make(size, SCENE_FORMAT, 1, TextureUsages::TEXTURE_BINDING);
        Self {
            scale,
            samples: (samples > 1)
                .then(|| make(size, SCENE_FORMAT, samples, TextureUsages::empty())),
            depth: make(size, DEPTH_FORMAT, samples, TextureUsages::empty()),
            scene_binding: gpu.bind_picture(&scene),
            scene,
            bloom: Bloom::new(gpu, size),
            picture: make(
                shown,
                PICTURE_FORMAT,
                1,
                TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_SRC,
            ),
        }
    }
}

impl Renderer {
    pub fn new(gpu: &Gpu, size: UVec2) -> Self {
        Self::with(gpu, size, Shaders::default(), Quality::default())
    }

    fn with(gpu: &Gpu, size: UVec2, shaders: Shaders, quality: Quality) -> Self {
        let pipelines =
            Pipelines::new(gpu, &shaders, quality).expect("the shaders have been checked");
        let targets = Targets::new(gpu, size, 1.0, quality.samples());
        Self { quality, shaders, pipelines, targets }
    }

    /// Uses the shaders in `folder`, if every preset can be drawn with them.
    pub fn load_shaders(&mut self, gpu: &Gpu, folder: &Path) -> Result<(), Problem> {
        let shaders = Shaders::read(folder)?;
        let Some(edited) = shaders.changed_from(&self.shaders) else { return Ok(()) };
        let scopes = [wgpu::ErrorFilter::Validation, wgpu::ErrorFilter::Internal]
            .map(|filter| gpu.device.push_error_scope(filter));
        let made: Result<Vec<_>, _> = [Quality::Low, Quality::Medium, Quality::High]
            .iter()
            .map(|quality| Pipelines::new(gpu, &shaders, *quality))
            .collect();
        let errors = Vec::from_iter(
            scopes.into_iter().rev().filter_map(|scope| pollster::block_on(scope.pop())),
        );
        let mut made = made?;
        if let Some(error) = errors.first() {
            return Err(edited.problem(summary(&error.to_string())));
        }
        self.pipelines = made.swap_remove(self.quality as usize);
        self.shaders = shaders;
        Ok(())
    }

    pub fn picture(&self) -> &wgpu::Texture {
        self.targets.picture.texture()
    }

    pub fn size(&self) -> UVec2 {
        UVec2::new(self.picture().width(), self.picture().height())
    }

    pub fn resize(&mut self, gpu: &Gpu, size: UVec2) {
        if size != self.size() {
            self.targets = Targets::new(gpu, size, self.targets.scale, self.quality.samples());
        }
    }

    pub fn draw(
        &mut self,
        gpu: &Gpu,
        encoder: &mut CommandEncoder,
        frame: &Frame,
        timer: &mut Stopwatch,
    ) -> Stats {
        if frame.quality != self.quality {
            *self = Self::with(gpu, self.size(), self.shaders.clone(), frame.quality);
        }
        if frame.scale != self.targets.scale {
            self.targets = Targets::new(gpu, self.size(), frame.scale, self.quality.samples());
        }
        let Self { pipelines, targets, .. } = &*self;
        let size = self.size().as_vec2();
        frame.level.switch(gpu);
        let mut batches = Batches::new(frame, size.y * frame.scale);
        let aspect = size.x / size.y;
        let shadows = self.plan_shadows(frame, &mut batches);
        let scene = batches
            .pass(&Frustum::new(frame, frame.camera.view_projection(aspect), true), |_| true);
        let bindings = upload::bindings(gpu, frame, &batches, aspect);

        self.draw_shadows(encoder, frame, &bindings, &shadows);
        timer.lap(encoder, "shadows");
        self.draw_scene(gpu, encoder, frame, &bindings, &scene);
        timer.lap(encoder, "scene");
        if self.quality > Quality::Low {
            targets.bloom.draw(encoder, &pipelines.bloom, &targets.scene_binding);
            timer.lap(encoder, "bloom");
        }
        let mut pass = self.picture_pass(encoder);
        pass.set_pipeline(&pipelines.tone_map);
        for (group, index) in
            [&bindings, &targets.scene_binding, targets.bloom.glow()].into_iter().zip(0..)
        {
            pass.set_bind_group(index, group, &[]);
        }
        pass.draw(0..3, 0..1);
        drop(pass);
        timer.lap(encoder, "tone map");

        let draws = || shadows.iter().flat_map(|(_, draws)| draws).chain(&scene);
        let triangles =
            draws().map(|draw| (draw.indices.len() / 3 * draw.instances.len()) as u64).sum();
        Stats { draws: draws().count() as u32, triangles, passes: Vec::new() }
    }

    /// A pass that draws over the picture.
    pub fn picture_pass<'a>(&self, encoder: &'a mut CommandEncoder) -> RenderPass<'a> {
        pass_over(encoder, &self.targets.picture)
    }

    /// The layers of the shadow map that are due, each with its calls.
    fn plan_shadows<'a>(
        &self,
        frame: &Frame,
        batches: &mut Batches<'a>,
    ) -> Vec<(usize, Vec<Draw<'a>>)> {
        let (map, is_lit) = (&frame.level.shadows, !frame.is_unlit);
        let is_first = !map.has_still_layers.replace(true);
        let layers = [
            (CLOSE, is_lit && self.quality == Quality::High),
            (NEAR, is_lit && self.quality > Quality::Low),
            (WHOLE, is_first),
            (ABOVE, is_first && frame.level.bake.is_none()),
        ];
        let projections = map.projections(&frame.camera);
        let plan = |(index, projection): (usize, glam::Mat4)| {
            let casts = |layer| {
                layer == Layer::Still || layer == Layer::Moving && index != WHOLE && index != ABOVE
            };
            let mut draws = batches.pass(&Frustum::new(frame, projection, false), casts);
            draws.retain(|draw| draw.part.shadow.is_some());
            (index, draws)
        };
        let suns = layers
            .into_iter()
            .filter(|(_, is_due)| *is_due)
            .map(|(index, _)| (index, projections[index].0));
        let torches =
            frame.torches.iter().take(if is_lit { TORCHES } else { 0 }).map(torch_projection);
        suns.chain((LAYERS..).zip(torches)).map(plan).collect()
    }

    fn draw_shadows(
        &self,
        encoder: &mut CommandEncoder,
        frame: &Frame,
        bindings: &BindGroup,
        layers: &[(usize, Vec<Draw>)],
    ) {
        let map = &frame.level.shadows;
        for &(index, ref draws) in layers {
            let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
                depth_stencil_attachment: Some(cleared_depth(
                    &map.layers[index],
                    1.0,
                    StoreOp::Store,
                )),
                ..Default::default()
            });
            pass.set_bind_group(0, bindings, &[]);
            let [plain, gltf] = &self.pipelines.shadows[index];
            let pipeline =
                |draw: &Draw| if draw.part.shadow == Some(Program::Gltf) { gltf } else { plain };
            draw_parts(&mut pass, draws.iter(), pipeline);
        }
    }

    fn draw_scene(
        &self,
        gpu: &Gpu,
        encoder: &mut CommandEncoder,
        frame: &Frame,
        bindings: &BindGroup,
        draws: &[Draw],
    ) {
        let Self { pipelines, targets, .. } = self;
        let scene = self.targets.scene.texture();
        let size = UVec2::new(scene.width(), scene.height()).as_vec2();
        let resolve_target = targets.samples.as_ref().map(|_| &targets.scene);
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: targets.samples.as_ref().unwrap_or(&targets.scene),
                depth_slice: None,
                resolve_target,
                ops: wgpu::Operations {
                    load: LoadOp::Clear(wgpu::Color::BLACK),
                    store: resolve_target.map_or(StoreOp::Store, |_| StoreOp::Discard),
                },
            })],
            depth_stencil_attachment: Some(cleared_depth(&targets.depth, 0.0, StoreOp::Discard)),
            ..Default::default()
        });
        pass.set_bind_group(0, bindings, &[]);
        pass.set_bind_group(1, &frame.level.bindings, &[]);
        let draw_some = |pass: &mut RenderPass, is_held: bool, is_clear: bool| {
            let (least, most) = if is_held { (HELD_DEPTH, 1.0) } else { (0.0, HELD_DEPTH) };
            pass.set_viewport(0.0, 0.0, size.x, size.y, least, most);
            let chosen = draws.iter().filter(|draw| {
                (draw.layer == Layer::Held) == is_held && draw.part.is_clear == is_clear
            });
            draw_parts(pass, chosen, |draw| {
                pipelines.for_part(draw.part, draw.mesh.lit_by, frame.is_unlit)
            });
        };
        draw_some(&mut pass, true, false);
        draw_some(&mut pass, false, false);
        pass.set_pipeline(&pipelines.sky);
        pass.draw(0..3, 0..1);
        draw_some(&mut pass, false, true);

        let overlay = overlay::vertices(frame);
        let sprite_count = frame.sprites.len() as u32 * 6;
        pass.set_vertex_buffer(0, gpu.buffer(&overlay, BufferUsages::VERTEX).slice(..));
        pass.set_pipeline(&pipelines.sprites);
        pass.draw(0..sprite_count, 0..1);
        for pipeline in [&pipelines.hidden_lines, &pipelines.lines] {
            pass.set_pipeline(pipeline);
            pass.draw(sprite_count..overlay.len() as u32, 0..1);
        }
        draw_some(&mut pass, true, true);
    }
}

fn cleared_depth(
    view: &TextureView,
    to: f32,
    store: StoreOp,
) -> wgpu::RenderPassDepthStencilAttachment<'_> {
    wgpu::RenderPassDepthStencilAttachment {
        view,
        depth_ops: Some(wgpu::Operations { load: LoadOp::Clear(to), store }),
        stencil_ops: None,
    }
}

fn draw_parts<'a, 'p>(
    pass: &mut RenderPass,
    draws: impl Iterator<Item = &'a Draw<'a>>,
    pipeline: impl Fn(&Draw) -> &'p RenderPipeline,
) {
    let mut last: Option<&Draw> = None;
    for draw @ Draw { mesh, part, .. } in draws {
        if last.is_none_or(|last| pipeline(last) != pipeline(draw)) {
            pass.set_pipeline(pipeline(draw));
        }
        if last.is_none_or(|last| !std::ptr::eq(last.mesh, *mesh)) {
            pass.set_vertex_buffer(0, mesh.vertices.slice(..));
            pass.set_index_buffer(mesh.indices.slice(..), wgpu::IndexFormat::Uint32);
        }
        if last.replace(draw).is_none_or(|last| !std::ptr::eq(last.part, *part)) {
            pass.set_bind_group(2, &part.material, &[]);
        }
        pass.draw_indexed(draw.indices.clone(), 0, draw.instances.clone());
    }
}
