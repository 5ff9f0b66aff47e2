//! What a material's name means: how a face looks and what its brush stops.

use std::collections::BTreeMap;
use std::path::PathBuf;

use serde::Deserialize;

use crate::assets::{GameFolder, parse_ron};
use crate::map::Brush;
use crate::{Origin, Problem};

/// A liquid with one of these words in its name takes this much health each second.
const HARMFUL: [(&str, f32); 2] = [("lava", 60.0), ("slime", 10.0)];

/// What a brush is filled with.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
pub enum Contents {
    /// Stops movement and nothing else: a grate, or a `clip` brush.
    Grate,
    /// Stops movement and bullets, but not sight.
    Glass,
    /// Stops everything.
    #[default]
    Solid,
    /// Stops everything but sunlight, and cannot be stood on by NPCs.
    Sky,
    /// Can be swum in.
    Liquid,
    /// A note to the editor or a compiler, such as `hint`.
    Nothing,
}

/// What a surface sounds like underfoot, and what a bullet knocks off it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[non_exhaustive]
pub enum Substance {
    /// Or stone, or anything unknown.
    #[default]
    Concrete,
    /// Plate or grating.
    Metal,
    /// Glass or tile.
    Glass,
    /// Soil or gravel.
    Earth,
}

/// One entry of `assets/materials.ron`.
#[derive(Clone, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Material {
    /// What a brush of it stops.
    pub contents: Contents,
    /// How it sounds, and how it takes a bullet.
    pub substance: Substance,
    /// 0 is a mirror and 1 is chalk.
    pub roughness: f32,
    /// 0 is paint and 1 is bare metal.
    pub metallic: f32,
    /// Light given off, as a multiple of the texture's colour.
    pub glow: f32,
    /// 0 is invisible and 1 is opaque. Multiplies the texture's alpha.
    pub opacity: f32,
    /// Health that a liquid takes each second from whoever is in it.
    pub damage: f32,
}

impl Default for Material {
    fn default() -> Self {
        Self {
            contents: Contents::Solid,
            substance: Substance::Concrete,
            roughness: 0.85,
            metallic: 0.0,
            glow: 0.0,
            opacity: 1.0,
            damage: 0.0,
        }
    }
}

/// How a face is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Appearance {
    /// With a texture.
    Textured,
    /// As a window on the sky.
    Sky,
    /// Not at all.
    Hidden,
}

/// Every material that the game has: one for each PNG in `assets/textures/`.
#[derive(Debug, Default)]
pub struct Materials {
    settings: BTreeMap<String, Material>,
    textures: BTreeMap<String, PathBuf>,
    normals: BTreeMap<String, PathBuf>,
}

impl Materials {
    /// Parses `source`, the text of `assets/materials.ron`, and lists the textures.
    pub fn new(folder: &GameFolder, source: &str) -> Result<Self, Problem> {
        let file = Origin::file(folder.asset("materials.ron"));
        let settings: BTreeMap<String, Material> = parse_ron(source, &file)?;
        let settings = settings.into_iter().map(|(name, it)| (name.to_lowercase(), it)).collect();
        let normals = folder.list("normals", "png").unwrap_or_default();
        Ok(Self { settings, textures: folder.list("textures", "png")?, normals })
    }

    /// The texture file, if the game has one of that name.
    pub fn texture(&self, name: &str) -> Option<&PathBuf> {
        self.textures.get(base_name(name))
    }

    /// The normal map, if `assets/normals/` has one of that name.
    pub fn relief(&self, name: &str) -> Option<&PathBuf> {
        self.normals.get(base_name(name))
    }

    /// The settings for a name: from the file, else from Quake's naming rules, else the defaults.
    pub fn get(&self, name: &str) -> Material {
        let name = base_name(name);
        self.settings.get(name).cloned().unwrap_or_else(|| {
            let contents = match name {
                "hint" | "hintskip" | "origin" | "trigger" | "areaportal" => Contents::Nothing,
                _ if name.starts_with(['*', '!']) => Contents::Liquid,
                _ if name.starts_with("sky") => Contents::Sky,
                _ if name.starts_with('{') || name.ends_with("clip") => Contents::Grate,
                _ => Contents::Solid,
            };
            let opacity =
                if matches!(contents, Contents::Liquid | Contents::Grate) { 0.7 } else { 1.0 };
            let damage = HARMFUL.iter().find(|it| name.contains(it.0)).map_or(0.0, |it| it.1);
            Material { contents, opacity, damage, ..Material::default() }
        })
    }

    /// How a face with this material is drawn.
    pub fn appearance(&self, name: &str) -> Appearance {
        match self.get(name).contents {
            Contents::Nothing => Appearance::Hidden,
            Contents::Sky => Appearance::Sky,
            _ if is_skipped(name) || name.ends_with("clip") => Appearance::Hidden,
            _ => Appearance::Textured,
        }
    }

    /// What fills a brush. When its faces disagree, the one latest in [`Contents`] wins.
    pub fn contents(&self, brush: &Brush) -> Contents {
        brush
            .faces
            .iter()
            .map(|face| {
                let named = self.get(&face.material).contents;
                (face, if face.flagged_liquid { Contents::Liquid } else { named })
            })
            // A skipped face says nothing, so that a pane of glass can have skipped edges.
            .filter(|(face, contents)| *contents != Contents::Solid || !is_skipped(&face.material))
            .map(|(_, contents)| contents)
            .max()
            .unwrap_or_default()
    }
}

/// Quake 2 and 3 keep materials in folders, which mean nothing here.
fn base_name(name: &str) -> &str {
    name.rsplit(['/', '\\']).next().unwrap_or(name)
}

fn is_skipped(name: &str) -> bool {
    name.ends_with("skip") || matches!(base_name(name), "caulk" | "nodraw")
}
