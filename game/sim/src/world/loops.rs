//! Stopping a loop of outputs or messages that multiplies. One that only goes round is a clock, and is left alone.

use std::collections::{BTreeMap, BTreeSet};

use ai::EntityId;

use super::World;
use super::inputs::Sender;
use crate::event::Event;

/// A tick is searched for a loop if it has more events than this, and this many more for each entity.
const FLOOD: usize = 16_384;
const FLOOD_PER_ENTITY: usize = 16;
/// An entity is suspected if it fired more outputs than this in that tick.
const SUSPECT: usize = 64;
/// The inputs that make no entity fire.
const QUIET_INPUTS: [&str; 6] = ["Enable", "Disable", "Kill", "Remove", "Reset", "Subtract"];

/// For each prop, the props that it sets off.
type Graph = BTreeMap<EntityId, BTreeSet<EntityId>>;

impl World {
    /// Disables the entities of each loop that has flooded this tick, and reports them.
    pub(super) fn stop_runaway_loops(&mut self) {
        let entities = self.state.props.len() + self.state.actors.len();
        if self.events.len() <= FLOOD + FLOOD_PER_ENTITY * entities {
            return;
        }
        let mut fired = BTreeMap::<&str, usize>::new();
        for event in &self.events {
            if let Event::Output { who, .. } = event {
                *fired.entry(who).or_default() += 1;
            }
        }
        let suspects = self.props().filter(|prop| fired.get(&*prop.name) > Some(&SUSPECT));
        let mut suspects: BTreeSet<_> = suspects.map(|prop| prop.id).collect();
        let graph = self.graph();
        while let Some(suspect) = suspects.pop_first() {
            let mut members = reachable(&graph, suspect);
            members.retain(|member| reachable(&graph, *member).contains(&suspect));
            suspects.retain(|other| !members.contains(other));
            self.stop_loop(&members);
        }
    }

    fn graph(&self) -> Graph {
        let mut graph = Graph::new();
        for running in self.state.props.iter().filter(|running| !running.prop.is_disabled) {
            let prop = &running.prop;
            let sender = Sender { caller: Some(prop.id), activator: None };
            let connections = prop
                .connections
                .iter()
                .filter(|connection| !QUIET_INPUTS.contains(&&*connection.input));
            let wired = connections.flat_map(|connection| self.addressed(&connection.name, sender));
            let listeners = running.logic.publishes().map(|tag| self.ai.subscribers(tag));
            graph.insert(prop.id, wired.chain(listeners.unwrap_or_default()).collect());
        }
        graph
    }

    fn stop_loop(&mut self, members: &BTreeSet<EntityId>) {
        let mut names = BTreeSet::new();
        let mut origin = None;
        for running in self.state.props.iter_mut().filter(|it| members.contains(&it.prop.id)) {
            let prop = &mut running.prop;
            prop.is_disabled = true;
            names.insert(prop.name.as_str());
            origin = origin.or(self.level.named(&prop.name).next().map(|it| &it.entity.origin));
        }
        if names.is_empty() {
            return;
        }
        let cause = format!(
            "a loop of outputs multiplies without end, so its entities are now disabled: {}",
            Vec::from_iter(names).join(", ")
        );
        let error = origin.unwrap_or(&self.level.file).problem(cause);
        self.events.push(Event::Error(error.to_string()));
        self.state.deliveries.retain(|it| it.sender.caller.is_none_or(|id| !members.contains(&id)));
    }
}

/// Those that `start` sets off in one step or more.
fn reachable(graph: &Graph, start: EntityId) -> BTreeSet<EntityId> {
    let mut found = BTreeSet::new();
    let mut waiting = vec![start];
    while let Some(id) = waiting.pop() {
        waiting.extend(graph.get(&id).into_iter().flatten().filter(|next| found.insert(**next)));
    }
    found
}
