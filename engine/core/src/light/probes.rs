//! The light in the air, for things that have no lightmap.

use std::collections::{BTreeMap, BTreeSet};

use glam::{IVec3, Vec3};

use super::gather::{Gatherer, Seen, spiral};
use super::{LightLevels, Switch, Tracer, luminance};

/// Probes are this many texels of the lightmap apart.
pub const TEXELS_APART: f32 = 6.0;
/// Probes reach this many metres above each floor.
const HEADROOM: f32 = 1.9;
/// Rays that one probe casts.
const RAYS: usize = 384;
/// The grid is off the round figures that walls are built on, by this share of its spacing.
const SHIFT: Vec3 = Vec3::new(0.27, 0.31, 0.23);

/// The light at a point, from all sides.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct LightCube {
    /// What a white surface gives back if it faces +X, +Y, +Z, -X, -Y and -Z, without the sun's direct light.
    pub sides: [Vec3; 6],
    /// The share of the upper half of the view that is sky.
    pub sky: f32,
}

impl LightCube {
    /// Over all sides.
    pub fn mean(&self) -> Vec3 {
        self.sides.iter().sum::<Vec3>() / 6.0
    }

    /// Adds light that comes from along a unit vector.
    pub fn add(&mut self, direction: Vec3, light: Vec3) {
        let facings = [direction, -direction].map(|way| way.max(Vec3::ZERO).to_array());
        for (side, facing) in self.sides.iter_mut().zip(facings.as_flattened()) {
            *side += light * facing;
        }
    }
}

/// The light probes, by their cells in a grid. There are none inside walls, or high in the air.
#[derive(Default)]
pub struct Probes {
    /// In metres.
    pub spacing: f32,
    pub cubes: BTreeMap<[i32; 3], LightCube>,
    /// What each switch adds to the sides of those cubes.
    pub switched: BTreeMap<[i32; 3], Vec<(Switch, [Vec3; 6])>>,
}

impl Probes {
    /// The cells that need a probe: over the floors, and round the props.
    pub fn cells(&self, gatherer: &Gatherer) -> Vec<[i32; 3]> {
        let floors = gatherer.atlas.samples.iter().filter(|sample| sample.normal.y > 0.6);
        let air = floors.flat_map(|sample| {
            [0.1, HEADROOM / 2.0, HEADROOM].map(|up| sample.position + Vec3::Y * up)
        });
        let points = air.chain(gatherer.subject.prop_bounds().map(|prop| prop.centre()));
        let lowest: BTreeSet<_> =
            points.map(|point| self.place(point).floor().as_ivec3().to_array()).collect();
        let corners = lowest.into_iter().flat_map(|cell| block(cell.into(), IVec3::from(cell) + 1));
        corners.map(|cell| cell.to_array()).collect::<BTreeSet<_>>().into_iter().collect()
    }

    /// The light in one cell; `None` if the cell is inside a solid.
    pub fn measure(&self, gatherer: &Gatherer, cell: [i32; 3]) -> Option<LightCube> {
        let at = self.position(cell.into());
        let mut cube = LightCube::default();
        let mut inside = 0;
        for (height, turn) in spiral(RAYS, 0) {
            let up = height * 2.0 - 1.0;
            let flat = turn * (1.0 - up * up).sqrt();
            let direction = Vec3::new(flat.x, up, flat.y);
            let seen = gatherer.look(at, direction);
            cube.sky += f32::from(matches!(seen, Seen::Sky(_)) && up > 0.0) * 2.0 / RAYS as f32;
            match seen {
                Seen::Sky(light) | Seen::Surface(light, _) => {
                    cube.add(direction, light * 4.0 / RAYS as f32)
                }
                Seen::Prop(_) => {}
                Seen::Inside => inside += 1,
            }
            if inside > RAYS / 8 {
                return None;
            }
        }
        for (direction, light) in
            gatherer.lamps(at, Vec3::ZERO).filter(|&(_, light)| luminance(light) > 0.0)
        {
            cube.add(direction, light);
        }
        Some(cube)
    }

    /// A blend of the probes round a point that no wall hides from it; failing that, the nearest in
    /// sight, which may be far below.
    pub fn at(&self, point: Vec3, walls: &Tracer, levels: &LightLevels) -> Option<LightCube> {
        let seen = |cell: IVec3| {
            let mut cube = *self
                .cubes
                .get(&cell.to_array())
                .filter(|_| walls.is_clear(point, self.position(cell)))?;
            for (switch, sides) in self.switched.get(&cell.to_array()).into_iter().flatten() {
                cube.sides =
                    std::array::from_fn(|side| cube.sides[side] + sides[side] * levels.of(*switch));
            }
            Some(cube)
        };
        let place = self.place(point).clamp(Vec3::splat(-1e6), Vec3::splat(1e6));
        let low = place.floor().as_ivec3();
        let mut blend = LightCube::default();
        let mut total = 0.0;
        for (cell, cube) in block(low, low + 1).filter_map(|cell| Some((cell, seen(cell)?))) {
            let weight = (1.0 - (cell.as_vec3() - place).abs()).element_product() + 1e-6;
            total += weight;
            let share = weight / total;
            blend.sides =
                std::array::from_fn(|side| blend.sides[side].lerp(cube.sides[side], share));
            blend.sky += (cube.sky - blend.sky) * share;
        }
        if total > 0.0 {
            return Some(blend);
        }
        let mut around: Vec<IVec3> = block(low - IVec3::new(1, 16, 1), low + 2).collect();
        around.sort_by_key(|cell| cell.distance_squared(low));
        around.into_iter().find_map(seen)
    }

    fn place(&self, point: Vec3) -> Vec3 {
        point / self.spacing - SHIFT
    }

    pub fn position(&self, cell: IVec3) -> Vec3 {
        (cell.as_vec3() + SHIFT) * self.spacing
    }
}

/// Every cell from one corner to the other.
pub fn block(min: IVec3, max: IVec3) -> impl Iterator<Item = IVec3> {
    let columns = (min.x..=max.x).flat_map(move |x| (min.z..=max.z).map(move |z| (x, z)));
    columns.flat_map(move |(x, z)| (min.y..=max.y).map(move |y| IVec3::new(x, y, z)))
}
