//! The relay's areas, and the ways between them.

use super::{approach, north, summit, works};
use crate::maps::mission::Edge::{Brink, Cliff, Wall};
use crate::maps::mission::*;

pub static PLAN: Plan = Plan { areas: AREAS, openings: OPENINGS };

const AREAS: &[Area] = &[
    Area { name: "landing", min: [-512, 0], max: [768, 768], height: 160, edges: [Cliff("grass"), Wall, Brink, Brink], facade: Facade::Panels, floor: "grass", walls: "old_concrete", paint: "paint_teal", cover: Cover::Sandbags, adjacent: "gate", furnish: approach::landing, ..Area::PLAIN },
    Area { name: "gate", min: [800, 64], max: [1312, 448], height: 144, facade: Facade::Pipes, roof: Roof::Flat("old_concrete"), lamps: Lamps::Panels("215 235 255", 270), floor: "chequers", walls: "plaster_blue", paint: "paint_white", cover: Cover::Sandbags, sign: Some("sign_gate"), adjacent: "depot", furnish: approach::gate, ..Area::PLAIN },
    Area { name: "depot", min: [1344, -256], max: [2624, 768], edges: [Cliff("grass"), Wall, Wall, Wall], facade: Facade::Piers, floor: "asphalt", walls: "brick", paint: "paint_yellow", cargo: &["sheet_blue", "sheet_green", "sheet_ochre", "sheet_grey"], sign: Some("sign_depot"), adjacent: "service", furnish: approach::depot, ..Area::PLAIN },
    Area { name: "stores", min: [2656, 0], max: [3552, 768], height: 240, facade: Facade::Timber, roof: Roof::Pitched("tarred_planks"), lamps: Lamps::Pendants("225 238 255", 430), floor: "planks", walls: "stone", cover: Cover::Wall("tarred_planks"), sign: Some("sign_stores"), furnish: approach::stores, ..Area::PLAIN },
    Area { name: "service", min: [2656, -256], max: [3808, -32], height: 112, facade: Facade::Pipes, roof: Roof::Tunnel("rock"), lamps: Lamps::Pendants("255 226 170", 250), floor: "tread", walls: "rock", paint: "rock", sign: Some("sign_service"), furnish: approach::service, ..Area::PLAIN },
    Area { name: "cells", min: [3584, 0], max: [4224, 768], height: 160, corners: [0, 0, 0, 96], facade: Facade::Pipes, roof: Roof::Flat("old_concrete"), lamps: Lamps::Panels("205 255 215", 300), floor: "resin", walls: "glazed_tiles", paint: "paint_green", sign: Some("sign_cells"), furnish: approach::cells, ..Area::PLAIN },
    Area { name: "yard", min: [2944, 800], max: [4480, 2624], edges: [Wall, Cliff("grass"), Wall, Wall], facade: Facade::Panels, floor: "grass", walls: "old_concrete", paint: "paint_white", cargo: &["sheet_green", "rust"], cover: Cover::Wall("stone"), sign: Some("sign_tower"), furnish: works::yard, ..Area::PLAIN },
    Area { name: "hangar", min: [2944, 2656], max: [4480, 3616], height: 272, facade: Facade::Girders, roof: Roof::Vault("sheet_grey"), lamps: Lamps::Pendants("220 235 255", 440), floor: "resin", walls: "sheet_blue", paint: "paint_yellow", cargo: &["crate"], sign: Some("sign_hangar"), furnish: north::hangar, ..Area::PLAIN },
    Area { name: "array", min: [1600, 2656], max: [2912, 3616], edges: [Wall, Wall, Cliff("snow"), Cliff("snow")], facade: Facade::Girders, floor: "snow", walls: "sheet_grey", paint: "paint_teal", cargo: &["sheet_ochre", "sheet_grey"], sign: Some("sign_array"), furnish: north::array, ..Area::PLAIN },
    Area { name: "power", min: [2272, 1056], max: [2912, 1824], height: 256, facade: Facade::Piers, roof: Roof::Pitched("slate"), lamps: Lamps::Mains("255 232 170", 480, false), floor: "cobbles", walls: "brick", paint: "paint_yellow", sign: Some("sign_power"), adjacent: "pumps data", furnish: works::power, ..Area::PLAIN },
    Area { name: "pumps", min: [2272, 1856], max: [2912, 2624], height: 224, facade: Facade::Pipes, roof: Roof::Vault("stone"), lamps: Lamps::Mains("190 255 225", 420, false), floor: "mossy_tiles", walls: "mossy_tiles", paint: "stone", cargo: &["rust"], cover: Cover::Wall("stone"), sign: Some("sign_pumps"), adjacent: "power control", furnish: works::pumps, ..Area::PLAIN },
    Area { name: "data", min: [1600, 1056], max: [2240, 1824], height: 144, facade: Facade::Strips, roof: Roof::Flat("dark_panels"), lamps: Lamps::Mains("150 200 255", 380, false), floor: "tiles", walls: "dark_panels", paint: "glow_blue", sign: Some("sign_data"), adjacent: "power control", furnish: works::data, ..Area::PLAIN },
    Area { name: "control", min: [1600, 1856], max: [2240, 2624], height: 176, corners: [0, 128, 64, 96], facade: Facade::Timber, roof: Roof::Vault("paint_white"), lamps: Lamps::Mains("255 240 215", 380, false), floor: "carpet", walls: "plaster", paint: "planks", cover: Cover::Wall("planks"), sign: Some("sign_control"), adjacent: "pumps data", furnish: works::control, ..Area::PLAIN },
    Area { name: "relay", min: [288, 1056], max: [1568, 2624], height: 208, corners: [96, 96, 96, 96], facade: Facade::Panels, floor: "soil", paint: "paint_orange", cover: Cover::Sandbags, cargo: &["crate", "sheet_grey"], sign: Some("sign_yard"), adjacent: "north_barracks south_barracks lift", furnish: summit::relay, ..Area::PLAIN },
    Area { name: "north_barracks", min: [288, 2656], max: [1568, 2880], height: 112, facade: Facade::Strips, roof: Roof::Tunnel("dark_panels"), lamps: Lamps::Pendants("225 215 255", 330), floor: "tread", walls: "sheet_grey", paint: "glow_violet", adjacent: "relay", furnish: summit::north_barracks, ..Area::PLAIN },
    Area { name: "south_barracks", min: [288, 800], max: [1568, 1024], height: 128, facade: Facade::Timber, roof: Roof::Flat("plaster"), lamps: Lamps::Pendants("255 235 200", 300), floor: "tarred_planks", walls: "plaster_blue", adjacent: "relay", furnish: summit::south_barracks, ..Area::PLAIN },
    Area { name: "lift", min: [-256, 1600], max: [256, 2080], edges: [Cliff("grass"), Wall, Cliff("grass"), Wall], floor: "gravel", walls: "stone", paint: "paint_green", sign: Some("sign_pad"), adjacent: "relay", furnish: summit::lift, ..Area::PLAIN },
];

