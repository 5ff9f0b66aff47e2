use engine_core::map::MapWriter;

use crate::Game;

/// A wall at x = 128 with one doorway, and a door in it.
fn doorway<'a>(map: &'a mut MapWriter, door_keys: &[(&str, &str)]) -> &'a mut MapWriter {
    map.block([128, -512, 0], [144, -32, 128], "wall")
        .block([128, 32, 0], [144, 512, 128], "wall")
        .entity("func_door", &[&[("angle", "90")], door_keys].concat())
        .block([132, -32, 0], [140, 32, 128], "door")
}

fn is_door_shut(game: &Game) -> bool {
    game.world().offsets()[1] == glam::Vec3::ZERO
}

#[test]
fn a_door_blocks_sight_opens_for_an_npc_and_closes_behind_it() {
    let mut game = Game::on(|map| doorway(map, &[]));
    game.run("god 1; setpos -200 0 0; spawn npc_grunt 300 0 0 targetname=g angle=180; expect for 3 threat g == none");
    game.run("ai_notarget 1; setang 0 180; +attack; -attack; expect within 10 x g < 110");
    assert!(!is_door_shut(&game));
    assert!(is_door_shut(game.run("wait 10")));
}

#[test]
fn a_route_goes_round_the_lip_of_an_open_door() {
    Game::on(|map| doorway(map, &[("lip", "24")]))
        .run("setpos 0 100 0; walkto 300 100 0; expect within 6 x player > 280");
}

#[test]
fn a_targeted_door_is_shut_to_everyone_until_its_button_is_pressed() {
    let mut game = Game::on(|map| {
        doorway(map, &[("targetname", "Gate"), ("wait", "-1")])
            .entity("func_button", &[("target", "gate"), ("angle", "180")])
            .block([-136, -16, 16], [-128, 16, 48], "metal")
    });
    game.run("spawn npc_companion 400 0 0 targetname=ally; +forward; expect for 4 x player < 132; -forward; expect x ally > 140");
    assert!(is_door_shut(&game));
    game.run("+back; wait 2; -back; expect within 8 x ally < 0");
}

#[test]
fn a_trigger_and_a_death_both_open_doors() {
    let mut game = Game::on(|map| {
        doorway(map, &[("targetname", "gate"), ("wait", "1")])
            .entity("trigger_once", &[("target", "gate")])
            .block([-200, -64, 0], [-100, 64, 64], "trigger")
    });
    assert!(!is_door_shut(game.run("setpos -150 0 0; wait 0.5")));
    assert!(is_door_shut(game.run("wait 4")), "it triggers only once");
    game.run("ai_disable 1; spawn npc_grunt -50 0 0 targetname=g target=gate; lookat g; +attack; expect within 2 state g == dead");
    assert!(!is_door_shut(game.run("wait 0.5")));
}

#[test]
fn triggers_that_target_each_other_cannot_hang_a_tick() {
    Game::on(|map| {
        map.entity("trigger_multiple", &[("targetname", "a"), ("target", "a"), ("wait", "0.001")])
            .block([-64, -64, 0], [64, 64, 64], "trigger")
    })
    .run("expect for 1 hp player == 100");
}

#[test]
fn a_lift_carries_a_player_up() {
    Game::on(|map| {
        map.block([192, -64, 0], [400, 64, 128], "wall").entity("func_plat", &[("height", "120")]).block([64, -64, 120], [192, 64, 128], "metal")
    })
    .run("+forward; wait 0.7; -forward; expect within 2 z player > 127; +forward; wait 0.7; -forward; expect x player > 220; expect z player > 127");
}

#[test]
fn a_crouching_player_fits_under_what_stops_a_standing_one_and_cannot_stand_there() {
    let mut game = Game::on(|map| map.block([64, -512, 44], [256, 512, 128], "wall"));
    game.run("+forward; expect for 1 x player < 64; +duck; wait 1; -duck; -forward; wait 1; expect x player > 100");
    assert!(game.actor("player").is_crouching);
}

#[test]
fn water_can_be_swum_out_of() {
    Game::on(|map| {
        map.block([-512, -512, 0], [128, 512, 200], "*water").block(
            [128, -512, 0],
            [512, 512, 216],
            "wall",
        )
    })
    .run("+jump; +forward; expect within 8 x player > 160; expect z player > 215");
}

#[test]
fn falling_out_of_the_world_kills() {
    Game::on(|map| map).run("+forward; expect within 8 state player == dead");
}

#[test]
fn health_is_taken_only_by_a_player_who_needs_it() {
    let mut game =
        Game::on(|map| map.entity("item_health", &[("origin", "0 0 8"), ("amount", "100")]));
    assert_eq!(game.run("wait 1").world().props().count(), 1);
    game.run("spawn npc_grunt 128 0 0 angle=180; expect within 20 events damage player > 0; ai_disable 1; wait 0.1; expect hp player == 100");
    assert_eq!(game.world().props().count(), 0);
}

