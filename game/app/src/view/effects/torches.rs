//! Torches: their light, their beams and the glare of their lenses.

use engine_client::render::{Frame, Quality, Shape};
use engine_core::light::{Lamp, luminance};
use engine_core::physics::Probe;
use game_sim::Actor;
use glam::Vec3;

use super::canvas::{Canvas, paint};
use crate::view::{ActorViews, ViewContext};

/// A beam shows in the air for this share of its range.
const BEAM_SHARE: f32 = 0.4;
/// Where the player holds theirs, from the camera, in metres. At the very eye it would show no shadows.
const IN_HAND: Vec3 = Vec3::new(-0.18, -0.16, 0.0);

pub fn draw(context: ViewContext, views: &ActorViews, canvas: &mut Canvas, frame: &mut Frame) {
    let camera = canvas.camera;
    let placed = |actor: &Actor| {
        let torch = actor.torch()?;
        let feet = views.characters.feet(actor, canvas.frame_time);
        if actor.id != context.player.id {
            return Some(Lamp {
                position: torch.position - actor.feet + feet + actor.view.forward() * 0.12,
                ..torch
            });
        }
        let own = views.camera(context, canvas.frame_time);
        Some(Lamp {
            position: own.position + own.rotation * IN_HAND,
            cone: Some((own.forward(), ai::TORCH_EDGE)),
            ..torch
        })
    };
    let mut torches = Vec::from_iter(context.world.awake().filter_map(placed));
    torches.sort_by(|a, b| {
        a.position.distance(camera.position).total_cmp(&b.position.distance(camera.position))
    });
    for &Lamp { position, colour, cone, range, .. } in &torches {
        let Some((axis, edge)) = cone else { continue };
        let wall =
            context.world.scene().ray(position, position + axis * BEAM_SHARE * range, Probe::Sight);
        let length = wall.map_or(BEAM_SHARE * range, |hit| hit.distance + 1.0);
        let darkness = (1.0 - 4.0 * luminance(frame.level.light_at(position))).max(0.0);
        let (to_camera, distance) = (camera.position - position).normalize_and_length();
        // Seen end on, a beam is a glare.
        let facing = to_camera.dot(axis);
        let is_own = distance < 0.5;
        let haze = darkness * if is_own { 0.015 } else { 0.09 * (1.0 - facing.powi(8)) };
        let shaft = paint(Shape::Shaft, (colour * haze).extend(0.0), 0.0);
        // One's own fills the picture, which is too dear for the low preset.
        if !is_own || frame.quality > Quality::Low {
            canvas.line(shaft, [position, position + axis * length], length * edge.acos());
        }
        if !is_own && facing > 0.0 {
            let glare =
                paint(Shape::Glow, (colour * (1.0 + 5.0 * facing.powi(8))).extend(0.0), 0.0);
            canvas.disc(
                glare,
                position + axis * 0.1 + to_camera * 0.15,
                0.07 + 0.018 * distance * facing.powi(8),
            );
        }
    }
    frame.torches = torches;
}
