//! Inputs and outputs in a map's file.

use engine_core::map::MapWriter;

use crate::{Game, floor, folder_with};

#[test]
fn a_mistake_in_a_maps_logic_is_reported_with_its_line_and_the_rest_still_works() {
    let map = floor(&[("ai_sleep", "7"), ("rules", "none")], |map| {
        map.entity(
            "logic_relay",
            &[
                ("targetname", "r"),
                (
                    "OnTrigger",
                    "gaurd,Wake;guard,Waek;guard,Open;guard;guard,SetFaction,rebel;guard,Kill",
                ),
                ("OnTriger", "guard,Kill"),
            ],
        )
        .entity(
            "npc_grunt",
            &[
                ("targetname", "guard"),
                ("target", "nowhere"),
                ("wakeradus", "9"),
                ("OnDeath", "r,SetCanMove"),
            ],
        )
        .entity("npc_grunt", &[("sleepstate", "6")])
        .entity("path_corner", &[("targetname", "a"), ("target", "b")])
        .entity("scripted_sequence", &[("npc", "guard"), ("targetname", "s"), ("clip", "flinsh")])
        .entity("encounter_trigger", &[("encounter", "gone")])
        .entity("encounter_spawn", &[("origin", "9000 0 0"), ("tag", "t")])
        .entity("ai_zone", &[("targetname", "yard"), ("adjacent", "yard yerd")])
        .block([0, 0, 0], [64, 64, 64], "trigger")
        .entity("trigger_teleport", &[("target", "void")])
        .block([100, 0, 0], [164, 64, 64], "trigger")
    });
    let mut game = Game::on_text(map.as_bytes());
    let mistakes = [
        ("\"ai_sleep\"", "expected from 0 to 2"),
        ("\"rules\"", "none.ron: cannot read"),
        ("gaurd", "unknown name \"gaurd\"; did you mean guard?"),
        ("Waek", "unknown input \"Waek\"; did you mean Wake?"),
        ("guard,Open", "\"guard\" has no input Open"),
        (";guard;", "expected name,Input"),
        ("rebel", "did you mean rebels?"),
        ("wakeradus", "did you mean wakeradius?"),
        ("9000 0 0", "no ground here"),
        ("OnTriger", "has no output \"ontriger\"; it has: OnTrigger"),
        ("nowhere", "target: unknown name \"nowhere\""),
        ("r,SetCanMove", "usage: SetCanMove 0|1"),
        ("sleepstate", "expected from 0 to 5"),
        ("\"target\" \"b\"", "unknown path_corner \"b\""),
        ("flinsh", "did you mean flinch?"),
        ("gone", "gone.ron: cannot read"),
        ("yerd", "unknown zone \"yerd\"; did you mean yard?"),
        ("void", "unknown destination \"void\""),
    ];
    for (written, cause) in mistakes {
        let place =
            format!("test.map:{}: ", map.lines().position(|it| it.contains(written)).unwrap() + 1);
        assert!(
            game.warnings().iter().any(|it| it.starts_with(&place) && it.contains(cause)),
            "{place}{cause} in {:#?}",
            game.warnings()
        );
    }
    assert_eq!(game.warnings().len(), mistakes.len(), "{:#?}", game.warnings());
    game.run("ent_fire r Trigger; expect within 0.05 state guard == dead");
}

#[test]
fn the_activator_is_passed_along_a_chain_and_a_class_is_a_name() {
    Game::on(|map| {
        map.entity("trigger_once", &[("target", "relay"), ("delay", "1")])
            .block([-32, -32, 0], [32, 32, 64], "trigger")
            .entity(
                "logic_relay",
                &[("targetname", "relay"), ("ontrigger", "NPC_GRUNT,updateenemymemory,!activator")],
            )
            .entity("npc_grunt", &[("origin", "400 0 24"), ("targetname", "g")])
    })
    .run("expect for 0.9 threat g == none; expect within 0.2 threat g == player");
}

#[test]
fn each_difficulty_leaves_out_its_own_entities_and_a_save_keeps_it() {
    let mut game = Game::on(|map| {
        for (name, flags) in [("easy", "1536"), ("normal", "1280"), ("hard", "768")] {
            map.entity(
                "npc_grunt",
                &[("targetname", name), ("spawnflags", flags), ("origin", "400 0 24")],
            );
        }
        map
    });
    for (number, name) in ["easy", "normal", "hard"].into_iter().enumerate() {
        game.run(&format!("difficulty {number}; restart; expect alive npc_* == 1; expect alive {name} == 1; save {name}"));
    }
    game.run("load easy; expect alive easy == 1; restart; expect alive hard == 1");
}

