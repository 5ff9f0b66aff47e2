//! The village's areas, and the ways between them.

use super::{harbour, village};
use crate::maps::mission::Edge::{Brink, Cliff, Wall};
use crate::maps::mission::*;

pub static PLAN: Plan = Plan { areas: AREAS, openings: OPENINGS };

const AREAS: &[Area] = &[
    Area { name: "shore", min: [0, 0], max: [1152, 1120], height: 176, edges: [Brink, Wall, Wall, Cliff("grass")], floor: "gravel", walls: "stone", cover: Cover::Wall("stone"), adjacent: "lane quay orchard", furnish: harbour::shore, ..Area::PLAIN },
    Area { name: "quay", min: [1184, 0], max: [2976, 480], height: 176, edges: [Brink, Wall, Wall, Wall], facade: Facade::Houses, floor: "tarred_planks", walls: "tarred_planks", cover: Cover::Wall("tarred_planks"), adjacent: "lane", furnish: harbour::quay, ..Area::PLAIN },
    Area { name: "lane", min: [1184, 512], max: [2976, 1120], height: 176, facade: Facade::Houses, floor: "cobbles", walls: "plaster", cover: Cover::Sandbags, adjacent: "quay", furnish: village::lane, ..Area::PLAIN },
    Area { name: "orchard", min: [0, 1152], max: [1504, 2176], height: 176, edges: [Wall, Wall, Cliff("grass"), Cliff("grass")], floor: "grass", walls: "stone", cover: Cover::Wall("stone"), adjacent: "churchyard", furnish: village::orchard, ..Area::PLAIN },
    Area { name: "churchyard", min: [1536, 1152], max: [2976, 2176], height: 176, edges: [Wall, Wall, Cliff("grass"), Wall], facade: Facade::Piers, floor: "grass", walls: "stone", cover: Cover::Wall("stone"), adjacent: "orchard", furnish: village::churchyard, ..Area::PLAIN },
    Area { name: "engine_house", min: [3008, 1600], max: [3712, 2176], height: 192, facade: Facade::Pipes, roof: Roof::Vault("sheet_grey"), lamps: Lamps::Mains("225 255 225", 400, true), floor: "tread", walls: "brick", paint: "paint_yellow", cargo: &["sheet_green"], sign: Some("sign_generator"), furnish: village::engine_house, ..Area::PLAIN },
    Area { name: "inn", min: [3744, 1600], max: [4288, 2176], height: 128, facade: Facade::Timber, roof: Roof::Flat("tarred_planks"), floor: "stone", walls: "plaster", cover: Cover::Wall("planks"), sign: Some("sign_inn"), furnish: village::inn, ..Area::PLAIN },
    Area { name: "square", min: [3008, 512], max: [4288, 1568], height: 192, facade: Facade::Houses, floor: "floor", walls: "brick", cover: Cover::Sandbags, furnish: village::square, ..Area::PLAIN },
    Area { name: "cannery", min: [3008, -320], max: [4288, 480], height: 192, facade: Facade::Girders, roof: Roof::Pitched("sheet_grey"), lamps: Lamps::Mains("200 230 255", 380, true), floor: "mossy_tiles", walls: "glazed_tiles", paint: "paint_teal", cargo: &["wood_crate", "sheet_blue"], sign: Some("sign_cannery"), furnish: harbour::cannery, ..Area::PLAIN },
    Area { name: "foundry", min: [4320, 320], max: [5472, 1568], height: 288, corners: [0, 160, 160, 0], facade: Facade::Girders, roof: Roof::Vault("sheet_grey"), floor: "asphalt", walls: "dark_panels", paint: "rust", cargo: &["rust", "sheet_grey"], sign: Some("sign_foundry"), furnish: harbour::foundry, ..Area::PLAIN },
    Area { name: "slipway", min: [4320, -320], max: [5472, 288], height: 176, edges: [Brink, Brink, Wall, Wall], facade: Facade::Piers, floor: "planks", walls: "brick", adjacent: "foundry", furnish: harbour::slipway, ..Area::PLAIN },
];

const OPENINGS: &[Opening] = &[
    arch(1168, 816, 128),
    arch(1168, 240, 96),
    arch(576, 1136, 128),
    arch(1520, 1664, 96),
    arch(1520, 2064, 96),
    hinged(2240, 1136),
    arch(2080, 496, 64),
    arch(2992, 816, 160),
    hinged(2992, 256),
    hinged(2992, 2048),
 hinged(2992, 1792),
    hinged(3072, 1584),
    hinged(3728, 1888),
    hinged(4032, 1584),
    arch(3648, 496, 96),
 hinged(3072, 496),
    door(4304, 1040).locked("foundry_door"),
    door(4304, 400).locked("foundry_door"),
    door(4896, 304).locked("sea_door"),
];
