//! Platforms that follow a route.

use engine_core::Bounds;
use engine_core::physics::STEP_HEIGHT;
use engine_core::units::UNITS_PER_METRE;
use game_sim::entity::{Directory, Layout, Placed};
use game_sim::prelude::*;
use game_sim::{FOR_GOOD, HUMAN, TICK_RATE};
use serde::{Deserialize, Serialize};

/// A track is covered by a box for each so many metres.
const TRACK_STEP: f32 = 0.5;
/// At most this many boxes cover a map's tracks, which is enough for 50 km.
const MAX_TRACK_STEPS: usize = 100_000;
/// A route is followed ahead of time for this many corners.
pub const LONGEST_ROUTE: usize = 1000;
/// Ticks between hits on an actor that a train has pinned.
const CRUSH_INTERVAL: u64 = TICK_RATE as u64 / 2;
/// A train that stands for this many seconds is not worth waiting for.
const MAX_PAUSE: f32 = 30.0;

const SPEED: Key =
    Key { name: "speed", kind: Kind::Number, default: "100", help: "units a second" };
const DAMAGE: Key = Key {
    name: "dmg",
    kind: Kind::Number,
    default: "0",
    help: "health taken twice a second from an actor that it has pinned",
};
const CORNER_WAIT: Key = Key { name: "wait", kind: Kind::Number, default: "0", help: "" };
const FIRST: Key = Key {
    help: "its first path_corner, where the corner of its box with the lowest X, Y and Z starts",
    ..TARGET
};

pub const TRAIN: Class = Class {
    name: "func_train",
    help: "Carries riders from one path_corner to the next. If something targets it, it waits to be triggered.",
    // Nothing of it stays in the way.
    form: Form::Mover(|keys| Ok(keys.bounds.size() + Vec3::ONE)),
    stage: Stage::Floors,
    keys: &[SPEED, DAMAGE, TARGETNAME, FIRST],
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
    damage: f32,
    /// The corner that it is heading for.
    next: Option<String>,
    /// Seconds until it goes on; `None` while it waits for an input.
    pause: Option<f32>,
}

fn spawn(world: &mut World, keys: &Keys) -> Result<(), Problem> {
    let first = world.corner_named_by(keys, FIRST)?;
    let (position, next) = world
        .ai()
        .waypoint(&first)
        .map(|corner| (corner.position, corner.next.clone()))
        .unwrap_or_default();
    if let Some(part) = keys.brushes {
        world.place_part(part, position - keys.bounds.min);
    }
    let waits = world.level().is_targeted(keys);
    let train = Train {
        speed: keys.positive(SPEED)? / UNITS_PER_METRE,
        damage: keys.number(DAMAGE)?,
        next,
        pause: (!waits).then_some(0.0),
    };
    world.add_prop(keys, train).map(drop)
}

/// Keeps NPCs out of the spaces where a train that runs round and round would strike them.
pub fn mark_tracks(layout: &mut Layout) {
    let all = &*layout.placed;
    let directory = &Directory::of(all);
    let trains = all.iter().filter(|placed| placed.name == TRAIN.name);
    let tracks = trains.flat_map(|train| {
        let size = train.bounds.size();
        let corners = circuit(train, all, directory);
        (1..corners.len()).flat_map(move |end| sweep(size, corners[end - 1], corners[end]))
    });
    layout.hazards.extend(tracks.take(MAX_TRACK_STEPS));
}

/// The corners of the loop that a train runs, with the first repeated at the end. Empty if its route does not
/// loop.
fn circuit(train: &Placed, all: &[Placed], directory: &Directory) -> Vec<Vec3> {
    let next = |from: &Placed| {
        let named = directory.find(&from.keys().word(TARGET)?);
        named.iter().copied().find(|index| all[*index].name == "path_corner")
    };
    let runs_on =
        |index: &usize| all[*index].keys().number(CORNER_WAIT).is_ok_and(|wait| wait >= 0.0);
    let mut route = Vec::new();
    let mut corner = next(train);
    while let Some(new) = corner.filter(|index| !route.contains(index)) {
        route.push(new);
        corner = next(&all[new]).filter(|index| runs_on(index) && route.len() <= LONGEST_ROUTE);
    }
    let Some(loop_start) = corner else { return Vec::new() };
    let circuit = route.iter().skip_while(|index| **index != loop_start).chain([&loop_start]);
    circuit.filter_map(|index| all[*index].keys().position().ok()).collect()
}

/// Boxes that cover where a train would strike someone between two corners.
fn sweep(size: Vec3, from: Vec3, to: Vec3) -> impl Iterator<Item = Bounds> {
    let steps = (from.distance(to) / TRACK_STEP).ceil().clamp(1.0, 1000.0);
    (0..steps as u16).map(move |step| {
        let ends = [0.0, 1.0].map(|end| from.lerp(to, (f32::from(step) + end) / steps));
        let Bounds { min, max } = Bounds::around(ends);
        Bounds {
            min: min - Vec3::Y * (HUMAN.height - STEP_HEIGHT),
            max: max + size - Vec3::Y * STEP_HEIGHT,
        }
    })
}

impl Logic for Train {
    fn tick(&mut self, prop: &mut Prop, world: &mut World) {
        self.pause = self.pause.map(|left| (left - TICK).max(0.0));
        let (Some(name), Some(part), Some(0.0)) = (&self.next, prop.part, self.pause) else {
            return;
        };
        let Some(corner) = world.ai().waypoint(name).cloned() else { return };
        let end = corner.position - prop.bounds.min;
        let next = world.offsets()[part].move_towards(end, self.speed * TICK);
        if let Err(victim) = world.move_brushes(part, next) {
            if self.damage > 0.0 && world.ticks().is_multiple_of(CRUSH_INTERVAL) {
                world.harm(victim, self.damage);
            }
        } else if next == end {
            world.pass_corner(name, None);
            self.pause = (corner.pause < FOR_GOOD).then_some(corner.pause);
            self.next = corner.next;
        }
    }

    fn input(&mut self, _: &mut Prop, _: &mut World, call: &Call) {
        self.pause = (call.input == "Trigger").then_some(0.0);
    }

    fn affordance(&self, prop: &Prop, world: &World, _: &Actor) -> Option<Affordance> {
        if !self.pause.is_some_and(|pause| pause < MAX_PAUSE) {
            return None;
        }
        let mut name = &self.next;
        let mut offsets = Vec::new();
        loop {
            let corner =
                world.ai().waypoint(name.as_ref()?).filter(|corner| corner.pause < MAX_PAUSE)?;
            let offset = corner.position - prop.bounds.min;
            let has_looped = offsets.contains(&offset);
            offsets.push(offset);
            if has_looped {
                return Some(Affordance::Circles(offsets));
            }
            name = &corner.next;
        }
    }
}
