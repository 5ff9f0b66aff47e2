//! Recast's pipeline for one tile: brushes to voxels, voxels to regions, regions to polygons.

use std::slice;

use glam::{IVec2, Vec3, Vec3Swizzles};
use recastnavigation_sys::*;

use super::owned::{Owned, check};
use super::polygons::{CORNERS_PER_POLYGON, TileMesh};
use super::tiles::{CELL, Tile, erosion};
use super::{GATE_AREA, NavError};
use crate::Bounds;
use crate::map::Convex;
use crate::material::Contents;
use crate::physics::{BodySize, STEP_HEIGHT, Solids, WALKABLE_SLOPE_DEGREES};

/// A voxel's height in metres.
pub const CELL_HEIGHT: f32 = 0.0625;
/// Recast stores a height in 13 bits.
const MAX_CELL_LEVEL: f32 = 8191.0;
const NOT_WALKABLE: u8 = 0;
const WALKABLE: u8 = 63;

pub struct Voxels<'a> {
    tile: &'a Tile<'a>,
    context: Owned<rcContext>,
    field: Owned<rcHeightfield>,
    columns: IVec2,
}

impl<'a> Voxels<'a> {
    /// The surfaces of a tile's brushes.
    pub fn of(tile: &'a Tile<'a>) -> Result<Self, NavError> {
        let columns = (tile.bounds.size().xz() / CELL).round().as_ivec2();
        // SAFETY: each object is paired with its own free function, and the bounds are three floats.
        let mut voxels = unsafe {
            let context = Owned::new(CreateContext(false), DeleteContext)?;
            let field = Owned::new(rcAllocHeightfield(), rcFreeHeightField)?;
            let [min, max] =
                [&tile.bounds.min, &tile.bounds.max].map(|corner| corner.as_ref().as_ptr());
            let IVec2 { x, y: z } = columns;
            check(
                "voxels",
                rcCreateHeightfield(context.get(), field.get(), x, z, min, max, CELL, CELL_HEIGHT),
            )?;
            Self { tile, context, field, columns }
        };
        for (shape, contents) in &tile.brushes {
            voxels.add(shape, *contents != Contents::Sky)?;
        }
        Ok(voxels)
    }

    fn add(&mut self, shape: &Convex, can_stand_on: bool) -> Result<(), NavError> {
        for polygon in shape.polygons() {
            let fan = || polygon[1..].windows(2).map(|edge| [polygon[0], edge[0], edge[1]]);
            let normal =
                fan().map(|[a, b, c]| (b - a).cross(c - a)).sum::<Vec3>().normalize_or_zero();
            let is_floor =
                can_stand_on && normal.y >= libm::cosf(WALKABLE_SLOPE_DEGREES.to_radians());
            let area = if is_floor { WALKABLE } else { NOT_WALKABLE };
            for triangle in fan() {
                let [a, b, c] = triangle.each_ref().map(|corner| corner.as_ref().as_ptr());
                // SAFETY: the corners are three floats each; Recast clips them to the field.
                check("voxels", unsafe {
                    rcRasterizeTriangle(self.context.get(), a, b, c, area, self.field.get(), 2)
                })?;
            }
        }
        Ok(())
    }

    /// Recast sees only surfaces, and would find floors inside a tall brush unless it were filled.
    pub fn fill_brushes(&mut self) -> Result<(), NavError> {
        self.tile.brushes.iter().try_for_each(|(shape, _)| self.fill(shape))
    }

