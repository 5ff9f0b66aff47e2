//! How a stretch of wall between two openings is dressed.

use super::shell::{Side, WALL};
use super::{Area, Facade, Roof, Site};
use crate::maps::dressing::Wall;

/// Ribs and posts are about this far apart.
const BAY: i32 = 192;
const HOUSE_WALLS: [&str; 5] = ["plaster", "tarred_planks", "plaster_blue", "brick", "stone"];

/// The part of a wall between two ribs.
#[derive(Clone, Copy)]
struct Bay {
    from: i32,
    to: i32,
    middle: i32,
    /// Any number, which decides how it differs from its neighbours.
    lot: usize,
}

pub fn dress(site: &mut Site, side: Side, [from, to]: [i32; 2]) {
    let (area, length) = (side.area, to - from);
    if length < 24 {
        return;
    }
    let count = (length / BAY).max(1);
    let rib = |index: i32| length * index / count / 8 * 8;
    let first = site.random.usize(..60);
    let bay = |index| Bay {
        from: rib(index),
        to: rib(index + 1),
        middle: (rib(index) + rib(index + 1)) / 16 * 8,
        lot: first + index as usize,
    };
    let bays = Vec::from_iter((0..count).map(bay).filter(|_| length >= 128));
    site.dress(move |dresser| {
        let wall = dresser.wall(side.point(from, 0).into(), side.point(to, 0).into());
        let wall = along(wall, area, length);
        bays.iter().fold(wall, |wall, bay| in_bay(wall, area, *bay));
    });
}

/// What runs the whole length.
fn along<'a, 'map>(wall: Wall<'a, 'map>, area: &Area, length: i32) -> Wall<'a, 'map> {
    let Area { height, paint, .. } = *area;
    let wall = if area.roof == Roof::Open && area.facade != Facade::Houses {
        wall.block([-1, -WALL - 1, height - 2], [length + 1, 6, height + 6], "metal")
    } else {
        wall
    };
    match area.facade {
        Facade::Bare | Facade::Houses => wall,
        Facade::Panels => {
            wall.plinth().paint([0, length], [8, 56], paint).band([120, 128], 4, "metal")
        }
        Facade::Piers => {
            wall.band([0, 32], 3, "stone").band([height - 24, height - 12], 6, "old_concrete")
        }
        Facade::Girders => wall.band([0, 40], 2, "old_concrete").band([136, 144], 6, paint).band(
            [height - 16, height],
            8,
            paint,
        ),
        Facade::Timber => {
            wall.band([0, 28], 2, "stone").band([height - 12, height], 6, "tarred_planks")
        }
        Facade::Pipes => {
            wall.plinth().paint([0, length], [40, 56], paint).run_of("pipe", 0, height - 24)
        }
        Facade::Strips => {
            wall.plinth().band([12, 14], 1, paint).band([height - 22, height - 20], 1, paint)
        }
    }
}

fn in_bay<'a, 'map>(wall: Wall<'a, 'map>, area: &Area, bay: Bay) -> Wall<'a, 'map> {
    let Area { height, paint, walls, .. } = *area;
    let Bay { from, to, middle, lot } = bay;
    let brace = |wall: Wall<'a, 'map>, [foot, head]: [i32; 2], [low, high]: [i32; 2], material| {
        wall.slab(
            &[[foot - 4, low], [foot + 4, low], [head + 4, high], [head - 4, high]],
            [0, 3],
            material,
        )
    };
    match area.facade {
        Facade::Bare => wall,
        Facade::Panels => {
            let wall = if from > 0 { wall.buttress(from, height - 8) } else { wall };
            match lot % 3 {
                0 if height >= 256 => wall
                    .panel([middle - 64, middle + 64], [152, 200], "windows")
                    .mark([middle, 92], 28, "mark_drips"),
                1 => wall.panel([middle - 32, middle + 32], [72, 104], "vent"),
                _ => wall.mark([middle, 88], 30, "mark_shots"),
            }
        }
        Facade::Piers => {
            let wall = wall.block([from, 0, 0], [from + 24, 8, height - 24], walls);
            let (sill, head) = (height / 2 - 16, height - 64);
            let arch = [
                [middle - 30, head],
                [middle + 54, head],
                [middle + 36, head + 20],
                [middle - 12, head + 20],
            ];
            if lot.is_multiple_of(4) || head - sill < 32 {
                wall.prop("creeper", [middle, 0, height - 24])
            } else {
                wall.panel([middle - 24, middle + 48], [sill, head], "windows").slab(
                    &arch,
                    [0, 4],
                    "old_concrete",
                )
            }
        }
        Facade::Girders => {
            let wall = wall.block([from, 0, 0], [from + 12, 10, height], paint);
            if lot.is_multiple_of(3) && height > 192 {
                brace(
                    brace(wall, [from + 12, to - 4], [144, height - 16], paint),
                    [to - 4, from + 12],
                    [144, height - 16],
                    paint,
                )
            } else {
                wall.mark([middle, 92], 44, "mark_drips")
            }
        }
        Facade::Timber => {
            let wall = wall.block([from, 0, 0], [from + 12, 8, height], "tarred_planks");
            brace(
                brace(wall, [from + 8, from + 56], [height - 64, height - 12], "tarred_planks"),
                [to - 4, to - 48],
                [height - 64, height - 12],
                "tarred_planks",
            )
        }
        Facade::Pipes if lot.is_multiple_of(3) => {
            wall.panel([middle - 24, middle + 24], [64, 88], "vent")
        }
        Facade::Pipes => wall.mark([middle, 84], 26, "mark_drips"),
        Facade::Strips => wall.block([from, 0, 0], [from + 16, 6, height], "metal").block(
            [from + 7, 6, 24],
            [from + 9, 7, height - 32],
            paint,
        ),
        Facade::Houses => house(wall, height, bay),
    }
}

fn house<'a, 'map>(
    wall: Wall<'a, 'map>,
    height: i32,
    Bay { from, to, middle, lot }: Bay,
) -> Wall<'a, 'map> {
    let material = HOUSE_WALLS[lot % HOUSE_WALLS.len()];
    let eaves = height + 8 + 16 * (lot % 3) as i32;
    let ridge = eaves + (to - from) * 2 / 5;
    let pane =
        |window: usize| if (lot + window).is_multiple_of(5) { "lit_window" } else { "windows" };
    wall.paint([from, to], [0, height], material)
        .slab(
            &[[from, height], [to, height], [to, eaves], [middle, ridge], [from, eaves]],
            [-WALL, 0],
            material,
        )
        .slab(
            &[[from - 4, eaves - 4], [middle, ridge], [middle, ridge + 8], [from - 4, eaves + 4]],
            [-WALL - 8, 14],
            "slate",
        )
        .slab(
            &[[to + 4, eaves - 4], [middle, ridge], [middle, ridge + 8], [to + 4, eaves + 4]],
            [-WALL - 8, 14],
            "slate",
        )
        .block([from, 0, 0], [from + 6, 5, eaves], "tarred_planks")
        .block([from, 0, 100], [to, 4, 108], "tarred_planks")
        .panel([from + 24, from + 56], [4, 72], "planks")
        .panel([to - 64, to - 32], [32, 64], pane(0))
        .panel([middle - 16, middle + 16], [128, 160], pane(2))
}
