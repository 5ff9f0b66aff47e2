//! The passes of one frame.

use glam::{Mat4, UVec2, Vec4};
use wgpu::{BufferUsages, CommandEncoder, LoadOp, RenderPass, StoreOp, TextureUsages, TextureView};

use super::pipelines::Pipelines;
use super::resources::{Part, target};
use super::uniforms::{Globals, Instance};
use super::{DEPTH_FORMAT, Frame, Gpu, Item, Layer, PICTURE_FORMAT, SAMPLES, SCENE_FORMAT};

/// Held things get the depths above this, and the world those below.
const HELD_DEPTH: f32 = 0.5;

pub struct Renderer {
    pipelines: Pipelines,
    targets: Targets,
}

/// The textures that are as large as the picture.
struct Targets {
    samples: TextureView,
    depth: TextureView,
    scene: TextureView,
    scene_binding: wgpu::BindGroup,
    picture: TextureView,
}

impl Targets {
    fn new(gpu: &Gpu, size: UVec2) -> Self {
        let size =
            size.clamp(UVec2::ONE, UVec2::splat(gpu.device.limits().max_texture_dimension_2d));
        let make = |format, sample_count, more: TextureUsages| {
            let usage = TextureUsages::RENDER_ATTACHMENT | more;
            let descriptor =
                wgpu::TextureDescriptor { sample_count, usage, ..target(size, format) };
            gpu.device.create_texture(&descriptor).create_view(&Default::default())
        };
        let scene = make(SCENE_FORMAT, 1, TextureUsages::TEXTURE_BINDING);
        Self {
            samples: make(SCENE_FORMAT, SAMPLES, TextureUsages::empty()),
            depth: make(DEPTH_FORMAT, SAMPLES, TextureUsages::empty()),
            scene_binding: gpu
                .bind(&gpu.layouts.scene, [wgpu::BindingResource::TextureView(&scene)]),
            scene,
            picture: make(
                PICTURE_FORMAT,
                1,
                TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_SRC,
            ),
        }
    }
}

impl Renderer {
    pub fn new(gpu: &Gpu, size: UVec2) -> Self {
        Self { pipelines: Pipelines::new(gpu), targets: Targets::new(gpu, size) }
    }

    pub fn picture(&self) -> &wgpu::Texture {
        self.targets.picture.texture()
    }

    pub fn size(&self) -> UVec2 {
        UVec2::new(self.picture().width(), self.picture().height())
    }

    pub fn resize(&mut self, gpu: &Gpu, size: UVec2) {
        if size != self.size() {
            self.targets = Targets::new(gpu, size);
        }
    }

    pub fn draw(&self, gpu: &Gpu, encoder: &mut CommandEncoder, frame: &Frame) {
        let bindings = self.upload(gpu, frame);
        self.draw_shadows(encoder, frame, &bindings);
        self.draw_scene(gpu, encoder, frame, &bindings);
        let mut pass = self.picture_pass(encoder);
        pass.set_pipeline(&self.pipelines.tone_map);
        pass.set_bind_group(0, &self.targets.scene_binding, &[]);
        pass.draw(0..3, 0..1);
    }

