//! `trenchbroom`: the game's configuration for that editor.

mod fgd;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use engine_core::map::MapWriter;
use engine_core::material::IMAGE_EXTENSIONS;
use engine_core::{files, text};
use game_sim::{Content, Identity};
use serde_json::{Map, Value, json};

const FGD: &str = "Entities.fgd";
const STARTER: &str = "starter.map";

#[derive(clap::Args)]
pub struct Arguments {
    /// Writes the configuration into this folder instead, and leaves TrenchBroom's own alone
    folder: Option<PathBuf>,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let content = crate::load_content()?;
    let identity = Identity::read(&content.folder)?;
    let root = files::plain(content.folder.root());
    let folder = match &arguments.folder {
        Some(folder) => folder.clone(),
        None => editors_folder()?.join("games").join(&identity.name),
    };
    let mut ledger = files::Ledger::open(&folder, ".generated");
    let config = format!("{:#}\n", game_config(&identity));
    // These two must follow the game.
    for (name, text) in [("GameConfig.cfg", config), (FGD, fgd::fgd(&content))] {
        if ledger.is_edited(name, text.as_bytes()) {
            let backup = files::back_up(&folder.join(name))?;
            crate::print(format!("the old {name} is kept in {}", backup.display()));
        }
        ledger.write(name, text.as_bytes())?;
    }
    let starter = starter_map(&identity.title, &content);
    if ledger.is_edited(STARTER, starter.as_bytes()) {
        let path = folder.join(STARTER);
        eprintln!("warning: {}: it has been edited, so it is left as it is", path.display());
    } else {
        ledger.write(STARTER, starter.as_bytes())?;
    }
    crate::print(format!("wrote {}", folder.display()));

    if arguments.folder.is_some() || !set_game_path(&editors_folder()?, &identity, &root)? {
        crate::print(format!(
            "In TrenchBroom's preferences, set the game path of {} to {}",
            identity.title,
            root.display()
        ));
    }
    crate::print(format!(
        "Start TrenchBroom afresh, and choose New map, {}, Valve.",
        identity.title
    ));
    Ok(())
}

fn editors_folder() -> Result<PathBuf> {
    let user =
        directories::BaseDirs::new().context("there is no home folder: name one to write to")?;
    Ok(if cfg!(any(windows, target_os = "macos")) {
        user.data_dir().join("TrenchBroom")
    } else {
        user.home_dir().join(".TrenchBroom")
    })
}

/// Points TrenchBroom at the game. Returns false if its preferences cannot be read as they are, and so are left
/// alone.
fn set_game_path(editor: &Path, identity: &Identity, root: &Path) -> Result<bool> {
    let path = editor.join("Preferences.json");
    let written = if path.exists() { text::read(&path)? } else { "{}".to_owned() };
    let Ok(mut preferences) = serde_json::from_str::<Map<_, _>>(&written) else { return Ok(false) };
    let key = format!("Games/{}/Path", identity.title);
    let root = Value::from(root.to_string_lossy());
    if preferences.insert(key, root.clone()).as_ref() != Some(&root) {
        files::write(&path, format!("{:#}\n", Value::Object(preferences)))?;
    }
    Ok(true)
}

fn game_config(identity: &Identity) -> Value {
    let see_through = |name: &str, kind: &str, pattern: &str| json!({"name": name, "attribs": ["transparent"], "match": kind, "pattern": pattern});
    let volume = |name, pattern| {
        let mut tag = see_through(name, "classname", pattern);
        tag["material"] = "trigger".into();
        tag
    };
    json!({
        "version": 9,
        "name": identity.title,
        "fileformats": [{"format": "Valve", "initialmap": STARTER}, {"format": "Standard"}, {"format": "Quake2 (Valve)"}, {"format": "Quake2"}],
        "filesystem": {"searchpath": "assets", "packageformat": {"extension": ".zip", "format": "zip"}},
        "materials": {"root": "materials", "extensions": IMAGE_EXTENSIONS.map(|extension| format!(".{extension}")), "excludes": ["*_normal", "*_roughness"]},
        "entities": {"definitions": [FGD], "defaultcolor": "0.6 0.6 0.6 1.0", "scale": 32},
        "tags": {
            "brush": [volume("Trigger", "trigger_*"), volume("Encounter", "encounter_trigger"), volume("Zone", "ai_zone")],
            "brushface": (["clip", "skip", "hint", "origin", "trigger"].map(|texture| see_through(&format!("{texture} faces"), "material", texture))),
        },
        "faceattribs": {"defaults": {"scale": [0.25, 0.25]}, "surfaceflags": [], "contentflags": []},
        "softMapBounds": "-8192 -8192 -8192 8192 8192 8192",
    })
}

/// A walled yard, with something to hide behind.
pub fn starter_yard() -> MapWriter {
    let mut map = MapWriter::new(&[("stealth_light", "1")]);
    map.block([-512, -384, -16], [512, 384, 0], "floor");
    for [min, max] in [
        [[-528, -400], [528, -384]],
        [[-528, 384], [528, 400]],
        [[-528, -384], [-512, 384]],
        [[512, -384], [528, 384]],
    ] {
        map.block([min[0], min[1], -16], [max[0], max[1], 128], "wall");
    }
    map.block([-16, -128, 0], [16, 128, 96], "wall")
        .block([-256, 128, 0], [-208, 176, 40], "crate")
        .block([192, -208, 0], [240, -160, 40], "crate");
    map.entity("info_player_start", &[("origin", "-384 0 0")])
        .entity("light_environment", &[("origin", "0 0 256")]);
    map
}

fn starter_map(title: &str, content: &Content) -> String {
    let mut map = starter_yard();
    if content.archetype("npc_grunt").is_some() {
        map.entity("npc_grunt", &[("origin", "384 0 0"), ("angle", "180")]);
    }
    for_editor(title, &mut map)
}

pub fn for_editor(title: &str, map: &mut MapWriter) -> String {
    let text = map.finish();
    // The editor takes the game from the first line.
    format!("// Game: {title}\n{}", text.split_once('\n').map_or(&*text, |(_, rest)| rest))
}
