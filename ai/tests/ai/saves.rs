use ai::*;
use glam::Vec3;
use proptest::prelude::*;
use serde::{Deserialize, Serialize};

use crate::sentry::Sentry;
use crate::{AHEAD, Field, NPC, PLAYER, Puppet, TICK, seeded};

const RAIDER: &str = r#"Selector([
    Condition("is target_visible", CombatState("combat", "", Parallel([
        Action("fire"),
        Loop(Selector([Slot("lead", Cooldown(2, Sequence([Action("throw_grenade target"), Wait(1)]))), Wait(0.3)])),
        Repeat(3, Sequence([Action("report"), Action("bark shout"), Action("broadcast here"), Wait(0.7)])),
    ]))),
    Condition("is target", Timeout(3, Action("move_to target"))),
    Sequence([Action("is signal.here"), Action("clear signal.here"), Action("set my.warned")]),
    Service("gait run", Sequence([Action("wander"), Wait(0.5)])),
])"#;

fn catalog(tree: &str) -> Catalog {
    let raider = r#"(tree: "raider", barks: {"shout": [(text: "A"), (text: "B"), (text: "C")]})"#;
    let mut catalog = Catalog::default();
    let files = [("trees/raider.ron", tree), ("npcs/raider.ron", raider)];
    catalog.add_controller::<Sentry>("sentry").read(files).unwrap();
    catalog
}

fn text(field: &Field) -> String {
    ron::to_string(&field.world.save().unwrap()).unwrap()
}

fn restored(field: &Field, saved: SavedWorld, catalog: Catalog) -> (Field, Vec<Error>) {
    let (world, warnings) = AiWorld::restore(saved, catalog).unwrap();
    let mut copy = Field::empty(world).with_wall(field.plain.wall.unwrap_or(f32::MAX));
    (copy.bodies, copy.time) = (field.bodies.clone(), field.time);
    (copy, warnings)
}

fn alone(archetype: &str) -> Field {
    let mut field = Field::empty(AiWorld::new(0, catalog(RAIDER)));
    field.world.add_npc(NPC, "n", archetype).unwrap();
    field.with_body(NPC, FactionId::GRUNTS, Vec3::ZERO)
}

#[test]
fn a_sentry_is_under_forty_lines_and_is_restored_with_its_own_fields() {
    assert!(include_str!("sentry.rs").lines().count() < 40);
    let mut field = alone("sentry").with_player(AHEAD * 3.3);
    field.run(3.0);
    let (mut copy, warnings) =
        restored(&field, ron::from_str(&text(&field)).unwrap(), catalog(RAIDER));
    assert!(warnings.is_empty() && copy.state() == "fight");
    assert!(copy.run(1.0).events.is_empty(), "its state is not entered again");
    copy.world.go_to(NPC, "idle").unwrap();
    assert_eq!((field.barks()[0].1, copy.run(1.0).barks().len()), ("There you are.", 0));
    copy.run(4.0).world.go_to(NPC, "idle").unwrap();
    assert_eq!(copy.run(1.0).barks()[0].1, "You again.");
}

#[test]
fn the_grid_example_is_under_two_hundred_lines() {
    assert!(include_str!("../../examples/grid.rs").lines().count() < 200);
}

#[test]
fn an_npc_whose_state_or_fields_are_gone_restarts_and_keeps_its_memory() {
    let mut field = alone("sentry").with_player(AHEAD);
    field.run(2.0).world.set_invincible(NPC, true);
    for (old, new, cause) in [
        ("\"fight\"", "\"brawl\"", "n: restarted: unknown state \"brawl\""),
        ("(fights:1)", "(fights:true)", "n: restarted: its fields have changed"),
    ] {
        let saved = ron::from_str(&text(&field).replace(old, new)).unwrap();
        let (mut copy, warnings) = restored(&field, saved, catalog(RAIDER));
        assert!(warnings[0].to_string().starts_with(cause), "{warnings:?}");
        assert!(copy.state() == "idle" && copy.threat(NPC).is_some());
        assert!(!copy.world.status(NPC).unwrap().is_invincible);
        assert_eq!(copy.run(TICK).state(), "fight");
    }
    let missing = AiWorld::restore(field.world.save().unwrap(), Catalog::default()).err().unwrap();
    assert!(missing.to_string().starts_with("n: unknown archetype \"sentry\""));
}

#[test]
fn a_tree_resumes_mid_run_unless_it_has_changed() {
    let mut field = alone("raider");
    field.run(0.5);
    let path = |tree| restored(&field, field.world.save().unwrap(), catalog(tree)).0;
    assert_eq!(path(RAIDER).world.active_path(NPC), ["gait run", "wander"]);
    assert!(path("Wait(1)").world.active_path(NPC).is_empty());
    assert_eq!(path("Wait(1)").run(TICK).world.active_path(NPC), ["wait"]);
}

