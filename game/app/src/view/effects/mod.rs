//! What shots and blasts look like. Each kind of thing has a pool, which drops its oldest when full.

mod blast;
mod canvas;
mod clouds;
mod clutter;
mod decals;
mod flying;
mod gunfire;
mod impact;
mod laser;
mod ordnance;
mod plumes;
mod torches;

use std::collections::VecDeque;

use ai::Random;
use engine_client::render::Frame;
use game_sim::{Event, TICK};
use glam::{Vec3, vec3};

use super::{ActorViews, FrameTime, ViewContext};
use canvas::Canvas;
use clouds::Cloud;
use clutter::Clutter;
use decals::Decal;
use flying::{Piece, Spark};
use gunfire::{Flash, Spent, Tracer};

/// What the game's [debris](crate::App::debris) goes by among the loaded models.
pub const CHIP: &str = "<debris of walls>";
pub const SCRAP: &str = "<debris of bodies>";
/// The colour of burning powder.
const FIRE: Vec3 = vec3(1.0, 0.42, 0.1);

#[derive(Default)]
pub struct Effects {
    flashes: Pool<Flash, 32>,
    tracers: Pool<Tracer, 128>,
    spent: Pool<Spent, 32>,
    casings: Pool<Piece, 48>,
    debris: Pool<Piece, 48>,
    sparks: Pool<Spark, 384>,
    dust: Pool<Cloud, 64>,
    trails: Pool<Cloud, 256>,
    blasts: Pool<Cloud, 6>,
    holes: Pool<Decal, 256>,
    scorches: Pool<Decal, 16>,
    clutter: Clutter,
    random: Random,
    /// When the last tick began, in seconds.
    now: f32,
}

impl Effects {
    pub fn advance(&mut self, context: ViewContext, views: &ActorViews, events: &[Event]) {
        let ViewContext { world, player, .. } = context;
        let now = FrameTime::new(context.world, 0.0).now;
        self.now = now;
        for event in events {
            match *event {
                Event::Shot { who, ref weapon, ref bullets } => {
                    self.shot(context, views, who, weapon, bullets);
                    for bullet in bullets {
                        if let Some(normal) = bullet.surface {
                            self.strike_wall(world, bullet.end, normal, bullets.len());
                        }
                    }
                }
                Event::Explosion { at, radius, .. } => self.blast(world, at, radius),
                Event::Impact { at, normal } => self.strike_wall(world, at, normal, 1),
                Event::Damage { who, by: Some(by), amount, at } if who != player.id => {
                    let toward =
                        world.actor(by).and_then(|attacker| (attacker.eye() - at).try_normalize());
                    self.strike_robot(at, toward.unwrap_or(Vec3::Y), amount);
                }
                Event::Death { who, by: Some(_) } if who != player.id => {
                    if let Some(actor) = world.actor(who) {
                        self.wreck_robot(actor.chest());
                    }
                }
                _ => {}
            }
        }
        self.eject_casings(context, views);
        self.leave_trails(world);
        self.clutter.advance(world, events, &mut self.random);

        let scene = world.scene();
        self.flashes.0.retain(|flash| now < flash.ends());
        self.tracers.0.retain(|tracer| now < tracer.ends());
        self.sparks.0.retain_mut(|spark| spark.fly(&scene));
        self.casings.0.retain_mut(|casing| casing.fly(&scene));
        self.debris.0.retain_mut(|piece| piece.fly(&scene));
        self.dust.0.retain(|cloud| now < cloud.ends() + TICK);
        self.trails.0.retain(|cloud| now < cloud.ends() + TICK);
        self.blasts.0.retain(|cloud| now < cloud.ends() + TICK);
        for decal in self.holes.0.iter_mut().chain(&mut self.scorches.0) {
            decal.follow(world);
        }
    }

    pub fn draw<'a>(
        &self,
        context: ViewContext<'a, '_>,
        views: &ActorViews,
        frame_time: FrameTime,
        frame: &mut Frame<'a>,
    ) {
        let pieces = self.casings.0.iter().chain(&self.debris.0);
        frame.items.extend(pieces.filter_map(|piece| piece.item(context.models, frame_time)));
        frame.items.extend(self.clutter.items(context.world, context.models, frame_time));
        let decals = self.scorches.0.iter().chain(&self.holes.0);
        frame.sprites.extend(decals.map(|decal| decal.sprite(frame.level, frame_time)));

        let mut canvas = Canvas::new(frame.camera, frame_time);
        for cloud in self.dust.0.iter().chain(&self.trails.0).chain(&self.blasts.0) {
            cloud.draw(frame.level, &mut canvas);
        }
        for cloud in &self.blasts.0 {
            blast::glare(cloud, &mut canvas);
        }
        plumes::draw(context.world, frame, &mut canvas);
        ordnance::draw(context.world, frame.level, &mut canvas);
        for spark in &self.sparks.0 {
            spark.draw(&mut canvas);
        }
        for tracer in &self.tracers.0 {
            tracer.draw(&mut canvas);
        }
        for flash in &self.flashes.0 {
            flash.draw(context, views, &mut canvas);
        }
        for actor in context.world.awake().filter(|actor| actor.shows_aim) {
            laser::draw(
                context.world,
                actor,
                views.muzzle(context, actor, frame_time),
                &mut canvas,
            );
        }
        torches::draw(context, views, &mut canvas, frame);
        canvas.finish(frame);
    }
}

/// A queue, oldest first, that drops its oldest item when it is full.
struct Pool<T, const CAPACITY: usize>(VecDeque<T>);

impl<T, const CAPACITY: usize> Default for Pool<T, CAPACITY> {
    fn default() -> Self {
        Self(VecDeque::new())
    }
}

impl<T, const CAPACITY: usize> Pool<T, CAPACITY> {
    fn add(&mut self, item: T) {
        if self.0.len() == CAPACITY {
            self.0.pop_front();
        }
        self.0.push_back(item);
    }
}

#[cfg(test)]
mod tests {
    use super::Pool;

    #[test]
    fn a_full_pool_drops_its_oldest() {
        let mut pool = Pool::<u8, 3>::default();
        for number in 1..=5 {
            pool.add(number);
        }
        assert_eq!(pool.0, [3, 4, 5]);
    }
}
