use std::path::Path;

use game_sim::console::{Options, Script, Session, TraceFile};
use image::RgbImage;
use tempfile::TempDir;

use crate::{read_trace, sight_cone_pixels, sightline};

struct Run {
    folder: TempDir,
    status: i32,
    errors: String,
}

impl Run {
    fn with(script: &str, environment: &[(&str, &Path)]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join("a.cfg"), script).unwrap();
        let arguments =
            "--offscreen 480x270 --exec a.cfg --seed 5 --trace trace.jsonl --wav mix.wav"
                .split(' ');
        let output = sightline(folder.path())
            .args(arguments)
            .envs(environment.iter().copied())
            .output()
            .unwrap();
        Self {
            folder,
            status: output.status.code().unwrap(),
            errors: String::from_utf8_lossy(&output.stderr).into(),
        }
    }

    fn new(script: &str) -> Self {
        let run = Self::with(script, &[]);
        assert_eq!(run.status, 0, "{}", run.errors);
        run
    }

    fn picture(&self, name: &str) -> RgbImage {
        image::open(self.folder.path().join(name)).unwrap().into_rgb8()
    }

    /// The left and right channels.
    fn mix(&self) -> [Vec<f32>; 2] {
        let mut reader = hound::WavReader::open(self.folder.path().join("mix.wav")).unwrap();
        let samples: Vec<f32> =
            reader.samples::<i16>().map(|it| f32::from(it.unwrap()) / 32767.0).collect();
        [0, 1].map(|channel| samples.iter().copied().skip(channel).step_by(2).collect())
    }
}

fn changed_pixels(a: &RgbImage, b: &RgbImage) -> usize {
    a.pixels().zip(b.pixels()).filter(|(a, b)| (0..3).any(|it| a[it].abs_diff(b[it]) > 12)).count()
}

#[test]
fn drawing_and_sound_do_not_change_a_fight() {
    let run = Run::new(
        "god 1; ai_debug 1; walkto -360 -90 0; wait 5; screenshot a.png; lookat grunt_1; +attack; wait 5; ent_fire grunt_2 Kill; wait 5; expect events damage grunt_* ally > 0",
    );
    let path = run.folder.path().join("headless.jsonl");
    let options =
        Options { seed: 5, trace: Some(TraceFile::create(&path).unwrap()), user_dir: None };
    let script = Script::from_file(&run.folder.path().join("a.cfg")).unwrap();
    script.play(&mut Session::new(&options).unwrap(), drop).unwrap();

    let offscreen = read_trace(&run.folder.path().join("trace.jsonl"));
    assert_eq!(offscreen.len(), 900);
    assert!(offscreen == read_trace(&path));
    let peak = run.mix().concat().into_iter().fold(0.0, |peak: f32, sample| peak.max(sample.abs()));
    assert!((0.1..0.99).contains(&peak), "the mix peaks at {peak}");
}

#[test]
fn characters_their_shadows_and_the_debugger_are_drawn() {
    let run = Run::new(
        "map range; hud 0; ai_notarget 1; setang 20 0; screenshot empty.png
         spawn npc_grunt 96 0 0 angle=30; wait 0.1; screenshot grunt.png
         spawn npc_grunt 300 -100 0 angle=120; ai_debug 1; screenshot all.png
         ai_debug_nearest 1; screenshot nearest.png",
    );
    let [empty, grunt, all, nearest] =
        ["empty.png", "grunt.png", "all.png", "nearest.png"].map(|it| run.picture(it));

    assert_eq!(empty.pixels().filter(|it| is_red(it)).count(), 0);
    assert!(grunt.pixels().filter(|it| is_red(it)).count() > 300);
    // The sun is on the right, so the shadow falls well clear of the body on the left.
    let left_part =
        |picture: &RgbImage| image::imageops::crop_imm(picture, 0, 0, 205, 270).to_image();
    assert!(changed_pixels(&left_part(&empty), &left_part(&grunt)) > 150);
    let [off, one, two] = [&grunt, &nearest, &all].map(sight_cone_pixels);
    assert!(off + 50 < one && one + 50 < two, "{off}, {one} and {two} pixels");
}

