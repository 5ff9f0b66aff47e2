//! A whole NPC. It has no code for saving.

use ai::{NpcController, NpcDefinition, Setup, to};
use serde::{Deserialize, Serialize};

#[derive(Default, Serialize, Deserialize)]
pub struct Sentry {
    fights: u32,
}

impl NpcController for Sentry {
    fn create_definition(&self) -> NpcDefinition {
        NpcDefinition { max_hp: 60.0, sight_range: 35.0, ..Default::default() }
    }

    fn on_setup(&self, setup: &mut Setup<Self>) {
        setup.add_bark_line("contact", "There you are.", None);
        setup.add_bark_line("again", "You again.", None);
        setup
            .define_state("idle")
            .tick(|_, npc, _dt| npc.best_threat().map(|_| to("fight").because("noticed a threat")));
        setup
            .define_state("fight")
            .combat()
            .enter(|me, npc| {
                npc.bark(if me.fights == 0 { "contact" } else { "again" });
                me.fights += 1;
            })
            .tick(|_, npc, _dt| {
                let Some(threat) = npc.best_threat() else { return Some(to("idle")) };
                npc.fire_at(threat);
                None
            });
    }
}
