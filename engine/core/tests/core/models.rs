use engine_core::model::Model;
use glam::Mat4;
use proptest::prelude::*;

use crate::samples;

/// Whether every vertex has a place in the middle of every clip.
fn poses(model: &Model) -> bool {
    model.clips.iter().all(|clip| {
        let mut pose = model.rest_pose();
        pose.blend(clip, clip.duration() / 2.0, 1.0);
        let bones = model.skin(&model.place(&pose, Mat4::IDENTITY));
        let mut vertices = model.parts.iter().flat_map(|part| &part.vertices);
        vertices.all(|vertex| vertex.bones.iter().all(|&bone| usize::from(bone) < bones.len()))
    })
}

#[test]
fn broken_json_is_reported_with_its_line() {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, "{\n\"asset\": {\"version\": \"2.0\"},\n oops }").unwrap();
    assert_eq!(Model::read(file.path()).unwrap_err().origin.line, Some(3));
}

#[test]
#[ignore = "needs SIGHTLINE_SAMPLES"]
fn sample_models_load_whole_unless_they_need_draco() {
    let facts = samples("", &["json"]).into_iter().find(|it| it.ends_with("facts.json")).unwrap();
    let listed: serde_json::Value =
        serde_json::from_slice(&std::fs::read(&facts).unwrap()).unwrap();
    for (name, expected) in listed.as_object().unwrap().iter().filter(|it| it.1["kind"] == "model")
    {
        match Model::read(&facts.with_file_name(name)) {
            Ok(model) => {
                let joints = model.nodes.iter().filter(|it| it.is_joint).count();
                assert!(
                    poses(&model)
                        && expected["joints"] == joints
                        && expected["triangles"] == model.triangle_count,
                    "{name}"
                );
                assert_eq!(
                    model.clips.len(),
                    expected["clips"].as_array().unwrap().len(),
                    "{name}"
                );
            }
            Err(problem) => {
                assert!(name.contains("Draco") && problem.cause.contains("Draco"), "{problem}")
            }
        }
    }
}

proptest! {
    #![proptest_config(crate::seeded(200))]

    #[test]
    fn a_damaged_model_loads_or_is_refused_by_name(place: prop::sample::Index, digit in b'0'..=b'9') {
        let mut bytes = include_bytes!("rigged.gltf").to_vec();
        // Changing a digit of the JSON keeps it valid, and so reaches the checks behind the parser.
        let digits: Vec<usize> = (1..bytes.len()).filter(|&i| bytes[i].is_ascii_digit() && b": [".contains(&bytes[i - 1])).collect();
        bytes[*place.get(&digits)] = digit;
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, bytes).unwrap();
        match Model::read(file.path()) {
            Ok(model) => prop_assert!(poses(&model)),
            Err(problem) => prop_assert_eq!(&*problem.origin.file, file.path()),
        }
    }
}