#[test]
fn a_save_keeps_its_factions_and_gains_those_that_are_new() {
    let mut field = alone("sentry");
    let dogs = field.world.factions.register("dogs");
    let mut later = catalog(RAIDER);
    let file = r#"(factions: ["cats", "dogs"], relationships: [("cats", "dogs", Hostile), ("dogs", "player", Ally)])"#;
    later.read([("factions.ron", file)]).unwrap();
    let factions = restored(&field, field.world.save().unwrap(), later).0.world.factions;
    let others = [factions.find("cats").unwrap(), FactionId::PLAYER];
    assert_eq!(factions.find("dogs"), Ok(dogs));
    use FactionRelationship::*;
    assert_eq!(others.map(|other| factions.relationship(dogs, other)), [Hostile, Neutral]);
}

#[test]
fn a_save_that_lacks_fields_or_has_unknown_ones_still_opens() {
    let sparse = r#"(later: 1, npcs: {(1): (kind: (controller: "sentry"), fields: "(fights: 2)", mind: (state: "idle"))})"#;
    let (mut field, warnings) = restored(
        &Field::idle().with_player(AHEAD),
        ron::from_str(sparse).unwrap(),
        catalog(RAIDER),
    );
    assert_eq!((warnings.len(), field.run(2.0).barks()[0].1), (0, "You again."));
}

#[test]
fn fields_that_json_could_not_hold_are_saved_too() {
    #[derive(Default, Serialize, Deserialize)]
    struct Odd(f32, std::collections::BTreeMap<(u8, u8), EntityId>);
    impl NpcController for Odd {
        fn create_definition(&self) -> NpcDefinition {
            Puppet::default().definition
        }
        fn on_setup(&self, setup: &mut Setup<Self>) {
            setup.define_state("idle");
        }
    }
    let mut catalog = Catalog::default();
    let mut field = Field::empty(AiWorld::new(0, catalog.add_controller::<Odd>("odd").clone()));
    field.world.add_npc_with(NPC, "n", Odd(f32::INFINITY, [((1, 2), PLAYER)].into())).unwrap();
    assert_eq!(text(&restored(&field, field.world.save().unwrap(), catalog).0), text(&field));
}

proptest! {
    #![proptest_config(seeded(32))]

    #[test]
    fn a_restored_world_has_the_same_future(
        seed: u64,
        npcs in prop::collection::vec((-12.0..12.0_f32, -12.0..12.0_f32, 0..4_u8), 2..8),
        wall in -15.0..15.0_f32,
        ticks in 0..400_u16,
        is_binary: bool,
    ) {
        let mut field = Field::empty(AiWorld::new(seed, catalog(RAIDER))).with_wall(wall);
        for (entity, (x, z, kind)) in (1..).map(EntityId).zip(npcs) {
            field.world.add_npc(entity, "n", if kind == 3 { "sentry" } else { "raider" }).unwrap();
            let (side, squad) = [(FactionId::GRUNTS, "a"), (FactionId::REBELS, "b")][entity.0 as usize % 2];
            field.world.join_squad(entity, squad);
            field = field.with_body(entity, side, Vec3::new(x, 0.0, z));
        }
        // Some of each kind of news is still on its way.
        let world = &mut field.run(f32::from(ticks) * TICK).world;
        world.hurt(NPC, Damage::new(1.0, Some(EntityId(2))), AHEAD);
        world.make_noise(Noise::new(NoiseKind::Explosion, &Body::default(), AHEAD, 50.0));
        world.broadcast("b", None, "here", AHEAD);

        let saved = match is_binary {
            true => postcard::from_bytes(&postcard::to_stdvec(&world.save().unwrap()).unwrap()).unwrap(),
            false => ron::from_str(&text(&field)).unwrap(),
        };
        let (mut copy, warnings) = restored(&field, saved, catalog(RAIDER));
        prop_assert_eq!((text(&copy), warnings), (text(&field), vec![]));
        (field.events, field.actions, field.shots) = Default::default();
        let [first, second] = [&mut field, &mut copy].map(|it| {
            it.run(4.0);
            (text(it), it.bodies.clone(), it.events.clone(), it.actions.clone(), it.shots.clone())
        });
        prop_assert!(first == second);
    }
}

#[test]
fn wounds_that_pile_up_on_a_frozen_npc_are_saved_and_all_felt() {
    let mut field = Field::idle();
    (0..9000).for_each(|_| field.world.hurt(NPC, Damage::new(0.0, None), Vec3::ZERO));
    assert!(field.world.save().is_ok());
    assert_eq!(field.run(TICK).log(NPC).iter().filter(|it| it.starts_with("hurt")).count(), 9000);
}
