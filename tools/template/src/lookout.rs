//! An NPC. `assets/npcs/lookout.ron` gives it a side and its health.

use game_sim::ai::{NpcController, NpcDefinition, Setup, to};
use serde::{Deserialize, Serialize};

/// Any fields that you add here are saved with the game.
#[derive(Default, Serialize, Deserialize)]
pub struct Lookout {}

impl NpcController for Lookout {
    fn create_definition(&self) -> NpcDefinition {
        NpcDefinition::default()
    }

    fn on_setup(&self, setup: &mut Setup<Self>) {
        // It starts in the state called "idle". A state's `tick` is given this struct, the NPC and
        // the tick's length, and returns the next state, or `None` to stay.
        setup
            .define_state("idle")
            .tick(|_, npc, _| npc.best_threat().map(|_| to("fight").because("noticed a hostile")));
        setup.define_state("fight").combat().tick(|_, npc, _| {
            let Some(threat) = npc.best_threat() else { return Some(to("idle")) };
            npc.fire_at(threat);
            None
        });
    }
}
