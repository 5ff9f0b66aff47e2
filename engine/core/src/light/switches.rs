//! The parts of a level's light that change as it is played.

use serde::{Deserialize, Serialize};

/// Names the light that one [group](super::Lamp::group) of lamps gives, either through one door or through none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Switch {
    /// The lamps' group.
    pub group: usize,
    /// The door's set of brushes.
    pub door: Option<usize>,
}

/// How things stand at one moment. By default every lamp is on, and every door is shut.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct LightLevels {
    /// How bright each group of lamps is: 0 is off, and 1 is usual.
    pub groups: Vec<f32>,
    /// How far open each set of brushes is, from 0 to 1.
    pub doors: Vec<f32>,
}

impl LightLevels {
    /// The brightness of a group.
    pub fn of_group(&self, group: usize) -> f32 {
        self.groups.get(group).copied().unwrap_or(1.0)
    }

    /// The share of that light that there is.
    pub fn of(&self, Switch { group, door }: Switch) -> f32 {
        self.of_group(group) * door.map_or(1.0, |door| self.doors.get(door).copied().unwrap_or(0.0))
    }
}
