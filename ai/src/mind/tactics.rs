//! One NPC's progress in each tactic.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::api::EntityId;
use crate::social::{Breach, Searches};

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

/// What an NPC does in its squad's plan for a doorway. See [`Npc::breach`](crate::Npc::breach).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum BreachJob {
    /// It goes to the wall beside the doorway, and waits there.
    #[default]
    Stack,
    /// It stands off, and throws a grenade in.
    Throw,
    /// It goes round to another way in, and waits there.
    GoRound,
    /// Too few are left to go in, so it watches the doorway.
    Wait,
    /// It runs in with the others.
    Rush,
}

/// One NPC's part in such a plan.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Breacher {
    /// When the plan that it has a job in began.
    pub joined: Option<f64>,
    pub job: BreachJob,
    /// Whether it is through the doorway, and making for the threat.
    pub is_closing: bool,
    /// When it next looks for such a doorway, or tries a throw.
    pub next_try: f64,
    /// Its own plan, for while it has no squad.
    pub plan: Option<Breach>,
}

/// For how long an NPC has fought one hostile with no result.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Stalemate {
    pub against: EntityId,
    pub seconds: f32,
}
