//! Platforms that carry riders up.

use game_sim::prelude::*;
use serde::{Deserialize, Serialize};

use super::slider::Slider;

/// Seconds that it stays up after its rider leaves.
const WAIT: f32 = 2.0;
/// Metres of it that stay showing when it has no `height`.
const LIP: f32 = 0.25;

const SPEED: Key =
    Key { name: "speed", kind: Kind::Number, default: "150", help: "units a second" };
const HEIGHT: Key = Key {
    name: "height",
    kind: Kind::Number,
    default: "0",
    help: "units that it travels; 0 is its own height less 8",
};

/// Seconds that it waits at the bottom for the companions of a player who is on it.
const MAX_HOLD: f32 = 3.0;

pub const LIFT: Class = Class {
    name: "func_plat",
    help: "Drawn at the top of its travel. It waits at the bottom, and rises when a player steps on, an NPC needs it, or it is triggered.",
    form: Form::Lift(travel),
    stage: Stage::Floors,
    inputs: &[Port { help: "it rises", ..TRIGGER }],
    outputs: &[],
    restore: restore::<Lift>(),
    keys: &[SPEED, HEIGHT, TARGETNAME],
    spawn,
    ..Class::PLAIN
};

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Lift {
    slider: Slider,
    /// Seconds that it has been kept waiting for a companion.
    held: f32,
}

fn travel(keys: &Keys) -> Result<Vec3, Problem> {
    let height = keys.metres(HEIGHT)?;
    let height = if height == 0.0 { keys.bounds.size().y - LIP } else { height };
    Ok(Vec3::NEG_Y * height)
}

fn spawn(world: &mut World, keys: &Keys) -> Result<(), Problem> {
    let slider = Slider::new(world, keys, [travel(keys)?, Vec3::ZERO], keys.positive(SPEED)?, WAIT);
    world.add_prop(keys, Lift { slider, held: 0.0 }).map(drop)
}

impl Lift {
    fn rise(&mut self, prop: &Prop, world: &mut World) {
        if self.held == 0.0 || self.held == MAX_HOLD || self.slider.is_active() {
            self.slider.activate(prop, world);
        }
    }
}

impl Logic for Lift {
    fn tick(&mut self, prop: &mut Prop, world: &mut World) {
        let is_called = prop.gate.is_some_and(|gate| world.take_lift_call(gate));
        let is_stood_on =
            world.players().any(|player| player.ground == prop.part && !player.is_riding);
        self.held = if world.is_companion_boarding(prop.part) {
            (self.held + TICK).min(MAX_HOLD)
        } else {
            0.0
        };
        if is_called || is_stood_on && !has_rider(prop, world) {
            self.rise(prop, world);
        }
        self.slider.tick(prop, world);
    }

    fn input(&mut self, prop: &mut Prop, world: &mut World, _: &Call) {
        if !has_rider(prop, world) {
            self.slider.activate(prop, world);
        }
    }

    fn affordance(&self, _: &Prop, _: &World, _: &Actor) -> Option<Affordance> {
        let [from, to] = self.slider.ends();
        Some(Affordance::Lifts { from, to })
    }
}

/// Whether someone is riding the lift. Neither a trigger nor a player's weight may turn them back on the way
/// down.
fn has_rider(prop: &Prop, world: &World) -> bool {
    world.awake().any(|actor| actor.is_riding && actor.ground == prop.part)
}
