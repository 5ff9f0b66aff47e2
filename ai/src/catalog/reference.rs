//! The reference for data files, collected from their declarations.

use super::archetype::{ArchetypeFile, BarkFile};
use super::factions::FactionsFile;
use super::registry::Catalog;
use crate::api::{
    Bounds, DifficultyTable, FactionRelationship, HitShape, NpcAnimationConfig, NpcDefinition,
    NpcRig,
};
use crate::data::{
    Completion, Documented, EncounterFile, EntryFile, Music, Orders, ReferenceRow,
    ReferenceSection, ReinforcementsFile, RulesFile, WaveFile,
};
use crate::tree::{BUILT_IN_KEYS, Node, TreeLibrary};

impl Catalog {
    /// Describes every field of every data file that this crate reads, and every tree node, leaf
    /// and blackboard key, with the leaves that have been added to this catalog.
    pub fn reference(&self) -> Vec<ReferenceSection> {
        let section = |title, intro, rows| ReferenceSection { title, intro, rows };
        vec![
            section(
                "Archetypes",
                "`npcs/NAME.ron` defines a kind of NPC. It needs a `parent`, a `controller` or \
                 a `tree`, unless it is named after a controller.",
                ArchetypeFile::rows(),
            ),
            section("Bark lines", "Each line in an archetype's `barks`.", BarkFile::rows()),
            section(
                "Stats",
                "The fields of an archetype's `overrides`. A controller may have other \
                 defaults. Each number must be from 0 to a million.",
                stat_rows(),
            ),
            section(
                "Bounds",
                "The fields of `bounds` in `overrides`.",
                Bounds::default().rows_with_defaults(),
            ),
            section(
                "Animations",
                "The fields of `animations` in `overrides`. Each names a clip of the model.",
                NpcAnimationConfig::default().rows_with_defaults(),
            ),
            section(
                "Rig",
                "The fields of `rig` in `overrides`. Lengths are after `scale`.",
                NpcRig::default().rows_with_defaults(),
            ),
            section(
                "Hit shapes",
                "Each of a rig's `hit_shapes` and `weak_points` is a capsule on the standing body, from its feet: \
                 X to its left, Y up and Z ahead.",
                HitShape::default().rows_with_defaults(),
            ),
            section(
                "Factions",
                "`factions.ron` adds sides, and sets how they treat each other.",
                FactionsFile::rows(),
            ),
            section(
                "Relationships",
                "How two factions can treat each other.",
                FactionRelationship::rows(),
            ),
            section(
                "Difficulty",
                "`difficulty.ron` sets how well the players' enemies shoot, as in `(hard: \
                 (max_shooters: 4))`. The file and each field may be left out.",
                difficulty_rows(),
            ),
            section(
                "Tree nodes",
                "`trees/NAME.ron` holds one node. It runs every tick, and starts again when it \
                 ends.",
                Node::rows(),
            ),
            section(
                "Tree conditions",
                "The leaves that a `Condition` may name, and when each holds.",
                leaf_rows(&self.library, true),
            ),
            section(
                "Tree actions",
                "The leaves that an `Action` or a `Service` may name.",
                leaf_rows(&self.library, false),
            ),
            section("Blackboard keys", "What the `KEY` of a leaf may be.", key_rows()),
            section("Encounters", "An encounter file sends waves of NPCs.", EncounterFile::rows()),
            section(
                "Wave completion",
                "The values of an encounter's `completion`, and when each ends a wave.",
                <Completion>::rows(),
            ),
            section("Waves", "Each of an encounter's `waves`.", WaveFile::rows()),
            section("Spawn entries", "Each item of `entries` or `patrols`.", EntryFile::rows()),
            section("Orders", "The values of an entry's `orders`.", <Orders>::rows()),
            section(
                "Map rules",
                "A map's rules file. Each field may be left out.",
                RulesFile::rows(),
            ),
            section(
                "Reinforcements",
                "The fields of `reinforcements` in a map's rules.",
                ReinforcementsFile::rows(),
            ),
            section("Music", "The fields of `music` in a map's rules.", Music::rows()),
        ]
    }
}

fn stat_rows() -> Vec<ReferenceRow> {
    let mut rows = NpcDefinition::default().rows_with_defaults();
    // The nested structs have sections of their own.
    for row in rows.iter_mut().filter(|row| row.default.starts_with('(')) {
        row.default.clear();
    }
    rows
}

fn difficulty_rows() -> Vec<ReferenceRow> {
    let mut rows = Vec::new();
    for (level, stats) in ["easy", "normal", "hard"].into_iter().zip(DifficultyTable::default().0) {
        for row in stats.rows_with_defaults() {
            rows.push(ReferenceRow { name: format!("{level}.{}", row.name), ..row });
        }
    }
    rows
}

fn leaf_rows(library: &TreeLibrary, is_condition: bool) -> Vec<ReferenceRow> {
    let leaves = library.leaves.iter().filter(|leaf| leaf.is_condition == is_condition);
    leaves.map(|leaf| ReferenceRow::new(&leaf.usage, &leaf.help)).collect()
}

fn key_rows() -> Vec<ReferenceRow> {
    let built_in = BUILT_IN_KEYS.iter().map(|key| (key.name, key.help));
    let written = [
        ("my.NAME", "Whatever the tree, a leaf or the controller has set there."),
        ("signal.NAME", "The data of that signal, or true, from its arrival until it is cleared."),
    ];
    built_in.chain(written).map(|(name, help)| ReferenceRow::new(name, help)).collect()
}
