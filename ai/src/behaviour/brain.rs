//! Runs a controller's hooks, states and trees, and hides its type so that a world can hold many kinds.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::controller::NpcController;
use super::setup::{Hook, Setup, State};
use crate::api::{Damage, Identity, Transition};
use crate::error::{Error, unknown};
use crate::mind::{Mind, Notification};
use crate::npc::Npc;
use crate::perception::SenseFilter;
use crate::prefetch::prefetch;
use crate::social::BarkLines;
use crate::tree::{Program, Tree, TreeLibrary, TreeScope, store_signal};

/// States that send each other on as they are entered get this many changes, then wait a tick.
const MOST_CHANGES: usize = 8;

pub trait Brain: Send + Sync {
    fn think(&mut self, npc: &mut Npc);
    /// Asks the cache for its current state.
    fn prefetch(&self);
    fn die(&mut self, npc: &mut Npc, damage: Damage);
    fn survey<'a>(&self, kinds: &BTreeSet<Identity<'a>>) -> SenseFilter<'a>;
    /// Its index, or the cause to report.
    fn find_state(&self, name: &str) -> Result<usize, String>;
    fn initial_state(&self) -> &str;
    fn active_path(&self, mind: &Mind) -> Vec<&str>;
    /// The controller's own fields, as RON.
    fn fields(&self) -> Result<String, ron::Error>;
}

/// A controller that has been set up.
pub struct BuiltBrain {
    pub brain: Box<dyn Brain>,
    pub lines: Arc<BarkLines>,
}

/// Who a brain is being built for.
#[derive(Clone, Copy)]
pub struct BuildContext<'a> {
    pub npc: &'a str,
    pub overrides: Option<&'a SetupOverrides>,
    pub library: &'a TreeLibrary,
}

/// What an archetype's files change in its controller's setup.
#[derive(Clone, Debug, Default)]
pub struct SetupOverrides {
    /// Replaces the tree of the initial state.
    pub tree: Option<Tree>,
    /// Each category replaces the controller's.
    pub lines: BarkLines,
}

struct StateMachine<C> {
    controller: C,
    on_spawn: Hook<C>,
    states: Vec<State<C>>,
    /// The tree of each state.
    programs: Vec<Option<Box<Program<C>>>>,
    /// The index of its mind's state, once that has started; which saves comparing names in every tick.
    entered: Option<usize>,
}

pub fn build_brain<C: NpcController>(
    controller: C,
    brief: BuildContext,
) -> Result<BuiltBrain, Error> {
    let fault = |cause: String| Error::new(brief.npc, cause);
    let mut setup = Setup::new();
    controller.on_setup(&mut setup);
    let Setup { states, mut lines, leaves, keys, on_spawn } = setup;

    let mut machine =
        StateMachine { controller, on_spawn, states, programs: Vec::new(), entered: None };
    for (index, state) in machine.states.iter().enumerate() {
        if machine.find_state(&state.name) != Ok(index) {
            return Err(fault(format!("duplicate state {:?}. {}", state.name, machine.listing())));
        }
    }
    let initial = machine.find_state(machine.controller.initial_state()).map_err(fault)?;
    if let Some(overrides) = brief.overrides {
        lines.by_category.extend(overrides.lines.by_category.clone());
        lines.urgent.extend(overrides.lines.urgent.clone());
        if let Some(tree) = &overrides.tree {
            machine.states[initial].tree = Some(tree.clone());
        }
    }
    lines.check().map_err(fault)?;

    machine.states.shrink_to_fit();
    let trees: Vec<_> = machine.states.iter_mut().map(|state| state.tree.take()).collect();
    let states = machine.states.iter().map(|state| state.name.as_str()).collect();
    let words = TreeScope {
        npc: brief.npc,
        library: brief.library,
        leaves: &leaves,
        keys: &keys,
        states,
        lines: &lines,
    };
    let programs = trees
        .iter()
        .map(|tree| tree.as_ref().map(|it| words.compile(it).map(Box::new)).transpose());
    machine.programs = programs.collect::<Result<_, _>>()?;
    Ok(BuiltBrain { brain: Box::new(machine), lines: lines.into() })
}

impl<C: NpcController> StateMachine<C> {
    fn names(&self) -> impl Iterator<Item = &str> {
        self.states.iter().map(|state| state.name.as_str())
    }

