//! The passes of one frame.

use glam::UVec2;
use wgpu::{
    BindGroup, BufferUsages, CommandEncoder, LoadOp, RenderPass, RenderPipeline, StoreOp,
    TextureUsages, TextureView,
};

use super::bloom::Bloom;
use super::mesh::Part;
use super::pipelines::Pipelines;
use super::resources::{pass_over, target};
use super::shadows::{ABOVE, CLOSE, NEAR, WHOLE};
use super::{
    DEPTH_FORMAT, Frame, Gpu, Layer, PICTURE_FORMAT, Quality, SCENE_FORMAT, overlay, upload,
};

/// Held things get the depths above this, and the world those below.
const HELD_DEPTH: f32 = 0.5;

pub struct Renderer {
    quality: Quality,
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
        let [shown, size] =
            [shown, (shown.as_vec2() * scale).as_uvec2()].map(|it| it.clamp(UVec2::ONE, largest));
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
    pub fn new(gpu: &Gpu, size: UVec2, quality: Quality) -> Self {
        let targets = Targets::new(gpu, size, 1.0, quality.samples());
        Self { quality, pipelines: Pipelines::new(gpu, quality), targets }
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

    pub fn draw(&mut self, gpu: &Gpu, encoder: &mut CommandEncoder, frame: &Frame) {
        if frame.quality != self.quality {
            *self = Self::new(gpu, self.size(), frame.quality);
        }
        if frame.scale != self.targets.scale {
            self.targets = Targets::new(gpu, self.size(), frame.scale, self.quality.samples());
        }
        let (Self { pipelines, targets, .. }, size) = (&*self, self.size().as_vec2());
        let bindings = upload::bindings(gpu, frame, size.x / size.y);
        self.draw_shadows(encoder, frame, &bindings);
        self.draw_scene(gpu, encoder, frame, &bindings);
        if self.quality > Quality::Low {
            targets.bloom.draw(encoder, &pipelines.bloom, &targets.scene_binding);
        }
        let mut pass = self.picture_pass(encoder);
        pass.set_pipeline(&pipelines.tone_map);
        for (group, index) in
            [&bindings, &targets.scene_binding, targets.bloom.glow()].into_iter().zip(0..)
        {
            pass.set_bind_group(index, group, &[]);
        }
        pass.draw(0..3, 0..1);
    }

    /// A pass that draws over the picture.
    pub fn picture_pass<'a>(&self, encoder: &'a mut CommandEncoder) -> RenderPass<'a> {
        pass_over(encoder, &self.targets.picture)
    }

    fn draw_shadows(&self, encoder: &mut CommandEncoder, frame: &Frame, bindings: &BindGroup) {
        let map = &frame.level.shadows;
        let is_first = !map.has_still_layers.replace(true);
        let layers = [
            (CLOSE, self.quality == Quality::High),
            (NEAR, true),
            (WHOLE, is_first),
            (ABOVE, is_first && frame.level.bake.is_none()),
        ];
        for (index, _) in layers.into_iter().filter(|(_, is_due)| *is_due) {
            let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
                depth_stencil_attachment: Some(cleared_depth(
                    &map.layers[index],
                    1.0,
                    StoreOp::Store,
                )),
                ..Default::default()
            });
            pass.set_bind_group(0, bindings, &[]);
            draw_parts(&mut pass, frame, &self.pipelines.shadows[index..=index], |layer, part| {
                part.casts_shadow
                    && (layer == Layer::Still || layer == Layer::Moving && index <= NEAR)
            });
        }
    }

    fn draw_scene(
        &self,
        gpu: &Gpu,
        encoder: &mut CommandEncoder,
        frame: &Frame,
        bindings: &BindGroup,
    ) {
        let (Self { pipelines, targets, .. }, scene) = (self, self.targets.scene.texture());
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
        pass.set_viewport(0.0, 0.0, size.x, size.y, HELD_DEPTH, 1.0);
        draw_parts(&mut pass, frame, &pipelines.opaque, |layer, _| layer == Layer::Held);
        pass.set_viewport(0.0, 0.0, size.x, size.y, 0.0, HELD_DEPTH);
        draw_parts(&mut pass, frame, &pipelines.opaque, |layer, part| {
            layer != Layer::Held && !part.is_clear
        });
        pass.set_pipeline(&pipelines.sky);
        pass.draw(0..3, 0..1);
        draw_parts(&mut pass, frame, &pipelines.clear, |layer, part| {
            layer != Layer::Held && part.is_clear
        });

        let (overlay, sprite_count) = (overlay::vertices(frame), frame.sprites.len() as u32 * 6);
        pass.set_vertex_buffer(0, gpu.buffer(&overlay, BufferUsages::VERTEX).slice(..));
        pass.set_pipeline(&pipelines.sprites);
        pass.draw(0..sprite_count, 0..1);
        for pipeline in [&pipelines.hidden_lines, &pipelines.lines] {
            pass.set_pipeline(pipeline);
            pass.draw(sprite_count..overlay.len() as u32, 0..1);
        }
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

/// `pipelines` has one for each way of being lit, or one for all.
fn draw_parts(
    pass: &mut RenderPass,
    frame: &Frame,
    pipelines: &[RenderPipeline],
    is_wanted: impl Fn(Layer, &Part) -> bool,
) {
    for (item, instance) in frame.items.iter().zip(0..) {
        let mut parts =
            item.mesh.parts.iter().filter(|part| is_wanted(item.layer, part)).peekable();
        if parts.peek().is_none() {
            continue;
        }
        pass.set_pipeline(pipelines.get(item.mesh.lit_by as usize).unwrap_or(&pipelines[0]));
        pass.set_vertex_buffer(0, item.mesh.vertices.slice(..));
        pass.set_index_buffer(item.mesh.indices.slice(..), wgpu::IndexFormat::Uint32);
        for part in parts {
            pass.set_bind_group(2, &part.material, &[]);
            pass.draw_indexed(part.indices.clone(), 0, instance..instance + 1);
        }
    }
}
