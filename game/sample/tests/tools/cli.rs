//! `sightline-tools`, run as a user runs it.

use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::{Value, json};

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

/// The exit status and standard error of a run in a folder that holds `files`.
fn run_with(files: &[(&str, &[u8])], arguments: &[&str]) -> (i32, String, tempfile::TempDir) {
    let folder = tempfile::tempdir().unwrap();
    for (name, bytes) in files {
        std::io::Write::write_all(
            &mut engine_core::files::create(&folder.path().join(name)).unwrap(),
            bytes,
        )
        .unwrap();
    }
    let output = Command::new(env!("CARGO_BIN_EXE_sightline-tools"))
        .args(arguments)
        .current_dir(&folder)
        .output()
        .unwrap();
    (output.status.code().unwrap(), String::from_utf8(output.stderr).unwrap(), folder)
}

fn scenarios() -> Vec<PathBuf> {
    let files = root().join("scenarios").read_dir().unwrap().map(|it| it.unwrap().path());
    files.filter(|path| path.extension().is_some_and(|it| it == "cfg")).collect()
}

/// A scenario says what it depends on in lines such as `// Fails if: sleepstate=1 -> sleepstate=3`.
#[test]
fn each_scenario_fails_without_what_it_tests() {
    let mut beside = Vec::new();
    for folder in ["maps", "encounters"] {
        for file in root().join("scenarios").join(folder).read_dir().unwrap().map(Result::unwrap) {
            beside.push((
                format!("{folder}/{}", file.file_name().display()),
                std::fs::read(file.path()).unwrap(),
            ));
        }
    }
    let mut survivors = Vec::new();
    for path in scenarios() {
        let script = std::fs::read_to_string(&path).unwrap();
        let commands: String =
            script.lines().filter(|it| !it.starts_with("//")).flat_map(|it| [it, "\n"]).collect();
        for change in script.lines().filter_map(|line| line.strip_prefix("// Fails if: ")) {
            let (old, new) = change.split_once(" ->").unwrap();
            let changed = commands.replacen(old, new.trim(), 1);
            let files = beside.iter().map(|(name, bytes)| (name.as_str(), &bytes[..]));
            let files: Vec<_> = files.chain([("a.cfg", changed.as_bytes())]).collect();
            let (status, errors, _) = run_with(&files, &["run", "a.cfg", "--user-dir", "."]);
            survivors.extend(
                (status != 1).then(|| format!("{}: {change}: {status} {errors}", path.display())),
            );
        }
    }
    assert_eq!(survivors, [""; 0]);
}

#[test]
fn every_scenario_passes_with_several_seeds() {
    let seeds = std::env::var("SIGHTLINE_SEEDS").unwrap_or("2".into());
    let scripts = scenarios();
    let scripts = scripts.iter().map(|path| path.to_str().unwrap());
    let (status, errors, _) = run_with(
        &[],
        &["run", "--seeds", &seeds, "--user-dir", "."]
            .into_iter()
            .chain(scripts)
            .collect::<Vec<_>>(),
    );
    assert_eq!((status, errors.as_str()), (0, ""));
}

#[test]
fn the_exit_status_tells_a_failed_expect_from_bad_input() {
    let cases: [(&[u8], i32, &str); 5] = [
        (b"\xef\xbb\xbfmap range\r\nscreenshot a.png\r\nquit\r\nnonsense", 0, ""),
        (
            b"map range\nexpect hp player < 0",
            1,
            "error: sub/a.cfg:2: expect hp player < 0 failed: it was 100",
        ),
        (
            b"\nmap broken",
            2,
            "error: sub/a.cfg:2: sub/broken.map:3: expected a number, found \"x\"",
        ),
        (b"exec missing.cfg", 2, "error: sub/a.cfg:1: sub/missing.cfg: cannot read"),
        (b"exec a", 2, "error: sub/a.cfg:1: scripts are running each other without end"),
    ];
    for (script, expected, message) in &cases {
        let (status, errors, _) = run_with(
            &[("sub/a.cfg", script), ("sub/broken.map", b"{\n{\n( 0 x")],
            &["run", "sub/a.cfg"],
        );
        assert!(status == *expected && errors.starts_with(message), "{status}: {errors}");
    }
}

