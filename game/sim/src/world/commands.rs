//! The actors' commands during a tick.

use ai::EntityId;

use super::{World, companions};
use crate::actor::{Actor, ActorCommand};
use crate::event::{Cue, Event};

impl World {
    /// What an actor is trying to do in this tick. NPCs have a command from [`Phase::BeforeMovement`] on.
    pub fn command(&self, id: EntityId) -> Option<&ActorCommand> {
        self.commands.iter().rfind(|(actor, _)| *actor == id).map(|(_, command)| command)
    }

    /// The mutable form of [`command`](Self::command).
    pub fn command_mut(&mut self, id: EntityId) -> Option<&mut ActorCommand> {
        self.commands.iter_mut().rfind(|(actor, _)| *actor == id).map(|(_, command)| command)
    }

    /// Whether a player holds a [button](crate::Registry::button) of the game's own. Panics if there is no such one.
    pub fn is_held(&self, player: EntityId, button: &str) -> bool {
        let index = button_index(self, button);
        self.command(player).is_some_and(|command| command.buttons.has_added(index))
    }

    /// Whether a player began to hold a [button](crate::Registry::button) of the game's own in this
    /// tick.
    pub fn is_pressed(&self, player: EntityId, button: &str) -> bool {
        let was_held = |actor: &Actor| actor.last_buttons.has_added(button_index(self, button));
        self.is_held(player, button) && !self.actor(player).is_some_and(was_held)
    }
}

fn button_index(world: &World, name: &str) -> usize {
    let index = world.gameplay.buttons.iter().position(|button| button.name == name);
    index.unwrap_or_else(|| panic!("{name} needs a `button` in `register`"))
}

/// Gives each player their command, and does the parts that take no time: turning, changing weapon and giving an order.
/// So the NPCs know of those in this very tick.
pub(super) fn begin_tick(world: &mut World, given: &[(EntityId, ActorCommand)]) {
    for id in world.player_ids.clone() {
        let Some(player) = world.state.actors.get_mut(&id) else { continue };
        let mut command = match given.iter().find(|(giver, _)| *giver == id) {
            Some((_, command)) => *command,
            None => ActorCommand { view: player.view, ..ActorCommand::default() },
        };
        command.limit_to(player);
        player.view = command.view;
        player.has_torch_on = command.torch.unwrap_or(player.has_torch_on);
        if let Some(choice) = command.weapon
            && player.inventory.change_to(choice, &world.level.content)
        {
            world.events.push(Event::Cue { who: id, cue: Cue::Draw, at: player.eye() });
        }
        if let Some(order) = command.order {
            companions::give_order(world, id, order);
        }
        world.commands.push((id, command));
    }
}

/// Drops the tick's commands, and keeps what each player held.
pub(super) fn end_tick(world: &mut World) {
    for id in &world.player_ids {
        let buttons = world.command(*id).map(|command| command.buttons).unwrap_or_default();
        if let Some(player) = world.state.actors.get_mut(id) {
            player.last_buttons = buttons;
        }
    }
    world.commands.clear();
}
