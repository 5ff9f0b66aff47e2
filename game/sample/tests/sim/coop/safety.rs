//! Strangers, damaged packets, and guests and hosts that misbehave.

use ai::Random;
use game_sim::engine_net::discovery::Finder;
use game_sim::engine_net::{Client, Delivery};

use super::*;

fn quiet(guests: usize) -> Party {
    let mut party = Party::on("map range", Conditions::default(), guests);
    party.wait(0.5);
    party
}

#[test]
fn a_wrong_code_other_data_and_a_fifth_player_are_refused() {
    let mut party = quiet(0);
    assert!(!party.join_with(Game::new(0), &Code::new("wrong").unwrap()).session.is_shared());

    let root = crate::copy_of_assets();
    let smg = root.path().join("assets/weapons/smg.ron");
    std::fs::write(&smg, std::fs::read_to_string(&smg).unwrap() + "// mine").unwrap();
    std::fs::write(root.path().join("a.map"), crate::floor(&[], |map| map)).unwrap();
    let refusal = party.join(Game::among(root)).session.take_refusal().unwrap();
    assert!(refusal.contains("assets/weapons/smg.ron"), "{refusal}");
    assert_eq!(party.host().world().party(), ["player"]);

    for _ in 0..3 {
        let mut guest = Game::new(0);
        guest.run("player_name \"{+use}; quit\"");
        party.join(guest);
    }
    assert_eq!(party.join(Game::new(0)).session.take_refusal().unwrap(), "the game is full");
    assert_eq!(
        party.host().world().party().iter().filter(|name| name.starts_with("use quit")).count(),
        3
    );
}

#[test]
fn a_guest_can_neither_cheat_nor_change_the_rules() {
    let mut party = quiet(1);
    for command in [
        "god 1",
        "give rifle",
        "setpos 0 0 99",
        "spawn npc_grunt",
        "ent_fire player Kill",
        "rewind 0.1",
    ] {
        let failure = party.games[1].try_run(command).unwrap_err().to_string();
        assert!(failure.contains("only the host"), "{command}: {failure}");
    }
    party.run(0, "god 1").wait(1.0).assert_alike();
    assert!(party.games[1].world().rules().god && party.resyncs() == [0]);
}

#[test]
fn damaged_and_replayed_packets_change_nothing() {
    let play = |is_attacked: bool| {
        let mut party = quiet(2);
        let mut random = Random::new(3, 0);
        party.run(1, "+forward; +attack").run(2, "+moveleft").wait(0.5).run(2, "disconnect");
        party.until(5.0, |party| {
            for game in (0..2).cycle().take(if is_attacked { 40 } else { 0 }) {
                let log = party.logs[game].lock().unwrap();
                // The earliest are those that made the connections.
                let (from, mut packet) = log
                    [(random.between(0.0..1.0).powi(3) * log.len().min(150) as f32) as usize]
                    .clone();
                let at = (random.between(0.0..1.0).powi(2) * packet.len() as f32) as usize;
                match random.between(0.0..3.0) as u8 {
                    0 if at < packet.len() => packet[at] = random.between(0.0..256.0) as u8,
                    1 => packet.truncate(at),
                    _ => {}
                }
                party.network.link(from).send(address(game), &packet);
            }
            false
        });
        party.assert_alike();
        assert!(party.resyncs() == [0] && party.host().world().party().len() == 2);
        party.host().world().hash()
    };
    assert_eq!(play(true), play(false));
}

#[test]
fn one_who_has_the_code_and_sends_nonsense_or_a_flood_is_dropped() {
    for (count, message) in [(1, vec![0xff; 40]), (50, vec![3])] {
        let mut party = quiet(1);
        let mut client = Client::new(Box::new(party.network.link(address(9))), address(0), &code());
        assert!(party.until(8.0, |_| {
            client.receive();
            for _ in 0..count {
                client.send(Delivery::Unreliable, &message);
            }
            client.flush(TICK);
            client.failure().is_some()
        }));
        party.assert_alike();
    }
}

#[test]
fn a_hung_guest_stalls_nobody_and_a_lost_host_leaves_a_message_and_a_save() {
    let mut party = quiet(2);
    party.frozen = Some(1);
    let before = party.games[2].world().ticks();
    assert!(party.wait(3.0).games[2].world().ticks() >= before + 178);
    party.frozen = Some(0);
    let guest = &mut party.wait(11.0).games[2];
    assert!(guest.session.take_alert().unwrap().contains("stopped answering"));
    assert_eq!(guest.run("wait 1; load co-op").world().players().count(), 1);
}

#[test]
fn a_game_is_listed_for_those_who_ask_near_by() {
    let mut party = quiet(1);
    let mut ask = |from: SocketAddr| {
        let mut finder = Finder::new(Box::new(party.network.link(from)), address(0));
        finder.update(TICK);
        party.wait(0.1);
        finder.update(TICK)
    };
    assert_eq!(ask(address(9)), [(address(0), "player: range, 2/4".to_owned())]);
    assert_eq!(ask(([203, 0, 113, 1], 9).into()), []);
}
