//! The grammar of a `.map` file.

use std::collections::BTreeMap;

use glam::{DVec2, DVec3};

use super::lexer::Lexer;
use super::{Brush, Entity, Face, Map, Plane, Projection, Property};
use crate::limits::too_many;
use crate::{Origin, Problem, limits};

pub fn parse(source: &str, file: &Origin) -> Result<Map, Problem> {
    let mut parser = Parser { lexer: Lexer::new(source, file), patches: Vec::new(), brushes: 0 };
    let mut entities = Vec::new();
    while parser.lexer.peek().is_some() {
        if entities.len() == limits::ENTITIES {
            return Err(parser
                .lexer
                .here()
                .problem(too_many(limits::ENTITIES, "entities in a map")));
        }
        entities.push(parser.entity()?);
    }
    if entities.is_empty() {
        return Err(file.at(1).problem("the map has no entities"));
    }
    let count = parser.patches.len();
    let skipped = |first: &Origin| first.problem(format!("skipped {count} Quake 3 patches"));
    // The default layer has no entity of its own: worldspawn speaks for it.
    let world = entities.iter().find(|entity| entity.class() == "worldspawn");
    let bare_world = world
        .filter(|world| is_omitted_layer(world))
        .map(|world| Entity { brushes: Vec::new(), ..world.clone() });
    Ok(Map {
        omitted: omitted(&entities, bare_world.is_some())?,
        bare_world,
        entities,
        warnings: parser.patches.first().map(skipped).into_iter().collect(),
    })
}

fn is_omitted_layer(entity: &Entity) -> bool {
    entity.get("_tb_layer_omit_from_export") == Some("1")
}

/// Whether each entity is in a layer that is omitted from export.
pub fn omitted(entities: &[Entity], omits_default_layer: bool) -> Result<Vec<bool>, Problem> {
    let containers: BTreeMap<_, _> =
        entities.iter().rev().filter_map(|entity| Some((entity.get("_tb_id")?, entity))).collect();
    let is_omitted = |entity: &Entity| {
        let mut container = entity;
        for _ in 0..=limits::NESTING {
            if is_omitted_layer(container) || container.get("_tb_type") == Some("_tb_layer") {
                return Ok(is_omitted_layer(container));
            }
            let id = container.get("_tb_group").or(container.get("_tb_layer"));
            match id.and_then(|id| containers.get(id)) {
                // Groups that hold each other are in the default layer.
                Some(next) if !std::ptr::eq(*next, entity) && !std::ptr::eq(*next, container) => {
                    container = next
                }
                _ => return Ok(omits_default_layer),
            }
        }
        Err(entity.origin.problem(too_many(limits::NESTING, "groups within groups")))
    };
    entities.iter().map(is_omitted).collect()
}

/// A face's material, and how it lies.
type Texture = (String, Projection);

struct Parser<'a> {
    lexer: Lexer<'a>,
    patches: Vec<Origin>,
    brushes: usize,
}

