//! Pictures of what glTF files say. Each model stands on the range, 2 m before the camera.

use std::path::{Path, PathBuf};

use image::{RgbImage, RgbaImage};
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::run::{Run, changed_pixels, copy_of_game};

const VIEW: &str = "map range; hud 0; setpos -200 0 0; freecam 36 0 32 0 0";
const RED: [u8; 4] = [255, 0, 0, 255];
const BLUE: [u8; 4] = [0, 0, 255, 255];

fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(name)
}

fn cube(name: &str) -> String {
    prop(&fixture(&format!("tests/app/gltf/{name}.glb")))
}

/// The command that places a model.
fn prop(file: &Path) -> String {
    let file = file.display().to_string().replace('\\', "/");
    format!("spawn prop_model 100 0 0 angle=180 solid=0 targetname=it \"model={file}\"")
}

/// A picture after each line of commands. None may give a warning.
fn pictures<const N: usize>(lines: [String; N]) -> [RgbImage; N] {
    let mut script = format!("{VIEW}; screenshot first.png");
    for (index, line) in lines.iter().enumerate() {
        script += &format!("\n{line}; screenshot {index}.png");
        if line.contains("spawn") {
            script += "; ent_fire it Kill; wait 0.05";
        }
    }
    let run = Run::new(&script);
    assert!(!run.errors.contains("warning"), "{}", run.errors);
    std::array::from_fn(|index| run.picture(&format!("{index}.png")))
}

/// The colour at a point of a square, which reaches from -1 to 1.
fn colour(picture: &RgbImage, x: f32) -> [u8; 3] {
    picture.get_pixel((240.0 + 100.0 * x) as u32, 150).0
}

fn is_magenta([red, green, blue]: [u8; 3]) -> bool {
    red > 150 && blue > 150 && green < 110
}

#[track_caller]
fn assert_alike(a: &RgbImage, b: &RgbImage) {
    assert!(changed_pixels(a, b) < 150, "{} pixels differ", changed_pixels(a, b));
}

#[track_caller]
fn assert_unlike(a: &RgbImage, b: &RgbImage) {
    assert!(changed_pixels(a, b) > 1500, "only {} pixels differ", changed_pixels(a, b));
}

/// A folder of models that are each one square, 2 m wide.
struct Squares(TempDir);

impl Squares {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// A square with this material, and with one image that is a row of `texels`. Its first UV map spans that
    /// image twice, and its second once. `edit` may use accessors 4 to 6, which are below.
    fn with(&self, material: Value, texels: &[[u8; 4]], edit: impl FnOnce(&mut Value)) -> String {
        let name = self.0.path().read_dir().unwrap().count().to_string();
        let file = |ending: &str| self.0.path().join(&name).with_extension(ending);
        let attributes: [&[f32]; 7] = [
            &[-1.0, 0.0, 0.0, 1.0, 0.0, 0.0, -1.0, 2.0, 0.0, 1.0, 2.0, 0.0],
            &[0.0, 0.0, 1.0].repeat(4),
            &[0.0, 1.0, 2.0, 1.0, 0.0, 0.0, 2.0, 0.0],
            &[0.0, 1.0, 1.0, 1.0, 0.0, 0.0, 1.0, 0.0],
            // A normal that leans to the left, the same once it is stretched fourfold along Z, and a colour.
            &[-0.196, 0.0, 0.981].repeat(4),
            &[-0.625, 0.0, 0.781].repeat(4),
            &[1.0, 0.0, 0.0, 0.5].repeat(4),
        ];
        let (mut bytes, mut accessors) = (Vec::new(), Vec::new());
        for numbers in attributes {
            let kind = format!("VEC{}", numbers.len() / 4);
            accessors.push(json!({"bufferView": 0, "byteOffset": bytes.len(), "componentType": 5126, "count": 4, "type": kind}));
            bytes.extend(numbers.iter().flat_map(|number| number.to_le_bytes()));
        }
        let attributes = json!({"POSITION": 0, "NORMAL": 1, "TEXCOORD_0": 2, "TEXCOORD_1": 3});
        let mut root = json!({
            "asset": {"version": "2.0"},
            "buffers": [{"uri": format!("{name}.bin"), "byteLength": bytes.len()}],
            "bufferViews": [{"buffer": 0, "byteLength": bytes.len()}],
            "accessors": accessors,
            "images": [{"uri": format!("{name}.png")}],
            "samplers": [{}],
            "textures": [{"source": 0, "sampler": 0}],
            "materials": [material],
            "meshes": [{"primitives": [{"attributes": attributes, "mode": 5, "material": 0}]}],
            "nodes": [{"mesh": 0}],
        });
        edit(&mut root);
        let image = RgbaImage::from_raw(texels.len() as u32, 1, texels.concat()).unwrap();
        image.save(file("png")).unwrap();
        std::fs::write(file("bin"), bytes).unwrap();
        std::fs::write(file("gltf"), root.to_string()).unwrap();
        prop(&file("gltf"))
    }

