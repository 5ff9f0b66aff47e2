//! Follows `docs/tutorial.md` word for word. It builds a whole project, which takes minutes, so it runs only when it is named:
//! `cargo test --test tutorial -- --nocapture`.

#![cfg(target_os = "linux")]

use std::path::Path;
use std::process::Command;
use std::time::Instant;

use engine_core::{files, text};

/// Stands in for the player, and spares `package` its optimised build.
const SHELL: &str = r#"set -e
cargo() {
    case "$*" in
    "tools new ../dasher") "$TOOLS" new ../dasher ;;
    "tools package") command cargo "$@" --program "$CARGO_TARGET_DIR/debug/dasher" ;;
    run*) shift; [ $# = 0 ] || shift; command cargo run -- "$@" --offscreen 1280x720 --exec "$PLAY" --user-dir target/user ;;
    *) command cargo "$@" ;;
    esac
}
"#;

#[test]
fn the_tutorial_works_as_it_is_written() {
    let checkout = files::plain(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../.."));
    let scratch = Path::new(env!("CARGO_TARGET_TMPDIR"));
    let folder = tempfile::tempdir().unwrap();
    let (start, project) = (folder.path().join("start"), folder.path().join("dasher"));
    let play = start.join("play.cfg");
    files::write(&play, "wait 0.5").unwrap();
    let shell = |commands: &str| {
        let mut shell = Command::new("sh");
        shell.arg("-c").arg(format!("{SHELL}{commands}"));
        shell.current_dir(if project.exists() { &project } else { &start });
        shell.env("TOOLS", env!("CARGO_BIN_EXE_sightline-tools")).env("PLAY", &play);
        shell
            .env("CARGO_TARGET_DIR", scratch.parent().unwrap())
            .env("XDG_CACHE_HOME", folder.path());
        assert!(shell.status().unwrap().success(), "{commands}");
    };

    let page = text::read(&checkout.join("docs/tutorial.md")).unwrap();
    for block in page.split("```").skip(1).step_by(2) {
        let (language, body) = block.split_once('\n').unwrap();
        if language == "sh" {
            shell(body);
            continue;
        }
        let (heading, body) = body.strip_prefix("// ").unwrap().split_once('\n').unwrap();
        let file = project.join(heading.trim_start_matches("at the end of "));
        let old = text::read(&file).unwrap_or_default();
        let new = if language == "diff" { patched(&old, body) } else { old + body };
        files::write(&file, new).unwrap();
    }

    assert_eq!(files::under(&project.join("dist")).len(), 1);
    let sources = files::under(&project.join("src"));
    let lines: usize = sources.iter().map(|file| text::read(file).unwrap().lines().count()).sum();
    assert!(lines <= 200, "{lines} lines of Rust");

    let picture = scratch.join("tutorial.png");
    files::write(&play, format!("wait 0.5; +dash; wait 0.1; screenshot {picture:?}")).unwrap();
    let began = Instant::now();
    shell("sed -i 's/COST: f32 = 40/COST: f32 = 45/' src/dash.rs; cargo run");
    println!(
        "{lines} lines of Rust. From an edit to {}: {:.1?}",
        picture.display(),
        began.elapsed()
    );
}

/// Applies a diff that only adds lines.
fn patched(old: &str, diff: &str) -> String {
    let context =
        String::from_iter(diff.split_inclusive('\n').filter_map(|line| line.strip_prefix(' ')));
    assert!(old.contains(&context), "there is no {context}");
    old.replacen(&context, &String::from_iter(diff.split_inclusive('\n').map(|line| &line[1..])), 1)
}
