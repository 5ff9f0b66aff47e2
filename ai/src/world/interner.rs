//! One copy of what many NPCs have alike.

use std::collections::VecDeque;
use std::sync::Arc;

/// So many different values are remembered.
const MOST: usize = 32;

/// Hands back one shared copy of equal values.
pub struct Interner<T>(VecDeque<Arc<T>>);

impl<T> Default for Interner<T> {
    fn default() -> Self {
        Self(VecDeque::new())
    }
}

impl<T: PartialEq> Interner<T> {
    /// An equal one, if it has lately had one.
    pub fn share(&mut self, value: Arc<T>) -> Arc<T> {
        if let Some(same) = self.0.iter().find(|known| **known == value) {
            return same.clone();
        }
        self.0.truncate(MOST - 1);
        self.0.push_front(value.clone());
        value
    }
}
