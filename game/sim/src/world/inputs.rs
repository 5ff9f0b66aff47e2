//! Inputs: what a script or a map can tell an actor to do, and finding whom one is for.

use ai::{Action, EntityId, Value};
use engine_core::text::{self, switch};
use engine_core::units::parse_point;
use serde::{Deserialize, Serialize};

use crate::World;
use crate::entities::{CLASSES, Call, Port, REMOVE, TRIGGER};

/// For the mistakes in one map.
const MOST_HINTS: usize = 100;

/// Where an input comes from: `!self` and `!activator`.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Sender {
    pub caller: Option<EntityId>,
    pub activator: Option<EntityId>,
}

type Run = fn(&mut World, EntityId, &[String], Sender) -> Result<(), String>;

/// The one declaration of an actor's input.
pub(crate) struct Input {
    pub port: Port,
    /// Whether a player has it too.
    is_for_players: bool,
    run: Run,
}

const fn npcs(usage: &'static str, help: &'static str, run: Run) -> Input {
    Input { port: Port::new(usage, help), is_for_players: false, run }
}

const fn anyones(usage: &'static str, help: &'static str, run: Run) -> Input {
    Input { is_for_players: true, ..npcs(usage, help, run) }
}

pub(crate) const INPUTS: &[Input] = &[
    anyones("Kill", "it dies, even if it is invincible", |world, id, _, _| {
        world.slay(id);
        Ok(())
    }),
    npcs("MoveTo X Y Z", "it runs there, and then resumes", |world, id, it, _| {
        parse_point(it).map(|goal| world.ai.send_to(id, goal))
    }),
    npcs(REMOVE.usage, "it is gone, with no death", |world, id, _, _| {
        world.remove_actor(id);
        Ok(())
    }),
    npcs("SetCanFire 0|1", "whether it may fire, strike and throw", |world, id, it, _| {
        switch(&it[0]).map(|on| world.ai.set_can_fire(id, on))
    }),
    npcs("SetCanMove 0|1", "whether it may move; it still thinks", |world, id, it, _| {
        switch(&it[0]).map(|on| world.ai.set_can_move(id, on))
    }),
    anyones("SetFaction NAME", "it changes sides", |world, id, it, _| {
        let faction = world.ai.factions.find(&it[0]).map_err(|error| error.cause)?;
        world.act(id, Action::SetFaction(faction))
    }),
    npcs(
        "SetInvincible 0|1",
        "whether it keeps its health; it still feels wounds",
        |world, id, it, _| switch(&it[0]).map(|on| world.ai.set_invincible(id, on)),
    ),
    npcs("Signal NAME [DATA]", "reaches its on_signal; bark_X also barks X", |world, id, it, _| {
        let data = it.get(1).map(|it| text::number(it).map_or(it.as_str().into(), Value::from));
        world.ai.signal(id, &it[0], data);
        Ok(())
    }),
    npcs("Sleep", "it sleeps until it is woken or hurt", |world, id, _, _| {
        world.ai.sleep(id);
        Ok(())
    }),
    npcs(TRIGGER.usage, "it wakes, and learns where !activator is", |world, id, _, sender| {
        world.ai.wake(id);
        world.reveal(id, sender.activator);
        Ok(())
    }),
    npcs(
        "UpdateEnemyMemory NAME",
        "it and its squad learn where that hostile is now",
        |world, id, it, sender| {
            let name = it[0].to_lowercase();
            world.check_name(&name)?;
            world.reveal(id, world.addressed(&name, sender));
            Ok(())
        },
    ),
    npcs("Wake", "it wakes, unless its zone is inactive", |world, id, _, _| {
        world.ai.wake(id);
        Ok(())
    }),
];

/// The declared name of an input that something has, if it could take `argument`.
pub(super) fn any_named(input: &str, argument: &str) -> Result<&'static str, String> {
    let of_props = CLASSES.iter().flat_map(|class| class.all_inputs());
    choose(INPUTS.iter().map(|it| it.port).chain(of_props).collect(), input, argument)
        .map(|it| it.0)
}

/// The declared name of the one of `ports` that is meant, and its arguments.
fn choose(
    ports: Vec<Port>,
    input: &str,
    argument: &str,
) -> Result<(&'static str, Vec<String>), String> {
    let mut named = ports.iter().filter(|it| it.name().eq_ignore_ascii_case(input)).peekable();
    let usage = named
        .peek()
        .ok_or_else(|| text::unknown("input", input, ports.iter().map(Port::name)))?
        .usage;
    let fit = |port: &Port| {
        let (arity, mut words) = (
            text::arity(port.usage),
            Vec::from_iter(argument.split_whitespace().map(str::to_owned)),
        );
        // The last argument takes any words left over.
        if (1..words.len()).contains(arity.end()) {
            let last = words.split_off(arity.end() - 1).join(" ");
            words.push(last);
        }
        arity.contains(&words.len()).then(|| (port.name(), words))
    };
    named.find_map(fit).ok_or(format!("usage: {usage}"))
}

