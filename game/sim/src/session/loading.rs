//! Loading a map or a save on another thread, so that a window can go on drawing.

use std::path::Path;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, channel};

use engine_core::{Origin, Problem};

use super::Session;
use super::save::OpenedSave;
use crate::actor::HUMAN;
use crate::level::Level;

/// What is done, in order, each with about how much of the work comes before it.
const STEPS: [(&str, f32); 3] =
    [("Building the level", 0.05), ("Finding the cover", 0.6), ("Lighting the level", 0.8)];

/// What is left to do on the session's own thread.
type Finish = Box<dyn FnOnce(&mut Session) -> Result<(), Problem> + Send>;

/// A map or a save that is being loaded.
pub struct Loading {
    file: Origin,
    step: usize,
    receiver: Receiver<Option<Result<Finish, Problem>>>,
}

impl Loading {
    /// What it is doing, and how far it has got, from 0 to 1.
    pub fn progress(&self) -> (&'static str, f32) {
        STEPS[self.step]
    }

    /// Starts the game in `session` if it is ready, and says whether it was.
    pub fn poll(&mut self, session: &mut Session) -> Result<bool, Problem> {
        use std::sync::mpsc::TryRecvError::{Disconnected, Empty};
        match self.receiver.try_recv() {
            Ok(Some(finish)) => return finish?(session).map(|()| true),
            Ok(None) => self.step += 1,
            Err(Empty) => {}
            Err(Disconnected) => return Err(self.file.problem("the loader has stopped")),
        }
        Ok(false)
    }

    fn begin(
        file: Origin,
        build: impl FnOnce() -> Result<(Arc<Level>, Finish), Problem> + Send + 'static,
    ) -> Self {
        let (sender, receiver) = channel();
        std::thread::spawn(move || {
            let built = build();
            sender.send(None).ok()?;
            // Otherwise the first fight would wait for it.
            if let Ok((level, _)) = &built
                && let Ok(baked) = level.meshes.get(HUMAN)
            {
                baked.terrain(&level.models[0].solids);
            }
            sender.send(None).ok()?;
            sender.send(Some(built.map(|(_, finish)| finish))).ok()
        });
        Self { file, step: 0, receiver }
    }
}

impl Session {
    /// Like [`load_map`](Self::load_map), in the background.
    pub fn begin_loading(&self, name: &str, base: &Path) -> Loading {
        let content = self.content.clone();
        let difficulty = self.cvars.rules.ai.difficulty;
        let path = content.folder.map(name, base);
        Loading::begin(Origin::file(&path), move || {
            let level = Arc::new(Level::load(&path, content, difficulty)?);
            Ok((
                level.clone(),
                Box::new(|session| {
                    session.arrive(level, None);
                    Ok(())
                }),
            ))
        })
    }

    /// Loads a save, in the background.
    pub fn begin_loading_game(&self, name: &str) -> Result<Loading, Problem> {
        let listed = self.find_save(name)?;
        let installed = self.content.clone();
        let in_play = self.world().map(|world| world.level().clone());
        Ok(Loading::begin(Origin::file(&listed.path), move || {
            let opened = OpenedSave::read(listed, &installed, in_play.as_ref())?;
            Ok((opened.level.clone(), Box::new(move |session| session.resume_save(opened))))
        }))
    }
}
