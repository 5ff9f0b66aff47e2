use ai::*;
use glam::{Vec3, vec3};

use crate::{AHEAD, Field, MATE, NPC, PLAYER, Puppet, TICK, assert_near};

/// Ground from the origin's side up to a wall of `height` at z = 3, with the player beyond it.
fn behind_a_wall(height: f32, puppet: Puppet) -> Field {
    let mut field = Field::new(puppet).with_player(AHEAD).with_wall(3.0);
    let strip = |west: f32| {
        vec![
            vec3(west, 0.0, -6.0),
            vec3(west, 0.0, 2.6),
            vec3(west + 6.0, 0.0, 2.6),
            vec3(west + 6.0, 0.0, -6.0),
        ]
    };
    field.plain.terrain = Some(Terrain::new(&[strip(-6.0), strip(0.0)], &[], |it| it));
    field.plain.wall_height = Some(height);
    let player = field.body(PLAYER).clone();
    field.world.register_threat(NPC, &player, 0.0);
    field
}

fn nearest(npc: &mut Npc) -> Option<Cover> {
    npc.find_cover(8.0, |_, it| -it.walk)
}

#[test]
fn cover_must_be_higher_than_a_crouch_and_has_a_peek_only_if_lower_than_the_eyes() {
    for (height, expected) in [(1.05, None), (1.2, Some((true, true))), (2.0, Some((false, false)))]
    {
        let cover = behind_a_wall(height, Puppet::default()).ask(nearest);
        assert_eq!(cover.map(|it| (it.is_low, it.peek.is_some())), expected, "{height}");
        assert!(cover.is_none_or(|it| it.position.z > 2.4 && it.position.x.abs() < 1.0));
    }
}

#[test]
fn there_is_no_cover_without_terrain_or_a_threat_or_out_of_reach_or_for_one_that_is_held() {
    let changes: [fn(&mut Field); 4] = [
        |it| it.plain.terrain = None,
        |it| it.world.settings.notarget = true,
        |it| it.body(NPC).position.z = -5.9,
        |it| it.world.set_can_move(NPC, false),
    ];
    for change in changes {
        let mut field = behind_a_wall(1.2, Puppet::default());
        change(&mut field);
        assert_eq!(field.ask(nearest), None);
    }
}

#[test]
fn a_claim_keeps_a_friend_away_for_as_long_as_it_is_used() {
    let user = Puppet::doing(|npc| match npc.cover().or_else(|| nearest(npc)) {
        Some(cover) if npc.now() < 1.0 => {
            npc.take_cover(cover);
            npc.use_cover(CoverUse::Hide);
        }
        _ => {}
    });
    let mut field = behind_a_wall(1.2, user).with_npc(MATE, Vec3::ZERO, Puppet::default());
    let player = field.body(PLAYER).clone();
    field.world.register_threat(MATE, &player, 0.0);
    let (offered, held) =
        (field.ask_of(MATE, nearest).unwrap(), field.world.status(NPC).unwrap().cover.unwrap());
    assert!(offered.position.distance(held.position) > 1.3 && offered.room < 10.0);
    assert_eq!(field.run(1.1).world.status(NPC).unwrap().cover, None);
}

#[test]
fn each_use_of_cover_does_as_it_says() {
    for (how, fires, share_down) in [
        (CoverUse::Hide, false, 0.99..1.01),
        (CoverUse::Bursts, true, 0.4..0.8),
        (CoverUse::Suppress, true, 0.0..0.01),
        (CoverUse::Watch, false, 0.0..0.01),
    ] {
        let mut field = behind_a_wall(
            1.2,
            Puppet::doing(move |npc| {
                if npc.use_cover(how) == CoverStatus::None {
                    nearest(npc).into_iter().for_each(|it| npc.take_cover(it));
                }
            }),
        );
        field.run(4.0).shots.clear();
        let down =
            (0..600).filter(|_| field.run(TICK).commands[&NPC].crouch).count() as f32 / 600.0;
        assert!(field.shots.is_empty() != fires && share_down.contains(&down), "{how:?}: {down}");
    }
}

#[test]
fn a_route_is_walked_to_the_position_that_scores_best() {
    let mut field = behind_a_wall(0.5, Puppet::default());
    let end = field.ask(|npc| {
        let route = npc.find_position(20.0, |_, it| it.position.x - it.position.z).unwrap();
        npc.take_route(route.clone());
        route.end
    });
    assert!(
        end.has_shot
            && end.exposed > 0.99 * end.walk
            && end.position.distance(vec3(6.0, 0.0, -6.0)) < 1.0,
        "{end:?}"
    );
    assert!(field.run(8.0).body(NPC).position.distance(end.position) < 0.3);
    assert_near(field.ask(|npc| npc.straight_walk(Vec3::ZERO, AHEAD)).unwrap().z, 2.5, 0.11);
}

