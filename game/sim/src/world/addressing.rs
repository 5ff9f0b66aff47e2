//! Finding whom an input is for, and handing it over.

use ai::EntityId;
use engine_core::text::{self, switch};
use engine_core::units::parse_point;

use super::inputs::{INPUTS, Sender};
use super::{Call, World};
use crate::entity::{ClassInfo, Port};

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
        Port::choose(&self.level.content.inputs, input, &argument)?;
        self.check_name(&name)?;
        self.check_input(&name, input, &argument)?;
        let activator = self.players().next().map(|it| it.id);
        self.deliver(&name, input, &argument, Sender { caller: None, activator })
    }

    /// Those that have no such input are passed over.
    pub(super) fn deliver(
        &mut self,
        name: &str,
        input: &str,
        argument: &str,
        sender: Sender,
    ) -> Result<(), String> {
        for id in self.addressed(name, sender) {
            let Ok((input, arguments)) = Port::choose(&self.inputs_of(id), input, argument) else {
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
        Ok(())
    }

    /// Whether anything has, had or will have this name or class.
    pub fn check_name(&self, name: &str) -> Result<(), String> {
        let actors = || self.actors().chain(self.corpses());
        let written = || self.level.names.iter().chain(&self.state.promised_names);
        let names =
            || written().chain(actors().map(|it| &it.name)).chain(self.props().map(|it| &it.name));
        let is_known = matches!(name, "player" | "!player" | "!self" | "!activator")
            || self.level.names.contains(name)
            || names().any(|it| text::matches(name, it))
            || self.level.content.class_names().iter().any(|it| text::matches(name, it));
        is_known.then_some(()).ok_or_else(|| ai::unknown("name", name, names().map(String::as_str)))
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
            return match self.level.inert_class(name).filter(|_| !self.is_promised(name)) {
                Some(class) => {
                    Err(format!("{} has no input {input}: a {class} has none", text::quote(name)))
                }
                None => Ok(()),
            };
        } else if ports.iter().any(|it| it.name().eq_ignore_ascii_case(input)) {
            return Port::choose(&ports, input, argument).map(drop);
        }
        let known: Vec<&str> = self.inputs_of(addressed[0]).iter().map(Port::name).collect();
        Err(format!("{} has no input {input}; it has: {}", text::quote(name), known.join(", ")))
    }

    /// Whether an encounter will give an NPC a name that this stands for.
    fn is_promised(&self, pattern: &str) -> bool {
        self.state.promised_names.iter().any(|name| text::matches(pattern, name))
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
                .prop(id)
                .and_then(|prop| self.level.content.class(&prop.class))
                .into_iter()
                .flat_map(ClassInfo::all_inputs)
                .collect(),
        }
    }

    /// The living actors and the props that a name stands for.
    pub(super) fn addressed(&self, name: &str, sender: Sender) -> Vec<EntityId> {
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
}
