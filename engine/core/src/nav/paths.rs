//! Finding a path: a corridor of polygons, and then the taut line through it.

use glam::Vec3;
use pathfinding::prelude::astar;
use recastnavigation_sys::*;

use super::detour::{Detour, FILTER, Place, floats, floats_mut};
use super::seams::seams_at;
use super::{CROSSING_AREA, DROP_AREA, Path};
use crate::physics::STEP_HEIGHT;

/// A longer corridor than this, in polygons, is found by our own search.
const USUAL_LENGTH: usize = 512;
/// Detour's mark on a corner where a link begins.
const LINK_START: u8 = dtStraightPathFlags_DT_STRAIGHTPATH_OFFMESH_CONNECTION as u8;
/// A path that begins this near to the top of a drop, in metres, begins with it.
const AT_LEDGE: f32 = 0.01;
/// The end of a polygon's list of links.
const NO_LINK: u32 = u32::MAX;

#[derive(Clone, Copy)]
struct Corner {
    /// Its polygon is the one that the path goes on into.
    place: Place,
    starts_link: bool,
}

impl Detour {
    /// `flags` are those of the polygons and the links that it may use.
    pub fn path(&self, from: Place, to: Place, flags: u16) -> Path {
        let corridor = self.corridor(from, to, flags);
        let mut corners = self.corners(from, to, &corridor);
        // Detour leaves out the corner where a link begins if the path begins there too.
        let drop = corridor
            .iter()
            .find(|polygon| [DROP_AREA, CROSSING_AREA].contains(&self.area(**polygon)));
        if let Some((first, drop)) = corners.first_mut().zip(drop) {
            first.starts_link |=
                self.outline(*drop).take(1).any(|top| top.distance(from.point) < AT_LEDGE);
        }
        self.straighten(&mut corners);
        Path {
            corners: corners.iter().map(|corner| corner.place.point).collect(),
            drops: (1..corners.len()).filter(|index| corners[index - 1].starts_link).collect(),
            rides: Vec::new(),
            reaches_goal: corridor.last() == Some(&to.polygon),
        }
    }

    /// The polygons on the way to the goal, or to as near it as can be got.
    fn corridor(&self, from: Place, to: Place, flags: u16) -> Vec<dtPolyRef> {
        let (mut polygons, mut count) = ([0; USUAL_LENGTH], 0);
        // SAFETY: the buffer holds as many as Detour is told, and a `Vec3` is three floats.
        let status = unsafe {
            let [start, end] = [&from.point, &to.point].map(floats);
            let buffer = polygons.as_mut_ptr();
            self.query().findPath(
                from.polygon,
                to.polygon,
                start,
                end,
                &dtQueryFilter { m_includeFlags: flags, ..FILTER },
                buffer,
                &mut count,
                USUAL_LENGTH as i32,
            )
        };
        let found = &polygons[..count as usize];
        let gave_up = found.last() != Some(&to.polygon)
            && status & (DT_OUT_OF_NODES | DT_BUFFER_TOO_SMALL) != 0;
        gave_up
            .then(|| self.long_corridor(from, to, flags))
            .flatten()
            .unwrap_or_else(|| found.to_vec())
    }

    /// A slower and rougher search than Detour's, which has no limit.
    fn long_corridor(&self, from: Place, to: Place, flags: u16) -> Option<Vec<dtPolyRef>> {
        let centimetres =
            |a: dtPolyRef, b: dtPolyRef| (self.middle(a).distance(self.middle(b)) * 100.0) as u64;
        let steps = |&here: &dtPolyRef| {
            self.neighbours(here, flags)
                .into_iter()
                .map(move |next| (next, centimetres(here, next)))
        };
        let estimate = |&here: &dtPolyRef| centimetres(here, to.polygon);
        astar(&from.polygon, steps, estimate, |here| *here == to.polygon)
            .map(|(polygons, _)| polygons)
    }

    fn polygon(&self, reference: dtPolyRef) -> (&dtMeshTile, &dtPoly) {
        let (mut tile, mut polygon) = (std::ptr::null(), std::ptr::null());
        // SAFETY: every reference here came from this mesh, whose tiles live as long as `self`.
        unsafe {
            (*self.mesh.get()).getTileAndPolyByRefUnsafe(reference, &mut tile, &mut polygon);
            (&*tile, &*polygon)
        }
    }

