//! Updates a mind's beliefs for one tick.

use super::state::Mind;
use crate::api::{Body, EntityId};
use crate::host::Blast;
use crate::perception::{Observer, SenseFilter, Surroundings};

/// What an NPC has just found out that its squad should know.
#[derive(Default)]
pub struct SenseResults {
    pub sighted: Vec<EntityId>,
    pub dead: Vec<EntityId>,
    /// A friend that it has found dead.
    pub corpse: Option<EntityId>,
    /// Of grenades.
    pub blasts: Vec<Blast>,
    /// Whether this tick had a sense pass.
    pub has_looked: bool,
}

impl Mind {
    /// Brings its beliefs up to date. `survey` is called if a sense pass is due.
    pub fn perceive<'a>(
        &mut self,
        body: &Body,
        around: &Surroundings,
        survey: impl FnOnce() -> SenseFilter<'a>,
    ) -> SenseResults {
        let (is_attentive, is_far_sighted) =
            (self.is_attentive(), self.slumber.rules.long_visibility);
        let Self { memory, senses, definition, dodge, .. } = self;
        let me = Observer { body, definition, is_far_sighted, around };
        memory.pass_time(definition, around.dt);
        let mut findings = SenseResults { dead: memory.review(me), ..SenseResults::default() };
        senses.until_next_pass -= around.dt;
        if !is_attentive {
            memory.lose_sight();
            senses.until_next_pass =
                senses.until_next_pass.rem_euclid(definition.perception_tick_rate.max(around.dt));
            senses.next_noise = around.noises.next();
        } else if senses.until_next_pass <= 0.0 {
            let (interval, attention) = (definition.perception_tick_rate.max(around.dt), survey());
            senses.until_next_pass += interval;
            findings.sighted = senses.look(me, &attention, memory, interval);
            findings.dead.extend(senses.listen(me, &attention, memory));
            (findings.blasts, findings.has_looked) = (dodge.notice(me), true);
            if let Some(corpse) = around.corpses.seen_by(me) {
                findings.corpse = Some(corpse.entity);
                if memory.threats.is_empty() {
                    memory.worry(corpse.position);
                }
            }
        }
        findings.dead.iter().for_each(|entity| memory.forget(*entity));
        memory.rank(definition, body.position);
        findings
    }
}
