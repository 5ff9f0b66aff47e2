//! The sandbox: a hall with a row of bays on each side, one for each feature.

mod kit_bays;
mod level_bays;
mod npc_bays;

use engine_core::map::MapWriter;

use super::dressing::Dresser;
use super::{SUN, point};

/// The side of a bay, the half width of the hall, and the height of the walls.
const BAY: i32 = 768;
const HALL: i32 = 128;
const WALL: i32 = 192;

/// Its zone's name, the zones that that lists, the sign at its door, and what is in it.
type Plan = (&'static str, &'static str, &'static str, fn(&mut Bay));

type Keys<'a> = &'a [(&'a str, &'a str)];

pub fn map() -> String {
    let plans: Vec<&Plan> =
        npc_bays::PLANS.iter().chain(level_bays::PLANS).chain(kit_bays::PLANS).collect();
    let length = BAY * plans.len().div_ceil(2) as i32;
    let mut map = MapWriter::new(&[
        ("message", "Sandbox"),
        ("stealth_light", "1"),
        ("rules", "sandbox_rules.ron"),
    ]);
    map.block([-272, -HALL - BAY - 16, -32], [length + 16, HALL + BAY + 16, 0], "floor")
        .block([-272, -HALL - 16, 0], [-256, HALL + 16, WALL], "paint_teal")
        .block([-256, -HALL - 16, 0], [0, -HALL, WALL], "wall")
        .block([-256, HALL, 0], [0, HALL + 16, WALL], "wall")
        .block([length, -HALL - BAY - 16, 0], [length + 16, HALL + BAY + 16, WALL], "paint_teal")
        .entity("light_environment", &SUN)
        .entity("ai_zone", &[("targetname", "hall")])
        .block([-256, -HALL, 0], [length, HALL, WALL], "trigger");
    point(&mut map, "info_player_start", [-200, 0, 24], &[]);
    let welcome = "SANDBOX\\nEach bay shows one thing, and sleeps until you go in. Walk into a button to press it.\\n\
        Open the console with the key left of 1, and try:\\nai_debug 1    ai_debug_zones 1    god 1    ai_notarget 1    restart";
    point(&mut map, "info_sign", [-16, 0, 64], &[("message", welcome)]);
    for (index, (zone, adjacent, sign, fill)) in (0..).zip(plans) {
        let mut bay = Bay { map: &mut map, west: index / 2 * BAY, side: 1 - index % 2 * 2 };
        bay.enclose(if index % 4 < 2 { "paint_orange" } else { "paint_teal" });
        bay.brush(
            "ai_zone",
            &[("targetname", zone), ("adjacent", adjacent)],
            [0, 0, 0],
            [BAY, BAY, 2 * WALL],
            "trigger",
        );
        let title = sign.split("\\n").next().unwrap_or_default();
        bay.sign([112, -24, 104], title).sign([400, 72, 56], sign);
        fill(&mut bay);
    }
    dress(Dresser::new(&mut map), length);
    map.finish()
}

fn dress(mut it: Dresser, length: i32) {
    it.inlay([-256, -40], [length, 40], 0, "tiles");
    for y in [-46, 40] {
        it.inlay([-256, y], [length, y + 6], 0, "paint_orange");
    }
    it.wall([-256, HALL], [-256, -HALL]).plinth().coping(WALL).sign(32, 96, 48, "sign_trials");
    it.wall([length, -HALL], [length, HALL]).plinth().sign(32, 96, 48, "sign_trials");
    it.wall([-256, -HALL], [length, -HALL]).coping(WALL);
    it.wall([length, HALL], [-256, HALL]).coping(WALL);
    for west in (0..length).step_by(BAY as usize) {
        let (from, to) = (west - if west == 0 { 256 } else { BAY - 168 }, west + 56);
        for ends in [[[from, -HALL], [to, -HALL]], [[to, HALL], [from, HALL]]] {
            let wall = it.wall(ends[0], ends[1]).plinth().buttresses(164, WALL);
            wall.paint([0, to - from], [10, 40], "paint_teal").panel(
                [198, 294],
                [104, 136],
                "vent",
            );
        }
        for side in [1, -1] {
            let (near, far, east) = (side * (HALL + 144), side * (HALL + BAY), west + BAY - 16);
            let mut corners = [
                [east, side * (HALL + 16)],
                [east, far],
                [west + 16, far],
                [west + 16, near],
                [west + 576, near],
            ];
            if side < 0 {
                corners.reverse();
            }
            for [from, to] in corners.array_windows() {
                it.wall(*from, *to).plinth().band([WALL - 8, WALL], 4, "metal").band(
                    [132, 136],
                    2,
                    "metal",
                );
            }
        }
        for x in [west + 32, west + 184] {
            it.block([x, -HALL - 16, WALL + 6], [x + 8, HALL + 16, WALL + 22], "paint_orange");
        }
        for y in (-112..=112).step_by(32) {
            it.block([west + 8, y - 2, WALL + 22], [west + 216, y + 2, WALL + 30], "paint_white");
        }
    }
    it.finish();
}

/// Places in a bay are given along the hall, away from it, and up. The way in is at 64 to 160 along,
/// and a screen hides the room, which starts 144 from the hall, until 576 along.
struct Bay<'a> {
    map: &'a mut MapWriter,
    west: i32,
    /// 1 north of the hall, and -1 south.
    side: i32,
}

