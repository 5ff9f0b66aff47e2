//! What NPCs share: squads, barks, mail and the message bus.

mod breach;
mod bus;
mod claims;
mod heard;
mod mail;
mod search;
mod squad;
mod squads;
mod turns;
mod voice;

pub use breach::Breach;
pub use bus::{Bus, is_under};
pub use claims::Cover;
pub use mail::{Mail, REPORT_THRESHOLD};
pub use search::{Search, Searches};
pub use squad::{COMPANIONS, Member, Squad};
pub use squads::{SavedSquads, Squads};
pub use voice::{BarkLine, BarkLines, Voice};
