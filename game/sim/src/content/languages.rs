//! Translations. Code, maps and data files say everything in English, and a Fluent file finds each line by an id that is
//! made from its English words.

use std::collections::{BTreeMap, BTreeSet};

use engine_core::assets::GameFolder;
use engine_core::{Origin, Problem, text};
use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::{FluentArgs, FluentResource, FluentValue};
use fluent_syntax::ast::Entry;

/// The language that everything is written in. Its file lists the interface's lines, and may reword them.
pub const ENGLISH: &str = "en";
/// The line by which a file names its language.
const OWN_NAME: &str = "Name of this language";
/// An id has no more words than this. A longer line's ends in a number that is made from all of it.
const ID_WORDS: usize = 6;

/// The files of `assets/languages/`, by their names.
#[derive(Default)]
pub struct Languages {
    bundles: BTreeMap<String, FluentBundle<FluentResource>>,
    /// The ids of the English file.
    interface: BTreeSet<String>,
}

/// The id of a line: `You have the {name} key` is `you-have-the-name-key`.
pub fn line_id(english: &str) -> String {
    let lower = english.to_lowercase();
    let words = Vec::from_iter(
        lower.split(|letter: char| !letter.is_ascii_alphanumeric()).filter(|word| !word.is_empty()),
    );
    let mut id = words[..words.len().min(ID_WORDS)].join("-");
    if words.len() > ID_WORDS
        || lower.contains(|letter: char| letter.is_alphabetic() && !letter.is_ascii())
    {
        id += &format!("-{:04x}", xxhash_rust::xxh3::xxh3_64(lower.as_bytes()) as u16);
    } else if english.ends_with(['.', '!', '?']) {
        // So that a shout of "Reloading!" is not the HUD's word.
        id.push('_');
    }
    if id.starts_with(|letter: char| letter.is_ascii_alphabetic()) { id } else { format!("n{id}") }
}

/// What a line has in braces: names that it is given, and commands that are shown as their keys.
fn placeholders(english: &str) -> impl Iterator<Item = &str> {
    english.split('{').skip(1).filter_map(|piece| Some(piece.split_once('}')?.0))
}

/// A line as a Fluent file would have it.
pub fn as_fluent(english: &str) -> String {
    let mut value = english.replace('\n', "\n    ");
    for name in placeholders(english) {
        value = value.replace(&format!("{{{name}}}"), &format!("{{ ${} }}", line_id(name)));
    }
    format!("{} = {value}", line_id(english))
}

impl Languages {
    /// Reads every file. A line that cannot be read is left out, with a warning.
    pub(super) fn read(folder: &GameFolder, warnings: &mut Vec<Problem>) -> Self {
        let mut languages = Self::default();
        for (code, path) in folder.list("languages", "ftl") {
            let Ok(source) = text::read(&path).map_err(|problem| warnings.push(problem)) else {
                continue;
            };
            let file = Origin::file(&path);
            let resource = FluentResource::try_new(source).unwrap_or_else(|(resource, errors)| {
                for error in errors {
                    let before = resource.source().bytes().take(error.pos.start);
                    warnings.push(
                        file.at(before.filter(|byte| *byte == b'\n').count() as u32 + 1)
                            .problem(error),
                    );
                }
                resource
            });
            if code == ENGLISH {
                let id = |entry: &Entry<&str>| {
                    if let Entry::Message(line) = entry {
                        Some(line.id.name.to_owned())
                    } else {
                        None
                    }
                };
                languages.interface = resource.entries().filter_map(id).collect();
            }
            let mut bundle = FluentBundle::new_concurrent(vec![code.parse().unwrap_or_default()]);
            // The marks that it would put round each name have no glyphs.
            bundle.set_use_isolating(false);
            let repeats = bundle.add_resource(resource).err().into_iter().flatten();
            warnings.extend(repeats.map(|error| file.problem(error)));
            languages.bundles.insert(code, bundle);
        }
        languages
    }

    /// The name of each file, English first, whether it has one or not.
    pub fn codes(&self) -> impl Iterator<Item = &str> {
        [ENGLISH]
            .into_iter()
            .chain(self.bundles.keys().map(String::as_str).filter(|code| *code != ENGLISH))
    }

    /// What a language's file calls it, or else the file's name.
    pub fn name(&self, code: &str) -> String {
        let own = self.translate(code, OWN_NAME, &[]);
        if code == ENGLISH {
            "English".to_owned()
        } else if own == OWN_NAME {
            code.to_owned()
        } else {
            own
        }
    }

    /// A line in a language, or else in English, with each of `names` put in. Anything else in braces stays.
    pub fn translate(&self, code: &str, english: &str, names: &[(&str, &str)]) -> String {
        let id = line_id(english);
        let format = |code: &str| {
            let bundle = self.bundles.get(code)?;
            let pattern = bundle.get_message(&id)?.value()?;
            let mut values = FluentArgs::new();
            for name in placeholders(english) {
                let given = names.iter().find(|(known, _)| *known == name);
                values.set(
                    line_id(name),
                    given.map_or(format!("{{{name}}}").into(), |(_, value)| {
                        FluentValue::try_number(value)
                    }),
                );
            }
            let mut errors = Vec::new();
            let line = bundle.format_pattern(pattern, Some(&values), &mut errors);
            errors.is_empty().then(|| line.into_owned())
        };
        // Unless it has been reworded, the English is shown just as it was given.
        let reworded = || format(ENGLISH).filter(|line| line_id(line) != id);
        let code = code.to_lowercase();
        let translated = if code == ENGLISH { None } else { format(&code) };
        translated.or_else(reworded).unwrap_or_else(|| {
            names.iter().fold(english.to_owned(), |line, (name, value)| {
                line.replace(&format!("{{{name}}}"), value)
            })
        })
    }

    /// What a language lacks: the ids of the interface's lines, and those of `lines`, each as a Fluent file would have it.
    pub fn missing(&self, code: &str, lines: impl IntoIterator<Item = String>) -> BTreeSet<String> {
        let lacks = |id: &str| self.bundles.get(code).is_none_or(|bundle| !bundle.has_message(id));
        let lines = lines
            .into_iter()
            .filter(|line| lacks(&line_id(line)) && !self.interface.contains(&line_id(line)));
        let own = self
            .interface
            .iter()
            .filter(|id| lacks(id))
            .map(|id| format!("{id} = (see {ENGLISH}.ftl)"));
        lines.map(|line| as_fluent(&line)).chain(own).collect()
    }
}
