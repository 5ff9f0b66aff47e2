//! Changing a model after it is read, to fit it for a use that its author did not have in mind.

use std::collections::BTreeMap;
use std::path::Path;

use glam::{Quat, UVec2, Vec2, Vec3, Vec4};

use super::document::Document;
use super::{Alpha, Material, Model, Slot, Topology, Vertex, clips};
use crate::animation::{Channel, Clip};
use crate::{Origin, Problem};

impl Model {
    /// The node with this name that a clip is likeliest to move: a mesh often has its joint's name.
    pub fn joint(&self, name: &str) -> Option<usize> {
        let joint = self.nodes.iter().position(|node| node.is_joint && node.name == name);
        joint.or_else(|| self.node(name))
    }

    /// Turns the whole of it about the vertical, in radians, and then raises it; its clips too.
    pub fn reseat(&mut self, yaw: f32, rise: f32) {
        let (turn, rise) = (Quat::from_rotation_y(yaw), Vec3::Y * rise);
        for root in self.nodes.iter_mut().filter(|node| node.parent.is_none()) {
            root.rest.translation = turn * root.rest.translation + rise;
            root.rest.rotation = turn * root.rest.rotation;
        }
        let curves = self.clips.iter_mut().flat_map(|clip| &mut clip.curves);
        for curve in curves.filter(|curve| self.nodes[curve.node].parent.is_none()) {
            for (index, value) in curve.values.iter_mut().enumerate() {
                let is_tangent = curve.interpolation.is_tangent(index);
                *value = match curve.channel {
                    Channel::Translation => {
                        (turn * value.truncate() + rise * f32::from(!is_tangent)).extend(0.0)
                    }
                    Channel::Rotation => Vec4::from(turn * Quat::from_vec4(*value)),
                    Channel::Scale | Channel::Morph(_) => *value,
                };
            }
        }
    }

    /// Drops the meshes that are on a node or hang from it.
    pub fn hide(&mut self, node: usize) {
        let under = self.under(node);
        self.parts.retain(|part| !under[part.node]);
    }

    /// The nodes of the rigid meshes that hang from a joint that is there only to hold things.
    pub fn held_meshes(&self) -> Vec<usize> {
        let is_holder = |node: usize| {
            let name = self.nodes[node].name.to_lowercase();
            ["slot", "socket", "attach"].iter().any(|word| name.contains(word))
        };
        let meshes = self.parts.iter().map(|part| part.node);
        let mut held =
            Vec::from_iter(meshes.filter(|node| self.nodes[*node].parent.is_some_and(is_holder)));
        held.dedup();
        if self.parts.iter().all(|part| held.contains(&part.node)) { Vec::new() } else { held }
    }

    /// Drops the images, which take most of a model's memory.
    pub fn untextured(mut self) -> Self {
        for material in &mut self.materials {
            material.textures = Default::default();
        }
        Self { images: Vec::new(), ..self }
    }

    /// Keeps only the triangles that stop light, each judged by its middle, and drops the images.
    pub fn without_holes(mut self) -> Self {
        let mut parts = std::mem::take(&mut self.parts);
        for part in parts.iter_mut().filter(|part| part.topology == Topology::Triangles) {
            let stops_light = |triangle: &&[u32; 3]| {
                let corners = triangle.map(|index| part.vertices[index as usize]);
                self.stops_light(&self.materials[part.material], corners)
            };
            part.indices =
                part.indices.as_chunks().0.iter().filter(stops_light).flatten().copied().collect();
        }
        Self { parts, ..self }.untextured()
    }

    fn stops_light(&self, material: &Material, corners: [Vertex; 3]) -> bool {
        let cutoff = match material.alpha {
            _ if material.transmission > 0.5 => return false,
            Alpha::Opaque => return true,
            Alpha::Mask(cutoff) => cutoff,
            Alpha::Blend => 0.9,
        };
        let texel = material.texture(Slot::Colour).map_or(1.0, |texture| {
            let middle = corners.iter().map(|corner| corner.uvs[texture.uv]).sum::<Vec2>() / 3.0;
            let image = &self.images[texture.image];
            let size = UVec2::from(image.dimensions()).as_vec2();
            let place = (texture.transform.transform_point2(middle).fract_gl() * size).as_uvec2();
            image
                .get_pixel_checked(place.x, place.y)
                .map_or(1.0, |pixel| f32::from(pixel[3]) / 255.0)
        });
        let tint = corners.iter().map(|corner| corner.colour.w).sum::<f32>() / 3.0;
        material.colour.w * tint * texel >= cutoff
    }

    /// Adds the clips of another glTF file: those that have been `retargeted` from it, or else its own, whose nodes are
    /// matched by name, ignoring case and any `prefix:`. A clip with no name, or with one that is taken, is named after
    /// the file, and replaces any of that name.
    pub fn add_clips(&mut self, path: &Path, retargeted: Option<Vec<Clip>>) -> Result<(), Problem> {
        let added = match retargeted {
            Some(clips) => clips,
            None => self.namesakes_clips(path)?,
        };
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        let is_alone = added.len() == 1;
        for mut clip in added {
            let is_nameless =
                clip.name.parse::<usize>().is_ok() || clip.name.contains("mixamo.com");
            if is_nameless || self.clip(&clip.name).is_some() {
                clip.name =
                    if is_alone { stem.to_string() } else { format!("{stem}.{}", clip.name) };
            }
            self.clips.retain(|own| own.name != clip.name);
            self.clips.push(clip);
        }
        Ok(())
    }

    fn namesakes_clips(&self, path: &Path) -> Result<Vec<Clip>, Problem> {
        let document = Document::read(path)?;
        let fault = |cause: String| Origin::file(path).problem(cause);
        let (nodes, order) = document.nodes().map_err(fault)?;
        let bare = |name: &str| name.rsplit([':', '|']).next().unwrap_or(name).to_lowercase();
        let mut named = Vec::from_iter(
            self.nodes.iter().enumerate().filter(|(_, node)| !node.name.is_empty()).rev(),
        );
        // Where names clash, the last entry wins, so the first joint of that name is sorted last.
        named.sort_by_key(|(_, node)| node.is_joint);
        let own: BTreeMap<_, _> =
            named.into_iter().map(|(at, node)| (bare(&node.name), at)).collect();
        let matched = order
            .iter()
            .filter_map(|(theirs, at)| Some((*theirs, *own.get(&bare(&nodes[*at].name))?)));
        let added = clips::read(&document, &matched.collect(), &self.morphs).map_err(fault)?;
        if added.iter().all(|clip| clip.curves.is_empty()) {
            return Err(fault(
                "none of its clips moves a node that has a namesake in the model".to_owned(),
            ));
        }
        Ok(added)
    }
}
