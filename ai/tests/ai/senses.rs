use std::sync::atomic::Ordering;

use ai::*;
use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::{AHEAD, Field, MATE, NPC, PLAYER, Puppet, TICK, assert_near, bearing};

fn watcher(player: Vec3) -> Field {
    Field::idle().with_player(player)
}

fn seconds_to_notice(mut field: Field) -> Option<f32> {
    field.until(|it| it.threat(NPC).is_some())
}

fn has_heard(field: &mut Field) -> bool {
    field.run(0.5).ask(|npc| npc.heard_something())
}

/// The player seems to be running, but stays where it is.
fn running(mut field: Field) -> Field {
    field.body(PLAYER).velocity = Vec3::X * 3.0;
    field
}

#[test]
fn sight_ends_at_its_range_its_cone_and_a_wall() {
    for (range, angle) in [(28.0, 150.0), (9.0, 40.0), (60.0, 300.0)] {
        let puppet = Puppet::default().with("sight_range", range).with("sight_fov_degrees", angle);
        let sees = |at| seconds_to_notice(Field::new(puppet.clone()).with_player(at)).is_some();
        assert!(sees(bearing(0.0, range - 0.01)) && !sees(bearing(0.0, range + 0.01)));
        for side in [0.5, -0.5] {
            assert!(
                sees(bearing(side * (angle - 0.2), 8.0))
                    && !sees(bearing(side * (angle + 0.2), 8.0))
            );
        }
    }
    assert_eq!(seconds_to_notice(watcher(AHEAD).with_wall(5.0)), None);
}

#[test]
fn a_noise_or_a_hostile_that_it_does_not_fight_makes_its_mood_suspicious() {
    let mood = |mut field: Field| field.run(2.0).world.status(NPC).unwrap().mood;
    assert_eq!(mood(watcher(bearing(180.0, 2.0))), Mood::Calm);
    assert_eq!(mood(running(watcher(bearing(180.0, 2.0)))), Mood::Suspicious);
    assert_eq!(mood(watcher(AHEAD)), Mood::Suspicious);
}

#[test]
fn the_potentially_visible_set_is_asked_before_any_ray() {
    let mut field = watcher(AHEAD);
    field.plain.cells_part_at = Some(5.0);
    assert_eq!(field.run(3.0).threat(NPC), None);
    assert_eq!(field.plain.rays.load(Ordering::Relaxed), 0);
}

#[test]
fn a_head_over_a_wall_or_legs_under_one_are_enough() {
    /// Only what is between these heights can be seen.
    struct Slit(f32, f32);
    impl Host for Slit {
        fn is_sight_clear(&self, _: Vec3, to: Vec3) -> bool {
            (self.0..self.1).contains(&to.y)
        }
        fn find_path(&self, _: &Body, _: Vec3, _: Vec3) -> Option<Path> {
            None
        }
    }
    for slit in [Slit(1.5, 2.0), Slit(0.0, 0.7)] {
        let mut field = watcher(AHEAD);
        (0..60).for_each(|_| drop(field.world.tick(&slit, &field.bodies, TICK)));
        assert!((slit.0..slit.1).contains(&field.threat(NPC).unwrap().aim_point().y));
    }
}

#[test]
fn noticing_takes_longer_far_off_aside_still_or_crouched() {
    let quick =
        |at| Field::new(Puppet::default().with("perception_tick_rate", 0.0)).with_player(at);
    let plain = seconds_to_notice(quick(AHEAD)).unwrap();
    let mut crouched = quick(AHEAD);
    crouched.body(PLAYER).is_crouching = true;
    for harder in [quick(bearing(0.0, 25.0)), quick(bearing(70.0, 10.0)), crouched] {
        assert!(seconds_to_notice(harder).unwrap() > plain);
    }
    assert!(seconds_to_notice(running(quick(AHEAD))).unwrap() < plain);
}

#[test]
fn a_crowd_notices_one_at_ten_metres_within_a_second_but_not_all_on_one_tick() {
    let mut field = watcher(AHEAD);
    for index in 2..40 {
        field = field.with_npc(EntityId(index), Vec3::ZERO, Puppet::default());
        field.world.set_can_move(EntityId(index), false);
    }
    let aware = |field: &Field| (2..40).filter(|it| field.threat(EntityId(*it)).is_some()).count();
    let counts: Vec<usize> = (0..60).map(|_| aware(field.run(TICK))).collect();
    assert_eq!(counts[59], 38);
    assert!(counts.windows(2).all(|pair| pair[1] - pair[0] < 12), "{counts:?}");
}

#[test]
fn perception_tick_rate_is_the_time_between_sightings() {
    for rate in [0.2, 0.7] {
        let mut field =
            Field::new(Puppet::default().with("perception_tick_rate", rate)).with_player(AHEAD);
        field.run(2.0);
        let oldest = (0..120).map(|_| field.run(TICK).threat(NPC).unwrap().age).fold(0.0, f32::max);
        assert_near(oldest, rate, 2.0 * TICK);
    }
}

