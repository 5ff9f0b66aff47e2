//! Finding the mistakes in entities' connections.

use std::collections::BTreeSet;

use engine_core::{Problem, text};

use super::{World, addressing};
use crate::entity::{Connection, Keys};
use crate::level::Level;

/// Reads an entity's connections, and warns of outputs that its class does not have.
pub(super) fn read(level: &Level, warnings: &mut Vec<Problem>, keys: &Keys) -> Vec<Connection> {
    let (connections, problems) = level.content.connections_of(keys);
    warnings.extend(problems);
    // Every output's name starts so, and no other key's does.
    let outputs = || level.content.outputs_of(keys.name).into_iter();
    let looks_like_output = |key: &str, value: &str| key.starts_with("on") && value.contains(',');
    for property in &keys.entity.properties {
        let key = &property.key;
        if looks_like_output(key, &property.value)
            && !outputs().any(|name| name.eq_ignore_ascii_case(key))
        {
            let known = outputs().collect::<Vec<_>>().join(", ");
            let cause =
                format!("{} has no output {}; it has: {known}", keys.name, text::quote(key));
            warnings.push(property.origin.problem(cause.trim_end_matches("; it has: ")));
        }
    }
    connections
}

/// Warns of each connection that leads to nobody, or to nobody who has its input.
pub(super) fn check(world: &mut World) {
    let promised = std::mem::take(&mut world.promised_connections);
    let own = world
        .props()
        .flat_map(|prop| &prop.connections)
        .chain(world.actors().flat_map(|actor| &actor.connections));
    let connections = Vec::from_iter(own.cloned().chain(promised));
    let mut valid = BTreeSet::new();
    for connection in &connections {
        let meaning =
            (&connection.name, &connection.input, &connection.argument, connection.is_quakes);
        if valid.contains(&meaning)
            || connection.is_quakes && world.level.names.contains(&connection.name)
        {
            continue;
        }
        let mut verdict = world.check_name(&connection.name);
        if verdict.is_ok() && !connection.is_quakes {
            verdict = addressing::check_input(
                world,
                &connection.name,
                &connection.input,
                &connection.argument,
            );
        }
        match verdict {
            Ok(()) => {
                valid.insert(meaning);
            }
            Err(cause) => world.warnings.push(world.level.connection_problem(connection, cause)),
        }
    }
}
