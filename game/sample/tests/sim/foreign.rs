//! The customs of other games' maps.

use engine_core::map::MapWriter;

use crate::Game;

/// A wall across the level, with a doorway 128 wide at x = 256.
pub fn wall(map: &mut MapWriter) -> &mut MapWriter {
    map.block([256, -512, 0], [272, -64, 256], "wall").block([256, 64, 0], [272, 512, 256], "wall")
}

pub fn door<'a>(map: &'a mut MapWriter, keys: &[(&str, &str)]) -> &'a mut MapWriter {
    let keys = [&[("angle", "-1")], keys].concat();
    wall(map).entity("func_door", &keys).block([256, -64, 0], [272, 64, 128], "metal")
}

const WALK_THROUGH: &str = "+forward; expect within 5 x player > 300";
const BE_STOPPED: &str = "+forward; expect for 5 x player < 256";

#[test]
fn a_pair_of_rotating_doors_clears_its_doorway() {
    Game::on(|map| {
        for (leaf, hinge) in [(-64, -64), (0, 56)] {
            let door = wall(map).entity("func_door_rotating", &[("distance", "90")]);
            door.block([256, leaf, 0], [264, leaf + 64, 128], "metal");
            door.block([256, hinge, 60], [264, hinge + 8, 68], "origin");
        }
        map
    })
    .run(WALK_THROUGH);
}

#[test]
fn a_doors_flag_asks_for_a_key_only_if_the_map_has_that_key() {
    let with = |item: &str| {
        Game::on(|map| door(map, &[("spawnflags", "8")]).entity(item, &[("origin", "-300 0 24")]))
    };
    assert_eq!(with("item_key2").run(BE_STOPPED).warnings(), [""; 0]);
    for other in ["item_key1", "key_blue_key"] {
        let mut game = with(other);
        let [warning] = game.run(WALK_THROUGH).warnings()[..] else { panic!("{:?}", game.output) };
        assert!(warning.contains("gold key, which the map lacks"), "{warning}");
    }
}

#[test]
fn a_pickup_with_a_target_springs_its_trap_even_if_the_player_has_no_use_for_it() {
    let with = |item: &str, wire: (&str, &str)| {
        Game::on(|map| {
            door(map, &[("targetname", "d")]).entity(item, &[("origin", "100 0 24"), wire])
        })
    };
    for item in ["item_armor1", "item_artifact_super_damage", "item_sigil", "key_data_cd"] {
        with(item, ("target", "d")).run(WALK_THROUGH);
    }
    with("item_health", ("OnPickup", "d,Open")).run(BE_STOPPED);
}

#[test]
fn other_games_relays_pass_a_trigger_on() {
    Game::on(|map| {
        door(map, &[("targetname", "d")])
            .entity("trigger_always", &[("target", "later")])
            .entity("target_delay", &[("targetname", "later"), ("target", "d"), ("wait", "6")])
    })
    .run(BE_STOPPED)
    .run(WALK_THROUGH);
}

#[test]
fn a_teleporter_may_lead_to_a_point_of_an_unknown_class() {
    Game::on(|map| {
        map.entity("misc_arrival", &[("targetname", "far"), ("origin", "400 0 24")]);
        map.entity("trigger_teleport", &[("target", "far")]).block(
            [-8, -8, 0],
            [8, 8, 64],
            "trigger",
        )
    })
    .run("expect within 1 x player > 390");
}

#[test]
fn a_monster_over_lava_or_nothing_starts_on_the_nearest_ground() {
    let mut game = Game::on(|map| {
        map.block([128, -256, 0], [512, 256, 16], "*lava");
        for (name, origin) in [("a", "300 0 200"), ("b", "300 0 300"), ("c", "-700 0 100")] {
            map.entity("monster_wizard", &[("targetname", name), ("origin", origin)]);
        }
        map.entity("monster_army", &[("targetname", "bather"), ("origin", "400 0 8")])
    });
    game.run("ai_disable 1; wait 5; expect state bather == dead; expect distance a b > 32");
    for (name, x) in [("a", 112.0), ("b", 112.0), ("c", -496.0)] {
        let npc = game.actor(name);
        let off = (engine_core::units::to_map(npc.feet).x - x).abs();
        assert!(npc.hp == npc.max_hp && off < 96.0, "{name}: {} at {}", npc.hp, npc.feet);
    }
}

#[test]
fn a_player_jumps_as_high_as_in_quake() {
    for (height, outcome) in [(44, "> 200"), (48, "< 128")] {
        Game::on(|map| map.block([128, -512, 0], [512, 512, height], "wall"))
            .run(&format!("+forward; wait 1; +jump; wait 1.5; expect x player {outcome}"));
    }
}

