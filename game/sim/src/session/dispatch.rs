//! Running one statement of the console's language.

use std::error::Error;
use std::path::PathBuf;

use engine_core::Origin;
use engine_core::console::Statement;

use super::{Expectation, Session};

/// The one declaration of a console command.
#[derive(Clone, Copy)]
pub struct Command {
    /// Its name, then its arguments, as in `give WEAPON`.
    pub usage: &'static str,
    /// The fewest and the most arguments that it takes.
    pub arguments: [usize; 2],
    /// What it does, in a sentence.
    pub help: &'static str,
    /// Runs the command. An error is reported with the file and the line of the statement.
    pub run: fn(&mut Session, &Arguments) -> Reply,
}

impl Command {
    /// The first word of its usage.
    pub fn name(&self) -> &'static str {
        self.usage.split(' ').next().unwrap_or_default()
    }
}

/// What a script does after a command.
#[non_exhaustive]
pub enum Outcome {
    /// The script goes on.
    Done,
    /// The script waits for this many ticks.
    Wait(u64),
    /// The script waits until this has passed or failed.
    Expect(Expectation),
    /// The script waits for the replay to end.
    Replay,
    /// The script waits until it is in a host's game.
    Join,
    /// The script runs this file first.
    Exec(PathBuf),
    /// The script asks the program for something.
    Ask(Request),
}

/// What a command returns.
pub type Reply = Result<Outcome, Box<dyn Error>>;

/// What a command is given.
#[non_exhaustive]
pub struct Arguments<'a> {
    /// The words after its name, of which there are as many as it declared.
    pub words: &'a [String],
    /// Where the statement is written.
    pub origin: &'a Origin,
}

impl Arguments<'_> {
    /// One of the words, as a path from the folder of its script.
    pub fn path(&self, index: usize) -> PathBuf {
        self.origin.folder().join(&self.words[index])
    }
}

/// A command that only the program around the simulation can carry out.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Request {
    /// Write the picture to this PNG file.
    Screenshot(PathBuf),
    /// Open or close the console.
    ToggleConsole,
    /// Stop or resume time in the window.
    Pause,
    /// Stop time in the window, and run this many ticks.
    Step(u64),
    /// Call [`Session::seek`] with this tick.
    Seek(u64),
    /// Show the inspector and stop time; or undo both.
    Inspect,
    /// Call [`Session::refresh`], and read again whatever else is in use.
    Refresh,
    /// Open this page of the menu, or its first.
    Menu(Option<String>),
    /// End the program.
    Quit,
}

impl Session {
    /// Runs a statement, and records it if it changes the game in play.
    pub(crate) fn execute(&mut self, statement: &Statement) -> Reply {
        let is_recorded = is_recorded(self, statement);
        if is_recorded {
            if !self.is_replaying() {
                // Before it is run, in case it panics.
                self.timeline.add_command(statement);
            } else if statement.words[0].starts_with(['+', '-']) {
                return Ok(Outcome::Done);
            } else {
                return Err("a replay has the controls: stop takes them over".into());
            }
        }
        let reply = run_statement(self, statement);
        // It might not fail in a replay.
        if is_recorded && self.coop.is_guest && reply.is_err() {
            self.timeline.take_back();
        }
        reply
    }
}

/// Runs a recorded statement again, if it is one that could have been recorded. One that fails did so then too.
pub(super) fn redo(session: &mut Session, statement: &Statement) {
    if is_recorded(session, statement) {
        let _ = run_statement(session, statement);
    }
}

fn is_recorded(session: &Session, Statement { words, .. }: &Statement) -> bool {
    let name = words[0].to_lowercase();
    if let (Some(cvar), [value]) = (session.registry.find_cvar(&name), &words[1..]) {
        let mut changed = session.cvars.clone();
        return cvar.set(&mut changed, value).is_ok() && changed.rules != session.cvars.rules;
    }
    let mut commands = session.registry.commands.iter();
    name.starts_with(['+', '-'])
        || commands.any(|(command, is_recorded)| *is_recorded && command.name() == name)
}

fn run_statement(session: &mut Session, statement: &Statement) -> Reply {
    let name = statement.words[0].to_lowercase();
    let words = &statement.words[1..];
    let registry = &session.registry;
    let button = name
        .strip_prefix(['+', '-'])
        .and_then(|rest| registry.buttons().find(|button| button.name == rest));

    if let Some(&(command, _)) =
        registry.commands.iter().find(|(command, _)| command.name() == name)
    {
        let [fewest, most] = command.arguments;
        if !(fewest..=most).contains(&words.len()) {
            return Err(format!("usage: {}", command.usage).into());
        }
        return (command.run)(session, &Arguments { words, origin: &statement.origin });
    } else if let Some(button) = button {
        if !words.is_empty() {
            return Err(format!("{name} takes no arguments").into());
        }
        session.controls.hold(button.name, name.starts_with('+'));
    } else if let Some(cvar) = registry.find_cvar(&name) {
        match words {
            [] => session.print(cvar.describe(&session.cvars)),
            [value] => {
                let languages = || session.content.languages.codes();
                if name == "language" && !languages().any(|code| code.eq_ignore_ascii_case(value)) {
                    return Err(ai::unknown("language", value, languages()).into());
                }
                let mut changed = session.cvars.clone();
                cvar.set(&mut changed, value)?;
                if changed.rules != session.cvars.rules {
                    session.claim_world().map_err(|problem| problem.cause)?;
                }
                session.cvars = changed;
                session.apply_rules();
            }
            _ => return Err(format!("{name} takes one value").into()),
        }
    } else {
        registry.check_first_word(&name)?;
    }
    Ok(Outcome::Done)
}
