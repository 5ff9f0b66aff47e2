//! `expect [within SECONDS | for SECONDS] QUANTITY [ARGUMENT …] COMPARISON VALUE`.

use std::cmp::Ordering;

use engine_core::console::join;
use engine_core::{Origin, text};

use super::{Failure, Session, cvars, trace};
use crate::{Actor, World, ticks};

/// Something that can be measured.
pub struct Quantity {
    pub usage: &'static str,
    pub help: &'static str,
    read: fn(&Session, &World, &[String]) -> Result<String, String>,
}

pub const QUANTITIES: &[Quantity] = &[
    Quantity {
        usage: "hp NAME",
        help: "health; 0 when dead",
        read: |_, world, it| Ok(actor(world, &it[0])?.hp.to_string()),
    },
    Quantity {
        usage: "x NAME",
        help: "position in map units",
        read: |_, world, it| coordinate(world, &it[0], 0),
    },
    Quantity {
        usage: "y NAME",
        help: "position in map units",
        read: |_, world, it| coordinate(world, &it[0], 1),
    },
    Quantity {
        usage: "z NAME",
        help: "height of the feet in map units",
        read: |_, world, it| coordinate(world, &it[0], 2),
    },
    Quantity {
        usage: "yaw NAME",
        help: "degrees, from 0 up to 360",
        read: |_, world, it| Ok(trace::yaw(actor(world, &it[0])?).to_string()),
    },
    Quantity {
        usage: "distance NAME NAME",
        help: "map units between two actors",
        read: |_, world, it| {
            let line = actor(world, &it[0])?.feet - actor(world, &it[1])?.feet;
            Ok(trace::rounded(engine_core::units::to_map(line).length()).to_string())
        },
    },
    Quantity {
        usage: "rounds NAME",
        help: "rounds in the magazine",
        read: |_, world, it| {
            Ok(actor(world, &it[0])?.inventory.current().map_or(0, |held| held.rounds).to_string())
        },
    },
    Quantity {
        usage: "reserve NAME",
        help: "a player's spare rounds",
        read: |_, world, it| {
            Ok(actor(world, &it[0])?
                .inventory
                .current()
                .and_then(|held| held.reserve)
                .unwrap_or(0)
                .to_string())
        },
    },
    Quantity {
        usage: "weapon NAME",
        help: "the weapon in hand, or none",
        read: |_, world, it| {
            let hands = &actor(world, &it[0])?.inventory;
            Ok(hands.current().filter(|_| !hands.is_holstered).map_or("none", |it| &it.name).into())
        },
    },
    Quantity {
        usage: "grenades NAME",
        help: "grenades left",
        read: |_, world, it| Ok(actor(world, &it[0])?.inventory.grenades.to_string()),
    },
    Quantity {
        usage: "state NAME",
        help: "an NPC's state; alive for a player; dead for either",
        read: |_, world, it| {
            let actor = actor(world, &it[0])?;
            let mindless = if actor.hp > 0.0 { "alive" } else { "dead" };
            Ok(world.ai().status(actor.id).map_or(mindless, |status| status.state).to_owned())
        },
    },
    Quantity {
        usage: "stance NAME",
        help: "standing or crouching",
        read: |_, world, it| {
            Ok(if actor(world, &it[0])?.is_crouching { "crouching" } else { "standing" }.to_owned())
        },
    },
    Quantity {
        usage: "threat NAME",
        help: "the name of an NPC's best threat, or none",
        read: |_, world, it| {
            let threat =
                world.ai().status(actor(world, &it[0])?.id).and_then(|it| it.threats.first());
            Ok(threat
                .and_then(|it| world.actor(it.entity))
                .map_or("none", |it| &it.name)
                .to_owned())
        },
    },
    Quantity {
        usage: "alive WHO",
        help: "how many living actors have this name or class, which may end in *",
        read: |session, world, it| count(session, world, &it[0], |_| true),
    },
    Quantity {
        usage: "awake WHO",
        help: "how many of those are awake",
        read: |session, world, it| count(session, world, &it[0], |actor| !is_asleep(world, actor)),
    },
    Quantity {
        usage: "moved NAME",
        help: "map units that a door, lift, button or train is from where the map has it",
        read: |_, world, it| {
            let movers = || world.props().filter(|prop| prop.part.is_some());
            let part = movers().find(|prop| prop.name == it[0]).and_then(|prop| prop.part);
            let part = part.ok_or_else(|| {
                ai::unknown("mover", &it[0], movers().map(|prop| prop.name.as_str()))
            })?;
            Ok(trace::rounded(engine_core::units::to_map(world.offsets()[part]).length())
                .to_string())
        },
    },
    Quantity {
        usage: "events KIND [WHO] [DETAIL]",
        help: "how many such trace events there have been on this map; WHO is a message's tag; DETAIL is the attacker, new state, bark category or output; both may end in *",
        read: |session, world, it| {
            if !trace::KINDS.contains(&it[0].as_str()) {
                return Err(ai::unknown("kind of event", &it[0], trace::KINDS));
            }
            let pattern = |index: usize| it.get(index).map_or("*", String::as_str);
            if it[0] != "message" {
                check_pattern(session, world, pattern(1))?;
            }
            if matches!(it[0].as_str(), "damage" | "death") && !pattern(2).is_empty() {
                check_pattern(session, world, pattern(2))?;
            }
            Ok(session.tally.total(&it[0], pattern(1), pattern(2)).to_string())
        },
    },
    Quantity {
        usage: "cvar NAME",
        help: "a console variable",
        read: |session, _, it| {
            let unknown = || ai::unknown("cvar", &it[0], cvars::CVARS.iter().map(|cvar| cvar.name));
            Ok(cvars::find(&it[0]).ok_or_else(unknown)?.get(&session.cvars))
        },
    },
];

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

