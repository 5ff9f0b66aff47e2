//! What the simulation looks and sounds like. It only reads: nothing here feeds back.
//!
//! Everything advances once a tick, and a frame is a moment between the last two ticks, so the
//! picture is the same at any frame rate.

mod characters;
mod debug;
mod effects;
mod first_person;
mod models;
mod overlay;
mod sound;
mod things;

use std::sync::Arc;

use engine_client::audio::Audio;
use engine_client::render::{Camera, Frame, Gpu, Item, Layer, LevelMeshes};
use engine_core::Problem;
use engine_core::physics::Scene;
use game_sim::console::Session;
use game_sim::{Actor, Event, Level, TICK, World};
use glam::{Mat4, Vec3};

use characters::Characters;
use effects::Effects;
use first_person::FirstPerson;
use models::Models;
use overlay::Feedback;
pub use overlay::Overlay;
use sound::Soundscape;

/// What every part of the view reads.
#[derive(Clone, Copy)]
struct Stage<'models, 'game> {
    session: &'game Session,
    world: &'game World,
    player: &'game Actor,
    models: &'models Models,
}

impl<'models, 'game> Stage<'models, 'game> {
    fn new(session: &'game Session, models: &'models Models) -> Option<Self> {
        Some(Self { session, world: session.world()?, player: session.player()?, models })
    }
}

/// Whoever holds a weapon.
#[derive(Default)]
struct Cast {
    characters: Characters,
    first_person: FirstPerson,
}

impl Cast {
    fn camera(&self, stage: Stage, moment: Moment) -> Camera {
        self.first_person.camera(stage.session, self.characters.feet(stage.player, moment), moment)
    }

    /// Where an actor's shots appear to come from: a `muzzle` node, or else its chest.
    fn muzzle(&self, stage: Stage, actor: &Actor, moment: Moment) -> Vec3 {
        let muzzle = if actor.id == stage.player.id {
            let node = self.first_person.node(stage, "muzzle", &self.camera(stage, moment), moment);
            node.map(|it| it.w_axis.truncate())
        } else {
            self.characters.muzzle(stage, actor, moment)
        };
        muzzle.unwrap_or(actor.chest())
    }
}

/// A point in time to draw.
#[derive(Clone, Copy)]
struct Moment {
    /// Seconds since the map began.
    now: f32,
    /// How far it is from the tick before last to the last, from 0 to 1.
    blend: f32,
}

impl Moment {
    fn new(world: &World, blend: f32) -> Self {
        Self { now: (world.ticks() as f32 - 1.0 + blend) * TICK, blend }
    }
}

#[derive(Default)]
pub struct View {
    level: Option<(Arc<Level>, LevelMeshes)>,
    models: Models,
    sound: Soundscape,
    round: Round,
}

/// What is forgotten when the map restarts.
#[derive(Default)]
struct Round {
    number: u64,
    /// The offsets of the brush models at the last two ticks, the older first.
    offsets: [Vec<Vec3>; 2],
    cast: Cast,
    effects: Effects,
    feedback: Feedback,
}

impl View {
    /// Loads whatever the world has gained since the last call. After an error the world can still
    /// be drawn, less what failed.
    pub fn prepare(&mut self, session: &mut Session, gpu: &Gpu) -> Result<(), Problem> {
        session.ensure_world()?;
        let Some(world) = session.world() else { return Ok(()) };
        let (level, mut unreadable) = (world.level(), None);
        if !self.level.as_ref().is_some_and(|(known, meshes)| {
            Arc::ptr_eq(known, level) && meshes.lighting() == world.lighting()
        }) {
            let mut sets: Vec<_> = level.models.iter().map(|model| &model.brushes[..]).collect();
            sets.push(&level.scenery);
            let still = Scene::new([(&level.models[0].solids, Vec3::ZERO)]);
            let (meshes, problems) =
                LevelMeshes::new(gpu, &sets, &level.content.materials, world.lighting(), &still);
            unreadable = problems.into_iter().next();
            self.level = Some((level.clone(), meshes));
        }
        if self.round.number != session.games_begun() {
            let offsets = [brush_offsets(world), brush_offsets(world)];
            self.round = Round { number: session.games_begun(), offsets, ..Round::default() };
        }
        let warnings = self.models.load_for(world, gpu);
        if let Some(stage) = Stage::new(session, &self.models) {
            self.round.cast.characters.prepare(stage);
        }
        for warning in warnings? {
            session.warn(format!("warning: {warning}"));
        }
        unreadable.map_or(Ok(()), Err)
    }

