//! Every actor's body.

mod anatomy;
mod animator;
mod course;
mod fade;
mod figure;
mod footing;
mod gait;
mod hands;
mod layers;
mod machine;
mod ragdoll;
mod sway;
#[cfg(all(test, feature = "sample-tests"))]
mod tests;
mod trail;

use std::collections::BTreeMap;

use ai::EntityId;
use engine_client::render::{Frame, Item};
use engine_core::physics::Scene;
use game_sim::{Actor, Event, TICK, World};
use glam::{Mat4, Vec3};

use super::models::{Body, Loaded};
use super::{FrameTime, ViewContext};
pub use anatomy::Anatomy;
use anatomy::Puppet;
use animator::PoseContext;
use figure::{Figure, MindState};
use gait::Motion;
use machine::Machine;
use ragdoll::{Corpses, Hit};
use trail::Trail;

/// For each time that an NPC is this many metres from the camera, one more tick passes between its poses.
const FULL_RATE: f32 = 25.0;
/// The most ticks between an NPC's poses.
const MAX_POSE_INTERVAL: u64 = 4;

#[derive(Default)]
pub struct Characters {
    /// The recent movement of every actor.
    trails: BTreeMap<EntityId, Trail>,
    /// The animated bodies of those whose models could be read.
    figures: BTreeMap<EntityId, Figure>,
    /// The same, for those with rigid bodies.
    machines: BTreeMap<EntityId, Machine>,
    corpses: Corpses,
}

/// What motion matching has found for a body.
pub struct Match {
    pub feet: Vec3,
    pub yaw: f32,
    /// How the body is expected to move, and how its clip goes on, [`STEP`](Self::STEP) seconds apart.
    pub expected: [Motion; 6],
    pub shown: [Motion; 6],
    pub label: String,
}

impl Match {
    pub const STEP: f32 = 0.08;
}

impl Characters {
    /// Takes on whoever the world has gained.
    pub fn prepare(&mut self, context: ViewContext) {
        let world = context.world;
        let scene = context.world.scene();
        for actor in everybody(context) {
            if self.trails.contains_key(&actor.id) {
                continue;
            }
            self.trails.insert(actor.id, Trail::new(actor));
            let mood = mind_state(world, actor).mood;
            if let Some(machine) = context
                .models
                .of_actor(actor)
                .and_then(|body| Machine::new(body, actor, mood, &scene))
            {
                self.machines.insert(actor.id, machine);
                continue;
            }
            let weapon = actor.inventory.current().map(|held| held.name.as_str());
            let Some(puppet) = puppet(context, actor, weapon) else { continue };
            let mut figure =
                Figure::new(puppet, actor, setting(world, actor, &scene, &self.corpses));
            note_corpse(&mut self.corpses, actor, &mut figure);
            self.figures.insert(actor.id, figure);
        }
    }

    pub fn advance(&mut self, context: ViewContext, events: &[Event]) {
        let world = context.world;
        let scene = context.world.scene();
        for event in events {
            match event {
                Event::Removed { who, .. } => {
                    self.trails.remove(who);
                    self.figures.remove(who);
                    self.machines.remove(who);
                    self.corpses.remove(who);
                }
                Event::Damage { who, .. } if let Some(machine) = self.machines.get_mut(who) => {
                    machine.since_hurt = -TICK
                }
                Event::Damage { who, .. }
                | Event::Takedown { by: who, .. }
                | Event::Shot { who, .. }
                | Event::Melee { who }
                | Event::Grenade { who }
                | Event::Death { who, .. } => {
                    let Some((actor, figure)) = world.actor(*who).zip(self.figures.get_mut(who))
                    else {
                        continue;
                    };
                    let Some(puppet) = puppet(context, actor, figure.weapon()) else { continue };
                    if let Event::Death { .. } = event {
                        if events.iter().any(|event| matches!(event, Event::Takedown { who, .. } if *who == actor.id)) {
                            figure.seize(puppet);
                        }
                        let is_own = |event: &&Event| matches!(event, Event::Damage { who, .. } if *who == actor.id);
                        let hit =
                            events.iter().rfind(is_own).and_then(|last| hit(world, last, events));
                        figure.die(
                            puppet,
                            actor,
                            hit,
                            setting(world, actor, &scene, &self.corpses),
                        );
                        note_corpse(&mut self.corpses, actor, figure);
                    } else {
                        figure.react(puppet, event);
                    }
                    if let Some((hit, trail)) = hit(world, event, events).zip(self.trails.get(who))
                    {
                        figure.stagger(actor, trail, hit);
                    }
                }
                _ => {}
            }
        }
        let zoom = context.session.zoom();
        for actor in everybody(context) {
            let Some(trail) = self.trails.get_mut(&actor.id) else { continue };
            trail.advance(actor);
            if let Some(machine) = self.machines.get_mut(&actor.id) {
                machine.advance(
                    actor,
                    mind_state(world, actor).mood,
                    world.level().content.bodies.gravity,
                    &scene,
                );
            }
            if let Some(figure) = self.figures.get_mut(&actor.id)
                && let Some(puppet) = puppet(context, actor, figure.weapon())
            {
                let distance =
                    context.session.viewpoint().map_or(0.0, |(eye, _)| eye.distance(actor.feet));
                let setting = PoseContext {
                    interval: interval(distance / zoom),
                    ..setting(world, actor, &scene, &self.corpses)
                };
                figure.advance(puppet, actor, trail, setting);
                note_corpse(&mut self.corpses, actor, figure);
            }
        }
    }

