//! Opens a glTF file, and checks what the `gltf` crate would otherwise panic on.

use std::cell::Cell;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use base64::Engine;
use gltf::json::validation::{self, Checked, Validate};
use gltf::json::{Root, Value};
use image::RgbaImage;

use super::extensions;
use super::packing::{self, Packing};
use crate::animation::{Node, Transform, unit};
use crate::assets::decode_image;
use crate::{Origin, Problem, files, limits, text};

/// From a node's index in the file to its index in the model.
pub type NodeOrder = BTreeMap<usize, usize>;

pub struct Document {
    pub gltf: gltf::Document,
    /// What the file has that is left out.
    pub warnings: Vec<String>,
    buffers: Vec<Vec<u8>>,
    /// The bytes of each buffer view that was compressed, by its index.
    unpacked: BTreeMap<usize, Vec<u8>>,
    folder: PathBuf,
    /// How many vertices, indices and keys have been read. Accessors may be used again and again, so the file's size does not bound it.
    items: Cell<usize>,
}

impl Document {
    pub fn read(path: &Path) -> Result<Self, Problem> {
        let origin = Origin::file(path);
        let mut bytes = files::read(path)?;
        let is_binary = bytes.starts_with(b"glTF");
        if !is_binary {
            bytes = text::decode(&bytes).into_bytes();
        } else if bytes.get(8..12).is_none_or(|length| length[1..] == [0; 3] && length[0] < 12) {
            return Err(origin.problem("the GLB header is damaged"));
        }
        let (json, blob) = match is_binary.then(|| gltf::Glb::from_slice(&bytes)) {
            Some(Ok(glb)) => (glb.json, glb.bin.map(|bytes| bytes.into_owned())),
            Some(Err(error)) => return Err(origin.problem(format!("not glTF: {error}"))),
            None => (bytes.as_slice().into(), None),
        };
        limits::check_records(&json).map_err(|cause| origin.problem(cause))?;
        let root = Root::from_slice(&json).or_else(|error| repaired(&json).ok_or(error)).map_err(
            |error| {
                let line = (!is_binary).then_some(error.line().max(1) as u32);
                Origin { line, ..origin.clone() }.problem(format!("not glTF: {error}"))
            },
        )?;
        Self::open(root, blob, path).map_err(|cause| origin.problem(cause))
    }

    fn open(mut json: Root, mut blob: Option<Vec<u8>>, path: &Path) -> Result<Self, String> {
        let mut warnings = extensions::check(&json)?;
        json.extensions_required.clear();
        if !json.cameras.is_empty() {
            warnings.push("its cameras are left out".to_owned());
        }
        for clip in &mut json.animations {
            clip.channels.retain(|channel| channel.target.path != Checked::Invalid);
        }
        // The crate's own validation follows these indices before it has checked them.
        let attributes = json
            .meshes
            .iter()
            .flat_map(|mesh| &mesh.primitives)
            .flat_map(|primitive| primitive.attributes.values());
        let targets =
            json.animations.iter().flat_map(|clip| &clip.channels).map(|channel| &channel.target);
        if attributes.into_iter().any(|accessor| accessor.value() >= json.accessors.len())
            || targets.into_iter().any(|target| target.node.value() >= json.nodes.len())
            || json.images.iter().any(|image| {
                if image.buffer_view.is_some() {
                    image.mime_type.is_none()
                } else {
                    image.uri.is_none()
                }
            })
        {
            return Err(
                "a mesh, clip or image refers to something that the file does not have".to_owned()
            );
        }
        let gltf = validated(json)?;
        let folder = path.parent().unwrap_or(Path::new("")).to_owned();
        let mut bytes_read = 0;
        let buffers = gltf.buffers().map(|buffer| match buffer.source() {
            _ if packing::is_fallback(&buffer) => Ok(Vec::new()),
            gltf::buffer::Source::Bin => {
                blob.take().ok_or("the binary chunk is missing".to_owned())
            }
            gltf::buffer::Source::Uri(uri) => {
                let bytes = fetch(uri, &folder)?;
                count_bytes(&mut bytes_read, bytes.len()).map(|()| bytes)
            }
        });
        let buffers: Vec<_> = buffers.collect::<Result<_, _>>()?;
        let mut unpacked = BTreeMap::new();
        for view in gltf.views() {
            let Some(packing) = Packing::of(&view)? else { continue };
            count_bytes(&mut bytes_read, packing.size())?;
            let damaged = || format!("buffer view {} cannot be unpacked", view.index());
            unpacked.insert(view.index(), packing.unpack(&buffers).ok_or_else(damaged)?);
        }
        let document = Self { gltf, warnings, buffers, unpacked, folder, items: Cell::new(0) };
        document.check_images(bytes_read)?;
        Ok(document)
    }

