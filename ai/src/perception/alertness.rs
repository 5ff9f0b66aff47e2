//! How much an NPC expects trouble. It climbs with each piece of evidence, and comes down by one point a second.

use serde::{Deserialize, Serialize};

/// The points at which it is wary, and alarmed.
const WARY: f32 = 30.0;
const ALARMED: f32 = 100.0;
/// The most points that it can have.
const MAX_POINTS: f32 = 160.0;

/// The rungs of the ladder.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Alertness {
    /// Nothing has happened.
    #[default]
    Calm,
    /// It has heard a thing or two.
    Curious,
    /// It has heard too many, or gunfire, or a call. It notices hostiles sooner. After a friend's death it is never less.
    Wary,
    /// It knows of a hostile or of a death, or lately did. It sees further too.
    Alarmed,
}

/// A reason to expect trouble.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Evidence {
    /// A hostile moving about.
    #[default]
    Footsteps,
    /// The light of a hostile's torch.
    Beam,
    /// A lamp switched off.
    Outage,
    /// A lamp shot out.
    BrokenLamp,
    /// A bullet landing, or something dropped.
    Disturbance,
    /// Gunfire, a blast, or a call on the radio.
    Fighting,
    /// A hostile that it knows of.
    Hostile,
    /// A friend's death.
    Death,
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Suspicion(f32);

impl Suspicion {
    pub fn add(&mut self, evidence: Evidence) {
        self.0 = match evidence {
            // Small noises alone never alarm it.
            Evidence::Footsteps | Evidence::Beam => self.0.max((self.0 + 1.5).min(WARY + 15.0)),
            Evidence::Disturbance | Evidence::Outage => {
                self.0.max((self.0 + 12.0).min(WARY + 60.0))
            }
            Evidence::Fighting | Evidence::BrokenLamp => self.0.max(WARY + 60.0),
            Evidence::Hostile => self.0.max(ALARMED + 20.0),
            Evidence::Death => MAX_POINTS,
        };
    }

    pub fn pass_time(&mut self, dt: f32, has_lost_a_friend: bool) {
        self.0 = (self.0 - dt).max(if has_lost_a_friend { WARY } else { 0.0 });
    }

    pub fn alertness(self) -> Alertness {
        match self.0 {
            ALARMED.. => Alertness::Alarmed,
            WARY.. => Alertness::Wary,
            points if points > 0.0 => Alertness::Curious,
            _ => Alertness::Calm,
        }
    }
}
