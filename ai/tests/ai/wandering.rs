use ai::{Body, Host, Path};
use glam::Vec3;

use crate::{AHEAD, Field, MATE, NPC, Puppet, TICK, assert_near};

/// The points that it picks in turn, if it is put at each and waits there for two seconds.
fn stroll(puppet: Puppet) -> Vec<Vec3> {
    let mut field = Field::new(puppet);
    let next = |_| {
        let point = field.ask(|npc| npc.pick_wander_point()).unwrap();
        field.body(NPC).position = point;
        field.run(2.0);
        point
    };
    (0..200).map(next).collect()
}

fn mean(values: impl Iterator<Item = f32>) -> f32 {
    let values: Vec<f32> = values.collect();
    values.iter().sum::<f32>() / values.len() as f32
}

#[test]
fn wander_points_are_near_home_and_a_fair_walk_away() {
    for radius in [8.0, 3.0] {
        let points = stroll(
            Puppet::default()
                .with("wander_home_radius", radius)
                .with("wander_revisit_cooldown", 0.0),
        );
        assert!(points.iter().all(|point| point.length() <= radius));
        // Points taken evenly from the disc would be two thirds of its radius out.
        assert!(mean(points.iter().map(|it| it.length())) < radius * 0.55);
        assert!(points.windows(2).all(|pair| pair[0].distance(pair[1]) > radius * 0.3));
    }
}

#[test]
fn it_shuns_where_it_has_lately_been() {
    let gap_to_recent = |cooldown| {
        let points = stroll(Puppet::default().with("wander_revisit_cooldown", cooldown));
        let nearest =
            |it: &[Vec3]| it[..3].iter().map(|old| old.distance(it[4])).fold(99.0, f32::min);
        mean(points.windows(5).map(nearest))
    };
    assert!(gap_to_recent(30.0) > 1.5 * gap_to_recent(0.0));
}

#[test]
fn home_is_where_it_first_stood_until_it_is_moved() {
    let mut field = Field::idle();
    field.run(0.1).body(NPC).position = AHEAD;
    assert_eq!(field.ask(|npc| npc.home()), Vec3::ZERO);
    field.ask(|npc| npc.set_home(AHEAD * 9.0));
    assert!(field.ask(|npc| npc.pick_wander_point()).unwrap().distance(AHEAD * 9.0) <= 8.0);
}

#[test]
fn it_picks_only_points_that_it_can_reach_and_come_back_from() {
    let mut field = Field::idle().with_wall(1.0);
    assert!((0..50).all(|_| field.ask(|npc| npc.pick_wander_point()).unwrap().z < 1.0));
    field.plain.has_drops = true;
    assert_eq!(field.ask(|npc| npc.pick_wander_point()), None);
}

#[test]
fn should_rewander_at_the_end_of_the_path_or_after_wander_timeout() {
    let seconds_until = |timeout, goal: Vec3| {
        let mut field = Field::new(Puppet::default().with("wander_timeout", timeout));
        assert!(field.ask(|npc| npc.should_rewander()));
        field.ask(move |npc| npc.pick_wander_point().map(|_| npc.move_to(goal)));
        field.until(|it| it.ask(|npc| npc.should_rewander())).unwrap()
    };
    assert_near(seconds_until(12.0, AHEAD), 5.5, 0.2);
    assert_near(seconds_until(12.0, AHEAD * 9.0), 12.0, 0.05);
    assert_near(seconds_until(2.0, AHEAD), 2.0, 0.05);
}

#[test]
fn pick_spot_gives_the_best_place_with_its_walk_and_its_room() {
    let mut field = Field::idle().with_npc(MATE, AHEAD, Puppet::default());
    let spot = field.ask(|npc| npc.pick_spot(AHEAD, 5.0, |_, spot| spot.position.x)).unwrap();
    assert!(spot.position.x > 2.0 && !spot.is_past_drop);
    assert_eq!((spot.walk, spot.room), (spot.position.length(), spot.position.distance(AHEAD)));
}

#[test]
fn a_search_point_is_near_where_the_target_was_and_hidden_from_here() {
    /// All that is to the left of straight ahead is in fog.
    struct Fog;
    impl Host for Fog {
        fn is_sight_clear(&self, _: Vec3, to: Vec3) -> bool {
            to.x <= 0.0
        }
        fn find_path(&self, _: &Body, from: Vec3, to: Vec3) -> Option<Path> {
            Some(Path::new(vec![from, to], true))
        }
    }
    let (sender, picks) = std::sync::mpsc::channel();
    let searcher = Puppet::doing(move |npc| sender.send(npc.pick_search_point()).unwrap());
    let field = &mut Field::new(searcher).with_player(AHEAD * 2.0);
    (0..200).for_each(|_| drop(field.world.tick(&Fog, &field.bodies, TICK)));
    let picks: Vec<_> = picks.try_iter().collect();
    assert_eq!(picks[0], None);
    assert!(
        picks[100..]
            .iter()
            .all(|it| it.is_some_and(|it| it.x > 0.0 && it.distance(AHEAD * 2.0) <= 10.0))
    );
}
