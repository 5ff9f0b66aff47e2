//! Every pipeline, all made at the start so that none is compiled in a fight.

use engine_core::Problem;
use wgpu::{BindGroupLayout, CompareFunction, PrimitiveTopology, RenderPipeline};

use super::mesh::{LitBy, Part, Program};
use super::overlay::OverlayVertex;
use super::shaders::{BLOOM, GLTF, OVERLAY, SHADOW, SKY, SURFACE, Shaders, TONE_MAP};
use super::uniforms::Vertex;
use super::{DEPTH_FORMAT, Gpu, PICTURE_FORMAT, Quality, SCENE_FORMAT, shadows};

pub struct Pipelines {
    /// For each layer, those of `Program::Plain` and of `Program::Gltf`.
    pub shadows: [[RenderPipeline; 2]; shadows::LAYERS + shadows::TORCHES],
    /// For what is opaque, and for what is clear.
    lit: [Surfaces; 2],
    unlit: [Surfaces; 2],
    model_lines: RenderPipeline,
    model_points: RenderPipeline,
    pub sky: RenderPipeline,
    pub sprites: RenderPipeline,
    pub lines: RenderPipeline,
    pub hidden_lines: RenderPipeline,
    pub bloom: super::bloom::Steps,
    pub tone_map: RenderPipeline,
}

struct Surfaces {
    /// By the number of each `LitBy`.
    plain: [RenderPipeline; 3],
    gltf: RenderPipeline,
}

impl Pipelines {
    /// The one that draws a part in the scene.
    pub fn for_part(&self, part: &Part, lit_by: LitBy, is_unlit: bool) -> &RenderPipeline {
        let surfaces = &if is_unlit { &self.unlit } else { &self.lit }[usize::from(part.is_clear)];
        match part.program {
            Program::Plain => &surfaces.plain[lit_by as usize],
            Program::Gltf => &surfaces.gltf,
            Program::Lines => &self.model_lines,
            Program::Points => &self.model_points,
        }
    }

    pub fn new(
        Gpu { device, layouts, .. }: &Gpu,
        shaders: &Shaders,
        quality: Quality,
    ) -> Result<Self, Problem> {
        let preset = ("QUALITY", f64::from(quality as u8));
        let opaque = PipelineSpec {
            shader: &shaders.compile(device, SURFACE)?,
            layouts: &[Some(&layouts.frame), Some(&layouts.level), Some(&layouts.material)],
            vertex: "vertex",
            vertices: &[Some(Vertex::LAYOUT)],
            topology: PrimitiveTopology::TriangleList,
            cull: Some(wgpu::Face::Back),
            fragment: Some("fragment"),
            format: Some(SCENE_FORMAT),
            depth: Some(CompareFunction::GreaterEqual),
            blends: false,
            samples: quality.samples(),
            constants: &[preset],
        };
        let gltf = PipelineSpec {
            shader: &shaders.compile(device, GLTF)?,
            layouts: &[Some(&layouts.frame), Some(&layouts.level), Some(&layouts.gltf)],
            constants: &[preset, ("LIT_BY", 0.0)],
            ..opaque
        };
        let unlit = PipelineSpec { layouts: &opaque.layouts[..1], cull: None, ..opaque };
        let sprites = PipelineSpec {
            shader: &shaders.compile(device, OVERLAY)?,
            vertices: &[Some(OverlayVertex::LAYOUT)],
            blends: true,
            ..unlit
        };
        let lines = PipelineSpec { topology: PrimitiveTopology::LineList, ..sprites };
        let shadow = PipelineSpec {
            shader: &shaders.compile(device, SHADOW)?,
            fragment: None,
            format: None,
            samples: 1,
            depth: Some(CompareFunction::Less),
            ..unlit
        };
        let gltf_shadow = PipelineSpec {
            shader: gltf.shader,
            layouts: &[Some(&layouts.frame), None, Some(&layouts.gltf)],
            vertex: "shadow_vertex",
            fragment: Some("shadow_fragment"),
            ..shadow
        };
        let picture = Some(&layouts.picture);
        let filter = PipelineSpec {
            shader: &shaders.compile(device, BLOOM)?,
            layouts: &[picture],
            vertices: &[],
            depth: None,
            samples: 1,
            constants: &[],
            ..unlit
        };
        let step =
            |entry, blends| PipelineSpec { fragment: Some(entry), blends, ..filter }.make(device);
        let tone_map = PipelineSpec {
            shader: &shaders.compile(device, TONE_MAP)?,
            layouts: &[Some(&layouts.frame), picture, picture],
            format: Some(PICTURE_FORMAT),
            constants: &[preset],
            ..filter
        };
        let fragment = Some(if quality == Quality::Low { "plain" } else { "fragment" });
        let lit_surfaces = |blends| Surfaces {
            plain: std::array::from_fn(|lit_by| {
                let constants = &[preset, ("LIT_BY", lit_by as f64)];
                PipelineSpec { blends, fragment, constants, ..opaque }.make(device)
            }),
            gltf: PipelineSpec { blends, fragment, ..gltf }.make(device),
        };
        let (fragment, constants) = (Some("unlit"), gltf.constants);
        let unlit_surfaces = |blends| {
            let [plain, gltf] = [opaque, gltf]
                .map(|spec| PipelineSpec { blends, fragment, constants, ..spec }.make(device));
            Surfaces { plain: std::array::from_fn(|_| plain.clone()), gltf }
        };
        let thin = |topology| PipelineSpec { topology, fragment, cull: None, ..gltf }.make(device);
        Ok(Self {
            shadows: std::array::from_fn(|layer| {
                let layer = ("LAYER", layer as f64);
                [
                    PipelineSpec { constants: &[layer], ..shadow }.make(device),
                    PipelineSpec { constants: &[layer, ("LIT_BY", 0.0)], ..gltf_shadow }
                        .make(device),
                ]
            }),
            lit: [false, true].map(lit_surfaces),
            unlit: [false, true].map(unlit_surfaces),
            model_lines: thin(PrimitiveTopology::LineList),
            model_points: thin(PrimitiveTopology::PointList),
            bloom: super::bloom::Steps {
                pick: step("pick", false),
                shrink: step("shrink", false),
                grow: step("grow", true),
            },
            sky: PipelineSpec { shader: &shaders.compile(device, SKY)?, vertices: &[], ..unlit }
                .make(device),
            sprites: sprites.make(device),
            lines: lines.make(device),
            hidden_lines: PipelineSpec {
                fragment: Some("faint"),
                depth: Some(CompareFunction::Less),
                ..lines
            }
            .make(device),
            tone_map: tone_map.make(device),
        })
    }
}

