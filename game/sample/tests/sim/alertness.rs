//! What NPCs make of deaths, noises and dangers. `sightline-tools tactics --tricks` judges whole fights.

use engine_core::map::MapWriter;
use engine_core::units::to_map;
use game_sim::Event;

use crate::{Game, seeds};

const AWAY: &str = "noclip 1; setpos 0 0 16000";

fn range() -> Game {
    let mut game = Game::new(0);
    game.run("map range");
    game
}

/// A wall along x = 128, with a doorway in its middle.
fn doorway(map: &mut MapWriter) -> &mut MapWriter {
    map.block([112, -512, 0], [144, -40, 256], "wall").block([112, 40, 0], [144, 512, 256], "wall");
    map.block([112, -40, 96], [144, 40, 256], "wall")
}

#[test]
fn one_who_sees_or_hears_a_death_reacts_and_one_who_does_not_says_nothing() {
    let mut game = range();
    game.run(AWAY).run("spawn npc_grunt 0 0 0 targetname=victim squad=a");
    game.run("spawn npc_grunt 700 0 0 targetname=sees squad=a angle=180");
    game.run("spawn npc_grunt 0 200 0 targetname=hears squad=a angle=90");
    game.run("spawn npc_grunt -900 0 0 targetname=neither squad=a angle=180");
    game.run("wait 1; ent_fire victim Kill; wait 1");
    game.run(
        "expect state sees != idle; expect state hears != idle; expect events bark * down > 0",
    );
    game.run("expect state neither == idle; expect events bark neither == 0");
}

#[test]
fn another_squad_is_told_by_radio_unless_the_caller_dies_first() {
    for is_silenced in [false, true] {
        let mut game = range();
        game.run(AWAY).run("spawn npc_grunt 0 0 0 targetname=victim squad=a");
        game.run("spawn npc_grunt 200 0 0 targetname=caller squad=a angle=180");
        game.run("spawn npc_grunt 800 0 0 targetname=other squad=b angle=0");
        game.run("wait 1; ent_fire victim Kill; expect for 1.5 state other == idle");
        game.run(match is_silenced {
            true => "ent_fire caller Kill; expect for 10 state other == idle",
            false => "expect within 2 state other != idle",
        });
    }
}

#[test]
fn after_a_death_they_cover_the_empty_post_in_a_pair_for_good() {
    let mut game = range();
    game.run(AWAY).run("spawn npc_grunt 0 0 0 targetname=victim squad=a");
    game.run("spawn npc_grunt 400 200 0 targetname=one squad=a angle=200");
    game.run("spawn npc_grunt 400 -200 0 targetname=two squad=a angle=160");
    game.run("wait 1; ent_fire victim Kill; wait 300");
    let (mut together, mut at_post) = (0, 0);
    game.watch(60.0, |game, _| {
        assert_eq!(game.status("one").role, Some("patrol"));
        let [one, two] = ["one", "two"].map(|name| game.actor(name).feet);
        together += u32::from(one.distance(two) < 4.0);
        at_post += u32::from(one.length() < 1.0);
    });
    assert!(together > 3000 && at_post > 300, "{together} and {at_post} of 3600 ticks");
}

#[test]
fn one_quiet_shot_gets_a_look_and_several_a_search_with_a_friend() {
    let mut game = range();
    game.run("give pistol; setpos -300 0 0; +duck; ai_notarget 0");
    game.run("spawn npc_grunt 300 64 0 targetname=sentry squad=a angle=0 sight_range=1");
    game.run("spawn npc_grunt 600 400 0 targetname=friend squad=a angle=0 sight_range=1");
    game.run("ent_fire sentry SetCanMove 0");
    let shoot = "setang 3.2 0; +attack; -attack; wait 1";
    game.run("wait 1")
        .run(shoot)
        .run("expect state sentry == investigate; expect state friend == idle");
    for _ in 0..4 {
        game.run(shoot);
    }
    game.run("expect state friend == investigate");
    assert_eq!(game.status("sentry").role, Some("search"));
}

#[test]
fn a_shut_door_muffles_a_noise_that_an_open_doorway_does_not() {
    let hears = |build: fn(&mut MapWriter) -> &mut MapWriter| {
        let mut game = Game::on(build);
        game.run(AWAY).run("spawn npc_grunt -20 0 0 targetname=victim angle=180");
        game.run("spawn npc_grunt 290 0 0 targetname=listener angle=0; wait 1; ent_fire victim Kill; wait 1");
        game.status("listener").state != "idle"
    };
    assert!(hears(doorway));
    assert!(!hears(|map| {
        doorway(map).entity("func_door", &[("targetname", "door")]).block(
            [124, -40, 0],
            [132, 40, 96],
            "door",
        )
    }));
}

#[test]
fn a_grunt_takes_no_cover_beside_a_barrel() {
    let takes_cover = |barrel: &str| {
        let mut game = Game::on(|map| map.block([300, -48, 0], [332, 48, 44], "wall"));
        game.run("god 1").run(barrel).run("spawn npc_grunt 440 100 0 targetname=g angle=180");
        let mut has_cover = false;
        game.watch(5.0, |game, _| has_cover |= game.status("g").cover.is_some());
        has_cover
    };
    assert!(takes_cover(""));
    assert!(!takes_cover("spawn prop_barrel 370 -70 0"));
}

#[test]
fn a_squad_stacks_up_at_a_doorway_and_goes_in_together_after_its_grenade() {
    for seed in 0..seeds() {
        let mut game = Game::on(doorway);
        game.reseed(seed).run("god 1; setpos 70 110 0");
        for y in [-150, -50, 50, 150] {
            game.run(&format!("spawn npc_grunt 480 {y} 0 targetname=g{y} squad=a angle=180"));
        }
        game.run("ent_fire g* UpdateEnemyMemory player");
        let (mut blast, mut entries) = (None, std::collections::BTreeMap::new());
        game.watch(15.0, |game, events| {
            let now = game.world().ticks();
            if events.iter().any(|event| matches!(event, Event::Explosion { .. })) {
                blast.get_or_insert(now);
            }
            for npc in
                game.world().actors().filter(|npc| !npc.is_player() && to_map(npc.feet).x < 128.0)
            {
                entries.entry(npc.id).or_insert(now);
            }
        });
        let blast = blast.expect("no grenade went off");
        assert!(
            entries.len() == 4 && entries.values().all(|tick| (blast..blast + 180).contains(tick)),
            "{blast}: {entries:?}"
        );
        game.run("expect events bark * stack > 0; expect events damage g* == 0");
    }
}

#[test]
fn companions_leave_the_unaware_alone_until_the_player_fires_or_orders_it() {
    for signal in ["order attack", "+attack; -attack"] {
        let mut game = range();
        game.run("spawn npc_companion -48 64 0 targetname=ally; spawn npc_grunt 560 0 0 targetname=guard angle=0");
        game.run("expect within 3 threat ally == guard; expect for 5 events shot ally == 0");
        game.run("setang -80 180").run(signal).run("expect within 4 events shot ally > 0");
    }
}
