use ai::*;
use glam::Vec3;

use crate::{AHEAD, Field, MATE, NPC, PLAYER, Puppet, TICK, assert_near};

/// `ok X`, `fail X` and `run X` write down X and do as they say. `run` also notes being cut short.
fn puppet(tree: Tree) -> Puppet {
    let mut puppet = Puppet::default().set_up(|setup| {
        for (name, status) in
            [("ok", Status::Success), ("fail", Status::Failure), ("run", Status::Running)]
        {
            let action = setup.define_action(name, move |me, _, leaf| {
                if leaf.is_starting {
                    me.note(leaf.argument);
                }
                status
            });
            action.abort(|me, _, leaf| me.note(format!("abort {}", leaf.argument)));
        }
        setup.define_condition("late", |_, npc, _| npc.now() > 1.0);
        setup.define_blackboard_key("my.flag");
    });
    puppet.tree = Some(tree);
    puppet
}

fn running(tree: Tree) -> Field {
    Field::new(puppet(tree))
}

fn actions<const N: usize>(leaves: [&str; N]) -> [Tree; N] {
    leaves.map(Tree::action)
}

/// Runs `tree` once, then writes down how it ended and stays put.
fn once(tree: Tree) -> Field {
    running(Tree::selector([
        Tree::sequence([tree, Tree::action("run success")]),
        Tree::action("run failure"),
    ]))
}

fn set_flag(field: &mut Field, flag: bool) -> Vec<String> {
    field.ask(move |npc| npc.set_blackboard("my.flag", flag));
    field.log(NPC)
}

fn seconds_until(field: &mut Field, line: &str) -> f32 {
    field.until(|it| it.log(NPC).iter().any(|it| it == line)).unwrap()
}

#[test]
fn a_sequence_stops_at_a_failure_and_a_selector_at_a_success() {
    let log = |tree| once(tree).run(0.5).log(NPC);
    assert_eq!(log(Tree::sequence(actions(["ok a", "ok b"]))), ["a", "b", "success"]);
    assert_eq!(log(Tree::sequence(actions(["ok a", "fail b", "ok c"]))), ["a", "b", "failure"]);
    assert_eq!(log(Tree::sequence(actions(["ok a", "run b", "ok c"]))), ["a", "b"]);
    assert_eq!(log(Tree::selector(actions(["fail a", "ok b", "ok c"]))), ["a", "b", "success"]);
    assert_eq!(log(Tree::selector(actions(["fail a", "fail b"]))), ["a", "b", "failure"]);
    assert_eq!([Tree::sequence([]), Tree::selector([])].map(log), [["success"], ["failure"]]);
}

#[test]
fn a_parallel_waits_for_all_and_a_failure_cuts_the_rest_short() {
    let mut all = once(Tree::parallel([Tree::action("ok a"), Tree::wait(1.0), Tree::wait(0.5)]));
    assert_eq!(all.run(0.99).log(NPC), ["a"]);
    assert_eq!(all.run(0.05).log(NPC), ["success"]);
    let doomed = Tree::sequence([Tree::wait(0.5), Tree::action("fail b")]);
    let mut field = once(Tree::parallel([Tree::action("run a"), doomed]));
    assert_eq!(field.run(1.0).log(NPC), ["a", "b", "abort a", "failure"]);
}

#[test]
fn a_condition_aborts_a_lower_branch_when_it_comes_true_and_its_own_when_it_does_not() {
    let high = Tree::state("high", "", Tree::condition("is my.flag", Tree::action("run high")));
    let mut field = running(Tree::selector([high, Tree::action("run low")]));
    assert_eq!(field.run(0.5).log(NPC), ["low"]);
    assert_eq!(set_flag(&mut field, true), ["abort low", "high"]);
    assert_eq!(set_flag(&mut field, true), [""; 0]);
    assert_eq!(set_flag(&mut field, false), ["abort high", "low"]);
}

