//! Stopping a loop of outputs or messages that multiplies. One that only goes round is a clock, and is left alone.

use std::collections::{BTreeMap, BTreeSet};

use ai::EntityId;
use pathfinding::prelude::bfs_reach;

use super::inputs::Sender;
use super::{World, addressing};
use crate::event::Event;

/// A tick is searched for a loop if it has more events than this, and this many more for each entity.
const MAX_EVENTS: usize = 16_384;
const MAX_EVENTS_PER_ENTITY: usize = 16;
/// An entity is suspected if it fired more outputs than this in that tick.
const SUSPECT_OUTPUTS: usize = 64;
/// The inputs that make no entity fire.
const QUIET_INPUTS: [&str; 6] = ["Enable", "Disable", "Kill", "Remove", "Reset", "Subtract"];

/// For each prop, the props that it sets off.
type Graph = BTreeMap<EntityId, BTreeSet<EntityId>>;

/// Disables the entities of each loop that has flooded this tick, and reports them.
pub(super) fn stop_runaways(world: &mut World) {
    let entities = world.state.props.len() + world.state.actors.len();
    if world.events.len() <= MAX_EVENTS + MAX_EVENTS_PER_ENTITY * entities {
        return;
    }
    let mut fired = BTreeMap::<&str, usize>::new();
    for event in &world.events {
        if let Event::Output { who, .. } = event {
            *fired.entry(who).or_default() += 1;
        }
    }
    let suspects = world.props().filter(|prop| fired.get(&*prop.name) > Some(&SUSPECT_OUTPUTS));
    let mut suspects: BTreeSet<_> = suspects.map(|prop| prop.id).collect();
    let graph = output_graph(world);
    while let Some(suspect) = suspects.pop_first() {
        let mut members = reachable(&graph, suspect);
        members.retain(|member| reachable(&graph, *member).contains(&suspect));
        suspects.retain(|other| !members.contains(other));
        stop_loop(world, &members);
    }
}

fn output_graph(world: &World) -> Graph {
    let mut graph = Graph::new();
    for entity in world.state.props.iter().filter(|entity| !entity.prop.is_disabled) {
        let prop = &entity.prop;
        let sender = Sender { caller: Some(prop.id), activator: None };
        let connections = prop
            .connections
            .iter()
            .filter(|connection| !QUIET_INPUTS.contains(&&*connection.input));
        let wired = connections
            .flat_map(|connection| addressing::find_targets(world, &connection.name, sender));
        let listeners = entity.logic.publishes().map(|tag| world.ai.subscribers(tag));
        graph.insert(prop.id, wired.chain(listeners.unwrap_or_default()).collect());
    }
    graph
}

fn stop_loop(world: &mut World, members: &BTreeSet<EntityId>) {
    let mut names = BTreeSet::new();
    let mut origin = None;
    for entity in world.state.props.iter_mut().filter(|entity| members.contains(&entity.prop.id)) {
        let prop = &mut entity.prop;
        prop.is_disabled = true;
        names.insert(prop.name.as_str());
        origin =
            origin.or(world.level.named(&prop.name).next().map(|placed| &placed.entity.origin));
    }
    if names.is_empty() {
        return;
    }
    let cause = format!(
        "a loop of outputs multiplies without end, so its entities are now disabled: {}",
        Vec::from_iter(names).join(", ")
    );
    let error = origin.unwrap_or(&world.level.file).problem(cause);
    world.events.push(Event::Error(error.to_string()));
    world
        .state
        .deliveries
        .retain(|delivery| delivery.sender.caller.is_none_or(|id| !members.contains(&id)));
}

/// The props that `start` sets off in one step or more.
fn reachable(graph: &Graph, start: EntityId) -> BTreeSet<EntityId> {
    let targets = |id: &EntityId| graph.get(id).into_iter().flatten().copied();
    bfs_reach(start, targets).flat_map(|id| targets(&id)).collect()
}
