//! `check`: the mistakes in a map.

mod carriers;
mod ground;
mod logic;
mod placing;
mod plan;
mod reach;
mod report;
mod substitutes;
mod switches;
mod wiring;

use std::path::{Path, PathBuf};

use anyhow::Result;
use engine_core::assets::GameFolder;
use game_sim::Difficulty;
use serde_json::json;

use ground::Ground;
use reach::Reach;
use report::Finding;
pub use report::{Report, Severity};
use wiring::Wiring;

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// A bundled map's name, or the path of a .map file
    map: String,
    /// Prints one JSON object instead
    #[arg(long)]
    json: bool,
    /// Draws the navigation mesh, the cover and the zones from above, as a PNG
    #[arg(long, value_name = "FILE")]
    picture: Option<PathBuf>,
    /// Decides which entities there are: 0 easy, 1 normal, 2 hard
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u8).range(..=2))]
    difficulty: u8,
}

pub(crate) fn run(arguments: &Arguments) -> Result<bool> {
    let folder = GameFolder::locate()?;
    let path = folder.map(&arguments.map, Path::new(""));
    let difficulty =
        [Difficulty::Easy, Difficulty::Normal, Difficulty::Hard][usize::from(arguments.difficulty)];
    let report = Report::of(
        &crate::game().registry,
        &path,
        crate::game().registry.load_content(folder)?.into(),
        difficulty,
    )?;
    let Report { entities, brushes, world, findings, .. } = &report;
    if let Some(file) = &arguments.picture {
        anyhow::ensure!(
            file.canonicalize().ok() != path.canonicalize().ok(),
            "{}: the picture would replace the map",
            file.display()
        );
        plan::draw(&report)?.save(file)?;
    }

    let npcs = world.actors().filter(|actor| !actor.is_player()).count();
    let polygons = world.level().nav_mesh().map_or(0, |mesh| mesh.polygons().len());
    let cover = world.debug_cover(|_| true).len();
    let name = |severity: &Severity| if *severity == Severity::Error { "error" } else { "warning" };
    let errors = findings.iter().filter(|finding| finding.0 == Severity::Error).count();
    let untranslated = report.untranslated();
    if arguments.json {
        let problems = findings.iter().map(|(severity, problem)| {
            json!({"severity": name(severity), "file": problem.origin.file.to_string_lossy(), "line": problem.origin.line, "message": problem.cause})
        });
        let problems = Vec::from_iter(problems);
        let whole = json!({"entities": entities, "brushes": brushes, "npcs": npcs, "nav_polygons": polygons, "cover_points": cover, "problems": problems, "untranslated": untranslated});
        crate::print(whole.to_string());
    } else {
        for (severity, problem) in findings {
            crate::print(format!("{}: {}: {}", problem.origin, name(severity), problem.cause))
        }
        for (code, lines) in untranslated {
            let file = world.level().content.folder.asset(format!("languages/{code}.ftl"));
            crate::print(format!(
                "{}: these lines are missing, and are shown in English:",
                file.display()
            ));
            for line in lines {
                crate::print(line);
            }
        }
        crate::print(format!(
            "{}: {entities} entities, {brushes} brushes, {npcs} NPCs, {polygons} navigation polygons, {cover} cover points; errors: {errors}, warnings: {}",
            path.display(),
            findings.len() - errors
        ));
    }
    Ok(errors == 0)
}
