//! Working out ahead of time what play would otherwise have to wait for. None of it changes a result.

use std::sync::{Arc, PoisonError};
use std::time::Duration;

use engine_core::Bounds;
use glam::Vec3;

use super::{Level, Structure};

/// An eye is within this many metres of the ground.
const EYE_REACH: Vec3 = Vec3::new(0.8, 2.8, 0.8);
/// The ground within this many metres is ready before play begins, and within that many it is made ready during play.
const FIRST_REACH: f32 = 4.0;
const REACH: f32 = 48.0;
const REST: Duration = Duration::from_millis(20);

/// What the game's thread and the one that works ahead of it tell each other.
#[derive(Default)]
pub struct Preparing {
    player: Vec3,
    /// The middle and the radius of the ground that is known to be ready.
    ready: Option<(Vec3, f32)>,
}

impl Level {
    /// Finds the cover, and what can be seen from near `start`. Another thread then keeps ahead of the
    /// [player](Self::expect_player_at), until the level is dropped.
    pub(crate) fn prepare(&self, start: Vec3) {
        self.meshes.find_cover(&self.models[0].solids);
        let over = |corners: &[Vec3]| {
            Bounds::around(corners.iter().copied())
                .grown(EYE_REACH / 2.0)
                .moved(Vec3::Y * EYE_REACH / 2.0)
        };
        let mut spaces = Vec::new();
        if let Some(mesh) = self.nav_mesh() {
            let rides = mesh.rides().iter().map(|ride| &ride.ends[..]);
            spaces.extend(mesh.polygons().iter().map(Vec::as_slice).chain(rides).map(over));
        }
        spaces.extend(self.ladders.iter().map(|ladder| over(&[ladder.min, ladder.max])));
        self.expect_player_at(start);
        while prepare_nearest(self, &mut spaces, FIRST_REACH) {}
        let structure = Arc::downgrade(&self.structure);
        std::thread::spawn(move || {
            while let Some(is_busy) =
                structure.upgrade().map(|structure| prepare_nearest(&structure, &mut spaces, REACH))
            {
                if !is_busy {
                    std::thread::sleep(REST);
                }
            }
        });
    }

    pub(crate) fn expect_player_at(&self, feet: Vec3) {
        self.preparing.lock().unwrap_or_else(PoisonError::into_inner).player = feet;
    }

    /// Whether ground near the player is still being made ready.
    pub fn is_preparing(&self) -> bool {
        let preparing = self.preparing.lock().unwrap_or_else(PoisonError::into_inner);
        preparing.ready.is_some_and(|(middle, radius)| {
            middle.distance(preparing.player) + REACH - FIRST_REACH > radius
        })
    }
}

/// Works out the visible sets of the space that is nearest the player, if one is within `reach` metres.
fn prepare_nearest(level: &Structure, spaces: &mut Vec<Bounds>, reach: f32) -> bool {
    let shared = || level.preparing.lock().unwrap_or_else(PoisonError::into_inner);
    let player = shared().player;
    let distances = spaces.iter().map(|space| player.clamp(space.min, space.max).distance(player));
    let (index, distance) =
        distances.enumerate().min_by(|a, b| a.1.total_cmp(&b.1)).unwrap_or((0, f32::INFINITY));
    shared().ready = Some((player, distance));
    if distance < reach {
        level.visibility.prepare(spaces.swap_remove(index));
    }
    distance < reach
}
