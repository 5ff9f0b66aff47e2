//! `ai_debug_zones`.

use game_sim::{Actor, World};
use glam::Vec3;

use super::npcs::HIDDEN_LABEL_RANGE;
use super::{ASLEEP, AWAKE, DebugDrawing};

/// Zones are drawn this many metres inside their brushes, clear of the walls.
const INSET: f32 = 0.6;

impl DebugDrawing {
    /// Outlines and names each zone, stands a post on each NPC, and counts those that are awake.
    pub(super) fn zones(&mut self, world: &World, eye: Vec3) {
        let colour = |is_awake| if is_awake { AWAKE } else { ASLEEP };
        let npcs = || {
            world
                .actors()
                .filter_map(|actor| Some((actor, !world.ai().status(actor.id)?.is_asleep)))
        };
        let count = |zone: Option<&str>| {
            let is_inside = |actor: &Actor| {
                zone.is_none_or(|name| {
                    world.ai().zones_at(actor.feet).any(|at| at.eq_ignore_ascii_case(name))
                })
            };
            let inside: Vec<bool> = npcs()
                .filter(|(actor, _)| is_inside(actor))
                .map(|(_, is_awake)| is_awake)
                .collect();
            format!(
                "{} of {} awake",
                inside.iter().filter(|is_awake| **is_awake).count(),
                inside.len()
            )
        };
        for (name, shapes) in world.level().zones() {
            let is_active = world.ai().is_zone_active(name);
            for shape in shapes {
                let middle = shape.bounds().centre();
                for corners in shape.polygons() {
                    let inset = |corner: &Vec3| {
                        corner + (middle - corner).clamp(Vec3::splat(-INSET), Vec3::splat(INSET))
                    };
                    self.ring(corners.iter().map(inset), colour(is_active));
                }
            }
            let middle = shapes
                .first()
                .map(|shape| shape.bounds().centre())
                .filter(|centre| is_active || centre.distance(eye) < 3.0 * HIDDEN_LABEL_RANGE);
            self.labels.extend(middle.map(|at| (at, format!("{name}\n{}", count(Some(name))))));
        }
        for (npc, is_awake) in npcs() {
            self.line([npc.feet, npc.feet + Vec3::Y * 3.0], colour(is_awake));
        }
        self.notes.push(format!("ai_sleep {}: {}", world.rules().ai.zones as u8, count(None)));
    }
}
