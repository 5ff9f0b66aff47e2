//! The bundled maps, in map units. +X is east, +Y is north, and floors are at 0.

mod arena;
mod battlefield;
mod blackout;
mod dark;
mod dressing;
mod gauntlet;
mod mission;
mod relay;
mod sandbox;

use engine_core::map::MapWriter;

use dressing::Dresser;

pub const SUN: [(&str, &str); 4] =
    [("origin", "0 0 512"), ("angle", "66"), ("pitch", "38"), ("_color", "255 238 212")];

/// Each with its path from the game's folder.
pub fn all() -> [(&'static str, String); 12] {
    // Trials judge tactics, in the same light everywhere.
    let evenly_lit = |map: String| map.replace("\"stealth_light\" \"1\"\n", "");
    [
        ("maps/arena", arena::map()),
        ("maps/battlefield", battlefield::map()),
        ("maps/relay", relay::map()),
        ("maps/blackout", blackout::map()),
        ("maps/survival", arena::survival()),
        ("maps/sandbox", sandbox::map()),
        ("maps/range", range()),
        ("tools/maps/arena", evenly_lit(arena::map())),
        ("tools/maps/gauntlet", gauntlet::map()),
        ("tools/maps/range", evenly_lit(range())),
        ("scenarios/maps/dark", dark::map()),
        ("scenarios/maps/rooms", rooms()),
    ]
}

/// Ten empty rooms in a row, 384 apart, each out of sight of the next. Each is a zone that lists the
/// next, and the first lists the last too. West of them is a yard in no zone.
fn rooms() -> String {
    let mut map = MapWriter::new(&[("message", "Ten rooms")]);
    map.block([-1552, -208, -32], [3856, 208, 0], "floor")
        .block([-1552, -208, 0], [-1536, 208, 192], "wall")
        .block([3840, -208, 0], [3856, 208, 192], "wall")
        .block([-1536, -208, 0], [3840, -192, 192], "wall")
        .block([-1536, 192, 0], [3840, 208, 192], "wall");
    for x in (0..3840).step_by(384) {
        map.block([x - 112, -192, 0], [x - 96, 112, 192], "paint_teal").block(
            [x - 16, -112, 0],
            [x, 192, 192],
            "paint_orange",
        );
    }
    for room in 0..10 {
        let adjacent = match room {
            0 => "room1 room9".to_owned(),
            9 => String::new(),
            _ => format!("room{}", room + 1),
        };
        map.entity("ai_zone", &[("targetname", &format!("room{room}")), ("adjacent", &adjacent)])
            .block([384 * room - 96, -192, 0], [384 * room + 288, 192, 192], "trigger");
    }
    point(map.entity("light_environment", &SUN), "info_player_start", [-1400, 0, 24], &[]);
    map.finish()
}

/// An empty field with one wall in its north-east quarter, for trying things out.
fn range() -> String {
    let mut map = MapWriter::new(&[("message", "Firing range"), ("stealth_light", "1")]);
    map.block([-1040, -1040, -32], [1040, 1040, 0], "floor")
        .block([-1040, -1040, 0], [-1024, 1040, 128], "wall")
        .block([1024, -1040, 0], [1040, 1040, 128], "wall")
        .block([-1024, -1040, 0], [1024, -1024, 128], "wall")
        .block([-1024, 1024, 0], [1024, 1040, 128], "wall")
        .block([256, 256, 0], [288, 768, 128], "paint_teal")
        .entity("light_environment", &SUN);
    point(&mut map, "info_player_start", [0, 0, 24], &[]);
    let mut dresser = Dresser::new(&mut map);
    for [from, to] in [[256, 256], [256, 768], [288, 768], [288, 256], [256, 256]].array_windows() {
        dresser.wall(*from, *to).paint(
            [0, (to[0] - from[0] + to[1] - from[1]).abs()],
            [48, 128],
            "wall",
        );
    }
    let corners = [[-1024, -1024], [1024, -1024], [1024, 1024], [-1024, 1024], [-1024, -1024]];
    for [from, to] in corners.array_windows() {
        dresser.wall(*from, *to).plinth().coping(128).buttresses(256, 128);
    }
    dresser.wall([1024, -1024], [1024, 1024]).sign(1024 + 32, 48, 48, "sign_range");
    dresser.finish();
    map.finish()
}

pub fn point(map: &mut MapWriter, class: &str, [x, y, z]: [i32; 3], keys: &[(&str, &str)]) {
    map.entity(class, &[&[("origin", format!("{x} {y} {z}").as_str())], keys].concat());
}

/// A generated map's last line is this, and then a digest of the rest.
const SEAL: &str = "// Generated. Once this is edited, the generator leaves it alone. ";

pub fn sealed(map: &str) -> String {
    format!("{map}{SEAL}{:016x}\n", xxhash_rust::xxh3::xxh3_64(map.as_bytes()))
}

/// Whether there is a file here that is not just as the generator wrote it, line endings aside.
pub fn is_edited(path: &std::path::Path) -> bool {
    let is_intact =
        |text: String| text.rsplit_once(SEAL).is_some_and(|(map, _)| sealed(map) == text);
    path.exists() && !engine_core::text::read(path).is_ok_and(is_intact)
}
