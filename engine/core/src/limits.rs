//! What is refused as too large. Each is far above real use, and is tested before the work that it bounds.

/// Bytes in any one file, and in a save or a replay once it is unpacked.
pub const FILE_BYTES: u64 = 256 << 20;
/// Brushes in a map.
pub const BRUSHES: usize = 100_000;
/// Faces of one brush.
pub const FACES: usize = 256;
/// Entities in a map.
pub const ENTITIES: usize = 50_000;
/// Map units from one side of a level's brushes to the other.
pub const EXTENT: f32 = 131_072.0;
/// Groups within groups in a map, and nodes within nodes in a model.
pub const NESTING: usize = 256;
/// Pixels along a side of an image.
pub(crate) const IMAGE_SIDE: u32 = 8192;
/// Pixels in all of a model's images: thirty-two of 4,096 square.
pub(crate) const MODEL_PIXELS: u64 = 1 << 29;
/// Vertices of a model, with its triangles' corners and its clips' keys.
pub(crate) const MODEL_ITEMS: usize = 16_000_000;

/// The cause to report for the first of some `things` that is beyond their limit.
pub fn too_many(limit: usize, things: &str) -> String {
    format!("this is over the limit of {limit} {things}")
}
