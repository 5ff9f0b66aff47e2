//! Loading a map or a save on another thread, so that a window can go on drawing.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, channel};

use engine_core::{Origin, Problem};

use super::Session;
use super::save::OpenedSave;
use crate::level::Level;
use crate::world::{Travellers, World};

/// What is done, in order, each with about how much of the work comes before it.
const STEPS: [(&str, f32); 3] =
    [("Building the level", 0.05), ("Finding the cover", 0.4), ("Lighting the level", 0.6)];

/// What can be loaded.
#[non_exhaustive]
pub enum Destination {
    /// A bundled map, or one at a path from this folder.
    Map(String, PathBuf),
    /// The save of this name.
    Save(String),
    /// The map that an exit leads to, and those who have gone through it.
    Exit(PathBuf, Travellers),
}

/// What is left to do on the session's own thread.
type Finish = Box<dyn FnOnce(&mut Session) -> Result<(), Problem> + Send>;
type Build = Box<dyn FnOnce() -> Result<(Arc<Level>, Finish), Problem> + Send>;

enum Report {
    NextStep,
    Done(Result<Finish, Problem>),
}

/// A map or a save that is being loaded.
pub struct Loading {
    file: Origin,
    step: usize,
    receiver: Receiver<Report>,
}

impl Loading {
    /// What it is doing, and how far it has got, from 0 to 1.
    pub fn progress(&self) -> (&'static str, f32) {
        STEPS[self.step]
    }

    /// Starts the game in `session` if it is ready, and says whether it was.
    pub fn poll(&mut self, session: &mut Session) -> Result<bool, Problem> {
        use std::sync::mpsc::TryRecvError::{Disconnected, Empty};
        loop {
            match self.receiver.try_recv() {
                Ok(Report::Done(finish)) => return finish?(session).map(|()| true),
                Ok(Report::NextStep) => self.step += 1,
                Err(Empty) => return Ok(false),
                Err(Disconnected) => return Err(self.file.problem("the loader has stopped")),
            }
        }
    }
}

impl Session {
    /// Has saves written on another thread, and leaves loading to whoever [takes the destination](Self::take_destination).
    /// A window does this while a person plays. A script must not, since it relies on each command having been carried out.
    pub fn work_in_background(&mut self, is_on: bool) {
        self.works_in_background = is_on;
    }

    /// What `map`, `load` or an exit has left to be [loaded](Self::begin_loading).
    pub fn take_destination(&mut self) -> Option<Destination> {
        self.destination.take()
    }

    /// Whether loading is left to the caller. Guests cannot be kept waiting between two ticks.
    pub(crate) fn defers_loading(&self) -> bool {
        self.works_in_background && !self.is_shared()
    }

    /// Loads in the background. `rehearse` is given a world of the new level there, to make ready whatever else will be
    /// needed; unless the level is the one in play.
    pub fn begin_loading(
        &mut self,
        destination: Destination,
        rehearse: impl FnOnce(&World) + Send + 'static,
    ) -> Result<Loading, Problem> {
        let in_play = self.world().map(|world| world.level().clone());
        let (path, build) = self.builder(destination, in_play.clone())?;
        let registry = self.registry.clone();
        let (sender, receiver) = channel();
        std::thread::spawn(move || {
            let built = build();
            if let Ok((level, _)) = &built
                && in_play.is_none_or(|in_play| !in_play.shares_structure(level))
            {
                sender.send(Report::NextStep).ok()?;
                // That bakes a mesh for each size of body.
                let (world, _) = registry.new_world(level.clone(), 0);
                level.prepare(world.players().next().map(|player| player.feet).unwrap_or_default());
                sender.send(Report::NextStep).ok()?;
                rehearse(&world);
            }
            sender.send(Report::Done(built.map(|(_, finish)| finish))).ok()
        });
        Ok(Loading { file: Origin::file(path), step: 0, receiver })
    }

    fn builder(
        &mut self,
        destination: Destination,
        in_play: Option<Arc<Level>>,
    ) -> Result<(PathBuf, Build), Problem> {
        let content = self.content.clone();
        let (path, travellers) = match destination {
            Destination::Map(name, base) => (content.folder.map(&name, &base), None),
            Destination::Exit(path, travellers) => (path, Some(travellers)),
            Destination::Save(name) => {
                self.finish_saving();
                let listed = self.find_save(&name)?;
                let path = listed.path.clone();
                let build: Build = Box::new(move || {
                    let opened = OpenedSave::read(listed, &content, in_play.as_ref())?;
                    Ok((opened.level.clone(), Box::new(move |session| session.resume_save(opened))))
                });
                return Ok((path, build));
            }
        };
        let (file, difficulty) = (path.clone(), self.difficulty());
        let build: Build = Box::new(move || {
            let level = Arc::new(Level::load(&file, content, difficulty)?);
            let arrived = level.clone();
            let finish: Finish = Box::new(|session| {
                session.arrive(arrived, travellers);
                Ok(())
            });
            Ok((level, finish))
        });
        Ok((path, build))
    }
}
