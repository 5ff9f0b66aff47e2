//! Taking turns to fire at a player, so that a squad is a fight and not a firing squad.

use crate::api::EntityId;
use crate::npc::Npc;

/// Seconds after its last shot that a member still has the turn.
const TURN: f64 = 0.3;

impl Npc<'_> {
    /// Whether the [`Difficulty`](crate::Difficulty) lets it fire at `target` now, given who else
    /// of its squad is doing so. [`fire_at`](Self::fire_at) waits for this by itself.
    pub fn is_its_turn(&self, target: EntityId) -> bool {
        let me = self.body.entity;
        let limit = self.around.difficulty.max_shooters;
        let turns = self.squad().into_iter().flat_map(|squad| &squad.turns.0);
        let others = turns
            .filter(|(who, (at, when))| **who != me && *at == target && self.now() - when < TURN);
        others.count() < limit
    }

    /// Notes that its trigger is held on `target`.
    pub(crate) fn take_turn(&mut self, target: EntityId) {
        let me = self.body.entity;
        let now = self.now();
        let is_player = self.around.body(target).is_some_and(|body| body.is_player);
        if is_player && let Some(squad) = self.squads.of_mut(me) {
            let turns = &mut squad.turns.0;
            turns.retain(|_, (_, when)| now - *when < TURN);
            turns.insert(me, (target, now));
        }
    }
}