#[test]
fn a_branch_that_failed_is_tried_again_only_when_its_condition_changes() {
    let high = Tree::condition("not is my.flag", Tree::action("fail high"));
    let mut field = running(Tree::selector([high, Tree::action("run low")]));
    assert_eq!(field.run(0.5).log(NPC), ["high", "low"]);
    assert_eq!(set_flag(&mut field, true), [""; 0]);
    assert_eq!(set_flag(&mut field, false), ["abort low", "high", "low"]);
}

#[test]
fn a_condition_at_the_head_of_a_sequence_starts_it_but_does_not_end_it() {
    let high = Tree::sequence(actions(["is my.flag", "run high"]));
    let mut field = running(Tree::selector([high, Tree::action("run low")]));
    field.run(0.5).log(NPC);
    assert_eq!(set_flag(&mut field, true), ["abort low", "high"]);
    assert_eq!(set_flag(&mut field, false), [""; 0]);
}

#[test]
fn wait_timeout_and_cooldown_keep_their_times() {
    assert_near(seconds_until(&mut once(Tree::wait(1.5)), "success"), 1.5, 2.1 * TICK);
    assert_near(
        seconds_until(&mut once(Tree::timeout(2.0, Tree::wait(1.0))), "success"),
        1.0,
        2.1 * TICK,
    );
    let mut slow = once(Tree::timeout(2.0, Tree::action("run a")));
    assert_eq!(slow.run(1.95).log(NPC), ["a"]);
    assert_eq!(slow.run(0.1).log(NPC), ["abort a", "failure"]);

    let mut cooling =
        running(Tree::selector([Tree::cooldown(3.0, Tree::action("ok a")), Tree::action("run b")]));
    assert_eq!(cooling.run(0.1).log(NPC), ["a", "b"]);
    assert_near(seconds_until(&mut cooling, "a"), 2.9, 2.1 * TICK);
}

#[test]
fn repeat_counts_and_a_loop_goes_on_until_a_failure() {
    assert_eq!(
        once(Tree::repeat(3, Tree::action("ok a"))).run(1.0).log(NPC),
        ["a", "a", "a", "success"]
    );
    assert_eq!(once(Tree::repeat(0, Tree::action("ok a"))).run(1.0).log(NPC), ["success"]);
    assert_eq!(once(Tree::repeat(3, Tree::action("fail a"))).run(1.0).log(NPC), ["a", "failure"]);
    assert_near(
        seconds_until(&mut once(Tree::looping(Tree::action("not late"))), "failure"),
        1.0,
        2.1 * TICK,
    );
}

#[test]
fn a_service_runs_only_while_its_branch_is_active_and_one_sets_the_gait() {
    let hurry = Tree::service("gait sprint", Tree::slot("lead", Tree::wait(9.0)));
    let mut field = running(Tree::selector([
        Tree::condition("is my.flag", hurry),
        Tree::service("gait creep", Tree::wait(9.0)),
    ]));
    field.world.join_squad(NPC, "a");
    field.ask(|npc| npc.move_to(AHEAD * 9.0));
    for (flag, speed) in [(false, 1.2), (true, 6.5), (false, 1.2)] {
        set_flag(&mut field, flag);
        assert_near(field.run(1.0).body(NPC).velocity.length(), speed, 0.01);
        assert_eq!(field.world.squad("a").unwrap().holder("lead").is_some(), flag);
    }
}

#[test]
fn a_tree_names_the_state_and_shows_its_active_path_and_ends_with_its_own_state() {
    let fight = Tree::combat_state(
        "combat",
        "it is late",
        Tree::service("gait run", Tree::action("run x")),
    );
    let mut field = running(Tree::selector([Tree::condition("late", fight), Tree::wait(9.0)]));
    assert_eq!(field.run(0.5).world.active_path(NPC), ["wait"]);
    assert_eq!(field.run(1.0).world.active_path(NPC), ["late", "gait run", "run x"]);
    assert!(field.ask(|npc| npc.is_in_combat() && npc.current_state() == "combat"));
    let shapes = field.world.debug_shapes(NPC, &field.bodies);
    assert!(
        matches!(shapes.last(), Some(DebugShape::Label(_, text)) if text.ends_with("> gait run\n> run x"))
    );

    field.ask(|npc| npc.go_to("done"));
    assert_eq!(field.log(NPC), ["x", "abort x"]);
    assert_eq!(field.changes(), ["combat: it is late", "done: "]);
    assert!(
        field.world.active_path(NPC).is_empty() && !field.world.status(NPC).unwrap().is_in_combat
    );
}

