use ai::*;
use glam::Vec3;

use crate::{Field, MATE, NPC, Puppet, TICK, assert_near};

fn chatty(categories: &'static [&str]) -> Puppet {
    Puppet::doing(|npc| _ = categories.iter().any(|category| npc.bark(category)))
}

fn pair(puppet: Puppet) -> Field {
    let mut field = Field::new(puppet.clone()).with_npc(MATE, Vec3::X * 80.0, puppet);
    [NPC, MATE].into_iter().for_each(|it| field.world.join_squad(it, "a"));
    field
}

fn gap(field: &mut Field) -> f32 {
    let said = field.run(20.0).barks();
    said[1].0 - said[0].0
}

/// The share of 6,000 draws that each of lines with these weights gets.
fn shares<const N: usize>(weights: [Option<f32>; N]) -> [f32; N] {
    let puppet = chatty(&["dice"]).set_up(move |setup| {
        setup.set_urgent("dice");
        for (index, weight) in weights.into_iter().enumerate() {
            let line = setup.add_bark_line("dice", &index.to_string(), None);
            weight.map(|weight| line.weight(weight));
        }
    });
    let mut field = Field::new(puppet);
    let said = field.run(100.0).barks();
    std::array::from_fn(|index| {
        said.iter().filter(|it| it.1 == index.to_string()).count() as f32 / 6000.0
    })
}

#[test]
fn lines_are_picked_by_weight_which_defaults_to_one() {
    let [heavy, plain, never] = shares([Some(3.0), None, Some(0.0)]);
    assert_near(heavy, 0.75, 0.02);
    assert_near(plain, 0.25, 0.02);
    assert_eq!(never, 0.0);
    // With no line twice running, each comes in proportion to its weight times all the others'.
    for (share, expected) in shares([None, Some(2.0), Some(5.0)]).into_iter().zip([7.0, 12.0, 15.0])
    {
        assert_near(share, expected / 34.0, 0.02);
    }
}

#[test]
fn with_three_lines_none_is_said_twice_running() {
    let mut field = Field::new(chatty(&["count"]));
    let said = field.run(200.0).barks();
    assert_eq!(said.len(), 25);
    assert!(said.windows(2).all(|pair| pair[0].1 != pair[1].1));
}

#[test]
fn each_cooldown_is_kept() {
    let (one, two) = (chatty(&["count"]), chatty(&["count", "greet"]));
    assert_near(gap(&mut Field::new(one.clone())), 8.0, 1.1 * TICK);
    assert_near(gap(&mut Field::new(one.with("bark_category_cooldown", 5.0))), 5.0, 1.1 * TICK);
    assert_near(gap(&mut Field::new(two.clone())), 4.0, 1.1 * TICK);
    assert_near(gap(&mut Field::new(two.with("bark_global_cooldown", 1.0))), 1.0, 1.1 * TICK);
}

#[test]
fn one_member_of_a_squad_speaks_at_a_time_for_bark_caption_duration() {
    let mut field = pair(chatty(&["count", "greet"]));
    let said = field.run(30.0).barks();
    assert!(said.len() > 8 && said.windows(2).all(|pair| pair[1].0 - pair[0].0 > 2.49), "{said:?}");
    assert_near(
        gap(&mut pair(chatty(&["count"]).with("bark_caption_duration", 1.0))),
        1.0,
        1.1 * TICK,
    );
}

#[test]
fn a_bark_carries_its_words_its_recording_and_its_duration() {
    let mut field = Field::idle();
    assert_eq!(
        field.ask(|npc| ["sing", "greet"].map(|category| npc.bark(category))),
        [false, true]
    );
    let [
        (
            _,
            NPC,
            Event::Bark { category, text, audio, caption_duration: 2.5, interrupts: None, .. },
        ),
    ] = &field.events[..]
    else {
        panic!("{:?}", field.events)
    };
    assert_eq!((&**category, &**text, audio.as_deref()), ("greet", "Hello.", Some("hello")));
}

#[test]
fn an_urgent_bark_skips_the_cooldowns_and_interrupts() {
    let mut field = pair(Puppet::default().set_up(|setup| setup.set_urgent("greet")));
    assert!(field.ask_of(MATE, |npc| npc.bark("count")));
    assert_eq!(
        field.ask(|npc| ["count", "greet", "greet"].map(|it| npc.bark(it))),
        [false, true, true]
    );
    assert!(matches!(field.events[1], (_, NPC, Event::Bark { interrupts: Some(MATE), .. })));
}

#[test]
fn a_signal_reaches_on_signal_and_one_named_for_a_bark_also_barks() {
    let mut field =
        pair(Puppet::default()).with_npc(EntityId(3), Vec3::Z * 80.0, Puppet::default());
    field.body(EntityId(3)).faction = FactionId::REBELS;
    field.world.signal(NPC, "bark_greet", 2.5);
    field.ask(|npc| [MATE, EntityId(3)].map(|other| npc.signal(other, "look", Vec3::X)));
    assert_eq!(field.run(TICK).log(NPC), ["bark_greet Number(2.5) from None"]);
    assert_eq!(field.barks()[0].1, "Hello.");
    assert_eq!(field.log(MATE), ["look Point(Vec3(1.0, 0.0, 0.0)) from Some(EntityId(1))"]);
    assert!(field.log(EntityId(3)).is_empty(), "a hostile cannot be signalled");
}
