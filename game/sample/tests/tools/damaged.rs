//! Each reader, on seeded damage to its samples.

use sightline_fuzz::{Reader, Rig};

#[test]
fn maps() {
    Rig::new(Reader::Map).assert_survives(100);
}

#[test]
fn data_files() {
    Rig::new(Reader::Data).assert_survives(100);
}

#[test]
fn scripts() {
    Rig::new(Reader::Script).assert_survives(100);
}

#[test]
fn saves() {
    Rig::new(Reader::Save).assert_survives(100);
}

#[test]
fn a_save_with_any_field_at_an_extreme() {
    Rig::new(Reader::Save)
        .assert_survives_extremes(&["4294967295", "18446744073709551615", "NaN"], 1);
}

#[test]
fn replays() {
    Rig::new(Reader::Replay).assert_survives(100);
}

#[test]
fn models() {
    Rig::new(Reader::Model).assert_survives(1000);
}
