//! Relays, counters and flags: entities that pass triggers on, and have no body in the world.

use game_sim::prelude::*;
use serde::{Deserialize, Serialize};

use crate::triggers::touch::ON_TRIGGER;

const AUTO: Key =
    Key { name: "auto", kind: Kind::Switch, default: "0", help: "1 fires it as the map starts" };
const LISTEN: Key = Key {
    name: "listen",
    kind: Kind::Text,
    default: "",
    help: "the tag of the messages that fire it, such as alarm",
};
const PUBLISH: Key = Key {
    name: "publish",
    kind: Kind::Text,
    default: "",
    help: "the tag of a message that it publishes as it fires",
};
const COUNT: Key =
    Key { name: "count", kind: Kind::Number, default: "2", help: "how many triggers it waits for" };
const NAME: Key = Key { name: "flag", kind: Kind::Text, default: "", help: "the flag's name" };

pub const RELAY: Class = Class {
    name: "logic_relay",
    help: "Passes a trigger on.",
    keys: &[
        ORIGIN,
        AUTO,
        LISTEN,
        PUBLISH,
        TARGETNAME,
        TARGET,
        KILLTARGET,
        DELAY,
        MESSAGE,
        START_DISABLED,
    ],
    inputs: &[Port { help: "it fires", ..TRIGGER }, ENABLE, DISABLE],
    outputs: &[ON_TRIGGER],
    restore: restore::<Relay>(),
    spawn: spawn_relay,
    ..Class::PLAIN
};

pub const COUNTER: Class = Class {
    name: "logic_counter",
    help: "Fires once it has been triggered enough times.",
    keys: &[ORIGIN, COUNT, TARGETNAME, TARGET, KILLTARGET, DELAY, MESSAGE],
    inputs: &[
        Port { help: "it counts one", ..TRIGGER },
        Port::new("Subtract", "it takes one off"),
        Port::new("Reset", "its count goes back to zero"),
    ],
    outputs: &[ON_TRIGGER],
    restore: restore::<Counter>(),
    spawn: |world, keys| {
        world
            .add_prop(keys, Counter { wanted: keys.positive(COUNT)?.ceil() as u32, count: 0 })
            .map(drop)
    },
    ..Class::PLAIN
};

pub const FLAG: Class = Class {
    name: "logic_flag",
    help: "Sets and tests a named flag, which a change of level carries along.",
    keys: &[ORIGIN, NAME, TARGETNAME, TARGET, KILLTARGET, DELAY],
    inputs: &[
        Port { help: "as Set", ..TRIGGER },
        Port::new("Set", "it sets the flag"),
        Port::new("Clear", "it clears the flag"),
        Port::new("Test", "it fires OnTrue or OnFalse"),
    ],
    outputs: &[
        Port::new("OnSet", "the flag has become set, or has been carried into this map"),
        Port::new("OnTrue", "a test found it set"),
        Port::new("OnFalse", "a test found it clear"),
    ],
    restore: restore::<Flag>(),
    spawn: |world, keys| {
        world.add_prop(keys, Flag { name: keys.required(NAME)?, was_set: false }).map(drop)
    },
    ..Class::PLAIN
};

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Relay {
    is_due: bool,
    publishes: Option<String>,
}

fn spawn_relay(world: &mut World, keys: &Keys) -> Result<(), Problem> {
    let id = world
        .add_prop(keys, Relay { is_due: keys.switch(AUTO)?, publishes: keys.word(PUBLISH) })?
        .id;
    for tag in keys.value(LISTEN).split_whitespace() {
        world.ai_mut().subscribe(id, tag);
    }
    Ok(())
}

impl Logic for Relay {
    fn tick(&mut self, prop: &mut Prop, world: &mut World) {
        if std::mem::take(&mut self.is_due) {
            self.input(prop, world, &Call::trigger(None));
        }
    }

    fn input(&mut self, prop: &mut Prop, world: &mut World, call: &Call) {
        world.fire(prop, "OnTrigger", call.activator);
        if let Some(tag) = &self.publishes {
            world.ai_mut().publish(tag);
        }
    }

    fn publishes(&self) -> Option<&str> {
        self.publishes.as_deref()
    }
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Counter {
    wanted: u32,
    count: u32,
}

impl Logic for Counter {
    fn input(&mut self, prop: &mut Prop, world: &mut World, call: &Call) {
        self.count = match call.input {
            "Reset" => 0,
            "Subtract" => self.count.saturating_sub(1),
            _ => self.count.saturating_add(1),
        };
        if call.input == "Trigger" && self.count == self.wanted {
            world.fire(prop, "OnTrigger", call.activator);
        }
    }
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Flag {
    name: String,
    was_set: bool,
}

impl Logic for Flag {
    fn tick(&mut self, prop: &mut Prop, world: &mut World) {
        let is_set = world.flags_mut().contains(&self.name);
        let has_become_set = is_set && !self.was_set;
        self.was_set = is_set;
        if has_become_set {
            world.fire(prop, "OnSet", None);
        }
    }

    fn input(&mut self, prop: &mut Prop, world: &mut World, call: &Call) {
        let is_set = world.flags_mut().contains(&self.name);
        match call.input {
            "Test" if is_set => world.fire(prop, "OnTrue", call.activator),
            "Test" => world.fire(prop, "OnFalse", call.activator),
            "Clear" => {
                world.flags_mut().remove(&self.name);
            }
            _ => {
                world.flags_mut().insert(self.name.clone());
            }
        }
    }
}
