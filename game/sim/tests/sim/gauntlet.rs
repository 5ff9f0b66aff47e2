//! Ways in which NPCs commonly fail, tried on every class. A save that changes the fight is in `saves`.

use crate::{Game, seeds};

/// Each class, with a side that makes it the player's enemy.
fn enemies() -> Vec<String> {
    let npcs = Game::new(0).session.content().npcs.clone();
    npcs.archetypes().map(|it| format!("npc_{} {{at}} faction=grunts", it.name)).collect()
}

/// All that the trace says of each NPC, and what each does, tick by tick.
fn watch(game: &mut Game, seconds: u32) -> Vec<String> {
    let tick = |_| {
        let mut events = game.session.tick().unwrap();
        let (world, player) = (game.world(), game.actor("player").id);
        events.retain(|it| !matches!(it, game_sim::Event::Cue { who, .. } if *who == player));
        let npcs = world.actors().filter(|it| !it.is_player());
        format!(
            "{:?} {events:?}",
            npcs.map(|it| (it, world.ai().status(it.id))).collect::<Vec<_>>()
        )
    };
    (0..seconds * 60).map(tick).collect()
}

#[test]
fn two_unseen_silent_routes_give_the_same_npcs_before_contact_and_after_it_is_lost() {
    // The NPCs' yard is walled off from the player's.
    let mut game = Game::on(|map| map.block([0, -512, 0], [16, 512, 512], "wall"));
    for (enemy, seed) in enemies().iter().flat_map(|it| (0..seeds()).map(move |seed| (it, seed))) {
        let mut trace = |route: &str, stance: &str| {
            game.reseed(seed).run(&format!("god 1; ai_sleep 0; {stance}duck; {route}"));
            for at in ["-60 0 0", "-300 200 0"] {
                game.run(&format!("spawn {} angle=180", enemy.replace("{at}", at)));
            }
            let before = watch(&mut game, 4);
            assert!(
                game.world().actors().all(|it| game
                    .world()
                    .ai()
                    .status(it.id)
                    .is_none_or(|it| it.threats.is_empty()))
            );
            // It shows itself from the same place for the same time, whichever way it came.
            game.run("+duck; setpos -440 100 0; setang 0 0; ent_fire npc_* UpdateEnemyMemory player; wait 2");
            assert!(
                game.world()
                    .actors()
                    .filter_map(|it| game.world().ai().status(it.id))
                    .all(|it| it.is_in_combat)
            );
            (before, watch(game.run(&format!("{stance}duck; {route}")), 12))
        };
        let (along_the_wall, far_away) =
            ("setpos 32 -200 0; walkto 32 400 0", "setpos 480 400 0; walkto 300 -400 0");
        let (first, second) = (trace(along_the_wall, "+"), trace(far_away, "+"));
        assert!(first.0 == second.0, "{enemy}, seed {seed}: before contact");
        assert!(first.1 == second.1, "{enemy}, seed {seed}: after it");
        if seed == 0 {
            assert!(
                trace(along_the_wall, "-") != first,
                "{enemy}: a route that is heard does show"
            );
        }
    }
}

#[test]
fn shot_from_twice_its_sight_range_each_reacts_within_half_a_second() {
    let mut game = Game::on(|map| map.block([512, -512, -16], [2400, 512, 0], "floor"));
    for (enemy, seed) in enemies().iter().flat_map(|it| (0..seeds()).map(move |seed| (it, seed))) {
        // Too far for the shot to be heard, so only the wound tells.
        game.reseed(seed)
            .run(&format!("spawn {} targetname=n max_hp=900", enemy.replace("{at}", "2000 0 0")));
        let range = game.actor("n").definition.as_ref().unwrap().sight_range;
        assert!(game.actor("n").feet.length() >= (2.0 * range).max(61.0));
        game.run("ent_fire n SetCanMove 0; give rifle; wait 1; expect state n == idle; lookat n; +attack; -attack");
        game.run("expect within 0.05 hp n < 900; ent_fire n SetCanMove 1");
        game.run("wait 0.02; expect state n != idle; expect threat n == player; wait 0.48");
        let (npc, player) = (game.actor("n"), game.actor("player"));
        let off = npc.view.forward().angle_between(player.feet - npc.feet).to_degrees();
        assert!(off < 30.0, "{enemy}, seed {seed}: it looks {off} degrees away");
    }
}
