//! A user's own files, over those that are built into the program.

use std::path::Path;

use engine_core::text;
use image::RgbImage;

use crate::run::{Run, changed_pixels, is_red};

const LOOK: &str = "map range; hud 0; setang 60 0; screenshot a.png";

fn with(script: &str, add: impl FnOnce(&Path)) -> Run {
    let root = tempfile::tempdir().unwrap();
    for folder in ["assets/materials", "assets/sounds", "shaders"] {
        std::fs::create_dir_all(root.path().join(folder)).unwrap();
    }
    add(root.path());
    Run::with(script, &[("SIGHTLINE_ROOT", root.path())])
}

#[test]
fn the_sample_level_plays_with_no_files_at_all() {
    let run = with(
        "map relay; autopilot assault; wait 3; screenshot a.png; expect alive npc_* > 40",
        |_| {},
    );
    assert!(run.status == 0 && !run.errors.contains("warning"), "{}", run.errors);
}

#[test]
fn one_picture_or_one_sound_replaces_the_built_in_one() {
    let run = with(&format!("{LOOK}; volume 1; +attack; -attack; wait 0.5"), |root| {
        RgbImage::from_pixel(3, 5, [220, 0, 0].into())
            .save(root.join("assets/materials/floor.png"))
            .unwrap();
        let format = hound::WavSpec {
            channels: 2,
            sample_rate: 22_050,
            bits_per_sample: 24,
            sample_format: hound::SampleFormat::Int,
        };
        let mut file =
            hound::WavWriter::create(root.join("assets/sounds/smg.wav"), format).unwrap();
        (0..2000).for_each(|_| file.write_sample(0).unwrap());
    });
    let usual = with(&format!("{LOOK}; volume 1; +attack; -attack; wait 0.5"), |_| {});
    let [(red, peak), (usual_red, usual_peak)] = [run, usual].map(|it| {
        (
            it.picture("a.png").pixels().filter(|it| is_red(it)).count(),
            it.mix()[0].iter().copied().fold(0.0, f32::max),
        )
    });
    assert!(
        red > 100_000 && usual_red == 0 && peak < usual_peak * 0.7,
        "{red}, {usual_red}, {peak}, {usual_peak}"
    );
}

#[test]
fn a_shader_on_the_disk_is_used_and_a_broken_one_is_named_by_its_line() {
    let shader =
        text::read(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../../shaders/tone_map.wgsl"))
            .unwrap();
    let run = |source: String| {
        with(LOOK, |root| std::fs::write(root.join("shaders/tone_map.wgsl"), source).unwrap())
    };
    let [same, darker] =
        [shader.clone(), shader.replace("const MIDDLE = ", "const MIDDLE = 9.0 * ")]
            .map(|it| run(it).picture("a.png"));
    assert!(changed_pixels(&same, &darker) > 100_000);
    let broken = run(format!("\n\nfn oops( {{\n{shader}"));
    assert!(broken.errors.contains("tone_map.wgsl:3: "), "{}", broken.errors);
}
