//! Encounter files and a level's rules, read and checked against the level.

use std::collections::BTreeMap;

use super::encounter::{Encounter, Plan};
use super::manager::Reinforcements;
use crate::api::{Bounds, SpawnEntry, SpawnPoint, Waypoint};
use crate::data::{
    Amount, Completion, EncounterFile, EntryFile, Music, Name, Orders, RulesFile, Source, WaveFile,
};
use crate::error::{Error, unknown};
use crate::social::is_under;

/// The engine's check of an entry's class and keys, both in lower case but for the keys' values.
/// It gives the size of such an NPC, or what is wrong.
pub type Vet<'a> = &'a mut dyn FnMut(&str, &BTreeMap<String, String>) -> Result<Bounds, String>;

fn seconds(written: Option<Amount>) -> f32 {
    written.map_or(0.0, |amount| amount.0)
}

/// Reads one file. An entry with a mistake is left out, and the rest stands.
pub struct EncounterReader<'a> {
    pub source: Source,
    pub points: &'a [SpawnPoint],
    pub waypoints: &'a BTreeMap<String, Waypoint>,
    pub vet: Vet<'a>,
    pub errors: Vec<Error>,
}

impl EncounterReader<'_> {
    pub fn encounter(&mut self) -> Option<Encounter> {
        let file: EncounterFile = self.parse()?;
        let completion = match file.completion.unwrap_or_default() {
            Completion::AllDead => Completion::AllDead,
            Completion::AtMost(count) => Completion::AtMost(count),
            Completion::After(seconds) => Completion::After(seconds.0),
            Completion::Signal(name) => Completion::Signal(name.to_lowercase()),
        };
        let wave = |wave: &WaveFile| (seconds(wave.delay), self.entries(&wave.entries, false));
        let waves = file.waves.iter().map(wave).collect();
        let patrols = self.entries(&file.patrols, true);
        Some(Encounter::new(Plan {
            trigger_delay: seconds(file.trigger_delay),
            completion,
            waves,
            patrols,
        }))
    }

    /// The most that may be alive, the reinforcements and the music.
    pub fn rules(&mut self) -> Option<(Option<u32>, Option<Reinforcements>, Music)> {
        let file: RulesFile = self.parse()?;
        let reinforcements = file.reinforcements.map(|written| {
            let waves = vec![(seconds(written.delay), self.entries(&written.entries, false))];
            Reinforcements {
                on: written.on.map_or("alarm".to_owned(), |tag| tag.to_lowercase()),
                times_left: written.times.unwrap_or(1),
                encounter: Encounter::new(Plan { waves, ..Plan::default() }),
            }
        });
        Some((file.max_alive.map(u32::from), reinforcements, file.music))
    }

    fn parse<T: serde::de::DeserializeOwned>(&mut self) -> Option<T> {
        match self.source.parse() {
            Ok(file) => Some(file),
            Err(error) => {
                self.errors.push(error);
                None
            }
        }
    }

    fn entries(&mut self, written: &[EntryFile], are_patrols: bool) -> Vec<SpawnEntry> {
        let mut entries = Vec::new();
        for entry in written {
            match self.entry(entry, are_patrols) {
                Ok(entry) => entries.push(entry),
                Err(error) => self.errors.push(error),
            }
        }
        entries
    }

    fn entry(&mut self, written: &EntryFile, is_patrol: bool) -> Result<SpawnEntry, Error> {
        let error_for = |cause: String| self.source.error_at(&written.class, cause);
        let class = written.class.text.to_lowercase();
        let count = written.count.unwrap_or(1);
        if is_patrol && written.route.is_none() {
            return Err(error_for("a patrol needs a route".to_owned()));
        }
        let keys =
            written.keys.as_ref().map(keys).transpose().map_err(error_for)?.unwrap_or_default();
        let bounds = (self.vet)(&class, &keys).map_err(error_for)?;
        let orders = match &written.orders {
            None if written.route.is_some() => None,
            None | Some(Orders::Hunt) => Some(Orders::Hunt),
            Some(Orders::Hold) => Some(Orders::Hold),
            Some(Orders::Assault(tag)) => Some(Orders::Assault(self.tag(tag)?)),
        };
        let squad = written.squad.as_ref().or(keys.get("squad")).map(|name| name.to_lowercase());
        let at = self.tag(&written.at)?;
        let route = written.route.as_ref().map(|name| self.route(name)).transpose()?;
        let per_player = written.per_player.map_or(0.0, |amount| amount.0);
        Ok(SpawnEntry { class, count, per_player, at, squad, keys, orders, route, bounds })
    }

    fn tag(&self, name: &Name) -> Result<String, Error> {
        let tag = name.text.to_lowercase();
        let known = || self.points.iter().map(|point| &point.tag);
        if known().any(|known| is_under(known, &tag)) {
            Ok(tag)
        } else {
            Err(self.source.error_at(name, unknown("tag", &name.text, known())))
        }
    }

    fn route(&self, name: &Name) -> Result<String, Error> {
        let missing =
            || self.source.error_at(name, unknown("route", &name.text, self.waypoints.keys()));
        Some(name.text.to_lowercase())
            .filter(|name| self.waypoints.contains_key(name))
            .ok_or_else(missing)
    }
}

/// From `{"max_hp": "10"}`, `{"max_hp": 10}` or `(max_hp: 10)`.
fn keys(written: &ron::Value) -> Result<BTreeMap<String, String>, String> {
    let text = |value: &ron::Value| match value {
        ron::Value::String(text) => Ok(text.clone()),
        ron::Value::Number(number) => Ok(number.into_f64().to_string()),
        ron::Value::Bool(flag) => Ok(u8::from(*flag).to_string()),
        _ => Err("each of keys must be a number, or text in quotes".to_owned()),
    };
    match written {
        ron::Value::Map(map) => {
            map.iter().map(|(key, value)| Ok((text(key)?.to_lowercase(), text(value)?))).collect()
        }
        ron::Value::Unit => Ok(BTreeMap::new()),
        _ => Err(r#"keys are written as {"max_hp": 10}"#.to_owned()),
    }
}
