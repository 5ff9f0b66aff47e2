//! Finding room for a spawn, out of every player's sight if it can be.

use glam::{Quat, Vec3};

use crate::api::{Body, Spawn, SpawnEntry, SpawnPoint};
use crate::perception::Surroundings;
use crate::random::Random;
use crate::roster::Roster;
use crate::social::is_under;

/// The gap left between two bodies, in metres.
const GAP: f32 = 0.25;
/// When a point is taken, places are tried in this many rings around it.
const RINGS: u8 = 3;

pub struct SpawnFinder<'a> {
    pub points: &'a [SpawnPoint],
    pub roster: &'a Roster,
    pub around: &'a Surroundings<'a>,
}

impl SpawnFinder<'_> {
    /// The feet and the facing of one NPC of `entry`. While any of its points is hidden, a place in
    /// sight will do only if it `may_be_seen`.
    pub fn find(
        &self,
        entry: &SpawnEntry,
        may_be_seen: bool,
        others: &[Spawn],
        random: &mut Random,
    ) -> Option<(Vec3, Vec3)> {
        let radius = entry.bounds.width / 2.0;
        let height = entry.bounds.height;
        let body = |position| Body { position, radius, height, ..Body::default() };
        let tagged = self.points.iter().filter(|point| is_under(&point.tag, &entry.at));
        let mut points: Vec<_> = tagged
            .map(|point| (point, self.exposure(&body(point.position)), random.between(0.0..1.0)))
            .collect();
        // The least exposed first, with ties in random order.
        points.sort_by(|a, b| a.1.cmp(&b.1).then(a.2.total_cmp(&b.2)));

        let taken = self.taken_places(others);
        let is_free = |at: &Vec3| {
            taken.iter().all(|(other, other_radius)| {
                (other.y - at.y).abs() > height
                    || (*other - *at).with_y(0.0).length() > radius + other_radius + GAP / 2.0
            })
        };
        let search = |must_hide: bool| {
            let usable = points
                .iter()
                .filter(|(_, exposure, _)| !must_hide || *exposure == Exposure::Hidden);
            (0..=RINGS).find_map(|ring| {
                usable.clone().find_map(|(point, ..)| {
                    let places =
                        ring_around(point.position, ring, 2.0 * radius + GAP).filter(is_free);
                    let mut grounded = places.filter_map(|at| {
                        if ring == 0 { Some(at) } else { self.step(&body(point.position), at) }
                    });
                    let found = grounded.find(|at| {
                        is_free(at) && (!must_hide || self.exposure(&body(*at)) == Exposure::Hidden)
                    });
                    Some((found?, point.facing))
                })
            })
        };
        let has_hidden = points.first()?.1 == Exposure::Hidden;
        match search(true) {
            None if may_be_seen || !has_hidden => search(false),
            found => found,
        }
    }

    /// The feet and the radius of every body, awake, asleep or about to be spawned.
    fn taken_places(&self, spawns: &[Spawn]) -> Vec<(Vec3, f32)> {
        let mut taken = Vec::new();
        for body in self.around.bodies.all() {
            taken.push((body.position, body.radius));
        }
        for body in self.roster.npcs.values().filter_map(|agent| agent.mind.sleep.stored_body) {
            taken.push((body.position, body.radius));
        }
        for spawn in spawns {
            taken.push((spawn.position, spawn.entry.bounds.width / 2.0));
        }
        taken
    }

    /// The ground at `goal`, if a nearly straight walk gets there.
    fn step(&self, body: &Body, goal: Vec3) -> Option<Vec3> {
        let path = self.around.host.find_path(body, body.position, goal)?;
        let is_direct = path.drops.is_empty() && path.length() < 1.5 * body.position.distance(goal);
        if path.reaches_goal && is_direct { path.corners.last().copied() } else { None }
    }

    fn exposure(&self, body: &Body) -> Exposure {
        let exposure_to = |player: &&Body| {
            let line = body.position - player.position;
            // Wider than the body, for its weapon and for the player's next step.
            let aside = line.cross(Vec3::Y).normalize_or_zero() * (body.radius + GAP);
            let mut outline = [-aside, Vec3::ZERO, aside].into_iter().flat_map(|side| {
                [0.15, 0.55, 1.0].map(|share| body.position + side + Vec3::Y * body.height * share)
            });
            if !outline.any(|point| self.around.host.is_sight_clear(player.eye(), point)) {
                Exposure::Hidden
            } else if line.dot(player.look) < 0.0 {
                Exposure::Behind
            } else {
                Exposure::InFront
            }
        };
        self.around.bodies.players.iter().map(exposure_to).max().unwrap_or(Exposure::Hidden)
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Exposure {
    Hidden,
    Behind,
    InFront,
}

/// Places about `spacing` metres apart; the ring numbered 0 is the centre alone.
fn ring_around(centre: Vec3, ring: u8, spacing: f32) -> impl Iterator<Item = Vec3> {
    let count = (6 * ring).max(1);
    (0..count).map(move |index| {
        let turn =
            Quat::from_rotation_y(std::f32::consts::TAU * f32::from(index) / f32::from(count));
        centre + turn * Vec3::X * spacing * f32::from(ring)
    })
}
