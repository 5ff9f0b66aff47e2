//! An area's floor and walls, and the frames and doors of its openings.

use engine_core::map::MapWriter;
use glam::IVec2;

use super::{Area, Edge, Filling, Opening, Plan, Site, edges, facades, roofs};

pub const WALL: i32 = 16;

/// One wall of an area, with the area on its left.
#[derive(Clone, Copy)]
pub struct Side {
    pub area: &'static Area,
    pub edge: Edge,
    pub start: IVec2,
    pub along: IVec2,
    pub length: i32,
    /// How much of each end a cut corner takes.
    pub cuts: [i32; 2],
}

pub fn build(site: &mut Site, plan: &Plan, area: &'static Area) {
    let ([west, south], [east, north]) = (area.min, area.max);
    site.solid([west - WALL, south - WALL, -32], [east + WALL, north + WALL, 0], area.floor);
    for side in sides(area) {
        side.build(site, plan);
    }
    roofs::build(site, area);
}

/// Two leaves that slide apart, one that swings, or a pane.
pub fn hang_door(map: &mut MapWriter, plan: &Plan, opening: &Opening) {
    let Some(side) =
        plan.areas.iter().flat_map(sides).find(|side| side.offset_of(opening).is_some())
    else {
        return;
    };
    let middle = IVec2::from(opening.at);
    let along = side.along;
    let across = side.along.perp() * 4;
    let mut leaf = |class, keys: &[(&str, &str)], from: IVec2, to: IVec2, material| {
        let min = (from - across).min(to + across);
        let max = (from - across).max(to + across);
        map.entity(class, keys).block(
            min.extend(opening.sill).into(),
            max.extend(opening.lintel).into(),
            material,
        );
    };
    let ends = [along, -along].map(|way| (way, middle + way * opening.width / 2));
    match opening.filling {
        Filling::Nothing => {}
        Filling::Glass => leaf("func_detail", &[], ends[0].1, ends[1].1, "glass"),
        Filling::Hinged => {
            leaf("func_door_rotating", &[("speed", "220")], ends[0].1, ends[1].1, "planks")
        }
        Filling::Door(name) => {
            for (way, end) in ends {
                let angle =
                    way.as_vec2().to_angle().to_degrees().round().rem_euclid(360.0).to_string();
                let lock = name.iter().flat_map(|name| [("targetname", *name), ("wait", "-1")]);
                let keys =
                    [("angle", &*angle), ("speed", "140"), ("lip", "0.1")].into_iter().chain(lock);
                leaf("func_door", &Vec::from_iter(keys), middle, end, "door");
            }
        }
    }
}

fn sides(area: &'static Area) -> impl Iterator<Item = Side> {
    let (min, max) = (IVec2::from(area.min), IVec2::from(area.max));
    let corners = [min, min.with_x(max.x), max, min.with_y(max.y), min];
    (0..4).map(move |index| {
        let run = corners[index + 1] - corners[index];
        let cuts = [index, (index + 1) % 4].map(|corner| area.corners[corner]);
        Side {
            area,
            edge: area.edges[index],
            start: corners[index],
            along: run.signum(),
            length: run.abs().max_element(),
            cuts,
        }
    })
}

impl Side {
    pub fn point(self, along: i32, out: i32) -> IVec2 {
        self.start + self.along * along + self.along.perp() * out
    }

    /// How far along it an opening's middle is, if that is in this wall.
    fn offset_of(self, opening: &Opening) -> Option<i32> {
        let offset = (IVec2::from(opening.at) - self.start).dot(self.along);
        Some(offset).filter(|offset| {
            (0..self.length).contains(offset) && self.point(*offset, -WALL) == opening.at.into()
        })
    }

