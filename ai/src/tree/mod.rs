//! Behaviour trees: their nodes, their leaves, and how they are checked and run.

mod blackboard;
mod built_in;
mod compile;
mod leaf;
mod library;
mod moves;
mod node;
mod run;

pub use blackboard::{BUILT_IN_KEYS, store_signal};
pub use compile::TreeScope;
pub use leaf::{Argument, ControllerLeaf, Leaf, SharedLeaf, Status, TreeAction};
pub use library::TreeLibrary;
pub use node::{Node, Tree};
pub use run::Program;