#[test]
fn a_terrain_takes_rubbish_without_harm() {
    let mut field = behind_a_wall(1.2, Puppet::default());
    let polygons =
        [vec![], vec![Vec3::ZERO; 3], vec![Vec3::NAN; 4], vec![Vec3::ZERO, Vec3::X, Vec3::X * 2.0]];
    field.plain.terrain = Some(Terrain::new(&polygons, &[[Vec3::NAN, Vec3::ZERO]], |it| it));
    assert_eq!(field.ask(nearest), None);
}

#[test]
fn aiming_fires_nothing_and_is_shown_only_when_asked() {
    let mut field = Field::new(Puppet::doing(|npc| npc.aim_at(AHEAD)));
    assert!(
        !field.run(3.0).commands[&NPC].shows_aim
            && field.commands[&NPC].weapon_ready
            && field.shots.is_empty()
    );
    field.ask(|npc| npc.show_aim());
    assert!(field.commands[&NPC].shows_aim);
}

#[test]
fn a_focus_outranks_a_nearer_threat_while_it_is_in_sight() {
    let mut field =
        Field::idle().with_player(AHEAD).with_body(MATE, FactionId::REBELS, AHEAD * 2.0);
    assert_eq!(field.run(3.0).threat(NPC).unwrap().entity, PLAYER);
    field.ask(|npc| npc.focus_on(MATE));
    assert_eq!(field.run(TICK).threat(NPC).unwrap().entity, MATE);
    field.plain.wall = Some(15.0);
    assert_eq!(field.run(0.3).threat(NPC).unwrap().entity, PLAYER);
}

#[test]
fn a_threat_is_gone_only_once_its_place_has_been_seen_empty() {
    for (wall, is_gone) in [(None, true), (Some(5.0), false)] {
        let mut field = Field::idle().with_player(AHEAD);
        field.run(2.0).body(PLAYER).position = AHEAD * 9.0;
        field.plain.wall = wall;
        assert_eq!(field.run(1.0).threat(NPC).unwrap().is_gone, is_gone);
    }
}

#[test]
fn it_runs_from_a_grenade_that_it_sees_or_hears_or_is_warned_of_and_from_no_other() {
    // One that is still flying makes no noise.
    for (at, speed, has_lookout, runs) in [
        (3.0, 7.0, false, true),
        (-3.0, 0.0, false, true),
        (-3.0, 7.0, false, false),
        (-3.0, 7.0, true, true),
    ] {
        let mut field = Field::idle().with_npc(
            MATE,
            Vec3::Z * if has_lookout { -12.0 } else { 20.0 },
            Puppet::default(),
        );
        [NPC, MATE].into_iter().for_each(|it| field.world.join_squad(it, "a"));
        let (kind, position) = (GrenadeKind::default(), vec3(0.0, 0.05, at));
        let mut grenade = Grenade::new(&kind, position, Vec3::Y * speed);
        for _ in 0..90 {
            grenade.fuse -= TICK;
            field.world.show_grenade(grenade, kind);
            field.run(TICK);
        }
        assert_eq!(
            field.body(NPC).position.distance(position) > 5.0,
            runs,
            "{at}, {speed}, {has_lookout}"
        );
    }
}

#[test]
fn a_call_is_answered_once_as_it_ends_ahead_of_other_talk() {
    let chatter = Puppet::doing(|npc| {
        let _ = npc.now() > 1.0 && npc.bark("count");
    });
    let answerer = Puppet::doing(|npc| {
        let _ = npc.answer("greet", "count");
    });
    let mut field = Field::idle().with_npc(MATE, Vec3::X * 3.0, chatter).with_npc(
        EntityId(3),
        Vec3::X * 6.0,
        answerer,
    );
    (1..=3).for_each(|it| field.world.join_squad(EntityId(it), "a"));
    field.ask(|npc| npc.bark("greet"));
    let barks = field.run(5.5).events.iter().filter(|it| matches!(it.2, Event::Bark { .. }));
    assert_eq!(barks.map(|it| it.1.0).collect::<Vec<_>>(), [1, 3, 2]);
    assert_near(field.barks()[1].0, 2.5, 3.0 * TICK);
    assert!(
        field.barks()[1].1 != field.barks()[2].1 && field.world.lines(NPC, "Count").count() == 3
    );
}

#[test]
fn a_controller_that_dithers_doubles_back_no_more_than_twice_a_second() {
    let mut field = Field::new(Puppet::doing(|npc| {
        npc.add_interest(Vec3::X * (npc.now() as f32 * 14.0).sin(), 1.0)
    }));
    let mut senses: Vec<bool> = (0..600)
        .filter_map(|_| Some(field.run(TICK).body(NPC).velocity.x).filter(|it| it.abs() > 0.5))
        .map(|it| it > 0.0)
        .collect();
    senses.dedup();
    assert!((10..=21).contains(&senses.len()), "{}", senses.len());
}
