use ai::*;
use glam::Vec3;

use crate::{Field, NPC, Puppet, TICK};

fn read(files: &[(&str, &str)]) -> Result<Catalog, Error> {
    let mut catalog = Catalog::default();
    catalog.add_controller::<Puppet>("puppet").read(files.iter().copied())?;
    Ok(catalog)
}

fn spawn(catalog: Catalog, archetype: &str) -> Field {
    let mut field = Field::empty(AiWorld::new(0, catalog));
    let side = field.world.add_npc(NPC, "n", archetype).unwrap().faction;
    let faction = field.world.factions.find(&side).unwrap();
    field.with_body(NPC, faction, Vec3::ZERO)
}

#[test]
fn a_child_inherits_all_that_it_does_not_override() {
    let catalog = read(&[
        ("a/npcs/Child.RON", r#"(parent: "Base", squad: "", overrides: (max_hp: 9, bounds: (height: 3), animations: (idle: "b")))"#),
        (
            "a/npcs/base.ron",
            r#"(parent: "puppet", help: "Hi.", faction: "cats", squad: "Pride", weapons: ["Bow"], grenades: 4,
                overrides: (max_hp: 5, scale: 2, model_path: "cat.glb", bounds: (width: 1), animations: (idle: "a", death: "d")))"#,
        ),
        ("a/factions.ron", r#"(factions: ["cats"], relationships: [("cats", "player", Friendly)])"#),
    ])
    .unwrap();
    let child = catalog.archetype("CHILD").unwrap();
    let animations =
        NpcAnimationConfig { idle: "b".into(), death: "d".into(), ..Default::default() };
    let (bounds, model_path) = (Bounds { width: 1.0, height: 3.0 }, "cat.glb".to_owned());
    let expected = NpcDefinition {
        max_hp: 9.0,
        scale: 2.0,
        bounds,
        model_path,
        animations,
        ..Default::default()
    };
    assert_eq!(child.definition, expected);
    assert_eq!(
        (&*child.help, child.grenades, &child.weapons),
        ("Hi.", 4, &Some(vec!["bow".into()]))
    );
    assert_eq!(
        catalog
            .factions
            .relationship(FactionId::PLAYER, catalog.factions.find(&child.faction).unwrap()),
        FactionRelationship::Friendly
    );
    assert_eq!(
        catalog.archetypes().map(|it| &it.name).collect::<Vec<_>>(),
        ["base", "child", "puppet"]
    );

    let wrong = child.check_name("weapon", "bow", &["bowl", "gun"]).unwrap_err();
    assert_eq!(wrong.to_string(), "a/npcs/base.ron:1: unknown weapon \"bow\"; did you mean bowl?");
    assert_eq!(child.error_about("d", "no").to_string(), "a/npcs/base.ron:2: no");
    let squads = ["base", "child"]
        .map(|it| spawn(catalog.clone(), it).world.status(NPC).unwrap().squad.map(str::to_owned));
    assert_eq!(squads, [Some("pride".into()), None]);
}

#[test]
fn every_number_can_be_overridden() {
    let numbers: Vec<_> = NpcDefinition::default().numbers().collect();
    let overrides: String = numbers
        .iter()
        .map(|Stat { name, value, .. }| format!("{name}: {},", value + 1.0))
        .collect();
    let catalog = read(&[("npcs/puppet.ron", &format!("(overrides: ({overrides}))"))]).unwrap();
    let field = spawn(catalog, "puppet");
    let changed = field.world.status(NPC).unwrap().definition.numbers();
    assert!(
        changed.zip(numbers).all(|(new, old)| new.value == old.value + 1.0 && !new.help.is_empty())
    );
}

#[test]
fn an_npc_can_be_all_data_with_every_kind_of_node() {
    let tree = r#"Selector([
        Condition("is target", CombatState("combat", "why", Loop(Action("fire")))),
        State("singing", "it can", Cooldown(9, Service("gait run", Parallel([
            Slot("solo", Timeout(5, Sequence([Wait(0.1), Repeat(2, Action("bark song"))]))),
        ])))),
    ])"#;
    let npc = r#"(tree: "Bird", urgent_barks: ["song"], barks: {"song": [(text: "La.", audio: "la"), (text: "No.", weight: 0)]})"#;
    let mut field =
        spawn(read(&[("trees/bird.ron", tree), ("npcs/bird.ron", npc)]).unwrap(), "bird");
    assert_eq!(field.run(TICK).state(), "singing");
    assert_eq!(field.run(1.0).barks().iter().map(|it| it.1).collect::<Vec<_>>(), ["La.", "La."]);
    assert_eq!(field.state(), "idle");
}

