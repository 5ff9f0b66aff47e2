//! Reading an entity's connections from its keys.

use std::path::{Path, PathBuf};

use engine_core::{Origin, Problem, text};
use serde::{Deserialize, Deserializer, Serialize};

use super::{DELAY, KILLTARGET, Key, Keys, Port, REMOVE, TARGET, TRIGGER};
use crate::time::ticks;

/// One input that an entity sends when it fires an output.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Connection {
    pub(crate) output: String,
    /// The name of the target, in lower case.
    pub name: String,
    /// The input's name, as it is declared.
    pub input: String,
    /// What the input is given; empty for nothing.
    pub argument: String,
    /// The delay, in ticks.
    pub(crate) delay: u64,
    /// Whether it is a `target` or a `killtarget`, which may name what has no such input.
    pub is_quakes: bool,
    /// The name of the file that it is written in, with no folder.
    #[serde(deserialize_with = "read_file_name")]
    file: String,
    line: Option<u32>,
}

impl Connection {
    /// An entity's connections, and what is wrong with those that are left out.
    pub(crate) fn read_all(
        keys: &Keys,
        outputs: &[&str],
        inputs: &[Port],
    ) -> (Vec<Self>, Vec<Problem>) {
        let mut read = Vec::new();
        for output in outputs {
            // A person editing by hand may well repeat a key.
            for property in keys
                .entity
                .properties
                .iter()
                .filter(|property| property.key.eq_ignore_ascii_case(output))
            {
                let fault =
                    |cause| property.origin.problem(format!("{output} of {}: {cause}", keys.name));
                let written = property.value.split(';').filter(|part| !part.trim().is_empty());
                read.extend(written.map(|part| {
                    Self::parse(part, inputs)
                        .map(|connection| connection.placed(output, &property.origin))
                        .map_err(fault)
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
        let problems = read.iter().filter_map(|result| result.as_ref().err().cloned()).collect();
        (read.into_iter().flatten().collect(), problems)
    }

    /// The connections in some text, which may or may not be an output's value.
    pub(crate) fn find_in(text: &str, inputs: &[Port]) -> impl Iterator<Item = Self> {
        text.split(';').filter_map(|part| Self::parse(part, inputs).ok())
    }

    fn quakes(keys: &Keys, key: Key, input: &str) -> Option<Result<Self, Problem>> {
        let name = keys.word(key)?;
        let origin = &keys.entity.property(key.name)?.origin;
        let connection = |delay| Self {
            name,
            input: input.to_owned(),
            delay,
            is_quakes: true,
            ..Self::default()
        };
        let delay = ticks(keys.value(DELAY)).map_err(|cause| keys.problem(DELAY, cause));
        let output = keys.class.outputs.first()?.name();
        Some(delay.map(|delay| connection(delay).placed(output, origin)))
    }

    /// Parses `name,Input[,argument[,delay]]`.
    fn parse(written: &str, inputs: &[Port]) -> Result<Self, String> {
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
        let input = Port::choose(inputs, input, argument)?.0.to_owned();
        let delay = if delay.is_empty() { 0 } else { ticks(delay)? };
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

    /// An error at the key that it is written in. `path_of` finds a file by its name.
    pub(crate) fn problem(&self, path_of: impl Fn(&str) -> PathBuf, cause: String) -> Problem {
        let key = match self.input.as_str() {
            _ if !self.is_quakes => &self.output,
            "Remove" => KILLTARGET.name,
            _ => TARGET.name,
        };
        Origin { line: self.line, ..Origin::file(path_of(&self.file)) }
            .problem(format!("{key}: {cause}"))
    }
}

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().display().to_string()
}

/// Reads a path as its file name. Saves of the first release hold the whole path.
fn read_file_name<'de, D: Deserializer<'de>>(reader: D) -> Result<String, D::Error> {
    String::deserialize(reader).map(|path| file_name(Path::new(&path)))
}
