use engine_core::light::{Bake, Lamp, Lighting, Progress, Subject, luminance};
use engine_core::map::MapWriter;
use engine_core::material::Materials;
use glam::Vec3;

use crate::{at, parse, shapes};

/// A sealed room from 0 to 256 east, 0 to 128 north and 0 to 96 up, on a sunlit floor.
fn room(roof: &str, lamps: &[Vec3], build: impl FnOnce(&mut MapWriter)) -> Subject {
    let mut map = MapWriter::new(&[]);
    map.block([-64, -64, -8], [320, 192, 0], "floor")
        .block([-3, -3, 0], [0, 131, 96], "wall")
        .block([256, -3, 0], [259, 131, 96], "wall")
        .block([0, -3, 0], [256, 0, 96], "wall")
        .block([0, 128, 0], [256, 131, 96], "wall")
        .block([-3, -3, 96], [259, 131, 99], roof);
    build(&mut map);
    let lamps = lamps.iter().map(|&position| Lamp::new(position, Vec3::ONE, 10.0));
    let lighting = Lighting { lamps: lamps.collect(), ..Lighting::default() };
    let brushes = shapes(&parse(&map.finish()).unwrap());
    Subject::new(&[(&brushes, true)], &[], &Materials::default(), &lighting)
}

fn bake(subject: &Subject) -> Bake {
    Bake::new(subject, &Progress::default()).unwrap()
}

/// The light on whatever is seen along a line.
fn seen(subject: &Subject, bake: &Bake, from: Vec3, direction: Vec3) -> f32 {
    let hit = subject.walls.ray(from, direction, 100.0).unwrap();
    luminance(bake.light_on(subject, hit.tag, from + direction * hit.distance))
}

/// The brightest spot in sight of a point, right into the corners.
fn brightest(subject: &Subject, bake: &Bake, from: Vec3) -> f32 {
    let ways = [Vec3::Y, Vec3::NEG_Y].map(|it| engine_core::light::hemisphere(it, 4000, 1));
    let spots = ways.into_iter().flatten().map(|it| seen(subject, bake, from, it));
    spots
        .fold(luminance(bake.cube_at(subject, from, &Default::default()).unwrap().mean()), f32::max)
}

#[test]
fn a_sealed_unlit_room_is_black_and_one_under_sky_is_not() {
    let (middle, outside) = (at(128.0, 64.0, 48.0), at(-32.0, 64.0, 48.0));
    let (sealed, open) = (room("wall", &[], |_| {}), room("sky", &[], |_| {}));
    let baked = bake(&sealed);
    assert_eq!(brightest(&sealed, &baked, middle), 0.0);
    assert_eq!(brightest(&sealed, &baked, at(2.0, 2.0, 2.0)), 0.0);
    assert!(seen(&sealed, &baked, outside, Vec3::NEG_Y) > 0.2);
    assert!(seen(&open, &bake(&open), middle, Vec3::NEG_Y) > 0.1);
}

#[test]
fn no_light_passes_a_wall_thinner_than_a_texel_even_from_a_lamp_that_touches_it() {
    for lean in [0, 37] {
        let outline = [[131, 0, 0], [132, 0, 0], [132 + lean, 128, 0], [131 + lean, 128, 0]];
        let subject = room("wall", &[at(130.5, 1.0, 40.0), at(64.0, 64.0, 80.0)], |map| {
            map.prism(&outline, [0, 0, 96], "wall");
        });
        let baked = bake(&subject);
        assert!(brightest(&subject, &baked, at(64.0, 64.0, 48.0)) > 0.5);
        assert_eq!(brightest(&subject, &baked, at(136.0 + lean as f32, 64.0, 40.0)), 0.0, "{lean}");
    }
}

#[test]
fn a_lamp_that_is_left_in_the_ceiling_still_lights_the_room() {
    for height in [96.0, 97.0] {
        let subject = room("wall", &[at(64.0, 64.0, height)], |_| {});
        assert!(
            seen(&subject, &bake(&subject), at(64.0, 64.0, 9.0), Vec3::NEG_Y) > 0.4,
            "{height}"
        );
    }
}

#[test]
fn light_bounces_round_a_corner_and_a_lamp_casts_a_shadow() {
    let subject = room("wall", &[at(64.0, 32.0, 48.0)], |map| {
        map.block([120, 0, 0], [128, 96, 96], "wall");
    });
    let baked = bake(&subject);
    let [lit, shaded] =
        [100.0, 160.0].map(|x| seen(&subject, &baked, at(x, 32.0, 9.0), Vec3::NEG_Y));
    assert!((0.005..0.2).contains(&(shaded / lit)), "{shaded} against {lit}");
    // What faces the lamp is brighter than what faces away.
    let cube = baked.cube_at(&subject, at(64.0, 100.0, 48.0), &Default::default()).unwrap();
    assert!(luminance(cube.sides[3]) > 1.3 * luminance(cube.sides[0]), "{cube:?}");
}