pub struct Expectation {
    when: When,
    quantity: &'static Quantity,
    arguments: Vec<String>,
    comparison: (&'static str, &'static [Ordering]),
    value: String,
    /// As it was written, for messages.
    source: String,
}

impl Expectation {
    pub fn parse(words: &[String]) -> Result<Self, String> {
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
        let names = || QUANTITIES.iter().map(|it| it.usage.split(' ').next().unwrap_or_default());
        let index = names()
            .position(|it| it == name)
            .ok_or_else(|| ai::unknown("quantity", name, names()))?;
        let quantity = &QUANTITIES[index];
        let comparison =
            COMPARISONS.into_iter().find(|it| it.0 == comparison).ok_or_else(|| {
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
    pub fn ticks(&self) -> u64 {
        let (When::Within(ticks) | When::Throughout(ticks)) = self.when;
        ticks
    }

    /// Whether it has now passed. An error if it has failed.
    pub fn is_settled(
        &self,
        session: &Session,
        is_last_chance: bool,
        origin: &Origin,
    ) -> Result<bool, Failure> {
        let Some(world) = session.world() else { return Ok(false) };
        let actual = (self.quantity.read)(session, world, &self.arguments)
            .map_err(|it| origin.problem(it))?;
        match (self.when, self.holds(&actual).map_err(|cause| origin.problem(cause))?) {
            (When::Within(_), true) => Ok(true),
            (When::Within(_), false) if !is_last_chance => Ok(false),
            (When::Throughout(_), true) => Ok(is_last_chance),
            (_, false) => {
                let seconds = world.ticks() as f32 * crate::TICK;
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

pub fn actor<'a>(world: &'a World, name: &str) -> Result<&'a Actor, String> {
    world
        .named(name)
        .ok_or_else(|| ai::unknown("actor", name, world.actors().map(|it| it.name.as_str())))
}

/// A mistyped name would count 0, and pass a test that it should not.
fn check_pattern(session: &Session, world: &World, pattern: &str) -> Result<(), String> {
    let is_known = pattern.ends_with('*') || session.tally.knows(pattern);
    if is_known { Ok(()) } else { world.check_name(pattern) }
}

fn is_asleep(world: &World, actor: &Actor) -> bool {
    world.ai().status(actor.id).is_some_and(|status| status.is_asleep)
}

fn count(
    session: &Session,
    world: &World,
    who: &str,
    counts: impl Fn(&Actor) -> bool,
) -> Result<String, String> {
    check_pattern(session, world, who)?;
    Ok(world.actors().filter(|it| it.answers_to(who) && counts(it)).count().to_string())
}

fn coordinate(world: &World, name: &str, axis: usize) -> Result<String, String> {
    Ok(trace::position(actor(world, name)?.feet)[axis].to_string())
}
