//! What distance, walls and the room do to a sound on its way to the listener.

use std::f32::consts::PI;

use engine_core::material::Contents;
use engine_core::physics::{Probe, Scene};
use glam::Vec3;

use super::{Kind, Listener, Sound, Source, decibels};

/// In m/s.
const SPEED_OF_SOUND: f32 = 343.0;
/// How far a sound that is right beside the listener is panned, from 0 to 1.
const MAX_PAN: f32 = 0.85;
/// The highest frequency, in Hz, that arrives through open air, and through a wall.
const OPEN_CUTOFF: f32 = 19_000.0;
const WALL_CUTOFF: f32 = 750.0;
/// The share of the amplitude that a wall takes.
const WALL_LOSS: f32 = 0.5;
/// Metres of air that take away the top octave.
const OCTAVE_OF_AIR: f32 = 40.0;
/// Octaves that the head takes from a sound behind it.
const HEAD_SHADOW: f32 = 1.0;
/// A sound bends round anything whose edge is within this many metres of it.
const DIFFRACTION_REACH: f32 = 1.3;
/// How much that muffles it, from 0 to 1 for a wall.
const DIFFRACTION_MUFFLING: f32 = 0.4;

/// The space round a point.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Room {
    /// The mean distance to what surrounds it, in metres.
    pub size: f32,
    /// How much of the sky is hidden, from 0 in the open to 1 indoors.
    pub enclosure: f32,
}

impl Room {
    /// Measures the room with rays, spread evenly from the horizon up.
    pub fn around(point: Vec3, scene: &Scene) -> Self {
        const RAYS: u8 = 24;
        /// The length of each ray, in metres.
        const REACH: f32 = 60.0;
        let golden_angle = PI * (3.0 - 5.0_f32.sqrt());
        let distance = |ray: u8| {
            let up = (f32::from(ray) + 0.5) / f32::from(RAYS);
            let (x, z) = (golden_angle * f32::from(ray)).sin_cos();
            let direction = (Vec3::new(x, 0.0, z) * (1.0 - up * up).sqrt()).with_y(up);
            let hit = scene.ray(point, point + direction * REACH, Probe::Bullet)?;
            (hit.contents != Contents::Sky).then_some(hit.distance)
        };
        let distances: Vec<f32> = (0..RAYS).filter_map(distance).collect();
        let hits = distances.len() as f32;
        Self {
            size: distances.iter().sum::<f32>() / hits.max(1.0),
            enclosure: hits / f32::from(RAYS),
        }
    }

    /// Seconds in which its echoes fall by 60 dB.
    pub(super) fn reverb_time(self) -> f32 {
        (0.2 + 0.17 * self.size).min(2.4)
    }

    /// The amplitude of its echoes.
    pub(super) fn wetness(self) -> f32 {
        0.06 + 0.3 * self.enclosure.powi(2)
    }
}

/// How a sound arrives.
#[derive(Clone, Copy)]
pub(super) struct Arrival {
    /// In dB.
    pub gain: f32,
    /// From -1 on the left to 1 on the right.
    pub pan: f32,
    /// In Hz.
    pub cutoff: f32,
    /// What goes to the reverb, in dB over the direct sound.
    pub echo: f32,
    /// In seconds.
    pub delay: f32,
}

impl Arrival {
    /// `None` if it is out of range.
    pub fn of(sound: &Sound, listener: &Listener) -> Option<Self> {
        let Source::At { position, range } = sound.source else {
            let (gain, cutoff) = (decibels(sound.volume), OPEN_CUTOFF);
            return Some(Self { gain, pan: 0.0, cutoff, echo: -3.0, delay: 0.0 });
        };
        let offset = listener.rotation.inverse() * (position - listener.position);
        let distance = offset.length();
        let is_in_range = distance < range;
        if !is_in_range {
            return None;
        }
        // Within a metre it has less and less of a direction.
        let direction = offset / distance.max(1.0);
        // Words carry further, through walls too, and stay dry: they are there to be understood.
        let (falloff, wall, echo) = match sound.kind {
            Kind::Speech(_) => (2.5, 0.55, -9.0),
            Kind::Once | Kind::Loop(_) => (10.0, 1.0, 0.0),
        };
        let share = distance / range;
        let muffling = wall * muffling(position, listener);
        let amplitude = (1.0 - share * share) / (1.0 + falloff * share);
        let octaves_lost = distance / OCTAVE_OF_AIR + HEAD_SHADOW * (-direction.z).max(0.0);
        let unmuffled = (OPEN_CUTOFF / octaves_lost.exp2()).max(WALL_CUTOFF);
        Some(Self {
            gain: decibels(sound.volume * amplitude * (1.0 - WALL_LOSS * muffling)),
            pan: -direction.x * MAX_PAN,
            cutoff: unmuffled * (WALL_CUTOFF / unmuffled).powf(muffling),
            // Echoes fill a room, so they fade more slowly than the sound itself.
            echo: echo - 0.3 * decibels(amplitude).max(-20.0),
            delay: distance / SPEED_OF_SOUND,
        })
    }
}

/// From 0 for a sound in plain view to 1 for one behind a wall.
fn muffling(source: Vec3, Listener { position: ears, scene, .. }: &Listener) -> f32 {
    // A sound may be on a surface, or inside the door that makes it.
    let source = source.move_towards(*ears, 0.6);
    let is_clear = |from, to| scene.is_clear(from, to, Probe::Bullet);
    if is_clear(*ears, source) {
        return 0.0;
    }
    let aside = (source - *ears).cross(Vec3::Y).normalize_or_zero();
    let edges = [Vec3::Y, aside, -aside].map(|way| source + way * DIFFRACTION_REACH);
    let bends = edges.into_iter().any(|edge| is_clear(source, edge) && is_clear(edge, *ears));
    if bends { DIFFRACTION_MUFFLING } else { 1.0 }
}
