//! Steam, smoke and dust that a map has placed. They depend only on the time.

use engine_client::render::{Frame, Shape, Sprite};
use game_sim::{Look, World};
use glam::{FloatExt, Vec3};

use super::canvas::{Canvas, paint};

const PUFFS: u8 = 7;
/// A plume is drawn within this many times its radius.
const SEEN_WITHIN: f32 = 60.0;

pub fn draw(world: &World, frame: &Frame, canvas: &mut Canvas) {
    let eye = canvas.camera.position;
    for prop in world.props().filter(|prop| !prop.is_disabled) {
        let Some(Look::Plume(plume)) = prop.look else { continue };
        let start = prop.base();
        if start.distance(eye) > SEEN_WITHIN * plume.radius {
            continue;
        }
        let colour =
            frame.level.light_at(start + plume.travel / 2.0) * 0.04.lerp(1.0, plume.whiteness);
        for puff in (0..PUFFS).map(f32::from) {
            let lives = canvas.frame_time.now / plume.life + puff / f32::from(PUFFS) + start.x;
            let age = lives.rem_euclid(1.0);
            let seed = ((lives.floor() + puff * 7.0) * 0.618).rem_euclid(1.0);
            let radius = plume.radius * 0.2.lerp(1.0, age.sqrt());
            let aside = Vec3::new((seed * 40.0).sin(), 0.0, (seed * 70.0).cos()) * 0.4 * radius;
            let centre = start + plume.travel * age + aside;
            // It would blind whoever stood in it.
            let apart = (centre.distance(eye) / radius - 0.5).clamp(0.0, 1.0);
            let opacity = plume.opacity * (age * 8.0).min(1.0) * (1.0 - age) * apart;
            canvas.disc(
                Sprite { age, ..paint(Shape::Smoke, colour.extend(1.0) * opacity, seed) },
                centre,
                radius,
            );
        }
    }
}
