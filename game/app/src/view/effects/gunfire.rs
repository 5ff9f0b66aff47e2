//! What comes out of a gun: the flash, its smoke, tracers and the casing.

use ai::EntityId;
use engine_client::render::Shape;
use engine_core::physics::Probe;
use game_sim::{Actor, Bullet};
use glam::{Vec3, vec3, vec4};

use super::canvas::{Canvas, paint};
use super::clouds::{Cloud, Puff};
use super::flying::{Flight, Piece};
use super::{Effects, FIRE};
use crate::view::{ActorViews, FrameTime, ViewContext};

/// In seconds.
const FLASH_LIFE: f32 = 0.055;
const CASING_LIFE: f32 = 10.0;
/// The player's flash is drawn at this share of its size and distance. It looks the same, and a
/// near wall cannot hide it.
const DRAWN_IN: f32 = 0.3;
/// Anyone else's flash is enlarged by this much, to show where a shot came from.
const FLASH_SCALE: f32 = 1.6;
/// How much more it is enlarged for each metre away.
const FLASH_SCALE_PER_METRE: f32 = 0.09;
/// In m/s and metres. Slower than a bullet, so that the eye can follow it to its source.
const TRACER_SPEED: f32 = 130.0;
const TRACER_LENGTH: f32 = 4.0;
/// In m/s: to the shooter's left, up and ahead.
const EJECTION: Vec3 = vec3(-1.9, 1.7, 0.5);
/// No casing is made further from the player than this, in metres.
const CASINGS_SEEN: f32 = 15.0;

pub struct Flash {
    who: EntityId,
    began: f32,
    /// In metres.
    length: f32,
    seed: f32,
}

pub struct Tracer {
    path: [Vec3; 2],
    began: f32,
    /// In metres.
    radius: f32,
}

/// A casing that is still in its gun.
pub struct Spent {
    who: EntityId,
    weapon: String,
    due: f32,
}

impl Effects {
    pub(super) fn shot(
        &mut self,
        context: ViewContext,
        views: &ActorViews,
        who: EntityId,
        weapon: &str,
        bullets: &[Bullet],
    ) {
        let Some(shooter) = context.world.actor(who) else { return };
        let look = &context.world.level().content.weapons[weapon].look;
        let began = self.now;
        let muzzle = views.muzzle(context, shooter, FrameTime::new(context.world, 1.0));
        let length = look.flash * self.random.between(0.8..1.15);
        self.flashes.add(Flash { who, began, length, seed: self.random.between(0.0..1.0) });
        self.spent.add(Spent { who, weapon: weapon.to_owned(), due: began + look.casing_delay });

        let radius = (0.006 + 0.03 * look.flash) / (bullets.len() as f32).sqrt();
        for bullet in bullets {
            self.tracers.add(Tracer { path: [muzzle, bullet.end], began, radius });
        }
        let wisp = |reach: f32| Puff {
            colour: vec4(0.75, 0.75, 0.78, 0.1 + 0.3 * look.flash),
            travel: self.random.in_cone(shooter.view.forward(), 0.25) * (0.1 + length) * reach,
            rise: 0.2,
            radius: 0.04 + 0.22 * length * reach,
            onset: FLASH_LIFE,
            life: 0.35 + length,
            ..Puff::SMOKE
        };
        self.dust.add(Cloud::new(muzzle, began, None, [0.5, 1.3].map(wisp).into()));
    }

    pub(super) fn eject_casings(&mut self, context: ViewContext, views: &ActorViews) {
        let ViewContext { world, player, .. } = context;
        let (due, waiting) = self.spent.0.drain(..).partition(|spent| spent.due <= self.now);
        self.spent.0 = waiting;
        for Spent { who, weapon, .. } in due {
            let is_seen = |actor: &&Actor| actor.feet.distance(player.feet) < CASINGS_SEEN;
            let holds_it =
                |actor: &&Actor| actor.inventory.current().is_some_and(|held| held.name == weapon);
            let Some(actor) = world.actor(who).filter(is_seen).filter(holds_it) else { continue };
            let Some(model) = &world.level().content.weapons[&weapon].look.casing else { continue };
            let from = port(context, views, actor);
            // The gun may be drawn where a wall is.
            if world.scene().is_clear(actor.eye(), from, Probe::Bullet) {
                let toss = self.random.in_cone(EJECTION.normalize(), 0.2) * EJECTION.length();
                let velocity = actor.velocity + actor.view.rotation() * toss;
                let flight = Flight::new(from, velocity, CASING_LIFE);
                self.casings.add(Piece::new(model, flight, 1.0, actor.view.yaw, &mut self.random));
            }
        }
    }
}

/// The held model's `port` node, or else a little behind the muzzle.
fn port(context: ViewContext, views: &ActorViews, actor: &Actor) -> Vec3 {
    let frame_time = FrameTime::new(context.world, 1.0);
    let node =
        || views.first_person.node(context, "port", &views.camera(context, frame_time), frame_time);
    match (actor.id == context.player.id).then(node).flatten() {
        Some(node) => node.w_axis.truncate(),
        None => views.muzzle(context, actor, frame_time) - actor.view.forward() * 0.3,
    }
}

impl Flash {
    pub fn ends(&self) -> f32 {
        self.began + FLASH_LIFE
    }

    /// It stays on the muzzle, wherever that has gone.
    pub fn draw(&self, context: ViewContext, views: &ActorViews, canvas: &mut Canvas) {
        let frame_time = canvas.frame_time;
        let camera = canvas.camera;
        let age = ((frame_time.now - self.began) / FLASH_LIFE).max(0.0);
        if age >= 1.0 {
            return;
        }
        let Some(actor) = context.world.actor(self.who) else { return };
        let muzzle = views.muzzle(context, actor, frame_time);
        let fade = 1.0 - age * age;
        canvas.light(
            muzzle,
            FIRE.lerp(Vec3::ONE, 0.15) * fade * self.length * 7.0,
            2.0 + self.length * 9.0,
        );

        let (muzzle, ahead, scale) = if actor.id == context.player.id {
            (camera.position.lerp(muzzle, DRAWN_IN), camera.forward(), DRAWN_IN)
        } else {
            (
                muzzle,
                actor.view.forward(),
                FLASH_SCALE + FLASH_SCALE_PER_METRE * muzzle.distance(camera.position),
            )
        };
        let length = self.length * scale * (1.15 - 0.5 * age);
        let burn = |shape| paint(shape, (FIRE * 8.0 * fade.max(0.6)).extend(0.9), self.seed);
        let heart = muzzle + ahead * length * 0.12;
        canvas.disc(paint(Shape::Glow, (FIRE * 0.6 * fade).extend(0.0), 0.0), heart, length * 0.7);
        canvas.line(burn(Shape::Flame), [muzzle, muzzle + ahead * length * 1.3], length * 0.22);
        canvas.disc(burn(Shape::Star), heart, length * 0.55);
    }
}

impl Tracer {
    pub fn ends(&self) -> f32 {
        self.began + (self.path[0].distance(self.path[1]) + TRACER_LENGTH) / TRACER_SPEED
    }

    pub fn draw(&self, canvas: &mut Canvas) {
        let [from, to] = self.path;
        let flown = (canvas.frame_time.now - self.began) * TRACER_SPEED;
        let ends =
            [flown - TRACER_LENGTH, flown].map(|distance| from.move_towards(to, distance.max(0.0)));
        canvas.line(paint(Shape::Streak, (FIRE * 9.0).extend(0.8), 0.0), ends, self.radius);
    }
}
