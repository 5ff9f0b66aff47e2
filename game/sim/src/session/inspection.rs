//! Which NPC is being asked about.

use engine_core::physics::Probe;

use super::Session;
use crate::actor::Actor;

/// An NPC is under the crosshair if its chest is within either of these of the line of sight.
const AIM_SLACK_METRES: f32 = 0.9;
const AIM_SLACK_RADIANS: f32 = 0.04;

impl Session {
    /// The NPC of `ai_select`, living or dead.
    pub(crate) fn selected(&self) -> Option<&Actor> {
        self.world()?.actor(self.selected?)
    }

    /// The NPC of `ai_select`, or else the one under the crosshair.
    pub fn inspected(&self) -> Option<&Actor> {
        self.selected().or_else(|| self.aimed_at())
    }

    pub(crate) fn aimed_at(&self) -> Option<&Actor> {
        let world = self.world()?;
        let (eye, view) = self.viewpoint()?;
        let miss = |npc: &Actor| {
            let line = npc.chest() - eye;
            line.angle_between(view.forward())
                / libm::atanf(AIM_SLACK_METRES / line.length()).max(AIM_SLACK_RADIANS)
        };
        let is_in_sight = |npc: &&Actor| {
            [npc.chest(), npc.eye()].iter().any(|at| world.scene().is_clear(eye, *at, Probe::Sight))
        };
        let near = world.actors().filter(|actor| !actor.is_player() && miss(actor) < 1.0);
        near.filter(is_in_sight).min_by(|a, b| miss(a).total_cmp(&miss(b)))
    }
}
