//! What the simulation looks and sounds like. It only reads: nothing here feeds back.
//!
//! Everything advances once a tick, and a frame is a moment between the last two ticks, so the
//! picture is the same at any frame rate.

mod characters;
mod debug;
mod effects;
mod first_person;
mod level;
mod models;
mod overlay;
mod sound;
mod things;

use engine_client::audio::Audio;
use engine_client::render::{Camera, Frame, Gpu, Quality};
use engine_core::Problem;
use game_sim::{Actor, Event, Session, TICK, World};
use glam::Vec3;

use crate::extensions::Extensions;
use characters::Characters;
use debug::Sketch;
use effects::Effects;
use first_person::FirstPerson;
use level::{LevelMotion, LevelView};
use models::Models;
use overlay::Feedback;
use sound::Soundscape;

pub use overlay::Overlay;

const OVERFULL: &str = "Too many joints: some things are not drawn";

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
    pub extensions: Extensions,
    level: Option<LevelView>,
    models: Models,
    sound: Soundscape,
    round: Round,
}

/// What is forgotten when the map restarts.
#[derive(Default)]
struct Round {
    number: u64,
    level: LevelMotion,
    cast: Cast,
    effects: Effects,
    feedback: Feedback,
}

impl View {
    pub fn new(extensions: Extensions) -> Self {
        Self { extensions, ..Self::default() }
    }

    /// Loads whatever the world has gained since the last call. After an error the world can still
    /// be drawn, less what failed.
    pub fn prepare(&mut self, session: &mut Session, gpu: &Gpu) -> Result<(), Problem> {
        session.ensure_world()?;
        let Some(world) = session.world() else { return Ok(()) };
        let (mut warnings, mut unreadable) = (Vec::new(), None);
        if !self.level.as_ref().is_some_and(|it| it.suits(world)) {
            let (level, lacks) = LevelView::new(world, session.cache_dir(), gpu);
            (warnings, unreadable) = (lacks, level.meshes.subject().problems.first().cloned());
            self.level = Some(level);
        }
        if self.round.number != session.games_begun() {
            let (number, level) = (session.games_begun(), LevelMotion::new(world));
            self.round = Round { number, level, ..Round::default() };
        }
        let loaded = self.models.load_for(
            world,
            &self.extensions.draw(session, world, 1.0),
            self.extensions.debris,
            gpu,
        );
        if let Some(stage) = Stage::new(session, &self.models) {
            self.round.cast.characters.prepare(stage);
        }
        for warning in warnings.into_iter().chain(loaded?) {
            session.warn(format!("warning: {warning}"));
        }
        unreadable.map_or(Ok(()), Err)
    }

    /// Gives a level that has no bake one, in the background. Call it once a frame.
    pub fn keep_baking(&mut self, session: &mut Session, gpu: &Gpu) {
        let Some((level, player)) = self.level.as_mut().zip(session.player()) else { return };
        if let Some(problem) = level.keep_baking(player.eye(), session.cache_dir(), gpu) {
            session.warn(format!("warning: {problem}"));
        }
    }

    pub fn after_tick(&mut self, session: &Session, events: &[Event], audio: &mut Audio) {
        let Some(stage) = Stage::new(session, &self.models) else { return };
        let (Stage { world, player, .. }, round) = (stage, &mut self.round);
        if let Some(level) = &self.level {
            round.level.advance(world, &level.meshes, player.eye());
        }
        round.cast.characters.advance(stage, events);
        round.cast.first_person.advance(stage, events);
        round.effects.advance(stage, &round.cast, events);
        self.sound.advance(stage, events, audio);
        let began = Moment::new(world, 0.0).now;
        let is_captioned = |who, text: &str, own: Option<&str>| {
            let spoken = || audio.bank()?.line(&world.actor(who)?.class, 0, text);
            session.cvars().captions || own.is_none() && spoken().is_none()
        };
        for event in events {
            round.feedback.note(event, world, player, began, is_captioned);
        }
    }

    /// `None` until [`prepare`](Self::prepare) has been called.
    pub fn frame(
        &self,
        session: &Session,
        blend: f32,
        is_title: bool,
    ) -> Option<(Frame<'_>, Overlay)> {
        let (stage, level) = (Stage::new(session, &self.models)?, self.level.as_ref()?);
        let (Stage { world, player, .. }, Round { cast, effects, feedback, .. }) =
            (stage, &self.round);
        let moment = Moment::new(world, blend);
        let mut camera = cast.camera(stage, moment);
        let showcase = world.title_camera().filter(|_| is_title).or(session.free_camera());
        if let Some((position, view)) = showcase {
            (camera.position, camera.rotation) = (position, view.rotation());
        }

        let Sketch { lines, labels, notes } = Sketch::new(session, world, camera.position);
        let feet = |actor: &Actor| cast.characters.feet(actor, moment);
        let mut overlay = feedback.overlay(world, player, moment.now, feet);
        (overlay.labels, overlay.baking) = (labels, level.progress());
        overlay.is_scoped = cast.first_person.is_scoped(stage, moment);
        overlay.notes.extend(notes);
        let mut frame = Frame {
            camera,
            quality: [Quality::Low, Quality::Medium, Quality::High]
                [usize::from(session.cvars().r_quality)],
            scale: session.cvars().r_scale,
            exposure: self
                .round
                .level
                .exposure(&level.meshes, showcase.map_or(player.eye(), |it| it.0)),
            time: moment.now,
            level: &level.meshes,
            might_show: session
                .cvars()
                .r_cull
                .then(|| Box::new(move |it| level.might_show(camera.position, it)) as _),
            is_unlit: session.cvars().r_unlit,
            is_timed: session.cvars().r_stats,
            items: Default::default(),
            flashes: Vec::new(),
            sprites: Vec::new(),
            lines,
        };
        frame.items.extend(self.round.level.items(&level.meshes, moment));
        if showcase.is_none() {
            cast.first_person.draw(stage, moment, &mut frame);
        }
        cast.characters.draw(stage, moment, &mut frame);
        let drawing = self.extensions.draw(session, world, blend);
        things::draw(stage, moment, &drawing, &mut frame);
        effects.draw(stage, cast, moment, &mut frame);
        frame.lines.extend(drawing.lines);
        frame.flashes.extend(drawing.lights);
        if frame.items.is_overfull() {
            overlay.notes.insert(0, OVERFULL.to_owned());
        }
        Some((frame, overlay))
    }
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
