//! What a fork does first, in a copy of the checkout.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::Command;

use engine_core::{files, text};
use serde_json::Value;

const TOOLS: &str = env!("CARGO_BIN_EXE_sightline-tools");

/// The game's files, in a folder that is the user's home too.
struct Fork(tempfile::TempDir);

impl Fork {
    fn new() -> Self {
        let fork = Self(tempfile::tempdir().unwrap());
        for folder in ["assets", "maps"] {
            files::copy_folder(&root().join(folder), &fork.path(folder)).unwrap();
        }
        fork
    }

    fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: impl AsRef<Path>, bytes: impl AsRef<[u8]>) {
        files::create(&self.path(name)).unwrap().write_all(bytes.as_ref()).unwrap();
    }

    fn read(&self, name: &str) -> String {
        text::read(&self.path(name)).unwrap()
    }

    /// Its exit status, standard output and standard error.
    fn run(&self, program: &str, arguments: &[&str]) -> (i32, String, String) {
        let mut command = Command::new(program);
        command
            .args(arguments)
            .current_dir(&self.0)
            .env_remove("XDG_CONFIG_HOME")
            .env_remove("XDG_CACHE_HOME");
        let output = command
            .envs(["HOME", "SIGHTLINE_ROOT"].map(|it| (it, self.0.path())))
            .output()
            .unwrap();
        let [out, errors] = [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
        (output.status.code().unwrap(), out, errors)
    }
}