    fn plain(&self, material: Value) -> String {
        self.with(material, &[RED], |_| {})
    }
}

fn primitive(root: &mut Value) -> &mut Value {
    &mut root["meshes"][0]["primitives"][0]
}

/// A material that is not metal, with more properties.
fn paint(colour: [f32; 4], mut more: Value) -> Value {
    more["pbrMetallicRoughness"]["baseColorFactor"] = json!(colour);
    more["pbrMetallicRoughness"]["metallicFactor"] = json!(0);
    more
}

const GREY: [f32; 4] = [0.3, 0.3, 0.3, 1.0];

#[test]
fn a_mask_is_opaque_or_gone_with_its_depth_and_its_shadow() {
    let behind = Squares::new();
    let pane = behind.plain(paint([0.0, 1.0, 0.0, 0.5], json!({"alphaMode": "BLEND"})));
    let [control, above, below, nothing, crossed, solid_crossed] = pictures([
        cube("control"),
        cube("above"),
        cube("below"),
        "hud 0".to_owned(),
        format!("{}; {pane}", cube("above")),
        format!("{}; {pane}", cube("control")),
    ]);
    assert_unlike(&control, &nothing);
    assert_alike(&above, &control);
    assert_alike(&below, &nothing);
    assert_alike(&crossed, &solid_crossed);
}

#[test]
fn an_emissive_texture_glows_and_a_quantized_mesh_is_drawn() {
    let [glowing, textured, control, quantized] =
        pictures(["glowing", "textured", "control", "quantized"].map(cube));
    assert!(is_magenta(colour(&textured, 0.0)) && is_magenta(colour(&quantized, 0.0)));
    assert_alike(&textured, &glowing);
    assert_alike(&quantized, &control);
}

#[test]
fn what_is_blended_is_drawn_from_far_to_near() {
    let squares = Squares::new();
    let pane = |colour, z: f32| {
        let material = paint(colour, json!({"alphaMode": "BLEND"}));
        squares.with(material, &[RED], |root| root["nodes"][0]["translation"] = json!([0, 0, z]))
    };
    let (near, far) = (pane([1.0, 0.0, 0.0, 0.8], 0.0), pane([0.0, 0.0, 1.0, 0.8], -0.5));
    let [one_way, other_way] = pictures([format!("{near}; {far}"), format!("{far}; {near}")]);
    let [red, _, blue] = colour(&one_way, 0.0);
    assert!(red > blue && blue > 80, "{red}, {blue}");
    assert_alike(&one_way, &other_way);
}

#[test]
fn a_texture_is_filtered_wrapped_and_mapped_as_its_file_says() {
    let squares = Squares::new();
    let square = |sampler: Value, texture: Value| {
        let unlit = json!({"KHR_materials_unlit": {}});
        let material =
            json!({"pbrMetallicRoughness": {"baseColorTexture": texture}, "extensions": unlit});
        squares.with(material, &[RED, BLUE], |root| root["samplers"][0] = sampler)
    };
    let sharp = |wrap: u32, texture| square(json!({"magFilter": 9728, "wrapS": wrap}), texture);
    let moved = json!({"KHR_texture_transform": {"offset": [0.5, 0]}});
    let drawn = pictures([
        sharp(10497, json!({"index": 0})),
        sharp(33071, json!({"index": 0})),
        sharp(33648, json!({"index": 0})),
        sharp(10497, json!({"index": 0, "texCoord": 1})),
        sharp(10497, json!({"index": 0, "extensions": moved})),
        square(json!({}), json!({"index": 0})),
    ]);
    let letter = |[red, _, blue]: [u8; 3]| match (red > 100, blue > 100) {
        (true, false) => 'r',
        (false, true) => 'b',
        _ => '-',
    };
    let stripes = drawn
        .map(|it| String::from_iter([-0.55, -0.45, 0.45, 0.55].map(|x| letter(colour(&it, x)))));
    assert_eq!(stripes, ["rbrb", "rbbb", "rbbr", "rrbb", "brbr", "----"]);
}

