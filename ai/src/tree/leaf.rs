//! The leaves of a behaviour tree: its named actions and conditions.

use std::sync::Arc;

use crate::npc::Npc;

/// The result of ticking a node. `true` converts to `Success`, and `false` to `Failure`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// It has done its job.
    Success,
    /// It cannot do its job.
    Failure,
    /// It wants another tick.
    Running,
}

impl From<bool> for Status {
    fn from(succeeded: bool) -> Self {
        if succeeded { Self::Success } else { Self::Failure }
    }
}

/// What a leaf's function is given on each call.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Leaf<'a> {
    /// The text after the leaf's name: `creep` in `Action("gait creep")`.
    pub argument: &'a str,
    /// Whether the leaf started, or started again, in this tick.
    pub is_starting: bool,
    /// Seconds since the leaf started.
    pub elapsed: f32,
    /// Whether a `Service` node runs it: on every tick that the node's child is active, with the
    /// result ignored.
    pub is_service: bool,
}

type Work<C> = Arc<dyn Fn(&mut C, &mut Npc, Leaf) -> Status + Send + Sync>;

type Cleanup<C> = Arc<dyn Fn(&mut C, &mut Npc, Leaf) + Send + Sync>;

/// A leaf's functions, which can use the controller `C`. From
/// [`Setup::define_action`](crate::Setup::define_action).
pub struct TreeAction<C> {
    pub(super) run: Work<C>,
    pub(super) abort: Option<Cleanup<C>>,
}

impl<C> TreeAction<C> {
    pub(crate) fn new(
        run: impl Fn(&mut C, &mut Npc, Leaf) -> Status + Send + Sync + 'static,
    ) -> Self {
        Self { run: Arc::new(run), abort: None }
    }

    /// Runs `hook` if the action is cut short or, as a service, when its branch ends.
    pub fn abort(&mut self, hook: impl Fn(&mut C, &mut Npc, Leaf) + Send + Sync + 'static) {
        self.abort = Some(Arc::new(hook));
    }
}

/// A leaf that a controller has defined.
pub struct ControllerLeaf<C> {
    pub is_condition: bool,
    pub action: TreeAction<C>,
}

/// What must follow a leaf's name.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Argument {
    /// Anything; the leaf reads it for itself.
    Unchecked,
    Nothing,
    /// Any one word.
    Word,
    /// A blackboard key that it reads.
    Key,
    /// The key of a point or an actor.
    Place,
    /// The key of a number, and a number to compare it with.
    KeyAndNumber,
    /// A key that it writes, such as `my.lamp`.
    OwnKey,
    /// A named speed, such as `walk`.
    Gait,
    /// A category of barks, the lines that an NPC speaks.
    Category,
    /// The name of an output, such as `OnEnraged`.
    Output,
    /// One of the controller's states.
    State,
}

type SharedWork = Arc<dyn Fn(&mut Npc, Leaf) -> Status + Send + Sync>;
type SharedCleanup = Arc<dyn Fn(&mut Npc, Leaf) + Send + Sync>;

/// A leaf that every tree may name, from
/// [`Catalog::add_tree_action`](crate::Catalog::add_tree_action).
#[derive(Clone)]
pub struct SharedLeaf {
    /// Its name and placeholders for its argument, as in `move_to KEY`.
    pub(crate) usage: String,
    pub(crate) help: String,
    pub(crate) is_condition: bool,
    pub(super) argument: Argument,
    pub(super) written_keys: Vec<String>,
    run: SharedWork,
    abort: Option<SharedCleanup>,
}

impl SharedLeaf {
    /// Runs `hook` if the action is cut short or, as a service, when its branch ends.
    pub fn abort(&mut self, hook: impl Fn(&mut Npc, Leaf) + Send + Sync + 'static) -> &mut Self {
        self.abort = Some(Arc::new(hook));
        self
    }

    /// Says that the action writes a blackboard key, such as `my.lamp`, so that a tree that names
    /// the action may read the key.
    pub fn writes(&mut self, key: &str) -> &mut Self {
        self.written_keys.push(key.to_owned());
        self
    }

    pub(crate) fn action(
        usage: &str,
        argument: Argument,
        help: &str,
        run: impl Fn(&mut Npc, Leaf) -> Status + Send + Sync + 'static,
    ) -> Self {
        Self {
            usage: usage.to_owned(),
            help: help.to_owned(),
            is_condition: false,
            argument,
            written_keys: Vec::new(),
            run: Arc::new(run),
            abort: None,
        }
    }

    pub(crate) fn condition(
        usage: &str,
        argument: Argument,
        help: &str,
        test: impl Fn(&Npc, Leaf) -> bool + Send + Sync + 'static,
    ) -> Self {
        let action = Self::action(usage, argument, help, move |npc, leaf| test(npc, leaf).into());
        Self { is_condition: true, ..action }
    }

    pub(super) fn name(&self) -> &str {
        self.usage.split_whitespace().next().unwrap_or_default()
    }

    /// The same leaf, for the trees of a controller `C`.
    pub(super) fn for_controller<C>(&self) -> TreeAction<C> {
        let run = self.run.clone();
        let mut action = TreeAction::new(move |_, npc, leaf| run(npc, leaf));
        if let Some(abort) = self.abort.clone() {
            action.abort(move |_, npc, leaf| abort(npc, leaf));
        }
        action
    }
}

impl std::fmt::Debug for SharedLeaf {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.debug_tuple("SharedLeaf").field(&self.usage).finish()
    }
}
