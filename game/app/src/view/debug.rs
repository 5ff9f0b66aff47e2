//! `ai_debug`, `ai_debug_nearest` and `ai_debug_zones`.

use ai::DebugShape;
use engine_client::render::DebugLine;
use engine_core::physics::Probe;
use game_sim::console::Cvars;
use game_sim::{Actor, World};
use glam::{U8Vec3, Vec3};

use super::Overlay;

/// Bright enough to keep its colour through tone mapping.
const LINE_BRIGHTNESS: f32 = 3.0;
/// A label behind a wall is shown only within this many metres.
const HIDDEN_LABEL_RANGE: f32 = 20.0;

/// The colours of what is awake and what is not.
const AWAKE: Vec3 = Vec3::new(0.0, 1.0, 0.1);
const ASLEEP: Vec3 = Vec3::new(0.3, 0.05, 1.0);
/// Zones are drawn this many metres inside their brushes, clear of the walls.
const INSET: f32 = 0.6;

/// The lines, and the labels with the points that they stand on.
pub fn shapes(world: &World, cvars: &Cvars, eye: Vec3) -> (Vec<DebugLine>, Vec<(Vec3, String)>) {
    let (mut lines, mut labels) = (Vec::new(), Vec::new());
    if !cvars.ai_debug && !cvars.ai_debug_nearest {
        return (lines, labels);
    }
    let mut npcs: Vec<&Actor> = world.actors().filter(|actor| !actor.is_player()).collect();
    if cvars.ai_debug_nearest {
        npcs.sort_by(|a, b| a.eye().distance(eye).total_cmp(&b.eye().distance(eye)));
        npcs.truncate(1);
    }
    let (bodies, scene) = (world.bodies(), world.scene());
    let is_worth_reading = |at: Vec3| {
        cvars.ai_debug_nearest
            || at.distance(eye) < HIDDEN_LABEL_RANGE
            || scene.is_clear(eye, at, Probe::Sight)
    };
    for shape in npcs.into_iter().flat_map(|npc| world.ai().debug_shapes(npc.id, &bodies)) {
        match shape {
            DebugShape::Line(ends, tint) => {
                let colour =
                    (U8Vec3::from(tint.rgb()).as_vec3() / 255.0).powf(2.2) * LINE_BRIGHTNESS;
                lines.push(DebugLine { ends, colour });
            }
            DebugShape::Label(at, text) if is_worth_reading(at) => labels.push((at, text)),
            _ => {}
        }
    }
    (lines, labels)
}

/// Outlines and names each zone, stands a post on each NPC, and counts those that are awake.
pub fn zones(world: &World, eye: Vec3, lines: &mut Vec<DebugLine>, overlay: &mut Overlay) {
    let colour = |is_awake| LINE_BRIGHTNESS * if is_awake { AWAKE } else { ASLEEP };
    let npcs = || world.actors().filter_map(|it| Some((it, !world.ai().status(it.id)?.is_asleep)));
    let count = |zone: Option<&str>| {
        let is_inside = |it: &Actor| {
            zone.is_none_or(|name| {
                world.ai().zones_at(it.feet).any(|at| at.eq_ignore_ascii_case(name))
            })
        };
        let inside: Vec<bool> = npcs().filter(|it| is_inside(it.0)).map(|it| it.1).collect();
        format!("{} of {} awake", inside.iter().filter(|it| **it).count(), inside.len())
    };
    for (name, shapes) in world.level().zones() {
        let is_active = world.ai().is_zone_active(name);
        for shape in shapes {
            let middle = shape.bounds().centre();
            for corners in shape.polygons() {
                let inset = |index: usize| {
                    let corner = corners[index % corners.len()];
                    corner + (middle - corner).clamp(Vec3::splat(-INSET), Vec3::splat(INSET))
                };
                let edges = (0..corners.len()).map(|it| [inset(it), inset(it + 1)]);
                lines.extend(edges.map(|ends| DebugLine { ends, colour: colour(is_active) }));
            }
        }
        let middle = shapes
            .first()
            .map(|it| it.bounds().centre())
            .filter(|it| is_active || it.distance(eye) < 3.0 * HIDDEN_LABEL_RANGE);
        overlay.labels.extend(middle.map(|at| (at, format!("{name}\n{}", count(Some(name))))));
    }
    lines.extend(npcs().map(|(npc, is_awake)| DebugLine {
        ends: [npc.feet, npc.feet + Vec3::Y * 3.0],
        colour: colour(is_awake),
    }));
    overlay.notes.push(format!("ai_sleep {}: {}", world.rules().ai.zones as u8, count(None)));
}
