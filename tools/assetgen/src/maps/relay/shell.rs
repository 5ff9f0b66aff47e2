//! An area's floor, walls and roof, with their ribs, trim, lamps and signs.

use engine_core::map::MapWriter;
use glam::IVec2;

use super::plan::{AREAS, Area, Filling, OPENINGS, Opening, Roof};
use super::site::Site;

const WALL: i32 = 16;
/// Ribs and beams are about this far apart, and lamps that far.
const BAY: i32 = 192;
const LAMP_SPACING: i32 = 288;

/// One wall of an area, with the area on its left.
#[derive(Clone, Copy)]
struct Side {
    area: &'static Area,
    start: IVec2,
    along: IVec2,
    length: i32,
}

pub fn build(site: &mut Site, area: &'static Area) {
    let ([west, south], [east, north]) = (area.min, area.max);
    site.solid([west - WALL, south - WALL, -32], [east + WALL, north + WALL, 0], area.floor);
    for side in sides(area) {
        side.build(site);
    }
    if area.roof != Roof::Open {
        roof(site, area);
    }
}

/// Two leaves that slide apart, or a pane.
pub fn hang_door(map: &mut MapWriter, opening: &Opening) {
    let Some(side) = AREAS.iter().flat_map(sides).find(|side| side.offset_of(opening).is_some())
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
        Side { area, start: corners[index], along: run.signum(), length: run.abs().max_element() }
    })
}

impl Side {
    fn point(self, along: i32, out: i32) -> IVec2 {
        self.start + self.along * along + self.along.perp() * out
    }

    /// How far along it an opening's middle is, if that is in this wall.
    fn offset_of(self, opening: &Opening) -> Option<i32> {
        let offset = (IVec2::from(opening.at) - self.start).dot(self.along);
        Some(offset).filter(|offset| {
            (0..self.length).contains(offset) && self.point(*offset, -WALL) == opening.at.into()
        })
    }

    fn build(self, site: &mut Site) {
        let height = self.area.height;
        let mut slab = |from: i32, to: i32, low: i32, high: i32| {
            site.solid(
                self.point(from, 0).extend(low).into(),
                self.point(to, -WALL).extend(high).into(),
                "wall",
            );
        };
        let mut openings = Vec::from_iter(
            OPENINGS.iter().filter_map(|opening| Some((self.offset_of(opening)?, *opening))),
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

        for stretch in stretches {
            self.dress(site, stretch);
        }
        for (middle, opening) in openings {
            self.frame(site, middle, opening);
        }
        let from = self.start.into();
        let to = self.point(self.length, 0).into();
        let roof = self.area.roof;
        site.dress(move |dresser| match roof {
            Roof::Open => {
                dresser.wall(from, to).block(
                    [0, -WALL, height - 8],
                    [self.length, 6, height],
                    "metal",
                );
            }
            _ => {
                dresser.wall(from, to).band([height - 8, height], 4, "metal");
            }
        });
    }

    /// A stretch between two openings: a plinth, a painted dado, and bays between ribs.
    fn dress(self, site: &mut Site, [from, to]: [i32; 2]) {
        let Area { height, paint, roof, .. } = *self.area;
        let length = to - from;
        let bays = (length / BAY).max(1);
        let rib = move |index: i32| length * index / bays / 8 * 8;
        site.dress(move |dresser| {
            let dado = if height >= 256 { 64 } else { 48 };
            let mut wall = dresser
                .wall(self.point(from, 0).into(), self.point(to, 0).into())
                .plinth()
                .paint([0, length], [8, dado], paint);
            if height >= 256 {
                wall = wall.band([120, 128], 4, "metal").paint(
                    [0, length],
                    [height - 40, height - 8],
                    "ribbed",
                );
            } else if roof != Roof::Open {
                wall = wall.run_of("pipe", 0, height - 32);
            }
            for bay in (0..bays).filter(|_| length >= 160) {
                let middle = (rib(bay) + rib(bay + 1)) / 16 * 8;
                wall = if bay > 0 { wall.buttress(rib(bay), height - 8) } else { wall };
                wall = match (height >= 256, bay % 3) {
                    (true, 1) => wall.panel([middle - 32, middle + 32], [160, 192], "vent"),
                    (true, _) => wall.panel([middle - 64, middle + 64], [152, 200], "windows"),
                    (false, 1) => wall.panel([middle - 32, middle + 32], [56, 88], "vent"),
                    _ => wall,
                };
            }
        });
    }

    /// With the sign of the area beyond.
    fn frame(self, site: &mut Site, middle: i32, opening: Opening) {
        let Opening { width, sill, lintel, filling, .. } = opening;
        let is_beyond = |area: &&'static Area| {
            area.name != self.area.name
                && sides(area).any(|side| side.offset_of(&opening).is_some())
        };
        let beyond = AREAS.iter().find(is_beyond).filter(|_| filling != Filling::Glass);
        let room = (self.area.height - lintel - 24).min(32) / 8 * 8;
        site.dress(move |dresser| {
            let (left, right) = (middle - width / 2, middle + width / 2);
            dresser
                .wall(self.start.into(), self.point(self.length, 0).into())
                .block([left - 8, -8, sill], [left + 1, 4, lintel], "metal")
                .block([right - 1, -8, sill], [right + 8, 4, lintel], "metal")
                .block(
                    [left - 8, -8, lintel - 1],
                    [right + 8, 6, lintel + 8],
                    beyond.map_or("metal", |_| "hazard"),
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

/// Beams run from south to north. A skylight is a slatted slot from west to east.
fn roof(site: &mut Site, area: &'static Area) {
    let Area { min: [west, south], max: [east, north], height, roof, .. } = *area;
    let depth = area.max[1] - area.min[1];
    let slots =
        if roof == Roof::Skylit { vec![south + depth / 4, south + depth * 5 / 8] } else { vec![] };
    let edges = slots.iter().flat_map(|slot| [*slot, slot + 96]);
    let edges = Vec::from_iter([south - WALL].into_iter().chain(edges).chain([north + WALL]));
    for [from, to] in edges.as_chunks().0 {
        site.solid([west - WALL, *from, height], [east + WALL, *to, height + 16], "wall");
    }
    site.dress(move |dresser| {
        let spread = |from: i32, to: i32, spacing: i32| {
            let count = ((to - from + spacing / 2) / spacing).max(1);
            (0..count)
                .map(move |index| (from + (to - from) * (2 * index + 1) / (2 * count)) / 8 * 8)
        };
        let lamps = Vec::from_iter(spread(west, east, LAMP_SPACING));
        for x in lamps.array_windows().map(|[a, b]| (a + b) / 16 * 8) {
            dresser.block([x - 8, south, height - 16], [x + 8, north, height], "paint_white");
        }
        for &y in &slots {
            for x in spread(west, east, 48) {
                dresser.block([x, y, height + 4], [x + 4, y + 96, height + 16], "metal");
            }
        }
        let rows = spread(south, north, LAMP_SPACING);
        let rows = if slots.is_empty() {
            Vec::from_iter(rows)
        } else {
            vec![south + depth / 8, south + depth / 2, north - depth / 8]
        };
        for (x, y) in lamps.iter().flat_map(|x| rows.iter().map(move |y| (*x, *y))) {
            dresser
                .block([x - 36, y - 16, height - 4], [x + 36, y + 16, height], "metal")
                .block([x - 32, y - 12, height - 6], [x + 32, y + 12, height - 4], "lamp")
                .light([x, y, height - 28], 220 + height / 2, "255 240 222");
        }
    });
}
