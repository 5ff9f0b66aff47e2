//! Finds the ducts and the gaps that a body can get through only by crouching.

use glam::{IVec2, Vec3};
use pathfinding::prelude::bfs;
use rayon::prelude::*;

use super::crossings::{Crossing, Survey, Way};
use super::drops::ledge_points;
use crate::physics::{BodySize, Probe, Scene};

/// Metres between the places that are tried, along the mesh's edge and inside a duct.
const STEP: f32 = 0.25;
/// A mouth is looked for this many metres outside the mesh.
const MOUTH_DEPTH: f32 = 0.5;
/// Mouths within this many metres of each other are one, and a crawl ends further than this from its start.
const SAME_MOUTH: f32 = 1.2;
/// The search from one mouth tries no more places than this, which is a duct of about 40 m.
const MAX_PLACES: usize = 500;
/// The floor of a duct is level to within this many metres.
const LIP: f32 = 0.2;

/// The way in from each mouth to the nearest other.
pub(super) fn find(survey: Survey, crouch_share: f32) -> Vec<Crossing> {
    let Survey { scene, body, .. } = survey;
    if crouch_share == 0.0 {
        return Vec::new();
    }
    let low = BodySize { height: body.height * crouch_share, ..body };
    let edges = Vec::from_iter(ledge_points(survey.mesh.polygons(), STEP));
    let is_mouth = |(edge, outward): &(Vec3, Vec3)| {
        let inside = *edge + *outward * MOUTH_DEPTH;
        has_room(scene, low, inside) && !has_room(scene, body, inside)
    };
    let mut mouths = Vec::<(Vec3, Vec3)>::new();
    for mouth in edges.into_par_iter().filter(is_mouth).collect::<Vec<_>>() {
        if mouths.iter().all(|(other, outward)| {
            other.distance(mouth.0) > SAME_MOUTH || outward.dot(mouth.1) < 0.5
        }) {
            mouths.push(mouth);
        }
    }
    mouths.into_par_iter().filter_map(|mouth| crawl_from(survey, low, mouth)).collect()
}

fn has_room(scene: &Scene, size: BodySize, feet: Vec3) -> bool {
    let above_lip = BodySize { height: size.height - LIP - 0.1, ..size };
    !scene.overlaps(above_lip.at(feet + Vec3::Y * LIP), Probe::Movement)
}

fn crawl_from(survey: Survey, low: BodySize, (edge, outward): (Vec3, Vec3)) -> Option<Crossing> {
    let Survey { scene, body, navigator, .. } = survey;
    let start = navigator.nearest(edge)?;
    let place = |cell: IVec2| {
        start
            + outward * MOUTH_DEPTH
            + (outward * cell.x as f32 + outward.cross(Vec3::Y) * cell.y as f32) * STEP
    };
    let has_floor = |feet: Vec3| {
        scene.ray(feet + Vec3::Y * LIP, feet - Vec3::Y * 2.0 * LIP, Probe::Movement).is_some()
    };
    // It stays low until it is clear of the floor that it came from.
    let is_way_on = |cell: &IVec2| {
        let feet = place(*cell);
        has_room(scene, low, feet)
            && has_floor(feet)
            && (cell.x > 0 || !has_room(scene, body, feet))
    };
    let mut tried = 0;
    let onward = |cell: &IVec2| {
        tried += 1;
        let steps = if tried > MAX_PLACES {
            &[][..]
        } else {
            &[IVec2::X, IVec2::Y, IVec2::NEG_Y, IVec2::NEG_X]
        };
        Vec::from_iter(steps.iter().map(|step| cell + step).filter(is_way_on))
    };
    let way_out = |cell: IVec2| {
        let feet = place(cell);
        (feet.distance(start) > SAME_MOUTH && has_room(scene, body, feet))
            .then(|| survey.mesh_at(feet, 2.0 * LIP))
            .flatten()
    };
    let cells = bfs(&IVec2::ZERO, onward, |cell| way_out(*cell).is_some())?;
    let end = way_out(*cells.last()?)?;
    let is_shortcut = navigator.path(start, end).is_none_or(|walk| {
        !walk.reaches_goal || walk.length() > 2.0 * STEP * cells.len() as f32 + 2.0
    });
    let bends =
        cells.array_windows().filter(|[a, b, c]| b - a != c - b).map(|[_, bend, _]| place(*bend));
    is_shortcut.then(|| Crossing {
        way: Way::Crawl,
        points: [start, place(IVec2::ZERO)].into_iter().chain(bends).chain([end]).collect(),
    })
}
