//! What a player can do for companions: give them orders, and get them back on their feet.

use ai::{EntityId, Value};
use engine_core::physics::Probe;

use super::World;
use crate::actor::{Actor, Button, Order};
use crate::event::Event;
use crate::time::TICK;

impl World {
    /// Whether a companion of the player's has been told to hold, or to go somewhere.
    pub fn has_posted_companions(&self, player: &Actor) -> bool {
        let is_posted =
            |npc: &&Actor| self.ai.status(npc.id).is_some_and(|status| status.role == Some("hold"));
        self.awake().filter(is_posted).any(|npc| is_companion_of(self, player, npc))
    }

    /// The friend who is down, and that a player is near enough to revive.
    pub fn revivable_by(&self, player: &Actor) -> Option<&Actor> {
        let distance = |npc: &&Actor| npc.feet.distance(player.feet);
        let is_in_reach = |npc: &&Actor| {
            distance(npc) < self.level.content.player.revive_range
                && self.ai.factions.are_friends(npc.faction, player.faction)
                && self.scene().is_clear(player.chest(), npc.chest(), Probe::Movement)
        };
        self.awake()
            .filter(|npc| npc.revival.is_some() && player.revival.is_none())
            .filter(is_in_reach)
            .min_by(|a, b| distance(a).total_cmp(&distance(b)))
    }
}

/// Gives an order to each companion that is free to follow the player.
pub(super) fn give_order(world: &mut World, player: EntityId, order: Order) {
    let (name, data, notice) = match order {
        Order::Ping(at) => return world.events.push(Event::Ping { who: player, at }),
        Order::Follow => ("order_follow", Value::Nothing, "Follow me"),
        Order::Hold => ("order_hold", Value::Nothing, "Hold here"),
        Order::Attack => ("order_attack", Value::Nothing, "Open fire"),
        Order::Go(point) => ("order_go", point.into(), "Go there"),
    };
    let Some(giver) = world.state.actors.get(&player) else { return };
    let companions: Vec<_> =
        world.awake().filter(|npc| is_companion_of(world, giver, npc)).map(|npc| npc.id).collect();
    for companion in &companions {
        world.ai.set_leader(*companion, player);
        world.ai.signal(*companion, name, data.clone());
    }
    if !companions.is_empty() {
        world.events.push(Event::Notice(notice.to_owned()));
    }
}

/// Whether an NPC is the player's friend, and free to follow.
pub(super) fn is_companion_of(world: &World, player: &Actor, npc: &Actor) -> bool {
    world.ai.factions.are_friends(player.faction, npc.faction)
        && world.ai.status(npc.id).is_some_and(|status| status.is_following)
}

/// Whether an actor with no health left is to go down, and not die.
pub(super) fn can_go_down(world: &World, actor: &Actor) -> bool {
    let is_helper = |player: &Actor| {
        player.id != actor.id && world.ai.factions.are_friends(player.faction, actor.faction)
    };
    actor.definition.as_ref().map_or(!world.party().is_empty(), |stats| stats.revive_hp > 0.0)
        && world.standing_players().any(is_helper)
}

/// Advances or resets the revival of each actor that is down.
pub(super) fn run_revivals(world: &mut World) {
    let is_helping = |id: &&EntityId| {
        world.command(**id).is_some_and(|command| command.buttons.has(Button::Use))
    };
    let patient = |id: &EntityId| Some(world.revivable_by(world.state.actors.get(id)?)?.id);
    let helped: Vec<EntityId> =
        world.player_ids.iter().filter(is_helping).filter_map(patient).collect();
    let step = TICK / world.level.content.player.revive_duration;
    for actor in world.state.actors.values_mut() {
        let Some(progress) = &mut actor.revival else { continue };
        *progress = if helped.contains(&actor.id) { *progress + step } else { 0.0 };
        if *progress >= 1.0 {
            actor.revive();
        }
    }
}
