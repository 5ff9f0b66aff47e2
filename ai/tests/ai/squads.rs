use std::collections::BTreeMap;

use ai::*;
use glam::Vec3;
use proptest::prelude::*;

use crate::{AHEAD, Field, MATE, NPC, PLAYER, Puppet, TICK, seeded};

const THIRD: EntityId = EntityId(3);

/// Squad `a`, whose other members stand too far off to sense anything near the first.
fn squad_of(size: u16) -> Field {
    let mut field = Field::idle();
    for index in 2..=size {
        field = field.with_npc(
            EntityId(index.into()),
            Vec3::X * 80.0 * f32::from(index),
            Puppet::default(),
        );
    }
    (1..=size).for_each(|index| field.world.join_squad(EntityId(index.into()), "a"));
    field
}

fn squad(field: &Field) -> &Squad {
    field.world.squad("a").unwrap()
}

#[test]
fn a_sighting_is_told_to_the_squad_once_and_to_nobody_else() {
    let mut field = squad_of(3).with_player(AHEAD);
    field.world.leave_squad(THIRD);
    field.run(1.0).body(PLAYER).position = Vec3::Z * 15.0;
    let told = field.run(1.0).threat(MATE).unwrap();
    assert_eq!((told.source, told.last_known_position), (Knowledge::Told, AHEAD));
    assert_eq!(field.threat(THIRD), None);
}

#[test]
fn a_boost_reaches_the_squad_from_three_tenths_up_whoever_gives_it() {
    for (boost, is_told) in [(0.29, false), (0.3, true)] {
        let mut field = squad_of(2).with_player(-AHEAD);
        field.ask(move |npc| npc.register_threat_at(PLAYER, Vec3::X, boost));
        assert_eq!(field.threat(MATE).map(|it| it.last_known_position), is_told.then_some(Vec3::X));

        let mut field = squad_of(2).with_player(-AHEAD);
        let player = field.body(PLAYER).clone();
        field.world.register_threat(NPC, &player, boost);
        assert_eq!(field.threat(MATE).map(|it| it.last_known_position), is_told.then_some(-AHEAD));
    }
}

#[test]
fn a_wound_is_told_to_the_squad() {
    let mut field = squad_of(2).with_player(-AHEAD);
    field.world.hurt(NPC, Damage::new(1.0, Some(PLAYER)), -AHEAD);
    assert_eq!(field.run(TICK).threat(MATE).unwrap().source, Knowledge::Told);
}

#[test]
fn a_report_is_not_relayed_and_is_no_fresher_than_what_it_reports() {
    let mut field = squad_of(3).with_player(-AHEAD);
    field.world.leave_squad(THIRD);
    field.ask(|npc| npc.register_threat_at(PLAYER, Vec3::X, 0.0));
    field.run(3.0).ask(|npc| npc.register_threat(PLAYER, 1.0));
    assert!(field.threat(MATE).unwrap().age > 3.0 && field.threat(NPC).unwrap().age > 3.0);
    field.world.join_squad(THIRD, "a");
    field.ask_of(MATE, |npc| npc.register_threat(PLAYER, 1.0));
    assert_eq!(field.run(1.0).threat(THIRD), None);
}

#[test]
fn a_squad_counts_its_living_its_fighters_and_its_eyes_and_shares_a_target() {
    let mut field = squad_of(4).with_player(AHEAD);
    assert_eq!(squad(&field).shared_target(), None);
    field.kill(EntityId(4));
    [MATE, THIRD].into_iter().for_each(|it| field.world.go_to(it, "fight").unwrap());
    let it = squad(field.run(1.0));
    assert_eq!((it.living_count(), it.combat_count(), it.current_visibility_count()), (3, 2, 1));
    assert_eq!((it.shared_target(), it.last_known_target_position()), (Some(PLAYER), Some(AHEAD)));

    field.body(PLAYER).position = -AHEAD;
    assert_eq!(squad(field.run(27.0)).current_visibility_count(), 0);
    assert_eq!(squad(&field).last_known_target_position(), Some(AHEAD));
    assert_eq!(squad(field.run(2.0)).shared_target(), None);
}

#[test]
fn a_broadcast_reaches_the_living_but_not_the_sender() {
    let mut field = squad_of(3);
    field.kill(THIRD);
    field.ask(|npc| npc.broadcast("hello", true));
    field.world.broadcast("a", Some(MATE), "reply", ());
    field.run(TICK);
    let farewell = "farewell Nothing from Some(EntityId(3))";
    assert_eq!(field.log(NPC), [farewell, "reply Nothing from Some(EntityId(2))"]);
    assert_eq!(field.log(MATE), [farewell, "hello Flag(true) from Some(EntityId(1))"]);
    assert_eq!(field.log(THIRD).len(), 1, "only its own death");
}

#[test]
fn any_number_of_signals_and_messages_arrive() {
    let mut field = Field::idle();
    field.ask(|npc| npc.subscribe("news"));
    for _ in 0..5000 {
        field.world.signal(NPC, "direct", ());
        field.world.publish("news");
    }
    assert_eq!(field.run(0.1).log(NPC).len(), 10_000);
}

#[test]
fn replies_to_replies_do_not_grow_without_end() {
    let mut field = squad_of(4);
    field.world.signal(NPC, "echo", ());
    field.run(0.5).log(NPC);
    assert_eq!(field.run(TICK).log(NPC).len(), 0);
    assert!(field.errors()[0].contains("a loop of \"echo\" multiplies"), "{:?}", field.errors());
}