    /// A pass that draws over the picture.
    pub fn picture_pass<'a>(&self, encoder: &'a mut CommandEncoder) -> RenderPass<'a> {
        let ops = wgpu::Operations { load: LoadOp::Load, store: StoreOp::Store };
        let colour = wgpu::RenderPassColorAttachment {
            view: &self.targets.picture,
            depth_slice: None,
            resolve_target: None,
            ops,
        };
        encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(colour)],
            ..Default::default()
        })
    }

    fn upload(&self, gpu: &Gpu, frame: &Frame) -> wgpu::BindGroup {
        let size = self.size().as_vec2();
        let view_projection = frame.camera.view_projection(size.x / size.y);
        let (shadows, lighting) =
            (frame.level.shadows.projections(&frame.camera), &frame.level.lighting);
        let globals = Globals {
            view_projection,
            clip_to_world: view_projection.inverse(),
            shadow_projections: shadows.map(|(matrix, _)| matrix),
            shadow_texels: Vec4::new(shadows[0].1, shadows[1].1, shadows[2].1, 0.0),
            eye: frame.camera.position,
            ambient: lighting.ambient,
            sun_direction: lighting.sun_direction,
            flash_count: frame.flashes.len().min(4) as u32,
            sun_colour: lighting.sun_colour.extend(0.0),
            flashes: std::array::from_fn(|index| {
                frame.flashes.get(index).map(Into::into).unwrap_or_default()
            }),
        };
        let mut bones: Vec<Mat4> = Vec::new();
        let instance = |item: &Item| {
            let first_bone = bones.len() as u32;
            bones.extend(&item.bones);
            let lamps = [u32::MAX; 4];
            Instance { lamps, highlight: item.highlight, first_bone }
        };
        let instances: Vec<Instance> = frame.items.iter().map(instance).collect();
        let buffers = [
            gpu.buffer(&[globals], BufferUsages::UNIFORM),
            gpu.buffer(&instances, BufferUsages::STORAGE),
            gpu.buffer(&bones, BufferUsages::STORAGE),
        ];
        gpu.bind(&gpu.layouts.frame, buffers.each_ref().map(wgpu::Buffer::as_entire_binding))
    }

    fn draw_shadows(
        &self,
        encoder: &mut CommandEncoder,
        frame: &Frame,
        bindings: &wgpu::BindGroup,
    ) {
        let map = &frame.level.shadows;
        let count = if map.has_still_layers.replace(true) { 1 } else { map.layers.len() };
        for (index, layer) in map.layers.iter().enumerate().take(count) {
            let depth_stencil_attachment = Some(cleared_depth(layer, 1.0, StoreOp::Store));
            let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
                depth_stencil_attachment,
                ..Default::default()
            });
            pass.set_pipeline(&self.pipelines.shadows[index]);
            pass.set_bind_group(0, bindings, &[]);
            draw_parts(&mut pass, frame, |layer, part| {
                part.casts_shadow && (layer == Layer::Still || layer == Layer::Moving && index == 0)
            });
        }
    }

    fn draw_scene(
        &self,
        gpu: &Gpu,
        encoder: &mut CommandEncoder,
        frame: &Frame,
        bindings: &wgpu::BindGroup,
    ) {
        let (Self { pipelines, targets }, size) = (self, self.size().as_vec2());
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: &targets.samples,
                depth_slice: None,
                resolve_target: Some(&targets.scene),
                ops: wgpu::Operations {
                    load: LoadOp::Clear(wgpu::Color::BLACK),
                    store: StoreOp::Discard,
                },
            })],
            depth_stencil_attachment: Some(cleared_depth(&targets.depth, 0.0, StoreOp::Discard)),
            ..Default::default()
        });
        pass.set_bind_group(0, bindings, &[]);
        pass.set_bind_group(1, &frame.level.bindings, &[]);
        pass.set_pipeline(&pipelines.opaque);
        pass.set_viewport(0.0, 0.0, size.x, size.y, HELD_DEPTH, 1.0);
        draw_parts(&mut pass, frame, |layer, _| layer == Layer::Held);
        pass.set_viewport(0.0, 0.0, size.x, size.y, 0.0, HELD_DEPTH);
        draw_parts(&mut pass, frame, |layer, part| layer != Layer::Held && !part.is_clear);
        pass.set_pipeline(&pipelines.sky);
        pass.draw(0..3, 0..1);
        pass.set_pipeline(&pipelines.clear);
        draw_parts(&mut pass, frame, |layer, part| layer != Layer::Held && part.is_clear);

        let (overlay, sprite_count) =
            (super::overlay::vertices(frame), frame.sprites.len() as u32 * 6);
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

fn draw_parts(pass: &mut RenderPass, frame: &Frame, is_wanted: impl Fn(Layer, &Part) -> bool) {
    for (item, instance) in frame.items.iter().zip(0..) {
        pass.set_vertex_buffer(0, item.mesh.vertices.slice(..));
        pass.set_index_buffer(item.mesh.indices.slice(..), wgpu::IndexFormat::Uint32);
        for part in item.mesh.parts.iter().filter(|part| is_wanted(item.layer, part)) {
            pass.set_bind_group(2, &part.material, &[]);
            pass.draw_indexed(part.indices.clone(), 0, instance..instance + 1);
        }
    }
}
