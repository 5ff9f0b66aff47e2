//! One NPC's progress in each tactic.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::social::Searches;

/// Where an NPC is in its use of cover.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum CoverStatus {
    /// It has none, or has just lost it.
    #[default]
    None,
    /// It is on its way.
    Approaching,
    /// It is behind it.
    Hiding,
    /// It is looking or firing from it.
    Peeking,
}

/// How one NPC is using its cover.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct CoverState {
    pub status: CoverStatus,
    /// Seconds since that began, and the fewest that it lasts.
    pub elapsed: f32,
    pub shortest: f32,
    /// Whether it has fired since then.
    pub has_fired: bool,
    /// Seconds that it has been out with its threat in sight and no shot, since it last had one.
    pub blocked: f32,
    pub next_check: f64,
    /// Whether its controller has used the cover in this tick.
    pub is_wanted: bool,
}

/// One NPC's part in a search.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Searcher {
    /// Its own lists, for while it has no squad.
    pub searches: Searches,
    /// The place that it is going to look at, whether that was on the list, and where it will look
    /// from.
    pub sought: Option<Vec3>,
    pub is_listed: bool,
    pub vantage: Option<Vec3>,
    /// When it may choose another.
    pub next_pick: f64,
}

/// One NPC's place beside a leader.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Escort {
    /// The way that the leader has been going.
    pub heading: Vec3,
    /// Where it is stepping aside to.
    pub aside: Option<Vec3>,
}