    /// Measures the images by their headers, before any is decoded. One that cannot be read is reported when it is wanted.
    fn check_images(&self, mut bytes_read: usize) -> Result<(), String> {
        let mut pixels = 0_usize;
        for bytes in self.gltf.images().filter_map(|image| self.image_bytes(&image).ok()) {
            count_bytes(&mut bytes_read, bytes.len())?;
            let file = std::io::Cursor::new(bytes);
            let reader = image::ImageReader::new(file).with_guessed_format().ok();
            let (width, height) =
                reader.and_then(|reader| reader.into_dimensions().ok()).unwrap_or((0, 0));
            pixels = pixels.saturating_add(width as usize * height as usize);
            if pixels > limits::MODEL_PIXELS {
                return Err(limits::too_many(limits::MODEL_PIXELS, "pixels in a model's images"));
            }
        }
        Ok(())
    }

    /// Notes that this many more vertices, indices or keys are to be read, unless that passes their limit.
    pub fn count_items(&self, count: usize) -> Result<(), String> {
        self.items.set(self.items.get().saturating_add(count));
        if self.items.get() > limits::MODEL_ITEMS {
            return Err(limits::too_many(limits::MODEL_ITEMS, "vertices, corners and keys"));
        }
        Ok(())
    }

    pub fn image_of<'a>(&'a self, texture: &gltf::Texture<'a>) -> Option<gltf::Image<'a>> {
        texture.source().or_else(|| {
            let webp = texture.extension_value(extensions::WEBP)?["source"].as_u64()?;
            self.gltf.images().nth(webp as usize)
        })
    }

    pub fn image(&self, image: &gltf::Image) -> Result<RgbaImage, String> {
        let decoded = self.image_bytes(image).and_then(|bytes| decode_image(&bytes));
        decoded.map_err(|cause| format!("image {}: {cause}", image.index()))
    }

    fn image_bytes(&self, image: &gltf::Image) -> Result<Vec<u8>, String> {
        match image.source() {
            gltf::image::Source::View { view, .. } => {
                Ok(self.bytes(&view).unwrap_or_default().to_vec())
            }
            gltf::image::Source::Uri { uri, .. } => fetch(uri, &self.folder),
        }
    }

