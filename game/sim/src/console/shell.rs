//! Commands about maps, saves, scripts and keys.

use engine_core::console::{is_key_name, join, parse_line};

use crate::session::{Arguments, Destination, Expectation, Outcome, Reply, Session};

pub fn map(session: &mut Session, arguments: &Arguments) -> Reply {
    if session.defers_loading() {
        session.destination =
            Some(Destination::Map(arguments.words[0].clone(), arguments.origin.folder().into()));
        return Ok(Outcome::Wait(1));
    }
    session.load_map(&arguments.words[0], arguments.origin.folder())?;
    Ok(Outcome::Done)
}

pub fn restart(session: &mut Session, _: &Arguments) -> Reply {
    session.restart()?;
    Ok(Outcome::Done)
}

pub fn save(session: &mut Session, arguments: &Arguments) -> Reply {
    if session.works_in_background {
        session.begin_saving(session.save_path(&arguments.words[0])?, false)?;
        return Ok(Outcome::Done);
    }
    let path = session.save_game(&arguments.words[0])?;
    session.print(format!("saved {}", path.display()));
    Ok(Outcome::Done)
}

pub fn load(session: &mut Session, arguments: &Arguments) -> Reply {
    if session.defers_loading() {
        session.destination = Some(Destination::Save(arguments.words[0].clone()));
        return Ok(Outcome::Wait(1));
    }
    session.load_game(&arguments.words[0])?;
    Ok(Outcome::Done)
}

pub fn exec(session: &mut Session, arguments: &Arguments) -> Reply {
    let beside = arguments.path(0);
    let users = session.user_dir().map(|folder| folder.join(&arguments.words[0]));
    let candidates = [beside.clone()].into_iter().chain(users);
    let found = candidates
        .flat_map(|path| [path.clone(), path.with_added_extension("cfg")])
        .find(|path| path.is_file());
    Ok(Outcome::Exec(found.unwrap_or(beside)))
}

pub fn expect(session: &mut Session, arguments: &Arguments) -> Reply {
    let expectation = Expectation::parse(arguments.words, session.registry().quantities())?;
    session.ensure_world()?;
    Ok(Outcome::Expect(expectation))
}

pub fn echo(session: &mut Session, arguments: &Arguments) -> Reply {
    session.print(arguments.words.join(" "));
    Ok(Outcome::Done)
}

pub fn bind(session: &mut Session, arguments: &Arguments) -> Reply {
    let key = arguments.words[0].to_lowercase();
    if !is_key_name(&key) {
        return Err(
            ai::unknown("key", &key, engine_core::console::NAMED_KEYS.iter().copied()).into()
        );
    }
    let command = match &arguments.words[1..] {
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
        session.registry().check_first_word(&words[0].to_lowercase())?;
    }
    session.binds.insert(key, command);
    Ok(Outcome::Done)
}