impl Parser<'_> {
    fn entity(&mut self) -> Result<Entity, Problem> {
        let origin = self.lexer.here();
        self.lexer.expect('{')?;
        let mut entity = Entity { origin, properties: Vec::new(), brushes: Vec::new() };
        while !self.lexer.eat('}') {
            match self.lexer.peek() {
                Some('"') => entity.properties.push(self.property()?),
                Some('{') => entity.brushes.extend(self.brush()?),
                _ => return Err(self.lexer.unexpected("a quoted key, a brush or `}`")),
            }
        }
        Ok(entity)
    }

    fn property(&mut self) -> Result<Property, Problem> {
        let origin = self.lexer.here();
        let key = self.lexer.quoted()?.to_lowercase();
        if key.contains('\n') {
            return Err(origin.problem("a quotation mark is missing on or just before this line"));
        }
        Ok(Property { key, value: self.lexer.quoted()?, origin })
    }

    fn brush(&mut self) -> Result<Option<Brush>, Problem> {
        let line = self.lexer.line();
        self.lexer.expect('{')?;
        if !self.lexer.peek().is_some_and(char::is_alphabetic) {
            return Ok(Some(Brush { line, faces: self.faces(Self::quake_texture)? }));
        }
        let (origin, kind) = (self.lexer.here(), self.lexer.word()?);
        let brush = if kind == "brushDef" {
            self.lexer.expect('{')?;
            Some(Brush { line, faces: self.faces(Self::matrix_texture)? })
        } else if kind.starts_with("patchDef") {
            self.patches.push(origin);
            while !self.lexer.eat('}') {
                self.lexer.word()?;
            }
            None
        } else if kind == "brushDef3" {
            return Err(origin.problem("Doom 3's brushDef3 is not supported"));
        } else {
            let found = crate::text::quote(&kind);
            return Err(origin.problem(format!("expected a face, found {found}")));
        };
        self.lexer.expect('}')?;
        Ok(brush)
    }

    /// Reads the faces of one brush, up to its closing brace.
    fn faces(
        &mut self,
        texture: fn(&mut Self, DVec3) -> Result<Texture, Problem>,
    ) -> Result<Vec<Face>, Problem> {
        self.brushes += 1;
        if self.brushes > limits::BRUSHES {
            return Err(self.lexer.here().problem(too_many(limits::BRUSHES, "brushes in a map")));
        }
        let mut faces = Vec::new();
        while !self.lexer.eat('}') {
            if self.lexer.peek() != Some('(') {
                return Err(self.lexer.unexpected("a face or `}`"));
            } else if faces.len() == limits::FACES {
                return Err(self.lexer.here().problem(too_many(limits::FACES, "faces in a brush")));
            }
            let mut point = || self.bracketed('(', ')').map(DVec3::from_array);
            let plane = Plane::through([point()?, point()?, point()?]);
            let (material, projection) =
                texture(self, plane.map_or(DVec3::Z, |plane| plane.normal))?;
            let material = material.to_lowercase();
            let content_flags = self.content_flags()?;
            faces.extend(plane.map(|plane| Face { plane, material, projection, content_flags }));
        }
        Ok(faces)
    }

    /// Reads a face's texture in the Valve or the Standard format.
    fn quake_texture(&mut self, normal: DVec3) -> Result<Texture, Problem> {
        let material = self.lexer.word()?;
        let (axes, offset) = if self.lexer.peek() == Some('[') {
            let [u, v] = [self.bracketed::<4>('[', ']')?, self.bracketed('[', ']')?];
            let _rotation_already_in_the_axes = self.lexer.number()?;
            ([DVec3::from_slice(&u), DVec3::from_slice(&v)], DVec2::new(u[3], v[3]))
        } else {
            let [x, y, degrees] = self.numbers()?;
            (standard_axes(normal, degrees), DVec2::new(x, y))
        };
        let scale = self.numbers::<2>()?.map(|scale| if scale == 0.0 { 1.0 } else { scale });
        let axes = [axes[0] / scale[0], axes[1] / scale[1]];
        Ok((material, Projection { axes, offset, counts_repeats: false }))
    }

    /// Reads a face's texture in a `brushDef`, which has a matrix over the directions across and down the face.
    fn matrix_texture(&mut self, normal: DVec3) -> Result<Texture, Problem> {
        self.lexer.expect('(')?;
        let rows = [self.bracketed::<3>('(', ')')?, self.bracketed('(', ')')?];
        self.lexer.expect(')')?;
        let is_level = normal.truncate().length() < 1e-6;
        let across = if is_level { DVec3::Y } else { DVec3::Z.cross(normal).normalize() };
        let axes = rows.map(|row| across * row[0] + across.cross(normal) * row[1]);
        let offset = DVec2::from(rows.map(|row| row[2]));
        Ok((self.lexer.word()?, Projection { axes, offset, counts_repeats: true }))
    }

    fn content_flags(&mut self) -> Result<u32, Problem> {
        let mut flags = Vec::new();
        while self.lexer.peek().is_some_and(|c| c.is_ascii_digit() || c == '-') {
            flags.push(self.lexer.number()?);
        }
        Ok(if flags.len() >= 3 { flags[0] as u32 } else { 0 })
    }

    fn bracketed<const N: usize>(&mut self, open: char, close: char) -> Result<[f64; N], Problem> {
        self.lexer.expect(open)?;
        let values = self.numbers()?;
        self.lexer.expect(close)?;
        Ok(values)
    }

    fn numbers<const N: usize>(&mut self) -> Result<[f64; N], Problem> {
        let mut values = [0.0; N];
        for value in &mut values {
            *value = self.lexer.number()?;
        }
        Ok(values)
    }
}

/// The Standard format projects a texture along the world axis nearest to the face's normal.
pub(super) fn standard_axes(normal: DVec3, degrees: f64) -> [DVec3; 2] {
    let lean = normal.abs();
    let (across, up) = if lean.z >= lean.x && lean.z >= lean.y {
        (DVec3::X, DVec3::Y)
    } else if lean.x >= lean.y {
        (DVec3::Y, DVec3::Z)
    } else {
        (DVec3::X, DVec3::Z)
    };
    let (sin, cos) = libm::sincos(degrees.to_radians());
    [across * cos + up * sin, across * sin - up * cos]
}
