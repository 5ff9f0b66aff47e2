//! `model`: what a glTF file has.

mod archetype;

use std::path::{Path, PathBuf};

use anyhow::Result;
use engine_core::assets::GameFolder;
use engine_core::model::Model;
use engine_core::{Bounds, Origin, files};
use game_sim::Character;
use serde_json::json;

#[derive(clap::Args)]
pub struct Arguments {
    /// A .glb or .gltf file
    file: PathBuf,
    /// Prints one JSON object instead
    #[arg(long, conflicts_with = "archetype")]
    json: bool,
    /// Prints only the archetype, to be saved in assets/npcs/
    #[arg(long)]
    archetype: bool,
}

pub fn run(Arguments { file, json, archetype }: &Arguments) -> Result<()> {
    let model = Model::read(file)?;
    let definition = ai::NpcDefinition {
        model_path: files::plain(file).display().to_string(),
        ..Default::default()
    };
    let character = Character::read(&GameFolder::new(""), &definition, "", &|_, cause| {
        Origin::file(file).problem(cause)
    })?;
    let suggestion = archetype::suggest(&character, &asset_path(file));
    let joints =
        Vec::from_iter(model.nodes.iter().filter(|node| node.is_joint).map(|node| &*node.name));
    let mut problems = model.warnings.clone();
    problems.extend(
        (model.clips.is_empty() && character.joints.is_empty())
            .then(|| "it has no clips, so it never moves a limb".to_owned()),
    );

    if *json {
        let clips = Vec::from_iter(
            model
                .clips
                .iter()
                .map(|clip| json!({"name": clip.name(), "duration": clip.duration()})),
        );
        let problems = Vec::from_iter(
            problems
                .iter()
                .map(|problem| json!({"severity": "warning", "line": null, "message": problem})),
        );
        let whole = json!({"joints": joints.len(), "triangles": model.triangle_count, "clips": clips, "problems": problems, "archetype": suggestion});
        crate::print(whole.to_string());
    } else if *archetype {
        crate::print(suggestion);
    } else {
        let size =
            Bounds::around(model.points(&model.rest_pose()).into_iter().map(|(_, point)| point))
                .size();
        let mut meshes =
            Vec::from_iter(model.parts.iter().map(|part| &*model.nodes[part.node].name));
        meshes.dedup();
        crate::print(format!(
            "{}: {} triangles; {:.2} wide, {:.2} tall and {:.2} long",
            file.display(),
            model.triangle_count,
            size.x,
            size.y,
            size.z
        ));
        crate::print(format!(
            "\n{} meshes: {meshes:?}\n\n{} joints: {joints:?}\n\n{} clips:",
            meshes.len(),
            joints.len(),
            model.clips.len()
        ));
        for clip in &model.clips {
            crate::print(format!("{:>8.2} s  {:?}", clip.duration(), clip.name()));
        }
        for problem in &problems {
            crate::print(format!("\nwarning: {problem}"));
        }
        crate::print(format!(
            "\nAs assets/npcs/NAME.ron, this makes it the class npc_NAME:\n\n{suggestion}"
        ));
    }
    Ok(())
}

/// From `assets/`, if it is there; and else in full, so that it can be tried where it is.
fn asset_path(file: &Path) -> String {
    let whole = files::plain(file);
    let assets = GameFolder::locate().map(|folder| files::plain(&folder.asset("")));
    let inner = assets.ok().and_then(|assets| whole.strip_prefix(assets).ok());
    inner.unwrap_or(&whole).to_string_lossy().replace('\\', "/")
}
