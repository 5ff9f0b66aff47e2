//! Inputs: what a script or a map can tell an actor to do.

use ai::{Action, EntityId, Value};
use engine_core::text::{self, switch};
use engine_core::units::parse_point;
use serde::{Deserialize, Serialize};

use super::World;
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
    /// Whether a player has it too.
    pub(super) is_for_players: bool,
    pub(super) run: Run,
}

const fn npcs(usage: &'static str, help: &'static str, run: Run) -> Input {
    Input { port: Port::new(usage, help), is_for_players: false, run }
}

const fn anyones(usage: &'static str, help: &'static str, run: Run) -> Input {
    Input { is_for_players: true, ..npcs(usage, help, run) }
}

pub(crate) const INPUTS: &[Input] = &[
    anyones("Kill", "it dies, even if it is invincible", |world, id, _, _| {
        world.slay(id);
        Ok(())
    }),
    npcs("MoveTo X Y Z", "it runs there, and then resumes", |world, id, it, _| {
        parse_point(it).map(|goal| world.ai.send_to(id, goal))
    }),
    npcs(REMOVE.usage, "it is gone, with no death", |world, id, _, _| {
        world.remove_actor(id);
        Ok(())
    }),
    npcs("SetCanFire 0|1", "whether it may fire, strike and throw", |world, id, it, _| {
        switch(&it[0]).map(|on| world.ai.set_can_fire(id, on))
    }),
    npcs("SetCanMove 0|1", "whether it may move; it still thinks", |world, id, it, _| {
        switch(&it[0]).map(|on| world.ai.set_can_move(id, on))
    }),
    anyones("SetFaction NAME", "it changes sides", |world, id, it, _| {
        let faction = world.ai.factions.find(&it[0]).map_err(|error| error.cause)?;
        world.act(id, Action::SetFaction(faction))
    }),
    npcs(
        "SetInvincible 0|1",
        "whether it keeps its health; it still feels wounds",
        |world, id, it, _| switch(&it[0]).map(|on| world.ai.set_invincible(id, on)),
    ),
    npcs("Signal NAME [DATA]", "reaches its on_signal; bark_X also barks X", |world, id, it, _| {
        let data = it.get(1).map(|it| text::number(it).map_or(it.as_str().into(), Value::from));
        world.ai.signal(id, &it[0], data);
        Ok(())
    }),
    npcs("Sleep", "it sleeps until it is woken or hurt", |world, id, _, _| {
        world.ai.sleep(id);
        Ok(())
    }),
    npcs(TRIGGER.usage, "it wakes, and learns where !activator is", |world, id, _, sender| {
        world.ai.wake(id);
        world.reveal(id, sender.activator);
        Ok(())
    }),
    npcs(
        "UpdateEnemyMemory NAME",
        "it and its squad learn where that hostile is now",
        |world, id, it, sender| {
            let name = it[0].to_lowercase();
            world.check_name(&name)?;
            world.reveal(id, world.addressed(&name, sender));
            Ok(())
        },
    ),
    npcs("Wake", "it wakes, unless its zone is inactive", |world, id, _, _| {
        world.ai.wake(id);
        Ok(())
    }),
];

impl World {
    /// Tells an NPC where these are, if they are awake.
    fn reveal(&mut self, npc: EntityId, hostiles: impl IntoIterator<Item = EntityId>) {
        for hostile in hostiles.into_iter().filter_map(|id| self.state.actors.get(&id)) {
            self.ai.register_threat(npc, &hostile.body(&self.level.content), 1.0);
        }
    }
}
