//! The many ways in which exporters write glTF, each on one triangle.

use base64::Engine;
use engine_core::model::{Model, Slot};
use glam::{Mat4, Vec2, Vec3};
use serde_json::{Value, json};

/// A file whose node 0, `body`, has a triangle with no normals and no indices.
struct Gltf(Value);

impl Gltf {
    fn new() -> Self {
        let mut file = Self(
            json!({"asset": {"version": "2.0"}, "nodes": [{"name": "body", "mesh": 0}], "buffers": [], "bufferViews": [], "accessors": []}),
        );
        let positions = file.floats("VEC3", &[0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 1.0, 0.0]);
        (file.0["accessors"][0]["min"], file.0["accessors"][0]["max"]) =
            (json!([0, 0, 0]), json!([1, 1, 0]));
        file.0["meshes"] = json!([{"primitives": [{"attributes": {"POSITION": positions}}]}]);
        file
    }

    fn push(&mut self, list: &str, item: Value) -> usize {
        let list = self
            .0
            .as_object_mut()
            .unwrap()
            .entry(list)
            .or_insert(json!([]))
            .as_array_mut()
            .unwrap();
        list.push(item);
        list.len() - 1
    }

    fn view(&mut self, bytes: &[u8]) -> usize {
        let uri = format!("data:;base64,{}", base64::prelude::BASE64_STANDARD.encode(bytes));
        let buffer = self.push("buffers", json!({"uri": uri, "byteLength": bytes.len()}));
        self.push("bufferViews", json!({"buffer": buffer, "byteLength": bytes.len()}))
    }

    fn floats(&mut self, kind: &str, values: &[f32]) -> usize {
        let count = values.len() / kind.strip_prefix("VEC").map_or(1, |it| it.parse().unwrap());
        let view = self.view(&Vec::from_iter(values.iter().flat_map(|it| it.to_le_bytes())));
        self.push(
            "accessors",
            json!({"bufferView": view, "componentType": 5126, "type": kind, "count": count}),
        )
    }

    fn primitive(&mut self) -> &mut Value {
        &mut self.0["meshes"][0]["primitives"][0]
    }

    /// A clip of one second that moves node 0.
    fn clip(&mut self, name: Option<&str>, interpolation: &str, places: &[f32]) -> &mut Self {
        let (input, output) = (self.floats("SCALAR", &[0.0, 1.0]), self.floats("VEC3", places));
        let channels = json!([{"sampler": 0, "target": {"node": 0, "path": "translation"}}]);
        self.push("animations", json!({"name": name, "samplers": [{"input": input, "output": output, "interpolation": interpolation}], "channels": channels}));
        self
    }

    fn write(&self, folder: &tempfile::TempDir, name: &str) -> std::path::PathBuf {
        std::fs::write(folder.path().join(name), self.0.to_string()).unwrap();
        folder.path().join(name)
    }

    fn read(&self) -> Model {
        Model::read(&self.write(&tempfile::tempdir().unwrap(), "a.gltf")).unwrap()
    }
}

const SLIDE: [f32; 6] = [0.0, 0.0, 0.0, 0.0, 0.0, 2.0];

fn first_corner(model: &Model, clip: usize, seconds: f32) -> Vec3 {
    let mut pose = model.rest_pose();
    pose.blend(&model.clips[clip], seconds, 1.0);
    model.points(&pose)[0].1
}

#[test]
fn missing_normals_and_indices_are_made() {
    let part = &Gltf::new().read().parts[0];
    assert_eq!((&part.indices[..], part.vertices[0].normal), (&[0, 1, 2][..], Vec3::Z));
}

