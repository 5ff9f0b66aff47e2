//! A line that is said in passing.

use game_sim::prelude::*;
use serde::{Deserialize, Serialize};

use super::progress;

/// Seconds that its caption shows.
const DURATION: f32 = 3.0;
/// An NPC speaks only within this many metres of a player.
const EARSHOT: f32 = 18.0;

const WORDS: Key = Key {
    name: "words",
    kind: Kind::Line,
    default: "",
    help: "what is said; a recording in assets/voices is found by its text",
};
const NPC: Key = Key {
    name: "npc",
    kind: Kind::Link,
    default: "",
    help: "the name of the NPC that says it; if empty, it comes over the radio",
};

pub const SPEECH: Class = Class {
    name: "game_speech",
    help: "Says a line, once, when it is triggered or a player is inside its brushes. An NPC that is fighting or far away says nothing.",
    form: Form::PointOrVolume,
    keys: &[ORIGIN, WORDS, NPC, TARGETNAME, TARGET, KILLTARGET, DELAY, START_DISABLED],
    inputs: &[Port { help: "it is said", ..TRIGGER }, ENABLE, DISABLE],
    outputs: &[Port::new("OnSay", "it has begun")],
    restore: restore::<Speech>(),
    spawn: |world, keys| {
        let words = keys.text(WORDS).ok_or_else(|| keys.problem(WORDS, "it needs one"))?;
        world.add_prop(keys, Speech { words, npc: keys.word(NPC) }).map(drop)
    },
    ..Class::PLAIN
};

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Speech {
    words: String,
    npc: Option<String>,
}

impl Speech {
    /// A player's own radio speaks for nobody in particular.
    fn speaker(&self, world: &World) -> Option<EntityId> {
        let Some(name) = &self.npc else { return world.players().next().map(|player| player.id) };
        let npc = world.named(name).filter(|npc| npc.revival.is_none())?;
        let is_near = world.players().any(|player| player.feet.distance(npc.feet) < EARSHOT);
        (is_near && !world.ai().status(npc.id)?.is_in_combat).then_some(npc.id)
    }
}

impl Logic for Speech {
    fn tick(&mut self, prop: &mut Prop, world: &mut World) {
        progress::trigger_on_touch(self, prop, world);
    }

    fn input(&mut self, prop: &mut Prop, world: &mut World, call: &Call) {
        let Some(who) = self.speaker(world) else { return };
        prop.is_spent = true;
        let text = self.words.clone();
        world.emit(Event::Bark {
            who,
            category: "speech".to_owned(),
            text,
            audio: None,
            seconds: DURATION,
            interrupts: None,
        });
        world.fire(prop, "OnSay", call.activator);
    }
}
