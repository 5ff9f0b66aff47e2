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
mod props;
mod sound;
mod spring;

use engine_client::audio::Audio;
use engine_client::render::{Camera, Frame, Gpu, Quality};
use engine_core::Problem;
use game_sim::{Actor, Event, Session, TICK, World};
use glam::Vec3;

use crate::extensions::Extensions;
use characters::Characters;
use debug::DebugDrawing;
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
struct ViewContext<'models, 'game> {
    session: &'game Session,
    world: &'game World,
    player: &'game Actor,
    models: &'models Models,
}

impl<'models, 'game> ViewContext<'models, 'game> {
    fn new(session: &'game Session, models: &'models Models) -> Option<Self> {
        Some(Self { session, world: session.world()?, player: session.player()?, models })
    }
}

/// The views of the actors: everyone's body, and the player's own camera and weapon.
#[derive(Default)]
struct ActorViews {
    characters: Characters,
    first_person: FirstPerson,
}

impl ActorViews {
    fn camera(&self, context: ViewContext, frame_time: FrameTime) -> Camera {
        self.first_person.camera(
            context.session,
            self.characters.feet(context.player, frame_time),
            frame_time,
        )
    }

    /// Where an actor's shots appear to come from: a `muzzle` node, or else its chest.
    fn muzzle(&self, context: ViewContext, actor: &Actor, frame_time: FrameTime) -> Vec3 {
        let muzzle = if actor.id == context.player.id {
            let node = self.first_person.node(
                context,
                "muzzle",
                &self.camera(context, frame_time),
                frame_time,
            );
            node.map(|placement| placement.w_axis.truncate())
        } else {
            self.characters.muzzle(context, actor, frame_time)
        };
        muzzle.unwrap_or(actor.chest())
    }
}

/// A point in time to draw.
#[derive(Clone, Copy)]
struct FrameTime {
    /// Seconds since the map began.
    now: f32,
    /// How far it is from the tick before last to the last, from 0 to 1.
    blend: f32,
}

impl FrameTime {
    fn new(world: &World, blend: f32) -> Self {
        Self { now: (world.ticks() as f32 - 1.0 + blend) * TICK, blend }
    }
}

/// All that a level is drawn with, which any thread can make ready.
pub struct Scenery {
    level: LevelView,
    models: Models,
    warnings: Vec<Problem>,
}

impl Scenery {
    pub fn new(
        world: &World,
        debris: Option<[&str; 2]>,
        cache: Option<&std::path::Path>,
        gpu: &Gpu,
    ) -> Self {
        let (level, mut warnings) = LevelView::new(world, cache, gpu);
        let mut models = Models::default();
        match models.load_for(world, &Default::default(), debris, gpu) {
            Ok(more) => warnings.extend(more),
            Err(problem) => warnings.push(problem),
        }
        Self { level, models, warnings }
    }
}

#[derive(Default)]
pub struct View {
    pub extensions: Extensions,
    level: Option<LevelView>,
    models: Models,
    sound: Soundscape,
    game: GameView,
}

/// What is forgotten when the map restarts.
#[derive(Default)]
struct GameView {
    number: u64,
    level: LevelMotion,
    views: ActorViews,
    effects: Effects,
    feedback: Feedback,
}

impl View {
    pub fn new(extensions: Extensions) -> Self {
        Self { extensions, ..Self::default() }
    }

    pub fn take_up(&mut self, Scenery { level, models, warnings }: Scenery, session: &mut Session) {
        self.level = Some(level);
        self.models = models;
        for warning in warnings {
            session.warn(format!("warning: {warning}"));
        }
    }

    /// Loads whatever the world has gained since the last call. An image or a model that cannot be
    /// read is only a warning.
    pub fn prepare(&mut self, session: &mut Session, gpu: &Gpu) -> Result<(), Problem> {
        session.ensure_world()?;
        let Some(world) = session.world() else { return Ok(()) };
        let mut warnings = Vec::new();
        if !self.level.as_ref().is_some_and(|level| level.is_for(world)) {
            let (level, lacks) = LevelView::new(world, session.cache_dir(), gpu);
            warnings = lacks;
            self.level = Some(level);
        }
        if let Some(level) = &mut self.level {
            level.meshes.levels = world.light_levels();
        }
        if self.game.number != session.games_begun() {
            let number = session.games_begun();
            let level = LevelMotion::new(world);
            self.game = GameView { number, level, ..GameView::default() };
        }
        let loaded = self.models.load_for(
            world,
            &self.extensions.draw(session, world, 1.0),
            self.extensions.debris,
            gpu,
        );
        if let Some(context) = ViewContext::new(session, &self.models) {
            self.game.views.characters.prepare(context);
        }
        for warning in warnings.into_iter().chain(loaded?) {
            session.warn(format!("warning: {warning}"));
        }
        Ok(())
    }

