use std::path::Path;

use game_sim::{Options, Script, Session, TraceFile};
use image::RgbImage;

use crate::run::{Run, changed_pixels, is_red};
use crate::{read_trace, registry, sight_cone_pixels};

#[test]
fn drawing_and_sound_do_not_change_a_fight() {
    let run = Run::new(
        "god 1; ai_debug 1; walkto -360 -90 0; wait 5; screenshot a.png; lookat grunt_1; +attack; wait 5; ent_fire grunt_2 Kill; wait 5; expect events damage grunt_* ally > 0",
    );
    let path = run.folder.path().join("headless.jsonl");
    let options =
        Options { seed: 5, trace: Some(TraceFile::create(&path).unwrap()), ..Options::default() };
    let script = Script::from_file(&run.folder.path().join("a.cfg")).unwrap();
    script.play(&mut Session::new(&registry(), &options).unwrap(), drop).unwrap();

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
#[cfg(target_os = "linux")]
fn with_no_adapter_it_says_what_to_install() {
    let nowhere = Path::new("no-such-driver.json");
    let run = Run::with("", &[("VK_DRIVER_FILES", nowhere), ("VK_ICD_FILENAMES", nowhere)]);
    assert!(run.status == 2 && run.errors.contains("mesa-vulkan-drivers"), "{}", run.errors);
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
fn a_sign_that_goes_on_and_on_is_drawn_as_far_as_it_could_be_read() {
    // Its letters take two bytes, and begin at an odd one.
    let sign = |letters| format!("spawn info_sign 100 0 64 message=x{}", "é".repeat(letters));
    let run = Run::new(&format!(
        "map range; screenshot empty.png; {}; screenshot long.png; map range; {}; screenshot longer.png",
        sign(5000),
        sign(30_000)
    ));
    let [empty, long, longer] = ["empty.png", "long.png", "longer.png"].map(|it| run.picture(it));
    assert!(changed_pixels(&empty, &long) > 2000 && changed_pixels(&long, &longer) == 0);
}

#[test]
fn a_checkpoint_that_cannot_be_written_is_told_on_the_screen() {
    let run = Run::with_files(
        "map range; spawn game_checkpoint 0 0 0 targetname=c; wait 0.2; screenshot before.png
        ent_fire c Trigger; wait 0.1; screenshot after.png",
        &["saves"],
    );
    let [before, after] = ["before.png", "after.png"]
        .map(|name| image::imageops::crop_imm(&run.picture(name), 140, 245, 120, 22).to_image());
    assert!(changed_pixels(&before, &after) > 300, "{}", run.errors);
}

#[test]
fn a_picture_a_trace_or_a_mix_never_replaces_another_kind_of_file() {
    let folder = tempfile::tempdir().unwrap();
    let map = folder.path().join("yard.map");
    std::fs::write(&map, "{ a day's work }").unwrap();
    std::fs::write(folder.path().join("a.cfg"), "map range; screenshot yard.map").unwrap();
    for arguments in [["--exec", "a.cfg"], ["--trace", "yard.map"], ["--wav", "yard.map"]] {
        let mut game = crate::sightline(folder.path());
        let output = game.args(["--offscreen", "16x9"]).args(arguments).output().unwrap();
        assert_eq!(output.status.code(), Some(2), "{arguments:?}");
        assert_eq!(std::fs::read(&map).unwrap(), b"{ a day's work }");
    }
}
