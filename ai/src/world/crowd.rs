//! In a crowd, the NPCs all use their senses before any of them decides. A sense changes only its
//! own mind, so threads can share that work, and their number makes no difference to the result.

use std::sync::{Mutex, PoisonError};

use crate::api::EntityMap;
use crate::mind::SenseResults;
use crate::perception::Surroundings;
use crate::roster::{Agent, Roster};
use crate::sleep::{is_crowd, is_sure_to_think, since_last_thought};

/// A thread takes this many NPCs at a time, and is not worth starting for fewer than four such batches.
const BATCH: usize = 16;

/// What each has found out. One that is left out uses its senses in its own turn.
pub fn sense_all(
    roster: &mut Roster,
    around: &Surroundings,
    threads: usize,
) -> EntityMap<SenseResults> {
    if !is_crowd(around) {
        return EntityMap::default();
    }
    let mut due = Vec::from_iter(roster.npcs.iter_mut().filter_map(|(entity, agent)| {
        let body = around.body(*entity)?;
        is_sure_to_think(&agent.mind, body).then_some((body, agent))
    }));
    let threads = threads.min(due.len() / (4 * BATCH));
    let batches = Mutex::new(due.chunks_mut(BATCH));
    let next_batch = || batches.lock().unwrap_or_else(PoisonError::into_inner).next();
    let work = || {
        Vec::from_iter(std::iter::from_fn(next_batch).flatten().map(|(body, agent)| {
            let Agent { mind, built, .. } = &mut ***agent;
            let around = &Surroundings { dt: since_last_thought(mind, around), ..*around };
            let filter = || built.brain.sense_filter(&around.bodies.kinds);
            (body.entity, mind.perceive(body, around, filter))
        }))
    };
    std::thread::scope(|scope| {
        let helpers = Vec::from_iter((1..threads).map(|_| scope.spawn(work)));
        let mut sensed = EntityMap::from_iter(work());
        for helper in helpers {
            sensed.extend(helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        }
        sensed
    })
}
