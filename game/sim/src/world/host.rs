//! Where the game meets the `ai` crate.

use ai::{EntityId, Host, Path};
use engine_core::nav::Navigator;
use engine_core::physics::{Probe, Scene};
use glam::Vec3;

use crate::Event;

pub struct LevelHost<'a> {
    pub scene: Scene<'a>,
    pub navigator: Option<&'a Navigator>,
}

impl Host for LevelHost<'_> {
    fn is_sight_clear(&self, from: Vec3, to: Vec3) -> bool {
        self.scene.is_clear(from, to, Probe::Sight)
    }

    fn is_shot_clear(&self, from: Vec3, to: Vec3) -> bool {
        self.scene.is_clear(from, to, Probe::Bullet)
    }

    fn is_muffled(&self, noise: Vec3, listener: Vec3) -> bool {
        !self.is_shot_clear(noise, listener)
    }

    fn find_path(&self, from: Vec3, to: Vec3) -> Option<Path> {
        let path = self.navigator?.path(from, to)?;
        Some(Path { corners: path.corners, reaches_goal: path.reaches_goal })
    }
}

pub fn translate(who: EntityId, event: ai::Event) -> Option<Event> {
    Some(match event {
        ai::Event::StateChanged { from, to, why, .. } => Event::State { who, from, to, why },
        ai::Event::Bark { category, text, audio, caption_duration, .. } => {
            Event::Bark { who, category, text, audio, seconds: caption_duration }
        }
        ai::Event::Error(error) => Event::Error(error.to_string()),
        _ => return None,
    })
}
