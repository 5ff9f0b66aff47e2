//! The sound of each event, and the sounds that go on.

use engine_client::audio::{Audio, Loop, Source};
use engine_core::physics::Probe;
use game_sim::{Actor, Cue, Event, Look, World};
use glam::Vec3;

use super::Stage;

/// Only so many ambient sounds play at once, the nearest.
const MOST_AMBIENT: usize = 6;

/// It lasts from one map to the next.
#[derive(Default)]
pub struct Soundscape {}

impl Soundscape {
    pub fn advance(&mut self, stage: Stage, events: &[Event], audio: &mut Audio) {
        let Stage { session, world, player, .. } = stage;
        audio.listen_from(player.eye(), session.view().rotation(), session.cvars().volume);
        events.iter().for_each(|event| play(event, world, player, audio));
        keep_playing(world, player.eye(), audio);
    }
}

/// The level's music and ambient sounds.
fn keep_playing(world: &World, ears: Vec3, audio: &mut Audio) {
    let mut ambient = Vec::new();
    for prop in world.props().filter(|it| !it.is_disabled) {
        let position = prop.base();
        if let Some(Look::Sound(name, range)) = &prop.look
            && position.distance(ears) < *range
        {
            let source = Source::At { position, range: *range, is_muffled: false };
            ambient.push((position.distance(ears), Loop { id: prop.id.0, name, source }));
        }
    }
    ambient.sort_by(|a, b| a.0.total_cmp(&b.0));
    let music = world.music().map(|name| Loop { id: 0, name, source: Source::Listener });
    let nearest = ambient.into_iter().take(MOST_AMBIENT).map(|it| it.1);
    audio.keep_playing(&Vec::from_iter(nearest.chain(music)));
}

pub fn play(event: &Event, world: &World, player: &Actor, audio: &mut Audio) {
    // `range` is the metres over which a sound fades by 60 dB.
    let at = |position: Vec3, range: f32| {
        let is_muffled = !world.scene().is_clear(
            player.eye(),
            position.move_towards(player.eye(), 0.6),
            Probe::Bullet,
        );
        Source::At { position, range, is_muffled }
    };
    let from = |who, range: f32| match world.actor(who) {
        Some(actor) if actor.id != player.id => at(actor.chest(), range),
        _ => Source::Listener,
    };
    match event {
        Event::Shot { who, weapon, bullets } => {
            audio.play(&world.level().content.weapons[weapon].sound, from(*who, 110.0));
            if let Some(bullet) = bullets.iter().find(|bullet| bullet.surface.is_some()) {
                audio.play("impact", at(bullet.end, 35.0));
            }
        }
        Event::Melee { who } | Event::Grenade { who } => audio.play("swing", from(*who, 35.0)),
        Event::Explosion { at: place, .. } => audio.play("explosion", at(*place, 180.0)),
        Event::Damage { who, .. } if *who == player.id => audio.play("hurt", Source::Listener),
        Event::Damage { who, by, .. } => {
            audio.play("hit", from(*who, 60.0));
            if *by == Some(player.id) {
                audio.play("confirm", Source::Listener);
            }
        }
        Event::Death { who, .. } => audio.play("death", from(*who, 80.0)),
        Event::Bark { who, audio: recording, .. } => {
            audio.play(recording.as_deref().unwrap_or("radio"), from(*who, 70.0))
        }
        Event::Cue { who, cue, at: place } => match cue {
            Cue::Footstep => audio.play("step", from(*who, 30.0)),
            Cue::Landing => audio.play("land", from(*who, 30.0)),
            Cue::Reload => audio.play("reload", from(*who, 45.0)),
            Cue::Draw => audio.play("draw", from(*who, 25.0)),
            Cue::Bounce => audio.play("bounce", at(*place, 45.0)),
            Cue::Pickup => audio.play("pickup", from(*who, 30.0)),
            Cue::Machine => audio.play("machine", at(*place, 50.0)),
            _ => {}
        },
        _ => {}
    }
}
