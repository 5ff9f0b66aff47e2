use ai::*;
use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::{AHEAD, Field, MATE, NPC, PLAYER, Puppet, TICK, assert_near};

fn diarist() -> Puppet {
    Puppet::default().set_up(|setup| {
        for name in ["a", "b"] {
            setup
                .define_state(name)
                .enter(|me, npc| me.note(format!("enter {}", npc.current_state())))
                .tick(move |_, _, _| (name == "a").then(|| to("b").because("why not")))
                .exit(|me, npc| me.note(format!("exit {}", npc.current_state())));
        }
    })
}

fn refusal(puppet: Puppet) -> String {
    Field::idle().world.add_npc_with(MATE, "bob", puppet).unwrap_err().to_string()
}

#[test]
fn a_change_runs_the_old_exit_then_the_new_enter() {
    let mut field = Field::new(diarist());
    field.ask(|npc| npc.go_to("a"));
    assert_eq!(field.run(1.0).log(NPC), ["enter a", "exit a", "enter b"]);
    assert_eq!(field.changes(), ["a: ", "b: why not"]);
}

#[derive(Default, Serialize, Deserialize)]
struct Starter(String);

impl NpcController for Starter {
    fn create_definition(&self) -> NpcDefinition {
        NpcDefinition::default()
    }

    fn on_setup(&self, setup: &mut Setup<Self>) {
        setup.on_spawn(|_, npc| npc.add_weapon("bow"));
        setup.define_state("armed").tick(|_, _, _| Some(to("armed")));
    }

    fn initial_state(&self) -> &str {
        &self.0
    }
}

#[test]
fn the_initial_state_is_the_controllers_choice_and_on_spawn_runs_once_with_a_body() {
    let mut catalog = Catalog::default();
    let unlisted = AiWorld::new(0, catalog.clone()).add_npc_with(NPC, "s", Starter::default());
    assert!(unlisted.unwrap_err().cause.ends_with("Starter has not been added to the catalog"));

    catalog.add_controller::<Starter>("starter");
    let mut field = Field::empty(AiWorld::new(0, catalog));
    let wrong = field.world.add_npc_with(NPC, "s", Starter("armd".into())).unwrap_err();
    assert!(wrong.to_string().starts_with("s: unknown state \"armd\"; did you mean armed?"));
    field.world.add_npc_with(NPC, "s", Starter("armed".into())).unwrap();
    assert!(field.run(1.0).actions.is_empty(), "it waits for its body");
    let mut field = field.with_body(NPC, FactionId::GRUNTS, Vec3::ZERO);
    assert_eq!(field.run(1.0).body(NPC).inventory[1].name, "bow");
    assert_eq!((field.state(), field.actions.len()), ("armed", 1));
}

#[test]
fn a_combat_state_sets_is_in_combat_and_raises_the_weapon() {
    let mut field = Field::new(Puppet::default().set_up(|setup| {
        setup.define_state("brawl").combat().tick(|me, npc, _| {
            me.note(npc.is_in_combat());
            (npc.time_in_state() > 0.5).then(|| to("idle"))
        });
    }));
    assert!(!field.ask(|npc| npc.is_in_combat()) && !field.commands[&NPC].weapon_ready);
    field.world.go_to(NPC, "brawl").unwrap();
    assert_eq!(field.run(TICK).log(NPC), ["true"]);
    assert!(field.commands[&NPC].weapon_ready);
    assert_eq!(field.world.status(NPC).unwrap().mood, Mood::Fighting);
    assert_near(field.until(|it| it.state() == "idle").unwrap(), 0.5, 0.03);
    assert!(!field.world.status(NPC).unwrap().is_in_combat);
}

#[test]
fn go_to_works_from_a_hook_and_from_the_host() {
    let mut field = Field::idle();
    field.world.signal(NPC, "go", "done");
    assert_eq!(field.run(TICK).state(), "done");
    field.world.go_to(NPC, to("fight").because("a script")).unwrap();
    assert_eq!(field.run(TICK).changes(), ["done: ", "fight: a script"]);
    let refused = field.world.go_to(NPC, "figth").unwrap_err();
    assert!(
        refused.to_string().starts_with("puppet: unknown state \"figth\"; did you mean fight?")
    );
}

