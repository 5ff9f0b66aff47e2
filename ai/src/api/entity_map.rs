//! A table that a pass in order of id reads from front to back.

use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};

use super::body::EntityId;

/// A hash map in which neighbouring ids lie side by side. With the usual scattering, each look into
/// a table of thousands would miss the processor's cache. Its order is still not to be relied on.
pub type EntityMap<T> = HashMap<EntityId, T, BuildHasherDefault<InOrder>>;

/// The low bits of a hash choose the place, and the top seven tell apart those that are near it.
#[derive(Default)]
pub struct InOrder(u64);

impl Hasher for InOrder {
    fn write(&mut self, bytes: &[u8]) {
        for byte in bytes {
            self.write_u32((self.0 as u32) << 8 | u32::from(*byte));
        }
    }

    fn write_u32(&mut self, id: u32) {
        self.0 = u64::from(id.wrapping_mul(0x9e37_79b1)) << 32 | u64::from(id);
    }

    fn finish(&self) -> u64 {
        self.0
    }
}
