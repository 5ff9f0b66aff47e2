//! The crate on a toy host: an open plain with at most one wall.

#![allow(clippy::disallowed_methods, reason = "nothing here is shared between machines")]

mod archetypes;
mod barks;
mod beliefs;
mod bus;
mod cheating;
mod combat;
mod crowds;
mod field;
mod grenades;
mod movement;
mod reference;
mod saves;
mod senses;
mod sentry;
mod shared_leaves;
mod sleep;
mod squads;
mod states;
mod tactics;
mod trees;
mod tuning;
mod wandering;

use ai::EntityId;
use glam::{Quat, Vec3};
use proptest::test_runner::{Config, RngSeed};

use field::{Field, Puppet};

const TICK: f32 = 1.0 / 60.0;
const NPC: EntityId = EntityId(1);
const MATE: EntityId = EntityId(2);
const PLAYER: EntityId = EntityId(100);
const AHEAD: Vec3 = Vec3::new(0.0, 0.0, 10.0);

/// A point so many degrees to the left of straight ahead.
fn bearing(degrees: f32, metres: f32) -> Vec3 {
    Quat::from_rotation_y(degrees.to_radians()) * Vec3::Z * metres
}

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

#[track_caller]
fn assert_near(value: f32, expected: f32, tolerance: f32) {
    assert!((value - expected).abs() <= tolerance, "{value} is not {expected} ± {tolerance}");
}
