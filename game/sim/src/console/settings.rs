//! The variables and keys that outlast the program, in `settings.cfg` in the user's folder.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use engine_core::console::{Statement, is_key_name, join, parse_line};
use engine_core::{Origin, Problem, files, text};

use crate::cvars::{AnyCvar, Cvars, MAX_SENSITIVITY};
use crate::session::{Registry, Session};

/// Raise it if a line ever changes its meaning, and migrate older files.
const FORMAT: u32 = 2;

/// A command's last word, by the words before it.
type Values = BTreeMap<Vec<String>, String>;
type Binds = BTreeMap<String, String>;

/// Keeps what the user changes. What they leave alone follows the game's defaults.
#[derive(Default)]
pub struct Settings {
    /// The file's path; `None` if there is no folder for it, or it could not be read and so must
    /// not be replaced.
    path: Option<PathBuf>,
    /// The file as it was loaded.
    loaded: File,
    /// Changes that have yet to be written, because writing failed.
    pending: Values,
    /// The variables and the binds as they were last seen.
    seen: (Cvars, Binds),
}

impl Settings {
    /// Applies each good line of the file, and warns of the others.
    pub fn load(session: &mut Session) -> Self {
        let mut settings = Self::default();
        if let Some(path) = session.user_dir().map(|folder| folder.join("settings.cfg")) {
            match File::read(&path, session.registry()) {
                Ok(file) => settings = Self { path: Some(path), loaded: file, ..settings },
                Err(problem) => session.report([problem]),
            }
        }
        session.report(settings.loaded.faults.clone());
        for statement in &settings.loaded.statements {
            if let Err(cause) = session.execute(statement) {
                session.report([statement.origin.problem(format!("{cause}; left out"))]);
            }
        }
        settings.overlook(session);
        settings
    }

    /// Doubles a `sensitivity` from a file of format 1. Call it on X11, where each count of the
    /// mouse then arrived twice.
    pub fn migrate_x11_mouse(&mut self, session: &mut Session) {
        if self.loaded.text.starts_with(&heading(1)) && self.has_chosen("sensitivity") {
            session.cvars.sensitivity = (2.0 * session.cvars.sensitivity).min(MAX_SENSITIVITY);
            self.keep(session);
        }
    }

    /// Whether the file set this variable.
    pub fn has_chosen(&self, variable: &str) -> bool {
        self.loaded.statements.iter().any(|statement| statement.words[0] == variable)
    }

    /// Passes over what has changed since the last call, as a script's doing and not the user's.
    pub fn overlook(&mut self, session: &Session) {
        if self.is_behind(session) {
            self.seen = (session.cvars.clone(), session.binds.clone());
        }
    }

    /// Writes down what has changed since the last call.
    pub fn keep(&mut self, session: &mut Session) {
        if !self.is_behind(session) {
            return;
        }
        let before = values(&self.seen, session.registry());
        self.overlook(session);
        let mut changed = values(&self.seen, session.registry());
        changed.retain(|name, value| before.get(name) != Some(value));
        if !changed.is_empty() {
            self.pending.extend(changed);
            if let Err(problem) = self.write(session) {
                session.alert("The settings were not saved", problem);
            }
        }
    }

    /// Whether a variable or a bind has changed. This runs every frame, so it allocates nothing.
    fn is_behind(&self, session: &Session) -> bool {
        self.seen.0 != session.cvars || self.seen.1 != session.binds
    }

    fn write(&mut self, session: &mut Session) -> Result<(), Problem> {
        let Some(path) = &self.path else { return Ok(()) };
        // Another window, or an editor, may have changed it meanwhile.
        let file = File::read(path, session.registry())?;
        if !file.is_only_settings() {
            let backup = files::back_up(path)?;
            session.print(format!("the old settings are kept in {}", backup.display()));
        }
        let mut values = file.values();
        values.extend(self.pending.clone());
        files::write(path, heading(FORMAT) + &lines(&values))?;
        self.pending.clear();
        Ok(())
    }
}

/// `settings.cfg`. One that is not there is empty.
#[derive(Default)]
struct File {
    text: String,
    /// The valid statements, with their names in lower case.
    statements: Vec<Statement>,
    faults: Vec<Problem>,
}

impl File {
    fn read(path: &Path, registry: &Registry) -> Result<Self, Problem> {
        let text = if path.exists() { text::read(path)? } else { String::new() };
        let mut statements = Vec::new();
        let mut faults = Vec::new();
        for (line, number) in text.lines().zip(1..) {
            let origin = Origin::file(path).at(number);
            let commands = match parse_line(line) {
                Ok(commands) => {
                    commands.into_iter().map(|words| setting(words, registry)).collect()
                }
                Err(cause) => vec![Err(cause.to_owned())],
            };
            for command in commands {
                match command {
                    Ok(words) => statements.push(Statement { words, origin: origin.clone() }),
                    Err(cause) => faults.push(origin.problem(format!("{cause}; left out"))),
                }
            }
        }
        Ok(Self { text, statements, faults })
    }

    fn values(&self) -> Values {
        let split = self.statements.iter().filter_map(|statement| statement.words.split_last());
        split.map(|(value, name)| (name.to_vec(), value.clone())).collect()
    }

    /// Whether rewriting it loses nothing, such as a comment or a line with a mistake.
    fn is_only_settings(&self) -> bool {
        let body = (1..=FORMAT).find_map(|format| self.text.strip_prefix(&heading(format)));
        body.unwrap_or(&self.text) == lines(&self.values())
    }
}

/// Checks that a command is a setting, and puts its name in lower case.
fn setting(mut words: Vec<String>, registry: &Registry) -> Result<Vec<String>, String> {
    let last = words.len() - 1;
    for word in &mut words[..last] {
        word.make_ascii_lowercase();
    }
    match &words[..] {
        [bind, key, _] if bind == "bind" && is_key_name(key) => {}
        [name, value] => match kept(registry).find(|cvar| cvar.name() == name) {
            Some(cvar) => cvar.set(&mut Cvars::default(), value)?,
            None => return Err(ai::unknown("setting", name, kept(registry).map(AnyCvar::name))),
        },
        _ => return Err("expected a setting and its value, or bind KEY \"COMMAND\"".to_owned()),
    }
    Ok(words)
}

fn kept(registry: &Registry) -> impl Iterator<Item = AnyCvar> {
    registry.cvars().iter().copied().filter(|cvar| cvar.is_kept())
}

fn heading(format: u32) -> String {
    format!(
        "// Sightline settings, format {format}. The game rewrites this file; your own lines go in autoexec.cfg.\n"
    )
}

fn lines(values: &Values) -> String {
    let line = |(name, value): (&Vec<String>, &String)| {
        join(&[&name[..], std::slice::from_ref(value)].concat()) + "\n"
    };
    values.iter().map(line).collect()
}

fn values((cvars, binds): &(Cvars, Binds), registry: &Registry) -> Values {
    // A save or a replay may bring a difficulty, which is not the user's choice.
    let mut cvars = cvars.clone();
    cvars.rules.ai.difficulty = cvars.chosen_difficulty.unwrap_or_default();
    let variables = kept(registry)
        .filter(|cvar| cvar.name() != "difficulty" || cvars.chosen_difficulty.is_some());
    let variables = variables.map(|cvar| (vec![cvar.name().to_owned()], cvar.get(&cvars)));
    let binds =
        binds.iter().map(|(key, command)| (vec!["bind".to_owned(), key.clone()], command.clone()));
    variables.chain(binds).collect()
}
