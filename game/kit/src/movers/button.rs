//! Buttons.

use ai::Damage;
use game_sim::prelude::*;
use serde::{Deserialize, Serialize};

use super::slider::{self, DIRECTION, Slider};
use crate::using::{HOLD, Handle, PROMPT, USE};

/// How near a player must come to press it, in metres.
const REACH: Vec3 = Vec3::splat(0.1);

const SPEED: Key = Key { name: "speed", kind: Kind::Number, default: "40", help: "units a second" };
const WAIT: Key = Key {
    name: "wait",
    kind: Kind::Number,
    default: "1",
    help: "seconds until it comes back; -1 stays in",
};
const LIP: Key = Key { default: "4", help: "units left showing when it is pressed", ..slider::LIP };
const HEALTH: Key = Key {
    name: "health",
    kind: Kind::Number,
    default: "0",
    help: "above 0, a shot presses it too",
};

pub const BUTTON: Class = Class {
    name: "func_button",
    help: "Triggers its target when a player walks into it, or uses it.",
    form: Form::Mover(Slider::own_length),
    restore: restore::<Button>(),
    stage: Stage::Floors,
    keys: &[
        DIRECTION,
        SPEED,
        WAIT,
        LIP,
        HEALTH,
        USE,
        HOLD,
        PROMPT,
        TARGETNAME,
        TARGET,
        KILLTARGET,
        DELAY,
        MESSAGE,
        START_DISABLED,
    ],
    inputs: &[Port { help: "it is pressed", ..TRIGGER }, ENABLE, DISABLE],
    outputs: &[Port::new("OnPressed", "it is pressed")],
    spawn,
    ..Class::PLAIN
};

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Button {
    slider: Slider,
    can_be_shot: bool,
    /// How a player works it, if not by touch.
    handle: Option<Handle>,
}

fn spawn(world: &mut World, keys: &Keys) -> Result<(), Problem> {
    let ends = [Vec3::ZERO, Slider::own_length(keys)?];
    let slider = Slider::new(world, keys, ends, keys.positive(SPEED)?, keys.nonzero(WAIT)?);
    world
        .add_prop(
            keys,
            Button { slider, handle: Handle::read(keys)?, can_be_shot: keys.number(HEALTH)? > 0.0 },
        )
        .map(drop)
}

impl Button {
    fn press(&mut self, prop: &Prop, world: &mut World, activator: Option<EntityId>) {
        if self.slider.activate(prop, world) {
            world.fire(prop, "OnPressed", activator);
        }
    }
}

impl Logic for Button {
    fn tick(&mut self, prop: &mut Prop, world: &mut World) {
        if self.handle.is_none()
            && let Some(player) = world.toucher(world.players(), prop.bounds.grown(REACH))
        {
            self.press(prop, world, Some(player));
        }
        self.slider.tick(prop, world);
    }

    fn input(&mut self, prop: &mut Prop, world: &mut World, call: &Call) {
        self.press(prop, world, call.activator);
    }

    fn usable(&self, _: &Prop, _: &World) -> Option<Usable> {
        Some(self.handle.as_ref().filter(|_| !self.slider.is_active())?.usable("Press"))
    }

    fn struck(&mut self, prop: &mut Prop, world: &mut World, damage: Damage) {
        if self.can_be_shot && world.is_player(damage.attacker) {
            self.press(prop, world, damage.attacker);
        }
    }

    fn affordance(&self, _: &Prop, _: &World, _: &Actor) -> Option<Affordance> {
        let how = if self.can_be_shot { Affordance::Shoot } else { Affordance::Touch(REACH) };
        (!self.slider.is_active()).then_some(how)
    }
}
