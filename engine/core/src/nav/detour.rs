//! Detour's mesh and its queries, behind one owner.

use std::collections::BTreeSet;
use std::sync::Arc;

use glam::Vec3;
use recastnavigation_sys::*;

use super::owned::Owned;
use super::squares::PolygonGrid;
use super::{DROP_AREA, GATE_AREA, NavError, NavMesh, OPEN, Path, RIDE_AREA};
use crate::Bounds;
use crate::physics::STEP_HEIGHT;

/// How far from a point, in metres, the mesh is looked for: near first, which is cheaper.
const SEARCH_REACHES: [Vec3; 2] = [Vec3::new(0.2, 0.6, 0.2), Vec3::new(2.0, 2.5, 2.0)];
/// A point this near to the vertical, in metres, is on it.
const VERTICAL_TOLERANCE: f32 = 0.005;
const SEARCH_NODES: i32 = 4096;
const MAX_POLYGONS: usize = 512;
const MAX_CORNERS: usize = 128;
/// A metre of falling is worth this many of walking, so a drop is taken only if it saves a walk.
const DROP_COST: f32 = 4.0;
/// A metre in a lift is worth this many of walking, since a lift has to be waited for.
const RIDE_COST: f32 = 3.0;
const FILTER: dtQueryFilter = {
    let mut costs = [1.0; 64];
    costs[DROP_AREA as usize] = DROP_COST;
    costs[RIDE_AREA as usize] = RIDE_COST;
    dtQueryFilter { m_areaCost: costs, m_includeFlags: OPEN, m_excludeFlags: 0 }
};
/// Detour's mark on a corner where a link begins.
const LINK_START: u8 = dtStraightPathFlags_DT_STRAIGHTPATH_OFFMESH_CONNECTION as u8;

#[derive(Clone, Copy)]
pub(super) struct Place {
    pub polygon: dtPolyRef,
    pub point: Vec3,
}

/// Each field points into the next, so they must be dropped in this order.
pub(super) struct Detour {
    query: Owned<dtNavMeshQuery>,
    pub mesh: Owned<dtNavMesh>,
    /// Detour writes links and flags into its tile, which must be aligned.
    _tile: Vec<u32>,
    squares: Arc<PolygonGrid>,
    /// The reference of the first polygon, from which the others count up.
    first: dtPolyRef,
    /// For each polygon, its height if it is level. Most are, and asking Detour is slow.
    levels: Vec<Option<f32>>,
    /// The polygons of closed gates. Asking Detour for them would cost a cache miss.
    pub closed: BTreeSet<dtPolyRef>,
}

pub(super) fn floats(vector: &Vec3) -> *const f32 {
    vector.as_ref().as_ptr()
}

fn floats_mut(vector: &mut Vec3) -> *mut f32 {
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
    pub fn new(NavMesh { tile: bytes, squares, polygons, .. }: &NavMesh) -> Result<Self, NavError> {
        let mut tile: Vec<u32> =
            bytes.as_chunks().0.iter().copied().map(u32::from_ne_bytes).collect();
        let size = size_of_val(tile.as_slice()) as i32;
        // SAFETY: the bytes are a tile that Detour made. Flags of 0 leave them ours, and the
        // vector's buffer stays where it is until after the mesh is freed.
        unsafe {
            let mesh = Owned::new(dtAllocNavMesh(), dtFreeNavMesh)?;
            let query = Owned::new(dtAllocNavMeshQuery(), dtFreeNavMeshQuery)?;
            if (*mesh.get()).init1(tile.as_mut_ptr().cast(), size, 0) & DT_FAILURE != 0
                || (*query.get()).init(mesh.get(), SEARCH_NODES) & DT_FAILURE != 0
            {
                return Err(NavError::Failed("loading"));
            }
            let loaded = (*mesh.get()).getTileAt(0, 0, 0);
            let first = (*mesh.get()).getPolyRefBase(loaded);
            let levels = (0..polygons.len()).map(|polygon| level_of(&*loaded, polygon)).collect();
            Ok(Self {
                query,
                mesh,
                _tile: tile,
                squares: squares.clone(),
                first,
                levels,
                closed: BTreeSet::new(),
            })
        }
    }

    fn query(&self) -> &dtNavMeshQuery {
        // SAFETY: it was initialised in `new`, and lives as long as `self`.
        unsafe { &*self.query.get() }
    }

    pub fn gate_polygons(&self, gate: Bounds) -> Vec<dtPolyRef> {
        let (mut found, mut count) = (vec![0; MAX_POLYGONS], 0);
        let (centre, reach) = (gate.centre(), gate.size() / 2.0);
        // SAFETY: the buffer holds as many as Detour is told.
        unsafe {
            self.query().queryPolygons(
                floats(&centre),
                floats(&reach),
                &FILTER,
                found.as_mut_ptr(),
                &mut count,
                MAX_POLYGONS as i32,
            );
        }
        found.truncate(count as usize);
        found.retain(|&polygon| self.area(polygon) == GATE_AREA);
        found
    }

    fn area(&self, polygon: dtPolyRef) -> u8 {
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
            let polygon = self.first | dtPolyRef::from(index);
            let height = self
                .height_of(polygon, point)
                .filter(|height| (height - point.y).abs() <= STEP_HEIGHT)?;
            (!self.closed.contains(&polygon))
                .then_some(Place { polygon, point: point.with_y(height) })
        })
    }

    /// `None` unless the point is straight over or under the polygon.
    pub fn height_of(&self, polygon: dtPolyRef, point: Vec3) -> Option<f32> {
        let index = polygon.wrapping_sub(self.first) as usize;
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

    pub fn path(&self, from: Place, to: Place) -> Path {
        let (mut polygons, mut polygon_count) = ([0; MAX_POLYGONS], 0);
        let mut corners = [Vec3::ZERO; MAX_CORNERS];
        let mut corner_count = 0;
        let start = floats(&from.point);
        let end = floats(&to.point);
        let mut flags = [0; MAX_CORNERS];
        // SAFETY: each buffer holds as many as Detour is told, and a `Vec3` is three floats.
        let status = unsafe {
            let query = self.query();
            query.findPath(
                from.polygon,
                to.polygon,
                start,
                end,
                &FILTER,
                polygons.as_mut_ptr(),
                &mut polygon_count,
                MAX_POLYGONS as i32,
            );
            query.findStraightPath(
                start,
                end,
                polygons.as_ptr(),
                polygon_count,
                corners.as_mut_ptr().cast(),
                flags.as_mut_ptr(),
                std::ptr::null_mut(),
                &mut corner_count,
                MAX_CORNERS as i32,
                0,
            )
        };
        // Detour leaves out the corner where a link begins if the path begins there too.
        if self.area(polygons[1]) == DROP_AREA
            && corners[1].y < from.point.y - STEP_HEIGHT / 2.0
            && flags[1] & LINK_START == 0
        {
            flags[0] |= LINK_START;
        }
        let arrives = polygons[..polygon_count as usize].last() == Some(&to.polygon);
        Path {
            corners: corners[..corner_count as usize].to_vec(),
            drops: (1..corner_count as usize)
                .filter(|corner| flags[corner - 1] & LINK_START != 0)
                .collect(),
            rides: Vec::new(),
            reaches_goal: arrives && status & (DT_FAILURE | DT_BUFFER_TOO_SMALL) == 0,
        }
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
