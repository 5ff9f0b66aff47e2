//! Logic that is wired to something, but would not play as it was meant to.

use ai::SleepState;
use engine_core::physics::Probe;
use engine_core::{Bounds, text};
use game_sim::entity::{Placed, TARGETNAME};
use game_sim::{Blueprint, World, npc_size};
use glam::Vec3;

use super::Severity::{Error, Warning};
use super::{Finding, Reach, Wiring};

/// The messages that the game itself publishes.
const PUBLISHED: [&str; 5] =
    ["alarm", "combat.started", "combat.ended", "level.completed", "objective.completed"];
/// A waking is followed back through this many relays.
const MAX_CHAIN: usize = 4;
/// In metres.
const EYE_HEIGHT: f32 = 1.56;

/// Finds the encounters that never start, and those whose waves never end.
pub fn encounters(world: &World, wiring: &Wiring) -> Vec<Finding> {
    let level = world.level();
    let check = |placed: &Placed| {
        let problem =
            |cause: String| placed.entity.origin.problem(format!("encounter_trigger: {cause}"));
        if placed.bounds.is_empty() && !wiring.reaches(placed, &["Start", "Trigger"]) {
            return Some((Warning, problem("it has no brushes, and nothing starts it".to_owned())));
        }
        let signal = world.ai().awaited_signal(prop_of(world, placed)?)?;
        let told = wiring.leading_to(placed, &["Signal"]).map(|(connection, _)| connection);
        let mut told = told.chain(wiring.loops());
        let publishes = |other: &Placed| {
            other.entity.get("publish").is_some_and(|tag| tag.trim().eq_ignore_ascii_case(signal))
        };
        let can_end = PUBLISHED.contains(&signal)
            || told.any(|connection| connection.argument.eq_ignore_ascii_case(signal))
            || level.placed.iter().any(publishes);
        (!can_end).then(|| {
            (
                Error,
                problem(format!(
                    "its waves cannot end: nothing sends the signal {}",
                    text::quote(signal)
                )),
            )
        })
    };
    level
        .placed
        .iter()
        .filter(|placed| placed.name == "encounter_trigger")
        .filter_map(check)
        .collect()
}

fn prop_of(world: &World, placed: &Placed) -> Option<ai::EntityId> {
    let keys = placed.keys();
    let bounds = space(placed);
    let mut props = world.props();
    let is_named = |name: &str| keys.word(TARGETNAME).is_none_or(|own| own == name);
    props
        .find(|prop| prop.class == placed.name && prop.bounds == bounds && is_named(&prop.name))
        .map(|prop| prop.id)
}

/// Finds the NPCs that are not drawn until they are woken, and that a player can see from where they wake them.
pub fn sleepers(world: &World, wiring: &Wiring, reach: &Reach) -> Vec<Finding> {
    let level = world.level();
    let scene = world.scene();
    let check = |placed: &Placed| {
        level.content.archetype(&placed.name)?;
        let blueprint =
            Blueprint::read(&placed.keys(), &level.content).ok().filter(|blueprint| {
                blueprint.sleep.state == SleepState::UntilWoken && !blueprint.appears
            })?;
        let size = npc_size(&blueprint.definition);
        let feet = world.settle(size, placed.keys().position().ok()?);
        let sees = |from: Vec3| {
            scene.is_clear(
                from + Vec3::Y * EYE_HEIGHT,
                feet + Vec3::Y * size.height * 0.7,
                Probe::Sight,
            )
        };

        let radius = blueprint.sleep.wake_radius;
        let ring = (0..64_u8).map(|step| {
            feet + glam::Quat::from_rotation_y(f32::from(step) / 64.0 * std::f32::consts::TAU)
                * Vec3::Z
                * radius
        });
        let mut rim = ring.flat_map(|point| {
            reach.places_in(Bounds::around([point]).grown(Vec3::new(0.3, 3.0, 0.3)))
        });
        let cause = if radius > 0.0 && rim.any(|(_, feet)| sees(feet)) {
            "the edge of its wakeradius".to_owned()
        } else {
            let is_in_view =
                |waker: &&Placed| reach.places_in(touching(waker)).any(|(_, feet)| sees(feet));
            let waker = wakers(wiring, placed).into_iter().find(is_in_view)?;
            format!("the {} on line {}", waker.name, waker.entity.origin.line.unwrap_or_default())
        };
        Some((
            Warning,
            placed.entity.origin.problem(format!(
                "{} sleeps unseen, and would appear in plain sight of {cause}",
                placed.name
            )),
        ))
    };
    level.placed.iter().filter_map(check).collect()
}

/// The triggers, buttons and pickups that wake an NPC, directly or through logic.
fn wakers<'a>(wiring: &Wiring<'a>, npc: &'a Placed) -> Vec<&'a Placed> {
    let mut found = Vec::new();
    let mut links = vec![npc];
    for _ in 0..=MAX_CHAIN {
        let connections =
            links.iter().flat_map(|link| wiring.leading_to(link, &["Wake", "Trigger"]));
        let mut before = Vec::from_iter(connections.filter_map(|(_, sender)| *sender));
        before.sort_by_key(|sender| sender.entity.origin.line);
        before.dedup_by_key(|sender| sender.entity.origin.line);
        let is_touched = |sender: &Placed| {
            ["trigger_", "func_button", "item_", "weapon_"]
                .iter()
                .any(|kind| sender.name.starts_with(kind))
        };
        found.extend(before.iter().filter(|sender| is_touched(sender)));
        links = before.into_iter().filter(|sender| sender.name.starts_with("logic_")).collect();
    }
    found
}

/// Where the feet of a player who touches it are.
fn touching(placed: &Placed) -> Bounds {
    space(placed).grown(Vec3::new(0.7, 0.9, 0.7)).moved(Vec3::NEG_Y * 0.8)
}

/// The box of an entity's brushes, or else its origin.
fn space(placed: &Placed) -> Bounds {
    if placed.bounds.is_empty() { Bounds::around(placed.keys().position()) } else { placed.bounds }
}