#[test]
fn a_maps_ai_sleep_holds_until_the_variable_is_set() {
    let mut game = Game::on_text(floor(&[("ai_sleep", "2")], |map| map).as_bytes());
    game.run("expect cvar ai_sleep == 2; save a; map range; expect cvar ai_sleep == 1");
    game.run("load a; expect cvar ai_sleep == 2; ai_sleep 0; restart; expect cvar ai_sleep == 0");
}

#[test]
fn a_level_change_goes_to_the_map_beside_it_and_a_missing_one_changes_nothing() {
    let exit = |next: &'static str| {
        move |map: &mut MapWriter| {
            map.entity("trigger_changelevel", &[("map", next)]).block(
                [100, -64, 0],
                [164, 64, 64],
                "trigger",
            );
        }
    };
    let first = floor(&[], |map| {
        exit("second")(map);
        map.entity(
            "npc_companion",
            &[("targetname", "ally"), ("origin", "-400 0 24"), ("max_hp", "50")],
        )
    });
    let second = floor(&[], |map| {
        exit("third")(map);
        map.entity("npc_companion", &[("targetname", "ally"), ("origin", "400 400 24")])
    });
    let (folder, mut game) = (
        folder_with(&[("first.map", first.as_bytes()), ("second.map", second.as_bytes())]),
        Game::new(0),
    );
    game.session.load_map("first", folder.path()).unwrap();
    game.run("spawn item_key 0 0 0; give rifle; wait 0.1; setpos 130 0 0; wait 0.1; expect x player == 0; expect weapon player == rifle");
    game.run("expect alive npc_* == 1; expect hp ally == 50; expect distance ally player < 100");
    assert!(game.actor("player").inventory.keys.is_empty());
    game.run("setpos 130 0 0; wait 0.1; expect x player == 130; expect events message level.completed == 1");
    assert!(
        matches!(game.warnings()[..], [at_load] if at_load.contains("there is no map \"third\"")),
        "{:?}",
        game.output
    );
    assert!(game.world().score().finished.is_some());
}

#[test]
fn a_checkpoint_saves_once() {
    let mut game = Game::on(|map| {
        map.entity("game_checkpoint", &[]).block([100, -64, 0], [164, 64, 64], "trigger")
    });
    assert!(game.run("wait 0.1").try_run("load checkpoint").is_err());
    game.run("setpos 130 0 0; wait 0.1; setpos 150 0 0; wait 0.1; load checkpoint; expect x player == 130");
}

#[test]
fn a_targeted_teleporter_lets_an_ambush_out_of_its_closet_only_when_it_is_triggered() {
    Game::on(|map| {
        map.entity("npc_grunt", &[("origin", "400 400 24"), ("targetname", "a"), ("sleepstate", "3")])
            .entity("npc_grunt", &[("origin", "440 400 24"), ("targetname", "b")])
            .entity("trigger_teleport", &[("targetname", "t"), ("target", "here")]).block([350, 350, 0], [500, 450, 64], "trigger")
            .entity("info_teleport_destination", &[("targetname", "here"), ("origin", "-300 0 24"), ("angle", "180")])
            .entity("logic_relay", &[("targetname", "r"), ("target", "t"), ("OnTrigger", "a,Wake,,0.1")])
    })
    .run("expect for 1 x b == 440; ent_fire r Trigger; wait 0.5; expect for 3 x a < -200; expect x b < -200; expect distance a b > 25");
}

#[test]
fn slime_hurts_slowly_and_npcs_walk_round_it() {
    let mut game = Game::on(|map| map.block([100, -200, 0], [200, 200, 8], "*slime1"));
    game.run("spawn npc_grunt 300 0 0 targetname=g faction=bystanders; ent_fire g MoveTo 40 0 0; expect within 8 x g < 50; expect hp g == 48");
    game.run("setpos 150 0 0; wait 2; expect hp player == 80; god 1; expect for 1 hp player == 80");
}

#[test]
fn a_weapon_is_picked_up_once_and_then_only_for_its_rounds() {
    let mut game = Game::on(|map| map);
    game.run("spawn weapon_rifle 0 0 0; spawn weapon_supershotgun 200 0 0; spawn item_grenades 0 0 0 amount=9; wait 0.1");
    game.run("expect weapon player == rifle; expect grenades player == 6; spawn weapon_rifle 0 0 0 targetname=spare");
    game.run("expect for 1 events output spare == 0; +attack; -attack; wait 0.1; +reload; -reload; expect within 4 events output spare == 1");
}