#[test]
fn a_floor_of_many_brushes_has_no_seams() {
    let subject = room("wall", &[at(40.0, 40.0, 40.0)], |map| {
        map.block([61, 0, -4], [90, 128, 0], "a").prism(
            &[[130, 0, -4], [230, 0, -4], [200, 128, -4]],
            [0, 0, 4],
            "a",
        );
    });
    let baked = bake(&subject);
    let light = |step: u16| {
        seen(&subject, &baked, at(20.0 + f32::from(step) / 8.0, 53.0, 9.0), Vec3::NEG_Y)
    };
    let worst = (0..1700).map(|it| (light(it) / light(it + 1) - 1.0).abs()).fold(0.0, f32::max);
    assert!(worst < 0.01 && light(0) > 2.0 * light(1700), "a step of {worst}");
}

#[test]
fn a_bake_repeats_on_any_number_of_threads_and_can_be_stopped() {
    let (subject, progress) = (room("sky", &[at(64.0, 64.0, 64.0)], |_| {}), Progress::default());
    assert!(Bake::in_background(&subject, &progress).unwrap().texels == bake(&subject).texels);
    assert_eq!(progress.share(), 1.0);
    progress.cancel();
    assert!(Bake::new(&subject, &progress).is_none());
}

#[test]
fn a_file_serves_only_its_own_level_and_a_damaged_one_is_named() {
    let (folder, lamp) = (tempfile::tempdir().unwrap(), at(64.0, 64.0, 64.0));
    let (path, subject) = (folder.path().join("a.light"), room("wall", &[lamp], |_| {}));
    assert!(Bake::read(&path, &subject).unwrap().is_none());
    let baked = bake(&subject);
    baked.write(&path).unwrap();
    let read = Bake::read(&path, &subject).unwrap().unwrap();
    for (before, after) in baked.texels.iter().zip(&read.texels) {
        assert!(before.colour.distance(after.colour) < 0.02 * before.colour.length() + 1e-3);
    }
    let [before, after] = [&baked, &read]
        .map(|it| it.cube_at(&subject, lamp * 0.7, &Default::default()).unwrap().mean());
    assert!(before.distance(after) < 0.03 * before.length());

    let edits = [
        room("wall", &[lamp * 1.1], |_| {}),
        room("sky", &[lamp], |_| {}),
        room("wall", &[lamp], |map| _ = map.block([8; 3], [16; 3], "wall")),
    ];
    assert!(edits.iter().all(|it| Bake::read(&path, it).unwrap().is_none()));
    let bytes = std::fs::read(&path).unwrap();
    for length in [0, 10, bytes.len() / 2, bytes.len() - 1] {
        std::fs::write(&path, &bytes[..length]).unwrap();
        let problem = Bake::read(&path, &subject).err().unwrap().to_string();
        assert!(problem.contains("a.light") && problem.contains("damaged"), "{problem}");
    }
}

#[test]
fn the_lamps_near_a_point_are_all_that_reach_it_in_order_and_few_others() {
    let row = (0..200).map(|it| Vec3::X * (it * 37 % 200) as f32);
    let lamps = Vec::from_iter(row.chain([Vec3::NAN, Vec3::INFINITY]));
    let subject = room("wall", &lamps, |_| {});
    for point in [Vec3::new(0.5, 3.0, 0.0), Vec3::new(120.5, -2.0, 4.0)] {
        let near = subject.lamps_near(engine_core::Bounds::around([point])).map(|it| it.0);
        let (near, reaches) =
            (Vec::from_iter(near), |it: &u32| lamps[*it as usize].distance(point) < 10.0);
        let reaching = Vec::from_iter((0..200).filter(reaches));
        assert!(reaching.len() >= 10 && near.len() <= 20, "{near:?}");
        assert_eq!(Vec::from_iter(near.into_iter().filter(reaches)), reaching);
    }
}

#[test]
fn brushes_that_would_be_cut_into_over_a_million_pieces_are_drawn_whole_with_a_warning() {
    // They touch in 360,000 places, which are not too many in themselves.
    let subject = room("wall", &[], |map| {
        for at in (0..600).map(|it| it * 8) {
            map.block([at, 0, 200], [at + 4, 4800, 208], "a").block(
                [0, at, 200],
                [4800, at + 4, 208],
                "b",
            );
        }
    });
    assert_eq!(subject.surfaces.len(), (6 + 2 * 600) * 6);
    assert!(subject.shortfall().is_some_and(|it| it.contains("buried faces")));
}