    fn fill(&mut self, shape: &Convex) -> Result<(), NavError> {
        let corner = self.tile.bounds.min;
        let local = shape.bounds().moved(-corner);
        let low = (local.min.xz() / CELL).as_ivec2().max(IVec2::ZERO);
        let high = (local.max.xz() / CELL).ceil().as_ivec2().min(self.columns);
        let level = |y: f32| ((y - corner.y) / CELL_HEIGHT).clamp(0.0, MAX_CELL_LEVEL) as u16;
        let (context, field) = (self.context.get(), self.field.get());
        for z in low.y..high.y {
            for x in low.x..high.x {
                let middle = self.middle_of(x, z);
                let column =
                    shape.column(middle.x, middle.z).map(|(low, high)| (level(low), level(high)));
                if let Some((low, high)) = column.filter(|(low, high)| low < high) {
                    // SAFETY: the column is inside the field, and `level` keeps the heights so.
                    check("voxels", unsafe {
                        rcAddSpan(context, field, x, z, low, high, NOT_WALKABLE, 2)
                    })?;
                }
            }
        }
        Ok(())
    }

    /// The foot of a column of voxels.
    fn middle_of(&self, x: i32, z: i32) -> Vec3 {
        self.tile.bounds.min + Vec3::new(x as f32 + 0.5, 0.0, z as f32 + 0.5) * CELL
    }

    /// Where a body can stand. With `solids`, that is measured from the walls themselves.
    fn walkable_surface(
        &mut self,
        body: BodySize,
        solids: Option<&Solids>,
    ) -> Result<Owned<rcCompactHeightfield>, NavError> {
        // Voxels round floors up and ceilings down, so a little is taken off what the body needs.
        let height = (body.height / CELL_HEIGHT) as i32 - 1;
        let climb = (STEP_HEIGHT / CELL_HEIGHT) as i32;
        let (context, field) = (self.context.get(), self.field.get());
        // SAFETY: the objects are live and initialised, and the stages run in Recast's order. The surface has
        // an area for each span, and a cell for each column.
        unsafe {
            rcFilterLowHangingWalkableObstacles(context, climb, field);
            rcFilterLedgeSpans(context, height, climb, field);
            rcFilterWalkableLowHeightSpans(context, height, field);
            let owned = Owned::new(rcAllocCompactHeightfield(), rcFreeCompactHeightfield)?;
            let surface = owned.get();
            check("surface", rcBuildCompactHeightfield(context, height, climb, field, surface))?;
            let mark = |boxes: &[Bounds], area| {
                for Bounds { min, max } in boxes {
                    rcMarkBoxArea(
                        context,
                        min.as_ref().as_ptr(),
                        max.as_ref().as_ptr(),
                        area,
                        surface,
                    );
                }
            };
            mark(&self.tile.forbidden, NOT_WALKABLE);
            let count = (*surface).spanCount as usize;
            let areas = || slice::from_raw_parts_mut((*surface).areas, count);
            let whole = areas().to_vec();
            let eroded = |cells: i32| {
                areas().copy_from_slice(&whole);
                check("erosion", rcErodeWalkableArea(context, cells, surface))
                    .map(|()| areas().to_vec())
            };
            let wider = solids.map(|_| eroded(erosion(body) - 1)).transpose()?;
            eroded(erosion(body))?;
            if let Some((solids, wider)) = solids.zip(wider) {
                let cells = slice::from_raw_parts(
                    (*surface).cells,
                    self.columns.element_product() as usize,
                );
                let spans = slice::from_raw_parts((*surface).spans, count);
                self.reclaim(cells, spans, areas(), &wider, |feet| {
                    is_close_fit(solids, body, feet)
                });
                self.widen_corners(cells, spans, areas());
            }
            mark(&self.tile.gates, GATE_AREA);
            Ok(owned)
        }
    }

    /// A turned wall is thicker in voxels than it really is, which would close a narrow doorway. This gives back
    /// each span that is walkable in `wider`, and at which the body `fits`.
    fn reclaim(
        &self,
        cells: &[rcCompactCell],
        spans: &[rcCompactSpan],
        areas: &mut [u8],
        wider: &[u8],
        fits: impl Fn(Vec3) -> bool,
    ) {
        for (cell, column) in cells.iter().zip(0..) {
            for span in cell.index() as usize..(cell.index() + cell.count()) as usize {
                let feet = || {
                    self.middle_of(column % self.columns.x, column / self.columns.x)
                        + Vec3::Y * f32::from(spans[span].y) * CELL_HEIGHT
                };
                if areas[span] != wider[span] && fits(feet()) {
                    areas[span] = wider[span];
                }
            }
        }
    }

