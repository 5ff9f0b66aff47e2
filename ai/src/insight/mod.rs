//! Finding out why an NPC did something. Nothing here changes what any NPC does.

mod choice;
mod explain;
mod history;
mod journal;
mod legend;
mod shapes;
mod sighting;

pub(crate) use choice::{Ballot, Contender};
pub use choice::{Candidate, Choice};
pub use explain::Section;
pub use history::History;
pub use journal::{Entry, Happening, Journal, Lane, Phase};
pub use legend::Legend;
pub use shapes::{DebugShape, DebugTint};