const OPENINGS: &[Opening] = &[
    // Nobody gets through this one without the shield that lies behind it.
    hinged(784, 256),
    door(1328, 256),
    arch(2640, 320, 128),
    arch(2640, 704, 64).at_height(128),
    door(2640, -192),
    hinged(3104, -16),
    hinged(3712, -16),
    door(3568, 448),
    door(3904, 784).locked("yard_door"),
    door(3008, 2640),
    Opening { lintel: 160, ..arch(3936, 2640, 192) },
    door(2928, 3072).locked("array_door"),
    Opening { lintel: 80, ..door(2928, 3552) }.locked("array_door").at_height(north::GALLERY),
    door(2688, 2640).locked("works_door").at_height(96),
    door(2928, 1696).locked("works_door"),
    door(2928, 2368).locked("works_door"),
    arch(2592, 1840, 96),
    arch(2256, 1184, 96),
    hinged(2256, 1696),
    door(2256, 2496).locked("control_door"),
    window(2256, 2144, 256),
    arch(1728, 1840, 96),
    window(1584, 2400, 192),
    door(1584, 2112).locked("relay_door"),
    door(1584, 1504).locked("relay_door"),
    door(448, 2640).locked("barracks_door"),
    door(1408, 2640).locked("barracks_door"),
    door(448, 1040).locked("barracks_door"),
    door(1408, 1040).locked("barracks_door"),
    door(272, 1840).locked("lift_door"),
];

