//! What shots and blasts look like. Each kind of thing has a pool, which drops its oldest when full.

mod blast;
mod canvas;
mod clouds;
mod decals;
mod flying;
mod gunfire;
mod impact;
mod laser;

use std::collections::VecDeque;

use ai::Random;
use engine_client::render::Frame;
use game_sim::{Event, TICK};
use glam::{Vec3, vec3};

use super::{Cast, Moment, Stage};
use canvas::Canvas;
use clouds::Cloud;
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
    blasts: Pool<Cloud, 6>,
    holes: Pool<Decal, 256>,
    scorches: Pool<Decal, 16>,
    random: Random,
    /// When the last tick began, in seconds.
    now: f32,
}

impl Effects {
    pub fn advance(&mut self, stage: Stage, cast: &Cast, events: &[Event]) {
        let (Stage { world, player, .. }, now) = (stage, Moment::new(stage.world, 0.0).now);
        self.now = now;
        for event in events {
            match *event {
                Event::Shot { who, ref weapon, ref bullets } => {
                    self.shot(stage, cast, who, weapon, bullets);
                    for bullet in bullets {
                        if let Some(normal) = bullet.surface {
                            self.strike_wall(world, bullet.end, normal, bullets.len());
                        }
                    }
                }
                Event::Explosion { at, .. } => self.blast(world, at),
                Event::Damage { who, by: Some(by), amount, at } if who != player.id => {
                    let toward = world.actor(by).and_then(|it| (it.eye() - at).try_normalize());
                    self.strike_robot(at, toward.unwrap_or(Vec3::Y), amount);
                }
                Event::Death { who, by: Some(_) } if who != player.id => {
                    world.actor(who).into_iter().for_each(|it| self.wreck_robot(it.chest()));
                }
                _ => {}
            }
        }
        self.eject_casings(stage, cast);

        let scene = world.scene();
        self.flashes.0.retain(|it| now < it.ends());
        self.tracers.0.retain(|it| now < it.ends());
        self.sparks.0.retain_mut(|it| it.fly(&scene));
        self.casings.0.retain_mut(|it| it.fly(&scene));
        self.debris.0.retain_mut(|it| it.fly(&scene));
        self.dust.0.retain(|it| now < it.ends() + TICK);
        self.blasts.0.retain(|it| now < it.ends() + TICK);
        self.holes.0.iter_mut().chain(&mut self.scorches.0).for_each(|it| it.follow(world));
    }

    pub fn draw<'a>(
        &self,
        stage: Stage<'a, '_>,
        cast: &Cast,
        moment: Moment,
        frame: &mut Frame<'a>,
    ) {
        let pieces = self.casings.0.iter().chain(&self.debris.0);
        frame.items.extend(pieces.filter_map(|it| it.item(stage.models, moment)));
        let decals = self.scorches.0.iter().chain(&self.holes.0);
        frame.sprites.extend(decals.map(|it| it.sprite(frame.level, moment)));

        let mut canvas = Canvas::new(frame.camera, moment);
        self.dust.0.iter().chain(&self.blasts.0).for_each(|it| it.draw(frame.level, &mut canvas));
        self.blasts.0.iter().for_each(|it| blast::glare(it, &mut canvas));
        self.sparks.0.iter().for_each(|it| it.draw(&mut canvas));
        self.tracers.0.iter().for_each(|it| it.draw(&mut canvas));
        self.flashes.0.iter().for_each(|it| it.draw(stage, cast, &mut canvas));
        for actor in stage.world.awake().filter(|it| it.shows_aim) {
            laser::draw(stage.world, actor, cast.muzzle(stage, actor, moment), &mut canvas);
        }
        canvas.finish(frame);
    }
}

/// The oldest first.
struct Pool<T, const MOST: usize>(VecDeque<T>);

impl<T, const MOST: usize> Default for Pool<T, MOST> {
    fn default() -> Self {
        Self(VecDeque::new())
    }
}

impl<T, const MOST: usize> Pool<T, MOST> {
    fn add(&mut self, item: T) {
        if self.0.len() == MOST {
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
        (1..=5).for_each(|it| pool.add(it));
        assert_eq!(pool.0, [3, 4, 5]);
    }
}
