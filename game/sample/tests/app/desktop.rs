//! The game on a virtual X display, and real key and mouse events to work it.

use std::fs::File;
use std::io::{BufRead, BufReader};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use image::RgbImage;
use serde_json::Value;

use crate::{read_trace, sightline};

/// Only a hang takes this long; nothing here measures speed.
const PATIENCE: Duration = Duration::from_secs(120);

pub struct Process(pub Child);

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

pub struct Desktop {
    pub game: Process,
    _server: Process,
    pub display: String,
    window: String,
    pub folder: tempfile::TempDir,
}

impl Desktop {
    pub fn start(script: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join("start.cfg"), script).unwrap();
        let mut desktop = Self::open(folder, &["--exec", "start.cfg"]);
        desktop.let_frames_pass();
        desktop
    }

    pub fn open(folder: tempfile::TempDir, arguments: &[&str]) -> Self {
        Self::with_layout("us", folder, arguments)
    }

    pub fn with_layout(layout: &str, folder: tempfile::TempDir, arguments: &[&str]) -> Self {
        let mut xvfb = Command::new("Xvfb");
        xvfb.args([
            "-displayfd",
            "1",
            "-screen",
            "0",
            "1400x900x24",
            "-nolisten",
            "tcp",
            "-noreset",
        ])
        .stdout(Stdio::piped());
        let mut server = Process(
            xvfb.stderr(Stdio::null()).spawn().expect("Xvfb is installed, as tools/test sees to"),
        );
        let number =
            BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let display = format!(":{number}");
        let set = Command::new("setxkbmap").args(["-display", &display, layout]).status();
        assert!(set.unwrap().success());

        let file = |name| folder.path().join(name);
        let _ = std::fs::remove_file(file("trace.jsonl"));
        // An empty configuration leaves ALSA with no device, whatever this machine has.
        std::fs::write(file("alsa.conf"), "").unwrap();
        let game = sightline(folder.path())
            .args(arguments)
            .args(["--trace", "trace.jsonl"])
            .envs(file("assets").is_dir().then(|| ("SIGHTLINE_ROOT", folder.path())))
            .env("DISPLAY", &display)
            .env_remove("WAYLAND_DISPLAY")
            .env("LC_ALL", "C.UTF-8")
            .env("WINIT_X11_SCALE_FACTOR", "1")
            .env("ALSA_CONFIG_PATH", file("alsa.conf"))
            .stdout(File::create(file("out.txt")).unwrap())
            .stderr(File::create(file("errors.txt")).unwrap())
            .spawn();
        let mut desktop = Self {
            game: Process(game.unwrap()),
            _server: server,
            display,
            window: String::new(),
            folder,
        };
        desktop.until("the first tick", |it| it.player());
        desktop.window = desktop.send("search --name ^Sightline$");
        desktop.send(
            "windowsize WINDOW 480 270 windowfocus --sync WINDOW mousemove --window WINDOW 200 240",
        );
        desktop
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn xdotool(&self, arguments: &[&str]) -> String {
        let output =
            Command::new("xdotool").args(arguments).env("DISPLAY", &self.display).output().unwrap();
        assert!(
            output.status.success(),
            "xdotool {arguments:?}: {}",
            String::from_utf8_lossy(&output.stderr)
        );
        String::from_utf8_lossy(&output.stdout).trim().to_owned()
    }

    pub fn send(&self, actions: &str) -> String {
        self.xdotool(&actions.replace("WINDOW", &self.window).split(' ').collect::<Vec<_>>())
    }

    /// Types a line in the open console, and waits for it to be taken.
    pub fn enter(&mut self, line: &str) {
        self.xdotool(&["type", line]);
        self.send("key Return");
        self.until(line, |it| it.read("out.txt").contains(&format!("> {line}\n")).then_some(()));
    }

    pub fn screenshot(&mut self, name: &str) -> RgbImage {
        self.enter(&format!("screenshot {name}"));
        self.until(name, |it| image::open(it.path(name)).ok()).into_rgb8()
    }

    pub fn trace(&self) -> Vec<Value> {
        read_trace(&self.path("trace.jsonl"))
    }

    pub fn player(&self) -> Option<Value> {
        self.trace().pop()?["actors"]
            .as_array()?
            .iter()
            .find(|actor| actor["name"] == "player")
            .cloned()
    }

    pub fn until<T>(&mut self, what: &str, check: impl Fn(&Self) -> Option<T>) -> T {
        let start = Instant::now();
        loop {
            if let Some(found) = check(self) {
                return found;
            }
            let is_running = self.game.0.try_wait().unwrap().is_none();
            assert!(
                is_running && start.elapsed() < PATIENCE,
                "never saw {what}:\n{}{}",
                self.read("out.txt"),
                self.read("errors.txt")
            );
            std::thread::sleep(Duration::from_millis(50));
        }
    }

    /// No frame runs over 15 ticks, so this is at least three frames.
    pub fn let_frames_pass(&mut self) {
        let ticks = self.trace().len();
        self.until("time pass", |it| (it.trace().len() > ticks + 45).then_some(()));
    }

    pub fn until_paused(&mut self) {
        self.until("a pause", |it| {
            let ticks = it.trace().len();
            std::thread::sleep(Duration::from_secs(2));
            (it.trace().len() == ticks).then_some(())
        });
    }
}
