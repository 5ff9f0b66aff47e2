//! Opens a glTF file, and checks what the `gltf` crate would otherwise panic on.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use base64::Engine;
use gltf::accessor::{DataType, Dimensions};
use image::RgbaImage;

use super::Node;
use crate::animation::{Transform, unit};
use crate::{Origin, Problem, text};

/// From a node's index in the file to its index in the model.
pub type NodeOrder = BTreeMap<usize, usize>;

pub struct Document {
    pub gltf: gltf::Document,
    buffers: Vec<Vec<u8>>,
    folder: PathBuf,
}

impl Document {
    pub fn read(path: &Path) -> Result<Self, Problem> {
        let origin = Origin::file(path);
        let bytes = text::read_bytes(path)?;
        let bytes = bytes.strip_prefix(b"\xef\xbb\xbf").unwrap_or(&bytes);
        if bytes.starts_with(b"glTF")
            && bytes.get(8..12).is_none_or(|length| length[1..] == [0; 3] && length[0] < 12)
        {
            return Err(origin.problem("the GLB header is damaged"));
        }
        let file =
            gltf::Gltf::from_slice_without_validation(bytes).map_err(|error| match error {
                gltf::Error::Deserialize(json) if !bytes.starts_with(b"glTF") => {
                    origin.at(json.line().max(1) as u32).problem(format!("not glTF: {json}"))
                }
                other => origin.problem(format!("not glTF: {other}")),
            })?;
        Self::open(file, path).map_err(|cause| origin.problem(cause))
    }

    fn open(mut file: gltf::Gltf, path: &Path) -> Result<Self, String> {
        let json = file.document.into_json();
        if let Some(extension) = json.extensions_required.first() {
            return Err(format!("needs the extension {extension}: export it again without"));
        }
        // The crate's own validation follows these indices before it has checked them.
        let attributes = json
            .meshes
            .iter()
            .flat_map(|mesh| &mesh.primitives)
            .flat_map(|it| it.attributes.values());
        let targets = json.animations.iter().flat_map(|clip| &clip.channels).map(|it| &it.target);
        if attributes.into_iter().any(|accessor| accessor.value() >= json.accessors.len())
            || targets.into_iter().any(|it| {
                it.node.value() >= json.nodes.len()
                    || it.path == gltf::json::validation::Checked::Invalid
            })
            || json.images.iter().any(|it| {
                if it.buffer_view.is_some() { it.mime_type.is_none() } else { it.uri.is_none() }
            })
        {
            return Err(
                "a mesh, clip or image refers to something that the file does not have".to_owned()
            );
        }
        let gltf = gltf::Document::from_json(json).map_err(|error| error.to_string())?;
        let folder = path.parent().unwrap_or(Path::new("")).to_owned();
        let buffers = gltf.buffers().map(|buffer| match buffer.source() {
            gltf::buffer::Source::Bin => {
                file.blob.take().ok_or("the binary chunk is missing".to_owned())
            }
            gltf::buffer::Source::Uri(uri) => fetch(uri, &folder),
        });
        Ok(Self { buffers: buffers.collect::<Result<_, _>>()?, gltf, folder })
    }

    /// The lookup that the `gltf` crate's readers take.
    pub fn data<'a>(&'a self) -> impl Fn(gltf::Buffer<'_>) -> Option<&'a [u8]> + Clone {
        |buffer| self.buffers.get(buffer.index()).map(Vec::as_slice)
    }

    /// Checks that an accessor has one of the given types and lies inside its buffers.
    pub fn check(
        &self,
        accessor: &gltf::Accessor,
        shape: Dimensions,
        types: &[DataType],
    ) -> Result<(), String> {
        let fits = |view: gltf::buffer::View, offset: usize, count: usize, size: usize| {
            let stride = view.stride().unwrap_or(size);
            let needed = count
                .checked_sub(1)
                .and_then(|gaps| gaps.checked_mul(stride)?.checked_add(size)?.checked_add(offset));
            stride >= size
                && self
                    .bytes(&view)
                    .zip(needed)
                    .is_some_and(|(bytes, needed)| needed <= bytes.len())
        };
        let size = accessor.size();
        let dense =
            accessor.view().map(|view| fits(view, accessor.offset(), accessor.count(), size));
        let sparse = accessor.sparse().map(|sparse| {
            let (indices, values) = (sparse.indices(), sparse.values());
            fits(indices.view(), indices.offset(), sparse.count(), indices.index_type().size())
                && fits(values.view(), values.offset(), sparse.count(), size)
        });
        let index = accessor.index();
        if accessor.dimensions() != shape || !types.contains(&accessor.data_type()) {
            Err(format!("accessor {index} has the wrong type for its use"))
        } else if dense == Some(false)
            || sparse == Some(false)
            || !(1..1 << 24).contains(&accessor.count())
        {
            Err(format!("accessor {index} is empty or reaches beyond its buffer"))
        } else {
            Ok(())
        }
    }

    pub fn image(&self, image: &gltf::Image) -> Result<RgbaImage, String> {
        let bytes = match image.source() {
            gltf::image::Source::View { view, .. } => {
                self.bytes(&view).unwrap_or_default().to_vec()
            }
            gltf::image::Source::Uri { uri, .. } => fetch(uri, &self.folder)?,
        };
        let decoded = image::load_from_memory(&bytes);
        Ok(decoded.map_err(|error| format!("image {}: {error}", image.index()))?.into_rgba8())
    }

    /// The default scene's nodes, parents first.
    pub fn nodes(&self) -> Result<(Vec<Node>, NodeOrder), String> {
        let scene = self
            .gltf
            .default_scene()
            .or(self.gltf.scenes().next())
            .ok_or("the file has no scene")?;
        let (mut nodes, mut order) = (Vec::new(), NodeOrder::new());
        let mut waiting: Vec<_> = scene.nodes().map(|root| (root, None)).collect();
        while let Some((node, parent)) = waiting.pop() {
            if order.insert(node.index(), nodes.len()).is_some() {
                return Err(format!(
                    "node {} has two parents or is its own ancestor",
                    node.index()
                ));
            }
            waiting.extend(node.children().map(|child| (child, Some(nodes.len()))));
            let (translation, rotation, scale) = node.transform().decomposed();
            let rest = Transform {
                translation: translation.into(),
                rotation: unit(rotation.into()),
                scale: scale.into(),
            };
            nodes.push(Node { name: node.name().unwrap_or_default().to_owned(), parent, rest });
        }
        Ok((nodes, order))
    }

    fn bytes(&self, view: &gltf::buffer::View) -> Option<&[u8]> {
        self.buffers.get(view.buffer().index())?.get(view.offset()..)?.get(..view.length())
    }
}

/// The bytes of a `data:` URI, or of a file beside the model.
fn fetch(uri: &str, folder: &Path) -> Result<Vec<u8>, String> {
    if let Some((_, encoded)) = uri.strip_prefix("data:").and_then(|data| data.split_once(',')) {
        let decoded = base64::prelude::BASE64_STANDARD.decode(encoded);
        return decoded.map_err(|error| format!("embedded data: {error}"));
    }
    let name = percent_encoding::percent_decode_str(uri).decode_utf8_lossy();
    text::read_bytes(&folder.join(&*name)).map_err(|problem| problem.to_string())
}
