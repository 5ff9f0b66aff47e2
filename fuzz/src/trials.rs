//! The seeded tests.

use std::panic::{AssertUnwindSafe, catch_unwind};

use crate::Rig;
use crate::damage::{damage, extremes};

impl Rig {
    /// Feeds it this many damaged samples, times `SIGHTLINE_SEEDS`. Panics if any made it panic.
    pub fn assert_survives(mut self, cases: u64) {
        let cases = cases * std::env::var("SIGHTLINE_SEEDS").map_or(1, |it| it.parse().unwrap());
        let mut samples = self.samples();
        samples.truncate(cases as usize);
        assert!(samples.iter().all(|it| self.feed(it)), "an undamaged sample was refused");

        let accepted = self.accepted((0..cases).map(|seed| {
            let sample = &samples[seed as usize % samples.len()];
            (format!("seed {seed}"), damage(sample, &mut fastrand::Rng::with_seed(seed)))
        }));
        let is_mixed = (cases.div_ceil(20)..cases).contains(&accepted);
        assert!(is_mixed, "{accepted} of {cases} got past the reader");
    }

    /// The same for each sample with each of its fields, in turn, at each of `values`. It tries one
    /// case in every `stride`.
    pub fn assert_survives_extremes(mut self, values: &[&str], stride: usize) {
        let samples = self.samples();
        let accepted =
            self.accepted(samples.iter().flat_map(|it| extremes(it, values)).step_by(stride));
        assert!(accepted > 0, "none got past the reader");
    }

    /// Each file comes with its name.
    fn accepted(&mut self, files: impl Iterator<Item = (String, Vec<u8>)>) -> u64 {
        let (mut accepted, mut panicked) = (0, Vec::new());
        for (name, file) in files {
            // The last line names one that hangs.
            println!("{:?}: {name}", self.reader);
            match catch_unwind(AssertUnwindSafe(|| self.feed(&file))) {
                Ok(is_accepted) => accepted += u64::from(is_accepted),
                Err(_) => panicked.push(name),
            }
        }
        assert_eq!(panicked, [""; 0], "these made it panic");
        accepted
    }
}
