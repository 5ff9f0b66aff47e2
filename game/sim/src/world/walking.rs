//! How an NPC takes a step: over the navigation mesh, or by collision where that will not do.

use engine_core::nav::Navigator;
use engine_core::physics::{BodySize, Moved, Probe, STEP_HEIGHT, Scene};
use glam::{Quat, Vec3};

use super::World;
use crate::actor::Actor;
use crate::time::TICK;

/// How far to each side an NPC that is caught on a corner looks for a way on, in metres.
const SIDESTEPS: [f32; 3] = [0.1, 0.25, 0.45];
/// An NPC that brushes no more than this many metres into a door keeps to the mesh.
const GRAZE: f32 = 0.04;
/// An NPC looks this many metres ahead for the leaf of a door.
const LEAF_REACH: f32 = 3.0;

/// No path knows of the leaf of a hinged door that stands open. An NPC that is walking into one goes along it, and round
/// its end.
pub(super) fn round_open_door(world: &World, npc: &Actor, wish: Vec3, scene: &Scene) -> Vec3 {
    let rotations = &world.state.rotations;
    let outward = || {
        let wider = BodySize { radius: npc.standing.radius + 2.0 * GRAZE, ..npc.standing };
        let leaf = scene
            .blocker(wider, npc.feet + Vec3::Y * GRAZE, |part| rotations.contains_key(&part))?;
        let ahead = npc.chest() + wish.with_y(0.0).try_normalize()? * LEAF_REACH;
        scene.ray(npc.chest(), ahead, Probe::Movement).filter(|hit| hit.part == leaf)?;
        // The hinge is the line that turning leaves in place, and the leaf's middle has swung out from there.
        let place = world.placement(leaf);
        let middle = world.level.models.get(leaf)?.solids.bounds().centre();
        let swing = place.point(middle) - middle;
        let (axis, angle) = place.rotation.to_axis_angle();
        (Quat::from_axis_angle(axis, angle / 2.0) * swing.cross(axis)).with_y(0.0).try_normalize()
    };
    if rotations.is_empty() { wish } else { outward().map_or(wish, |way| way * wish.length()) }
}

/// A step over the mesh; `None` if the NPC is not on it.
pub(super) fn walk_on_mesh(
    npc: &Actor,
    wish: Vec3,
    navigator: &Navigator,
    scene: &Scene,
) -> Option<Moved> {
    let stay = Moved { feet: npc.feet, velocity: Vec3::ZERO, ground: npc.ground };
    if npc.ground? != 0 {
        return None;
    } else if wish == Vec3::ZERO {
        return Some(stay);
    }
    let [start, end] = navigator.step(npc.feet, npc.feet + wish * TICK)?;
    let off_mesh = start - npc.feet;
    if off_mesh.with_y(0.0).length() > 0.05 || off_mesh.y.abs() > STEP_HEIGHT + 0.2 {
        return None;
    }
    // A path's corner may be passed a little early, and a notch in the mesh met head on.
    let is_way_on = |from: Vec3, to: Vec3| {
        navigator.slide(from, to).is_some_and(|end| (end - to).with_y(0.0).length() < 0.01)
    };
    let aside = sidestep(npc, wish, end, is_way_on);
    let end = aside.and_then(|aside| navigator.slide(start, start + aside * TICK)).unwrap_or(end);
    // The mesh only roughly follows the floor.
    let reach = Vec3::Y * (STEP_HEIGHT + 0.2);
    let floor =
        scene.ray(end + reach, end - reach, Probe::Movement).filter(|hit| hit.distance > 0.0);
    let feet = floor.map_or(end, |hit| end.with_y(hit.point.y));

    // The mesh runs through doors, so against one the NPC is moved by collision instead.
    let BodySize { radius, height } = npc.size();
    let above_steps = BodySize { radius: radius - GRAZE, height: (height - reach.y).max(0.1) };
    if scene.blocker(above_steps, feet + reach, |part| part != 0).is_some() {
        return None;
    }
    Some(Moved { feet, velocity: (feet - npc.feet).with_y(0.0) / TICK, ground: Some(0) })
}

/// A step by collision. The mesh knows nothing of the lip that an open door leaves, so an NPC that
/// is caught on a corner slips sideways past it.
pub(super) fn walk_off_mesh(npc: &Actor, wish: Vec3, gravity: f32, scene: &Scene) -> Moved {
    // Collision would squeeze one that is deep in a wall out of the level.
    let chest = npc.chest();
    if scene.ray(chest, chest + Vec3::Y * 0.01, Probe::Movement).is_some_and(|hit| hit.part == 0) {
        return Moved { feet: npc.feet, velocity: Vec3::ZERO, ground: npc.ground };
    }
    let step = |wish: Vec3| {
        scene.move_body(
            npc.standing,
            npc.feet,
            wish.with_y(npc.fall_speed(gravity)),
            npc.ground.is_some(),
            TICK,
        )
    };
    let moved = step(wish);
    let is_way_on =
        |from: Vec3, to: Vec3| scene.fits(npc.standing, from.midpoint(to) + Vec3::Y * 0.05);
    sidestep(npc, wish, moved.feet, is_way_on).map_or(moved, step)
}

/// If a step to `end` has got nowhere, the velocity toward the nearest place at its side that `is_way_on` accepts.
pub(super) fn sidestep(
    npc: &Actor,
    wish: Vec3,
    end: Vec3,
    is_way_on: impl Fn(Vec3, Vec3) -> bool,
) -> Option<Vec3> {
    let (ahead, speed) = wish.normalize_and_length();
    if speed < 0.1 || (end - npc.feet).dot(ahead) > speed * TICK / 3.0 {
        return None;
    }
    let sides = SIDESTEPS
        .into_iter()
        .flat_map(|far| [far, -far].map(|offset| ahead.cross(Vec3::Y) * offset));
    let mut open = sides
        .filter(|aside| is_way_on(npc.feet + aside, npc.feet + aside + ahead * 2.0 * SIDESTEPS[0]));
    open.next().map(|aside| aside.normalize() * speed)
}
