//! A console variable is a name and a help line for one field of an ordinary struct. Code reads
//! the field, so there is no lookup by name and no type to get wrong.

use std::ops::RangeInclusive;

use crate::text;

/// How to reach a cvar's field in `T`, and what it may hold.
pub enum Setting<T> {
    /// 0 or 1.
    Switch(fn(&mut T) -> &mut bool),
    /// A number in a range.
    Number(fn(&mut T) -> &mut f32, RangeInclusive<f32>),
    /// A whole number: its getter, its setter, and its largest value. The smallest is 0.
    Choice(fn(&T) -> u8, fn(&mut T, u8), u8),
    /// Any one word.
    Word(fn(&mut T) -> &mut String),
}

/// The one declaration of a console variable.
pub struct Cvar<T> {
    /// What the user types.
    pub name: &'static str,
    /// What it does, with its unit.
    pub help: &'static str,
    /// The field that it stands for.
    pub setting: Setting<T>,
}

impl<T: Clone> Cvar<T> {
    /// Its value in `settings`, as the console shows it.
    pub fn get(&self, settings: &T) -> String {
        let settings = &mut settings.clone();
        match &self.setting {
            Setting::Switch(field) => u8::from(*field(settings)).to_string(),
            Setting::Number(field, _) => field(settings).to_string(),
            Setting::Choice(read, ..) => read(settings).to_string(),
            Setting::Word(field) => field(settings).clone(),
        }
    }

    /// Sets it from what the user typed. A value that it cannot hold changes nothing.
    pub fn set(&self, settings: &mut T, word: &str) -> Result<(), String> {
        let refusal =
            |allowed: &str| format!("{} takes {allowed}, not {}", self.name, text::quote(word));
        match &self.setting {
            Setting::Switch(field) => {
                *field(settings) = match word {
                    "0" => false,
                    "1" => true,
                    _ => return Err(refusal("0 or 1")),
                };
            }
            Setting::Choice(_, write, last) => {
                let value = word.parse().ok().filter(|value| value <= last);
                write(
                    settings,
                    value.ok_or_else(|| refusal(&format!("a whole number from 0 to {last}")))?,
                );
            }
            Setting::Word(field) => word.clone_into(field(settings)),
            Setting::Number(field, range) => {
                let value = text::number(word).ok().filter(|value| range.contains(value));
                let allowed = format!("a number from {} to {}", range.start(), range.end());
                *field(settings) = value.ok_or_else(|| refusal(&allowed))?;
            }
        }
        Ok(())
    }
}
