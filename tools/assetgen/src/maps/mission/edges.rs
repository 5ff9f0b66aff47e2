//! The sides of an area that are not built: cliffs, and drops with a view.

use glam::IVec2;

use super::shell::{Side, WALL};
use super::{Area, Plan, Site};

/// Boulders at the foot, and crags that lean back above them.
pub fn cliff(site: &mut Site, plan: &Plan, side: Side, [from, to]: [i32; 2], top: &'static str) {
    let height = side.area.height;
    let is_free = |middle: IVec2, radius: i32| {
        let is_apart = |area: &Area| {
            middle.clamp(area.min.into(), area.max.into()).as_vec2().distance(middle.as_vec2())
                > radius as f32
        };
        plan.areas.iter().filter(|area| area.name != side.area.name).all(is_apart)
    };
    for along in (from + 64..to - 48).step_by(136) {
        let radius = site.random.i32(96..128);
        let middle = side.point(along, 44 - radius);
        let rise = height + site.random.i32(24..120);
        if is_free(middle, radius) {
            site.rock(middle.extend(0).into(), radius, rise, top);
        } else {
            let rise = site.random.i32(64..height);
            site.rock(side.point(along, 8).extend(0).into(), 28, rise, top);
        }
        let foot = side.point(along + 68, 56).extend(0).into();
        site.tuft(foot, top);
    }
    for along in (from + 96..to).step_by(300) {
        let radius = site.random.i32(200..280);
        let middle = side.point(along, -48 - radius);
        let rise = height + site.random.i32(160..420);
        if is_free(middle, radius + 32) {
            let tree = if top == "snow" { "pine_snowy" } else { "pine" };
            let scale = 0.7 + 0.1 * site.random.u8(..5) as f32;
            site.crag(middle.extend(0).into(), radius, rise, top).prop(
                tree,
                side.point(along + 100, -72).extend(height - 8).into(),
                along,
                scale,
            );
        }
    }
}

pub fn brink(site: &mut Site, side: Side, [from, to]: [i32; 2]) {
    site.dress(move |dresser| {
        let wall = dresser.wall(side.point(from, 0).into(), side.point(to, 0).into());
        wall.block([0, -WALL - 4, -256], [to - from, 0, -32], "stone")
            .block([0, -WALL - 4, -32], [to - from + WALL, 0, 8], "stone")
            .run_of("railing", -8, 8);
    });
}
