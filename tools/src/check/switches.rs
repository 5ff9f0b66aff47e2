//! The buttons and triggers that a player has yet to get to, and the relays that wait for them.

use std::collections::BTreeSet;

use engine_core::{Bounds, text};
use game_sim::Level;
use game_sim::entity::{Connection, Placed, TARGETNAME, TRIGGER};

use super::Wiring;

/// The classes that a player sets off by touch.
const TOUCHED: [&str; 3] = ["func_button", "trigger_once", "trigger_multiple"];
/// The classes that only pass a trigger on.
const PASSIVE: [&str; 2] = ["logic_relay", "logic_counter"];
/// An entity with one of these keys may fire with nobody near.
const REMOTE_KEYS: [&str; 3] = ["health", "auto", "listen"];

/// The entities that cannot have fired so far, by their places in the level. Any other may have.
pub struct Unfired<'a> {
    places: BTreeSet<usize>,
    /// Each under its name and under its class, until a connection has been followed there.
    addresses: BTreeSet<(String, usize)>,
    level: &'a Level,
    wiring: &'a Wiring<'a>,
}

impl<'a> Unfired<'a> {
    pub fn at_start(level: &'a Level, wiring: &'a Wiring<'a>) -> Self {
        let is_set = |value: &str| !["", "0"].contains(&value.trim());
        let waits = |entity: &Placed| {
            (TOUCHED.contains(&&*entity.name) || PASSIVE.contains(&&*entity.name))
                && !REMOTE_KEYS.iter().any(|key| entity.entity.get(key).is_some_and(is_set))
        };
        let placed = &level.placed[..];
        let places = BTreeSet::from_iter((0..placed.len()).filter(|index| waits(&placed[*index])));
        let addresses = places.iter().flat_map(|&place| {
            let names = [placed[place].keys().word(TARGETNAME), Some(placed[place].name.clone())];
            names.into_iter().flatten().map(move |name| (name, place))
        });
        let mut unfired = Self { addresses: addresses.collect(), places, level, wiring };
        let others = placed.iter().filter(|entity| !waits(entity));
        unfired.pass_on(
            others
                .flat_map(|sender| connections_of(sender, level))
                .chain(level.side_connections())
                .collect(),
        );
        unfired
    }

    /// Sets off the entities whose space `can_be_touched`, and all that they lead to.
    pub fn set_off(&mut self, can_be_touched: impl Fn(Bounds) -> bool) {
        let placed = &self.level.placed;
        let is_touched =
            |entity: &Placed| TOUCHED.contains(&&*entity.name) && can_be_touched(entity.bounds);
        let touched = self.places.extract_if(.., |index| is_touched(&placed[*index]));
        let connections =
            touched.flat_map(|index| connections_of(&placed[index], self.level)).collect();
        self.pass_on(connections);
    }

    /// Follows each connection once.
    fn pass_on(&mut self, mut connections: Vec<Connection>) {
        while let Some(connection) = connections.pop() {
            // The names that a pattern matches are together, from its stem on.
            let stem = connection.name.strip_suffix('*').unwrap_or(&connection.name).to_owned();
            let triggers = |(name, _): &&(String, usize)| {
                connection.input == TRIGGER.usage && text::matches(&connection.name, name)
            };
            for address in
                Vec::from_iter(self.addresses.range((stem, 0)..).take_while(triggers).cloned())
            {
                self.addresses.remove(&address);
                if self.places.remove(&address.1) {
                    connections.extend(connections_of(&self.level.placed[address.1], self.level));
                }
            }
        }
    }

    /// Whether one of some inputs may have come to an entity.
    pub fn may_be_sent(&self, to: &Placed, inputs: &[&str]) -> bool {
        let is_unfired = |sender: &Placed| {
            self.level
                .placed
                .element_offset(sender)
                .is_some_and(|index| self.places.contains(&index))
        };
        self.wiring.leading_to(to, inputs).any(|(_, sender)| !sender.is_some_and(is_unfired))
    }
}

fn connections_of(placed: &Placed, level: &Level) -> Vec<Connection> {
    level.content.connections_of(&placed.keys()).0
}
