//! Platforms that carry riders up.

use engine_core::Problem;
use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::slider::Slider;
use super::*;
use crate::World;

/// Seconds that it stays up after its rider leaves.
const WAIT: f32 = 2.0;
/// Metres of it that stay showing when it has no `height`.
const LIP: f32 = 0.25;

const SPEED: Key = Key { name: "speed", default: "150", help: "units a second" };
const HEIGHT: Key =
    Key { name: "height", default: "0", help: "units that it travels; 0 is its own height less 8" };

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
};

#[derive(Serialize, Deserialize)]
struct Lift(Slider);

fn travel(keys: &Keys) -> Result<Vec3, Problem> {
    let height =
        Some(keys.metres(HEIGHT)?).filter(|it| *it != 0.0).unwrap_or(keys.bounds.size().y - LIP);
    Ok(Vec3::NEG_Y * height)
}

fn spawn(world: &mut World, keys: &Keys) -> Result<(), Problem> {
    let slider = Slider::new(world, keys, [travel(keys)?, Vec3::ZERO], keys.positive(SPEED)?, WAIT);
    world.add_prop(keys, Lift(slider)).map(drop)
}

impl Logic for Lift {
    fn tick(&mut self, prop: &mut Prop, world: &mut World) {
        let is_called = prop.gate.is_some_and(|gate| world.state.called_lifts.remove(&gate));
        if is_called
            || world.players().any(|player| player.ground == prop.part && !player.is_riding)
        {
            self.0.activate(prop, world);
        }
        self.0.tick(prop, world);
    }

    fn input(&mut self, prop: &mut Prop, world: &mut World, _: &Call) {
        // A trigger in the shaft must not turn back someone who is riding down.
        if !world.awake().any(|it| it.is_riding && it.ground == prop.part) {
            self.0.activate(prop, world);
        }
    }
}
