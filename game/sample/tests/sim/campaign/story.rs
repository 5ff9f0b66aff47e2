//! What each mission's story promises.

use game_sim::Event;

use super::mission;

#[test]
fn gunfire_on_the_landing_leaves_the_doorman_at_his_post_for_the_takedown() {
    let mut game = mission("relay");
    for seed in 0..8 {
        game.reseed(seed).run("walkto 700 256 0; wait 4; setang 0 0; +attack; wait 2; -attack; walkto 900 256 0; wait 6");
        game.run("expect state doorman == idle; +duck; walkto 1196 362 0; wait 9; setang 0 10; +melee; expect within 1 state doorman == dead; -melee; -duck");
        assert_eq!(game.world().score().alarms, 0);
    }
}

#[test]
fn the_premise_comes_over_the_radio_and_the_breaker_lights_the_works() {
    let mut game = mission("relay");
    let mut lines = 0;
    game.watch(10.0, |game, events| {
        lines += events
            .iter()
            .filter(
                |event| matches!(event, Event::Bark { who, .. } if *who == game.actor("player").id),
            )
            .count();
    });
    assert_eq!(lines, 3);
    game.run("ai_notarget 1; setpos 1830 1460 0; wait 1; expect light player < 0.2; ent_fire power_lever Trigger; wait 3; expect light player > 0.4");
}

#[test]
fn the_ship_takes_the_inventory_and_the_companions_to_the_village() {
    let mut game = mission("relay");
    game.run("god 1; give launcher; setpos 3980 200 0; wait 1; ent_fire free_lever Trigger; wait 2; ent_fire wren SetHealth 33; wait 0.1; ent_fire trigger_changelevel Trigger; wait 0.1");
    game.run("expect alive foreman == 1; expect alive npc_companion == 2; expect hp wren < 40");
    assert!(game.actor("player").inventory.weapons.iter().any(|held| held.name == "launcher"));
}

#[test]
fn the_generator_puts_the_village_out_and_the_ladle_kills_the_foreman() {
    let mut game = mission("blackout");
    game.run("ai_notarget 1; ent_fire npc_grunt Remove; ent_fire npc_companion Remove; setpos 1340 900 0; wait 1; expect light player > 0.5; ent_fire generator_lever Trigger; wait 3; expect light player < 0.35");
    game.run(
        "setpos 5000 1540 128; setang 0 90; wait 1; +use; expect within 4 state foreman == dead",
    );
}

#[test]
fn a_searchlight_finds_one_who_stands_in_the_dark_and_raises_the_alarm() {
    let mut game = mission("blackout");
    game.run("ent_fire npc_grunt Remove; ent_fire npc_drone Remove; ent_fire npc_companion Remove; setpos 2000 1640 0; wait 30");
    assert!(game.world().score().alarms > 0 && game.actor("chapel_light").has_torch_on);
}

#[test]
fn killing_a_villager_loses_the_game_and_the_screen_says_why() {
    let mut game = mission("blackout");
    game.run("ai_notarget 1; ai_disable 1; setpos 4060 1850 0; setang 0 0; +attack; expect within 5 verdict == lost");
    assert_eq!(game.session.scoreboard(), [("WHY".to_owned(), "A villager was killed".to_owned())]);
}

#[test]
fn a_death_says_who_did_it_and_how() {
    let mut game = mission("range");
    game.run("spawn npc_brawler 40 0 0 angle=180; expect within 60 verdict == lost");
    let rows = Vec::from_iter(game.session.scoreboard().into_iter().map(|(_, words)| words));
    assert_eq!(rows, ["brawler", "melee"]);
}
