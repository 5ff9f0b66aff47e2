//! The entities as an FGD, in the dialect that TrenchBroom reads.

use ai::Archetype;
use engine_core::units::UNITS_PER_METRE;
use game_sim::entity::{ClassInfo, Form, Key, Kind, ORIGIN};
use game_sim::{Content, npc_key_default};

/// The editor's colour for a class, by the start of its name.
const COLOURS: [(&str, &str); 8] = [
    ("npc_", "230 70 50"),
    ("item_", "70 200 90"),
    ("weapon_", "70 200 90"),
    ("light", "255 220 90"),
    ("trigger_", "240 150 40"),
    ("func_", "60 140 230"),
    ("encounter_", "200 70 200"),
    ("", "150 160 175"),
];
/// Boxes, in map units. What stands on the floor has its origin there.
const PERSON: &str = "-16 -16 0, 16 16 56";
const THING: &str = "-12 -12 0, 12 12 24";
const MARK: &str = "-8 -8 -8, 8 8 8";
const DIFFICULTIES: [(u32, &str); 3] =
    [(256, "not on easy"), (512, "not on normal"), (1024, "not on hard")];

/// One class, as the editor shows it.
struct Entry<'a> {
    content: &'a Content,
    class: &'a ClassInfo,
    name: String,
    archetype: Option<&'a Archetype>,
}

/// Every class that a map can hold, this game's own NPCs and weapons included.
pub fn fgd(content: &Content) -> String {
    let mut text =
        "// Made by `cargo tools trenchbroom`. Run that again after adding a class.\n".to_owned();
    for (name, class) in content.classes() {
        // The editor makes groups itself, and an FGD's names cannot be quoted.
        let is_word = name.chars().all(|letter| letter.is_alphanumeric() || "_-.".contains(letter));
        if is_word && name != "func_group" {
            let archetype = content.archetype(&name);
            text += "\n";
            text += &Entry { content, class, name, archetype }.definition();
        }
    }
    text
}

impl Entry<'_> {
    fn definition(&self) -> String {
        let Self { class, name, .. } = self;
        let is_point = match class.form {
            Form::PointOrVolume => !name.contains("trigger"),
            form => form.can_be_point(),
        };
        let colour = COLOURS
            .iter()
            .find(|(prefix, _)| name.starts_with(prefix))
            .map_or("", |(_, colour)| colour);
        let kind = if is_point {
            format!("@PointClass size({}){}", self.size(), self.model())
        } else {
            "@SolidClass".to_owned()
        };

        let inputs = match self.archetype {
            Some(_) => Vec::from_iter(self.content.npc_inputs().iter().map(|input| input.usage)),
            None => Vec::from_iter(class.all_inputs().map(|input| input.usage)),
        };
        let help = self.content.describe(name).unwrap_or_default().0;
        let help = match &inputs[..] {
            [] => help.to_owned(),
            _ => format!("{} Inputs: {}.", help, inputs.join(", ")),
        };
        let body = String::from_iter(self.keys().iter().map(|key| format!("    {key}\n")));
        format!("{kind} color({colour}) = {name} : {}\n[\n{body}]\n", quoted(&help))
    }

    fn size(&self) -> String {
        match (self.archetype, self.name.as_str()) {
            (Some(archetype), _) => {
                let bounds = archetype.definition.bounds;
                let [half, top] = [bounds.width / 2.0, bounds.height]
                    .map(|metres| (metres * UNITS_PER_METRE).ceil());
                format!("-{half} -{half} 0, {half} {half} {top}")
            }
            (_, "info_player_start" | "encounter_spawn" | "info_teleport_destination") => {
                PERSON.to_owned()
            }
            _ if self.model_file().is_some() || matches!(self.class.form, Form::Model) => {
                THING.to_owned()
            }
            _ => MARK.to_owned(),
        }
    }

    /// The class's model, with what multiplies its size.
    fn model_file(&self) -> Option<(&str, f32)> {
        let (_, path) = self.content.describe(&self.name).filter(|(_, path)| !path.is_empty())?;
        Some((path, self.archetype.map_or(1.0, |npc| npc.definition.scale)))
    }

    fn model(&self) -> String {
        let scaled = |default: f32| {
            let default = default * UNITS_PER_METRE;
            format!("{{{{ scale == undefined -> {default}, scale * {UNITS_PER_METRE} }}}}")
        };
        match self.model_file() {
            Some((path, scale)) => {
                let path = quoted(&path.replace('\\', "/"));
                let scale = if self.archetype.is_some() {
                    scaled(scale)
                } else {
                    UNITS_PER_METRE.to_string()
                };
                format!(" model({{ \"path\": {path}, \"scale\": {scale} }})")
            }
            None if matches!(self.class.form, Form::Model) => {
                format!(" model({{ \"path\": model, \"scale\": {} }})", scaled(1.0))
            }
            None => String::new(),
        }
    }

    fn keys(&self) -> Vec<String> {
        let mut flags = Vec::new();
        let mut lines = Vec::new();
        for key in self.class.keys.iter().filter(|key| key.name != ORIGIN.name) {
            let default = self.archetype.map_or(key.default.to_owned(), |archetype| {
                npc_key_default(*key, archetype, self.content)
            });
            match key.kind {
                Kind::Flags(bits) => flags.extend(bits),
                _ => lines.push(property(*key, &default)),
            }
        }
        lines.extend(self.class.outputs.iter().map(|port| output(port.name(), port.help)));
        let of_tree =
            self.content.outputs_of(&self.name).into_iter().skip(self.class.outputs.len());
        lines.extend(of_tree.map(|name| output(name, "its tree says so")));
        for stat in self.archetype.iter().flat_map(|archetype| archetype.definition.numbers()) {
            let key = Key { name: stat.name, kind: Kind::Number, default: "", help: stat.help };
            lines.push(property(key, &stat.value.to_string()));
        }
        if self.name != "worldspawn" {
            let bits = flags
                .into_iter()
                .chain(DIFFICULTIES)
                .map(|(bit, help)| format!("{bit} : {} : 0", quoted(help)));
            lines.push(format!("spawnflags(flags) = {}", list(bits)));
        }
        lines
    }
}

