//! Whether a companion should be sneaking.

use ai::{Npc, PerceptionEntry};
use serde::{Deserialize, Serialize};

/// Seconds after a shot, a wound or a near miss that there is no point in sneaking.
const BLOWN: f64 = 6.0;
/// Seconds that it goes on sneaking after the player has stood up.
const GRACE: f64 = 1.5;
/// A threat that moves faster than this, in m/s, is not on its rounds.
const CHARGING: f32 = 3.0;

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Stealth {
    /// Until this time it fights even if the player crouches.
    blown_until: f64,
    /// Until this time the player counts as sneaking.
    sneaks_until: f64,
    /// The player's health, and the rounds in their loud weapons, in the last tick.
    leader_had: (f32, u32),
}

impl Stealth {
    /// Whether the player is crouching, with no loud shot fired and no enemy on the attack.
    pub fn is_sneaking(&mut self, npc: &Npc) -> bool {
        let Some(leader) = npc.leader() else { return false };
        let has = (
            leader.hp,
            leader
                .inventory
                .iter()
                .filter(|it| !it.is_silenced)
                .map(|it| it.rounds)
                .fold(0, u32::saturating_add),
        );
        let had = std::mem::replace(&mut self.leader_had, has);
        let is_attacking = |it: &PerceptionEntry| {
            it.last_shot_time.is_some_and(|when| npc.now() - when < 1.0)
                || it.is_currently_visible && it.velocity.length() > CHARGING
        };
        let is_under_fire = npc.suppression() > 0.0 && !npc.threats().is_empty();
        if has.0 < had.0 || has.1 < had.1 || is_under_fire || npc.threats().iter().any(is_attacking)
        {
            self.blown_until = npc.now() + BLOWN;
        }
        if leader.is_crouching {
            self.sneaks_until = npc.now() + GRACE;
        }
        (self.blown_until..self.sneaks_until).contains(&npc.now())
    }
}
