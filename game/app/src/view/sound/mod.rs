//! What the game sounds like: the sound of each event, and the sounds that go on.

mod ambience;
mod barks;
mod bodies;
mod gunfire;
mod machines;
mod music;

use engine_client::audio::{Audio, Bank, Listener, Sound, Soundtrack, Source};
use engine_core::material::Substance;
use engine_core::physics::Probe;
use game_sim::{Actor, Event, World};
use glam::Vec3;

use super::ViewContext;
use ambience::Ambience;
use gunfire::Reloads;
use machines::Machines;
use music::Music;

#[derive(Default)]
pub struct Soundscape {
    /// The game that the rest belongs to.
    game: u64,
    ambience: Ambience,
    machines: Machines,
    music: Music,
    reloads: Reloads,
}

impl Soundscape {
    pub fn advance(&mut self, context: ViewContext, events: &[Event], audio: &mut Audio) {
        let ViewContext { session, world, player, .. } = context;
        let Some(bank) = audio.bank() else { return };
        let is_new_game = self.game != session.games_begun();
        if is_new_game {
            let music = Music::new(world, player);
            *self = Self { game: session.games_begun(), music, ..Self::default() };
        }
        let mut queue = SoundQueue { world, player, bank, sounds: Vec::new() };
        for event in events {
            if let Event::Sound { name, at: position, range } = event {
                queue.play(name, at(*position, *range));
            }
            gunfire::hear(event, &mut queue);
            bodies::hear(event, &mut queue);
            self.machines.hear(event, &mut queue);
            self.music.hear(event, &mut queue);
        }
        barks::hear(events, session.cvars().voice_volume, &mut queue);
        self.reloads.advance(&mut queue);
        self.machines.advance(&mut queue);
        bodies::hum(&mut queue);
        let room = self.ambience.advance(&mut queue);

        let position = player.eye();
        let rotation = session.view().rotation();
        audio.play(&Soundtrack {
            listener: Listener { position, rotation, scene: world.scene(), room },
            sounds: queue.sounds,
            mouths: &|speaker| {
                if is_new_game { None } else { barks::mouth(speaker, world, events) }
            },
            music: self.music.piece(world),
            volume: session.cvars().volume,
            music_volume: session.cvars().music_volume,
        });
    }
}

/// Gathers the sounds of a tick. Every range is the metres over which a sound fades to nothing.
struct SoundQueue<'a> {
    world: &'a World,
    player: &'a Actor,
    bank: &'a Bank,
    sounds: Vec<Sound>,
}

impl SoundQueue<'_> {
    fn play(&mut self, name: impl Into<String>, source: Source) -> &mut Sound {
        self.sounds.push_mut(Sound::new(name, source))
    }

    /// Where something that an actor does is heard from.
    fn body(&self, actor: &Actor, range: f32) -> Source {
        if actor.id == self.player.id { Source::Listener } else { at(actor.chest(), range) }
    }

    fn distance(&self, position: Vec3) -> f32 {
        position.distance(self.player.eye())
    }

    /// What an actor stands on. It looks under its rim too, for one at the edge of a step.
    fn ground(&self, actor: &Actor) -> Substance {
        let scene = self.world.scene();
        let floor =
            [Vec3::ZERO, Vec3::X, -Vec3::X, Vec3::Z, -Vec3::Z].into_iter().find_map(|direction| {
                let foot = actor.feet + direction * actor.standing.radius;
                scene.ray(foot + Vec3::Y * 0.3, foot - Vec3::Y * 0.4, Probe::Movement)
            });
        floor.map_or_else(Substance::default, |floor| self.substance(floor.point))
    }

    /// Whatever is solid and is no brush is a prop, and those are of metal.
    fn substance(&self, point: Vec3) -> Substance {
        self.world.substance_at(point).unwrap_or(Substance::Metal)
    }
}

fn at(position: Vec3, range: f32) -> Source {
    Source::At { position, range }
}

/// The name of a sound that differs by substance, such as `step_metal`.
fn on(sound: &str, substance: Substance) -> String {
    format!("{sound}_{substance:?}").to_lowercase()
}
