//! Scripted scenes.

use ai::{Script, SpeedPreset};
use game_sim::prelude::*;
use serde::{Deserialize, Serialize};

/// Seconds that a line with no clip takes.
const LINE_DURATION: f32 = 2.0;

const NPC: Key = Key {
    name: "npc",
    kind: Kind::Link,
    default: "",
    help: "the name of the NPC that plays it; or !activator",
};
const FACING: Key = Key { default: "", help: "the way that it faces there", ..ANGLE };
const MOVE: Key = Key {
    name: "move",
    kind: Kind::Words(&["creep", "walk", "run", "sprint", "none"]),
    default: "walk",
    help: "how it gets there: creep, walk, run, sprint, or none to play it where it is",
};
const CLIP: Key = Key {
    name: "clip",
    kind: Kind::Text,
    default: "",
    help: "a clip of its model, or a name from its archetype's animations",
};
const LINE: Key = Key { name: "line", kind: Kind::Line, default: "", help: "what it says" };
const AUDIO: Key = Key {
    name: "audio",
    kind: Kind::Text,
    default: "",
    help: "a recording of that, from assets/sounds",
};
const DURATION: Key = Key {
    name: "duration",
    kind: Kind::Number,
    default: "",
    help: "seconds that it stays; if empty, the clip's length, or 2 for a line",
};

pub const SEQUENCE: Class = Class {
    name: "scripted_sequence",
    help: "When triggered, an NPC goes there, faces, plays a clip and says a line. With no targetname it starts by itself.",
    stage: Stage::Last,
    keys: &[
        ORIGIN, FACING, NPC, MOVE, CLIP, LINE, AUDIO, DURATION, TARGETNAME, TARGET, KILLTARGET,
        DELAY,
    ],
    inputs: &[
        Port { help: "it starts, unless its NPC is in a script already", ..TRIGGER },
        Port::new("Start", "as Trigger"),
    ],
    outputs: &[
        Port::new("OnEnd", "!activator has played it to the end"),
        Port::new("OnBegin", "it is in place"),
        Port::new("OnCancel", "it was hurt or killed first"),
    ],
    restore: restore::<Sequence>(),
    spawn,
    ..Class::PLAIN
};

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Sequence {
    npc: String,
    script: Script,
    clip: Option<String>,
    is_due: bool,
}

fn spawn(world: &mut World, keys: &Keys) -> Result<(), Problem> {
    let speeds = [
        ("creep", SpeedPreset::Creep),
        ("walk", SpeedPreset::Walk),
        ("run", SpeedPreset::Run),
        ("sprint", SpeedPreset::Sprint),
    ];
    let npc = keys.required(NPC)?;
    let gait = keys.required(MOVE)?;
    let clip = keys.text(CLIP);
    let speed = speeds.iter().find(|(name, _)| *name == gait).map(|(_, speed)| *speed);
    if speed.is_none() && gait != "none" {
        return Err(keys.problem(
            MOVE,
            ai::unknown("word", &gait, speeds.map(|(name, _)| name).into_iter().chain(["none"])),
        ));
    }
    if npc != "!activator" {
        world.check_name(&npc).map_err(|cause| keys.problem(NPC, cause))?;
    }
    let performer = world.actors().find(|actor| actor.answers_to(&npc));
    let length = performer.zip(clip.as_deref()).map(|(actor, clip)| {
        world.level().content.clip_length(&actor.class, &model_clip(actor, clip))
    });
    let length =
        length.transpose().map_err(|cause| world.warn(keys.problem(CLIP, cause))).ok().flatten();
    let line = keys.text(LINE);
    let audio = keys.word(AUDIO);
    let missing_sound =
        audio.as_ref().and_then(|sound| world.level().content.check_sound(sound).err());
    if let Some(cause) = missing_sound {
        world.warn(keys.problem(AUDIO, cause));
    }

    let has_words = line.is_some() || audio.is_some() || clip.is_some() && length.is_none();
    let duration = match keys.written(DURATION) {
        Some(_) => keys.amount(DURATION)?,
        None => length.unwrap_or_default().max(LINE_DURATION * f32::from(has_words)),
    };
    let position = keys.position()?;
    let position = speed.is_some().then_some(position);
    let facing = keys.facing()?;
    let script =
        Script { position, speed: speed.unwrap_or_default(), facing, line, audio, duration };
    world
        .add_prop(keys, Sequence { npc, script, clip, is_due: keys.written(TARGETNAME).is_none() })
        .map(drop)
}

/// The name in an actor's model of the clip that a map asks for.
fn model_clip(actor: &Actor, asked: &str) -> String {
    let mut clips = actor.definition.iter().flat_map(|definition| definition.animations.clips());
    clips.find(|(purpose, _)| *purpose == asked).map_or(asked, |(_, clip)| clip).to_owned()
}

impl Logic for Sequence {
    fn tick(&mut self, prop: &mut Prop, world: &mut World) {
        if std::mem::take(&mut self.is_due) {
            self.input(prop, world, &Call::trigger(None));
        }
    }

    fn input(&mut self, prop: &mut Prop, world: &mut World, call: &Call) {
        let is_named = |actor: &Actor| {
            actor.answers_to(&self.npc)
                || self.npc == "!activator" && Some(actor.id) == call.activator
        };
        let free = world
            .actors()
            .filter(|actor| !actor.is_player() && actor.role.is_none() && is_named(actor));
        let distance = |actor: &&Actor| actor.feet.distance(prop.base());
        let Some(id) =
            free.min_by(|a, b| distance(a).total_cmp(&distance(b))).map(|actor| actor.id)
        else {
            return;
        };
        let clip =
            world.actor(id).zip(self.clip.as_ref()).map(|(actor, asked)| model_clip(actor, asked));
        world.play_script(id, self.script.clone(), clip, prop.id);
    }
}