    /// A polygon's corners, or the two ends of a link.
    fn outline(&self, reference: dtPolyRef) -> impl ExactSizeIterator<Item = Vec3> {
        let (tile, polygon) = self.polygon(reference);
        // SAFETY: a polygon's corners are indices into its tile's, which are three floats each.
        let corner = |index: &u16| unsafe { *tile.verts.cast::<Vec3>().add(usize::from(*index)) };
        polygon.verts[..polygon.vertCount.into()].iter().map(corner)
    }

    fn middle(&self, reference: dtPolyRef) -> Vec3 {
        self.outline(reference).sum::<Vec3>() / self.outline(reference).len() as f32
    }

    /// The polygons and links with one of these flags that a polygon leads to.
    fn neighbours(&self, reference: dtPolyRef, flags: u16) -> Vec<dtPolyRef> {
        let (tile, polygon) = self.polygon(reference);
        // SAFETY: each index but the last of the list is one of the tile's links.
        let link =
            |index: u32| (index != NO_LINK).then(|| unsafe { &*tile.links.add(index as usize) });
        let links = std::iter::successors(link(polygon.firstLink), |before| link(before.next));
        links
            .map(|link| link.ref_)
            .filter(|next| self.polygon(*next).1.flags & flags != 0)
            .collect()
    }

    fn corners(&self, from: Place, to: Place, corridor: &[dtPolyRef]) -> Vec<Corner> {
        // A link's polygon has two corners, and any other at most one.
        let room = 2 * corridor.len() + 2;
        let mut points = vec![Vec3::ZERO; room];
        let mut flags = vec![0; room];
        let mut polygons = vec![0; room];
        let mut count = 0;
        // SAFETY: each buffer holds as many as Detour is told, and a `Vec3` is three floats.
        unsafe {
            self.query().findStraightPath(
                floats(&from.point),
                floats(&to.point),
                corridor.as_ptr(),
                corridor.len() as i32,
                points.as_mut_ptr().cast(),
                flags.as_mut_ptr(),
                polygons.as_mut_ptr(),
                &mut count,
                room as i32,
                0,
            );
        }
        let corner = |index: usize| Corner {
            place: Place { polygon: polygons[index], point: points[index] },
            starts_link: flags[index] & LINK_START != 0,
        };
        (0..count as usize).map(corner).collect()
    }

    /// A corridor may go round the corner of a tile where nothing is in the way. This leaves such bends out.
    fn straighten(&self, corners: &mut Vec<Corner>) {
        let mut index = 1;
        while let Some(&[before, bend, after]) = corners.get(index - 1..index + 2) {
            let is_needless = !before.starts_link
                && !bend.starts_link
                && seams_at(bend.place.point, self.grid_corner).next().is_some()
                && self.is_straight_walk(before.place, after.place.point);
            if is_needless {
                corners.remove(index);
            } else {
                index += 1;
            }
        }
    }

    fn is_straight_walk(&self, from: Place, to: Vec3) -> bool {
        let (mut crossed, mut count) = ([0; USUAL_LENGTH], 0);
        let mut share = 0.0;
        let mut normal = Vec3::ZERO;
        let mut end = Vec3::NAN;
        // SAFETY: the buffer holds as many as Detour is told, and each vector is three floats.
        unsafe {
            let query = self.query();
            let (start, buffer) = (floats(&from.point), crossed.as_mut_ptr());
            query.raycast(
                from.polygon,
                start,
                floats(&to),
                &FILTER,
                &mut share,
                floats_mut(&mut normal),
                buffer,
                &mut count,
                USUAL_LENGTH as i32,
            );
            if let Some(last) = crossed[..count as usize].last() {
                query.closestPointOnPoly(
                    *last,
                    floats(&to),
                    floats_mut(&mut end),
                    std::ptr::null_mut(),
                );
            }
        }
        // The ray is cast in plan, so it may end on another floor.
        share > 0.9999 && end.distance(to) < STEP_HEIGHT
    }
}
