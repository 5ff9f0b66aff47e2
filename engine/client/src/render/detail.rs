//! Simpler versions of each model, for when it is far away.

use std::ops::Range;

use engine_core::Bounds;
use glam::Vec3;
use meshopt::{SimplifyOptions, VertexDataAdapter};

use super::mesh::{MeshBuilder, Program};
use super::uniforms::Vertex;

/// How far each version may stray from the model, as a share of its size.
const ERRORS: [f32; 3] = [0.003, 0.009, 0.025];
/// A version is used once that would be under this many pixels.
const MAX_PIXELS: f32 = 0.8;
/// A part of fewer triangles is left as it is.
const MIN_TRIANGLES: usize = 48;

/// Which version to draw: 0 is the model itself. `pixel` is a pixel's width in radians.
pub fn version(bounds: Bounds, eye: Vec3, pixel: f32) -> usize {
    let unseen = eye.clamp(bounds.min, bounds.max).distance(eye) * pixel * MAX_PIXELS;
    ERRORS.partition_point(|error| error * bounds.size().max_element() < unseen)
}

impl MeshBuilder {
    /// Gives each solid part its versions. They use the same vertices, and so the same skin and morphs.
    pub fn simplify(&mut self) {
        let is_worthwhile = |indices: &Range<u32>| indices.len() >= 3 * MIN_TRIANGLES;
        for part in self.parts.iter_mut().filter(|part| {
            matches!(part.program, Program::Plain | Program::Gltf)
                && !part.is_clear
                && is_worthwhile(&part.indices)
        }) {
            let own = &self.indices[part.indices.start as usize..part.indices.end as usize];
            let (first, last) = own
                .iter()
                .fold((u32::MAX, 0), |(least, most), index| (least.min(*index), most.max(*index)));
            let bytes = bytemuck::cast_slice(&self.vertices[first as usize..=last as usize]);
            let Ok(vertices) = VertexDataAdapter::new(
                bytes,
                size_of::<Vertex>(),
                std::mem::offset_of!(Vertex, position),
            ) else {
                continue;
            };
            let own = Vec::from_iter(own.iter().map(|index| index - first));
            // Seams matter only to a texture.
            let options = if part.program == Program::Plain {
                SimplifyOptions::Prune | SimplifyOptions::Permissive
            } else {
                SimplifyOptions::Prune
            };
            for error in ERRORS {
                let start = self.indices.len() as u32;
                self.indices.extend(
                    meshopt::simplify(&own, &vertices, 0, error, options, None)
                        .into_iter()
                        .map(|index| index + first),
                );
                part.simpler.push(start..self.indices.len() as u32);
            }
        }
    }
}
