//! What Recast makes, as outlines and as a tile for Detour.

use std::slice;

use glam::{U16Vec3, Vec3};
use recastnavigation_sys::*;

use super::bake::check;
use super::owned::Owned;
use super::{DROP_AREA, NavError, OPEN, RIDE_AREA, Ride};
use crate::physics::{BodySize, STEP_HEIGHT};

pub const CORNERS_PER_POLYGON: i32 = 6;

/// A finished Recast mesh with at least one polygon.
pub struct Polygons {
    pub mesh: Owned<rcPolyMesh>,
    pub detail: Owned<rcPolyMeshDetail>,
}

impl Polygons {
    pub fn outlines(&self) -> Vec<Vec<Vec3>> {
        let stride = CORNERS_PER_POLYGON as usize;
        // SAFETY: the lengths are those that `rcPolyMesh` documents for its arrays.
        let (mesh, corners, polygons) = unsafe {
            let mesh = &*self.mesh.get();
            let corners =
                slice::from_raw_parts(mesh.verts.cast::<[u16; 3]>(), mesh.nverts as usize);
            (mesh, corners, slice::from_raw_parts(mesh.polys, mesh.npolys as usize * stride * 2))
        };
        let place = |cell: &[u16; 3]| {
            Vec3::from(mesh.bmin)
                + U16Vec3::from(*cell).as_vec3() * Vec3::new(mesh.cs, mesh.ch, mesh.cs)
        };
        // Unused corners hold an index that is out of range.
        let outline = |polygon: &[u16]| {
            polygon[..stride].iter().filter_map(|&i| corners.get(i as usize)).map(place).collect()
        };
        polygons.chunks(stride * 2).map(outline).collect()
    }

    pub fn detour_tile(
        &self,
        body: BodySize,
        drops: &[[Vec3; 2]],
        rides: &[Ride],
    ) -> Result<Vec<u8>, NavError> {
        let links: Vec<[Vec3; 2]> =
            drops.iter().copied().chain(rides.iter().map(|ride| ride.ends)).collect();
        let count = links.len();
        let reaches = vec![body.radius / 2.0; count];
        let link_flags = vec![OPEN; count];
        let areas = [vec![DROP_AREA; drops.len()], vec![RIDE_AREA; rides.len()]].concat();
        let is_two_way: Vec<u8> = areas.iter().map(|area| u8::from(*area == RIDE_AREA)).collect();
        // SAFETY: every pointer in the parameters outlives the call, and zero is valid for the rest.
        // On success Detour returns `size` bytes, which are copied and then freed.
        unsafe {
            let mesh = &*self.mesh.get();
            let detail = &*self.detail.get();
            let flags = vec![OPEN; mesh.npolys as usize];
            let mut parameters = dtNavMeshCreateParams {
                verts: mesh.verts,
                vertCount: mesh.nverts,
                polys: mesh.polys,
                polyFlags: flags.as_ptr(),
                polyAreas: mesh.areas,
                polyCount: mesh.npolys,
                nvp: mesh.nvp,
                detailMeshes: detail.meshes,
                detailVerts: detail.verts,
                detailVertsCount: detail.nverts,
                detailTris: detail.tris,
                detailTriCount: detail.ntris,
                bmin: mesh.bmin,
                bmax: mesh.bmax,
                offMeshConVerts: links.as_ptr().cast(),
                offMeshConRad: reaches.as_ptr(),
                offMeshConFlags: link_flags.as_ptr(),
                offMeshConAreas: areas.as_ptr(),
                offMeshConDir: is_two_way.as_ptr(),
                offMeshConCount: count as i32,
                walkableHeight: body.height,
                walkableRadius: body.radius,
                walkableClimb: STEP_HEIGHT,
                cs: mesh.cs,
                ch: mesh.ch,
                buildBvTree: true,
                ..std::mem::zeroed()
            };
            let (mut data, mut size) = (std::ptr::null_mut(), 0);
            check("packing", dtCreateNavMeshData(&mut parameters, &mut data, &mut size))?;
            let tile = slice::from_raw_parts(data, size as usize).to_vec();
            dtFree(data.cast());
            Ok(tile)
        }
    }
}