#[test]
fn each_map_does_what_the_same_factors_do() {
    let squares = Squares::new();
    let mapped = |material, texel| squares.with(material, &[texel], |_| {});
    let finish = |mut pbr: Value| {
        pbr["baseColorFactor"] = json!(GREY);
        json!({"pbrMetallicRoughness": pbr})
    };
    let relief = |scale: f32| paint(GREY, json!({"normalTexture": {"index": 0, "scale": scale}}));
    let shade = |by: f32| paint(GREY, json!({"occlusionTexture": {"index": 0, "strength": by}}));
    let [plain, metal, mapped_metal, mapped_paint, leaning, bumped, unbumped, shaded, unshaded] =
        pictures([
            squares.plain(paint(GREY, json!({}))),
            squares.plain(finish(json!({"roughnessFactor": 0.4}))),
            mapped(finish(json!({"metallicRoughnessTexture": {"index": 0}})), [0, 102, 255, 255]),
            mapped(finish(json!({"metallicRoughnessTexture": {"index": 0}})), [255, 255, 0, 255]),
            squares.with(paint(GREY, json!({})), &[RED], |root| {
                primitive(root)["attributes"]["NORMAL"] = json!(5)
            }),
            mapped(relief(1.0), [48, 128, 227, 255]),
            mapped(relief(0.0), [48, 128, 227, 255]),
            mapped(shade(1.0), BLUE),
            mapped(shade(0.0), BLUE),
        ]);
    for changed in [&metal, &leaning, &shaded] {
        assert_unlike(changed, &plain);
    }
    for unchanged in [&mapped_paint, &unbumped, &unshaded] {
        assert_alike(unchanged, &plain);
    }
    assert_alike(&mapped_metal, &metal);
    assert_alike(&bumped, &leaning);
}

#[test]
fn a_surface_faces_the_right_way_under_any_transform() {
    let squares = Squares::new();
    let square = |scale: [f32; 3], normal: usize, is_two_sided: bool| {
        squares.with(paint(GREY, json!({"doubleSided": is_two_sided})), &[RED], |root| {
            root["nodes"][0]["scale"] = json!(scale);
            primitive(root)["attributes"]["NORMAL"] = json!(normal);
        })
    };
    let [plain, mirrored, back, one_sided_back, leaning, stretched] = pictures([
        square([1.0; 3], 1, false),
        square([-1.0, 1.0, 1.0], 1, false),
        square([-1.0, 1.0, -1.0], 1, true),
        square([-1.0, 1.0, -1.0], 1, false),
        square([1.0; 3], 5, false),
        square([1.0, 1.0, 4.0], 4, false),
    ]);
    assert_alike(&mirrored, &plain);
    assert_alike(&back, &plain);
    assert_unlike(&one_sided_back, &plain);
    assert_alike(&stretched, &leaning);
}

#[test]
fn vertex_colours_glass_lines_and_points_are_drawn() {
    let squares = Squares::new();
    let blended = |colour| paint(colour, json!({"alphaMode": "BLEND"}));
    let glass = json!({
        "pbrMetallicRoughness": {"roughnessFactor": 0},
        "extensions": {"KHR_materials_transmission": {"transmissionFactor": 1}}
    });
    let thin = |mode: u32| {
        let magenta = paint([1.0, 0.0, 1.0, 1.0], json!({}));
        squares.with(magenta, &[RED], |root| primitive(root)["mode"] = json!(mode))
    };
    let [veil, coloured, cube_alone, behind_glass, points, lines, strip] = pictures([
        squares.plain(blended([1.0, 0.0, 0.0, 0.5])),
        squares.with(blended([1.0; 4]), &[RED], |root| {
            primitive(root)["attributes"]["COLOR_0"] = json!(6)
        }),
        cube("glowing"),
        format!(
            "{}; {}",
            cube("glowing"),
            squares.with(paint([1.0; 4], glass), &[RED], |root| root["nodes"][0]["translation"] =
                json!([0, 0, 0.6]))
        ),
        format!("r_quality 0; {}", thin(0)),
        thin(1),
        thin(3),
    ]);
    assert_alike(&coloured, &veil);
    assert!(is_magenta(colour(&cube_alone, 0.0)) && colour(&behind_glass, 0.0)[1] < 170);
    assert_unlike(&behind_glass, &cube_alone);
    let [points, lines, strip] =
        [points, lines, strip].map(|it| it.pixels().filter(|pixel| is_magenta(pixel.0)).count());
    assert!(
        (2..=4).contains(&points) && lines > 150 && strip > lines + 150,
        "{points}, {lines}, {strip}"
    );
}

