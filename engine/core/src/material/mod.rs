//! What a material's name means: how a face looks and what its brush stops.

mod by_name;
mod naming;
mod wad;

use std::path::PathBuf;
use std::sync::Arc;

use image::RgbaImage;
use image::imageops::{FilterType, resize};
use serde::Deserialize;

use crate::assets::{GameFolder, amount, read_image};
use crate::map::{Brush, Face};
use crate::{Problem, files};
use by_name::{ByName, name_of};
use naming::{base_name, is_skipped};
pub use wad::Wad;

/// The kinds of file that a material's image may be. Of two with one name, the earlier kind is used.
pub const IMAGE_EXTENSIONS: [&str; 5] = ["png", "tga", "bmp", "jpg", "jpeg"];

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
    /// Concrete, stone, or anything unknown.
    #[default]
    Concrete,
    /// Plate or grating.
    Metal,
    /// Glass or tile.
    Glass,
    /// Soil or gravel.
    Earth,
}

/// One `assets/materials/NAME.ron`.
#[derive(Clone, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Material {
    /// What a brush of it stops.
    pub contents: Contents,
    /// How it sounds, and how it takes a bullet.
    pub substance: Substance,
    /// 0 is a mirror and 1 is chalk.
    #[serde(deserialize_with = "amount")]
    pub roughness: f32,
    /// 0 is paint and 1 is bare metal.
    #[serde(deserialize_with = "amount")]
    pub metallic: f32,
    /// Light given off, as a multiple of the texture's colour.
    #[serde(deserialize_with = "amount")]
    pub glow: f32,
    /// 0 is invisible and 1 is opaque. Multiplies the texture's alpha.
    #[serde(deserialize_with = "amount")]
    pub opacity: f32,
    /// Health that a liquid takes each second from whoever is in it.
    #[serde(deserialize_with = "amount")]
    pub damage: f32,
    /// Whether a brush that has it on any face is a ladder.
    pub climbable: bool,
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
            climbable: false,
        }
    }
}

/// What a brush is, from the materials and the flags of all its faces.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Filling {
    /// What it stops.
    pub contents: Contents,
    /// Health that it takes each second, if it is a liquid.
    pub damage: f32,
    /// Whether it is a ladder.
    pub climbable: bool,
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

/// The images of one material. Either may be missing.
#[derive(Default)]
pub struct Pictures {
    /// In sRGB.
    pub colour: Option<RgbaImage>,
    /// A normal map, whose alpha multiplies the roughness.
    pub relief: Option<RgbaImage>,
}

/// Every material that there is: one for each image in `assets/materials/`, and in a map's WAD files.
#[derive(Clone, Debug, Default)]
pub struct Materials {
    settings: ByName<Material>,
    images: ByName<Image>,
    /// The colours of the textures in WAD2 files.
    palette: Vec<u8>,
}

#[derive(Clone, Debug)]
enum Image {
    File(PathBuf),
    /// A texture of a WAD file, by its index.
    Packed(Arc<Wad>, usize),
}

impl Materials {
    /// Lists the images, and takes `side_files`: what each RON file there says, by its path from that folder.
    pub fn new<'a>(
        folder: &GameFolder,
        side_files: impl IntoIterator<Item = (&'a str, Material)>,
    ) -> Self {
        let root = folder.asset("materials");
        let mut materials = Self::default();
        for (file, settings) in side_files {
            materials.settings.insert(name_of(file), settings);
        }
        let paths = files::under(&root);
        for extension in IMAGE_EXTENSIONS.iter().rev() {
            for path in paths.iter().filter(|path| files::has_extension(path, extension)) {
                let file = path.strip_prefix(&root).unwrap_or(path).to_string_lossy();
                materials.images.insert(name_of(&file), Image::File(path.clone()));
            }
        }
        materials
    }

    /// These and the textures of some WAD files, which replace any images of the same names. The first file to have a
    /// name wins. `palette` is for WAD2 files, unless one of them brings its own.
    pub fn with_wads(&self, wads: Vec<Wad>, palette: Option<Vec<u8>>) -> Self {
        let palette = wads.iter().find_map(|wad| wad.palette.clone()).or(palette);
        let mut materials =
            Self { palette: palette.unwrap_or_else(wad::usual_palette), ..self.clone() };
        for wad in wads.into_iter().rev().map(Arc::new) {
            for (index, (name, _)) in wad.textures.iter().enumerate() {
                let name = name.replace('*', "#");
                if self.images.all.contains_key(&name) {
                    materials.settings.all.remove(&name);
                }
                materials.images.insert(name, Image::Packed(wad.clone(), index));
            }
        }
        materials
    }

