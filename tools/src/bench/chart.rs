//! The cost of a battle against its size, as a picture.

use std::path::Path;

use anyhow::{Context, Result};
use glam::{Vec2, vec2};

use super::battle::Figures;
use crate::plot::sheet::{Rgba, Sheet};

const INK: Rgba = [30, 34, 42, 255];
const GRID: Rgba = [215, 215, 215, 255];
/// In pixels: the picture, and the corners of the plot in it.
const SIZE: Vec2 = vec2(1200.0, 560.0);
const ORIGIN: Vec2 = vec2(90.0, 550.0);
const FAR: Vec2 = vec2(1140.0, 80.0);

type Series = (&'static str, fn(&Figures) -> f64, Rgba);
const SERIES: [Series; 2] = [
    ("DetourCrowd, only moving", |figures| figures.detour_crowd_ms, [90, 110, 140, 255]),
    ("Sightline, the whole tick", |figures| figures.tick_ms, [235, 110, 20, 255]),
];

pub fn draw(battles: &[Figures], path: &Path) -> Result<()> {
    let mut sheet = Sheet::new([Vec2::ZERO, SIZE], [255; 4])?;
    let most = battles.iter().map(|figures| {
        vec2(figures.npcs as f32, figures.tick_ms.max(figures.detour_crowd_ms) as f32)
    });
    let most = most.reduce(Vec2::max).context("no battle was measured")?.ceil();
    let place =
        |npcs: u32, time: f64| ORIGIN + (FAR - ORIGIN) * vec2(npcs as f32, time as f32) / most;

    for time in (0..=most.y as u32).step_by(most.y as usize / 8 + 1) {
        let left = place(0, time.into());
        sheet.line([left, left.with_x(FAR.x)], 1.0, GRID);
        sheet.text(left + vec2(-70.0, 7.0), 22.0, &format!("{time} ms"), INK);
    }
    for battle in battles {
        sheet.text(
            place(battle.npcs, 0.0) + vec2(-40.0, 34.0),
            22.0,
            &format!("{} NPCs", battle.npcs),
            INK,
        );
    }
    let mut key = vec2(ORIGIN.x, 42.0);
    for (name, time, colour) in SERIES {
        let points = || battles.iter().map(|figures| place(figures.npcs, time(figures)));
        sheet.line(points(), 4.0, colour);
        for point in points().chain([key - vec2(0.0, 8.0)]) {
            sheet.disc(point, 7.0, colour);
        }
        key.x += sheet.text(key + vec2(16.0, 0.0), 26.0, name, INK) + 70.0;
    }
    sheet.save(path)
}
