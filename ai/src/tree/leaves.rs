//! The leaves that every tree may name. `leaves.md` describes them.

use glam::Vec3;

use super::leaf::{Leaf, Status};
use crate::api::{SpeedPreset, Value, to};
use crate::movement::PathStatus;
use crate::npc::Npc;

/// The cosine of the angle within which it has turned to something.
const FACED: f32 = 0.999;

/// Seconds that it circles one way.
const CIRCLING: f32 = 2.5;

pub const GAITS: [(&str, SpeedPreset); 4] = [
    ("creep", SpeedPreset::Creep),
    ("walk", SpeedPreset::Walk),
    ("run", SpeedPreset::Run),
    ("sprint", SpeedPreset::Sprint),
];

/// What must follow a leaf's name.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Argument {
    Nothing,
    Word,
    Key,
    /// The key of a point or an actor.
    Place,
    KeyAndNumber,
    /// A key that it writes.
    OwnKey,
    Gait,
    Category,
    State,
}

pub struct BuiltIn {
    pub name: &'static str,
    pub takes: Argument,
    pub is_condition: bool,
    pub run: fn(&mut Npc, Leaf) -> Status,
    pub abort: fn(&mut Npc, Leaf),
}

const fn action(name: &'static str, takes: Argument, run: fn(&mut Npc, Leaf) -> Status) -> BuiltIn {
    BuiltIn { name, takes, is_condition: false, run, abort: |_, _| {} }
}

const fn condition(
    name: &'static str,
    takes: Argument,
    run: fn(&mut Npc, Leaf) -> Status,
) -> BuiltIn {
    BuiltIn { is_condition: true, ..action(name, takes, run) }
}

const fn walk(name: &'static str, takes: Argument, run: fn(&mut Npc, Leaf) -> Status) -> BuiltIn {
    BuiltIn { abort: |npc, _| npc.stop_moving(), ..action(name, takes, run) }
}

const fn turn(name: &'static str, takes: Argument, run: fn(&mut Npc, Leaf) -> Status) -> BuiltIn {
    BuiltIn { abort: |npc, _| npc.face_movement_direction(), ..action(name, takes, run) }
}

pub const BUILT_IN: &[BuiltIn] = &[
    condition("is", Argument::Key, |npc, leaf| {
        (!matches!(npc.blackboard(leaf.argument), Value::Nothing | Value::Flag(false))).into()
    }),
    condition("below", Argument::KeyAndNumber, |npc, leaf| compare(npc, leaf, f32::lt)),
    condition("above", Argument::KeyAndNumber, |npc, leaf| compare(npc, leaf, f32::gt)),
    condition("has_shot", Argument::Nothing, |npc, _| {
        npc.best_threat().is_some_and(|it| npc.has_shot(it)).into()
    }),
    action("gait", Argument::Gait, |npc, leaf| {
        let gait = GAITS.iter().find(|(name, _)| *name == leaf.argument);
        gait.map(|(_, preset)| npc.set_speed(*preset)).is_some().into()
    }),
    walk("move_to", Argument::Place, move_to),
    walk("wander", Argument::Nothing, |npc, leaf| {
        match stroll(npc, leaf, Npc::pick_wander_point) {
            Status::Running if npc.should_rewander() => done(npc, Npc::stop_moving),
            status => status,
        }
    }),
    walk("search", Argument::Nothing, |npc, leaf| stroll(npc, leaf, Npc::pick_search_point)),
    action("circle", Argument::Place, circle),
    action("stop", Argument::Nothing, |npc, _| done(npc, Npc::stop_moving)),
    turn("face", Argument::Place, face),
    turn("look_around", Argument::Nothing, |npc, _| {
        npc.look_around();
        Status::Running
    }),
    action("react", Argument::Nothing, |npc, leaf| until(leaf.elapsed >= npc.reaction_time())),
    action("fire", Argument::Nothing, |npc, _| {
        let fired = npc.best_threat().map(|threat| npc.fire_at(threat));
        fired.map_or(Status::Failure, |()| Status::Running)
    }),
    action("melee", Argument::Nothing, |npc, _| until(npc.melee())),
    action("throw_grenade", Argument::Place, |npc, leaf| match npc.blackboard(leaf.argument) {
        Value::Entity(entity) => npc.throw_grenade_leading(entity).into(),
        Value::Point(point) => npc.throw_grenade(point).into(),
        _ => Status::Failure,
    }),
    action("reload", Argument::Nothing, |npc, _| done(npc, Npc::reload)),
    action("holster", Argument::Nothing, |npc, _| done(npc, Npc::holster)),
    action("draw", Argument::Nothing, |npc, _| done(npc, Npc::draw)),
    action("bark", Argument::Category, |npc, leaf| done(npc, |npc| npc.bark(leaf.argument))),
    action("report", Argument::Nothing, |npc, _| {
        npc.best_threat().map(|it| npc.register_threat(it.entity, 0.3)).is_some().into()
    }),
    action("broadcast", Argument::Word, |npc, leaf| {
        done(npc, |npc| npc.broadcast(leaf.argument, ()))
    }),
    action("set", Argument::OwnKey, |npc, leaf| {
        done(npc, |npc| npc.set_blackboard(leaf.argument, true))
    }),
    action("clear", Argument::OwnKey, |npc, leaf| match leaf.argument {
        "noise" => done(npc, Npc::take_heard),
        key => done(npc, |npc| npc.set_blackboard(key, ())),
    }),
    action("go_to", Argument::State, |npc, leaf| {
        npc.go_to(to(leaf.argument.to_owned()).because("its tree came to a go_to"));
        // So that nothing after it runs before the state changes.
        Status::Running
    }),
];

