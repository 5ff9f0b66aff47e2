//! Every actor's body.

mod animation;
mod figure;

use std::collections::BTreeMap;

use ai::{EntityId, NpcAnimationConfig};
use engine_client::render::{Frame, Item};
use engine_core::model::Model;
use game_sim::{Actor, Event, World};
use glam::Vec3;

use super::{Moment, Stage};
use figure::Figure;

#[derive(Default)]
pub struct Characters {
    figures: BTreeMap<EntityId, Figure>,
}

impl Characters {
    /// Takes on whoever the world has gained.
    pub fn prepare(&mut self, Stage { world, .. }: Stage) {
        for actor in everybody(world) {
            self.figures.entry(actor.id).or_insert_with(|| Figure::new(actor));
        }
    }

    pub fn advance(&mut self, Stage { world, models, .. }: Stage, events: &[Event]) {
        for actor in everybody(world) {
            if let Some(figure) = self.figures.get_mut(&actor.id) {
                figure.advance(actor, models.of_actor(actor), world.ticks());
            }
        }
        for event in events {
            match event {
                Event::Damage { who, .. } | Event::Melee { who } | Event::Grenade { who } => {
                    self.figures.entry(*who).and_modify(|figure| figure.react(event));
                }
                Event::Removed { who, .. } => drop(self.figures.remove(who)),
                _ => {}
            }
        }
    }

    /// Where an actor, a player too, is drawn.
    pub fn feet(&self, actor: &Actor, moment: Moment) -> Vec3 {
        self.figures.get(&actor.id).map_or(actor.feet, |it| it.feet(actor, moment))
    }

    /// Where an NPC's shots appear to come from, if its model says.
    pub fn muzzle(&self, stage: Stage, actor: &Actor, moment: Moment) -> Option<Vec3> {
        let model = &stage.models.of_actor(actor)?.model;
        let nodes = self.figures.get(&actor.id)?.nodes(actor, model, moment);
        Some(nodes[model.node("muzzle")?].w_axis.truncate())
    }

    pub fn draw<'a>(&self, stage: Stage<'a, '_>, moment: Moment, frame: &mut Frame<'a>) {
        let (Stage { world, player, models, .. }, eye) = (stage, frame.camera.position);
        // A companion that is being squeezed past would be seen from inside.
        let is_in_the_face = |it: &Actor| it.feet.distance(player.feet) < it.standing.radius * 1.3;
        let living = world.actors().filter(|it| world.is_drawn(it, eye) && !is_in_the_face(it));
        for actor in living.chain(world.corpses()) {
            if let Some((loaded, figure)) = models.of_actor(actor).zip(self.figures.get(&actor.id))
            {
                let bones = loaded.model.skin(&figure.nodes(actor, &loaded.model, moment));
                let item = Item::new(&loaded.mesh, bones, actor.chest());
                frame.items.push(Item { highlight: figure.highlight(), ..item });
            }
        }
    }
}

fn everybody(world: &World) -> impl Iterator<Item = &Actor> {
    world.actors().chain(world.corpses())
}

/// The clips that `config` names and `model` lacks, as a list to read.
pub fn missing_clips(model: &Model, config: &NpcAnimationConfig) -> String {
    let names = config.clips().map(|(_, name)| name);
    names.filter(|it| !it.is_empty() && model.clip(it).is_none()).collect::<Vec<_>>().join(", ")
}
