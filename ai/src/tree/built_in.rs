//! The leaves that come with the crate.

use glam::Vec3;

use super::leaf::{Argument, Leaf, SharedLeaf, Status};
use super::library::TreeLibrary;
use crate::api::{SpeedPreset, Value, to};
use crate::movement::PathStatus;
use crate::npc::Npc;
use crate::social::REPORT_THRESHOLD;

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

pub fn add_built_in_leaves(library: &mut TreeLibrary) {
    add_conditions(library);
    add_movement(library);
    add_fighting(library);
    add_talk_and_memory(library);
}

fn add_conditions(library: &mut TreeLibrary) {
    let mut add = |usage, argument, help, test: fn(&Npc, Leaf) -> bool| {
        library.add_leaf(SharedLeaf::condition(usage, argument, help, test));
    };
    add(
        "is KEY",
        Argument::Key,
        "The blackboard has a value there, other than false.",
        |npc, leaf| !matches!(npc.blackboard(leaf.argument), Value::Nothing | Value::Flag(false)),
    );
    add(
        "below KEY NUMBER",
        Argument::KeyAndNumber,
        "The blackboard has a smaller number there.",
        |npc, leaf| compare(npc, leaf, f32::lt),
    );
    add(
        "above KEY NUMBER",
        Argument::KeyAndNumber,
        "The blackboard has a greater number there.",
        |npc, leaf| compare(npc, leaf, f32::gt),
    );
    add(
        "has_shot",
        Argument::Nothing,
        "Its target is in range, no friend is in the way, and a bullet would land within 2 m.",
        |npc, _| npc.best_threat().is_some_and(|threat| npc.has_shot(threat)),
    );
}

fn add_movement(library: &mut TreeLibrary) {
    let stop = |npc: &mut Npc, _: Leaf| npc.stop_moving();
    let face_ahead = |npc: &mut Npc, _: Leaf| npc.face_movement_direction();

    let help = "Moves at `creep`, `walk`, `run` or `sprint` from now on. Ends at once.";
    library.add_action("gait SPEED", Argument::Gait, help, gait);

    let help = "Walks to a point, or follows an actor. Ends on arrival; fails if it cannot.";
    library.add_action("move_to KEY", Argument::Place, help, move_to).abort(stop);

    let help = "Walks to a wander point. Ends on arrival, or after `wander_timeout`.";
    library.add_action("wander", Argument::Nothing, help, wander).abort(stop);

    let help = "Walks to a place where its target could be hiding, and that its squad has not \
                looked at. Ends on arrival.";
    library.add_action("search", Argument::Nothing, help, search).abort(stop);

    let help = "Edges round a point or an actor, and in toward it. Never ends.";
    library.add_action("circle KEY", Argument::Place, help, circle);

    let help = "Gives up its goal. Ends at once.";
    library.add_action("stop", Argument::Nothing, help, |npc, _| done(npc, Npc::stop_moving));

    let help = "Turns its body to a point or an actor, and then ends. As a service, keeps it so.";
    library.add_action("face KEY", Argument::Place, help, face).abort(face_ahead);

    let help = "Sweeps its gaze, or turns on the spot. Never ends.";
    library.add_action("look_around", Argument::Nothing, help, look_around).abort(face_ahead);
}

fn add_fighting(library: &mut TreeLibrary) {
    let help = "Waits for its `reaction_time`.";
    library.add_action("react", Argument::Nothing, help, |npc, leaf| {
        until(leaf.elapsed >= npc.reaction_time())
    });

    let help = "Fires at its target. Fails when it has none.";
    library.add_action("fire", Argument::Nothing, help, fire);

    let help = "Strikes when it can, and then ends.";
    library.add_action("melee", Argument::Nothing, help, |npc, _| until(npc.melee()));

    let help = "Throws at a point, or leads an actor. Ends at once; fails if it cannot, or threw \
                within `grenade_interval`.";
    library.add_action("throw_grenade KEY", Argument::Place, help, throw_grenade);

    let help = "Begins to reload. Ends at once.";
    library.add_action("reload", Argument::Nothing, help, |npc, _| done(npc, Npc::reload));

    let help = "Puts its weapon away. Ends at once.";
    library.add_action("holster", Argument::Nothing, help, |npc, _| done(npc, Npc::holster));

    let help = "Takes its weapon out. Ends at once.";
    library.add_action("draw", Argument::Nothing, help, |npc, _| done(npc, Npc::draw));
}

