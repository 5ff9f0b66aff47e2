//! A scene as Blender exports it, and as gltfpack then packs it. `blender/scene.py` makes both.

use std::path::Path;

use engine_core::model::{Alpha, MagFilter, Model, Slot};
use glam::Mat4;

fn read(name: &str) -> Model {
    Model::read(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/core/blender").join(name))
        .unwrap()
}

#[test]
fn its_materials_and_actions_are_all_read() {
    for model in ["scene.glb", "packed.glb"].map(read) {
        assert_eq!(model.warnings, [""; 0]);
        let has =
            |test: fn(&engine_core::model::Material) -> bool| model.materials.iter().any(test);
        assert!(has(|it| it.alpha == Alpha::Mask(0.5)) && has(|it| it.transmission == 1.0));
        assert!(has(|it| it
            .texture(Slot::Emission)
            .is_some_and(|it| it.mag_filter == MagFilter::Nearest)));
        // Frames 1 to 49, at 24 a second.
        assert!(
            model.clips.len() == 2
                && model.clips.iter().all(|it| (it.duration() - 2.0).abs() < 1e-3)
        );
    }
}

#[test]
fn packing_moves_no_corner() {
    let [plain, packed] =
        ["scene.glb", "packed.glb"].map(|it| read(it).triangles(Mat4::IDENTITY).into_flattened());
    assert_eq!(plain.len(), packed.len());
    assert!(plain.iter().all(|corner| packed.iter().any(|it| it.distance(*corner) < 0.002)));
}

#[test]
fn glass_and_holes_stop_no_baked_light() {
    let model = read("scene.glb").without_holes();
    for part in &model.parts {
        let material = &model.materials[part.material];
        if !matches!(material.alpha, Alpha::Mask(_)) {
            assert_eq!(part.indices.is_empty(), material.is_clear());
        }
    }
}

#[test]
fn damaged_packing_is_refused_or_read_and_never_a_crash() {
    let (whole, file) =
        (include_bytes!("blender/packed.glb"), tempfile::NamedTempFile::new().unwrap());
    let mut refused = 0;
    for place in (0..whole.len()).step_by(7) {
        let mut bytes = whole.to_vec();
        // A digit stays a digit, which keeps the JSON valid.
        bytes[place] ^= 1;
        std::fs::write(&file, bytes).unwrap();
        refused +=
            usize::from(Model::read(file.path()).is_err_and(|it| it.cause.contains("unpacked")));
    }
    assert!(refused > 10, "{refused}");
}
