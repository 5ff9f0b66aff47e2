//! Records a choice of place for the journal.

use glam::Vec3;

use super::handle::Npc;
use crate::api::{Candidate, Choice};

/// A choice keeps this many of the places that lost for any one reason.
const EXAMPLES: u32 = 6;

pub trait AsCandidate: Copy {
    fn position(self) -> Vec3;
    fn facts(self) -> [(&'static str, f32); 3];
}

/// A [`Choice`] that is being made. Without a journal it keeps nothing.
pub struct ChoiceRecorder(Option<Choice>);

impl ChoiceRecorder {
    pub const OUTSCORED: &str = "scored lower";
    pub const RULED_OUT: &str = "ruled out by its controller";

    pub fn open(npc: &Npc, purpose: &'static str) -> Self {
        let blank = |_| Choice { purpose, winner: None, losers: Vec::new(), counts: Vec::new() };
        Self(npc.around.choices.map(blank))
    }

    pub fn reject(&mut self, loser: impl AsCandidate, score: Option<f32>, why: &'static str) {
        let Some(Choice { losers, counts, .. }) = &mut self.0 else { return };
        let (_, count) = match counts.iter().position(|(reason, _)| *reason == why) {
            Some(index) => &mut counts[index],
            None => counts.push_mut((why, 0)),
        };
        *count += 1;
        if *count <= EXAMPLES {
            losers.push((why, candidate(loser, score)));
        }
    }

    /// Hands the choice to the journal, and the winner back.
    pub fn close<T: AsCandidate>(self, npc: &Npc, winner: Option<(f32, T)>) -> Option<T> {
        if let Some((log, choice)) = npc.around.choices.zip(self.0) {
            let winner = winner.map(|(score, place)| candidate(place, Some(score)));
            log.push(npc.body.entity, Choice { winner, ..choice });
        }
        winner.map(|(_, place)| place)
    }
}

fn candidate(place: impl AsCandidate, score: Option<f32>) -> Candidate {
    Candidate { position: place.position(), score, facts: place.facts() }
}
