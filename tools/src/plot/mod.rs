//! `plot`: a fight from above, drawn from its trace.

pub mod sheet;
mod trace;

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use engine_core::assets::GameFolder;
use engine_core::units::to_map;
use game_sim::Level;
use glam::{Vec2, Vec3, vec2};

use sheet::{Rgba, Sheet};
use trace::{Actor, Tick};

/// Map units around the tracks; and above and below them, within which floors are drawn.
pub const MARGIN: f32 = 160.0;
const HEADROOM: f32 = 48.0;
/// A move of this many units in one tick is a teleport, and one this high is out of the level.
const TELEPORT: f32 = 48.0;
const SKY: f32 = 8192.0;
/// The reach of the bundled grenade, in map units.
const BLAST: f32 = 160.0;

pub const WALL: Rgba = [150, 156, 166, 255];
pub const INK: Rgba = [15, 15, 20, 255];
pub const PAPER: Rgba = [250, 250, 247, 255];
/// One for each faction, in order of name.
const SIDES: [Rgba; 5] = [
    [205, 40, 40, 255],
    [25, 95, 215, 255],
    [0, 140, 130, 255],
    [140, 60, 190, 255],
    [150, 100, 20, 255],
];
/// The band beside a track, for a role or a state.
const JOBS: [(&str, Rgba); 5] = [
    ("advance", [255, 170, 0, 170]),
    ("flank", [0, 200, 60, 170]),
    ("fall back", [170, 110, 255, 170]),
    ("suppress", [255, 90, 190, 170]),
    ("search", [0, 200, 230, 110]),
];

#[derive(clap::Args)]
pub struct Arguments {
    /// Written by --trace
    trace: PathBuf,
    /// The PNG to write; by default, beside the trace
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// The map, if it is not bundled, beside the trace or in the current folder
    #[arg(long)]
    map: Option<String>,
    /// Which run of the trace; each map, restart, script, seed and load begins one
    #[arg(long, default_value_t = 1, value_name = "N")]
    run: u32,
    /// The first second to draw
    #[arg(long, default_value_t = 0.0, value_name = "SECONDS")]
    from: f32,
    /// The last
    #[arg(long, value_name = "SECONDS")]
    to: Option<f32>,
}

pub fn run(arguments: &Arguments) -> Result<bool> {
    let mut ticks = trace::read(&arguments.trace, arguments.run)?;
    let floors = floors(arguments, ticks[0].map.as_deref())?;
    let length = ticks[ticks.len() - 1].t;
    ticks.retain(|tick| (arguments.from..=arguments.to.unwrap_or(f32::MAX)).contains(&tick.t));
    ensure!(
        !ticks.is_empty(),
        "{}: no tick is between --from and --to: the run ends at {length:.1} s",
        arguments.trace.display()
    );
    for tick in ticks.iter_mut() {
        tick.actors.retain(|actor| {
            !actor.asleep && actor.pos.abs().max_element() < 1e6 && actor.pos.z < SKY
        })
    }
    let places = || ticks.iter().flat_map(|tick| &tick.actors).map(|actor| actor.pos);
    ensure!(
        places().next().is_some(),
        "{}: nobody is awake in that time",
        arguments.trace.display()
    );
    let low = places().fold(Vec3::MAX, Vec3::min);
    let high = places().fold(Vec3::MIN, Vec3::max);

    let mut sheet = Sheet::new(
        [low.truncate() - MARGIN, high.truncate() + MARGIN],
        if floors.is_empty() { PAPER } else { WALL },
    )?;
    draw_floors(&mut sheet, floors, low.z - HEADROOM..high.z + HEADROOM);
    let factions: BTreeSet<&str> =
        ticks.iter().flat_map(|tick| &tick.actors).map(|actor| actor.faction.as_str()).collect();
    let sides: BTreeMap<&str, Rgba> = factions.into_iter().zip(SIDES.into_iter().cycle()).collect();
    draw_events(&mut sheet, &ticks, &sides);
    draw_tracks(&mut sheet, &ticks, &sides);
    draw_key(&mut sheet, &ticks, &sides);

    let out = arguments.out.clone().unwrap_or_else(|| arguments.trace.with_extension("png"));
    ensure!(
        out.canonicalize().ok() != arguments.trace.canonicalize().ok(),
        "{}: the picture would replace the trace",
        out.display()
    );
    sheet.save(&out)?;
    crate::print(out.display().to_string());
    Ok(true)
}

/// The walkable polygons, in map units. Without a map there are none.
fn floors(arguments: &Arguments, named: Option<&str>) -> Result<Vec<Vec<Vec3>>> {
    let folder = GameFolder::locate()?;
    let beside = arguments.trace.parent().unwrap_or(Path::new(""));
    let folders =
        [beside.to_owned(), PathBuf::new(), folder.maps(), folder.root().join("scenarios/maps")];
    let found = named.and_then(|name| {
        folders.iter().map(|folder| folder.join(name)).find(|path| path.is_file())
    });
    let Some(path) = arguments.map.as_ref().map(|name| folder.map(name, Path::new(""))).or(found)
    else {
        eprintln!(
            "warning: {} was not found, so no walls are drawn: name it with --map",
            named.unwrap_or("its map")
        );
        return Ok(Vec::new());
    };
    let mesh = Level::load(
        &path,
        crate::game().registry.load_content(folder)?.into(),
        Default::default(),
    )?
    .nav_mesh();
    Ok(mesh
        .iter()
        .flat_map(|mesh| mesh.polygons())
        .map(|polygon| polygon.iter().copied().map(to_map).collect())
        .collect())
}

