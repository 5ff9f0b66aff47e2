//! Behaviour trees: their nodes, their leaves, and how they are checked and run.

mod blackboard;
mod compile;
mod leaf;
mod leaves;
mod library;
mod node;
mod run;

pub use blackboard::store_signal;
pub use compile::TreeScope;
pub use leaf::{ControllerLeaf, Leaf, Status, TreeAction};
pub use library::TreeLibrary;
pub use node::Tree;
pub use run::Program;
