//! What a player does with `+use`, other than reviving.

use ai::EntityId;
use engine_core::Bounds;
use engine_core::physics::Probe;
use glam::Vec3;

use super::{Call, World, props};
use crate::actor::{Actor, Button};
use crate::entity::{Prop, TRIGGER};
use crate::time::TICK;

/// A prop that is not solid can be aimed at within this many metres of its middle, however small it is.
const MIN_REACH: f32 = 0.3;
/// A page is put down by walking this many metres away.
const PAGE_RANGE: f32 = 1.5;

/// How a prop is used. See [`Logic::usable`](crate::Logic::usable).
#[derive(Clone, Debug, PartialEq)]
pub struct Usable {
    /// What the player is told that it will do, such as `Open`.
    pub prompt: String,
    /// Seconds that the key must be held.
    pub hold: f32,
    /// The input that the prop then gets, with the player as its activator.
    pub input: &'static str,
}

impl Usable {
    /// A prop that gets `Trigger` at once.
    pub fn new(prompt: &str) -> Self {
        Self { prompt: prompt.to_owned(), hold: 0.0, input: TRIGGER.usage }
    }
}

impl World {
    /// How a prop would be used now, if it can be.
    pub fn usable(&self, prop: EntityId) -> Option<Usable> {
        let entity = &self.state.props[props::prop_index(&self.state, prop)?];
        entity.logic.usable(&entity.prop, self).filter(|_| entity.is_working())
    }

    /// The usable prop that is under a player's crosshair, and within their reach.
    pub fn use_target(&self, player: &Actor) -> Option<(&Prop, Usable)> {
        let eye = player.eye();
        let far = eye + player.view.forward() * self.level.content.player.use_range;
        let wall = self.scene().ray(eye, far, Probe::Bullet);
        let end = wall.map_or(far, |wall| wall.point);
        let distance = |prop: &Prop| match prop.part {
            Some(part) => wall.filter(|wall| wall.part == part).map(|wall| wall.distance),
            None => {
                let space = prop
                    .bounds
                    .union(Bounds::around([prop.bounds.centre()]).grown(Vec3::splat(MIN_REACH)));
                space.is_crossed(eye, end).then(|| space.distance_to(eye))
            }
        };
        let aimed =
            self.props().filter_map(|prop| Some((distance(prop)?, prop, self.usable(prop.id)?)));
        aimed.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, prop, usable)| (prop, usable))
    }
}

pub(super) fn run(world: &mut World) {
    for id in world.player_ids() {
        let is_held = world.command(id).is_some_and(|command| command.buttons.has(Button::Use));
        let Some(player) = world.state.actors.get(&id) else { continue };
        let is_pressed = is_held && !player.last_buttons.has(Button::Use);
        let is_free = is_held && player.reading.is_none() && world.revivable_by(player).is_none();
        let target = is_free
            .then(|| world.use_target(player))
            .flatten()
            .map(|(prop, usable)| (prop.id, usable));

        let Some(player) = world.state.actors.get_mut(&id) else { continue };
        let eye = player.eye();
        player.reading.take_if(|(_, place)| is_pressed || place.distance(eye) > PAGE_RANGE);
        let before = player.using.take();
        let Some((prop, usable)) = target else { continue };
        let seconds = match before {
            Some((same, seconds)) if same == prop => seconds + TICK,
            _ if is_pressed => 0.0,
            _ => continue,
        };
        if seconds < usable.hold {
            player.using = Some((prop, seconds));
        } else {
            props::give_input(
                world,
                prop,
                &Call { input: usable.input, arguments: &[], activator: Some(id) },
            );
        }
    }
}