    /// Where an actor, a player too, is drawn.
    pub fn feet(&self, actor: &Actor, frame_time: FrameTime) -> Vec3 {
        actor.feet
            + self.trails.get(&actor.id).map_or(Vec3::ZERO, |trail| trail.offset(frame_time.blend))
    }

    /// Where an NPC's shots appear to come from, if its model or its weapon's says.
    pub fn muzzle(
        &self,
        context: ViewContext,
        actor: &Actor,
        frame_time: FrameTime,
    ) -> Option<Vec3> {
        if let Some((body, nodes)) = self.machine(context, actor, frame_time) {
            return Some(nodes[body.loaded.model.node("muzzle")?].w_axis.truncate());
        }
        let figure = self.figures.get(&actor.id)?;
        let puppet = puppet(context, actor, figure.weapon())?;
        if let Some(height) = actor.definition.as_ref().and_then(|stats| stats.rig.muzzle_height) {
            let up = Vec3::Y * height * actor.size().height / actor.standing.height;
            return Some(
                self.feet(actor, frame_time)
                    + up
                    + actor.view.level().forward() * actor.standing.radius,
            );
        }
        let (nodes, gun) = figure.place(puppet, self.trails.get(&actor.id)?, frame_time.blend);
        let muzzle = match puppet.anatomy.muzzle {
            Some(own) => nodes[own],
            None => {
                let loaded = weapon_model(context, figure.weapon()?)?;
                let gun = gun?;
                let muzzle = loaded.model.node("muzzle");
                muzzle.map_or(gun, |node| loaded.at_rest(gun)[node])
            }
        };
        Some(muzzle.w_axis.truncate())
    }

    pub fn matches(&self, context: ViewContext) -> impl Iterator<Item = Match> {
        context.world.awake().filter_map(move |actor| {
            let (gait, puppet) =
                (self.figures.get(&actor.id)?.gait()?, puppet(context, actor, None)?);
            let track = gait.track(puppet);
            let times: [f32; 6] = std::array::from_fn(|step| step as f32 * Match::STEP);
            let name = track.clip.map_or("no clip", |clip| puppet.model.clips[clip].name());
            Some(Match {
                feet: actor.feet,
                yaw: self.trails.get(&actor.id)?.yaw(),
                expected: times.map(|ahead| gait.tracker.expected(ahead)),
                shown: times.map(|ahead| track.frame(gait.time() + ahead).motion),
                label: format!("{name} {:.2} s", track.clip_time(gait.time())),
            })
        })
    }

