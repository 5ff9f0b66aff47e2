//! What `expect` can measure in every game.

use engine_core::animation::Transform;

use crate::actor::Actor;
use crate::session::{Quantity, Session};
use crate::trace;
use crate::world::World;

pub const QUANTITIES: &[Quantity] = &[
    Quantity {
        usage: "hp NAME",
        help: "health; 0 when dead",
        read: |_, world, words| Ok(world.find(&words[0])?.hp.to_string()),
    },
    Quantity {
        usage: "x NAME",
        help: "position in map units",
        read: |_, world, words| coordinate(world, &words[0], 0),
    },
    Quantity {
        usage: "y NAME",
        help: "position in map units",
        read: |_, world, words| coordinate(world, &words[0], 1),
    },
    Quantity {
        usage: "z NAME",
        help: "height of the feet in map units",
        read: |_, world, words| coordinate(world, &words[0], 2),
    },
    Quantity {
        usage: "yaw NAME",
        help: "degrees, from 0 up to 360",
        read: |_, world, words| Ok(trace::yaw(world.find(&words[0])?).to_string()),
    },
    Quantity {
        usage: "distance NAME NAME",
        help: "map units between two actors",
        read: |_, world, words| {
            let line = world.find(&words[0])?.feet - world.find(&words[1])?.feet;
            Ok(trace::rounded(engine_core::units::to_map(line).length()).to_string())
        },
    },
    Quantity {
        usage: "light NAME",
        help: "the light on an actor, from 0 to 1; from 0.6 it hides nothing",
        read: |_, world, words| {
            Ok(trace::rounded(world.light_on(world.find(&words[0])?)).to_string())
        },
    },
    Quantity {
        usage: "torch NAME",
        help: "1 if an actor's torch is on, or else 0",
        read: |_, world, words| Ok(u8::from(world.find(&words[0])?.has_torch_on).to_string()),
    },
    Quantity {
        usage: "rounds NAME",
        help: "rounds in the magazine",
        read: |session, world, words| {
            Ok(session
                .inventory_of(world.find(&words[0])?)
                .current()
                .map_or(0, |held| held.rounds)
                .to_string())
        },
    },
    Quantity {
        usage: "reserve NAME",
        help: "a player's spare rounds",
        read: |session, world, words| {
            Ok(session
                .inventory_of(world.find(&words[0])?)
                .current()
                .and_then(|held| held.reserve)
                .unwrap_or(0)
                .to_string())
        },
    },
    Quantity {
        usage: "weapon NAME",
        help: "the weapon in hand, or none",
        read: |session, world, words| {
            let inventory = session.inventory_of(world.find(&words[0])?);
            match inventory.current() {
                Some(held) if !inventory.is_holstered => Ok(held.name.clone()),
                _ => Ok("none".to_owned()),
            }
        },
    },
    Quantity {
        usage: "grenades NAME",
        help: "grenades left, of the chosen kind",
        read: |_, world, words| Ok(world.find(&words[0])?.inventory.grenades.to_string()),
    },
    Quantity {
        usage: "grenade NAME",
        help: "the chosen kind of grenade",
        read: |_, world, words| {
            Ok(world.find(&words[0])?.inventory.grenade_name(&world.level().content).to_owned())
        },
    },
    Quantity {
        usage: "state NAME",
        help: "an NPC's state; alive for a player; dead for either",
        read: |_, world, words| {
            let actor = world.find(&words[0])?;
            let without_ai = if actor.hp > 0.0 { "alive" } else { "dead" };
            Ok(world.ai().status(actor.id).map_or(without_ai, |status| status.state).to_owned())
        },
    },
    Quantity {
        usage: "stance NAME",
        help: "standing or crouching",
        read: |_, world, words| {
            Ok(if world.find(&words[0])?.is_crouching { "crouching" } else { "standing" }
                .to_owned())
        },
    },
    Quantity {
        usage: "threat NAME",
        help: "the name of an NPC's best threat, or none",
        read: |_, world, words| {
            let threat = world
                .ai()
                .status(world.find(&words[0])?.id)
                .and_then(|status| status.threats.first());
            Ok(threat
                .and_then(|threat| world.actor(threat.entity))
                .map_or("none", |actor| &actor.name)
                .to_owned())
        },
    },
    Quantity {
        usage: "alive WHO",
        help: "how many living actors have this name or class, which may end in *",
        read: |session, world, words| count(session, world, &words[0], |_| true),
    },
    Quantity {
        usage: "awake WHO",
        help: "how many of those are awake",
        read: |session, world, words| {
            count(session, world, &words[0], |actor| !is_asleep(world, actor))
        },
    },
    Quantity {
        usage: "moved NAME",
        help: "map units that a door, lift, button or train is from where the map has it",
        read: |_, world, words| {
            Ok(trace::rounded(
                engine_core::units::to_map(placement(world, &words[0])?.translation).length(),
            )
            .to_string())
        },
    },
    Quantity {
        usage: "turned NAME",
        help: "degrees that a hinged door or a func_rotating is from where the map has it, up to 180",
        read: |_, world, words| {
            let angle = placement(world, &words[0])?.rotation.angle_between(glam::Quat::IDENTITY);
            Ok(trace::rounded(angle.to_degrees()).to_string())
        },
    },
    Quantity {
        usage: "events KIND [WHO] [DETAIL]",
        help: "how many such trace events there have been on this map; WHO is a message's tag; DETAIL is the attacker, new state, bark category or output; both may end in *",
        read: |session, world, words| {
            if !trace::KINDS.contains(&words[0].as_str()) {
                return Err(ai::unknown("kind of event", &words[0], trace::KINDS));
            }
            let pattern = |index: usize| words.get(index).map_or("*", String::as_str);
            if words[0] != "message" {
                check_pattern(session, world, pattern(1))?;
            }
            if matches!(words[0].as_str(), "damage" | "death") && !pattern(2).is_empty() {
                check_pattern(session, world, pattern(2))?;
            }
            Ok(session.tally.total(&words[0], pattern(1), pattern(2)).to_string())
        },
    },
    Quantity {
        usage: "verdict",
        help: "won, lost, or none while the game goes on",
        read: |_, world, _| {
            Ok(world
                .verdict()
                .map_or("none".to_owned(), |verdict| format!("{verdict:?}").to_lowercase()))
        },
    },
    Quantity {
        usage: "cvar NAME",
        help: "a console variable",
        read: |session, _, words| {
            let unknown = || {
                ai::unknown(
                    "cvar",
                    &words[0],
                    session.registry().cvars().iter().map(|cvar| cvar.name()),
                )
            };
            Ok(session.registry().find_cvar(&words[0]).ok_or_else(unknown)?.get(&session.cvars))
        },
    },
];

