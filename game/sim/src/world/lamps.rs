//! Lamps that go out, flicker and break.

use ai::{Damage, EntityId, Outage, Random};
use engine_core::physics::Probe;
use engine_core::text;
use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::props::Message;
use super::{Call, Logic, World};
use crate::entity::{Connection, Look, Prop};
use crate::time::TICK_RATE;

/// The inputs that can turn a lamp on, or pass that on.
const TURNING_ON: [&str; 3] = ["TurnOn", "Toggle", "Trigger"];
/// A switch is looked for through this many relays and the like.
const MAX_RELAYS: usize = 4;

/// Lamps that are as bright as one another.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct LampGroup {
    /// Their name, if others of that name and style may join them.
    pub name: Option<String>,
    pub style: u8,
    pub is_on: bool,
    /// While they are out, what would turn them on.
    pub switch: Option<EntityId>,
}

impl LampGroup {
    /// The styles have Quake's numbers. They change ten times a second.
    pub fn level(&self, tick: u64) -> f32 {
        let step = tick * 10 / u64::from(TICK_RATE);
        let chance = |steps: u64| Random::new(step / steps, self.style.into()).between(0.0..1.0);
        let wave = |period: u64| (2.0 * (step % period) as f32 / period as f32 - 1.0).abs();
        match self.style {
            _ if !self.is_on => 0.0,
            1 | 6 => 0.8 + 0.4 * chance(1),
            3 | 7 | 8 => 0.5 + 0.35 * chance(3) + 0.25 * chance(1),
            2 => 1.6 * wave(50),
            5 => 0.6 + 0.7 * wave(32),
            11 => 0.2 + 1.1 * wave(36),
            4 => f32::from(wave(2) > 0.5),
            9 => f32::from(wave(16) > 0.5),
            10 => f32::from(chance(1) > 0.3 || chance(7) > 0.6),
            _ => 1.0,
        }
    }
}

/// The logic of a lamp that has a name or a fitting.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct SwitchedLamp {
    /// Its index in the state's groups.
    pub group: usize,
    pub is_on: bool,
    pub is_broken: bool,
}

impl SwitchedLamp {
    fn set(&mut self, is_on: bool, prop: &Prop, world: &mut World) {
        let was_on = std::mem::replace(&mut self.is_on, is_on && !self.is_broken);
        let has_gone_out = was_on && !self.is_on;
        let position = prop.bounds.centre();
        let switch = if has_gone_out && !self.is_broken {
            find_switch(world, &prop.name, position)
        } else {
            None
        };
        if let Some(group) =
            world.state.lamp_groups.get_mut(self.group).filter(|_| was_on != self.is_on)
        {
            group.is_on = self.is_on;
            group.switch = switch.map(|(id, _)| id);
        }
        if has_gone_out && world.state.lighting.is_for_stealth {
            let below = world.scene().ray(
                position - Vec3::Y * 0.3,
                position - Vec3::Y * 20.0,
                Probe::Movement,
            );
            let floor = below.map_or(position, |hit| hit.point);
            world.ai.show_outage(Outage { position, floor, is_broken: self.is_broken, switch });
        }
    }

    fn shatter(&mut self, prop: &Prop, world: &mut World, by: Option<EntityId>) {
        if !std::mem::replace(&mut self.is_broken, true) {
            self.set(false, prop, world);
            world.fire(prop, "OnBreak", by);
        }
    }
}

impl Logic for SwitchedLamp {
    fn input(&mut self, prop: &mut Prop, world: &mut World, call: &Call) {
        match call.input {
            "Break" => self.shatter(prop, world, call.activator),
            "TurnOn" => self.set(true, prop, world),
            "TurnOff" => self.set(false, prop, world),
            _ => self.set(!self.is_on, prop, world),
        }
    }

    fn struck(&mut self, prop: &mut Prop, world: &mut World, damage: Damage) {
        if matches!(prop.look, Some(Look::Fitting(..))) {
            self.shatter(prop, world, damage.attacker);
        }
    }
}

/// The nearest thing that can be pressed and whose outputs lead to a lamp.
fn find_switch(world: &World, lamp: &str, position: Vec3) -> Option<(EntityId, Vec3)> {
    let mut names = vec![lamp];
    for _ in 0..=MAX_RELAYS {
        let leads_on = |connection: &Connection| {
            TURNING_ON.contains(&connection.input.as_str())
                && names.iter().any(|name| text::matches(&connection.name, name))
        };
        let senders = Vec::from_iter(
            world.props().filter(|prop| !prop.is_disabled && prop.connections.iter().any(leads_on)),
        );
        let switches = senders
            .iter()
            .filter(|prop| world.level.content.outputs_of(&prop.class).contains(&"OnPressed"));
        let places = switches.map(|prop| (prop.id, prop.bounds.centre()));
        if let Some(nearest) =
            places.min_by(|a, b| a.1.distance(position).total_cmp(&b.1.distance(position)))
        {
            return Some(nearest);
        }
        names = senders.iter().map(|prop| prop.name.as_str()).collect();
    }
    None
}

/// Presses a switch for an NPC, unless somebody has been quicker.
pub(super) fn relight(world: &mut World, switch: EntityId) {
    let groups = world.state.lamp_groups.iter_mut();
    if groups.filter_map(|group| group.switch.take_if(|its| *its == switch)).count() > 0 {
        world.state.messages.push(Message::Trigger(switch));
    }
}
