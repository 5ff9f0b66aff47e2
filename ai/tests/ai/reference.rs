use ai::*;

fn rows(catalog: &Catalog, title: &str) -> Vec<ReferenceRow> {
    catalog.reference().into_iter().find(|section| section.title == title).unwrap().rows
}

fn row(title: &str, name: &str) -> ReferenceRow {
    rows(&Catalog::default(), title).into_iter().find(|row| row.name == name).unwrap()
}

/// The names that the reader offers in place of the unknown `qqqqq` in a file.
fn choices(path: &str, text: &str) -> Vec<String> {
    let mut catalog = Catalog::default();
    let mut world = AiWorld::new(1, catalog.clone());
    let vet: Vet = &mut |_, _| Ok(Bounds::default());
    let error = match path {
        "encounter.ron" => world.add_encounter(EntityId(1), path, text, vet).remove(0),
        "rules.ron" => world.set_level_rules(path, text, vet).1.remove(0),
        _ => catalog.read([(path, text), ("npcs/user.ron", r#"(tree: "a")"#)]).unwrap_err(),
    };
    let (_, list) = error.cause.split_once("the choices are ").expect(&error.cause);
    list.split(", ").map(str::to_owned).collect()
}

#[test]
fn the_reference_lists_exactly_what_each_reader_accepts() {
    for (title, path, text) in [
        ("Archetypes", "npcs/a.ron", "(qqqqq: 1)"),
        ("Bark lines", "npcs/a.ron", r#"(barks: {"a": [(qqqqq: 1)]})"#),
        ("Stats", "npcs/a.ron", "(overrides: (qqqqq: 1))"),
        ("Bounds", "npcs/a.ron", "(overrides: (bounds: (qqqqq: 1)))"),
        ("Animations", "npcs/a.ron", "(overrides: (animations: (qqqqq: 1)))"),
        ("Rig", "npcs/a.ron", "(overrides: (rig: (qqqqq: 1)))"),
        ("Hit shapes", "npcs/a.ron", "(overrides: (rig: (hit_shapes: [(qqqqq: 1)])))"),
        ("Factions", "factions.ron", "(qqqqq: 1)"),
        ("Relationships", "factions.ron", r#"(relationships: [("a", "b", qqqqq)])"#),
        ("Difficulty", "difficulty.ron", "(easy: (qqqqq: 1))"),
        ("Tree nodes", "trees/a.ron", "qqqqq(1)"),
        ("Tree conditions", "trees/a.ron", r#"Condition("qqqqq", Wait(1))"#),
        ("Encounters", "encounter.ron", "(qqqqq: 1)"),
        ("Wave completion", "encounter.ron", "(completion: qqqqq)"),
        ("Waves", "encounter.ron", "(waves: [(qqqqq: 1)])"),
        ("Spawn entries", "encounter.ron", "(patrols: [(qqqqq: 1)])"),
        ("Orders", "encounter.ron", "(patrols: [(orders: qqqqq)])"),
        ("Map rules", "rules.ron", "(qqqqq: 1)"),
        ("Reinforcements", "rules.ron", "(reinforcements: (qqqqq: 1))"),
        ("Music", "rules.ron", "(music: (qqqqq: 1))"),
    ] {
        let bare_name = |row: ReferenceRow| {
            let name = row.name.split([' ', '(']).next().unwrap();
            name.rsplit('.').next().unwrap().to_owned()
        };
        let mut listed =
            Vec::from_iter(rows(&Catalog::default(), title).into_iter().map(bare_name));
        listed.sort();
        listed.dedup();
        assert_eq!(listed, choices(path, text), "{title}");
    }
}

#[test]
fn every_row_has_a_sentence_and_defaults_come_from_the_declarations() {
    for row in Catalog::default().reference().into_iter().flat_map(|section| section.rows) {
        assert!(row.help.ends_with('.') && !row.help.contains(['\n', '|']), "{row:?}");
        assert!(!row.help.contains("Default:") && !row.help.contains("crate::"), "{row:?}");
    }
    for (title, name, default) in [
        ("Stats", "max_hp", "48.0"),
        ("Stats", "rig", ""),
        ("Animations", "idle", r#""idle""#),
        ("Hit shapes", "from", "(0.0, 0.0, 0.0)"),
        ("Archetypes", "faction", r#""grunts""#),
        ("Difficulty", "easy.reaction_factor", "1.7"),
        ("Spawn entries", "count", "1"),
    ] {
        assert_eq!(row(title, name).default, default, "{name}");
    }
    assert_eq!(row("Tree nodes", "Wait(SECONDS)").help, "Succeeds after that long.");
}

#[test]
fn a_games_leaves_are_listed_with_the_built_in_ones() {
    let mut catalog = Catalog::default();
    let built_in = rows(&catalog, "Tree actions").len();
    catalog.add_tree_action("hum TUNE", "Hums it.", |_, _| Status::Running);
    catalog.add_tree_action("fire", "Never fires.", |_, _| Status::Failure);
    catalog.add_tree_condition("is_dark", "It is dark.", |_, _| true);
    let actions = rows(&catalog, "Tree actions");
    assert_eq!(actions.len(), built_in + 1);
    assert!(actions.iter().any(|row| row.name == "hum TUNE" && row.help == "Hums it."));
    assert!(actions.iter().any(|row| row.name == "fire" && row.help == "Never fires."));
    assert_eq!(rows(&catalog, "Tree conditions").pop().unwrap().name, "is_dark");
}
