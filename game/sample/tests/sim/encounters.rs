use engine_core::map::MapWriter;

use crate::visibility::is_in_sight;
use crate::{Game, floor, seeds};

/// The encounter `e`, and whatever `build` adds. The files are gone once it has loaded.
fn stage(
    encounter: &str,
    rules: &str,
    build: impl FnOnce(&mut MapWriter) -> &mut MapWriter,
) -> Game {
    let map = floor(&[("rules", "rules.ron")], |map| {
        build(map).entity("encounter_trigger", &[("targetname", "e"), ("encounter", "e.ron")])
    });
    let mut game = Game::with_files(&[
        ("test.map", map.as_bytes()),
        ("e.ron", encounter.as_bytes()),
        ("rules.ron", rules.as_bytes()),
    ]);
    game.run("god 1");
    game
}

fn point<'a>(map: &'a mut MapWriter, origin: &str, tag: &str) -> &'a mut MapWriter {
    map.entity("encounter_spawn", &[("origin", origin), ("tag", tag)])
}

fn wave(entry: &str) -> String {
    format!("(waves: [(entries: [(class: \"npc_grunt\", at: \"p\", {entry})])])")
}

/// Four walls, 128 by 128 inside, with no way out.
fn pen(map: &mut MapWriter, height: i32) -> &mut MapWriter {
    map.block([284, -80, 0], [300, 80, height], "wall")
        .block([428, -80, 0], [444, 80, height], "wall")
        .block([300, -80, 0], [428, -64, height], "wall")
        .block([300, 64, 0], [428, 80, height], "wall")
}

#[test]
fn a_wave_ends_when_its_last_enemy_is_trapped_has_fallen_or_is_removed() {
    let penned = stage(&wave(""), "()", |map| point(pen(map, 128), "364 0 8", "p"));
    // The player is on a plateau, with a pit in it that can be looked down into.
    let in_a_pit = stage(&wave(""), "()", |map| {
        pen(map, 256)
            .block([-512, -512, 0], [284, 512, 256], "floor")
            .entity("info_player_start", &[("origin", "0 0 280")]);
        point(map, "364 0 8", "p")
    });
    let asleep = stage(&wave("keys: (sleepstate: 3)"), "()", |map| point(map, "364 0 8", "p"));
    let fallen = stage(&wave(""), "()", |map| point(map, "900 0 8", "p"));
    let open = stage(&wave(""), "()", |map| point(map, "364 0 8", "p"));
    let unarmed = stage(&wave("orders: Hold, keys: (weapon: \"none\")"), "()", |map| {
        point(map.block([400, -32, 0], [464, 32, 256], "wall"), "420 0 264", "p")
    });
    let turned = stage(&wave(""), "()", |map| point(map, "364 0 8", "p"));
    for (mut game, then) in [
        (unarmed, ""),
        (turned, "ent_fire npc_grunt SetFaction rebels"),
        (penned, ""),
        (in_a_pit, ""),
        (asleep, ""),
        (fallen, ""),
        (open, "ent_fire npc_grunt Remove"),
    ] {
        for seed in 0..seeds() {
            game.reseed(seed).run("ent_fire e Start; expect within 1 alive npc_grunt == 1; expect for 0.5 events output e OnWaveEnd == 0");
            game.run(&format!("{then}; expect within 29 events output e OnComplete == 1"));
        }
    }
}

#[test]
fn a_sniper_on_a_perch_keeps_its_wave_open_even_while_the_player_hides() {
    let mut game = stage(&wave("orders: Hold, keys: {\"weapon\": \"rifle\"}"), "()", |map| {
        point(
            map.block([400, -32, 0], [464, 32, 256], "wall").block(
                [-300, -100, 0],
                [-284, 100, 256],
                "wall",
            ),
            "420 0 264",
            "p",
        )
    });
    for (seed, place) in (0..seeds()).flat_map(|seed| [(seed, "0 0 0"), (seed, "-330 0 0")]) {
        game.reseed(seed).run(&format!(
            "setpos {place}; ent_fire e Start; expect for 65 events output e OnWaveEnd == 0"
        ));
        game.run("expect z grunt_1 > 250; ent_fire grunt_1 Kill; expect within 0.1 events output e OnComplete == 1");
    }
}

#[test]
fn spawns_keep_out_of_sight_if_any_point_is_and_never_overlap() {
    let mut game = stage(&wave("count: 12"), "()", |map| {
        map.block([200, 100, 0], [216, 260, 128], "wall");
        point(
            point(point(map, "280 240 8", "p.hidden"), "280 -200 8", "p.open"),
            "-280 0 8",
            "p.behind",
        )
    });
    // From the second place, every point is in sight.
    for (seed, (place, must_hide)) in
        (0..seeds()).flat_map(|it| [(it, ("0 0 0", true)), (it, ("420 -20 0", false))])
    {
        game.reseed(seed).run(&format!("setpos {place}; ent_fire e Start"));
        let mut spawned = 0;
        for _ in 0..600 {
            for event in game.session.tick().unwrap() {
                let (game_sim::Event::Spawn { who }, world) = (event, game.world()) else {
                    continue;
                };
                let Some(npc) = world.actor(who).filter(|it| !it.is_player()) else { continue };
                spawned += 1;
                assert!(
                    !must_hide || !is_in_sight(world, game.actor("player").eye(), npc),
                    "seed {seed}"
                );
                assert!(
                    world.actors().all(|it| it.id == who || it.feet.distance(npc.feet) > 0.8),
                    "seed {seed}"
                );
            }
        }
        assert_eq!(spawned, 12);
    }
}