/// So many running hostiles, just behind a wall to its right.
fn hidden_crowd(count: u16) -> Field {
    let mut field = Field::idle().with_wall(5.0);
    for index in 0..count {
        let (entity, at) =
            (EntityId(200 + u32::from(index)), Vec3::new(f32::from(index) * 0.002, 0.0, 6.0));
        field = field.with_body(entity, FactionId::REBELS, at);
        field.body(entity).velocity = Vec3::X;
    }
    field
}

#[test]
fn a_crowd_costs_no_more_rays_or_memory_than_a_squad() {
    let rays = |count| hidden_crowd(count).run(2.0).plain.rays.load(Ordering::Relaxed);
    assert_eq!(rays(500), rays(10));
    let mut field = hidden_crowd(500);
    for attacker in (200..700).map(EntityId).map(Some) {
        field.world.hurt(NPC, Damage::new(1.0, attacker), AHEAD);
    }
    assert_eq!(field.run(1.0).world.status(NPC).unwrap().threats.len(), 8);
}

#[test]
fn hidden_hostiles_nearby_do_not_blind_it_to_one_in_the_open() {
    let mut field = hidden_crowd(20).with_player(bearing(70.0, 12.0));
    field.until(|it| it.threat(NPC).is_some()).unwrap();
    assert!((0..120).all(|_| field.run(TICK).threat(NPC).unwrap().is_currently_visible));
}

#[test]
fn footsteps_carry_as_far_as_hear_range_or_half_that_through_a_wall_unless_crouched() {
    for range in [8.0, 13.0] {
        let hears = |metres, wall, is_crouching| {
            let puppet = Puppet::default().with("hear_range", range);
            let mut field = running(Field::new(puppet).with_player(bearing(180.0, metres)));
            (field.plain.wall, field.body(PLAYER).is_crouching) = (wall, is_crouching);
            has_heard(&mut field)
        };
        assert!(hears(range - 0.01, None, false) && !hears(range + 0.01, None, false));
        assert!(hears(range / 2.0 - 0.01, Some(-1.0), false));
        assert!(!hears(range / 2.0 + 0.01, Some(-1.0), false) && !hears(2.0, None, true));
    }
    assert!(!has_heard(&mut watcher(bearing(180.0, 2.0))), "one that is still is silent");
}

#[test]
fn of_a_friend_it_hears_gunfire_blasts_and_death_but_not_footsteps_or_bullets_landing() {
    let hears = |kind, faction| {
        let mut field = Field::idle();
        field.world.make_noise(Noise::new(
            kind,
            &Body { entity: MATE, faction, ..Body::default() },
            Vec3::X,
            5.0,
        ));
        has_heard(&mut field)
    };
    let kinds = [NoiseKind::Gunfire, NoiseKind::Explosion, NoiseKind::Death, NoiseKind::Impact];
    assert_eq!(kinds.map(|kind| hears(kind, FactionId::GRUNTS)), [true, true, true, false]);
    assert_eq!(kinds.map(|kind| hears(kind, FactionId::PLAYER)), [true, true, false, true]);
    let mut field = running(watcher(-Vec3::Z * 2.0));
    field.body(PLAYER).faction = FactionId::GRUNTS;
    assert!(!has_heard(&mut field));
}

#[test]
fn a_noise_waits_in_the_log_for_a_slow_pass_and_is_kept_until_taken_or_stale() {
    let place = Vec3::new(3.0, 0.0, -20.0);
    let noise = Noise::new(NoiseKind::Impact, &Body::default(), place, 30.0);
    let hearing = |puppet| {
        let mut field = Field::new(puppet);
        field.world.make_noise(noise);
        field.until(|it| it.ask(|npc| npc.heard_something())).unwrap();
        field
    };
    let mut slow = hearing(Puppet::default().with("perception_tick_rate", 20.0));
    assert_eq!(
        slow.ask(|npc| (npc.heard_position(), npc.take_heard())),
        (Some(place), Some(place))
    );
    assert!(!slow.run(25.0).ask(|npc| npc.heard_something()), "it is heard only once");
    for lasts in [5.0, 2.0] {
        let mut field = hearing(Puppet::default().with("investigate_duration", lasts));
        assert_near(field.until(|it| !it.ask(|npc| npc.heard_something())).unwrap(), lasts, 0.07);
    }
}

#[test]
fn can_hear_scales_its_range_and_halves_it_through_a_wall() {
    let can_hear = |metres: f32, scale| {
        let point = Vec3::new(0.0, 1.56, metres);
        Field::idle().with_wall(1.0).ask(move |npc| npc.can_hear(point, scale))
    };
    assert!(can_hear(-7.99, 1.0) && !can_hear(-8.01, 1.0) && !can_hear(-0.1, 0.0));
    assert!(can_hear(-15.99, 2.0) && !can_hear(-16.01, 2.0));
    assert!(can_hear(7.99, 2.0) && !can_hear(8.01, 2.0));
}

