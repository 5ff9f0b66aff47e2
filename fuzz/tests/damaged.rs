//! Each reader, on seeded damage to its samples.

use std::panic::{AssertUnwindSafe, catch_unwind};

use sightline_fuzz::{Reader, Rig, damage, extremes};

fn survives(reader: Reader, cases: u64) {
    let mut rig = Rig::new(reader);
    let samples = rig.samples();
    assert!(samples.iter().all(|it| rig.feed(it)), "an undamaged sample was refused");

    let cases = cases * std::env::var("SIGHTLINE_SEEDS").map_or(1, |it| it.parse().unwrap());
    let (mut accepted, mut panicked) = (0, Vec::new());
    for seed in 0..cases {
        let file =
            damage(&samples[seed as usize % samples.len()], &mut fastrand::Rng::with_seed(seed));
        match catch_unwind(AssertUnwindSafe(|| rig.feed(&file))) {
            Ok(is_accepted) => accepted += u64::from(is_accepted),
            Err(_) => panicked.push(seed),
        }
    }
    assert_eq!(panicked, [0; 0], "these seeds made it panic");
    assert!((cases / 20..cases).contains(&accepted), "{accepted} of {cases} got past the reader");
}

#[test]
fn maps() {
    survives(Reader::Map, 100);
}

#[test]
fn data_files() {
    survives(Reader::Data, 100);
}

#[test]
fn scripts() {
    survives(Reader::Script, 100);
}

#[test]
fn saves() {
    survives(Reader::Save, 100);
}

#[test]
fn a_save_with_any_field_at_an_extreme() {
    let mut rig = Rig::new(Reader::Save);
    let save = rig.samples().remove(0);
    let cases = extremes(&save, &["4294967295", "18446744073709551615", "NaN"]);
    let panicked =
        cases.filter(|(_, file)| catch_unwind(AssertUnwindSafe(|| rig.feed(file))).is_err());
    assert_eq!(Vec::from_iter(panicked.map(|it| it.0)), [""; 0]);
}

#[test]
fn replays() {
    survives(Reader::Replay, 100);
}

#[test]
fn models() {
    survives(Reader::Model, 1000);
}
