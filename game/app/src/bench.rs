//! `--bench`: what each preset costs, against the same views drawn unlit.

use std::time::Instant;

use engine_client::Graphics;
use game_sim::{Line, TICK_RATE};
use glam::UVec2;

use crate::fatal::Fatal;
use crate::game::Game;
use crate::ui::MenuAction;

/// How many views are timed. They are the autopilot's, on its quiet way through the first map.
const VIEWS: u32 = 30;
/// Seconds of play between views.
const INTERVAL: u32 = 12;
/// Each view is drawn this many times, in turn with its unlit twin. The first time is not counted.
const ROUNDS: u32 = 4;

pub fn run(mut game: Game, size: UVec2, quality: u8) -> Result<(), Fatal> {
    let mut graphics = Graphics::offscreen(size)?;
    let map = game.session.identity().first_map.clone();
    let maps = game.session.content().folder.maps();
    game.session.load_map(&map, &maps)?;
    game.perform(MenuAction::Run(format!("r_quality {quality}; hud 0; history 0; god 1; ent_fire game_checkpoint Remove; autopilot stealth")));
    let mut seconds = [0.0; 2];
    let mut draws = 0;
    let mut triangles = 0;
    for _ in 0..VIEWS {
        for _ in 0..INTERVAL * TICK_RATE {
            game.tick(&graphics)?;
        }
        for (round, is_lit) in (0..ROUNDS).flat_map(|round| [(round, false), (round, true)]) {
            game.perform(MenuAction::Run(format!("r_unlit {}", u8::from(!is_lit))));
            let began = Instant::now();
            game.draw(&mut graphics, 1.0)?;
            graphics.finish();
            seconds[usize::from(is_lit)] += began.elapsed().as_secs_f64() * f64::from(round > 0);
        }
        draws += graphics.stats.draws;
        triangles += graphics.stats.triangles;
    }
    let [unlit, lit] = seconds.map(|total| total / f64::from(VIEWS * (ROUNDS - 1)));
    let text = format!(
        "r_quality {quality} at {}×{}: {:.1} ms, {:.0} frames a second, {:.2} × unlit; {} draws, {} triangles",
        size.x,
        size.y,
        lit * 1e3,
        1.0 / lit,
        lit / unlit,
        draws / VIEWS,
        triangles / u64::from(VIEWS),
    );
    Line { text, is_warning: false }.print();
    Ok(())
}
