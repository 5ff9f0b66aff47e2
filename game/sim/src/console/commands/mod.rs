//! Running one statement. The commands are declared in [`table`].

mod debug;
mod help;
mod player;
mod shell;
mod spawn;
mod table;
mod time;
mod weapons;

use std::error::Error;
use std::ops::RangeInclusive;
use std::path::PathBuf;

use engine_core::console::Statement;

use engine_core::Origin;

pub use help::{complete, usages};

use super::controls::HELD;
use super::expect::Expectation;
use super::{Request, Session, cvars};
use table::{MOVES, OTHERS};

/// The one declaration of a command.
struct Command {
    /// Its name, then its arguments.
    usage: &'static str,
    arguments: RangeInclusive<usize>,
    help: &'static str,
    run: fn(&mut Session, &Call) -> Reply,
}

impl Command {
    fn name(&self) -> &'static str {
        self.usage.split(' ').next().unwrap_or_default()
    }

    fn all() -> impl Iterator<Item = &'static Self> {
        MOVES.iter().chain(OTHERS)
    }
}

/// What a script does after a command.
pub enum Outcome {
    Done,
    /// In ticks.
    Wait(u64),
    Expect(Expectation),
    /// It waits for the replay to end.
    Replay,
    Exec(PathBuf),
    Ask(Request),
}

type Reply = Result<Outcome, Box<dyn Error>>;

/// A command's arguments, of which there are as many as it declared.
struct Call<'a> {
    words: &'a [String],
    origin: &'a Origin,
}

impl Call<'_> {
    fn path(&self, index: usize) -> PathBuf {
        self.origin.folder().join(&self.words[index])
    }
}

pub fn run(session: &mut Session, statement: &Statement) -> Reply {
    if is_move(session, statement) {
        match session.is_replaying() {
            true if statement.words[0].starts_with(['+', '-']) => return Ok(Outcome::Done),
            true => return Err("a replay has the controls: stop takes them over".into()),
            // Before it is run, in case it panics.
            false => session.past.add_command(statement),
        }
    }
    carry_out(session, statement)
}

/// Runs a recorded statement again, if it is one that could have been recorded. One that fails did so then too.
pub fn redo(session: &mut Session, statement: &Statement) {
    if is_move(session, statement) {
        let _ = carry_out(session, statement);
    }
}

/// Whether it changes the game in play.
fn is_move(session: &Session, Statement { words, .. }: &Statement) -> bool {
    let name = words[0].to_lowercase();
    match (cvars::find(&name), &words[1..]) {
        (Some(cvar), [value]) => {
            let mut changed = session.cvars.clone();
            cvar.set(&mut changed, value).is_ok() && changed.rules != session.cvars.rules
        }
        _ => name.starts_with(['+', '-']) || MOVES.iter().any(|it| it.name() == name),
    }
}

fn carry_out(session: &mut Session, statement: &Statement) -> Reply {
    let name = statement.words[0].to_lowercase();
    let call = Call { words: &statement.words[1..], origin: &statement.origin };
    let held = name.strip_prefix(['+', '-']).and_then(|rest| HELD.iter().find(|it| it.0 == rest));

    if let Some(command) = Command::all().find(|command| command.name() == name) {
        if !command.arguments.contains(&call.words.len()) {
            return Err(format!("usage: {}", command.usage).into());
        }
        return (command.run)(session, &call);
    }
    match (held, cvars::find(&name), call.words) {
        (Some((control, _)), _, []) => session.controls.hold(control, name.starts_with('+')),
        (Some(_), _, _) => return Err(format!("{name} takes no arguments").into()),
        (_, Some(cvar), []) => session.print(help::describe_cvar(cvar, &session.cvars)),
        (_, Some(cvar), [value]) => {
            cvar.set(&mut session.cvars, value)?;
            session.apply_rules();
        }
        (_, Some(_), _) => return Err(format!("{name} takes one value").into()),
        _ => check_name(&name)?,
    }
    Ok(Outcome::Done)
}

/// Refuses a word that names no command, variable or control.
fn check_name(name: &str) -> Result<(), String> {
    let names = help::names();
    let is_known = names.iter().any(|known| known == name);
    is_known.then_some(()).ok_or_else(|| ai::unknown("command", name, &names))
}