#[test]
fn states_that_send_each_other_on_as_they_enter_do_not_hang_a_tick() {
    let mut field = Field::new(Puppet::default().set_up(|setup| {
        setup.define_state("ping").enter(|_, npc| npc.go_to("pong"));
        setup.define_state("pong").enter(|_, npc| npc.go_to("ping"));
    }));
    field.ask(|npc| npc.go_to("ping"));
    assert!((2..30).contains(&field.changes().len()));
}

#[test]
fn an_unknown_state_is_reported_once_with_the_known_ones() {
    let mut field = Field::new(Puppet::deciding(|_| Some(to("dune"))));
    assert_eq!(field.run(1.0).errors(), ["puppet: unknown state \"dune\"; did you mean done?"]);
    assert_eq!(field.state(), "idle");
}

#[test]
fn a_state_declared_twice_is_refused() {
    let twice = Puppet::default().set_up(|setup| _ = setup.define_state("done"));
    assert_eq!(
        refusal(twice),
        "bob: duplicate state \"done\". Its states are: idle, done, fight, done"
    );
}

#[test]
fn a_negative_or_endless_number_is_refused_by_name() {
    for bad in [-1.0, f32::NAN, f32::INFINITY] {
        let mut puppet = Puppet::default();
        puppet.definition.hear_range = bad;
        assert!(refusal(puppet.clone()).starts_with("bob: hear_range must be a number from 0"));
        assert!(Field::idle().world.set_definition(NPC, puppet.definition).is_err());
        let weighty =
            Puppet::default().set_up(move |it| _ = it.add_bark_line("a", "b", None).weight(bad));
        assert!(refusal(weighty).starts_with("bob: the weight of \"b\" must be"));
    }
    let mut flat = Puppet::default();
    flat.definition.bounds.height = 0.0;
    assert_eq!(refusal(flat), "bob: height must be above 0");
    let misspelt = NpcDefinition::default().set_number("max_ph", 1.0).unwrap_err();
    assert_eq!(misspelt.to_string(), "unknown field \"max_ph\"; did you mean max_hp?");
}

#[test]
fn any_number_that_is_allowed_keeps_commands_finite() {
    for Stat { name, .. } in NpcDefinition::default().numbers() {
        for value in [0.0, 1e6]
            .into_iter()
            .filter(|it| NpcDefinition::default().set_number(name, *it).is_ok())
        {
            let busy = Puppet::doing(|npc| {
                if let Some(point) =
                    npc.should_rewander().then(|| npc.pick_wander_point()).flatten()
                {
                    npc.move_to(point);
                }
                npc.fire_at(PLAYER);
                npc.bark("count");
            });
            let mut field = Field::new(busy.with(name, value)).with_player(AHEAD);
            let command = field.run(2.0).commands[&NPC];
            assert!(
                (command.velocity + command.look + command.facing).is_finite(),
                "{name} {value}"
            );
            assert!(
                field.threat(NPC).is_none_or(|it| (0.0..=1.0).contains(&it.threat_level)),
                "{name}"
            );
        }
    }
}

#[test]
fn a_point_that_is_not_a_number_is_reported_and_ignored() {
    let mut field = Field::new(Puppet::doing(|npc| {
        npc.move_to(Vec3::NAN);
        npc.face_body_toward(Vec3::INFINITY);
        npc.add_look_target(Vec3::NAN, 1.0);
        npc.add_interest(Vec3::X, f32::NAN);
        npc.fire_at(Vec3::NAN);
        npc.set_home(Vec3::NAN);
        npc.register_threat_at(PLAYER, Vec3::NAN, 1.0);
        assert!(
            !npc.throw_grenade(Vec3::NAN) && npc.pick_spot(Vec3::NAN, 1.0, |_, _| 0.0).is_none()
        );
    }));
    assert_eq!(field.run(1.0).errors().len(), 9);
    assert_eq!(field.errors()[0], "puppet: move_to was given a number that is not finite");
    assert_eq!((field.commands[&NPC].velocity, field.commands[&NPC].look), (Vec3::ZERO, Vec3::Z));
}

