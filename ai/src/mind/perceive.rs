//! Updates a mind's beliefs for one tick.

use super::state::Mind;
use crate::api::{Body, EntityId};
use crate::host::Blast;
use crate::perception::{Corpse, Evidence, Observer, SenseFilter, Surroundings};

/// What an NPC has just found out that its squad should know.
#[derive(Default)]
pub struct SenseResults {
    pub sighted: Vec<EntityId>,
    pub dead: Vec<EntityId>,
    /// The friends that it has seen or heard die, or found dead.
    pub corpses: Vec<Corpse>,
    /// Of grenades.
    pub blasts: Vec<Blast>,
    /// Whether this tick had a sense pass.
    pub has_looked: bool,
}

impl Mind {
    /// Brings its beliefs up to date. `sense_filter` is called if a sense pass is due.
    pub fn perceive<'a>(
        &mut self,
        body: &Body,
        around: &Surroundings,
        sense_filter: impl FnOnce() -> SenseFilter<'a>,
    ) -> SenseResults {
        let is_attentive = self.is_attentive();
        let ranges = self.ranges(body);
        let Self { memory, senses, definition, dodge, .. } = self;
        let me = Observer { body, definition, ranges, around };
        memory.pass_time(definition, around.dt);
        let mut results = SenseResults { dead: memory.review(me), ..SenseResults::default() };
        senses.until_next_pass -= around.dt;
        if !is_attentive {
            memory.lose_sight();
            senses.until_next_pass =
                senses.until_next_pass.rem_euclid(definition.perception_tick_rate.max(around.dt));
            senses.next_noise = around.noises.next();
        } else if senses.until_next_pass <= 0.0 {
            let interval = definition.perception_tick_rate.max(around.dt);
            let filter = sense_filter();
            senses.until_next_pass += interval;
            results.sighted = senses.look(me, &filter, memory, interval);
            results
                .corpses
                .extend(around.corpses.seen_by(me, memory).filter(|corpse| memory.mourn(*corpse)));
            let heard = senses.listen(me, &filter, memory);
            results.dead.extend(heard.threats);
            results
                .corpses
                .extend(heard.friends.into_iter().filter(|corpse| memory.mourn(*corpse)));
            if memory.threats.is_empty()
                && let Some(beam) = me.beam_in_view()
            {
                memory.hear(beam.with_y(body.position.y), Evidence::Beam);
            }
            results.blasts = dodge.notice(me);
            results.has_looked = true;
        }
        for entity in &results.dead {
            memory.forget(*entity);
        }
        memory.rank(definition, body.position);
        results
    }
}
