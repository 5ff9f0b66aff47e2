use ai::*;
use glam::Vec3;

use crate::{Behaviour, Field, NPC, TICK};

const MATE: EntityId = EntityId(2);

/// The mate stands too far off to sense anything near the first NPC.
fn pair(behaviour: Behaviour) -> Field {
    let mut field = Field::new(behaviour);
    field.add_npc(MATE, Vec3::X * 80.0, behaviour);
    field.world.join_squad(NPC, "a");
    field.world.join_squad(MATE, "a");
    field
}

fn barks(field: &Field) -> Vec<(f32, &str)> {
    let barks = field.events.iter().filter_map(|(time, _, event)| match event {
        Event::Bark { text, .. } => Some((*time, text.as_str())),
        _ => None,
    });
    barks.collect()
}

#[test]
fn a_sighting_is_told_to_the_squad_once_and_to_nobody_else() {
    let mut field = pair(|_| None).with_player(Vec3::Z * 10.0);
    field.add_npc(EntityId(3), Vec3::X * 90.0, |_| None);
    field.run(1.0).bodies[2].position = Vec3::Z * 15.0;
    let told = field.run(1.0).threat(MATE).unwrap();
    assert_eq!((told.source, told.last_known_position), (Knowledge::Told, Vec3::Z * 10.0));
    assert_eq!(field.threat(EntityId(3)), None);
}

#[test]
fn a_slot_has_one_holder_until_that_one_dies_or_leaves() {
    let leavings: [fn(&mut AiWorld); 2] =
        [|world| world.remove(NPC), |world| world.join_squad(NPC, "b")];
    for leave in leavings {
        let mut field = pair(|npc| npc.try_claim("lead").then(|| to("heard")));
        let holder = |field: &Field| field.world.squad("a").unwrap().holder("lead");
        assert_eq!(holder(field.run(1.0)), Some(NPC));
        assert_eq!(field.world.status(MATE).unwrap().state, "idle");
        leave(&mut field.world);
        assert_eq!(holder(field.run(TICK)), Some(MATE));
    }
}

#[test]
fn barks_keep_their_cooldowns_and_never_repeat_a_line_at_once() {
    let mut field = Field::new(|npc| {
        npc.bark("count");
        None
    });
    let said = barks(field.run(200.0));
    assert_eq!(said.len(), 25);
    assert!(said.windows(2).all(|pair| pair[0].1 != pair[1].1));
}

#[test]
fn one_member_of_a_squad_speaks_at_a_time() {
    let mut field = pair(|npc| {
        let _ = npc.bark("count") || npc.bark("greet");
        None
    });
    let said = barks(field.run(30.0));
    assert!(said.len() > 8 && said.windows(2).all(|pair| pair[1].0 - pair[0].0 > 2.49), "{said:?}");
}
