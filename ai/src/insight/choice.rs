//! The places that an NPC weighed up, and why each lost.

use glam::Vec3;

use crate::Npc;

/// A choice keeps this many of the places that lost for any one reason.
const EXAMPLES: u32 = 6;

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

pub(crate) trait Contender: Copy {
    fn position(self) -> Vec3;
    fn facts(self) -> [(&'static str, f32); 3];
}

/// A [`Choice`] that is being made. Without a journal it keeps nothing.
pub(crate) struct Ballot(Option<Choice>);

impl Ballot {
    pub const OUTSCORED: &str = "scored lower";
    pub const RULED_OUT: &str = "ruled out by its controller";

    pub fn open(npc: &Npc, purpose: &'static str) -> Self {
        let blank = |_| Choice { purpose, winner: None, losers: Vec::new(), counts: Vec::new() };
        Self(npc.around.journal.map(blank))
    }

    pub fn reject(&mut self, loser: impl Contender, score: Option<f32>, why: &'static str) {
        let Some(Choice { losers, counts, .. }) = &mut self.0 else { return };
        let (_, count) = match counts.iter().position(|it| it.0 == why) {
            Some(index) => &mut counts[index],
            None => counts.push_mut((why, 0)),
        };
        *count += 1;
        if *count <= EXAMPLES {
            losers.push((why, candidate(loser, score)));
        }
    }

    /// Hands the choice to the journal, and the winner back.
    pub fn close<T: Contender>(self, npc: &Npc, winner: Option<(f32, T)>) -> Option<T> {
        if let Some((journal, choice)) = npc.around.journal.zip(self.0) {
            let winner = winner.map(|(score, it)| candidate(it, Some(score)));
            journal.hand_in(npc.body.entity, Choice { winner, ..choice });
        }
        winner.map(|(_, it)| it)
    }
}

fn candidate(contender: impl Contender, score: Option<f32>) -> Candidate {
    Candidate { position: contender.position(), score, facts: contender.facts() }
}
