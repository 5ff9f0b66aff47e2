//! Everything that decides how a level is lit.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use glam::{Mat4, Vec3};
use rapier3d::parry::bounding_volume::Aabb;
use rapier3d::parry::partitioning::{Bvh, BvhBuildStrategy};
use xxhash_rust::xxh3::Xxh3;

use super::swatch::swatches;
use super::{Lamp, Lighting, Swatch, Switch, Tracer};
use crate::map::Convex;
use crate::material::{Contents, Materials};
use crate::model::Model;
use crate::surfaces::{Surface, visible_surfaces};
use crate::{Bounds, Problem};

/// Raise this when the baker's results change, and old bakes are made again.
const BAKER_VERSION: u64 = 1;

/// A level's surfaces, their looks and its lights: what is drawn, and what is baked.
pub struct Subject {
    /// By set, and within each by material.
    pub surfaces: Vec<Surface>,
    /// The part of `surfaces` that each set of brushes gave.
    pub sets: Vec<Range<usize>>,
    /// By the names that the surfaces give.
    pub swatches: BTreeMap<String, Swatch>,
    /// The sun and the lamps.
    pub lighting: Lighting,
    /// The same lamps, with any that touches a wall or is just inside one moved out of it.
    pub lamps: Vec<Lamp>,
    /// A tree of the boxes that the lamps reach.
    lamp_tree: Bvh,
    /// The textures that could not be read, which are drawn white.
    pub problems: Vec<Problem>,
    /// The surfaces that never move and that stop light, tagged with their indices.
    pub walls: Tracer,
    /// The same for the doors that keep light in, where the map has them.
    pub(super) doors: Tracer,
    blockers: Vec<usize>,
    /// Whether no face has a buried part.
    are_all_cut: bool,
    /// The triangles of each model that never moves.
    pub(super) props: Vec<Vec<[Vec3; 3]>>,
}

impl Subject {
    /// Each set of brushes comes with whether it stands still; those that move are lit where they
    /// are, and shade nothing. `props` are the models that stand still, with their places.
    pub fn new(
        brushes: &[(&[(Convex, Contents)], bool)],
        props: &[(&Model, Mat4)],
        materials: &Materials,
        lighting: &Lighting,
    ) -> Self {
        let mut surfaces = Vec::new();
        let mut sets = Vec::new();
        let mut are_all_cut = true;
        for (set, _) in brushes {
            let first = surfaces.len();
            let (mut found, is_cut) = visible_surfaces(set, materials);
            are_all_cut &= is_cut;
            found.sort_by(|a, b| a.material.cmp(&b.material));
            surfaces.extend(found);
            sets.push(first..surfaces.len());
        }
        let (swatches, problems) = swatches(&surfaces, materials);
        let still = sets
            .iter()
            .zip(brushes)
            .filter(|(_, (_, is_still))| *is_still)
            .flat_map(|(set, _)| set.clone());
        let is_opaque =
            |index: &usize| swatches[&surfaces[*index].material].settings.opacity >= 1.0;
        let polygon = |index: usize| (index, surfaces[index].positions().collect());
        let blockers: Vec<usize> = still.filter(is_opaque).collect();
        let walls = Tracer::new(blockers.iter().copied().map(polygon));
        let doors = lighting.doors.iter().filter_map(|door| sets.get(*door)).cloned().flatten();
        let doors = Tracer::new(doors.filter(is_opaque).map(polygon));
        let lamps =
            Vec::from_iter(lighting.lamps.iter().map(|lamp| moved_out_of_walls(*lamp, &walls)));
        let reaches = Vec::from_iter(lamps.iter().map(reach));
        Self {
            lamps,
            lamp_tree: Bvh::from_leaves(BvhBuildStrategy::Binned, &reaches),
            walls,
            doors,
            props: props
                .iter()
                .map(|(model, place)| model.triangles(*place))
                .filter(|triangles| !triangles.is_empty())
                .collect(),
            lighting: lighting.clone(),
            problems,
            surfaces,
            sets,
            swatches,
            blockers,
            are_all_cut,
        }
    }

