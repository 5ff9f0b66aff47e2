//! `ai_debug` and `ai_debug_nearest`.

use ai::DebugShape;
use engine_client::render::DebugLine;
use engine_core::physics::Probe;
use game_sim::console::Cvars;
use game_sim::{Actor, World};
use glam::{U8Vec3, Vec3};

/// Bright enough to keep its colour through tone mapping.
const LINE_BRIGHTNESS: f32 = 3.0;
/// A label behind a wall is shown only within this many metres.
const HIDDEN_LABEL_RANGE: f32 = 20.0;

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