/// The ways in which the pipelines differ.
#[derive(Clone, Copy)]
struct PipelineSpec<'a> {
    shader: &'a wgpu::ShaderModule,
    layouts: &'a [Option<&'a BindGroupLayout>],
    /// The entry points.
    vertex: &'a str,
    fragment: Option<&'a str>,
    vertices: &'a [Option<wgpu::VertexBufferLayout<'a>>],
    topology: PrimitiveTopology,
    cull: Option<wgpu::Face>,
    /// What it draws into, besides depth.
    format: Option<wgpu::TextureFormat>,
    depth: Option<CompareFunction>,
    /// What blends does not write depth.
    blends: bool,
    samples: u32,
    constants: &'a [(&'a str, f64)],
}

impl PipelineSpec<'_> {
    fn make(self, device: &wgpu::Device) -> RenderPipeline {
        let layout = device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            bind_group_layouts: self.layouts,
            ..Default::default()
        });
        let blend = self.blends.then_some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING);
        let targets = Vec::from_iter(
            self.format.map(|format| Some(wgpu::ColorTargetState { blend, ..format.into() })),
        );
        let options =
            wgpu::PipelineCompilationOptions { constants: self.constants, ..Default::default() };
        device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: None,
            layout: Some(&layout),
            vertex: wgpu::VertexState {
                module: self.shader,
                entry_point: Some(self.vertex),
                compilation_options: options.clone(),
                buffers: self.vertices,
            },
            primitive: wgpu::PrimitiveState {
                topology: self.topology,
                cull_mode: self.cull,
                ..Default::default()
            },
            depth_stencil: self.depth.map(|test| wgpu::DepthStencilState {
                format: DEPTH_FORMAT,
                depth_write_enabled: Some(!self.blends),
                depth_compare: Some(test),
                stencil: Default::default(),
                bias: Default::default(),
            }),
            multisample: wgpu::MultisampleState { count: self.samples, ..Default::default() },
            fragment: self.fragment.map(|entry| wgpu::FragmentState {
                module: self.shader,
                entry_point: Some(entry),
                compilation_options: options,
                targets: &targets,
            }),
            multiview_mask: None,
            cache: None,
        })
    }
}
