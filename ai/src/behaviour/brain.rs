//! Runs a controller's hooks, states and trees, and hides its type so that a world can hold many
//! kinds.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::controller::NpcController;
use super::setup::{Hook, Setup, State};
use crate::api::{Damage, Identity, Transition};
use crate::error::{Error, unknown};
use crate::mind::{Mind, Notification};
use crate::npc::Npc;
use crate::perception::SenseFilter;
use crate::social::BarkLines;
use crate::tree::{Program, Tree, TreeLibrary, TreeScope, store_signal};

/// At most this many changes of state happen at once, so that two states cannot loop for ever.
const MAX_CHANGES: usize = 8;

/// A controller with its type erased.
pub trait Brain: Send + Sync {
    fn think(&mut self, npc: &mut Npc);
    fn die(&mut self, npc: &mut Npc, damage: Damage);
    /// Asks the controller which sorts of actor its senses should ignore.
    fn sense_filter<'a>(&self, kinds: &BTreeSet<Identity<'a>>) -> SenseFilter<'a>;
    /// The index of a state, or an error message.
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
    /// The index of the current state, cached so that no tick compares names.
    entered: Option<usize>,
}

/// Runs a controller's `on_setup`, checks what it declared, and compiles its trees.
pub fn build_brain<C: NpcController>(
    controller: C,
    context: BuildContext,
) -> Result<BuiltBrain, Error> {
    let error_for = |cause: String| Error::new(context.npc, cause);
    let mut setup = Setup::new();
    controller.on_setup(&mut setup);
    let Setup { states, mut lines, leaves, keys, on_spawn } = setup;

    let mut machine =
        StateMachine { controller, on_spawn, states, programs: Vec::new(), entered: None };
    for (index, state) in machine.states.iter().enumerate() {
        if machine.find_state(&state.name) != Ok(index) {
            return Err(error_for(format!(
                "duplicate state {:?}. {}",
                state.name,
                machine.listing()
            )));
        }
    }
    let initial = machine.find_state(machine.controller.initial_state()).map_err(error_for)?;
    if let Some(overrides) = context.overrides {
        lines.by_category.extend(overrides.lines.by_category.clone());
        lines.urgent.extend(overrides.lines.urgent.clone());
        if let Some(tree) = &overrides.tree {
            machine.states[initial].tree = Some(tree.clone());
        }
    }
    lines.check().map_err(error_for)?;

    machine.states.shrink_to_fit();
    let trees: Vec<_> = machine.states.iter_mut().map(|state| state.tree.take()).collect();
    let states = machine.states.iter().map(|state| state.name.as_str()).collect();
    let scope = TreeScope {
        npc: context.npc,
        library: context.library,
        leaves: &leaves,
        keys: &keys,
        states,
        lines: &lines,
    };
    let programs = trees
        .iter()
        .map(|tree| tree.as_ref().map(|tree| scope.compile(tree).map(Box::new)).transpose());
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
        match self.entered {
            Some(index) if mind.has_started => index,
            _ => self.find_state(&mind.state).expect("a mind is only put in a state that it has"),
        }
    }

    fn enter(&mut self, npc: &mut Npc, index: usize, why: &str) {
        self.entered = Some(index);
        let state = &self.states[index];
        npc.mind.state.clone_from(&state.name);
        if npc.mind.has_started {
            npc.show_state(&state.name, why);
        }
        npc.mind.has_started = true;
        npc.mind.is_in_combat = state.is_combat;
        (state.enter)(&mut self.controller, npc);
    }

    /// Makes any change of state that has been asked for. True if there was one.
    fn apply_transitions(&mut self, npc: &mut Npc) -> bool {
        let mut has_changed = false;
        for _ in 0..MAX_CHANGES {
            let Some(Transition { state, why }) = npc.mind.next_state.take() else { break };
            let next = match self.find_state(&state) {
                Ok(next) => next,
                Err(cause) => {
                    npc.report_error(cause);
                    break;
                }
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

    fn handle_notification(&mut self, npc: &mut Npc, notification: Notification) {
        match notification {
            Notification::Damage(damage) => {
                if let Some(attacker) = damage.attacker {
                    npc.register_threat(attacker, 1.0);
                }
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
        if !npc.mind.has_spawned {
            npc.mind.has_spawned = true;
            (self.on_spawn)(&mut self.controller, npc);
        }
        if !npc.mind.has_started {
            self.enter(npc, self.current(npc.mind), "");
        }
        self.apply_transitions(npc);
        for notification in std::mem::take(&mut npc.mind.inbox) {
            self.handle_notification(npc, notification);
            self.apply_transitions(npc);
        }
        let current = self.current(npc.mind);
        let dt = npc.around.dt;
        self.entered = Some(current);
        let state = &self.states[current];
        if let Some(transition) = (state.tick)(&mut self.controller, npc, dt) {
            npc.go_to(transition);
        }
        if !self.apply_transitions(npc)
            && let Some(program) = &self.programs[current]
        {
            program.tick(&mut self.controller, npc, self.states[current].is_combat);
            self.apply_transitions(npc);
        }
    }

    fn die(&mut self, npc: &mut Npc, damage: Damage) {
        self.controller.on_killed(npc, damage);
    }

    fn sense_filter<'a>(&self, kinds: &BTreeSet<Identity<'a>>) -> SenseFilter<'a> {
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
        program.map(|program| program.active_path(mind)).unwrap_or_default()
    }

    fn fields(&self) -> Result<String, ron::Error> {
        ron::to_string(&self.controller)
    }
}
