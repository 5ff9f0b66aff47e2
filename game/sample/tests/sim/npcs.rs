//! NPCs from data: archetype files, map keys, and what the game does with each.

use std::sync::Arc;

use engine_core::Problem;
use engine_core::assets::GameFolder;
use engine_core::map::MapWriter;
use engine_core::units::Angles;
use game_sim::{ActorCommand, Button, Buttons, Content, Level};

use crate::{Game, registry};

/// The game's data with `files` added to it.
fn content_with(files: &[(&str, &str)]) -> Result<Content, Problem> {
    let root = crate::copy_of_assets();
    let folder = GameFolder::new(root.path());
    files.iter().for_each(|(name, text)| std::fs::write(folder.asset(name), text).unwrap());
    registry().load_content(folder)
}

fn problem_with(files: &[(&str, &str)]) -> Option<String> {
    content_with(files).err().map(|problem| problem.to_string())
}

#[test]
fn the_manuals_data_files_load() {
    let page =
        std::fs::read_to_string(GameFolder::locate().unwrap().root().join("docs/npc-data.md"))
            .unwrap();
    let blocks: Vec<&str> =
        page.split("```ron").skip(1).filter_map(|it| it.split("```").next()).collect();
    let [archetype, factions, tree] = blocks[..] else { panic!("{blocks:?}") };
    let files = [
        ("npcs/a.ron", archetype),
        ("factions.ron", factions),
        ("trees/t.ron", tree),
        ("npcs/b.ron", "(tree: \"t\")"),
    ];
    assert_eq!(content_with(&files).unwrap().npcs.archetype("a").unwrap().definition.max_hp, 120.0);
}

#[test]
fn bounds_are_the_size_that_is_hit() {
    let content = content_with(&[(
        "npcs/tall.ron",
        "(parent: \"basic\", overrides: (bounds: (width: 2, height: 3)))",
    )]);
    let (content, folder) = (Arc::new(content.unwrap()), tempfile::tempdir().unwrap());
    for (class, is_hit) in [("npc_tall", true), ("npc_basic", false)] {
        let mut map = MapWriter::new(&[]);
        map.block([-512, -512, -16], [512, 512, 0], "floor")
            .entity("info_player_start", &[("origin", "0 0 24")])
            .entity(class, &[("origin", "128 0 24"), ("targetname", "n")]);
        std::fs::write(folder.path().join("a.map"), map.finish()).unwrap();
        let level =
            Level::load(&folder.path().join("a.map"), content.clone(), Default::default()).unwrap();
        let (mut world, _) = registry().new_world(level.into(), 0);
        let (view, buttons) =
            (Angles::from_degrees(-8.0, 0.0), Buttons::default().with(Button::Attack, true));
        world.tick(&[(
            world.named("player").unwrap().id,
            ActorCommand { view, buttons, ..Default::default() },
        )]);
        let npc = world.named("n").unwrap();
        assert_eq!((npc.hp < 48.0, npc.standing.radius == 1.0), (is_hit, is_hit));
    }
}

