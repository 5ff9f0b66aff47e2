//! Maps that load with something left out or put off, for being beyond a limit.

use engine_core::map::MapWriter;
use engine_core::units::to_map;
use game_sim::Event;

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
fn among_many_npcs_it_comes_more_slowly_still() {
    let first_tick = |others: usize| {
        let mut game = with_waves(r#"(class: "npc_grunt", count: 10, at: "a")"#, 2730);
        game.run(&"spawn npc_grunt -400 -400 0;".repeat(others)).run("god 1; ent_fire fight Start");
        (0..20).map(|_| game.run("step").world().actors().count() - 1 - others).find(|it| *it > 0)
    };
    assert_eq!([63, 64].map(first_tick), [Some(4), Some(3)]);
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

#[test]
fn only_the_best_256_spawn_points_are_tried_for_one_npc() {
    let spawned = |taken: usize| {
        let map = floor(&[], |map| {
            // Those behind the player are the better, and there is no ground to stand on around them.
            let points = std::iter::repeat_n("-900 0 0", taken).chain(["300 0 0"]);
            points
                .fold(map, |map, at| map.entity("encounter_spawn", &[("origin", at), ("tag", "a")]))
                .entity("encounter_trigger", &[("encounter", "waves"), ("targetname", "fight")])
        });
        let waves = br#"(waves: [(entries: [(class: "npc_grunt", at: "a")])])"#;
        let mut game = Game::with_files(&[("a.map", map.as_bytes()), ("waves.ron", waves)]);
        game.run("noclip 1; spawn npc_grunt -900 0 0; ent_fire fight Start; step 3");
        game.world().actors().count() - 2
    };
    assert_eq!([255, 256].map(spawned), [1, 0]);
}

/// Rows of grunts to the north-east of the player.
fn crowd(map: &mut MapWriter, count: usize) -> &mut MapWriter {
    let origins = (0..count).map(|it| format!("{} {} 24", it % 15 * 32 + 32, it / 15 * 32));
    origins.fold(map, |map, at| map.entity("npc_grunt", &[("origin", &at)]))
}

/// How many events of a kind each tick has, with the NPCs frozen.
fn counts<const TICKS: usize>(game: &mut Game, is_counted: fn(&Event) -> bool) -> [usize; TICKS] {
    game.run("god 1; ai_disable 1");
    [(); TICKS].map(|()| game.session.tick().unwrap().into_iter().filter(is_counted).count())
}

#[test]
fn many_blasts_go_off_over_several_ticks_and_fewer_in_each_among_a_crowd() {
    for (grunts, expected) in [(0, [0, 32, 8]), (210, [0, 20, 20])] {
        let mut game = Game::on(|map| {
            for at in 0..40 {
                let origin = format!("{} {} 0", at % 8 * 32 - 400, at / 8 * 32);
                let blast = [("radius", "2000"), ("dmg", "0.01"), ("targetname", "barrel")];
                map.entity("prop_barrel", &[&[("origin", &*origin)], &blast[..]].concat());
            }
            relay(crowd(map, grunts), &[("auto", "1"), ("target", "barrel")])
        });
        assert_eq!(counts(&mut game, |it| matches!(it, Event::Explosion { .. })), expected);
    }
}

#[test]
fn many_hurts_round_a_crowd_take_turns_and_each_wounds_everybody() {
    let mut game = Game::on(|map| {
        (0..25).fold(crowd(map, 100), |map, _| {
            map.entity("trigger_hurt", &[("dmg", "0.01")]).block([0; 3], [512; 3], "trigger")
        })
    });
    // Each wound is an output too.
    assert_eq!(
        counts(&mut game, |it| matches!(it, Event::Damage { .. })),
        [600, 600, 600, 600, 100, 0]
    );
}

#[test]
fn a_teleporter_takes_a_crowd_over_several_ticks() {
    let mut game = Game::on(|map| {
        crowd(map, 100)
            .entity("info_teleport_destination", &[("origin", "-400 -400 24"), ("targetname", "a")])
            .entity("trigger_teleport", &[("target", "a")])
            .block([20, -16, 0], [512; 3], "trigger")
    });
    assert_eq!(counts(&mut game, |it| matches!(it, Event::Teleported { .. })), [64, 36, 0]);
}

#[test]
fn of_several_corners_with_one_name_only_the_first_is_passed() {
    let corner = "spawn path_corner 200 0 0 targetname=a;";
    Game::on(|it| it).run(&format!(
        "ai_notarget 1; {corner}{corner} spawn npc_grunt 300 0 0 target=a
        expect within 5 events output a OnPass == 1"
    ));
}
