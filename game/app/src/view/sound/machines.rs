//! Doors, lifts and buttons.

use std::collections::BTreeMap;

use ai::EntityId;
use engine_client::audio::{Kind, Source};
use game_sim::{Cue, Event, Prop, World};
use glam::Mat4;

use super::{SoundQueue, at};

/// In metres.
const RANGE: f32 = 50.0;

/// The machines that have set off, each with its place at the last tick.
#[derive(Default)]
pub struct Machines(BTreeMap<EntityId, Option<Mat4>>);

impl Machines {
    pub fn hear(&mut self, event: &Event, queue: &mut SoundQueue) {
        let Event::Cue { who, cue: Cue::Machine, .. } = event else { return };
        let Some((prop, _)) = find(*who, queue.world) else { return };
        let name = match prop.class.as_str() {
            "func_button" => "button",
            "func_door" | "func_door_rotating" | "func_door_secret" => "door",
            _ => "machine",
        };
        queue.play(name, source(prop, queue));
        if name != "button" {
            self.0.insert(*who, None);
        }
    }

    /// A motor runs for as long as its machine moves.
    pub fn advance(&mut self, queue: &mut SoundQueue) {
        self.0.retain(|id, before| {
            let Some((prop, place)) = find(*id, queue.world) else { return false };
            let source = source(prop, queue);
            let is_moving = *before != Some(place);
            if is_moving {
                queue.play("motor", source).kind = Kind::Loop(id.0);
            } else {
                queue.play("machine_stop", source);
            }
            *before = Some(place);
            is_moving
        });
    }
}

fn find(id: EntityId, world: &World) -> Option<(&Prop, Mat4)> {
    let prop = world.props().find(|prop| prop.id == id)?;
    Some((prop, world.placement(prop.part?).matrix()))
}

/// The point of its travel that is nearest to the listener, so that it does not muffle itself or
/// sound from inside the wall that it slides into.
fn source(prop: &Prop, queue: &SoundQueue) -> Source {
    let ears = queue.player.eye();
    let moved = queue.world.space_of(prop);
    at(ears.clamp(prop.bounds.min.min(moved.min), prop.bounds.max.max(moved.max)), RANGE)
}
