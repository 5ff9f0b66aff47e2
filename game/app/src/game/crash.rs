//! What a panic leaves behind: a log, and a replay that leads up to it.

use std::backtrace::Backtrace;
use std::cell::RefCell;

use engine_core::{Problem, files};
use game_sim::console::Line;

use super::Game;

thread_local! {
    /// This thread's last panic and its backtrace; or, once they are in a log, where that is.
    static PANIC: RefCell<String> = RefCell::default();
}

pub fn listen_for_panics() {
    let usual = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        PANIC.set(format!("{panic}\n{}", Backtrace::force_capture()));
        usual(panic);
    }));
}

/// What there is to tell of this thread's last panic.
pub fn last_panic() -> String {
    PANIC.take()
}

impl Drop for Game {
    fn drop(&mut self) {
        if std::thread::panicking() {
            let text = self.leave_evidence().unwrap_or_else(|problem| format!("error: {problem}"));
            PANIC.set(text.clone());
            Line { text, is_warning: true }.print();
        }
    }
}

impl Game {
    /// Returns what to tell the user.
    fn leave_evidence(&mut self) -> Result<String, Problem> {
        self.flush_output();
        let folder = self.session.user_dir().map_or_else(std::env::temp_dir, |it| it.to_owned());
        let mut logs = (1..).map(|number| folder.join(format!("crash_{number}.log")));
        let log = logs.find(|it| !it.exists()).expect("there are endless names");
        let console = Vec::from_iter(self.console.lines()).join("\n");
        files::write(&log, format!("{console}\n\n{}", PANIC.take()))?;

        let replay = log.with_extension("replay");
        self.session.write_history(&replay)?;
        Ok(format!(
            "The game has crashed. See {}; {} leads up to it.",
            log.display(),
            replay.display()
        ))
    }
}

#[cfg(test)]
mod tests {
    use std::panic::{AssertUnwindSafe, catch_unwind};

    use engine_client::audio::Audio;
    use game_sim::console::{Options, Script, Session};

    use super::*;

    #[test]
    fn a_panic_leaves_a_log_and_a_replay_that_ends_where_the_game_did() {
        listen_for_panics();
        let folder = tempfile::tempdir().unwrap();
        let options = Options { user_dir: Some(folder.path().into()), ..Options::default() };
        let played = |commands: &str| {
            let mut session = Session::new(&options).unwrap();
            Script::from_text(commands).unwrap().play(&mut session, drop).unwrap();
            session
        };
        let mut session =
            played("history 2; god 1; setpos -400 0 0; wait 4; +attack; spawn npc_heavy; wait 1.5");
        session.print("last words");
        let hash = session.world().unwrap().hash();
        let crash = catch_unwind(AssertUnwindSafe(|| {
            let _game = Game::new(session, Audio::default(), None);
            panic!("a bug");
        }));

        let log = std::fs::read_to_string(folder.path().join("crash_1.log")).unwrap();
        assert!(crash.is_err() && log.contains("last words") && log.contains("a bug"), "{log}");
        let replayed =
            played(&format!("replay \"{}\"", folder.path().join("crash_1.replay").display()));
        assert_eq!(replayed.world().unwrap().hash(), hash);
    }
}
