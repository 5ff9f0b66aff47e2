use std::sync::atomic::Ordering;

use ai::*;
use glam::Vec3;

use crate::{AHEAD, Field, MATE, NPC, PLAYER, Puppet, TICK};

fn is_asleep(field: &mut Field) -> bool {
    field.world.status(NPC).unwrap().is_asleep
}

fn with_rules(rules: SleepRules, player: Vec3) -> Field {
    let mut field = Field::idle().with_player(player);
    field.world.set_sleep_rules(NPC, rules);
    field
}

/// The NPC is in the zone `yard`, behind a wall from the player, who is in `hall`.
fn zoned() -> Field {
    let mut field = Field::idle().with_player(AHEAD).with_wall(5.0);
    field.world.add_zone("Yard").add_convex(cube(Vec3::ZERO));
    field.world.add_zone("hall").add_convex(cube(AHEAD));
    field
}

#[test]
fn sleep_releases_slots_and_a_sleeper_neither_thinks_nor_hears_its_squad() {
    let mut field = Field::idle().with_npc(MATE, Vec3::X * 2.0, Puppet::default());
    [NPC, MATE].into_iter().for_each(|npc| field.world.join_squad(npc, "a"));
    assert!(
        field.ask(|npc| npc.try_claim("flank"))
            && !field.ask_of(MATE, |npc| npc.try_claim("flank"))
    );
    field.world.sleep(NPC);
    field.commands.clear();
    assert!(field.ask_of(MATE, |npc| npc.try_claim("flank")));

    let mut field = field.with_player(AHEAD);
    field.ask_of(MATE, |npc| npc.broadcast("stale", ()));
    field.world.signal(NPC, "kept", ());
    assert!(
        field.run(1.0).threat(MATE).is_some()
            && field.threat(NPC).is_none()
            && !field.commands.contains_key(&NPC)
    );
    field.world.wake(NPC);
    assert_eq!(field.run(TICK).log(NPC), ["kept Nothing from None"]);
}

#[test]
fn a_wake_radius_is_exact_and_a_sleepers_body_may_be_left_out() {
    for (metres, wakes) in [(39.9, true), (40.1, false)] {
        let mut field = with_rules(
            SleepRules { state: SleepState::UntilWoken, wake_radius: 40.0, ..Default::default() },
            Vec3::Z * 500.0,
        );
        field.run(TICK).bodies.retain(|it| it.entity != NPC);
        field.body(PLAYER).position = Vec3::Z * metres;
        assert_eq!(is_asleep(field.run(0.2)), !wakes);
    }
}

#[test]
fn a_thousand_sleepers_ask_the_host_nothing() {
    let mut field = zoned();
    field.body(PLAYER).position.z += 90.0;
    field.plain.cells_part_at = Some(5.0);
    for (id, state) in (200..1200).zip(
        [
            SleepState::UntilThreat,
            SleepState::UntilInView,
            SleepState::UntilWoken,
            SleepState::Awake,
        ]
        .into_iter()
        .cycle(),
    ) {
        field = field.with_npc(EntityId(id), Vec3::ZERO, Puppet::default());
        field.world.set_sleep_rules(EntityId(id), SleepRules { state, ..Default::default() });
    }
    field.run(TICK).bodies.retain(|it| it.is_player);
    field.plain.rays.store(0, Ordering::Relaxed);
    assert!(field.run(2.0).commands.is_empty() && field.plain.rays.load(Ordering::Relaxed) == 0);
}

#[test]
fn state_order_and_zone_are_separate_reasons() {
    let mut field = zoned();
    field
        .world
        .set_sleep_rules(NPC, SleepRules { state: SleepState::UntilWoken, ..Default::default() });
    field.run(1.0).world.wake(NPC);
    assert!(
        is_asleep(field.run(1.0)) && !field.world.status(NPC).unwrap().is_hidden,
        "is inactive"
    );
    field.world.sleep(NPC);
    field.world.add_zone("hall").add_adjacent("YARD");
    assert!(is_asleep(field.run(1.0)) && field.world.is_zone_active("yard"), "it has been told to");
    field.world.wake(NPC);
    assert!(!is_asleep(field.run(TICK)));
    let changes = field
        .events
        .iter()
        .filter(|it| matches!(it.2, Event::Woke | Event::Slept { is_change: true, .. }));
    assert_eq!(changes.count(), 1);
}

#[test]
fn a_loud_noise_is_read_on_waking_however_late_and_a_quiet_or_far_one_is_not() {
    for (radius, z, is_warned) in [(60.0, 29.0, true), (60.0, 31.0, false), (19.0, 6.0, false)] {
        let mut field = zoned();
        let (shooter, place) = (field.run(1.0).body(PLAYER).clone(), Vec3::Z * z);
        field.world.make_noise(Noise::new(NoiseKind::Explosion, &shooter, place, radius));
        assert!(is_asleep(field.run(100.0)));
        field.world.settings.zones = ZoneSleep::Off;
        let woken = field.ask(|npc| {
            (npc.take_warning(), npc.take_warning(), npc.heard_position(), npc.is_wary())
        });
        let warning = is_warned.then_some(place);
        assert_eq!(woken, (warning, None, warning, is_warned));
    }
}

#[test]
fn one_that_is_wary_notices_sooner() {
    let seconds = |is_wary: bool| {
        let mut field = Field::new(Puppet::default().with("perception_tick_rate", 0.0))
            .with_player(Vec3::Z * -25.0);
        field.world.sleep(NPC);
        let source = field.run(TICK).body(PLAYER).clone();
        field.world.make_noise(Noise::new(
            NoiseKind::Explosion,
            &source,
            AHEAD,
            if is_wary { 60.0 } else { 1.0 },
        ));
        field.world.wake(NPC);
        field.run(1.0).body(PLAYER).position *= -1.0;
        field.until(|it| it.threat(NPC).is_some()).unwrap()
    };
    crate::assert_near(seconds(true) / seconds(false), 0.5, 0.05);
}

/// The faces of a cube 8 m wide.
fn cube(middle: Vec3) -> impl Iterator<Item = (Vec3, Vec3)> {
    Vec3::AXES.into_iter().flat_map(|axis| [axis, -axis]).map(move |out| (middle + out * 4.0, out))
}
