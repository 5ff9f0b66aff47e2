use ai::*;
use glam::Vec3;

use crate::{AHEAD, Field, MATE, NPC, PLAYER, Puppet, TICK, assert_near, bearing};

/// Where the grenade that it last threw goes off, and the seconds until it first lands.
fn blast(field: &mut Field) -> (Vec3, f32) {
    let Some(&(_, Action::ThrowGrenade(velocity))) = field.actions.last() else {
        panic!("no throw")
    };
    let Body { grenade_kind: kind, .. } = *field.body(NPC);
    assert!(velocity.length() <= kind.throw_speed);
    let (mut grenade, mut flight) = (Grenade::new(&kind, field.body(NPC).eye(), velocity), None);
    while grenade.fuse > 0.0 {
        if grenade.fly(&kind, &field.plain, TICK) {
            flight.get_or_insert(kind.fuse - grenade.fuse);
        }
    }
    (grenade.position, flight.unwrap())
}

fn throws(mut field: Field, point: Vec3) -> bool {
    let thrown = field.ask(move |npc| npc.throw_grenade(point));
    assert_eq!(field.actions.len(), usize::from(thrown));
    assert!(!thrown || blast(&mut field).0.distance(point) < 1.5);
    thrown
}

#[test]
fn a_throw_lands_on_its_mark_at_any_safe_distance_up_to_grenade_range() {
    assert!((8..20_u8).all(|metres| throws(Field::idle(), bearing(33.0, metres.into()))));
    for range in [20.0, 11.0] {
        let at = |metres| {
            throws(Field::new(Puppet::default().with("grenade_range", range)), Vec3::Z * metres)
        };
        assert!(at(range - 0.01) && !at(range + 0.01));
    }
}

#[test]
fn a_throw_that_needs_too_much_speed_is_refused() {
    let with_speed = |throw_speed| {
        let mut field = Field::idle();
        field.body(NPC).grenade_kind.throw_speed = throw_speed;
        throws(field, AHEAD * 1.5)
    };
    assert!(with_speed(15.0) && !with_speed(11.0));
}

#[test]
fn a_wall_blocks_a_throw_and_a_low_ceiling_flattens_it() {
    assert!(!throws(Field::idle().with_wall(9.5), AHEAD));
    let mut indoors = Field::idle();
    indoors.plain.ceiling = Some(2.4);
    assert!(throws(indoors, AHEAD));
}

#[test]
fn it_spares_itself_its_friends_and_where_its_squad_is_going() {
    assert!(!throws(Field::idle(), Vec3::Z * 3.9));
    let with_friend = |at| Field::idle().with_npc(MATE, at, Puppet::default());
    assert!(!throws(with_friend(AHEAD + Vec3::X * 3.9), AHEAD));
    assert!(throws(with_friend(AHEAD + Vec3::X * 7.1), AHEAD));

    let mut field = with_friend(Vec3::X * 30.0);
    [NPC, MATE].into_iter().for_each(|it| field.world.join_squad(it, "a"));
    field.ask_of(MATE, |npc| npc.move_to(AHEAD));
    assert!(!throws(field, AHEAD));
}

#[test]
fn it_throws_no_more_than_it_has_and_no_faster_than_grenade_interval() {
    for interval in [3.0, 0.5, 0.0] {
        let eager = Puppet::doing(|npc| _ = [AHEAD; 2].map(|point| npc.throw_grenade(point)));
        let mut field = Field::new(eager.with("grenade_interval", interval));
        field.body(NPC).grenades = 3;
        let [_, (second, _), (third, _)] = field.run(10.0).actions[..] else {
            panic!("{interval}")
        };
        assert_near(third - second, interval, 1.1 * TICK);
    }
}

#[test]
fn its_friends_wait_for_the_blast_and_then_go_on_but_its_enemies_know_nothing_of_it() {
    for (faction, is_warned) in [(FactionId::GRUNTS, true), (FactionId::REBELS, false)] {
        let mut field = Field::idle().with_npc(MATE, AHEAD + Vec3::X * 10.0, Puppet::default());
        field.body(MATE).faction = faction;
        assert!(field.ask(|npc| npc.throw_grenade(AHEAD)));
        let (at, _) = blast(&mut field);
        field.ask_of(MATE, |npc| {
            npc.set_speed(SpeedPreset::Sprint);
            npc.move_to(AHEAD);
        });
        assert_eq!(field.run(2.48).body(MATE).position.distance(at) > 5.0, is_warned);
        assert!(field.run(2.0).body(MATE).position.distance(AHEAD) < 0.5);
    }
}

#[test]
fn a_leading_throw_lands_where_a_moving_target_will_be() {
    let mut field = Field::idle().with_player(AHEAD);
    field.body(PLAYER).velocity = Vec3::X * 5.0;
    for _ in 0..60 {
        field.run(TICK).body(PLAYER).position.x += 5.0 * TICK;
    }
    assert!(field.ask(|npc| npc.throw_grenade_leading(PLAYER)));
    let (at, flight) = blast(&mut field);
    assert!(
        flight > 0.5 && at.distance(field.body(PLAYER).position + Vec3::X * 5.0 * flight) < 1.7
    );
}

#[test]
fn a_grenade_bounces_back_from_a_wall_and_comes_to_rest() {
    let (kind, plain) = (GrenadeKind::default(), Field::idle().with_wall(3.0).plain);
    let mut grenade = Grenade::new(&kind, Vec3::Y, Vec3::new(0.0, 2.0, 10.0));
    assert!((0..30).any(|_| grenade.fly(&kind, &plain, TICK)));
    assert_near(grenade.velocity.z, -10.0 * kind.bounce, 0.01);
    (0..120).for_each(|_| _ = grenade.fly(&kind, &plain, TICK));
    assert_eq!(grenade.velocity, Vec3::ZERO);
    assert!(grenade.position.z < 3.0 && (0.0..0.1).contains(&grenade.position.y));
}

#[test]
fn it_takes_notice_of_each_of_many_grenades_once() {
    let (mut field, kind) = (Field::idle(), GrenadeKind::default());
    for _ in 0..20 {
        for at in 0..40_u8 {
            let mut grenade = Grenade::new(&kind, AHEAD * 1.2, Vec3::ZERO);
            grenade.fuse = 5.0 + f32::from(at) - field.time;
            field.world.show_grenade(grenade, kind);
        }
        field.run(TICK);
    }
    assert_eq!(field.log(NPC).iter().filter(|it| it.starts_with("bark_incoming")).count(), 40);
}
