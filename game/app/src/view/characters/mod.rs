//! Every actor's body.

mod anatomy;
mod animator;
mod fade;
mod figure;
mod footing;
mod gait;
mod hands;
mod layers;
mod ragdoll;
#[cfg(all(test, feature = "sample-tests"))]
mod tests;
mod track;
mod trail;

use std::collections::BTreeMap;

use ai::EntityId;
use engine_client::render::{Frame, Item};
use game_sim::{Actor, Event, World};
use glam::Vec3;

use super::models::Loaded;
use super::{Moment, Stage};
pub use anatomy::Anatomy;
use anatomy::Puppet;
use animator::Setting;
use figure::{Bearing, Figure};
use ragdoll::Blow;
use trail::Trail;

/// For each time that an NPC is this many metres from the camera, a tick more passes between its poses; up to so many.
const FULL_RATE: f32 = 25.0;
const LONGEST_INTERVAL: u64 = 4;

#[derive(Default)]
pub struct Characters {
    /// Of everybody.
    trails: BTreeMap<EntityId, Trail>,
    /// Of the NPCs whose models could be read.
    figures: BTreeMap<EntityId, Figure>,
}

impl Characters {
    /// Takes on whoever the world has gained.
    pub fn prepare(&mut self, stage: Stage) {
        let (world, scene) = (stage.world, stage.world.scene());
        let setting = Setting { scene: &scene, tick: world.ticks(), interval: 1 };
        for actor in everybody(world) {
            if self.trails.contains_key(&actor.id) {
                continue;
            }
            self.trails.insert(actor.id, Trail::new(actor));
            let weapon = actor.inventory.current().map(|it| it.name.as_str());
            let Some(puppet) = puppet(stage, actor, weapon) else { continue };
            let figure = Figure::new(puppet, actor, bearing(world, actor), setting);
            self.figures.insert(actor.id, figure);
        }
    }

    pub fn advance(&mut self, stage: Stage, events: &[Event]) {
        let (world, scene) = (stage.world, stage.world.scene());
        let setting = Setting { scene: &scene, tick: world.ticks(), interval: 1 };
        for event in events {
            match event {
                Event::Removed { who, .. } => {
                    self.trails.remove(who);
                    self.figures.remove(who);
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
                    match (puppet(stage, actor, figure.weapon()), event) {
                        (Some(puppet), Event::Death { .. }) => {
                            figure.die(puppet, actor, killing_blow(world, actor, events), setting);
                        }
                        (Some(puppet), _) => figure.react(puppet, event),
                        (None, _) => {}
                    }
                }
                _ => {}
            }
        }
        let zoom = stage.session.zoom();
        for actor in everybody(world) {
            let Some(trail) = self.trails.get_mut(&actor.id) else { continue };
            trail.advance(actor);
            if let Some(figure) = self.figures.get_mut(&actor.id)
                && let Some(puppet) = puppet(stage, actor, figure.weapon())
            {
                let distance =
                    stage.session.viewpoint().map_or(0.0, |(eye, _)| eye.distance(actor.feet));
                let setting = Setting { interval: interval(distance / zoom), ..setting };
                figure.advance(puppet, actor, bearing(world, actor), trail, setting);
            }
        }
    }

    /// Where an actor, a player too, is drawn.
    pub fn feet(&self, actor: &Actor, moment: Moment) -> Vec3 {
        actor.feet + self.trails.get(&actor.id).map_or(Vec3::ZERO, |it| it.offset(moment.blend))
    }

    /// Where an NPC's shots appear to come from, if its model or its weapon's says.
    pub fn muzzle(&self, stage: Stage, actor: &Actor, moment: Moment) -> Option<Vec3> {
        let figure = self.figures.get(&actor.id)?;
        let puppet = puppet(stage, actor, figure.weapon())?;
        if let Some(height) = puppet.definition.rig.muzzle_height {
            let up = Vec3::Y * height * actor.size().height / actor.standing.height;
            return Some(
                self.feet(actor, moment)
                    + up
                    + actor.view.level().forward() * actor.standing.radius,
            );
        }
        let (nodes, gun) = figure.place(puppet, self.trails.get(&actor.id)?, moment.blend);
        let muzzle = match puppet.anatomy.muzzle {
            Some(own) => nodes[own],
            None => {
                let loaded = weapon_model(stage, figure.weapon()?)?;
                let (gun, muzzle) = (gun?, loaded.model.node("muzzle"));
                muzzle.map_or(gun, |it| loaded.at_rest(gun)[it])
            }
        };
        Some(muzzle.w_axis.truncate())
    }

