//! The keys of whatever waits to be used, and notes to read.

use game_sim::prelude::*;
use glam::Mat4;
use serde::{Deserialize, Serialize};

/// Makes an entity wait for `+use`.
pub const USE: Key = Key {
    name: "use",
    kind: Kind::Switch,
    default: "0",
    help: "1 makes it wait for a player's use key",
};
/// How long `+use` must be held.
pub const HOLD: Key = Key {
    name: "hold",
    kind: Kind::Number,
    default: "0",
    help: "seconds that the use key must be held",
};
/// What `+use` is said to do.
pub const PROMPT: Key =
    Key { name: "prompt", kind: Kind::Line, default: "", help: "what the use key is said to do" };

/// Adds `info_note`.
pub fn register(game: &mut Registry) {
    game.entity(NOTE);
}

/// What an entity's keys say of how it is used.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Handle {
    prompt: Option<String>,
    hold: f32,
}

impl Handle {
    /// Reads [`USE`], [`HOLD`] and [`PROMPT`]. `None` if the entity does not wait to be used.
    pub fn read(keys: &Keys) -> Result<Option<Self>, Problem> {
        Ok(keys
            .switch(USE)?
            .then_some(Self { prompt: keys.text(PROMPT), hold: keys.amount(HOLD)? }))
    }

    /// How it is used, with `usual` as the prompt unless the map gave one.
    pub fn usable(&self, usual: &str) -> Usable {
        Usable { hold: self.hold, ..Usable::new(self.prompt.as_deref().unwrap_or(usual)) }
    }
}

const PAGE: Key = Key { help: "what is written on it; \\n starts a new line", ..MESSAGE };

const NOTE: Class = Class {
    name: "info_note",
    help: "A tablet that shows a page of text to a player who uses it.",
    model: "models/note.glb",
    keys: &[
        ORIGIN,
        ANGLE,
        ANGLES,
        PAGE,
        Key { default: "Read", ..PROMPT },
        TARGETNAME,
        TARGET,
        KILLTARGET,
        DELAY,
        START_DISABLED,
    ],
    inputs: &[Port { help: "!activator reads it", ..TRIGGER }, ENABLE, DISABLE],
    outputs: &[Port::new("OnRead", "!activator has begun to read it")],
    restore: restore::<Note>(),
    spawn: |world, keys| {
        let page = keys.text(PAGE).ok_or_else(|| keys.problem(PAGE, "it needs one"))?;
        let place = Mat4::from_rotation_translation(keys.rotation()?, keys.position()?);
        let prop =
            world.add_prop(keys, Note { page, prompt: keys.text(PROMPT).unwrap_or_default() })?;
        prop.message = None;
        prop.look = Some(Look::Model(keys.class.model.to_owned(), place));
        Ok(())
    },
    ..Class::PLAIN
};

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Note {
    page: String,
    prompt: String,
}

impl Logic for Note {
    fn usable(&self, _: &Prop, _: &World) -> Option<Usable> {
        Some(Usable::new(&self.prompt))
    }

    fn input(&mut self, prop: &mut Prop, world: &mut World, call: &Call) {
        if let Some(reader) =
            call.activator.and_then(|id| world.actor_mut(id)).filter(|actor| actor.is_player())
        {
            reader.reading = Some((self.page.clone(), reader.eye()));
            world.emit(Event::Sound { name: "page".to_owned(), at: prop.base(), range: 12.0 });
        }
        world.fire(prop, "OnRead", call.activator);
    }
}