    /// Gives a level that has no bake one, in the background. Call it once a frame.
    pub fn keep_baking(&mut self, session: &mut Session, gpu: &Gpu) {
        let Some((level, player)) = self.level.as_mut().zip(session.player()) else { return };
        if let Some(problem) = level.keep_baking(player.eye(), session.cache_dir(), gpu) {
            session.warn(format!("warning: {problem}"));
        }
    }

    pub fn after_tick(&mut self, session: &Session, events: &[Event], audio: &mut Audio) {
        let Some(context) = ViewContext::new(session, &self.models) else { return };
        let ViewContext { world, player, .. } = context;
        let game = &mut self.game;
        if let Some(level) = &mut self.level {
            level.meshes.levels = world.light_levels();
            game.level.advance(world, &level.meshes, player.eye());
        }
        game.views.characters.advance(context, events);
        game.views.first_person.advance(context, events);
        game.effects.advance(context, &game.views, events);
        self.sound.advance(context, events, audio);
        let began = FrameTime::new(world, 0.0).now;
        let is_captioned = |who, text: &str, own: Option<&str>| {
            let spoken = || audio.bank()?.line(&world.actor(who)?.class, 0, text);
            session.cvars().captions || own.is_none() && spoken().is_none()
        };
        for event in events {
            game.feedback.note(event, context, began, is_captioned);
        }
    }

    /// What to draw. `None` until [`prepare`](Self::prepare) has been called.
    pub fn frame(
        &self,
        session: &Session,
        blend: f32,
        is_title: bool,
    ) -> Option<(Frame<'_>, Overlay)> {
        let context = ViewContext::new(session, &self.models)?;
        let level = self.level.as_ref()?;
        let ViewContext { world, player, .. } = context;
        let GameView { views, effects, feedback, .. } = &self.game;
        let frame_time = FrameTime::new(world, blend);
        let mut camera = views.camera(context, frame_time);
        let title_camera = if is_title { world.title_camera() } else { None };
        let detached_camera = title_camera.or(session.free_camera());
        if let Some((position, view)) = detached_camera {
            camera.position = position;
            camera.rotation = view.rotation();
        }

        let mut debug = DebugDrawing::new(session, world, camera.position);
        if session.cvars().ai_debug_motion {
            debug.matches(views.characters.matches(context), camera.position);
        }
        let DebugDrawing { lines, labels, notes } = debug;
        let feet = |actor: &Actor| views.characters.feet(actor, frame_time);
        let mut overlay = feedback.overlay(world, player, frame_time.now, feet);
        overlay.labels = labels;
        overlay.baking = level.progress();
        overlay.is_scoped = views.first_person.is_scoped(context, frame_time);
        overlay.notes.extend(notes);
        let mut frame = Frame {
            camera,
            quality: [Quality::Low, Quality::Medium, Quality::High]
                [usize::from(session.cvars().r_quality)],
            scale: session.cvars().r_scale,
            exposure: self.game.level.exposure(
                &level.meshes,
                detached_camera.map_or(player.eye(), |(position, _)| position),
            ),
            time: frame_time.now,
            level: &level.meshes,
            might_show: session
                .cvars()
                .r_cull
                .then(|| Box::new(move |bounds| level.might_show(camera.position, bounds)) as _),
            is_unlit: session.cvars().r_unlit,
            is_timed: session.cvars().r_stats,
            items: Default::default(),
            flashes: Vec::new(),
            torches: Vec::new(),
            sprites: Vec::new(),
            lines,
        };
        frame.items.extend(self.game.level.items(&level.meshes, frame_time));
        if detached_camera.is_none() {
            views.first_person.draw(context, frame_time, &mut frame);
        }
        views.characters.draw(context, frame_time, session.free_camera().is_some(), &mut frame);
        let drawing = self.extensions.draw(session, world, blend);
        props::draw(context, frame_time, &drawing, &mut frame);
        effects.draw(context, views, frame_time, &mut frame);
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
