//! The trace: each tick as a line of JSON, in the editor's units. `expect` counts the same events.

mod tally;

use std::fs::File;
use std::io::Write;
use std::path::Path;
use std::sync::Arc;

use ai::EntityId;
use engine_core::units::to_map;
use engine_core::{Origin, Problem, files};
use glam::Vec3;
use serde::Serialize;

use crate::actor::Actor;
use crate::event::Event;
use crate::time::TICK_RATE;
use crate::world::World;

pub(crate) use tally::Tally;

/// The `kind` of every event that a trace can hold.
pub const KINDS: [&str; 13] = [
    "spawn",
    "sleep",
    "wake",
    "shot",
    "melee",
    "grenade",
    "explosion",
    "damage",
    "death",
    "state",
    "bark",
    "output",
    "message",
];

#[derive(Serialize)]
struct TickRecord<'a> {
    tick: u64,
    t: f64,
    hash: String,
    /// The name of the map's file, in the first tick of a game.
    #[serde(skip_serializing_if = "Option::is_none")]
    map: Option<String>,
    actors: Vec<ActorRecord<'a>>,
    events: Vec<EventRecord<'a>>,
}

#[derive(Serialize)]
struct ActorRecord<'a> {
    name: &'a str,
    class: &'a str,
    faction: &'a str,
    pos: [f32; 3],
    yaw: f32,
    hp: f32,
    state: Option<&'a str>,
    asleep: bool,
    threat: Option<&'a str>,
    believed: Option<[f32; 3]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    role: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    cover: Option<[f32; 3]>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    crouching: bool,
}

#[derive(Serialize)]
pub struct EventRecord<'a> {
    pub kind: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub who: Option<&'a str>,
    #[serde(flatten)]
    pub detail: Detail<'a>,
}

#[derive(Serialize)]
#[serde(untagged)]
pub enum Detail<'a> {
    None {},
    Damage { by: Option<&'a str>, amount: f32 },
    Death { by: Option<&'a str> },
    State { from: &'a str, to: &'a str, why: &'a str },
    Bark { category: &'a str, text: &'a str },
    Explosion { at: [f32; 3] },
    Output { name: &'a str },
    Message { tag: &'a str },
}

/// An open trace. Its clones write to the same file.
#[derive(Clone, Debug)]
pub struct TraceFile {
    file: Arc<File>,
    origin: Origin,
}

impl TraceFile {
    /// Makes or empties the file.
    pub fn create(path: &Path) -> Result<Self, Problem> {
        files::check_overwrite(path, "jsonl", |start| start.starts_with(b"{\"tick\""))?;
        Ok(Self { file: files::create(path)?.into(), origin: Origin::file(path) })
    }

    /// Writes a whole line at once, so that the file can be read while the game runs.
    pub(crate) fn write(&mut self, world: &World, events: &[Event]) -> Result<(), Problem> {
        let map_name = if world.ticks() == 1 { world.level().file.file.file_name() } else { None };
        let record = TickRecord {
            tick: world.ticks(),
            t: world.ticks() as f64 / f64::from(TICK_RATE),
            hash: format!("{:016x}", world.hash()),
            map: map_name.map(|name| name.display().to_string()),
            actors: world.actors().map(|actor| actor_record(world, actor)).collect(),
            events: events.iter().filter_map(|event| event_record(world, event)).collect(),
        };
        let line =
            serde_json::to_string(&record).map_err(|error| self.origin.problem(error))? + "\n";
        self.file
            .write_all(line.as_bytes())
            .map_err(|error| self.origin.problem(format!("cannot write: {error}")))
    }
}

/// Rounds to a hundredth, and never to minus zero.
pub fn rounded(value: f32) -> f32 {
    (value * 100.0).round() / 100.0 + 0.0
}

pub fn position(metres: Vec3) -> [f32; 3] {
    to_map(metres).to_array().map(rounded)
}

/// An actor's yaw in degrees, from 0 up to 360.
pub fn yaw(actor: &Actor) -> f32 {
    rounded(actor.view.yaw.to_degrees().rem_euclid(360.0)) % 360.0
}

fn actor_record<'a>(world: &'a World, actor: &'a Actor) -> ActorRecord<'a> {
    let status = world.ai().status(actor.id);
    let threat = status.and_then(|status| status.threats.first());
    ActorRecord {
        name: &actor.name,
        class: &actor.class,
        faction: world.ai().factions.name(actor.faction),
        pos: position(actor.feet),
        yaw: yaw(actor),
        hp: actor.hp,
        state: status.map(|status| status.state),
        asleep: status.is_some_and(|status| status.is_asleep),
        threat: threat
            .and_then(|threat| world.actor(threat.entity))
            .map(|actor| actor.name.as_str()),
        believed: threat.map(|threat| position(threat.last_known_position)),
        role: status.and_then(|status| status.role),
        cover: status.and_then(|status| status.cover).map(|cover| position(cover.position)),
        crouching: actor.is_crouching,
    }
}

pub fn event_record<'a>(world: &'a World, event: &'a Event) -> Option<EventRecord<'a>> {
    let name = |id: EntityId| world.actor(id).map(|actor| actor.name.as_str());
    let record = |kind, who, detail| Some(EventRecord { kind, who, detail });
    let (kind, who, detail) = match event {
        Event::Spawn { who } => ("spawn", who, Detail::None {}),
        Event::Shot { who, .. } => ("shot", who, Detail::None {}),
        Event::Melee { who } => ("melee", who, Detail::None {}),
        Event::Grenade { who } => ("grenade", who, Detail::None {}),
        Event::Sleep { who } => ("sleep", who, Detail::None {}),
        Event::Wake { who } => ("wake", who, Detail::None {}),
        Event::Explosion { who, at, .. } => {
            return record(
                "explosion",
                who.and_then(name),
                Detail::Explosion { at: position(*at) },
            );
        }
        Event::Output { who, name } => return record("output", Some(who), Detail::Output { name }),
        Event::Message(tag) => return record("message", None, Detail::Message { tag }),
        Event::Damage { who, by, amount, .. } => {
            ("damage", who, Detail::Damage { by: by.and_then(name), amount: *amount })
        }
        Event::Death { who, by } => ("death", who, Detail::Death { by: by.and_then(name) }),
        Event::State { who, from, to, why } => ("state", who, Detail::State { from, to, why }),
        Event::Bark { who, category, text, .. } => ("bark", who, Detail::Bark { category, text }),
        _ => return None,
    };
    record(kind, Some(name(*who)?), detail)
}
