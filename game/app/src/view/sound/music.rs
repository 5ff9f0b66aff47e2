//! Chooses the music from the messages on the bus.

use engine_client::audio::Source;
use game_sim::{Actor, Event, World};

use super::SoundQueue;

#[derive(Default)]
pub struct Music {
    is_in_combat: bool,
}

impl Music {
    /// A saved game may begin in a combat whose message has long gone by.
    pub fn new(world: &World, player: &Actor) -> Self {
        let fighting = world.awake().filter_map(|actor| world.ai().status(actor.id));
        let mut threats = fighting
            .filter(|status| status.is_in_combat)
            .filter_map(|status| status.threats.first());
        Self { is_in_combat: threats.any(|threat| threat.entity == player.id) }
    }

    pub fn hear(&mut self, event: &Event, queue: &mut SoundQueue) {
        let Event::Message(tag) = event else { return };
        match tag.as_str() {
            "combat.started" => self.is_in_combat = true,
            "combat.ended" => self.is_in_combat = false,
            "objective.completed" => {
                queue.play("objective", Source::Listener);
            }
            _ => {}
        }
    }

    /// What the map's rules name, or else the game's own.
    pub fn piece<'a>(&self, world: &'a World) -> &'a str {
        world.music().unwrap_or(if self.is_in_combat { "music_combat" } else { "music_calm" })
    }
}
