//! Firing outputs, and delivering the inputs that they send.

use ai::EntityId;
use serde::{Deserialize, Serialize};

use super::World;
use super::classes::npc::NPC;
use super::inputs::Sender;
use crate::entity::{ClassInfo, Prop, Wire};
use crate::event::Event;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Delivery {
    /// A tick.
    due: u64,
    wire: Wire,
    pub(super) sender: Sender,
}

impl World {
    /// Fires an output of a prop, if its class has it.
    pub fn fire(&mut self, prop: &Prop, output: &str, activator: Option<EntityId>) {
        let Some(&class) = self.level.content.class(&prop.class) else { return };
        if class.outputs.first().is_some_and(|it| it.name() == output) {
            self.events.extend(prop.message.clone().map(Event::Notice));
        }
        self.send_wires(
            &class,
            &prop.name,
            &prop.wires,
            output,
            Sender { caller: Some(prop.id), activator },
        );
    }

    /// The same for an NPC, living or dead.
    pub(super) fn fire_actors(&mut self, id: EntityId, output: &str, activator: Option<EntityId>) {
        if let Some(npc) = self.actor(id).filter(|it| !it.is_player()) {
            let (name, wires) = (npc.name.clone(), npc.wires.clone());
            self.send_wires(&NPC, &name, &wires, output, Sender { caller: Some(id), activator });
        }
    }

    fn send_wires(
        &mut self,
        class: &ClassInfo,
        who: &str,
        wires: &[Wire],
        output: &str,
        sender: Sender,
    ) {
        let Some(name) = class.outputs.iter().map(|it| it.name()).find(|it| *it == output) else {
            return;
        };
        self.events.push(Event::Output { who: who.to_owned(), name });
        for wire in wires.iter().filter(|it| it.output == name) {
            let due = self.state.tick.saturating_add(wire.delay);
            self.state.deliveries.push(Delivery { due, wire: wire.clone(), sender });
        }
    }

    /// Sends those whose time has come.
    pub(super) fn run_wires(&mut self) {
        let now = self.state.tick;
        let due: Vec<_> = self.state.deliveries.extract_if(.., |it| it.due <= now).collect();
        for Delivery { wire, sender, .. } in due {
            if let Err(cause) = self.deliver(&wire.name, &wire.input, &wire.argument, sender) {
                self.events.push(Event::Error(self.level.wire_problem(&wire, cause).to_string()));
            }
        }
    }
}
