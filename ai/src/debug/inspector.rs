//! What the debug views read.

use super::journal::Journal;
use crate::api::{Body, SleepState};
use crate::mind::Mind;
use crate::roster::Roster;

/// A read-only view of a world's NPCs.
pub struct Inspector<'a> {
    pub roster: &'a Roster,
    pub journal: Option<&'a Journal>,
}

impl Inspector<'_> {
    pub(super) fn why_asleep(&self, mind: &Mind, body: &Body) -> String {
        let zones = Vec::from_iter(self.roster.tracker.zones_at(body.position).cloned()).join(", ");
        match mind.sleep.rules.state {
            _ if mind.sleep.is_by_zone_alone() && zones.is_empty() => {
                "while no player is near or in view"
            }
            _ if mind.sleep.is_by_zone_alone() => {
                return format!("while its zone, {zones}, is inactive");
            }
            _ if mind.sleep.is_ordered => "because it was told to",
            SleepState::UntilThreat => "until it has a line to a hostile",
            SleepState::UntilWoken => "until it is woken",
            _ => "until it is in a player's view",
        }
        .to_owned()
    }
}
