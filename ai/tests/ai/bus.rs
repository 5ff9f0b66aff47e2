use ai::*;
use glam::Vec3;

use crate::{AHEAD, Field, MATE, NPC, Puppet, TICK};

#[test]
fn a_message_reaches_those_subscribed_to_it_or_to_what_it_is_under_until_they_are_removed() {
    let (mut field, listener) =
        (Field::idle().with_npc(MATE, Vec3::X * 3.0, Puppet::default()), EntityId(50));
    field.ask(|npc| npc.subscribe("Door"));
    field.world.subscribe(listener, "door.open");
    field.ask_of(MATE, |npc| ["door.open", "doorway", "door.shut"].map(|tag| npc.publish(tag)));
    field.world.remove(listener);
    field.world.publish("DOOR.OPEN");
    assert_eq!(
        field.run(0.1).log(NPC),
        ["door.open", "door.shut", "door.open"].map(|it| format!("{it} Nothing from None"))
    );
    let notified: Vec<_> =
        field.events.iter().map(|(_, who, event)| (*who, event.clone())).collect();
    assert_eq!(notified, [(listener, Event::Notified("door.open".into()))]);
}

#[test]
fn the_alarm_takes_two_seconds_of_fighting_and_comes_once_in_a_combat() {
    for (seconds, expected) in [
        (1.9, &["combat.started", "combat.ended"][..]),
        (9.0, &["combat.started", "alarm", "combat.ended"]),
    ] {
        let mut field = Field::idle().with_player(AHEAD);
        ["combat", "alarm"].into_iter().for_each(|tag| field.world.subscribe(EntityId(50), tag));
        field.run(2.0).world.go_to(NPC, "fight").unwrap();
        field.run(seconds).world.go_to(NPC, "done").unwrap();
        let heard = field.run(1.0 + 3.0 * TICK).events.iter().filter_map(|it| match &it.2 {
            Event::Notified(tag) => Some(tag.as_str()),
            _ => None,
        });
        assert_eq!(heard.collect::<Vec<_>>(), expected);
    }
}
