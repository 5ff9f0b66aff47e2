//! Help and completion, made from the declarations of commands, variables and classes.

use engine_core::text;

use crate::entity::Port;
use crate::session::{Arguments, Outcome, Reply, Session};
use crate::world::npc_key_default;

struct Topic {
    name: String,
    summary: String,
    details: Vec<String>,
}

pub fn help(session: &mut Session, arguments: &Arguments) -> Reply {
    let topics = topics(session);
    let Some(name) = arguments.words.first().map(|word| word.to_lowercase()) else {
        for topic in topics {
            session.print(topic.summary);
        }
        return Ok(Outcome::Done);
    };
    let unknown = || ai::unknown("name", &name, topics.iter().map(|topic| topic.name.as_str()));
    let topic = topics.iter().find(|topic| topic.name == name).ok_or_else(unknown)?;
    session.print(&topic.summary);
    for line in &topic.details {
        session.print(format!("    {line}"));
    }
    Ok(Outcome::Done)
}

pub fn find(session: &mut Session, arguments: &Arguments) -> Reply {
    let wanted = arguments.words[0].to_lowercase();
    let mut found = topics(session);
    found.retain(|topic| topic.summary.to_lowercase().contains(&wanted));
    if found.is_empty() {
        session.print(format!("nothing mentions {}", text::quote(&wanted)));
    }
    for topic in found {
        session.print(topic.summary);
    }
    Ok(Outcome::Done)
}

/// Every way to finish the last word of `line`, each as the whole line.
pub fn complete(line: &str, session: &Session) -> Vec<String> {
    let registry = session.registry();
    let content = session.content();
    let start = line.rfind([' ', ';']).map_or(0, |gap| gap + 1);
    let (before, word) = line.split_at(start);

    let mut candidates = match before.rsplit(';').next().unwrap_or_default().trim() {
        "" => registry.first_words(),
        "spawn" => content.class_names(),
        "give" => content.weapons.keys().chain(content.grenades.keys()).cloned().collect(),
        "help" => registry.first_words().into_iter().chain(content.class_names()).collect(),
        _ => Vec::new(),
    };
    candidates.sort();
    let matching = candidates.into_iter().filter(|name| name.starts_with(&word.to_lowercase()));
    matching.map(|name| format!("{before}{name}")).collect()
}

fn summary(usage: &str, help: &str) -> String {
    format!("{usage:<22} {help}")
}

fn topics(session: &Session) -> Vec<Topic> {
    let registry = session.registry();
    let content = session.content();
    let mut topics = Vec::new();
    let mut add = |name: &str, summary, details| {
        topics.push(Topic { name: name.to_owned(), summary, details })
    };
    for command in registry.commands() {
        let details = match command.name() {
            "expect" => registry
                .quantities()
                .iter()
                .map(|quantity| summary(quantity.usage, quantity.help))
                .collect(),
            "ent_fire" => content.npc_inputs().iter().copied().map(describe_port).collect(),
            _ => Vec::new(),
        };
        add(command.name(), summary(command.usage, command.help), details);
    }
    for button in registry.buttons() {
        let name = format!("+{}", button.name);
        add(&name, summary(&name, button.help), Vec::new());
    }
    for cvar in registry.cvars() {
        add(cvar.name(), cvar.describe(session.cvars()), Vec::new());
    }
    for (name, class) in content.classes() {
        let archetype = content.archetype(&name);
        let mut details = Vec::new();
        for key in class.keys {
            let default =
                archetype.map_or(key.default.to_owned(), |npc| npc_key_default(*key, npc, content));
            details.push(describe_key(key.name, default, &key.describe()));
        }
        for stat in archetype.iter().flat_map(|npc| npc.definition.numbers()) {
            details.push(describe_key(stat.name, stat.value, stat.help));
        }
        details.extend(class.all_inputs().chain(class.outputs.iter().copied()).map(describe_port));
        add(&name, summary(&name, content.describe(&name).unwrap_or_default().0), details);
    }
    topics
}

fn describe_port(port: Port) -> String {
    summary(port.usage, port.help)
}

fn describe_key(name: &str, default: impl std::fmt::Display, help: &str) -> String {
    summary(&format!("{name} \"{default}\""), help)
}
