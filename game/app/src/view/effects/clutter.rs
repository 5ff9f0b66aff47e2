//! Loose things, which shots, blasts and feet knock about.

use std::collections::BTreeMap;

use ai::{EntityId, Random};
use engine_client::render::Item;
use engine_core::Bounds;
use engine_core::physics::Probe;
use game_sim::{Event, Look, World};
use glam::{Mat4, Vec3};

use super::flying::{Flight, Piece};
use crate::view::FrameTime;
use crate::view::models::Models;

/// What passes within this many metres of a thing hits it.
const REACH: f32 = 0.16;
/// The speeds that a bullet and the heart of a blast give, in m/s.
const SHOT_SPEED: f32 = 4.0;
const BLAST_SPEED: f32 = 11.0;
/// Feet that move faster than this, in m/s, kick.
const KICKING_SPEED: f32 = 1.5;

/// The things that have been knocked from where the map has them.
#[derive(Default)]
pub struct Clutter(BTreeMap<EntityId, Piece>);

impl Clutter {
    pub fn advance(&mut self, world: &World, events: &[Event], random: &mut Random) {
        let scene = world.scene();
        for (id, model, placement) in things(world) {
            let home = placement.w_axis.truncate();
            let at = self.0.get(&id).map_or(home, Piece::place);
            let middle = at + Vec3::Y * REACH;
            let space = Bounds::around([middle]).grown(Vec3::splat(REACH));
            let push = |event: &Event| match event {
                Event::Shot { who, bullets, .. } => {
                    let from = world.actor(*who)?.eye();
                    let is_hit = bullets.iter().any(|bullet| space.is_crossed(from, bullet.end));
                    is_hit.then(|| (middle - from).normalize_or_zero() * SHOT_SPEED)
                }
                Event::Explosion { at, radius, .. } => {
                    let (way, distance) = (middle - *at).normalize_and_length();
                    let is_reached =
                        distance < *radius && scene.is_clear(*at, middle, Probe::Bullet);
                    is_reached.then(|| way * BLAST_SPEED * (1.0 - distance / radius))
                }
                _ => None,
            };
            let is_still = self.0.get(&id).is_none_or(Piece::is_resting);
            let mut kickers =
                world.awake().filter(|actor| is_still && actor.velocity.length() > KICKING_SPEED);
            let kick =
                kickers.find(|actor| actor.bounds().touches(space)).map(|actor| actor.velocity);
            if let Some(push) = events.iter().find_map(push).or(kick) {
                let velocity =
                    push.with_y(0.0) + (Vec3::Y + random.offset(0.4)) * 0.6 * push.length();
                let flight = Flight::new(at + Vec3::Y * 0.02, velocity, f32::INFINITY);
                self.0.insert(id, Piece::new(model, flight, 1.0, 0.0, random));
            }
        }
        for piece in self.0.values_mut().filter(|piece| !piece.is_settled()) {
            piece.fly(&scene);
        }
    }

    pub fn items<'a>(
        &self,
        world: &World,
        models: &'a Models,
        frame_time: FrameTime,
    ) -> Vec<Item<'a>> {
        let item = |(id, model, placement): (EntityId, &str, Mat4)| match self.0.get(&id) {
            Some(piece) => piece.item(models, frame_time),
            None => Some(models.get(model)?.looping(Some(""), 0.0, placement)),
        };
        things(world).filter_map(item).collect()
    }
}

fn things(world: &World) -> impl Iterator<Item = (EntityId, &str, Mat4)> {
    world.props().filter_map(|prop| match &prop.look {
        Some(Look::Clutter(model, placement)) => Some((prop.id, model.as_str(), *placement)),
        _ => None,
    })
}
