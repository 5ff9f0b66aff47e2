//! Reads `difficulty.ron`.

use std::num::NonZeroUsize;

use serde::Deserialize;

use crate::api::{DifficultyStats, DifficultyTable};
use crate::data::{Amount, Source};
use crate::error::Error;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename = "Difficulties")]
struct DifficultyFile {
    easy: StatsFile,
    normal: StatsFile,
    hard: StatsFile,
}

/// Changes to some fields of a [`DifficultyStats`].
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename = "Difficulty")]
struct StatsFile {
    reaction_factor: Option<Amount>,
    aim_error_factor: Option<Amount>,
    max_shooters: Option<NonZeroUsize>,
}

/// The default table, with the changes that the file makes.
pub fn read_difficulty(source: &Source) -> Result<DifficultyTable, Error> {
    let file: DifficultyFile = source.parse()?;
    let mut table = DifficultyTable::default();
    for (stats, changes) in table.0.iter_mut().zip([file.easy, file.normal, file.hard]) {
        *stats = DifficultyStats {
            reaction_factor: changes
                .reaction_factor
                .map_or(stats.reaction_factor, |factor| factor.0),
            aim_error_factor: changes
                .aim_error_factor
                .map_or(stats.aim_error_factor, |factor| factor.0),
            max_shooters: changes.max_shooters.map_or(stats.max_shooters, NonZeroUsize::get),
        };
    }
    Ok(table)
}
