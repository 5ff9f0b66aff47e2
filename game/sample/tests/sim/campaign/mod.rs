//! The two missions, played by bots. `SIGHTLINE_SEEDS=20` and `--nocapture` give the manual's figures.

mod player;
mod story;

use ai::Random;
use game_sim::{Event, TICK_RATE, Verdict};

use crate::{Game, seeds, seeds_or, words};
use player::Player;

const TWENTY_MINUTES: u64 = 20 * 60 * TICK_RATE as u64;
const MISSIONS: [&str; 2] = ["relay", "blackout"];
const COMPLETED: &str = "level.completed";

fn mission(map: &str) -> Game {
    let mut game = Game::new(0);
    game.run(&format!("map {map}"));
    game
}

/// Plays until `tag` is published, and says whether that came before defeat or the time limit. The game stays in its level.
fn play(game: &mut Game, tag: &str, mut each_tick: impl FnMut(&mut Game)) -> bool {
    let mut is_reached = false;
    while !is_reached
        && game.world().verdict() != Some(Verdict::Lost)
        && game.world().ticks() < TWENTY_MINUTES
    {
        game.session.work_in_background(true);
        is_reached = game.session.tick().unwrap().contains(&Event::Message(tag.to_owned()));
        game.session.work_in_background(false);
        each_tick(game);
    }
    game.run("");
    let (world, player) = (game.world(), game.actor("player"));
    let seconds = world.ticks() / u64::from(TICK_RATE);
    println!(
        "{tag} {is_reached}: {seconds} s, {} health, at {}, {:?} {:?}",
        player.hp,
        words(player.feet.round()),
        world.score(),
        game.session.scoreboard()
    );
    assert_eq!(game.warnings(), [""; 0]);
    is_reached
}

/// How many seeds succeed, of those that are tried.
fn tally(
    map: &str,
    start: &str,
    usual_seeds: u64,
    mut is_success: impl FnMut(&mut Game) -> bool,
) -> (u64, u64) {
    let (mut game, all) = (mission(map), seeds_or(usual_seeds));
    let count = (0..all).filter(|seed| is_success(game.reseed(*seed).run(start))).count();
    println!("{map}, {start}: {count} of {all}");
    (count as u64, all)
}

#[test]
fn the_assault_finishes_in_most_seeds() {
    for map in MISSIONS {
        let (finished, all) =
            tally(map, "autopilot assault", 3, |game| play(game, COMPLETED, |_| {}));
        assert!(finished >= all * 7 / 10);
    }
}

#[test]
fn sprinting_past_everything_fails() {
    for map in MISSIONS {
        let (finished, all) = tally(map, "", 10, |game| {
            game.session.set_bot(Some(Box::new(Player::sprinter())));
            let is_finished = play(game, COMPLETED, |_| {});
            assert!(is_finished || game.actor("player").hp == 0.0, "it is stuck");
            is_finished
        });
        assert!(finished <= all / 10);
    }
}

#[test]
fn a_novice_who_follows_the_signs_survives_five_minutes() {
    let (survived, all) = tally("relay", "", 3, |game| {
        game.session.set_bot(Some(Box::new(Player::novice(game.world().seed()))));
        let mut is_noticed = false;
        game.watch(300.0, |game, events| {
            if let Some(Event::State { who, why, .. }) = events
                .iter()
                .find(|event| matches!(event, Event::State { to, .. } if to == "alert"))
                && !std::mem::replace(&mut is_noticed, true)
            {
                println!(
                    "{} {why}, at {}",
                    game.world().actor(*who).unwrap().name,
                    words(game.actor("player").feet.round())
                );
            }
        });
        let player = game.actor("player");
        println!(
            "{} health at {}, {:?}",
            player.hp,
            words(player.feet.round()),
            game.world().score()
        );
        // It has not merely hidden at the start.
        player.hp > 0.0 && game.world().props().all(|prop| prop.name != "goal_free")
    });
    assert!(survived >= all * 9 / 10);
}

#[test]
fn stealth_reaches_the_foundry_with_no_alarm_in_half_of_the_seeds() {
    let (unnoticed, all) = tally("blackout", "autopilot stealth", 4, |game| {
        play(game, "foundry.entered", |_| {}) && game.world().score().alarms == 0
    });
    assert!(unnoticed >= all / 2);
}

#[test]
fn grunts_mostly_have_a_role_and_no_line_is_worn_out() {
    let (mut with_role, mut in_combat) = (0, 0);
    tally("relay", "autopilot assault", 2, |game| {
        let mut heard = Vec::new();
        play(game, COMPLETED, |game| {
            let world = game.world();
            let grunts = world.awake().filter(|npc| npc.class == "npc_grunt");
            for status in grunts.filter_map(|npc| world.ai().status(npc.id)) {
                in_combat += u32::from(status.state == "combat");
                with_role += u32::from(status.state == "combat" && status.role.is_some());
            }
            heard.retain(|(tick, _)| world.ticks() - tick < 300 * u64::from(TICK_RATE));
            for event in world.events() {
                if let Event::Bark { who, text, .. } = event
                    && world
                        .actor(*who)
                        .is_some_and(|npc| npc.feet.distance(game.actor("player").feet) < 50.0)
                {
                    heard.push((world.ticks(), text.clone()));
                    assert!(heard.iter().filter(|(_, line)| line == text).count() <= 4, "{text}");
                }
            }
        })
    });
    println!("a role in {with_role} of {in_combat} ticks");
    assert!(with_role >= in_combat * 3 / 4);
}

