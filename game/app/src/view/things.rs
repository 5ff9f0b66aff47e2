//! Props, pickups and grenades.

use engine_client::render::{Frame, Item, Layer};
use game_sim::{Look, TICK};
use glam::{Mat4, Quat, Vec3};

use super::{Moment, Stage};

/// Pickups are drawn this much larger than life, to catch the eye.
const PICKUP_SCALE: f32 = 1.3;

pub fn draw<'a>(Stage { world, models, .. }: Stage<'a, '_>, moment: Moment, frame: &mut Frame<'a>) {
    let mut add = |path: &str, placement: Mat4, layer: Layer, highlight: Vec3| {
        let Some(loaded) = models.get(path) else { return };
        let bones = loaded.model.skin(&loaded.at_rest(placement));
        let lit_at = placement.transform_point3(loaded.middle);
        frame.items.push(Item { layer, highlight, ..Item::new(&loaded.mesh, bones, lit_at) });
    };
    for prop in world.props() {
        match &prop.look {
            Some(Look::Pickup(path)) => {
                let hover = prop.base() + Vec3::Y * (0.45 + 0.04 * (moment.now * 2.0).sin());
                let spin = Quat::from_rotation_y(moment.now);
                let placement =
                    Mat4::from_scale_rotation_translation(Vec3::splat(PICKUP_SCALE), spin, hover);
                add(
                    path,
                    placement,
                    Layer::Moving,
                    Vec3::splat(0.07 + 0.05 * (moment.now * 4.0).sin()),
                );
            }
            Some(Look::Model(path, placement)) => add(
                path,
                *placement,
                if prop.part.is_none() { Layer::Still } else { Layer::Moving },
                Vec3::ZERO,
            ),
            _ => {}
        }
    }
    for grenade in world.grenades().iter().map(|it| it.flight) {
        let at = grenade.position - grenade.velocity * TICK * (1.0 - moment.blend);
        let tumble =
            Quat::from_rotation_x(grenade.velocity.length().min(1.0) * grenade.fuse * 12.0);
        // It starts at its thrower's eye, where it would fill the picture.
        if at.distance(frame.camera.position) > 0.5 {
            let path = &world.level().content.grenade.model;
            add(path, Mat4::from_rotation_translation(tumble, at), Layer::Moving, Vec3::ZERO);
        }
    }
}
