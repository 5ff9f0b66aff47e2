//! Detour's mesh and its queries, behind one owner.

use std::collections::BTreeSet;
use std::sync::Arc;

use glam::Vec3;
use recastnavigation_sys::*;

use super::owned::{Owned, check};
use super::squares::PolygonGrid;
use super::tiles::TILE_SIDE;
use super::{CROSSING_AREA, DROP_AREA, GATE_AREA, NavError, NavMesh, OPEN, RIDE_AREA};
use crate::Bounds;
use crate::physics::STEP_HEIGHT;

/// How far from a point, in metres, the mesh is looked for: near first, which is cheaper.
const SEARCH_REACHES: [Vec3; 2] = [Vec3::new(0.2, 0.6, 0.2), Vec3::new(2.0, 2.5, 2.0)];
/// A point this near to the vertical, in metres, is on it.
const VERTICAL_TOLERANCE: f32 = 0.005;
/// Detour's own search visits no more polygons than this.
const SEARCH_NODES: i32 = 4096;
/// A gate has no more polygons than this.
const MAX_GATE_POLYGONS: usize = 512;
/// The bits of a polygon's reference that number its tile, and it within that.
const INDEX_BITS: u32 = 22;
/// A metre of falling is worth this many of walking, so a drop is taken only if it saves a walk.
const DROP_COST: f32 = 4.0;
/// A metre in a lift is worth this many of walking, since a lift has to be waited for.
const RIDE_COST: f32 = 3.0;
/// A metre of climbing, jumping or crawling is worth this many of walking.
const CROSSING_COST: f32 = 5.0;
pub(super) const FILTER: dtQueryFilter = {
    let mut costs = [1.0; 64];
    costs[DROP_AREA as usize] = DROP_COST;
    costs[RIDE_AREA as usize] = RIDE_COST;
    costs[CROSSING_AREA as usize] = CROSSING_COST;
    dtQueryFilter { m_areaCost: costs, m_includeFlags: OPEN, m_excludeFlags: 0 }
};

#[derive(Clone, Copy)]
pub(super) struct Place {
    pub polygon: dtPolyRef,
    pub point: Vec3,
}

/// Each field points into the next, so they must be dropped in this order.
pub(super) struct Detour {
    query: Owned<dtNavMeshQuery>,
    pub mesh: Owned<dtNavMesh>,
    /// Detour writes links and flags into its tiles, which must be aligned.
    _tiles: Vec<Vec<u32>>,
    pub grid_corner: Vec3,
    squares: Arc<PolygonGrid>,
    /// The reference of each polygon, by its index in the mesh.
    references: Vec<dtPolyRef>,
    /// The index of each tile's first polygon.
    tile_starts: Vec<usize>,
    /// How many of a reference's bits number the polygon within its tile.
    polygon_bits: u32,
    /// For each polygon, its height if it is level. Most are, and asking Detour is slow.
    levels: Vec<Option<f32>>,
    /// The polygons of closed gates. Asking Detour for them would cost a cache miss.
    pub closed: BTreeSet<dtPolyRef>,
}

pub(super) fn floats(vector: &Vec3) -> *const f32 {
    vector.as_ref().as_ptr()
}

pub(super) fn floats_mut(vector: &mut Vec3) -> *mut f32 {
    vector.as_mut().as_mut_ptr()
}

fn level_of(tile: &dtMeshTile, polygon: usize) -> Option<f32> {
    // SAFETY: a loaded tile's header gives the length of each of its arrays.
    let (polygons, details, corners) = unsafe {
        let header = &*tile.header;
        (
            std::slice::from_raw_parts(tile.polys, header.polyCount as usize),
            std::slice::from_raw_parts(tile.detailMeshes, header.detailMeshCount as usize),
            std::slice::from_raw_parts(tile.verts.cast::<[f32; 3]>(), header.vertCount as usize),
        )
    };
    let outline = polygons.get(polygon)?;
    let detail = details.get(polygon)?;
    let mut heights = outline
        .verts
        .iter()
        .take(outline.vertCount.into())
        .map(|corner| corners[usize::from(*corner)][1]);
    heights.next().filter(|first| detail.vertCount == 0 && heights.all(|height| height == *first))
}

impl Detour {
    pub fn new(NavMesh { baked, squares }: &NavMesh) -> Result<Self, NavError> {
        let aligned =
            |bytes: &Vec<u8>| bytes.as_chunks().0.iter().copied().map(u32::from_ne_bytes).collect();
        let mut tiles: Vec<Vec<u32>> = baked.tiles.iter().map(aligned).collect();
        let polygon_bits = INDEX_BITS - tiles.len().next_power_of_two().ilog2();
        let layout = dtNavMeshParams {
            orig: baked.corner.into(),
            tileWidth: TILE_SIDE,
            tileHeight: TILE_SIDE,
            maxTiles: tiles.len() as i32,
            maxPolys: 1 << polygon_bits,
        };
        let mut references = Vec::new();
        let mut levels = Vec::new();
        let mut tile_starts = Vec::new();
        // SAFETY: the bytes are tiles that Detour made. Flags of 0 leave them ours, and each
        // vector's buffer stays where it is until after the mesh is freed.
        unsafe {
            let mesh = Owned::new(dtAllocNavMesh(), dtFreeNavMesh)?;
            let query = Owned::new(dtAllocNavMeshQuery(), dtFreeNavMeshQuery)?;
            check("loading", (*mesh.get()).init(&layout) & DT_FAILURE == 0)?;
            check("loading", (*query.get()).init(mesh.get(), SEARCH_NODES) & DT_FAILURE == 0)?;
            for tile in &mut tiles {
                let size = size_of_val(tile.as_slice()) as i32;
                let mut first = 0;
                if (*mesh.get()).addTile(tile.as_mut_ptr().cast(), size, 0, 0, &mut first)
                    & DT_FAILURE
                    != 0
                {
                    return Err(NavError::TooIntricate);
                }
                let loaded = &*(*mesh.get()).getTileByRef(first);
                tile_starts.push(references.len());
                // The polygons after these stand for its drops and rides.
                for polygon in 0..(*loaded.header).offMeshBase as dtPolyRef {
                    references.push(first | polygon);
                    levels.push(level_of(loaded, polygon as usize));
                }
            }
            Ok(Self {
                query,
                mesh,
                _tiles: tiles,
                grid_corner: baked.corner,
                squares: squares.clone(),
                references,
                tile_starts,
                polygon_bits,
                levels,
                closed: BTreeSet::new(),
            })
        }
    }

