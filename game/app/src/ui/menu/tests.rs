//! The game as its window drives it, with a gamepad and no display.

use engine_client::Graphics;
use engine_client::audio::Audio;
use engine_client::window::{App, Input};
use game_sim::{Script, Session};
use glam::{UVec2, Vec2};

use super::dials::{AUDIO, CONTROLS, GAME, VIDEO};
use super::{MenuAction, Page};
use crate::game::Game;
use crate::windowed::Windowed;

struct Couch {
    app: Windowed,
    graphics: Graphics,
    folder: tempfile::TempDir,
}

impl Couch {
    fn new() -> Self {
        Self::in_folder(tempfile::tempdir().unwrap())
    }

    fn in_folder(folder: tempfile::TempDir) -> Self {
        let session = crate::tests::session_in(folder.path());
        let app =
            Windowed::new(Game::new(session, Audio::default(), None, crate::tests::extensions()));
        let mut couch =
            Self { app, graphics: Graphics::offscreen(UVec2::new(160, 90)).unwrap(), folder };
        couch.run("r_quality 0; map range").frames(1);
        couch
    }

    fn run(&mut self, line: &str) -> &mut Self {
        self.app.game.perform(MenuAction::Run(line.to_owned()));
        self
    }

    /// Each is a tenth of a second.
    fn frames(&mut self, count: usize) -> &mut Self {
        for _ in 0..count {
            while self.app.game.keep_loading(&self.graphics).unwrap() {
                std::thread::yield_now();
            }
            assert!(self.app.update(&mut self.graphics, 0.1).is_continue());
            self.app.draw(&mut self.graphics);
        }
        self
    }

    fn tap(&mut self, buttons: &str) -> &mut Self {
        for button in buttons.split(' ') {
            let inputs = [true, false].map(|is_down| Input::Key(format!("pad_{button}"), is_down));
            if button == "start" {
                self.app.input(Input::Escape)
            } else {
                for input in inputs {
                    self.app.input(input);
                }
            }
        }
        self.frames(2)
    }

    fn session(&self) -> &Session {
        &self.app.game.session
    }
}

#[test]
fn a_gamepad_moves_looks_and_fires_and_a_menu_stops_all_three() {
    let mut couch = Couch::new();
    couch.app.input(Input::Sticks { movement: Vec2::Y, look: Vec2::NEG_X * 0.5 });
    let state = |couch: &Couch| {
        let session = couch.session();
        (session.player().unwrap().feet, session.view().yaw, session.world().unwrap().score().shots)
    };
    let (feet, yaw, shots) = state(couch.frames(3).tap("rt"));
    assert!(
        feet.length() > 2.0 && (yaw.to_degrees() - 25.0).abs() < 0.1 && shots == 1,
        "{feet}, {yaw}, {shots}"
    );
    assert_eq!(state(couch.tap("start rt")), (feet, yaw, shots));
    assert_ne!(state(couch.tap("b")).0, feet);
}

#[test]
fn a_gamepad_works_the_menus_and_what_it_sets_is_written_down() {
    let mut couch = Couch::new();
    couch.tap("start");
    // A stick that is held over moves one row.
    for down in [1.0, 0.9, 0.0, 1.0, 0.0] {
        couch.app.input(Input::Sticks { movement: Vec2::NEG_Y * down, look: Vec2::ZERO });
    }
    couch.tap("a down a a up up right right b down down down a down down down down a y");
    assert!(couch.app.display().is_fullscreen && couch.session().cvars().fov == 110.0);
    assert_eq!(Vec::from_iter(couch.session().keys_for("+jump")), ["pad_y", "space"]);
    let written = std::fs::read_to_string(couch.folder.path().join("settings.cfg")).unwrap();
    assert!(
        written.ends_with("bind pad_a \"\"\nbind pad_y +jump\nfov 110\nfullscreen 1\n"),
        "{written}"
    );
}

#[test]
fn restoring_the_default_keys_clears_the_others_for_good() {
    let mut couch = Couch::new();
    couch.run("bind i +forward; bind w +jump").frames(1).app.game.perform(MenuAction::DefaultKeys);
    assert_eq!(Vec::from_iter(couch.frames(1).session().keys_for("+forward")), ["w"]);
    let written = std::fs::read_to_string(couch.folder.path().join("settings.cfg")).unwrap();
    assert!(written.contains("bind i \"\"\n") && !written.contains("+jump"), "{written}");
}

