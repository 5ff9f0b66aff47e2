//! Sprites and debug lines, which `shaders/overlay.wgsl` draws.

use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec3, Vec4, vec2};

use super::Frame;

/// A soft, unlit ellipse.
#[derive(Clone, Copy, Debug)]
pub struct Sprite {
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
}

impl OverlayVertex {
    pub const LAYOUT: wgpu::VertexBufferLayout<'static> = wgpu::VertexBufferLayout {
        array_stride: size_of::<Self>() as u64,
        step_mode: wgpu::VertexStepMode::Vertex,
        attributes: &wgpu::vertex_attr_array![0 => Float32x3, 1 => Float32x4, 2 => Float32x2],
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
            OverlayVertex { position, colour: sprite.colour.into(), across }
        })
    });
    let lines = frame.lines.iter().flat_map(|line| {
        line.ends.map(|position| OverlayVertex {
            position,
            colour: line.colour.extend(1.0).into(),
            across: Vec2::ZERO,
        })
    });
    sprites.chain(lines).collect()
}
