//! Help and completion, made from the declarations of commands, variables and classes.

use engine_core::console::Cvar;
use engine_core::text;

use super::{COMMANDS, Call, Outcome, Reply, Session};
use crate::console::Cvars;
use crate::console::controls::HELD;
use crate::console::cvars::CVARS;
use crate::console::expect::QUANTITIES;
use crate::entities::{class_names, classes};

struct Topic {
    name: String,
    summary: String,
    details: Vec<String>,
}

pub fn help(session: &mut Session, call: &Call) -> Reply {
    let topics = topics(&session.cvars);
    let Some(name) = call.words.first().map(|word| word.to_lowercase()) else {
        topics.into_iter().for_each(|topic| session.print(topic.summary));
        return Ok(Outcome::Done);
    };
    let unknown = || text::unknown("name", &name, topics.iter().map(|it| it.name.as_str()));
    let topic = topics.iter().find(|topic| topic.name == name).ok_or_else(unknown)?;
    session.print(&topic.summary);
    topic.details.iter().for_each(|line| session.print(format!("    {line}")));
    Ok(Outcome::Done)
}

pub fn find(session: &mut Session, call: &Call) -> Reply {
    let wanted = call.words[0].to_lowercase();
    let mut found = topics(&session.cvars);
    found.retain(|topic| topic.summary.to_lowercase().contains(&wanted));
    if found.is_empty() {
        session.print(format!("nothing mentions {}", text::quote(&wanted)));
    }
    found.into_iter().for_each(|topic| session.print(topic.summary));
    Ok(Outcome::Done)
}

/// Every way to finish the last word of `line`, each as the whole line.
pub fn complete(line: &str) -> Vec<String> {
    let start = line.rfind([' ', ';']).map_or(0, |gap| gap + 1);
    let (before, word) = line.split_at(start);
    let classes = || class_names().map(str::to_owned);
    let mut candidates = match before.rsplit(';').next().unwrap_or_default().trim() {
        "" => names(),
        "spawn" => classes().collect(),
        "help" => names().into_iter().chain(classes()).collect(),
        _ => Vec::new(),
    };
    candidates.sort();
    let matching = candidates.into_iter().filter(|name| name.starts_with(&word.to_lowercase()));
    matching.map(|name| format!("{before}{name}")).collect()
}

/// Every word that can begin a command.
pub fn names() -> Vec<String> {
    let plain = COMMANDS.iter().map(|it| it.name()).chain(CVARS.iter().map(|it| it.name));
    let held = HELD.iter().flat_map(|(name, _)| [format!("+{name}"), format!("-{name}")]);
    plain.map(str::to_owned).chain(held).collect()
}

pub fn describe_cvar(cvar: &Cvar<Cvars>, values: &Cvars) -> String {
    summary(&format!("{} {}", cvar.name, cvar.get(values)), cvar.help)
}

fn summary(usage: &str, help: &str) -> String {
    format!("{usage:<22} {help}")
}

fn topics(values: &Cvars) -> Vec<Topic> {
    let topic = |name: &str, summary, details| Topic { name: name.to_owned(), summary, details };
    let commands = COMMANDS.iter().map(|command| {
        let quantities = QUANTITIES.iter().filter(|_| command.name() == "expect");
        let details = quantities.map(|it| summary(it.usage, it.help)).collect();
        topic(command.name(), summary(command.usage, command.help), details)
    });
    let held = HELD.iter().map(|(name, help)| {
        let name = format!("+{name}");
        topic(&name, summary(&name, help), Vec::new())
    });
    let cvars = CVARS.iter().map(|cvar| topic(cvar.name, describe_cvar(cvar, values), Vec::new()));
    let classes = classes().map(|class| {
        let keys = class
            .keys
            .iter()
            .map(|key| summary(&format!("{} \"{}\"", key.name, key.default), key.help));
        topic(class.name, summary(class.name, class.help), keys.collect())
    });
    commands.chain(held).chain(cvars).chain(classes).collect()
}
