//! A map from above.

use super::Report;
use ai::{DebugShape, DebugTint};
use anyhow::{Context, Result};
use engine_core::Bounds;
use engine_core::units::to_map;
use glam::{Vec3, vec2};

use crate::plot::sheet::{Rgba, Sheet};
use crate::plot::{INK, MARGIN, PAPER, WALL, draw_floors};

const MESH: Rgba = [40, 90, 200, 70];
const BEYOND: Rgba = [200, 170, 170, 255];
const HIGH_COVER: Rgba = [0, 130, 50, 255];
const LOW_COVER: Rgba = [240, 160, 0, 255];
const ZONE: Rgba = [140, 50, 200, 255];
const NPC: Rgba = [205, 40, 40, 255];
const PLAYER: Rgba = [25, 95, 215, 255];

pub fn draw(Report { world, reached, .. }: &Report) -> Result<Sheet> {
    let level = world.level();
    let mesh =
        level.nav_mesh().with_context(|| format!("{}: there is no ground to draw", level.file))?;
    let floors = Vec::from_iter(
        mesh.polygons().iter().map(|polygon| Vec::from_iter(polygon.iter().copied().map(to_map))),
    );
    let Bounds { min, max } = Bounds::around(floors.iter().flatten().copied());
    let mut sheet = Sheet::new([min.truncate() - MARGIN, max.truncate() + MARGIN], WALL)?;

    // Roofs would hide the rooms under them.
    let [beyond, floors] = [false, true].map(|is_reached| {
        Vec::from_iter(
            floors
                .iter()
                .zip(reached)
                .filter(|(_, own)| **own == is_reached)
                .map(|(floor, _)| floor.clone()),
        )
    });
    for floor in beyond {
        let corners = Vec::from_iter(floor.iter().map(|corner| sheet.pixel(*corner)));
        sheet.fill(corners, BEYOND);
    }
    draw_floors(&mut sheet, floors.clone(), min.z - 1.0..max.z + 1.0);
    for floor in &floors {
        outline(&mut sheet, floor, 1.0, MESH);
    }
    for shape in world.debug_cover(|_| true) {
        if let DebugShape::Line([feet, _], tint) = shape {
            sheet.disc(
                sheet.pixel(to_map(feet)),
                1.8,
                if tint == DebugTint::Cover { HIGH_COVER } else { LOW_COVER },
            );
        }
    }
    for (name, shapes) in level.zones() {
        let faces = Vec::from_iter(
            shapes
                .iter()
                .flat_map(|shape| shape.polygons())
                .map(|face| Vec::from_iter(face.into_iter().map(to_map))),
        );
        for face in &faces {
            outline(&mut sheet, face, 1.2, ZONE);
        }
        let around = Bounds::around(faces.into_iter().flatten());
        sheet.text(
            sheet.pixel(around.min.with_y(around.max.y)) + vec2(6.0, 18.0),
            17.0,
            name,
            ZONE,
        );
    }
    for actor in world.actors() {
        sheet.disc(
            sheet.pixel(to_map(actor.feet)),
            4.5,
            if actor.is_player() { PLAYER } else { NPC },
        );
    }

    sheet.clear_band(PAPER);
    let title = format!(
        "{}: the navigation mesh, darker where it is higher",
        level.file.file.file_name().unwrap_or_default().display()
    );
    sheet.text(vec2(12.0, 22.0), 16.0, &title, INK);
    let mut place = vec2(12.0, 46.0);
    for (name, colour) in [
        ("player", PLAYER),
        ("NPC", NPC),
        ("high cover", HIGH_COVER),
        ("low cover", LOW_COVER),
        ("zone", ZONE),
        ("out of reach", BEYOND),
    ] {
        sheet.disc(place + vec2(5.0, -5.0), 5.0, colour);
        place.x += 36.0 + sheet.text(place + vec2(16.0, 0.0), 16.0, name, INK);
    }
    Ok(sheet)
}

fn outline(sheet: &mut Sheet, corners: &[Vec3], width: f32, colour: Rgba) {
    let points =
        Vec::from_iter(corners.iter().chain(corners.first()).map(|corner| sheet.pixel(*corner)));
    sheet.line(points, width, colour);
}
