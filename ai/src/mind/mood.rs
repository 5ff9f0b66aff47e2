//! How alarmed an NPC is, for an engine to show.

use super::state::Mind;

/// It follows from what an NPC believes, so it holds for any controller or tree.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Mood {
    /// It knows of no hostile, and has heard nothing.
    #[default]
    Calm,
    /// It has heard something, is in a state named `investigate`, or believes in a hostile that it
    /// is not fighting.
    Suspicious,
    /// It is in a combat state.
    Fighting,
}

impl Mood {
    pub(crate) fn of(mind: &Mind) -> Self {
        if mind.is_in_combat {
            Self::Fighting
        } else if mind.is_alert() {
            Self::Suspicious
        } else {
            Self::Calm
        }
    }
}