fn add_talk_and_memory(library: &mut TreeLibrary) {
    let help = "Says a line of that category, if it may. Ends at once.";
    library.add_action("bark CATEGORY", Argument::Category, help, |npc, leaf| {
        npc.bark(leaf.argument);
        Status::Success
    });

    let help = "Tells its squad where its target is. Ends at once; fails if it has none.";
    library.add_action("report", Argument::Nothing, help, report);

    let help = "Signals its squad. Ends at once.";
    library.add_action("broadcast SIGNAL", Argument::Word, help, |npc, leaf| {
        npc.broadcast(leaf.argument, ());
        Status::Success
    });

    let help = "Makes a `my.` key true. Ends at once.";
    library.add_action("set KEY", Argument::OwnKey, help, |npc, leaf| {
        npc.set_blackboard(leaf.argument, true);
        Status::Success
    });

    let help = "Removes a `my.` key, a `signal.` key or the `noise`. Ends at once.";
    library.add_action("clear KEY", Argument::OwnKey, help, |npc, leaf| match leaf.argument {
        "noise" => done(npc, Npc::take_heard),
        key => done(npc, |npc| npc.set_blackboard(key, ())),
    });

    let help = "Changes to another of its controller's states, not one that a tree names.";
    library.add_action("go_to STATE", Argument::State, help, |npc, leaf| {
        npc.go_to(to(leaf.argument.to_owned()).because("its tree came to a go_to"));
        // So that nothing after it runs before the state changes.
        Status::Running
    });
}

/// Does something that cannot fail.
fn done<'a, T>(npc: &mut Npc<'a>, action: impl FnOnce(&mut Npc<'a>) -> T) -> Status {
    action(npc);
    Status::Success
}

fn until(is_over: bool) -> Status {
    if is_over { Status::Success } else { Status::Running }
}

fn compare(npc: &Npc, leaf: Leaf, holds: fn(&f32, &f32) -> bool) -> bool {
    let (key, limit) = leaf.argument.split_once(' ').unwrap_or_default();
    let Value::Number(value) = npc.blackboard(key) else { return false };
    limit.parse().is_ok_and(|limit| holds(&value, &limit))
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
    match point {
        Some(point) if is_turning => npc.face_body_toward(point),
        _ => npc.face_movement_direction(),
    }
    if is_turning { Status::Running } else { point.is_some().into() }
}

fn circle(npc: &mut Npc, leaf: Leaf) -> Status {
    let Some(centre) = place(npc, leaf.argument) else { return Status::Failure };
    // It changes direction now and then, in case a wall is that way.
    let turn = (leaf.elapsed / CIRCLING) as u32 + npc.body.entity.0;
    let inward = centre - npc.position();
    let sense = if turn.is_multiple_of(2) { 1.0 } else { -1.0 };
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

fn gait(npc: &mut Npc, leaf: Leaf) -> Status {
    let Some((_, preset)) = GAITS.iter().find(|(name, _)| *name == leaf.argument) else {
        return Status::Failure;
    };
    npc.set_speed(*preset);
    Status::Success
}

fn wander(npc: &mut Npc, leaf: Leaf) -> Status {
    match stroll(npc, leaf, Npc::pick_wander_point) {
        Status::Running if npc.should_rewander() => done(npc, Npc::stop_moving),
        status => status,
    }
}

fn search(npc: &mut Npc, leaf: Leaf) -> Status {
    stroll(npc, leaf, Npc::pick_search_point)
}

fn look_around(npc: &mut Npc, _: Leaf) -> Status {
    npc.look_around();
    Status::Running
}

fn fire(npc: &mut Npc, _: Leaf) -> Status {
    let Some(threat) = npc.best_threat() else { return Status::Failure };
    npc.fire_at(threat);
    Status::Running
}

fn throw_grenade(npc: &mut Npc, leaf: Leaf) -> Status {
    match npc.blackboard(leaf.argument) {
        Value::Entity(entity) => npc.throw_grenade_leading(entity).into(),
        Value::Point(point) => npc.throw_grenade(point).into(),
        _ => Status::Failure,
    }
}

fn report(npc: &mut Npc, _: Leaf) -> Status {
    let Some(threat) = npc.best_threat() else { return Status::Failure };
    npc.register_threat(threat.entity, REPORT_THRESHOLD);
    Status::Success
}
