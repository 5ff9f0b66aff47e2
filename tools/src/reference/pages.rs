//! The reference pages of the manual.

use engine_core::console::Setting;
use game_sim::{Class, Content, Cvars};
use game_sim::entity::{Key, Port};

const NOTICE: &str =
    "<!-- Made by `cargo tools reference` from the declarations. Edit those, not this. -->";

impl Content {
    /// Each page's name under `docs/`, and its Markdown.
    pub fn reference_pages(&self) -> [(&'static str, String); 2] {
        [("commands.md", commands()), ("entities.md", self.entities())]
    }

    fn entities(&self) -> String {
        let mut page = format!(
            "# Entities\n\n{NOTICE}\n\n[Maps](maps.md) explains keys, inputs and outputs. `help CLASS` in the console prints the same.\n"
        );
        for class in CLASSES {
            page += &format!(
                "\n## {}\n\n{}\n{}",
                class.name,
                class.help,
                members(class, class.all_inputs())
            );
        }
        let weapons =
            Vec::from_iter(self.weapons.keys().map(|it| format!("`{WEAPON_PREFIX}{it}`")))
                .join(", ");
        page += &format!(
            "\n## Weapons\n\n{weapons}. {}\n{}",
            WEAPON.help,
            members(&WEAPON, WEAPON.all_inputs())
        );

        let classes = self
            .npcs
            .archetypes()
            .map(|it| [code(&format!("{NPC_PREFIX}{}", it.name)), it.help.clone()]);
        page += &format!("\n## NPCs\n{}", table(["Class", "What it is"], classes));
        page += &members(&npcs::CLASS, INPUTS.iter().map(|it| it.port));
        let defaults = ai::NpcDefinition::default();
        let numbers =
            defaults.numbers().map(|it| [code(it.name), it.value.to_string(), it.help.to_owned()]);
        page += "\nEach of these is a key too, and an archetype's [override](npc-data.md#archetypes). A class may have other defaults.\n";
        page + &table(["Number", "Default", "Meaning"], numbers)
    }
}

fn commands() -> String {
    let [commands, quantities] =
        usages().map(|list| list.into_iter().map(|(usage, help)| [code(&usage), help.to_owned()]));
    let mut variables = Vec::from_iter(CVARS.iter().map(|it| {
        let range = match &it.setting {
            Setting::Switch(_) => "0 or 1".to_owned(),
            Setting::Choice(.., last) => format!("0 to {last}"),
            Setting::Number(_, range) => format!("{} to {}", range.start(), range.end()),
        };
        [code(it.name), it.get(&Cvars::default()), range, it.help.to_owned()]
    }));
    variables.sort();
    format!(
        "# Commands and variables\n\n{NOTICE}\n\n[Console](console.md) explains the language. `help` there prints the same.\n\n\
         ## Commands\n\nOne that starts with `+` is held until its `-` form.\n{}\n## Variables\n{}\n## Quantities\n\nThese are what [`expect`](console.md#expect) tests.\n{}",
        table(["Command", "Effect"], commands),
        table(["Variable", "Default", "Range", "Effect"], variables),
        table(["Quantity", "Value"], quantities),
    )
}

/// A class's keys, inputs and outputs.
fn members(class: &Class, inputs: impl Iterator<Item = Port>) -> String {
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

/// With a blank line before it; or nothing, if it has no rows.
fn table<const N: usize>(
    headings: [&str; N],
    rows: impl IntoIterator<Item = [String; N]>,
) -> String {
    let line = |cells: [String; N]| {
        format!("| {} |\n", cells.map(|it| it.replace('|', "\\|").replace('\n', " ")).join(" | "))
    };
    match String::from_iter(rows.into_iter().map(line)) {
        body if body.is_empty() => body,
        body => format!("\n{}|{}\n{body}", line(headings.map(str::to_owned)), "---|".repeat(N)),
    }
}

fn code(text: &str) -> String {
    format!("`{text}`")
}
