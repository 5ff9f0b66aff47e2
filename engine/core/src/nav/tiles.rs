//! Cutting a level into square tiles, which are baked apart from each other.

use std::collections::BTreeMap;

use glam::{IVec2, Vec3, Vec3Swizzles};
use rayon::prelude::*;

use super::NavError;
use super::polygons::TileMesh;
use crate::Bounds;
use crate::map::Convex;
use crate::material::Contents;
use crate::physics::{BodySize, Probe};

/// A voxel's width in metres: 4 map units, which lines up with the editor's grid.
pub const CELL: f32 = 0.125;
/// A tile's width in metres.
pub const TILE_SIDE: f32 = 256.0 * CELL;
/// The tallest level, in metres. Recast stores a height in 13 bits.
const MAX_HEIGHT: f32 = 500.0;
/// Recast stores twice this many cells in a byte.
const MAX_EROSION: i32 = 127;

/// All that one tile is baked from.
#[derive(Default)]
pub struct Tile<'a> {
    /// Its column and its row.
    pub index: IVec2,
    /// Its space, with a `border` of cells all round through which it sees its neighbours' ground.
    pub bounds: Bounds,
    pub border: i32,
    pub brushes: Vec<&'a (Convex, Contents)>,
    /// The spaces whose floor is not walked on.
    pub forbidden: Vec<Bounds>,
    pub gates: Vec<Bounds>,
}

/// A body's radius, in cells.
pub fn erosion(body: BodySize) -> i32 {
    ((body.radius / CELL).round() as i32).clamp(1, MAX_EROSION)
}

/// The tiles that have brushes in them.
pub fn cut<'a>(
    brushes: &'a [(Convex, Contents)],
    forbidden: &[Bounds],
    gates: &[Bounds],
    body: BodySize,
) -> Result<Vec<Tile<'a>>, NavError> {
    let solids = || brushes.iter().filter(|(_, contents)| Probe::Movement.is_stopped_by(*contents));
    let whole = solids().fold(Bounds::EMPTY, |all, (shape, _)| all.union(shape.bounds()));
    if whole.is_empty() {
        return Err(NavError::NoFloor);
    } else if whole.size().y > MAX_HEIGHT {
        return Err(NavError::TooTall);
    }
    // Half a cell off the grid, so that no wall lies exactly on the line between two cells.
    let corner = ((whole.min / CELL).floor() - Vec3::new(0.5, 1.0, 0.5)) * CELL;
    let far_corner = corner + ((whole.max - corner) / CELL).ceil() * CELL + CELL;
    let border = erosion(body) + 3;
    let margin = Vec3::new(1.0, 0.0, 1.0) * border as f32 * CELL;
    let index_at =
        |point: Vec3| ((point.clamp(corner, whole.max) - corner).xz() / TILE_SIDE).as_ivec2();
    let indices_under = |space: Bounds| {
        let [low, high] = [space.min - margin, space.max + margin].map(index_at);
        (low.x..=high.x).flat_map(move |x| (low.y..=high.y).map(move |z| [x, z]))
    };

    let mut tiles = BTreeMap::<[i32; 2], Tile>::new();
    for brush in solids() {
        for index in indices_under(brush.0.bounds()) {
            tiles.entry(index).or_default().brushes.push(brush);
        }
    }
    for ([x, z], tile) in &mut tiles {
        let min = corner + Vec3::new(*x as f32, 0.0, *z as f32) * TILE_SIDE;
        let max = far_corner.min((min + TILE_SIDE).with_y(far_corner.y));
        let bounds = Bounds { min, max }.grown(margin);
        let within = |spaces: &[Bounds]| {
            spaces.iter().copied().filter(|space| space.touches(bounds)).collect()
        };
        tile.index = IVec2::new(*x, *z);
        tile.bounds = bounds;
        tile.border = border;
        tile.forbidden = within(forbidden);
        tile.gates = within(gates);
    }
    Ok(tiles.into_values().collect())
}

/// The mesh of each tile that has a floor. Tiles that are alike, as on open ground, are baked only once.
pub fn build(
    tiles: &[Tile],
    bake: impl Fn(&Tile) -> Result<Option<TileMesh>, NavError> + Sync,
) -> Result<Vec<TileMesh>, NavError> {
    let mut kinds = BTreeMap::<_, Vec<&Tile>>::new();
    for tile in tiles {
        kinds.entry(tile.likeness()).or_default().push(tile);
    }
    let bake_kind = |alike: Vec<&Tile>| {
        let Some(mesh) = bake(alike[0])? else { return Ok(Vec::new()) };
        Ok(alike.iter().map(|tile| mesh.moved_to(tile.index)).collect())
    };
    // One task each, since their costs differ widely.
    let kinds = Vec::from_iter(kinds.into_values()).into_par_iter().with_max_len(1);
    let mut meshes = kinds.map(bake_kind).collect::<Result<Vec<_>, NavError>>()?.concat();
    meshes.sort_by_key(|mesh| mesh.index.to_array());
    Ok(meshes)
}

impl Tile<'_> {
    /// Numbers that describe its contents as seen from its own corner, leaving out the faces that pass it by.
    pub fn likeness(&self) -> Vec<Vec<u32>> {
        let origin = self.bounds.min;
        let around = self.bounds.grown(Vec3::splat(CELL));
        let bits = |numbers: Vec<f32>| Vec::from_iter(numbers.into_iter().map(f32::to_bits));
        let brushes = self.brushes.iter().map(|(shape, contents)| {
            let cutting = shape.planes().filter(|(point, normal)| {
                around.corners().any(|corner| normal.dot(corner - point) > 0.0)
            });
            let planes = cutting
                .flat_map(|(point, normal)| normal.extend(normal.dot(point - origin)).to_array());
            bits(planes.chain([f32::from(*contents as u8)]).collect())
        });
        let spaces = [&[self.bounds][..], &self.forbidden, &self.gates].map(|spaces| {
            let corners = spaces.iter().flat_map(|space| [space.min, space.max]);
            bits(corners.flat_map(|corner| (corner - origin).to_array()).collect())
        });
        spaces.into_iter().chain(brushes).collect()
    }
}
