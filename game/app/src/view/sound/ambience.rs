//! Wind under the sky, a room's tone under a roof, and the map's own `ambient_sound`s.

use engine_client::audio::{Kind, Room, Source};
use game_sim::Look;

use super::{SoundQueue, at};
use crate::view::ease;

/// Seconds over which one room gives way to the next.
const SETTLING: f32 = 0.4;
/// The enclosure at which the wind begins to drop; a walled yard has about this much.
const SHELTER: f32 = 0.5;

#[derive(Default)]
pub struct Ambience(Option<Room>);

impl Ambience {
    /// Returns the room that the player is in.
    pub fn advance(&mut self, queue: &mut SoundQueue) -> Room {
        let world = queue.world;
        let here = Room::around(queue.player.eye(), &world.scene());
        let room = self.0.get_or_insert(here);
        room.size = ease(room.size, here.size, SETTLING);
        room.enclosure = ease(room.enclosure, here.enclosure, SETTLING);

        let indoors = ((room.enclosure - SHELTER) / (1.0 - SHELTER)).max(0.0).powi(2);
        for (name, power) in [("wind", 1.0 - indoors), ("room", indoors)] {
            let bed = queue.play(name, Source::Listener);
            bed.kind = Kind::Loop(0);
            bed.volume = power.max(0.0).sqrt();
        }
        for prop in world.props().filter(|prop| !prop.is_disabled) {
            if let Some(Look::Sound(name, range)) = &prop.look {
                queue.play(name, at(prop.base(), *range)).kind = Kind::Loop(prop.id.0);
            }
        }
        *room
    }
}
