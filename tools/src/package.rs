//! `package`: the program and its files, in one archive.

use std::ffi::OsStr;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use engine_core::assets::GameFolder;
use engine_core::{files, text};
use game_sim::{Content, Identity, Level};
use zip::write::SimpleFileOptions;

#[derive(clap::Args)]
pub struct Arguments {
    /// The archive to write [default: dist/NAME-VERSION-SYSTEM.zip]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Packs this program, instead of building one
    #[arg(long, value_name = "FILE")]
    program: Option<PathBuf>,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let folder = GameFolder::locate()?;
    let (identity, root) = (Identity::read(&folder)?, folder.root());
    let files = shipped_files(&folder);
    vet(&folder, &identity, &files)?;
    let program = arguments.program.clone().map_or_else(|| build(root), Ok)?;

    let (name, (system, processor)) =
        (&identity.name, (std::env::consts::OS, std::env::consts::ARCH));
    let usual =
        || root.join(format!("dist/{name}-{}-{system}-{processor}.zip", env!("CARGO_PKG_VERSION")));
    let ending = if program.extension().is_some_and(|it| it == "exe") { ".exe" } else { "" };
    let program_bytes =
        std::fs::read(&program).with_context(|| format!("{}: cannot read", program.display()))?;
    let mut entries = vec![(format!("{name}/{name}{ending}"), program_bytes, 0o755)];
    for path in &files {
        let inner = path.strip_prefix(root)?.to_string_lossy().replace('\\', "/");
        entries.push((format!("{name}/{inner}"), files::read(path)?, 0o644));
    }
    let out = arguments.out.clone().unwrap_or_else(usual);
    text::replace(&out, |draft| {
        let mut archive = zip::ZipWriter::new(draft);
        for (name, bytes, mode) in &entries {
            archive.start_file(name, SimpleFileOptions::default().unix_permissions(*mode))?;
            archive.write_all(bytes)?;
        }
        Ok(archive.finish()?)
    })?;
    crate::print(out.display().to_string());
    Ok(())
}

fn shipped_files(folder: &GameFolder) -> Vec<PathBuf> {
    let root = folder.root();
    let game =
        ["assets", "maps", "shaders"].into_iter().flat_map(|it| files::under(&root.join(it)));
    let notices = ["LICENSE-APACHE", "LICENSE-MIT", "CREDITS.md"]
        .map(|it| root.join(it))
        .into_iter()
        .filter(|it| it.is_file());
    // TrenchBroom keeps its backups beside a map.
    game.filter(|it| it.parent().and_then(Path::file_name) != Some(OsStr::new("autosave")))
        .chain(notices)
        .collect()
}

/// Refuses a game that works only on this machine.
fn vet(folder: &GameFolder, identity: &Identity, shipped: &[PathBuf]) -> Result<()> {
    let content = std::sync::Arc::new(Content::load(folder.clone())?);
    let shipped = Vec::from_iter(shipped.iter().map(|it| files::plain(it)));
    let check = |user: &dyn std::fmt::Display, file: PathBuf| {
        // Other systems tell case apart, and the archive has only these.
        let is_in = shipped.contains(&files::plain(&file));
        ensure!(
            is_in,
            "{user} needs {}, which is not under assets/ or maps/ with just that spelling",
            file.display()
        );
        Ok(())
    };
    for archetype in content.npcs.archetypes() {
        let (definition, class) = (&archetype.definition, format!("npc_{}", archetype.name));
        [&definition.model_path]
            .into_iter()
            .chain(&definition.rig.clip_files)
            .try_for_each(|it| check(&class, folder.asset(it)))?;
    }
    for (name, weapon) in &content.weapons {
        weapon.models().try_for_each(|it| check(&format!("weapon_{name}"), folder.asset(it)))?;
    }
    check(&"first_map", folder.map(&identity.first_map, &folder.maps()))?;
    for map in shipped.iter().filter(|it| it.extension().is_some_and(|it| it == "map")) {
        let level = Level::load(map, content.clone(), Default::default())?;
        level
            .files()
            .filter(|it| files::exists(it))
            .try_for_each(|it| check(&map.display(), it))?;
        let (world, _) = game_sim::World::new(level.into(), 0);
        if world.level().find_bake(&world.level().subject(world.lighting()), None).0.is_none() {
            eprintln!(
                "warning: {0} will be baked on each player's machine: run cargo tools bake --ship {0}",
                map.display()
            );
        }
    }
    Ok(())
}

/// Returns the program's path.
fn build(root: &Path) -> Result<PathBuf> {
    let mut cargo = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()));
    cargo
        .args(["build", "--release", "--message-format=json-render-diagnostics"])
        .current_dir(root);
    // The files go beside it.
    let output = cargo
        .env("SIGHTLINE_BUILT_IN", "0")
        .stderr(Stdio::inherit())
        .output()
        .context("cannot run cargo")?;
    ensure!(output.status.success(), "the game could not be built");
    let messages = serde_json::Deserializer::from_slice(&output.stdout)
        .into_iter::<serde_json::Value>()
        .flatten();
    messages
        .filter_map(|it| it["executable"].as_str().map(PathBuf::from))
        .last()
        .context("cargo built no program")
}
