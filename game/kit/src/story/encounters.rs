//! The entities that drive the `ai` crate's encounters.

use ai::SpawnPoint;
use game_sim::HUMAN;
use game_sim::prelude::*;
use serde::{Deserialize, Serialize};

use super::progress;

const FILE: Key = Key {
    name: "encounter",
    kind: Kind::Text,
    default: "",
    help: "a RON file, from the map's folder",
};
const TAG: Key = Key {
    name: "tag",
    kind: Kind::Text,
    default: "",
    help: "words with dots between; yard matches yard.scaffold",
};

pub const ENCOUNTER: Class = Class {
    name: "encounter_trigger",
    help: "Starts an encounter, once, when a player is inside its brushes or it gets Start.",
    form: Form::PointOrVolume,
    stage: Stage::Files,
    keys: &[ORIGIN, FILE, TARGETNAME, TARGET, KILLTARGET, DELAY, MESSAGE, START_DISABLED],
    inputs: &[
        Port::new("Start", "it starts, and its hunters go after !activator"),
        Port { help: "as Start", ..TRIGGER },
        Port::new("Signal NAME", "ends the wave, if its completion is that Signal"),
        ENABLE,
        DISABLE,
    ],
    outputs: &[
        Port::new("OnComplete", "its last wave has ended"),
        Port::new("OnWaveStart", "a wave has begun"),
        Port::new("OnWaveEnd", "a wave has ended"),
    ],
    restore: restore::<Encounter>(),
    spawn,
    ..Class::PLAIN
};

pub const SPAWN_POINT: Class = Class {
    name: "encounter_spawn",
    help: "A place where encounters spawn NPCs.",
    keys: &[ORIGIN, ANGLE, TAG],
    spawn: |world, keys| {
        let position = world.settle(HUMAN, keys.position()?);
        if world.navigator().is_some_and(|navigator| navigator.nearest(position).is_none()) {
            world.warn(keys.problem(ORIGIN, "there is no ground here that an NPC can walk on"));
        }
        world.ai_mut().add_spawn_point(SpawnPoint {
            tag: keys.required(TAG)?,
            position,
            facing: keys.view()?.forward(),
        });
        Ok(())
    },
    ..Class::PLAIN
};

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Encounter {
    has_started: bool,
}

fn spawn(world: &mut World, keys: &Keys) -> Result<(), Problem> {
    keys.required(FILE)?;
    let file = world.level().side_file(keys, FILE)?;
    let id = world.add_prop(keys, Encounter::default())?.id;
    world.read_for_director(&file, |ai, vet| ai.add_encounter(id, &file.0, &file.1, vet));
    Ok(())
}

impl Logic for Encounter {
    fn tick(&mut self, prop: &mut Prop, world: &mut World) {
        progress::trigger_on_touch(self, prop, world);
    }

    fn input(&mut self, prop: &mut Prop, world: &mut World, call: &Call) {
        if let [name] = call.arguments {
            world.ai_mut().signal_encounter(prop.id, name);
        } else if !self.has_started {
            self.has_started = true;
            prop.activator = call.activator;
            world.ai_mut().start_encounter(prop.id, call.activator);
        }
    }
}
