//! The buttons and triggers that a player has yet to get to, and the relays that wait for them.

use engine_core::{Bounds, text};

use super::Wiring;
use crate::Level;
use crate::entities::{TARGETNAME, TRIGGER};
use crate::level::Placed;
use crate::world::Wire;

/// Those that a player sets off by touch, and those that only pass a trigger on.
const TOUCHED: [&str; 3] = ["func_button", "trigger_once", "trigger_multiple"];
const PASSIVE: [&str; 2] = ["logic_relay", "logic_counter"];
/// With one of these, it may fire with nobody near.
const REMOTE_KEYS: [&str; 3] = ["health", "auto", "listen"];

/// The entities that cannot have fired so far. Any other may have.
pub struct Idle<'a> {
    /// Each with its name.
    entities: Vec<(&'a Placed, Option<String>)>,
    wiring: &'a Wiring<'a>,
}

impl<'a> Idle<'a> {
    pub fn at_first(level: &'a Level, wiring: &'a Wiring<'a>) -> Self {
        let is_set = |value: &str| !["", "0"].contains(&value.trim());
        let waits = |it: &Placed| {
            (TOUCHED.contains(&&*it.name) || PASSIVE.contains(&&*it.name))
                && !REMOTE_KEYS.iter().any(|key| it.entity.get(key).is_some_and(is_set))
        };
        let waiting = level.placed.iter().filter(|it| waits(it));
        let entities = waiting.map(|it| (it, it.keys().word(TARGETNAME))).collect();
        let (mut idle, others) =
            (Self { entities, wiring }, level.placed.iter().filter(|it| !waits(it)));
        idle.pass_on(others.flat_map(wires_of).chain(level.source.side_wires()).collect());
        idle
    }

    /// Sets off those whose space `can_be_touched`, and all that they lead to. Says whether there were any.
    pub fn set_off(&mut self, can_be_touched: impl Fn(Bounds) -> bool) -> bool {
        let before = self.entities.len();
        let is_touched = |it: &Placed| TOUCHED.contains(&&*it.name) && can_be_touched(it.bounds);
        let touched = self.entities.extract_if(.., |it| is_touched(it.0));
        let wires = touched.flat_map(|it| wires_of(it.0)).collect();
        self.pass_on(wires);
        self.entities.len() < before
    }

    /// Follows each wire once.
    fn pass_on(&mut self, mut wires: Vec<Wire>) {
        while let Some(wire) = wires.pop() {
            if wire.input == TRIGGER.usage {
                let fired = self.entities.extract_if(.., |(placed, name)| {
                    name.iter().chain([&placed.name]).any(|it| text::matches(&wire.name, it))
                });
                wires.extend(fired.flat_map(|it| wires_of(it.0)));
            }
        }
    }

    /// Whether one of some inputs may have come to an entity.
    pub fn may_be_sent(&self, to: &Placed, inputs: &[&str]) -> bool {
        let is_idle = |sender: &Placed| self.entities.iter().any(|it| std::ptr::eq(it.0, sender));
        self.wiring.leading_to(to, inputs).any(|(_, sender)| !sender.is_some_and(is_idle))
    }
}

fn wires_of(placed: &Placed) -> Vec<Wire> {
    Wire::read_all(&placed.keys()).0
}
