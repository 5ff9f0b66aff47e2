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
/// The boxes that cover a map's tracks, which is 50 km of them.
const MOST_TRACK_STEPS: usize = 100_000;
/// A route is followed ahead of time for this many corners.
pub const LONGEST_ROUTE: usize = 1000;
/// Ticks between the wounds of one who is pinned.
const CRUSH_INTERVAL: u64 = TICK_RATE as u64 / 2;
/// One that stands for this many seconds is not worth waiting for.
const LONGEST_PAUSE: f32 = 30.0;

const SPEED: Key =
    Key { name: "speed", kind: Kind::Number, default: "100", help: "units a second" };
const DAMAGE: Key = Key {
    name: "dmg",
    kind: Kind::Number,
    default: "0",
    help: "health taken twice a second from one whom it has pinned",
};
const CORNERS_WAIT: Key = Key { name: "wait", kind: Kind::Number, default: "0", help: "" };
const FIRST: Key = Key {
    help: "its first path_corner, where the corner of its box with the lowest X, Y and Z starts",
    ..TARGET
};

pub const TRAIN: Class = Class {
    name: "func_train",
    help: "Carries riders from one path_corner to the next. If something targets it, it waits for that.",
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
    let (position, next) =
        world.ai().waypoint(&first).map(|it| (it.position, it.next.clone())).unwrap_or_default();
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
    let trains = all.iter().filter(|it| it.name == TRAIN.name);
    let tracks = trains.flat_map(|train| {
        let (size, corners) = (train.bounds.size(), circuit(train, all, directory));
        (1..corners.len()).flat_map(move |end| sweep(size, corners[end - 1], corners[end]))
    });
    layout.hazards.extend(tracks.take(MOST_TRACK_STEPS));
}

/// The corners that it passes again and again, with the first of them at the end too.
fn circuit(train: &Placed, all: &[Placed], directory: &Directory) -> Vec<Vec3> {
    let next = |from: &Placed| {
        let named = directory.find(&from.keys().word(TARGET)?);
        named.iter().copied().find(|it| all[*it].name == "path_corner")
    };
    let runs_on = |it: &usize| all[*it].keys().number(CORNERS_WAIT).is_ok_and(|wait| wait >= 0.0);
    let (mut route, mut corner) = (Vec::new(), next(train));
    while let Some(new) = corner.filter(|it| !route.contains(it)) {
        route.push(new);
        corner = next(&all[new]).filter(|it| runs_on(it) && route.len() <= LONGEST_ROUTE);
    }
    let Some(again) = corner else { return Vec::new() };
    let circuit = route.iter().skip_while(|it| **it != again).chain([&again]);
    circuit.filter_map(|it| all[*it].keys().position().ok()).collect()
}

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
            self.pause = Some(corner.pause).filter(|it| *it < FOR_GOOD);
            self.next = corner.next;
        }
    }

    fn input(&mut self, _: &mut Prop, _: &mut World, call: &Call) {
        self.pause = (call.input == "Trigger").then_some(0.0);
    }

    fn affordance(&self, prop: &Prop, world: &World, _: &Actor) -> Option<Affordance> {
        self.pause.filter(|it| *it < LONGEST_PAUSE)?;
        let (mut name, mut offsets) = (&self.next, Vec::new());
        loop {
            let corner =
                world.ai().waypoint(name.as_ref()?).filter(|it| it.pause < LONGEST_PAUSE)?;
            let offset = corner.position - prop.bounds.min;
            let is_round = offsets.contains(&offset);
            offsets.push(offset);
            if is_round {
                return Some(Affordance::Circles(offsets));
            }
            name = &corner.next;
        }
    }
}
