//! Objectives, checkpoints, failure and the way out.

use engine_core::{files, text};
use game_sim::prelude::*;
use serde::{Deserialize, Serialize};

/// Half the size of an exit that has neither brushes nor a name, in metres.
const EXIT_PAD: Vec3 = Vec3::ONE;

const MAP: Key = Key {
    name: "map",
    kind: Kind::Map,
    default: "",
    help: "the next map: beside this one, or bundled. If it is empty, the level ends with a summary",
};
const TEXT: Key = Key { help: "what the player is to do", ..MESSAGE };
const ACTIVE: Key =
    Key { name: "active", kind: Kind::Switch, default: "1", help: "0 makes it wait for Start" };
const MARKED: Key = Key {
    name: "marked",
    kind: Kind::Switch,
    default: "1",
    help: "0 hides its place from the HUD and the autopilot",
};

pub const CHANGE_LEVEL: Class = Class {
    name: "trigger_changelevel",
    help: "Ends the level when a player is inside. Health, weapons, following companions and flags go on to the next. With neither brushes nor a name it is a pad.",
    form: Form::PointOrVolume,
    keys: &[ORIGIN, MAP, TARGETNAME, START_DISABLED],
    inputs: &[Port { help: "it ends the level", ..TRIGGER }, ENABLE, DISABLE],
    restore: restore::<Exit>(),
    spawn: spawn_exit,
    ..Class::PLAIN
};

pub const OBJECTIVE: Class = Class {
    name: "game_objective",
    help: "Shows what the player is to do, and marks its own place, until it is done.",
    keys: &[ORIGIN, TEXT, ACTIVE, MARKED, TARGETNAME, TARGET, KILLTARGET, DELAY],
    inputs: &[
        Port { help: "as Start if it has not started, and else as Complete", ..TRIGGER },
        Port::new("Start", "it is shown"),
        Port::new("Complete", "it is done"),
    ],
    outputs: &[Port::new("OnComplete", "it is done")],
    restore: restore::<Objective>(),
    spawn: |world, keys| {
        let text = keys.text(TEXT).ok_or_else(|| keys.problem(TEXT, "it needs one"))?;
        let is_active = keys.switch(ACTIVE)?;
        let is_marked = keys.switch(MARKED)?;
        let prop = world.add_prop(keys, Objective(text.clone()))?;
        prop.is_marked = keys.written(ORIGIN).is_some() && is_marked;
        prop.look = is_active.then_some(Look::Objective(text));
        prop.message = None;
        Ok(())
    },
    ..Class::PLAIN
};

pub const CHECKPOINT: Class = Class {
    name: "game_checkpoint",
    help: "Saves the game as this map's checkpoint, once, when it is triggered or a player is inside its brushes. It waits until the player is safe.",
    keys: &[ORIGIN, TARGETNAME, START_DISABLED],
    inputs: &[Port { help: "it saves", ..TRIGGER }, ENABLE, DISABLE],
    restore: restore::<Checkpoint>(),
    spawn: |world, keys| world.add_prop(keys, Checkpoint).map(drop),
    ..CHANGE_LEVEL
};

const REASON: Key = Key { help: "why, in a few words", ..MESSAGE };

pub const FAILURE: Class = Class {
    name: "game_failure",
    help: "Loses the game when it is triggered, unless an NPC is to blame.",
    keys: &[ORIGIN, REASON, TARGETNAME, START_DISABLED],
    inputs: &[Port { help: "the game is lost", ..TRIGGER }, ENABLE, DISABLE],
    restore: restore::<Failure>(),
    spawn: |world, keys| {
        let reason = keys.text(REASON).ok_or_else(|| keys.problem(REASON, "it needs one"))?;
        world.add_prop(keys, Failure(reason)).map(drop)
    },
    ..Class::PLAIN
};

fn is_volume(prop: &Prop) -> bool {
    prop.bounds.size().min_element() > 0.0
}

