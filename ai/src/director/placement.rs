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
        let (radius, height) = (entry.bounds.width / 2.0, entry.bounds.height);
        let body = |position| Body { position, radius, height, ..Body::default() };
        let tagged = self.points.iter().filter(|it| is_under(&it.tag, &entry.at));
        let mut points: Vec<_> = tagged
            .map(|it| (it, self.exposure(&body(it.position)), random.between(0.0..1.0)))
            .collect();
        points.sort_by(|a, b| a.1.cmp(&b.1).then(a.2.total_cmp(&b.2)));

        let sleepers =
            self.roster.npcs.iter().filter_map(|(id, it)| Some(it.mind.slumber.bed?.body(*id)));
        let taken: Vec<(Vec3, f32)> = (self.around.bodies.all().map(|it| (it.position, it.radius)))
            .chain(sleepers.map(|it| (it.position, it.radius)))
            .chain(others.iter().map(|it| (it.position, it.entry.bounds.width / 2.0)))
            .collect();
        let is_free = |at: &Vec3| {
            taken.iter().all(|(other, wide)| {
                (other.y - at.y).abs() > height
                    || (*other - *at).with_y(0.0).length() > radius + wide + GAP / 2.0
            })
        };
        let search = |must_hide: bool| {
            let usable = points.iter().filter(|it| !must_hide || it.1 == Exposure::Hidden);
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
        search(true).or_else(|| (may_be_seen || !has_hidden).then(|| search(false)).flatten())
    }

    /// The ground at `goal`, if a nearly straight walk gets there.
    fn step(&self, body: &Body, goal: Vec3) -> Option<Vec3> {
        let path = self.around.host.find_path(body, body.position, goal)?;
        let is_direct = path.drops.is_empty() && path.length() < 1.5 * body.position.distance(goal);
        path.corners.last().copied().filter(|_| path.reaches_goal && is_direct)
    }

    fn exposure(&self, body: &Body) -> Exposure {
        let of = |player: &&Body| {
            let line = body.position - player.position;
            // Wider than the body, for its weapon and for the player's next step.
            let aside = line.cross(Vec3::Y).normalize_or_zero() * (body.radius + GAP);
            let mut outline = [-aside, Vec3::ZERO, aside].into_iter().flat_map(|side| {
                [0.15, 0.55, 1.0].map(|share| body.position + side + Vec3::Y * body.height * share)
            });
            match outline.any(|point| self.around.host.is_sight_clear(player.eye(), point)) {
                false => Exposure::Hidden,
                true if line.dot(player.look) < 0.0 => Exposure::Behind,
                true => Exposure::InFront,
            }
        };
        self.around.bodies.players.iter().map(of).max().unwrap_or(Exposure::Hidden)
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
