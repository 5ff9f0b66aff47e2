//! Firing outputs, and delivering the inputs that they send.

use ai::EntityId;
use serde::{Deserialize, Serialize};

use super::World;
use super::classes::npc::NPC;
use super::inputs::Sender;
use crate::entity::{ClassInfo, Connection, Prop};
use crate::event::Event;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Delivery {
    /// A tick.
    due: u64,
    #[serde(rename = "wire")]
    connection: Connection,
    pub(super) sender: Sender,
}

impl World {
    /// Fires an output of a prop, if its class has it.
    pub fn fire(&mut self, prop: &Prop, output: &str, activator: Option<EntityId>) {
        let Some(&class) = self.level.content.class(&prop.class) else { return };
        if class.outputs.first().is_some_and(|it| it.name() == output) {
            self.events.extend(prop.message.clone().map(Event::Notice));
        }
        self.send_connections(
            &class,
            &prop.name,
            &prop.connections,
            output,
            Sender { caller: Some(prop.id), activator },
        );
    }

    /// The same for an NPC, living or dead.
    pub(super) fn fire_actors(&mut self, id: EntityId, output: &str, activator: Option<EntityId>) {
        if let Some(npc) = self.actor(id).filter(|it| !it.is_player()) {
            let (name, connections) = (npc.name.clone(), npc.connections.clone());
            self.send_connections(
                &NPC,
                &name,
                &connections,
                output,
                Sender { caller: Some(id), activator },
            );
        }
    }

    fn send_connections(
        &mut self,
        class: &ClassInfo,
        who: &str,
        connections: &[Connection],
        output: &str,
        sender: Sender,
    ) {
        let Some(name) = class.outputs.iter().map(|it| it.name()).find(|it| *it == output) else {
            return;
        };
        self.events.push(Event::Output { who: who.to_owned(), name });
        for connection in connections.iter().filter(|it| it.output == name) {
            let due = self.state.tick.saturating_add(connection.delay);
            self.state.deliveries.push(Delivery { due, connection: connection.clone(), sender });
        }
    }

    /// Sends those whose time has come.
    pub(super) fn run_connections(&mut self) {
        let now = self.state.tick;
        let due: Vec<_> = self.state.deliveries.extract_if(.., |it| it.due <= now).collect();
        for Delivery { connection, sender, .. } in due {
            if let Err(cause) =
                self.deliver(&connection.name, &connection.input, &connection.argument, sender)
            {
                self.events.push(Event::Error(
                    self.level.connection_problem(&connection, cause).to_string(),
                ));
            }
        }
    }
}
