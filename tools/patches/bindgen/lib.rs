//! A current bindgen, under the old version number that recastnavigation-sys asks for.
//!
//! With libclang 22 or later, bindgen 0.69 leaves out the methods of Detour's classes.

pub use current::*;