#[test]
fn perception_feeds_the_blackboard() {
    let mut field = Field::idle().with_player(AHEAD);
    let read = |field: &mut Field, keys: &'static str| {
        field.ask(move |npc| keys.split(' ').map(|key| npc.blackboard(key)).collect::<Vec<_>>())
    };
    let about_target =
        "target target_position target_distance target_visible target_recent target_in_reach";
    let (no, none) = (Value::Flag(false), Value::Nothing);
    assert_eq!(
        read(&mut field, "target target_age target_visible noise"),
        [none.clone(), none.clone(), no.clone(), none]
    );
    let seen = [PLAYER.into(), AHEAD.into(), 10.0.into(), true.into(), true.into(), no];
    assert_eq!(read(field.run(1.0), about_target), seen);

    (field.body(PLAYER).faction, field.body(NPC).hp) = (FactionId::GRUNTS, 12.0);
    let own = [PLAYER.into(), 10.0.into(), Vec3::ZERO.into(), 0.25.into(), 30.0.into(), 9.0.into()];
    assert_eq!(read(&mut field, "leader leader_distance home health rounds grenades"), own);
    field.ask(|npc| npc.set_blackboard("health", 1.0));
    assert!(field.errors()[0].contains("cannot write the blackboard key"));
}

#[test]
fn the_built_in_leaves_use_the_handle() {
    let fight = [
        "react",
        "face target",
        "has_shot",
        "below target_distance 10.1",
        "above target_distance 9.9",
    ];
    let deeds = [
        "throw_grenade target",
        "reload",
        "holster",
        "draw",
        "melee",
        "bark greet",
        "report",
        "broadcast go",
    ];
    let tree = Tree::sequence([
        Tree::sequence(actions(fight)),
        Tree::sequence(actions(deeds)),
        Tree::action("fire"),
    ]);
    let mut field = running(Tree::condition("is target", tree)).with_player(AHEAD);
    field = field.with_npc(MATE, Vec3::X * 90.0, Puppet::default());
    [NPC, MATE].into_iter().for_each(|it| field.world.join_squad(it, "a"));
    let done: Vec<Action> = field.run(3.0).actions.iter().map(|it| it.1.clone()).collect();
    use Action::*;
    assert!(matches!(done[..], [ThrowGrenade(_), Reload, Holster, Draw, Melee]), "{done:?}");
    assert!(field.barks().len() == 1 && field.log(MATE).len() == 1 && !field.shots.is_empty());

    let walk = [
        "set my.flag",
        "is my.flag",
        "clear my.flag",
        "not is my.flag",
        "wander",
        "move_to home",
        "go_to done",
        "ok too_late",
    ];
    let mut field = running(Tree::sequence(actions(walk)));
    assert!(field.until(|it| it.body(NPC).position.length() > 2.0).is_some());
    assert!(
        field.until(|it| it.state() == "done").is_some() && field.body(NPC).position.length() < 0.3
    );
    assert!(field.log(NPC).is_empty());
}

#[test]
fn a_signal_stays_on_the_blackboard_until_it_is_cleared() {
    let errand = Tree::sequence(actions(["move_to signal.come", "clear signal.come"]));
    let mut field = running(Tree::condition("is signal.come", errand));
    field.world.signal(NPC, "come", AHEAD);
    assert!(field.run(7.0).body(NPC).position.distance(AHEAD) < 0.3);
    assert_eq!(field.ask(|npc| npc.blackboard("signal.come")), Value::Nothing);
}

