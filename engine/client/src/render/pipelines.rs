//! Every pipeline, all made at the start so that none is compiled in a fight.

use engine_core::Problem;
use wgpu::{BindGroupLayout, CompareFunction, PrimitiveTopology, RenderPipeline};

use super::overlay::OverlayVertex;
use super::shaders::{BLOOM, OVERLAY, SHADOW, SKY, SURFACE, Shaders, TONE_MAP};
use super::uniforms::Vertex;
use super::{DEPTH_FORMAT, Gpu, PICTURE_FORMAT, Quality, SCENE_FORMAT, shadows};

pub struct Pipelines {
    pub shadows: [RenderPipeline; shadows::LAYERS],
    /// By the number of each `LitBy`.
    pub opaque: [RenderPipeline; 3],
    pub clear: [RenderPipeline; 3],
    /// For what is opaque, and for what is clear.
    pub unlit: [RenderPipeline; 2],
    pub sky: RenderPipeline,
    pub sprites: RenderPipeline,
    pub lines: RenderPipeline,
    pub hidden_lines: RenderPipeline,
    pub bloom: super::bloom::Steps,
    pub tone_map: RenderPipeline,
}

impl Pipelines {
    pub fn new(
        Gpu { device, layouts, .. }: &Gpu,
        shaders: &Shaders,
        quality: Quality,
    ) -> Result<Self, Problem> {
        let preset = ("QUALITY", f64::from(quality as u8));
        let opaque = PipelineSpec {
            shader: &shaders.compile(device, SURFACE)?,
            layouts: &[Some(&layouts.frame), Some(&layouts.level), Some(&layouts.material)],
            vertices: &[Some(Vertex::LAYOUT)],
            topology: PrimitiveTopology::TriangleList,
            cull: Some(wgpu::Face::Back),
            fragment: Some(("fragment", SCENE_FORMAT)),
            depth: Some(CompareFunction::GreaterEqual),
            blends: false,
            samples: quality.samples(),
            constants: &[preset],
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
            samples: 1,
            depth: Some(CompareFunction::Less),
            ..unlit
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
        let step = |entry, blends| {
            PipelineSpec { fragment: Some((entry, SCENE_FORMAT)), blends, ..filter }.make(device)
        };
        let tone_map = PipelineSpec {
            shader: &shaders.compile(device, TONE_MAP)?,
            layouts: &[Some(&layouts.frame), picture, picture],
            fragment: Some(("fragment", PICTURE_FORMAT)),
            constants: &[preset],
            ..filter
        };
        let lit = if quality == Quality::Low { "plain" } else { "fragment" };
        let surfaces = |blends| {
            std::array::from_fn(|lit_by| {
                PipelineSpec {
                    blends,
                    fragment: Some((lit, SCENE_FORMAT)),
                    constants: &[preset, ("LIT_BY", lit_by as f64)],
                    ..opaque
                }
                .make(device)
            })
        };
        Ok(Self {
            shadows: std::array::from_fn(|layer| {
                PipelineSpec { constants: &[("LAYER", layer as f64)], ..shadow }.make(device)
            }),
            opaque: surfaces(false),
            clear: surfaces(true),
            unlit: [false, true].map(|blends| {
                PipelineSpec {
                    blends,
                    fragment: Some(("unlit", SCENE_FORMAT)),
                    constants: &[preset, ("LIT_BY", 0.0)],
                    ..opaque
                }
                .make(device)
            }),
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
                fragment: Some(("faint", SCENE_FORMAT)),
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
    vertices: &'a [Option<wgpu::VertexBufferLayout<'a>>],
    topology: PrimitiveTopology,
    cull: Option<wgpu::Face>,
    /// Its entry point and what it draws into.
    fragment: Option<(&'a str, wgpu::TextureFormat)>,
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
        let targets =
            [self.fragment.map(|(_, format)| wgpu::ColorTargetState { blend, ..format.into() })];
        let options =
            wgpu::PipelineCompilationOptions { constants: self.constants, ..Default::default() };
        device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: None,
            layout: Some(&layout),
            vertex: wgpu::VertexState {
                module: self.shader,
                entry_point: Some("vertex"),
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
            fragment: self.fragment.map(|(entry, _)| wgpu::FragmentState {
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