/// Does something that cannot fail.
fn done<'a, T>(npc: &mut Npc<'a>, deed: impl FnOnce(&mut Npc<'a>) -> T) -> Status {
    deed(npc);
    Status::Success
}

fn until(is_over: bool) -> Status {
    if is_over { Status::Success } else { Status::Running }
}

fn compare(npc: &Npc, leaf: Leaf, holds: fn(&f32, &f32) -> bool) -> Status {
    let (key, limit) = leaf.argument.split_once(' ').unwrap_or_default();
    let value = match npc.blackboard(key) {
        Value::Number(value) => Some(value),
        _ => None,
    };
    value.zip(limit.parse().ok()).is_some_and(|(value, limit)| holds(&value, &limit)).into()
}

/// A point on the blackboard, or where it takes an actor there to be.
fn place(npc: &Npc, key: &str) -> Option<Vec3> {
    match npc.blackboard(key) {
        Value::Point(point) => Some(point),
        Value::Entity(entity) => npc.whereabouts(entity),
        _ => None,
    }
}

fn face(npc: &mut Npc, leaf: Leaf) -> Status {
    let point = place(npc, leaf.argument);
    let line = point.and_then(|point| (point - npc.position()).with_y(0.0).try_normalize());
    let is_turning = line.is_some_and(|line| leaf.is_service || line.dot(npc.mind.facing) < FACED);
    match point.filter(|_| is_turning) {
        Some(point) => npc.face_body_toward(point),
        None => npc.face_movement_direction(),
    }
    if is_turning { Status::Running } else { point.is_some().into() }
}

fn circle(npc: &mut Npc, leaf: Leaf) -> Status {
    let Some(centre) = place(npc, leaf.argument) else { return Status::Failure };
    // It changes direction now and then, in case a wall is that way.
    let turn = (leaf.elapsed / CIRCLING) as u32 + npc.body.entity.0;
    let (inward, sense) =
        (centre - npc.position(), if turn.is_multiple_of(2) { 1.0 } else { -1.0 });
    npc.add_interest(inward.cross(Vec3::Y) * sense + inward * 0.4, 0.35);
    Status::Running
}

fn move_to(npc: &mut Npc, leaf: Leaf) -> Status {
    match place(npc, leaf.argument) {
        Some(point) => npc.move_to(point),
        // A noise fades from the blackboard long before a walk to it is over.
        None if !leaf.is_starting && leaf.argument == "noise" => {}
        None => npc.stop_moving(),
    }
    progress(npc)
}

fn stroll<'a>(npc: &mut Npc<'a>, leaf: Leaf, pick: fn(&mut Npc<'a>) -> Option<Vec3>) -> Status {
    if leaf.is_starting {
        let Some(point) = pick(npc) else { return Status::Failure };
        npc.move_to(point);
    }
    progress(npc)
}

fn progress(npc: &Npc) -> Status {
    match npc.path_status() {
        PathStatus::Moving => Status::Running,
        status => (status == PathStatus::Arrived).into(),
    }
}
