//! Buttons.

use engine_core::Problem;
use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::slider::{self, DIRECTION, Slider};
use super::{Class, Form, Key, Keys, Logic, Prop, TARGET, restore};
use crate::World;

/// How near a player must come to press it, in metres.
const REACH: f32 = 0.1;

const SPEED: Key = Key { name: "speed", default: "40", help: "units a second" };
const WAIT: Key =
    Key { name: "wait", default: "1", help: "seconds until it comes back; -1 stays in" };
const LIP: Key = Key { default: "4", help: "units left showing when it is pressed", ..slider::LIP };
const HEALTH: Key = Key { name: "health", default: "0", help: "above 0, a shot presses it too" };

pub const BUTTON: Class = Class {
    name: "func_button",
    help: "Triggers its target when a player walks into it.",
    form: Form::Mover(Slider::own_length),
    restore: restore::<Button>(),
    keys: &[DIRECTION, SPEED, WAIT, LIP, HEALTH, TARGET],
    spawn,
};

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Button {
    slider: Slider,
    can_be_shot: bool,
}

fn spawn(world: &mut World, keys: &Keys) -> Result<(), Problem> {
    let ends = [Vec3::ZERO, Slider::own_length(keys)?];
    let slider = Slider::new(world, keys, ends, keys.positive(SPEED)?, keys.number(WAIT)?);
    world.add_prop(keys, Button { slider, can_be_shot: keys.number(HEALTH)? > 0.0 });
    Ok(())
}

impl Logic for Button {
    fn tick(&mut self, prop: &mut Prop, world: &mut World) {
        if world
            .players()
            .any(|player| player.bounds().touches(prop.bounds.grown(Vec3::splat(REACH))))
        {
            self.trigger(prop, world);
        }
        self.slider.tick(prop, world);
    }

    fn trigger(&mut self, prop: &mut Prop, world: &mut World) {
        if self.slider.activate(prop, world) {
            world.fire_target(prop);
        }
    }

    fn shot(&mut self, prop: &mut Prop, world: &mut World) {
        if self.can_be_shot {
            self.trigger(prop, world);
        }
    }
}