    /// Whether the game has an image to draw for this name. Those of tool materials are only for the editor.
    pub fn has_picture(&self, name: &str) -> bool {
        self.appearance(name) == Appearance::Textured && self.images.find(name).is_some()
    }

    /// Reads a material's images, and says which could not be read.
    pub fn pictures(&self, name: &str) -> (Pictures, Vec<Problem>) {
        let mut problems = Vec::new();
        let Some((name, own)) = self.images.find(name) else { return Default::default() };
        let [colour, mut relief, roughness] = ["", "_normal", "_roughness"].map(|ending| {
            let read = match (own, self.images.all.get(&format!("{name}{ending}"))?) {
                (Image::File(_), Image::File(path)) => read_image(path),
                (_, Image::Packed(wad, index)) if ending.is_empty() => {
                    wad.picture(*index, &self.palette)
                }
                _ => return None,
            };
            read.map_err(|problem| problems.push(problem)).ok()
        });
        if let Some(roughness) = roughness {
            let flat = || {
                RgbaImage::from_pixel(
                    roughness.width(),
                    roughness.height(),
                    [128, 128, 255, 255].into(),
                )
            };
            let relief = relief.get_or_insert_with(flat);
            let fitted = resize(&roughness, relief.width(), relief.height(), FilterType::Triangle);
            // Green, which is where glTF's packed maps have it too.
            for (texel, rough) in relief.pixels_mut().zip(fitted.pixels()) {
                texel[3] = rough[1];
            }
        }
        (Pictures { colour, relief }, problems)
    }

    /// The settings for a name: from its side file, else from Quake's naming rules, else the defaults.
    pub fn get(&self, name: &str) -> Material {
        let image = self.images.find(name);
        let written = match image {
            // Its side file is beside it, or else is named just as the map names the material.
            Some((path, _)) => self.settings.all.get(name).or(self.settings.all.get(path)),
            None => self.settings.find(name).map(|(_, settings)| settings),
        };
        written.cloned().unwrap_or_else(|| naming::by_name(name, image.is_some()))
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

    /// Whether all that is drawn of a brush has one material, which is taken for a shader of Quake 3.
    pub fn is_one_unknown_shader(&self, brush: &Brush) -> bool {
        let mut names =
            brush.faces.iter().map(|face| &*face.material).filter(|name| !is_skipped(name));
        names
            .next()
            .is_some_and(|name| self.is_unknown_shader(name) && names.all(|other| other == name))
    }

    fn is_unknown_shader(&self, name: &str) -> bool {
        base_name(name) != name
            && self.images.find(name).is_none()
            && self.settings.find(name).is_none()
    }

    /// Whether it is a sheet of Quake 3 that is neither a floor nor a barrier: a banner, a flame, a beam of light.
    fn is_decorative_sheet(&self, brush: &Brush) -> bool {
        let is_edge = |face: &Face| face.material == naming::SHEET_EDGE;
        let is_decorative = |Face { plane, material, .. }: &Face| {
            plane.normal.z < 0.5
                && self.is_unknown_shader(material)
                && !is_skipped(material)
                && !naming::is_barrier(material)
        };
        brush.faces.iter().any(is_edge)
            && brush.faces.iter().all(|face| is_edge(face) || is_decorative(face))
    }

    /// What fills a brush. When its faces disagree, the contents latest in [`Contents`] win, and the worst damage.
    pub fn filling(&self, brush: &Brush) -> Filling {
        let mut filling = Filling::default();
        let contents = brush.faces.iter().filter_map(|face| {
            let material = naming::with_flags(self.get(&face.material), face.content_flags);
            filling.damage = filling.damage.max(material.damage);
            filling.climbable |= material.climbable;
            // A skipped face says nothing, so that a pane of glass can have skipped edges.
            Some(material.contents)
                .filter(|contents| *contents != Contents::Solid || !is_skipped(&face.material))
        });
        let contents = contents.max().unwrap_or_default();
        let is_decorative_sheet =
            contents == Contents::Solid && !filling.climbable && self.is_decorative_sheet(brush);
        Filling {
            contents: if is_decorative_sheet { Contents::Nothing } else { contents },
            ..filling
        }
    }
}
