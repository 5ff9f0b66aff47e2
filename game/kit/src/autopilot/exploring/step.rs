//! One move of a plan.

use glam::Vec3;
use serde::{Deserialize, Serialize};

/// Metres between the places that are tried. Less than a body's width, so that no wall fits between two.
pub const SPACING: f32 = 0.5;

/// How a step is taken.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Gait {
    #[default]
    Walk,
    Crawl,
    Jump,
    Swim,
    /// Up the ladder that is toward this point.
    Climb(Vec3),
    /// By a jump onto a train as it passes.
    Board,
    /// By standing on a deck.
    Ride,
    /// By walking toward this point, in a teleporter or a push.
    Enter(Vec3),
}

/// A lift or a train at one of its stops.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Deck {
    pub part: usize,
    pub offset: Vec3,
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Step {
    pub feet: Vec3,
    pub gait: Gait,
    pub deck: Option<Deck>,
    /// Whether a train passes through here. It is known only in a finished plan.
    pub is_on_a_track: bool,
}

impl Step {
    pub fn new(feet: Vec3, gait: Gait, deck: Option<Deck>) -> Self {
        Self { feet, gait, deck, is_on_a_track: false }
    }

    /// Whether it is a walk that has nothing to do with a lift or a train.
    pub fn is_plain(&self) -> bool {
        self.gait == Gait::Walk && self.deck.is_none() && !self.is_on_a_track
    }
}