fn root() -> PathBuf {
    files::plain(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../.."))
}

#[test]
#[cfg(target_os = "linux")]
fn each_recipe_works_as_it_is_written() {
    // With no window, a map is only loaded.
    let shell = format!(
        r#"set -e; cargo() {{ shift; "{TOOLS}" "$@"; }}
        play() {{ if [ "$1" = --exec ]; then cargo tools run "$2"; else echo "map $1" > a.cfg; cargo tools run a.cfg; fi; }}"#
    );
    let (fork, page) = (Fork::new(), text::read(&root().join("docs/recipes.md")).unwrap());
    for (theirs, ours) in [
        ("hero.glb", "models/heavy.glb"),
        ("brick.png", "materials/wall.png"),
        ("bang.ogg", "sounds/rifle_1.ogg"),
        ("hum.ogg", "sounds/hum_1.ogg"),
    ] {
        fork.write(theirs, files::read(&root().join("assets").join(ours)).unwrap());
    }
    for block in page.split("```").skip(1).step_by(2) {
        let (language, body) = block.split_once('\n').unwrap();
        let file = body.lines().next().unwrap().trim_start_matches("// ");
        match (language, file.strip_prefix("at the end of ")) {
            ("sh", _) => {
                let (status, out, errors) = fork.run(
                    "sh",
                    &["-c", &format!("{shell}\n{}", body.replace("tools/play", "play"))],
                );
                assert!(
                    status == 0 && errors.is_empty() && !out.contains("warning:"),
                    "{body}{out}{errors}"
                );
            }
            ("rust", _) => assert!(
                text::read(&root().join("game/kit/src/logic/timer.rs")).unwrap().contains(body),
                "{body}"
            ),
            (_, Some(file)) => fork.write(file, fork.read(file) + body),
            (_, None) => fork.write(file, body),
        }
    }
    assert!(image::open(fork.path("yard.png")).is_ok());
    assert!(fork.read(".TrenchBroom/games/sightline/Entities.fgd").contains("npc_scout"));
    assert!(fork.read("docs/entities.md").contains("weapon_carbine"));
    fork.write("maps/yard.map", fork.read("maps/yard.map").replace(" wall ", " brick "));
    assert!(fork.run(TOOLS, &["check", "yard"]).1.contains("errors: 0, warnings: 0"));
}

#[test]
#[cfg(target_os = "linux")]
fn trenchbroom_gets_the_games_name_and_keeps_its_other_preferences() {
    let fork = Fork::new();
    fork.write("assets/game.ron", r#"(name: "moat", title: "The \"Moat\"", first_map: "arena")"#);
    fork.write(
        "assets/npcs/sly.ron",
        r#"(parent: "grunt", help: "Says \"]\".\n@PointClass = evil []")"#,
    );
    fork.write(".TrenchBroom/Preferences.json", r#"{"Theme": "Dark"}"#);
    assert_eq!(fork.run(TOOLS, &["trenchbroom"]).0, 0);

    let json = |name| serde_json::from_str::<Value>(&fork.read(name)).unwrap();
    let (config, preferences) =
        (json(".TrenchBroom/games/moat/GameConfig.cfg"), json(".TrenchBroom/Preferences.json"));
    assert!(
        config["version"] == 9
            && config["name"] == "The \"Moat\""
            && config["entities"]["scale"] == 32
    );
    assert!(
        preferences["Theme"] == "Dark"
            && preferences["Games/The \"Moat\"/Path"] == fork.0.path().to_str().unwrap()
    );
    let fgd = fork.read(".TrenchBroom/games/moat/Entities.fgd");
    assert!(
        [
            "targetname(target_source)",
            "target(target_destination)",
            "models/grunt.glb",
            "= npc_sly"
        ]
        .iter()
        .all(|it| fgd.contains(it))
    );
    assert!(
        fgd.lines()
            .all(|it| it.matches('"').count() % 2 == 0 && !it.starts_with("@PointClass = evil"))
    );
}

#[test]
fn a_package_has_the_program_and_its_files_unless_one_would_be_missing() {
    let fork = Fork::new();
    fork.write("maps/autosave/relay.1.map", "");
    let package = || fork.run(TOOLS, &["package", "--program", TOOLS, "--out", "a.zip"]);
    let (status, _, errors) = package();
    assert_eq!((status, &*errors), (0, ""));

    let unpacked = tempfile::tempdir().unwrap();
    zip::ZipArchive::new(std::fs::File::open(fork.path("a.zip")).unwrap())
        .unwrap()
        .extract(&unpacked)
        .unwrap();
    let home = unpacked.path().join("sightline");
    assert!(!home.join("maps/autosave").exists());
    std::fs::rename(home.join("maps/range.map"), home.join("maps/packed.map")).unwrap();
    let mut program = Command::new(home.join(format!("sightline{}", std::env::consts::EXE_SUFFIX)));
    program.args(["check", "packed"]).current_dir(&unpacked).env_remove("SIGHTLINE_ROOT");
    assert!(program.output().unwrap().status.success());

    let outside = root().join("assets/models/grunt.glb");
    fork.write(
        "assets/npcs/x.ron",
        format!("(parent: \"grunt\", overrides: (model_path: {outside:?}))"),
    );
    let (status, _, errors) = package();
    assert!(status == 2 && errors.contains("npc_x needs"), "{errors}");
}

#[test]
fn check_prints_each_findings_line_and_fails_only_for_an_error() {
    let fork = Fork::new();
    let map = fork.read("maps/range.map");
    let line = map.lines().count() + 1;
    for (entity, status, severity) in [
        (r#""logic_relay" "origin" "0 0 0" "target" "nobody""#, 1, "error"),
        (r#""misc_odd""#, 0, "warning"),
    ] {
        fork.write("a.map", format!("{map}{{ \"classname\" {entity} }}\n"));
        let (found, out, _) = fork.run(TOOLS, &["check", "a.map"]);
        assert!(found == status && out.contains(&format!("a.map:{line}: {severity}: ")), "{out}");
        let report: Value =
            serde_json::from_str(&fork.run(TOOLS, &["check", "a.map", "--json"]).1).unwrap();
        assert!(
            report["problems"][0]["line"] == line && report["problems"][0]["severity"] == severity
        );
    }
}

#[test]
fn a_package_for_macos_is_an_application_that_finds_its_files() {
    let fork = Fork::new();
    fork.write("assets/game.ron", r#"(name: "moat", title: "Moat & <Keep>", first_map: "range")"#);
    let package = |target| fork.run(TOOLS, &["package", "--program", TOOLS, "--target", target]);
    let (status, archive, errors) = package("aarch64-apple-darwin");
    assert!(status == 0 && archive.ends_with("-macos-aarch64.zip\n"), "{archive}{errors}");
    let archive = std::fs::File::open(archive.trim()).unwrap();
    zip::ZipArchive::new(archive).unwrap().extract(fork.path("out")).unwrap();

    let contents = fork.path("out/moat.app/Contents");
    let info = text::read(&contents.join("Info.plist")).unwrap();
    assert!(info.contains("<string>Moat &amp; &lt;Keep&gt;</string>"), "{info}");
    let icon = files::read(&contents.join("Resources/icon.icns")).unwrap();
    assert_eq!(image::load_from_memory(&icon[16..]).unwrap().width(), 512);
    #[cfg(unix)]
    {
        let maps = contents.join("Resources/maps");
        std::fs::rename(maps.join("range.map"), maps.join("packed.map")).unwrap();
        let mut program = Command::new(contents.join("MacOS/moat"));
        program.args(["check", "packed"]).env_remove("SIGHTLINE_ROOT");
        assert!(program.output().unwrap().status.success());
    }

    let (status, _, errors) = package("windows");
    assert!(status == 2 && errors.contains("not a Rust target"), "{errors}");
}

#[test]
#[cfg(target_os = "linux")]
fn run_keeps_its_checkpoints_out_of_the_players_folder_unless_it_is_named() {
    let fork = Fork::new();
    let checkpoint = "spawn game_checkpoint 0 0 0 targetname=c; ent_fire c Trigger; wait 0.1";
    fork.write("a.cfg", format!("map range; {checkpoint}; restart; load checkpoint"));
    assert_eq!(fork.run(TOOLS, &["run", "a.cfg"]).0, 0);
    assert!(!fork.path(".config/sightline/saves").exists());
    assert_eq!(fork.run(TOOLS, &["run", "a.cfg", "--user-dir", "mine"]).0, 0);
    assert_eq!(files::under(&fork.path("mine/saves")).len(), 1);
}

#[test]
#[cfg(unix)]
fn ctrl_c_while_recording_over_a_replay_keeps_both() {
    use std::io::BufRead;
    let fork = Fork::new();
    fork.write("first.cfg", "map range; record a.replay; wait 1");
    fork.write("second.cfg", "map range; record a.replay; wait 2; echo under way; wait 86400");
    fork.run(TOOLS, &["run", "first.cfg"]);
    let first = files::read(&fork.path("a.replay")).unwrap();

    let mut tool = Command::new(TOOLS);
    tool.args(["run", "second.cfg"]).current_dir(&fork.0).stdout(std::process::Stdio::piped());
    let mut tool = tool.spawn().unwrap();
    std::io::BufReader::new(tool.stdout.take().unwrap()).lines().next();
    Command::new("sh").args(["-c", &format!("kill -INT {}", tool.id())]).status().unwrap();
    assert!(!tool.wait().unwrap().success());
    assert_eq!(files::read(&fork.path("a.replay")).unwrap(), first);
    fork.write("play.cfg", "replay a.interrupted.replay");
    assert!(fork.run(TOOLS, &["run", "play.cfg"]).1.contains("ticks matched"));
}

#[test]
fn trenchbroom_keeps_what_has_been_edited() {
    let fork = Fork::new();
    let trenchbroom = || assert_eq!(fork.run(TOOLS, &["trenchbroom", "editor"]).0, 0);
    trenchbroom();
    fork.write("assets/game.ron", r#"(name: "moat", title: "Moat", first_map: "range")"#);
    trenchbroom();
    assert!(fork.read("editor/starter.map").starts_with("// Game: Moat"));
    fork.write("editor/starter.map", "my start");
    fork.write("editor/GameConfig.cfg", "my tags");
    trenchbroom();
    assert_eq!(fork.read("editor/starter.map"), "my start");
    assert_eq!(fork.read("editor/GameConfig.1.bak"), "my tags");
}

#[test]
fn a_package_is_refused_for_any_map_that_would_not_work_elsewhere() {
    let fork = Fork::new();
    let range = fork.read("maps/range.map");
    for map in files::under(&fork.path("maps")) {
        std::fs::remove_file(map).unwrap();
    }
    fork.write("assets/game.ron", r#"(name: "moat", title: "Moat", first_map: "range")"#);
    fork.write("maps/range.map", &range);
    fork.write("outside.map", &range);
    let with = |keys: &str| format!("{range}{{ \"origin\" \"0 0 0\" \"classname\" {keys} }}");
    for (name, map, complaint) in [
        ("a.map", with(r#""trigger_changelevel" "map" "range""#), None),
        ("a.map", with(r#""trigger_changelevel" "map" "Range""#), Some("Range")),
        ("a.map", with(r#""trigger_changelevel" "map" "../outside""#), Some("outside.map")),
        ("a.map", with(r#""prop_model" "model" "models/Barrel.glb""#), Some("Barrel.glb")),
        ("BROKEN.MAP", "{ (".to_owned(), Some("BROKEN.MAP:1")),
    ] {
        fork.write(format!("maps/{name}"), map);
        let (status, _, errors) = fork.run(
            TOOLS,
            &["package", "--program", "outside.map", "--target", "x86_64-unknown-linux-gnu"],
        );
        assert_eq!(status, if complaint.is_some() { 2 } else { 0 }, "{errors}");
        assert!(errors.contains(complaint.unwrap_or_default()), "{errors}");
        std::fs::remove_file(fork.path("maps").join(name)).unwrap();
    }
}
