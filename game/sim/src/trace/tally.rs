//! The counts that `expect events` reads.

use std::collections::BTreeMap;

use engine_core::text;
use serde::{Deserialize, Serialize};

use super::{Detail, EventRecord, event_record};
use crate::event::Event;
use crate::world::World;

/// Beyond this many counts, those of actors that are gone are pooled.
const MAX_COUNTS: usize = 4096;
/// Ticks between two poolings.
const POOLING_INTERVAL: u64 = 600;

/// How often each event has happened on this map, by kind, subject, and its main detail: the
/// attacker, the new state, the bark's category or the output's name.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Tally(BTreeMap<(String, String, String), u32>);

impl Tally {
    pub fn count(&mut self, world: &World, events: &[Event]) {
        for EventRecord { kind, who, detail } in
            events.iter().filter_map(|event| event_record(world, event))
        {
            let (who, detail) = match detail {
                Detail::None {} | Detail::Explosion { .. } => (who, ""),
                Detail::Damage { by, .. } | Detail::Death { by } => (who, by.unwrap_or_default()),
                Detail::State { to: word, .. }
                | Detail::Bark { category: word, .. }
                | Detail::Output { name: word } => (who, word),
                Detail::Message { tag } => (Some(tag), ""),
            };
            let key = (kind.to_owned(), who.unwrap_or_default().to_owned(), detail.to_lowercase());
            self.add(key, 1);
        }
        if self.0.len() > MAX_COUNTS && world.ticks().is_multiple_of(POOLING_INTERVAL) {
            self.pool(world);
        }
    }

    /// The number of matching events. `who` and `detail` may end in `*`.
    pub fn total(&self, kind: &str, who: &str, detail: &str) -> u32 {
        let matching = self.0.iter().filter(|((counted_kind, counted_who, counted_detail), _)| {
            counted_kind == kind
                && text::matches(who, counted_who)
                && text::matches(detail, counted_detail)
        });
        matching.map(|(_, count)| count).fold(0, |all, count| all.saturating_add(*count))
    }

    /// Whether anything of this name has done anything.
    pub fn knows(&self, name: &str) -> bool {
        self.0.keys().any(|(_, who, _)| who == name)
    }

    fn add(&mut self, key: (String, String, String), more: u32) {
        let count = self.0.entry(key).or_default();
        *count = count.saturating_add(more);
    }

    /// Merges the counts of actors that are gone: `grunt_17` becomes `grunt_`, which `grunt_*`
    /// still matches.
    fn pool(&mut self, world: &World) {
        let actors = world.actors().chain(world.corpses()).map(|actor| &actor.name);
        let present: std::collections::BTreeSet<_> =
            actors.chain(world.props().map(|prop| &prop.name)).collect();
        let pooled =
            |name: String| match name.trim_end_matches(|letter: char| letter.is_ascii_digit()) {
                stem if stem.ends_with('_') && !present.contains(&name) => stem.to_owned(),
                _ => name,
            };
        for ((kind, who, detail), count) in std::mem::take(&mut self.0) {
            self.add((kind, pooled(who), pooled(detail)), count);
        }
    }
}
