//! Sprites and debug lines, which `shaders/overlay.wgsl` draws.

use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec3, Vec4, vec2};

use super::Frame;

/// What a [`Sprite`] shows. The shader numbers them in this order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Shape {
    /// A soft spot.
    #[default]
    Glow,
    /// An even line along the first axis.
    Beam,
    /// A bright head at the end of the first axis, with a tail.
    Streak,
    /// A flash seen from the front: ragged rays round a hot core.
    Star,
    /// A flash seen from the side, which bursts along the first axis.
    Flame,
    /// A billow that is lit along the second axis, and frays with age.
    Smoke,
    /// A billow that cools to soot with age.
    Fire,
    /// The front of a shock.
    Ring,
    /// A bullet hole in stone. Its colour is that of the fresh chips, as for the next two.
    Crater,
    /// One in metal.
    Puncture,
    /// One in glass.
    Crack,
    /// The soot of a blast.
    Scorch,
    /// Light in the air, which spreads and fades along the first axis.
    Shaft,
}

/// An unlit picture on a rectangle.
#[derive(Clone, Copy, Debug, Default)]
pub struct Sprite {
    /// What it shows.
    pub shape: Shape,
    /// From 0 to 1. No two seeds give quite the same shape.
    pub seed: f32,
    /// From 0 when it is new to 1 when it has gone.
    pub age: f32,
    /// A point on a surface, and its normal. It thins out toward that, so as not to cut into it.
    pub clear_of: Option<[Vec3; 2]>,
    /// In metres.
    pub centre: Vec3,
    /// From the centre to the rim, two ways.
    pub axes: [Vec3; 2],
    /// Linear and premultiplied: with no alpha it only adds light.
    pub colour: Vec4,
}

/// A line one pixel wide, drawn faintly where it is hidden.
#[derive(Clone, Copy, Debug)]
pub struct DebugLine {
    /// In metres.
    pub ends: [Vec3; 2],
    /// Linear.
    pub colour: Vec3,
}

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(super) struct OverlayVertex {
    pub position: Vec3,
    pub colour: [f32; 4],
    /// From -1 to 1 over a sprite; 0 for a line.
    pub across: Vec2,
    /// The shape's number, its seed, its age, and how clear it is of a surface.
    pub form: [f32; 4],
}

impl OverlayVertex {
    pub const LAYOUT: wgpu::VertexBufferLayout<'static> = wgpu::VertexBufferLayout {
        array_stride: size_of::<Self>() as u64,
        step_mode: wgpu::VertexStepMode::Vertex,
        attributes: &wgpu::vertex_attr_array![0 => Float32x3, 1 => Float32x4, 2 => Float32x2, 3 => Float32x4],
    };
}

/// Two triangles for each sprite, then the two ends of each line.
pub(super) fn vertices(frame: &Frame) -> Vec<OverlayVertex> {
    let corners = [
        vec2(-1.0, -1.0),
        vec2(1.0, -1.0),
        vec2(1.0, 1.0),
        vec2(-1.0, -1.0),
        vec2(1.0, 1.0),
        vec2(-1.0, 1.0),
    ];
    let sprites = frame.sprites.iter().flat_map(|sprite| {
        corners.map(|across| {
            let position = sprite.centre + sprite.axes[0] * across.x + sprite.axes[1] * across.y;
            let height = |[point, normal]: [Vec3; 2]| (position - point).dot(normal);
            let clearance = sprite
                .clear_of
                .map_or(1.0, |surface| height(surface) * 2.5 / sprite.axes[1].length());
            let form = [f32::from(sprite.shape as u8), sprite.seed, sprite.age, clearance];
            OverlayVertex { position, colour: sprite.colour.into(), across, form }
        })
    });
    let lines = frame.lines.iter().flat_map(|line| {
        line.ends.map(|position| OverlayVertex {
            position,
            colour: line.colour.extend(1.0).into(),
            across: Vec2::ZERO,
            form: [0.0, 0.0, 0.0, 1.0],
        })
    });
    sprites.chain(lines).collect()
}
