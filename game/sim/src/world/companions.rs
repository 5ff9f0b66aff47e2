//! What a player can do for companions: give them orders, and get them back on their feet.

use ai::{EntityId, Value};
use engine_core::physics::Probe;

use super::World;
use crate::actor::{Actor, Button, Order};
use crate::event::Event;
use crate::time::TICK;

impl World {
    /// Gives an order to each companion that is free to follow the player.
    pub(super) fn order(&mut self, player: EntityId, order: Order) {
        let (name, data, notice) = match order {
            Order::Follow => ("order_follow", Value::Nothing, "Follow me"),
            Order::Hold => ("order_hold", Value::Nothing, "Hold here"),
            Order::Go(point) => ("order_go", point.into(), "Go there"),
        };
        let Some(giver) = self.state.actors.get(&player) else { return };
        let companions: Vec<_> =
            self.awake().filter(|it| self.is_companion_of(giver, it)).map(|it| it.id).collect();
        companions.iter().for_each(|it| self.ai.signal(*it, name, data.clone()));
        self.events.extend((!companions.is_empty()).then(|| Event::Notice(notice.to_owned())));
    }

    /// Whether a companion of the player's has been told to hold, or to go somewhere.
    pub fn has_posted_companions(&self, player: &Actor) -> bool {
        let is_posted =
            |it: &&Actor| self.ai.status(it.id).is_some_and(|it| it.role == Some("hold"));
        self.awake().filter(is_posted).any(|it| self.is_companion_of(player, it))
    }

    /// The NPC that is down, and that a player is near enough to revive.
    pub fn revivable_by(&self, player: &Actor) -> Option<&Actor> {
        let distance = |it: &&Actor| it.feet.distance(player.feet);
        let is_in_reach = |it: &&Actor| {
            distance(it) < self.level.content.player.revive_range
                && self.ai.factions.are_friends(it.faction, player.faction)
                && self.scene().is_clear(player.chest(), it.chest(), Probe::Movement)
        };
        self.awake()
            .filter(|it| it.revival.is_some())
            .filter(is_in_reach)
            .min_by(|a, b| distance(a).total_cmp(&distance(b)))
    }

    /// Whether an NPC is the player's friend, and free to follow.
    pub(super) fn is_companion_of(&self, player: &Actor, npc: &Actor) -> bool {
        self.ai.factions.are_friends(player.faction, npc.faction)
            && self.ai.status(npc.id).is_some_and(|it| it.is_following)
    }

    /// Whether an actor with no health left is to go down, and not die.
    pub(super) fn can_go_down(&self, actor: &Actor) -> bool {
        actor.definition.as_ref().is_some_and(|it| it.revive_hp > 0.0)
            && self.players().any(|it| self.ai.factions.are_friends(it.faction, actor.faction))
    }

    /// Lets a tick pass for each NPC that is down.
    pub(super) fn run_revivals(&mut self) {
        let is_helping = |id: &&EntityId| {
            self.command(**id).is_some_and(|command| command.buttons.has(Button::Use))
        };
        let patient = |id: &EntityId| Some(self.revivable_by(self.state.actors.get(id)?)?.id);
        let helped: Vec<EntityId> =
            self.player_ids.iter().filter(is_helping).filter_map(patient).collect();
        let step = TICK / self.level.content.player.revive_duration;
        for actor in self.state.actors.values_mut() {
            let Some(progress) = &mut actor.revival else { continue };
            *progress = if helped.contains(&actor.id) { *progress + step } else { 0.0 };
            if *progress >= 1.0 {
                actor.revive();
            }
        }
    }
}
