use engine_core::map::{Convex, Map, MapWriter};
use engine_core::material::{Contents, Materials};
use engine_core::surfaces::{Surface, visible_surfaces};
use glam::DVec3;
use proptest::prelude::*;

use crate::{at, parse, samples, shapes};

const CUBE: &str = r#"; a comment
{ "ClassName" "WorldSpawn"
"wad" "c:\wads\"
"message" "say \"hi\"
twice"
{ // brush 0
( 0 0 0 ) ( 0 1 0 ) ( 0 0 1 ) {FENCE 0 0 0 1 1
( 0 0 0 ) ( 0 0 1 ) ( 1 0 0 ) "two words" 0 0 0 1 1 0 0 0
( 0 0 0 ) ( 1 0 0 ) ( 0 1 0 ) wall [ 1 0 0 8 ] [ 0 -1 0 0 ] 45 2 2
( 6.4e1 64 64 ) ( 64 64 65 ) ( 64 65 64 ) wall 0 0 0 1 1
( 64 64 64 ) ( 65 64 64 ) ( 64 64 65 ) wall 0 0 0 1 1
( 64 64 64 ) ( 64 65 64 ) ( 65 64 64 ) wall 4 0 90 1 1
} }"#;

fn surfaces(build: impl FnOnce(&mut MapWriter) -> &mut MapWriter) -> Vec<Surface> {
    let map = parse(&build(&mut MapWriter::new(&[])).finish()).unwrap();
    visible_surfaces(&shapes(&map), &Materials::default()).0
}

/// Of those that face up, in square metres.
fn floor_area(surfaces: &[Surface]) -> f32 {
    let area = |it: &Surface| {
        let corner = |index: usize| it.corners[index % it.corners.len()].0;
        (0..it.corners.len()).map(|i| corner(i).cross(corner(i + 1)).y / 2.0).sum::<f32>()
    };
    surfaces.iter().filter(|it| it.normal.y > 0.9).map(area).sum()
}

#[test]
fn odd_but_ordinary_text_is_read() {
    let map = parse(CUBE).unwrap();
    let world = &map.entities[0];
    assert_eq!(world.class(), "worldspawn");
    assert_eq!(world.get("wad"), Some(r"c:\wads\"));
    assert_eq!(world.get("message"), Some("say \"hi\"\ntwice"));
    let brush = &world.brushes[0];
    assert_eq!(
        (brush.line, &*brush.faces[0].material, &*brush.faces[1].material),
        (6, "{fence", "two words")
    );
    assert_eq!(Convex::from_brush(brush).unwrap().bounds().max, at(64.0, 64.0, 64.0));
}

#[test]
fn standard_faces_rotate_and_valve_faces_do_not() {
    let faces = &parse(CUBE).unwrap().entities[0].brushes[0].faces;
    let texel =
        |face: usize| faces[face].projection.texel(DVec3::new(10.0, 20.0, 0.0)).round().to_array();
    assert_eq!(texel(2), [13.0, -10.0]);
    assert_eq!(texel(5), [24.0, 10.0]);
}

#[test]
fn errors_give_the_line_and_the_cause() {
    for (from, to, expected) in [
        ("6.4e1", "sixty", "test.map:10: expected a number, found \"sixty\""),
        ("6.4e1", "inf", "test.map:10: expected a number, found \"inf\""),
        (
            "} }",
            "}",
            "test.map:13: expected a quoted key, a brush or `}`, found the end of the file",
        ),
        ("// brush 0", "brushDef3", "test.map:6: Doom 3's brushDef3 is not supported"),
        ("// brush 0", "brushDef", "test.map:7: expected `{`, found \"(\""),
    ] {
        assert_eq!(parse(&CUBE.replace(from, to)).unwrap_err().to_string(), expected);
    }
}

#[test]
fn a_brush_def_is_a_brush_whose_matrix_counts_images() {
    let corners =
        CUBE.lines().filter(|it| it.starts_with('(')).map(|it| it.rsplit_once(')').unwrap().0);
    let faces = String::from_iter(
        corners.map(|it| format!("{it}) ( ( 0.5 0 3 ) ( 0 0.25 0 ) ) A/b 0 0 0\n")),
    );
    let map = parse(&format!("{{\n{{\nbrushDef\n{{\n{faces}}}\n}}\n}}")).unwrap();
    assert_eq!(shapes(&map)[0].0.bounds().max, at(64.0, 64.0, 64.0));
    let found = visible_surfaces(&shapes(&map), &Materials::default()).0;
    let uv_of_far_corner = |normal: [f32; 3]| {
        let normal = at(normal[0], normal[1], normal[2]).normalize();
        let surface = found.iter().find(|it| it.normal.abs_diff_eq(normal, 1e-3)).unwrap();
        let corner = surface.corners.iter().find(|it| it.0 == at(64.0, 64.0, 64.0)).unwrap();
        assert_eq!(surface.material, "a/b");
        surface.uv(corner.1, glam::Vec2::splat(512.0)).round().to_array()
    };
    assert_eq!(uv_of_far_corner([1.0, 0.0, 0.0]), [35.0, -16.0]);
    assert_eq!(uv_of_far_corner([0.0, 1.0, 0.0]), [-29.0, -16.0]);
    assert_eq!(uv_of_far_corner([0.0, 0.0, 1.0]), [35.0, 16.0]);
}

#[test]
fn patches_are_skipped_with_one_warning() {
    let patch = "{ patchDef2 { a/b ( 3 3 0 0 0 ) ( ( ( 0 0 0 0 0 ) ) ) } }\n";
    let map = parse(&CUBE.replace("} }", &format!("}}\n{patch}{patch}}}"))).unwrap();
    assert_eq!(map.entities[0].brushes.len(), 1);
    let warnings: Vec<_> = map.warnings.iter().map(ToString::to_string).collect();
    assert_eq!(warnings, ["test.map:14: skipped 2 Quake 3 patches"]);
}

#[test]
fn an_open_brush_has_no_shape() {
    let mut brush = parse(CUBE).unwrap().entities[0].brushes[0].clone();
    brush.faces.pop();
    assert!(Convex::from_brush(&brush).is_none());
}

#[test]
fn an_omitted_layer_takes_its_groups_and_entities_with_it() {
    let mut map = MapWriter::new(&[]);
    map.entity("func_group", &[("_tb_id", "1"), ("_tb_layer_omit_from_export", "1")])
        .entity("func_group", &[("_tb_id", "2"), ("_tb_layer", "1")])
        .entity("light", &[("_tb_group", "2")])
        .entity("npc_grunt", &[]);
    let classes: Vec<_> = parse(&map.finish()).unwrap().exported().map(|it| it.class()).collect();
    assert_eq!(classes, ["worldspawn", "npc_grunt"]);
}

#[test]
fn names_mean_what_they_do_in_quake() {
    use Contents::*;
    for (name, expected) in [
        ("*lava1", Liquid),
        ("SKY4", Sky),
        ("e1u1/clip", Grate),
        ("hint", Nothing),
        ("skip", Solid),
    ] {
        let map = parse(&MapWriter::new(&[]).block([0; 3], [8; 3], name).finish()).unwrap();
        assert_eq!(shapes(&map)[0].1, expected, "{name}");
    }
}

#[test]
fn buried_faces_are_dropped_and_joins_share_their_corners() {
    let found = surfaces(|map| {
        map.block([0, 0, 0], [64, 64, 64], "big").block([64, 0, 0], [96, 32, 64], "small")
    });
    assert_eq!(found.iter().filter(|it| it.material == "small").count(), 5);
    let top = found.iter().find(|it| it.material == "big" && it.normal.y > 0.9).unwrap();
    assert!(top.corners.iter().any(|(corner, _)| *corner == at(64.0, 32.0, 64.0)));
}

#[test]
fn overlapping_faces_in_one_plane_are_drawn_once() {
    let found =
        surfaces(|map| map.block([0, 0, 0], [64, 64, 8], "a").block([32, 0, 0], [96, 64, 8], "b"));
    assert_eq!(floor_area(&found), 6.0);
}

#[test]
fn a_floor_with_thousands_of_posts_on_it_is_covered_once() {
    let found = surfaces(|map| {
        let corners = (0..4096).map(|it| [it % 64 * 32 - 1024, it / 64 * 32 - 1024]);
        map.block([-1024, -1024, -8], [1024, 1024, 0], "floor");
        corners.fold(map, |map, [x, y]| map.block([x, y, 0], [x + 16, y + 16, 32], "post"))
    });
    assert_eq!(floor_area(&found), 64.0 * 64.0);
}

#[test]
fn a_lattice_too_fine_to_cut_is_drawn_whole() {
    let found = surfaces(|map| {
        (0..1001).map(|it| it * 8).fold(map, |map, at| {
            map.block([at, 0, 0], [at + 4, 8008, 8], "a").block([0, at, 0], [8008, at + 4, 8], "b")
        })
    });
    assert_eq!(found.len(), 2 * 1001 * 6);
}

#[test]
#[ignore = "needs SIGHTLINE_SAMPLES"]
fn sample_maps_read_as_an_independent_parser_reads_them() {
    let mut compared = 0;
    for path in samples("maps", &["map"]) {
        let ours = Map::read(&path).unwrap();
        let Ok(theirs) = quake_map::parse(&mut std::fs::File::open(&path).unwrap()) else {
            continue;
        };
        let ours: Vec<_> =
            ours.entities.iter().map(|it| (it.properties.len(), it.brushes.len())).collect();
        let theirs: Vec<_> =
            theirs.entities.iter().map(|it| (it.edict.len(), it.brushes.len())).collect();
        assert_eq!(ours, theirs, "{}", path.display());
        compared += 1;
    }
    assert!(compared > 0);
}

proptest! {
    #![proptest_config(crate::seeded(512))]

    #[test]
    fn a_damaged_map_loads_or_names_a_line(start in 0..CUBE.len(), length in 0..12usize, junk in "[(){}\"0-9e. \n-]{0,4}") {
        let mut source = CUBE.to_owned();
        source.replace_range(start..(start + length).min(CUBE.len()), &junk);
        match parse(&source) {
            Ok(map) => {
                let found = visible_surfaces(&shapes(&map), &Materials::default()).0;
                prop_assert!(found.iter().flat_map(|it| &it.corners).all(|corner| corner.0.is_finite()));
            }
            Err(problem) => prop_assert!(problem.origin.line.is_some_and(|line| line as usize <= source.lines().count())),
        }
    }
}
