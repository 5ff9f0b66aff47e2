//! Running the entities that are not actors.

use std::collections::BTreeMap;

use ai::{Damage, EntityId};
use engine_core::{Bounds, Problem};
use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::brushes::GONE;
use super::classes::routes::CORNER;
use super::logic::Running;
use super::{Affordance, Call, Logic, Swing, World};
use crate::actor::Actor;
use crate::entity::{Keys, MESSAGE, ORIGIN, Prop, START_DISABLED, TARGETNAME};

/// Something for a prop, which waits for the next tick in case the prop is in use.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Message {
    Trigger(EntityId),
    /// For the one that has this part of the scene.
    Struck(usize, Damage),
    /// For any that is not solid, and that a player's bullet passed through between these points.
    Pierced([Vec3; 2], Damage),
    /// It is to fire this output, with this activator or else its own.
    Fire(EntityId, String, Option<EntityId>),
    /// For the corner of this name: this actor, or a train, has reached it.
    Pass(String, Option<EntityId>),
    /// For the members of this group.
    Swing(usize, Swing),
}

/// The prop that a message is for. If several fit, it is the first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Addressee {
    Id(EntityId),
    Part(usize),
    Corner(String),
}

impl Message {
    /// `None` if every prop is to be shown it.
    pub(super) fn addressee(&self) -> Option<Addressee> {
        match self {
            Self::Trigger(id) | Self::Fire(id, ..) => Some(Addressee::Id(*id)),
            Self::Struck(part, _) => Some(Addressee::Part(*part)),
            Self::Pass(name, _) => Some(Addressee::Corner(name.clone())),
            Self::Pierced(..) | Self::Swing(..) => None,
        }
    }
}

impl World {
    /// Adds the entity that is being spawned, with what it does. `()` is a logic that does nothing.
    pub fn add_prop(
        &mut self,
        keys: &Keys,
        logic: impl Logic + 'static,
    ) -> Result<&mut Prop, Problem> {
        assert!(keys.class.adds_prop, "{} needs a `restore`, for saves", keys.class.name);
        let has = |name: &str| keys.class.keys.iter().any(|key| key.name == name);
        let is_point = keys.bounds.is_empty() && has(ORIGIN.name);
        let bounds = if is_point { Bounds::around([keys.position()?]) } else { keys.bounds };
        let is_disabled = has(START_DISABLED.name) && keys.switch(START_DISABLED)?;
        let prop = Prop {
            id: self.next_id(),
            name: keys.word(TARGETNAME).unwrap_or_else(|| self.made_up_name(keys.name)),
            class: keys.name.to_owned(),
            part: keys.brushes,
            gate: keys.gate,
            connections: self.read_connections(keys),
            message: keys.text(MESSAGE).filter(|_| has(MESSAGE.name)),
            bounds,
            is_disabled,
            ..Prop::default()
        };
        let running = Running { class: keys.class.name.to_owned(), prop, logic: Box::new(logic) };
        Ok(&mut self.state.props.push_mut(running).prop)
    }

    /// Each working prop that a player could do something with.
    pub fn affordances(&self, player: &Actor) -> Vec<(&Prop, Affordance)> {
        let working = self.state.props.iter().filter(|it| it.is_working());
        working
            .filter_map(|it| Some((&it.prop, it.logic.affordance(&it.prop, self, player)?)))
            .collect()
    }

    /// The box round a prop, where it now is.
    pub fn space_of(&self, prop: &Prop) -> Bounds {
        prop.bounds.moved(prop.part.map_or(Vec3::ZERO, |it| self.state.offsets[it]))
    }

