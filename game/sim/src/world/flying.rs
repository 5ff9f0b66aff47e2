//! The NPCs that do not walk: where each is put, and how one flies.

use engine_core::physics::{BodySize, Moved, Probe, Scene};
use engine_core::units::Angles;
use glam::Vec3;

use super::walking::sidestep;
use crate::actor::Actor;
use crate::time::TICK;

/// A fixed NPC is put on a surface that is within this many metres of its box.
const MOUNT_REACH: f32 = 0.3;

/// The feet of a fixed NPC, and the direction out of the nearest floor, wall or ceiling. With none near, it stays in the air.
pub(super) fn mount(scene: &Scene, size: BodySize, origin: Vec3, view: Angles) -> (Vec3, Vec3) {
    let half = size.height / 2.0;
    let walls =
        [-view.forward(), Vec3::X, Vec3::NEG_X, Vec3::Z, Vec3::NEG_Z].map(|way| (way, size.radius));
    let found = [(Vec3::NEG_Y, 0.0), (Vec3::Y, size.height)].into_iter().chain(walls).filter_map(
        |(way, extent)| {
            // The origin may be on the very surface.
            let hit = scene.ray(
                origin - way * 0.05,
                origin + way * (extent + MOUNT_REACH),
                Probe::Movement,
            )?;
            let height = if way.y == 0.0 { 0.0 } else { half };
            (hit.distance > 0.0).then(|| {
                (
                    hit.distance - extent,
                    hit.point + hit.normal * half - Vec3::Y * height,
                    hit.normal,
                )
            })
        },
    );
    found
        .min_by(|a, b| a.0.total_cmp(&b.0))
        .map_or((origin, Vec3::Y), |(_, feet, normal)| (feet, normal))
}

/// A step through the air. One that is caught on the lip of a door slips past it.
pub(super) fn fly(npc: &Actor, wish: Vec3, scene: &Scene) -> Moved {
    if wish == Vec3::ZERO {
        return Moved { feet: npc.feet, velocity: Vec3::ZERO, ground: None };
    }
    let step = |wish: Vec3| scene.move_body(npc.standing, npc.feet, wish, false, TICK);
    let moved = step(wish);
    let is_way_on = |from: Vec3, to: Vec3| scene.fits(npc.standing, from.midpoint(to));
    Moved { ground: None, ..sidestep(npc, wish, moved.feet, is_way_on).map_or(moved, step) }
}
