//! Firing outputs, and delivering the inputs that they send.

use ai::EntityId;
use serde::{Deserialize, Serialize};

use super::inputs::Sender;
use super::{World, addressing};
use crate::entity::{Connection, Prop};
use crate::event::Event;

/// An input on its way to a connection's target.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Delivery {
    /// The tick in which it arrives.
    due: u64,
    #[serde(rename = "wire")]
    connection: Connection,
    pub(super) sender: Sender,
}

impl World {
    /// Fires an output of a prop, if its class has it.
    pub fn fire(&mut self, prop: &Prop, output: &str, activator: Option<EntityId>) {
        let Some(&class) = self.level.content.class(&prop.class) else { return };
        if class.outputs.first().is_some_and(|first| first.name() == output)
            && let Some(message) = &prop.message
        {
            self.events.push(Event::Notice(message.clone()));
        }
        send_connections(
            self,
            &prop.class,
            &prop.name,
            &prop.connections,
            output,
            Sender { caller: Some(prop.id), activator },
        );
    }
}

/// Fires an output of an NPC, living or dead.
pub(super) fn fire_npc_output(
    world: &mut World,
    id: EntityId,
    output: &str,
    activator: Option<EntityId>,
) {
    if let Some(npc) = world.actor(id).filter(|actor| !actor.is_player()) {
        let name = npc.name.clone();
        let class = npc.class.clone();
        let connections = npc.connections.clone();
        send_connections(
            world,
            &class,
            &name,
            &connections,
            output,
            Sender { caller: Some(id), activator },
        );
    }
}

fn send_connections(
    world: &mut World,
    class: &str,
    who: &str,
    connections: &[Connection],
    output: &str,
    sender: Sender,
) {
    if !world.level.content.outputs_of(class).contains(&output) {
        return;
    }
    world.events.push(Event::Output { who: who.to_owned(), name: output.to_owned() });
    for connection in connections.iter().filter(|connection| connection.output == output) {
        let due = world.state.tick.saturating_add(connection.delay);
        world.state.deliveries.push(Delivery { due, connection: connection.clone(), sender });
    }
}

/// Delivers the inputs that are due.
pub(super) fn run(world: &mut World) {
    let now = world.state.tick;
    let due: Vec<_> =
        world.state.deliveries.extract_if(.., |delivery| delivery.due <= now).collect();
    for Delivery { connection, sender, .. } in due {
        if let Err(cause) = addressing::deliver(
            world,
            &connection.name,
            &connection.input,
            &connection.argument,
            sender,
        ) {
            world
                .events
                .push(Event::Error(world.level.connection_problem(&connection, cause).to_string()));
        }
    }
}
