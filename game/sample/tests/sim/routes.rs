//! What NPCs walk on, round and through.

use std::sync::Arc;

use engine_core::assets::GameFolder;
use engine_core::map::MapWriter;
use game_sim::Level;

use crate::{Game, floor, folder_with, registry, sample, seeds, words};

/// A ledge too high to drop from, with a thick lift against it.
fn ledge(map: &mut MapWriter) -> &mut MapWriter {
    map.block([192, -200, 0], [512, 200, 256], "wall")
        .entity("func_plat", &[("targetname", "lift")])
        .block([80, -56, 0], [192, 56, 256], "metal")
}

#[test]
fn npcs_ride_a_lift_up_and_call_it_to_ride_down() {
    let mut game = Game::on(ledge);
    for seed in 0..seeds() {
        game.reseed(seed).run("setpos -400 -400 0");
        for y in [-100, 0, 100] {
            game.run(&format!("spawn npc_grunt -100 {y} 0 faction=bystanders"));
        }
        for (goal, test) in [("400 0 256", "> 300"), ("-200 0 0", "< -100")] {
            game.run(&format!("ent_fire npc_grunt MoveTo {goal}"));
            for name in ["grunt_1", "grunt_2", "grunt_3"] {
                game.run(&format!("expect within 25 x {name} {test}"));
            }
        }
        let mut fell = false;
        game.run("ent_fire npc_grunt MoveTo 400 0 256; wait 20; ent_fire grunt_1 MoveTo 0 0 0");
        for _ in 0..900 {
            game.session.tick().unwrap();
            fell |= game.actor("grunt_1").velocity.y < -5.0;
        }
        assert!(!fell && game.actor("grunt_1").feet.y < 0.5, "seed {seed}");
    }
}

#[test]
fn a_companion_follows_by_the_lift_and_a_save_on_the_way_changes_nothing() {
    let mut game = Game::on(ledge);
    game.run("spawn npc_companion -300 0 0 targetname=ally; walkto 450 0 256; expect within 8 x player > 430; expect within 15 z ally > 100; save a");
    let unbroken = game.hashes(300);
    assert_eq!(game.run("load a").hashes(300), unbroken);
    game.run("expect distance ally player < 150");
}

#[test]
fn a_sleeper_on_a_lift_goes_with_it() {
    Game::on(ledge).run("spawn npc_grunt 136 0 20 targetname=g sleepstate=3; wait 0.1; ent_fire lift Trigger; expect within 3 z g > 250; expect awake g == 0");
}

#[test]
#[ignore = "needs SIGHTLINE_SAMPLES"]
fn npcs_ride_the_samples_lifts_both_ways() {
    let (mut rides, mut failures) = (0, Vec::new());
    for name in ["id_e1m1.map", "lq_e0m1.map", "lq_e2m4.map"] {
        let mut game = Game::on_text(&sample(name));
        for ride in game.world().level().nav_mesh().unwrap().rides().to_vec() {
            for [from, to] in [ride.ends, [ride.ends[1], ride.ends[0]]] {
                game.run("restart; ent_fire npc_* Remove; noclip 1; setpos 0 0 9000");
                // A landing may be behind a locked door.
                if game
                    .world()
                    .navigator()
                    .unwrap()
                    .path(from, to)
                    .is_none_or(|it| it.rides.is_empty())
                {
                    continue;
                }
                game.run(&format!(
                    "spawn npc_grunt {} targetname=g faction=bystanders; ent_fire g MoveTo {}",
                    words(from),
                    words(to)
                ));
                let arrives = (0..1500).any(|_| {
                    game.session.tick().is_ok() && game.actor("g").feet.distance(to) < 0.8
                });
                rides += 1;
                failures.extend(
                    (!arrives).then(|| format!("{name}: {} to {}", words(from), words(to))),
                );
            }
        }
    }
    println!("{} of {rides} rides arrived", rides - failures.len());
    assert!(rides >= 6 && failures.is_empty(), "{failures:#?}");
}

#[test]
fn a_solid_model_blocks_sight_and_is_walked_round_or_over_and_one_that_is_not_does_neither() {
    let with = |keys: &[(&str, &str)]| {
        Game::on(|map| {
            map.entity(
                "prop_model",
                &[&[("origin", "200 0 0"), ("model", "models/barrel.glb"), ("scale", "4")], keys]
                    .concat(),
            )
        })
    };
    let guard = "god 1; spawn npc_grunt 400 0 0 targetname=g angle=180";
    with(&[]).run(guard).run("expect for 3 threat g == none; ai_notarget 1; ent_fire g MoveTo 60 0 0; expect within 2 x g < 200; expect distance g player > 204");
    with(&[("solid", "0")]).run(guard).run("expect within 2 threat g == player");

    Game::on(|map| map.entity("prop_model", &[("origin", "200 0 0"), ("model", "models/bench.glb")]))
        .run("spawn npc_grunt 400 0 0 targetname=g faction=bystanders; ent_fire g MoveTo 200 0 16; wait 3; expect z g > 14");
}

