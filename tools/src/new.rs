//! `new`: a separate project that depends on Sightline.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use engine_core::files;
use game_sim::Content;

use crate::trenchbroom::{for_editor, starter_yard};

/// Each file's path in the project, and its text.
const TEMPLATE: [(&str, &str); 13] = [
    (".cargo/config.toml", include_str!("../template/config.toml.in")),
    (".gitignore", "/dist\n/target\n/maps/autosave\n"),
    ("Cargo.toml", include_str!("../template/Cargo.toml.in")),
    ("README.md", include_str!("../template/README.md.in")),
    ("assets/npcs/lookout.ron", include_str!("../template/lookout.ron")),
    ("clippy.toml", include_str!("../../clippy.toml")),
    ("rustfmt.toml", include_str!("../../rustfmt.toml")),
    ("scenarios/coins.cfg", include_str!("../template/coins.cfg")),
    ("src/coin.rs", include_str!("../template/src/coin.rs")),
    ("src/lib.rs", include_str!("../template/src/lib.rs")),
    ("src/lookout.rs", include_str!("../template/src/lookout.rs")),
    ("src/main.rs", include_str!("../template/src/main.rs")),
    ("src/tools.rs", include_str!("../template/src/tools.rs")),
];
/// The lock file gives the project the versions of libraries that Sightline is tested with.
const COPIED: [&str; 4] = ["CREDITS.md", "Cargo.lock", "LICENSE-APACHE", "LICENSE-MIT"];

const UPGRADE_BY_PATH: &str = "It uses the Sightline checkout that `Cargo.toml` names. To upgrade, check out another revision there.";
const UPGRADE_BY_GIT: &str = "`Cargo.lock` holds the one revision of Sightline that it uses. To upgrade, run `cargo update game-sim --precise REVISION`.";

#[derive(clap::Args)]
pub struct Arguments {
    /// A new or empty folder. Its name becomes the game's
    path: PathBuf,
    /// Depends on Sightline at this git URL, instead of on this checkout
    #[arg(long, value_name = "URL")]
    git: Option<String>,
}

pub fn run(Arguments { path, git }: &Arguments) -> Result<()> {
    let project = files::plain(&std::path::absolute(path)?);
    let is_free =
        project.read_dir().map_or(!project.exists(), |mut entries| entries.next().is_none());
    ensure!(is_free, "{}: it exists, and is not an empty folder", path.display());
    let title = project.file_name().context("the folder needs a name")?.to_string_lossy();
    let name = package_name(&title)?;
    let content = crate::load_content()?;

    copy_art(&content, &project)?;
    for (file, text) in TEMPLATE {
        let upgrade = if git.is_some() { UPGRADE_BY_GIT } else { UPGRADE_BY_PATH };
        let text = text.replace("$NAME", &name).replace("$UPGRADE", upgrade);
        files::write(&project.join(file), with_sources(&text, git.as_deref()))?;
    }
    let identity =
        format!("(\n    name: {name:?},\n    title: {title:?},\n    first_map: \"start\",\n)\n");
    files::write(&project.join("assets/game.ron"), identity)?;
    // The sample's list names maps that are not copied.
    files::write(&project.join("assets/interface.ron"), "(\n    levels: [],\n)\n")?;
    let mut map = starter_yard();
    map.entity("item_coin", &[("origin", "-256 0 0"), ("targetname", "coin")]);
    map.entity(
        "npc_lookout",
        &[("origin", "384 0 0"), ("angle", "180"), ("targetname", "lookout")],
    );
    files::write(&project.join("maps/start.map"), for_editor(&title, &mut map))?;
    crate::print(format!("Made {}. In that folder, `cargo run` plays it.", path.display()));
    Ok(())
}

/// A name that suits cargo and any file system: `My Game` becomes `my-game`.
fn package_name(title: &str) -> Result<String> {
    let words = title.split(|letter: char| !letter.is_ascii_alphanumeric() && letter != '_');
    let name = Vec::from_iter(words.filter(|word| !word.is_empty())).join("-").to_lowercase();
    let is_fit = name.starts_with(|letter: char| letter.is_ascii_alphabetic())
        && !title.contains(char::is_control);
    ensure!(is_fit, "{title:?} cannot name a game: start it with a letter from A to Z");
    let is_taken = ["game", "game-app", "game-kit", "game-sim", "sightline"].contains(&&*name);
    ensure!(!is_taken, "{name} is the name of one of its crates already: choose another");
    Ok(name)
}

/// Puts the place of each of Sightline's crates where `$SOURCE(FOLDER)` stands.
fn with_sources(text: &str, git: Option<&str>) -> String {
    // A string of JSON is one of TOML too.
    let quoted = |text: &str| serde_json::Value::from(text).to_string();
    let checkout = files::plain(&Path::new(env!("CARGO_MANIFEST_DIR")).join(".."));
    let mut pieces = text.split("$SOURCE(");
    let mut filled = pieces.next().unwrap_or_default().to_owned();
    for (folder, rest) in pieces.filter_map(|piece| piece.split_once(')')) {
        filled += &match git {
            Some(url) => format!("git = {}", quoted(url)),
            None => format!("path = {}", quoted(&checkout.join(folder).to_string_lossy())),
        };
        filled += rest;
    }
    filled
}

/// Copies `assets/`, less the icon and the models that only a map could name.
fn copy_art(content: &Content, project: &Path) -> Result<()> {
    let folder = &content.folder;
    let bodies = content.npcs.archetypes().flat_map(|npc| {
        [&npc.definition.model_path].into_iter().chain(&npc.definition.rig.clip_files)
    });
    let named = (bodies.map(String::as_str))
        .chain(content.item_models())
        .chain(content.classes().filter_map(|(name, _)| Some(content.describe(&name)?.1)))
        .chain(TEMPLATE.iter().flat_map(|(_, text)| text.split('"')));
    let used = BTreeSet::from_iter(named.map(|name| folder.asset(name)));
    let is_wanted = |file: &PathBuf| {
        *file != folder.asset("icon.png")
            && (!files::has_extension(file, "glb") || used.contains(file))
    };
    let notices =
        COPIED.map(|name| folder.root().join(name)).into_iter().filter(|file| file.is_file());
    for file in files::under(&folder.asset("")).into_iter().filter(is_wanted).chain(notices) {
        let copy = project.join(file.strip_prefix(folder.root())?);
        std::io::copy(&mut &files::read(&file)?[..], &mut files::create(&copy)?)?;
    }
    Ok(())
}
