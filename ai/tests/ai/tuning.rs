use ai::*;
use glam::Vec3;

use crate::{AHEAD, Field, MATE, NPC, PLAYER, Puppet, assert_near};

fn with_difficulty(file: &str, difficulty: Difficulty, puppet: Puppet) -> Field {
    let mut catalog = Catalog::default();
    catalog.add_controller::<Puppet>("puppet").read([("a/difficulty.ron", file)]).unwrap();
    let mut world = AiWorld::new(1, catalog);
    world.settings.difficulty = difficulty;
    Field::empty(world).with_npc(NPC, Vec3::ZERO, puppet).with_player(AHEAD)
}

fn shooter() -> Puppet {
    Puppet::doing(|npc| npc.fire_at(PLAYER))
}

#[test]
fn a_difficulty_file_changes_only_what_it_names_and_only_for_enemies() {
    let file = "(normal: (reaction_factor: 3), easy: (max_shooters: 5))";
    let field = |difficulty| with_difficulty(file, difficulty, Puppet::default());
    for (difficulty, factor) in
        [(Difficulty::Easy, 1.7), (Difficulty::Normal, 3.0), (Difficulty::Hard, 0.7)]
    {
        assert_eq!(field(difficulty).ask(|npc| npc.reaction_time()), 0.35 * factor);
    }
    let mut friend = field(Difficulty::Normal);
    friend.body(NPC).faction = FactionId::REBELS;
    assert_eq!(friend.ask(|npc| npc.reaction_time()), 0.35);
}

#[test]
fn a_difficulty_file_sets_the_aim_and_how_many_fire() {
    let mut exact = with_difficulty("(easy: (aim_error_factor: 0))", Difficulty::Easy, shooter());
    assert_near(exact.run(2.0).commands[&NPC].look.x, 0.0, 1e-5);

    let fire_together = |file| {
        let mut field = with_difficulty(file, Difficulty::Easy, shooter()).with_npc(
            MATE,
            Vec3::X * 4.0,
            shooter(),
        );
        field.world.join_squad(NPC, "pair");
        field.world.join_squad(MATE, "pair");
        field.until(|field| field.commands.values().all(|command| command.fire)).is_some()
    };
    assert!(!fire_together("()") && fire_together("(easy: (max_shooters: 2))"));
}

#[test]
fn a_mistake_in_a_difficulty_file_has_its_line() {
    for field in ["reaction_factor: -1", "max_shooters: 0", "max_shoters: 1"] {
        let text = format!("(\nhard: ({field}))");
        let error = Catalog::default().read([("difficulty.ron", text.as_str())]).unwrap_err();
        assert_eq!((error.subject.as_str(), error.line), ("difficulty.ron", Some(2)), "{error}");
    }
}

#[test]
fn the_time_to_notice_comes_from_the_definition() {
    let steady = || {
        Puppet::default()
            .with("perception_tick_rate", 0.0)
            .with("notice_time_near", 1.0)
            .with("notice_time_far", 1.0)
            .with("notice_still_factor", 1.0)
    };
    let seconds = |puppet, is_crouching| {
        let mut field = Field::new(puppet).with_player(AHEAD);
        field.body(PLAYER).is_crouching = is_crouching;
        field.until(|field| field.threat(NPC).is_some()).unwrap()
    };
    assert_near(seconds(steady(), false), 1.0, 0.05);
    assert_near(seconds(steady().with("notice_still_factor", 3.0), false), 3.0, 0.05);
    assert_near(seconds(steady().with("notice_crouch_factor", 4.0), true), 4.0, 0.05);
    let short_sighted = steady().with("sight_range", 20.0).with("notice_time_far", 5.0);
    assert_near(seconds(short_sighted.clone().with("notice_far_distance", 0.0), false), 3.0, 0.05);
    assert_near(seconds(short_sighted.with("notice_far_distance", 40.0), false), 2.0, 0.05);
}
