//! What keeps a crowd cheap: thinking less often far away, and spreading plans over ticks.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use ai::*;
use glam::Vec3;

use crate::{Field, NPC, PLAYER, Puppet};

/// How often an NPC that strolls across thinks in two seconds, and how far it gets. The cells part at 3 m.
fn stroll(player: f32, change: impl FnOnce(&mut Field)) -> (u32, f32) {
    let thoughts = Arc::new(AtomicU32::new(0));
    let counted = thoughts.clone();
    let mut field = Field::new(Puppet::doing(move |npc| {
        counted.fetch_add(1, Relaxed);
        npc.move_to(Vec3::X * 20.0);
    }))
    .with_player(Vec3::Z * player);
    field.plain.cells_part_at = Some(3.0);
    change(&mut field);
    let start = field.run(0.5).body(NPC).position;
    thoughts.store(0, Relaxed);
    let walked = field.run(2.0).body(NPC).position.distance(start);
    (thoughts.load(Relaxed), walked)
}

#[test]
fn only_one_that_is_far_unseen_and_calm_thinks_less_often_and_it_walks_as_fast() {
    let ((few, walked), (all, usual)) = (stroll(60.0, |_| {}), stroll(30.0, |_| {}));
    assert_eq!((few, all), (30, 120));
    crate::assert_near(walked, usual, 0.05);

    let changes: [fn(&mut Field); 4] = [
        |it| it.plain.cells_part_at = None,
        |it| it.world.settings.zones = ZoneSleep::Off,
        |it| {
            it.world
                .set_sleep_rules(NPC, SleepRules { think_outside_pvs: true, ..Default::default() })
        },
        |it| {
            let player = it.body(PLAYER).clone();
            it.world.register_threat(NPC, &player, 1.0)
        },
    ];
    assert_eq!(changes.map(|change| stroll(60.0, change).0), [120; 4]);
}

#[test]
fn when_all_want_to_plan_at_once_it_is_spread_over_ticks_and_none_waits_a_second() {
    let plans = Arc::new(Mutex::new(Vec::new()));
    let planner = || {
        let plans = plans.clone();
        Puppet::doing(move |npc| {
            if npc.may_plan() {
                npc.pick_spot(npc.position(), 1.0, |_, _| 0.0);
                plans.lock().unwrap().push((npc.now().to_bits(), npc.body().entity));
            }
        })
    };
    let crowd = (200..600).map(|id| (EntityId(id), Vec3::X * id as f32));
    // A distant crowd thinks in one tick of three, so it may take its turn two ticks late.
    crowd.fold(Field::idle(), |field, (id, at)| field.with_npc(id, at, planner())).run(1.05);

    let plans = plans.lock().unwrap();
    let most = plans.chunk_by(|a, b| a.0 == b.0).map(<[_]>::len).max();
    let planners = std::collections::BTreeSet::from_iter(plans.iter().map(|it| it.1));
    assert!(
        most < Some(40) && planners.len() == 400,
        "{most:?} in a tick, {} in all",
        planners.len()
    );
}

#[test]
fn neighbours_are_found_across_every_edge_of_the_grid_and_far_from_the_origin() {
    for edge in [-256.0, -128.0, 0.0, 4.0, 256.0, 3000.0] {
        let (corner, far) = (Vec3::new(edge, 0.0, edge), Vec3::new(edge, 0.0, edge + 256.0));
        let mut field = Field::idle().with_player(corner + Vec3::new(2.0, 0.0, 5.0));
        field.body(NPC).position = corner - Vec3::new(1.0, 0.0, 1.0);
        // They fall in the same squares, and are far out of sight.
        let mut field =
            (200..240).fold(field, |it, id| it.with_body(EntityId(id), FactionId::REBELS, far));
        let threats = Vec::from_iter(
            field.run(1.0).world.status(NPC).unwrap().threats.iter().map(|it| it.entity),
        );
        assert_eq!(threats, [PLAYER], "at {edge}");
    }
}
