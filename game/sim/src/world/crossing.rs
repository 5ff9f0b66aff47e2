//! How an NPC climbs, jumps and crawls: it is carried along the line that the navigation mesh found to be clear.

use ai::EntityId;
use engine_core::nav::{Crossing, Way};
use engine_core::physics::Moved;
use glam::Vec3;

use super::World;
use crate::actor::ActorCommand;
use crate::time::TICK;

/// An NPC sets off from within this many metres of the start, once nobody who is ahead of it is that near.
const REACH: f32 = 1.1;
/// How fast it walks up to the start, in m/s.
const APPROACH_SPEED: f32 = 3.0;

/// Begins the crossing that a command asks for, or else steers toward its start.
pub(super) fn begin(world: &mut World, id: EntityId, command: &mut ActorCommand) {
    let Some((npc, [from, to])) = world.state.actors.get(&id).zip(command.ride) else { return };
    let navigator =
        world.navigators.get(npc.standing).filter(|_| npc.crossing.is_none() && !npc.is_player());
    let Some(Crossing { way, points }) =
        navigator.and_then(|navigator| navigator.crossing(from, to))
    else {
        return;
    };
    if npc.feet.distance(from) > REACH || *way == Way::Teleport {
        command.movement += (from - npc.feet).with_y(0.0).normalize_or_zero() * APPROACH_SPEED;
    } else if !world
        .awake()
        .any(|other| other.crossing.is_some() && other.feet.distance(from) < REACH)
    {
        let crossing = Crossing { way: *way, points: points.iter().rev().copied().collect() };
        if let Some(npc) = world.state.actors.get_mut(&id) {
            npc.crossing = Some(crossing);
        }
    }
}

/// One tick of an NPC's crossing, if it is on one. It is seen through, whatever the NPC comes to want.
pub(super) fn advance(world: &mut World, id: EntityId) -> Option<Moved> {
    let npc = world.state.actors.get_mut(&id)?;
    let (Crossing { way, points }, stats) = npc.crossing.as_mut().zip(npc.definition.as_ref())?;
    let speed = if *way == Way::Jump { stats.run_speed } else { stats.climb_speed };
    let mut stride = speed.max(1.0) * TICK;
    let mut feet = npc.feet;
    while let Some(point) = points.pop_if(|point| point.distance(feet) <= stride) {
        stride -= point.distance(feet);
        feet = point;
    }
    feet = points.last().map_or(feet, |point| feet.move_towards(*point, stride));
    npc.is_crouching = *way == Way::Crawl || *way == Way::Mantle && points.len() == 1;
    let is_over = points.is_empty();
    let ground = (is_over || *way == Way::Crawl).then_some(0);
    npc.crossing.take_if(|_| is_over);
    Some(Moved {
        feet,
        velocity: if is_over { Vec3::ZERO } else { (feet - npc.feet) / TICK },
        ground,
    })
}
