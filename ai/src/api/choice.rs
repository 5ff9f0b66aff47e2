//! The places that an NPC considered, and why each lost.

use std::sync::{Mutex, PoisonError};

use glam::Vec3;

use super::body::EntityId;

/// One decision about where to go.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Choice {
    /// What it was looking for.
    pub purpose: &'static str,
    /// What it took, if anything would do.
    pub winner: Option<Candidate>,
    /// A few of those that lost for each reason: the most promising, or else the nearest.
    pub losers: Vec<(&'static str, Candidate)>,
    /// How many lost for each reason.
    pub counts: Vec<(&'static str, u32)>,
}

/// A place that was weighed up.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Candidate {
    /// On the ground.
    pub position: Vec3,
    /// What its controller made of it, if it got that far. For one that was not examined, the most
    /// that it could have scored.
    pub score: Option<f32>,
    /// What the controller was told of it, by the names of the fields.
    pub facts: [(&'static str, f32); 3],
}

/// The choices made in this tick. Controllers choose through a shared reference, hence the lock.
#[derive(Debug, Default)]
pub struct ChoiceLog(Mutex<Vec<(EntityId, Choice)>>);

impl ChoiceLog {
    pub fn push(&self, npc: EntityId, choice: Choice) {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).push((npc, choice));
    }

    pub fn take(&mut self) -> Vec<(EntityId, Choice)> {
        std::mem::take(self.0.get_mut().unwrap_or_else(PoisonError::into_inner))
    }
}
