//! A game's own commands, settings and data files, and what the framework's commands need of a game.

use game_sim::{Command, Outcome, Registry, Settings, Variable, complete};
use serde::Deserialize;

use crate::Game;

const GLOW: Variable =
    Variable { name: "glow", help: "How much things shine.", default: 0.5, range: [0.0, 1.0] };

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
struct Poison {
    damage: f32,
}

fn register(game: &mut Registry) {
    game.setting(GLOW);
    game.button("wave", "Waves a hand.", "t");
    game.data_file::<Poison>("poison.ron");
    game.command(Command {
        usage: "sip",
        arguments: [0, 0],
        help: "Drinks poison.",
        run: |session, _| {
            let (world, player) = session.game_mut()?;
            world.harm(player, world.level().content.data::<Poison>().damage);
            Ok(Outcome::Done)
        },
    });
}

#[test]
fn a_script_with_no_map_plays_the_games_default_or_else_its_first() {
    assert!(Game::new(register).run("step").world().level().file.file.ends_with("flat.map"));
    let identity = r#"(name: "toy", title: "Toy", first_map: "flat", default_map: "gone")"#;
    let failure =
        Game::with_assets(register, &[("game.ron", identity)]).try_run("step").unwrap_err();
    assert!(failure.to_string().contains("gone"), "{failure}");
}

#[test]
fn a_command_is_run_again_by_a_rewind_and_its_data_file_is_reloaded() {
    let mut game = Game::new(register);
    game.run("sip; expect hp player == 100").write("poison.ron", "(damage: 7)");
    game.run("refresh; wait 0.3; sip; wait 0.3; rewind 0.1; expect hp player == 93");
    game.write("poison.ron", "(\ndamge: 7)");
    let failure = game.try_run("refresh").unwrap_err().to_string();
    assert!(failure.contains("poison.ron:2"), "{failure}");
    game.run("sip; expect hp player == 86");
}

#[test]
fn help_and_completion_know_what_was_added() {
    let mut game = Game::new(register);
    let help = game.run("help").output.join("\n");
    assert!(
        ["Drinks poison.", "Waves a hand.", "How much things shine."]
            .iter()
            .all(|text| help.contains(text))
    );
    assert_eq!(complete("+wa", &game.session), ["+wave"]);
    game.session.clear_keys();
    assert_eq!(game.session.binding("t"), Some("+wave"));
}

#[test]
fn a_setting_outlasts_the_program() {
    let mut game = Game::new(register);
    let mut settings = Settings::load(&mut game.session);
    settings.keep(&mut game.run("glow 0.75").session);
    let mut game = Game::in_folder(register, game.folder);
    assert_eq!(game.session.cvars().settings.get(GLOW), 0.5);
    Settings::load(&mut game.session);
    assert_eq!(game.session.cvars().settings.get(GLOW), 0.75);
}

#[test]
fn a_choice_of_weapon_waits_for_the_tick_and_is_saved_meanwhile() {
    let mut game = Game::new(register);
    let in_hand =
        |game: &Game| game.session.player().unwrap().inventory.current().unwrap().name.clone();
    assert_eq!(in_hand(game.run("invnext; expect weapon player == sling")), "bow");
    assert_eq!(in_hand(game.run("save a; restart; load a; step")), "sling");
}

#[test]
fn gravity_is_data() {
    let mut game = Game::with_assets(register, &[("bodies.ron", "(gravity: 5)")]);
    game.run("wait 0.1; +jump; expect within 2 z player > 150");
    Game::new(register).run("wait 0.1; +jump; expect for 2 z player < 50");
}
