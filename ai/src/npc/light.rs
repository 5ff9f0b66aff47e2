//! Torches, switches and shadows.

use glam::Vec3;

use super::handle::Npc;
use crate::api::{Action, EntityId};
use crate::perception::{Alertness, DIM, Evidence};

/// Seconds that a torch stays on after it was last needed.
const TORCH_DURATION: f64 = 4.0;
/// It lights its torch for darkness this many metres ahead.
const LOOK_AHEAD: f32 = 5.0;
/// It can press a switch within this many metres of its eyes.
const REACH: f32 = 2.0;

impl Npc<'_> {
    /// How much light there is on one who stands at `feet`, from 0 to 1, torches aside. It casts many rays.
    pub fn light_at(&self, feet: Vec3) -> f32 {
        self.around.host.light(feet + Vec3::Y)
    }

    /// The darkest of a few places within a straight walk of `reach` metres from `feet`; that itself, if it is dark.
    pub fn shadow_near(&self, feet: Vec3, reach: f32) -> Vec3 {
        let light = self.light_at(feet);
        if light < DIM {
            return feet;
        }
        let ways = (0..8_u8)
            .map(|eighth| Vec3::X.rotate_y(f32::from(eighth) * std::f32::consts::FRAC_PI_4));
        let places = ways.filter_map(|way| self.straight_walk(feet, feet + way * reach));
        let darkest =
            places.map(|place| (place, self.light_at(place))).min_by(|a, b| a.1.total_cmp(&b.1));
        darkest
            .filter(|(_, other)| *other < light.min(crate::WELL_LIT) - 0.05)
            .map_or(feet, |(place, _)| place)
    }

    /// The switch of a lamp that it has seen go out, and where that is. It is given once.
    pub fn take_switch(&mut self) -> Option<(EntityId, Vec3)> {
        self.mind.memory.switch.take()
    }

    /// Presses such a switch. False if it is out of reach.
    pub fn press(&mut self, (switch, position): (EntityId, Vec3)) -> bool {
        let is_in_reach = position.distance(self.body.eye()) < REACH;
        if is_in_reach {
            self.request(Action::Relight(switch));
        }
        is_in_reach
    }

    /// Takes in a lamp that has gone out in this tick, unless it has worse to think about.
    pub(crate) fn notice_outages(&mut self) {
        let is_noticed = |outage: &&_| {
            self.mind.is_attentive() && self.threats().is_empty() && self.observer().notices(outage)
        };
        if let Some(outage) = self.around.outages.iter().find(is_noticed) {
            self.mind.memory.hear(
                outage.floor,
                if outage.is_broken { Evidence::BrokenLamp } else { Evidence::Outage },
            );
            self.mind.memory.switch = outage.switch;
        }
    }

    /// Lights its torch if it needs to. It is called on each sense pass.
    pub(crate) fn tend_torch(&mut self) {
        let is_uneasy = self.alertness() > Alertness::Calm;
        if self.definition().torch < if is_uneasy { 1.0 } else { 2.0 }
            || self.mind.torch_until > self.now() + 1.0
        {
            return;
        }
        let is_dark_ahead = || {
            let (eye, host) = (self.body.eye(), self.around.host);
            let ahead = eye + self.body.look * LOOK_AHEAD;
            host.light(ahead) < DIM && host.is_sight_clear(eye, ahead)
        };
        let sees_threat = self.best_threat().is_some_and(|threat| threat.is_currently_visible);
        if self.body.light < DIM || !sees_threat && is_dark_ahead() {
            self.mind.torch_until = self.now() + TORCH_DURATION;
        }
    }
}
