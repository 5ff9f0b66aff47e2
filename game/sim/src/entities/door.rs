//! Sliding doors.

use engine_core::{Bounds, Problem};
use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::slider::{DIRECTION, LIP, Slider};
use super::{Class, Form, Key, Keys, Logic, Prop, TARGET, TARGETNAME, restore};
use crate::World;

/// How near an actor comes before a door opens, in metres.
const REACH: Vec3 = Vec3::new(1.9, 0.25, 1.9);

const SPEED: Key = Key { name: "speed", default: "100", help: "units a second" };
const WAIT: Key =
    Key { name: "wait", default: "3", help: "seconds until it closes; -1 stays open" };
const FLAGS: Key =
    Key { name: "spawnflags", default: "0", help: "1 starts it open, and it moves the other way" };

pub const DOOR: Class = Class {
    name: "func_door",
    help: "Slides open for any actor that comes near. If something targets it, it opens only for that.",
    form: Form::Mover(Slider::own_length),
    restore: restore::<Door>(),
    keys: &[DIRECTION, SPEED, WAIT, LIP, FLAGS, TARGETNAME, TARGET],
    spawn,
};

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Door {
    slider: Slider,
    is_locked: bool,
}

fn spawn(world: &mut World, keys: &Keys) -> Result<(), Problem> {
    let open = Slider::own_length(keys)?;
    let ends = if keys.has_flag(FLAGS, 1)? { [open, Vec3::ZERO] } else { [Vec3::ZERO, open] };
    let slider = Slider::new(world, keys, ends, keys.positive(SPEED)?, keys.number(WAIT)?);
    let is_locked = keys.word(TARGETNAME).is_some_and(|name| world.level().is_targeted(&name));
    let door = Door { slider, is_locked };
    door.mark_route(keys.brushes, keys.bounds, world);
    world.add_prop(keys, door);
    Ok(())
}

impl Door {
    /// NPCs plan through a door that will open for them, but not through one that is locked shut.
    fn mark_route(&self, model: Option<usize>, bounds: Bounds, world: &mut World) {
        if let Some(model) = model {
            let is_in_the_way =
                world.state.offsets[model].length() < bounds.size().min_element().max(0.5);
            world.set_gate(model, !(self.is_locked && is_in_the_way));
        }
    }
}

impl Logic for Door {
    fn tick(&mut self, prop: &mut Prop, world: &mut World) {
        if !self.is_locked
            && world.actors().any(|actor| actor.bounds().touches(prop.bounds.grown(REACH)))
        {
            self.trigger(prop, world);
        }
        self.slider.tick(prop, world);
        self.mark_route(prop.brushes, prop.bounds, world);
    }

    fn trigger(&mut self, prop: &mut Prop, world: &mut World) {
        if self.slider.activate(prop, world) {
            world.fire_target(prop);
        }
    }
}
