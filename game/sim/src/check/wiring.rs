//! Who sends which inputs to whom.

use engine_core::text;

use crate::Level;
use crate::entities::TARGETNAME;
use crate::level::Placed;
use crate::world::Wire;

/// Each wire of a map, with the entity that has it; `None` if it is in an encounter's file.
pub struct Wiring<'a>(Vec<(Wire, Option<&'a Placed>)>);

impl<'a> Wiring<'a> {
    pub fn of(level: &'a Level) -> Self {
        let own = level.placed.iter().flat_map(|placed| {
            Wire::read_all(&placed.keys()).0.into_iter().map(move |it| (it, Some(placed)))
        });
        Self(own.chain(level.source.side_wires().map(|it| (it, None))).collect())
    }

    pub fn all(&self) -> impl Iterator<Item = &Wire> {
        self.0.iter().map(|it| &it.0)
    }

    /// Those that carry one of some inputs to an entity, each with its sender.
    pub fn leading_to(
        &self,
        to: &Placed,
        inputs: &[&str],
    ) -> impl Iterator<Item = &(Wire, Option<&'a Placed>)> {
        let names = [to.keys().word(TARGETNAME), Some(to.name.clone())];
        self.0.iter().filter(move |(wire, _)| {
            inputs.contains(&wire.input.as_str())
                && names.iter().flatten().any(|it| text::matches(&wire.name, it))
        })
    }

    /// Whether anything sends it one of those.
    pub fn reaches(&self, to: &Placed, inputs: &[&str]) -> bool {
        self.leading_to(to, inputs).next().is_some()
    }
}
