//! Why an NPC sleeps, and what wakes it. A sleeper costs nothing until something nearby might wake
//! it.

mod check;
mod index;
mod think_interval;
mod tracker;
mod zone;

pub use check::{SleepCheck, SleepReason, wake_keys};
pub use index::SleeperIndex;
pub use think_interval::{
    is_crowd, is_sure_to_think, rest_after, since_last_thought, skip_thinking,
};
pub use tracker::{WakeTracker, is_check_due};
pub use zone::Zone;
