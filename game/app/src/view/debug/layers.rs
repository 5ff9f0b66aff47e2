//! The navigation mesh, cover, light, the potentially visible set, and hit shapes.

use std::f32::consts::TAU;

use game_sim::{Actor, BodyStats, World};
use glam::Vec3;

use super::{ASLEEP, AWAKE, DebugDrawing};

/// The ground is drawn within this many metres of the camera, and cover and light within these.
const GROUND_RANGE: f32 = 70.0;
const COVER_RANGE: f32 = 35.0;
const LIGHT_RANGE: f32 = 15.0;
/// Metres above the floor, which would hide it.
const LIFT: f32 = 0.06;
/// Metres between the marks of the visible set.
const MARK_SPACING: f32 = 1.5;

const MESH: Vec3 = Vec3::new(0.0, 0.25, 0.9);
const LIT: Vec3 = Vec3::new(1.0, 0.7, 0.0);
const HEAD: Vec3 = Vec3::new(1.0, 0.02, 0.02);
const BODY: Vec3 = Vec3::new(0.0, 0.9, 0.7);

impl DebugDrawing {
    pub(super) fn nav_mesh(&mut self, world: &World, eye: Vec3) {
        for corners in polygons_near(world, eye) {
            self.ring(corners.iter().map(|corner| corner + Vec3::Y * LIFT), MESH);
        }
    }

    pub(super) fn cover(&mut self, world: &World, eye: Vec3) {
        self.add(world.debug_cover(|point| point.distance(eye) < COVER_RANGE));
    }

    /// A cross at each point of a grid over the ground, by whether a chest there might be seen by the `player`.
    pub(super) fn visible_set(&mut self, world: &World, player: Vec3, eye: Vec3) {
        for feet in polygons_near(world, eye).flat_map(|corners| grid_over(&corners)) {
            let is_seen = world.level().visibility.might_see(player, feet + Vec3::Y * 1.2);
            self.cross(feet, if is_seen { AWAKE } else { ASLEEP });
        }
    }

    pub(super) fn light(&mut self, world: &World, eye: Vec3) {
        let grid = polygons_near(world, eye).flat_map(|corners| grid_over(&corners));
        for feet in grid.filter(|feet| feet.distance(eye) < LIGHT_RANGE) {
            self.cross(feet, MESH.lerp(LIT, ai::visibility_in(world.light_at(feet + Vec3::Y))));
        }
    }

    fn cross(&mut self, feet: Vec3, colour: Vec3) {
        for arm in [Vec3::X, Vec3::Z] {
            self.line([-0.3, 0.3].map(|reach| feet + Vec3::Y * LIFT + arm * reach), colour);
        }
    }

    /// The outline of each capsule as it is seen from `eye`, and a ring round it.
    pub(super) fn hit_shapes(&mut self, actor: &Actor, stats: BodyStats, eye: Vec3) {
        let aside = (actor.feet - eye).cross(Vec3::Y).normalize_or(Vec3::X);
        let turns = || (0..16_u8).map(|step| ((f32::from(step) + 0.5) / 16.0 * TAU).sin_cos());
        for ([bottom, top], radius, damage_factor) in actor.hit_shapes(stats) {
            let colour = if damage_factor > 1.0 { HEAD } else { BODY };
            let end = |rise: f32| if rise > 0.0 { top } else { bottom };
            self.ring(turns().map(|(y, x)| end(y) + (aside * x + Vec3::Y * y) * radius), colour);
            self.ring(turns().map(|(z, x)| top + Vec3::new(x, 0.0, z) * radius), colour);
        }
    }
}

fn polygons_near(world: &World, eye: Vec3) -> impl Iterator<Item = Vec<Vec3>> {
    let is_near =
        |corners: &&Vec<Vec3>| corners.iter().any(|corner| corner.distance(eye) < GROUND_RANGE);
    let near = |mesh: std::sync::Arc<engine_core::nav::NavMesh>| {
        Vec::from_iter(mesh.polygons().iter().filter(is_near).cloned())
    };
    world.level().nav_mesh().map(near).into_iter().flatten()
}

/// The points of the grid that are on a convex polygon.
fn grid_over(corners: &[Vec3]) -> Vec<Vec3> {
    let [low, high] = [Vec3::min, Vec3::max].map(|pick| {
        (corners.iter().copied().fold(corners[0], pick) / MARK_SPACING).ceil().as_ivec3()
    });
    let edges = || corners.iter().zip(corners.iter().cycle().skip(1));
    let normal: Vec3 = edges().map(|(from, to)| (from - corners[0]).cross(to - corners[0])).sum();
    let on_plane = |(x, z): (i32, i32)| {
        let point = Vec3::new(x as f32, 0.0, z as f32) * MARK_SPACING;
        point.with_y((corners[0] - point).dot(normal) / normal.y)
    };
    let is_inside = |point: &Vec3| {
        edges().all(|(from, to)| (to - from).cross(point - from).y * normal.y >= 0.0)
    };
    let squares = (low.x..high.x).flat_map(|x| (low.z..high.z).map(move |z| (x, z)));
    squares.map(on_plane).filter(|point| point.is_finite()).filter(is_inside).collect()
}