fn player_inside(prop: &Prop, world: &World) -> Option<EntityId> {
    world.players().find(|player| prop.touches(player.bounds())).map(|player| player.id)
}

/// Triggers a prop if it is a volume and a player is touching it.
pub fn trigger_on_touch(logic: &mut impl Logic, prop: &mut Prop, world: &mut World) {
    if is_volume(prop)
        && let Some(player) = player_inside(prop, world)
    {
        logic.input(prop, world, &Call::trigger(Some(player)));
    }
}

/// An exit, with the name of the next map if there is one.
#[derive(Serialize, Deserialize)]
struct Exit(Option<String>);

fn spawn_exit(world: &mut World, keys: &Keys) -> Result<(), Problem> {
    let folder = world.level().content.folder.clone();
    let beside = keys.entity.origin.folder();
    let mut name = keys.written(MAP).map(|name| name.replace('\\', "/"));
    if let Some(name) = name.take_if(|name| !files::exists(&folder.map(name, beside))) {
        let cause = format!("there is no map {}, so the game ends here", text::quote(&name));
        world.warn(keys.problem(MAP, cause));
    }
    // An exit that a script spawns may lead to a map beside that script.
    let is_own = keys.entity.origin.file == world.level().file.file;
    let (content, file) = (&world.level().content, &world.level().file);
    let full =
        |name: String| content.folder.portable(&content.folder.map(&name, beside), file.folder());
    let name = if is_own { name } else { name.map(full) };
    let prop = world.add_prop(keys, Exit(name))?;
    // Nothing could trigger it.
    if !is_volume(prop) && keys.written(TARGETNAME).is_none() {
        prop.bounds = prop.bounds.grown(EXIT_PAD);
    }
    Ok(())
}

impl Logic for Exit {
    /// The next map may fail to load, and then it works again for a player who steps out and back.
    fn tick(&mut self, prop: &mut Prop, world: &mut World) {
        if prop.activator.is_none() {
            trigger_on_touch(self, prop, world);
        }
        prop.activator = player_inside(prop, world);
    }

    fn input(&mut self, prop: &mut Prop, world: &mut World, _: &Call) {
        if world.players().next().is_none() {
            return;
        }
        prop.is_spent = self.0.is_none();
        world.ai_mut().publish("level.completed");
        match self.0.clone() {
            Some(map) => world.emit(Event::Exit { map }),
            None => world.finish(),
        }
    }

    fn affordance(&self, prop: &Prop, _: &World, _: &Actor) -> Option<Affordance> {
        is_volume(prop).then_some(Affordance::Ends)
    }
}

/// An objective, with its text.
#[derive(Serialize, Deserialize)]
struct Objective(String);

impl Logic for Objective {
    fn input(&mut self, prop: &mut Prop, world: &mut World, call: &Call) {
        if call.input == "Start" || call.input == "Trigger" && prop.look.is_none() {
            prop.look = Some(Look::Objective(self.0.clone()));
        } else {
            prop.is_spent = true;
            world.ai_mut().publish("objective.completed");
            world.fire(prop, "OnComplete", call.activator);
        }
    }
}

#[derive(Serialize, Deserialize)]
struct Checkpoint;

impl Logic for Checkpoint {
    fn tick(&mut self, prop: &mut Prop, world: &mut World) {
        trigger_on_touch(self, prop, world);
    }

    fn input(&mut self, prop: &mut Prop, world: &mut World, _: &Call) {
        prop.is_spent = true;
        world.emit(Event::Checkpoint);
    }
}

/// A way to lose, with its reason.
#[derive(Serialize, Deserialize)]
struct Failure(String);

impl Logic for Failure {
    fn input(&mut self, _: &mut Prop, world: &mut World, call: &Call) {
        if call.activator.is_none() || world.is_player(call.activator) {
            world.lose(&self.0);
        }
    }
}
