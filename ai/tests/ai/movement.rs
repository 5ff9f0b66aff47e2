use std::sync::atomic::Ordering;

use ai::*;
use glam::Vec3;

use crate::{AHEAD, Field, MATE, NPC, PLAYER, Puppet, TICK, assert_near, bearing};

const FAR: Vec3 = Vec3::new(0.0, 0.0, 500.0);

fn walker() -> Puppet {
    Puppet::deciding(|npc| {
        npc.move_to(AHEAD);
        npc.is_path_completed().then(|| to("done").because(format!("{:?}", npc.path_status())))
    })
}

fn speed(field: &mut Field) -> f32 {
    field.body(NPC).velocity.length()
}

fn degrees(direction: Vec3) -> f32 {
    direction.x.atan2(direction.z).to_degrees()
}

#[test]
fn a_walk_ends_at_its_goal_or_is_reported_unreachable() {
    let mut field = Field::new(walker());
    assert_eq!(field.run(7.0).changes(), ["done: Arrived"]);
    assert!(field.body(NPC).position.distance(AHEAD) < 0.3);
    assert_eq!(Field::new(walker()).with_wall(5.0).run(7.0).changes(), ["done: Unreachable"]);
}

#[test]
fn a_body_that_cannot_move_gives_up_even_on_a_goal_that_does() {
    let restless = Puppet::deciding(|npc| {
        npc.move_to(AHEAD + Vec3::X * npc.now() as f32);
        (npc.path_status() == PathStatus::Unreachable).then(|| to("done").because("Unreachable"))
    });
    for puppet in [walker(), restless] {
        let mut field = Field::new(puppet);
        for _ in 0..240 {
            field.run(TICK).body(NPC).position = Vec3::ZERO;
        }
        assert_eq!(field.changes(), ["done: Unreachable"]);
    }
}

#[test]
fn move_to_plans_again_only_when_the_goal_moves_over_half_a_metre() {
    let plans = |shift: f32| {
        let mut field = Field::idle();
        field.ask(|npc| npc.move_to(AHEAD));
        field.ask(move |npc| npc.move_to(AHEAD + Vec3::X * shift));
        field.plain.paths.load(Ordering::Relaxed)
    };
    assert_eq!([0.0, 0.49, 0.51].map(plans), [1, 1, 2]);
}

#[test]
fn each_preset_moves_at_its_own_speed() {
    use SpeedPreset::*;
    let presets = [
        (Creep, "creep_speed", 1.2),
        (Walk, "walk_speed", 1.8),
        (Run, "run_speed", 5.0),
        (Sprint, "sprint_speed", 6.5),
    ];
    for (preset, name, usual) in presets {
        let puppet = Puppet::doing(move |npc| {
            npc.set_speed(preset);
            npc.move_to(FAR);
        });
        assert_near(speed(Field::new(puppet.clone()).run(1.0)), usual, 0.001);
        assert_near(speed(Field::new(puppet.with(name, 0.1)).run(9.0)), 0.1, 0.001);
    }
}

#[test]
fn it_speeds_up_at_move_accel_and_stops_at_ground_friction() {
    for (accel, friction) in [(2.0, 6.0), (6.0, 1.0)] {
        let mut field = Field::new(
            Puppet::default().with("move_accel", accel).with("ground_friction", friction),
        );
        field.ask(|npc| npc.move_to(FAR));
        assert_near(field.until(|it| speed(it) > 1.799).unwrap(), 1.8 / accel, 0.03);
        assert!(field.ask(|npc| {
            npc.stop_moving();
            npc.is_path_completed()
        }));
        assert_near(field.until(|it| speed(it) == 0.0).unwrap(), 1.8 / friction, 0.03);
    }
}

#[test]
fn it_faces_a_point_at_steer_speed_while_it_walks_and_then_its_way_again() {
    for rate in [360.0, 45.0] {
        let mut field = Field::new(Puppet::default().with("steer_speed", rate));
        field.ask(|npc| {
            npc.move_to(FAR);
            npc.face_body_toward(Vec3::X * 9000.0);
        });
        let turned = field.until(|it| degrees(it.commands[&NPC].facing) > 89.9).unwrap();
        assert_near(turned, 90.0 / rate, 0.03);
        assert_near(degrees(field.body(NPC).velocity), 0.0, 0.1);
        field.ask(|npc| npc.face_movement_direction());
        assert_near(degrees(field.run(2.5).commands[&NPC].facing), 0.0, 0.1);
    }
}

#[test]
fn the_highest_look_target_turns_the_eyes_but_not_the_hips_for_one_tick() {
    let mut field = Field::idle();
    for _ in 0..30 {
        field.ask(|npc| {
            for (angle, priority) in [(-30.0, 1.0), (50.0, 3.0), (10.0, 2.0)] {
                npc.add_look_target(bearing(angle, 10.0), priority);
            }
        });
    }
    assert_near(degrees(field.commands[&NPC].look), 50.0, 0.1);
    assert_eq!(field.commands[&NPC].facing, Vec3::Z);
    assert_near(degrees(field.run(0.5).commands[&NPC].look), 0.0, 0.1);
}

