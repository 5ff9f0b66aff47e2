//! What is refused as too large. Each limit is far above real use, and is checked once, when a file
//! is read. `docs/shipping.md` has the table.

/// Bytes in any one file, and in a save or a replay once it is unpacked.
pub const FILE_BYTES: u64 = 256 << 20;
/// Bytes in one of the game's data files.
const DATA_BYTES: usize = 4 << 20;
/// Structs in a text of RON or JSON. One that is left empty is two bytes there, and hundreds once it is read.
const RECORDS: usize = 4_000_000;
/// Brushes in a map.
pub const BRUSHES: usize = 250_000;
/// Faces of one brush. The work grows with their square.
pub const FACES: usize = 8192;
/// Entities in a map.
pub const ENTITIES: usize = 100_000;
/// Map units from one side of a level's brushes to the other.
pub const EXTENT: f32 = 131_072.0;
/// Triangles and joints of all of a map's models. Each placing costs as much as the first.
pub const PLACED_TRIANGLES: usize = 10_000_000;
/// Convex pieces in the collision of those models.
pub const PLACED_SOLIDS: usize = 500_000;
/// Groups within groups in a map, and nodes within nodes in a model.
pub const NESTING: usize = 256;
/// Pixels along a side of an image.
pub(crate) const IMAGE_SIDE: u32 = 8192;
/// Vertices of a model, with its triangles' corners and its clips' keys.
pub(crate) const MODEL_ITEMS: usize = 16_000_000;
/// Nodes of a model; and its primitives and its shape keys, each counted for every node that has it.
pub(crate) const MODEL_PARTS: usize = 65_536;
/// Vertices of a model, each counted for every shape key that moves it: as many as every device can bind.
pub(crate) const MODEL_SHIFTS: usize = 4_000_000;
/// Bytes that a model reads from its buffers and its images' files. It may name one file many times.
pub(crate) const MODEL_BYTES: usize = 1 << 30;
/// Pixels in all of a model's images: 128 of 4,096 square.
pub(crate) const MODEL_PIXELS: usize = 1 << 31;

/// The cause to report for the first of some `things` that is beyond their limit.
pub fn too_many(limit: usize, things: &str) -> String {
    format!("this is over the limit of {limit} {things}")
}

/// Refuses one of the game's data files if it is too long, before it is parsed.
pub fn check_data(text: &str) -> Result<(), String> {
    if text.len() > DATA_BYTES {
        return Err(too_many(DATA_BYTES >> 20, "MB in a data file"));
    }
    Ok(())
}

/// Refuses RON or JSON that has too many structs, before it is parsed. Brackets round numbers do not count.
pub fn check_records(text: &[u8]) -> Result<(), String> {
    let insides = text.split(|byte| b"({".contains(byte)).skip(1).map(<[u8]>::trim_ascii_start);
    let is_struct = |inside: &&[u8]| !matches!(inside, [b'0'..=b'9' | b'-', ..]);
    if insides.filter(is_struct).nth(RECORDS).is_some() {
        return Err(too_many(RECORDS, "records"));
    }
    Ok(())
}