#[test]
fn a_file_with_windows_line_ends_reads_the_same() {
    let file = "// é\r\n(\r\n\tparent: \"pupet\",\r\n)\r\n";
    assert_eq!(read(&[("npcs/a.ron", file)]).unwrap_err().line, Some(3));
    assert!(read(&[("npcs/a.ron", &file.replace("pupet", "puppet"))]).is_ok());
}

#[test]
fn a_bad_archetype_gives_its_file_its_line_and_the_nearest_name() {
    for (fields, cause) in [
        (r#"parent: "pupet""#, "unknown parent \"pupet\"; did you mean puppet?"),
        (r#"parent: "zzz""#, "unknown parent \"zzz\"; the choices are"),
        (r#"parent: "a""#, "inheritance cycle: a -> a"),
        (r#"controller: "pupet""#, "unknown controller \"pupet\"; did you mean puppet?"),
        (r#"tree: "wlak""#, "unknown tree \"wlak\"; did you mean walk?"),
        (r#"tree: "walk", faction: "rebles""#, "unknown faction \"rebles\"; did you mean rebels?"),
        (r#"weapon: ["a"]"#, "unknown field \"weapon\"; did you mean weapons?"),
        ("overrides: (sight_rang: 1)", "unknown field \"sight_rang\"; did you mean sight_range?"),
        ("overrides: (bounds: (widht: 1))", "unknown field \"widht\"; did you mean width?"),
        (r#"overrides: (animations: (idel: "a"))"#, "unknown field \"idel\"; did you mean idle?"),
        ("overrides: (run_speed: -1)", "run_speed must be a number from 0 to 1000000, not -1"),
        ("overrides: (run_speed: NaN)", "run_speed must be a number from 0"),
        ("overrides: (bounds: (width: inf))", "width must be a number from 0"),
        ("overrides: (max_hp: 0)", "max_hp must be above 0"),
        ("overrides: (max_hp: 1, max_hp: 2)", "Unexpected duplicate field"),
        (r#"barks: {"a": [(text: "b", weight: -2)]}"#, "this must be a number from 0"),
        ("grenades: -1", ""),
    ] {
        let file = format!("// \"pupet\" \"wlak\"\n(\n{fields}\n)");
        let error = read(&[("npcs/a.ron", &file), ("trees/walk.ron", "Wait(1)")]).unwrap_err();
        assert!(error.to_string().starts_with(&format!("npcs/a.ron:3: {cause}")), "{error}");
    }
    let cycle = read(&[("npcs/a.ron", r#"(parent: "b")"#), ("npcs/b.ron", r#"(parent: "a")"#)]);
    assert_eq!(cycle.unwrap_err().to_string(), "npcs/b.ron:1: inheritance cycle: a -> b -> a");
    let mindless = read(&[("npcs/a.ron", "()")]).unwrap_err();
    assert_eq!(mindless.to_string(), "npcs/a.ron: it needs a parent, a controller or a tree");
}

#[test]
fn a_bad_tree_or_faction_file_does_too() {
    for (node, cause) in [
        (r#"Action("wandr")"#, "unknown tree leaf \"wandr\"; did you mean wander?"),
        (
            r#"Condition("has_shoot", Wait(1))"#,
            "unknown tree leaf \"has_shoot\"; did you mean has_shot?",
        ),
        (r#"Action("is targte")"#, "unknown blackboard key \"targte\"; did you mean target?"),
        (r#"Service("gait sprnit", Wait(1))"#, "unknown gait \"sprnit\"; did you mean sprint?"),
        (r#"Action("go_to figt")"#, "unknown state \"figt\"; did you mean fight?"),
        (r#"Action("bark gret")"#, "unknown bark category \"gret\"; did you mean greet?"),
        (r#"Action("below health -1")"#, "the limit must be a number from 0"),
        (r#"Action("below health")"#, "below takes a key and a number"),
        (
            r#"Action("set target")"#,
            "cannot write the blackboard key \"target\"; did you mean my.target?",
        ),
        (r#"Action("move_to health")"#, "health is not a point or an actor"),
        (r#"Action("below home 3")"#, "home is not a number"),
        (r#"Action("fire now")"#, "fire takes no argument"),
        (r#"Action("")"#, "unknown tree leaf \"\""),
        ("Selecter([])", "unknown word \"Selecter\"; did you mean Selector?"),
        ("Wait(-1)", "this must be a number from 0"),
    ] {
        let tree = format!("Sequence([\n{node},\n])");
        let error =
            read(&[("trees/t.ron", &tree), ("npcs/puppet.ron", r#"(tree: "t")"#)]).unwrap_err();
        assert!(error.to_string().starts_with(&format!("trees/t.ron:2: {cause}")), "{error}");
    }
    let error = read(&[("factions.ron", "(relationships: [\n(\"player\", \"grunt\", Ally)])")])
        .unwrap_err();
    assert_eq!(
        error.to_string(),
        "factions.ron:2: unknown faction \"grunt\"; did you mean grunts?"
    );
    let cause = |name, text: &str| read(&[(name, text)]).unwrap_err().cause;
    assert_eq!(cause("trees/t.ron", &"Loop(".repeat(100_000)), "it is nested too deeply");
    assert!(cause("factions.ron", r#"(factions: [""])"#).contains("one word"));
    assert!(
        cause("npcs/puppet.ron", r#"(urgent_barks: ["gret"])"#).ends_with("did you mean greet?")
    );
}

#[test]
fn an_error_leaves_the_catalog_as_it_was() {
    let mut catalog = read(&[]).unwrap();
    let files = [("factions.ron", r#"(factions: ["cats"])"#), ("npcs/a.ron", "(")];
    assert!(catalog.read(files).is_err() && catalog.factions.find("cats").is_err());
    let missing = AiWorld::new(0, catalog).add_npc(NPC, "bob", "pupet").unwrap_err();
    assert_eq!(missing.to_string(), "bob: unknown archetype \"pupet\"; did you mean puppet?");
}

#[test]
fn a_later_read_builds_on_an_earlier_one() {
    let mut catalog = read(&[("npcs/puppet.ron", r#"(grenades: 3, squad: "none")"#)]).unwrap();
    catalog.read([("mod/npcs/b.ron", r#"(parent: "puppet")"#)]).unwrap();
    assert_eq!(catalog.archetype("b").unwrap().grenades, 3);
    assert_eq!(spawn(catalog.clone(), "b").world.status(NPC).unwrap().squad, None);
    catalog.read([("mod/npcs/puppet.ron", "(grenades: 5)")]).unwrap();
    assert_eq!(catalog.archetype("b").unwrap().grenades, 5);
}

#[test]
fn a_tree_with_no_controller_replaces_the_parents_mind_and_a_controller_with_no_tree_does_too() {
    let catalog = read(&[
        ("trees/t.ron", r#"State("treeing", "", Wait(9))"#),
        ("npcs/base.ron", r#"(controller: "puppet", grenades: 2)"#),
        ("npcs/tree_only.ron", r#"(parent: "base", tree: "t")"#),
        ("npcs/both.ron", r#"(parent: "base", controller: "puppet", tree: "t")"#),
        ("npcs/heir.ron", r#"(parent: "both")"#),
        ("npcs/back.ron", r#"(parent: "tree_only", controller: "puppet")"#),
    ])
    .unwrap();
    let minds = ["tree_only", "both", "heir", "back"].map(|name| {
        let mut field = spawn(catalog.clone(), name);
        (field.run(TICK).state() == "treeing", field.world.go_to(NPC, "fight").is_ok())
    });
    assert_eq!(minds, [(true, false), (true, true), (true, true), (false, true)]);
    assert_eq!(catalog.archetype("tree_only").unwrap().grenades, 2);
}

#[test]
fn signals_and_bark_categories_ignore_case() {
    let tree = r#"Condition("is signal.Alarm", Action("bark HELLO"))"#;
    let npc = r#"(tree: "t", barks: {"Hello": [(text: "Hi.")]})"#;
    for signal in ["aLARM", "Bark_hellO"] {
        let mut field = spawn(read(&[("trees/t.ron", tree), ("npcs/a.ron", npc)]).unwrap(), "a");
        field.world.signal(NPC, signal, ());
        assert_eq!(field.run(1.0).barks().len(), 1);
    }
}
