//! Finding the mistakes in a map before anybody plays it.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::sync::Arc;

use engine_core::map::Map;
use engine_core::{Problem, text};
use game_sim::{Content, Difficulty, ENGLISH, Level, Registry, World};

use super::{Ground, Reach, Wiring, logic, placing, substitutes};

/// How much a finding matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Severity {
    /// Something does not work as the map says.
    Error,
    /// It plays, but perhaps not as was meant.
    Warning,
}

/// What a map holds, and what is wrong with it.
#[non_exhaustive]
pub struct Report {
    /// The number of entities in the map's file, omitted layers included.
    pub entities: usize,
    /// The number of brushes in the map's file, omitted layers included.
    pub brushes: usize,
    /// The map as it starts.
    pub world: World,
    /// For each polygon of the navigation mesh, whether a player might get there.
    pub reached: Vec<bool>,
    /// What is wrong: the map's own findings in order of line, and then those of its other files.
    pub findings: Vec<(Severity, Problem)>,
}

impl Report {
    /// Checks a map. Fails only if the map cannot be loaded at all.
    pub fn of(
        registry: &Registry,
        path: &Path,
        content: Arc<Content>,
        difficulty: Difficulty,
    ) -> Result<Self, Problem> {
        let level = Arc::new(Level::load(path, content, difficulty)?);
        let map = Map::parse(level.text(), &level.file)?;
        let (world, mistakes) = registry.new_world(level.clone(), 0);

        let errors =
            level.faults.iter().cloned().chain(mistakes).map(|problem| (Severity::Error, problem));
        let warnings = level.omissions.iter().chain(&level.content.warnings);
        let warnings = warnings.map(|problem| (Severity::Warning, problem.clone()));
        let mut findings = Vec::from_iter(errors.chain(warnings).chain(materials(&level)));
        findings.extend(substitutes::find(&map, &level));
        let wiring = Wiring::of(&level);
        findings.extend(logic::encounters(&world, &wiring));
        let mut reached = Vec::new();
        if let Some(mesh) = level.nav_mesh() {
            let ground = Ground::new(&mesh);
            let reach = Reach::of_player(&world, &wiring, &ground);
            let mut misplaced = placing::actors(&world, &reach);
            // One that does not fit has been reported as it was spawned.
            misplaced.retain(|(_, new)| {
                findings
                    .iter()
                    .all(|(severity, old)| *severity != Severity::Error || old.origin != new.origin)
            });
            findings.extend(misplaced);
            findings.extend(placing::goals(&world, &reach));
            findings.extend(logic::sleepers(&world, &wiring, &reach));
            reached = reach.reached;
        }
        findings.sort_by_key(|(_, problem)| {
            (
                problem.origin.file != level.file.file,
                problem.origin.file.clone(),
                problem.origin.line,
            )
        });
        findings.dedup();
        let brushes = map.entities.iter().map(|entity| entity.brushes.len()).sum();
        Ok(Self { entities: map.entities.len(), brushes, world, reached, findings })
    }

    /// For each language that lacks any, the lines of the game and of this map that are missing from its file.
    pub fn untranslated(&self) -> BTreeMap<&str, BTreeSet<String>> {
        let level = self.world.level();
        let languages = &level.content.languages;
        let lines = [level.content.lines(), level.lines()].concat();
        let missing = languages
            .codes()
            .filter(|code| *code != ENGLISH)
            .map(|code| (code, languages.missing(code, lines.clone())));
        missing.filter(|(_, lines)| !lines.is_empty()).collect()
    }
}

pub type Finding = (Severity, Problem);

fn materials(level: &Level) -> impl Iterator<Item = Finding> {
    let known = &level.materials;
    level.drawn_materials.iter().flat_map(move |(name, line)| {
        if known.has_picture(name) {
            Vec::from_iter(
                known.pictures(name).1.into_iter().map(|problem| (Severity::Error, problem)),
            )
        } else {
            let cause = format!("missing material {}: drawn with a stand-in", text::quote(name));
            vec![(Severity::Warning, level.file.at(*line).problem(cause))]
        }
    })
}
