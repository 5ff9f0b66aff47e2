//! The areas, and the ways between them. Neighbours are 32 apart, since each has its own walls.

use super::site::Site;
use super::{approach, north, summit, works};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Roof {
    Open,
    Closed,
    Skylit,
}

#[derive(Clone, Copy)]
pub struct Area {
    /// Of its group and its zone.
    pub name: &'static str,
    /// The corners of its floor.
    pub min: [i32; 2],
    pub max: [i32; 2],
    pub height: i32,
    pub roof: Roof,
    pub paint: &'static str,
    /// What stands over the ways into it.
    pub sign: Option<&'static str>,
    pub floor: &'static str,
    /// The zones that are awake while a player is in it.
    pub adjacent: &'static str,
    pub furnish: fn(&mut Site),
}

pub const AREAS: &[Area] = &[
    Area {
        name: "landing",
        min: [0, 0],
        max: [768, 512],
        height: 160,
        roof: Roof::Open,
        paint: "paint_teal",
        sign: Some("sign_gate"),
        floor: "floor",
        adjacent: "gate",
        furnish: approach::landing,
    },
    Area {
        name: "gate",
        min: [800, 64],
        max: [1312, 448],
        height: 144,
        roof: Roof::Closed,
        paint: "paint_teal",
        sign: Some("sign_gate"),
        floor: "tiles",
        adjacent: "depot",
        furnish: approach::gate,
    },
    Area {
        name: "depot",
        min: [1344, -256],
        max: [2624, 768],
        height: 256,
        roof: Roof::Open,
        paint: "paint_blue",
        sign: Some("sign_depot"),
        floor: "floor",
        adjacent: "service",
        furnish: approach::depot,
    },
    Area {
        name: "stores",
        min: [2656, 0],
        max: [3552, 768],
        height: 288,
        roof: Roof::Skylit,
        paint: "paint_green",
        sign: Some("sign_stores"),
        floor: "floor",
        adjacent: "",
        furnish: approach::stores,
    },
    Area {
        name: "service",
        min: [2656, -256],
        max: [3808, -32],
        height: 128,
        roof: Roof::Closed,
        paint: "paint_yellow",
        sign: Some("sign_service"),
        floor: "tread",
        adjacent: "",
        furnish: approach::service,
    },
    Area {
        name: "cells",
        min: [3584, 0],
        max: [4224, 768],
        height: 160,
        roof: Roof::Closed,
        paint: "paint_teal",
        sign: Some("sign_cells"),
        floor: "tiles",
        adjacent: "",
        furnish: approach::cells,
    },
    Area {
        name: "yard",
        min: [2944, 800],
        max: [4480, 2624],
        height: 256,
        roof: Roof::Open,
        paint: "paint_orange",
        sign: Some("sign_tower"),
        floor: "floor",
        adjacent: "",
        furnish: works::yard,
    },
    Area {
        name: "hangar",
        min: [2944, 2656],
        max: [4480, 3616],
        height: 320,
        roof: Roof::Skylit,
        paint: "paint_blue",
        sign: Some("sign_hangar"),
        floor: "floor",
        adjacent: "",
        furnish: north::hangar,
    },
    Area {
        name: "array",
        min: [1600, 2656],
        max: [2912, 3616],
        height: 256,
        roof: Roof::Open,
        paint: "paint_teal",
        sign: Some("sign_array"),
        floor: "floor",
        adjacent: "",
        furnish: north::array,
    },
    Area {
        name: "power",
        min: [2272, 1056],
        max: [2912, 1824],
        height: 192,
        roof: Roof::Skylit,
        paint: "paint_yellow",
        sign: Some("sign_power"),
        floor: "floor",
        adjacent: "pumps data",
        furnish: works::power,
    },
    Area {
        name: "pumps",
        min: [2272, 1856],
        max: [2912, 2624],
        height: 256,
        roof: Roof::Skylit,
        paint: "paint_green",
        sign: Some("sign_pumps"),
        floor: "tiles",
        adjacent: "power control",
        furnish: works::pumps,
    },
    Area {
        name: "data",
        min: [1600, 1056],
        max: [2240, 1824],
        height: 160,
        roof: Roof::Closed,
        paint: "paint_blue",
        sign: Some("sign_data"),
        floor: "tiles",
        adjacent: "power control",
        furnish: works::data,
    },
    Area {
        name: "control",
        min: [1600, 1856],
        max: [2240, 2624],
        height: 192,
        roof: Roof::Skylit,
        paint: "paint_teal",
        sign: Some("sign_control"),
        floor: "tiles",
        adjacent: "pumps data",
        furnish: works::control,
    },
    Area {
        name: "relay",
        min: [288, 1056],
        max: [1568, 2624],
        height: 256,
        roof: Roof::Open,
        paint: "paint_orange",
        sign: Some("sign_yard"),
        floor: "floor",
        adjacent: "north_barracks south_barracks lift",
        furnish: summit::relay,
    },
    Area {
        name: "north_barracks",
        min: [288, 2656],
        max: [1568, 2880],
        height: 144,
        roof: Roof::Closed,
        paint: "paint_orange",
        sign: None,
        floor: "tiles",
        adjacent: "relay",
        furnish: summit::north_barracks,
    },
    Area {
        name: "south_barracks",
        min: [288, 800],
        max: [1568, 1024],
        height: 144,
        roof: Roof::Closed,
        paint: "paint_orange",
        sign: None,
        floor: "tiles",
        adjacent: "relay",
        furnish: summit::south_barracks,
    },
    Area {
        name: "lift",
        min: [-256, 1600],
        max: [256, 2080],
        height: 256,
        roof: Roof::Open,
        paint: "paint_green",
        sign: Some("sign_pad"),
        floor: "floor",
        adjacent: "relay",
        furnish: summit::lift,
    },
];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Filling {
    Nothing,
    Glass,
    /// With its name, if it is locked.
    Door(Option<&'static str>),
}

#[derive(Clone, Copy)]
pub struct Opening {
    /// Its middle, half way between two areas.
    pub at: [i32; 2],
    pub width: i32,
    pub sill: i32,
    pub lintel: i32,
    pub filling: Filling,
}

pub const OPENINGS: &[Opening] = &[
    // Nobody gets through this one without the shield that lies in it.
    Opening { width: 64, filling: Filling::Nothing, ..door(784, 256) },
    door(1328, 256),
    arch(2640, 320, 128),
    arch(2640, 704, 64).at_height(128),
    door(2640, -192),
    door(3104, -16),
    door(3712, -16),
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
    door(2256, 1696),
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

const fn arch(x: i32, y: i32, width: i32) -> Opening {
    Opening { at: [x, y], width, sill: 0, lintel: 96, filling: Filling::Nothing }
}

const fn door(x: i32, y: i32) -> Opening {
    Opening { filling: Filling::Door(None), ..arch(x, y, 96) }
}

const fn window(x: i32, y: i32, width: i32) -> Opening {
    Opening { sill: 48, lintel: 112, filling: Filling::Glass, ..arch(x, y, width) }
}

impl Opening {
    const fn locked(self, name: &'static str) -> Self {
        Self { filling: Filling::Door(Some(name)), ..self }
    }

    const fn at_height(self, sill: i32) -> Self {
        Self { sill, lintel: sill + self.lintel, ..self }
    }
}