#[test]
fn a_sparse_accessor_replaces_some_values() {
    let mut file = Gltf::new();
    let (indices, values) =
        (file.view(&[2]), file.view([0.0_f32, 5.0, 0.0].map(f32::to_le_bytes).as_flattened()));
    file.0["accessors"][0]["sparse"] = json!({"count": 1, "indices": {"bufferView": indices, "componentType": 5121}, "values": {"bufferView": values}});
    assert_eq!(
        Vec::from_iter(file.read().parts[0].vertices.iter().map(|it| it.position)),
        [Vec3::ZERO, Vec3::X, Vec3::Y * 5.0]
    );
}

#[test]
fn a_texture_transform_is_applied_and_a_missing_image_is_only_a_warning() {
    let mut file = Gltf::new();
    file.primitive()["attributes"]["TEXCOORD_0"] =
        file.floats("VEC2", &[0.0, 0.0, 1.0, 0.0, 0.0, 1.0]).into();
    let texture = json!({"index": 0, "extensions": {"KHR_texture_transform": {"offset": [0.5, 0], "scale": [2, 3]}}});
    file.primitive()["material"] = file
        .push("materials", json!({"pbrMetallicRoughness": {"baseColorTexture": texture}}))
        .into();
    file.push("textures", json!({"source": 0}));
    file.push("images", json!({"uri": "my%20skin.png"}));
    assert!(file.read().warnings[0].contains("my skin.png"));

    let folder = tempfile::tempdir().unwrap();
    image::RgbaImage::new(2, 2).save(folder.path().join("my skin.png")).unwrap();
    let model = Model::read(&file.write(&folder, "a.gltf")).unwrap();
    let texture = model.materials[0].texture(Slot::Colour).unwrap();
    let uv = texture.transform.transform_point2(model.parts[0].vertices[2].uvs[texture.uv]);
    assert_eq!((uv, model.images.len()), (Vec2::new(0.5, 3.0), 1));
}

#[test]
fn the_four_strongest_of_any_number_of_weights_are_kept_and_sum_to_one() {
    let mut file = Gltf::new();
    let joints =
        Vec::from_iter((0..8).map(|it| file.push("nodes", json!({"name": it.to_string()}))));
    file.0["nodes"][0]["skin"] = file.push("skins", json!({"joints": joints})).into();
    for (set, joints, weights) in
        [(0, [0, 1, 2, 3], [0.1, 2.0, 0.1, 0.5]), (1, [4, 5, 6, 7], [0.1, 1.0, 0.5, 0.0])]
    {
        let view = file.view(&joints.repeat(3));
        let joints = file.push(
            "accessors",
            json!({"bufferView": view, "componentType": 5121, "type": "VEC4", "count": 3}),
        );
        file.primitive()["attributes"][format!("JOINTS_{set}")] = joints.into();
        file.primitive()["attributes"][format!("WEIGHTS_{set}")] =
            file.floats("VEC4", &weights.repeat(3)).into();
    }
    let model = file.read();
    let vertex = model.parts[0].vertices[0];
    let names = vertex.bones.map(|it| &*model.nodes[model.bones[usize::from(it)].node].name);
    assert_eq!(
        (names, vertex.weights.to_array()),
        (["1", "5", "3", "6"], [0.5, 0.25, 0.125, 0.125])
    );
}

#[test]
fn keys_are_stepped_straight_or_cubic_and_every_clip_gets_a_name_of_its_own() {
    let mut file = Gltf::new();
    let eased = [&[0.0; 12][..], &[0.0, 0.0, 2.0], &[0.0; 3]].concat();
    file.clip(None, "STEP", &SLIDE).clip(Some("go"), "LINEAR", &SLIDE).clip(
        Some("go"),
        "CUBICSPLINE",
        &eased,
    );
    file.push("animations", json!({"name": "empty"}));
    let model = file.read();
    assert_eq!(
        Vec::from_iter(model.clips.iter().map(|it| it.name())),
        ["0", "go", "go.2", "empty"]
    );
    assert_eq!([0, 1, 2, 3].map(|it| first_corner(&model, it, 0.25).z), [0.0, 0.5, 0.3125, 0.0]);
}

