//! More than a frame has room for.

use image::RgbImage;
use serde_json::json;
use tempfile::TempDir;

use crate::run::{Run, changed_pixels, copy_of_game};

/// A copy of the game with `bony.gltf`: one triangle and 20,000 nodes, of which this many are its joints.
fn with_bony_model(joints: usize) -> TempDir {
    const NODES: usize = 20_000;
    let (root, all) = (copy_of_game(), Vec::from_iter(0..=NODES));
    let mut nodes = vec![json!({}); NODES];
    nodes.push(json!({"mesh": 0, "skin": 0}));
    let model = json!({
        "asset": {"version": "2.0"},
        "buffers": [{"byteLength": 36, "uri": "bony.bin"}],
        "bufferViews": [{"buffer": 0, "byteLength": 36}],
        "accessors": [{
            "bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3", "min": [0, 0, 0], "max": [1, 2, 0]
        }],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
        "skins": [{"joints": all[..joints]}],
        "scenes": [{"nodes": all}],
        "nodes": nodes,
    });
    let corners = [0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 2.0, 0.0].map(f32::to_le_bytes);
    std::fs::write(root.path().join("assets/bony.bin"), corners.as_flattened()).unwrap();
    std::fs::write(root.path().join("assets/bony.gltf"), model.to_string()).unwrap();
    root
}

fn run(root: &TempDir, script: &str) -> Run {
    let script = format!("map range; hud 0; ai_disable 1; screenshot empty.png\n{script}");
    let run = Run::with(&script, &[("SIGHTLINE_ROOT", root.path())]);
    assert_eq!(run.status, 0, "{}", run.errors);
    run
}

/// Of a picture: left, top, width and height.
fn part(run: &Run, name: &str, [x, y, width, height]: [u32; 4]) -> RgbImage {
    image::imageops::crop_imm(&run.picture(name), x, y, width, height).to_image()
}

#[test]
fn a_notice_is_shown_among_more_signs_than_have_room() {
    let signs = "spawn info_sign 100 80 40 message=a\n".repeat(70);
    let run = Run::new(&format!(
        "map range; {signs} spawn logic_relay 0 0 0 targetname=a \"message=Here is a notice\"
        step 9; screenshot signs.png; ent_fire a Trigger; step 9; screenshot notice.png"
    ));
    let [signs, notice] = ["signs.png", "notice.png"].map(|it| part(&run, it, [190, 78, 100, 25]));
    assert!(changed_pixels(&signs, &notice) > 200);
}

#[test]
fn models_with_more_bones_than_a_device_can_hold_are_drawn_as_far_as_they_fit() {
    let prop = |y| format!("spawn prop_model 100 {y} 0 model=bony.gltf solid=0 angle=180\n");
    let script = format!(
        "{}screenshot crowd.png; {}screenshot more.png; hud 1; screenshot noted.png",
        prop(0).repeat(120),
        prop(64)
    );
    let run = run(&with_bony_model(20_000), &script);
    let [empty, crowd, more] = ["empty.png", "crowd.png", "more.png"].map(|it| run.picture(it));
    assert!(changed_pixels(&empty, &crowd) > 500 && changed_pixels(&crowd, &more) == 0);
    let [bare, noted] = ["more.png", "noted.png"].map(|it| part(&run, it, [0, 0, 100, 40]));
    assert!(changed_pixels(&bare, &noted) > 300);
}

#[test]
fn the_files_that_are_read_apart_from_the_other_data_have_its_limit() {
    for name in ["game.ron", "sound.ron"] {
        let root = copy_of_game();
        let file = root.path().join("assets").join(name);
        let padded = std::fs::read_to_string(&file).unwrap() + &" ".repeat(4 << 20);
        std::fs::write(file, padded).unwrap();
        let run = Run::with("", &[("SIGHTLINE_ROOT", root.path())]);
        let refusal = format!("{name}: this is over the limit of 4 MB");
        assert!(run.status == 2 && run.errors.contains(&refusal), "{}", run.errors);
    }
}