impl Bay<'_> {
    /// The angles that face the hall, and away from it.
    fn toward(&self) -> &'static str {
        if self.side > 0 { "270" } else { "90" }
    }

    fn away(&self) -> &'static str {
        if self.side > 0 { "90" } else { "270" }
    }

    fn place(&self, [along, out, up]: [i32; 3]) -> [i32; 3] {
        [self.west + along, self.side * (HALL + out), up]
    }

    fn point(&mut self, class: &str, at: [i32; 3], keys: Keys) -> &mut Self {
        let origin = self.place(at);
        point(self.map, class, origin, keys);
        self
    }

    /// It faces the hall unless `keys` say otherwise.
    fn npc(&mut self, class: &str, name: &str, [along, out]: [i32; 2], keys: Keys) -> &mut Self {
        let angle = [("angle", self.toward())]
            .into_iter()
            .filter(|_| keys.iter().all(|(key, _)| *key != "angle"));
        let keys: Vec<_> =
            [("targetname", name)].into_iter().chain(angle).chain(keys.iter().copied()).collect();
        self.point(class, [along, out, 24], &keys)
    }

    fn sign(&mut self, at: [i32; 3], words: &str) -> &mut Self {
        self.point("info_sign", at, &[("message", words)])
    }

    fn brush(
        &mut self,
        class: &str,
        keys: Keys,
        from: [i32; 3],
        to: [i32; 3],
        material: &str,
    ) -> &mut Self {
        self.map.entity(class, keys);
        self.more(from, to, material)
    }

    /// Another brush of the last entity.
    fn more(&mut self, from: [i32; 3], to: [i32; 3], material: &str) -> &mut Self {
        let (a, b) = (self.place(from), self.place(to));
        self.map.block(
            [0, 1, 2].map(|axis| a[axis].min(b[axis])),
            [0, 1, 2].map(|axis| a[axis].max(b[axis])),
            material,
        );
        self
    }

    fn walls(&mut self, from: [i32; 3], to: [i32; 3], material: &str) -> &mut Self {
        self.brush("func_group", &[], from, to, material)
    }

    /// On the wall that faces whoever comes round the screen, in the `place` numbered from 0.
    fn button(&mut self, name: &str, place: i32, label: &str, wires: &str) -> &mut Self {
        let out = 192 + 112 * place;
        let keys = [("targetname", name), ("angle", "0"), ("OnPressed", wires)];
        self.brush("func_button", &keys, [BAY - 26, out, 24], [BAY - 16, out + 32, 56], "hazard")
            .sign([BAY - 40, out + 16, 64], label)
    }

    fn enclose(&mut self, paint: &str) {
        self.walls([0, 0, 0], [64, 16, WALL], "wall")
            .more([160, 0, 0], [BAY, 16, WALL], "wall")
            .more([64, 0, 112], [160, 16, WALL], "wall")
            .more([56, -4, 0], [64, 0, 120], "hazard")
            .more([160, -4, 0], [168, 0, 120], "hazard")
            .more([64, -4, 112], [160, 0, 120], "hazard")
            .more([0, 16, 0], [16, BAY, WALL], "wall")
            .more([BAY - 16, 16, 0], [BAY, BAY, WALL], "wall")
            .more([0, BAY, 0], [BAY, BAY + 16, WALL], paint)
            .more([16, 128, 0], [576, 144, WALL], paint);
    }
}