#[test]
fn a_clip_starts_at_its_first_key() {
    let mut file = Gltf::new();
    file.clip(None, "LINEAR", &SLIDE);
    file.0["animations"][0]["samplers"][0]["input"] = file.floats("SCALAR", &[0.5, 1.5]).into();
    let model = file.read();
    assert_eq!((model.clips[0].duration(), first_corner(&model, 0, 0.25).z), (1.0, 0.5));
}

#[test]
fn morph_weights_come_from_the_mesh_then_the_node_then_a_clip() {
    let mut file = Gltf::new();
    let forward = file.floats("VEC3", &[0.0, 0.0, 4.0].repeat(3));
    // Blender can write a shape key that moves nothing with no data at all.
    let nothing =
        file.push("accessors", json!({"componentType": 5126, "type": "VEC3", "count": 3}));
    file.primitive()["targets"] = json!([{"POSITION": nothing}, {"POSITION": forward}]);
    let depth = |model: &Model| model.triangles(Mat4::IDENTITY)[0][0].z;
    assert_eq!(depth(&file.read()), 0.0);
    file.0["meshes"][0]["weights"] = json!([1, 0.5]);
    assert_eq!(depth(&file.read()), 2.0);
    file.0["nodes"][0]["weights"] = json!([1, 0.25]);
    assert_eq!(depth(&file.read()), 1.0);

    file.clip(None, "LINEAR", &SLIDE).0["animations"][0]["channels"][0]["target"]["path"] =
        "weights".into();
    file.0["animations"][0]["samplers"][0]["output"] =
        file.floats("SCALAR", &[1.0, 0.0, 0.0, 1.0]).into();
    let model = file.read();
    let mut pose = model.rest_pose();
    pose.blend(&model.clips[0], 0.75, 1.0);
    assert_eq!(pose.morphs(), [0.25 - 1.0, 0.75 - 0.25]);
}

#[test]
fn a_mesh_with_no_normals_is_flat_and_each_instance_of_it_is_placed() {
    let mut file = Gltf::new();
    let fan = [Vec3::ZERO, Vec3::X, Vec3::Y, Vec3::Z].map(|it| it.to_array()).concat();
    file.primitive()["attributes"]["POSITION"] = file.floats("VEC3", &fan).into();
    file.primitive()["mode"] = 6.into();
    let places = json!({"attributes": {"TRANSLATION": file.floats("VEC3", &SLIDE)}});
    file.0["nodes"][0]["extensions"] = json!({"EXT_mesh_gpu_instancing": places});
    let model = file.read();
    let normals = Vec::from_iter(model.parts[0].vertices.iter().map(|it| it.normal));
    assert_eq!(normals, [[Vec3::Z; 3], [Vec3::X; 3]].concat());
    let first_corners = model.triangles(Mat4::IDENTITY).into_iter().map(|it| it[0].z);
    assert_eq!(Vec::from_iter(first_corners), [0.0, 0.0, 2.0, 2.0]);
}

#[test]
fn a_webp_image_is_read() {
    let (mut file, folder) = (with_images(1), tempfile::tempdir().unwrap());
    image::RgbaImage::new(3, 2).save(folder.path().join("a.webp")).unwrap();
    file.0["images"][0]["uri"] = "a.webp".into();
    file.0["textures"][0] = json!({"extensions": {"EXT_texture_webp": {"source": 0}}});
    file.0["extensionsRequired"] = json!(["EXT_texture_webp"]);
    assert_eq!(Model::read(&file.write(&folder, "a.gltf")).unwrap().images[0].width(), 3);
}

