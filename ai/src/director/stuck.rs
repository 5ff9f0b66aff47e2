//! Giving up on an NPC that can take no more part, so that its wave can end.

use std::collections::VecDeque;

use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::api::{Body, EntityId};
use crate::perception::Surroundings;
use crate::random::Random;

/// Seconds between checks of one member.
const INTERVAL: f32 = 2.0;
/// A member that is out of play for this many seconds no longer counts.
const STUCK_TIMEOUT: f32 = 20.0;
/// Metres between the places of the players' trail.
const TRAIL_SPACING: f32 = 3.0;
/// The trail keeps at most this many places.
const MAX_TRAIL_PLACES: usize = 24;
/// Each check tries this many places on the ground.
const GROUND_SAMPLES: usize = 12;
/// They are within this many metres of the trail.
const GROUND_RADIUS: f32 = 12.0;
/// One that overlooks this share of that ground is on a perch. One in a pit sees only its rim.
const PERCH_SHARE: f32 = 0.2;

/// Where players have stood since the encounter began. The first place is kept.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(transparent)]
pub struct PlayerTrail(VecDeque<Vec3>);

impl PlayerTrail {
    pub fn follow(&mut self, around: &Surroundings) {
        for player in &around.bodies.players {
            if self.0.iter().all(|place| place.distance(player.position) > TRAIL_SPACING) {
                if self.0.len() >= MAX_TRAIL_PLACES {
                    self.0.remove(1);
                }
                self.0.push_back(player.position);
            }
        }
    }
}

/// Watches one member of a wave, to see whether it can still take part.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct StuckCheck {
    since_look: f32,
    /// Seconds since it was last found to be in play.
    idle: f32,
    /// How many places on the ground have been tried in that time, and how many it overlooked.
    tried: u32,
    overlooked: u32,
}

impl StuckCheck {
    /// An NPC is in play while it is awake, is no friend of the players, and can walk to them; or
    /// has a gun, and a shot at one or a view over the ground that they have been on.
    pub fn is_lost(
        &mut self,
        npc: EntityId,
        trail: &PlayerTrail,

        around: &Surroundings,
        random: &mut Random,
    ) -> bool {
        self.since_look += around.dt;
        if self.since_look < INTERVAL || around.bodies.players.is_empty() {
            return false;
        }
        self.idle += std::mem::take(&mut self.since_look);
        if let Some(body) = around.body(npc).filter(|body| !around.is_with_players(body.faction)) {
            self.survey(body, trail, around, random);
            let is_on_perch = self.idle >= STUCK_TIMEOUT
                && self.overlooked as f32 > PERCH_SHARE * self.tried as f32;
            if is_on_perch || can_engage(body, trail, around) {
                *self = Self::default();
            }
        }
        self.idle >= STUCK_TIMEOUT
    }

    fn survey(
        &mut self,
        body: &Body,
        trail: &PlayerTrail,
        around: &Surroundings,
        random: &mut Random,
    ) {
        // Most members can walk to the players, and never get this far.
        if self.idle < 1.5 * INTERVAL || body.weapon().is_none() {
            return;
        }
        let walker = around.bodies.players[0];
        for from in trail.0.iter().cycle().skip(self.tried as usize).take(GROUND_SAMPLES) {
            let path = around.host.find_path(walker, *from, *from + random.offset(GROUND_RADIUS));
            if let Some(feet) =
                path.filter(|path| path.reaches_goal).and_then(|path| path.corners.last().copied())
            {
                self.tried = self.tried.saturating_add(1);
                self.overlooked = self.overlooked.saturating_add(u32::from(
                    around.host.is_shot_clear(body.eye(), feet + Vec3::Y * walker.eye_height),
                ));
            }
        }
    }
}

fn can_engage(body: &Body, trail: &PlayerTrail, around: &Surroundings) -> bool {
    let players = || around.bodies.players.iter();
    // A player may be standing somewhere that no NPC can get to.
    let mut places =
        players().map(|player| player.position).chain(trail.0.iter().rev().take(3).copied());
    body.weapon().is_some()
        && players().any(|player| around.host.is_shot_clear(body.eye(), player.eye()))
        || places.any(|place| {
            around.host.find_path(body, body.position, place).is_some_and(|path| path.reaches_goal)
        })
}