#[test]
fn other_games_classes_are_aliased_filtered_or_reported_once() {
    let game = Game::on(|map| {
        map.entity("Monster_Ogre", &[("origin", "100 0 24")])
            .entity("monster_dog", &[("origin", "200 0 24"), ("spawnflags", "768")])
            .entity("misc_lava", &[])
            .entity("misc_lava", &[])
            .entity("monster_army", &[("origin", "1 2")])
    });
    let classes: Vec<_> = game.world().actors().map(|actor| actor.class.as_str()).collect();
    assert_eq!(classes, ["npc_grunt", "player"]);
    let causes: Vec<_> =
        game.output.iter().filter_map(|line| line.split_once("test.map:")).map(|it| it.1).collect();
    assert_eq!(
        causes,
        [
            "24: unknown class \"misc_lava\": skipped",
            "32: origin of npc_grunt: expected three numbers, found \"1 2\"; left out"
        ]
    );
}

#[test]
fn grunts_with_no_squad_are_grouped_by_walking_distance_six_at_most() {
    let mut game = Game::on(|map| map.block([128, -512, 0], [144, 512, 128], "wall"));
    for index in 0..7 {
        game.run(&format!("spawn npc_grunt 64 {} 0", index * 40));
    }
    game.run("spawn npc_grunt 200 0 0");
    let ai = game.world().ai();
    let size =
        |actor: &game_sim::Actor| Some(ai.squad(ai.status(actor.id)?.squad?)?.living_count());
    assert_eq!(
        game.world().actors().filter_map(size).collect::<Vec<_>>(),
        [6, 6, 6, 6, 6, 6, 1, 1]
    );
}

#[test]
fn a_ditch_with_two_steep_sides_can_be_jumped_out_of() {
    Game::on(|map| map.ramp([-40, -256, -8], [0, 256, 48], [48, 0], "wall").ramp([0, -256, -8], [40, 256, 48], [0, 48], "wall").block([40, -256, 0], [400, 256, 48], "wall"))
.run("setpos 4 0 60; wait 2; expect z player < 20; +forward; +jump; expect within 2 x player > 80");
}

#[test]
fn a_breakable_wall_stops_npcs_until_it_is_shot_away_or_triggered() {
    let mut game = Game::on(|map| {
        map.block([128, -512, 0], [144, -48, 128], "wall").block(
            [128, 48, 0],
            [144, 512, 128],
            "wall",
        );
        map.entity("func_breakable", &[("targetname", "boards"), ("health", "40")]).block(
            [132, -48, 0],
            [140, 48, 128],
            "crate",
        )
    });
    game.run(
        "spawn npc_companion 400 200 0 targetname=ally; setpos -200 0 0; expect for 4 x ally > 140",
    );
    game.run("+attack; -attack; expect for 0.5 events output boards OnBreak == 0");
    game.run("+attack; expect within 2 events output boards OnBreak == 1; -attack; expect within 6 x ally < 100");

    game.run("restart; setpos 64 0 0; +forward; expect for 1 x player < 132");
    game.run("ent_fire boards Trigger; expect within 1 x player > 150; expect events output boards OnBreak == 1");
}

#[test]
fn a_pad_teleports_and_a_push_throws_a_player_through_its_target() {
    let mut game = Game::on(|map| {
        map.block([256, -64, 0], [512, 64, 128], "wall");
        map.entity("misc_teleporter", &[("origin", "0 -200 24"), ("target", "far")]);
        map.entity("misc_teleporter_dest", &[("origin", "-400 400 24"), ("targetname", "far")]);
        map.entity("target_position", &[("origin", "240 0 200"), ("targetname", "top")]);
        map.entity("trigger_push", &[("target", "top")]).block(
            [64, -32, 0],
            [128, 32, 8],
            "trigger",
        )
    });
    game.run("setpos 0 -200 0; expect within 0.5 y player == 400");
    game.run("setpos 96 0 0; expect within 1 z player > 180; wait 2; expect z player > 127; expect z player < 130");
}

#[test]
fn npcs_cross_a_door_that_is_a_bridge_only_while_it_is_in_place() {
    let mut map = MapWriter::new(&[]);
    map.block([-512, -256, -16], [-128, 256, 0], "floor").block(
        [128, -256, -16],
        [512, 256, 0],
        "floor",
    );
    map.entity(
        "func_door",
        &[("targetname", "bridge"), ("angle", "-2"), ("lip", "-300"), ("wait", "-1")],
    );
    map.block([-128, -48, -16], [128, 48, 0], "metal")
        .entity("info_player_start", &[("origin", "-400 200 24")]);
    let mut game = Game::on_text(map.finish().as_bytes());
    game.run("spawn npc_grunt 400 0 0 targetname=g faction=bystanders; ent_fire g MoveTo -300 0 0; expect within 8 x g < -280");
    game.run("ent_fire bridge Open; wait 4; ent_fire g MoveTo 400 0 0; expect for 6 x g < -100; expect z g > -1");
}
