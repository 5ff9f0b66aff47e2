//! Finding out why an NPC did something. Nothing here changes what any NPC does.

mod explain;
mod history;
mod inspector;
mod journal;
mod legend;
mod shapes;
mod sighting;

pub use explain::Section;
pub use history::History;
pub use inspector::Inspector;
pub use journal::{Entry, Happening, Journal, Lane, Phase};
pub use legend::Legend;
pub use shapes::{DebugShape, DebugTint};
