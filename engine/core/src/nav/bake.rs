//! Recast's pipeline: brushes to voxels, voxels to regions, regions to polygons.

use glam::Vec3;
use recastnavigation_sys::*;

use super::owned::Owned;
use super::polygons::{CORNERS_PER_POLYGON, Polygons};
use super::squares::PolygonGrid;
use super::{GATE_AREA, Gate, NavError, NavMesh, Navigator, drops, lifts};
use crate::Bounds;
use crate::map::Convex;
use crate::material::Contents;
use crate::physics::{BodySize, Probe, STEP_HEIGHT, Scene, Solids, WALKABLE_SLOPE_DEGREES};

/// A voxel's width in metres: 4 map units, which lines up with the editor's grid.
const MIN_CELL: f32 = 0.125;
/// A voxel's height in metres.
const CELL_HEIGHT: f32 = 0.0625;
/// A level that would need more columns of voxels gets wider ones.
const MAX_COLUMNS: f32 = 4_000_000.0;
/// Recast stores a height in 13 bits.
const MAX_CELL_LEVEL: f32 = 8191.0;
/// The tallest level, in metres: a little less than that many cells.
const MAX_HEIGHT: f32 = 500.0;
/// Recast stores twice this many cells in a byte.
const MAX_EROSION: i32 = 127;
const NOT_WALKABLE: u8 = 0;
const WALKABLE: u8 = 63;
/// Recast makes one region of a floor and cuts each gate on it out, which takes minutes for a few hundred.
/// If more gates than this stand clear of walls, the floor is marked as a chessboard of two areas.
const MAX_ISLAND_GATES: usize = 64;
/// The side of a square of that chessboard, in cells.
const CHESS_SQUARE: i32 = 64;
const ALSO_WALKABLE: u8 = 62;

pub fn bake(
    brushes: &[(Convex, Contents)],
    gates: &[Gate],
    hazards: &[Bounds],
    body: BodySize,
) -> Result<NavMesh, NavError> {
    let mut voxels = Voxels::of(brushes, true)?;
    // A body is stopped by a door while its middle is still a radius away.
    let margin = Vec3::new(body.radius, STEP_HEIGHT / 2.0, body.radius);
    let jambs = gates.iter().map(|gate| gate.closed.intersection(gate.open));
    let jambs = jambs.filter(|jamb| !jamb.is_empty() && jamb.size().y > STEP_HEIGHT);
    let jambs = jambs.map(|jamb| jamb.moved(Vec3::NEG_Y * margin.y));
    // Lowered, to spare a bank that is level with the surface.
    let hazards = hazards.iter().map(|hazard| hazard.moved(Vec3::NEG_Y * CELL_HEIGHT));
    let forbidden: Vec<Bounds> = jambs.chain(hazards).collect();
    let spaces: Vec<Bounds> = gates.iter().map(|gate| gate.closed.grown(margin)).collect();
    let solids = Solids::new(brushes);
    let is_island = |Gate { closed, .. }: &&Gate| {
        // A gate may begin under the floor.
        let height = closed.max.y.min(closed.min.y + body.height) + STEP_HEIGHT;
        let slice = Bounds::around([closed.min, closed.max].map(|corner| corner.with_y(height)));
        !solids.overlaps(slice.grown(margin), Probe::Movement)
    };
    let is_chequered = gates.iter().filter(is_island).count() > MAX_ISLAND_GATES;
    let walkable = voxels.walkable_surface(body, &forbidden, &spaces, is_chequered)?;
    let mesh = voxels.polygons(&walkable)?;
    let tile = mesh.detour_tile(body, &[], &[])?;
    let polygons = mesh.outlines();
    let squares = PolygonGrid::new(&polygons).into();
    let unlinked =
        NavMesh { tile, polygons, squares, gates: spaces, drops: Vec::new(), rides: Vec::new() };

    let navigator = Navigator::new(&unlinked)?;
    let scene = Scene::new([(&solids, Vec3::ZERO)]);
    let drops = drops::find(&unlinked, &navigator, &scene, body);
    let rides = lifts::find(gates, &navigator, &scene, body);
    Ok(NavMesh { tile: mesh.detour_tile(body, &drops, &rides)?, drops, rides, ..unlinked })
}

