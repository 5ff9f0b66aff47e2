//! Running the entities that are not actors.

use std::collections::BTreeMap;

use ai::{Damage, EntityId};
use engine_core::{Bounds, Problem, Volume};
use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::brushes::GONE;
use super::classes::routes::CORNER;
use super::logic::PropEntity;
use super::{Affordance, Call, Logic, State, Swing, World, connections, spawn};
use crate::actor::Actor;
use crate::entity::{Form, Keys, MESSAGE, ORIGIN, Prop, START_DISABLED, TARGETNAME};

/// A message for a prop. It waits for the next tick, in case the prop's logic is running.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Message {
    Trigger(EntityId),
    /// Damage to the prop that has this part of the scene.
    Struck(usize, Damage),
    /// A player's bullet flew between these points. It strikes any prop on the way that is not
    /// solid.
    Pierced([Vec3; 2], Damage),
    /// The prop is to fire this output, with this activator or else its own.
    Fire(EntityId, String, Option<EntityId>),
    /// This actor, or a train, has reached the corner of this name.
    Pass(String, Option<EntityId>),
    /// An instruction to the members of this group.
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
    /// The prop that this message is for; `None` if it is for every prop.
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
        let shape = Vec::from_iter(keys.shapes.iter().map(Volume::of));
        let prop = Prop {
            shape: if matches!(&shape[..], [brush] if brush.is_box()) { Vec::new() } else { shape },
            id: spawn::next_id(&mut self.state),
            name: keys.word(TARGETNAME).unwrap_or_else(|| spawn::unique_name(self, keys.name)),
            class: keys.name.to_owned(),
            part: keys.brushes,
            gate: keys.gate,
            connections: connections::read(&self.level, &mut self.warnings, keys),
            message: if has(MESSAGE.name) { keys.text(MESSAGE) } else { None },
            bounds,
            is_disabled,
            ..Prop::default()
        };
        if matches!(keys.class.form, Form::Hazard) {
            self.set_gate(keys.gate, is_disabled);
        }
        let entity = PropEntity { class: keys.class.name.to_owned(), prop, logic: Box::new(logic) };
        Ok(&mut self.state.props.push_mut(entity).prop)
    }

    /// Each working prop that a player could do something with.
    pub fn affordances(&self, player: &Actor) -> Vec<(&Prop, Affordance)> {
        let working = self.state.props.iter().filter(|entity| entity.is_working());
        working
            .filter_map(|entity| {
                Some((&entity.prop, entity.logic.affordance(&entity.prop, self, player)?))
            })
            .collect()
    }

    /// The box round a prop, where it now is.
    pub fn space_of(&self, prop: &Prop) -> Bounds {
        match prop.part {
            Some(part) if self.state.rotations.contains_key(&part) => Bounds::around(
                prop.bounds.corners().map(|corner| self.placement(part).point(corner)),
            ),
            part => prop.bounds.moved(part.map_or(Vec3::ZERO, |part| self.state.offsets[part])),
        }
    }

    /// The first of `actors` that touches `space`.
    pub fn toucher<'a>(
        &self,
        mut actors: impl Iterator<Item = &'a Actor>,
        space: Bounds,
    ) -> Option<EntityId> {
        actors.find(|actor| actor.bounds().touches(space)).map(|actor| actor.id)
    }

    /// Reports that a patrol or a train has reached the `path_corner` of this name.
    pub fn pass_corner(&mut self, name: &str, activator: Option<EntityId>) {
        self.state.messages.push(Message::Pass(name.to_owned(), activator));
    }

    /// Has every prop hear, in the next tick, that a group is to move together, as the leaves of a double door do.
    pub fn swing(&mut self, group: usize, swing: Swing) {
        let message = Message::Swing(group, swing);
        // Every member of a group may say the same thing in one tick.
        let is_same_group =
            |queued: &&Message| matches!(queued, Message::Swing(other, _) if *other == group);
        if self.state.messages.iter().rfind(is_same_group) != Some(&message) {
            self.state.messages.push(message);
        }
    }

    /// The prop with this id. A prop cannot find itself while its own logic runs.
    pub fn prop(&self, id: EntityId) -> Option<&Prop> {
        Some(&self.state.props[prop_index(&self.state, id)?].prop).filter(|prop| !prop.is_spent)
    }
}

