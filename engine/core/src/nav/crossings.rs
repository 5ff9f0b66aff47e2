//! Finds the ways between floors that take more than walking: mantles, jumps, ladders and teleporters.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::drops::{ON_MESH, ledge_points};
use super::{Features, NavMesh};
use super::{Navigator, crawls};
use crate::Bounds;
use crate::physics::{BodySize, Probe, STEP_HEIGHT, Scene};

/// The highest ledge that a body pulls itself onto, in metres: 64 map units and a little.
const MAX_MANTLE: f32 = 2.15;
/// The lengths of jump that are tried, in metres. A running player's is a little longer than the last.
const JUMPS: [f32; 4] = [1.8, 2.5, 3.2, 3.9];
/// How high a jump rises, and how far above or below its start it may land, in metres.
const JUMP_HEIGHT: f32 = 0.7;
/// Metres between jumps along one ledge.
const SPACING: f32 = 2.0;
/// A body that climbs clears the ledge by this many metres.
const CLEARANCE: Vec3 = Vec3::new(0.0, 0.05, 0.0);
const SIDES: [Vec3; 4] = [Vec3::X, Vec3::NEG_X, Vec3::Z, Vec3::NEG_Z];

/// How a [`Crossing`] is made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Way {
    /// Up onto a ledge.
    Mantle,
    /// Over a gap.
    Jump,
    /// Up or down a ladder.
    Ladder,
    /// Through a space that is too low to stand in.
    Crawl,
    /// Into a teleporter.
    Teleport,
}

/// A way from one point of the mesh to another.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Crossing {
    /// How it is made.
    pub way: Way,
    /// Where the feet go, from the one point to the other.
    pub points: Vec<Vec3>,
}

impl Crossing {
    /// Where it starts, and where it ends.
    pub fn ends(&self) -> [Vec3; 2] {
        [self.points[0], self.points[self.points.len() - 1]]
    }
}

/// What a search for crossings looks at. The mesh has no links yet.
#[derive(Clone, Copy)]
pub(super) struct Survey<'a> {
    pub mesh: &'a NavMesh,
    pub navigator: &'a Navigator,
    pub scene: &'a Scene<'a>,
    pub body: BodySize,
}

pub(super) fn find(survey: Survey, features: &Features, drops: &[[Vec3; 2]]) -> Vec<Crossing> {
    let mantles = drops.iter().filter(|[top, bottom]| top.y - bottom.y <= MAX_MANTLE).map(
        |&[top, bottom]| {
            let top_edge = top + CLEARANCE;
            Crossing {
                way: Way::Mantle,
                points: vec![bottom, bottom.lerp(top, 0.3).with_y(top_edge.y), top],
            }
        },
    );
    let jumps =
        ledge_points(survey.mesh.polygons(), SPACING).filter_map(|ledge| survey.jump(ledge));
    let ladders = joined(features.ladders).into_iter().filter_map(|ladder| survey.ladder(ladder));
    let both_ways = |up: Crossing| {
        [Crossing { way: up.way, points: up.points.iter().rev().copied().collect() }, up]
    };
    let teleports =
        features.teleporters.iter().filter_map(|teleporter| survey.teleport(*teleporter));
    let is_free = |crossing: &Crossing| {
        let space = Bounds::around(crossing.points.iter().copied());
        !survey.mesh.baked.gates.iter().any(|gate| gate.touches(space))
    };
    let fixed = mantles
        .chain(jumps)
        .chain(ladders.flat_map(both_ways))
        .chain(crawls::find(survey, features.crouch_share));
    fixed.filter(is_free).chain(teleports).collect()
}

/// Ladders that touch are one.
fn joined(ladders: &[Bounds]) -> Vec<Bounds> {
    let mut joined = Vec::<Bounds>::new();
    for ladder in ladders {
        let touching = joined.extract_if(.., |other| other.touches(ladder.grown(Vec3::splat(0.3))));
        let whole = touching.fold(*ladder, Bounds::union);
        joined.push(whole);
    }
    joined
}

