//! The variables and keys that outlast the program, in `settings.cfg` in the user's folder.

use std::collections::BTreeMap;
use std::io::Write;
use std::path::PathBuf;

use engine_core::console::{Statement, join, parse_line};
use engine_core::{Origin, Problem, text};

use super::{Cvars, Session, commands, cvars};

/// Raise the number if a line ever changes its meaning, and migrate older files.
const HEADING: &str = "// Sightline settings, format 1. The game rewrites this file; your own lines go in autoexec.cfg.";
const KEPT: &[&str] = &[
    "bob",
    "captions",
    "difficulty",
    "fov",
    "fullscreen",
    "hint",
    "invert",
    "music_volume",
    "pad_sensitivity",
    "r_quality",
    "r_scale",
    "sensitivity",
    "shake",
    "ui_scale",
    "volume",
    "vsync",
];

/// A command's last word, by the words before it.
type Values = BTreeMap<Vec<String>, String>;
type Binds = BTreeMap<String, String>;

/// Keeps what the user changes. What they leave alone follows the game's defaults.
#[derive(Default)]
pub struct Settings {
    /// `None` if there is no folder for it, or it could not be read and so must not be replaced.
    path: Option<PathBuf>,
    chosen: Values,
    /// The variables and the binds, when it last looked.
    seen: (Cvars, Binds),
    /// Whether the file has lines that rewriting it would lose.
    needs_backup: bool,
}

impl Settings {
    /// Applies each good line of the file, and warns of the others.
    pub fn load(session: &mut Session) -> Self {
        let mut settings =
            Self { path: session.user_dir().map(|it| it.join("settings.cfg")), ..Self::default() };
        if let Some(path) = settings.path.clone().filter(|it| it.exists()) {
            let source = text::read(&path).map_err(|it| session.report([it]));
            settings.path.take_if(|_| source.is_err());
            for (line, number) in source.unwrap_or_default().lines().zip(1..) {
                let origin = Origin::file(&path).at(number);
                let fault = settings.apply(line, &origin, session).err();
                settings.needs_backup |=
                    fault.is_some() || line.trim_start().starts_with("//") && line != HEADING;
                session.report(fault.map(|cause| origin.problem(format!("{cause}; left out"))));
            }
        }
        settings.overlook(session);
        settings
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
        let before = values(&self.seen);
        self.overlook(session);
        let mut changed = values(&self.seen);
        changed.retain(|name, value| before.get(name) != Some(value));
        if !changed.is_empty() {
            self.chosen.extend(changed);
            let failure = self.write(session).err();
            session.report(failure);
        }
    }

    /// It is asked every frame, so it builds nothing.
    fn is_behind(&self, session: &Session) -> bool {
        self.seen.0 != session.cvars || self.seen.1 != session.binds
    }

    fn apply(
        &mut self,
        line: &str,
        origin: &Origin,
        session: &mut Session,
    ) -> Result<(), Box<dyn std::error::Error>> {
        for words in parse_line(line)? {
            let Some((value, name)) = words.split_last() else { continue };
            let name = Vec::from_iter(name.iter().map(|it| it.to_lowercase()));
            match &name[..] {
                [bind, _] if bind == "bind" => {}
                [variable] if KEPT.contains(&variable.as_str()) => {}
                [variable] => {
                    return Err(text::unknown("setting", variable, KEPT.iter().copied()).into());
                }
                _ => return Err("expected a setting and its value, or bind KEY \"COMMAND\"".into()),
            }
            commands::run(session, &Statement { words: words.clone(), origin: origin.clone() })?;
            self.chosen.insert(name, value.clone());
        }
        Ok(())
    }

    fn write(&mut self, session: &mut Session) -> Result<(), Problem> {
        let Some(path) = &self.path else { return Ok(()) };
        if self.needs_backup && path.exists() {
            let names = (1..).map(|number| path.with_extension(format!("{number}.bak")));
            let backup =
                names.into_iter().find(|it| !it.exists()).expect("there are endless names");
            let refusal = |error| Origin::file(&backup).problem(format!("cannot write: {error}"));
            std::fs::copy(path, &backup).map_err(refusal)?;
            session.print(format!("the old settings are kept in {}", backup.display()));
        }
        self.needs_backup = false;
        let line = |(name, value): (&Vec<String>, &String)| {
            join(&[&name[..], std::slice::from_ref(value)].concat()) + "\n"
        };
        let body = String::from_iter(self.chosen.iter().map(line));
        text::replace(path, |mut draft| write!(draft, "{HEADING}\n{body}").map(|()| draft))
    }
}

fn values((cvars, binds): &(Cvars, Binds)) -> Values {
    let variables = KEPT.iter().filter_map(|name| cvars::find(name));
    let variables = variables.map(|it| (vec![it.name.to_owned()], it.get(cvars)));
    let binds = binds.iter().map(|(key, it)| (vec!["bind".to_owned(), key.clone()], it.clone()));
    variables.chain(binds).collect()
}
