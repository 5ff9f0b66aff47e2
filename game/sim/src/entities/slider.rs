//! Brushes that go out to one place, wait, and come back: the motion of doors, lifts and buttons.

use engine_core::Problem;
use engine_core::units::{Angles, UNITS_PER_METRE};
use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::{Key, Keys, Prop};
use crate::{Cue, Event, TICK, World};

pub const DIRECTION: Key =
    Key { name: "angle", default: "0", help: "the way that it moves; -1 is up and -2 is down" };

pub const LIP: Key = Key { name: "lip", default: "8", help: "units left showing when it is open" };

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
enum Phase {
    #[default]
    Home,
    Leaving,
    /// With the seconds left to wait.
    Out(f32),
    Returning,
}

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Slider {
    /// Offsets from where the map has it, in metres.
    home: Vec3,
    out: Vec3,
    /// In m/s.
    speed: f32,
    /// Seconds that it stays out; `None` is for good.
    wait: Option<f32>,
    phase: Phase,
}

impl Slider {
    /// `speed` is in map units a second, and a negative `wait` is for good.
    pub fn new(
        world: &mut World,
        keys: &Keys,
        [home, out]: [Vec3; 2],
        speed: f32,
        wait: f32,
    ) -> Self {
        if let Some(model) = keys.brushes {
            world.state.offsets[model] = home;
        }
        let wait = (wait >= 0.0).then_some(wait);
        Self { home, out, speed: speed / UNITS_PER_METRE, wait, phase: Phase::Home }
    }

    /// The offset that moves brushes along their `angle` by their own length, less `lip`.
    pub fn own_length(keys: &Keys) -> Result<Vec3, Problem> {
        let direction = match keys.number(DIRECTION)? {
            -1.0 => Vec3::Y,
            -2.0 => Vec3::NEG_Y,
            yaw => Angles::from_degrees(0.0, yaw).forward(),
        };
        Ok(direction * (direction.abs().dot(keys.bounds.size()) - keys.metres(LIP)?))
    }

    /// Sends it out, or keeps it there. True if it was not already out or on its way.
    pub fn activate(&mut self, prop: &Prop, world: &mut World) -> bool {
        let starts = matches!(self.phase, Phase::Home | Phase::Returning);
        if starts {
            self.set_off(Phase::Leaving, prop, world);
        } else if let (Phase::Out(left), Some(wait)) = (&mut self.phase, self.wait) {
            *left = wait;
        }
        starts
    }

    pub fn tick(&mut self, prop: &Prop, world: &mut World) {
        let Some(model) = prop.brushes else { return };
        let (end, arrived) = match self.phase {
            Phase::Leaving => (self.out, Phase::Out(self.wait.unwrap_or_default())),
            Phase::Returning => (self.home, Phase::Home),
            Phase::Out(left) if self.wait.is_some() && left <= 0.0 => {
                return self.set_off(Phase::Returning, prop, world);
            }
            Phase::Out(left) => return self.phase = Phase::Out((left - TICK).max(0.0)),
            Phase::Home => return,
        };
        let next = world.state.offsets[model].move_towards(end, self.speed * TICK);
        if !world.move_brushes(model, next) {
            // Somebody would be crushed. On the way out, it waits for them to move.
            self.phase = Phase::Leaving;
        } else if next == end {
            self.phase = arrived;
        }
    }

    fn set_off(&mut self, phase: Phase, prop: &Prop, world: &mut World) {
        self.phase = phase;
        world.events.push(Event::Cue { who: prop.id, cue: Cue::Machine, at: prop.bounds.centre() });
    }
}
