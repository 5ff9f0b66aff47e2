//! Gives each bark a recording, and cuts it off when its caption would be.

use ai::EntityId;
use engine_client::audio::{Kind, Source};
use game_sim::{Event, World};
use glam::Vec3;

use super::{SoundQueue, at};

/// The range of a voice, in metres. A friend's comes over the player's own radio as well.
const EARSHOT: f32 = 55.0;
const RADIO: f32 = 200.0;

pub fn hear(events: &[Event], volume: f32, queue: &mut SoundQueue) {
    for (index, event) in events.iter().enumerate() {
        let Event::Bark { who, text, audio, .. } = event else { continue };
        let is_cut_off = events[index + 1..].iter().any(|later| speaks_over(later, *who));
        if is_cut_off {
            continue;
        }
        let Some(speaker) = queue.world.actor(*who) else { continue };
        let recording = audio.clone().or_else(|| queue.bank.line(&speaker.class, who.0, text));
        let is_friend =
            queue.world.ai().factions.are_friends(speaker.faction, queue.player.faction);
        let source = if speaker.is_player() {
            Source::Listener
        } else {
            at(speaker.eye(), if is_friend { RADIO } else { EARSHOT })
        };
        let sound = queue.play(recording.as_deref().unwrap_or("radio"), source);
        sound.kind = Kind::Speech(who.0);
        sound.volume = volume;
    }
}

/// Where someone who was speaking before this tick is, if they still may. Last words begin with or
/// after a death, and so are heard out.
pub fn mouth(speaker: u32, world: &World, events: &[Event]) -> Option<Vec3> {
    let speaker = EntityId(speaker);
    let silences = |event: &Event| {
        speaks_over(event, speaker) || matches!(event, Event::Death { who, .. } if *who == speaker)
    };
    if events.iter().any(silences) {
        return None;
    }
    world.actor(speaker).map(|actor| actor.eye())
}

fn speaks_over(event: &Event, speaker: EntityId) -> bool {
    let Event::Bark { who, interrupts, .. } = event else { return false };
    *who == speaker || *interrupts == Some(speaker)
}
