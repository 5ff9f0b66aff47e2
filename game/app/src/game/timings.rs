//! `r_stats`.

use std::time::Instant;

use engine_client::render::Stats;
use game_sim::World;

/// The share of each figure that the latest time makes up, so that it can be read.
const SMOOTHING: f32 = 0.1;

/// Running averages, in milliseconds.
#[derive(Default)]
pub struct Timings {
    last_frame: Option<Instant>,
    frame: f32,
    tick: f32,
    /// The time of animation, effects and sound in each tick.
    view: f32,
}

impl Timings {
    pub fn note_tick(&mut self, [began, simulated]: [Instant; 2]) {
        mix(&mut self.tick, began, simulated);
        mix(&mut self.view, simulated, Instant::now());
    }

    /// The text that `r_stats` shows. Call it once a frame.
    pub fn report(&mut self, world: &World, drawn: &Stats) -> String {
        let now = Instant::now();
        if let Some(last) = self.last_frame.replace(now) {
            mix(&mut self.frame, last, now);
        }
        let times = [("frame", self.frame), ("tick", self.tick), ("animation", self.view)];
        let times = times
            .iter()
            .chain(&drawn.passes)
            .map(|(name, time)| format!("{name:<10}{time:>7.2} ms"));
        let counts = [
            ("draws", drawn.draws.into()),
            ("triangles", drawn.triangles),
            ("awake", world.awake().count() as u64),
        ];
        let counts = counts.map(|(name, count)| format!("{name:<10}{count:>7}"));
        Vec::from_iter(times.chain(counts)).join("\n")
    }
}

fn mix(figure: &mut f32, from: Instant, to: Instant) {
    let time = (to - from).as_secs_f32() * 1e3;
    *figure += (time - *figure) * if *figure == 0.0 { 1.0 } else { SMOOTHING };
}
