//! Runs a controller's states, and hides its type so that a world can hold many kinds.

use serde::Serialize;

use crate::voice::BarkLine;
use crate::{Event, Npc, NpcController, Setup, State, StateError, Transition};

pub trait Brain: erased_serde::Serialize + Send + Sync {
    fn think(&mut self, npc: &mut Npc, dt: f32);
}

erased_serde::serialize_trait_object!(Brain);

#[derive(Serialize)]
pub struct StateMachine<C> {
    controller: C,
    /// False until the first tick, which is when the initial state is entered.
    has_started: bool,
    #[serde(skip)]
    states: Vec<State<C>>,
    #[serde(skip)]
    current: usize,
}

impl<C: NpcController> StateMachine<C> {
    pub fn new(npc: &str, controller: C) -> Result<(Self, Vec<BarkLine>), StateError> {
        let mut setup = Setup { states: Vec::new(), lines: Vec::new() };
        controller.on_setup(&mut setup);
        let mut machine = Self { controller, has_started: false, states: setup.states, current: 0 };
        for (index, state) in machine.states.iter().enumerate() {
            if machine.find(npc, &state.name)? != index {
                return Err(machine.error(npc, "duplicate", &state.name));
            }
        }
        machine.current = machine.find(npc, machine.controller.initial_state())?;
        Ok((machine, setup.lines))
    }

    fn find(&self, npc: &str, name: &str) -> Result<usize, StateError> {
        let index = self.states.iter().position(|state| state.name == name);
        index.ok_or_else(|| self.error(npc, "unknown", name))
    }

    fn error(&self, npc: &str, fault: &'static str, state: &str) -> StateError {
        let known = self.states.iter().map(|state| state.name.clone()).collect();
        StateError { npc: npc.to_owned(), fault, state: state.to_owned(), known }
    }

    fn enter(&mut self, npc: &mut Npc, index: usize) {
        self.current = index;
        let state = &self.states[index];
        npc.mind.state.clone_from(&state.name);
        npc.mind.state_began = npc.now();
        npc.mind.is_in_combat = state.is_combat;
        (state.enter)(&mut self.controller, npc);
    }

    fn change(&mut self, npc: &mut Npc, transition: Transition) {
        match self.find(&npc.mind.name, &transition.state) {
            Ok(next) => {
                (self.states[self.current].exit)(&mut self.controller, npc);
                let from = npc.mind.state.clone();
                npc.emit(Event::StateChanged {
                    from,
                    to: transition.state.into(),
                    why: transition.why.into(),
                });
                self.enter(npc, next);
            }
            // The same mistake would come again every tick.
            Err(_) if npc.mind.has_erred => {}
            Err(error) => {
                npc.mind.has_erred = true;
                npc.emit(Event::Error(error));
            }
        }
    }
}

impl<C: NpcController> Brain for StateMachine<C> {
    fn think(&mut self, npc: &mut Npc, dt: f32) {
        if !std::mem::replace(&mut self.has_started, true) {
            self.enter(npc, self.current);
        }
        let damage = std::mem::take(&mut npc.mind.damage_to_report);
        if damage > 0.0 {
            self.controller.on_damaged(npc, damage);
        }
        if let Some(transition) = (self.states[self.current].tick)(&mut self.controller, npc, dt) {
            self.change(npc, transition);
        }
    }
}
