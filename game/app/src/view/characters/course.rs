//! Keeping a joint from jumping, when the rules for the feet change their minds.

use glam::Vec3;

use super::footing::Standing;

/// A tick puts a knee or an ankle no more than this many metres from where its own speed would have, and that many more
/// for each m/s of the body's.
const MAX_SWERVE: [f32; 2] = [0.035, 0.006];

/// A joint that has fallen behind keeps this share of its lag for another tick, and that share of its growth.
const LAG: [f32; 2] = [0.82, 0.1];

/// Where a joint was to go, and where it went, in the world at the last two ticks. The older is first.
#[derive(Default)]
pub struct Course {
    goals: [Option<Vec3>; 2],
    places: [Vec3; 2],
}

impl Course {
    /// Takes the jerk out of where it is to go, in the model's space. What it falls behind by, it makes up gently.
    pub fn smoothed(&mut self, goal: Vec3, body: &Standing) -> Vec3 {
        let goal = body.placement.point(goal);
        let goals = self.goals.map(|was| Some(was? + body.carried));
        self.places = self.places.map(|was| was + body.carried);
        self.goals = [goals[1], Some(goal)];
        let [Some(older), Some(old)] = goals else { return body.placement.local_point(goal) };
        let lags = [self.places[0] - older, self.places[1] - old];
        let wanted = goal + lags[1] * LAG[0] + (lags[1] - lags[0]) * LAG[1];
        let limit = MAX_SWERVE[0] + MAX_SWERVE[1] * body.velocity.length();
        // A step round on the spot is a quick one.
        let limit = if body.is_still && body.is_turning { 3.0 * limit } else { limit };
        body.placement
            .local_point((2.0 * self.places[1] - self.places[0]).move_towards(wanted, limit))
    }

    pub fn note(&mut self, at: Vec3, body: &Standing) {
        self.places = [self.places[1], body.placement.point(at)];
    }
}
