//! Detour's own crowd. The game does not use it: it is what the benchmark compares the NPCs with.

use glam::Vec3;
use recastnavigation_sys::*;

use super::detour::{Detour, floats};
use super::owned::Owned;
use super::{NavError, NavMesh};

/// An agent's radius, in metres.
const RADIUS: f32 = 0.4;
/// An agent this many metres from its goal has arrived.
const ARRIVAL_DISTANCE: f32 = 1.5;
/// Anticipating turns, avoidance, separation, and both kinds of optimising.
const ALL_UPDATES: u8 = 0b11111;

/// Agents that only move, with every feature on.
pub struct DetourCrowd {
    /// It points into the mesh, so it must be dropped first.
    crowd: Owned<dtCrowd>,
    detour: Detour,
    goals: Vec<Vec3>,
}

impl DetourCrowd {
    /// A crowd with an agent at each of `starts`. Its avoidance is Detour's default, or else the cheaper one that Recast's demo calls Medium.
    pub fn new(mesh: &NavMesh, starts: &[Vec3], is_medium: bool) -> Result<Self, NavError> {
        let detour = Detour::new(mesh)?;
        // SAFETY: the mesh outlives the crowd, Detour copies the parameters, and zero is valid for those not given.
        unsafe {
            let crowd = Owned::new(dtAllocCrowd(), dtFreeCrowd)?;
            if !(*crowd.get()).init(starts.len() as i32, RADIUS, detour.mesh.get()) {
                return Err(NavError::Failed("the crowd"));
            }
            if is_medium {
                let default = *(*crowd.get()).getObstacleAvoidanceParams(0);
                let medium = dtObstacleAvoidanceParams {
                    velBias: 0.5,
                    adaptiveDivs: 5,
                    adaptiveRings: 2,
                    adaptiveDepth: 2,
                    ..default
                };
                (*crowd.get()).setObstacleAvoidanceParams(0, &medium);
            }
            let agent = dtCrowdAgentParams {
                radius: RADIUS,
                height: 1.72,
                maxAcceleration: 8.0,
                maxSpeed: 3.5,
                collisionQueryRange: 12.0 * RADIUS,
                pathOptimizationRange: 30.0 * RADIUS,
                separationWeight: 2.0,
                updateFlags: ALL_UPDATES,
                ..std::mem::zeroed()
            };
            for start in starts.iter() {
                (*crowd.get()).addAgent(floats(start), &agent);
            }
            Ok(Self { crowd, detour, goals: starts.to_vec() })
        }
    }

    /// Sends each agent that has arrived to the next of `goals`. Returns their mean speed, in m/s.
    pub fn dispatch(&mut self, mut goals: impl FnMut() -> Vec3) -> f32 {
        let mut speeds = 0.0;
        for (goal, index) in self.goals.iter_mut().zip(0..) {
            // SAFETY: the crowd has room for one agent for each goal, and Detour checks the reference.
            unsafe {
                let agent = &*(*self.crowd.get()).getAgent(index);
                speeds += Vec3::from(agent.vel).length();
                let has_arrived = Vec3::from(agent.npos).distance(*goal) < ARRIVAL_DISTANCE;
                if has_arrived && let Some(place) = self.detour.locate(goals()) {
                    (*self.crowd.get()).requestMoveTarget(
                        index,
                        place.polygon,
                        floats(&place.point),
                    );
                    *goal = place.point;
                }
            }
        }
        speeds / self.goals.len() as f32
    }

    /// `dtCrowd::update`.
    pub fn update(&mut self, seconds: f32) {
        // SAFETY: the crowd is initialised, and takes null for no debugging.
        unsafe { (*self.crowd.get()).update(seconds, std::ptr::null_mut()) }
    }
}
