//! Finding the mistakes in entities' connections.

use std::collections::BTreeSet;

use engine_core::text;

use super::World;
use crate::entity::{Connection, Keys};

impl World {
    pub(super) fn read_connections(&mut self, keys: &Keys) -> Vec<Connection> {
        let (connections, problems) = self.level.content.connections_of(keys);
        self.warnings.extend(problems);
        // Every output's name starts so, and no other key's does.
        let outputs = || keys.class.outputs.iter().map(|it| it.name());
        let looks_like_output =
            |key: &str, value: &str| key.starts_with("on") && value.contains(',');
        for it in keys.entity.properties.iter().filter(|it| looks_like_output(&it.key, &it.value)) {
            if !outputs().any(|name| name.eq_ignore_ascii_case(&it.key)) {
                let known = outputs().collect::<Vec<_>>().join(", ");
                let cause = format!(
                    "{} has no output {}; it has: {known}",
                    keys.name,
                    text::quote(&it.key)
                );
                self.warnings.push(it.origin.problem(cause.trim_end_matches("; it has: ")));
            }
        }
        connections
    }

    /// Warns of each connection that leads to nobody, or to nobody who has its input.
    pub(super) fn check_connections(&mut self) {
        let promised = std::mem::take(&mut self.promised_connections);
        let own = self
            .props()
            .flat_map(|it| &it.connections)
            .chain(self.actors().flat_map(|it| &it.connections));
        let (connections, mut sound) =
            (Vec::from_iter(own.cloned().chain(promised)), BTreeSet::new());
        for connection in &connections {
            let meaning =
                (&connection.name, &connection.input, &connection.argument, connection.is_quakes);
            if sound.contains(&meaning)
                || connection.is_quakes && self.level.names.contains(&connection.name)
            {
                continue;
            }
            let mut verdict = self.check_name(&connection.name);
            if verdict.is_ok() && !connection.is_quakes {
                verdict =
                    self.check_input(&connection.name, &connection.input, &connection.argument);
            }
            match verdict {
                Ok(()) => _ = sound.insert(meaning),
                Err(cause) => self.warnings.push(self.level.connection_problem(connection, cause)),
            }
        }
    }
}
