//! Which of a map's entities belong in a game for one player, at one difficulty.

use ai::Difficulty;
use engine_core::map::Entity;
use engine_core::text;

/// Quake's flag for an entity that is left out on easy. The next two are for normal and hard.
const NOT_ON_EASY: u32 = 256;
/// What Quake 3 and its heirs call a game with no teams.
const SOLO_MODES: [&str; 3] = ["single", "ffa", "dm"];

pub fn is_left_out(entity: &Entity, difficulty: Difficulty) -> bool {
    let is_flagged = number(entity, "spawnflags") & NOT_ON_EASY << difficulty as u32 != 0;
    match entity.class().as_str() {
        "worldspawn" => false,
        // A compiler merges it into the world, whatever its mode.
        "func_group" => is_flagged,
        // A point is in nobody's way, and may be where a teleporter leads.
        _ => is_flagged || !entity.brushes.is_empty() && is_for_other_modes(entity),
    }
}

/// Whether an entity is only for other modes, such as a wall that turns an arena into a race track.
fn is_for_other_modes(entity: &Entity) -> bool {
    let list = |key| entity.get(key).map(str::trim).filter(|value| !value.is_empty());
    let has_ours = |list: &str| {
        list.to_lowercase()
            .split(|letter: char| !letter.is_alphabetic())
            .any(|mode| SOLO_MODES.contains(&mode))
    };
    ["notsingle", "notfree"].iter().any(|key| number(entity, key) != 0)
        || list("gametype").is_some_and(|modes| !has_ours(modes))
        || list("!gametype").is_some_and(has_ours)
        || list("gametypefilter").is_some_and(|filter| has_ours(filter) == filter.starts_with('-'))
}

fn number(entity: &Entity, key: &str) -> u32 {
    entity.get(key).and_then(|value| text::number(value).ok()).map_or(0, |number| number as u32)
}