    pub fn query(&self) -> &dtNavMeshQuery {
        // SAFETY: it was initialised in `new`, and lives as long as `self`.
        unsafe { &*self.query.get() }
    }

    pub fn gate_polygons(&self, gate: Bounds) -> Vec<dtPolyRef> {
        let (mut found, mut count) = (vec![0; MAX_GATE_POLYGONS], 0);
        let (centre, reach) = (gate.centre(), gate.size() / 2.0);
        // SAFETY: the buffer holds as many as Detour is told.
        unsafe {
            self.query().queryPolygons(
                floats(&centre),
                floats(&reach),
                &FILTER,
                found.as_mut_ptr(),
                &mut count,
                MAX_GATE_POLYGONS as i32,
            );
        }
        found.truncate(count as usize);
        found.retain(|&polygon| self.area(polygon) == GATE_AREA);
        found
    }

    pub fn area(&self, polygon: dtPolyRef) -> u8 {
        let mut area = 0;
        // SAFETY: the mesh is live, and Detour checks the reference.
        unsafe { (*self.mesh.get()).getPolyArea(polygon, &mut area) };
        area
    }

    /// On stairs the mesh is a slope that is above or below the feet, and the nearest of it may be behind
    /// them. So what is straight over or under the point is preferred.
    pub fn locate(&self, point: Vec3) -> Option<Place> {
        let nearest = self.closest(point)?;
        let aside = |place: &Place| (place.point - point).with_y(0.0).length();
        if !(VERTICAL_TOLERANCE..SEARCH_REACHES[0].x).contains(&aside(&nearest)) {
            return Some(nearest);
        }
        let others = [0.5, -0.5, 1.0]
            .into_iter()
            .filter_map(|steps| self.closest(point + Vec3::Y * steps * STEP_HEIGHT));
        let mut others =
            others.filter(|place| (place.point.y - point.y).abs() < SEARCH_REACHES[0].y);
        others.find(|place| aside(place) < VERTICAL_TOLERANCE).or(Some(nearest))
    }

    /// The place on an open polygon that is straight over or under a point, and within a step of it.
    fn underfoot(&self, point: Vec3) -> Option<Place> {
        self.squares.polygons_at(point).find_map(|index| {
            let polygon = self.references[index as usize];
            let height = self
                .height_of(polygon, point)
                .filter(|height| (height - point.y).abs() <= STEP_HEIGHT)?;
            (!self.closed.contains(&polygon))
                .then_some(Place { polygon, point: point.with_y(height) })
        })
    }

    /// `None` unless the point is straight over or under the polygon.
    pub fn height_of(&self, polygon: dtPolyRef, point: Vec3) -> Option<f32> {
        let tile = (polygon % (1 << INDEX_BITS)) >> self.polygon_bits;
        let index = self.tile_starts[tile as usize] + (polygon % (1 << self.polygon_bits)) as usize;
        let mut height = 0.0;
        if let Some(Some(level)) = self.levels.get(index) {
            return self.squares.covers(index, point).then_some(*level);
        }
        // SAFETY: Detour checks the reference, and the vector is three floats.
        let status = unsafe { self.query().getPolyHeight(polygon, floats(&point), &mut height) };
        (status & DT_FAILURE == 0).then_some(height)
    }

    fn closest(&self, point: Vec3) -> Option<Place> {
        if let Some(place) = self.underfoot(point) {
            return Some(place);
        }
        SEARCH_REACHES.iter().find_map(|reach| {
            let mut place = Place { polygon: 0, point };
            // SAFETY: each vector is three floats. Detour refuses those that are not finite.
            unsafe {
                self.query().findNearestPoly(
                    floats(&point),
                    floats(reach),
                    &FILTER,
                    &mut place.polygon,
                    floats_mut(&mut place.point),
                );
            }
            // Detour compares boxes, so what it finds may be further off than was asked.
            let within = (place.point - point).abs().cmple(*reach).all();
            (place.polygon != 0 && within).then_some(place)
        })
    }

    pub fn slide(&self, from: Place, to: Vec3) -> Option<Vec3> {
        let (mut visited, mut count) = ([0; 32], 0);
        let (mut end, mut on_surface) = (from.point, from.point);
        // SAFETY: the buffer holds as many as Detour is told, and each vector is three floats.
        unsafe {
            self.query().moveAlongSurface(
                from.polygon,
                floats(&from.point),
                floats(&to),
                &FILTER,
                floats_mut(&mut end),
                visited.as_mut_ptr(),
                &mut count,
                visited.len() as i32,
            );
            let last = *visited[..count as usize].last()?;
            self.query().closestPointOnPoly(
                last,
                floats(&end),
                floats_mut(&mut on_surface),
                std::ptr::null_mut(),
            );
        }
        Some(on_surface)
    }
}