    pub fn draw<'a>(&self, stage: Stage<'a, '_>, moment: Moment, frame: &mut Frame<'a>) {
        let (Stage { world, player, .. }, eye) = (stage, frame.camera.position);
        // A companion that is being squeezed past would be seen from inside.
        let is_in_the_face = |it: &Actor| it.feet.distance(player.feet) < it.standing.radius * 1.3;
        let living = world.actors().filter(|it| world.is_drawn(it, eye) && !is_in_the_face(it));
        let drawn = living.chain(world.corpses());
        frame.items.extend(drawn.filter_map(|it| self.items(stage, it, moment)).flatten());
    }

    /// Its body, and its weapon.
    fn items<'a>(
        &self,
        stage: Stage<'a, '_>,
        actor: &Actor,
        moment: Moment,
    ) -> Option<impl Iterator<Item = Item<'a>>> {
        let (figure, body) = (self.figures.get(&actor.id)?, &stage.models.of_actor(actor)?.loaded);
        let puppet = puppet(stage, actor, figure.weapon())?;
        let (nodes, gun) = figure.place(puppet, self.trails.get(&actor.id)?, moment.blend);
        let is_taken = actor.hp <= 0.0 && actor.inventory.weapons.is_empty();
        let weapon = figure.weapon().filter(|_| !is_taken).and_then(|it| weapon_model(stage, it));
        let is_new = |name: &str| stage.player.inventory.weapons.iter().all(|it| it.name != name);
        // A dropped weapon that the player lacks catches the eye.
        let glint = f32::from(actor.hp <= 0.0 && figure.weapon().is_some_and(is_new))
            * (1.0 + (moment.now * 4.0).sin());
        let gun = weapon.zip(gun).map(|(loaded, place)| Item {
            highlight: Vec3::new(0.3, 0.16, 0.03) * glint,
            ..Item::new(&loaded.mesh, loaded.bones_at(place), actor.chest())
        });
        let body = Item::new(&body.mesh, body.model.skin(&nodes), actor.chest());
        Some([Item { highlight: figure.highlight(), ..body }].into_iter().chain(gun))
    }
}

/// Ticks between the poses of one that looks this many metres away.
fn interval(distance: f32) -> u64 {
    1 + ((distance / FULL_RATE) as u64).min(LONGEST_INTERVAL - 1)
}

fn everybody(world: &World) -> impl Iterator<Item = &Actor> {
    world.actors().chain(world.corpses())
}

fn puppet<'a>(stage: Stage<'a, '_>, actor: &'a Actor, weapon: Option<&str>) -> Option<Puppet<'a>> {
    let body = stage.models.of_actor(actor)?;
    Some(Puppet {
        model: &body.loaded.model,
        anatomy: &body.anatomy,
        names: &body.clips,
        definition: actor.definition.as_deref()?,
        gun: weapon.and_then(|it| weapon_model(stage, it)).map(|it| &it.model),
    })
}

fn weapon_model<'a>(stage: Stage<'a, '_>, weapon: &str) -> Option<&'a Loaded> {
    stage.models.get(&stage.world.level().content.weapons.get(weapon)?.model)
}

fn bearing(world: &World, actor: &Actor) -> Bearing {
    let status = world.ai().status(actor.id);
    status.map(|it| Bearing { mood: it.mood, is_asleep: it.is_asleep }).unwrap_or_default()
}

/// The blast, bullet or fist that killed an actor in this tick, if any did.
fn killing_blow(world: &World, corpse: &Actor, events: &[Event]) -> Option<Blow> {
    let (by, amount, at) = events.iter().rev().find_map(|event| match event {
        Event::Damage { who, by, amount, at } if *who == corpse.id => Some((*by, *amount, *at)),
        _ => None,
    })?;
    let radius = world.level().content.grenade.blast_radius;
    let blast = events.iter().find_map(|event| match event {
        Event::Explosion { at: heart, .. } if heart.distance(at) < radius => Some(*heart),
        _ => None,
    });
    match blast {
        Some(heart) => Some(Blow::of_blast(heart, at, amount)),
        None => Some(Blow::of_shot(world.actor(by?)?.eye(), at, amount)),
    }
}
