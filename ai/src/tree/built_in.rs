//! The leaves that come with the crate.

use glam::Vec3;

use super::leaf::{Argument, Leaf, SharedLeaf, Status};
use super::library::TreeLibrary;
use super::moves::add_movement;
use crate::api::{Action, Event, Value, to};
use crate::npc::Npc;
use crate::social::REPORT_THRESHOLD;

pub fn add_built_in_leaves(library: &mut TreeLibrary) {
    add_conditions(library);
    add_movement(library);
    add_fighting(library);
    add_talk_and_memory(library);
    add_stagecraft(library);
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

fn add_fighting(library: &mut TreeLibrary) {
    let help = "Waits for its `reaction_time`.";
    library.add_action("react", Argument::Nothing, help, |npc, leaf| {
        until(leaf.elapsed >= npc.reaction_time())
    });

    let help = "Fires at its target. Fails when it has none.";
    library.add_action("fire", Argument::Nothing, help, fire);

    let help = "Aims at a point or an actor, and shows its aim as a beam. Never ends; fails if there is none.";
    library.add_action("aim KEY", Argument::Place, help, aim);

    let help = "Draws the weapon of this name, which it is given if it lacks it. Ends at once.";
    library.add_action("equip WEAPON", Argument::Word, help, equip);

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

fn add_stagecraft(library: &mut TreeLibrary) {
    let help = "Puts a message on the bus, such as `alarm`. Ends at once.";
    library.add_action("publish TAG", Argument::Word, help, |npc, leaf| {
        done(npc, |npc| npc.publish(leaf.argument))
    });

    let help = "Fires an output of its own, such as `OnEnraged`, which a map connects as it does `OnDeath`. Ends at once.";
    library.add_action("output NAME", Argument::Output, help, |npc, leaf| {
        done(npc, |npc| npc.emit(Event::Output(leaf.argument.to_owned())))
    });

    let help = "Plays a clip of its model, and ends when that does.";
    let play = |npc: &mut Npc, leaf: Leaf| {
        if leaf.is_starting {
            npc.request(Action::Play(Some(leaf.argument.to_owned())));
        }
        until(!leaf.is_starting && !npc.body.is_playing)
    };
    library
        .add_action("play CLIP", Argument::Word, help, play)
        .abort(|npc, _| npc.request(Action::Play(None)));
}

/// Does something that cannot fail.
pub fn done<'a, T>(npc: &mut Npc<'a>, action: impl FnOnce(&mut Npc<'a>) -> T) -> Status {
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
pub fn place(npc: &Npc, key: &str) -> Option<Vec3> {
    match npc.blackboard(key) {
        Value::Point(point) => Some(point),
        Value::Entity(entity) => npc.whereabouts(entity),
        _ => None,
    }
}

fn aim(npc: &mut Npc, leaf: Leaf) -> Status {
    match npc.blackboard(leaf.argument) {
        Value::Entity(entity) => npc.aim_at(entity),
        Value::Point(point) => npc.aim_at(point),
        _ => return Status::Failure,
    }
    npc.show_aim();
    Status::Running
}

fn equip(npc: &mut Npc, leaf: Leaf) -> Status {
    let carried =
        npc.inventory().iter().position(|weapon| weapon.name.eq_ignore_ascii_case(leaf.argument));
    if carried.is_none() {
        npc.add_weapon(leaf.argument);
    }
    npc.equip_weapon(carried.unwrap_or(npc.inventory().len()));
    Status::Success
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
