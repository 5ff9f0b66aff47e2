//! Noticing that files have been saved.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};

use engine_core::{Origin, Problem};
use notify::{RecommendedWatcher, RecursiveMode, Watcher as _};

/// An editor saves in several steps, and an exporter writes several files. A save is over once nothing has changed for this long.
const DEBOUNCE: Duration = Duration::from_millis(200);

/// Watches folders, and reports the files in them that change.
pub struct Watcher {
    inner: RecommendedWatcher,
    events: Receiver<notify::Result<notify::Event>>,
    /// Each with whether the folders under it are watched too.
    folders: BTreeSet<(PathBuf, bool)>,
    changed: BTreeSet<PathBuf>,
    last_change: Instant,
}

impl Watcher {
    /// A watcher that watches nothing yet.
    pub fn new() -> Result<Self, String> {
        let (sender, events) = channel();
        let inner = notify::recommended_watcher(sender).map_err(|error| error.to_string())?;
        Ok(Self {
            inner,
            events,
            folders: BTreeSet::new(),
            changed: BTreeSet::new(),
            last_change: Instant::now(),
        })
    }

    /// Adds a folder, with all under it if `is_deep`. One that is not there is passed over.
    pub fn watch(&mut self, folder: &Path, is_deep: bool) -> Result<(), Problem> {
        let Ok(folder) = Path::new(".").join(folder).canonicalize() else { return Ok(()) };
        let is_covered =
            self.folders.iter().any(|(other, is_deep)| *is_deep && folder.starts_with(other));
        if is_covered || !self.folders.insert((folder.clone(), is_deep)) {
            return Ok(());
        }
        let mode = if is_deep { RecursiveMode::Recursive } else { RecursiveMode::NonRecursive };
        self.inner
            .watch(&folder, mode)
            .map_err(|error| Origin::file(folder).problem(format!("cannot be watched: {error}")))
    }

    /// The files that `matter` and have changed since the last call that gave any, once all is quiet. Their
    /// folders are canonical.
    pub fn poll(&mut self, matters: impl Fn(&Path) -> bool) -> BTreeSet<PathBuf> {
        let writes = self.events.try_iter().flatten().filter(|event| !event.kind.is_access());
        for path in writes.flat_map(|event| event.paths).filter(|path| matters(path)) {
            self.changed.insert(path);
            self.last_change = Instant::now();
        }
        if self.last_change.elapsed() < DEBOUNCE {
            BTreeSet::new()
        } else {
            std::mem::take(&mut self.changed)
        }
    }
}
