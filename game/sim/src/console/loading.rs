//! Loading a map on another thread, so that a window can go on drawing.

use std::path::Path;
use std::sync::mpsc::{Receiver, channel};

use engine_core::{Origin, Problem};

use super::Session;
use crate::Level;
use crate::actor::HUMAN;

/// What is done, in order, each with about how much of the work comes before it.
const STEPS: [(&str, f32); 3] =
    [("Building the level", 0.05), ("Finding the cover", 0.6), ("Lighting the level", 0.8)];

/// A map that is being loaded.
pub struct Loading {
    file: Origin,
    step: usize,
    news: Receiver<Option<Result<Level, Problem>>>,
}

impl Loading {
    /// What it is doing, and how far it has got, from 0 to 1.
    pub fn progress(&self) -> (&'static str, f32) {
        STEPS[self.step]
    }

    /// Starts the map in `session` if it is ready, and says whether it was.
    pub fn poll(&mut self, session: &mut Session) -> Result<bool, Problem> {
        use std::sync::mpsc::TryRecvError::{Disconnected, Empty};
        match self.news.try_recv() {
            Ok(Some(level)) => return level.map(|it| session.arrive(it, None)).map(|()| true),
            Ok(None) => self.step += 1,
            Err(Empty) => {}
            Err(Disconnected) => return Err(self.file.problem("the loader has stopped")),
        }
        Ok(false)
    }
}

impl Session {
    /// As [`load_map`](Self::load_map), in the background.
    pub fn begin_loading(&self, name: &str, base: &Path) -> Loading {
        let (content, difficulty) = (self.content.clone(), self.cvars.rules.ai.difficulty);
        let (path, (sender, news)) = (content.folder.map(name, base), channel());
        let file = Origin::file(&path);
        std::thread::spawn(move || {
            let level = Level::load(&path, content, difficulty);
            sender.send(None).ok()?;
            // Otherwise the first fight would wait for it.
            if let Ok(level) = &level
                && let Ok(baked) = level.meshes.get(HUMAN)
            {
                baked.terrain(&level.models[0].solids);
            }
            sender.send(None).ok()?;
            sender.send(Some(level)).ok()
        });
        Loading { file, step: 0, news }
    }
}
