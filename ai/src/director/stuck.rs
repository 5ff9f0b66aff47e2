//! Giving up on an NPC that can take no more part, so that its wave can end.

use std::collections::VecDeque;

use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::api::{Body, EntityId};
use crate::perception::Surroundings;
use crate::random::Random;

/// Seconds between looks at one member, and that it must be out of play for.
const INTERVAL: f32 = 2.0;
const PATIENCE: f32 = 20.0;
/// The trail has a place every this many metres, and this many places.
const TRAIL: (f32, usize) = (3.0, 24);
/// Each look tries this many places on the ground, within this many metres of the trail.
const GROUND: (usize, f32) = (12, 12.0);
/// One that overlooks this share of that ground is on a perch. One in a pit sees only its rim.
const COMMANDING: f32 = 0.2;

/// Where players have stood since the encounter began. The first place is kept.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(transparent)]
pub struct PlayerTrail(VecDeque<Vec3>);

impl PlayerTrail {
    pub fn follow(&mut self, around: &Surroundings) {
        for player in &around.bodies.players {
            if self.0.iter().all(|it| it.distance(player.position) > TRAIL.0) {
                if self.0.len() >= TRAIL.1 {
                    self.0.remove(1);
                }
                self.0.push_back(player.position);
            }
        }
    }
}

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
    /// An NPC is in play while it is awake, is no friend of the players, and can walk to them; or has a
    /// gun, and a shot at one or a view over the ground that they have been on.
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
        if let Some(body) = around.body(npc).filter(|it| !around.is_with_players(it.faction)) {
            self.survey(body, trail, around, random);
            let is_on_perch =
                self.idle >= PATIENCE && self.overlooked as f32 > COMMANDING * self.tried as f32;
            if is_on_perch || can_engage(body, trail, around) {
                *self = Self::default();
            }
        }
        self.idle >= PATIENCE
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
        for from in trail.0.iter().cycle().skip(self.tried as usize).take(GROUND.0) {
            let path = around.host.find_path(walker, *from, *from + random.offset(GROUND.1));
            if let Some(feet) =
                path.filter(|it| it.reaches_goal).and_then(|it| it.corners.last().copied())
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
    let mut places = players().map(|it| it.position).chain(trail.0.iter().rev().take(3).copied());
    body.weapon().is_some() && players().any(|it| around.host.is_shot_clear(body.eye(), it.eye()))
        || places.any(|it| {
            around.host.find_path(body, body.position, it).is_some_and(|it| it.reaches_goal)
        })
}
