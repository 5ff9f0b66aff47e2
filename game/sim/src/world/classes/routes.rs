//! Places that NPCs go by: the corners of routes, and zones.

use ai::{AiWorld, Waypoint};
use engine_core::Problem;

use crate::entity::{
    ANGLE, ANGLES, Form, Key, Keys, Kind, ORIGIN, Port, Stage, TARGET, TARGETNAME,
};
use crate::level::Level;
use crate::world::{Class, World, restore};

/// The pause, in seconds, of a `path_corner` whose `wait` is -1.
pub const FOR_GOOD: f32 = 1e9;

const NEXT: Key = Key { help: "the next corner", ..TARGET };
pub const WAIT: Key = Key {
    name: "wait",
    kind: Kind::Number,
    default: "0",
    help: "seconds to stand there; -1 is for good, or until a train is triggered",
};
const ADJACENT: Key = Key {
    name: "adjacent",
    kind: Kind::Link,
    default: "",
    help: "the zones that are active with it, with spaces between",
};

pub const CORNER: Class = Class {
    name: "path_corner",
    help: "A corner of the route of an NPC or a train.",
    stage: Stage::First,
    keys: &[
        ORIGIN,
        Key { default: "", help: "the way that an NPC faces as it waits", ..ANGLE },
        WAIT,
        TARGETNAME,
        NEXT,
    ],
    outputs: &[Port::new("OnPass", "!activator, or a train, has reached it")],
    restore: restore::<()>(),
    spawn: spawn_corner,
    ..Class::PLAIN
};

pub const DESTINATION: Class = Class {
    name: "info_teleport_destination",
    help: "Where a trigger_teleport leads, or a trigger_push aims.",
    form: Form::Marker,
    keys: &[ORIGIN, ANGLE, ANGLES, TARGETNAME],
    ..Class::PLAIN
};

pub const ZONE: Class = Class {
    name: "ai_zone",
    help: "Its NPCs sleep unless a player is in it, or in a zone that lists it.",
    form: Form::Volume,
    stage: Stage::First,
    keys: &[TARGETNAME, ADJACENT],
    spawn: spawn_zone,
    ..Class::PLAIN
};

impl World {
    /// The name of the `path_corner` that a key gives; an error if there is no such corner.
    pub fn corner_named_by(&self, keys: &Keys, key: Key) -> Result<String, Problem> {
        let name = keys.required(key)?;
        if is_corner(&self.ai, &self.level, &name) {
            return Ok(name);
        }
        Err(keys.problem(key, ai::unknown("path_corner", &name, self.level.names_of(CORNER.name))))
    }
}

pub(in crate::world) fn is_corner(ai: &AiWorld, level: &Level, name: &str) -> bool {
    ai.waypoint(name).is_some() || level.has(CORNER.name, name)
}

fn spawn_corner(world: &mut World, keys: &Keys) -> Result<(), Problem> {
    let wait = keys.number(WAIT)?;
    let pause = if wait >= 0.0 { wait } else { FOR_GOOD };
    let waypoint = Waypoint {
        position: keys.position()?,
        pause,
        facing: keys.facing()?,
        next: keys.word(NEXT),
    };
    // A script may spawn the next one later.
    if waypoint.next.is_some()
        && keys.entity.origin.file == world.level.file.file
        && let Err(problem) = world.corner_named_by(keys, NEXT)
    {
        world.warnings.push(problem);
    }
    let name = world.add_prop(keys, ())?.name.clone();
    world.ai.add_waypoint(&name, waypoint);
    Ok(())
}

fn spawn_zone(world: &mut World, keys: &Keys) -> Result<(), Problem> {
    let level = world.level.clone();
    let listed = keys.word(ADJACENT).unwrap_or_default();
    let listed = listed.split([' ', '\t', ',']).filter(|name| !name.is_empty());
    let (known, unknown): (Vec<_>, Vec<_>) = listed.partition(|name| level.has(ZONE.name, name));
    let zone = world.ai.add_zone(&keys.required(TARGETNAME)?);
    for shape in keys.shapes {
        zone.add_convex(shape.planes());
    }
    for name in known {
        zone.add_adjacent(name);
    }
    for name in unknown {
        let cause = ai::unknown("zone", name, level.names_of(ZONE.name));
        world.warnings.push(keys.problem(ADJACENT, cause));
    }
    Ok(())
}
