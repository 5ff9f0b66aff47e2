//! What a panic leaves behind.

use std::panic::{AssertUnwindSafe, catch_unwind};

use engine_client::audio::Audio;
use game_sim::Script;

use crate::game::{Game, listen_for_panics};

#[test]
fn a_panic_leaves_a_log_and_a_replay_that_ends_where_the_game_did() {
    listen_for_panics();
    let folder = tempfile::tempdir().unwrap();
    let played = |commands: &str| {
        let mut session = super::session_in(folder.path());
        Script::from_text(commands).unwrap().play(&mut session, drop).unwrap();
        session
    };
    let mut session =
        played("history 2; god 1; setpos -400 0 0; wait 4; +attack; spawn npc_heavy; wait 1.5");
    session.print("last words");
    let hash = session.world().unwrap().hash();
    let crash = catch_unwind(AssertUnwindSafe(|| {
        let _game = Game::new(session, Audio::default(), None, crate::tests::extensions());
        panic!("a bug");
    }));

    let log = std::fs::read_to_string(folder.path().join("crash_1.log")).unwrap();
    assert!(crash.is_err() && log.contains("last words") && log.contains("a bug"), "{log}");
    let replayed =
        played(&format!("replay \"{}\"", folder.path().join("crash_1.replay").display()));
    assert_eq!(replayed.world().unwrap().hash(), hash);
}
