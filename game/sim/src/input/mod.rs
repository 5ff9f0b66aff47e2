//! What a person does with the keys and the mouse, on its way to becoming their command.

mod controls;
mod route;

pub(crate) use controls::{BUILT_IN_BUTTONS, Controls, clamp_view};
pub use route::Route;