#[test]
fn look_around_turns_on_the_spot_and_sweeps_on_the_move() {
    let mut field = Field::new(Puppet::doing(|npc| npc.look_around()));
    assert!(field.until(|it| it.commands[&NPC].facing.z < -0.99).unwrap() < 3.0);
    field.ask(|npc| npc.move_to(FAR));
    let gazes: Vec<f32> =
        (0..60).map(|_| degrees(field.run(0.2).commands[&NPC].look)).skip(10).collect();
    assert!(gazes.iter().any(|it| *it > 25.0) && gazes.iter().any(|it| *it < -25.0));
    assert_near(degrees(field.commands[&NPC].facing), 0.0, 1.0);
}

#[test]
fn votes_are_mixed_with_the_path_for_one_tick() {
    let heading = |vote: fn(&mut Npc)| {
        let mut field = Field::idle();
        field.ask(|npc| npc.move_to(FAR));
        (0..30).for_each(|_| field.ask(vote));
        let voted = degrees(field.body(NPC).velocity);
        assert_near(degrees(field.run(0.5).body(NPC).velocity), 0.0, 0.5);
        voted
    };
    assert_near(heading(|npc| npc.add_interest(Vec3::X * 7.0, 1.0)), 45.0, 0.5);
    assert_near(heading(|npc| npc.add_danger(Vec3::X, 0.5)), -26.6, 0.5);
    assert_near(heading(|npc| npc.add_danger(Vec3::Z, 2.0)).abs(), 180.0, 0.5);
}

#[test]
fn follow_keeps_to_a_friends_true_position_and_a_hostiles_believed_one() {
    let mut field = Field::idle().with_body(MATE, FactionId::GRUNTS, AHEAD);
    field.ask(|npc| npc.follow(MATE));
    field.run(1.0).body(MATE).position = -AHEAD;
    assert!(field.run(10.0).body(NPC).position.distance(-AHEAD) < 1.3);

    let mut field = Field::idle().with_player(AHEAD);
    field.run(1.0).body(PLAYER).position = -AHEAD;
    field.ask(|npc| npc.follow(PLAYER));
    assert!(field.run(7.0).body(NPC).position.distance(AHEAD) < 0.3);
}

#[test]
fn it_passes_another_npc_head_on_and_a_player_in_its_way_without_touching() {
    let oncoming =
        Field::new(walker()).with_npc(MATE, AHEAD, Puppet::doing(|npc| npc.move_to(Vec3::ZERO)));
    for mut field in [oncoming, Field::new(walker()).with_player(AHEAD / 2.0)] {
        for _ in 0..480 {
            field.run(TICK);
            assert!(field.bodies[0].position.distance(field.bodies[1].position) > 0.8);
        }
        assert_eq!(field.changes(), ["done: Arrived"]);
    }
}

#[test]
fn while_it_cannot_move_it_still_thinks_and_keeps_its_goal() {
    let mut field = Field::new(walker()).with_player(bearing(40.0, 10.0));
    field.ask(|npc| npc.set_can_move(false));
    assert_eq!(field.run(9.0).body(NPC).position, Vec3::ZERO);
    assert!(field.threat(NPC).is_some() && field.changes().is_empty());
    field.world.set_can_move(NPC, true);
    assert_eq!(field.run(7.0).changes(), ["done: Arrived"]);
}

#[test]
fn it_says_when_it_means_to_drop_and_goes_on_after_landing() {
    let mut field = Field::new(walker());
    (field.plain.has_drops, field.body(NPC).position.y) = (true, 2.0);
    assert!(field.run(1.5).commands[&NPC].is_dropping);
    assert_eq!(field.plain.paths.load(Ordering::Relaxed), 1, "there is no path from mid-air");
    (field.plain.has_drops, field.body(NPC).position.y) = (false, 0.0);
    assert!(!field.run(TICK).commands[&NPC].is_dropping);
    assert_eq!(field.run(7.0).changes(), ["done: Arrived"]);
}

#[test]
fn it_pulls_up_from_a_sprint_beside_whoever_is_on_its_goal() {
    let charger = Puppet::doing(|npc| {
        npc.set_speed(SpeedPreset::Sprint);
        npc.follow(PLAYER);
    });
    let mut field = Field::new(charger).with_player(AHEAD);
    let nearest = (0..300).map(|_| field.run(TICK).body(NPC).position.distance(AHEAD));
    assert_near(nearest.fold(f32::MAX, f32::min), 1.0, 0.2);
}

#[test]
fn it_does_not_zigzag_through_a_crowd() {
    for seed in 0..20 {
        let (mut field, mut random) =
            (Field::new(Puppet::doing(|npc| npc.move_to(FAR))), Random::new(seed, 0));
        for entity in (2..7).map(EntityId) {
            let stroller =
                Puppet::doing(|npc| npc.move_to(FAR)).with("walk_speed", random.between(1.0..1.8));
            field = field.with_npc(entity, Vec3::Z * 4.0 + random.offset(2.0), stroller);
        }
        let headings: Vec<f32> =
            (0..900).map(|_| degrees(field.run(TICK).commands[&NPC].facing)).collect();
        let turns: Vec<f32> =
            headings.windows(2).map(|it| it[1] - it[0]).filter(|it| it.abs() > 1.0).collect();
        let reversals = turns.windows(2).filter(|it| it[0] * it[1] < 0.0).count();
        assert!(reversals <= 15, "{reversals} in 15 s with seed {seed}");
    }
}
