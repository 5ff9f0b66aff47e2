//! Areas, and the ways between them. Neighbours are 32 apart, since each has its own walls.

use super::Site;

pub struct Plan {
    pub areas: &'static [Area],
    pub openings: &'static [Opening],
}

#[derive(Clone, Copy)]
pub struct Area {
    /// Of its group and its zone.
    pub name: &'static str,
    /// The corners of its floor.
    pub min: [i32; 2],
    pub max: [i32; 2],
    /// Of its walls. A pitched roof or a vault rises above that.
    pub height: i32,
    /// How far each corner is cut off, from the south-west round to the north-west.
    pub corners: [i32; 4],
    /// Its south, east, north and west.
    pub edges: [Edge; 4],
    pub facade: Facade,
    pub roof: Roof,
    pub lamps: Lamps,
    pub floor: &'static str,
    pub walls: &'static str,
    pub paint: &'static str,
    /// What its containers and its low cover are made of.
    pub cargo: &'static [&'static str],
    pub cover: Cover,
    /// What stands over the ways into it.
    pub sign: Option<&'static str>,
    /// The zones that are awake while a player is in it.
    pub adjacent: &'static str,
    pub furnish: fn(&mut Site),
}

impl Area {
    pub const PLAIN: Self = Self {
        name: "",
        min: [0; 2],
        max: [0; 2],
        height: 256,
        corners: [0; 4],
        edges: [Edge::Wall; 4],
        facade: Facade::Bare,
        roof: Roof::Open,
        lamps: Lamps::None,
        floor: "floor",
        walls: "wall",
        paint: "paint_white",
        cargo: &["wood_crate"],
        cover: Cover::Concrete,
        sign: None,
        adjacent: "",
        furnish: |_| {},
    };
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Edge {
    Wall,
    /// Crags, with this on their ledges.
    Cliff(&'static str),
    /// A railing, with a view over it.
    Brink,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Facade {
    Bare,
    /// Ribs, a painted dado and windows.
    Panels,
    /// Masonry piers, with tall windows between them.
    Piers,
    /// Steel columns, with rails and braces.
    Girders,
    /// Posts and beams.
    Timber,
    /// A dado, with pipes above it.
    Pipes,
    /// Lines of the paint, which glows.
    Strips,
    /// House fronts, each with its own gable.
    Houses,
}

/// Each but the first has its material.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Roof {
    Open,
    Flat(&'static str),
    Pitched(&'static str),
    Vault(&'static str),
    /// A vault with no holes in it.
    Tunnel(&'static str),
}

/// Each but the first has its colour and its brightness.
#[derive(Clone, Copy)]
pub enum Lamps {
    None,
    Panels(&'static str, i32),
    Pendants(&'static str, i32),
    /// Pendants that are called `mains`, and whether they start on.
    Mains(&'static str, i32, bool),
}

#[derive(Clone, Copy)]
pub enum Cover {
    Concrete,
    Sandbags,
    /// A low wall of this, with a cap.
    Wall(&'static str),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Filling {
    Nothing,
    Glass,
    /// With its name, if it is locked.
    Door(Option<&'static str>),
    Hinged,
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

pub const fn arch(x: i32, y: i32, width: i32) -> Opening {
    Opening { at: [x, y], width, sill: 0, lintel: 96, filling: Filling::Nothing }
}

pub const fn door(x: i32, y: i32) -> Opening {
    Opening { filling: Filling::Door(None), ..arch(x, y, 96) }
}

pub const fn hinged(x: i32, y: i32) -> Opening {
    Opening { filling: Filling::Hinged, ..arch(x, y, 56) }
}

pub const fn window(x: i32, y: i32, width: i32) -> Opening {
    Opening { sill: 48, lintel: 112, filling: Filling::Glass, ..arch(x, y, width) }
}

impl Opening {
    pub const fn locked(self, name: &'static str) -> Self {
        Self { filling: Filling::Door(Some(name)), ..self }
    }

    pub const fn at_height(self, sill: i32) -> Self {
        Self { sill, lintel: sill + self.lintel, ..self }
    }
}
