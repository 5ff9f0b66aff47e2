//! Playing a script with the real renderer and no window. Only screenshots and the end are drawn.

use engine_client::Graphics;
use glam::UVec2;

use crate::fatal::Fatal;
use crate::game::Game;

pub fn run(mut game: Game, size: UVec2) -> Result<(), Fatal> {
    let mut graphics = Graphics::offscreen(size)?;
    game.load_shaders(&mut graphics)?;
    // Signs name the keys.
    game.perform(crate::ui::MenuAction::DefaultKeys);
    while game.run_scripts(&mut graphics)?.is_continue() {
        if !game.is_scripted() {
            game.draw(&mut graphics, 1.0)?;
            return Ok(graphics.check()?);
        }
        game.session.keep_pace();
        game.tick(&graphics)?;
    }
    Ok(())
}
