//! Which NPC is being asked about.

use engine_core::physics::Probe;

use super::Session;
use crate::actor::Actor;

/// An NPC is under the crosshair if its chest is within this many metres of the line, or this many radians.
const AIM_SLACK: (f32, f32) = (0.9, 0.04);

impl Session {
    /// The NPC of `ai_select`, living or dead.
    pub(crate) fn selected(&self) -> Option<&Actor> {
        self.world()?.actor(self.selected?)
    }

    /// That, or else the one under the crosshair.
    pub fn inspected(&self) -> Option<&Actor> {
        self.selected().or_else(|| self.aimed_at())
    }

    pub(crate) fn aimed_at(&self) -> Option<&Actor> {
        let (world, (eye, view)) = self.world().zip(self.viewpoint())?;
        let miss = |it: &Actor| {
            let line = it.chest() - eye;
            line.angle_between(view.forward())
                / (AIM_SLACK.0 / line.length()).atan().max(AIM_SLACK.1)
        };
        let is_in_sight = |it: &&Actor| {
            [it.chest(), it.eye()].iter().any(|at| world.scene().is_clear(eye, *at, Probe::Sight))
        };
        let near = world.actors().filter(|it| !it.is_player() && miss(it) < 1.0);
        near.filter(is_in_sight).min_by(|a, b| miss(a).total_cmp(&miss(b)))
    }
}
