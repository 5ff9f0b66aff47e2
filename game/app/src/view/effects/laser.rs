//! The beam that warns of a sniper's aim.

use engine_client::render::Shape;
use engine_core::physics::Probe;
use game_sim::{Actor, World};
use glam::{Vec3, vec3};

use super::canvas::{Canvas, paint};

/// In metres.
const RANGE: f32 = 150.0;
const RED: Vec3 = vec3(1.0, 0.01, 0.005);

pub fn draw(world: &World, sniper: &Actor, muzzle: Vec3, canvas: &mut Canvas) {
    let far = sniper.eye() + sniper.view.forward() * RANGE;
    let eye = canvas.camera.position;
    let hit = world.scene().ray(sniper.eye(), far, Probe::Bullet);
    let end = hit.map_or(far, |hit| hit.point);
    // In lengths of a metre, so that each can be as wide as its distance needs.
    for metre in (0..muzzle.distance(end).ceil() as u16).map(f32::from) {
        let ends = [metre, metre + 1.0].map(|distance| muzzle.move_towards(end, distance));
        let motes = 0.85 + 0.15 * (metre * 1.7 - canvas.frame_time.now * 9.0).sin();
        // Close to the eye it would fill the picture.
        let apart = (ends[0].midpoint(ends[1]).distance(eye) - 0.7).clamp(0.0, 1.0);
        let width = (ends[0].distance(eye) * 0.003).max(0.008);
        canvas.line(paint(Shape::Beam, (RED * 1.8).extend(1.0) * motes * apart, 0.0), ends, width);
    }
    let glow = paint(Shape::Glow, (RED * 9.0).extend(1.0), 0.0);
    if let Some(hit) = hit {
        canvas.flat(glow, hit.point + hit.normal * 0.005, hit.normal, 0.07);
    }
    // Its target sees it end on, so the lens glares too.
    let lens = muzzle.move_towards(eye, 0.3);
    let radius = muzzle.distance(eye) * 0.022 + 0.08;
    let across = canvas.camera.rotation * Vec3::X * radius * 3.0;
    canvas.disc(glow, lens, radius);
    canvas.line(glow, [lens - across, lens + across], radius * 0.15);
}
