//! The last guard against a hang. Each [limit](crate::limits) bounds one thing, but a file that is near several may ask
//! for their product, and a game's own code may loop.

use std::io::Write;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use std::time::Duration;

use crate::{Origin, Problem};

/// The environment variable that gives a tick its seconds.
const VARIABLE: &str = "SIGHTLINE_WATCHDOG";
const USUAL: Budget = Budget { time: Duration::from_secs(30), megabytes: 2048 };
/// Between two looks, at most. Time is counted in looks, so that a debugger or a closed lid uses none.
const BEAT: Duration = Duration::from_millis(100);

static JOBS: Mutex<Vec<Job>> = Mutex::new(Vec::new());

/// What one tick may take.
#[derive(Clone, Copy, Debug)]
pub struct Budget {
    /// By the wall clock.
    pub time: Duration,
    /// By which the whole program may grow meanwhile.
    pub megabytes: usize,
}

/// Something that must come to an end.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Work {
    /// A step of the simulation.
    Tick,
    /// Anything else, by what a message is to call it. It has ten times a tick's time, and four times its memory.
    Long(&'static str),
}

/// Its work is watched until it is dropped.
#[must_use]
pub struct Watch {
    _file: Arc<Origin>,
}

struct Job {
    file: Weak<Origin>,
    work: Work,
    elapsed: Duration,
    /// The size of the program at the first look.
    first_megabytes: Option<usize>,
}

impl Work {
    /// Has it watched, on behalf of a file. Nothing comes of that unless the watchdog has been started.
    pub fn watch(self, origin: &Origin) -> Watch {
        let held = Arc::new(origin.clone());
        let file = Arc::downgrade(&held);
        jobs().push(Job { file, work: self, elapsed: Duration::ZERO, first_megabytes: None });
        Watch { _file: held }
    }
}

impl Job {
    /// One look at it, after a `beat`, when the program is of this many `megabytes`.
    fn overrun(&mut self, tick: Budget, beat: Duration, megabytes: usize) -> Option<Problem> {
        let (name, time, most) = match self.work {
            Work::Tick => ("a tick", tick.time, tick.megabytes),
            Work::Long(name) => {
                (name, tick.time.saturating_mul(10), tick.megabytes.saturating_mul(4))
            }
        };
        self.elapsed += beat;
        let limit =
            if megabytes.saturating_sub(*self.first_megabytes.get_or_insert(megabytes)) > most {
                format!("{most} MB")
            } else if self.elapsed > time {
                format!("{time:?}")
            } else {
                return None;
            };
        Some(self.file.upgrade()?.problem(format!(
            "{name} has taken over the limit of {limit}: the level asks too much, or some code loops"
        )))
    }
}

/// Those that have not ended.
fn jobs() -> MutexGuard<'static, Vec<Job>> {
    let mut jobs = JOBS.lock().unwrap_or_else(PoisonError::into_inner);
    jobs.retain(|job| job.file.strong_count() > 0);
    jobs
}

/// From now on, work that overruns ends the program with an error and the status 2. A tick has 2 GB, and 30 seconds or
/// as many as `SIGHTLINE_WATCHDOG` says. If that says 0, nothing is watched.
pub fn start() -> Result<(), Problem> {
    let time = std::env::var_os(VARIABLE).map_or(Some(USUAL.time), |seconds| {
        Duration::try_from_secs_f64(seconds.to_str()?.trim().parse().ok()?).ok()
    });
    let time = time.ok_or(Origin::file(VARIABLE).problem("expected a number of seconds"))?;
    if !time.is_zero() {
        start_with(Budget { time, ..USUAL }, |problem| {
            let _ = writeln!(std::io::stderr(), "error: {problem}. {VARIABLE}=0 lifts the limit");
            std::process::exit(2);
        });
    }
    Ok(())
}

/// The same, but all that an overrun does is call `report`, on another thread, for as long as it lasts. Call it once.
pub fn start_with(tick: Budget, report: impl Fn(Problem) + Send + 'static) {
    let beat = (tick.time / 10).min(BEAT);
    std::thread::spawn(move || {
        loop {
            std::thread::sleep(beat);
            let megabytes = memory_stats::memory_stats().map_or(0, |it| it.physical_mem >> 20);
            let overruns = Vec::from_iter(
                jobs().iter_mut().filter_map(|it| it.overrun(tick, beat, megabytes)),
            );
            overruns.into_iter().for_each(&report);
        }
    });
}
