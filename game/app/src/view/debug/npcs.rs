//! What each NPC is thinking: in full for a few, and in outline for a crowd.

use ai::DebugShape;
use engine_core::physics::Probe;
use game_sim::{Actor, Session, World};
use glam::Vec3;

use super::DebugDrawing;

/// With more than this many awake, only one is drawn in full.
const FEW: usize = 3;
/// Of a crowd, so many are drawn, the nearest first.
const MAX_OUTLINED: usize = 100;
/// A label behind a wall is shown only within this many metres.
pub const HIDDEN_LABEL_RANGE: f32 = 20.0;

impl DebugDrawing {
    pub(super) fn npcs(&mut self, session: &Session, world: &World, eye: Vec3) {
        let cvars = session.cvars();
        if !(cvars.ai_debug || cvars.ai_debug_nearest || cvars.ai_inspect) {
            return;
        }
        let mut npcs = Vec::from_iter(world.actors().filter(|actor| !actor.is_player()));
        npcs.sort_by(|a, b| a.eye().distance(eye).total_cmp(&b.eye().distance(eye)));
        let nearest = npcs.first().copied();
        let focus = if cvars.ai_debug_nearest {
            nearest
        } else {
            session.inspected().or(if cvars.ai_debug { nearest } else { None })
        };
        let bodies = world.bodies();
        let scene = world.scene();
        self.add(focus.into_iter().flat_map(|npc| world.ai().debug_shapes(npc.id, &bodies)));
        if cvars.ai_debug_nearest || !cvars.ai_debug {
            return;
        }

        let is_crowd = world.awake().filter(|actor| !actor.is_player()).count() > FEW;
        let shapes = |npc: &Actor| match bodies.iter().find(|body| body.entity == npc.id) {
            Some(body) if is_crowd => world.ai().debug_outline(body),
            _ => world.ai().debug_shapes(npc.id, &bodies),
        };
        let is_worth_drawing = |shape: &DebugShape| match shape {
            DebugShape::Label(at, _) => {
                at.distance(eye) < HIDDEN_LABEL_RANGE || scene.is_clear(eye, *at, Probe::Sight)
            }
            _ => true,
        };
        npcs.retain(|npc| focus.is_none_or(|focus| focus.id != npc.id));
        self.add(npcs.into_iter().take(MAX_OUTLINED).flat_map(shapes).filter(is_worth_drawing));
    }
}