    fn listing(&self) -> String {
        format!("Its states are: {}", self.names().collect::<Vec<_>>().join(", "))
    }

    fn current(&self, mind: &Mind) -> usize {
        let find = || {
            self.find_state(&mind.state).expect("a mind is only ever put in a state that it has")
        };
        self.entered.filter(|_| mind.has_started).unwrap_or_else(find)
    }

    fn enter(&mut self, npc: &mut Npc, index: usize, why: &str) {
        self.entered = Some(index);
        let state = &self.states[index];
        npc.mind.state.clone_from(&state.name);
        if std::mem::replace(&mut npc.mind.has_started, true) {
            npc.show_state(&state.name, why);
        }
        npc.mind.is_in_combat = state.is_combat;
        (state.enter)(&mut self.controller, npc);
    }

    /// Makes any change of state that has been asked for. True if there was one.
    fn settle(&mut self, npc: &mut Npc) -> bool {
        let mut has_changed = false;
        for _ in 0..MOST_CHANGES {
            let Some(Transition { state, why }) = npc.mind.next_state.take() else { break };
            let Ok(next) = self.find_state(&state).map_err(|cause| npc.complain(cause)) else {
                break;
            };
            let current = self.current(npc.mind);
            if let Some(program) = &self.programs[current] {
                program.halt(&mut self.controller, npc);
            }
            (self.states[current].exit)(&mut self.controller, npc);
            self.enter(npc, next, &why);
            has_changed = true;
        }
        has_changed
    }

    fn take_news(&mut self, npc: &mut Npc, news: Notification) {
        match news {
            Notification::Wound(damage) => {
                damage.attacker.into_iter().for_each(|attacker| npc.register_threat(attacker, 1.0));
                self.controller.on_damaged(npc, damage);
            }
            Notification::Signal(signal) => {
                if let Some(category) = signal.name.strip_prefix("bark_") {
                    npc.bark(category);
                }
                if self.programs.iter().any(Option::is_some) {
                    store_signal(&mut npc.mind.blackboard, &signal);
                }
                self.controller.on_signal(npc, &signal);
            }
        }
    }
}

impl<C: NpcController> Brain for StateMachine<C> {
    fn think(&mut self, npc: &mut Npc) {
        if !std::mem::replace(&mut npc.mind.has_spawned, true) {
            (self.on_spawn)(&mut self.controller, npc);
        }
        if !npc.mind.has_started {
            self.enter(npc, self.current(npc.mind), "");
        }
        self.settle(npc);
        for news in std::mem::take(&mut npc.mind.inbox) {
            self.take_news(npc, news);
            self.settle(npc);
        }
        let (current, dt) = (self.current(npc.mind), npc.around.dt);
        self.entered = Some(current);
        let state = &self.states[current];
        if let Some(transition) = (state.tick)(&mut self.controller, npc, dt) {
            npc.go_to(transition);
        }
        if !self.settle(npc)
            && let Some(program) = &self.programs[current]
        {
            program.tick(&mut self.controller, npc, self.states[current].is_combat);
            self.settle(npc);
        }
    }

    fn prefetch(&self) {
        if let Some(index) = self.entered {
            prefetch(&self.states[index]);
            prefetch(&self.programs[index]);
        }
    }

    fn die(&mut self, npc: &mut Npc, damage: Damage) {
        self.controller.on_killed(npc, damage);
    }

    fn survey<'a>(&self, kinds: &BTreeSet<Identity<'a>>) -> SenseFilter<'a> {
        SenseFilter::new(
            kinds,
            |kind| self.controller.should_track_entity(kind),
            |kind, stance| self.controller.entity_noise_level(kind, stance),
        )
    }

    fn find_state(&self, name: &str) -> Result<usize, String> {
        let index = self.names().position(|known| known == name);
        index.ok_or_else(|| unknown("state", name, self.names()))
    }

    fn initial_state(&self) -> &str {
        self.controller.initial_state()
    }

    fn active_path(&self, mind: &Mind) -> Vec<&str> {
        let program = self.programs[self.current(mind)].as_ref();
        program.map(|it| it.active_path(mind)).unwrap_or_default()
    }

    fn fields(&self) -> Result<String, ron::Error> {
        ron::to_string(&self.controller)
    }
}