    /// The player's own body is drawn only if the camera `is_outside` it.
    pub fn draw<'a>(
        &self,
        context: ViewContext<'a, '_>,
        frame_time: FrameTime,
        is_outside: bool,
        frame: &mut Frame<'a>,
    ) {
        let ViewContext { world, player, .. } = context;
        let eye = frame.camera.position;
        // A companion that is being squeezed past would be seen from inside.
        let is_in_the_face = |actor: &Actor| {
            !is_outside && actor.feet.distance(player.feet) < actor.standing.radius * 1.3
        };
        let is_drawn = |actor: &&Actor| {
            let is_own = actor.id == player.id && !is_outside;
            !is_own && (actor.hp <= 0.0 || world.is_drawn(actor, eye) && !is_in_the_face(actor))
        };
        for actor in everybody(context).filter(is_drawn) {
            frame.items.extend(self.items(context, actor, frame_time).into_iter().flatten());
            if let Some((Body { loaded, .. }, nodes)) = self.machine(context, actor, frame_time) {
                let item = Item::new(&loaded.mesh, loaded.model.skin(&nodes), actor.chest());
                frame
                    .items
                    .extend([Item { highlight: self.machines[&actor.id].highlight(), ..item }]);
            }
        }
    }

    /// If an actor is a machine, its body and where each node of that is.
    fn machine<'a>(
        &self,
        context: ViewContext<'a, '_>,
        actor: &Actor,
        frame_time: FrameTime,
    ) -> Option<(&'a Body, Vec<Mat4>)> {
        let machine = self.machines.get(&actor.id)?;
        let body = context.models.of_actor(actor)?;
        Some((body, machine.place(body, actor, self.trails.get(&actor.id)?, frame_time)))
    }

    /// The items to draw for an actor: its body and its weapon.
    fn items<'a>(
        &self,
        context: ViewContext<'a, '_>,
        actor: &Actor,
        frame_time: FrameTime,
    ) -> Option<impl Iterator<Item = Item<'a>>> {
        let figure = self.figures.get(&actor.id)?;
        let body = &context.models.of_actor(actor)?.loaded;
        let puppet = puppet(context, actor, figure.weapon())?;
        let (nodes, gun) = figure.place(puppet, self.trails.get(&actor.id)?, frame_time.blend);
        let is_taken = actor.hp <= 0.0 && actor.inventory.weapons.is_empty();
        let weapon = if is_taken {
            None
        } else {
            figure.weapon().and_then(|name| weapon_model(context, name))
        };
        let is_new =
            |name: &str| context.player.inventory.weapons.iter().all(|held| held.name != name);
        // A dropped weapon that the player lacks catches the eye.
        let glint = f32::from(actor.hp <= 0.0 && figure.weapon().is_some_and(is_new))
            * (1.0 + (frame_time.now * 4.0).sin());
        let gun = weapon.zip(gun).map(|(loaded, place)| Item {
            highlight: Vec3::new(0.3, 0.16, 0.03) * glint,
            ..Item::new(&loaded.mesh, loaded.bones_at(place), actor.chest())
        });
        let body = Item::new(&body.mesh, body.model.skin(&nodes), actor.chest());
        Some(
            [Item { highlight: figure.highlight(), morphs: figure.morphs(), ..body }]
                .into_iter()
                .chain(gun),
        )
    }
}

/// Ticks between the poses of an NPC that looks this many metres away.
fn interval(distance: f32) -> u64 {
    1 + ((distance / FULL_RATE) as u64).min(MAX_POSE_INTERVAL - 1)
}

/// The living and the dead. A guest's own player is the one that is ahead of the world.
fn everybody<'a>(
    ViewContext { world, player, .. }: ViewContext<'_, 'a>,
) -> impl Iterator<Item = &'a Actor> + use<'a> {
    world
        .actors()
        .chain(world.corpses())
        .map(move |actor| if actor.id == player.id { player } else { actor })
}

fn puppet<'a>(
    context: ViewContext<'a, '_>,
    actor: &'a Actor,
    weapon: Option<&str>,
) -> Option<Puppet<'a>> {
    let body = context.models.of_actor(actor)?;
    Some(Puppet {
        model: &body.loaded.model,
        anatomy: &body.anatomy,
        names: &body.clips,
        gun: weapon.and_then(|name| weapon_model(context, name)).map(|loaded| &loaded.model),
    })
}

fn weapon_model<'a>(context: ViewContext<'a, '_>, weapon: &str) -> Option<&'a Loaded> {
    context.models.get(&context.world.level().content.weapons.get(weapon)?.model)
}

fn setting<'a>(
    world: &World,
    actor: &Actor,
    scene: &'a Scene,
    corpses: &'a Corpses,
) -> PoseContext<'a> {
    PoseContext { scene, tick: world.ticks(), interval: 1, mind: mind_state(world, actor), corpses }
}

fn note_corpse(corpses: &mut Corpses, actor: &Actor, figure: &mut Figure) {
    if let Some(obstacles) = figure.obstacles.take() {
        corpses.insert(actor.id, (actor.feet, obstacles));
    }
}

fn mind_state(world: &World, actor: &Actor) -> MindState {
    let Some(status) = world.ai().status(actor.id) else {
        let is_on_ladder = actor.ground.is_none()
            && actor.hp > 0.0
            && world.level().ladder_at(actor.bounds()).is_some();
        return MindState { is_on_ladder, ..MindState::default() };
    };
    let peek = |cover: ai::Cover| {
        let (way, step) = (cover.peek? - cover.position).with_y(0.0).normalize_and_length();
        let is_out = cover.peek?.distance(actor.feet) < step / 2.0;
        is_out.then_some(way)
    };
    let peek = status.cover.and_then(peek).unwrap_or_default();
    MindState { mood: status.mood, is_asleep: status.is_asleep, peek, ..MindState::default() }
}

/// The blast, bullet or fist behind one of this tick's events, if that is damage.
fn hit(world: &World, event: &Event, events: &[Event]) -> Option<Hit> {
    let Event::Damage { by, amount, at, .. } = *event else { return None };
    let blast = events.iter().find_map(|event| match event {
        Event::Explosion { at: heart, radius, .. } if heart.distance(at) < *radius => Some(*heart),
        _ => None,
    });
    match blast {
        Some(heart) => Some(Hit::of_blast(heart, at, amount)),
        None => Some(Hit::of_shot(world.actor(by?)?.eye(), at, amount)),
    }
}
