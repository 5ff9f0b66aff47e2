//! Spaces that trigger something when a player walks in.

use engine_core::Problem;
use serde::{Deserialize, Serialize};

use super::{Class, Form, Key, Keys, Logic, Prop, TARGET, TARGETNAME, restore};
use crate::world::Wire;
use crate::{TICK, World};

const WAIT: Key =
    Key { name: "wait", default: "0.2", help: "seconds before it can trigger again; -1 is never" };

const ON_TRIGGER: Key = Key {
    name: "ontrigger",
    default: "",
    help: "inputs to send, each name,Input[,argument[,delay]], joined by ;",
};

pub const ONCE: Class = Class {
    name: "trigger_once",
    help: "Triggers its target the first time that a player is inside.",
    form: Form::Volume,
    restore: restore::<Trigger>(),
    keys: &[TARGET, TARGETNAME, ON_TRIGGER],
    spawn: |world, keys| spawn(world, keys, None),
};

pub const MULTIPLE: Class = Class {
    name: "trigger_multiple",
    help: "Triggers its target again and again while a player is inside.",
    form: Form::Volume,
    restore: restore::<Trigger>(),
    keys: &[TARGET, TARGETNAME, WAIT, ON_TRIGGER],
    spawn: |world, keys| spawn(world, keys, Some(keys.number(WAIT)?).filter(|wait| *wait >= 0.0)),
};

fn spawn(world: &mut World, keys: &Keys, wait: Option<f32>) -> Result<(), Problem> {
    let wires =
        Wire::parse_all(keys.value(ON_TRIGGER)).map_err(|it| keys.problem(ON_TRIGGER, it))?;
    world.add_prop(keys, Trigger { wait, resting: 0.0 }).wires = wires;
    Ok(())
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Trigger {
    wait: Option<f32>,
    /// Seconds until it is ready again.
    resting: f32,
}

impl Logic for Trigger {
    fn tick(&mut self, prop: &mut Prop, world: &mut World) {
        self.resting = (self.resting - TICK).max(0.0);
        if world.players().any(|player| player.bounds().touches(prop.bounds)) {
            self.trigger(prop, world);
        }
    }

    fn trigger(&mut self, prop: &mut Prop, world: &mut World) {
        if self.resting == 0.0 && !prop.is_spent {
            world.fire_target(prop);
            self.resting = self.wait.unwrap_or_default();
            prop.is_spent = self.wait.is_none();
        }
    }
}
