//! Asks for memory before it is needed. A crowd's minds do not fit in the processor's cache.

/// The bytes in a line of the cache.
const LINE: usize = 64;

/// Only a hint: it reads nothing, and changes no result.
#[inline]
pub fn prefetch<T: ?Sized>(value: &T) {
    let start = std::ptr::from_ref(value).cast::<u8>();
    let skew = start.addr() % LINE;
    for offset in (0..skew + size_of_val(value)).step_by(LINE) {
        branches::prefetch_read_data::<_, 1>(start.wrapping_sub(skew).wrapping_add(offset));
    }
}