fn property(Key { name, kind, help, .. }: Key, default: &str) -> String {
    let numbered = |meanings: &[&str]| {
        meanings
            .iter()
            .zip(0..)
            .map(|(meaning, number)| format!("{number} : {}", quoted(meaning)))
            .collect()
    };
    let (kind, choices): (_, Vec<String>) = match kind {
        Kind::Number => ("float", Vec::new()),
        Kind::Colour => ("color1", Vec::new()),
        Kind::Name => ("target_source", Vec::new()),
        Kind::Link => ("target_destination", Vec::new()),
        Kind::Switch => ("choices", numbered(&["no", "yes"])),
        Kind::Choice(meanings) => ("choices", numbered(meanings)),
        Kind::Words(words) => {
            ("choices", words.iter().map(|word| format!("{0} : {0}", quoted(word))).collect())
        }
        Kind::Text | Kind::Line | Kind::Model | Kind::Map | Kind::Point | Kind::Flags(_) => {
            ("string", Vec::new())
        }
    };
    let mut line = format!("{name}({kind}) : {}", quoted(help));
    match default {
        "" => {}
        _ if kind == "choices" && default.parse::<u32>().is_ok() => {
            line += &format!(" : {default}")
        }
        _ => line += &format!(" : {}", quoted(default)),
    }
    if choices.is_empty() { line } else { format!("{line} = {}", list(choices)) }
}

fn output(name: &str, when: &str) -> String {
    let help =
        format!("Output, when {when}. Write name,Input[,argument[,delay]], with ; between several");
    format!("{name}(string) : {}", quoted(&help))
}

fn list(items: impl IntoIterator<Item = String>) -> String {
    format!(
        "[\n{}    ]",
        String::from_iter(items.into_iter().map(|item| format!("        {item}\n")))
    )
}

/// An FGD has no escapes that every reader knows.
fn quoted(text: &str) -> String {
    let plain = text
        .replace('"', "'")
        .replace("\\n", "backslash-n")
        .replace('\\', "/")
        .replace(char::is_control, " ");
    format!("\"{plain}\"")
}
