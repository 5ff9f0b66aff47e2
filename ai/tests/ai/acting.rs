use ai::*;
use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::{Field, NPC, TICK};

const AHEAD: Vec3 = Vec3::new(0.0, 0.0, 10.0);

fn walk_ahead(npc: &mut Npc) -> Option<Transition> {
    npc.move_to(AHEAD);
    npc.is_path_completed().then(|| to("heard").because(format!("{:?}", npc.path_status())))
}

fn shoot_ahead(npc: &mut Npc) -> Option<Transition> {
    npc.fire_at(AHEAD + Vec3::Y);
    None
}

fn reasons(field: &Field) -> Vec<&str> {
    let reasons = field.events.iter().filter_map(|(_, _, event)| match event {
        Event::StateChanged { why, .. } => Some(why.as_str()),
        _ => None,
    });
    reasons.collect()
}

#[test]
fn a_walk_ends_at_its_goal_or_is_reported_unreachable() {
    let mut field = Field::new(walk_ahead);
    assert_eq!(reasons(field.run(7.0)), ["Arrived"]);
    assert!(field.body(NPC).position.distance(AHEAD) < 0.3);
    let mut walled = Field::new(walk_ahead);
    walled.plain.wall = Some(5.0);
    assert_eq!(reasons(walled.run(7.0)), ["Unreachable"]);
}

#[test]
fn a_body_that_cannot_move_gives_up() {
    let mut field = Field::new(walk_ahead);
    for _ in 0..240 {
        field.run(TICK).body(NPC).position = Vec3::ZERO;
    }
    assert_eq!(reasons(&field), ["Unreachable"]);
}

#[test]
fn two_that_meet_head_on_pass_without_touching() {
    let mut field = Field::new(walk_ahead);
    field.add_npc(EntityId(2), AHEAD, |npc| {
        npc.move_to(Vec3::ZERO);
        None
    });
    for _ in 0..480 {
        field.run(TICK);
        assert!(field.bodies[0].position.distance(field.bodies[1].position) > 0.8);
    }
    assert_eq!(reasons(&field), ["Arrived"]);
}

#[test]
fn firing_waits_for_the_reaction_time_and_comes_in_bursts() {
    let mut field = Field::new(shoot_ahead);
    let shots = &field.run(5.0).shots;
    assert!((0.34..0.5).contains(&shots[0]), "{}", shots[0]);
    assert!(shots.windows(2).filter(|pair| pair[1] - pair[0] > 0.6).count() >= 2);
}

#[test]
fn nothing_is_fired_through_a_friend_or_a_wall() {
    let mut screened = Field::new(shoot_ahead);
    screened.add_npc(EntityId(2), AHEAD / 2.0, |_| None);
    let mut walled = Field::new(shoot_ahead);
    walled.plain.wall = Some(3.0);
    assert!(screened.run(5.0).shots.is_empty() && walled.run(5.0).shots.is_empty());
}

#[test]
fn an_unknown_state_is_reported_once_with_the_known_ones() {
    let mut field = Field::new(|_| Some(to("dance")));
    let [(_, _, Event::Error(error))] = &field.run(1.0).events[..] else {
        panic!("{:?}", field.events)
    };
    assert_eq!(error.to_string(), "puppet: unknown state \"dance\"; its states are idle, heard");
}

/// Writes down each hook that runs.
#[derive(Serialize, Deserialize)]
struct Diarist {
    second_state: String,
    log: Vec<String>,
}

impl NpcController for Diarist {
    fn create_definition(&self) -> NpcDefinition {
        NpcDefinition::default()
    }

    fn on_setup(&self, setup: &mut Setup<Self>) {
        for name in ["idle", &self.second_state] {
            setup
                .define_state(name)
                .enter(|me, npc| me.log.push(format!("enter {}", npc.current_state())))
                .tick(|me, _, _| Some(to(me.second_state.clone())))
                .exit(|me, npc| me.log.push(format!("exit {}", npc.current_state())));
        }
    }
}

#[test]
fn a_change_runs_the_old_exit_then_the_new_enter() {
    let mut field = Field::new(|_| None);
    field.world.add_npc(NPC, "d", Diarist { second_state: "busy".into(), log: vec![] }).unwrap();
    let state = serde_json::to_string(&field.run(TICK).world).unwrap();
    assert!(state.contains(r#"["enter idle","exit idle","enter busy"]"#), "{state}");
}

#[test]
fn a_state_declared_twice_is_refused() {
    let refused =
        AiWorld::new(0).add_npc(NPC, "d", Diarist { second_state: "idle".into(), log: vec![] });
    assert!(refused.unwrap_err().to_string().starts_with("d: duplicate state \"idle\""));
}
