//! Something that fires again and again.

use game_sim::prelude::*;
use serde::{Deserialize, Serialize};

const INTERVAL: Key = Key {
    name: "interval",
    kind: Kind::Number,
    default: "1",
    help: "seconds from one firing to the next",
};

pub const TIMER: Class = Class {
    name: "logic_timer",
    help: "Fires at a steady interval while it is enabled.",
    keys: &[ORIGIN, INTERVAL, TARGETNAME, TARGET, KILLTARGET, DELAY, START_DISABLED],
    inputs: &[Port::new("Reset", "it starts the interval again"), ENABLE, DISABLE],
    outputs: &[Port::new("OnTimer", "the interval has passed")],
    restore: restore::<Timer>(),
    spawn: |world, keys| {
        world.add_prop(keys, Timer { interval: keys.positive(INTERVAL)?, elapsed: 0.0 }).map(drop)
    },
    ..Class::PLAIN
};

/// In seconds.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Timer {
    interval: f32,
    elapsed: f32,
}

impl Logic for Timer {
    fn tick(&mut self, prop: &mut Prop, world: &mut World) {
        self.elapsed += TICK;
        if self.elapsed >= self.interval {
            self.elapsed %= self.interval;
            world.fire(prop, "OnTimer", None);
        }
    }

    fn input(&mut self, _: &mut Prop, _: &mut World, _: &Call) {
        self.elapsed = 0.0;
    }
}
