//! Maps that load with something left out or put off, for being beyond a limit.

use engine_core::map::MapWriter;
use engine_core::units::to_map;

use crate::{Game, copy_of_assets, floor};

fn relay<'a>(map: &'a mut MapWriter, keys: &[(&str, &str)]) -> &'a mut MapWriter {
    map.entity("logic_relay", keys)
}

#[track_caller]
fn assert_last_warning(game: &Game, words: &str) {
    let last = game.warnings().pop().unwrap_or_default();
    assert!(last.contains(words), "{last}");
}

#[test]
fn an_entity_keeps_its_first_256_outputs() {
    let outputs = "other,Trigger;".repeat(300);
    let mut game = Game::on(|map| {
        relay(relay(map, &[("auto", "1"), ("OnTrigger", &outputs)]), &[("targetname", "other")])
    });
    assert_last_warning(&game, "limit of 256 outputs");
    game.run("wait 0.1; expect events output == 257");
}

#[test]
fn outputs_beyond_those_that_are_checked_still_work() {
    let game = |count: usize| {
        Game::on(|map| {
            (0..count).fold(map, |map, it| {
                let (name, output) = (format!("r{it}"), format!("r{it},Kill"));
                relay(map, &[("targetname", &name), ("OnTrigger", &output)])
            })
        })
    };
    assert!(game(4096).warnings().iter().all(|it| !it.contains("limit")));
    let mut game = game(4097);
    assert_last_warning(&game, "limit of 4096 different outputs");
    assert_eq!(game.run("ent_fire r4096 Trigger; wait 0.1").world().props().count(), 4096);
}

#[test]
fn a_map_is_given_up_after_10000_mistakes() {
    let game = Game::on(|map| (0..12_000).fold(map, |map, _| relay(map, &[("auto", "perhaps")])));
    assert!(game.warnings().iter().any(|it| it.contains("limit of 10000 mistakes")));
    assert!(game.warnings().len() < 10_010);
}

fn with_waves(entries: &str, points: usize) -> Game {
    let map = floor(&[], |map| {
        let origins = (0..points).map(|it| format!("{} {} 0", it % 20 * 48, it / 20 % 20 * 24));
        origins
            .fold(map, |map, at| map.entity("encounter_spawn", &[("origin", &at), ("tag", "a")]))
            .entity("encounter_trigger", &[("encounter", "waves"), ("targetname", "fight")])
    });
    let waves = format!("(waves: [(entries: [{entries}])])");
    Game::with_files(&[("a.map", map.as_bytes()), ("waves.ron", waves.as_bytes())])
}

#[test]
fn an_encounter_is_given_up_after_1000_mistakes() {
    let game = with_waves(&"(class: \"npc_grunt\", at: \"b\"),\n".repeat(1500), 1);
    assert_last_warning(&game, "waves.ron:1001: after 1000 mistakes");
}

#[test]
fn among_thousands_of_spawn_points_a_wave_comes_over_several_ticks() {
    let mut game = with_waves(r#"(class: "npc_grunt", count: 10, at: "a")"#, 4096);
    game.run("god 1; ent_fire fight Start");
    let mut counts = Vec::from_iter((0..20).map(|_| game.run("step").world().actors().count() - 1));
    counts.dedup();
    assert!(counts.ends_with(&[2, 4, 6, 8, 10]), "{counts:?}");
}

#[test]
fn a_very_long_entry_comes_slowly_and_its_game_is_not_saved() {
    let squad = "a".repeat(200 << 10);
    let mut game =
        with_waves(&format!(r#"(class: "npc_grunt", count: 9, at: "a", squad: "{squad}")"#), 50);
    game.run("god 1; ent_fire fight Start; step 4");
    assert!((1..=4).contains(&(game.world().actors().count() - 1)));
    assert!(game.try_run("save a").unwrap_err().to_string().contains("limit of 128 KB"));
}

#[test]
fn a_message_that_thousands_hear_puts_off_the_next_and_does_not_lose_it() {
    let mut game = Game::on(|map| {
        (0..4096).fold(&mut *map, |map, _| relay(map, &[("listen", "first")]));
        relay(map, &[("auto", "1"), ("publish", "first")]);
        relay(map, &[("auto", "1"), ("publish", "second")]);
        relay(map, &[("listen", "second")])
    });
    game.run("step 2; expect events output == 4098; step; expect events output == 4099");
}

#[test]
fn a_body_of_a_33rd_size_takes_the_routes_of_the_player() {
    let root = copy_of_assets();
    std::fs::write(root.path().join("a.map"), floor(&[], |it| it)).unwrap();
    for size in 0..32u8 {
        let [width, height] = [size % 4, size / 4].map(|it| 1.0 + f32::from(it) / 4.0);
        let bounds = format!("bounds: (width: {width}, height: {height})");
        let archetype = format!(r#"(parent: "grunt", overrides: ({bounds}))"#);
        std::fs::write(root.path().join(format!("assets/npcs/size{size}.ron")), archetype).unwrap();
    }
    let mut game = Game::among(root);
    (0..31).for_each(|size| {
        _ = game.run(&format!("spawn npc_size{size} 200 0 0; ent_fire npc_* Remove"))
    });
    assert!(game.warnings().iter().all(|it| !it.contains("limit")));
    game.run("ai_notarget 1; spawn npc_size31 200 0 0 targetname=last");
    assert_last_warning(&game, "limit of 32 sizes");
    game.run("ent_fire last MoveTo 200 300 0; wait 5");
    assert!(to_map(game.actor("last").feet).y > 250.0);
}

#[test]
fn walls_too_intricate_for_a_visible_set_are_warned_of() {
    let has_warning = |game: Game| game.warnings().iter().any(|it| it.contains("visible set"));
    assert!(has_warning(Game::on(|map| {
        (-880..880).step_by(2).fold(map, |map, at| {
            map.block([at, -900, 220], [at + 1, 900, 224], "wall");
            map.block([-900, at, 220], [900, at + 1, 224], "wall")
        })
    })));
    assert!(!has_warning(Game::on(|it| it)));
}