#[test]
fn gunfire_is_heard_on_its_own_side() {
    for (y, angle, loud, quiet) in [(200, 270, 0, 1), (-200, 90, 1, 0)] {
        let mix = Run::new(&format!("map range; god 1; spawn npc_grunt 0 {y} 0 angle={angle}; wait 4; expect events shot > 0")).mix();
        let energy = |channel: usize| mix[channel].iter().map(|it| it * it).sum::<f32>();
        assert_eq!(mix[0].len(), 4 * 48_000);
        assert!(energy(loud) > 3.0 * energy(quiet), "{} against {}", energy(loud), energy(quiet));
    }
}

/// A copy of the game's files, to be changed.
fn copy_of_game() -> TempDir {
    let (root, original) =
        (tempfile::tempdir().unwrap(), Path::new(env!("CARGO_MANIFEST_DIR")).join("../.."));
    for folder in [
        "maps",
        "assets",
        "assets/models",
        "assets/npcs",
        "assets/sounds",
        "assets/textures",
        "assets/trees",
        "assets/weapons",
    ] {
        std::fs::create_dir(root.path().join(folder)).unwrap();
        for file in original
            .join(folder)
            .read_dir()
            .unwrap()
            .map(Result::unwrap)
            .filter(|it| it.path().is_file())
        {
            std::fs::copy(file.path(), root.path().join(folder).join(file.file_name())).unwrap();
        }
    }
    root
}

fn is_red(pixel: &image::Rgb<u8>) -> bool {
    pixel[0] > 110 && pixel[1] < pixel[0] / 2 && pixel[2] < pixel[0] / 2
}

#[test]
fn an_archetype_chooses_its_model_its_scale_and_its_clips() {
    let root = copy_of_game();
    let variants = [
        ("plain", ""),
        ("white", "model_path: \"models/companion.glb\""),
        ("small", "scale: 0.5"),
        ("astride", "animations: (idle: \"run_left\")"),
    ];
    let mut script = "map range; hud 0; ai_notarget 1; setang 20 0".to_owned();
    for (name, overrides) in variants {
        let file = root.path().join(format!("assets/npcs/{name}.ron"));
        std::fs::write(file, format!("(parent: \"grunt\", overrides: ({overrides}))")).unwrap();
        script += &format!(
            "\nrestart; setang 20 0; spawn npc_{name} 96 0 0 angle=180; wait 0.1; screenshot {name}.png"
        );
    }
    let run = Run::with(&script, &[("SIGHTLINE_ROOT", root.path())]);
    let pictures = variants.map(|(name, _)| run.picture(&format!("{name}.png")));
    let [plain, white, small, _] =
        pictures.each_ref().map(|it| it.pixels().filter(|it| is_red(it)).count());
    assert!(white == 0 && (plain / 8..plain / 3).contains(&small), "{plain}, {white} and {small}");
    assert!(changed_pixels(&pictures[0], &pictures[3]) > 300);
}

#[test]
fn a_bark_with_a_recording_is_captioned_only_when_the_setting_says() {
    let root = copy_of_game();
    let lines = r#"{"mute": [(text: "Read this line.")], "voiced": [(text: "Hear this line.", audio: "radio")]}"#;
    let talker = format!("(parent: \"grunt\", barks: {lines})");
    std::fs::write(root.path().join("assets/npcs/talker.ron"), talker).unwrap();
    let cases = [("nothing", 0), ("mute", 0), ("voiced", 0), ("voiced", 1)];
    let script = cases.map(|(bark, captions)| {
        format!(
            "map range; ai_notarget 1; captions {captions}; spawn npc_talker 128 0 0
             ent_fire npc_talker Signal bark_{bark}; wait 0.2; screenshot {bark}{captions}.png\n"
        )
    });
    let run = Run::with(&script.concat(), &[("SIGHTLINE_ROOT", root.path())]);
    let pictures = cases.map(|(bark, captions)| run.picture(&format!("{bark}{captions}.png")));
    let is_captioned = pictures.each_ref().map(|it| changed_pixels(&pictures[0], it) > 100);
    assert_eq!(is_captioned, [false, true, false, true]);
}

