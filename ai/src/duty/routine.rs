//! What an NPC does with its time until something happens.

use crate::api::{Event, Routine, SpeedPreset, Waypoint};
use crate::movement::{MoveOverride, PathStatus};
use crate::npc::Npc;

/// A waypoint with no pause is passed within this many metres, without slowing for it.
const PASSING: f32 = 0.6;
/// Seconds that it stands between strolls, and at least that it stands at a waypoint that it cannot
/// reach.
const REST: std::ops::Range<f32> = 1.0..3.0;

impl Npc<'_> {
    pub(super) fn tick_routine(&mut self) {
        let routine = if self.mind.sleep.is_waiting() { &None } else { &self.mind.duty.routine };
        match routine {
            Some(Routine::Patrol(name)) => match self.around.waypoints.get(name) {
                Some(waypoint) => self.patrol(name.clone(), waypoint),
                None => self.mind.duty.set_routine(Some(Routine::Post)),
            },
            Some(Routine::Wander) => self.stroll(),
            _ => {
                self.override_goal(self.home(), SpeedPreset::Walk, Some(self.outlook()));
            }
        }
    }

    fn patrol(&mut self, name: String, waypoint: &Waypoint) {
        let has_stopped = self.override_goal(waypoint.position, SpeedPreset::Walk, waypoint.facing);
        let line = waypoint.position - self.position();
        let is_passing = waypoint.pause <= 0.0
            && line.with_y(0.0).length() < PASSING
            && line.y.abs() < self.body.height;
        if self.mind.duty.pause.is_none() && (has_stopped || is_passing) {
            let is_unreachable = self.path_status() == PathStatus::Unreachable;
            let least = if is_unreachable { REST.start } else { 0.0 };
            self.mind.duty.pause = Some(waypoint.pause.max(least));
            if !is_unreachable {
                self.emit(Event::Reached(name.clone()));
            }
        }
        if self.tick_pause() {
            self.mind.settle_at(self.position(), waypoint.facing.unwrap_or(self.mind.facing));
            let next = waypoint.next.clone().filter(|next| *next != name);
            self.mind.duty.set_routine(Some(next.map_or(Routine::Post, Routine::Patrol)));
        }
    }

    fn stroll(&mut self) {
        let was_overridden =
            self.mind.motor.move_override.replace(MoveOverride::default()).is_some();
        if self.mind.duty.pause.is_none() && (!was_overridden || self.should_rewander()) {
            self.mind.motor.stop();
            self.mind.duty.pause = Some(self.random().between(REST));
        }
        if self.tick_pause()
            && let Some(point) = self.pick_wander_point()
        {
            self.override_goal(point, SpeedPreset::Walk, None);
        }
    }

    /// Counts down any pause. Returns true in the tick that it ends.
    fn tick_pause(&mut self) -> bool {
        let pause = &mut self.mind.duty.pause;
        *pause = pause.map(|left| left - self.around.dt);
        pause.take_if(|left| *left <= 0.0).is_some()
    }
}
