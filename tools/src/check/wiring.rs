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
                .map(move |it| (it, Some(placed)))
        });
        let all = own.chain(level.side_connections().map(|it| (it, None)));
        Self(all.map(|it| (it.0.name.clone(), it)).collect())
    }

    /// Those that lead back to whoever has them.
    pub fn loops(&self) -> impl Iterator<Item = &Connection> {
        self.0.to("!self".to_owned()).map(|it| &it.0)
    }

    /// Those that carry one of some inputs to an entity, each with its sender.
    pub fn leading_to(
        &self,
        to: &Placed,
        inputs: &[&str],
    ) -> impl Iterator<Item = &(Connection, Option<&'a Placed>)> {
        let names = [to.keys().word(TARGETNAME), Some(to.name.clone())];
        let connections = names.into_iter().flatten().flat_map(|it| self.0.to(it));
        connections.filter(|(connection, _)| inputs.contains(&connection.input.as_str()))
    }

    /// Whether anything sends it one of those.
    pub fn reaches(&self, to: &Placed, inputs: &[&str]) -> bool {
        self.leading_to(to, inputs).next().is_some()
    }
}
