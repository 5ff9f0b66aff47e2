//! Who sends which inputs to whom.

use game_sim::Level;
use game_sim::entity::{Addressed, Connection, Placed, TARGETNAME};

/// Each connection of a map, with the entity that has it; `None` if it is in an encounter's file.
pub struct Wiring<'a>(Addressed<(Connection, Option<&'a Placed>)>);

impl<'a> Wiring<'a> {
    pub fn of(level: &'a Level) -> Self {
        let own = level.placed.iter().flat_map(|placed| {
            level
                .content
                .connections_of(&placed.keys())
                .0
                .into_iter()
                .map(move |connection| (connection, Some(placed)))
        });
        let all = own.chain(level.side_connections().map(|connection| (connection, None)));
        Self(all.map(|entry| (entry.0.name.clone(), entry)).collect())
    }

    /// The connections that lead back to the entity that has them.
    pub fn loops(&self) -> impl Iterator<Item = &Connection> {
        self.0.to("!self".to_owned()).map(|(connection, _)| connection)
    }

    /// The connections that carry one of `inputs` to an entity, each with its sender.
    pub fn leading_to(
        &self,
        to: &Placed,
        inputs: &[&str],
    ) -> impl Iterator<Item = &(Connection, Option<&'a Placed>)> {
        let names = [to.keys().word(TARGETNAME), Some(to.name.clone())];
        let connections = names.into_iter().flatten().flat_map(|name| self.0.to(name));
        connections.filter(|(connection, _)| inputs.contains(&connection.input.as_str()))
    }

    /// Whether anything sends one of `inputs` to an entity.
    pub fn reaches(&self, to: &Placed, inputs: &[&str]) -> bool {
        self.leading_to(to, inputs).next().is_some()
    }
}
