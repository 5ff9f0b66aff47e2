//! Doors, lifts and buttons.

use std::collections::BTreeMap;

use ai::EntityId;
use engine_client::audio::{Kind, Source};
use game_sim::{Cue, Event, Prop, World};
use glam::Vec3;

use super::{Foley, at};

/// In metres.
const RANGE: f32 = 50.0;

/// Those that have set off, each with its offset at the last tick.
#[derive(Default)]
pub struct Machines(BTreeMap<EntityId, Option<Vec3>>);

impl Machines {
    pub fn hear(&mut self, event: &Event, foley: &mut Foley) {
        let Event::Cue { who, cue: Cue::Machine, .. } = event else { return };
        let Some((prop, offset)) = find(*who, foley.world) else { return };
        let name = match prop.class.as_str() {
            "func_button" => "button",
            "func_door" | "func_door_secret" => "door",
            _ => "machine",
        };
        foley.play(name, source(prop, offset, foley));
        if name != "button" {
            self.0.insert(*who, None);
        }
    }

    /// A motor runs for as long as its machine moves.
    pub fn advance(&mut self, foley: &mut Foley) {
        self.0.retain(|id, before| {
            let Some((prop, offset)) = find(*id, foley.world) else { return false };
            let (source, is_moving) = (source(prop, offset, foley), *before != Some(offset));
            if is_moving {
                foley.play("motor", source).kind = Kind::Loop(id.0);
            } else {
                foley.play("machine_stop", source);
            }
            *before = Some(offset);
            is_moving
        });
    }
}

fn find(id: EntityId, world: &World) -> Option<(&Prop, Vec3)> {
    let prop = world.props().find(|it| it.id == id)?;
    Some((prop, *world.offsets().get(prop.part?)?))
}

/// The point of its travel that is nearest to the listener, so that it does not muffle itself or
/// sound from inside the wall that it slides into.
fn source(prop: &Prop, offset: Vec3, foley: &Foley) -> Source {
    let (ears, moved) = (foley.player.eye(), prop.bounds.moved(offset));
    at(ears.clamp(prop.bounds.min.min(moved.min), prop.bounds.max.max(moved.max)), RANGE)
}