#[test]
fn a_far_room_for_the_sky_leaves_the_navigation_mesh_as_it_was() {
    let polygons = |game: Game| game.world().level().nav_mesh().unwrap().polygons().to_vec();
    let far = |class: &'static str, height: i32| {
        Game::on(|map| {
            map.block([-30_000, -30_000, height], [-29_000, -29_000, height + 16], "floor")
                .entity(class, &[("origin", &format!("-29500 -29500 {}", height + 40))])
        })
    };
    let plain = polygons(Game::on(|map| map));
    assert_eq!(polygons(far("light", 30_000)), plain);
    assert!(polygons(far("npc_grunt", 0)).iter().any(|it| it[0].length() > 1000.0));
}

#[test]
fn the_player_does_not_start_where_a_camera_shows_the_scores() {
    let mut map = MapWriter::new(&[]);
    map.block([-512, -512, -16], [512, 512, 0], "floor")
        .entity("info_player_intermission", &[("origin", "0 0 400")])
        .entity("info_player_deathmatch", &[("origin", "200 0 24")]);
    Game::on_text(map.finish().as_bytes()).run("expect x player > 199");
}

#[test]
fn a_wall_that_is_for_another_mode_of_play_is_left_out() {
    for (outcome, keys) in [
        (
            WALK_THROUGH,
            [
                ("gametypefilter", "+race"),
                ("gametypefilter", "-dm,ctf"),
                ("gametype", "ctf, tdm"),
                ("!gametype", "ffa"),
                ("notfree", "1"),
            ],
        ),
        (
            BE_STOPPED,
            [
                ("gametypefilter", "-race"),
                ("gametypefilter", "dm"),
                ("gametype", "ctf FFA"),
                ("!gametype", "ctf"),
                ("notsingle", "0"),
            ],
        ),
    ] {
        for key in keys {
            Game::on(|map| {
                map.entity("func_wall", &[key]).block([256, -64, 0], [272, 64, 128], "wall")
            })
            .run(outcome);
        }
    }
}

#[test]
fn a_trigger_does_what_quake_3_leaves_to_its_target() {
    let with = |class: &str, key: (&str, &str)| {
        Game::on(|map| {
            map.entity(class, &[("targetname", "t"), ("origin", "-200 0 24"), key])
                .entity("target_position", &[("targetname", "far"), ("origin", "400 0 200")])
                .entity("trigger_multiple", &[("target", "t")])
                .block([-8, -8, 0], [8, 8, 16], "trigger")
        })
    };
    with("target_kill", ("wait", "1")).run("expect within 1 hp player <= 0");
    with("target_teleporter", ("target", "far")).run("expect within 0.1 x player > 390");
    with("target_push", ("target", "far")).run("expect within 1 z player > 150");
    with("target_push", ("angle", "-1"))
        .run("expect within 2 z player > 550; expect for 2 z player < 700");
    with("target_speaker", ("target", "far"))
        .run("expect for 1 z player < 1; expect hp player > 0");
}

#[test]
fn a_throw_goes_as_far_with_forward_held_and_can_be_cut_short() {
    let reach = |keys: &str| {
        let mut game = Game::on(|map| {
            map.block([512, -512, -16], [2048, 512, 0], "floor")
                .entity("target_position", &[("targetname", "top"), ("origin", "600 0 200")])
                .entity("trigger_push", &[("target", "top")])
                .block([-8, -8, 0], [8, 8, 16], "trigger")
        });
        engine_core::units::to_map(game.run(&format!("{keys}; wait 1.5")).actor("player").feet).x
    };
    let free = reach("");
    assert!(
        free > 1100.0 && (reach("+forward") - free).abs() < 1.0 && reach("+back") < free - 300.0
    );
}

#[test]
fn an_unknown_shader_with_a_start_in_it_is_fog() {
    let with =
        |material: &str, min: [i32; 3]| Game::on(|map| map.block(min, [400, 400, 200], material));
    let mut game = with("atmosphere/murk", [-400, -400, 0]);
    assert!(game.warnings().iter().any(|it| it.contains("taken for fog")), "{:?}", game.output);
    game.run(WALK_THROUGH).run("expect z player < 1");
    // With nobody in it, it is a rock.
    with("atmosphere/murk", [256, -400, 0]).run(BE_STOPPED);
    for known in ["murk", "base/metal"] {
        assert!(
            !with(known, [-400, -400, 0]).warnings().iter().any(|it| it.contains("fog")),
            "{known}"
        );
    }
}

#[test]
fn a_jump_pad_throws_as_far_as_its_target_is() {
    Game::on(|map| {
        map.entity("target_position", &[("targetname", "top"), ("origin", "4000 0 600")])
            .entity("trigger_push", &[("target", "top")])
            .block([-8, -8, 0], [8, 8, 16], "trigger")
    })
    .run("expect within 2 x player > 4000; expect z player > 580");
}