#[test]
fn blenders_scene_loops_its_actions_and_looks_the_same_packed() {
    let scene = |file: &str, keys: &str, seconds: f32| {
        let file = fixture(&format!("../../engine/core/tests/core/blender/{file}.glb"));
        format!("{VIEW}; freecam -30 0 50 10 0; {} {keys}; wait {seconds}", prop(&file))
    };
    let [start, middle, next_middle, packed, still, pump_alone] = pictures([
        scene("scene", "", 0.02),
        scene("scene", "", 1.0),
        scene("scene", "", 3.0),
        scene("packed", "", 1.0),
        scene("scene", "clip=none", 1.0),
        scene("scene", "clip=Cube.004Action", 1.0),
    ]);
    assert_alike(&next_middle, &middle);
    assert_alike(&packed, &middle);
    assert_alike(&still, &start);
    for other in [&start, &middle] {
        assert!(changed_pixels(&pump_alone, other) > 400);
    }
}

#[test]
fn a_broken_model_or_image_is_named_once_and_something_stands_in() {
    let root = copy_of_game();
    let files =
        ["models/grunt.glb", "models/smg_held.glb", "models/barrel.glb", "materials/floor.png"];
    for file in files {
        let path = root.path().join("assets").join(file);
        std::fs::write(&path, &std::fs::read(&path).unwrap()[..100]).unwrap();
    }
    // The clips and joints that these name are lost with the broken file.
    let named = r#"animations: (idle: "run_left"), rig: (hand: "hand.r")"#;
    let borrowed = r#"model_path: "models/heavy.glb", animations: (idle: "grunt.idle"), rig: (clip_files: ["models/grunt.glb"])"#;
    for (name, overrides) in [("named", named), ("borrower", borrowed)] {
        let file = root.path().join(format!("assets/npcs/{name}.ron"));
        std::fs::write(file, format!("(parent: \"grunt\", overrides: ({overrides}))")).unwrap();
    }
    let script = "map range; spawn prop_model 64 -40 0 model=models/barrel.glb solid=0
        spawn npc_named 64 0 0 targetname=g; freecam 0 0 12 0 0; wait 0.1; screenshot a.png
        ent_fire g Kill; wait 1; screenshot b.png";
    let run = Run::with(script, &[("SIGHTLINE_ROOT", root.path())]);
    assert_eq!(run.status, 0, "{}", run.errors);
    for file in files {
        let (_, name) = file.split_once('/').unwrap();
        assert_eq!(run.errors.matches(&format!("{name}: ")).count(), 1, "{}", run.errors);
    }
    let picture = run.picture("a.png");
    assert!(is_magenta(colour(&picture, 0.0)) && is_magenta(colour(&picture, 1.25)));
}

#[test]
fn a_maps_broken_model_and_a_clip_that_is_not_there_are_each_named_once() {
    let folder = tempfile::tempdir().unwrap();
    let mut map = engine_core::map::MapWriter::new(&[]);
    map.block([-200, -200, -16], [200, 200, 0], "floor")
        .entity("info_player_start", &[("origin", "0 0 24")])
        .entity("prop_model", &[("origin", "64 0 0"), ("model", "broken.glb")])
        .entity(
            "prop_model",
            &[("origin", "-64 0 0"), ("model", "models/grunt.glb"), ("clip", "idel")],
        );
    std::fs::write(folder.path().join("a.map"), map.finish()).unwrap();
    std::fs::write(folder.path().join("broken.glb"), "glTF").unwrap();
    let map = folder.path().join("a.map").display().to_string().replace('\\', "/");
    let run = Run::new(&format!("map \"{map}\"; freecam 0 0 12 0 0; wait 0.1; screenshot a.png"));
    for warning in ["broken.glb: ", "grunt.glb: unknown clip \"idel\"; did you mean idle?"] {
        assert_eq!(run.errors.matches(warning).count(), 1, "{}", run.errors);
    }
    assert!(is_magenta(colour(&run.picture("a.png"), 0.0)));
}