    /// The first of `actors` that touches `space`.
    pub fn toucher<'a>(
        &self,
        mut actors: impl Iterator<Item = &'a Actor>,
        space: Bounds,
    ) -> Option<EntityId> {
        actors.find(|actor| actor.bounds().touches(space)).map(|actor| actor.id)
    }

    pub(super) fn fire_later(&mut self, prop: EntityId, output: &str, activator: Option<EntityId>) {
        self.state.messages.push(Message::Fire(prop, output.to_owned(), activator));
    }

    /// A patrol or a train has reached the `path_corner` of this name.
    pub fn pass_corner(&mut self, name: &str, activator: Option<EntityId>) {
        self.state.messages.push(Message::Pass(name.to_owned(), activator));
    }

    /// Has every prop hear, in the next tick, that a group is to move together, as the leaves of a double door do.
    pub fn swing(&mut self, group: usize, swing: Swing) {
        let message = Message::Swing(group, swing);
        // Every member of a group may say the same thing in one tick.
        let is_for_it = |it: &&Message| matches!(it, Message::Swing(other, _) if *other == group);
        if self.state.messages.iter().rfind(is_for_it) != Some(&message) {
            self.state.messages.push(message);
        }
    }

    pub(super) fn run_props(&mut self) {
        let mut messages = BTreeMap::<_, Vec<_>>::new();
        for message in self.state.messages.drain(..) {
            messages.entry(message.addressee()).or_default().push(message);
        }
        let general = messages.remove(&None).unwrap_or_default();
        self.with_props(0..self.state.props.len(), |world, running| {
            general.iter().for_each(|message| running.take(message, world));
            if !messages.is_empty() {
                let own = running.addresses().filter_map(|it| messages.remove(&Some(it)));
                own.flatten().for_each(|message| running.take(&message, world));
            }
            if running.is_working() {
                running.logic.tick(&mut running.prop, world);
            }
        });
    }

    pub(super) fn give_input(&mut self, id: EntityId, call: &Call) {
        if let Some(index) = self.prop_index(id) {
            self.with_props(index..index + 1, |world, running| running.input(call, world));
        }
    }

    /// The prop with this id. One cannot find itself while its own logic runs.
    pub fn prop(&self, id: EntityId) -> Option<&Prop> {
        Some(&self.state.props[self.prop_index(id)?].prop).filter(|prop| !prop.is_spent)
    }

    /// As [`prop`](Self::prop), for changing it.
    pub fn prop_mut(&mut self, id: EntityId) -> Option<&mut Prop> {
        let index = self.prop_index(id)?;
        Some(&mut self.state.props[index].prop).filter(|prop| !prop.is_spent)
    }

    fn prop_index(&self, id: EntityId) -> Option<usize> {
        self.state.props.binary_search_by_key(&id, |it| it.prop.id).ok()
    }

    /// Visits some props, and then clears away those of them that are spent.
    fn with_props(
        &mut self,
        range: std::ops::Range<usize>,
        mut visit: impl FnMut(&mut Self, &mut Running),
    ) {
        self.busy_props += 1;
        for index in range.clone() {
            // A prop is taken out while it runs, so that its logic can change both it and the world.
            let prop =
                Prop { id: self.state.props[index].prop.id, is_spent: true, ..Prop::default() };
            let stand_in = Running { class: String::new(), prop, logic: Box::new(()) };
            let mut running = std::mem::replace(&mut self.state.props[index], stand_in);
            visit(self, &mut running);
            self.state.props[index] = running;
        }
        self.busy_props -= 1;
        // Logic may send another prop an input, and the one that sent it must keep its place.
        if self.busy_props > 0 {
            return;
        }
        for Running { prop, .. } in
            Vec::from_iter(self.state.props.extract_if(range, |running| running.prop.is_spent))
        {
            self.ai.remove(prop.id);
            self.set_gate(prop.gate, true);
            if let Some(part) = prop.part {
                self.state.offsets[part] = GONE;
            }
        }
    }
}

impl Running {
    fn is_working(&self) -> bool {
        !self.prop.is_disabled && !self.prop.is_spent
    }

    fn addresses(&self) -> impl Iterator<Item = Addressee> + use<> {
        let Prop { id, part, name, .. } = &self.prop;
        let corner = (self.class == CORNER.name).then(|| Addressee::Corner(name.clone()));
        [part.map(Addressee::Part), corner, Some(Addressee::Id(*id))].into_iter().flatten()
    }

    fn input(&mut self, call: &Call, world: &mut World) {
        match call.input {
            "Kill" | "Remove" => self.prop.is_spent = true,
            "Enable" | "Disable" => self.prop.is_disabled = call.input == "Disable",
            _ if self.is_working() => self.logic.input(&mut self.prop, world, call),
            _ => {}
        }
    }

    /// `message` is for it, or has no addressee.
    fn take(&mut self, message: &Message, world: &mut World) {
        let prop = &self.prop;
        match message {
            Message::Trigger(_) => {
                self.input(&Call::trigger(None), world);
            }
            Message::Struck(_, damage) if self.is_working() => {
                self.logic.struck(&mut self.prop, world, *damage);
            }
            Message::Pierced([from, to], damage)
                if prop.part.is_none()
                    && prop.bounds.is_crossed(*from, *to)
                    && self.is_working() =>
            {
                self.logic.struck(&mut self.prop, world, *damage);
            }
            Message::Fire(_, output, activator) => {
                world.fire(prop, output, activator.or(prop.activator));
            }
            Message::Pass(_, activator) => world.fire(prop, "OnPass", *activator),
            Message::Swing(group, swing) if self.is_working() => {
                self.logic.swing(prop, world, *group, *swing);
            }
            _ => {}
        }
    }
}
