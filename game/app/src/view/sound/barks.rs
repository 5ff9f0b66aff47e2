//! Gives each bark a recording, and cuts it off when its caption would be.

use ai::EntityId;
use engine_client::audio::Kind;
use game_sim::{Event, World};
use glam::Vec3;

use super::{Foley, at};

/// The range of a voice, in metres. A friend's comes over the player's own radio as well.
const EARSHOT: f32 = 55.0;
const RADIO: f32 = 200.0;

pub fn hear(events: &[Event], foley: &mut Foley) {
    for (index, event) in events.iter().enumerate() {
        let Event::Bark { who, text, audio, .. } = event else { continue };
        let is_cut_off = events[index + 1..].iter().any(|later| speaks_over(later, *who));
        let Some(speaker) = foley.world.actor(*who).filter(|_| !is_cut_off) else { continue };
        let recording = audio.clone().or_else(|| foley.bank.line(&speaker.class, who.0, text));
        let is_friend =
            foley.world.ai().factions.are_friends(speaker.faction, foley.player.faction);
        let source = at(speaker.eye(), if is_friend { RADIO } else { EARSHOT });
        foley.play(recording.as_deref().unwrap_or("radio"), source).kind = Kind::Speech(who.0);
    }
}

/// Where someone who was speaking before this tick is, if they still may. Last words begin with or
/// after a death, and so are heard out.
pub fn mouth(speaker: u32, world: &World, events: &[Event]) -> Option<Vec3> {
    let speaker = EntityId(speaker);
    let silences = |event: &Event| {
        speaks_over(event, speaker) || matches!(event, Event::Death { who, .. } if *who == speaker)
    };
    world.actor(speaker).filter(|_| !events.iter().any(silences)).map(|it| it.eye())
}

fn speaks_over(event: &Event, speaker: EntityId) -> bool {
    let Event::Bark { who, interrupts, .. } = event else { return false };
    *who == speaker || *interrupts == Some(speaker)
}
