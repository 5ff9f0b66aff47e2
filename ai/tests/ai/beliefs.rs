use ai::*;
use glam::Vec3;

use crate::{AHEAD, Field, MATE, NPC, PLAYER, Puppet, TICK, assert_near, bearing};

const RIVAL: EntityId = EntityId(101);

/// It has seen the player straight ahead, and then a wall has come between them.
fn lost(puppet: Puppet) -> Field {
    let mut field = Field::new(puppet).with_player(AHEAD);
    field.run(1.0).until(|it| it.threat(NPC).unwrap().age == 0.0).unwrap();
    field.body(PLAYER).position = bearing(30.0, 20.0);
    field.with_wall(5.0)
}

#[test]
fn a_belief_stays_where_the_hostile_was_last_seen_and_is_forgotten_in_time() {
    for (timeout, search) in [(8.0, 20.0), (3.0, 4.0)] {
        let mut field = lost(
            Puppet::default().with("lost_target_timeout", timeout).with("search_duration", search),
        );
        let seen_at = field.time;
        let belief = field.run(timeout - 0.05).threat(NPC).unwrap();
        assert_eq!((belief.entity, belief.source), (PLAYER, Knowledge::Seen));
        assert_near(belief.last_seen_time.unwrap() as f32, seen_at, 0.001);
        assert_near(belief.age, timeout - 0.05, 0.001);
        assert!(belief.is_recent && !belief.is_currently_visible);
        assert!(!field.run(0.1).threat(NPC).unwrap().is_recent);
        assert_eq!(
            field.run(search - 0.1).ask(|npc| npc.last_known_target_position()),
            Some(AHEAD)
        );
        assert_eq!(field.run(0.1).threat(NPC), None);
    }
}

#[test]
fn gunfire_moves_the_belief_in_a_known_threat() {
    let mut field = lost(Puppet::default());
    let mut shooter = Body { eye_height: 0.9, ..field.run(1.0).body(PLAYER).clone() };
    for _ in 0..3 {
        shooter.position.z += 1.0;
        field.world.make_noise(Noise::new(NoiseKind::Gunfire, &shooter, shooter.eye(), 60.0));
    }
    let belief = field.run(0.25).threat(NPC).unwrap();
    assert_eq!((belief.source, belief.last_known_position), (Knowledge::Heard, shooter.position));
    assert_near(belief.age, 0.25, 0.001);
}

#[test]
fn a_late_wound_does_not_replace_fresher_news_and_an_attacker_is_kept_in_a_crowd() {
    let (mut field, mut blast) = (lost(Puppet::default()), Damage::new(5.0, Some(PLAYER)));
    blast.delay = 2.5;
    field.run(1.0).world.hurt(NPC, blast, Vec3::X * 9.0);
    assert_eq!(field.run(TICK).threat(NPC).unwrap().last_known_position, AHEAD);

    let mut field = Field::idle().with_player(-AHEAD);
    for index in 0..8_u8 {
        field = field.with_body(
            EntityId(200 + u32::from(index)),
            FactionId::REBELS,
            bearing(index.into(), 9.0),
        );
    }
    field.run(2.0).world.hurt(NPC, Damage::new(5.0, Some(PLAYER)), -AHEAD);
    assert!(field.ask(|npc| npc.threats().len() == 8 && npc.whereabouts(PLAYER).is_some()));
}

#[test]
fn a_wound_is_felt_from_any_range_and_placed_roughly() {
    let sniper = bearing(180.0, 900.0);
    let mut field = Field::idle().with_player(sniper);
    field.world.hurt(NPC, Damage::new(5.0, Some(PLAYER)), sniper);
    let belief = field.run(TICK).threat(NPC).unwrap();
    assert_eq!((belief.source, belief.last_seen_time), (Knowledge::Hurt, None));
    assert!((0.001..1.5).contains(&belief.last_known_position.distance(sniper)));
}

