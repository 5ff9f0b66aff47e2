//! How well the players' enemies shoot.

use serde::{Deserialize, Serialize};

use crate::data::documented;

/// Changes how the players' enemies shoot, and never anyone's health or damage. A
/// [`Catalog`](crate::Catalog) reads the numbers for each from `difficulty.ron`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Difficulty {
    /// By default they are slow and wild, and one of a squad fires at a time.
    Easy,
    /// By default they shoot as their stats say, two of a squad at a time.
    #[default]
    Normal,
    /// By default they are quick and accurate, and three of a squad fire at a time.
    Hard,
}

documented! {
    /// The numbers of one [`Difficulty`].
    #[derive(Clone, Copy, Debug, Serialize)]
    pub struct DifficultyStats {
        /// Multiplies an enemy's `reaction_time`, and the time that its aim takes to settle.
        pub reaction_factor: f32,
        /// Multiplies an enemy's `aim_error_degrees`.
        pub aim_error_factor: f32,
        /// How many of a squad may fire at one player at once. At least 1.
        pub max_shooters: usize,
    }
}

/// The numbers of every [`Difficulty`], in the order of its variants.
#[derive(Clone, Copy, Debug)]
pub struct DifficultyTable(pub [DifficultyStats; 3]);

impl Default for DifficultyTable {
    fn default() -> Self {
        Self([
            DifficultyStats { reaction_factor: 1.7, aim_error_factor: 1.4, max_shooters: 1 },
            DifficultyStats { reaction_factor: 1.0, aim_error_factor: 1.0, max_shooters: 2 },
            DifficultyStats { reaction_factor: 0.7, aim_error_factor: 0.7, max_shooters: 3 },
        ])
    }
}

impl DifficultyTable {
    pub fn get(&self, difficulty: Difficulty) -> DifficultyStats {
        self.0[difficulty as usize]
    }
}