pub fn run_recast(brushes: &[(Convex, Contents)], body: BodySize) -> Result<usize, NavError> {
    let mut voxels = Voxels::of(brushes, false)?;
    let walkable = voxels.walkable_surface(body, &[], &[], false)?;
    Ok(voxels.polygons(&walkable)?.outlines().len())
}

pub fn check(stage: &'static str, succeeded: bool) -> Result<(), NavError> {
    if succeeded { Ok(()) } else { Err(NavError::Failed(stage)) }
}

struct Voxels {
    context: Owned<rcContext>,
    field: Owned<rcHeightfield>,
    bounds: Bounds,
    cell: f32,
    columns: [i32; 2],
}

impl Voxels {
    fn of(brushes: &[(Convex, Contents)], are_filled: bool) -> Result<Self, NavError> {
        let solids =
            || brushes.iter().filter(|(_, contents)| Probe::Movement.is_stopped_by(*contents));
        let bounds = solids().fold(Bounds::EMPTY, |all, (shape, _)| all.union(shape.bounds()));
        if bounds.is_empty() {
            return Err(NavError::NoFloor);
        }
        if bounds.size().y > MAX_HEIGHT {
            return Err(NavError::TooTall);
        }
        let mut voxels = Self::new(bounds)?;
        for (shape, contents) in solids() {
            if are_filled {
                voxels.fill(shape)?;
            }
            voxels.add(shape, *contents != Contents::Sky)?;
        }
        Ok(voxels)
    }

    fn new(bounds: Bounds) -> Result<Self, NavError> {
        let size = bounds.size();
        let cell = MIN_CELL.max((size.x * size.z / MAX_COLUMNS).sqrt());
        // Half a cell off the grid, so that no wall lies exactly on the line between two cells.
        let corner = ((bounds.min / cell).floor() - Vec3::new(0.5, 1.0, 0.5)) * cell;
        let bounds = Bounds { min: corner, max: bounds.max + cell };
        let columns = [bounds.size().x, bounds.size().z].map(|side| (side / cell).ceil() as i32);
        // SAFETY: each object is paired with its own free function, and the bounds are three floats.
        unsafe {
            let context = Owned::new(CreateContext(false), DeleteContext)?;
            let field = Owned::new(rcAllocHeightfield(), rcFreeHeightField)?;
            let min = bounds.min.as_ref().as_ptr();
            let max = bounds.max.as_ref().as_ptr();
            let [x, z] = columns;
            check(
                "voxels",
                rcCreateHeightfield(context.get(), field.get(), x, z, min, max, cell, CELL_HEIGHT),
            )?;
            Ok(Self { context, field, bounds, cell, columns })
        }
    }