#[test]
fn the_best_threat_is_a_visible_one_however_pressing_the_hidden() {
    let mut field = Field::idle().with_player(bearing(0.0, 26.0));
    field = field.with_body(RIVAL, FactionId::REBELS, -Vec3::Z * 3.0);
    field.run(2.0).world.hurt(NPC, Damage::new(5.0, Some(RIVAL)), -Vec3::Z * 3.0);
    let (best, threats) = field.ask(|npc| (npc.best_threat().unwrap(), npc.threats().to_vec()));
    assert_eq!((best.entity, threats[1].entity), (PLAYER, RIVAL));
    assert!(0.0 < best.threat_level && best.threat_level < threats[1].threat_level);
    assert!(threats[1].threat_level <= 1.0);
}

#[test]
fn the_best_threat_does_not_flicker_between_equals_but_yields_to_a_boost() {
    let mut field = Field::idle().with_player(bearing(10.0, 10.0));
    field = field.with_body(RIVAL, FactionId::REBELS, bearing(-10.0, 10.0));
    let first = field.run(1.0).threat(NPC).unwrap().entity;
    for sway in [1.0, -1.0].repeat(10) {
        field.body(PLAYER).position = bearing(10.0, 10.0 + sway);
        assert_eq!(field.run(0.25).threat(NPC).unwrap().entity, first);
    }
    let other = if first == PLAYER { RIVAL } else { PLAYER };
    let boosted = field.ask(move |npc| {
        npc.register_threat(other, 1.0);
        npc.best_threat().unwrap().entity
    });
    assert_eq!(boosted, other);
}

#[test]
fn a_death_is_known_only_if_it_is_seen_heard_or_told() {
    let mut seen =
        Field::idle().with_player(AHEAD).with_npc(MATE, Vec3::X * 90.0, Puppet::default());
    [NPC, MATE].into_iter().for_each(|it| seen.world.join_squad(it, "a"));
    assert!(seen.run(1.0).threat(MATE).is_some());
    seen.kill(PLAYER);
    assert_eq!((seen.run(TICK).threat(NPC), seen.threat(MATE)), (None, None));

    let mut unseen = lost(Puppet::default());
    unseen.run(2.0).kill(PLAYER);
    assert!(unseen.run(2.0).threat(NPC).is_some());
    let fallen = Body { entity: PLAYER, ..Body::default() };
    unseen.world.make_noise(Noise::new(NoiseKind::Death, &fallen, AHEAD, 30.0));
    assert_eq!(unseen.run(0.25).threat(NPC), None);
}

#[test]
fn the_host_registers_the_truth_and_a_controller_only_what_it_believes_or_says() {
    let mut field = Field::idle().with_player(-AHEAD);
    field.ask(|npc| npc.register_threat(PLAYER, 1.0));
    assert_eq!(field.threat(NPC), None);
    field.ask(|npc| npc.register_threat_at(PLAYER, Vec3::X, 0.0));
    let guess = field.run(TICK).threat(NPC).unwrap();
    assert_eq!((guess.source, guess.last_known_position), (Knowledge::Guessed, Vec3::X));

    let truth = field.body(PLAYER).clone();
    field.world.register_threat(NPC, &truth, 0.0);
    let told = field.threat(NPC).unwrap();
    assert_eq!((told.source, told.last_known_position), (Knowledge::Told, -AHEAD));
}

#[test]
fn only_hostiles_are_tracked_and_a_change_of_side_counts_at_once() {
    let mut field = Field::idle().with_player(bearing(0.0, 5.0));
    let traders = field.world.factions.register("Traders");
    field.body(PLAYER).faction = traders;
    use FactionRelationship::*;
    for relationship in [Neutral, Friendly, Ally, Hostile] {
        field.world.factions.set_relationship(traders, FactionId::GRUNTS, relationship);
        assert_eq!(field.run(2.0).threat(NPC).is_some(), relationship == Hostile);
    }
    field.ask(|npc| npc.set_faction("traders"));
    assert_eq!((field.run(TICK).threat(NPC), field.body(NPC).faction), (None, traders));
    field.ask(|npc| npc.set_faction("trader"));
    assert_eq!(field.errors(), ["puppet: unknown faction \"trader\"; did you mean traders?"]);
}
