use std::io::{Read, Write};
use std::path::PathBuf;

use flate2::read::GzDecoder;
use flate2::write::GzEncoder;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::{Game, sample};

/// Doors, pickups, every class of NPC, every weapon, and grenades in the air.
const BRAWL: &str = "map arena; god 1; give shotgun; give pistol
    spawn npc_brawler 100 0 0 angle=180; spawn npc_basic 300 100 0 faction=rogues weapon=rifle
    spawn npc_grunt 0 -200 0 weapon=shotgun; spawn light 0 0 64; walkto 1100 0 0; +grenade; -grenade";

fn file(game: &Game, name: &str) -> PathBuf {
    game.session.user_dir().unwrap().join("saves").join(format!("{name}.sav"))
}

/// A new game with another seed, which has never loaded a map, and a copy of the save `a`.
fn elsewhere(game: &Game) -> Game {
    let other = Game::new(99);
    let bytes = std::fs::read(file(game, "a")).unwrap();
    engine_core::files::create(&file(&other, "a")).unwrap().write_all(&bytes).unwrap();
    other
}

pub fn edit(game: &Game, change: impl FnOnce(String) -> String) {
    let mut text = String::new();
    GzDecoder::new(&std::fs::read(file(game, "a")).unwrap()[..]).read_to_string(&mut text).unwrap();
    let mut packer =
        GzEncoder::new(std::fs::File::create(file(game, "b")).unwrap(), Default::default());
    let changed = change(text.clone());
    assert_ne!(changed, text);
    packer.write_all(changed.as_bytes()).unwrap();
}

#[test]
fn after_a_load_in_mid_fight_the_next_600_hashes_are_those_of_the_unbroken_run() {
    for seed in 0..crate::seeds() {
        let start = format!("{BRAWL}; wait {}; +grenade; -grenade; wait 0.5", 4 + seed % 5);
        let unbroken = Game::new(seed).run(&start).hashes(600);
        let mut game = Game::new(seed);
        game.run(&start).run("expect events shot > 5; save a");
        assert_eq!(game.hashes(600), unbroken, "saving changes nothing");
        assert_eq!(game.run("load a").hashes(600), unbroken, "seed {seed}");
        assert_eq!(elsewhere(&game).run("load a").hashes(600), unbroken, "seed {seed}");
    }
}

#[test]
fn the_same_holds_for_each_class_alone_on_both_sides() {
    let mut game = Game::new(0);
    let classes: Vec<_> =
        game.session.content().npcs.archetypes().map(|it| format!("npc_{}", it.name)).collect();
    game.run("map range; god 1");
    for (class, seed) in
        classes.iter().flat_map(|it| (0..crate::seeds()).map(move |seed| (it, seed)))
    {
        game.reseed(seed);
        for (side, x, angle) in [("grunts", 400, 180), ("grunts", 340, 180), ("rebels", 100, 0)] {
            game.run(&format!(
                "spawn {class} {x} {} 0 faction={side} angle={angle} max_hp=300",
                x / 2
            ));
        }
        let begun = match class.as_str() {
            "npc_civilian" => "message alarm",
            "npc_searchlight" => "state",
            _ => "damage",
        };
        let unbroken = game
            .run(&format!("expect within 20 events {begun} > 0; wait {}; save a", seed % 3))
            .hashes(600);
        assert_eq!(game.run("load a").hashes(600), unbroken, "{class}, seed {seed}");
    }
}

#[test]
fn the_same_holds_among_sleepers_patrols_scripts_and_machines() {
    let mut game = Game::new(0);
    game.run("map sandbox; god 1; ent_fire func_button Trigger; ent_fire pupil Wake");
    for column in 0..10 {
        let side = if column % 2 == 0 { 1 } else { -1 };
        game.run(&format!(
            "setpos {0} 0 0; walkto {1} {2} 0; +attack; -attack; wait 0.37; save a",
            768 * column + 100,
            768 * column + 680,
            330 * side
        ));
        let unbroken = game.hashes(240);
        assert_eq!(game.run("load a").hashes(240), unbroken, "column {column}");
    }
}

#[test]
#[ignore = "needs SIGHTLINE_SAMPLES"]
fn a_save_of_someone_elses_level_outlives_the_maps_file() {
    for name in ["id_e1m1.map", "lq_e0m1.map"] {
        let mut game = Game::on_text(&sample(name));
        game.run("god 1; ent_fire npc_grunt UpdateEnemyMemory player; +forward; wait 4; -forward; save a");
        assert_eq!(elsewhere(&game).run("load a").hashes(600), game.hashes(600), "{name}");
    }
}

#[test]
fn a_save_carries_its_rules_its_counts_its_lamps_and_its_locked_doors() {
    let mut game = Game::on(|map| {
        map.block([64, -512, 0], [80, -32, 128], "wall")
            .block([64, 32, 0], [80, 512, 128], "wall")
            .entity("func_door", &[("targetname", "d"), ("angle", "-1")])
            .block([64, -32, 0], [80, 32, 128], "door")
            .entity("trigger_once", &[("target", "d")])
            .block([-500, 0, 0], [-400, 64, 64], "trigger")
    });
    game.run("ai_notarget 1; spawn light 0 0 64; setang 10 20; +attack; -attack; wait 0.5; save a");
    let mut other = elsewhere(&game);
    other.run("load A; expect cvar ai_notarget == 1; expect events shot player == 1");
    assert_eq!(
        (other.session.view(), other.world().lighting()),
        (game.session.view(), game.world().lighting())
    );
    assert!(other.try_run("walkto 200 0 0").is_err());
    other.run("restart; expect rounds player == 30");
}

