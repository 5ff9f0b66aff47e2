//! Footsteps, melee, hits and deaths.

use ai::Locomotion;
use engine_client::audio::{Kind, Source};
use game_sim::{Actor, Cue, Event};

use super::{SoundQueue, at, on};

/// The range of a footstep, in metres.
const STEP: f32 = 40.0;
/// A footstep is at full volume at this speed, in m/s.
const RUNNING: f32 = 5.0;

pub fn hear(event: &Event, queue: &mut SoundQueue) {
    let (Event::Melee { who }
    | Event::Grenade { who }
    | Event::Damage { who, .. }
    | Event::Death { who, .. }
    | Event::Cue { who, .. }) = event
    else {
        return;
    };
    let Some(actor) = queue.world.actor(*who) else { return };
    let player = queue.player.id;
    let (name, range) = match event {
        Event::Cue { cue: Cue::Footstep, .. } => {
            return step(actor, (actor.velocity.length() / RUNNING).clamp(0.5, 1.0), queue);
        }
        Event::Cue { cue: Cue::Landing, .. } => {
            step(actor, 1.3, queue);
            ("land", STEP)
        }
        Event::Cue { cue: Cue::Pickup, .. } => ("pickup", 30.0),
        Event::Melee { .. } | Event::Grenade { .. } => ("swing", 35.0),
        Event::Damage { .. } if actor.is_player() => ("hurt", 30.0),
        Event::Damage { .. } => ("hit", 80.0),
        Event::Death { .. } if actor.is_player() => ("death_player", 30.0),
        Event::Death { .. } => ("death", 100.0),
        _ => return,
    };
    queue.play(name, queue.body(actor, range)).pitch = pitch(actor);

    let confirmation = match event {
        Event::Damage { by, .. } if *by == Some(player) => Some("confirm"),
        Event::Death { by, .. } if *by == Some(player) => Some("confirm_kill"),
        _ => None,
    };
    if let Some(name) = confirmation
        && actor.id != player
    {
        queue.play(name, Source::Listener);
    }
}

/// The rotors of whatever flies, which rise as it speeds up.
pub fn hum(queue: &mut SoundQueue) {
    let world = queue.world;
    for flier in world.awake().filter(|actor| actor.locomotion() == Locomotion::Fly) {
        if queue.distance(flier.feet) < STEP {
            let sound = queue.play("rotors", at(flier.chest(), STEP));
            sound.kind = Kind::Loop(flier.id.0);
            sound.pitch = 1.0 + 0.04 * flier.velocity.length();
        }
    }
}

/// The sound of the floor, and for a robot its own weight and motors too.
fn step(actor: &Actor, volume: f32, queue: &mut SoundQueue) {
    if queue.distance(actor.feet) >= STEP {
        return;
    }
    let floor = on("step", queue.ground(actor));
    if actor.is_player() {
        queue.play(floor, queue.body(actor, STEP)).volume = volume;
        return;
    }
    for (name, lowering) in [(floor.as_str(), 0.8), ("step_robot", 1.0)] {
        let sound = queue.play(name, at(actor.feet.lerp(actor.chest(), 0.3), STEP));
        sound.volume = 1.6 * volume;
        sound.pitch = lowering * pitch(actor);
    }
}

/// The tougher a robot is, the deeper it sounds.
fn pitch(actor: &Actor) -> f32 {
    if actor.is_player() { 1.0 } else { (60.0 / actor.max_hp).powf(0.25).clamp(0.75, 1.1) }
}
