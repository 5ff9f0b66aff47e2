//! What a panic leaves behind: a log, and a replay that leads up to it.

use std::backtrace::Backtrace;
use std::cell::RefCell;

use engine_core::{Problem, files};
use game_sim::Line;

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
            let text =
                self.write_crash_report().unwrap_or_else(|problem| format!("error: {problem}"));
            PANIC.set(text.clone());
            Line { text, is_warning: true }.print();
        }
    }
}

impl Game {
    /// Returns what to tell the user.
    fn write_crash_report(&mut self) -> Result<String, Problem> {
        self.flush_output();
        let folder =
            self.session.user_dir().map_or_else(std::env::temp_dir, |folder| folder.to_owned());
        let mut logs = (1..).map(|number| folder.join(format!("crash_{number}.log")));
        let log = logs.find(|path| !path.exists()).expect("there are endless names");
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