#[test]
fn can_see_is_true_of_a_noticed_hostile_and_of_a_friend_in_view() {
    let mut field = watcher(AHEAD).with_body(MATE, FactionId::GRUNTS, bearing(30.0, 10.0));
    let look = |field: &mut Field| field.ask(|npc| [PLAYER, MATE].map(|it| npc.can_see(it)));
    assert_eq!(look(&mut field), [false, true]);
    assert_eq!(look(field.run(1.0)), [true, true]);
    field.plain.wall = Some(5.0);
    assert_eq!(look(field.run(0.3)), [false, false]);
    assert_eq!(
        field.ask(|npc| [0.0, 6.0].map(|z| npc.has_view(Vec3::Z * z, AHEAD))),
        [false, true]
    );
}

/// Ignores rats, would hear a ghost anywhere, and hears everyone else twice as far when they crouch and not at all otherwise.
#[derive(Default, Serialize, Deserialize)]
struct Picky;

impl NpcController for Picky {
    fn create_definition(&self) -> NpcDefinition {
        NpcDefinition::default()
    }

    fn on_setup(&self, setup: &mut Setup<Self>) {
        setup.define_state("idle").tick(|_, npc, _| npc.heard_something().then(|| to("heard")));
        setup.define_state("heard");
    }

    fn should_track_entity(&self, actor: &Identity) -> bool {
        actor.class != "rat"
    }

    fn entity_noise_level(&self, actor: &Identity, stance: Stance) -> f32 {
        if actor.class == "ghost" {
            return f32::INFINITY;
        }
        2.0 * f32::from(stance == Stance::Crouching)
    }
}

#[test]
fn a_controller_chooses_whom_its_senses_consider_and_how_loud_they_are() {
    let senses = |class: &str, at, is_crouching| {
        let mut catalog = Catalog::default();
        catalog.add_controller::<Picky>("picky");
        let field = Field::empty(AiWorld::new(0, catalog));
        let mut field =
            running(field.with_body(NPC, FactionId::GRUNTS, Vec3::ZERO).with_player(at));
        field.world.add_npc(NPC, "p", "picky").unwrap();
        (field.body(PLAYER).class, field.body(PLAYER).is_crouching) = (class.into(), is_crouching);
        let shooter = field.body(PLAYER).clone();
        if class == "rat" {
            field.world.make_noise(Noise::new(NoiseKind::Gunfire, &shooter, shooter.eye(), 60.0));
        }
        (field.run(3.0).threat(NPC).is_some(), field.state() == "heard")
    };
    assert_eq!(senses("cat", AHEAD, false), (true, false));
    assert_eq!(senses("rat", AHEAD, true), (false, false));
    assert_eq!(senses("cat", Vec3::Z * -15.9, true), (false, true));
    assert_eq!(senses("cat", Vec3::Z * -16.1, true), (false, false));
    assert_eq!(senses("cat", Vec3::Z * -2.0, false), (false, false));
    assert_eq!([-31.9, -32.1].map(|z| senses("ghost", Vec3::Z * z, false).1), [true, false]);
}

#[test]
fn notarget_drops_a_player_who_is_still_heard() {
    let mut field = watcher(bearing(0.0, 5.0));
    assert!(field.run(1.0).threat(NPC).is_some());
    field.world.settings.notarget = true;
    field.world.hurt(NPC, Damage::new(5.0, Some(PLAYER)), Vec3::Z);
    let mut field = running(field);
    assert_eq!(field.run(1.0).threat(NPC), None);
    assert!(has_heard(&mut field));
}

#[test]
fn disabling_stops_every_clock() {
    let mut field = watcher(AHEAD);
    field.run(1.0).world.settings.disabled = true;
    let state = |field: &Field| ron::to_string(&field.world.save().unwrap()).unwrap();
    let before = state(&field);
    assert_eq!(state(field.run(30.0)), before);
}

#[test]
fn the_debugger_draws_senses_beliefs_squad_path_and_state() {
    let mut field =
        watcher(AHEAD).with_npc(MATE, Vec3::X * 90.0, Puppet::doing(|npc| npc.move_to(AHEAD)));
    [NPC, MATE].into_iter().for_each(|it| field.world.join_squad(it, "a"));
    field.run(1.0);
    let shapes = [NPC, MATE].map(|it| field.world.debug_shapes(it, &field.bodies)).concat();
    use DebugTint::*;
    for tint in [Sight, Hearing, Seen, Believed, Squad, Path] {
        assert!(shapes.iter().any(|it| matches!(it, DebugShape::Line(_, drawn) if *drawn == tint)));
    }
    assert!(
        shapes
            .iter()
            .any(|it| matches!(it, DebugShape::Label(_, text) if text.contains("idle\nseen")))
    );
}

#[test]
fn short_sight_is_no_slower_and_a_guess_is_no_quicker() {
    let myopic = Field::new(Puppet::default().with("sight_range", 10.5)).with_player(AHEAD);
    assert!(seconds_to_notice(myopic).unwrap() < 1.0);
    let mut field = watcher(bearing(70.0, 25.0));
    field.ask(|npc| npc.register_threat_at(PLAYER, Vec3::X, 0.0));
    assert!(field.until(|it| it.threat(NPC).unwrap().is_currently_visible).unwrap() > 2.0);
}
