//! Every pipeline, all made at the start so that none is compiled in a fight.

use wgpu::{BindGroupLayout, BindingType, CompareFunction, PrimitiveTopology, RenderPipeline};

use super::overlay::OverlayVertex;
use super::uniforms::Vertex;
use super::{DEPTH_FORMAT, Gpu, PICTURE_FORMAT, SAMPLES, SCENE_FORMAT, shadows};

macro_rules! shader {
    ($device:expr, $($file:literal),+) => {
        $device.create_shader_module(wgpu::ShaderModuleDescriptor {
            label: Some(concat!($($file, " "),+)),
            source: wgpu::ShaderSource::Wgsl(concat!($(include_str!(concat!("../../../../shaders/", $file))),+).into()),
        })
    };
}

pub struct Layouts {
    pub frame: BindGroupLayout,
    pub level: BindGroupLayout,
    pub material: BindGroupLayout,
    pub scene: BindGroupLayout,
}

impl Layouts {
    pub fn new(device: &wgpu::Device) -> Self {
        use wgpu::{
            BufferBindingType, SamplerBindingType, TextureSampleType, TextureViewDimension,
        };
        let layout = |types: &[BindingType]| {
            let visibility = wgpu::ShaderStages::VERTEX_FRAGMENT;
            let entry = |(&ty, binding)| wgpu::BindGroupLayoutEntry {
                binding,
                visibility,
                ty,
                count: None,
            };
            let entries: Vec<_> = types.iter().zip(0..).map(entry).collect();
            device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
                label: None,
                entries: &entries,
            })
        };
        let buffer =
            |ty| BindingType::Buffer { ty, has_dynamic_offset: false, min_binding_size: None };
        let texture = |sample_type, view_dimension| BindingType::Texture {
            sample_type,
            view_dimension,
            multisampled: false,
        };
        let (uniform, storage) = (
            buffer(BufferBindingType::Uniform),
            buffer(BufferBindingType::Storage { read_only: true }),
        );
        let colours =
            texture(TextureSampleType::Float { filterable: true }, TextureViewDimension::D2);
        let depths = texture(TextureSampleType::Depth, TextureViewDimension::D2Array);
        Self {
            frame: layout(&[uniform, storage, storage]),
            level: layout(&[
                storage,
                storage,
                depths,
                BindingType::Sampler(SamplerBindingType::Comparison),
            ]),
            material: layout(&[
                uniform,
                colours,
                BindingType::Sampler(SamplerBindingType::Filtering),
            ]),
            scene: layout(&[colours]),
        }
    }
}

pub struct Pipelines {
    pub shadows: [RenderPipeline; shadows::LAYERS],
    pub opaque: RenderPipeline,
    pub clear: RenderPipeline,
    pub sky: RenderPipeline,
    pub sprites: RenderPipeline,
    pub lines: RenderPipeline,
    pub hidden_lines: RenderPipeline,
    pub tone_map: RenderPipeline,
}

impl Pipelines {
    pub fn new(Gpu { device, layouts, .. }: &Gpu) -> Self {
        let opaque = Recipe {
            shader: &shader!(device, "common.wgsl", "surface.wgsl"),
            layouts: &[Some(&layouts.frame), Some(&layouts.level), Some(&layouts.material)],
            vertices: &[Some(Vertex::LAYOUT)],
            topology: PrimitiveTopology::TriangleList,
            cull: Some(wgpu::Face::Back),
            fragment: Some(("fragment", SCENE_FORMAT)),
            depth: Some(CompareFunction::GreaterEqual),
            blends: false,
            constants: &[],
        };
        let unlit = Recipe { layouts: &opaque.layouts[..1], cull: None, ..opaque };
        let sprites = Recipe {
            shader: &shader!(device, "common.wgsl", "overlay.wgsl"),
            vertices: &[Some(OverlayVertex::LAYOUT)],
            blends: true,
            ..unlit
        };
        let lines = Recipe { topology: PrimitiveTopology::LineList, ..sprites };
        let shadow = Recipe {
            shader: &shader!(device, "common.wgsl", "shadow.wgsl"),
            fragment: None,
            depth: Some(CompareFunction::Less),
            ..unlit
        };
        let tone_map = Recipe {
            shader: &shader!(device, "tone_map.wgsl"),
            layouts: &[Some(&layouts.scene)],
            vertices: &[],
            fragment: Some(("fragment", PICTURE_FORMAT)),
            depth: None,
            ..unlit
        };
        Self {
            shadows: std::array::from_fn(|layer| {
                Recipe { constants: &[("LAYER", layer as f64)], ..shadow }.make(device)
            }),
            opaque: opaque.make(device),
            clear: Recipe { blends: true, ..opaque }.make(device),
            sky: Recipe {
                shader: &shader!(device, "common.wgsl", "sky.wgsl"),
                vertices: &[],
                ..unlit
            }
            .make(device),
            sprites: sprites.make(device),
            lines: lines.make(device),
            hidden_lines: Recipe {
                fragment: Some(("faint", SCENE_FORMAT)),
                depth: Some(CompareFunction::Less),
                ..lines
            }
            .make(device),
            tone_map: tone_map.make(device),
        }
    }
}

/// The ways in which the pipelines differ.
#[derive(Clone, Copy)]
struct Recipe<'a> {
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
    constants: &'a [(&'a str, f64)],
}

impl Recipe<'_> {
    fn make(self, device: &wgpu::Device) -> RenderPipeline {
        let layout = device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            bind_group_layouts: self.layouts,
            ..Default::default()
        });
        let blend = self.blends.then_some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING);
        let targets =
            [self.fragment.map(|(_, format)| wgpu::ColorTargetState { blend, ..format.into() })];
        let is_scene = self.fragment.is_some_and(|(_, format)| format == SCENE_FORMAT);
        device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: None,
            layout: Some(&layout),
            vertex: wgpu::VertexState {
                module: self.shader,
                entry_point: Some("vertex"),
                compilation_options: wgpu::PipelineCompilationOptions {
                    constants: self.constants,
                    ..Default::default()
                },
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
            multisample: wgpu::MultisampleState {
                count: if is_scene { SAMPLES } else { 1 },
                ..Default::default()
            },
            fragment: self.fragment.map(|(entry, _)| wgpu::FragmentState {
                module: self.shader,
                entry_point: Some(entry),
                compilation_options: Default::default(),
                targets: &targets,
            }),
            multiview_mask: None,
            cache: None,
        })
    }
}
