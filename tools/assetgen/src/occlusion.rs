//! Ambient occlusion, baked into a model's vertex colours. No real-time shadow is fine enough for it.

use std::collections::BTreeMap;

use engine_core::Bounds;
use engine_core::light::{Tracer, hemisphere};
use glam::Vec3;

use super::mesh::{Mesh, Shell};

const RAYS: usize = 48;
/// What occludes a vertex is within this share of the size of its joint's parts.
const REACH: f32 = 0.13;
/// The share of light that is lost where it is wholly occluded.
const DEPTH: f32 = 0.8;
/// A vertex that is inside another part is taken to be this occluded, as the visible crease near it is.
const BURIED: f32 = 0.4;

/// Only the parts of one joint occlude each other, since the others move.
pub struct Occlusion(BTreeMap<u8, (Tracer, f32)>);

impl Occlusion {
    pub fn new(mesh: &Mesh) -> Self {
        let mut triangles: BTreeMap<u8, Vec<Vec<Vec3>>> = BTreeMap::new();
        for shell in &mesh.shells {
            for corners in
                shell.indices.as_chunks::<3>().0.iter().map(|triangle| triangle.map(usize::from))
            {
                let joint = triangles.entry(shell.joints[corners[0]]).or_default();
                joint.push(corners.map(|corner| shell.positions[corner]).into());
            }
        }
        let trace = |(joint, triangles): (u8, Vec<Vec<Vec3>>)| {
            let size = Bounds::around(triangles.iter().flatten().copied()).size().length();
            (joint, (Tracer::new(triangles.into_iter().enumerate()), size * REACH))
        };
        Self(triangles.into_iter().map(trace).collect())
    }

    /// For each vertex, as glTF's `COLOR_0`.
    pub fn colours(&self, shell: &Shell) -> Vec<[u8; 4]> {
        let colour = |index: usize| {
            let occlude = self.0.get(&shell.joints[index]).map_or(0.0, |(tracer, reach)| {
                let normal = shell.normals[index];
                let from = shell.positions[index] + normal * 0.0015;
                let hits = hemisphere(normal, RAYS, 0)
                    .filter_map(|direction| tracer.ray(from, direction, *reach));
                let shares =
                    hits.map(|hit| if hit.is_inside { BURIED } else { 1.0 - hit.distance / reach });
                shares.sum::<f32>() / RAYS as f32
            });
            let grey = ((1.0 - DEPTH * occlude) * 255.0).round() as u8;
            [grey, grey, grey, u8::MAX]
        };
        (0..shell.positions.len()).map(colour).collect()
    }
}
