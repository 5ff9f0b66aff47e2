//! Chooses what an NPC says, and keeps it from saying too much.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use crate::api::NpcDefinition;
use crate::error::{amount, unknown};
use crate::random::Random;

/// With this many lines in a category, none is said twice running. With fewer, that rule would
/// leave nothing for the weights to decide.
const ENOUGH_TO_VARY: usize = 3;

/// Something that an NPC can say, from [`Setup::add_bark_line`](crate::Setup::add_bark_line).
#[derive(Clone, Debug, PartialEq)]
pub struct BarkLine {
    pub(crate) text: String,
    pub(crate) audio: Option<String>,
    weight: f32,
}

impl BarkLine {
    pub(crate) fn new(text: &str, audio: Option<&str>) -> Self {
        Self { text: text.to_owned(), audio: audio.map(str::to_owned), weight: 1.0 }
    }

    /// How often it is picked, against the others of its category. The default is 1, and 0 is
    /// never.
    pub fn weight(&mut self, weight: f32) -> &mut Self {
        self.weight = weight;
        self
    }
}

/// All that an NPC can say. It comes from its setup, so it is not part of its state.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct BarkLines {
    pub by_category: BTreeMap<String, Vec<BarkLine>>,
    pub urgent: BTreeSet<String>,
}

impl BarkLines {
    pub fn check(&self) -> Result<(), String> {
        if let Some(category) =
            self.urgent.iter().find(|category| !self.by_category.contains_key(*category))
        {
            return Err(unknown("urgent bark category", category, self.by_category.keys()));
        }
        for line in self.by_category.values().flatten() {
            amount(&format!("the weight of {:?}", line.text), line.weight)?;
        }
        Ok(())
    }
}

/// One NPC's bark cooldowns.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Voice {
    pub quiet_until: f64,
    /// For each category, when it was last used and with which of its lines.
    said: BTreeMap<String, (f64, usize)>,
}

impl Voice {
    /// Keeps it from trying a category again until its cooldown is over.
    pub fn pass_over(&mut self, category: &str, now: f64) {
        self.said.entry(category.to_owned()).or_insert((now, usize::MAX)).0 = now;
    }

    pub fn is_off_cooldown(&self, category: &str, definition: &NpcDefinition, now: f64) -> bool {
        let cooldown = f64::from(definition.bark_category_cooldown);
        now >= self.quiet_until
            && self.said.get(category).is_none_or(|(time, _)| now - *time >= cooldown)
    }

    /// Picks a line of `category` by weight, and starts that category's cooldown. `stale` is its
    /// squad's last, and a line that `is_worn` is left out.
    pub fn choose<'a>(
        &mut self,
        category: &str,
        lines: &'a BarkLines,
        stale: Option<&str>,
        is_worn: impl Fn(&str) -> bool,
        random: &mut Random,
        now: f64,
    ) -> Option<&'a BarkLine> {
        let lines = lines.by_category.get(category)?.iter().enumerate();
        let mut choices: Vec<_> = lines.filter(|(_, line)| line.weight > 0.0).collect();
        if choices.len() >= ENOUGH_TO_VARY {
            let last = self.said.get(category).map(|(_, index)| *index);
            choices.retain(|(index, line)| Some(*index) != last && Some(&*line.text) != stale);
        }
        choices.retain(|(_, line)| !is_worn(&line.text));
        if choices.is_empty() {
            return None;
        }
        let mut left = random.between(0.0..choices.iter().map(|(_, line)| line.weight).sum());
        let drawn = choices.iter().find(|(_, line)| {
            left -= line.weight;
            left < 0.0
        });
        let &(index, line) = drawn.or(choices.last())?;
        self.said.insert(category.to_owned(), (now, index));
        Some(line)
    }
}
