//! How much is drawn.

use engine_client::Graphics;
use engine_client::audio::Audio;
use engine_client::render::Stats;
use glam::UVec2;

use crate::game::Game;
use crate::ui::MenuAction;

/// What `look` finds after each line of commands.
fn after_each<T, const N: usize>(
    lines: [&str; N],
    look: fn(&mut Game, &mut Graphics) -> T,
) -> [T; N] {
    let folder = tempfile::tempdir().unwrap();
    let mut game = Game::new(
        super::session_in(folder.path()),
        Audio::default(),
        None,
        crate::tests::extensions(),
    );
    let mut graphics = Graphics::offscreen(UVec2::new(64, 36)).unwrap();
    lines.map(|line| {
        game.perform(MenuAction::Run(line.to_owned()));
        look(&mut game, &mut graphics)
    })
}

fn drawn<const N: usize>(lines: [&str; N]) -> [Stats; N] {
    after_each(lines, |game, graphics| {
        // The first frame of a map draws its still shadows too.
        for _ in 0..2 {
            game.draw(graphics, 1.0).unwrap();
        }
        graphics.stats.clone()
    })
}

#[test]
fn more_npcs_of_one_model_are_more_triangles_and_no_more_draws() {
    let crowd = String::from_iter(
        (0..80).map(|index| format!("spawn npc_grunt 400 {} 0;", index * 5 - 200)),
    );
    let [one, many, behind] =
        drawn(["map range; hud 0; spawn npc_grunt 150 0 0", &crowd, "setpos 900 0 0; r_stats 1"]);
    assert!(many.draws == one.draws && many.triangles > 10 * one.triangles, "{one:?}, {many:?}");
    assert!(behind.triangles < many.triangles && one.passes.is_empty());
    let passes = Vec::from_iter(behind.passes.iter().map(|pass| pass.0));
    assert!(passes.is_empty() || passes == ["shadows", "scene", "bloom", "tone map", "interface"]);
}

#[test]
fn walls_cull_what_the_frustum_does_not() {
    let indoors = "map relay; hud 0; r_quality 0; setpos 2700 -140 0; setang 0 60";
    let [culled, facing_it, whole] = drawn([indoors, "freecam 2700 -140 4000 80 60", "r_cull 0"]);
    assert!(
        2 * culled.triangles < facing_it.triangles && facing_it.triangles <= whole.triangles,
        "{culled:?}, {facing_it:?}"
    );
}
