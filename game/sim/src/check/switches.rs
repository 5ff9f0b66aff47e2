//! The buttons and triggers that a player has yet to get to, and the relays that wait for them.

use engine_core::Bounds;

use super::Wiring;
use crate::Level;
use crate::level::Placed;

/// Those that a player sets off by touch, and those that only pass a trigger on.
const TOUCHED: [&str; 3] = ["func_button", "trigger_once", "trigger_multiple"];
const PASSIVE: [&str; 2] = ["logic_relay", "logic_counter"];
/// With one of these, it may fire with nobody near.
const REMOTE_KEYS: [&str; 3] = ["health", "auto", "listen"];

/// The entities that cannot have fired so far. Any other may have.
pub struct Idle<'a> {
    entities: Vec<&'a Placed>,
    wiring: &'a Wiring<'a>,
}

impl<'a> Idle<'a> {
    pub fn at_first(level: &'a Level, wiring: &'a Wiring<'a>) -> Self {
        let is_set = |value: &str| !["", "0"].contains(&value.trim());
        let waits = |it: &&Placed| {
            (TOUCHED.contains(&&*it.name) || PASSIVE.contains(&&*it.name))
                && !REMOTE_KEYS.iter().any(|key| it.entity.get(key).is_some_and(is_set))
        };
        Self { entities: level.placed.iter().filter(waits).collect(), wiring }
    }

    /// Sets off those whose space `can_be_touched`, and all that they lead to. Says whether there were any.
    pub fn set_off(&mut self, can_be_touched: impl Fn(Bounds) -> bool) -> bool {
        let before = self.entities.len();
        self.entities.retain(|it| !(TOUCHED.contains(&&*it.name) && can_be_touched(it.bounds)));
        while let Some(next) =
            self.entities.iter().position(|it| self.may_be_sent(it, &["Trigger"]))
        {
            self.entities.swap_remove(next);
        }
        self.entities.len() < before
    }

    /// Whether one of some inputs may have come to an entity.
    pub fn may_be_sent(&self, to: &Placed, inputs: &[&str]) -> bool {
        let is_idle = |sender: &Placed| self.entities.iter().any(|it| std::ptr::eq(*it, sender));
        self.wiring.leading_to(to, inputs).any(|(_, sender)| !sender.is_some_and(is_idle))
    }
}
