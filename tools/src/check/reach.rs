//! Where a player can get to. It errs toward yes, so that what it rules out really is out of reach.

use std::collections::{BTreeMap, BTreeSet};

use engine_core::Bounds;
use engine_core::physics::{BodySize, Probe, STEP_HEIGHT, Scene};
use game_kit::items::key_given_by;
use game_kit::movers::is_barred_without;
use game_sim::entity::{OPENING_INPUTS, Placed};
use game_sim::{HUMAN, World};
use glam::Vec3;

use super::carriers::{BOARDING, Carrier, carriers};
use super::switches::Unfired;
use super::{Ground, Wiring};

/// A crouching player.
const CROUCHED: BodySize = BodySize { radius: 0.35, height: 1.1 };
/// Metres between the places on a rim that are tried.
const RIM_SPACING: f32 = 1.0;
/// Metres between the probes along the way out from one such place.
const PROBE_SPACING: f32 = 0.35;
/// In metres: the longest jump, the longest crawl and the deepest fall.
const LEAP: f32 = 4.0;
const CRAWL: f32 = 16.0;
const FALL: f32 = 100.0;
/// The mesh is flooded again for each door that is behind another. After this many, all are taken to open.
const MAX_DOOR_DEPTH: usize = 64;

pub struct Reach<'a> {
    pub ground: &'a Ground<'a>,
    /// For each polygon, whether a player might get there.
    pub reached: Vec<bool>,
}

impl<'a> Reach<'a> {
    /// Floods the mesh from the player's start. Each key, button and trigger that is reached may open the way to
    /// more.
    pub fn of_player(world: &World, wiring: &Wiring, ground: &'a Ground<'a>) -> Self {
        let lying = world.level().placed.iter().filter_map(|placed| {
            Some((
                key_given_by(&placed.keys())?,
                world.settle(HUMAN, placed.keys().position().ok()?),
            ))
        });
        let mut lying = Vec::from_iter(lying);
        let mut held = BTreeSet::new();
        let mut unfired = Unfired::at_start(world.level(), wiring);
        let carriers = carriers(world, ground);
        let mut shut = Vec::from_iter(&world.level().placed);
        shut.retain(|door| is_shut(door, &held, &unfired, world));
        for _ in 0..MAX_DOOR_DEPTH {
            let reach = Self::with_doors_shut(&shut, &carriers, world, ground);
            let before = shut.len();
            // Of what is off the mesh, there is no telling.
            let is_found = |space: Bounds| {
                let near = ground.within(space.grown(BOARDING));
                near.is_empty() || near.iter().any(|(polygon, _)| reach.reached[*polygon])
            };
            let keys = lying.extract_if(.., |(_, feet)| {
                ground.under(*feet).is_none() || is_found(Bounds::around([*feet]))
            });
            held.extend(keys.map(|(name, _)| name));
            unfired.set_off(|space| is_found(space.grown(Vec3::Y * HUMAN.height)));
            shut.retain(|door| is_shut(door, &held, &unfired, world));
            if shut.len() == before {
                return reach;
            }
        }
        Self::with_doors_shut(&[], &carriers, world, ground)
    }

    fn with_doors_shut(
        shut: &[&Placed],
        carriers: &[Carrier],
        world: &World,
        ground: &'a Ground<'a>,
    ) -> Self {
        let level = world.level();
        let parts = [0].into_iter().chain(shut.iter().filter_map(|door| door.model));
        let scene = Scene::new(parts.map(|part| (&level.models[part].solids, Vec3::ZERO)));
        let is_barred = |polygon: usize| {
            let chest = ground.middle(polygon) + Vec3::Y;
            shut.iter().any(|door| door.bounds.distance_to(chest) <= HUMAN.radius + 0.1)
        };
        let mut calling_at = BTreeMap::<usize, Vec<usize>>::new();
        for (index, carrier) in carriers.iter().enumerate() {
            for polygon in &carrier.from {
                calling_at.entry(*polygon).or_default().push(index);
            }
        }
        let mut untaken = Vec::from_iter(carriers.iter().map(|carrier| &carrier.to[..]));
        let jump = level.content.jump_height();
        let start = world.players().next().and_then(|player| {
            ground
                .under(player.feet)
                .or_else(|| ground.under(scene.floor_below(HUMAN, player.feet, FALL)?))
        });
        let reached = ground.flood(start, |polygon| {
            let mut next = ground.neighbours[polygon].clone();
            for carrier in calling_at.remove(&polygon).unwrap_or_default() {
                next.extend(std::mem::take(&mut untaken[carrier]));
            }
            for rim in &ground.rims[polygon] {
                next.extend(
                    beyond(*rim, ground.middle(polygon), jump, &scene)
                        .filter_map(|floor| ground.under(floor)),
                );
            }
            next.sort_unstable();
            next.dedup();
            next.retain(|polygon| !is_barred(*polygon));
            next
        });
        Self { ground, reached }
    }

    /// A place to stand on each polygon of a space that can be got to.
    pub fn places_in(&self, space: Bounds) -> impl Iterator<Item = (usize, Vec3)> {
        self.ground.within(space).into_iter().filter(|(polygon, _)| self.reached[*polygon])
    }

    /// Whether an NPC can walk from a polygon to one that a player can be on.
    pub fn is_joined_by(&self, polygon: usize) -> bool {
        let walked =
            || self.ground.flood(Some(polygon), |from| self.ground.neighbours[from].clone());
        self.reached[polygon]
            || walked().iter().zip(&self.reached).any(|(npc, player)| *npc && *player)
    }
}

/// A door that is locked, and that nothing has opened and none of the keys that are `held` fits.
fn is_shut(placed: &Placed, held: &BTreeSet<String>, unfired: &Unfired, world: &World) -> bool {
    is_barred_without(&placed.keys(), world.level(), |name| held.contains(name))
        && !unfired.may_be_sent(placed, &OPENING_INPUTS)
        && !unfired.may_be_sent(placed, &["Kill", "Remove"])
}

/// The floors that a step, a jump or a crawl off the mesh's edge comes down on.
fn beyond(
    [from, to]: [Vec3; 2],
    inside: Vec3,
    jump: f32,
    scene: &Scene,
) -> impl Iterator<Item = Vec3> {
    let across = (to - from).cross(Vec3::Y).normalize_or_zero();
    let out = across * across.dot(from - inside).signum();
    let count = (from.distance(to) / RIM_SPACING).ceil();
    let starts = (0..count as u32).map(move |index| from.lerp(to, (index as f32 + 0.5) / count));
    starts
        .flat_map(move |start| [0.05, STEP_HEIGHT, jump].map(|rise| (start, rise)))
        .flat_map(move |(start, rise)| {
            let mut aloft = 0.0;
            (1..(CRAWL / PROBE_SPACING) as u32).map_while(move |step| {
                let feet = start + Vec3::Y * rise + out * step as f32 * PROBE_SPACING;
                if aloft > LEAP || !scene.fits(CROUCHED, feet) {
                    return None;
                }
                let floor = scene.ray(feet, feet - Vec3::Y * FALL, Probe::Movement);
                aloft = if floor.is_some_and(|hit| hit.distance < 0.2) {
                    0.0
                } else {
                    aloft + PROBE_SPACING
                };
                Some(floor.map(|hit| hit.point))
            })
        })
        .flatten()
}