    fn build(self, site: &mut Site, plan: &Plan) {
        let height = self.area.height;
        let material = match self.edge {
            Edge::Wall => self.area.walls,
            Edge::Cliff(_) => "rock",
            Edge::Brink => "clip",
        };
        let mut slab = |from: i32, to: i32, low: i32, high: i32| {
            site.solid(
                self.point(from, 0).extend(low).into(),
                self.point(to, -WALL).extend(high).into(),
                material,
            );
        };
        let mut openings = Vec::from_iter(
            plan.openings.iter().filter_map(|opening| Some((self.offset_of(opening)?, *opening))),
        );
        openings.sort_by_key(|&(middle, _)| middle);
        let (mut stretches, mut from) = (Vec::new(), 0);
        for &(middle, Opening { width, sill, lintel, .. }) in &openings {
            let (left, right) = (middle - width / 2, middle + width / 2);
            slab(left, right, 0, sill);
            slab(left, right, lintel, height);
            stretches.push([std::mem::replace(&mut from, right), left]);
        }
        stretches.push([from, self.length]);
        for &[from, to] in stretches.iter() {
            slab(from, to, 0, height);
        }
        slab(self.length, self.length + WALL, 0, height);
        self.cut_corner(site);

        for [from, to] in stretches {
            let stretch = [from.max(self.cuts[0]), to.min(self.length - self.cuts[1])];
            match self.edge {
                Edge::Wall => facades::dress(site, self, stretch),
                Edge::Cliff(top) => edges::cliff(site, plan, self, stretch, top),
                Edge::Brink => edges::brink(site, self, stretch),
            }
        }
        for (middle, opening) in openings {
            self.frame(site, plan, middle, opening);
        }
    }

    /// Fills the corner at its start.
    fn cut_corner(self, site: &mut Site) {
        let Area { height, walls, paint, .. } = *self.area;
        let wedge = |cut: i32, up: i32| {
            [(0, 0), (cut, 0), (0, cut)]
                .map(|(along, out)| self.point(along, out).extend(up).to_array())
        };
        if self.cuts[0] > 0 {
            let bands = [(0, 10, "metal"), (height * 2 / 3, 6, paint), (height - 8, 10, "metal")]
                .map(|(up, depth, material)| (wedge(self.cuts[0] + 4, up), depth, material));
            site.prism(wedge(self.cuts[0], 0).into(), [0, 0, height], walls).dress(
                move |dresser| {
                    for (outline, depth, material) in &bands {
                        dresser.prism(outline, [0, 0, *depth], material);
                    }
                },
            );
        }
    }

    /// With the sign of the area beyond.
    fn frame(self, site: &mut Site, plan: &Plan, middle: i32, opening: Opening) {
        let Opening { width, sill, lintel, filling, .. } = opening;
        let is_beyond = |area: &&'static Area| {
            area.name != self.area.name
                && sides(area).any(|side| side.offset_of(&opening).is_some())
        };
        let beyond = plan.areas.iter().find(is_beyond).filter(|_| filling != Filling::Glass);
        let room = (self.area.height - lintel - 16).min(24) / 8 * 8;
        site.dress(move |dresser| {
            let (left, right) = (middle - width / 2, middle + width / 2);
            dresser
                .wall(self.start.into(), self.point(self.length, 0).into())
                .block([left - 8, -8, sill], [left + 1, 4, lintel], "metal")
                .block([right - 1, -8, sill], [right + 8, 4, lintel], "metal")
                .block(
                    [left - 8, -8, lintel - 1],
                    [right + 8, 6, lintel + 8],
                    beyond
                        .filter(|_| matches!(filling, Filling::Door(_)))
                        .map_or("metal", |_| "hazard"),
                );
            if let Some(sign) = beyond.and_then(|area| area.sign).filter(|_| room > 0) {
                // It stands proud of any trim.
                let face =
                    |out: i32| [-2, 2].map(|rooms| self.point(middle + rooms * room, out).into());
                let ([from, to], top) = (face(4), lintel + 8 + room);
                dresser.wall(from, to).paint([0, 4 * room], [lintel + 8, top], "metal");
                let [from, to] = face(8);
                dresser.wall(from, to).sign(0, lintel + 8, room, sign);
            }
        });
    }
}
