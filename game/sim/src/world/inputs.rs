//! Inputs: what a script or a map can tell an actor to do.

use ai::{Action, EntityId, Value};
use engine_core::text::{self, switch};
use engine_core::units::parse_point;
use serde::{Deserialize, Serialize};

use super::{World, addressing};
use crate::entity::{Port, REMOVE, TRIGGER};

/// Where an input comes from: `!self` and `!activator`.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Sender {
    pub caller: Option<EntityId>,
    pub activator: Option<EntityId>,
}

type Run = fn(&mut World, EntityId, &[String], Sender) -> Result<(), String>;

/// The one declaration of an actor's input.
pub(crate) struct Input {
    pub port: Port,
    /// Whether players have this input, as well as NPCs.
    pub(super) is_for_players: bool,
    pub(super) run: Run,
}

const fn npc_input(usage: &'static str, help: &'static str, run: Run) -> Input {
    Input { port: Port::new(usage, help), is_for_players: false, run }
}

const fn actor_input(usage: &'static str, help: &'static str, run: Run) -> Input {
    Input { is_for_players: true, ..npc_input(usage, help, run) }
}

pub(crate) const INPUTS: &[Input] = &[
    actor_input("Kill", "it dies, even if it is invincible", |world, id, _, _| {
        world.slay(id);
        Ok(())
    }),
    npc_input("MoveTo X Y Z", "it runs there, and then resumes", |world, id, arguments, _| {
        world.ai.send_to(id, parse_point(arguments)?);
        Ok(())
    }),
    npc_input(REMOVE.usage, "it is gone, with no death", |world, id, _, _| {
        world.remove_actor(id);
        Ok(())
    }),
    npc_input(
        "SetCanFire 0|1",
        "whether it may fire, strike and throw",
        |world, id, arguments, _| {
            world.ai.set_can_fire(id, switch(&arguments[0])?);
            Ok(())
        },
    ),
    npc_input(
        "SetCanMove 0|1",
        "whether it may move; it still thinks",
        |world, id, arguments, _| {
            world.ai.set_can_move(id, switch(&arguments[0])?);
            Ok(())
        },
    ),
    actor_input(
        "SetHealth HEALTH",
        "it has that much, from 1 to its greatest",
        |world, id, arguments, _| {
            let health = text::number(&arguments[0])?;
            if let Some(actor) = world.actor_mut(id) {
                actor.hp = health.max(1.0).min(actor.max_hp);
            }
            Ok(())
        },
    ),
    actor_input("SetFaction NAME", "it changes sides", |world, id, arguments, _| {
        let faction = world.ai.factions.find(&arguments[0]).map_err(|error| error.cause)?;
        world.act(id, Action::SetFaction(faction))
    }),
    npc_input(
        "SetInvincible 0|1",
        "whether it keeps its health; it still feels wounds",
        |world, id, arguments, _| {
            world.ai.set_invincible(id, switch(&arguments[0])?);
            Ok(())
        },
    ),
    npc_input(
        "Signal NAME [DATA]",
        "reaches its on_signal; bark_X also barks X",
        |world, id, arguments, _| {
            let data = arguments
                .get(1)
                .map(|word| text::number(word).map_or(word.as_str().into(), Value::from));
            world.ai.signal(id, &arguments[0], data);
            Ok(())
        },
    ),
    npc_input("Sleep", "it sleeps until it is woken or hurt", |world, id, _, _| {
        world.ai.sleep(id);
        Ok(())
    }),
    npc_input(TRIGGER.usage, "it wakes, and learns where !activator is", |world, id, _, sender| {
        world.ai.wake(id);
        reveal_hostiles(world, id, sender.activator);
        Ok(())
    }),
    npc_input(
        "UpdateEnemyMemory NAME",
        "it and its squad learn where that hostile is now",
        |world, id, arguments, sender| {
            let name = arguments[0].to_lowercase();
            world.check_name(&name)?;
            reveal_hostiles(world, id, addressing::find_targets(world, &name, sender));
            Ok(())
        },
    ),
    npc_input("Wake", "it wakes, unless its zone is inactive", |world, id, _, _| {
        world.ai.wake(id);
        Ok(())
    }),
];

/// Tells an NPC where each of `hostiles` is, if that one is awake.
fn reveal_hostiles(world: &mut World, npc: EntityId, hostiles: impl IntoIterator<Item = EntityId>) {
    for hostile in hostiles.into_iter().filter_map(|id| world.state.actors.get(&id)) {
        world.ai.register_threat(npc, &hostile.body(&world.level.content), 1.0);
    }
}
