//! Rays, against rapier's for the same brushes.

use engine_core::Bounds;
use engine_core::map::{Convex, MapWriter};
use engine_core::material::Contents;
use engine_core::physics::{Probe, Scene, Solids};
use glam::Vec3;
use rapier3d::parry::query::{Ray, RayCast};
use rapier3d::parry::shape::ConvexPolyhedron;

#[test]
fn they_stop_where_rapiers_do_among_boxes_and_wedges() {
    let (mut random, mut map) = (fastrand::Rng::with_seed(1), MapWriter::new(&[]));
    for _ in 0..150 {
        let [x, y, z] = [(); 3].map(|()| random.i32(-600..600));
        let [a, b, c] = [(); 3].map(|()| random.i32(8..200));
        match random.bool() {
            true => map.block([x, y, z], [x + a, y + b, z + c], "wall"),
            false => {
                map.prism(&[[x, y, z], [x + a, y, z + 8], [x - 16, y, z + c]], [0, b, 0], "wall")
            }
        };
    }
    map.block([-600, -600, -560], [600, 600, -550], "floor");
    let map = crate::parse(&map.finish()).unwrap();
    let shapes = Vec::from_iter(map.entities[0].brushes.iter().filter_map(Convex::from_brush));
    let hull =
        |it: &Convex| ConvexPolyhedron::from_convex_hull(&Vec::from_iter(it.polygons().flatten()));
    let hulls = Vec::from_iter(shapes.iter().filter_map(hull));
    let solids = Solids::new(&Vec::from_iter(shapes.into_iter().map(|it| (it, Contents::Solid))));
    let (scene, mut hits) = (Scene::new([(&solids, Vec3::ZERO)]), 0);

    for turn in 0..1000 {
        // Some start and end outside them all, and some are level with an axis or lie along one.
        let reach = if turn % 5 == 0 { 80.0 } else { 40.0 };
        let [from, to] = [(); 2].map(|()| Vec3::from([(); 3].map(|()| random.f32() - 0.5)) * reach);
        let to = Vec3::select([1, 2, 4].map(|axis| (turn % 7) & axis != 0).into(), from, to);
        let (ray, length) = (Ray::new(from, (to - from).normalize()), from.distance(to));
        let theirs =
            hulls.iter().filter_map(|it| it.cast_local_ray(&ray, length, true)).reduce(f32::min);
        let ours = scene.ray(from, to, Probe::Sight).map(|it| it.distance);
        assert!(
            (ours.unwrap_or(-1.0) - theirs.unwrap_or(-1.0)).abs() < 0.01,
            "{ours:?}, {theirs:?}"
        );
        assert_eq!(scene.is_clear(from, to, Probe::Sight), ours.is_none());
        hits += u32::from(ours.is_some());
    }
    assert!((300..900).contains(&hits), "{hits}");
}

#[test]
fn none_slips_along_the_seam_between_two_brushes() {
    let halves = [-1.0, 1.0]
        .map(|side| Bounds::around([Vec3::new(0.0, -1.0, 1.0), Vec3::new(side, 1.0, 2.0)]));
    let solids = Solids::new(&halves.map(|it| (Convex::cuboid(it).unwrap(), Contents::Solid)));
    let hit =
        Scene::new([(&solids, Vec3::ZERO)]).ray(Vec3::ZERO, Vec3::Z * 3.0, Probe::Bullet).unwrap();
    assert_eq!((hit.distance, hit.normal), (1.0, Vec3::NEG_Z));
}