    pub fn after_tick(&mut self, session: &Session, events: &[Event], audio: &mut Audio) {
        let Some(stage) = Stage::new(session, &self.models) else { return };
        let (Stage { world, player, .. }, round) = (stage, &mut self.round);
        round.offsets = [std::mem::take(&mut round.offsets[1]), brush_offsets(world)];
        round.cast.characters.advance(stage, events);
        round.cast.first_person.advance(stage, events);
        round.effects.advance(stage, &round.cast, events);
        self.sound.advance(stage, events, audio);
        let began = Moment::new(world, 0.0).now;
        for event in events {
            round.feedback.note(event, world, player, began, session.cvars().captions);
        }
    }

    /// `None` until [`prepare`](Self::prepare) has been called.
    pub fn frame(&self, session: &Session, blend: f32) -> Option<(Frame<'_>, Overlay)> {
        let (stage, (_, level)) = (Stage::new(session, &self.models)?, self.level.as_ref()?);
        let (Stage { world, player, .. }, Round { cast, effects, feedback, .. }) =
            (stage, &self.round);
        let moment = Moment::new(world, blend);
        let camera = cast.camera(stage, moment);

        let (mut lines, labels) = debug::shapes(world, session.cvars(), camera.position);
        let feet = |actor: &Actor| cast.characters.feet(actor, moment);
        let mut overlay = feedback.overlay(world, player, moment.now, feet);
        overlay.labels = labels;
        if session.cvars().ai_debug_zones {
            debug::zones(world, camera.position, &mut lines, &mut overlay);
        }
        let items = self.brush_items(level, moment);
        let mut frame = Frame { camera, level, items, flashes: vec![], sprites: vec![], lines };
        cast.characters.draw(stage, moment, &mut frame);
        things::draw(stage, moment, &mut frame);
        cast.first_person.draw(stage, moment, &mut frame);
        effects.draw(stage, cast, moment, &mut frame);
        Some((frame, overlay))
    }

    fn brush_items<'a>(&self, level: &'a LevelMeshes, moment: Moment) -> Vec<Item<'a>> {
        let [before, after] = &self.round.offsets;
        let item = |(index, mesh)| {
            // The first mesh is the still world and the last is scenery; those between move.
            let offset = before.get(index).zip(after.get(index)).filter(|_| index != 0);
            let offset = offset.map(|(from, to): (&Vec3, &Vec3)| from.lerp(*to, moment.blend));
            Item {
                mesh,
                bones: vec![Mat4::from_translation(offset.unwrap_or_default())],
                lit_at: Vec3::ZERO,
                highlight: Vec3::ZERO,
                layer: if offset.is_some() { Layer::Moving } else { Layer::Still },
            }
        };
        level.meshes.iter().enumerate().map(item).collect()
    }
}

fn brush_offsets(world: &World) -> Vec<Vec3> {
    world.offsets()[..world.level().models.len()].to_vec()
}

/// Moves `value` toward `target` over one tick, closing two thirds of the gap in `seconds`.
fn ease<T>(value: T, target: T, seconds: f32) -> T
where
    T: Copy
        + std::ops::Add<Output = T>
        + std::ops::Sub<Output = T>
        + std::ops::Mul<f32, Output = T>,
{
    value + (target - value) * (1.0 - (-TICK / seconds).exp())
}

/// The shortest turn from one yaw to another, in radians.
fn turn_between(from: f32, to: f32) -> f32 {
    glam::Vec2::from_angle(from).angle_to(glam::Vec2::from_angle(to))
}
