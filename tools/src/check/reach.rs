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
use super::switches::Idle;
use super::{Ground, Wiring};

/// A crouching player.
const SQUEEZED: BodySize = BodySize { radius: 0.35, height: 1.1 };
/// In metres: between the places on a rim that are tried, and between the looks along the way from one.
const SPACING: (f32, f32) = (1.0, 0.35);
/// In metres: the longest jump, the longest crawl and the deepest fall.
const LEAP: f32 = 4.0;
const CRAWL: f32 = 16.0;
const FALL: f32 = 100.0;
/// The mesh is flooded again for each door that is behind another. After this many, all are taken to open.
const DEEPEST_DOOR: usize = 64;

pub struct Reach<'a> {
    pub ground: &'a Ground<'a>,
    /// For each polygon.
    pub reached: Vec<bool>,
}

impl<'a> Reach<'a> {
    /// Each key, button and trigger that can be got to may lead to more.
    pub fn of_player(world: &World, wiring: &Wiring, ground: &'a Ground<'a>) -> Self {
        let lying = world.level().placed.iter().filter_map(|it| {
            Some((key_given_by(&it.keys())?, world.settle(HUMAN, it.keys().position().ok()?)))
        });
        let (mut lying, mut held) = (Vec::from_iter(lying), BTreeSet::new());
        let (mut idle, carriers) = (Idle::at_first(world.level(), wiring), carriers(world, ground));
        let mut shut = Vec::from_iter(&world.level().placed);
        shut.retain(|it| is_shut(it, &held, &idle, world));
        for _ in 0..DEEPEST_DOOR {
            let (reach, before) = (Self::so_far(&shut, &carriers, world, ground), shut.len());
            // Of what is off the mesh, there is no telling.
            let is_found = |space: Bounds| {
                let near = ground.within(space.grown(BOARDING));
                near.is_empty() || near.iter().any(|it| reach.reached[it.0])
            };
            let keys = lying.extract_if(.., |it| {
                ground.under(it.1).is_none() || is_found(Bounds::around([it.1]))
            });
            held.extend(keys.map(|it| it.0));
            idle.set_off(|it| is_found(it.grown(Vec3::Y * HUMAN.height)));
            shut.retain(|it| is_shut(it, &held, &idle, world));
            if shut.len() == before {
                return reach;
            }
        }
        Self::so_far(&[], &carriers, world, ground)
    }

    fn so_far(
        shut: &[&Placed],
        carriers: &[Carrier],
        world: &World,
        ground: &'a Ground<'a>,
    ) -> Self {
        let level = world.level();
        let parts = [0].into_iter().chain(shut.iter().filter_map(|it| it.model));
        let scene = Scene::new(parts.map(|it| (&level.models[it].solids, Vec3::ZERO)));
        let is_barred = |polygon: usize| {
            let chest = ground.middle(polygon) + Vec3::Y;
            shut.iter().any(|it| it.bounds.distance_to(chest) <= HUMAN.radius + 0.1)
        };
        let mut calling_at = BTreeMap::<usize, Vec<usize>>::new();
        for (carrier, it) in carriers.iter().enumerate() {
            it.from
                .iter()
                .for_each(|polygon| calling_at.entry(*polygon).or_default().push(carrier));
        }
        let mut untaken = Vec::from_iter(carriers.iter().map(|it| &it.to[..]));
        let jump = level.content.jump_height();
        let start = world.players().next().and_then(|it| {
            ground.under(it.feet).or_else(|| ground.under(scene.floor_below(HUMAN, it.feet, FALL)?))
        });
        let reached = ground.flood(start, |polygon| {
            let mut next = ground.ways[polygon].clone();
            for carrier in calling_at.remove(&polygon).unwrap_or_default() {
                next.extend(std::mem::take(&mut untaken[carrier]));
            }
            for rim in &ground.rims[polygon] {
                next.extend(
                    beyond(*rim, ground.middle(polygon), jump, &scene)
                        .filter_map(|it| ground.under(it)),
                );
            }
            next.sort_unstable();
            next.dedup();
            next.retain(|it| !is_barred(*it));
            next
        });
        Self { ground, reached }
    }

    /// A place to stand on each polygon of a space that can be got to.
    pub fn places_in(&self, space: Bounds) -> impl Iterator<Item = (usize, Vec3)> {
        self.ground.within(space).into_iter().filter(|it| self.reached[it.0])
    }

    /// Whether an NPC can walk from a polygon to one that a player can be on.
    pub fn is_joined_by(&self, polygon: usize) -> bool {
        let walked = || self.ground.flood(Some(polygon), |it| self.ground.ways[it].clone());
        self.reached[polygon]
            || walked().iter().zip(&self.reached).any(|(npc, player)| *npc && *player)
    }
}

/// A door that is locked, and that nothing has opened and none of the keys that are `held` fits.
fn is_shut(placed: &Placed, held: &BTreeSet<String>, idle: &Idle, world: &World) -> bool {
    is_barred_without(&placed.keys(), world.level(), |name| held.contains(name))
        && !idle.may_be_sent(placed, &OPENING_INPUTS)
        && !idle.may_be_sent(placed, &["Kill", "Remove"])
}

/// The floors that a step, a jump or a crawl off the mesh's edge comes down on.
fn beyond(
    [from, to]: [Vec3; 2],
    inside: Vec3,
    jump: f32,
    scene: &Scene,
) -> impl Iterator<Item = Vec3> {
    let across = (to - from).cross(Vec3::Y).normalize_or_zero();
    let (out, count) =
        (across * across.dot(from - inside).signum(), (from.distance(to) / SPACING.0).ceil());
    let starts = (0..count as u32).map(move |it| from.lerp(to, (it as f32 + 0.5) / count));
    starts
        .flat_map(move |start| [0.05, STEP_HEIGHT, jump].map(|rise| (start, rise)))
        .flat_map(move |(start, rise)| {
            let mut aloft = 0.0;
            (1..(CRAWL / SPACING.1) as u32).map_while(move |step| {
                let feet = start + Vec3::Y * rise + out * step as f32 * SPACING.1;
                if aloft > LEAP || scene.overlaps(SQUEEZED.at(feet), Probe::Movement) {
                    return None;
                }
                let floor = scene.ray(feet, feet - Vec3::Y * FALL, Probe::Movement);
                aloft =
                    if floor.is_some_and(|it| it.distance < 0.2) { 0.0 } else { aloft + SPACING.1 };
                Some(floor.map(|it| it.point))
            })
        })
        .flatten()
}
