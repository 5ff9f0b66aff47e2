//! Settings that outlast the program.

use std::path::Path;

use game_sim::{Options, Script, Session, Settings};

use crate::registry;

/// Starts as the window does, runs `commands`, and returns the session with its warnings.
fn visit(folder: &Path, commands: &str) -> (Session, String) {
    let mut session =
        Session::new(&registry(), &Options { user_dir: Some(folder.into()), ..Options::default() })
            .unwrap();
    Script::from_text("bind w +forward").unwrap().play(&mut session, drop).unwrap();
    let mut settings = Settings::load(&mut session);
    let mut warnings = Vec::from_iter(session.take_output());
    Script::from_text(commands).unwrap().play(&mut session, drop).unwrap();
    settings.keep(&mut session);
    warnings.extend(session.take_output());
    (
        session,
        String::from_iter(
            warnings.iter().filter(|it| it.is_warning).map(|it| it.text.clone() + "\n"),
        ),
    )
}

#[test]
fn what_is_changed_is_kept_but_no_cheat_and_no_default() {
    let folder = tempfile::tempdir().unwrap();
    visit(folder.path(), r#"fov 90; god 1; timescale 2; bind w ""; bind k "echo ""a;b""; quit""#);
    visit(folder.path(), "difficulty 2");
    let (session, warnings) = visit(folder.path(), "");
    let numbers = ["fov", "difficulty", "god", "timescale"].map(|it| number(&session, it).unwrap());
    assert_eq!((numbers, &*warnings), ([90.0, 2.0, 0.0, 1.0], ""));
    assert_eq!(["w", "k"].map(|it| session.binding(it)), [Some(""), Some(r#"echo "a;b"; quit"#)]);
    assert!(
        !std::fs::read_to_string(folder.path().join("settings.cfg")).unwrap().contains("volume")
    );
    assert_eq!(folder.path().read_dir().unwrap().count(), 1);
}

#[test]
fn settings_of_format_1_open_whole() {
    let (folder, written) = (tempfile::tempdir().unwrap(), include_str!("settings_1.cfg"));
    std::fs::write(folder.path().join("settings.cfg"), written).unwrap();
    let (session, warnings) = visit(folder.path(), "");
    assert_eq!((session.binding("pad_a"), &*warnings), (Some("slot 2"), ""));
    for (name, value) in written.lines().skip(2).filter_map(|it| it.split_once(' ')) {
        assert_eq!(number(&session, name), value.parse().ok(), "{name}");
    }
}

#[test]
fn a_sensitivity_of_format_1_is_doubled_once_on_x11() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("settings.cfg"), include_str!("settings_1.cfg")).unwrap();
    for _ in 0..2 {
        let (mut session, _) = visit(folder.path(), "");
        Settings::load(&mut session).migrate_x11_mouse(&mut session);
        let numbers = ["sensitivity", "fov"].map(|name| number(&session, name));
        assert_eq!(numbers, [Some(0.2), Some(90.0)]);
    }
    assert_eq!(folder.path().read_dir().unwrap().count(), 1);
}

#[test]
fn a_broken_file_keeps_its_good_lines_and_is_backed_up_before_it_is_rewritten() {
    let folder = tempfile::tempdir().unwrap();
    let file = |name: &str| folder.path().join(name);
    let broken: &[u8] =
        b"\xef\xbb\xbfFOV 80\r\nvolume 7\r\nbind \"k\r\nmap range\r\n\x00\xff\r\n\r\ninvert 1\r\n";
    for backup in ["settings.1.bak", "settings.2.bak"] {
        std::fs::write(file("settings.cfg"), broken).unwrap();
        let (session, warnings) = visit(folder.path(), "");
        assert!(
            session.cvars().fov == 80.0 && session.cvars().invert && session.world().is_none(),
            "{warnings}"
        );
        assert!(
            (2..=5).all(|line| warnings.contains(&format!("settings.cfg:{line}: "))),
            "{warnings}"
        );
        assert!(std::fs::read(file("settings.cfg")).unwrap() == broken && !file(backup).exists());

        visit(folder.path(), "bob 0");
        assert_eq!(std::fs::read(file(backup)).unwrap(), broken);
        let (session, warnings) = visit(folder.path(), "");
        assert!(
            session.cvars().fov == 80.0 && !session.cvars().bob && warnings.is_empty(),
            "{warnings}"
        );
    }
}

#[test]
fn two_windows_keep_each_others_changes_and_a_trailing_comment_is_backed_up() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("settings.cfg"), "volume 0.5 // for the evening\n").unwrap();
    let (mut first, _) = visit(folder.path(), "");
    let mut settings = Settings::load(&mut first);
    visit(folder.path(), "fov 90");
    Script::from_text("invert 1").unwrap().play(&mut first, drop).unwrap();
    settings.keep(&mut first);

    let (session, _) = visit(folder.path(), "");
    let numbers = ["volume", "fov", "invert"].map(|name| number(&session, name).unwrap());
    assert_eq!(numbers, [0.5, 90.0, 1.0]);
    let backup = std::fs::read_to_string(folder.path().join("settings.1.bak")).unwrap();
    assert!(backup.contains("for the evening"));
}

#[test]
#[cfg(unix)]
fn a_link_is_written_through() {
    let (folder, dotfiles) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let [link, real] = [&folder, &dotfiles].map(|it| it.path().join("settings.cfg"));
    std::os::unix::fs::symlink(&real, &link).unwrap();
    for fov in ["fov 80", "fov 90"] {
        visit(folder.path(), fov);
        assert!(link.is_symlink() && std::fs::read_to_string(&real).unwrap().contains(fov));
    }
}

#[test]
fn loading_a_save_never_changes_the_difficulty_that_is_kept() {
    let folder = tempfile::tempdir().unwrap();
    visit(folder.path(), "difficulty 2; map range; save hard");
    std::fs::remove_file(folder.path().join("settings.cfg")).unwrap();
    visit(folder.path(), "load hard");
    assert!(!folder.path().join("settings.cfg").exists());
    visit(folder.path(), "load hard; difficulty 0; load hard");
    assert_eq!(number(&visit(folder.path(), "").0, "difficulty"), Some(0.0));
}

fn number(session: &Session, name: &str) -> Option<f32> {
    session.registry().find_cvar(name)?.get(session.cvars()).parse().ok()
}
