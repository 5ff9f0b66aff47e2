//! The length of a tick.

/// Ticks of the simulation in each second.
pub const TICK_RATE: u32 = 60;

/// The length of a tick, in seconds.
pub const TICK: f32 = 1.0 / TICK_RATE as f32;

/// The longest wait or delay, in seconds: a day.
const MAX_WAIT: f32 = 86_400.0;

/// A number of seconds, as whole ticks. Any time at all is at least one.
pub fn ticks(seconds: &str) -> Result<u64, String> {
    let seconds = engine_core::text::number(seconds)?;
    if !(0.0..=MAX_WAIT).contains(&seconds) {
        return Err(format!("expected from 0 to {MAX_WAIT} seconds, found {seconds}"));
    }
    Ok(((seconds * TICK_RATE as f32).round() as u64).max(u64::from(seconds > 0.0)))
}
