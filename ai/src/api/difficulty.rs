//! How sharp the players' enemies are.

use serde::{Deserialize, Serialize};

/// It changes how the players' enemies shoot, and never anyone's health or damage.
///
/// | | Easy | Normal | Hard |
/// |---|---|---|---|
/// | `reaction_time`, and the time for aim to settle | × 1.7 | × 1 | × 0.7 |
/// | `aim_error_degrees` | × 1.4 | × 1 | × 0.7 |
/// | The most of a squad that fire at one player at once | 1 | 2 | 3 |
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[expect(missing_docs, reason = "the table says it")]
pub enum Difficulty {
    Easy,
    #[default]
    Normal,
    Hard,
}

impl Difficulty {
    pub(crate) fn slowness(self) -> f32 {
        [1.7, 1.0, 0.7][self as usize]
    }

    pub(crate) fn wildness(self) -> f32 {
        [1.4, 1.0, 0.7][self as usize]
    }

    pub(crate) fn shooters(self) -> usize {
        [1, 2, 3][self as usize]
    }
}
