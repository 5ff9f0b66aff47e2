use ai::*;
use glam::{Quat, Vec3};

use crate::{Field, NPC, PLAYER, TICK};

fn watcher(player: Vec3) -> Field {
    Field::new(|_| None).with_player(player)
}

fn listener(player: Vec3) -> Field {
    Field::new(|npc| npc.heard_something().then(|| to("heard"))).with_player(player)
}

fn seconds_to_notice(mut field: Field) -> Option<f32> {
    (0..600).find_map(|_| field.run(TICK).threat(NPC).map(|_| field.time))
}

fn bearing(degrees: f32, metres: f32) -> Vec3 {
    Quat::from_rotation_y(degrees.to_radians()) * Vec3::Z * metres
}

#[test]
fn sight_ends_at_its_range_its_cone_and_a_wall() {
    let sees = |position| seconds_to_notice(watcher(position)).is_some();
    assert!(sees(bearing(0.0, 27.9)) && !sees(bearing(0.0, 28.1)));
    assert!(sees(bearing(74.0, 10.0)) && !sees(bearing(76.0, 10.0)));
    let mut walled = watcher(bearing(0.0, 10.0));
    walled.plain.wall = Some(5.0);
    assert_eq!(seconds_to_notice(walled), None);
}

#[test]
fn noticing_takes_longer_far_off_aside_or_crouched() {
    let plain = seconds_to_notice(watcher(bearing(0.0, 10.0))).unwrap();
    assert!(plain < 1.0);
    let mut crouched = watcher(bearing(0.0, 10.0));
    crouched.body(PLAYER).is_crouching = true;
    for harder in [watcher(bearing(0.0, 25.0)), watcher(bearing(70.0, 10.0)), crouched] {
        assert!(seconds_to_notice(harder).unwrap() > plain);
    }
}

#[test]
fn a_belief_stays_where_the_hostile_was_last_seen_and_is_forgotten_in_time() {
    let mut field = watcher(bearing(0.0, 10.0));
    field.run(1.0).plain.wall = Some(5.0);
    field.body(PLAYER).position = bearing(30.0, 20.0);
    let belief = field.run(7.0).threat(NPC).unwrap();
    assert_eq!(belief.last_known_position, bearing(0.0, 10.0));
    assert!(belief.is_recent && !belief.is_currently_visible);
    assert!(!field.run(2.0).threat(NPC).unwrap().is_recent);
    assert_eq!(field.run(20.0).threat(NPC), None);
}

#[test]
fn footsteps_carry_eight_metres_or_four_through_a_wall_unless_crouched() {
    let hears = |metres, wall, is_crouching| {
        let mut field = listener(bearing(180.0, metres));
        field.plain.wall = wall;
        *field.body(PLAYER) =
            Body { velocity: Vec3::X * 3.0, is_crouching, ..field.body(PLAYER).clone() };
        field.run(0.5).state() == "heard"
    };
    assert!(hears(7.9, None, false) && !hears(8.1, None, false));
    assert!(hears(3.9, Some(-1.0), false) && !hears(4.1, Some(-1.0), false));
    assert!(!hears(2.0, None, true));
}

#[test]
fn a_friends_gunfire_is_heard_but_not_where_its_bullets_land() {
    let hears = |kind, faction| {
        let mut field = listener(bearing(180.0, 50.0));
        field.world.make_noise(Noise {
            kind,
            source: EntityId(9),
            faction,
            position: Vec3::X,
            radius: 5.0,
        });
        field.run(0.5).state() == "heard"
    };
    assert!(
        hears(NoiseKind::Gunfire, FactionId::GRUNTS) && hears(NoiseKind::Impact, FactionId::PLAYER)
    );
    assert!(!hears(NoiseKind::Impact, FactionId::GRUNTS));
}

#[test]
fn a_wound_is_felt_from_any_range_and_placed_roughly() {
    let sniper = bearing(180.0, 90.0);
    let mut field = watcher(sniper);
    field.world.hurt(NPC, 5.0, Some((PLAYER, sniper)));
    let belief = field.run(TICK).threat(NPC).unwrap();
    assert_eq!(belief.source, Knowledge::Hurt);
    assert!((0.001..1.5).contains(&belief.last_known_position.distance(sniper)));
}

#[test]
fn notarget_drops_a_player_who_is_still_heard() {
    let mut field = listener(bearing(0.0, 5.0));
    assert!(field.run(1.0).threat(NPC).is_some());
    field.world.settings.notarget = true;
    field.body(PLAYER).velocity = Vec3::X * 3.0;
    field.world.hurt(NPC, 5.0, Some((PLAYER, Vec3::Z)));
    assert_eq!(field.run(1.0).threat(NPC), None);
    assert_eq!(field.state(), "heard");
}

#[test]
fn only_hostiles_are_tracked() {
    let mut field = watcher(bearing(0.0, 5.0));
    let traders = field.world.factions.register("traders");
    field.body(PLAYER).faction = traders;
    assert_eq!(field.run(2.0).threat(NPC), None);
    field.world.factions.set_relationship(traders, FactionId::GRUNTS, FactionRelationship::Hostile);
    assert!(field.run(2.0).threat(NPC).is_some());
}

#[test]
fn disabling_stops_every_clock() {
    let mut field = watcher(bearing(0.0, 10.0));
    field.run(1.0).world.settings.disabled = true;
    let before = serde_json::to_string(&field.world).unwrap();
    assert_eq!(serde_json::to_string(&field.run(30.0).world).unwrap(), before);
}
