//! Commands about maps, saves, scripts and keys.

use engine_core::console::{is_key_name, join, parse_line};

use super::{Call, Expectation, Outcome, Reply, Session};

pub fn map(session: &mut Session, call: &Call) -> Reply {
    session.load_map(&call.words[0], call.origin.folder())?;
    Ok(Outcome::Done)
}

pub fn restart(session: &mut Session, _: &Call) -> Reply {
    session.restart()?;
    Ok(Outcome::Done)
}

pub fn save(session: &mut Session, call: &Call) -> Reply {
    let path = session.save_game(&call.words[0])?;
    session.print(format!("saved {}", path.display()));
    Ok(Outcome::Done)
}

pub fn load(session: &mut Session, call: &Call) -> Reply {
    session.load_game(&call.words[0])?;
    Ok(Outcome::Done)
}

pub fn exec(session: &mut Session, call: &Call) -> Reply {
    let beside = call.path(0);
    let users = session.user_dir().map(|folder| folder.join(&call.words[0]));
    let candidates = [beside.clone()].into_iter().chain(users);
    let found = candidates
        .flat_map(|path| [path.clone(), path.with_added_extension("cfg")])
        .find(|it| it.is_file());
    Ok(Outcome::Exec(found.unwrap_or(beside)))
}

pub fn expect(session: &mut Session, call: &Call) -> Reply {
    let expectation = Expectation::parse(call.words)?;
    session.ensure_world()?;
    Ok(Outcome::Expect(expectation))
}

pub fn echo(session: &mut Session, call: &Call) -> Reply {
    session.print(call.words.join(" "));
    Ok(Outcome::Done)
}

pub fn bind(session: &mut Session, call: &Call) -> Reply {
    let key = call.words[0].to_lowercase();
    if !is_key_name(&key) {
        return Err(
            ai::unknown("key", &key, engine_core::console::NAMED_KEYS.iter().copied()).into()
        );
    }
    let command = match &call.words[1..] {
        [] => {
            let bound = session.binding(&key).unwrap_or_default().to_owned();
            session.print(join(&["bind".to_owned(), key, bound]));
            return Ok(Outcome::Done);
        }
        // One word is a whole command line, which may hold several commands.
        [line] => line.clone(),
        words => join(words),
    };
    for words in parse_line(&command)? {
        super::check_name(&words[0].to_lowercase())?;
    }
    session.binds.insert(key, command);
    Ok(Outcome::Done)
}
