//! Behaviour trees: plain data with named leaves, whether written in Rust or in RON.

use std::sync::Arc;

use serde::Deserialize;

use crate::data::{Amount, Name, Source, documented};
use crate::error::Error;

/// A behaviour tree, for [`State::tree`](crate::State::tree). In RON each constructor is written
/// with a capital and the same arguments, as in
/// `CombatState("combat", "it sees one", Action("fire"))`.
///
/// A leaf is a name and then any argument, such as `"bark contact"`. It is one that the controller
/// [defines](crate::Setup::define_action), one that the game
/// [adds](crate::Catalog::add_tree_action), or a built-in one.
/// [`Catalog::reference`](crate::Catalog::reference) lists the last two kinds.
///
/// ```
/// use ai::Tree;
///
/// let guard = Tree::selector([
///     Tree::condition("is target_visible", Tree::action("fire")),
///     Tree::service("gait creep", Tree::sequence([Tree::action("wander"), Tree::wait(2.0)])),
/// ]);
/// ```
#[derive(Clone, Debug)]
pub struct Tree {
    pub(super) root: Arc<Node>,
    pub(super) source: Option<Arc<Source>>,
}

documented! {
    #[derive(Clone, Debug, Deserialize)]
    pub enum Node {
        /// `Sequence([CHILD, …])`: Runs each child in turn until one fails.
        Sequence(Vec<Node>),
        /// `Selector([CHILD, …])`: Tries each child in turn until one does not fail. When the
        /// conditions, cooldown or slot at the head of an earlier child come to allow it, the
        /// running child is cut short for that one.
        Selector(Vec<Node>),
        /// `Parallel([CHILD, …])`: Runs all its children together, until one fails or all have
        /// succeeded.
        Parallel(Vec<Node>),
        /// `Condition("LEAF", CHILD)`: Runs its child while the leaf holds. `"not LEAF"` inverts
        /// the test.
        Condition(Name, Box<Node>),
        /// `Service("LEAF", CHILD)`: Runs an action every tick while its child is active, and
        /// ignores the result.
        Service(Name, Box<Node>),
        /// `Slot("NAME", CHILD)`: Runs its child while holding that slot of its squad. Fails if
        /// another member has it.
        Slot(String, Box<Node>),
        /// `Cooldown(SECONDS, CHILD)`: Fails for that long after its child succeeds or is cut
        /// short.
        Cooldown(Amount, Box<Node>),
        /// `Timeout(SECONDS, CHILD)`: Cuts its child short and fails after that long.
        Timeout(Amount, Box<Node>),
        /// `Repeat(TIMES, CHILD)`: Runs its child that many times, at most once a tick, unless it
        /// fails.
        Repeat(u32, Box<Node>),
        /// `Loop(CHILD)`: Runs its child again and again, at most once a tick, until it fails.
        Loop(Box<Node>),
        /// `State("NAME", "WHY", CHILD)`: Names the NPC's state while its child runs, for traces
        /// and the debugger.
        State(String, String, Box<Node>),
        /// `CombatState("NAME", "WHY", CHILD)`: As `State`, and the NPC is in combat.
        CombatState(String, String, Box<Node>),
        /// `Wait(SECONDS)`: Succeeds after that long.
        Wait(Amount),
        /// `Action("LEAF")`: Runs a leaf until it ends. A condition at the head of a sequence
        /// starts that branch, but does not cut it short.
        Action(Name),
        // Not in the reference: only Rust can include a file, so no file can include itself.
        #[serde(skip)]
        File(String),
    }
}

impl Tree {
    /// Runs each child in turn until one fails.
    pub fn sequence(children: impl IntoIterator<Item = Self>) -> Self {
        Self::new(Node::Sequence(Self::nodes(children)))
    }

    /// Tries each child in turn until one does not fail. When the [conditions](Self::condition),
    /// [cooldown](Self::cooldown) or [slot](Self::slot) at the head of an earlier child come to
    /// allow it, the running child is cut short for that one.
    pub fn selector(children: impl IntoIterator<Item = Self>) -> Self {
        Self::new(Node::Selector(Self::nodes(children)))
    }

    /// Runs all its children together, until one fails or all have succeeded.
    pub fn parallel(children: impl IntoIterator<Item = Self>) -> Self {
        Self::new(Node::Parallel(Self::nodes(children)))
    }

