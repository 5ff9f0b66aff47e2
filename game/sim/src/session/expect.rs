//! `expect [within SECONDS | for SECONDS] QUANTITY [ARGUMENT …] COMPARISON VALUE`.

use std::cmp::Ordering;

use engine_core::console::join;
use engine_core::{Origin, Problem, text};

use super::Session;
use crate::time::{TICK, ticks};
use crate::world::World;

/// Something that a script can `expect`.
#[derive(Clone, Copy)]
pub struct Quantity {
    /// Its name, then its arguments, as in `hp NAME`. Those in square brackets may be left out.
    pub usage: &'static str,
    /// What it measures.
    pub help: &'static str,
    /// Takes the arguments, and gives a number or a word.
    pub read: fn(&Session, &World, &[String]) -> Result<String, String>,
}

impl Quantity {
    pub(super) fn name(&self) -> &'static str {
        self.usage.split(' ').next().unwrap_or_default()
    }
}

/// Why a script stopped early.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Failure {
    /// An `expect` did not hold.
    #[error(transparent)]
    Unmet(Problem),
    /// A command or a file could not be used.
    #[error(transparent)]
    BadInput(#[from] Problem),
}

impl Failure {
    /// The status for the program to exit with.
    pub fn exit_status(&self) -> u8 {
        match self {
            Self::Unmet(_) => 1,
            Self::BadInput(_) => 2,
        }
    }
}

/// Each comparison, with the orderings that satisfy it.
const COMPARISONS: [(&str, &[Ordering]); 6] = {
    use Ordering::{Equal, Greater, Less};
    [
        ("==", &[Equal]),
        ("!=", &[Less, Greater]),
        ("<", &[Less]),
        ("<=", &[Less, Equal]),
        (">", &[Greater]),
        (">=", &[Greater, Equal]),
    ]
};

#[derive(Clone, Copy)]
enum When {
    /// At some moment in this many ticks; 0 is now.
    Within(u64),
    Throughout(u64),
}

/// An `expect` that has been read.
pub struct Expectation {
    when: When,
    quantity: Quantity,
    arguments: Vec<String>,
    comparison: (&'static str, &'static [Ordering]),
    value: String,
    /// The statement as it was written, for messages.
    source: String,
}

impl Expectation {
    pub(crate) fn parse(words: &[String], quantities: &[Quantity]) -> Result<Self, String> {
        let lower: Vec<String> = words.iter().map(|word| word.to_lowercase()).collect();
        let (when, claim) = match &lower[..] {
            [within, seconds, rest @ ..] if within == "within" => {
                (When::Within(ticks(seconds)?), rest)
            }
            [during, seconds, rest @ ..] if during == "for" => {
                (When::Throughout(ticks(seconds)?), rest)
            }
            all => (When::Within(0), all),
        };
        let [name, arguments @ .., comparison, value] = claim else {
            return Err(
                "expect needs a quantity, a comparison and a value, as in: expect hp player > 0"
                    .to_owned(),
            );
        };
        let unknown = || ai::unknown("quantity", name, quantities.iter().map(Quantity::name));
        let quantity = *quantities.iter().find(|known| known.name() == name).ok_or_else(unknown)?;
        let comparison =
            COMPARISONS.into_iter().find(|(symbol, _)| *symbol == comparison).ok_or_else(|| {
                format!("expected one of == != < <= > >=, found {}", text::quote(comparison))
            })?;
        if !text::arity(quantity.usage).contains(&arguments.len()) {
            return Err(format!("usage: expect {} COMPARISON VALUE", quantity.usage));
        }
        Ok(Self {
            when,
            quantity,
            arguments: arguments.to_vec(),
            comparison,
            value: value.clone(),
            source: join(words),
        })
    }

    /// The most ticks that it can take.
    pub(crate) fn ticks(&self) -> u64 {
        let (When::Within(ticks) | When::Throughout(ticks)) = self.when;
        ticks
    }

    /// Whether it has now passed. An error if it has failed.
    pub(crate) fn is_settled(
        &self,
        session: &Session,
        is_last_chance: bool,
        origin: &Origin,
    ) -> Result<bool, Failure> {
        let Some(world) = session.world() else { return Ok(false) };
        let actual = (self.quantity.read)(session, world, &self.arguments)
            .map_err(|cause| origin.problem(cause))?;
        match (self.when, self.holds(&actual).map_err(|cause| origin.problem(cause))?) {
            (When::Within(_), true) => Ok(true),
            (When::Within(_), false) if !is_last_chance => Ok(false),
            (When::Throughout(_), true) => Ok(is_last_chance),
            (_, false) => {
                let seconds = world.ticks() as f32 * TICK;
                Err(Failure::Unmet(origin.problem(format!(
                    "expect {} failed: it was {actual} at {seconds:.2} s",
                    self.source
                ))))
            }
        }
    }

    fn holds(&self, actual: &str) -> Result<bool, String> {
        let (symbol, accepted) = self.comparison;
        let order = match text::number(actual) {
            Ok(number) => number.total_cmp(&(text::number(&self.value)? + 0.0)),
            Err(_) if matches!(symbol, "==" | "!=") => actual.to_lowercase().cmp(&self.value),
            Err(_) => {
                return Err(format!("{symbol} compares numbers, but this is the word {actual}"));
            }
        };
        Ok(accepted.contains(&order))
    }
}