#[test]
fn each_wave_is_a_squad_unless_it_says() {
    let file = r#"(completion: After(0.5), waves: [
        (entries: [(class: "npc_grunt", count: 7, at: "p"), (class: "npc_brawler", at: "p"), (class: "npc_basic", at: "p", squad: "own")]),
        (entries: [(class: "monster_ogre", count: 2, at: "P", keys: (max_hp: 5))])])"#;
    let mut game = stage(file, "()", |map| point(map, "300 0 8", "p"));
    game.run("ent_fire e Start; wait 1; expect hp grunt_9 == 5");
    let ai = game.world().ai();
    let size = |it: &game_sim::Actor| Some(ai.squad(ai.status(it.id)?.squad?)?.living_count());
    assert_eq!(
        game.world().actors().filter_map(size).collect::<Vec<_>>(),
        [8, 8, 8, 8, 8, 8, 8, 8, 1, 2, 2]
    );
}

#[test]
fn a_running_wave_is_awake_in_an_inactive_zone_and_a_volume_starts_it() {
    let mut game = stage(&wave("orders: Hold"), "()", |map| {
        point(map.block([200, -512, 0], [216, 400, 128], "wall"), "400 0 8", "p")
            .entity("ai_zone", &[("targetname", "far")])
            .block([216, -512, 0], [512, 512, 128], "trigger")
            .entity("encounter_trigger", &[("encounter", "e")])
            .block([-200, -64, 0], [-100, 64, 64], "trigger")
    });
    game.run("spawn npc_basic 400 100 0; expect for 1 alive npc_grunt == 0; +duck; setpos -150 0 0; wait 0.1");
    game.run("expect awake npc_basic == 0; expect for 25 awake npc_grunt == 1");
}

#[test]
fn a_maps_rules_limit_the_living_and_send_reinforcements_on_the_alarm() {
    let rules = r#"(max_alive: 3, reinforcements: (delay: 1.0, times: 1, entries: [(class: "npc_brawler", at: "p")]))"#;
    let mut game = stage(&wave("count: 4"), rules, |map| point(map, "400 0 8", "p"));
    game.run("spawn npc_companion -50 0 0; ent_fire npc_companion SetCanFire 0; spawn npc_basic 400 300 0; ent_fire e Start; wait 0.1");
    game.run("expect for 5 alive npc_grunt == 2; expect events message alarm == 1; expect alive npc_brawler == 0");
    game.run("ent_fire npc_grunt Kill; wait 0.1; expect alive npc_grunt == 2; expect events output e OnComplete == 0");
    game.run("ent_fire npc_grunt Kill; expect within 1 alive npc_brawler == 1; expect within 0.1 events output e OnComplete == 1");
    game.run("ent_fire npc_b* Kill; wait 2; spawn npc_basic 300 0 0 angle=180; expect within 4 events message alarm == 2");
    game.run("expect for 2 alive npc_brawler == 0");
}

#[test]
fn the_manuals_files_load_and_play() {
    let page = Game::new(0).session.content().folder.root().join("docs/encounters.md");
    let page = std::fs::read_to_string(page).unwrap();
    let blocks: Vec<&str> =
        page.split("```ron").skip(1).filter_map(|it| it.split("```").next()).collect();
    let mut game = stage(blocks[0], blocks[1], |map| {
        point(point(map, "400 0 8", "yard.scaffold"), "400 300 8", "gate")
            .entity("path_corner", &[("targetname", "yard_loop")])
    });
    assert_eq!(game.run("ent_fire e Start; expect within 1.1 alive npc_grunt == 5; expect within 9 alive npc_grunt == 7").output, [""; 0]);
}

