//! Getting on a lift, riding it and getting off.

use ai::EntityId;
use engine_core::physics::STEP_HEIGHT;
use glam::{Quat, Vec3, Vec3Swizzles};

use super::World;
use crate::actor::{Actor, ActorCommand};

/// In m/s.
const BOARDING_SPEED: f32 = 3.0;
/// It slows within this many metres of where it is to stand.
const STANDING_ROOM: f32 = 0.6;
/// A rider this near to the middle of the deck, in metres, is ready to go.
const READY: f32 = 0.9;

/// A lift waits for a companion who is within this many metres.
const WORTH_WAITING: f32 = 10.0;

/// What a rider does next.
struct Step {
    /// Level, and shorter than 1 when it is nearly where it should stand.
    heading: Vec3,
    /// The lift's gate, if the lift should be up.
    calls: Option<usize>,
}

impl World {
    /// Adds to a command the movement of its ride, if it has one, and calls the lift.
    pub(super) fn ride(&mut self, id: EntityId, command: &mut ActorCommand) {
        let step =
            command.ride.and_then(|ends| self.riding_step(self.state.actors.get(&id)?, ends));
        self.state.actors.get_mut(&id).into_iter().for_each(|it| it.is_riding = step.is_some());
        if self.player_ids.contains(&id) {
            self.note_landing(id);
        }
        if let Some(Step { heading, calls }) = step {
            command.movement += heading * BOARDING_SPEED;
            self.state.called_lifts.extend(calls);
        }
    }

    /// Whether a rider has called the lift with this gate since it last asked.
    pub fn take_lift_call(&mut self, gate: usize) -> bool {
        self.state.called_lifts.remove(&gate)
    }

    /// Whether a player is on a lift that a companion is coming to get on.
    pub fn is_companion_boarding(&self, part: Option<usize>) -> bool {
        let is_coming = |player: &Actor, npc: &Actor| {
            let line = npc.feet - player.feet;
            npc.ground != part
                && line.length() < WORTH_WAITING
                && line.y.abs() < 1.0
                && npc.revival.is_none()
        };
        let mut aboard =
            self.players().filter(|it| it.ground == part && !self.has_posted_companions(it));
        aboard.any(|player| {
            self.awake().any(|npc| is_coming(player, npc) && self.is_companion_of(player, npc))
        })
    }

    fn note_landing(&mut self, id: EntityId) {
        let Some(player) = self.state.actors.get(&id) else { return };
        let gate = self
            .props()
            .find(|it| player.ground.is_some_and(|part| it.part == Some(part)))
            .and_then(|it| it.gate);
        let rides = self
            .level
            .nav_mesh()
            .filter(|_| gate.is_some())
            .map(|it| it.rides().to_vec())
            .unwrap_or_default();
        let ends = rides.iter().filter(|it| Some(it.gate) == gate).flat_map(|it| it.ends);
        let climb = |it: &Vec3| (it.y - player.feet.y).abs();
        let landing = ends
            .max_by(|a, b| climb(a).total_cmp(&climb(b)))
            .map(|it| player.bound_for.unwrap_or(it));
        self.state.actors.get_mut(&id).into_iter().for_each(|it| it.bound_for = landing);
    }

    /// It depends only on where the rider and the lift are, so a rider that is jostled recovers.
    fn riding_step(&self, rider: &Actor, [from, to]: [Vec3; 2]) -> Option<Step> {
        let gate = self.navigators.get(rider.standing)?.ride(from, to)?.gate;
        let lift = self.props().find(|prop| prop.gate == Some(gate))?;
        let space = self.space_of(lift);
        let (deck, feet) = (space.centre().with_y(space.max.y), rider.feet);
        let is_level = |a: Vec3, b: Vec3| (a.y - b.y).abs() < STEP_HEIGHT;
        let off_centre = (feet - deck).with_y(0.0);
        let is_over_deck = off_centre
            .xz()
            .abs()
            .cmplt(space.size().xz() / 2.0 - rider.standing.radius / 2.0)
            .all();

        let is_aboard = rider.ground == lift.part && is_over_deck && off_centre.length() < READY;
        // The lift is stepped off when it has all but stopped.
        let has_arrived = is_level(feet, to)
            && (rider.ground != lift.part
                || (space.max.y - lift.bounds.max.y).abs() < 0.05
                || to.y < from.y);
        let goal = if has_arrived {
            to
        } else if is_level(feet, deck) {
            // Each NPC has its own side of the deck, and leaves the middle to a player.
            let spare = space.size().xz().min_element() / 2.0 - rider.standing.radius;
            let aside = Quat::from_rotation_y(rider.id.0 as f32 * 2.4)
                * Vec3::X
                * spare.clamp(0.0, READY - 0.15);
            deck + aside * f32::from(!rider.is_player())
        } else {
            from
        };
        // A call from above must not bring back someone who has ridden down.
        let is_taken = || !is_level(deck, from) && self.awake().any(|it| it.ground == lift.part);
        let wants_it_up = match to.y > from.y {
            true => is_aboard || rider.ground == lift.part && !is_level(feet, from),
            false => is_level(feet, from) && !is_aboard && !is_taken(),
        };
        let room = if has_arrived { 0.1 } else { STANDING_ROOM };
        Some(Step {
            heading: ((goal - feet).with_y(0.0) / room).clamp_length_max(1.0),
            calls: wants_it_up.then_some(gate),
        })
    }
}
