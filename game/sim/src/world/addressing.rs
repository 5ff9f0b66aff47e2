//! Finding whom an input is for, and handing it over.

use ai::EntityId;
use engine_core::text::{self, switch};
use engine_core::units::parse_point;

use super::inputs::{INPUTS, Sender};
use super::{Call, State, World, props};
use crate::entity::Port;

impl World {
    /// Sends an input at once to every entity with this name or class, which may end in `*`. The
    /// first player is its `!activator`.
    pub fn send_input(
        &mut self,
        name: &str,
        input: &str,
        arguments: &[String],
    ) -> Result<(), String> {
        let name = name.to_lowercase();
        let argument = arguments.join(" ");
        Port::choose(&self.level.content.inputs, input, &argument)?;
        self.check_name(&name)?;
        check_input(self, &name, input, &argument)?;
        let activator = self.players().next().map(|player| player.id);
        deliver(self, &name, input, &argument, Sender { caller: None, activator })
    }

    /// Checks that some entity has, had or will have this name or class.
    pub fn check_name(&self, name: &str) -> Result<(), String> {
        let actors = || self.actors().chain(self.corpses());
        let written = || self.level.names.iter().chain(&self.state.promised_names);
        let names = || {
            written()
                .chain(actors().map(|actor| &actor.name))
                .chain(self.props().map(|prop| &prop.name))
        };
        let is_known = matches!(name, "player" | "!player" | "!self" | "!activator")
            || self.level.names.contains(name)
            || names().any(|known| text::matches(name, known))
            || self.level.content.class_names().iter().any(|class| text::matches(name, class));
        if is_known { Ok(()) } else { Err(ai::unknown("name", name, names().map(String::as_str))) }
    }
}

/// Gives an input to each entity that `name` stands for. Entities without that input are skipped.
pub(super) fn deliver(
    world: &mut World,
    name: &str,
    input: &str,
    argument: &str,
    sender: Sender,
) -> Result<(), String> {
    for id in find_targets(world, name, sender) {
        let Ok((input, arguments)) = Port::choose(&inputs_of(world, id), input, argument) else {
            continue;
        };
        let actor_input = INPUTS.iter().find(|known| known.port.name() == input);
        if let Some(actor_input) = actor_input
            && world.actor(id).is_some()
        {
            (actor_input.run)(world, id, &arguments, sender)?;
        } else {
            let call = Call { input, arguments: &arguments, activator: sender.activator };
            props::give_input(world, id, &call);
        }
    }
    Ok(())
}

/// Checks an input's argument, and that some entity now called `name` has the input, if any is.
pub(super) fn check_input(
    world: &World,
    name: &str,
    input: &str,
    argument: &str,
) -> Result<(), String> {
    match input.to_lowercase().as_str() {
        "setcanfire" | "setcanmove" | "setinvincible" => switch(argument).map(drop)?,
        "setfaction" => world.ai.factions.find(argument).map(drop).map_err(|error| error.cause)?,
        "moveto" => parse_point(&Vec::from_iter(argument.split_whitespace().map(str::to_owned)))
            .map(drop)?,
        "updateenemymemory" => world.check_name(&argument.to_lowercase())?,
        _ => {}
    }
    let addressed = find_targets(world, name, Sender::default());
    let ports: Vec<Port> = addressed.iter().flat_map(|id| inputs_of(world, *id)).collect();
    if addressed.is_empty() {
        if let Some(class) = world.level.inert_class(name)
            && !is_promised(&world.state, name)
        {
            return Err(format!("{} has no input {input}: a {class} has none", text::quote(name)));
        }
        return Ok(());
    }
    if ports.iter().any(|port| port.name().eq_ignore_ascii_case(input)) {
        return Port::choose(&ports, input, argument).map(drop);
    }
    let known: Vec<&str> = inputs_of(world, addressed[0]).iter().map(Port::name).collect();
    Err(format!("{} has no input {input}; it has: {}", text::quote(name), known.join(", ")))
}

/// Whether an encounter will give an NPC a name that matches `pattern`.
fn is_promised(state: &State, pattern: &str) -> bool {
    state.promised_names.iter().any(|name| text::matches(pattern, name))
}

fn inputs_of(world: &World, id: EntityId) -> Vec<Port> {
    match world.actor(id) {
        Some(actor) if actor.hp <= 0.0 => Vec::new(),
        Some(actor) => INPUTS
            .iter()
            .filter(|input| input.is_for_players || !actor.is_player())
            .map(|input| input.port)
            .collect(),
        None => match world.prop(id).and_then(|prop| world.level.content.class(&prop.class)) {
            Some(class) => class.all_inputs().collect(),
            None => Vec::new(),
        },
    }
}

/// The living actors and the props that a name stands for.
pub(super) fn find_targets(world: &World, name: &str, sender: Sender) -> Vec<EntityId> {
    match name {
        "!self" => Vec::from_iter(sender.caller),
        "!activator" => Vec::from_iter(sender.activator),
        "!player" if world.is_player(sender.activator) => Vec::from_iter(sender.activator),
        "!player" => world.players().map(|player| player.id).collect(),
        _ => {
            let props = world
                .props()
                .filter(|prop| text::matches(name, &prop.name) || text::matches(name, &prop.class));
            world
                .actors()
                .filter(|actor| actor.answers_to(name))
                .map(|actor| actor.id)
                .chain(props.map(|prop| prop.id))
                .collect()
        }
    }
}
