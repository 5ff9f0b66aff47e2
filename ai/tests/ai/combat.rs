use ai::*;
use glam::Vec3;

use crate::{AHEAD, Field, MATE, NPC, PLAYER, Puppet, TICK, assert_near, bearing};

const EYE: Vec3 = Vec3::new(0.0, 1.56, 0.0);

fn shooter(metres: f32) -> Puppet {
    Puppet::doing(move |npc| npc.fire_at(EYE + Vec3::Z * metres))
}

fn fires(mut field: Field) -> bool {
    !field.run(5.0).shots.is_empty()
}

#[test]
fn firing_waits_for_the_reaction_time() {
    for delay in [0.35, 1.2] {
        let mut field = Field::new(shooter(10.0).with("reaction_time", delay));
        assert!((delay - 0.01..delay + 0.15).contains(&field.run(5.0).shots[0]));
    }
}

#[test]
fn fire_comes_in_bursts_of_burst_duration_with_burst_pause_between() {
    for (burst, pause) in [(0.35, 1.3), (1.0, 0.5)] {
        let puppet = shooter(10.0).with("aim_error_degrees", 0.0);
        let mut field = Field::new(puppet.with("burst_duration", burst).with("burst_pause", pause));
        let shots = &field.run(200.0).shots;
        let gaps: Vec<f32> =
            shots.windows(2).map(|it| it[1] - it[0]).filter(|it| *it > 0.1).collect();
        assert_near(gaps.iter().sum::<f32>() / gaps.len() as f32, pause, pause * 0.1);
        assert_near(shots.len() as f32 * TICK / gaps.len() as f32, burst, burst * 0.1);
    }
}

#[test]
fn its_aim_strays_by_up_to_aim_error_degrees_once_settled() {
    for error in [5.0, 1.0] {
        let mut field = Field::new(shooter(10.0).with("aim_error_degrees", error));
        field.run(3.0);
        let stray = |_| field.run(0.25).body(NPC).look.angle_between(Vec3::Z).to_degrees();
        assert_near((0..200).map(stray).fold(0.0, f32::max), error, error * 0.06);
    }
}

#[test]
fn it_turns_at_a_limited_rate_and_aims_at_the_belief_not_the_truth() {
    let puppet = Puppet::doing(|npc| npc.fire_at(PLAYER)).with("aim_error_degrees", 0.0);
    let mut field = Field::new(puppet.with("steer_speed", 45.0)).with_player(bearing(180.0, 20.0));
    field.ask(|npc| npc.register_threat_at(PLAYER, bearing(90.0, 20.0), 0.0));
    assert_near(field.run(4.0).shots[0], 1.9, 0.15);
    assert!(field.body(NPC).look.x > 0.99);
}

#[test]
fn nothing_is_fired_beyond_attack_range_or_the_weapons_range() {
    for range in [25.0, 6.0] {
        let at = |metres| Field::new(shooter(metres).with("attack_range", range));
        assert!(fires(at(range - 0.01)) && !fires(at(range + 0.01)));
    }
    for (range, reaches) in [(10.01, true), (9.99, false)] {
        let mut field = Field::new(shooter(10.0));
        field.body(NPC).inventory[0].range = range;
        assert_eq!(field.ask(|npc| npc.has_shot(EYE + AHEAD)), reaches);
        assert_eq!(fires(field), reaches);
    }
}

#[test]
fn nothing_is_fired_through_a_wall_or_a_friend_but_a_neutral_takes_its_chances() {
    assert!(!fires(Field::new(shooter(10.0)).with_wall(3.0)));
    use FactionRelationship::*;
    for (relationship, is_spared) in [(Ally, true), (Friendly, true), (Neutral, false)] {
        let mut field = Field::new(shooter(10.0));
        let others = field.world.factions.register("others");
        field.world.factions.set_relationship(others, FactionId::GRUNTS, relationship);
        assert_eq!(fires(field.with_body(MATE, others, AHEAD / 2.0)), !is_spared);
    }
}

