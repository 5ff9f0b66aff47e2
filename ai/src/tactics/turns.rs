//! Taking turns to fire at a player, so that a squad is a fight and not a firing squad.

use crate::api::EntityId;
use crate::npc::Npc;
use crate::social::Turns;

/// Seconds after its last shot that a member still has the turn.
const TURN: f64 = 0.3;

impl Npc<'_> {
    /// Whether the [`Difficulty`](crate::Difficulty) lets it fire at `target` now, given who else of its
    /// squad is doing so. [`fire_at`](Self::fire_at) waits for this by itself.
    pub fn is_its_turn(&self, target: EntityId) -> bool {
        let (me, limit) = (self.body.entity, self.around.difficulty.max_shooters);
        let turns = self.squad().into_iter().flat_map(|it| &it.turns.0);
        let others = turns
            .filter(|(who, (at, when))| **who != me && *at == target && self.now() - when < TURN);
        others.count() < limit
    }

    /// Notes that its trigger is held on `target`.
    pub(crate) fn take_turn(&mut self, target: EntityId) {
        let (me, now) = (self.body.entity, self.now());
        let is_player = self.around.body(target).is_some_and(|it| it.is_player);
        if let Some(Turns(turns)) =
            self.squads.of_mut(me).filter(|_| is_player).map(|it| &mut it.turns)
        {
            turns.retain(|_, (_, when)| now - *when < TURN);
            turns.insert(me, (target, now));
        }
    }
}