#[test]
fn with_god_it_always_finishes() {
    for map in MISSIONS {
        let (finished, all) =
            tally(map, "god 1; autopilot assault", 1, |game| play(game, COMPLETED, |_| {}));
        assert_eq!(finished, all);
    }
}

/// The awake are counted here, where nearly all are left alive.
#[test]
fn stealth_reaches_the_last_stand_with_no_alarm_in_half_of_the_seeds_and_about_ten_are_awake() {
    let mut awake = Vec::new();
    let (unnoticed, all) = tally("relay", "autopilot stealth", 2, |game| {
        let count = |game: &mut Game| awake.push(game.world().awake().count() - 1);
        play(game, "uplink.started", count) && game.world().score().alarms == 0
    });
    awake.sort_unstable();
    let [median, most] = [50, 100].map(|it| awake[(awake.len() - 1) * it / 100]);
    println!("awake: median {median}, most {most}");
    assert!(unnoticed >= all / 2 && (5..=14).contains(&median));
}

#[test]
fn a_player_who_runs_in_and_stands_still_dies() {
    let mut game = mission("relay");
    for seed in 0..seeds() {
        game.reseed(seed).run("walkto 2100 400 0; expect within 120 state player == dead");
    }
}

#[test]
fn it_has_its_zones_and_npcs_and_an_alarm_calls_out_reserves_but_not_where_the_player_has_been() {
    let mut game = mission("relay");
    assert!(game.world().level().zones().count() >= 10 && game.world().actors().count() > 50);
    let is_out =
        |game: &Game, name| !game.world().ai().status(game.actor(name).id).unwrap().is_hidden;
    game.run("ai_notarget 1; setpos 3400 -200 0; wait 1");
    assert!(!is_out(&game, "yard_reserve"));
    game.run("spawn logic_relay auto=1 publish=alarm; wait 1");
    assert!(is_out(&game, "yard_reserve") && !is_out(&game, "cells_reserve"));
}

#[test]
fn saves_at_a_hundred_moments_of_a_playthrough_go_on_with_the_same_hashes() {
    const COMPARED: usize = 30;
    let (mut game, mut random) = (mission("relay"), Random::new(7, 0));
    let mut other = Game::new(1);
    let file = |game: &Game| game.session.user_dir().unwrap().join("saves/a.sav");
    std::fs::create_dir(file(&other).parent().unwrap()).unwrap();
    // It sneaks up to the last stand, and fights from there.
    game.run("god 1; autopilot stealth");
    let (mut saves, mut kinds, mut was_in_combat) = (0, std::collections::BTreeSet::new(), false);
    let is_finished = play(&mut game, COMPLETED, |game| {
        let (world, player) = (game.world(), game.actor("player"));
        was_in_combat |=
            world.props().all(|it| it.name != "goal_uplink") && world.score().alarms > 0;
        let is_alone = world.awake().all(|it| !world.are_enemies(it, player));
        let present = [
            ("crouched", player.is_crouching),
            ("on a lift", player.ground.is_some_and(|it| it != 0) && player.feet.y > 2.0),
            (
                "a grenade in the air",
                world.grenades().iter().any(|it| it.flight.velocity.y.abs() > 2.0),
            ),
            (
                "between waves",
                was_in_combat && is_alone && world.props().any(|it| it.name == "goal_hold"),
            ),
        ];
        let new = present.iter().filter(|it| it.1 && kinds.insert(it.0)).count();
        // The end must not come among the compared ticks.
        let is_under_way = player.feet.y < 8.2;
        if is_under_way && (new > 0 || random.between(0.0..1.0) < 1.0 / 95.0) {
            game.run("save a");
            std::fs::copy(file(game), file(&other)).unwrap();
            let resumed = other.run("load a").hashes(COMPARED);
            assert_eq!(game.hashes(COMPARED), resumed, "at tick {}", game.world().ticks());
            saves += 1;
        }
    });
    println!("{saves} saves, among them {kinds:?}");
    assert!(is_finished && saves >= 100 && kinds.len() == 4);
}

#[test]
fn an_npc_that_stands_under_the_lift_makes_way_for_it() {
    let mut game = mission("relay");
    game.run("ent_fire npc_* Remove; setpos 0 1840 0; ent_fire func_plat Trigger; wait 3");
    game.run("spawn npc_civilian -190 1840 0; ai_notarget 1; walkto -400 1840 256; expect within 20 z player > 250");
}
