//! Synthesised sounds. Files named `NAME_1`, `NAME_2` and so on are variations of one sound.

mod bodies;
mod guns;
mod music;
mod places;
mod sound;
mod surfaces;
mod wave;

use anyhow::Result;

use sound::Sound;

/// Name, variations, seconds, peak level, and the layers that make it.
type Recipe = (&'static str, u64, f32, f32, fn(&mut Sound));

pub fn all() -> Result<Vec<(String, Vec<u8>)>> {
    let once = [guns::SHOTS, guns::HANDLING, surfaces::SOUNDS, bodies::SOUNDS, places::MACHINES];
    let looped = [places::LOOPS, music::PIECES];
    let mut files = Vec::new();
    for (recipes, is_loop) in [(once.concat(), false), (looped.concat(), true)] {
        for (name, variations, seconds, peak, layers) in recipes {
            for stem in (1..=variations).map(|variation| format!("{name}_{variation}")) {
                // Seeded by name, so that a new sound changes no other.
                let seed =
                    stem.bytes().fold(0, |seed: u64, byte| seed.rotate_left(7) ^ u64::from(byte));
                let mut sound = Sound::new(seconds, seed, is_loop);
                layers(&mut sound);
                files.push((stem, sound.encode(peak)?));
            }
        }
    }
    Ok(files)
}
