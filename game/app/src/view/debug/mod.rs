//! `ai_debug` and its layers.

mod layers;
mod motion;
mod npcs;
mod zones;

use ai::DebugShape;
use engine_client::render::DebugLine;
use game_sim::{Actor, Session, World};
use glam::{U8Vec3, Vec3};

/// Bright enough to keep its colour through tone mapping.
const LINE_BRIGHTNESS: f32 = 3.0;
/// The colours of what is awake or in view, and of what is not.
const AWAKE: Vec3 = Vec3::new(0.0, 1.0, 0.1);
const ASLEEP: Vec3 = Vec3::new(0.3, 0.05, 1.0);

#[derive(Default)]
pub struct DebugDrawing {
    pub lines: Vec<DebugLine>,
    /// Each with the point that it stands on, the most important first.
    pub labels: Vec<(Vec3, String)>,
    pub notes: Vec<String>,
}

impl DebugDrawing {
    pub fn new(session: &Session, world: &World, eye: Vec3) -> Self {
        let mut sketch = Self::default();
        let cvars = session.cvars();
        sketch.npcs(session, world, eye);
        if cvars.ai_debug_zones {
            sketch.zones(world, eye);
        }
        if cvars.ai_debug_navmesh {
            sketch.nav_mesh(world, eye);
        }
        if cvars.ai_debug_cover {
            sketch.cover(world, eye);
        }
        if cvars.ai_debug_light {
            sketch.light(world, eye);
        }
        if cvars.ai_debug_noises {
            sketch.add(world.ai().debug_noises());
        }
        if cvars.ai_debug_pvs
            && let Some(player) = session.player()
        {
            sketch.visible_set(world, player.eye(), eye);
        }
        let is_outside = session.free_camera().is_some();
        let has_body = world.level().content.player.body.is_some();
        let is_shown = |actor: &&Actor| {
            if actor.is_player() {
                is_outside && (cvars.ai_debug_hitboxes || !has_body)
            } else {
                cvars.ai_debug_hitboxes
            }
        };
        for actor in world.awake().filter(is_shown) {
            sketch.hit_shapes(actor, world.level().content.bodies, eye);
        }
        sketch
    }

    fn add(&mut self, shapes: impl IntoIterator<Item = DebugShape>) {
        for shape in shapes {
            match shape {
                DebugShape::Line(ends, tint) => {
                    self.line(ends, (U8Vec3::from(tint.rgb()).as_vec3() / 255.0).powf(2.2))
                }
                DebugShape::Label(at, text) => self.labels.push((at, text)),
                _ => {}
            }
        }
    }

    fn line(&mut self, ends: [Vec3; 2], colour: Vec3) {
        self.lines.push(DebugLine { ends, colour: colour * LINE_BRIGHTNESS });
    }

    /// The last corner is joined to the first.
    fn ring(&mut self, corners: impl IntoIterator<Item = Vec3>, colour: Vec3) {
        let corners = Vec::from_iter(corners);
        let next = corners.iter().cycle().skip(1);
        for (from, to) in corners.iter().zip(next) {
            self.line([*from, *to], colour);
        }
    }
}