#[test]
fn a_bad_tree_in_rust_names_the_npc() {
    for (tree, message) in [
        (Tree::action("runn"), "bob: unknown tree leaf \"runn\"; did you mean run?"),
        (
            Tree::condition("run", Tree::wait(1.0)),
            "bob: run is an action, but a condition is needed",
        ),
        (Tree::wait(-1.0), "bob: a tree's time must be a number from 0"),
        (Tree::file("none"), "bob: unknown tree \"none\""),
    ] {
        let error = Field::idle().world.add_npc_with(MATE, "bob", puppet(tree)).unwrap_err();
        assert!(error.to_string().starts_with(message), "{error}");
    }
}

#[test]
fn any_of_the_conditions_at_the_head_of_a_branch_is_watched() {
    let failing = Tree::condition("not late", Tree::action("fail a"));
    let nested = Tree::selector([failing, Tree::condition("is my.flag", Tree::action("run high"))]);
    for high in [nested, Tree::sequence(actions(["not late", "is my.flag", "run high"]))] {
        let mut field = running(Tree::selector([high, Tree::action("run low")]));
        field.run(0.5).log(NPC);
        assert_eq!(set_flag(&mut field, true).last().unwrap(), "high");
    }
}

#[test]
fn a_slot_lets_one_member_in_and_the_next_when_that_one_is_cut_short() {
    let job = Tree::condition("not is my.flag", Tree::slot("job", Tree::action("run job")));
    let tree = Tree::selector([job, Tree::action("run rest")]);
    let mut field = running(tree.clone()).with_npc(MATE, AHEAD, puppet(tree));
    [NPC, MATE].into_iter().for_each(|it| field.world.join_squad(it, "A"));
    assert_eq!([field.run(0.5).log(NPC), field.log(MATE)], [["job"], ["rest"]]);
    assert_eq!(set_flag(&mut field, true), ["abort job", "rest"]);
    assert_eq!(field.log(MATE), ["abort rest", "job"]);
}

#[test]
fn a_state_inside_a_combat_state_is_in_combat() {
    let mut field =
        running(Tree::combat_state("combat", "", Tree::state("reloading", "", Tree::wait(9.0))));
    assert!(field.run(0.1).state() == "reloading" && field.world.status(NPC).unwrap().is_in_combat);
}

#[test]
fn the_leaves_that_wait_turn_and_walk_do_so() {
    assert_near(seconds_until(&mut once(Tree::action("react")), "success"), 0.35, 2.1 * TICK);

    let mut turning = once(Tree::sequence(actions(["face signal.at"])));
    turning.world.signal(NPC, "at", Vec3::X);
    assert_near(seconds_until(&mut turning, "success"), 0.25, 2.1 * TICK);
    turning.ask(|npc| npc.move_to(AHEAD));
    assert!(turning.run(1.0).commands[&NPC].facing.z > 0.99, "the turn does not outlast its leaf");

    let mut stopping = once(Tree::sequence([Tree::wait(1.0), Tree::action("stop")]));
    stopping.ask(|npc| npc.move_to(AHEAD));
    assert_near(stopping.run(5.0).body(NPC).position.z, 1.8, 0.1);
    assert!(
        once(Tree::action("look_around")).until(|it| it.commands[&NPC].facing.z < -0.9).is_some()
    );

    let tree = Tree::sequence(actions(["report", "search"]));
    let mut field =
        once(tree).with_player(-AHEAD * 3.0).with_npc(MATE, Vec3::X * 90.0, Puppet::default());
    [NPC, MATE].into_iter().for_each(|it| field.world.join_squad(it, "a"));
    field.ask(|npc| npc.register_threat_at(PLAYER, AHEAD * 3.0, 0.0));
    seconds_until(&mut field, "success");
    assert!(field.body(NPC).position.z > 19.0 && field.threat(MATE).is_some());
}