#[test]
fn a_bad_data_file_is_named_with_its_line_and_the_nearest_name() {
    let variant = |fields: &str| format!("(parent: \"grunt\",\n{fields})");
    assert_eq!(
        problem_with(&[(
            "npcs/a.ron",
            &variant(r#"overrides: (animations: (idle: "flinch", throw: ""))"#)
        )]),
        None
    );
    for (name, text, cause) in [
        (
            "npcs/a.ron",
            variant(r#"weapons: ["shotgnu"]"#),
            "unknown weapon \"shotgnu\"; did you mean shotgun?",
        ),
        (
            "npcs/a.ron",
            variant(r#"overrides: (animations: (idle: "idel"))"#),
            "unknown clip \"idel\"; did you mean idle?",
        ),
        (
            "npcs/a.ron",
            variant(r#"overrides: (model_path: "models/grnt.glb")"#),
            "unknown model \"models/grnt.glb\"; did you mean models/grunt.glb?",
        ),
        (
            "npcs/a.ron",
            variant(r#"overrides: (animations: (extra: {"wave": "trow"}))"#),
            "unknown clip \"trow\"; did you mean throw?",
        ),
        (
            "npcs/a.ron",
            variant(r#"barks: {"contact": [(text: "Hi", audio: "raido")]}"#),
            "unknown sound \"raido\"; did you mean radio?",
        ),
        (
            "npcs/a.ron",
            variant(r#"faction: "rouges""#),
            "unknown faction \"rouges\"; did you mean rogues?",
        ),
        (
            "trees/brawler.ron",
            "\nAction(\"mele\")".into(),
            "unknown tree leaf \"mele\"; did you mean melee?",
        ),
        (
            "weapons/bow.ron",
            "(\npelets: 2)".into(),
            "unknown field \"pelets\"; did you mean pellets?",
        ),
        ("weapons/bow.ron", "(\npellets: 0)".into(), "expected from 1 to 100"),
        ("weapons/bow.ron", "(\nmagazine: 0)".into(), "expected from 1 to 100000"),
        (
            "weapons/bow.ron",
            include_str!("../../../../assets/weapons/smg.ron").replace("smg.glb", "sg.glb"),
            "unknown model",
        ),
        ("grenade.ron", "(\nfuse: -1)".into(), "expected a number from 0"),
    ] {
        let problem = problem_with(&[(name, &text)]).unwrap();
        assert!(problem.contains(&format!("{name}:2: {cause}")), "{problem}");
    }
}

#[test]
fn the_basic_soldier_has_the_grunts_stats_and_weapons() {
    let mut game = Game::on(|map| map);
    game.run("spawn npc_grunt 64 0 0 targetname=g; spawn npc_basic 0 64 0 targetname=b");
    let [grunt, basic] = ["g", "b"].map(|name| game.actor(name));
    assert_eq!(grunt.definition, basic.definition);
    assert_eq!(format!("{:?}", grunt.inventory), format!("{:?}", basic.inventory));
    assert_eq!((grunt.hp, grunt.standing.radius, grunt.standing.height), (48.0, 0.4, 1.72));
}

#[test]
fn a_lone_soldier_keeps_to_its_optimal_combat_range() {
    for range in [7.0, 18.0] {
        let mut game = Game::new(0);
        game.run(&format!("map range; god 1; spawn npc_basic 400 0 0 targetname=g angle=180 optimal_combat_range={range}; wait 10"));
        let distances = (0..20).map(|_| game.run("wait 1").actor("g").feet.length());
        let mean = distances.sum::<f32>() / 20.0;
        assert!((range * 0.7..range * 1.2).contains(&mean), "{mean} m for {range}");
    }
}

#[test]
fn enemies_with_no_squad_are_grouped_by_side_and_walk_six_at_most() {
    let mut game = Game::on(|map| map.block([0, -512, 0], [16, 400, 256], "wall"));
    (0..8).for_each(|index| _ = game.run(&format!("spawn npc_grunt -64 {} 0", index * -40)));
    game.run("spawn npc_grunt 64 0 0 targetname=walled; spawn npc_grunt -128 0 0 faction=rogues targetname=rogue");
    game.run("spawn npc_companion -200 0 0 targetname=ally");
    let squad = |name| game.world().ai().status(game.actor(name).id).unwrap().squad.unwrap();
    let size = |name| game.world().ai().squad(squad(name)).unwrap().living_count();
    assert_eq!(["grunt_1", "grunt_8", "walled", "rogue"].map(size), [6, 2, 1, 1]);
    assert_eq!(squad("ally"), "player_squad");
}

#[test]
fn solid_brushes_and_closed_doors_block_sight_but_glass_and_grates_do_not() {
    let sees = |class: &str, material: &str| {
        let mut game =
            Game::on(|map| map.entity(class, &[]).block([128, -512, 0], [144, 512, 128], material));
        game.try_run(
            "spawn npc_grunt 300 0 0 targetname=g angle=180; expect within 2 threat g == player",
        )
        .is_ok()
    };
    assert!(
        !sees("func_wall", "wall") && !sees("func_detail", "wall") && !sees("func_door", "door")
    );
    assert!(sees("func_wall", "glass") && sees("func_wall", "{grate"));
}

#[test]
fn each_noise_carries_as_far_as_it_should() {
    let hears = |metres: f32, deed: &str| {
        let mut game = Game::on(|map| map.block([512, -512, -16], [4400, 512, 0], "floor"));
        game.run(&format!("god 1; spawn npc_grunt {} 0 0 targetname=g; {deed}", metres * 32.0));
        game.try_run("expect within 3.5 state g == investigate").is_ok()
    };
    let shot = |weapon| format!("give {weapon}; wait 0.5; setang -89 0; +attack; -attack");
    assert!(hears(3.8, &shot("pistol")) && !hears(4.2, &shot("pistol")));
    assert!(hears(59.5, &shot("smg")) && !hears(60.5, &shot("smg")));
    let blast = "setang 89 0; +grenade; -grenade";
    assert!(hears(119.0, blast) && !hears(121.0, blast));
    let miss = |yaw| format!("give pistol; wait 0.5; setang -1 {yaw}; +attack; -attack");
    assert!(hears(20.0, &miss(3)) && !hears(20.0, &miss(9)));
}

#[test]
fn an_npc_steps_off_a_ledge_but_not_off_a_cliff_and_climbs_back_only_a_low_one() {
    for (height, drops) in [(40, true), (128, true), (192, false)] {
        let mut game = Game::on(|map| map.block([200, -200, 0], [500, 200, height], "wall"));
        game.run(&format!("god 1; spawn npc_brawler 400 90 {height} targetname=b; ent_fire b UpdateEnemyMemory player"));
        assert_eq!(game.try_run("expect within 5 events melee b > 0").is_ok(), drops, "{height}");
        if drops {
            game.run(&format!("setpos 400 0 {height}; ent_fire b UpdateEnemyMemory player"));
            assert_eq!(game.try_run("expect for 6 z b < 1").is_ok(), height > 64);
        }
    }
}

#[test]
fn a_trigger_sends_its_inputs_each_after_its_delay() {
    let on_trigger = |value: &str| {
        Game::on(|map| {
            map.entity("trigger_once", &[("OnTrigger", value)])
                .block([-32, -32, 0], [32, 32, 64], "trigger")
                .entity("npc_grunt", &[("origin", "400 0 24"), ("targetname", "g")])
        })
    };
    let mut game = on_trigger("g,Signal,bark_lost; npc_grunt, kill,,2;");
    game.run("expect within 0.1 events bark g lost == 1; expect for 1.8 hp g > 0; expect within 0.3 hp g == 0");
    for (value, cause) in [
        ("g,Singal,a", "OnTrigger of trigger_once: unknown input \"Singal\"; did you mean Signal?"),
        ("g,Kill,,-1", "expected from 0 to"),
        ("g", "expected name,Input"),
        ("h,Kill", "OnTrigger: unknown name \"h\""),
    ] {
        let output = on_trigger(value).run("wait 0.1").output.concat();
        assert!(output.contains(cause), "{output}");
    }
}

#[test]
fn no_grenade_hurts_its_throwers_friends_whatever_their_class_or_squad() {
    for seed in 0..crate::seeds() {
        let mut game = Game::new(seed);
        game.run("map range; god 1; spawn npc_grunt 500 0 0 angle=180 targetname=g squad=none; ent_fire g SetCanMove 0");
        game.run("expect within 10 events grenade g == 1; noclip 1; setpos 0 0 -300");
        for (class, x) in [("npc_brawler", -300), ("npc_basic", -260), ("npc_grunt", 260)] {
            game.run(&format!("spawn {class} {x} 40 0 squad=none"));
        }
        game.run("setpos 0 0 0; ent_fire npc_* UpdateEnemyMemory player; ent_fire npc_* SetCanFire 0; setpos 0 0 -300");
        game.run("expect for 2.6 events damage == 0; expect events explosion g == 1; expect within 4 x brawler_1 > -64");
    }
}

#[test]
fn a_grunt_with_no_gun_closes_in_and_strikes() {
    Game::new(0).run(
        "map range; spawn npc_grunt 300 0 0 angle=180 weapon=none; expect within 5 hp player < 100",
    );
}