/// Refuses a mistyped name, which would count 0 and pass a test that it should not.
fn check_pattern(session: &Session, world: &World, pattern: &str) -> Result<(), String> {
    let is_known = pattern.ends_with('*') || session.tally.knows(pattern);
    if is_known { Ok(()) } else { world.check_name(pattern) }
}

fn is_asleep(world: &World, actor: &Actor) -> bool {
    world.ai().status(actor.id).is_some_and(|status| status.is_asleep)
}

fn count(
    session: &Session,
    world: &World,
    who: &str,
    counts: impl Fn(&Actor) -> bool,
) -> Result<String, String> {
    check_pattern(session, world, who)?;
    Ok(world.actors().filter(|actor| actor.answers_to(who) && counts(actor)).count().to_string())
}

fn coordinate(world: &World, name: &str, axis: usize) -> Result<String, String> {
    Ok(trace::position(world.find(name)?.feet)[axis].to_string())
}

fn placement(world: &World, name: &str) -> Result<Transform, String> {
    let movers = || world.props().filter(|prop| prop.part.is_some());
    let part = movers().find(|prop| prop.name == name).and_then(|prop| prop.part);
    let unknown = || ai::unknown("mover", name, movers().map(|prop| prop.name.as_str()));
    Ok(world.placement(part.ok_or_else(unknown)?))
}
