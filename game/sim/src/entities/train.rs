//! Platforms that follow a route.

use engine_core::Problem;
use engine_core::units::UNITS_PER_METRE;
use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::*;
use crate::{TICK, World};

const SPEED: Key = Key { name: "speed", default: "100", help: "units a second" };
const FIRST: Key = Key { help: "the path_corner where its least corner starts", ..TARGET };

pub const TRAIN: Class = Class {
    name: "func_train",
    help: "Carries riders from one path_corner to the next. If something targets it, it waits for that.",
    // Nothing of it stays in the way.
    form: Form::Mover(|keys| Ok(keys.bounds.size() + Vec3::ONE)),
    stage: Stage::Floors,
    keys: &[SPEED, TARGETNAME, FIRST],
    inputs: &[Port { help: "it sets off", ..TRIGGER }, Port::new("Stop", "it stops where it is")],
    restore: restore::<Train>(),
    spawn,
    ..Class::PLAIN
};

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Train {
    /// In m/s.
    speed: f32,
    /// The corner that it is heading for.
    next: Option<String>,
    /// Seconds until it goes on; `None` while it waits for an input.
    pause: Option<f32>,
}

fn spawn(world: &mut World, keys: &Keys) -> Result<(), Problem> {
    let first = routes::named_corner(world, keys, FIRST)?;
    let (position, next) =
        world.ai.waypoint(&first).map(|it| (it.position, it.next.clone())).unwrap_or_default();
    if let Some(part) = keys.brushes {
        world.state.offsets[part] = position - keys.bounds.min;
    }
    let waits = world.level.is_targeted(keys);
    let train = Train {
        speed: keys.positive(SPEED)? / UNITS_PER_METRE,
        next,
        pause: (!waits).then_some(0.0),
    };
    world.add_prop(keys, train).map(drop)
}

impl Logic for Train {
    fn tick(&mut self, prop: &mut Prop, world: &mut World) {
        self.pause = self.pause.map(|left| (left - TICK).max(0.0));
        let (Some(name), Some(part), Some(0.0)) = (&self.next, prop.part, self.pause) else {
            return;
        };
        let Some(corner) = world.ai.waypoint(name).cloned() else { return };
        let end = corner.position - prop.bounds.min;
        let next = world.state.offsets[part].move_towards(end, self.speed * TICK);
        if world.move_brushes(part, next) && next == end {
            world.pass_corner(name, None);
            self.pause = Some(corner.pause).filter(|it| *it < routes::FOR_GOOD);
            self.next = corner.next;
        }
    }

    fn input(&mut self, _: &mut Prop, _: &mut World, call: &Call) {
        self.pause = (call.input == "Trigger").then_some(0.0);
    }
}
