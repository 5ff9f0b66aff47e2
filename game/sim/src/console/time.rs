//! Commands that step, turn back, record and replay.

use std::path::PathBuf;

use engine_core::text;

use crate::session::{Arguments, Outcome, Reply, Request, Session};
use crate::time::{TICK, TICK_RATE, ticks};

/// The most ticks in one `step`, during which the window draws nothing.
const MAX_STEP: u64 = 600 * TICK_RATE as u64;

pub fn step(_: &mut Session, arguments: &Arguments) -> Reply {
    match arguments.words.first().map_or(Ok(1), |word| whole_number(word))? {
        ticks @ 0..=MAX_STEP => Ok(Outcome::Ask(Request::Step(ticks))),
        _ => Err(format!("a step is at most {MAX_STEP} ticks").into()),
    }
}

pub fn seek(_: &mut Session, arguments: &Arguments) -> Reply {
    Ok(Outcome::Ask(Request::Seek(whole_number(&arguments.words[0])?)))
}

pub fn rewind(session: &mut Session, arguments: &Arguments) -> Reply {
    let wanted = ticks(&arguments.words[0])?;
    let now = session.ensure_world()?.ticks();
    let held = session.history().map_or(wanted, |history| now - history.start());
    if wanted > held {
        session.warn(format!("warning: the history goes back only {:.1} s", held as f32 * TICK));
    }
    Ok(match wanted.min(held) {
        0 => Outcome::Done,
        ticks => Outcome::Ask(Request::Seek(now.saturating_sub(ticks))),
    })
}

pub fn record(session: &mut Session, arguments: &Arguments) -> Reply {
    session.start_recording(arguments.path(0))?;
    Ok(Outcome::Done)
}

pub fn replay(session: &mut Session, arguments: &Arguments) -> Reply {
    session.stop_recording()?;
    session.start_replay(&arguments.path(0))?;
    Ok(Outcome::Replay)
}

pub fn stop(session: &mut Session, _: &Arguments) -> Reply {
    if !session.stop_replay() {
        session.stop_recording()?;
    }
    Ok(Outcome::Done)
}

pub fn scenario(session: &mut Session, arguments: &Arguments) -> Reply {
    let path = match arguments.words {
        [] => unused_scenario(session).ok_or("there is no user folder: name a file")?,
        _ if arguments.path(0).extension().is_some_and(|extension| extension == "cfg") => {
            arguments.path(0)
        }
        _ => arguments.path(0).with_added_extension("cfg"),
    };
    session.write_scenario(&path)?;
    session.print(format!("wrote {}", path.display()));
    Ok(Outcome::Done)
}

fn unused_scenario(session: &Session) -> Option<PathBuf> {
    let folder = session.user_dir()?.join("scenarios");
    let mut paths = (1..).map(|number| folder.join(format!("moment_{number}.cfg")));
    paths.find(|path| !path.exists() && !path.with_extension("replay").exists())
}

fn whole_number(word: &str) -> Result<u64, String> {
    word.parse()
        .map_err(|_| format!("expected a whole number of ticks, found {}", text::quote(word)))
}