#[test]
fn a_barrel_in_a_doorway_and_a_wall_that_can_be_removed_close_the_route_until_they_go() {
    for class in ["prop_barrel", "func_wall"] {
        let mut game = Game::on(|map| {
            map.block([128, -512, 0], [144, -20, 128], "wall")
                .block([128, 20, 0], [144, 512, 128], "wall")
                .entity("logic_relay", &[("targetname", "r"), ("killtarget", "plug")])
                .entity(class, &[("targetname", "plug"), ("origin", "136 0 0")]);
            if class == "func_wall" {
                map.block([128, -20, 0], [144, 20, 128], "metal")
            } else {
                map
            }
        });
        assert!(game.try_run("walkto 300 0 0").is_err(), "{class}");
        game.run("ent_fire r Trigger; wait 0.1; walkto 300 0 0; expect within 3 x player > 280");
    }
}

#[test]
fn each_size_of_body_has_its_own_ways() {
    // A doorway 36 wide, a hatch 32 high, and a gate far to the north.
    let map = floor(&[], |map| {
        map.block([128, -512, 0], [144, -80, 200], "wall")
            .block([128, -80, 32], [144, -40, 200], "wall")
            .block([128, -40, 0], [144, 100, 200], "wall")
            .block([128, 136, 0], [144, 380, 200], "wall");
        for (name, y) in [("rat", -60), ("basic", -20), ("ogre", -140)] {
            map.entity(
                &format!("npc_{name}"),
                &[
                    ("targetname", name),
                    ("origin", &format!("300 {y} 8")),
                    ("faction", "bystanders"),
                ],
            );
        }
        map
    });
    let folder = folder_with(&[("a.map", map.as_bytes())]);
    let mut content = registry().load_content(GameFolder::locate().unwrap()).unwrap();
    let size = |width, height| {
        format!("(parent: \"basic\", overrides: (bounds: (width: {width}, height: {height})))")
    };
    Arc::make_mut(&mut content.npcs)
        .read([("npcs/rat.ron", &*size(0.4, 0.6)), ("npcs/ogre.ron", &*size(2.0, 3.0))])
        .unwrap();
    let mut world = registry()
        .new_world(
            Level::load(&folder.path().join("a.map"), content.into(), Default::default())
                .unwrap()
                .into(),
            0,
        )
        .0;
    world.send_input("npc_*", "MoveTo", &["-200 -60 0".to_owned()]).unwrap();
    let mut crossings = [None; 3];
    for _ in 0..900 {
        world.tick(&[]);
        for (crossing, name) in crossings.iter_mut().zip(["rat", "basic", "ogre"]) {
            let at = engine_core::units::to_map(world.named(name).unwrap().feet);
            *crossing = crossing.or((at.x < 136.0).then_some(at.y as i32));
        }
    }
    assert!(matches!(crossings, [Some(-80..-40), Some(100..136), Some(400..)]), "{crossings:?}");
}

#[test]
fn grunts_with_no_squad_are_grouped_by_zone_where_there_are_zones() {
    let mut game = Game::on(|map| {
        map.entity("ai_zone", &[("targetname", "a")])
            .block([-512, -512, 0], [512, 0, 64], "trigger")
            .entity("ai_zone", &[("targetname", "b")])
            .block([-512, 0, 0], [512, 512, 64], "trigger")
    });
    game.run("spawn npc_grunt -480 -20 0; spawn npc_grunt 480 -480 0; spawn npc_grunt -480 20 0");
    let squad = |name| game.world().ai().status(game.actor(name).id).unwrap().squad;
    assert!(squad("grunt_1") == squad("grunt_2") && squad("grunt_1") != squad("grunt_3"));
}

#[test]
fn of_several_corners_with_one_name_only_the_first_is_passed() {
    let corner = "spawn path_corner 200 0 0 targetname=a;";
    Game::on(|it| it).run(&format!(
        "ai_notarget 1; {corner}{corner} spawn npc_grunt 300 0 0 target=a
        expect within 5 events output a OnPass == 1"
    ));
}