/// Draws the floors, darker where they are higher.
pub fn draw_floors(sheet: &mut Sheet, mut floors: Vec<Vec<Vec3>>, heights: std::ops::Range<f32>) {
    let height =
        |floor: &[Vec3]| floor.iter().map(|corner| corner.z).sum::<f32>() / floor.len() as f32;
    floors.retain(|floor| heights.contains(&height(floor)));
    floors.sort_by(|a, b| height(a).total_cmp(&height(b)));
    for floor in floors {
        let shade = (252.0
            - 50.0 * (height(&floor) - heights.start) / (heights.end - heights.start).max(256.0))
            as u8;
        let corners: Vec<Vec2> = floor.iter().map(|corner| sheet.pixel(*corner)).collect();
        sheet.fill(corners, [shade, shade, shade - 4, 255]);
    }
}

fn draw_events(sheet: &mut Sheet, ticks: &[Tick], sides: &BTreeMap<&str, Rgba>) {
    for (before, event) in ticks
        .array_windows()
        .flat_map(|[before, after]| after.events.iter().map(move |event| (before, event)))
    {
        match (event.kind.as_str(), event.who.as_ref().and_then(|who| before.actor(who)), event.at)
        {
            ("explosion", _, Some(at)) => {
                sheet.disc(sheet.pixel(at), BLAST * sheet.scale, [255, 130, 0, 60])
            }
            ("shot", Some(shooter), _) => {
                let range =
                    shooter.believed.map_or(320.0, |believed| believed.distance(shooter.pos));
                let [red, green, blue, _] = sides[&*shooter.faction];
                let end =
                    shooter.pos + Vec2::from_angle(shooter.yaw.to_radians()).extend(0.0) * range;
                sheet.line(
                    [shooter.pos, end].map(|point| sheet.pixel(point)),
                    1.0,
                    [red, green, blue, 30],
                );
            }
            ("death", Some(victim), _) => {
                let place = sheet.pixel(victim.pos);
                for arm in [vec2(8.0, 8.0), vec2(8.0, -8.0)] {
                    sheet.line([place - arm, place + arm], 3.0, INK);
                }
            }
            _ => {}
        }
    }
}

fn draw_tracks(sheet: &mut Sheet, ticks: &[Tick], sides: &BTreeMap<&str, Rgba>) {
    let mut tracks = BTreeMap::<&str, Vec<(f32, &Actor)>>::new();
    for (tick, actor) in
        ticks.iter().flat_map(|tick| tick.actors.iter().map(move |actor| (tick, actor)))
    {
        tracks.entry(&actor.name).or_default().push((tick.t, actor));
    }
    let job = |actor: &Actor| {
        JOBS.iter().find(|(name, _)| {
            [&actor.role, &actor.state].iter().any(|doing| doing.as_deref() == Some(name))
        })
    };
    for track in tracks.values() {
        let first = track[0].1;
        let last = track[track.len() - 1].1;
        let colour = sides[&*last.faction];
        for stretch in
            track.chunk_by(|a, b| job(a.1) == job(b.1) && a.1.pos.distance(b.1.pos) < TELEPORT)
        {
            let points: Vec<Vec2> =
                stretch.iter().map(|(_, actor)| sheet.pixel(actor.pos)).collect();
            if let Some((_, band)) = job(stretch[0].1) {
                sheet.line(points.clone(), 9.0, *band);
            }
            sheet.line(points, 2.0, colour);
        }
        for cover in track.chunk_by(|a, b| a.1.cover == b.1.cover).filter_map(|run| run[0].1.cover)
        {
            let corners = [(-5.0, -5.0), (5.0, -5.0), (5.0, 5.0), (-5.0, 5.0), (-5.0, -5.0)];
            sheet.line(corners.map(|corner| sheet.pixel(cover) + Vec2::from(corner)), 1.5, colour);
        }
        let mut marked = Vec2::MAX;
        for (t, actor) in track.iter().filter(|(t, _)| (t * 60.0).round() % 300.0 == 0.0) {
            let place = sheet.pixel(actor.pos);
            if std::mem::replace(&mut marked, place).distance(place) > 12.0 {
                sheet.disc(place, 3.0, colour);
                sheet.text(place + vec2(6.0, 14.0), 13.0, &format!("{t:.0}"), colour);
            }
        }
        let kind = first.class.trim_start_matches("npc_");
        let label = if first.name.starts_with(kind) {
            first.name.clone()
        } else {
            format!("{} ({kind})", first.name)
        };
        sheet.disc(sheet.pixel(first.pos), 6.0, colour);
        sheet.text(sheet.pixel(first.pos) + vec2(8.0, -7.0), 16.0, &label, INK);
    }
}

fn draw_key(sheet: &mut Sheet, ticks: &[Tick], sides: &BTreeMap<&str, Rgba>) {
    sheet.clear_band(PAPER);
    let first = ticks[0].t;
    let last = ticks[ticks.len() - 1].t;
    let note = format!(
        "{first:.0} to {last:.0} s.  Dot: start.  Number: seconds.  Square: cover.  Cross: death.  Faint line: shot.  Orange disc: blast."
    );
    sheet.text(vec2(12.0, 22.0), 16.0, &note, INK);
    let mut place = vec2(12.0, 46.0);
    for (name, colour, width) in
        sides.iter().map(|side| (*side.0, *side.1, 2.0)).chain(JOBS.map(|job| (job.0, job.1, 9.0)))
    {
        sheet.line([place - vec2(-4.0, 5.0), place + vec2(22.0, -5.0)], width, colour);
        place.x += 46.0 + sheet.text(place + vec2(32.0, 0.0), 16.0, name, INK);
    }
}
