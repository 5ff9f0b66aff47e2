//! Wires: reading them from an entity's keys, and checking them.

use std::collections::BTreeSet;
use std::path::Path;

use engine_core::{Origin, Problem, text};
use serde::{Deserialize, Deserializer, Serialize};

use super::inputs;
use crate::entities::{DELAY, KILLTARGET, Key, Keys, REMOVE, TARGET, TRIGGER};
use crate::{Level, World};

/// One input that an entity sends when it fires an output.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Wire {
    pub(super) output: String,
    /// Whom it is for, in lower case.
    pub name: String,
    /// As it is declared.
    pub input: String,
    pub argument: String,
    /// In ticks.
    pub(super) delay: u64,
    /// Whether it is a `target` or a `killtarget`, which may name what has no such input.
    pub is_quakes: bool,
    /// The name of the file that it is written in, with no folder.
    #[serde(deserialize_with = "read_file_name")]
    file: String,
    line: Option<u32>,
}

impl Wire {
    /// An entity's wires, and what is wrong with those that are left out.
    pub fn read_all(keys: &Keys) -> (Vec<Self>, Vec<Problem>) {
        let mut read = Vec::new();
        for output in keys.class.outputs.iter().map(|it| it.name()) {
            // A person editing by hand may well repeat a key.
            for property in
                keys.entity.properties.iter().filter(|it| it.key.eq_ignore_ascii_case(output))
            {
                let fault =
                    |cause| property.origin.problem(format!("{output} of {}: {cause}", keys.name));
                let written = property.value.split(';').filter(|it| !it.trim().is_empty());
                read.extend(written.map(|it| {
                    Self::parse(it).map(|it| it.placed(output, &property.origin)).map_err(fault)
                }));
            }
        }
        if keys.class.keys.iter().any(|key| key.name == KILLTARGET.name) {
            read.extend(
                [(KILLTARGET, REMOVE), (TARGET, TRIGGER)]
                    .iter()
                    .filter_map(|(key, input)| Self::quakes(keys, *key, input.name())),
            );
        }
        let problems = read.iter().filter_map(|it| it.as_ref().err().cloned()).collect();
        (read.into_iter().flatten().collect(), problems)
    }

    /// Those in some text that may or may not be an output's value.
    pub fn find_in(text: &str) -> impl Iterator<Item = Self> {
        text.split(';').filter_map(|it| Self::parse(it).ok())
    }

    fn quakes(keys: &Keys, key: Key, input: &str) -> Option<Result<Self, Problem>> {
        let (name, origin) = (keys.word(key)?, &keys.entity.property(key.name)?.origin);
        let wire = |delay| Self {
            name,
            input: input.to_owned(),
            delay,
            is_quakes: true,
            ..Self::default()
        };
        let delay = crate::ticks(keys.value(DELAY)).map_err(|cause| keys.problem(DELAY, cause));
        let output = keys.class.outputs.first()?.name();
        Some(delay.map(|it| wire(it).placed(output, origin)))
    }

    /// From `name,Input[,argument[,delay]]`.
    fn parse(written: &str) -> Result<Self, String> {
        let parts: Vec<&str> = written.split(',').map(str::trim).collect();
        let (name, input, argument, delay) = match parts[..] {
            [name, input] if !name.is_empty() => (name, input, "", ""),
            [name, input, argument] if !name.is_empty() => (name, input, argument, ""),
            [name, input, argument, delay] if !name.is_empty() => (name, input, argument, delay),
            _ => {
                return Err(format!(
                    "expected name,Input[,argument[,delay]], found {}",
                    text::quote(written)
                ));
            }
        };
        let input = inputs::any_named(input, argument)?.to_owned();
        let delay = if delay.is_empty() { 0 } else { crate::ticks(delay)? };
        Ok(Self {
            name: name.to_lowercase(),
            input,
            argument: argument.to_owned(),
            delay,
            ..Self::default()
        })
    }

    fn placed(self, output: &str, origin: &Origin) -> Self {
        Self { output: output.to_owned(), file: file_name(&origin.file), line: origin.line, ..self }
    }

    pub(super) fn problem(&self, level: &Level, cause: String) -> Problem {
        let key = match self.input.as_str() {
            _ if !self.is_quakes => &self.output,
            "Remove" => KILLTARGET.name,
            _ => TARGET.name,
        };
        Origin { line: self.line, ..Origin::file(level.file_named(&self.file)) }
            .problem(format!("{key}: {cause}"))
    }
}

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().display().to_string()
}

/// Saves of the first release hold the whole path.
fn read_file_name<'de, D: Deserializer<'de>>(reader: D) -> Result<String, D::Error> {
    String::deserialize(reader).map(|path| file_name(Path::new(&path)))
}

impl World {
    pub(super) fn read_wires(&mut self, keys: &Keys) -> Vec<Wire> {
        let (wires, problems) = Wire::read_all(keys);
        self.warnings.extend(problems);
        // Every output's name starts so, and no other key's does.
        let outputs = || keys.class.outputs.iter().map(|it| it.name());
        let looks_like_output =
            |key: &str, value: &str| key.starts_with("on") && value.contains(',');
        for it in keys.entity.properties.iter().filter(|it| looks_like_output(&it.key, &it.value)) {
            if !outputs().any(|name| name.eq_ignore_ascii_case(&it.key)) {
                let known = outputs().collect::<Vec<_>>().join(", ");
                let cause = format!(
                    "{} has no output {}; it has: {known}",
                    keys.name,
                    text::quote(&it.key)
                );
                self.warnings.push(it.origin.problem(cause.trim_end_matches("; it has: ")));
            }
        }
        wires
    }

    /// Warns of each wire that leads to nobody, or to nobody who has its input.
    pub(super) fn check_wires(&mut self) {
        let promised = std::mem::take(&mut self.promised_wires);
        let own =
            self.props().flat_map(|it| &it.wires).chain(self.actors().flat_map(|it| &it.wires));
        let (wires, mut sound) = (Vec::from_iter(own.cloned().chain(promised)), BTreeSet::new());
        for wire in &wires {
            let meaning = (&wire.name, &wire.input, &wire.argument, wire.is_quakes);
            if sound.contains(&meaning) || wire.is_quakes && self.level.names.contains(&wire.name) {
                continue;
            }
            let mut verdict = self.check_name(&wire.name);
            if verdict.is_ok() && !wire.is_quakes {
                verdict = self.check_input(&wire.name, &wire.input, &wire.argument);
            }
            match verdict {
                Ok(()) => _ = sound.insert(meaning),
                Err(cause) => self.warnings.push(wire.problem(&self.level, cause)),
            }
        }
    }
}