    /// A warning, if its brushes were too intricate to have their buried faces cut off.
    pub fn shortfall(&self) -> Option<&'static str> {
        let warning = "the brushes are too intricate to cut: buried faces are drawn too";
        (!self.are_all_cut).then_some(warning)
    }

    /// Around every surface.
    pub fn bounds(&self) -> Bounds {
        Bounds::around(self.surfaces.iter().flat_map(Surface::positions))
    }

    /// The lamps that may reach into a box, in order, with their indices.
    pub fn lamps_near(&self, bounds: Bounds) -> impl Iterator<Item = (u32, &Lamp)> + use<'_> {
        let mut near =
            Vec::from_iter(self.lamp_tree.intersect_aabb(&Aabb::new(bounds.min, bounds.max)));
        near.sort_unstable();
        near.into_iter().map(|index| (index, &self.lamps[index as usize]))
    }

    /// A hash of all that a bake depends on. Figures are rounded first, so that it is the same
    /// on every machine.
    pub(crate) fn fingerprint(&self) -> u64 {
        let mut hash = Xxh3::with_seed(BAKER_VERSION);
        let mut add = |value: Vec3, steps: f32| {
            // Off the middle of a step, where round figures would fall.
            let rounded = (value * steps + 0.37).floor().as_ivec3().to_array();
            hash.update(rounded.map(i32::to_le_bytes).as_flattened());
        };
        for (index, surface) in self.surfaces.iter().enumerate() {
            let Swatch { albedo, settings, is_sky, .. } = &self.swatches[&surface.material];
            add(*albedo, 16.0);
            add(Vec3::new(settings.glow, self.is_blocker(index).into(), (*is_sky).into()), 16.0);
            for corner in surface.positions() {
                add(corner, 32.0);
            }
        }
        for Bounds { min, max } in self.prop_bounds() {
            for corner in [min, max] {
                add(corner, 8.0);
            }
        }
        let Lighting { sun_direction, sun_colour, lamps, doors, .. } = &self.lighting;
        for (lamp, number) in
            lamps.iter().zip(0_u32..).filter(|(lamp, _)| lamp.group > 0 || lamp.cone.is_some())
        {
            let (axis, edge) = lamp.cone.unwrap_or_default();
            add(axis * 4.0, 32.0);
            add(Vec3::new(number as f32, lamp.group as f32, edge * 4.0), 32.0);
        }
        for door in doors {
            add(Vec3::splat(*door as f32), 1.0);
        }
        let lamps =
            lamps.iter().flat_map(|lamp| [lamp.position, lamp.colour, Vec3::splat(lamp.range)]);
        for value in lamps.chain([sun_direction * 4.0, *sun_colour]) {
            add(value, 32.0);
        }
        hash.digest()
    }

    /// The parts of its light that may change, and that a bake keeps apart.
    pub(super) fn switches(&self) -> BTreeSet<Switch> {
        let mut switches = BTreeSet::from_iter(
            self.lamps.iter().map(|lamp| Switch { group: lamp.group, door: None }),
        );
        for &door in &self.lighting.doors {
            let near = self.lamps_near(self.bounds_of(door));
            switches.extend(near.map(|(_, lamp)| Switch { group: lamp.group, door: Some(door) }));
        }
        switches.remove(&Switch::default());
        switches
    }

    /// Around one set of brushes.
    pub(super) fn bounds_of(&self, set: usize) -> Bounds {
        let surfaces = self.sets.get(set).map_or(&[][..], |range| &self.surfaces[range.clone()]);
        Bounds::around(surfaces.iter().flat_map(Surface::positions))
    }

    /// The set of brushes that a surface is of.
    pub(super) fn set_of(&self, surface: usize) -> usize {
        self.sets.partition_point(|set| set.end <= surface)
    }

    /// The first door between two points.
    pub fn door_between(&self, from: Vec3, to: Vec3) -> Option<usize> {
        let (direction, reach) = (to - from).normalize_and_length();
        self.doors.ray(from, direction, reach).map(|hit| self.set_of(hit.tag))
    }

    /// Whether a surface stands still and stops light.
    pub(super) fn is_blocker(&self, surface: usize) -> bool {
        self.blockers.binary_search(&surface).is_ok()
    }

    pub(super) fn prop_bounds(&self) -> impl Iterator<Item = Bounds> {
        self.props.iter().map(|triangles| Bounds::around(triangles.as_flattened().iter().copied()))
    }

    /// The walls and the props. A prop's tag is beyond the surfaces'.
    pub(super) fn walls_and_props(&self) -> Tracer {
        let walls =
            self.blockers.iter().map(|&index| (index, self.surfaces[index].positions().collect()));
        Tracer::new(
            walls
                .chain(self.props.iter().flatten().map(|triangle| (usize::MAX, triangle.to_vec()))),
        )
    }
}

/// A save may hold any figures, and the tree needs finite ones.
fn reach(lamp: &Lamp) -> Aabb {
    const FAR: f32 = 1e6;
    let finite = |vector: Vec3| {
        vector.map(|value| if value.is_nan() { FAR } else { value.clamp(-FAR, FAR) })
    };
    Aabb::from_half_extents(finite(lamp.position), finite(Vec3::splat(lamp.range.abs())))
}

/// Designers often leave a lamp on a wall, where it would light nothing.
fn moved_out_of_walls(lamp: Lamp, walls: &Tracer) -> Lamp {
    // Both are in metres.
    const MARGIN: f32 = 0.005;
    const MAX_DEPTH: f32 = 0.15;
    let exits = Vec3::AXES.into_iter().flat_map(|axis| [axis, -axis]).filter_map(|way| {
        let exit =
            walls.ray(lamp.position - way * MARGIN, way, MAX_DEPTH).filter(|hit| hit.is_inside)?;
        Some(way * (exit.distance + 4.0 * MARGIN))
    });
    let nearest = exits.min_by(|a, b| a.length().total_cmp(&b.length()));
    Lamp { position: lamp.position + nearest.unwrap_or_default(), ..lamp }
}
