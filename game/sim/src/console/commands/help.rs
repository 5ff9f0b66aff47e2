//! Help and completion, made from the declarations of commands, variables and classes.

use ai::Archetype;
use engine_core::console::Cvar;
use engine_core::text;

use super::{Call, Command, Outcome, Reply, Session};
use crate::console::Cvars;
use crate::console::controls::HELD;
use crate::console::cvars::CVARS;
use crate::console::expect::QUANTITIES;
use crate::content::{NPC_PREFIX, WEAPON_PREFIX};
use crate::entities::{CLASSES, Class, Port, WEAPON};
use crate::world::INPUTS;
use crate::{Content, npcs};

struct Topic {
    name: String,
    summary: String,
    details: Vec<String>,
}

pub fn help(session: &mut Session, call: &Call) -> Reply {
    let topics = topics(&session.cvars, session.content());
    let Some(name) = call.words.first().map(|word| word.to_lowercase()) else {
        topics.into_iter().for_each(|topic| session.print(topic.summary));
        return Ok(Outcome::Done);
    };
    let unknown = || ai::unknown("name", &name, topics.iter().map(|it| it.name.as_str()));
    let topic = topics.iter().find(|topic| topic.name == name).ok_or_else(unknown)?;
    session.print(&topic.summary);
    topic.details.iter().for_each(|line| session.print(format!("    {line}")));
    Ok(Outcome::Done)
}

pub fn find(session: &mut Session, call: &Call) -> Reply {
    let wanted = call.words[0].to_lowercase();
    let mut found = topics(&session.cvars, session.content());
    found.retain(|topic| topic.summary.to_lowercase().contains(&wanted));
    if found.is_empty() {
        session.print(format!("nothing mentions {}", text::quote(&wanted)));
    }
    found.into_iter().for_each(|topic| session.print(topic.summary));
    Ok(Outcome::Done)
}

/// Every way to finish the last word of `line`, each as the whole line.
pub fn complete(line: &str, content: &Content) -> Vec<String> {
    let start = line.rfind([' ', ';']).map_or(0, |gap| gap + 1);
    let (before, word) = line.split_at(start);

    let mut candidates = match before.rsplit(';').next().unwrap_or_default().trim() {
        "" => names(),
        "spawn" => content.class_names(),
        "give" => content.weapons.keys().cloned().collect(),
        "help" => names().into_iter().chain(content.class_names()).collect(),
        _ => Vec::new(),
    };
    candidates.sort();
    let matching = candidates.into_iter().filter(|name| name.starts_with(&word.to_lowercase()));
    matching.map(|name| format!("{before}{name}")).collect()
}

/// Every word that can begin a command.
pub fn names() -> Vec<String> {
    let plain = Command::all().map(|it| it.name()).chain(CVARS.iter().map(|it| it.name));
    let held = HELD.iter().flat_map(|(name, _)| [format!("+{name}"), format!("-{name}")]);
    plain.map(str::to_owned).chain(held).collect()
}

pub fn describe_cvar(cvar: &Cvar<Cvars>, values: &Cvars) -> String {
    summary(&format!("{} {}", cvar.name, cvar.get(values)), cvar.help)
}

fn summary(usage: &str, help: &str) -> String {
    format!("{usage:<22} {help}")
}

fn topics(values: &Cvars, content: &Content) -> Vec<Topic> {
    let topic = |name: &str, summary, details| Topic { name: name.to_owned(), summary, details };
    let mut commands = Vec::from_iter(Command::all());
    commands.sort_by_key(|it| it.name());
    let commands = commands.into_iter().map(|command| {
        let details = match command.name() {
            "expect" => QUANTITIES.iter().map(|it| summary(it.usage, it.help)).collect(),
            "ent_fire" => INPUTS.iter().map(|it| describe_port(it.port)).collect(),
            _ => Vec::new(),
        };
        topic(command.name(), summary(command.usage, command.help), details)
    });
    let held = HELD.iter().map(|(name, help)| {
        let name = format!("+{name}");
        topic(&name, summary(&name, help), Vec::new())
    });
    let cvars = CVARS.iter().map(|cvar| topic(cvar.name, describe_cvar(cvar, values), Vec::new()));
    let describe = |name: &str, class: &Class| {
        let keys =
            class.keys.iter().map(|key| describe_key(key.name, key.default, &key.describe()));
        let ports = class.all_inputs().chain(class.outputs.iter().copied()).map(describe_port);
        topic(name, summary(name, class.help), keys.chain(ports).collect())
    };
    let weapons =
        content.weapons.keys().map(|it| describe(&format!("{WEAPON_PREFIX}{it}"), &WEAPON));
    let classes = CLASSES.iter().map(|class| describe(class.name, class)).chain(weapons);
    let npcs = content.npcs.archetypes().map(|archetype| {
        let name = format!("{NPC_PREFIX}{}", archetype.name);
        topic(&name, summary(&name, &archetype.help), npc_keys(archetype))
    });
    commands.chain(held).chain(cvars).chain(classes).chain(npcs).collect()
}

/// The usage and the help of each command, held ones last; and of each quantity that `expect` takes.
pub fn usages() -> [Vec<(String, &'static str)>; 2] {
    let mut commands = Vec::from_iter(Command::all().map(|it| (it.usage.to_owned(), it.help)));
    commands.sort();
    commands.extend(HELD.iter().map(|(name, help)| (format!("+{name}"), *help)));
    [commands, QUANTITIES.iter().map(|it| (it.usage.to_owned(), it.help)).collect()]
}

fn describe_port(port: Port) -> String {
    summary(port.usage, port.help)
}

fn describe_key(name: &str, default: impl std::fmt::Display, help: &str) -> String {
    summary(&format!("{name} \"{default}\""), help)
}

fn npc_keys(archetype: &Archetype) -> Vec<String> {
    let keys = npcs::CLASS
        .keys
        .iter()
        .map(|key| describe_key(key.name, npcs::default_of(*key, archetype), key.help));
    let numbers = archetype.definition.numbers();
    let outputs = npcs::CLASS.outputs.iter().copied().map(describe_port);
    keys.chain(numbers.map(|it| describe_key(it.name, it.value, it.help))).chain(outputs).collect()
}