#[test]
fn a_loaded_game_looks_as_it_did() {
    let run = Run::new(
        "map range; hud 0; ai_notarget 1; setang 20 10; spawn npc_grunt 128 0 0 targetname=g; ent_fire g Kill
         wait 4; screenshot saved.png; save a; map arena; screenshot other.png; load a; screenshot loaded.png",
    );
    let [saved, other, loaded] = ["saved.png", "other.png", "loaded.png"].map(|it| run.picture(it));
    assert!(saved.pixels().any(is_red) && changed_pixels(&saved, &other) > 10_000);
    assert!(changed_pixels(&saved, &loaded) < 20);
}

#[test]
fn a_broken_model_is_named_and_does_not_panic() {
    let root = copy_of_game();
    let model = root.path().join("assets/models/grunt.glb");
    std::fs::write(&model, &std::fs::read(&model).unwrap()[..5000]).unwrap();
    let run = Run::with("wait 0.1", &[("SIGHTLINE_ROOT", root.path())]);
    assert!(run.status == 2 && run.errors.contains("grunt.glb: not glTF"), "{}", run.errors);
}

#[test]
#[cfg(target_os = "linux")]
fn with_no_adapter_it_says_what_to_install() {
    let nowhere = Path::new("no-such-driver.json");
    let run = Run::with("", &[("VK_DRIVER_FILES", nowhere), ("VK_ICD_FILENAMES", nowhere)]);
    assert!(run.status == 2 && run.errors.contains("mesa-vulkan-drivers"), "{}", run.errors);
}

#[test]
fn a_script_plays_its_clip_by_the_name_that_the_archetype_gives() {
    let game = copy_of_game();
    let mime = r#"(parent: "grunt", faction: "bystanders", overrides: (animations: (extra: {"faint": "death"})))"#;
    std::fs::write(game.path().join("assets/npcs/mime.ron"), mime).unwrap();
    let picture = |keys: &str| {
        let script = format!(
            "map range; hud 0; spawn npc_mime 100 0 0 targetname=m angle=180
             spawn scripted_sequence npc=m move=none duration=5 {keys}; wait 0.8; screenshot a.png"
        );
        Run::with(&script, &[("SIGHTLINE_ROOT", game.path())]).picture("a.png")
    };
    assert!(changed_pixels(&picture(""), &picture("clip=faint")) > 500);
}

#[test]
fn a_hidden_sleeper_is_not_drawn_and_signs_props_and_zones_are() {
    let run = Run::new(
        "map range; screenshot empty.png; spawn npc_grunt 100 0 0 sleepstate=3 faction=bystanders; wait 0.1; screenshot asleep.png
         ai_debug_zones 1; screenshot marked.png; ai_debug_zones 0
         spawn info_sign 100 0 64 message=Hello; screenshot sign.png; ent_fire info_sign Disable
         spawn prop_barrel 100 50 0; screenshot barrel.png; ent_fire prop_barrel Remove
         ent_fire npc_grunt Wake; wait 0.1; screenshot awake.png",
    );
    let change = |name: &str| {
        changed_pixels(&run.picture("asleep.png"), &run.picture(&format!("{name}.png")))
    };
    assert!(change("empty") < 50, "{}", change("empty"));
    for name in ["marked", "sign", "barrel", "awake"] {
        assert!(change(name) > 200, "{name}: {}", change(name));
    }
}

#[test]
fn an_ambient_sound_loops_until_it_is_disabled_and_music_follows_the_bus() {
    let run = Run::new(
        "map sandbox; setpos 5760 760 0; wait 1; ent_fire hum Enable; wait 6; ent_fire hum Disable; wait 2
         spawn logic_relay auto=1 publish=combat.started; wait 2; spawn logic_relay auto=1 publish=combat.ended; wait 2",
    );
    let [left, _] = run.mix();
    let is_loud = |second: usize| {
        left[left.len() * second / 13..left.len() * (second + 1) / 13]
            .iter()
            .any(|it| it.abs() > 0.02)
    };
    assert_eq!([0, 2, 6, 8, 10, 12].map(is_loud), [false, true, true, false, true, false]);
}