    fn add(&mut self, shape: &Convex, can_stand_on: bool) -> Result<(), NavError> {
        for polygon in shape.polygons() {
            let fan = || polygon[1..].windows(2).map(|edge| [polygon[0], edge[0], edge[1]]);
            let normal =
                fan().map(|[a, b, c]| (b - a).cross(c - a)).sum::<Vec3>().normalize_or_zero();
            let is_floor = can_stand_on && normal.y >= WALKABLE_SLOPE_DEGREES.to_radians().cos();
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
    fn fill(&mut self, shape: &Convex) -> Result<(), NavError> {
        let local = shape.bounds().moved(-self.bounds.min);
        let cells = |min: f32, max: f32, count: i32| {
            ((min / self.cell) as i32).max(0)..((max / self.cell).ceil() as i32).min(count)
        };
        let level =
            |y: f32| ((y - self.bounds.min.y) / CELL_HEIGHT).clamp(0.0, MAX_CELL_LEVEL) as u16;
        for z in cells(local.min.z, local.max.z, self.columns[1]) {
            for x in cells(local.min.x, local.max.x, self.columns[0]) {
                let middle =
                    self.bounds.min + Vec3::new(x as f32 + 0.5, 0.0, z as f32 + 0.5) * self.cell;
                let column =
                    shape.column(middle.x, middle.z).map(|(low, high)| (level(low), level(high)));
                if let Some((low, high)) = column.filter(|(low, high)| low < high) {
                    // SAFETY: `cells` keeps the column inside the field, and `level` the heights.
                    check("voxels", unsafe {
                        rcAddSpan(
                            self.context.get(),
                            self.field.get(),
                            x,
                            z,
                            low,
                            high,
                            NOT_WALKABLE,
                            2,
                        )
                    })?;
                }
            }
        }
        Ok(())
    }

    fn walkable_surface(
        &mut self,
        body: BodySize,
        forbidden: &[Bounds],
        gates: &[Bounds],
        is_chequered: bool,
    ) -> Result<Owned<rcCompactHeightfield>, NavError> {
        // Voxels round floors up and ceilings down, so a little is taken off what the body needs.
        let height = (body.height / CELL_HEIGHT) as i32 - 1;
        let climb = (STEP_HEIGHT / CELL_HEIGHT) as i32;
        let radius = ((body.radius / self.cell).round() as i32).min(MAX_EROSION);
        let (context, field) = (self.context.get(), self.field.get());
        // SAFETY: the objects are live and initialised, and the stages run in Recast's order.
        unsafe {
            rcFilterLowHangingWalkableObstacles(context, climb, field);
            rcFilterLedgeSpans(context, height, climb, field);
            rcFilterWalkableLowHeightSpans(context, height, field);
            let surface = Owned::new(rcAllocCompactHeightfield(), rcFreeCompactHeightfield)?;
            check(
                "surface",
                rcBuildCompactHeightfield(context, height, climb, field, surface.get()),
            )?;
            let mark = |boxes: &[Bounds], area| {
                for Bounds { min, max } in boxes {
                    rcMarkBoxArea(
                        context,
                        min.as_ref().as_ptr(),
                        max.as_ref().as_ptr(),
                        area,
                        surface.get(),
                    );
                }
            };
            mark(forbidden, NOT_WALKABLE);
            check("erosion", rcErodeWalkableArea(context, radius, surface.get()))?;
            if is_chequered {
                mark(&self.black_squares(), ALSO_WALKABLE);
            }
            mark(gates, GATE_AREA);
            Ok(surface)
        }
    }

    fn black_squares(&self) -> Vec<Bounds> {
        let [columns, rows] = self.columns.map(|count| 0..=count / CHESS_SQUARE);
        let squares = rows.flat_map(|z| columns.clone().map(move |x| (x, z)));
        // From the middle of its first cell to the middle of its last.
        let side = (CHESS_SQUARE - 1) as f32 * self.cell;
        let square = |(x, z): (i32, i32)| {
            let [x, z] = [x, z].map(|square| ((square * CHESS_SQUARE) as f32 + 0.5) * self.cell);
            let min = self.bounds.min + Vec3::new(x, 0.0, z);
            Bounds { min, max: min + Vec3::new(side, MAX_HEIGHT + 1.0, side) }
        };
        squares.filter(|(x, z)| (x + z) % 2 == 1).map(square).collect()
    }

    fn polygons(&self, surface: &Owned<rcCompactHeightfield>) -> Result<Polygons, NavError> {
        // In cells: islands under 16 are dropped, regions under 900 merged, edges cut at 96.
        let smallest = 16;
        let merged = 900;
        let longest_edge = 96;
        let edge_error = 1.1;
        let sample_spacing = self.cell * 8.0;
        let sample_error = CELL_HEIGHT * 2.0;
        let cut_walls = rcBuildContoursFlags_RC_CONTOUR_TESS_WALL_EDGES as i32;
        let (context, surface) = (self.context.get(), surface.get());
        // SAFETY: as in `walkable_surface`.
        unsafe {
            check("distances", rcBuildDistanceField(context, surface))?;
            check("regions", rcBuildRegions(context, surface, 0, smallest, merged))?;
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
                return Err(NavError::NoFloor);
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
            Ok(Polygons { mesh, detail })
        }
    }
}