#[test]
fn each_wound_reaches_on_damaged_with_its_attacker_known_and_death_reaches_on_killed() {
    let mut field = Field::idle().with_player(-AHEAD);
    for amount in [3.0, 4.0] {
        field.world.hurt(NPC, Damage::new(amount, Some(PLAYER)), -AHEAD);
    }
    field.run(TICK).kill(NPC);
    assert_eq!(
        field.log(NPC),
        [
            "hurt 3 by Some(EntityId(100)), 1 threats",
            "hurt 4 by Some(EntityId(100)), 1 threats",
            "killed by Some(EntityId(100))"
        ]
    );
    assert!(field.world.status(NPC).is_none());
}

#[test]
fn invincibility_is_told_to_the_engine() {
    let mut field = Field::idle();
    let is_invincible = |field: &Field| field.world.status(NPC).unwrap().is_invincible;
    field.ask(|npc| npc.set_invincible(true));
    assert!(is_invincible(&field));
    field.world.set_invincible(NPC, false);
    assert!(!is_invincible(&field));
}

#[test]
fn a_stale_id_is_harmless_everywhere() {
    const GONE: EntityId = EntityId(55);
    let mut field = Field::idle().with_npc(GONE, AHEAD, Puppet::default());
    field.run(0.5).kill(GONE);
    let (world, ghost) = (&mut field.world, Body { entity: GONE, ..Body::default() });
    world.remove(GONE);
    world.join_squad(GONE, "a");
    world.leave_squad(GONE);
    world.signal(GONE, "boo", ());
    world.hurt(GONE, Damage::default(), AHEAD);
    world.hurt(NPC, Damage::new(1.0, Some(GONE)), AHEAD);
    world.register_threat(NPC, &ghost, 1.0);
    world.register_threat(GONE, &ghost, 1.0);
    world.set_can_move(GONE, false);
    world.set_can_fire(GONE, false);
    world.set_invincible(GONE, true);
    assert_eq!(
        world.go_to(GONE, "x").and(world.set_definition(GONE, NpcDefinition::default())),
        Ok(())
    );
    assert_eq!(world.kill(&field.plain, &field.bodies, GONE, Damage::default()), Output::default());
    assert!(world.squad("a").is_none() && world.active_path(GONE).is_empty());
    assert!(world.debug_shapes(GONE, &field.bodies).is_empty());

    assert!(!field.ask(|npc| {
        npc.follow(GONE);
        npc.fire_at(GONE);
        npc.signal(GONE, "boo", ());
        npc.register_threat(GONE, 1.0);
        npc.can_see(GONE)
            || npc.has_shot(GONE)
            || npc.is_in_reach(GONE)
            || npc.throw_grenade_leading(GONE)
    }));
    assert_eq!((field.run(1.0).threat(NPC), field.errors().len()), (None, 0));
    assert_eq!(field.body(NPC).position, Vec3::ZERO);
}

#[test]
fn the_dying_can_speak_and_throw_and_death_frees_the_squad_to_speak() {
    let mut martyr = Puppet::default();
    martyr.last_deed = Some(|npc| assert!(npc.bark("greet") && npc.throw_grenade(AHEAD)));
    let mut field = Field::new(martyr);
    field.run(TICK).kill(NPC);
    assert!(
        field.barks().len() == 1 && matches!(field.actions[..], [(_, Action::ThrowGrenade(_))])
    );

    let mut field = Field::idle().with_npc(MATE, AHEAD, Puppet::default());
    [NPC, MATE].into_iter().for_each(|it| field.world.join_squad(it, "a"));
    assert!(field.ask(|npc| npc.bark("count")));
    field.kill(NPC);
    assert!(field.ask_of(MATE, |npc| npc.bark("count")));
}

#[test]
fn the_engine_can_turn_a_body_and_one_that_looks_nowhere_does_no_harm() {
    let mut field = Field::idle();
    field.run(0.5).body(NPC).look = Vec3::X;
    assert!(field.run(1.0).commands[&NPC].facing.x > 0.99);
    for look in [Vec3::ZERO, Vec3::NAN] {
        field.body(NPC).look = look;
        assert!(field.run(TICK).commands[&NPC].look.is_normalized());
    }
}