pub(super) fn fire_later(
    state: &mut State,
    prop: EntityId,
    output: &str,
    activator: Option<EntityId>,
) {
    state.messages.push(Message::Fire(prop, output.to_owned(), activator));
}

/// Gives each prop its messages, and then its tick.
pub(super) fn run(world: &mut World) {
    let mut messages = BTreeMap::<_, Vec<_>>::new();
    for message in world.state.messages.drain(..) {
        messages.entry(message.addressee()).or_default().push(message);
    }
    let general = messages.remove(&None).unwrap_or_default();
    with_props(world, 0..world.state.props.len(), |world, entity| {
        for message in &general {
            entity.receive(message, world);
        }
        if !messages.is_empty() {
            for address in entity.addresses() {
                for message in messages.remove(&Some(address)).unwrap_or_default() {
                    entity.receive(&message, world);
                }
            }
        }
        if entity.is_working() {
            entity.logic.tick(&mut entity.prop, world);
        }
    });
}

pub(super) fn give_input(world: &mut World, id: EntityId, call: &Call) {
    if let Some(index) = prop_index(&world.state, id) {
        with_props(world, index..index + 1, |world, entity| entity.input(call, world));
    }
}

pub(super) fn prop_index(state: &State, id: EntityId) -> Option<usize> {
    state.props.binary_search_by_key(&id, |entity| entity.prop.id).ok()
}

/// Visits some props, and then clears away those of them that are spent.
fn with_props(
    world: &mut World,
    range: std::ops::Range<usize>,
    mut visit: impl FnMut(&mut World, &mut PropEntity),
) {
    world.busy_props += 1;
    for index in range.clone() {
        // A prop is taken out while it runs, so that its logic can change both it and the world.
        let prop = Prop { id: world.state.props[index].prop.id, is_spent: true, ..Prop::default() };
        let stand_in = PropEntity { class: String::new(), prop, logic: Box::new(()) };
        let mut entity = std::mem::replace(&mut world.state.props[index], stand_in);
        visit(world, &mut entity);
        world.state.props[index] = entity;
    }
    world.busy_props -= 1;
    // Logic may send another prop an input, and the one that sent it must keep its place.
    if world.busy_props > 0 {
        return;
    }
    for PropEntity { prop, .. } in
        Vec::from_iter(world.state.props.extract_if(range, |entity| entity.prop.is_spent))
    {
        world.ai.remove(prop.id);
        world.set_gate(prop.gate, true);
        if let Some(part) = prop.part {
            world.state.offsets[part] = GONE;
            world.state.rotations.remove(&part);
        }
    }
}

impl PropEntity {
    pub(super) fn is_working(&self) -> bool {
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
            "Enable" | "Disable" => {
                self.prop.is_disabled = call.input == "Disable";
                if world
                    .level
                    .content
                    .class(&self.prop.class)
                    .is_some_and(|class| matches!(class.form, Form::Hazard))
                {
                    world.set_gate(self.prop.gate, self.prop.is_disabled);
                }
            }
            _ if self.is_working() => self.logic.input(&mut self.prop, world, call),
            _ => {}
        }
    }

    /// Handles a message that is for this prop, or for every prop.
    fn receive(&mut self, message: &Message, world: &mut World) {
        let prop = &self.prop;
        match message {
            Message::Trigger(_) => {
                self.input(&Call::trigger(None), world);
            }
            Message::Struck(_, damage) if self.is_working() => {
                self.logic.struck(&mut self.prop, world, *damage);
            }
            Message::Pierced([from, to], damage)
                if prop.part.is_none() && prop.is_crossed(*from, *to) && self.is_working() =>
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
