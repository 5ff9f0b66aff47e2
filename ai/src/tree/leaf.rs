//! What a leaf is given, and what it returns.

use std::sync::Arc;

use crate::npc::Npc;

/// How a node of a tree is going. `true` and `false` convert to the first two.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// It has done its job.
    Success,
    /// It cannot.
    Failure,
    /// It wants another tick.
    Running,
}

impl From<bool> for Status {
    fn from(succeeded: bool) -> Self {
        if succeeded { Self::Success } else { Self::Failure }
    }
}

/// One call of a leaf.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Leaf<'a> {
    /// Whatever the tree has written after its name.
    pub argument: &'a str,
    /// Whether this is the first tick of this run of it.
    pub is_starting: bool,
    /// Seconds since then.
    pub elapsed: f32,
    /// Whether it is being run as a service, whose result is ignored.
    pub is_service: bool,
}

type Work<C> = Arc<dyn Fn(&mut C, &mut Npc, Leaf) -> Status + Send + Sync>;

type Cleanup<C> = Arc<dyn Fn(&mut C, &mut Npc, Leaf) + Send + Sync>;

/// A leaf, from [`Setup::define_action`](crate::Setup::define_action).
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

    /// Runs if the action is cut short or, as a service, when its branch ends.
    pub fn abort(&mut self, hook: impl Fn(&mut C, &mut Npc, Leaf) + Send + Sync + 'static) {
        self.abort = Some(Arc::new(hook));
    }
}

/// A leaf that a controller has defined.
pub struct ControllerLeaf<C> {
    pub is_condition: bool,
    pub action: TreeAction<C>,
}
