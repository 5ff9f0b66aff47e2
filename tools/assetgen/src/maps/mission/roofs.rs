//! Roofs, and the lamps under them.

use glam::IVec3;

use super::shell::WALL;
use super::{Area, Lamps, Roof, Site};

/// Trusses are about this far apart, and lamps that far.
const BAY: i32 = 160;
const LAMP_SPACING: i32 = 320;

pub fn build(site: &mut Site, area: &'static Area) {
    let Area { min: [west, south], max: [east, north], height, .. } = *area;
    let span = (east - west).min(north - south) + 2 * WALL;
    // Each corner of the roof's section: its share of the way across, and of the rise, in hundredths.
    let arc = &[[0, 0], [6, 42], [19, 76], [38, 100], [62, 100], [81, 76], [94, 42], [100, 0]];
    match area.roof {
        Roof::Open => return,
        Roof::Flat(material) => {
            site.solid(
                [west - WALL, south - WALL, height],
                [east + WALL, north + WALL, height + 16],
                material,
            );
            for x in spread(west, east, LAMP_SPACING).map(|x| x + 96) {
                site.trim([x - 6, south, height - 12], [x + 6, north, height], "metal");
            }
        }
        Roof::Pitched(material) => {
            arched(site, &[[0, 0], [25, 50], [50, 100], [75, 50], [100, 0]], span / 4, material)
        }
        Roof::Vault(material) | Roof::Tunnel(material) => arched(site, arc, span / 4, material),
    }
    for [x, y] in spread(west, east, LAMP_SPACING)
        .flat_map(|x| spread(south, north, LAMP_SPACING).map(move |y| [x, y]))
    {
        hang_lamp(site, [x, y, height]);
    }
}

/// Evenly spaced places between two ends.
fn spread(from: i32, to: i32, spacing: i32) -> impl Iterator<Item = i32> {
    let count = ((to - from + spacing / 2) / spacing).max(1);
    (0..count).map(move |index| (from + (to - from) * (2 * index + 1) / (2 * count)) / 8 * 8)
}

/// A roof whose ridge runs the long way. But for a tunnel, some of its sheets are gone, and the sun comes in.
fn arched(site: &mut Site, section: &[[i32; 2]], rise: i32, material: &'static str) {
    let Area { min, max, height, walls, roof, .. } = *site.area;
    let long = usize::from(max[1] - min[1] > max[0] - min[0]);
    let [start, end] = [min[long] - WALL, max[long] + WALL];
    let [near, far] = [min[1 - long] - WALL, max[1 - long] + WALL];
    let place = |along: i32, [across, up]: [i32; 2]| {
        if long == 0 { [along, across, up] } else { [across, along, up] }
    };
    let run = |length: i32| place(length, [0, 0]);
    let section = Vec::from_iter(
        section
            .iter()
            .map(|[across, up]| [near + (far - near) * across / 100, height + rise * up / 100]),
    );
    for along in [start, end - WALL] {
        let gable = section
            .iter()
            .flat_map(|corner| [along, along + WALL].map(|along| place(along, *corner).into()));
        site.structure(gable.collect(), walls);
    }
    let bays = (end - start) / BAY;
    let truss = |index: i32| start + (end - start) * index / bays;
    let ribs = if matches!(roof, Roof::Pitched(_)) { "tarred_planks" } else { "metal" };
    for (&[[from, low], [to, high]], slope) in section.array_windows().zip(0..) {
        let sheet = |along: i32, [under, over]: [i32; 2]| {
            [[from, low + under], [to, high + under], [to, high + over], [from, low + over]]
                .map(|corner| place(along, corner))
        };
        let mut whole_from = start;
        for bay in 0..bays {
            let rib = sheet(truss(bay).max(start + 8) + 8, [-14, 0]);
            let width = run(8);
            site.dress(move |dresser| {
                dresser.prism(&rib, width, ribs);
            });
            let is_gone = !matches!(roof, Roof::Tunnel(_))
                && (1..=2).contains(&slope)
                && (bay + slope) % 3 == 0
                && (1..bays - 1).contains(&bay);
            if is_gone {
                site.prism(
                    sheet(whole_from, [0, 12]).into(),
                    run(truss(bay) + 16 - whole_from),
                    material,
                );
                whole_from = truss(bay + 1);
            }
        }
        site.prism(sheet(whole_from, [0, 12]).into(), run(end - whole_from), material);
    }
    if matches!(roof, Roof::Pitched(_)) {
        for along in (1..bays).map(|bay| truss(bay) + 8) {
            let middle = (near + far) / 2;
            for [one, other] in [
                [[near, height - 12], [far, height]],
                [[middle - 4, height], [middle + 4, height + rise]],
            ] {
                let [one, other] = [place(along, one), place(along + 8, other)].map(IVec3::from);
                site.trim(one.min(other).into(), one.max(other).into(), ribs);
            }
        }
    }
}

fn hang_lamp(site: &mut Site, [x, y, ceiling]: [i32; 3]) {
    let bulb = [x, y, ceiling - 24];
    let area = site.area;
    if !matches!(area.roof, Roof::Flat(_)) && !matches!(area.lamps, Lamps::None) {
        let span = (area.max[0] - area.min[0]).min(area.max[1] - area.min[1]);
        let inside =
            (x - area.min[0]).min(area.max[0] - x).min(y - area.min[1]).min(area.max[1] - y);
        site.trim(
            [x, y, ceiling],
            [x + 1, y + 1, ceiling + (inside / 2).min(span / 4) + 8],
            "metal",
        );
    }
    match area.lamps {
        Lamps::None => {}
        Lamps::Panels(colour, brightness) => {
            site.trim([x - 36, y - 10, ceiling - 4], [x + 36, y + 10, ceiling], "metal")
                .trim([x - 32, y - 6, ceiling - 6], [x + 32, y + 6, ceiling - 4], "lamp")
                .light(bulb, brightness, colour);
        }
        Lamps::Pendants(colour, brightness) => {
            site.prop("pendant", bulb, 0, 1.0).light([x, y, ceiling - 36], brightness, colour);
        }
        Lamps::Mains(colour, brightness, is_on) => {
            let keys = [
                ("targetname", "mains"),
                ("start_off", if is_on { "0" } else { "1" }),
                ("fitting", "models/pendant.glb"),
                ("light", &brightness.to_string()),
                ("_color", colour),
            ];
            site.entity("light", bulb, &keys);
        }
    }
}