#[test]
fn an_extension_that_is_not_honoured_is_named() {
    let (mut file, folder) = (Gltf::new(), tempfile::tempdir().unwrap());
    file.0["extensionsUsed"] = json!(["KHR_materials_unlit", "KHR_materials_sheen"]);
    assert_eq!(file.read().warnings, ["the extension KHR_materials_sheen is left out"]);
    for (name, setting) in
        [("KHR_draco_mesh_compression", "Compression"), ("KHR_texture_basisu", "-tc")]
    {
        file.0["extensionsRequired"] = json!([name]);
        let cause = Model::read(&file.write(&folder, "a.gltf")).unwrap_err().cause;
        assert!(cause.contains(name) && cause.contains(setting), "{cause}");
    }
}

#[test]
fn root_motion_is_stripped_but_a_rise_is_kept() {
    let mut model = Gltf::new().clip(None, "LINEAR", &[0.0, 0.0, 0.0, 1.0, 1.0, 2.0]).read();
    assert_eq!(model.strip_root_motion(0), Vec3::new(1.0, 0.0, 2.0));
    assert_eq!(first_corner(&model, 0, 0.5), Vec3::Y * 0.5);
}

#[test]
fn clips_from_another_file_find_their_joints_by_name() {
    let (mut model, mut other, folder) =
        (Gltf::new().read(), Gltf::new(), tempfile::tempdir().unwrap());
    other.clip(Some("mixamo.com"), "LINEAR", &SLIDE).0["nodes"][0]["name"] =
        "mixamorig:Body".into();
    model.add_clips(&other.write(&folder, "Slide.gltf"), None).unwrap();
    assert_eq!((model.clips[0].name(), first_corner(&model, 0, 0.5)), ("Slide", Vec3::Z));

    other.0["nodes"][0]["name"] = "tail".into();
    assert!(
        model
            .add_clips(&other.write(&folder, "b.gltf"), None)
            .unwrap_err()
            .cause
            .contains("namesake")
    );
}

#[test]
fn a_file_beyond_a_limit_is_refused_with_that_limit() {
    let folder = tempfile::tempdir().unwrap();
    let refusal = |nodes: &str, primitives: usize| {
        let mut file = Gltf::new();
        file.0["meshes"][0]["primitives"] = json!(vec![file.primitive().clone(); primitives]);
        file.0["nodes"] = json!("here");
        let (path, text) = (folder.path().join("a.gltf"), file.0.to_string());
        std::fs::write(&path, text.replace("\"here\"", &format!("[{nodes}{{}}]"))).unwrap();
        Model::read(&path).unwrap_err().cause
    };
    assert!(refusal(&"{ },".repeat(4_000_000), 1).contains("limit of 4000000 records"));
    assert!(refusal(&"{},".repeat(65_536), 1).contains("limit of 65536 nodes"));
    assert!(refusal(&r#"{"mesh":0},"#.repeat(300), 300).contains("limit of 65536 primitives"));
}

/// Each of its parts has an image of its own, and all are read from `a.png`.
fn with_images(count: usize) -> Gltf {
    let mut file = Gltf::new();
    let corners = file.primitive()["attributes"].clone();
    let primitives = (0..count).map(|index| {
        file.push("images", json!({"uri": "a.png"}));
        file.push("textures", json!({"source": index}));
        file.push("materials", json!({"normalTexture": {"index": index}}));
        json!({"attributes": corners, "material": index})
    });
    file.0["meshes"][0]["primitives"] = primitives.collect();
    file
}

#[test]
fn images_are_measured_before_they_are_decoded_and_count_each_time_that_they_are_named() {
    let folder = tempfile::tempdir().unwrap();
    let refusal = |count| Model::read(&with_images(count).write(&folder, "a.gltf")).unwrap_err();
    image::GrayImage::new(4096, 4096).save(folder.path().join("a.png")).unwrap();
    assert!(refusal(129).cause.contains("limit of 2147483648 pixels"));
    std::fs::File::create(folder.path().join("a.png")).unwrap().set_len(64 << 20).unwrap();
    assert!(refusal(17).cause.contains("limit of 1024 MB"));
}