#[test]
fn one_barrel_sets_off_the_next_and_each_blocks_sight_until_it_goes() {
    let mut game =
        Game::on(|map| map.entity("prop_barrel", &[("origin", "300 0 0"), ("targetname", "a")]));
    game.run("spawn prop_barrel 300 90 0 targetname=b; spawn prop_barrel 300 400 0 targetname=c");
    let is_clear = |game: &Game| {
        game.world().scene().is_clear(
            glam::vec3(0.0, 0.5, 0.0),
            glam::vec3(0.0, 0.5, 15.0),
            engine_core::physics::Probe::Sight,
        )
    };
    assert!(!is_clear(game.run("save a; load a")));
    game.run("setang 6 0; +attack; expect within 1 events output b OnExplode == 1; -attack; wait 1; expect events explosion player == 2");
    assert!(is_clear(&game));
}

#[test]
fn a_trigger_with_health_fires_for_a_shot_and_not_for_a_touch() {
    let mut game = Game::on(|map| {
        map.entity("trigger_multiple", &[("targetname", "t"), ("health", "1")]).block(
            [100, -32, 0],
            [108, 32, 96],
            "trigger",
        )
    });
    game.run("setpos 104 0 0; wait 0.1; setpos 0 0 0; setang 0 90; +attack; -attack; expect for 0.5 events output t == 0");
    game.run("setang 0 0; +attack; -attack; expect within 0.05 events output t == 1");
}

#[test]
fn the_pellets_of_one_shot_fire_a_trigger_once() {
    let mut game = Game::on(|map| {
        map.entity("trigger_multiple", &[("targetname", "t"), ("health", "1"), ("wait", "0.001")])
            .block([100, -32, 0], [108, 32, 96], "trigger")
    });
    game.run("give shotgun; wait 1; +attack; -attack; wait 1; expect events output t == 1");
    game.run("+attack; -attack; wait 0.1; expect events output t == 2");
}

#[test]
fn a_script_waits_for_a_door_and_is_played_in_place_by_one_that_cannot_get_there() {
    let mut game = Game::on(|map| {
        map.block([128, -512, 0], [144, -32, 128], "wall")
            .block([128, 32, 0], [144, 512, 128], "wall")
            .entity("func_door", &[("targetname", "d"), ("angle", "-1"), ("locked", "1")])
            .block([132, -32, 0], [140, 32, 128], "door")
            .entity(
                "npc_grunt",
                &[("targetname", "g"), ("origin", "170 0 24"), ("faction", "bystanders")],
            )
            .entity("scripted_sequence", &[("targetname", "s"), ("npc", "g"), ("origin", "60 0 8")])
    });
    game.run("ent_fire s Start; wait 1; ent_fire d Open; expect within 6 events output s OnEnd == 1; expect x g < 70");
    game.run("restart; ent_fire g SetCanMove 0; ent_fire s Start; expect within 1 events output s OnEnd == 1");
    assert_eq!(game.warnings(), [""; 0]);
    game.run("restart; ent_fire s Start; expect within 5 events output s OnEnd == 1");
    assert!(game.output.concat().contains("g: cannot get to its script's mark"));
}

#[test]
fn every_class_patrols_and_every_class_stands_still_while_it_waits_for_a_script() {
    let mut game = Game::on(|map| {
        map.entity("path_corner", &[("targetname", "a"), ("target", "b"), ("origin", "400 -100 8")])
            .entity("path_corner", &[("targetname", "b"), ("target", "a"), ("origin", "400 100 8")])
    });
    for class in ["npc_grunt", "npc_basic", "npc_brawler", "npc_companion"] {
        game.run(&format!("restart; spawn {class} 400 0 0 faction=rebels target=a; expect within 12 events output a == 2; expect events state == 0"));
        game.run(&format!("restart; spawn {class} 400 0 0 targetname=n wait_for_script=1; ent_fire n UpdateEnemyMemory player"));
        game.run("expect for 4 x n == 400; expect events state == 0");
    }
}

#[test]
fn companions_that_share_a_name_all_arrive() {
    let mut game = Game::new(0);
    game.run("map range; spawn npc_companion 60 0 0 targetname=ally wander=0; spawn npc_companion 60 60 0 targetname=ally squad=mine");
    game.run("spawn trigger_changelevel map=arena; ent_fire trigger_changelevel Trigger; wait 0.1; expect x player == -832; expect alive ally == 2");
}
