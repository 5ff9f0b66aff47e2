//! Picks the best of many places while examining few.

use crate::npc::{AsCandidate, ChoiceRecorder};

/// Returns the best candidate, with its score.
///
/// Examining a candidate casts rays, and can only lower its score. So each comes as an optimistic
/// estimate, with the reason to reject it if one is already known. At most `limit` are examined,
/// the most promising first.
pub fn best_of<T: AsCandidate>(
    recorder: &mut ChoiceRecorder,
    estimates: impl Iterator<Item = (T, Option<&'static str>)>,
    limit: usize,
    score: impl Fn(T) -> f32,
    examine: impl Fn(T) -> Result<T, &'static str>,
) -> Option<(f32, T)> {
    let mut ranked = Vec::new();
    for (estimate, rejection) in estimates {
        match rejection.map_or_else(|| allowed(score(estimate)), Err) {
            Ok(at_best) => ranked.push((at_best, estimate)),
            Err(why) => recorder.reject(estimate, None, why),
        }
    }
    ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
    let mut best: Option<(f32, T)> = None;
    for (rank, (at_best, estimate)) in ranked.into_iter().enumerate() {
        let is_beaten = |score: f32| best.is_some_and(|(best, _)| score <= best);
        let outcome = if is_beaten(at_best) {
            Err(ChoiceRecorder::OUTSCORED)
        } else if rank >= limit {
            Err("left unexamined, to save time")
        } else {
            examine(estimate)
        };
        match outcome.map(|found| (allowed(score(found)), found)) {
            Ok((Ok(actual), found)) => {
                let loser = if is_beaten(actual) {
                    Some((actual, found))
                } else {
                    best.replace((actual, found))
                };
                if let Some((score, loser)) = loser {
                    recorder.reject(loser, Some(score), ChoiceRecorder::OUTSCORED);
                }
            }
            Ok((Err(_), found)) => {
                recorder.reject(found, Some(at_best), "with no line of fire, or too exposed")
            }
            Err(why) => recorder.reject(estimate, Some(at_best), why),
        }
    }
    best
}

fn allowed(score: f32) -> Result<f32, &'static str> {
    if score > f32::NEG_INFINITY { Ok(score) } else { Err(ChoiceRecorder::RULED_OUT) }
}
