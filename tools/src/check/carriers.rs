//! What takes a player where they could not walk: water, ladders, lifts, trains, pushes and teleporters.

use engine_core::Bounds;
use engine_core::material::Contents;
use game_kit::movers::{LONGEST_ROUTE, is_floor};
use game_kit::triggers::space_of;
use game_sim::entity::{Form, TARGET};
use game_sim::{HUMAN, World};
use glam::Vec3;

use super::Ground;

/// How far from something that carries a player they can get on and off, and how far a push may throw them.
pub const BOARDING: Vec3 = Vec3::new(1.5, 1.3, 1.5);
const THROW: Vec3 = Vec3::splat(30.0);

/// Something that takes a player from any of some polygons to any of some others.
pub struct Carrier {
    pub from: Vec<usize>,
    pub to: Vec<usize>,
}

pub fn carriers(world: &World, ground: &Ground) -> Vec<Carrier> {
    let level = world.level();
    let near = |space: Bounds, margin: Vec3| {
        Vec::from_iter(ground.within(space.grown(margin)).into_iter().map(|(polygon, _)| polygon))
    };
    let among = |polygons: Vec<usize>| Carrier { from: polygons.clone(), to: polygons };
    let named = |name: Option<String>| level.named(&name?).next();

    let pools = level.models[0].brushes.iter().filter(|brush| brush.1 == Contents::Liquid);
    let ways_up = pools.map(|(brush, _)| brush.bounds()).chain(level.ladders.iter().copied());
    let mut carriers = Vec::from_iter(ways_up.map(|space| among(near(space, BOARDING))));
    for placed in &level.placed {
        let keys = placed.keys();
        let bounds = placed.bounds;
        let top = bounds.top();
        carriers.extend(match (placed.name.as_str(), placed.class.form) {
            ("trigger_push", _) => {
                Some(Carrier { from: near(bounds, BOARDING), to: near(bounds, THROW) })
            }
            ("trigger_teleport", _) => named(keys.word(TARGET))
                .and_then(|target| target.keys().position().ok())
                .map(|goal| {
                    let feet = world.settle(HUMAN, goal);
                    Carrier {
                        from: near(space_of(&keys).unwrap_or(bounds), BOARDING.with_y(2.5)),
                        to: Vec::from_iter(ground.under(feet)),
                    }
                }),
            ("func_train", _) => {
                let corners = std::iter::successors(named(keys.word(TARGET)), |corner| {
                    named(corner.keys().word(TARGET))
                });
                let stops = corners
                    .take(level.placed.len().min(LONGEST_ROUTE))
                    .filter_map(|corner| corner.keys().position().ok());
                Some(among(
                    stops.flat_map(|stop| near(top.moved(stop - bounds.min), BOARDING)).collect(),
                ))
            }
            (_, Form::Mover(travel) | Form::Lift(travel)) if is_floor(bounds) => {
                travel(&keys).ok().map(|offset| among(near(top.union(top.moved(offset)), BOARDING)))
            }
            (_, Form::Detail) if placed.model.is_some() => Some(among(near(top, BOARDING))),
            _ => None,
        });
    }
    carriers
}
