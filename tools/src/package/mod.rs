//! `package`: the program and its files, in one archive.

mod macos;
mod windows;

use std::env::consts;
use std::ffi::OsStr;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::Stdio;

use anyhow::{Context, Result, ensure};
use engine_core::assets::GameFolder;
use engine_core::{files, text};
use game_sim::{Identity, Level};
use zip::write::SimpleFileOptions;

/// Unix permissions.
const EXECUTABLE: u32 = 0o755;
const PLAIN: u32 = 0o644;

#[derive(clap::Args)]
pub struct Arguments {
    /// The archive to write [default: dist/NAME-VERSION-SYSTEM.zip]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Builds for this Rust target, such as x86_64-pc-windows-gnu [default: this machine's]
    #[arg(long, value_name = "TRIPLE")]
    target: Option<String>,
    /// Packs this program, instead of building one
    #[arg(long, value_name = "FILE")]
    program: Option<PathBuf>,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let folder = GameFolder::locate()?;
    let identity = Identity::read(&folder)?;
    let root = folder.root();
    let files = shipped_files(&folder);
    check_portable(&folder, &identity, &files)?;
    let target = arguments.target.as_deref();
    let (system, processor) = target.map_or(Ok((consts::OS, consts::ARCH)), platform_of)?;
    let path = arguments.program.clone().map_or_else(|| build(root, target), Ok)?;
    let program =
        std::fs::read(&path).with_context(|| format!("{}: cannot read", path.display()))?;

    let name = &identity.name;
    let icon = folder.icon()?;
    let mut entries = Vec::new();
    let home = match system {
        "windows" => {
            let program = windows::set_icon_and_subsystem(program, icon)
                .with_context(|| format!("{}: not a Windows program", path.display()))?;
            entries.push((format!("{name}/{name}.exe"), program, EXECUTABLE));
            name.clone()
        }
        "macos" => {
            let contents = format!("{name}.app/Contents");
            entries.push((format!("{contents}/MacOS/{name}"), program, EXECUTABLE));
            entries.push((format!("{contents}/Info.plist"), macos::info(&identity).into(), PLAIN));
            if let Some(icon) = icon {
                entries.push((
                    format!("{contents}/Resources/icon.icns"),
                    macos::icns(&icon)?,
                    PLAIN,
                ));
            }
            format!("{contents}/Resources")
        }
        _ => {
            entries.push((format!("{name}/{name}"), program, EXECUTABLE));
            name.clone()
        }
    };
    for path in &files {
        let inner = path.strip_prefix(root)?.to_string_lossy().replace('\\', "/");
        entries.push((format!("{home}/{inner}"), files::read(path)?, PLAIN));
    }
    let usual =
        || root.join(format!("dist/{name}-{}-{system}-{processor}.zip", crate::game().version));
    let out = arguments.out.clone().unwrap_or_else(usual);
    files::check_overwrite(&out, "zip", |start| start.starts_with(b"PK"))?;
    files::replace(&out, |draft| {
        let mut archive = zip::ZipWriter::new(draft);
        for (name, bytes, mode) in &entries {
            archive.start_file(name, SimpleFileOptions::default().unix_permissions(*mode))?;
            archive.write_all(bytes)?;
        }
        archive.finish()?;
        Ok(())
    })?;
    crate::print(out.display().to_string());
    Ok(())
}

/// The system and the processor of a Rust target, as [`consts`] names them.
fn platform_of(target: &str) -> Result<(&str, &str)> {
    let parts = Vec::from_iter(target.split('-'));
    let systems = [("windows", "windows"), ("darwin", "macos"), ("linux", "linux")];
    let system = systems.into_iter().find(|(part, _)| parts[1..].contains(part));
    let (_, system) = system.with_context(|| {
        format!("{} is not a Rust target for Windows, macOS or Linux", text::quote(target))
    })?;
    Ok((system, parts[0]))
}

fn shipped_files(folder: &GameFolder) -> Vec<PathBuf> {
    let root = folder.root();
    let game = ["assets", "maps", "shaders"]
        .into_iter()
        .flat_map(|folder| files::under(&root.join(folder)));
    let notices = ["LICENSE-APACHE", "LICENSE-MIT", "CREDITS.md"]
        .map(|name| root.join(name))
        .into_iter()
        .filter(|file| file.is_file());
    // TrenchBroom keeps its backups beside a map.
    game.filter(|file| file.parent().and_then(Path::file_name) != Some(OsStr::new("autosave")))
        .chain(notices)
        .collect()
}

/// Refuses a game that works only on this machine.
fn check_portable(folder: &GameFolder, identity: &Identity, shipped: &[PathBuf]) -> Result<()> {
    let content = std::sync::Arc::new(crate::game().registry.load_content(folder.clone())?);
    let shipped = Vec::from_iter(shipped.iter().map(|file| files::plain(file)));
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
        let definition = &archetype.definition;
        let class = format!("npc_{}", archetype.name);
        check(&class, folder.asset(&definition.model_path))?;
        for file in &definition.rig.clip_files {
            check(&class, folder.asset(file))?;
        }
    }
    for (name, weapon) in &content.weapons {
        for model in weapon.models() {
            check(&format!("weapon_{name}"), folder.asset(model))?;
        }
    }
    check(&"first_map", folder.map_as_spelt(&identity.first_map, &folder.maps()))?;
    for map in shipped.iter().filter(|file| files::has_extension(file, "map")) {
        let level = Level::load(map, content.clone(), Default::default())?;
        for (origin, file) in level.needs() {
            check(&origin, file)?;
        }
        let (world, _) = crate::game().registry.new_world(level.into(), 0);
        if world.level().find_bake(&world.level().subject(world.lighting()), None).0.is_none() {
            eprintln!(
                "warning: {0} will be baked on each player's machine: run cargo tools bake --ship {0}",
                map.display()
            );
        }
    }
    Ok(())
}

/// Builds the game, and returns the program's path.
fn build(root: &Path, target: Option<&str>) -> Result<PathBuf> {
    let mut cargo = crate::cargo();
    cargo.args(["build", "--profile", "dist", "--bin", crate::game().package]).current_dir(root);
    cargo.arg("--message-format=json-render-diagnostics");
    if let Some(target) = target {
        cargo.args(["--target", target]);
    }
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
        .filter_map(|message| message["executable"].as_str().map(PathBuf::from))
        .last()
        .context("cargo built no program")
}
