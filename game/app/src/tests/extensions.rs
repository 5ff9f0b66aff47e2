//! A game's own widgets, views and pages.

use engine_client::Graphics;
use engine_client::audio::Audio;
use game_sim::Script;
use glam::{Mat4, UVec2, Vec3};

use crate::extensions::{Extensions, MenuItem, MenuPage};
use crate::game::Game;
use crate::ui::{Keys, MenuAction};

fn play(extensions: Extensions, commands: &str) -> (Game, Graphics, tempfile::TempDir) {
    let folder = tempfile::tempdir().unwrap();
    let script = Script::from_text(&format!("map range; r_quality 0; {commands}")).unwrap();
    let mut game =
        Game::new(super::session_in(folder.path()), Audio::default(), Some(script), extensions);
    let mut graphics = Graphics::offscreen(UVec2::new(160, 90)).unwrap();
    assert!(game.run_scripts(&mut graphics).unwrap().is_continue());
    (game, graphics, folder)
}

fn picture(extensions: Extensions) -> Vec<u8> {
    let (mut game, mut graphics, folder) = play(extensions, "");
    let path = folder.path().join("a.png");
    game.draw(&mut graphics, 1.0).unwrap();
    graphics.save_picture(&path).unwrap();
    std::fs::read(path).unwrap()
}

#[test]
fn widgets_and_views_change_the_picture() {
    let plain = picture(Extensions::default());
    assert!(plain == picture(Extensions::default()));
    let additions: [fn(&mut Extensions); 5] = [
        |game| game.widgets.push(|hud| hud.canvas.bar(hud.canvas.screen, 0.5, egui::Color32::RED)),
        |game| game.hides_default_hud = true,
        |game| {
            game.views.push(|_, _, drawing| {
                drawing.model("models/barrel.glb", Mat4::from_translation(ahead()))
            })
        },
        |game| {
            game.views.push(|_, _, drawing| drawing.line(ahead(), ahead() + Vec3::Y * 3.0, Vec3::X))
        },
        |game| {
            game.views.push(|_, _, drawing| drawing.light(ahead() + Vec3::Y, Vec3::X * 9.0, 8.0))
        },
    ];
    for (index, add) in additions.iter().enumerate() {
        let mut extensions = Extensions::default();
        add(&mut extensions);
        assert!(picture(extensions) != plain, "addition {index}");
    }
}

fn ahead() -> Vec3 {
    engine_core::units::from_map(Vec3::X * 160.0)
}

#[test]
fn a_page_opens_by_its_name_and_from_the_pause_menu_and_runs_its_commands() {
    let items = |_: &_| vec![MenuItem::Command("Cheat".to_owned(), "god 1".to_owned())];
    let extensions =
        Extensions { pages: vec![MenuPage { title: "Shop", items }], ..Extensions::default() };
    for (opening, presses) in [("menu shop", &["enter"][..]), ("menu", &["s", "enter", "enter"])] {
        let (mut game, ..) = play(extensions.clone(), opening);
        let keys = Keys { session: &game.session, devices: &game.devices };
        let chosen = Vec::from_iter(presses.iter().filter_map(|key| game.menu.press(key, keys)));
        assert_eq!(chosen, [MenuAction::Run("god 1".to_owned())]);
    }
}
