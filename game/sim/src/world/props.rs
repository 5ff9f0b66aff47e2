//! Running map logic, and moving brushes with whoever is on or against them.

use engine_core::physics::Probe;
use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::scene;
use crate::entities::{Keys, Logic, Running, TARGET, TARGETNAME};
use crate::{Prop, World};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Message {
    /// For every prop with this name.
    Trigger(String),
    /// For the prop that has this brush model.
    Shot(usize),
}

impl World {
    pub(crate) fn add_prop(&mut self, keys: &Keys, logic: impl Logic + 'static) -> &mut Prop {
        assert!(keys.class.restore.is_some(), "{} needs a `restore`, for saves", keys.class.name);
        let prop = Prop {
            id: self.next_id(),
            name: keys.word(TARGETNAME),
            bounds: keys.bounds,
            brushes: keys.brushes,
            target: keys.word(TARGET),
            ..Prop::default()
        };
        &mut self
            .state
            .props
            .push_mut(Running { class: keys.class, prop, logic: Box::new(logic) })
            .prop
    }

    pub(crate) fn fire_target(&mut self, prop: &Prop) {
        self.state.messages.extend(prop.target.clone().map(Message::Trigger));
        self.queue_wires(&prop.wires);
    }

    /// Opens or closes the NPCs' route through a brush model.
    pub(crate) fn set_gate(&mut self, model: usize, open: bool) {
        let gate = model - 1;
        if open {
            self.state.closed_gates.remove(&gate);
        } else {
            self.state.closed_gates.insert(gate);
        }
        if let Some(navigator) = &mut self.navigator {
            navigator.set_gate(gate, open);
        }
    }

    /// Moves a brush model to `offset`, carrying riders and pushing whoever is in the way. False,
    /// with nothing moved, if that would crush someone.
    pub(crate) fn move_brushes(&mut self, model: usize, offset: Vec3) -> bool {
        let before = std::mem::replace(&mut self.state.offsets[model], offset);
        let (shift, scene) = (offset - before, scene(&self.level, &self.state.offsets));
        let solids = &self.level.models[model].solids;
        let mut moved = Vec::new();
        for actor in self.state.actors.values() {
            let is_rider = actor.ground == Some(model);
            let is_struck = solids.overlaps(actor.bounds().moved(-offset), Probe::Movement);
            if !is_rider && !is_struck || actor.is_player() && self.state.rules.noclip {
                continue;
            }
            if !scene.overlaps(actor.bounds().moved(shift), Probe::Movement) {
                moved.push(actor.id);
            } else if is_struck && !solids.overlaps(actor.bounds().moved(-before), Probe::Movement)
            {
                self.state.offsets[model] = before;
                return false;
            }
        }
        for actor in self.state.actors.values_mut().filter(|actor| moved.contains(&actor.id)) {
            actor.feet += shift;
        }
        true
    }

    pub(super) fn run_props(&mut self) {
        let messages = std::mem::take(&mut self.state.messages);
        let mut props = std::mem::take(&mut self.state.props);
        for Running { prop, logic, .. } in &mut props {
            if messages
                .iter()
                .any(|it| matches!(it, Message::Trigger(name) if prop.name.as_ref() == Some(name)))
            {
                logic.trigger(prop, self);
            }
            if prop.brushes.is_some_and(|model| messages.contains(&Message::Shot(model))) {
                logic.shot(prop, self);
            }
            logic.tick(prop, self);
        }
        props.retain(|it| !it.prop.is_spent);
        // Logic may have added props of its own.
        props.append(&mut self.state.props);
        self.state.props = props;
    }
}
