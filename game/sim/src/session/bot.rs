//! Something that plays in the player's place.

use ai::EntityId;
use ron::value::RawValue;

use super::Session;
use crate::actor::ActorCommand;
use crate::components::ToRon;
use crate::world::World;

/// Gives the player's commands. Its fields are saved and rewound with the game.
pub trait Bot: ToRon + Send + Sync {
    /// The command for the coming tick. `None` leaves it to the controls.
    fn command(&mut self, world: &World, player: EntityId) -> Option<ActorCommand>;

    /// Called when another game has begun.
    fn restart(&mut self, world: &World);
}

pub(super) type RestoreBot = fn(&str) -> Result<Box<dyn Bot>, ron::Error>;

/// A bot as a save holds it.
pub(super) type SavedBot = Option<Box<RawValue>>;

impl Session {
    /// Hands the player to a bot of the [registered](crate::Registry::bot) type, or takes them back.
    pub fn set_bot(&mut self, bot: Option<Box<dyn Bot>>) {
        self.bot = bot;
    }

    pub(super) fn saved_bot(&self) -> Result<SavedBot, String> {
        let Some(bot) = &self.bot else { return Ok(None) };
        let text = bot.to_ron().map_err(|error| error.to_string())?;
        RawValue::from_boxed_ron(text.into()).map(Some).map_err(|error| error.to_string())
    }

    /// The bot that a save held. In a game that has no bot, the player takes over.
    pub(super) fn restore_bot(&self, saved: &SavedBot) -> Result<Option<Box<dyn Bot>>, String> {
        let Some((text, restore)) = saved.as_ref().zip(self.registry.restore_bot) else {
            return Ok(None);
        };
        restore(text.get_ron()).map(Some).map_err(|error| format!("its autopilot: {error}"))
    }
}