#[test]
fn in_a_crowd_a_friend_in_line_is_spared_at_any_bearing_and_range_and_one_beside_it_is_not() {
    let mut random = Random::new(1, 0);
    let onlookers = (200..240).map(EntityId);
    let mut field = onlookers
        .fold(Field::idle(), |it, id| it.with_body(id, FactionId::GRUNTS, Vec3::Y * 500.0))
        .with_body(MATE, FactionId::GRUNTS, AHEAD);
    // The longer is further than the grid of bodies goes before it repeats.
    for (range, turn) in [100.0, 3000.0].into_iter().flat_map(|it| (0..120).map(move |n| (it, n))) {
        let (here, way) = (random.offset(300.0), bearing(turn as f32 * 3.0, 1.0));
        let along = random.between(1.0..range - 1.0);
        let gun = &mut field.body(NPC).inventory[0];
        (gun.range, gun.spread) = (range, 0.0);
        field.body(NPC).position = here;
        let berth = field.body(MATE).radius + 0.3 + 0.04 * along;
        for (aside, has_shot) in [(-0.95, false), (0.95, false), (-1.05, true), (1.05, true)] {
            field.body(MATE).position = here + way * along + way.cross(Vec3::Y) * aside * berth;
            let found = field.ask(move |npc| npc.has_shot(here + EYE + way * 5.0));
            assert_eq!(found, has_shot, "{along} m along {way} from {here}, {aside} aside");
        }
    }
}

#[test]
fn a_wide_spread_gives_a_friend_more_room() {
    for (spread, has_shot) in [(0.0, true), (0.15, false)] {
        let mut field = Field::idle().with_body(MATE, FactionId::GRUNTS, Vec3::new(1.5, 0.0, 8.0));
        field.body(NPC).inventory[0].spread = spread;
        assert_eq!(field.ask(|npc| npc.has_shot(EYE + AHEAD)), has_shot);
    }
}

#[test]
fn while_it_cannot_fire_it_aims_but_does_not_shoot_strike_or_throw() {
    let mut field = Field::new(shooter(10.0));
    field.ask(|npc| npc.set_can_fire(false));
    assert!(field.run(5.0).shots.is_empty() && field.commands[&NPC].weapon_ready);
    assert!(!field.ask(|npc| npc.melee() || npc.throw_grenade(AHEAD)));
    field.world.set_can_fire(NPC, true);
    assert!(field.ask(|npc| npc.melee() && npc.throw_grenade(AHEAD)) && fires(field));
}

#[test]
fn weapons_are_added_equipped_and_listed() {
    let mut field = Field::new(shooter(10.0));
    field.body(NPC).inventory.clear();
    let current =
        |field: &mut Field| field.ask(|npc| npc.current_weapon().map(|it| it.name.clone()));
    assert!(current(&mut field).is_none() && field.run(3.0).shots.is_empty());
    field.ask(|npc| ["sling", "bow"].map(|name| npc.add_weapon(name)));
    assert_eq!(current(&mut field).unwrap(), "sling");
    field.ask(|npc| npc.equip_weapon(1));
    assert_eq!(current(&mut field).unwrap(), "bow");
    assert_eq!(field.ask(|npc| npc.inventory().len()), 2);
}

#[test]
fn it_reloads_when_asked_and_when_empty() {
    let mut field = Field::idle();
    field.body(NPC).inventory[0].rounds = 1;
    assert!(field.run(1.0).actions.is_empty());
    field.ask(|npc| npc.reload());
    assert_eq!(std::mem::take(&mut field.body(NPC).inventory[0].rounds), 30);
    assert_eq!(field.run(TICK).body(NPC).inventory[0].rounds, 30);
}

#[test]
fn a_holstered_weapon_is_neither_raised_nor_fired_until_it_is_drawn() {
    let mut field = Field::new(shooter(10.0));
    field.ask(|npc| npc.holster());
    assert!(field.run(5.0).shots.is_empty() && !field.commands[&NPC].weapon_ready);
    field.ask(|npc| npc.draw());
    assert!(fires(field));
}

#[test]
fn blows_come_no_faster_than_melee_interval() {
    for interval in [1.2, 0.5] {
        let mut field =
            Field::new(Puppet::doing(|npc| _ = npc.melee()).with("melee_interval", interval));
        let blows = &field.run(5.0).actions;
        assert!(blows.iter().all(|(_, action)| *action == Action::Melee));
        assert_near(blows[2].0 - blows[1].0, interval, 1.1 * TICK);
    }
}

#[test]
fn a_hostile_in_sight_is_in_reach_within_melee_range() {
    for (range, radius) in [(0.8, 0.4), (3.0, 1.5)] {
        let is_in_reach = |metres| {
            let puppet = Puppet::default().with("melee_range", range);
            let mut field = Field::new(puppet).with_player(Vec3::Z * (metres + radius + 0.4));
            field.body(NPC).radius = radius;
            field.run(1.0).ask(|npc| npc.is_in_reach(PLAYER))
        };
        assert!(is_in_reach(range - 0.01) && !is_in_reach(range + 0.01));
    }
}
