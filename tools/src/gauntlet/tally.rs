//! Counting faults, and printing the table.

use std::collections::BTreeMap;

use crate::print;

/// At most this many examples are printed of each fault that fails a row.
const MAX_EXAMPLES: usize = 3;

/// A kind of fault.
#[derive(Clone, Copy)]
pub struct Fault<'a> {
    row: u8,
    what: &'a str,
    /// The share of cases that may have it.
    allowed: f64,
}

/// A fault that may never happen.
pub const fn never(row: u8, what: &str) -> Fault<'_> {
    Fault { row, what, allowed: 0.0 }
}

pub const fn at_most(allowed: f64, row: u8, what: &str) -> Fault<'_> {
    Fault { row, what, allowed }
}

#[derive(Default)]
struct Count {
    faulty: f64,
    all: f64,
    allowed: f64,
    examples: Vec<String>,
}

#[derive(Default)]
pub struct Tally {
    /// The seed being played.
    pub seed: u64,
    counts: BTreeMap<(u8, String), Count>,
}

impl Tally {
    /// Counts one case, which may have the fault.
    pub fn check(&mut self, fault: Fault, is_faulty: bool, describe: impl FnOnce() -> String) {
        let seed = self.seed;
        let count = self.add(fault, f64::from(is_faulty), 1.0);
        if is_faulty && count.examples.len() < MAX_EXAMPLES {
            count.examples.push(format!("seed {seed}: {}", describe()));
        }
    }

    /// An amount, and the part of it that has the fault.
    pub fn weigh(&mut self, fault: Fault, faulty: f32, all: f32) {
        self.add(fault, faulty.into(), all.into());
    }

    pub fn merge(mut self, other: Self) -> Self {
        for ((row, what), Count { faulty, all, allowed, examples }) in other.counts {
            let count = self.add(Fault { row, what: &what, allowed }, faulty, all);
            count.examples.extend(examples);
        }
        self
    }

    /// Returns whether the row has not failed. One with no cases does not apply.
    pub fn print(&self, row: u8, name: &str) -> bool {
        let counts: Vec<_> = self
            .counts
            .iter()
            .filter(|((its, _), count)| *its == row && count.all + count.faulty > 0.0)
            .collect();
        let is_over = |count: &Count| count.faulty > count.allowed * count.all;
        let has_failed = counts.iter().any(|(_, count)| is_over(count));
        let verdict = if has_failed {
            "FAIL"
        } else if counts.is_empty() {
            "does not apply"
        } else {
            "pass"
        };
        print(format!("{row:>2}  {name:<26}{verdict}"));
        for ((_, what), count) in counts {
            let limit = if count.allowed > 0.0 {
                format!(", {:.0}% allowed", 100.0 * count.allowed)
            } else {
                String::new()
            };
            print(format!("      {what}: {:.0} of {:.0}{limit}", count.faulty, count.all));
            if is_over(count) {
                for example in count.examples.iter().take(MAX_EXAMPLES) {
                    print(format!("        such as {example}"));
                }
            }
        }
        !has_failed
    }

    fn add(&mut self, Fault { row, what, allowed }: Fault, faulty: f64, all: f64) -> &mut Count {
        let count = self.counts.entry((row, what.to_owned())).or_default();
        count.faulty += faulty;
        count.all += all;
        count.allowed = allowed;
        count
    }
}
