//! What Recast makes of a tile, as outlines and as data for Detour.

use std::slice;

use glam::{IVec2, U16Vec3, Vec3};
use recastnavigation_sys::*;

use super::owned::check;
use super::tiles::{CELL, TILE_SIDE};
use super::{CROSSING, CROSSING_AREA, Crossing, DROP_AREA, NavError, OPEN, RIDE_AREA, Ride, Way};
use crate::Bounds;
use crate::physics::{BodySize, STEP_HEIGHT};

pub const CORNERS_PER_POLYGON: i32 = 6;
/// Each polygon lists its corners, and then its neighbours.
const POLYGON_LENGTH: usize = 2 * CORNERS_PER_POLYGON as usize;

/// A copy of Recast's arrays for one tile, which has at least one polygon.
#[derive(Clone, serde::Serialize, serde::Deserialize)]
pub struct TileMesh {
    pub index: IVec2,
    bounds: Bounds,
    cell: Vec3,
    /// In cells, from the least corner of `bounds`.
    corners: Vec<[u16; 3]>,
    polygons: Vec<[u16; POLYGON_LENGTH]>,
    areas: Vec<u8>,
    detail_meshes: Vec<[u32; 4]>,
    detail_corners: Vec<Vec3>,
    detail_triangles: Vec<[u8; 4]>,
}

/// # Safety
/// `first` points to `count` items of `T`.
unsafe fn copy<T: Clone, Element>(first: *mut Element, count: i32) -> Vec<T> {
    // SAFETY: the caller has promised it.
    unsafe { slice::from_raw_parts(first.cast(), count as usize).to_vec() }
}

fn offset_of(index: IVec2) -> Vec3 {
    Vec3::new(index.x as f32, 0.0, index.y as f32) * TILE_SIDE
}

impl TileMesh {
    /// # Safety
    /// Recast has finished both meshes, and they are not empty.
    pub unsafe fn copy_of(index: IVec2, mesh: &rcPolyMesh, detail: &rcPolyMeshDetail) -> Self {
        // SAFETY: the lengths are those that Recast documents for its arrays.
        unsafe {
            Self {
                index,
                bounds: Bounds { min: mesh.bmin.into(), max: mesh.bmax.into() },
                cell: Vec3::new(CELL, mesh.ch, CELL),
                corners: copy(mesh.verts, mesh.nverts),
                polygons: copy(mesh.polys, mesh.npolys),
                areas: copy(mesh.areas, mesh.npolys),
                detail_meshes: copy(detail.meshes, detail.nmeshes),
                detail_corners: copy(detail.verts, detail.nverts),
                detail_triangles: copy(detail.tris, detail.ntris),
            }
        }
    }

    /// The same mesh in another tile.
    pub fn moved_to(&self, index: IVec2) -> Self {
        let offset = offset_of(index - self.index);
        let detail_corners = self.detail_corners.iter().map(|corner| corner + offset).collect();
        Self { index, bounds: self.bounds.moved(offset), detail_corners, ..self.clone() }
    }

    /// The least corner of the tile in column 0 and row 0.
    pub fn grid_corner(&self) -> Vec3 {
        self.bounds.min - offset_of(self.index)
    }

    pub fn outlines(&self) -> impl Iterator<Item = Vec<Vec3>> {
        let place =
            |cells: &[u16; 3]| self.bounds.min + U16Vec3::from(*cells).as_vec3() * self.cell;
        self.polygons.iter().map(move |polygon| {
            // Unused corners hold an index that is out of range.
            let corners = polygon[..POLYGON_LENGTH / 2].iter();
            corners.filter_map(|&index| self.corners.get(usize::from(index))).map(place).collect()
        })
    }

    /// The tile as Detour loads it, with those of the links that have an end in it.
    pub fn pack(
        &self,
        body: BodySize,
        drops: &[[Vec3; 2]],
        rides: &[Ride],
        crossings: &[Crossing],
    ) -> Result<Vec<u8>, NavError> {
        let drops = drops.iter().map(|ends| (*ends, DROP_AREA));
        let all = drops.chain(rides.iter().map(|ride| (ride.ends, RIDE_AREA)));
        // A link reaches only the next tile, so a navigator deals with teleporters itself.
        let near = crossings.iter().filter(|crossing| crossing.way != Way::Teleport);
        let all = all.chain(near.map(|crossing| (crossing.ends(), CROSSING_AREA)));
        let (links, areas): (Vec<[Vec3; 2]>, Vec<u8>) = all
            .filter(|(ends, _)| ends.iter().any(|end| self.bounds.distance_to(*end) < 1.0))
            .unzip();
        let reaches = vec![body.radius / 2.0; links.len()];
        let flags = vec![OPEN; self.polygons.len()];
        let link_flags = Vec::from_iter(
            areas.iter().map(|area| if *area == CROSSING_AREA { CROSSING } else { OPEN }),
        );
        let is_two_way: Vec<u8> = areas.iter().map(|area| u8::from(*area == RIDE_AREA)).collect();
        // SAFETY: every pointer in the parameters outlives the call, and zero is valid for the rest.
        // On success Detour returns `size` bytes, which are copied and then freed.
        unsafe {
            let mut parameters = dtNavMeshCreateParams {
                verts: self.corners.as_ptr().cast(),
                vertCount: self.corners.len() as i32,
                polys: self.polygons.as_ptr().cast(),
                polyFlags: flags.as_ptr(),
                polyAreas: self.areas.as_ptr(),
                polyCount: self.polygons.len() as i32,
                nvp: CORNERS_PER_POLYGON,
                detailMeshes: self.detail_meshes.as_ptr().cast(),
                detailVerts: self.detail_corners.as_ptr().cast(),
                detailVertsCount: self.detail_corners.len() as i32,
                detailTris: self.detail_triangles.as_ptr().cast(),
                detailTriCount: self.detail_triangles.len() as i32,
                tileX: self.index.x,
                tileY: self.index.y,
                bmin: self.bounds.min.into(),
                bmax: self.bounds.max.into(),
                offMeshConVerts: links.as_ptr().cast(),
                offMeshConRad: reaches.as_ptr(),
                offMeshConFlags: link_flags.as_ptr(),
                offMeshConAreas: areas.as_ptr(),
                offMeshConDir: is_two_way.as_ptr(),
                offMeshConCount: links.len() as i32,
                walkableHeight: body.height,
                walkableRadius: body.radius,
                walkableClimb: STEP_HEIGHT,
                cs: self.cell.x,
                ch: self.cell.y,
                buildBvTree: true,
                ..std::mem::zeroed()
            };
            let (mut data, mut size) = (std::ptr::null_mut(), 0);
            check("packing", dtCreateNavMeshData(&mut parameters, &mut data, &mut size))?;
            let tile = copy(data, size);
            dtFree(data.cast());
            Ok(tile)
        }
    }
}
