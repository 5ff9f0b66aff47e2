//! Ragdolls.

use super::*;

/// How far the lowest and the highest vertex of the body are from the floor. Aerials aside.
fn extent(take: &Take) -> (f32, f32) {
    let model = &take.studio.model;
    let skin = model.skin(&take.nodes());
    let vertices = model.parts.iter().flat_map(|part| &part.vertices);
    let solid = vertices.filter(|vertex| {
        model.nodes[model.bones[usize::from(vertex.bones[0])].node].name != "aerial"
    });
    let heights =
        solid.map(|vertex| skin[usize::from(vertex.bones[0])].transform_point3(vertex.position).y);
    heights.fold((f32::MAX, f32::MIN), |(low, high), height| (low.min(height), high.max(height)))
}

#[test]
fn a_body_falls_away_from_the_blow_and_settles_on_the_floor_near_its_corpse() {
    for (robot, studio) in ROBOTS.map(|robot| (robot.0, Studio::of(robot))) {
        for away in [Vec3::X, Vec3::NEG_X, Vec3::Z, Vec3::NEG_Z] {
            let chest = Vec3::Y * 1.2;
            for hit in
                [Hit::of_shot(chest - away * 9.0, chest, 24.0), Hit::of_blast(-away, chest, 200.0)]
            {
                let mut take = studio.take(|actor| actor.weapon_ready = true);
                take.die(Some(hit));
                let settled = take.wait(215).nodes();
                let hips = take.at("hips");
                let head = take.at("head");
                let (low, high) = extent(&take);
                assert!(head.dot(away) > 0.3 && hips.length() < 1.55, "{robot}: {hips}, {head}");
                assert!(
                    low > -0.06 && low < 0.02 && high < 1.0,
                    "{robot} lies from {low} to {high}"
                );
                assert!(take.gun().is_none_or(|gun| gun.w_axis.y.abs() < 0.2), "{:?}", take.gun());
                assert_eq!(take.wait(30).nodes(), settled);
            }
        }
    }
}

#[test]
fn a_wall_stops_a_body() {
    let ground = floor_with(|map| map.block([16, -99, 0], [24, 99, 128], "wall"));
    let studio = Studio { ground, ..Studio::of(ROBOTS[0]) };
    let mut take = studio.take(|_| {});
    take.die(Some(Hit::of_blast(Vec3::NEG_Z, Vec3::Y, 200.0)));
    for _ in 0..200 {
        take.tick();
        assert!(["hips", "head", "hand.l", "foot.r"].iter().all(|joint| take.at(joint).z < 0.52));
    }
}

#[test]
fn one_that_is_dead_when_first_seen_is_already_lying_down() {
    for studio in ROBOTS.map(Studio::of) {
        for is_crouching in [false, true] {
            let take = studio.take(|actor| {
                actor.hp = 0.0;
                actor.is_crouching = is_crouching;
            });
            assert!(take.at("head").y < 0.5, "{}", take.at("head"));
        }
    }
}

#[test]
fn a_runner_falls_the_way_that_it_was_going_and_no_two_fall_alike() {
    let studio = Studio::of(ROBOTS[0]);
    let ends = Vec::from_iter((0..5).map(|id| {
        let mut take = studio.take(|actor| actor.id = EntityId(id));
        take.wish = Vec3::Z * 5.0;
        let chest = take.wait(60).actor.chest();
        take.die(Some(Hit::of_shot(chest + Vec3::Z, chest, 16.0)));
        let gone = take.wait(215).at("hips").z - chest.z;
        assert!(gone > 0.6, "{gone}");
        ["head", "hand.l", "hand.r", "foot.l", "foot.r"].map(|joint| take.at(joint))
    }));
    assert!(
        ends.array_windows()
            .all(|[one, other]| one.iter().zip(other).any(|(a, b)| a.distance(*b) > 0.15))
    );
}

#[test]
fn one_that_falls_where_another_lies_does_not_sink_into_it() {
    let studio = Studio::of(ROBOTS[0]);
    let fall = |corpses: Corpses| {
        let mut take = studio.take(|_| {});
        take.corpses = corpses;
        take.die(Some(Hit::of_shot(Vec3::new(0.0, 1.2, 9.0), Vec3::Y * 1.2, 30.0)));
        let chest = take.wait(215).at("chest");
        (chest, take.figure.obstacles.take().unwrap())
    };
    let (first, shapes) = fall(Corpses::new());
    let (second, _) = fall([(EntityId(1), (Vec3::ZERO, shapes))].into());
    assert!(first.distance(second) > 0.22 && second.y < 0.7, "{first} and {second}");
}