#[test]
fn the_trace_has_a_line_for_each_tick_in_the_editors_units() {
    let script = b"map range; spawn npc_grunt 320 0 0 \"targetname=g\"\"1\" angle=180; wait 1.5";
    let (_, _, folder) = run_with(&[("a.cfg", script)], &["run", "a.cfg", "--trace", "t.jsonl"]);
    let trace = std::fs::read_to_string(folder.path().join("t.jsonl")).unwrap();
    let ticks: Vec<Value> = trace.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!((ticks.len(), &ticks[89]["tick"], &ticks[89]["t"]), (90, &json!(90), &json!(1.5)));
    assert_eq!(
        ticks[0]["events"],
        json!([{"kind": "spawn", "who": "player"}, {"kind": "spawn", "who": "g\"1"}])
    );
    assert_eq!(
        ticks[0]["actors"][1],
        json!({"name": "g\"1", "class": "npc_grunt", "faction": "grunts", "pos": [320.0, 0.0, 0.0], "yaw": 180.0,
               "hp": 48.0, "state": "idle", "asleep": false, "threat": null, "believed": null})
    );
    assert_eq!(ticks[89]["actors"][1]["believed"], json!([0.0, 0.0, 0.0]));
}

#[test]
fn bake_fills_the_cache_or_ships_beside_the_map_and_knows_when_a_map_has_changed() {
    let map = |height| {
        let mut map = engine_core::map::MapWriter::new(&[]);
        map.block([-64, -64, -8], [64, 64, 0], "floor").block([32, 0, 0], [48, 16, height], "wall");
        map.entity("info_player_start", &[("origin", "0 0 24")]).finish()
    };
    let (status, _, folder) =
        run_with(&[("a.map", map(32).as_bytes())], &["bake", "a", "--check", "--user-dir", "."]);
    assert_eq!(status, 1);
    let bake = |more: &[&str]| {
        let mut tool = Command::new(env!("CARGO_BIN_EXE_sightline-tools"));
        tool.args(["bake", "a", "--user-dir", "."]).args(more).current_dir(&folder);
        tool.output().unwrap().status.success()
    };
    assert!(bake(&[]) && bake(&["--check"]) && !bake(&["--check", "--ship"]));
    assert!(bake(&["--ship"]) && folder.path().join("a.light").is_file());
    std::fs::write(folder.path().join("a.map"), map(48)).unwrap();
    assert!(!bake(&["--check"]) && bake(&[]) && bake(&["--check"]));
    assert_eq!(folder.path().join("cache").read_dir().unwrap().count(), 1);
}

#[test]
fn bench_reports_a_battle_in_which_work_was_done() {
    let folder = tempfile::tempdir().unwrap();
    let arguments =
        "bench --json --only battle loading --npcs 60 --map range --plot a.png".split(' ');
    let output = Command::new(env!("CARGO_BIN_EXE_sightline-tools"))
        .args(arguments)
        .current_dir(&folder)
        .output();
    let report: Value = serde_json::from_slice(&output.unwrap().stdout).unwrap();
    let figure = |name: &str| report["battle"][0][name].as_f64().unwrap();
    assert!(
        ["tick_ms", "tick_p99_ms", "detour_crowd_ms", "shots", "deaths"]
            .iter()
            .all(|it| figure(it) > 0.0)
    );
    assert!(
        figure("npcs") == 60.0
            && figure("share_in_combat") > 0.5
            && figure("detour_crowd_speed") > 2.5,
        "{report}"
    );
    assert!(
        report["loading"]["recast_ms"].is_f64() && image::open(folder.path().join("a.png")).is_ok()
    );
}
