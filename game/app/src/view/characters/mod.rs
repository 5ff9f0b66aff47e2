//! Every actor's body.

mod anatomy;
mod animator;
mod fade;
mod figure;
mod footing;
mod gait;
mod hands;
mod layers;
mod machine;
mod ragdoll;
#[cfg(all(test, feature = "sample-tests"))]
mod tests;
mod track;
mod trail;

use std::collections::BTreeMap;

use ai::EntityId;
use engine_client::render::{Frame, Item};
use game_sim::{Actor, Event, TICK, World};
use glam::{Mat4, Vec3};

use super::models::{Body, Loaded};
use super::{FrameTime, ViewContext};
pub use anatomy::Anatomy;
use anatomy::Puppet;
use animator::PoseContext;
use figure::{Figure, MindState};
use machine::Machine;
use ragdoll::Hit;
use trail::Trail;

/// For each time that an NPC is this many metres from the camera, one more tick passes between its poses.
const FULL_RATE: f32 = 25.0;
/// The most ticks between an NPC's poses.
const MAX_POSE_INTERVAL: u64 = 4;

#[derive(Default)]
pub struct Characters {
    /// The recent movement of every actor.
    trails: BTreeMap<EntityId, Trail>,
    /// The animated bodies of the NPCs whose models could be read.
    figures: BTreeMap<EntityId, Figure>,
    /// The same, for those with rigid bodies.
    machines: BTreeMap<EntityId, Machine>,
}

impl Characters {
    /// Takes on whoever the world has gained.
    pub fn prepare(&mut self, context: ViewContext) {
        let world = context.world;
        let scene = context.world.scene();
        let setting = PoseContext { scene: &scene, tick: world.ticks(), interval: 1 };
        for actor in everybody(world) {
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
            let figure = Figure::new(puppet, actor, mind_state(world, actor), setting);
            self.figures.insert(actor.id, figure);
        }
    }

    pub fn advance(&mut self, context: ViewContext, events: &[Event]) {
        let world = context.world;
        let scene = context.world.scene();
        let setting = PoseContext { scene: &scene, tick: world.ticks(), interval: 1 };
        for event in events {
            match event {
                Event::Removed { who, .. } => {
                    self.trails.remove(who);
                    self.figures.remove(who);
                    self.machines.remove(who);
                }
                Event::Damage { who, .. } if let Some(machine) = self.machines.get_mut(who) => {
                    machine.since_hurt = -TICK
                }
                Event::Damage { who, .. }
                | Event::Shot { who, .. }
                | Event::Melee { who }
                | Event::Grenade { who }
                | Event::Death { who, .. } => {
                    let Some((actor, figure)) = world.actor(*who).zip(self.figures.get_mut(who))
                    else {
                        continue;
                    };
                    match (puppet(context, actor, figure.weapon()), event) {
                        (Some(puppet), Event::Death { .. }) => {
                            figure.die(puppet, actor, killing_hit(world, actor, events), setting);
                        }
                        (Some(puppet), _) => figure.react(puppet, event),
                        (None, _) => {}
                    }
                }
                _ => {}
            }
        }
        let zoom = context.session.zoom();
        for actor in everybody(world) {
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
                let setting = PoseContext { interval: interval(distance / zoom), ..setting };
                figure.advance(puppet, actor, mind_state(world, actor), trail, setting);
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
        if let Some(height) = puppet.definition.rig.muzzle_height {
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

    pub fn draw<'a>(
        &self,
        context: ViewContext<'a, '_>,
        frame_time: FrameTime,
        frame: &mut Frame<'a>,
    ) {
        let ViewContext { world, player, .. } = context;
        let eye = frame.camera.position;
        // A companion that is being squeezed past would be seen from inside.
        let is_in_the_face =
            |actor: &Actor| actor.feet.distance(player.feet) < actor.standing.radius * 1.3;
        let living =
            world.actors().filter(|actor| world.is_drawn(actor, eye) && !is_in_the_face(actor));
        let drawn = living.chain(world.corpses());
        for actor in drawn {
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

fn everybody(world: &World) -> impl Iterator<Item = &Actor> {
    world.actors().chain(world.corpses())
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
        definition: actor.definition.as_deref()?,
        gun: weapon.and_then(|name| weapon_model(context, name)).map(|loaded| &loaded.model),
    })
}

fn weapon_model<'a>(context: ViewContext<'a, '_>, weapon: &str) -> Option<&'a Loaded> {
    context.models.get(&context.world.level().content.weapons.get(weapon)?.model)
}

fn mind_state(world: &World, actor: &Actor) -> MindState {
    let status = world.ai().status(actor.id);
    status
        .map(|status| MindState { mood: status.mood, is_asleep: status.is_asleep })
        .unwrap_or_default()
}

/// The blast, bullet or fist that killed an actor in this tick, if any did.
fn killing_hit(world: &World, corpse: &Actor, events: &[Event]) -> Option<Hit> {
    let (by, amount, at) = events.iter().rev().find_map(|event| match event {
        Event::Damage { who, by, amount, at } if *who == corpse.id => Some((*by, *amount, *at)),
        _ => None,
    })?;
    let blast = events.iter().find_map(|event| match event {
        Event::Explosion { at: heart, radius, .. } if heart.distance(at) < *radius => Some(*heart),
        _ => None,
    });
    match blast {
        Some(heart) => Some(Hit::of_blast(heart, at, amount)),
        None => Some(Hit::of_shot(world.actor(by?)?.eye(), at, amount)),
    }
}
