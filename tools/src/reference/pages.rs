//! The reference pages of the manual.

use game_sim::entity::{ClassInfo, Key, Port};
use game_sim::{Content, Cvars, NPC_PREFIX, Registry};

use super::data;
use super::markdown::{NOTICE, code, table};

/// Each page's name under `docs/`, and its Markdown.
pub fn pages(registry: &Registry, content: &Content) -> Vec<(&'static str, String)> {
    vec![
        ("commands.md", commands(registry)),
        ("entities.md", entities(content)),
        ("data.md", data::page(content)),
    ]
}

fn entities(content: &Content) -> String {
    let mut page = format!(
        "# Entities\n\n{NOTICE}\n\n[Maps](maps.md) explains keys, inputs and outputs. `help CLASS` in the console prints the same.\n"
    );
    let classes = Vec::from_iter(content.classes());
    let sharing =
        |shared: &'static str| classes.iter().filter(move |(_, class)| class.name == shared);
    for (name, class) in classes.iter().filter(|(name, class)| name == class.name) {
        page += &format!("\n## {name}\n\n{}\n{}", class.help, members(class, class.all_inputs()));
    }
    if let Some((_, class)) = sharing("weapon_*").next() {
        let names = Vec::from_iter(sharing("weapon_*").map(|(name, _)| code(name))).join(", ");
        page += &format!(
            "\n## Weapons\n\n{names}. {}\n{}",
            class.help,
            members(class, class.all_inputs())
        );
    }
    if let Some((_, class)) = sharing("item_*").next() {
        let items = sharing("item_*")
            .map(|(name, _)| [code(name), content.describe(name).unwrap_or_default().0.to_owned()]);
        page += &format!("\n## Items\n\n{}\n{}", class.help, table(["Class", "What it is"], items));
        page += &members(class, class.all_inputs());
    }
    if let Some((_, class)) = sharing("npc_*").next() {
        let npcs = content
            .npcs
            .archetypes()
            .map(|npc| [code(&format!("{NPC_PREFIX}{}", npc.name)), npc.help.clone()]);
        page += &format!("\n## NPCs\n{}", table(["Class", "What it is"], npcs));
        page += &members(class, content.npc_inputs().iter().copied());
        page += "\nEach number among [the stats](data.md#stats) is a key too.\n";
    }
    page
}

fn commands(registry: &Registry) -> String {
    let commands = registry
        .commands()
        .into_iter()
        .map(|command| [code(command.usage), command.help.to_owned()]);
    let buttons = registry
        .buttons()
        .map(|button| [code(&format!("+{}", button.name)), button.help.to_owned()]);
    let quantities = registry
        .quantities()
        .iter()
        .map(|quantity| [code(quantity.usage), quantity.help.to_owned()]);
    let mut variables = Vec::from_iter(registry.cvars().iter().map(|cvar| {
        [code(cvar.name()), cvar.get(&Cvars::default()), cvar.range(), cvar.help().to_owned()]
    }));
    variables.sort();
    format!(
        "# Commands and variables\n\n{NOTICE}\n\n[Console](console.md) explains the language. `help` there prints the same.\n\n\
         ## Commands\n\nOne that starts with `+` is held until its `-` form.\n{}\n## Variables\n{}\n## Quantities\n\nThese are what [`expect`](console.md#expect) tests.\n{}",
        table(["Command", "Effect"], commands.chain(buttons)),
        table(["Variable", "Default", "Range", "Effect"], variables),
        table(["Quantity", "Value"], quantities),
    )
}

/// A class's keys, inputs and outputs.
fn members(class: &ClassInfo, inputs: impl Iterator<Item = Port>) -> String {
    let key = |it: &Key| [code(it.name), "key".to_owned(), it.default.to_owned(), it.describe()];
    let port = |kind: &'static str| {
        move |it: Port| [code(it.usage), kind.to_owned(), String::new(), it.help.to_owned()]
    };
    let rows = class
        .keys
        .iter()
        .map(key)
        .chain(inputs.map(port("input")))
        .chain(class.outputs.iter().copied().map(port("output")));
    table(["Name", "Is", "Default", "Meaning"], rows)
}
