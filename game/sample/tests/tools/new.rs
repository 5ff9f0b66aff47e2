//! `new`, and the tutorial that starts from it.

#[path = "../../../../tools/template/src/lib.rs"]
mod template;

use std::path::Path;
use std::process::{Command, Output};

use engine_core::assets::GameFolder;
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
