//! The window on other people's desktops: their mice, keyboards, drivers and speakers.

use std::io::Write;
use std::process::{Command, Stdio};

use crate::desktop::{Desktop, Process};
use crate::run::changed_pixels;
use crate::sightline;

/// X11's number for the key left of 1, whatever is printed on it.
const CONSOLE_KEY: &str = "key 49";

fn start(layout: &str, settings: &str, script: &str) -> Desktop {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("settings.cfg"), settings).unwrap();
    std::fs::write(folder.path().join("start.cfg"), format!("map range; {script}")).unwrap();
    let mut desktop = Desktop::with_layout(layout, folder, &["--exec", "start.cfg"]);
    desktop.let_frames_pass();
    desktop
}

fn until_printed(desktop: &mut Desktop, file: &str, text: &str, times: usize) {
    desktop.until(text, |it| (it.read(file).matches(text).count() >= times).then_some(()));
}

#[test]
fn the_mouse_turns_by_its_sensitivity_and_as_fast_as_ever_for_one_that_was_set_before() {
    let format_1 = include_str!("../sim/settings_1.cfg").lines().next().unwrap();
    for (heading, degrees) in [("", 10.0), (format_1, 20.0)] {
        let mut desktop = start("us", &format!("{heading}\nsensitivity 0.1\n"), "");
        // Capturing it has put it in the middle, and so over the window.
        desktop.send(CONSOLE_KEY);
        desktop.let_frames_pass();
        desktop.send(&format!("mousemove 1300 800 {CONSOLE_KEY}"));
        desktop.let_frames_pass();
        let place = desktop.send("getmouselocation");
        assert!(place.starts_with("x:240 y:135 "), "{place}");

        desktop.send("mousemove_relative -- -60 0 mousemove_relative -- -40 0");
        desktop.let_frames_pass();
        let yaw = desktop.player().unwrap()["yaw"].as_f64().unwrap();
        assert!((yaw - degrees).abs() < 0.1, "{yaw}");
    }
}

#[test]
fn on_a_german_keyboard_the_console_key_opens_and_closes_and_leaves_no_accent() {
    let mut desktop = start("de", "", "bind e \"echo pressed\"");
    for round in 1..=2 {
        desktop.send(CONSOLE_KEY);
        desktop.let_frames_pass();
        desktop.enter(&format!("echo {round}"));
        desktop.send(CONSOLE_KEY);
        desktop.let_frames_pass();
        // An input method that was still on would take the first for an accent, and swallow both.
        desktop.send("key 21 e");
        until_printed(&mut desktop, "out.txt", "pressed\n", round);
    }
}

#[test]
fn text_is_pasted_into_the_console() {
    let mut desktop = start("us", "", "");
    let mut xclip = Command::new("xclip");
    xclip.args(["-quiet", "-selection", "clipboard", "-display", &desktop.display]);
    let mut owner = Process(xclip.stdin(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap());
    owner.0.stdin.take().unwrap().write_all("echo größer".as_bytes()).unwrap();
    desktop.send(CONSOLE_KEY);
    desktop.let_frames_pass();
    desktop.send("key ctrl+v Return");
    until_printed(&mut desktop, "out.txt", "\ngrößer\n", 1);
}

#[test]
fn a_french_keyboard_is_told_its_own_letters_before_any_is_pressed() {
    let keys_page = |layout, binds| {
        let desktop = start(layout, binds, "menu keys; screenshot a.png; menu title; restart");
        image::open(desktop.path("a.png")).unwrap().into_rgb8()
    };
    let french = keys_page("fr", "");
    let american = keys_page("us", "bind w \"\"; bind z +forward; bind q +moveleft; bind a order");
    assert_eq!(changed_pixels(&french, &american), 0);
}

#[test]
fn software_drawing_is_named_and_starts_on_the_low_preset_unless_another_was_chosen() {
    for (settings, quality) in [("", 0), ("r_quality 1\n", 1)] {
        let mut desktop = start("us", settings, "r_quality");
        let is_software = desktop.read("out.txt").contains("drawing with llvmpipe");
        let quality = if is_software || !settings.is_empty() { quality } else { 2 };
        until_printed(&mut desktop, "out.txt", &format!("r_quality {quality}"), 1);
        assert_eq!(desktop.read("errors.txt").contains("without a graphics card"), is_software);
        assert_eq!(desktop.read("settings.cfg"), settings);
    }
}

#[test]
fn sound_starts_when_a_device_appears_and_again_after_it_stops() {
    let mut desktop = start("us", "", "");
    // A pipe that nobody reads takes a moment of sound, and then no more.
    let pipe = desktop.path("pipe");
    assert!(Command::new("mkfifo").arg(&pipe).status().unwrap().success());
    let _open = std::fs::File::options().read(true).write(true).open(&pipe).unwrap();
    let plug_in = |desktop: &Desktop, device: &str| {
        std::fs::write(desktop.path("alsa.conf"), format!("pcm.!default {{ {device} }}")).unwrap();
    };
    plug_in(&desktop, &format!("type file file {pipe:?} slave.pcm {{ type null }}"));
    until_printed(&mut desktop, "out.txt", "a sound device was found", 1);
    until_printed(&mut desktop, "errors.txt", "the sound device is gone", 1);
    plug_in(&desktop, "type null");
    until_printed(&mut desktop, "out.txt", "a sound device was found", 2);
}

#[test]
fn a_fatal_error_is_kept_in_a_log() {
    let folder = tempfile::tempdir().unwrap();
    for script in ["first.cfg", "second.cfg"] {
        let output = sightline(folder.path()).args(["--exec", script]).output().unwrap();
        assert_eq!(output.status.code(), Some(2));
    }
    let log = std::fs::read_to_string(folder.path().join("error.log")).unwrap();
    assert!(
        log.starts_with("error: first.cfg: ") && log.contains("\nerror: second.cfg: "),
        "{log}"
    );
}
