//! What a controller declares: its states, its lines, and the leaves of its trees.

use std::collections::BTreeMap;

use crate::api::Transition;
use crate::npc::Npc;
use crate::social::{BarkLine, BarkLines};
use crate::tree::{ControllerLeaf, Leaf, Status, Tree, TreeAction};

/// What [`NpcController::on_setup`](crate::NpcController::on_setup) fills in.
pub struct Setup<C> {
    pub(crate) states: Vec<State<C>>,
    pub(crate) lines: BarkLines,
    pub(crate) leaves: BTreeMap<String, ControllerLeaf<C>>,
    pub(crate) keys: Vec<String>,
    pub(crate) on_spawn: Hook<C>,
}

impl<C: 'static> Setup<C> {
    pub(crate) fn new() -> Self {
        Self {
            states: vec![],
            lines: BarkLines::default(),
            leaves: BTreeMap::new(),
            keys: vec![],
            on_spawn: Box::new(|_, _| {}),
        }
    }

    /// Runs once in its life, when its body and weapons are ready and before its first state. This
    /// is the place for [`Npc::add_weapon`], [`Npc::join_squad`] and the like.
    pub fn on_spawn(&mut self, hook: impl Fn(&mut C, &mut Npc) + Send + Sync + 'static) {
        self.on_spawn = Box::new(hook);
    }

    /// Declares a state, with any name that is not already taken.
    pub fn define_state(&mut self, name: &str) -> &mut State<C> {
        self.states.push_mut(State {
            name: name.to_owned(),
            is_combat: false,
            enter: Box::new(|_, _| {}),
            tick: Box::new(|_, _, _| None),
            exit: Box::new(|_, _| {}),
            tree: None,
        })
    }

    /// Adds something that [`Npc::bark`] may say for `category`, which ignores case. `audio` names
    /// a recording; a line without one is shown as a caption.
    pub fn add_bark_line(
        &mut self,
        category: &str,
        text: &str,
        audio: Option<&str>,
    ) -> &mut BarkLine {
        let lines = self.lines.by_category.entry(category.to_lowercase()).or_default();
        lines.push_mut(BarkLine::new(text, audio))
    }

    /// Lets the barks of `category` skip both cooldowns and interrupt the squad. Every call of
    /// [`Npc::bark`] then speaks, so call it once for each occasion.
    pub fn set_urgent(&mut self, category: &str) {
        self.lines.urgent.insert(category.to_lowercase());
    }

    /// Adds an action that its trees may name, also as a service. It replaces a built-in leaf of
    /// the same name.
    pub fn define_action(
        &mut self,
        name: &str,
        run: impl Fn(&mut C, &mut Npc, Leaf) -> Status + Send + Sync + 'static,
    ) -> &mut TreeAction<C> {
        let leaf = ControllerLeaf { is_condition: false, action: TreeAction::new(run) };
        &mut self.leaves.entry(name.to_owned()).insert_entry(leaf).into_mut().action
    }

    /// Adds a condition that its trees may name. It may be asked several times in a tick.
    pub fn define_condition(
        &mut self,
        name: &str,
        test: impl Fn(&C, &Npc, Leaf) -> bool + Send + Sync + 'static,
    ) {
        let action = TreeAction::new(move |me, npc, leaf| test(me, npc, leaf).into());
        self.leaves.insert(name.to_owned(), ControllerLeaf { is_condition: true, action });
    }

    /// Lets its trees read a key, such as `my.mood`, that the controller writes with
    /// [`Npc::set_blackboard`].
    pub fn define_blackboard_key(&mut self, key: &str) {
        self.keys.push(key.to_owned());
    }
}

pub type Hook<C> = Box<dyn Fn(&mut C, &mut Npc) + Send + Sync>;
type Tick<C> = Box<dyn Fn(&mut C, &mut Npc, f32) -> Option<Transition> + Send + Sync>;

/// One state of a controller `C`, from [`Setup::define_state`].
pub struct State<C> {
    pub(crate) name: String,
    pub(crate) is_combat: bool,
    pub(crate) enter: Hook<C>,
    pub(crate) tick: Tick<C>,
    pub(crate) exit: Hook<C>,
    pub(crate) tree: Option<Tree>,
}

impl<C> State<C> {
    /// Marks it as fighting: the weapon is raised, and [`Npc::is_in_combat`] is true.
    pub fn combat(&mut self) -> &mut Self {
        self.is_combat = true;
        self
    }

    /// Runs when the state begins.
    pub fn enter(&mut self, hook: impl Fn(&mut C, &mut Npc) + Send + Sync + 'static) -> &mut Self {
        self.enter = Box::new(hook);
        self
    }

    /// Runs every tick, with the tick's length in seconds. Returns the next state, or `None` to
    /// stay.
    pub fn tick(
        &mut self,
        tick: impl Fn(&mut C, &mut Npc, f32) -> Option<Transition> + Send + Sync + 'static,
    ) -> &mut Self {
        self.tick = Box::new(tick);
        self
    }

    /// Runs when the state ends, before the next begins. Death does not run it.
    pub fn exit(&mut self, hook: impl Fn(&mut C, &mut Npc) + Send + Sync + 'static) -> &mut Self {
        self.exit = Box::new(hook);
        self
    }

    /// Runs a behaviour tree after each tick that stays in the state. The tree starts again
    /// whenever it ends, and is cut short when the state does.
    pub fn tree(&mut self, tree: Tree) -> &mut Self {
        self.tree = Some(tree);
        self
    }
}
