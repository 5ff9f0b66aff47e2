//! The lines that players have lately heard.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

/// Seconds that a line is remembered for.
const WINDOW: f64 = 300.0;

/// Each with its time, the oldest first.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(transparent)]
pub struct HeardLines(VecDeque<(f64, String)>);

impl HeardLines {
    pub fn add(&mut self, line: &str, now: f64) {
        while self.0.pop_front_if(|(time, _)| now - *time > WINDOW).is_some() {}
        self.0.push_back((now, line.to_owned()));
    }

    pub fn count(&self, line: &str, now: f64) -> usize {
        self.0.iter().filter(|(time, heard)| now - time <= WINDOW && heard == line).count()
    }
}
