//! Chooses what an NPC says, and keeps it from saying too much.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::{NpcDefinition, Random};

#[derive(Clone, Debug)]
pub struct BarkLine {
    pub category: String,
    pub text: String,
    pub audio: Option<String>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Voice {
    /// From the controller's setup, so not part of the state.
    #[serde(skip)]
    lines: Vec<BarkLine>,
    quiet_until: f64,
    /// For each category, when it was last used and with which words.
    said: BTreeMap<String, (f64, String)>,
}

impl Voice {
    pub fn new(lines: Vec<BarkLine>) -> Self {
        Self { lines, ..Self::default() }
    }

    /// A line of `category`, other than the last if there is a choice, unless it is too soon.
    pub fn speak(
        &mut self,
        category: &str,
        definition: &NpcDefinition,
        random: &mut Random,
        now: f64,
    ) -> Option<&BarkLine> {
        let last = self.said.get(category);
        let is_too_soon =
            last.is_some_and(|(when, _)| now - when < definition.bark_category_cooldown.into());
        if now < self.quiet_until || is_too_soon {
            return None;
        }
        let mut choices: Vec<&BarkLine> =
            self.lines.iter().filter(|line| line.category == category).collect();
        if let Some(repeat) = choices
            .iter()
            .position(|line| last.is_some_and(|it| it.1 == line.text))
            .filter(|_| choices.len() > 1)
        {
            choices.remove(repeat);
        }
        let line = *choices.get(random.between(0.0..choices.len() as f32) as usize)?;
        self.quiet_until = now + f64::from(definition.bark_global_cooldown);
        self.said.insert(category.to_owned(), (now, line.text.clone()));
        Some(line)
    }
}
