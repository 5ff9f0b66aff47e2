//! How it plays over a poor link. `--nocapture` prints the figures.

use std::cell::Cell;

use engine_core::units::Angles;
use game_sim::{Phase, Registry, Verdict};

use super::*;
use crate::seeds_or;

const ASSAULT: &str = "autopilot assault";

thread_local! {
    /// Makes the next tick of any game go wrong.
    static FAULT: Cell<bool> = const { Cell::new(false) };
}

fn faulty(seed: u64) -> Game {
    let registry = Registry::new(|game| {
        sightline::register(game);
        game.system(Phase::AfterDamage, |world| {
            if FAULT.take() {
                world.slay(world.sleepers().last().unwrap().id);
            }
        });
    });
    Game::of(&registry, seed)
}

fn relay(seed: u64, guests: usize) -> Party {
    let mut host = faulty(seed);
    host.run("history 0; map relay");
    let mut party = Party::new(host, POOR, 0);
    for _ in 0..guests {
        party.join(faulty(0));
    }
    for game in &mut party.games {
        game.run("history 0").run(ASSAULT);
    }
    party
}

fn is_won(party: &mut Party) -> bool {
    party.games.iter().all(|game| game.world().verdict() == Some(Verdict::Won))
}

#[test]
fn four_finish_both_missions_in_step_and_with_few_corrections() {
    for seed in 0..seeds_or(1) {
        let mut party = relay(seed, 3);
        let (mut corrections, mut ticks) = (Vec::new(), 0);
        let is_finished = party.until(2400.0, |party| {
            for game in &party.games[1..] {
                let player = game.session.player().unwrap();
                let mut npcs = game.world().awake().filter(|other| !other.is_player());
                if npcs.all(|npc| npc.feet.distance(player.feet) > 2.0) {
                    corrections.push(game.session.guest_status().unwrap().correction);
                }
            }
            ticks += 1;
            is_won(party)
        });
        let small = corrections.iter().filter(|metres| **metres < 0.05).count() as f32
            / corrections.len() as f32;
        let seconds = ticks / 60;
        let bytes =
            party.logs[3].lock().unwrap().iter().map(|(_, packet)| packet.len()).sum::<usize>()
                as u64
                / seconds;
        println!(
            "{seconds} s, {bytes} bytes a second, {:.2}% of corrections under 5 cm",
            small * 100.0
        );
        assert!(is_finished && small >= 0.99 && party.resyncs() == [0; 3]);
        party.assert_alike();
    }
}

#[test]
fn they_finish_it_though_one_is_late_one_drops_out_and_one_is_corrupted() {
    let mut party = relay(1, 2);
    party.wait(20.0).join(faulty(0)).run("history 0").run(ASSAULT);

    party.wait(20.0).frozen = Some(1);
    assert!(party.until(12.0, |party| party.host().world().party().len() == 3));
    party.frozen = None;
    assert!(party.until(12.0, |party| !party.games[1].session.is_shared()));
    let link = Box::new(party.network.link(address(9)));
    party.games[1].session.connect(link, address(0), &code());
    party.wait(20.0).assert_alike();

    // The guest may have no tick to play just then.
    let is_corrupted = |party: &mut Party| {
        FAULT.set(true);
        party.games[2].session.tick().unwrap();
        !FAULT.take()
    };
    assert!(party.until(1.0, is_corrupted));
    party.wait(3.0).assert_alike();
    assert!(party.until(2400.0, is_won) && party.host().world().party().len() == 4);
    assert_eq!(party.resyncs(), [0, 1, 0]);
}

#[test]
fn a_guest_moves_and_fires_in_the_very_next_tick_and_each_shot_shows_once() {
    let mut party = Party::on("map range", POOR, 1);
    let before = party.wait(2.0).games[1].session.player().unwrap().feet;
    party.run(1, "+forward; +attack").tick();
    assert!(party.games[1].session.player().unwrap().feet != before);
    let count = |events: &[Event]| {
        events.iter().filter(|event| matches!(event, Event::Shot { .. })).count()
    };
    let mut shots = [0, count(&party.events[1])];
    assert_eq!(shots, [0, 1]);
    for commands in ["", "-attack"] {
        party.run(1, commands).until(1.0, |party| {
            shots = [0, 1].map(|game| shots[game] + count(&party.events[game]));
            false
        });
    }
    assert!(shots[0] > 5 && shots[0].abs_diff(shots[1]) <= 1, "{shots:?}");
}

#[test]
fn a_guest_hits_a_running_npc_as_often_as_the_host_does() {
    let [host, guest] = [0, 1].map(|shooter| {
        let mut party = Party::on("map range; ai_notarget 1; ai_sleep 0", POOR, 1);
        party
            .run(0, "spawn npc_grunt 400 -300 0 targetname=g max_hp=1e6; ent_fire g SetCanFire 0")
            .wait(1.0);
        let (mut shots, mut hits, mut end) = (0, 0, 300);
        party.run(shooter, "+aim").until(90.0, |party| {
            if party.host().actor("g").velocity == glam::Vec3::ZERO {
                let (world, _) = party.games[0].session.game_mut().unwrap();
                for id in world.player_ids() {
                    world.actor_mut(id).unwrap().inventory.weapons[0].reserve = Some(200);
                }
                if party.host().actor("g").role.is_none() {
                    party.run(
                        0,
                        &format!(
                            "spawn scripted_sequence 400 {end} 0 npc=g move=run duration=0.01"
                        ),
                    );
                    end = -end;
                }
            }
            // It aims at what it sees, and only at a runner.
            let game = &mut party.games[shooter];
            let (target, eye) = (game.actor("g").clone(), game.session.player().unwrap().eye());
            let Angles { pitch, yaw } = Angles::looking_along(target.chest() - eye);
            let fires = target.velocity.length() > 4.0 && game.world().ticks() % 30 < 20;
            game.run(&format!(
                "setang {} {}; {}attack",
                pitch.to_degrees(),
                yaw.to_degrees(),
                if fires { '+' } else { '-' }
            ));
            for event in &party.events[0] {
                shots += u16::from(matches!(event, Event::Shot { who, .. } if *who != target.id));
                hits += u16::from(matches!(event, Event::Damage { who, .. } if *who == target.id));
            }
            false
        });
        println!("{hits} hits in {shots} shots");
        assert!(shots > 100);
        f32::from(hits) / f32::from(shots)
    });
    assert!(host > 0.7 && guest > host - 0.05, "{host} and {guest}");
}

#[test]
fn traffic_does_not_grow_with_the_number_of_npcs() {
    for map in ["range", "battlefield"] {
        let mut party =
            Party::on(&format!("history 0; god 1; map {map}"), Conditions::default(), 3);
        for game in &mut party.games {
            game.run("history 0; +forward; +attack");
        }
        party.wait(1.0);
        let mut random = ai::Random::new(0, 0);
        let mut bytes = 0.0;
        for _ in 0..180 {
            for game in &mut party.games {
                game.session.turn(random.between(-40.0..40.0), random.between(-10.0..10.0));
            }
            bytes += party.traffic(1, 1.0 / 59.9) / 180.0;
        }
        println!("{map}: {bytes:.0} bytes a second");
        assert!((1000.0..3200.0).contains(&bytes) && party.resyncs() == [0; 3]);
    }
}