#[test]
fn death_offers_the_last_save_and_a_damaged_one_is_refused_with_the_reason() {
    let mut couch = Couch::new();
    couch.run("setpos 64 0 0; save good; ent_fire player Kill").frames(3);
    assert_eq!(couch.tap("a").app.game.menu.root(), None);
    assert_eq!(couch.frames(4).tap("b start").app.game.menu.root(), Some(Page::Death));
    let player = couch.tap("a").session().player().unwrap();
    assert!(player.hp > 0.0 && player.feet.length() > 1.9 && !couch.app.game.menu.is_open());

    std::fs::write(couch.folder.path().join("saves/good.sav"), "cut").unwrap();
    let menu = &couch.tap("start down down a a").app.game.menu;
    assert!(menu.is_open() && menu.error.as_ref().unwrap().contains("damaged"));
}

#[test]
fn the_way_out_stops_the_game_at_a_summary() {
    let mut couch = Couch::new();
    couch
        .run(
            "+attack; wait 61; -attack; spawn trigger_changelevel targetname=x; ent_fire x Trigger",
        )
        .frames(2);
    let ticks = couch.session().world().unwrap().ticks();
    couch.frames(2);
    let world = couch.session().world().unwrap();
    let figures =
        Vec::from_iter(couch.session().scoreboard().into_iter().map(|(_, figure)| figure));
    assert_eq!((world.ticks(), figures.join(" ")), (ticks, "1:01 0 0 0%".to_owned()));
    assert_eq!(couch.app.game.menu.root(), Some(Page::End));
}

#[test]
fn each_dial_stays_within_what_its_variable_takes() {
    let folder = tempfile::tempdir().unwrap();
    let mut session = crate::tests::session_in(folder.path());
    for dial in [GAME, VIDEO, AUDIO, CONTROLS].into_iter().flatten() {
        let mut readings = std::collections::BTreeSet::new();
        for step in [[1.0; 60], [-1.0; 60]].concat() {
            Script::from_text(&dial.turned(&session, step))
                .unwrap()
                .play(&mut session, drop)
                .unwrap();
            readings.insert(dial.reading(&session));
        }
        assert!(readings.len() >= 2, "{}", dial.label);
    }
}

#[test]
fn a_lost_graphics_device_saves_the_game_and_ends_it_with_the_reason() {
    let mut couch = Couch::new();
    couch.run("setpos 64 0 0").frames(2).graphics.lose_device();
    assert!(couch.app.update(&mut couch.graphics, 0.1).is_break());
    let message = couch.app.failure.take().unwrap().to_string();
    assert!(message.contains("device was lost") && message.contains("was saved"), "{message}");
    let feet = couch.session().player().unwrap().feet;
    assert_eq!(couch.run("restart; load interrupted").session().player().unwrap().feet, feet);
}

#[test]
fn a_mistake_in_autoexec_skips_only_itself() {
    let folder = tempfile::tempdir().unwrap();
    let lines = "fvo 80\nvolume 0.5\necho \"open\nexpect hp player < 0\ninvert 1\n";
    std::fs::write(folder.path().join("autoexec.cfg"), lines).unwrap();
    let couch = Couch::in_folder(folder);
    assert!(couch.session().cvars().volume == 0.5 && couch.session().cvars().invert);
    let console = Vec::from_iter(couch.app.game.console.lines()).join("\n");
    for line in [1, 3, 4] {
        assert!(console.contains(&format!("autoexec.cfg:{line}: ")), "{console}");
    }
}

#[test]
fn a_toggled_crouch_lasts_from_one_press_to_the_next_and_through_the_menu() {
    let mut couch = Couch::new();
    let is_crouching = |couch: &mut Couch| couch.session().player().unwrap().is_crouching;
    assert!(!is_crouching(couch.tap("b")));
    assert!(is_crouching(couch.run("toggle_crouch 1").tap("b").tap("start").tap("start")));
    assert!(!is_crouching(couch.tap("b")));
}

#[test]
fn new_game_asks_for_a_difficulty() {
    let mut couch = Couch::new();
    let Game { menu, session, .. } = &mut couch.app.game;
    menu.open(Page::Title, session);
    assert_eq!(couch.tap("a").app.game.menu.page(), Some(Page::NewGame));
    couch.tap("down a");
    assert_eq!(
        (couch.session().difficulty(), couch.app.game.menu.page()),
        (ai::Difficulty::Hard, None)
    );
}

#[test]
fn a_typed_map_an_exit_and_a_quick_load_each_show_the_loading_screen() {
    let mut couch = Couch::new();
    let exit = "spawn trigger_changelevel targetname=x map=range; ent_fire x Trigger";
    for commands in ["map arena", exit, "save quick; load quick"] {
        let before = couch.session().games_begun();
        couch.app.game.queue(Script::from_text(commands));
        assert!(couch.app.update(&mut couch.graphics, 0.1).is_continue());
        assert!(
            couch.app.game.is_stopped() && couch.session().games_begun() == before,
            "{commands}"
        );
        assert!(couch.frames(1).session().games_begun() > before);
    }
}
