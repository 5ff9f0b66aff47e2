//! Picks the best of many places while examining few.

use crate::npc::{AsCandidate, ChoiceRecorder};

/// The best of some candidates that are costly to examine, with its score. Each comes as it would be at best,
/// with any fault that is plain already. No more than `most` are examined, the most promising first.
pub fn best_of<T: AsCandidate>(
    ballot: &mut ChoiceRecorder,
    hopes: impl Iterator<Item = (T, Option<&'static str>)>,
    most: usize,
    score: impl Fn(T) -> f32,
    examine: impl Fn(T) -> Result<T, &'static str>,
) -> Option<(f32, T)> {
    let mut ranked = Vec::new();
    for (hope, fault) in hopes {
        match fault.map_or_else(|| allowed(score(hope)), Err) {
            Ok(at_best) => ranked.push((at_best, hope)),
            Err(why) => ballot.reject(hope, None, why),
        }
    }
    ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
    let mut best: Option<(f32, T)> = None;
    for (rank, (at_best, hope)) in ranked.into_iter().enumerate() {
        let is_beaten = |score: f32| best.is_some_and(|it| score <= it.0);
        let outcome = match () {
            () if is_beaten(at_best) => Err(ChoiceRecorder::OUTSCORED),
            () if rank >= most => Err("left unexamined, to save time"),
            () => examine(hope),
        };
        match outcome.map(|it| (allowed(score(it)), it)) {
            Ok((Ok(actual), found)) => {
                let loser = if is_beaten(actual) {
                    Some((actual, found))
                } else {
                    best.replace((actual, found))
                };
                if let Some((score, loser)) = loser {
                    ballot.reject(loser, Some(score), ChoiceRecorder::OUTSCORED);
                }
            }
            Ok((Err(_), found)) => {
                ballot.reject(found, Some(at_best), "with no line of fire, or too exposed")
            }
            Err(why) => ballot.reject(hope, Some(at_best), why),
        }
    }
    best
}

fn allowed(score: f32) -> Result<f32, &'static str> {
    if score > f32::NEG_INFINITY { Ok(score) } else { Err(ChoiceRecorder::RULED_OUT) }
}
