//! The materials that a map is drawn with.

use std::collections::BTreeMap;

use engine_core::map::Map;
use engine_core::material::{Appearance, Materials};
use engine_core::{Origin, Problem, text};

/// The materials that are drawn, each with the line of the first brush that has it.
pub fn drawn_materials(map: &Map, materials: &Materials) -> BTreeMap<String, u32> {
    let mut first_lines = BTreeMap::new();
    for brush in map.exported().flat_map(|entity| &entity.brushes) {
        for face in &brush.faces {
            first_lines.entry(&face.material).or_insert(brush.line);
        }
    }
    first_lines.retain(|name, _| materials.appearance(name) == Appearance::Textured);
    first_lines.into_iter().map(|(name, line)| (name.clone(), line)).collect()
}

/// One warning for all the materials that have no texture.
pub fn missing_materials(
    drawn: &BTreeMap<String, u32>,
    materials: &Materials,
    file: &Origin,
) -> Option<Problem> {
    const NAMED: usize = 5;
    let missing = Vec::from_iter(drawn.iter().filter(|(name, _)| !materials.has_picture(name)));
    let mut names = Vec::from_iter(missing.iter().take(NAMED).map(|(name, _)| text::quote(name)));
    if missing.len() > NAMED {
        names.push(format!("{} more", missing.len() - NAMED));
    }
    let line = missing.iter().map(|(_, line)| **line).min()?;
    Some(
        file.at(line)
            .problem(format!("no texture for {}: drawn with a stand-in", names.join(", "))),
    )
}
