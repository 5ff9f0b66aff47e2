use ai::*;
use glam::Vec3;

use crate::{Field, NPC, Puppet, assert_near};

/// `count SECONDS` counts its starts in `my.starts`, and ends after that long.
fn with_leaves() -> Catalog {
    let mut catalog = Catalog::default();
    catalog.add_controller::<Puppet>("puppet");
    catalog.add_tree_condition("is_early", "It is the first second.", |npc, _| npc.now() < 1.0);
    let count = |npc: &mut Npc, leaf: Leaf| {
        if leaf.is_starting {
            let starts =
                if let Value::Number(old) = npc.blackboard("my.starts") { old } else { 0.0 };
            npc.set_blackboard("my.starts", starts + 1.0);
        }
        if leaf.elapsed < leaf.argument.parse().unwrap() {
            Status::Running
        } else {
            Status::Success
        }
    };
    catalog
        .add_tree_action("count SECONDS", "Counts.", count)
        .writes("my.starts")
        .abort(|npc, _| npc.holster());
    catalog
}

fn read(tree: &str) -> Result<Catalog, Error> {
    let mut catalog = with_leaves();
    catalog.read([("trees/t.ron", tree), ("npcs/n.ron", r#"(tree: "t")"#)])?;
    Ok(catalog)
}

fn running(catalog: Catalog) -> Field {
    let mut world = AiWorld::new(1, catalog);
    world.add_npc(NPC, "n", "n").unwrap();
    Field::empty(world).with_body(NPC, FactionId::GRUNTS, Vec3::ZERO)
}

#[test]
fn an_npc_made_of_data_runs_a_games_leaves_and_cuts_them_short() {
    let mut field = running(read(r#"Condition("is_early", Action("count 9"))"#).unwrap());
    assert_eq!(field.run(0.5).world.active_path(NPC), ["is_early", "count 9"]);
    assert_near(field.until(|field| field.body(NPC).is_holstered).unwrap(), 0.5, 0.05);
}

#[test]
fn a_games_leaf_resumes_from_a_save() {
    let tree = r#"Selector([
        Condition("above my.starts 2", State("done", "it has counted", Wait(9))),
        Action("count 1"),
    ])"#;
    let catalog = read(tree).unwrap();
    let mut field = running(catalog.clone());
    let text = ron::to_string(&field.run(1.5).world.save().unwrap()).unwrap();
    field.world = AiWorld::restore(ron::from_str(&text).unwrap(), catalog).unwrap().0;
    assert_near(field.until(|field| field.state() == "done").unwrap(), 0.55, 0.06);
}

#[test]
fn a_games_leaves_are_checked_like_the_built_in_ones() {
    let cause = |tree| read(tree).unwrap_err().cause;
    assert!(cause(r#"Action("cuont 1")"#).ends_with("did you mean count?"));
    assert!(cause(r#"Condition("count 1", Wait(1))"#).contains("a condition is needed"));
    assert!(cause(r#"Action("is my.starts")"#).contains("unknown blackboard key"));
}

#[test]
fn a_controllers_leaf_replaces_a_games() {
    let mut puppet = Puppet::default().set_up(|setup| {
        setup.define_action("count", |me, _, _| {
            me.note("its own");
            Status::Running
        });
    });
    puppet.tree = Some(Tree::action("count"));
    let mut field = Field::empty(AiWorld::new(1, with_leaves())).with_npc(NPC, Vec3::ZERO, puppet);
    assert_eq!(field.run(0.1).log(NPC)[0], "its own");
}
