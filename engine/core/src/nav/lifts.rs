//! Finds where a body gets on and off each lift.

use glam::Vec3;

use super::{Gate, Navigator, Ride};
use crate::Bounds;
use crate::physics::{BodySize, Probe, STEP_HEIGHT, Scene};

/// Landings are looked for at these distances from the platform's edge, in metres past the body's
/// radius, and at these shares of the way along each side.
const DISTANCES: [f32; 3] = [0.35, 0.7, 1.1];
const SHARES: [f32; 5] = [0.0, -0.4, 0.4, -0.8, 0.8];

/// A ride between each two landings, one on each side of each end that has a floor beside it.
pub fn find(gates: &[Gate], navigator: &Navigator, scene: &Scene, body: BodySize) -> Vec<Ride> {
    let mut rides = Vec::new();
    for (gate, Gate { closed: raised, open: lowered, .. }) in
        gates.iter().enumerate().filter(|(_, gate)| gate.is_lift)
    {
        let [bottoms, tops] =
            [lowered, raised].map(|platform| landings(*platform, navigator, scene, body));
        let pairs = bottoms.iter().flat_map(|bottom| tops.iter().map(|top| [*bottom, *top]));
        let climbs = pairs.filter(|[bottom, top]| top.y - bottom.y > 2.0 * STEP_HEIGHT);
        rides.extend(climbs.map(|ends| Ride { gate, ends }));
    }
    rides
}

fn landings(platform: Bounds, navigator: &Navigator, scene: &Scene, body: BodySize) -> Vec<Vec3> {
    let deck = platform.centre().with_y(platform.max.y);
    let half = platform.size() / 2.0;
    let upper_body = BodySize { height: (body.height - STEP_HEIGHT).max(0.1), ..body };
    let is_landing = |guess: Vec3| {
        let found = navigator.nearest(guess)?;
        let is_level = (found - guess).with_y(0.0).length() < 0.05
            && (found.y - deck.y).abs() < STEP_HEIGHT + 0.1;
        let mut way = (0..=8_u8).map(|step| deck.lerp(guess, f32::from(step) / 8.0));
        let is_clear =
            |at| !scene.overlaps(upper_body.at(at + Vec3::Y * STEP_HEIGHT), Probe::Movement);
        (is_level && way.all(is_clear)).then_some(found)
    };
    let on_side = |outward: Vec3| {
        let along = outward.cross(Vec3::Y) * half;
        let edge = deck + outward * half + outward * body.radius;
        DISTANCES.iter().find_map(|distance| {
            SHARES.iter().find_map(|share| is_landing(edge + outward * *distance + along * *share))
        })
    };
    [Vec3::X, Vec3::NEG_X, Vec3::Z, Vec3::NEG_Z].into_iter().filter_map(on_side).collect()
}
