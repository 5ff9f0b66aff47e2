//! What is different about a game with several players.

use game_sim::prelude::*;
use game_sim::{Registry, Verdict};

use super::{Conditions, Game, POOR, Party};

fn pair(commands: &str) -> Party {
    let mut party = Party::on(&format!("map range; {commands}"), POOR, 1);
    party.wait(1.0);
    party
}

#[test]
fn a_button_a_component_and_a_system_of_a_forks_work_for_a_guest() {
    #[derive(Clone, Default, serde::Serialize, serde::Deserialize)]
    struct Dashes(u32);
    let registry = Registry::new(|game| {
        sightline::register(game);
        game.button("dash", "Dashes forward.", "alt");
        game.actor_component::<Dashes>("dashes");
        game.system(Phase::BeforeMovement, |world| {
            for id in Vec::from_iter(
                world.player_ids().into_iter().filter(|id| world.is_pressed(*id, "dash")),
            ) {
                let player = world.actor_mut(id).unwrap();
                player.component_mut::<Dashes>().0 += 1;
                player.velocity = player.view.level().forward() * 18.0;
            }
        });
    });
    let fork = || Game::of(&registry, 0);
    let mut host = fork();
    host.run("map range");
    let mut party = Party::new(host, POOR, 0);
    assert!(!party.join(Game::new(0)).session.is_shared());
    party.join(fork());
    let before = party.wait(1.0).host().actor("player2").feet;
    party.run(2, "+dash; -dash").wait(1.0).assert_alike();
    let guest = party.games[2].session.player().unwrap();
    assert!(guest.feet.distance(before) > 2.0 && guest.component::<Dashes>().0 == 1);
}

#[test]
fn npcs_hear_and_hunt_a_guest() {
    let mut party = pair("god 1; spawn npc_grunt 400 0 0 targetname=g angle=0");
    party
        .run(0, "setpos -900 -900 0; expect state g == idle")
        .run(1, "setang 0 180; +attack")
        .wait(4.0);
    party.run(0, "expect threat g == player2").assert_alike();
}

#[test]
fn one_who_falls_is_down_until_revived_and_when_all_do_the_checkpoint_loads() {
    let mut party = pair("");
    party.run(0, "save here");
    let harm = |party: &mut Party, name: &str| {
        let id = party.host().actor(name).id;
        party.games[0].session.game_mut().unwrap().0.harm(id, 500.0);
        party.wait(1.0);
    };
    harm(&mut party, "player2");
    let fallen = party.host().actor("player2").feet;
    party.run(1, "+forward").wait(1.0).run(1, "-forward");
    let guest = party.games[1].session.player().unwrap();
    assert!(guest.feet.distance(fallen) < 0.05 && guest.revival.is_some(), "{guest:?}");
    party.run(0, "+use").wait(2.0).run(0, "-use; expect hp player2 == 50");

    harm(&mut party, "player");
    harm(&mut party, "player2");
    assert_eq!(party.games[1].world().verdict(), Some(Verdict::Lost));
    party.wait(5.0).run(1, "expect hp player == 100; expect hp player2 == 100").assert_alike();
}

#[test]
fn a_guests_inventory_outlasts_their_leaving_a_save_and_a_change_of_level() {
    let mut party = pair("");
    let feet = crate::words(party.host().actor("player2").feet);
    party.run(0, &format!("spawn weapon_shotgun {feet}")).wait(1.0);
    let has_shotgun = |game: &Game| {
        game.session.player().unwrap().inventory.weapons.iter().any(|held| held.name == "shotgun")
    };
    assert!(has_shotgun(&party.games[1]) && !has_shotgun(party.host()));

    party.run(0, "save both").run(1, "disconnect").wait(11.0);
    assert!(
        party.host().world().named("player2").is_none()
            && party.games[1].world().players().count() == 1
    );
    party.run(0, "load both").wait(0.5);
    assert!(has_shotgun(party.join(Game::new(0))));

    party
        .run(0, "spawn trigger_changelevel 0 900 0 map=arena targetname=out; ent_fire out Trigger")
        .wait(3.0)
        .assert_alike();
    assert!(
        party.games[2].world().level().file.file.ends_with("arena.map")
            && has_shotgun(&party.games[2])
    );
}

#[test]
fn companions_follow_whoever_ordered_them_and_a_ping_reaches_everyone() {
    let mut party = pair("spawn npc_companion 60 0 0 targetname=ally");
    party.run(1, "order follow").wait(0.5).run(1, "walkto 600 300 0").wait(8.0);
    party
        .run(0, "expect distance ally player2 < 200; expect distance ally player > 400")
        .run(1, "ping");
    assert!(party.until(1.0, |party| {
        party.events[0].iter().any(|event| matches!(event, Event::Ping { .. }))
    }));
}

#[test]
fn an_encounter_grows_with_the_party_on_a_map_that_only_the_host_has() {
    let map = crate::floor(&[], |map| {
        for y in ["-200", "-100", "0", "100", "200"] {
            map.entity("encounter_spawn", &[("origin", &format!("-400 {y} 0")), ("tag", "behind")]);
        }
        map.entity(
            "encounter_trigger",
            &[("origin", "0 400 0"), ("targetname", "fight"), ("encounter", "a.ron")],
        )
    });
    let waves = r#"(waves: [(entries: [(class: "npc_grunt", count: 1, per_player: 1.5, at: "behind", orders: Hold)])])"#;
    let mut party = Party::new(
        Game::with_files(&[("a.map", map.as_bytes()), ("a.ron", waves.as_bytes())]),
        Conditions::default(),
        2,
    );
    party.run(0, "god 1; ent_fire fight Start").wait(15.0).assert_alike();
    assert_eq!(party.games[2].world().actors().filter(|actor| !actor.is_player()).count(), 4);
}

#[test]
fn a_guests_replay_and_the_hosts_rewind_work() {
    let mut party = pair("god 1; spawn npc_grunt 400 0 0 angle=180");
    let path = party.games[1].user_dir.path().join("a.replay");
    party
        .run(1, &format!("record {path:?}; autopilot assault"))
        .run(0, "+moveleft")
        .wait(3.0)
        .run(1, "stop");
    let mut watcher = Game::new(0);
    watcher.run(&format!("replay {path:?}"));
    assert_eq!(watcher.world().hash(), party.games[1].world().hash());

    let now = party.host().world().ticks();
    party.run(0, "rewind 2").wait(1.0);
    assert!(party.games[1].world().ticks() < now);
    party.assert_alike();
}
