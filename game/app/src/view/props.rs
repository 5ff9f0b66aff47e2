//! Props, pickups, grenades, and the models of a game's own views.

use ai::Grenade;
use engine_client::render::{Frame, Item, Layer};
use game_sim::{LiveGrenade, Look, Prop, TICK};
use glam::{Mat4, Quat, Vec3};

use super::{FrameTime, ViewContext};
use crate::extensions::Drawing;

/// Pickups are drawn this much larger than life, to catch the eye.
const PICKUP_SCALE: f32 = 1.3;

pub fn draw<'a>(
    ViewContext { world, models, .. }: ViewContext<'a, '_>,
    frame_time: FrameTime,
    drawing: &Drawing,
    frame: &mut Frame<'a>,
) {
    let playing = |path: &str, placement: Mat4, clip: Option<&str>| {
        Some(models.get(path)?.looping(clip, frame_time.now, placement))
    };
    let at_rest = |path: &str, placement: Mat4| playing(path, placement, Some(""));
    frame
        .items
        .extend(drawing.models.iter().filter_map(|(path, placement)| at_rest(path, *placement)));
    let eye = frame.camera.position;
    frame.items.extend(world.grenades().iter().filter_map(|grenade| {
        let (at, rotation) = in_flight(grenade, frame_time);
        // It starts at its thrower's eye, where it would fill the picture.
        let path =
            grenade.stats(&world.level().content)?.model.filter(|_| at.distance(eye) > 0.5)?;
        at_rest(path, Mat4::from_rotation_translation(rotation, at))
    }));
    frame.items.extend(world.props().filter_map(|prop| match prop.look.as_ref()? {
        Look::Pickup(path) => {
            let hover = prop.base() + Vec3::Y * (0.45 + 0.04 * (frame_time.now * 2.0).sin());
            let spin = Quat::from_rotation_y(frame_time.now);
            let placement =
                Mat4::from_scale_rotation_translation(Vec3::splat(PICKUP_SCALE), spin, hover);
            let highlight = Vec3::splat(0.07 + 0.05 * (frame_time.now * 4.0).sin());
            Some(Item { highlight, ..at_rest(path, placement)? })
        }
        Look::Model(path, placement) => {
            Some(Item { layer: layer(prop), ..playing(path, *placement, None)? })
        }
        Look::ModelPlaying(path, placement, clip) => {
            Some(Item { layer: layer(prop), ..playing(path, *placement, Some(clip))? })
        }
        Look::Fitting(path, placement, group) => Some(Item {
            glow: frame.level.levels.of_group(*group),
            layer: Layer::Still,
            ..at_rest(path, *placement)?
        }),
        _ => None,
    }));
}

/// Where a grenade or a projectile is drawn. The one tumbles, and the other points where it is going.
pub fn in_flight(grenade: &LiveGrenade, frame_time: FrameTime) -> (Vec3, Quat) {
    let Grenade { position, velocity, fuse, .. } = grenade.flight;
    let rotation = if grenade.is_shot {
        Quat::from_rotation_arc(Vec3::Z, velocity.normalize_or(Vec3::Z))
    } else {
        Quat::from_rotation_x(velocity.length().min(1.0) * fuse * 12.0)
    };
    (position - velocity * TICK * (1.0 - frame_time.blend), rotation)
}

fn layer(prop: &Prop) -> Layer {
    if prop.part.is_none() { Layer::Still } else { Layer::Moving }
}
