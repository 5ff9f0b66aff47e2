//! Getting on a lift, riding it and getting off.

use ai::EntityId;
use engine_core::Bounds;
use engine_core::physics::STEP_HEIGHT;
use glam::{Quat, Vec3, Vec3Swizzles};

use super::{World, companions};
use crate::actor::{Actor, ActorCommand, Button};
use crate::entity::Prop;

/// How fast a rider walks on and off a lift, in m/s.
const BOARDING_SPEED: f32 = 3.0;
/// A rider slows within this many metres of where it is to stand.
const STANDING_ROOM: f32 = 0.6;
/// A rider this near to the middle of the deck, in metres, is ready to go.
const READY_RADIUS: f32 = 0.9;

/// A lift waits for a companion who is within this many metres.
const MAX_WAIT_DISTANCE: f32 = 10.0;

/// What a rider does next.
struct Step {
    /// The level direction to walk in. It is shorter than 1 near the goal.
    heading: Vec3,
    /// The lift's gate, if the lift should be up.
    calls: Option<usize>,
}

impl World {
    /// Whether a rider has called the lift with this gate since it last asked.
    pub fn take_lift_call(&mut self, gate: usize) -> bool {
        self.state.called_lifts.remove(&gate)
    }

    /// Whether a player is on a lift that a companion is coming to get on.
    pub fn is_companion_boarding(&self, part: Option<usize>) -> bool {
        let is_coming = |player: &Actor, npc: &Actor| {
            let line = npc.feet - player.feet;
            npc.ground != part
                && line.length() < MAX_WAIT_DISTANCE
                && line.y.abs() < 1.0
                && npc.revival.is_none()
        };
        let mut aboard = self
            .players()
            .filter(|player| player.ground == part && !self.has_posted_companions(player));
        aboard.any(|player| {
            self.awake()
                .any(|npc| is_coming(player, npc) && companions::is_companion_of(self, player, npc))
        })
    }
}

/// Walks NPCs well out from under a lift that someone is waiting for, since it cannot come down on them.
pub(super) fn clear_shafts(world: &mut World) {
    let shaft = |(id, command): &(EntityId, ActorCommand)| {
        let [from, to] = command.ride?;
        let space = world.space_of(lift_between(world, world.actor(*id)?, [from, to])?);
        Some((Bounds { min: space.min.with_y(from.y), max: space.max.with_y(space.min.y) }, from))
    };
    let shafts = world.commands.iter().filter_map(shaft);
    for (shaft, landing) in Vec::from_iter(shafts.filter(|(shaft, _)| !shaft.is_empty())) {
        for (id, command) in &mut world.commands {
            if let Some(npc) = world.state.actors.get(id)
                && !npc.is_player()
                && command.ride.is_none()
                && npc.bounds().grown(Vec3::splat(STANDING_ROOM / 2.0)).touches(shaft)
            {
                // Past whoever is on the landing.
                let out = (landing - shaft.centre()).with_y(0.0).normalize_or_zero();
                let aside = out.cross(Vec3::Y);
                let goal = landing + out + aside * (npc.feet - landing).dot(aside).signum();
                command.movement =
                    (goal - npc.feet).with_y(0.0).normalize_or_zero() * BOARDING_SPEED;
                // The mesh under a lift need not join the floor around it.
                command.buttons = command.buttons.with(Button::Drop, true);
            }
        }
    }
}

fn lift_between<'a>(world: &'a World, rider: &Actor, [from, to]: [Vec3; 2]) -> Option<&'a Prop> {
    let gate = world.navigators.get(rider.standing)?.ride(from, to)?.gate;
    world.props().find(|prop| prop.gate == Some(gate))
}

/// Adds to a command the movement of its ride, if it has one, and calls the lift.
pub(super) fn ride(world: &mut World, id: EntityId, command: &mut ActorCommand) {
    let step = command.ride.and_then(|ends| riding_step(world, world.state.actors.get(&id)?, ends));
    if let Some(actor) = world.state.actors.get_mut(&id) {
        actor.is_riding = step.is_some();
    }
    if world.player_ids.contains(&id) {
        update_destination(world, id);
    }
    if let Some(Step { heading, calls }) = step {
        command.movement += heading * BOARDING_SPEED;
        if let Some(gate) = calls {
            world.state.called_lifts.insert(gate);
        }
    }
}

/// Adds to a command the movement of its ride, and does nothing else.
pub(super) fn steer(world: &World, rider: &Actor, command: &mut ActorCommand) {
    let step = command.ride.and_then(|ends| riding_step(world, rider, ends));
    command.movement += step.map_or(Vec3::ZERO, |step| step.heading * BOARDING_SPEED);
}

/// Notes the landing that a player on a lift is bound for.
fn update_destination(world: &mut World, id: EntityId) {
    let Some(player) = world.state.actors.get(&id) else { return };
    let gate = world
        .props()
        .find(|prop| player.ground.is_some_and(|part| prop.part == Some(part)))
        .and_then(|lift| lift.gate);
    let mesh = if gate.is_some() { world.level.nav_mesh() } else { None };
    let rides = mesh.map(|mesh| mesh.rides().to_vec()).unwrap_or_default();
    let ends = rides.iter().filter(|ride| Some(ride.gate) == gate).flat_map(|ride| ride.ends);
    let climb = |end: &Vec3| (end.y - player.feet.y).abs();
    let landing = ends
        .max_by(|a, b| climb(a).total_cmp(&climb(b)))
        .map(|end| player.bound_for.unwrap_or(end));
    if let Some(player) = world.state.actors.get_mut(&id) {
        player.bound_for = landing;
    }
}

/// A rider's next step. It depends only on where the rider and the lift are, so a jostled rider
/// recovers.
fn riding_step(world: &World, rider: &Actor, [from, to]: [Vec3; 2]) -> Option<Step> {
    let lift = lift_between(world, rider, [from, to])?;
    let space = world.space_of(lift);
    let deck = space.centre().with_y(space.max.y);
    let feet = rider.feet;
    let is_level = |a: Vec3, b: Vec3| (a.y - b.y).abs() < STEP_HEIGHT;
    let off_centre = (feet - deck).with_y(0.0);
    let is_over_deck =
        off_centre.xz().abs().cmplt(space.size().xz() / 2.0 - rider.standing.radius / 2.0).all();

    let is_aboard = rider.ground == lift.part && is_over_deck && off_centre.length() < READY_RADIUS;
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
            * spare.clamp(0.0, READY_RADIUS - 0.15);
        deck + aside * f32::from(!rider.is_player())
    } else {
        from
    };
    // A call from above must not bring back someone who has ridden down, nor must a queue keep a full lift waiting.
    let is_taken = || {
        let mut riders = world.awake().filter(|other| other.ground == lift.part);
        riders.any(|other| {
            !is_level(deck, from) || other.is_riding && other.feet.distance(deck) < READY_RADIUS
        })
    };
    let wants_it_up = if to.y > from.y {
        is_aboard || rider.ground == lift.part && !is_level(feet, from)
    } else {
        is_level(feet, from) && !is_aboard && !is_taken()
    };
    let room = if has_arrived { 0.1 } else { STANDING_ROOM };
    Some(Step {
        heading: ((goal - feet).with_y(0.0) / room).clamp_length_max(1.0),
        calls: lift.gate.filter(|_| wants_it_up),
    })
}
