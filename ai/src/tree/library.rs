//! The trees that all of a game's NPCs share.

use std::collections::BTreeMap;

use super::node::Tree;
use crate::error::unknown;

#[derive(Clone, Debug, Default)]
pub struct TreeLibrary {
    /// By the name of each one's file, in lower case.
    pub trees: BTreeMap<String, Tree>,
}

impl TreeLibrary {
    pub fn tree(&self, name: &str) -> Result<&Tree, String> {
        self.trees.get(&name.to_lowercase()).ok_or_else(|| unknown("tree", name, self.trees.keys()))
    }
}