    /// The default scene's nodes, and any skeleton that it uses from outside itself; parents first.
    pub fn nodes(&self) -> Result<(Vec<Node>, NodeOrder), String> {
        let all = || self.gltf.nodes();
        if all().len() > limits::MODEL_PARTS {
            return Err(limits::too_many(limits::MODEL_PARTS, "nodes"));
        }
        let parents: BTreeMap<_, _> = all()
            .flat_map(|node| node.children().map(move |child| (child.index(), node.index())))
            .collect();
        let root_of = |node: usize| {
            std::iter::successors(Some(node), |node| parents.get(node).copied())
                .take(limits::NESTING + 1)
                .last()
        };
        let mut joints = BTreeSet::new();
        joints.extend(self.gltf.skins().flat_map(|skin| skin.joints()).map(|joint| joint.index()));
        let roots: BTreeSet<usize> = match self.gltf.default_scene().or(self.gltf.scenes().next()) {
            Some(scene) => {
                let own = BTreeSet::from_iter(scene.nodes().map(|node| node.index()));
                own.union(&joints).copied().filter_map(root_of).collect()
            }
            None => all().map(|node| node.index()).filter_map(root_of).collect(),
        };
        let (mut nodes, mut order) = (Vec::new(), NodeOrder::new());
        let mut waiting: Vec<_> = all()
            .filter(|node| roots.contains(&node.index()))
            .map(|root| (root, None, 0))
            .collect();
        while let Some((node, parent, depth)) = waiting.pop() {
            if order.insert(node.index(), nodes.len()).is_some() {
                return Err(format!(
                    "node {} has two parents or is its own ancestor",
                    node.index()
                ));
            } else if depth > limits::NESTING {
                return Err(limits::too_many(limits::NESTING, "nodes within nodes"));
            }
            waiting.extend(node.children().map(|child| (child, Some(nodes.len()), depth + 1)));
            let (translation, rotation, scale) = node.transform().decomposed();
            let rest = Transform {
                translation: translation.into(),
                rotation: unit(rotation.into()),
                scale: scale.into(),
            };
            if !(rest.translation + rest.scale).is_finite() {
                return Err(format!("node {} has a place that is not a number", node.index()));
            }
            let name = node.name().unwrap_or_default().to_owned();
            nodes.push(Node { name, parent, rest, is_joint: joints.contains(&node.index()) });
        }
        Ok((nodes, order))
    }

    pub fn bytes(&self, view: &gltf::buffer::View) -> Option<&[u8]> {
        if let Some(bytes) = self.unpacked.get(&view.index()) {
            return Some(bytes);
        }
        self.buffers.get(view.buffer().index())?.get(view.offset()..)?.get(..view.length())
    }
}

/// The `gltf` crate's validation, but for what an accessor can do without: its bounds, and a buffer
/// view, which Blender leaves out of a shape key that moves nothing.
fn validated(json: Root) -> Result<gltf::Document, String> {
    let mut faults = Vec::new();
    json.validate(&json, gltf::json::Path::new, &mut |path, fault| {
        let is_optional = [".bufferView", ".min", ".max"].map(|end| path().as_str().ends_with(end));
        if fault != validation::Error::Missing || !is_optional.contains(&true) {
            faults.push((path(), fault));
        }
    });
    if !faults.is_empty() {
        return Err(gltf::Error::Validation(faults).to_string());
    }
    Ok(gltf::Document::from_json_without_validation(json))
}

/// Adds to a `total` of bytes, unless that passes its limit.
fn count_bytes(total: &mut usize, more: usize) -> Result<(), String> {
    *total = total.saturating_add(more);
    if *total > limits::MODEL_BYTES {
        return Err(limits::too_many(limits::MODEL_BYTES >> 20, "MB of buffers and images"));
    }
    Ok(())
}

/// The bytes of a `data:` URI, or of a file beside the model.
fn fetch(uri: &str, folder: &Path) -> Result<Vec<u8>, String> {
    if let Some((_, encoded)) = uri.strip_prefix("data:").and_then(|data| data.split_once(',')) {
        let decoded = base64::prelude::BASE64_STANDARD.decode(encoded);
        return decoded.map_err(|error| format!("embedded data: {error}"));
    }
    let name = percent_encoding::percent_decode_str(uri).decode_utf8_lossy();
    let path = folder.join(name.replace('\\', "/"));
    // Reading a device or a pipe might never end.
    if !files::exists(&path) {
        return Err(format!("{} is not there", path.display()));
    }
    files::read(&path).map_err(|problem| problem.to_string())
}

/// Repairs two faults that the `gltf` crate refuses: exporters leave the lists out of an empty
/// clip, and an extension's channels have no node.
fn repaired(json: &[u8]) -> Option<Root> {
    let mut root: Value = gltf::json::deserialize::from_slice(json).ok()?;
    for clip in root.get_mut("animations")?.as_array_mut()? {
        let clip = clip.as_object_mut()?;
        clip.entry("samplers").or_insert(Value::Array(Vec::new()));
        let channels = clip.entry("channels").or_insert(Value::Array(Vec::new()));
        channels.as_array_mut()?.retain(|channel| channel.pointer("/target/node").is_some());
    }
    gltf::json::deserialize::from_value(root).ok()
}