impl World {
    /// Sends an input at once to every entity with this name or class, which may end in `*`. The
    /// first player is its `!activator`.
    pub fn send_input(
        &mut self,
        name: &str,
        input: &str,
        arguments: &[String],
    ) -> Result<(), String> {
        let (name, argument) = (name.to_lowercase(), arguments.join(" "));
        any_named(input, &argument)?;
        self.check_name(&name)?;
        self.check_input(&name, input, &argument)?;
        let activator = self.players().next().map(|it| it.id);
        self.deliver(&name, input, &argument, Sender { caller: None, activator }).map(drop)
    }

    /// Returns how many it was for. Those that have no such input are passed over.
    pub(super) fn deliver(
        &mut self,
        name: &str,
        input: &str,
        argument: &str,
        sender: Sender,
    ) -> Result<usize, String> {
        let addressed = self.addressed(name, sender);
        for &id in &addressed {
            let Ok((input, arguments)) = choose(self.inputs_of(id), input, argument) else {
                continue;
            };
            match INPUTS
                .iter()
                .find(|it| it.port.name() == input)
                .filter(|_| self.actor(id).is_some())
            {
                Some(own) => (own.run)(self, id, &arguments, sender)?,
                None => self.give_input(
                    id,
                    &Call { input, arguments: &arguments, activator: sender.activator },
                ),
            }
        }
        Ok(addressed.len())
    }

    /// Whether anything has, had or will have this name or class.
    pub(crate) fn check_name(&self, name: &str) -> Result<(), String> {
        let actors = || self.actors().chain(self.corpses());
        let written = || self.level.names.iter().chain(&self.state.promised_names);
        let names =
            || written().chain(actors().map(|it| &it.name)).chain(self.props().map(|it| &it.name));
        let is_known = matches!(name, "player" | "!player" | "!self" | "!activator")
            || self.level.names.contains(name)
            || names().any(|it| text::matches(name, it))
            || self.level.content.class_names().iter().any(|it| text::matches(name, it));
        is_known
            .then_some(())
            .ok_or_else(|| self.unknown("name", name, names().map(String::as_str)))
    }

    /// The message for a name that is not among `known`. A hint takes a look at each of those, so only a map's first mistakes get one.
    pub(crate) fn unknown<'a>(
        &self,
        kind: &str,
        name: &str,
        known: impl Iterator<Item = &'a str>,
    ) -> String {
        text::unknown(kind, name, known.take_while(|_| self.warnings.len() < MOST_HINTS))
    }

    /// Whether the argument is good, and the input means something to one that has this name now, if any has.
    pub(super) fn check_input(
        &self,
        name: &str,
        input: &str,
        argument: &str,
    ) -> Result<(), String> {
        match input.to_lowercase().as_str() {
            "setcanfire" | "setcanmove" | "setinvincible" => switch(argument).map(drop)?,
            "setfaction" => self.ai.factions.find(argument).map(drop).map_err(|it| it.cause)?,
            "moveto" => {
                parse_point(&Vec::from_iter(argument.split_whitespace().map(str::to_owned)))
                    .map(drop)?
            }
            "updateenemymemory" => self.check_name(&argument.to_lowercase())?,
            _ => {}
        }
        let addressed = self.addressed(name, Sender::default());
        let ports: Vec<Port> = addressed.iter().flat_map(|id| self.inputs_of(*id)).collect();
        if addressed.is_empty() {
            return Ok(());
        } else if ports.iter().any(|it| it.name().eq_ignore_ascii_case(input)) {
            return choose(ports, input, argument).map(drop);
        }
        let known: Vec<&str> = self.inputs_of(addressed[0]).iter().map(Port::name).collect();
        Err(format!("{} has no input {input}; it has: {}", text::quote(name), known.join(", ")))
    }

    fn inputs_of(&self, id: EntityId) -> Vec<Port> {
        match self.actor(id) {
            Some(actor) if actor.hp <= 0.0 => Vec::new(),
            Some(actor) => INPUTS
                .iter()
                .filter(|it| it.is_for_players || !actor.is_player())
                .map(|it| it.port)
                .collect(),
            None => self
                .prop_index(id)
                .into_iter()
                .flat_map(|it| self.state.props[it].class.all_inputs())
                .collect(),
        }
    }

    /// The living actors and the props that a name stands for.
    fn addressed(&self, name: &str, sender: Sender) -> Vec<EntityId> {
        match name {
            "!self" => Vec::from_iter(sender.caller),
            "!activator" => Vec::from_iter(sender.activator),
            "!player" if self.is_player(sender.activator) => Vec::from_iter(sender.activator),
            "!player" => self.players().map(|it| it.id).collect(),
            _ => {
                let props = self
                    .props()
                    .filter(|it| text::matches(name, &it.name) || text::matches(name, &it.class));
                self.actors()
                    .filter(|it| it.answers_to(name))
                    .map(|it| it.id)
                    .chain(props.map(|it| it.id))
                    .collect()
            }
        }
    }

    /// Tells an NPC where these are, if they are awake.
    fn reveal(&mut self, npc: EntityId, hostiles: impl IntoIterator<Item = EntityId>) {
        for hostile in hostiles.into_iter().filter_map(|id| self.state.actors.get(&id)) {
            self.ai.register_threat(npc, &hostile.body(&self.level.content), 1.0);
        }
    }
}
