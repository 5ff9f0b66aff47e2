//! The trait that an NPC's author implements, and the states that it declares.

use std::borrow::Cow;

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::voice::BarkLine;
use crate::{Npc, NpcDefinition};

/// An NPC's mind. Its own fields are part of the world's state, so it must be serialisable.
pub trait NpcController: Serialize + DeserializeOwned + Send + Sync + 'static {
    /// Its stats. Called once, first.
    fn create_definition(&self) -> NpcDefinition;

    /// Declares its states and what it can say.
    fn on_setup(&self, setup: &mut Setup<Self>);

    /// The state that it starts in.
    fn initial_state(&self) -> &str {
        "idle"
    }

    /// Called before its next tick after it is hurt. The attacker is already among its threats.
    fn on_damaged(&mut self, _npc: &mut Npc, _amount: f32) {}
}

/// What [`NpcController::on_setup`] fills in.
pub struct Setup<C> {
    pub(crate) states: Vec<State<C>>,
    pub(crate) lines: Vec<BarkLine>,
}

impl<C> Setup<C> {
    /// Declares a state, with any name that is not already taken.
    pub fn define_state(&mut self, name: &str) -> &mut State<C> {
        self.states.push_mut(State {
            name: name.to_owned(),
            is_combat: false,
            enter: Box::new(|_, _| {}),
            tick: Box::new(|_, _, _| None),
            exit: Box::new(|_, _| {}),
        })
    }

    /// Adds something that [`Npc::bark`] may say for `category`. `audio` names a recording.
    pub fn add_bark_line(&mut self, category: &str, text: &str, audio: Option<&str>) {
        let (category, text) = (category.to_owned(), text.to_owned());
        self.lines.push(BarkLine { category, text, audio: audio.map(str::to_owned) });
    }
}

type Hook<C> = Box<dyn Fn(&mut C, &mut Npc) + Send + Sync>;
type Tick<C> = Box<dyn Fn(&mut C, &mut Npc, f32) -> Option<Transition> + Send + Sync>;

/// One state of a controller `C`, from [`Setup::define_state`].
pub struct State<C> {
    pub(crate) name: String,
    pub(crate) is_combat: bool,
    pub(crate) enter: Hook<C>,
    pub(crate) tick: Tick<C>,
    pub(crate) exit: Hook<C>,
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

    /// Runs every tick, with the tick's length in seconds. Returns the next state, or `None` to stay.
    pub fn tick(
        &mut self,
        tick: impl Fn(&mut C, &mut Npc, f32) -> Option<Transition> + Send + Sync + 'static,
    ) -> &mut Self {
        self.tick = Box::new(tick);
        self
    }

    /// Runs when the state ends, before the next begins.
    pub fn exit(&mut self, hook: impl Fn(&mut C, &mut Npc) + Send + Sync + 'static) -> &mut Self {
        self.exit = Box::new(hook);
        self
    }
}

/// A change of state, from [`to`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use = "return it from the state's tick"]
pub struct Transition {
    pub(crate) state: Cow<'static, str>,
    pub(crate) why: Cow<'static, str>,
}

/// A change to the named state.
pub fn to(state: impl Into<Cow<'static, str>>) -> Transition {
    Transition { state: state.into(), why: "".into() }
}

impl Transition {
    /// Gives the reason, for the trace and the debugger.
    pub fn because(self, why: impl Into<Cow<'static, str>>) -> Self {
        Self { why: why.into(), ..self }
    }
}

/// A controller used a state name that it did not declare, or declared one twice.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{npc}: {fault} state {state:?}; its states are {}", known.join(", "))]
pub struct StateError {
    pub(crate) npc: String,
    pub(crate) fault: &'static str,
    pub(crate) state: String,
    pub(crate) known: Vec<String>,
}
