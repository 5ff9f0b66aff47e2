//! Inputs: what a script or a map can tell an actor to do.

use ai::{Action, EntityId, Value};
use engine_core::text;
use serde::{Deserialize, Serialize};

use crate::{Actor, Event, World};

/// The one declaration of an input.
pub(crate) struct Input {
    /// Its name, then its arguments.
    pub usage: &'static str,
    pub help: &'static str,
    /// Whether it needs a mind, which a player lacks.
    is_for_npcs: bool,
    run: fn(&mut World, EntityId, &[String]) -> Result<(), String>,
}

pub(crate) const INPUTS: &[Input] = &[
    Input {
        usage: "Kill",
        help: "it dies, even if it is invincible",
        is_for_npcs: false,
        run: |world, id, _| {
            world.slay(id);
            Ok(())
        },
    },
    Input {
        usage: "SetCanFire 0|1",
        help: "whether it may fire, strike and throw",
        is_for_npcs: true,
        run: |world, id, it| switch(&it[0]).map(|on| world.ai.set_can_fire(id, on)),
    },
    Input {
        usage: "SetCanMove 0|1",
        help: "whether it may move; it still thinks",
        is_for_npcs: true,
        run: |world, id, it| switch(&it[0]).map(|on| world.ai.set_can_move(id, on)),
    },
    Input {
        usage: "SetFaction NAME",
        help: "it changes sides",
        is_for_npcs: false,
        run: |world, id, it| {
            let faction = world.ai.factions.find(&it[0]).map_err(|error| error.cause)?;
            world.act(id, Action::SetFaction(faction))
        },
    },
    Input {
        usage: "SetInvincible 0|1",
        help: "whether it keeps its health; it still feels wounds",
        is_for_npcs: true,
        run: |world, id, it| switch(&it[0]).map(|on| world.ai.set_invincible(id, on)),
    },
    Input {
        usage: "Signal NAME [DATA]",
        help: "reaches its on_signal; bark_X also barks X",
        is_for_npcs: true,
        run: |world, id, it| {
            let data = it.get(1).map(|it| text::number(it).map_or(it.as_str().into(), Value::from));
            world.ai.signal(id, &it[0], data);
            Ok(())
        },
    },
    Input {
        usage: "UpdateEnemyMemory NAME",
        help: "it and its squad learn where that hostile is now",
        is_for_npcs: true,
        run: |world, id, it| {
            for hostile in world.addressed(&it[0])? {
                let body = world.state.actors[&hostile].body(&world.level.content);
                world.ai.register_threat(id, &body, 1.0);
            }
            Ok(())
        },
    },
];

impl Input {
    fn name(&self) -> &'static str {
        self.usage.split(' ').next().unwrap_or_default()
    }

    fn find(name: &str, arguments: &[String]) -> Result<&'static Self, String> {
        let found = INPUTS.iter().find(|input| input.name().eq_ignore_ascii_case(name));
        let input =
            found.ok_or_else(|| text::unknown("input", name, INPUTS.iter().map(Self::name)))?;
        let fits = crate::console::arity(input.usage).contains(&arguments.len());
        fits.then_some(input).ok_or(format!("usage: {}", input.usage))
    }
}

fn switch(word: &str) -> Result<bool, String> {
    match word {
        "0" | "1" => Ok(word == "1"),
        _ => Err(format!("expected 0 or 1, found {}", text::quote(word))),
    }
}

/// One input that a map's entity sends.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Wire {
    name: String,
    input: String,
    arguments: Vec<String>,
    /// In ticks.
    delay: u64,
}

impl Wire {
    /// From any number of `name,Input[,argument[,delay]]`, joined by `;`.
    pub fn parse_all(value: &str) -> Result<Vec<Self>, String> {
        value.split(';').filter(|it| !it.trim().is_empty()).map(Self::parse).collect()
    }

    fn parse(written: &str) -> Result<Self, String> {
        let parts: Vec<&str> = written.split(',').map(str::trim).collect();
        let (name, input, argument, delay) = match parts[..] {
            [name, input] => (name, input, "", ""),
            [name, input, argument] => (name, input, argument, ""),
            [name, input, argument, delay] => (name, input, argument, delay),
            _ => {
                let found = text::quote(written);
                return Err(format!("expected name,Input[,argument[,delay]], found {found}"));
            }
        };
        let words = argument.splitn(2, ' ').map(str::trim).filter(|it| !it.is_empty());
        let arguments: Vec<String> = words.map(str::to_owned).collect();
        Input::find(input, &arguments)?;
        let delay = if delay.is_empty() { 0 } else { crate::console::ticks(delay)? };
        Ok(Self { name: name.to_owned(), input: input.to_owned(), arguments, delay })
    }
}

impl World {
    /// Sends an input to every living actor with this name or class, which may end in `*`.
    pub fn send_input(
        &mut self,
        name: &str,
        input: &str,
        arguments: &[String],
    ) -> Result<(), String> {
        let input = Input::find(input, arguments)?;
        let actors = self.addressed(name)?;
        actors.iter().try_for_each(|id| (input.run)(self, *id, arguments))?;
        let reached_no_npc =
            !actors.is_empty() && actors.iter().all(|id| self.ai.status(*id).is_none());
        match input.is_for_npcs && reached_no_npc {
            true => Err(format!("{} does nothing to a player", input.name())),
            false => Ok(()),
        }
    }

    pub(super) fn queue_wires(&mut self, wires: &[Wire]) {
        self.state.wires.extend(wires.iter().map(|it| (self.state.tick + it.delay, it.clone())));
    }

    /// Sends those whose time has come.
    pub(super) fn run_wires(&mut self) {
        let now = self.state.tick;
        for (_, wire) in self.state.wires.extract_if(.., |it| it.0 <= now).collect::<Vec<_>>() {
            if let Err(cause) = self.send_input(&wire.name, &wire.input, &wire.arguments) {
                self.events
                    .push(Event::Error(format!("{}: an output failed: {cause}", self.level.file)));
            }
        }
    }

    /// A name that only the dead have is no mistake, and neither is a class with no members.
    fn addressed(&self, name: &str) -> Result<Vec<EntityId>, String> {
        let name = name.to_lowercase();
        let pattern = if name == "!player" { "player" } else { &name };
        let is_meant = |it: &&Actor| it.answers_to(pattern);
        if self.actors().chain(self.corpses()).any(|it| is_meant(&it))
            || self.level.content.class(pattern).is_some()
        {
            Ok(self.actors().filter(is_meant).map(|it| it.id).collect())
        } else {
            Err(text::unknown("actor", pattern, self.actors().map(|it| it.name.as_str())))
        }
    }
}
