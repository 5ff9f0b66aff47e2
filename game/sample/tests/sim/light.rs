//! The bakes that ship with the bundled maps.

use std::path::Path;

use engine_core::light::{Bake, Subject, hemisphere, luminance};
use engine_core::map::MapWriter;
use game_sim::{Options, Session};
use glam::Vec3;

use crate::registry;

/// The step in brightness across each edge that two surfaces of one plane share, at its middle.
fn steps_across_joins(subject: &Subject, bake: &Bake) -> Vec<(f32, Vec3)> {
    let mut steps = Vec::new();
    for (index, surface) in subject.surfaces.iter().enumerate() {
        let corners: Vec<Vec3> = surface.positions().chain(surface.positions().take(1)).collect();
        for [from, to] in corners.array_windows() {
            let (edge, normal) = (from.midpoint(*to), surface.normal);
            let out = (to - from).cross(normal).normalize_or_zero() * 0.002;
            let under = |at: Vec3| subject.walls.ray(at + normal * 0.01, -normal, 0.02);
            let Some([own, other]) = under(edge - out).zip(under(edge + out)).map(<[_; 2]>::from)
            else {
                continue;
            };
            let views = hemisphere(normal, 32, 0)
                .map(|it| subject.walls.ray(edge + normal * 0.01, it, 1e3));
            let is_buried = views.flatten().filter(|it| it.is_inside).count() > 3;
            if own.tag == index
                && other.tag > index
                && !is_buried
                && subject.surfaces[other.tag].normal == normal
            {
                let [a, b] =
                    [index, other.tag].map(|it| luminance(bake.light_on(subject, it, edge)));
                steps.push(((a - b).abs() / a.max(b).max(0.05), edge));
            }
        }
    }
    steps.sort_by(|a, b| a.0.total_cmp(&b.0));
    steps
}

#[test]
fn every_bundled_map_ships_a_bake_that_is_up_to_date_and_has_no_seams() {
    let mut session = Session::new(&registry(), &Options::default()).unwrap();
    let files = session.content().folder.root().join("maps").read_dir().unwrap();
    let maps = files.map(|it| it.unwrap().path()).filter(|it| it.extension().unwrap() == "map");
    let mut joins = 0;
    for map in maps {
        session.load_map(map.to_str().unwrap(), Path::new("")).unwrap();
        let world = session.world().unwrap();
        let subject = world.level().subject(world.lighting());
        let bake = world.level().find_bake(&subject, None).0;
        let bake = bake.unwrap_or_else(|| panic!("run: cargo tools bake --ship {}", map.display()));
        let steps = steps_across_joins(&subject, &bake);
        let [median, high, worst] = [50, 99, 100].map(|it| steps[(steps.len() - 1) * it / 100]);
        println!(
            "{}: {} joins; median {median:?}, 99th {high:?}, worst {worst:?}",
            map.display(),
            steps.len()
        );
        assert!(median.0 < 0.01 && high.0 < 0.1, "{}: {median:?} and {high:?}", map.display());
        joins += steps.len();
    }
    assert!(joins > 1000);
}

#[test]
fn lamps_on_another_engines_scale_become_ordinary_ones_and_one_faint_lamp_stays_faint() {
    let ranges = |values: [&str; 3]| {
        let game = crate::Game::on(|map| {
            let lamp =
                |map, it| MapWriter::entity(map, "light", &[("origin", "0 0 64"), ("light", it)]);
            values.into_iter().fold(map, lamp)
        });
        Vec::from_iter(game.world().lighting().lamps.iter().map(|it| it.range * 32.0))
    };
    assert_eq!(ranges(["10", "20", "400"]), [300.0, 300.0, 400.0]);
    assert_eq!(ranges(["10", "200", "400"]), [10.0, 200.0, 400.0]);
}
