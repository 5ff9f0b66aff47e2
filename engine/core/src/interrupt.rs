//! Ctrl-C, for a program that has something to write before it ends.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

static IS_INTERRUPTED: OnceLock<Arc<AtomicBool>> = OnceLock::new();

/// From now on the first Ctrl-C only makes [`has_come`] true. A second still ends the program.
pub fn catch() {
    IS_INTERRUPTED.get_or_init(|| {
        let has_come = Arc::new(AtomicBool::new(false));
        for signal in [SIGINT, SIGTERM] {
            // If the system refuses, the signal goes on ending the program at once.
            let _ = flag::register_conditional_default(signal, has_come.clone());
            let _ = flag::register(signal, has_come.clone());
        }
        has_come
    });
}

/// Whether the program has been asked to end.
pub fn has_come() -> bool {
    IS_INTERRUPTED.get().is_some_and(|has_come| has_come.load(Ordering::Relaxed))
}
