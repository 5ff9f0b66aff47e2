//! Quake `.map` files: reading, writing, and turning brushes into polygons.

pub mod field;

mod geometry;
mod lexer;
mod parser;
mod writer;

use std::path::Path;

use glam::{DVec2, DVec3};

pub use geometry::{Convex, Plane};
pub(crate) use geometry::{TOLERANCE, area, edges};
pub use writer::MapWriter;

use crate::{Origin, Problem, text};

/// A map as its file has it, in map units.
#[derive(Clone, Debug)]
pub struct Map {
    /// In the file's order.
    pub entities: Vec<Entity>,
    /// What was skipped.
    pub warnings: Vec<Problem>,
    omitted: Vec<bool>,
    /// Worldspawn without its brushes, if the default layer is omitted: its keys stay.
    bare_world: Option<Entity>,
}

impl Map {
    /// Reads a Standard, Valve 220 or `brushDef` map, with or without Quake 2's flags.
    pub fn read(path: &Path) -> Result<Self, Problem> {
        Self::parse(&text::read(path)?, &Origin::file(path))
    }

    /// Parses a map's text. Errors name lines of `file`.
    pub fn parse(source: &str, file: &Origin) -> Result<Self, Problem> {
        parser::parse(source, file)
    }

    /// Keeps the entities of an omitted default layer after all.
    pub fn keep_default_layer(&mut self) -> Result<(), Problem> {
        self.omitted = parser::omitted(&self.entities, false)?;
        Ok(())
    }

    /// The entities that belong in the game: all but those of layers omitted from export.
    pub fn exported(&self) -> impl Iterator<Item = &Entity> {
        let kept = self.entities.iter().zip(&self.omitted).filter(|&(_, &is_omitted)| !is_omitted);
        self.bare_world.iter().chain(kept.map(|(entity, _)| entity))
    }
}

/// Keys and values, with any brushes.
#[derive(Clone, Debug)]
pub struct Entity {
    /// Its opening brace.
    pub origin: Origin,
    /// In the file's order.
    pub properties: Vec<Property>,
    /// Empty for a point entity.
    pub brushes: Vec<Brush>,
}

impl Entity {
    /// A point entity that no file holds, with every key said to be at `origin`.
    pub fn point<'a>(origin: &Origin, keys: impl IntoIterator<Item = (&'a str, &'a str)>) -> Self {
        let property = |(key, value): (&str, &str)| Property {
            key: key.to_lowercase(),
            value: value.to_owned(),
            origin: origin.clone(),
        };
        let properties = keys.into_iter().map(property).collect();
        Self { origin: origin.clone(), properties, brushes: Vec::new() }
    }

    /// The last property with this lower-case key.
    pub fn property(&self, key: &str) -> Option<&Property> {
        self.properties.iter().rfind(|property| property.key == key)
    }

    /// The value of the last property with this lower-case key.
    pub fn get(&self, key: &str) -> Option<&str> {
        self.property(key).map(|property| property.value.as_str())
    }

    /// Its `classname` in lower case; empty if it has none.
    pub fn class(&self) -> String {
        self.get("classname").unwrap_or_default().trim().to_lowercase()
    }
}

/// One key of an entity.
#[derive(Clone, Debug)]
pub struct Property {
    /// In lower case.
    pub key: String,
    /// As written, less the backslash of `\"`.
    pub value: String,
    /// Its line.
    pub origin: Origin,
}

/// A convex solid: the space behind all of its faces.
#[derive(Clone, Debug)]
pub struct Brush {
    /// The line of its opening brace.
    pub line: u32,
    /// Faces whose three points lie in a line are left out.
    pub faces: Vec<Face>,
}

/// One side of a brush.
#[derive(Clone, Debug)]
pub struct Face {
    /// Its normal points out of the brush.
    pub plane: Plane,
    /// In lower case.
    pub material: String,
    /// How the texture lies on it.
    pub projection: Projection,
    /// The bits by which Quake 2 marks liquids, clips and ladders, instead of by name.
    pub(crate) content_flags: u32,
}

/// Maps a position to a place in a texture.
#[derive(Clone, Copy, Debug, Default)]
pub struct Projection {
    axes: [DVec3; 2],
    offset: DVec2,
    /// Whether it counts whole images, not texels.
    pub(crate) counts_repeats: bool,
}

impl Projection {
    /// The texel at a position in map units. For a `brushDef`, the whole image is one texel.
    pub fn texel(&self, position: DVec3) -> DVec2 {
        DVec2::from(self.axes.map(|axis| axis.dot(position))) + self.offset
    }
}
