//! NPCs go where a player can, and keep out of what hurts.

use engine_core::map::MapWriter;

use crate::Game;

/// Whether a grunt that starts at the first place gets to the second. With no `climb_speed` it must not.
#[track_caller]
fn assert_needs_agility(build: fn(&mut MapWriter) -> &mut MapWriter, from: &str, to: [i32; 3]) {
    let [x, y, z] = to;
    let arrives = |keys: &str| {
        let mut game = Game::on(build);
        game.run(&format!(
            "ai_notarget 1; setpos -480 -480 0; spawn npc_grunt {from} targetname=g {keys}"
        ));
        game.run(&format!("ent_fire g MoveTo {x} {y} {z}; wait 15"));
        let goal = engine_core::units::from_map(glam::IVec3::from(to).as_vec3());
        game.actor("g").feet.distance(goal) < 0.5
    };
    assert!(arrives(""), "it did not arrive");
    assert!(!arrives("climb_speed=0"), "it could have walked");
}

#[test]
fn an_npc_mantles_onto_a_ledge() {
    assert_needs_agility(
        |map| map.block([128, -128, 0], [384, 128, 60], "wall"),
        "0 0 0",
        [256, 0, 60],
    );
}

#[test]
fn an_npc_climbs_a_ladder_up_and_down() {
    fn cliff(map: &mut MapWriter) -> &mut MapWriter {
        map.block([128, -512, 0], [512, 512, 256], "wall");
        map.entity("func_ladder", &[]).block([120, -16, 0], [128, 16, 256], "trigger")
    }
    assert_needs_agility(cliff, "0 200 0", [300, 100, 256]);
    assert_needs_agility(cliff, "300 100 256", [0, 200, 0]);
}

#[test]
fn an_npc_jumps_a_gap() {
    fn towers(map: &mut MapWriter) -> &mut MapWriter {
        map.block([-256, 128, 0], [-32, 384, 256], "wall").block(
            [32, 128, 0],
            [256, 384, 256],
            "wall",
        )
    }
    assert_needs_agility(towers, "-200 256 256", [200, 256, 256]);
}

#[test]
fn an_npc_crawls_through_a_duct() {
    fn wall(map: &mut MapWriter) -> &mut MapWriter {
        map.block([128, -512, 0], [256, -32, 256], "wall").block(
            [128, 32, 0],
            [256, 512, 256],
            "wall",
        );
        map.block([128, -32, 42], [256, 32, 256], "wall")
    }
    assert_needs_agility(wall, "0 100 0", [400, 100, 0]);
}

#[test]
fn an_npc_takes_a_teleporter() {
    fn wall(map: &mut MapWriter) -> &mut MapWriter {
        map.block([128, -512, 0], [160, 512, 256], "wall");
        map.entity("info_teleport_destination", &[("origin", "300 0 24"), ("targetname", "far")]);
        map.entity("trigger_teleport", &[("target", "far")]).block(
            [0, 256, 0],
            [64, 320, 64],
            "trigger",
        )
    }
    assert_needs_agility(wall, "0 0 0", [400, 100, 0]);
}

#[test]
fn an_npc_walks_round_a_trigger_that_hurts() {
    let mut game = Game::on(|map| {
        map.entity("trigger_hurt", &[("dmg", "10")]).block(
            [100, -200, 0],
            [200, 200, 64],
            "trigger",
        )
    });
    game.run("ai_notarget 1; spawn npc_grunt 40 60 0 targetname=g; ent_fire g MoveTo 300 60 0");
    game.run("expect within 15 x g > 290; expect events damage g == 0");
}