#[test]
fn squads_are_made_on_first_use_with_no_limit_and_two_are_declared() {
    let mut field = squad_of(50);
    assert_eq!(squad(field.run(TICK)).members().count(), 50);
    assert!(field.ask(|npc| npc.join_squad("b") && npc.squad().unwrap().living_count() == 1));
    assert_eq!(squad(&field).living_count(), 49);
    field.world.join_squad(NPC, "grunt_squad");
    field.ask(|npc| npc.leave_squad());
    assert!(field.world.squad("b").is_none() && field.world.status(NPC).unwrap().squad.is_none());
    for name in ["grunt_squad", "player_squad"] {
        assert_eq!(field.world.squad(name).unwrap().living_count(), 0);
    }
}

#[test]
fn only_allies_share_a_squad() {
    use FactionRelationship::*;
    for (relationship, may) in [(Ally, true), (Friendly, false), (Hostile, false)] {
        let mut field = squad_of(2);
        let others = field.run(TICK).world.factions.register("others");
        field.world.factions.set_relationship(others, FactionId::GRUNTS, relationship);
        field.body(NPC).faction = others;
        assert_eq!(
            squad(field.run(TICK)).members().any(|it| it == NPC),
            may,
            "the one that changed leaves"
        );
        assert_eq!((field.ask(|npc| npc.join_squad("a")), field.errors().len()), (may, 0));
        field.world.join_squad(NPC, "a");
        assert_eq!(field.run(TICK).errors().len(), usize::from(!may));
    }
}

#[test]
fn a_slot_is_freed_by_release_death_removal_and_leaving() {
    let leavings: [fn(&mut Field); 5] = [
        |field| field.ask(|npc| npc.release("lead")),
        |field| field.ask(|npc| npc.release_all()),
        |field| field.kill(NPC),
        |field| field.world.remove(NPC),
        |field| field.world.join_squad(NPC, "b"),
    ];
    for leave in leavings {
        let mut field = squad_of(2);
        assert!(field.ask(|npc| npc.try_claim("lead") && npc.try_claim("lead")));
        field.ask_of(MATE, |npc| npc.release("lead"));
        field.world.join_squad(NPC, "a");
        assert!(!field.ask_of(MATE, |npc| npc.try_claim("lead")));
        leave(&mut field);
        assert!(field.ask_of(MATE, |npc| npc.try_claim("lead")));
        assert_eq!(squad(&field).holder("lead"), Some(MATE));
    }
}

#[test]
fn the_three_standard_factions_start_as_documented() {
    let mut factions = FactionManager::default();
    let [player, grunts, rebels] =
        ["player", "grunts", "Rebels"].map(|it| factions.find(it).unwrap());
    let new = factions.register("cats");
    use FactionRelationship::*;
    let pairs = [(player, grunts), (rebels, grunts), (player, rebels), (new, player), (new, new)];
    assert_eq!(
        pairs.map(|(a, b)| factions.relationship(a, b)),
        [Hostile, Hostile, Ally, Neutral, Ally]
    );
    assert_eq!((factions.register("CATS"), factions.name(new)), (new, "cats"));
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn relationships_are_symmetric_and_the_last_word_holds(
        changes in prop::collection::vec((0..5_usize, 0..5_usize, 0..4_usize), 0..40),
    ) {
        use FactionRelationship::*;
        let mut factions = FactionManager::default();
        let all = ["player", "grunts", "rebels", "a", "b"].map(|name| factions.register(name));
        for (a, b, kind) in changes {
            let (before, kind) = (factions.clone(), [Hostile, Neutral, Friendly, Ally][kind]);
            factions.set_relationship(all[a], all[b], kind);
            for (x, y) in (0..25).map(|pair| (pair / 5, pair % 5)) {
                let is_changed = (x, y) == (a, b) || (y, x) == (a, b);
                let expected = if is_changed { kind } else { before.relationship(all[y], all[x]) };
                prop_assert_eq!(factions.relationship(all[x], all[y]), expected);
            }
        }
    }

    #[test]
    fn a_slot_never_has_two_holders(
        moves in prop::collection::vec((1..=5_u32, 0..12_u8, 0..2_usize), 0..80),
    ) {
        let mut field = squad_of(5);
        // Who has been told that it holds each slot of each squad, and has not since given it up.
        let mut granted: BTreeMap<(String, &str), EntityId> = BTreeMap::new();
        for (who, deed, choice) in moves {
            let (who, slot) = (EntityId(who), ["left", "right"][choice]);
            let Some(status) = field.world.status(who) else { continue };
            let key = (status.squad.unwrap().to_owned(), slot);
            match deed {
                0..7 => {
                    let is_free = granted.get(&key).is_none_or(|holder| *holder == who);
                    prop_assert_eq!(field.ask_of(who, move |npc| npc.try_claim(slot)), is_free);
                    granted.entry(key).or_insert(who);
                }
                7 | 8 => {
                    field.ask_of(who, move |npc| npc.release(slot));
                    granted.retain(|it, holder| *it != key || *holder != who);
                }
                _ => {
                    match deed {
                        9 => field.ask_of(who, |npc| npc.release_all()),
                        10 => field.world.join_squad(who, if key.0 == "a" { "b" } else { "a" }),
                        _ => field.kill(who),
                    }
                    granted.retain(|_, holder| *holder != who);
                }
            }
            for (name, slot) in [("a", "left"), ("a", "right"), ("b", "left"), ("b", "right")] {
                let holder = field.world.squad(name).and_then(|squad| squad.holder(slot));
                prop_assert_eq!(holder, granted.get(&(name.to_owned(), slot)).copied());
            }
        }
    }
}
