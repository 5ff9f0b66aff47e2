//! Ownership of an object that Recast or Detour allocated.

use std::ptr::NonNull;

use super::NavError;

/// Frees a C++ object when dropped.
pub struct Owned<T> {
    object: NonNull<T>,
    free: unsafe extern "C" fn(*mut T),
}

impl<T> Owned<T> {
    /// # Safety
    /// `object` is null, or is an object that nothing else owns and that `free` releases.
    pub unsafe fn new(
        object: *mut T,
        free: unsafe extern "C" fn(*mut T),
    ) -> Result<Self, NavError> {
        Ok(Self { object: NonNull::new(object).ok_or(NavError::Failed("allocation"))?, free })
    }

    /// Valid for as long as `self` is.
    pub fn get(&self) -> *mut T {
        self.object.as_ptr()
    }
}

impl<T> Drop for Owned<T> {
    fn drop(&mut self) {
        // SAFETY: `new` was promised that `free` releases this object, and it is called only here.
        unsafe { (self.free)(self.get()) }
    }
}

// SAFETY: Recast's and Detour's objects are plain heap memory, tied to no thread. `Owned` is not
// `Sync`, so only one thread uses an object at a time.
unsafe impl<T> Send for Owned<T> {}

/// The error for a stage of Recast or Detour that has failed.
pub fn check(stage: &'static str, succeeded: bool) -> Result<(), NavError> {
    if succeeded { Ok(()) } else { Err(NavError::Failed(stage)) }
}