    /// Recast drops a region of one cell, and a narrow way that cuts the corner of a tile may have no more. This gives
    /// each corner the cell beside it.
    fn widen_corners(&self, cells: &[rcCompactCell], spans: &[rcCompactSpan], areas: &mut [u8]) {
        /// A span's links take six bits each, and the first is to its neighbour in -X and the third to that in +X.
        const NO_LINK: u32 = 0x3f;
        let first = self.tile.border;
        let last = self.columns - 1 - first;
        for (x, step, shift) in [(first, 1, 12), (last.x, -1, 0)] {
            for z in [first, last.y] {
                let [cell, beside] =
                    [x, x + step].map(|x| &cells[(z * self.columns.x + x) as usize]);
                for span in cell.index() as usize..(cell.index() + cell.count()) as usize {
                    let link = spans[span].con() >> shift & NO_LINK;
                    if link != NO_LINK && areas[span] == WALKABLE {
                        areas[(beside.index() + link) as usize] = WALKABLE;
                    }
                }
            }
        }
    }

    /// The tile's mesh, if it has any floor.
    pub fn polygons(
        mut self,
        body: BodySize,
        solids: Option<&Solids>,
    ) -> Result<Option<TileMesh>, NavError> {
        // In cells: islands under 16 are dropped, regions under 900 merged, edges cut at 96.
        let smallest = 16;
        let merged = 900;
        let longest_edge = 96;
        let edge_error = 1.1;
        let sample_spacing = CELL * 8.0;
        let sample_error = CELL_HEIGHT * 2.0;
        let cut_walls = rcBuildContoursFlags_RC_CONTOUR_TESS_WALL_EDGES as i32;
        let walkable = self.walkable_surface(body, solids)?;
        let (context, surface) = (self.context.get(), walkable.get());
        // SAFETY: as in `walkable_surface`.
        unsafe {
            check("distances", rcBuildDistanceField(context, surface))?;
            check("regions", rcBuildRegions(context, surface, self.tile.border, smallest, merged))?;
            let contours = Owned::new(rcAllocContourSet(), rcFreeContourSet)?;
            check(
                "contours",
                rcBuildContours(
                    context,
                    surface,
                    edge_error,
                    longest_edge,
                    contours.get(),
                    cut_walls,
                ),
            )?;
            let mesh = Owned::new(rcAllocPolyMesh(), rcFreePolyMesh)?;
            if !rcBuildPolyMesh(context, contours.get(), CORNERS_PER_POLYGON, mesh.get()) {
                return Err(NavError::TooIntricate);
            }
            if (*mesh.get()).npolys == 0 {
                return Ok(None);
            }
            let detail = Owned::new(rcAllocPolyMeshDetail(), rcFreePolyMeshDetail)?;
            check(
                "heights",
                rcBuildPolyMeshDetail(
                    context,
                    mesh.get(),
                    surface,
                    sample_spacing,
                    sample_error,
                    detail.get(),
                ),
            )?;
            Ok(Some(TileMesh::copy_of(self.tile.index, &*mesh.get(), &*detail.get())))
        }
    }
}

/// Whether a body stands clear of the walls, but near one. Otherwise it was kept from the place by a ledge.
fn is_close_fit(solids: &Solids, body: BodySize, feet: Vec3) -> bool {
    let heights = [STEP_HEIGHT, body.height.max(STEP_HEIGHT) - 2.0 * CELL_HEIGHT];
    let clearance =
        solids.clearance(heights.map(|height| feet + Vec3::Y * height), body.radius + 1.5 * CELL);
    clearance.is_some_and(|metres| metres >= body.radius)
}
