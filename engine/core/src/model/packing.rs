//! Unpacks the buffer views that gltfpack compresses with meshoptimizer.

use gltf::json::Value;
use gltf::json::deserialize::from_value;
use meshopt::ffi;
use serde::Deserialize;

pub const EXTENSIONS: [&str; 2] = ["EXT_meshopt_compression", "KHR_meshopt_compression"];

/// Where a view's compressed bytes are, and what they unpack to.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Packing {
    buffer: usize,
    #[serde(default)]
    byte_offset: usize,
    byte_length: usize,
    byte_stride: usize,
    count: usize,
    mode: String,
    filter: Option<String>,
}

/// Whether a buffer is only there for readers that cannot unpack.
pub fn is_fallback(buffer: &gltf::Buffer) -> bool {
    let extension = EXTENSIONS.iter().find_map(|name| buffer.extension_value(name));
    extension.is_some_and(|extension| extension["fallback"] == Value::Bool(true))
}

impl Packing {
    /// `None` for a view that is not compressed.
    pub fn of(view: &gltf::buffer::View) -> Result<Option<Self>, String> {
        let extension = EXTENSIONS.iter().find_map(|name| view.extension_value(name));
        let packing = extension.map(|extension| from_value(extension.clone())).transpose();
        packing.map_err(|error| format!("buffer view {}: {error}", view.index()))
    }

    /// How many bytes it unpacks to.
    pub fn size(&self) -> usize {
        self.count.saturating_mul(self.byte_stride)
    }

    /// `None` if it is damaged.
    #[expect(unsafe_code, reason = "meshopt's safe functions need the stride at compile time")]
    pub fn unpack(&self, buffers: &[Vec<u8>]) -> Option<Vec<u8>> {
        let packed = buffers.get(self.buffer)?.get(self.byte_offset..)?.get(..self.byte_length)?;
        let (count, stride) = (self.count, self.byte_stride);
        let decode = match (self.mode.as_str(), stride) {
            ("ATTRIBUTES", 4..=256) if stride % 4 == 0 => ffi::meshopt_decodeVertexBuffer,
            ("TRIANGLES", 2 | 4) if count % 3 == 0 => ffi::meshopt_decodeIndexBuffer,
            ("INDICES", 2 | 4) => ffi::meshopt_decodeIndexSequence,
            _ => return None,
        };
        let filter: Option<unsafe extern "C" fn(_, _, _)> = match (self.filter.as_deref(), stride) {
            (None | Some("NONE"), _) => None,
            (Some("OCTAHEDRAL"), 4 | 8) => Some(ffi::meshopt_decodeFilterOct),
            (Some("QUATERNION"), 8) => Some(ffi::meshopt_decodeFilterQuat),
            (Some("EXPONENTIAL"), _) if stride % 4 == 0 => Some(ffi::meshopt_decodeFilterExp),
            (Some("COLOR"), 4 | 8) => Some(ffi::meshopt_decodeFilterColor),
            _ => return None,
        };
        let mut words = vec![0_u32; self.size().div_ceil(4)];
        let target = words.as_mut_ptr().cast();
        // SAFETY: `words` is aligned and has room for `count` items, and the stride is one that the
        // decoder takes. The decoders check the packed bytes themselves.
        if unsafe { decode(target, count, stride, packed.as_ptr(), packed.len()) } != 0 {
            return None;
        }
        if let Some(filter) = filter {
            // SAFETY: The same items, with a stride that the filter takes.
            unsafe { filter(target, count, stride) };
        }
        Some(words.into_iter().flat_map(u32::to_ne_bytes).collect())
    }
}
