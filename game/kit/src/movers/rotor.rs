//! Brushes that spin: fans, dishes and turntables.

use std::f32::consts::TAU;

use game_sim::Cue;
use game_sim::prelude::*;
use serde::{Deserialize, Serialize};

use super::hinge::{Hinge, PIVOT};

const SPEED: Key =
    Key { name: "speed", kind: Kind::Number, default: "100", help: "degrees a second" };
const DAMAGE: Key = Key {
    name: "dmg",
    kind: Kind::Number,
    default: "0",
    help: "health that it takes each second from whoever stops it",
};
// The bits of `spawnflags`.
const STARTS_ON: u32 = 1;
const REVERSE: u32 = 2;
const X_AXIS: u32 = 4;
const Y_AXIS: u32 = 8;
const FLAGS: Key = Key::flags(&[
    (STARTS_ON, "starts turning, as one with no name does anyway"),
    (REVERSE, "turns clockwise"),
    (X_AXIS, "turns about X"),
    (Y_AXIS, "turns about Y"),
]);
/// Ticks between the hits on whoever stops it.
const HURT_INTERVAL: u64 = 15;

pub const ROTOR: Class = Class {
    name: "func_rotating",
    help: "Spins about its origin, or else its middle. It carries whoever stands on it, and pushes whoever is in the way.",
    form: Form::Rotor,
    stage: Stage::Floors,
    keys: &[PIVOT, SPEED, DAMAGE, FLAGS, TARGETNAME],
    inputs: &[
        Port { help: "it starts, or stops", ..TRIGGER },
        Port::new("Start", "it turns"),
        Port::new("Stop", "it stands still"),
    ],
    restore: restore::<Rotor>(),
    spawn: |world, keys| {
        let rotor = Rotor {
            hinge: Hinge::read(keys, FLAGS, [REVERSE, X_AXIS, Y_AXIS], keys.bounds.centre())?,
            speed: keys.nonzero(SPEED)?.to_radians(),
            damage: keys.amount(DAMAGE)?,
            is_on: keys.has_flag(FLAGS, STARTS_ON)? || keys.written(TARGETNAME).is_none(),
        };
        world.add_prop(keys, rotor).map(drop)
    },
    ..Class::PLAIN
};

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Rotor {
    hinge: Hinge,
    /// In radians a second.
    speed: f32,
    damage: f32,
    is_on: bool,
}

impl Logic for Rotor {
    fn tick(&mut self, prop: &mut Prop, world: &mut World) {
        let Some(part) = prop.part.filter(|_| self.is_on) else { return };
        if let Err(victim) =
            self.hinge.turn_to((self.hinge.angle + self.speed * TICK) % TAU, part, world)
            && self.damage > 0.0
            && world.ticks().is_multiple_of(HURT_INTERVAL)
        {
            world.harm(victim, self.damage * HURT_INTERVAL as f32 * TICK);
        }
    }

    fn input(&mut self, prop: &mut Prop, world: &mut World, call: &Call) {
        let was_on = self.is_on;
        self.is_on = call.input == "Start" || call.input == "Trigger" && !was_on;
        if self.is_on && !was_on {
            world.emit(Event::Cue { who: prop.id, cue: Cue::Machine, at: prop.bounds.centre() });
        }
    }
}
