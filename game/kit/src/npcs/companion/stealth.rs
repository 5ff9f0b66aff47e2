//! Whether a companion should be sneaking, or holding its fire.

use ai::{Npc, PerceptionEntry};
use glam::Vec3;
use serde::{Deserialize, Serialize};

/// Seconds after a shot, a hit or a near miss that there is no point in sneaking.
const BLOWN_DURATION: f64 = 6.0;
/// Seconds that it goes on sneaking after the player has stood up.
const GRACE_PERIOD: f64 = 1.5;
/// It goes this many metres out of its way for a shadow.
const SHADOW_REACH: f32 = 2.5;
/// A threat that moves faster than this, in m/s, is not on its rounds.
const CHARGING_SPEED: f32 = 3.0;

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Stealth {
    /// Until this time it fights even if the player crouches.
    blown_until: f64,
    /// Until this time the player counts as sneaking.
    sneaks_until: f64,
    /// The player's health, and the rounds in their loud weapons, in the last tick.
    leader_had: (f32, u32),
    /// The rounds in all their weapons then.
    leader_rounds: u32,
    /// The step from its place into shadow, and when it next looks for one.
    to_shadow: (Vec3, f64),
}

impl Stealth {
    /// Whether the player is crouching, with no loud shot fired and no enemy on the attack.
    pub fn is_sneaking(&self, npc: &Npc) -> bool {
        (self.blown_until..self.sneaks_until).contains(&npc.now())
    }

    /// Whether it is for the player to begin the fight.
    pub fn holds_fire(&self, npc: &Npc) -> bool {
        npc.leader().is_some() && npc.now() >= self.blown_until
    }

    /// Where to be in place of `feet`: somewhere darker, if there is sneaking to be done.
    pub fn shade(&mut self, npc: &Npc, feet: Vec3) -> Vec3 {
        if !self.is_sneaking(npc) && npc.threats().is_empty() {
            return feet;
        }
        if npc.now() >= self.to_shadow.1 {
            self.to_shadow = (npc.shadow_near(feet, SHADOW_REACH) - feet, npc.now() + 1.0);
        }
        feet + self.to_shadow.0
    }

    pub fn open_fire(&mut self, npc: &Npc) {
        self.blown_until = npc.now() + BLOWN_DURATION;
    }

    /// Watches for the fight to begin. Call it every tick. A silenced shot by a player who is crouching does not begin it.
    pub fn watch(&mut self, npc: &Npc) {
        let Some(leader) = npc.leader() else { return };
        let rounds =
            leader.inventory.iter().map(|weapon| weapon.rounds).fold(0, u32::saturating_add);
        let has_fired_openly =
            rounds < std::mem::replace(&mut self.leader_rounds, rounds) && !leader.is_crouching;
        let loud_weapons = leader.inventory.iter().filter(|weapon| !weapon.is_silenced);
        let loud_rounds = loud_weapons.map(|weapon| weapon.rounds).fold(0, u32::saturating_add);
        let (last_hp, last_rounds) = self.leader_had;
        self.leader_had = (leader.hp, loud_rounds);
        let was_hit_or_fired = leader.hp < last_hp || loud_rounds < last_rounds;
        let is_attacking = |threat: &PerceptionEntry| {
            threat.last_shot_time.is_some_and(|when| npc.now() - when < 1.0)
                || threat.is_currently_visible && threat.velocity.length() > CHARGING_SPEED
        };
        let is_under_fire = npc.suppression() > 0.0 && !npc.threats().is_empty();
        if was_hit_or_fired
            || has_fired_openly
            || is_under_fire
            || npc.threats().iter().any(is_attacking)
        {
            self.open_fire(npc);
        }
        if leader.is_crouching {
            self.sneaks_until = npc.now() + GRACE_PERIOD;
        }
    }
}
