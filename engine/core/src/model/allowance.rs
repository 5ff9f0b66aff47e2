//! Keeping a level's models, together, within what a machine can hold.

use std::path::Path;

use super::Model;
use crate::limits::{LEVEL_MODEL_BYTES, too_many};
use crate::{Origin, Problem};

/// About what a graphics device sets aside for each part, in bytes.
const PART_BYTES: usize = 4096;
/// The least that one which is refused counts for. It has taken time all the same, and may have read other files.
const REFUSAL_BYTES: u64 = 16 << 20;

/// Counts the bytes of models as they are read, and refuses any that come after 4 GB.
#[derive(Clone, Copy, Debug, Default)]
pub struct Allowance {
    spent: u64,
}

impl Allowance {
    /// As [`Model::read`].
    pub fn read(&mut self, path: &Path) -> Result<Model, Problem> {
        self.read_with(path, || Model::read(path))
    }

    /// The same, where `read` makes something more of the file.
    pub fn read_with<T: AsRef<Model>>(
        &mut self,
        path: &Path,
        read: impl FnOnce() -> Result<T, Problem>,
    ) -> Result<T, Problem> {
        if self.spent > LEVEL_MODEL_BYTES {
            let cause = too_many((LEVEL_MODEL_BYTES >> 20) as usize, "MB of models in a level");
            return Err(Origin::file(path).problem(cause));
        }
        let result = read();
        let length = |_| path.metadata().map_or(0, |it| it.len()).max(REFUSAL_BYTES);
        self.spent += result.as_ref().map_or_else(length, |it| weight(it.as_ref()) as u64);
        result
    }
}

impl AsRef<Self> for Model {
    fn as_ref(&self) -> &Self {
        self
    }
}

/// The bytes of its files, and of what they unpack to.
fn weight(model: &Model) -> usize {
    let parts = model.parts.iter();
    let meshes =
        parts.map(|it| PART_BYTES + size_of_val(&it.vertices[..]) + size_of_val(&it.indices[..]));
    let curves = model.clips.iter().flat_map(|it| &it.curves);
    let keys = curves.map(|it| size_of_val(&it.times[..]) + size_of_val(&it.values[..]));
    let images = model.textures.iter().map(|it| it.len());
    let rest = [size_of_val(&model.nodes[..]), size_of_val(&model.bones[..]), model.bytes_read];
    meshes.chain(keys).chain(images).chain(rest).sum()
}