#[test]
fn a_mistake_in_an_encounter_has_its_line_and_the_rest_still_plays() {
    let file = r#"(waves: [(entries: [
        (class: "npc_grnut", at: "p"),
        (class: "npc_grunt", at: "q"),
        (class: "npc_grunt", at: "p", keys: {"max_pp": 3}),
        (class: "npc_grunt", at: "p", keys: {"weapon": "bow"}),
        (class: "npc_grunt", at: "p", orders: Assault("pp")),
        (class: "light", at: "p"),
        (class: "npc_basic", at: "p")])],
      patrols: [(class: "npc_grunt", at: "p", route: "loop")])"#;
    let mut game = stage(file, "(music: (\ncombat: \"drumz\"))", |map| point(map, "400 0 8", "p"));
    assert_eq!(
        game.warnings(),
        [
            "rules.ron:2: unknown sound \"drumz\"; did you mean drums?",
            "e.ron:2: unknown class \"npc_grnut\"; did you mean npc_grunt?",
            "e.ron:3: unknown tag \"q\"; the choices are p",
            "e.ron:4: unknown key \"max_pp\"; did you mean max_hp?",
            "e.ron:5: weapon of npc_grunt: unknown weapon \"bow\"; the choices are launcher, pistol, rifle, shotgun, smg",
            "e.ron:6: unknown tag \"pp\"; the choices are p",
            "e.ron:7: light is not an NPC",
            "e.ron:9: unknown route \"loop\"; there are none",
        ]
    );
    game.run("ent_fire e Start; wait 0.1; expect alive npc_* == 1");

    for (file, cause) in [
        ("(\nwaves: [(delay: -1, entries: [])])", "e.ron:2: this must be"),
        ("(\n\nwave: [])", "e.ron:3: unknown field"),
        ("", "e.ron:1: "),
    ] {
        let mut game = stage(file, "()", |map| map);
        assert!(
            matches!(game.warnings()[..], [only] if only.starts_with(cause)),
            "{:?}",
            game.output
        );
        game.run("ent_fire e Start; expect for 0.5 events output == 0");
    }
}

#[test]
fn a_save_between_waves_or_in_one_changes_nothing_and_outlives_the_encounters_file() {
    let file = r#"(trigger_delay: 0.5, completion: After(2.0), waves: [
        (entries: [(class: "npc_grunt", count: 2, at: "p")]), (delay: 2.0, entries: [(class: "npc_brawler", count: 3, at: "p")])])"#;
    let mut game = stage(file, "(max_alive: 4)", |map| point(map, "400 0 8", "p"));
    for seconds in [0.2, 1.0, 3.0, 5.0] {
        let unbroken =
            game.run(&format!("restart; ent_fire e Start; wait {seconds}; save a")).hashes(400);
        assert_eq!(game.run("map range; load a").hashes(400), unbroken, "after {seconds} s");
    }
    game.run("restart; ent_fire e Start; expect within 1 alive npc_grunt == 2");
}

#[test]
fn a_trapped_hunter_raises_no_alarm_and_lets_the_combat_end() {
    let mut game = stage(&wave(""), "()", |map| point(pen(map, 128), "364 0 8", "p"));
    game.run("ent_fire e Start; expect within 40 events message combat.ended == 1; expect for 20 state grunt_1 == idle");
    game.run("expect events message alarm == 0");
}

#[test]
fn a_wave_is_not_kept_out_for_ever_by_the_limit_and_does_not_spill_into_sight() {
    let mut game =
        stage(&wave("count: 2"), "(max_alive: 1)", |map| point(pen(map, 128), "-300 0 8", "p"));
    game.run("spawn npc_basic 364 0 0; ent_fire e Start; expect for 9 alive npc_grunt == 0; expect within 2 alive npc_grunt == 1");
    game.run("expect for 15 alive npc_grunt == 1");

    // There is room for a few in and around the closet, which is open to the north.
    let mut game =
        stage(&wave("count: 30, orders: Hold, keys: (run_speed: 0, walk_speed: 0)"), "()", |map| {
            map.block([280, -512, 0], [296, 20, 128], "wall")
                .block([296, -512, 0], [512, -20, 128], "wall")
                .block([336, -20, 0], [512, 20, 128], "wall");
            point(point(map, "316 -4 8", "p.closet"), "0 300 8", "p.open")
        });
    game.run("setpos 0 -100 0; ent_fire e Start; wait 0.1");
    let hidden = game.world().actors().count() - 1;
    game.run(&format!("expect alive npc_grunt < 30; expect for 25 alive npc_grunt == {hidden}; ent_fire npc_grunt Kill; expect within 1 alive npc_grunt > 0"));
}

#[test]
fn an_entrys_outputs_and_name_count_as_the_maps_own() {
    let keys =
        "keys: {\"targetname\": \"boss\",\n\"OnDeath\": \"wall*,Kill;gate,Open;ghost,Wake\"}";
    let mut game = stage(&wave(keys), "()", |map| {
        map.entity("scripted_sequence", &[("targetname", "s"), ("npc", "boss")])
            .entity("func_wall", &[("targetname", "wall_1")])
            .block([-200, -64, 0], [-100, 64, 64], "wall")
            .entity("func_door", &[("targetname", "gate")])
            .block([-40, 40, 0], [40, 48, 64], "door");
        point(map, "400 0 8", "p")
    });
    assert!(
        matches!(game.warnings()[..], [only] if only.starts_with("e.ron:2: OnDeath: unknown name \"ghost\""))
    );
    game.run("setpos -150 0 65; wait 0.1; setpos 0 0 0; ent_fire e Start; expect for 1 moved gate == 0; setpos -150 0 65; ent_fire boss Kill");
    game.run("expect within 1 z player < 1; expect moved gate > 0");
}
