//! The trees and leaves that all of a game's NPCs share.

use std::collections::BTreeMap;

use super::built_in::add_built_in_leaves;
use super::leaf::{Argument, Leaf, SharedLeaf, Status};
use super::node::Tree;
use crate::error::unknown;
use crate::npc::Npc;

#[derive(Clone, Debug)]
pub struct TreeLibrary {
    /// By the name of each one's file, in lower case.
    pub trees: BTreeMap<String, Tree>,
    /// The built-in ones, and then the game's.
    pub leaves: Vec<SharedLeaf>,
}

impl Default for TreeLibrary {
    fn default() -> Self {
        let mut library = Self { trees: BTreeMap::new(), leaves: Vec::new() };
        add_built_in_leaves(&mut library);
        library
    }
}

impl TreeLibrary {
    /// Adds a leaf, in place of any of the same name.
    pub fn add_leaf(&mut self, leaf: SharedLeaf) -> &mut SharedLeaf {
        self.leaves.retain(|known| known.name() != leaf.name());
        self.leaves.push_mut(leaf)
    }

    pub(super) fn add_action(
        &mut self,
        usage: &str,
        argument: Argument,
        help: &str,
        run: fn(&mut Npc, Leaf) -> Status,
    ) -> &mut SharedLeaf {
        self.add_leaf(SharedLeaf::action(usage, argument, help, run))
    }

    pub(super) fn leaf(&self, name: &str) -> Option<&SharedLeaf> {
        self.leaves.iter().find(|leaf| leaf.name() == name)
    }

    pub fn tree(&self, name: &str) -> Result<&Tree, String> {
        self.trees.get(&name.to_lowercase()).ok_or_else(|| unknown("tree", name, self.trees.keys()))
    }
}