impl Survey<'_> {
    /// The point of the mesh that is straight over or under another, within `reach` metres.
    pub fn mesh_at(self, point: Vec3, reach: f32) -> Option<Vec3> {
        let is_there = |found: &Vec3| {
            (*found - point).with_y(0.0).length() < ON_MESH && (found.y - point.y).abs() < reach
        };
        self.navigator.nearest(point).filter(is_there)
    }

    /// Whether a body has room all the way between two points, but for a low lip.
    fn is_open(self, from: Vec3, to: Vec3) -> bool {
        let lip = STEP_HEIGHT / 2.0;
        let slim = BodySize { radius: self.body.radius * 0.9, height: self.body.height - lip };
        !self.scene.overlaps(
            slim.at(from + Vec3::Y * lip).union(slim.at(to + Vec3::Y * lip)),
            Probe::Movement,
        )
    }

    fn jump(self, (ledge, outward): (Vec3, Vec3)) -> Option<Crossing> {
        let over_gap = ledge + outward * JUMPS[0] / 2.0;
        let has_floor = || {
            self.scene
                .ray(
                    over_gap + Vec3::Y * STEP_HEIGHT,
                    over_gap - Vec3::Y * STEP_HEIGHT,
                    Probe::Movement,
                )
                .is_some()
        };
        if !self.is_open(ledge, over_gap) || has_floor() {
            return None;
        }
        let from = self.navigator.nearest(ledge)?;
        let to =
            JUMPS.into_iter().find_map(|far| self.mesh_at(from + outward * far, JUMP_HEIGHT))?;
        let arc = |step: u8| {
            let share = f32::from(step) / 6.0;
            from.lerp(to, share) + Vec3::Y * 4.0 * JUMP_HEIGHT * share * (1.0 - share)
        };
        let points = Vec::from_iter((0..=6).map(arc));
        points
            .array_windows()
            .all(|[a, b]| self.is_open(*a, *b))
            .then_some(Crossing { way: Way::Jump, points })
    }

    fn ladder(self, ladder: Bounds) -> Option<Crossing> {
        let base = ladder.centre().with_y(ladder.min.y);
        let climb = |side: Vec3, gap: f32| {
            let bottom = self
                .navigator
                .nearest(base + side * (ladder.size().dot(side.abs()) / 2.0 + gap))?;
            // The way off is at its back, or else at a side.
            let landings = [-side, side.cross(Vec3::Y), -side.cross(Vec3::Y)]
                .into_iter()
                .flat_map(|way| [1.0, 1.5, 2.0].map(|far| way * far));
            let foot = bottom.with_y(ladder.max.y - STEP_HEIGHT);
            let top =
                landings.filter_map(|offset| self.mesh_at(foot + offset, 1.2)).find(|top| {
                    let head = bottom.with_y(top.y);
                    top.y - bottom.y > 2.0 * STEP_HEIGHT
                        && self.is_open(bottom, head)
                        && self.is_open(head, *top)
                })?;
            let is_on_it = ladder.grown(Vec3::splat(0.3)).touches(self.body.at(bottom));
            is_on_it.then(|| Crossing {
                way: Way::Ladder,
                points: vec![bottom, bottom.with_y(top.y) + CLEARANCE, top],
            })
        };
        [self.body.radius / 2.0, self.body.radius + 0.1]
            .into_iter()
            .find_map(|gap| SIDES.into_iter().find_map(|side| climb(side, gap)))
    }

    fn teleport(self, (space, destination): (Bounds, Vec3)) -> Option<Crossing> {
        let from = self.navigator.nearest(space.centre().with_y(space.min.y))?;
        let to = self.navigator.nearest(destination)?;
        space
            .touches(self.body.at(from))
            .then(|| Crossing { way: Way::Teleport, points: vec![from, to] })
    }
}
