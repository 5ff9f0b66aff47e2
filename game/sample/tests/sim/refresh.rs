//! Edits that are taken up in the middle of play.

use crate::{Game, copy_of_assets, floor};

/// A game on `a.map`, which has a grunt and an encounter, among files of its own.
fn workshop() -> Game {
    let root = copy_of_assets();
    let map = floor(&[], |map| {
        map.entity(
            "npc_grunt",
            &[
                ("origin", "400 400 0"),
                ("targetname", "g"),
                ("faction", "bystanders"),
                ("sight_range", "7"),
            ],
        );
        map.entity("encounter_spawn", &[("origin", "-400 0 0"), ("tag", "yard")]);
        map.entity(
            "encounter_trigger",
            &[("origin", "0 0 0"), ("targetname", "e"), ("encounter", "waves")],
        )
    });
    std::fs::write(root.path().join("a.map"), map).unwrap();
    std::fs::write(
        root.path().join("waves.ron"),
        r#"(waves: [(entries: [(class: "npc_basic", count: 1, at: "yard")])])"#,
    )
    .unwrap();
    let mut game = Game::among(root);
    game.run("god 1; setpos 100 -200 0; setang 10 45; give rifle; wait 1");
    game
}

pub fn edit<'a>(game: &'a mut Game, file: &str, old: &str, new: &str) -> &'a mut Game {
    let path = game.user_dir.path().join(file);
    let text = std::fs::read_to_string(&path).unwrap();
    assert!(text.contains(old), "{file} has no {old}");
    std::fs::write(path, text.replacen(old, new, 1)).unwrap();
    game
}

#[test]
fn an_edited_map_or_encounter_starts_again_around_the_player() {
    let mut game = workshop();
    edit(&mut game, "a.map", "400 400 0", "300 400 0")
        .run("refresh; wait 0.1; expect x g == 300; getpos; expect weapon player == rifle");
    assert_eq!(game.output, ["setpos 100 -200 0; setang 10 45"]);
    edit(&mut game, "waves.ron", "count: 1", "count: 3")
        .run("refresh; ent_fire e Start; expect within 15 alive npc_basic == 3");
}

#[test]
fn edited_data_changes_a_game_that_goes_on() {
    let mut game = workshop();
    game.run("spawn npc_brawler -400 -400 0 targetname=b faction=bystanders; wait 1");
    edit(
        &mut game,
        "assets/npcs/grunt.ron",
        "grenade_interval: 15",
        "max_hp: 200, sight_range: 99",
    );
    edit(&mut game, "assets/weapons/rifle.ron", "shot_interval: 1.0", "shot_interval: 0.1");
    std::fs::write(
        game.session.content().folder.asset("trees/brawler.ron"),
        r#"State("resting", "it is tired", Wait(9))"#,
    )
    .unwrap();
    game.run("refresh; expect hp g == 200; expect within 1 state b == resting; setang -80 0; +attack; expect within 1 rounds player == 0");
    assert!(game.world().ticks() > 120);
    assert_eq!(
        game.actor("g").definition.as_ref().unwrap().sight_range,
        7.0,
        "its map's own number stays"
    );
}

#[test]
fn a_broken_edit_is_named_and_changes_nothing() {
    let mut game = workshop();
    let hash = game.world().hash();
    for (file, good, bad) in [
        ("a.map", "( ", "( x "),
        ("waves.ron", "count", "cuont"),
        ("assets/npcs/grunt.ron", "\"smg\"", "\"smh\""),
        ("assets/trees/brawler.ron", "Action(\"", "Action(\"no_"),
        ("assets/weapons/rifle.ron", "damage: ", "damage: -"),
        ("assets/materials/glass.ron", "Glass", "Galss"),
    ] {
        let failure = edit(&mut game, file, good, bad).try_run("refresh").unwrap_err().to_string();
        assert!(failure.replace('\\', "/").contains(&format!("{file}:")), "{failure}");
        assert_eq!(game.world().hash(), hash);
        edit(&mut game, file, bad, good);
    }
    for file in ["models/grunt.glb", "materials/floor.png"] {
        let path = game.session.content().folder.asset(file);
        let whole = std::fs::read(&path).unwrap();
        std::fs::write(&path, &whole[..100]).unwrap();
        assert_eq!(*game.session.refresh().unwrap_err().origin.file, *path);
        std::fs::write(&path, whole).unwrap();
    }
    assert_eq!(game.run("refresh").world().hash(), hash);
}
