//! What the simulation looks and sounds like. It only reads: nothing here feeds back.
//!
//! Everything advances once a tick, and a frame is a moment between the last two ticks, so the
//! picture is the same at any frame rate.

mod animation;
mod debug;
mod effects;
mod figure;
mod first_person;
mod models;
mod overlay;
mod sounds;

use std::collections::BTreeMap;
use std::sync::Arc;

use ai::EntityId;
use engine_client::audio::Audio;
use engine_client::render::{Frame, Gpu, Item, Layer, LevelMeshes};
use engine_core::physics::{Probe, Scene};
use engine_core::{Bounds, Problem};
use game_sim::console::Session;
use game_sim::{Actor, Event, Level, Look, TICK, World};
use glam::{Mat4, Quat, Vec3};

use effects::Effects;
use figure::Figure;
use first_person::FirstPerson;
use models::Models;
use overlay::Feedback;
pub use overlay::Overlay;

/// How far an NPC's shown aim is drawn, in metres.
const LASER_RANGE: f32 = 150.0;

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
    round: Round,
}

/// What is forgotten when the map restarts.
#[derive(Default)]
struct Round {
    number: u64,
    figures: BTreeMap<EntityId, Figure>,
    /// The offsets of the brush models at the last two ticks, the older first.
    offsets: [Vec<Vec3>; 2],
    first_person: FirstPerson,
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
        for actor in world.actors().chain(world.corpses()) {
            self.round.figures.entry(actor.id).or_insert_with(|| Figure::new(actor));
        }
        for warning in self.models.load_for(world, gpu)? {
            session.warn(format!("warning: {warning}"));
        }
        unreadable.map_or(Ok(()), Err)
    }

    pub fn after_tick(&mut self, session: &Session, events: &[Event], audio: &mut Audio) {
        let (Some(world), Some(player)) = (session.world(), session.player()) else { return };
        let (round, began) = (&mut self.round, Moment::new(world, 0.0));
        round.offsets = [std::mem::take(&mut round.offsets[1]), brush_offsets(world)];
        for actor in world.actors().chain(world.corpses()) {
            if let Some(figure) = round.figures.get_mut(&actor.id) {
                figure.advance(actor, self.models.of_actor(actor), world.ticks());
            }
        }
        round.first_person.advance(player, events);

        audio.listen_from(player.eye(), session.view().rotation(), session.cvars().volume);
        for event in events {
            sounds::play(event, world, player, audio);
            self.round.feedback.note(event, world, player, began.now, session.cvars().captions);
            self.show(event, session, world, player);
        }
        sounds::keep_playing(world, player.eye(), audio);
        self.round.effects.expire(began.now);
    }

    /// Starts the effects and clips of an event in the last tick.
    fn show(&mut self, event: &Event, session: &Session, world: &World, player: &Actor) {
        let now = Moment::new(world, 0.0).now;
        if let Event::Damage { who, .. } | Event::Melee { who } | Event::Grenade { who } = event {
            self.round.figures.entry(*who).and_modify(|figure| figure.react(event));
        }
        match *event {
            Event::Shot { who, ref bullets, .. } => {
                let Some(shooter) = world.actor(who) else { return };
                let muzzle = self.muzzle(session, shooter, Moment::new(world, 1.0));
                self.round.effects.flash(now, muzzle, who == player.id);
                for &bullet in bullets {
                    self.round.effects.bullet(now, muzzle, bullet);
                    // A hole in a door would hang in the air when it opened.
                    let spot = Bounds::around([bullet.end]).grown(Vec3::splat(0.01));
                    let is_in_wall = world.level().models[0].solids.overlaps(spot, Probe::Bullet);
                    if let Some(normal) = bullet.surface.filter(|_| is_in_wall) {
                        self.round.effects.hole(bullet.end, normal);
                    }
                }
            }
            Event::Removed { who, .. } => drop(self.round.figures.remove(&who)),
            Event::Explosion { at, .. } => self.round.effects.blast(now, at),
            Event::Damage { who, at, .. } if who != player.id => self.round.effects.wound(now, at),
            _ => {}
        }
    }

    /// `None` until [`prepare`](Self::prepare) has been called.
    pub fn frame(&self, session: &Session, blend: f32) -> Option<(Frame<'_>, Overlay)> {
        let (world, player, (_, level)) =
            (session.world()?, session.player()?, self.level.as_ref()?);
        let (round, moment, scene) = (&self.round, Moment::new(world, blend), world.scene());
        let feet = |actor: &Actor| {
            round.figures.get(&actor.id).map_or(actor.feet, |it| it.feet(actor, moment))
        };
        let camera = round.first_person.camera(session, feet(player), moment);

        let mut items = self.brush_items(level, moment);
        let lit = |mesh, bones, at: Vec3| Item {
            mesh,
            bones,
            lamps: level.lamps_at(at, &scene),
            highlight: Vec3::ZERO,
            layer: Layer::Moving,
        };
        // A companion that is being squeezed past would be seen from inside.
        let is_in_the_face = |it: &Actor| it.feet.distance(player.feet) < it.standing.radius * 1.3;
        for actor in world
            .actors()
            .filter(|it| world.is_drawn(it, camera.position) && !is_in_the_face(it))
            .chain(world.corpses())
        {
            if let (Some(loaded), Some(figure)) =
                (self.models.of_actor(actor), round.figures.get(&actor.id))
            {
                let bones = loaded.model.skin(&figure.nodes(actor, &loaded.model, moment));
                items.push(Item {
                    highlight: figure.highlight(),
                    ..lit(&loaded.mesh, bones, actor.chest())
                });
            }
        }
        for prop in world.props() {
            let hover = prop.base() + Vec3::Y * (0.15 + 0.04 * (moment.now * 2.0).sin());
            let (path, placement) = match &prop.look {
                Some(Look::Pickup(path)) => (
                    path,
                    Mat4::from_rotation_translation(Quat::from_rotation_y(moment.now), hover),
                ),
                Some(Look::Model(path, placement)) => (path, *placement),
                _ => continue,
            };
            let Some(loaded) = self.models.get(path) else { continue };
            let mut nodes = loaded.at_rest(placement);
            if let Some(hands) = loaded.model.node("hands") {
                nodes[hands] *= Mat4::from_scale(Vec3::splat(1e-4));
            }
            items.push(lit(&loaded.mesh, loaded.model.skin(&nodes), prop.base() + Vec3::Y * 0.3));
        }
        for grenade in world.grenades().iter().map(|it| it.flight) {
            let Some(loaded) = self.models.get(&world.level().content.grenade.model) else { break };
            let at = grenade.position - grenade.velocity * TICK * (1.0 - blend);
            let tumble =
                Quat::from_rotation_x(grenade.velocity.length().min(1.0) * grenade.fuse * 12.0);
            let nodes = loaded.at_rest(Mat4::from_rotation_translation(tumble, at));
            // It starts at its thrower's eye, where it would fill the picture.
            if at.distance(camera.position) > 0.5 {
                items.push(lit(&loaded.mesh, loaded.model.skin(&nodes), at));
            }
        }
        if let Some(loaded) =
            self.models.in_hands(player, world).filter(|_| player.hp > 0.0 && session.cvars().hud)
        {
            let nodes = loaded.at_rest(round.first_person.weapon(&camera, moment));
            items.push(Item {
                layer: Layer::Held,
                ..lit(&loaded.mesh, loaded.model.skin(&nodes), camera.position)
            });
        }

        let (mut lines, labels) = debug::shapes(world, session.cvars(), camera.position);
        let mut overlay = round.feedback.overlay(world, player, moment.now, feet);
        overlay.labels = labels;
        if session.cvars().ai_debug_zones {
            debug::zones(world, camera.position, &mut lines, &mut overlay);
        }
        let own_muzzle = self.muzzle(session, player, moment);
        let beam = |it: &Actor| {
            let far = it.eye() + it.view.forward() * LASER_RANGE;
            [
                self.muzzle(session, it, moment),
                scene.ray(it.eye(), far, Probe::Bullet).map_or(far, |hit| hit.point),
            ]
        };
        let lasers: Vec<_> = world.awake().filter(|it| it.shows_aim).map(beam).collect();
        let (sprites, flashes) = round.effects.draw(&camera, own_muzzle, &lasers, moment.now);
        Some((Frame { camera, level, items, flashes, sprites, lines }, overlay))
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
                lamps: Vec::new(),
                highlight: Vec3::ZERO,
                layer: if offset.is_some() { Layer::Moving } else { Layer::Still },
            }
        };
        level.meshes.iter().enumerate().map(item).collect()
    }

    /// Where an actor's shots appear to come from: its model's `muzzle` node, or else its chest.
    fn muzzle(&self, session: &Session, actor: &Actor, moment: Moment) -> Vec3 {
        let posed = || {
            let figure = self.round.figures.get(&actor.id)?;
            if let Some(loaded) = self.models.of_actor(actor) {
                return Some((loaded, figure.nodes(actor, &loaded.model, moment)));
            }
            let loaded = self.models.in_hands(actor, session.world()?)?;
            let camera =
                self.round.first_person.camera(session, figure.feet(actor, moment), moment);
            Some((loaded, loaded.at_rest(self.round.first_person.weapon(&camera, moment))))
        };
        let node = posed().and_then(|(loaded, nodes)| Some(nodes[loaded.model.node("muzzle")?]));
        node.map_or(actor.chest(), |node| node.w_axis.truncate())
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
