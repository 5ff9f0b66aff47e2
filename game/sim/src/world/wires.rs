//! Finding the mistakes in entities' wires.

use std::collections::BTreeSet;

use engine_core::text;

use super::World;
use crate::entity::{Keys, Wire};

impl World {
    pub(super) fn read_wires(&mut self, keys: &Keys) -> Vec<Wire> {
        let (wires, problems) = self.level.content.wires_of(keys);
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
        wires
    }

    /// Warns of each wire that leads to nobody, or to nobody who has its input.
    pub(super) fn check_wires(&mut self) {
        let promised = std::mem::take(&mut self.promised_wires);
        let own =
            self.props().flat_map(|it| &it.wires).chain(self.actors().flat_map(|it| &it.wires));
        let (wires, mut sound) = (Vec::from_iter(own.cloned().chain(promised)), BTreeSet::new());
        for wire in &wires {
            let meaning = (&wire.name, &wire.input, &wire.argument, wire.is_quakes);
            if sound.contains(&meaning) || wire.is_quakes && self.level.names.contains(&wire.name) {
                continue;
            }
            let mut verdict = self.check_name(&wire.name);
            if verdict.is_ok() && !wire.is_quakes {
                verdict = self.check_input(&wire.name, &wire.input, &wire.argument);
            }
            match verdict {
                Ok(()) => _ = sound.insert(meaning),
                Err(cause) => self.warnings.push(self.level.wire_problem(wire, cause)),
            }
        }
    }
}
