//! Shared games, over a network in memory.

mod play;
mod rules;
mod safety;

use std::collections::BTreeMap;
use std::net::SocketAddr;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use game_sim::Event;
use game_sim::engine_net::{Code, Conditions, Link, Network};

use crate::Game;

const TICK: Duration = Duration::from_nanos(1_000_000_000 / 60);
const POOR: Conditions = Conditions {
    round_trip: Duration::from_millis(150),
    jitter: Duration::from_millis(30),
    loss: 0.05,
};

fn address(number: usize) -> SocketAddr {
    ([127, 0, 0, 1], 1000 + number as u16).into()
}

fn code() -> Code {
    Code::new("open-sesame").unwrap()
}

/// The packets that a link has received, each with its sender.
type Log = Arc<Mutex<Vec<(SocketAddr, Vec<u8>)>>>;

struct Tap<L>(L, Log);

impl<L: Link> Link for Tap<L> {
    fn send(&self, to: SocketAddr, packet: &[u8]) {
        self.0.send(to, packet);
    }

    fn receive(&self, buffer: &mut [u8]) -> Option<(usize, SocketAddr)> {
        let (length, from) = self.0.receive(buffer)?;
        self.1.lock().unwrap().push((from, buffer[..length].to_vec()));
        Some((length, from))
    }
}

/// A host, which is the first game, and its guests.
struct Party {
    network: Network,
    games: Vec<Game>,
    logs: Vec<Log>,
    /// The events of each game's last tick.
    events: Vec<Vec<Event>>,
    /// A game that has hung.
    frozen: Option<usize>,
}

impl Party {
    fn new(host: Game, conditions: Conditions, guests: usize) -> Self {
        let mut party = Self {
            network: Network::new(conditions, host.world().seed()),
            games: vec![],
            logs: vec![],
            events: vec![],
            frozen: None,
        };
        let link = party.add(host);
        party.games[0].session.host(link, code(), false);
        for _ in 0..guests {
            party.join(Game::new(0));
        }
        party
    }

    fn on(commands: &str, conditions: Conditions, guests: usize) -> Self {
        let mut host = Game::new(0);
        host.run(commands);
        Self::new(host, conditions, guests)
    }

    fn add(&mut self, game: Game) -> Box<dyn Link> {
        self.games.push(game);
        self.events.push(Vec::new());
        Box::new(Tap(
            self.network.link(address(self.games.len() - 1)),
            self.logs.push_mut(Log::default()).clone(),
        ))
    }

    /// Returns once the guest is in, or has been turned away.
    fn join(&mut self, game: Game) -> &mut Game {
        self.join_with(game, &code())
    }

    fn join_with(&mut self, game: Game, code: &Code) -> &mut Game {
        let (link, guest) = (self.add(game), self.games.len() - 1);
        self.games[guest].session.connect(link, address(0), code);
        assert!(self.until(12.0, |party| !party.games[guest].session.is_joining()));
        &mut self.games[guest]
    }

    fn tick(&mut self) {
        self.network.pass(TICK);
        for (index, game) in
            self.games.iter_mut().enumerate().filter(|(index, _)| Some(*index) != self.frozen)
        {
            self.events[index] =
                if game.session.is_shared() { game.session.tick().unwrap() } else { Vec::new() };
            game.output.extend(game.session.take_output().into_iter().map(|line| line.text));
        }
    }

    fn until(&mut self, seconds: f32, mut is_over: impl FnMut(&mut Self) -> bool) -> bool {
        (0..(seconds * 60.0) as u32).any(|_| {
            self.tick();
            is_over(self)
        })
    }

    fn wait(&mut self, seconds: f32) -> &mut Self {
        self.until(seconds, |_| false);
        self
    }

    /// Runs commands that take no time.
    #[track_caller]
    fn run(&mut self, game: usize, commands: &str) -> &mut Self {
        self.games[game].run(commands);
        self
    }

    fn host(&self) -> &Game {
        &self.games[0]
    }

    fn resyncs(&self) -> Vec<u32> {
        self.games.iter().filter_map(|game| Some(game.session.guest_status()?.resyncs)).collect()
    }

    /// Checks that, over two seconds, every guest's world has been the host's at the same tick.
    #[track_caller]
    fn assert_alike(&mut self) {
        let mut hashes = BTreeMap::new();
        let mut compared = vec![0; self.games.len()];
        self.until(2.0, |party| {
            hashes.insert(party.host().world().ticks(), party.host().world().hash());
            for (game, count) in
                party.games.iter().zip(&mut compared).filter(|(game, _)| game.session.is_shared())
            {
                if let Some(hash) = hashes.get(&game.world().ticks()) {
                    assert_eq!(game.world().hash(), *hash);
                    *count += 1;
                }
            }
            false
        });
        assert!(
            self.games
                .iter()
                .zip(compared)
                .all(|(game, count)| count > 60 || !game.session.is_shared())
        );
    }

    /// The bytes that a game receives in each second, on average.
    fn traffic(&mut self, game: usize, seconds: f32) -> f32 {
        self.logs[game].lock().unwrap().clear();
        self.wait(seconds);
        self.logs[game].lock().unwrap().iter().map(|(_, packet)| packet.len()).sum::<usize>() as f32
            / seconds
    }
}
