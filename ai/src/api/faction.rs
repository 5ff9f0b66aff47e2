//! Sides, and what they think of each other.

use std::collections::BTreeSet;
use std::sync::OnceLock;

use serde::{Deserialize, Serialize};

use crate::data::documented;
use crate::error::{Error, unknown};

/// Relationships among this many factions are cached in a table.
const TABULATED: usize = 8;

/// A side, from a [`FactionManager`]. The default is `player`.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct FactionId(u32);

impl FactionId {
    /// `player`.
    pub const PLAYER: Self = Self(0);
    /// `grunts`: hostile to the other two.
    pub const GRUNTS: Self = Self(1);
    /// `rebels`: allied with `player`.
    pub const REBELS: Self = Self(2);
}

documented! {
    /// How two factions treat each other.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
    pub enum FactionRelationship {
        /// They track and attack each other.
        Hostile,
        /// They ignore each other.
        #[default]
        Neutral,
        /// They never endanger each other.
        Friendly,
        /// They are friendly, and may share a squad. A faction is its own ally unless it is set
        /// otherwise.
        Ally,
    }
}

/// Every faction of one world. It starts with `player`, `grunts` and `rebels`. Names ignore case.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(default)]
pub struct FactionManager {
    names: Vec<String>,
    /// The lesser id comes first, so a pair has one entry.
    relationships: BTreeSet<(FactionId, FactionId, FactionRelationship)>,
    /// A cache for the first few factions, since every pair of neighbours is looked up.
    #[serde(skip)]
    table: OnceLock<[[FactionRelationship; TABULATED]; TABULATED]>,
}

impl Default for FactionManager {
    fn default() -> Self {
        let names = ["player", "grunts", "rebels"].map(str::to_owned).to_vec();
        let mut factions = Self { names, relationships: BTreeSet::new(), table: OnceLock::new() };
        factions.set_relationship(
            FactionId::GRUNTS,
            FactionId::PLAYER,
            FactionRelationship::Hostile,
        );
        factions.set_relationship(
            FactionId::GRUNTS,
            FactionId::REBELS,
            FactionRelationship::Hostile,
        );
        factions.set_relationship(FactionId::PLAYER, FactionId::REBELS, FactionRelationship::Ally);
        factions
    }
}

impl FactionManager {
    /// The faction with this name; a new one is neutral to all others.
    pub fn register(&mut self, name: &str) -> FactionId {
        self.find(name).unwrap_or_else(|_| {
            self.names.push(name.to_lowercase());
            FactionId(self.names.len() as u32 - 1)
        })
    }

    /// The faction with this name.
    pub fn find(&self, name: &str) -> Result<FactionId, Error> {
        let index = self.names().position(|known| known == name.to_lowercase());
        let index = index.ok_or_else(|| Error::new("", unknown("faction", name, self.names())))?;
        Ok(FactionId(index as u32))
    }

    /// Its name; empty for a faction of another world.
    pub fn name(&self, faction: FactionId) -> &str {
        self.names.get(faction.0 as usize).map_or("", String::as_str)
    }

    /// Every faction's name.
    fn names(&self) -> impl Iterator<Item = &str> {
        self.names.iter().map(String::as_str)
    }

    pub(crate) fn ids(&self) -> impl Iterator<Item = FactionId> + use<> {
        (0..self.names.len() as u32).map(FactionId)
    }

    /// Adds those that only `other` has, with their relationships.
    pub(crate) fn adopt_new(&mut self, other: &Self) {
        let known = self.names.len() as u32;
        let pairs: Vec<_> =
            other.ids().map(|theirs| (theirs, self.register(other.name(theirs)))).collect();
        for &(theirs, ours) in pairs.iter().filter(|(_, ours)| ours.0 >= known) {
            for &(their_other, our_other) in &pairs {
                self.set_relationship(ours, our_other, other.relationship(theirs, their_other));
            }
        }
    }

    /// Sets how each treats the other.
    pub fn set_relationship(
        &mut self,
        a: FactionId,
        b: FactionId,
        relationship: FactionRelationship,
    ) {
        self.relationships.remove(&(a.min(b), a.max(b), self.look_up(a, b)));
        self.table = OnceLock::new();
        self.relationships.insert((a.min(b), a.max(b), relationship));
    }

    /// How each treats the other.
    pub fn relationship(&self, a: FactionId, b: FactionId) -> FactionRelationship {
        let row =
            |a| std::array::from_fn(|b| self.look_up(FactionId(a as u32), FactionId(b as u32)));
        let table = self.table.get_or_init(|| std::array::from_fn(row));
        let known = table.get(a.0 as usize).and_then(|row| row.get(b.0 as usize));
        known.copied().unwrap_or_else(|| self.look_up(a, b))
    }

    fn look_up(&self, a: FactionId, b: FactionId) -> FactionRelationship {
        use FactionRelationship::{Ally, Hostile, Neutral};
        let (low, high) = (a.min(b), a.max(b));
        let set = self.relationships.range((low, high, Hostile)..=(low, high, Ally)).next();
        set.map_or(if a == b { Ally } else { Neutral }, |entry| entry.2)
    }

    /// Whether they are friendly or allied.
    pub fn are_friends(&self, a: FactionId, b: FactionId) -> bool {
        self.relationship(a, b) >= FactionRelationship::Friendly
    }
}
