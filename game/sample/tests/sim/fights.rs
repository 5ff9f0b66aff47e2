use game_sim::Event;

use crate::Game;

const INTO_THE_YARD: &str = "map arena; god 1; walkto -360 -90 0";

#[test]
fn one_seed_gives_one_fight_and_another_gives_another() {
    let fight = |seed| Game::new(seed).run(INTO_THE_YARD).hashes(900);
    assert_eq!(fight(3), fight(3));
    let feet = |seed| Game::new(seed).run(INTO_THE_YARD).run("wait 10").actor("ally").feet;
    assert_ne!(feet(3), feet(4));
}

#[test]
fn a_restart_plays_as_the_first_time_did() {
    let mut game = Game::new(1);
    let first = game.run(INTO_THE_YARD).hashes(600);
    assert_eq!(game.run("restart; walkto -360 -90 0").hashes(600), first);
}

#[test]
fn one_grunt_stands_and_fires_while_another_closes_in() {
    for (seed, class) in (0..5).flat_map(|seed| [(seed, "npc_grunt"), (seed, "npc_basic")]) {
        let mut game = Game::new(seed);
        game.run(&format!("map range; god 1; spawn {class} 640 -64 0 squad=a angle=180; spawn {class} 640 64 0 squad=a angle=180"));
        let covered_shots = (0..900).filter(|_| {
            let events = game.session.tick().unwrap();
            let (world, squad) = (game.world(), game.world().ai().squad("a").unwrap());
            let holder = |slot| world.actor(squad.holder(slot)?);
            holder("suppress").zip(holder("advance")).is_some_and(|(suppressor, advancer)| {
                let closing_speed = advancer.velocity.dot(-advancer.feet.normalize());
                let fired = events
                    .iter()
                    .any(|it| matches!(it, Event::Shot { who, .. } if *who == suppressor.id));
                fired && suppressor.velocity.length() < 0.1 && closing_speed > 2.0
            })
        });
        assert!(covered_shots.count() > 0, "{class}, seed {seed}");
    }
}

#[test]
fn a_grunt_does_the_same_wherever_an_unseen_silent_player_goes() {
    let walk_of_grunt = |hiding_place: &str| {
        let mut game = Game::new(0);
        game.run("map range; god 1; spawn npc_grunt 480 0 0 targetname=g angle=180; expect within 3 state g == combat");
        game.run(&format!("noclip 1; setpos {hiding_place}"));
        (0..40).map(|_| game.run("wait 0.5").actor("g").feet).collect::<Vec<_>>()
    };
    assert_eq!(walk_of_grunt("-600 600 -200"), walk_of_grunt("700 -500 -300"));
}

#[test]
fn a_head_shot_hurts_more_than_a_leg_shot() {
    let health_after = |pitch: f32| {
        let commands = format!(
            "map range; ai_disable 1; spawn npc_grunt 64 0 0 targetname=g; setang {pitch} 0; +attack; -attack; wait 0.1"
        );
        Game::new(0).run(&commands).actor("g").hp
    };
    assert_eq!([0.0, 14.0, 30.0].map(health_after), [32.0, 40.0, 42.0]);
}