    /// Runs `child` for as long as the leaf `test` holds, and fails when it does not. `not` before
    /// the leaf turns it round.
    pub fn condition(test: &str, child: Self) -> Self {
        Self::new(Node::Condition(test.into(), child.boxed()))
    }

    /// Runs the action `leaf` every tick while `child` is active, before it, and ignores its
    /// result.
    pub fn service(leaf: &str, child: Self) -> Self {
        Self::new(Node::Service(leaf.into(), child.boxed()))
    }

    /// Runs `child` while holding a slot of its squad, and fails if another member has that.
    pub fn slot(name: &str, child: Self) -> Self {
        Self::new(Node::Slot(name.into(), child.boxed()))
    }

    /// Fails for `seconds` after `child` succeeds or is cut short.
    pub fn cooldown(seconds: f32, child: Self) -> Self {
        Self::new(Node::Cooldown(Amount(seconds), child.boxed()))
    }

    /// Cuts `child` short and fails if it has not ended within `seconds`.
    pub fn timeout(seconds: f32, child: Self) -> Self {
        Self::new(Node::Timeout(Amount(seconds), child.boxed()))
    }

    /// Runs `child` so many times, at most once a tick, unless it fails.
    pub fn repeat(times: u32, child: Self) -> Self {
        Self::new(Node::Repeat(times, child.boxed()))
    }

    /// Runs `child` again and again, at most once a tick, until it fails. In RON it is `Loop`.
    pub fn looping(child: Self) -> Self {
        Self::new(Node::Loop(child.boxed()))
    }

    /// While `child` runs, the NPC is said to be in the state `name`, for the reason `why`. That is
    /// what [`Npc::current_state`](crate::Npc::current_state), traces and the debugger show.
    pub fn state(name: &str, why: &str, child: Self) -> Self {
        Self::new(Node::State(name.into(), why.into(), child.boxed()))
    }

    /// As [`state`](Self::state), and it is in combat, as it is in any state inside this one.
    pub fn combat_state(name: &str, why: &str, child: Self) -> Self {
        Self::new(Node::CombatState(name.into(), why.into(), child.boxed()))
    }

    /// Succeeds after `seconds`.
    pub fn wait(seconds: f32) -> Self {
        Self::new(Node::Wait(Amount(seconds)))
    }

    /// Runs a leaf every tick until it ends. A condition's leaf ends at once, so at the head of a
    /// sequence it lets the branch begin, and does not cut it short.
    pub fn action(leaf: &str) -> Self {
        Self::new(Node::Action(leaf.into()))
    }

    /// The catalog's `trees/NAME.ron`. RON has no such node.
    pub fn file(name: &str) -> Self {
        Self::new(Node::File(name.to_owned()))
    }

    /// The actions that it names, each with an error that has only its place.
    pub(crate) fn actions(&self) -> Vec<(String, Error)> {
        let mut found = Vec::new();
        let mut waiting = vec![&*self.root];
        while let Some(node) = waiting.pop() {
            if let (Node::Action(leaf) | Node::Service(leaf, _), Some(source)) =
                (node, &self.source)
            {
                found.push((leaf.text.clone(), source.error_at(leaf, "")));
            }
            match node {
                Node::Sequence(children) | Node::Selector(children) | Node::Parallel(children) => {
                    waiting.extend(children.iter().rev())
                }
                Node::Condition(_, child)
                | Node::Service(_, child)
                | Node::Slot(_, child)
                | Node::Cooldown(_, child)
                | Node::Timeout(_, child)
                | Node::Repeat(_, child)
                | Node::Loop(child)
                | Node::State(.., child)
                | Node::CombatState(.., child) => waiting.push(child),
                Node::Wait(_) | Node::Action(_) | Node::File(_) => {}
            }
        }
        found
    }

    pub(crate) fn read(source: Arc<Source>) -> Result<Self, Error> {
        Ok(Self { root: Arc::new(source.parse()?), source: Some(source) })
    }

    fn new(root: Node) -> Self {
        Self { root: Arc::new(root), source: None }
    }

    fn boxed(self) -> Box<Node> {
        Box::new(Arc::unwrap_or_clone(self.root))
    }

    fn nodes(trees: impl IntoIterator<Item = Self>) -> Vec<Node> {
        trees.into_iter().map(|tree| Arc::unwrap_or_clone(tree.root)).collect()
    }
}
