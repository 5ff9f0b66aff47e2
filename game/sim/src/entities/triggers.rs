//! Spaces that trigger something when a player walks in.

use serde::Serialize;

use super::{Class, Form, Key, Logic, Prop, TARGET, TARGETNAME};
use crate::{TICK, World};

const WAIT: Key =
    Key { name: "wait", default: "0.2", help: "seconds before it can trigger again; -1 is never" };

pub const ONCE: Class = Class {
    name: "trigger_once",
    help: "Triggers its target the first time that a player is inside.",
    form: Form::Volume,
    keys: &[TARGET, TARGETNAME],
    spawn: |world, keys| {
        world.add_prop(keys, Trigger { wait: None, resting: 0.0 });
        Ok(())
    },
};

pub const MULTIPLE: Class = Class {
    name: "trigger_multiple",
    help: "Triggers its target again and again while a player is inside.",
    form: Form::Volume,
    keys: &[TARGET, TARGETNAME, WAIT],
    spawn: |world, keys| {
        let wait = Some(keys.number(WAIT)?).filter(|wait| *wait >= 0.0);
        world.add_prop(keys, Trigger { wait, resting: 0.0 });
        Ok(())
    },
};

#[derive(Serialize)]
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
