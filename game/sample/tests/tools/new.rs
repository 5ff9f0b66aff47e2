//! `new`, and the how-to page that starts from it.

#[path = "../../../../tools/template/src/lib.rs"]
mod template;

use std::path::Path;
use std::process::{Command, Output};

use engine_core::assets::GameFolder;
use engine_core::map::MapWriter;
use engine_core::{files, text};
use game_sim::{Options, Registry, Script, Session};
use sightline_tools::check::Report;

const TOOLS: &str = env!("CARGO_BIN_EXE_sightline-tools");

fn new(project: &Path, options: &[&str]) -> Output {
    Command::new(TOOLS).arg("new").arg(project).args(options).output().unwrap()
}

#[test]
fn a_new_project_has_a_clean_map_passes_its_scenario_and_is_never_written_over() {
    let folder = tempfile::tempdir().unwrap();
    let project = folder.path().join("My Game");
    assert!(new(&project, &[]).status.success());
    let user_dir = Some(folder.path().into());
    let options =
        Options { folder: Some(GameFolder::new(&project)), user_dir, ..Options::default() };
    let mut session = Session::new(&Registry::new(template::register), &options).unwrap();
    assert_eq!((&*session.identity().name, &*session.identity().title), ("my-game", "My Game"));
    let scenario = Script::from_file(&project.join("scenarios/coins.cfg")).unwrap();
    scenario.play(&mut session, |line| panic!("{}", line.text)).unwrap();
    let map = project.join("maps/start.map");
    let report =
        Report::of(session.registry(), &map, session.content().clone(), Default::default());
    assert_eq!(report.unwrap().findings, []);
    assert!(!project.join("assets/models/dish.glb").exists());

    files::write(&project.join("src/lib.rs"), "mine").unwrap();
    assert_eq!(new(&project, &[]).status.code(), Some(2));
    assert_eq!(text::read(&project.join("src/lib.rs")).unwrap(), "mine");
}

#[test]
fn a_git_url_stays_text_and_a_bad_name_makes_nothing() {
    let folder = tempfile::tempdir().unwrap();
    assert!(new(&folder.path().join("a"), &["--git", "file:///x\"y"]).status.success());
    let manifest = text::read(&folder.path().join("a/Cargo.toml")).unwrap();
    assert!(manifest.contains(r#"game-sim = { git = "file:///x\"y" }"#), "{manifest}");
    for name in ["3d", "game"] {
        assert_eq!(new(&folder.path().join(name), &[]).status.code(), Some(2));
        assert!(!folder.path().join(name).exists());
    }
}

/// A map's text with a real brush in place of each line such as `// a brush from 0 0 0 to 8 8 8`.
fn with_brushes(entities: &str) -> String {
    let filled = |line: &str| {
        let Some(corners) = line.strip_prefix("// a brush from ") else {
            return format!("{line}\n");
        };
        let numbers = Vec::from_iter(corners.split(' ').filter_map(|word| word.parse().ok()));
        let (&[min, max], []) = numbers.as_chunks() else { panic!("{line}") };
        let map = MapWriter::new(&[]).block(min, max, "metal").finish();
        format!(
            "{{\n{}}}\n",
            String::from_iter(map.split_inclusive('\n').filter(|line| line.starts_with('(')))
        )
    };
    entities.lines().map(filled).collect()
}

#[test]
fn the_how_to_page_works_in_a_new_project_with_data_and_maps_alone() {
    let folder = tempfile::tempdir().unwrap();
    let project = folder.path().join("how");
    assert!(new(&project, &[]).status.success());
    let page = text::read(&GameFolder::locate().unwrap().root().join("docs/how-to.md")).unwrap();
    let mut scenarios = Vec::new();
    for block in page.split("```").skip(1).step_by(2) {
        let (heading, body) = block.split_once("\n// ").unwrap().1.split_once('\n').unwrap();
        match heading.strip_prefix("at the end of ").map(|name| project.join(name)) {
            Some(map) => files::write(&map, text::read(&map).unwrap() + &with_brushes(body)),
            None => files::write(&project.join(heading), body),
        }
        .unwrap();
        scenarios.extend(heading.ends_with(".cfg").then(|| project.join(heading)));
    }
    assert_eq!(scenarios.len(), 5);
    let options = Options {
        folder: Some(GameFolder::new(&project)),
        user_dir: Some(folder.path().into()),
        ..Options::default()
    };
    let session = || Session::new(&Registry::new(template::register), &options).unwrap();
    for scenario in scenarios {
        Script::from_file(&scenario)
            .unwrap()
            .play(&mut session(), |line| panic!("{}", line.text))
            .unwrap();
    }

    let mut session = session();
    Script::from_text("map start; language de").unwrap().play(&mut session, drop).unwrap();
    assert_eq!([session.tr("Health"), session.tr("Reloading")], ["Leben", "Reloading"]);
    let report = Report::of(
        session.registry(),
        &project.join("maps/start.map"),
        session.content().clone(),
        Default::default(),
    )
    .unwrap();
    assert_eq!(report.findings, []);
    let missing = &report.untranslated()["de"];
    assert!(
        missing.contains("the-warden = The warden") && !missing.contains("pull = Pull"),
        "{missing:?}"
    );

    // The sample's program can draw it, but for the NPC that needs the project's Rust.
    std::fs::remove_file(project.join("assets/npcs/lookout.ron")).unwrap();
    let script = "map start; r_quality 0; language de; setang -89 0; screenshot moved.png; hud 0; screenshot bare.png";
    files::write(&project.join("a.cfg"), script).unwrap();
    let mut game = Command::new(env!("CARGO_BIN_EXE_sightline"));
    game.current_dir(&project)
        .env("SIGHTLINE_ROOT", &project)
        .args("--offscreen 640x360 --exec a.cfg --user-dir user".split(' '));
    assert!(game.output().unwrap().status.success());
    let [moved, bare] =
        ["moved.png", "bare.png"].map(|name| image::open(project.join(name)).unwrap().into_rgb8());
    let is_covered = |x, y| moved.get_pixel(x, y) != bare.get_pixel(x, y);
    assert_eq!([is_covered(600, 40), is_covered(40, 340)], [true, false]);
}