#[test]
fn a_key_that_was_tapped_in_one_game_does_nothing_in_the_next() {
    for change in ["load a", "restart"] {
        Game::new(0).run(&format!(
            "map range; save a; +grenade; -grenade; {change}; expect for 1 grenades player == 3"
        ));
    }
}

#[test]
fn an_npc_whose_state_is_gone_restarts_with_a_warning() {
    let mut game = Game::new(0);
    game.run("map range; spawn npc_grunt 300 0 0 targetname=g angle=180; expect within 3 state g == combat; save a");
    edit(&game, |text| text.replace("state:\"combat\"", "state:\"duel\""));
    game.run("load b; expect state g == idle; expect within 1 state g == combat");
    assert!(
        game.output[1].contains("b.sav: g: restarted: unknown state \"duel\""),
        "{:?}",
        game.output
    );
}

#[test]
fn a_bad_save_or_name_is_refused_and_the_game_goes_on() {
    let mut game = Game::new(0);
    game.run("map arena; wait 1; save a; save \"my game.2\"; wait 1");
    let (hash, good) = (game.world().hash(), std::fs::read(file(&game, "a")).unwrap());
    let mut flipped = good.clone();
    flipped[good.len() / 2] ^= 4;
    let refuses = |game: &mut Game, command: &str, cause: &str| {
        let failure = game.try_run(command).unwrap_err();
        assert!(failure.exit_status() == 2 && failure.to_string().contains(cause), "{failure}");
        assert_eq!(game.world().hash(), hash);
    };
    for bytes in [&good[..good.len() - 3], &flipped, b"", b"hello"] {
        std::fs::write(file(&game, "b"), bytes).unwrap();
        refuses(&mut game, "load b", "b.sav: damaged, or not a save");
    }
    for (old, new, cause) in [
        ("format 1", "format 2", "from a later version"),
        ("name:\"smg\"", "name:\"smh\"", "unknown weapon \"smh\""),
        ("part:Some(1)", "part:Some(99)", "not those of its map"),
        ("(player:", "(gamer:", "it has no player"),
        ("radius:0.4", "radius:NaN", "makes no sense"),
        ("radius:0.4", "radius:1e19", "makes no sense"),
        ("class:\"func_door\"", "class:\"func_gate\"", "cannot restore a func_gate"),
    ] {
        edit(&game, |text| text.replace(old, new));
        refuses(&mut game, "load b", cause);
    }
    refuses(&mut game, "load \"my game.3\"", "did you mean my game.2?");
    for name in ["../a", "/a", "a\\b", "..", "\"\"", "c:a"] {
        refuses(&mut game, &format!("save {name}"), "is not up to 100 letters");
    }
    std::fs::create_dir(file(&game, "taken")).unwrap();
    refuses(&mut game, "save taken", "taken.sav: cannot write");
    assert_eq!(
        file(&game, "a").parent().unwrap().read_dir().unwrap().count(),
        4,
        "no draft is left"
    );
}

/// Every later version must open this file as it is.
#[test]
fn a_save_of_format_1_opens_whole() {
    let mut game = Game::new(0);
    engine_core::files::create(&file(&game, "a"))
        .unwrap()
        .write_all(include_bytes!("format_1.sav"))
        .unwrap();
    game.run("load a; expect weapon player == shotgun; expect grenades player == 2; expect state dead == dead");
    game.run("expect state g == combat; expect state b == combat; expect threat g == player");
    assert_eq!((game.world().grenades().len(), game.world().props().count()), (1, 2));
    // Its tree has been patched since, and so begins again.
    game.run("step");
    assert!(!game.world().ai().active_path(game.actor("b").id).is_empty());
    game.run("expect within 3 events explosion == 1; expect within 9 events melee b > 0");
    game.run("expect awake sleeper == 0; ent_fire sleeper Wake; expect within 2 alive a == 1");
    assert_eq!(game.output, [""; 0]);
}

const MOVES: [&str; 14] = [
    "+attack; wait 0.3; -attack",
    "+melee; -melee",
    "+grenade; -grenade",
    "+reload; -reload",
    "+jump; -jump",
    "invnext",
    "holster",
    "setang -10 77",
    "setpos 800 0 8",
    "ent_fire npc_* Signal bark_contact",
    "ent_fire npc_* UpdateEnemyMemory player",
    "ent_fire grunt_1 Kill",
    "ent_fire ally SetFaction rogues",
    "wait 1",
];

proptest! {
    #![proptest_config(Config { cases: 12, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn any_moment_survives_a_round_trip(
        seed: u64,
        moves in prop::collection::vec((prop::sample::select(&MOVES[..]), 1..20_u8), 0..16),
    ) {
        let mut game = Game::new(seed);
        game.run(BRAWL);
        for (commands, ticks) in moves {
            game.run(commands).hashes(ticks.into());
        }
        let mut other = elsewhere(game.run("wait 0.01; +melee; -melee; save a"));
        prop_assert_eq!(other.run("load a").world().hash(), game.world().hash());
        prop_assert_eq!(other.hashes(120), game.hashes(120));
    }
}
